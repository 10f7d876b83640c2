"""What a strategy does with spare cash: free its whole groups, build, then lift its other mortgages."""

from __future__ import annotations

from math import inf

from boardodds.economy.kernel.bits import take_first
from boardodds.economy.kernel.buildings import build, in_stock
from boardodds.economy.kernel.codes import BUILDING, NOBODY
from boardodds.economy.kernel.funds import budget, cost_to_lift, find_cash, lift_mortgage, reserve
from boardodds.economy.kernel.match import NEVER, Match
from boardodds.simulation.jit import helper, inlined, spliced


@helper
def develop(match: Match, seat: int) -> None:
    if match.unbuilt[seat]:
        funds = budget(match, seat, BUILDING)
        if funds <= 0:
            return
        funds = _free_sites(match, seat, funds)
        _build_up(match, seat, funds)
    if _may_lift(match, seat) and not _is_saving(match, seat):
        _lift_the_rest(match, seat)


@inlined
def may_develop(match: Match, seat: int) -> bool:
    """A quick test that is false on most turns when `develop` would do nothing."""
    entrant = match.entrant[seat]
    funds = match.cash[seat] + match.loose[seat] * match.borrows[entrant, BUILDING]
    funds -= match.reserve_cash[entrant] * match.keeps_reserve[entrant, BUILDING]
    least = min(
        match.build_at[seat], match.lift_at[seat] | NEVER * (not match.unbuilt[seat] & match.encumbered)
    )
    return (match.unbuilt[seat] != 0) & (funds >= least) | _may_lift(match, seat)


@inlined
def _may_lift(match: Match, seat: int) -> bool:
    return match.cash[seat] - match.reserve_cash[match.entrant[seat]] >= match.lift_at[seat]


@spliced
def _free_sites(match: Match, seat: int, funds: int) -> int:
    """Lift the mortgages that stand in the way of building. Returns the funds left."""
    groups = match.unbuilt[seat] & match.encumbered
    while groups:
        group, groups = take_first(groups)
        for deed in range(match.first[group], match.first[group] + match.members[group]):
            cost = cost_to_lift(match, deed)
            if (match.mortgaged[deed] == 1) & (cost <= funds):
                find_cash(match, seat, BUILDING, cost)
                lift_mortgage(match, seat, deed)
                funds -= cost
    return funds


@spliced
def _build_up(match: Match, seat: int, funds: int) -> None:
    while True:
        group = _best_group(match, seat, funds)
        if group == NOBODY:
            return
        find_cash(match, seat, BUILDING, match.house[group])
        build(match, seat, group)
        funds -= match.house[group]


@inlined
def _best_group(match: Match, seat: int, funds: int) -> int:
    """Where the next building should go."""
    best, best_rank, groups = NOBODY, inf, match.unbuilt[seat] & ~match.encumbered
    while groups:
        group, groups = take_first(groups)
        rank = match.site_rank[group]
        better = (match.house[group] <= funds) & in_stock(match, group) & (rank < best_rank)
        best, best_rank = (group if better else best), (rank if better else best_rank)
    return best


@inlined
def _is_saving(match: Match, seat: int) -> bool:
    """Whether there is a building that it wants and the bank has."""
    saving, groups = False, match.unbuilt[seat]
    while groups:
        group, groups = take_first(groups)
        saving |= in_stock(match, group)
    return saving


@spliced
def _lift_the_rest(match: Match, seat: int) -> None:
    """The best earners first."""
    kept = reserve(match, seat)
    while True:
        best, least, spare = 0, NEVER, match.cash[seat] - kept
        for deed in range(match.span):
            owes = (match.owner[deed] == seat) & (match.mortgaged[deed] == 1)
            cost = cost_to_lift(match, deed) | NEVER * (not owes)
            best, least = max(best, (match.yield_rank[deed] + 1) * (cost <= spare)), min(least, cost)
        match.lift_at[seat] = least
        if not best:
            return
        lift_mortgage(match, seat, match.by_yield[best - 1])


@helper
def develop_after_transfer(match: Match, seat: int) -> None:
    """A new owner who lifts a mortgage at once pays its interest only once."""
    if may_develop(match, seat):
        develop(match, seat)
    for deed in range(match.span):
        match.interest_paid[deed] &= match.owner[deed] != seat
