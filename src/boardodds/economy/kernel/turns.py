"""One turn: the token follows the graph, and money follows the token."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy import int64

from boardodds.economy.kernel import codes
from boardodds.economy.kernel.books import flush, note, pay
from boardodds.economy.kernel.buying import offer_deed
from boardodds.economy.kernel.cards import buy_freedom, chooses_to_leave, obey_card
from boardodds.economy.kernel.codes import BANK, CUT_OFF, NOBODY, OUT_OF_THROWS, PLAYING, POT, SEATS, UTILITY
from boardodds.economy.kernel.debts import charge
from boardodds.economy.kernel.developing import develop, develop_after_transfer, may_develop
from boardodds.economy.kernel.estates import wind_up
from boardodds.economy.kernel.match import Match
from boardodds.economy.kernel.piles import draw
from boardodds.economy.kernel.trading import make_offer
from boardodds.rules.graph import THROW
from boardodds.simulation.chance import STEP, scramble, throw
from boardodds.simulation.jit import helper, inlined, spliced
from boardodds.simulation.tables import Array, Paths

NODE = np.dtype([(name, np.int32) for name in ("kind", "first", "place", "freed")], align=True)
EDGE = np.dtype(
    [
        ("salary", np.int64),
        ("target", np.int32),
        ("tax", np.int32),  # where the roll rests, as are `deed` and `pot`
        ("pips", np.int16),
        ("deed", np.int16),
        ("jailed", np.bool_),
        ("pot", np.bool_),
        ("forced_out", np.bool_),  # of jail, by a last try that failed
        ("turn_over", np.bool_),
    ],
    align=True,
)
_STALLED_STEPS = 100_000  # a dealt deck can fall in an order that never ends a turn


class Route(NamedTuple):
    """The graph, with what each edge means for money."""

    paths: Paths
    nodes: Array
    edges: Array
    script: Array  # the throws to make, by number, in place of random ones


@spliced
def take_turn(match: Match, route: Route, seat: int, ledger: Array) -> int:
    """Returns PLAYING, or why play must stop."""
    if _out_of_throws(match, route):
        return OUT_OF_THROWS
    note(match, codes.TURN, seat, NOBODY, 0, match.round)
    match.turns += 1
    node = route.nodes[match.node[seat]]
    if match.jailed[seat] and node.kind == THROW and chooses_to_leave(match, seat):
        buy_freedom(match, seat)
        match.node[seat] = node.freed
    for _ in range(_STALLED_STEPS):
        if _step(match, route, seat) or not match.solvent[seat] or match.players_left == 1:
            break
        if match.telling:
            flush(match, ledger)
        if _out_of_throws(match, route) and route.nodes[match.node[seat]].kind == THROW:
            return OUT_OF_THROWS
    else:
        return CUT_OFF
    if match.solvent[seat] and match.players_left > 1:
        _manage(match, seat)
    note(match, codes.TURN_END, seat, NOBODY, match.cash[seat], route.nodes[match.node[seat]].place)
    return PLAYING


@inlined
def _out_of_throws(match: Match, route: Route) -> bool:
    return len(route.script) > 0 and match.scripted == len(route.script)


@spliced
def _step(match: Match, route: Route, seat: int) -> bool:
    """Follow one edge: a throw, a card or a missed turn. True if the turn is over."""
    node, card = route.nodes[match.node[seat]], NOBODY
    number = int64(node.first)
    if node.kind == THROW:
        number += _throw(match, route, seat)
        match.pips = route.edges[number].pips
        match.rolls += 1
    elif node.kind >= 0:
        card = draw(match, int64(node.kind))  # type: ignore[arg-type]
        number += match.card_number[card]
    edge = route.edges[number]
    note(match, codes.EDGE, seat, NOBODY, match.scripted - 1, number)  # type: ignore[arg-type]
    match.node[seat] = edge.target
    if edge.forced_out:
        buy_freedom(match, seat)
    if match.solvent[seat]:
        _arrive(match, route, seat, edge, card)
    if match.estates:
        wind_up(match)
    return edge.turn_over


@inlined
def _throw(match: Match, route: Route, thrower: int) -> int:
    """A throw's number. Each seat has its own dice, so two futures of one game see the same throws."""
    if match.scripted < len(route.script):
        match.scripted += 1
        return route.script[match.scripted - 1]
    number = match.next_throw[thrower]
    shake(match, route, thrower)
    return number


