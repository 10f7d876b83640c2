"""What a strategy does with spare cash: free its whole groups, build, then lift its other mortgages."""

from __future__ import annotations

from math import inf

from boardodds.compiling.jit import helper, inlined, spliced
from boardodds.economy.kernel.bits import take_first
from boardodds.economy.kernel.buildings import build, in_stock
from boardodds.economy.kernel.codes import BUILDING, NOBODY
from boardodds.economy.kernel.funds import budget, cost_to_lift, find_cash, lift_mortgage, reserve
from boardodds.economy.kernel.state import NEVER, MoneyState


@helper
def develop(state: MoneyState, seat: int) -> None:
    if state.unbuilt[seat]:
        funds = budget(state, seat, BUILDING)
        if funds <= 0:
            return
        funds = _free_sites(state, seat, funds)
        _build_up(state, seat, funds)
    if _may_lift(state, seat) and not _is_saving(state, seat):
        _lift_the_rest(state, seat)


@inlined
def may_develop(state: MoneyState, seat: int) -> bool:
    """A quick test that is false on most turns when `develop` would do nothing."""
    entrant = state.entrant[seat]
    funds = state.cash[seat] + state.loose[seat] * state.borrows[entrant, BUILDING]
    funds -= state.reserve_cash[entrant] * state.keeps_reserve[entrant, BUILDING]
    least = min(
        state.build_at[seat], state.lift_at[seat] | NEVER * (not state.unbuilt[seat] & state.encumbered)
    )
    return (state.unbuilt[seat] != 0) & (funds >= least) | _may_lift(state, seat)


@inlined
def _may_lift(state: MoneyState, seat: int) -> bool:
    return state.cash[seat] - state.reserve_cash[state.entrant[seat]] >= state.lift_at[seat]


@spliced
def _free_sites(state: MoneyState, seat: int, funds: int) -> int:
    """Lift the mortgages that stand in the way of building. Returns the funds left."""
    groups = state.unbuilt[seat] & state.encumbered
    while groups:
        group, groups = take_first(groups)
        for deed in range(state.first[group], state.first[group] + state.members[group]):
            cost = cost_to_lift(state, deed)
            if (state.mortgaged[deed] == 1) & (cost <= funds):
                find_cash(state, seat, BUILDING, cost)
                lift_mortgage(state, seat, deed)
                funds -= cost
    return funds


@spliced
def _build_up(state: MoneyState, seat: int, funds: int) -> None:
    while True:
        group = _best_group(state, seat, funds)
        if group == NOBODY:
            return
        find_cash(state, seat, BUILDING, state.house[group])
        build(state, seat, group)
        funds -= state.house[group]


@inlined
def _best_group(state: MoneyState, seat: int, funds: int) -> int:
    """Where the next building should go."""
    best, best_rank, groups = NOBODY, inf, state.unbuilt[seat] & ~state.encumbered
    while groups:
        group, groups = take_first(groups)
        rank = state.site_rank[group]
        better = (state.house[group] <= funds) & in_stock(state, group) & (rank < best_rank)
        best, best_rank = (group if better else best), (rank if better else best_rank)
    return best


@inlined
def _is_saving(state: MoneyState, seat: int) -> bool:
    """Whether there is a building that it wants and the bank has."""
    saving, groups = False, state.unbuilt[seat]
    while groups:
        group, groups = take_first(groups)
        saving |= in_stock(state, group)
    return saving


@spliced
def _lift_the_rest(state: MoneyState, seat: int) -> None:
    """The best earners first."""
    kept = reserve(state, seat)
    while True:
        best, least, spare = 0, NEVER, state.cash[seat] - kept
        for deed in range(state.span):
            owes = (state.owner[deed] == seat) & (state.mortgaged[deed] == 1)
            cost = cost_to_lift(state, deed) | NEVER * (not owes)
            best, least = max(best, (state.yield_rank[deed] + 1) * (cost <= spare)), min(least, cost)
        state.lift_at[seat] = least
        if not best:
            return
        lift_mortgage(state, seat, state.by_yield[best - 1])


@helper
def develop_after_transfer(state: MoneyState, seat: int) -> None:
    """A new owner who lifts a mortgage at once pays its interest only once."""
    if may_develop(state, seat):
        develop(state, seat)
    for deed in range(state.span):
        state.interest_paid[deed] &= state.owner[deed] != seat
