"""Building evenly from the bank's stock, and selling back."""

from __future__ import annotations

from boardodds.economy.kernel.books import pay
from boardodds.economy.kernel.codes import BANK, BUILD, SELL
from boardodds.economy.kernel.holdings import find_site, reprice, reprice_group
from boardodds.economy.kernel.match import Match
from boardodds.simulation.jit import helper, inlined


@inlined
def next_sale(match: Match, group: int) -> int:
    """The street with the most buildings; among equals, the first."""
    site = match.first[group]
    for deed in range(site + 1, site + match.members[group]):
        site = deed if match.level[deed] > match.level[site] else site
    return site


@inlined
def in_stock(match: Match, group: int) -> bool:
    """Whether the bank has a group's next building."""
    return (match.hotels if match.needs_hotel[group] else match.houses) > 0


@inlined
def _change_level(match: Match, deed: int, change: int) -> None:
    """Add or remove one level. A hotel takes the place of the houses below it."""
    group = match.group[deed]
    hotel = max(match.level[deed], match.level[deed] + change) == match.hotel
    match.hotels -= change * hotel
    match.houses -= change * (1 - match.hotel * hotel)
    match.level[deed] += change
    match.built[group] += change
    match.assets[match.owner[deed]] += change * match.house[group]
    if match.built[group] == (change > 0):  # the first building or the last, which bars or frees mortgages
        reprice_group(match, group)
    else:
        reprice(match, deed)
    find_site(match, group)


@inlined
def build(match: Match, seat: int, group: int) -> None:
    deed = match.site[group]
    _change_level(match, deed, 1)
    pay(match, BUILD, seat, BANK, match.house[group], deed)


@helper
def sell_building(match: Match, seat: int, group: int) -> None:
    """Sell one level. If the bank lacks the houses to break a hotel, go on down until it has enough."""
    while True:
        deed = next_sale(match, group)
        _change_level(match, deed, -1)
        pay(match, SELL, BANK, seat, match.resale[deed], deed)
        if match.houses >= 0:
            return