@inlined
def shake(match: Match, route: Route, thrower: int) -> None:
    """Settle a throw in advance, so that a turn need not wait for the arithmetic."""
    match.dice_counter[thrower] += STEP
    match.next_throw[thrower] = throw(route.paths, np.uint64(0), scramble(match.dice_counter[thrower]))


@spliced
def _arrive(match: Match, route: Route, seat: int, edge: Any, card: int) -> None:
    match.jailed[seat] = edge.jailed
    pay(match, codes.SALARY, BANK, seat, edge.salary, 0)
    if card != NOBODY:
        obey_card(match, seat, card)
    if edge.pot and _in_play(match, seat):
        _win_pot(match, seat)
    if edge.tax and _in_play(match, seat):
        _pay_tax(match, seat, edge.tax, route.nodes[edge.target].place)
    if edge.deed != NOBODY and _in_play(match, seat):
        _visit(match, route, seat, int64(edge.deed), card)  # type: ignore[arg-type]


@inlined
def _in_play(match: Match, seat: int) -> bool:
    return match.solvent[seat] == 1 and match.players_left > 1


@helper
def _win_pot(match: Match, seat: int) -> None:
    if match.cash[POT]:
        pay(match, codes.POT_WON, POT, seat, match.cash[POT], 0)
    if match.pot_seed:
        pay(match, codes.POT_SEED, BANK, POT, match.pot_seed, 0)


@spliced
def _pay_tax(match: Match, seat: int, tax: int, square: int) -> None:
    if tax > 0:
        charge(match, codes.TAX, seat, match.fees_to, tax, square)
    else:
        pay(match, codes.TAX, BANK, seat, -tax, square)


@spliced
def _visit(match: Match, route: Route, seat: int, deed: int, card: int) -> None:
    owner = match.owner[deed]
    if owner == BANK:
        offer_deed(match, seat, deed)
        return
    due = (owner != seat) & _collects(match, owner, deed)
    rent = match.rent[deed] * (match.pips if match.kind[match.group[deed]] == UTILITY else 1) * due
    if card != NOBODY and due:
        rent = _card_rent(match, route, seat, card, rent)
    charge(match, codes.RENT, seat, owner, rent, deed)


@inlined
def _collects(match: Match, owner: int, deed: int) -> bool:
    free = (match.jailed_collect == 1) | (match.jailed[owner] == 0)
    return (match.mortgaged[deed] == 0) & (match.solvent[owner] == 1) & free


@inlined
def _card_rent(match: Match, route: Route, seat: int, card: int, rent: int) -> int:
    if not match.card_throw[card]:
        return rent * match.card_times[card]
    edge = int64(route.paths.dice & np.uint64(0xFFFFFFFF)) + _throw(match, route, SEATS)
    note(match, codes.THROW, seat, NOBODY, 0, edge)  # type: ignore[arg-type]
    return match.card_throw[card] * route.edges[edge].pips


@spliced
def _manage(match: Match, seat: int) -> None:
    """A player trades, builds and lifts mortgages at the end of its own turn."""
    if (match.cash[seat] >= match.offer_at[seat]) & (match.offers[match.entrant[seat]] > 0):
        _trade(match, seat)
    if may_develop(match, seat):
        develop(match, seat)


@helper
def _trade(match: Match, seat: int) -> None:
    """Both sides may build as soon as a deal is struck."""
    while True:
        partner = make_offer(match, seat)
        if partner == NOBODY:
            return
        develop_after_transfer(match, seat)
        develop_after_transfer(match, partner)
