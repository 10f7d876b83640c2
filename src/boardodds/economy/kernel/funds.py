"""Mortgages, and how much a strategy is ready to spend."""

from __future__ import annotations

from boardodds.economy.kernel.books import pay
from boardodds.economy.kernel.codes import BANK, LIFT, MORTGAGE
from boardodds.economy.kernel.holdings import highest_rent, mark_mortgage
from boardodds.economy.kernel.match import NEVER, Match
from boardodds.game.economy import DEEDS
from boardodds.simulation.jit import helper, inlined


@inlined
def mortgage(match: Match, seat: int, deed: int) -> None:
    mark_mortgage(match, deed, 1)
    pay(match, MORTGAGE, BANK, seat, match.loan[deed], deed)


@inlined
def cost_to_lift(match: Match, deed: int) -> int:
    """The loan and its interest, unless that was paid just now as the deed changed hands."""
    return match.loan[deed] + match.interest[deed] * (match.interest_paid[deed] == 0)


@helper
def lift_mortgage(match: Match, seat: int, deed: int) -> None:
    pay(match, LIFT, seat, BANK, cost_to_lift(match, deed), deed)
    mark_mortgage(match, deed, 0)


@helper
def borrow(match: Match, seat: int, wanted: int) -> None:
    """Mortgage unbuilt deeds until cash is `wanted`: loose ones first, and of those the poorest earners."""
    while match.cash[seat] < wanted:
        rank = NEVER
        for deed in range(match.span):
            rank = min(rank, match.pledge_rank[deed] | NEVER * (match.owner[deed] != seat))
        if rank == NEVER:
            return
        mortgage(match, seat, match.by_yield[rank % DEEDS])


@inlined
def reserve(match: Match, seat: int) -> int:
    entrant = match.entrant[seat]
    if match.reserve_rent[entrant] == 0:
        return match.reserve_cash[entrant]
    return max(match.reserve_cash[entrant], int(match.reserve_rent[entrant] * highest_rent(match, seat)))


@inlined
def kept_back(match: Match, seat: int, purpose: int) -> int:
    return reserve(match, seat) if match.keeps_reserve[match.entrant[seat], purpose] else 0


@inlined
def budget(match: Match, seat: int, purpose: int) -> int:
    """The most that a player will spend for a purpose. It may count on mortgaging its loose deeds."""
    loans = match.loose[seat] * match.borrows[match.entrant[seat], purpose]
    return match.cash[seat] + loans - kept_back(match, seat, purpose)


@inlined
def find_cash(match: Match, seat: int, purpose: int, cost: int) -> None:
    """Make ready to pay a cost that is within the budget."""
    if match.borrows[match.entrant[seat], purpose]:
        borrow(match, seat, cost + kept_back(match, seat, purpose))
