"""Building evenly from the bank's stock, and selling back."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.books import pay
from boardodds.economy.kernel.codes import BANK, BUILD, SELL
from boardodds.economy.kernel.holdings import find_site, reprice, reprice_group
from boardodds.economy.kernel.state import MoneyState


@inlined
def next_sale(state: MoneyState, group: int) -> int:
    """The street with the most buildings; among equals, the first."""
    site = state.first[group]
    for deed in range(site + 1, site + state.members[group]):
        site = deed if state.level[deed] > state.level[site] else site
    return site


@inlined
def in_stock(state: MoneyState, group: int) -> bool:
    """Whether the bank has a group's next building."""
    return (state.hotels if state.needs_hotel[group] else state.houses) > 0


@inlined
def _change_level(state: MoneyState, deed: int, change: int) -> None:
    """Add or remove one level. A hotel takes the place of the houses below it."""
    group = state.group[deed]
    hotel = max(state.level[deed], state.level[deed] + change) == state.hotel
    state.hotels -= change * hotel
    state.houses -= change * (1 - state.hotel * hotel)
    state.level[deed] += change
    state.built[group] += change
    state.assets[state.owner[deed]] += change * state.house[group]
    if state.built[group] == (change > 0):  # the first building or the last, which bars or frees mortgages
        reprice_group(state, group)
    else:
        reprice(state, deed)
    find_site(state, group)


@inlined
def build(state: MoneyState, seat: int, group: int) -> None:
    deed = state.site[group]
    _change_level(state, deed, 1)
    pay(state, BUILD, seat, BANK, state.house[group], deed)


@helper
def sell_building(state: MoneyState, seat: int, group: int) -> None:
    """Sell one level. If the bank lacks the houses to break a hotel, go on down until it has enough."""
    while True:
        deed = next_sale(state, group)
        _change_level(state, deed, -1)
        pay(state, SELL, BANK, seat, state.resale[deed], deed)
        if state.houses >= 0:
            return
