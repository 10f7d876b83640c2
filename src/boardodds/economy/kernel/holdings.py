"""Who holds what, and the rents and sums that follow from it.

A loop over all the deeds has no branches, so that it runs several deeds at a time. What it needs of each deed
is kept ready by `reprice`.
"""

from __future__ import annotations

from boardodds.economy.kernel.codes import BANK, NOBODY, SEATS, STREET
from boardodds.economy.kernel.match import NEVER, Match
from boardodds.game.economy import DEEDS
from boardodds.simulation.jit import helper, inlined


@helper
def hand_over(match: Match, deed: int, taker: int) -> None:
    giver, group = match.owner[deed], match.group[deed]
    match.owner[deed] = taker
    match.loose[giver] -= match.loose_loan[deed]
    match.loose_loan[deed] = 0
    _count(match, giver, deed, -1)
    _count(match, taker, deed, 1)
    whole = (taker != BANK) & (match.held[taker, group] == match.members[group])
    was_whole = match.holder[group] != NOBODY
    match.holder[group] = taker if whole else NOBODY
    match.sold_out &= ~(1 << group)
    if not match.held[BANK, group]:
        match.sold_out |= 1 << group
        for seat in range(SEATS):  # those with a stake in it may have new trades
            match.offer_at[seat] *= match.stakes[seat] >> group & 1 == 0
    if whole | was_whole | (match.kind[group] != STREET):
        reprice_group(match, group)
        find_site(match, group)
    else:
        reprice(match, deed)


@inlined
def _count(match: Match, seat: int, deed: int, change: int) -> None:
    group = match.group[deed]
    match.held[seat, group] += change
    match.assets[seat] += change * (match.price[deed] - match.loan[deed] * match.mortgaged[deed])
    match.stakes[seat] = match.stakes[seat] & ~(1 << group) | (match.held[seat, group] > 0) << group
    match.unbuilt[seat] &= ~(1 << group)


@inlined
def mark_mortgage(match: Match, deed: int, mortgaged: int) -> None:
    group, change = match.group[deed], mortgaged - match.mortgaged[deed]
    match.pledged[group] += change
    match.assets[match.owner[deed]] -= change * match.loan[deed]
    match.mortgaged[deed], match.interest_paid[deed] = mortgaged, 0
    match.encumbered = match.encumbered & ~(1 << group) | (match.pledged[group] > 0) << group
    reprice(match, deed)


@inlined
def find_site(match: Match, group: int) -> None:
    """The next building goes on the street with the fewest; among equals, the last."""
    site, level = NOBODY, match.hotel
    for deed in range(match.first[group], match.first[group] + match.members[group]):
        site, level = (deed if match.level[deed] <= level else site), min(level, match.level[deed])
    match.site[group], match.needs_hotel[group], holder = site, level + 1 == match.hotel, match.holder[group]
    if holder != NOBODY:
        match.site_rank[group] = match.build_rank[match.entrant[holder], group, level]
        room = level < match.ceiling[match.entrant[holder], group]
        match.unbuilt[holder] = match.unbuilt[holder] & ~(1 << group) | room << group
        match.build_at[holder] = min(match.build_at[holder], match.house[group] | NEVER * (not room))


@helper
def reprice_group(match: Match, group: int) -> None:
    for deed in range(match.first[group], match.first[group] + match.members[group]):
        reprice(match, deed)


@inlined
def reprice(match: Match, deed: int) -> None:
    """Call this after any change that bears on a deed. A loose one is outside any whole group of streets."""
    owner, group = match.owner[deed], match.group[deed]
    earns = (owner != BANK) & (match.mortgaged[deed] == 0)
    loose = (match.holder[group] == NOBODY) | (match.kind[group] != STREET)
    match.rent[deed] = _rent(match, deed, loose) * earns
    match.risk[deed] = match.rent[deed] * match.most_pips[group]
    loan = match.loan[deed] * (earns & loose)
    match.loose[owner] += loan - match.loose_loan[deed]
    match.loose_loan[deed] = loan
    match.lift_at[owner] = min(match.lift_at[owner], match.loan[deed] | NEVER * earns)
    rank = match.yield_rank[deed] + DEEDS * (not loose)
    match.pledge_rank[deed] = rank if earns & (match.built[group] == 0) else NEVER


@inlined
def _rent(match: Match, deed: int, loose: bool) -> int:
    """A utility's is for each pip. A mortgaged deed earns nothing, but still counts towards its group."""
    group, level = match.group[deed], match.level[deed]
    step = level if match.kind[group] == STREET else match.held[match.owner[deed], group] - 1
    return match.rents[deed, step] * (1 if loose | (level > 0) else match.whole_group)


@helper
def highest_rent(match: Match, seat: int) -> int:
    """The most that a throw could cost a player in rent."""
    highest = 0
    for deed in range(match.span):
        highest = max(highest, match.risk[deed] * (match.owner[deed] != seat))
    return highest
