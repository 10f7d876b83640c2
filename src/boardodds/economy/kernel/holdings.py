"""Who holds what, and the rents and sums that follow from it.

A loop over all the deeds has no branches, so that it runs several deeds at a time. What it needs of each deed
is kept ready by `reprice`.
"""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.codes import BANK, NOBODY, SEATS, STREET
from boardodds.economy.kernel.state import NEVER, MoneyState
from boardodds.game.economy import DEEDS


@helper
def hand_over(state: MoneyState, deed: int, taker: int) -> None:
    giver, group = state.owner[deed], state.group[deed]
    state.owner[deed] = taker
    state.loose[giver] -= state.loose_loan[deed]
    state.loose_loan[deed] = 0
    _count(state, giver, deed, -1)
    _count(state, taker, deed, 1)
    whole = (taker != BANK) & (state.held[taker, group] == state.members[group])
    was_whole = state.holder[group] != NOBODY
    state.holder[group] = taker if whole else NOBODY
    state.sold_out &= ~(1 << group)
    if not state.held[BANK, group]:
        state.sold_out |= 1 << group
        for seat in range(SEATS):  # those with a stake in it may have new trades
            state.offer_at[seat] *= state.stakes[seat] >> group & 1 == 0
    if whole | was_whole | (state.kind[group] != STREET):
        reprice_group(state, group)
        find_site(state, group)
    else:
        reprice(state, deed)


@inlined
def _count(state: MoneyState, seat: int, deed: int, change: int) -> None:
    group = state.group[deed]
    state.held[seat, group] += change
    state.assets[seat] += change * (state.price[deed] - state.loan[deed] * state.mortgaged[deed])
    state.stakes[seat] = state.stakes[seat] & ~(1 << group) | (state.held[seat, group] > 0) << group
    state.unbuilt[seat] &= ~(1 << group)


@inlined
def mark_mortgage(state: MoneyState, deed: int, mortgaged: int) -> None:
    group, change = state.group[deed], mortgaged - state.mortgaged[deed]
    state.pledged[group] += change
    state.assets[state.owner[deed]] -= change * state.loan[deed]
    state.mortgaged[deed], state.interest_paid[deed] = mortgaged, 0
    state.encumbered = state.encumbered & ~(1 << group) | (state.pledged[group] > 0) << group
    reprice(state, deed)


@inlined
def find_site(state: MoneyState, group: int) -> None:
    """The next building goes on the street with the fewest; among equals, the last."""
    site, level = NOBODY, state.hotel
    for deed in range(state.first[group], state.first[group] + state.members[group]):
        site, level = (deed if state.level[deed] <= level else site), min(level, state.level[deed])
    state.site[group], state.needs_hotel[group], holder = site, level + 1 == state.hotel, state.holder[group]
    if holder != NOBODY:
        state.site_rank[group] = state.build_rank[state.entrant[holder], group, level]
        room = level < state.ceiling[state.entrant[holder], group]
        state.unbuilt[holder] = state.unbuilt[holder] & ~(1 << group) | room << group
        state.build_at[holder] = min(state.build_at[holder], state.house[group] | NEVER * (not room))


@helper
def reprice_group(state: MoneyState, group: int) -> None:
    for deed in range(state.first[group], state.first[group] + state.members[group]):
        reprice(state, deed)


@inlined
def reprice(state: MoneyState, deed: int) -> None:
    """Call this after any change that bears on a deed. A loose one is outside any whole group of streets."""
    owner, group = state.owner[deed], state.group[deed]
    earns = (owner != BANK) & (state.mortgaged[deed] == 0)
    loose = (state.holder[group] == NOBODY) | (state.kind[group] != STREET)
    state.rent[deed] = _rent(state, deed, loose) * earns
    state.risk[deed] = state.rent[deed] * state.most_pips[group]
    loan = state.loan[deed] * (earns & loose)
    state.loose[owner] += loan - state.loose_loan[deed]
    state.loose_loan[deed] = loan
    state.lift_at[owner] = min(state.lift_at[owner], state.loan[deed] | NEVER * earns)
    rank = state.yield_rank[deed] + DEEDS * (not loose)
    state.pledge_rank[deed] = rank if earns & (state.built[group] == 0) else NEVER


@inlined
def _rent(state: MoneyState, deed: int, loose: bool) -> int:
    """A utility's is for each pip. A mortgaged deed earns nothing, but still counts towards its group."""
    group, level = state.group[deed], state.level[deed]
    step = level if state.kind[group] == STREET else state.held[state.owner[deed], group] - 1
    return state.rents[deed, step] * (1 if loose | (level > 0) else state.whole_group)


@helper
def highest_rent(state: MoneyState, seat: int) -> int:
    """The most that a throw could cost a player in rent."""
    highest = 0
    for deed in range(state.span):
        highest = max(highest, state.risk[deed] * (state.owner[deed] != seat))
    return highest
