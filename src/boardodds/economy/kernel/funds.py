"""Mortgages, and how much a strategy is ready to spend."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.books import pay
from boardodds.economy.kernel.codes import BANK, LIFT, MORTGAGE
from boardodds.economy.kernel.holdings import highest_rent, mark_mortgage
from boardodds.economy.kernel.state import NEVER, MoneyState
from boardodds.game.economy import DEEDS


@inlined
def mortgage(state: MoneyState, seat: int, deed: int) -> None:
    mark_mortgage(state, deed, 1)
    pay(state, MORTGAGE, BANK, seat, state.loan[deed], deed)


@inlined
def cost_to_lift(state: MoneyState, deed: int) -> int:
    """The loan and its interest, unless that was paid just now as the deed changed hands."""
    return state.loan[deed] + state.interest[deed] * (state.interest_paid[deed] == 0)


@helper
def lift_mortgage(state: MoneyState, seat: int, deed: int) -> None:
    pay(state, LIFT, seat, BANK, cost_to_lift(state, deed), deed)
    mark_mortgage(state, deed, 0)


@helper
def borrow(state: MoneyState, seat: int, wanted: int) -> None:
    """Mortgage unbuilt deeds until cash is `wanted`: loose ones first, and of those the poorest earners."""
    while state.cash[seat] < wanted:
        rank = NEVER
        for deed in range(state.span):
            rank = min(rank, state.pledge_rank[deed] | NEVER * (state.owner[deed] != seat))
        if rank == NEVER:
            return
        mortgage(state, seat, state.by_yield[rank % DEEDS])


@inlined
def reserve(state: MoneyState, seat: int) -> int:
    entrant = state.entrant[seat]
    if state.reserve_rent[entrant] == 0:
        return state.reserve_cash[entrant]
    return max(state.reserve_cash[entrant], int(state.reserve_rent[entrant] * highest_rent(state, seat)))


@inlined
def kept_back(state: MoneyState, seat: int, purpose: int) -> int:
    return reserve(state, seat) if state.keeps_reserve[state.entrant[seat], purpose] else 0


@inlined
def budget(state: MoneyState, seat: int, purpose: int) -> int:
    """The most that a player will spend for a purpose. It may count on mortgaging its loose deeds."""
    loans = state.loose[seat] * state.borrows[state.entrant[seat], purpose]
    return state.cash[seat] + loans - kept_back(state, seat, purpose)


@inlined
def find_cash(state: MoneyState, seat: int, purpose: int, cost: int) -> None:
    """Make ready to pay a cost that is within the budget."""
    if state.borrows[state.entrant[seat], purpose]:
        borrow(state, seat, cost + kept_back(state, seat, purpose))
