"""`check`: what is legal in an `economy` but probably a typo."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from statistics import median

from boardodds.errors import counted, listing, quote
from boardodds.game.economy import Deed, Economy, Group
from boardodds.game.parts import MOVES, every_effect
from boardodds.graph.graph import Graph

_ODD = 4  # a figure this many times its neighbours' has probably gained or lost a digit


def money_warnings(economy: Economy, graph: Graph) -> Iterator[str]:
    for group in economy.groups:
        yield from _streets(group) if group.kind == "street" else _shared_rents(group)
        yield from _prices(group)
    yield from _squares(economy, graph)
    yield from _cards(economy)
    yield from _bank(economy)


def _called(deed: Deed) -> str:
    return f"square {deed.square}" if deed.name == str(deed.square) else f"square {deed.square} ({deed.name})"


def _streets(group: Group) -> Iterator[str]:
    for deed in group.deeds:
        for before, after in pairwise(deed.rents):
            if after <= before:
                change = f"falls from {before:,} to {after:,}" if after < before else f"stays at {after:,}"
                yield f"the rent of {_called(deed)} {change} as a building is added"
        if deed.rents[0] > deed.price:
            yield f"the bare rent of {_called(deed)} is more than its price"
    for cheap, dear in pairwise(sorted(group.deeds, key=lambda deed: (deed.price, deed.rents))):
        pairs = list(zip(cheap.rents, dear.rents, strict=True))
        if cheap.price < dear.price and any(low > high for low, high in pairs):
            yield f"{_called(dear)} costs more than {_called(cheap)}, but has a lower rent"
        elif any(max(pair) > _ODD * min(pair) for pair in pairs):
            yield f"a rent of {_called(dear)} is far from that of {_called(cheap)}, in the same group"


def _shared_rents(group: Group) -> Iterator[str]:
    rents = group.deeds[0].rents
    if any(after < before for before, after in pairwise(rents)):
        yield f"the rent of {quote(group.name)} falls as more of its deeds are held"
    if len(rents) > len(group.deeds):
        yield f"{quote(group.name)} has {len(rents)} rents, but only {counted(len(group.deeds), 'deed')}"


def _prices(group: Group) -> Iterator[str]:
    for deed in group.deeds:
        others = [other.price for other in group.deeds if other is not deed]
        if others and not min(others) / _ODD <= deed.price <= max(others) * _ODD:
            yield f"{_called(deed)} costs {deed.price:,}, far from the rest of {quote(group.name)}"
        if deed.mortgage > deed.price:
            yield f"the bank lends more on {_called(deed)} than it costs"
    if group.house > _ODD * median(deed.price for deed in group.deeds):
        yield f"a house in {quote(group.name)} costs {group.house:,}, far more than a deed there"


def _squares(economy: Economy, graph: Graph) -> Iterator[str]:
    rested_on = set(graph.place[graph.target[graph.rests]].tolist())
    paying = {*economy.deed_on, *economy.taxes, *([] if economy.pot is None else [economy.pot])}
    if idle := sorted(paying - rested_on):
        yield f"no roll rests on {listing(idle)}, so the deed, tax or pot there does nothing"
    if both := sorted(economy.taxes.keys() & economy.deed_on.keys()):
        yield f"there is both a tax and a deed on {listing(both)}"
    for group in economy.groups:
        tagged = economy.game.rules.tags.get(group.name)
        if tagged and (odd := sorted(set(tagged) ^ {deed.square for deed in group.deeds})):
            yield f"the group {quote(group.name)} and the tag of that name differ on {listing(odd)}"


def _cards(economy: Economy) -> Iterator[str]:
    for number, deck in enumerate(economy.game.rules.decks):
        for index, card in enumerate(deck.cards):
            money, name = economy.card(number, index), f"the card {quote(card.id)} of {quote(deck.id)}"
            moves = any(effect.verb in MOVES for effect in every_effect(card.do))
            if (money.rent_times > 1 or money.rent_throw) and not moves:
                yield f"{name} changes the rent where it leads, but does not move the token"
            if money.pardon and economy.jail is None:
                yield f"{name} is a pardon, but the economy has no `jail`"


def _bank(economy: Economy) -> Iterator[str]:
    terms = economy.terms
    if terms.cash < min(deed.price for deed in economy.deeds):
        yield f"players start with {terms.cash:,}, which buys no deed"
    if terms.jail and terms.jail.tries and terms.jail.release is None:
        yield "`economy.jail.tries` does nothing without `economy.jail.release`"
    needs = [len(g.deeds) * (economy.hotel - 1) for g in economy.groups if g.kind == "street"]
    if needs and terms.hotels and terms.houses < min(needs):
        yield f"the bank has {counted(terms.houses, 'house')}, too few for any group to reach a hotel"
