"""One turn: the token follows the graph, and money follows the token."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy import int64

from boardodds.compiling.jit import helper, inlined, spliced
from boardodds.economy.kernel import codes
from boardodds.economy.kernel.books import flush, note, pay
from boardodds.economy.kernel.buying import offer_deed
from boardodds.economy.kernel.cards import buy_freedom, chooses_to_leave, obey_card
from boardodds.economy.kernel.codes import BANK, CUT_OFF, NOBODY, OUT_OF_THROWS, PLAYING, POT, SEATS, UTILITY
from boardodds.economy.kernel.debts import charge
from boardodds.economy.kernel.developing import develop, develop_after_transfer, may_develop
from boardodds.economy.kernel.estates import wind_up
from boardodds.economy.kernel.piles import draw
from boardodds.economy.kernel.state import MoneyState
from boardodds.economy.kernel.trading import make_offer
from boardodds.graph.graph import DRAW, THROW
from boardodds.simulation.chance import STEP, scramble, throw
from boardodds.simulation.tables import Array, Paths

NODE = np.dtype(
    [("kind", np.int16), ("deck", np.int16), ("first", np.int32), ("place", np.int32), ("freed", np.int32)],
    align=True,
)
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
def take_turn(state: MoneyState, route: Route, seat: int, ledger: Array) -> int:
    """Returns PLAYING, or why play must stop."""
    if _out_of_throws(state, route):
        return OUT_OF_THROWS
    note(state, codes.TURN, seat, NOBODY, 0, state.round)
    state.turns += 1
    node = route.nodes[state.node[seat]]
    if state.jailed[seat] and node.kind == THROW and _leaves_jail(state, seat):
        buy_freedom(state, seat)
        state.node[seat] = node.freed
    for _ in range(_STALLED_STEPS):
        if _step(state, route, seat) or not state.solvent[seat] or state.players_left == 1:
            break
        if state.telling:
            flush(state, ledger)
        if _out_of_throws(state, route) and route.nodes[state.node[seat]].kind == THROW:
            return OUT_OF_THROWS
    else:
        return CUT_OFF
    if state.solvent[seat] and state.players_left > 1 and state.turns > state.has_moved:
        _manage(state, seat)
    note(state, codes.TURN_END, seat, NOBODY, state.cash[seat], route.nodes[state.node[seat]].place)
    return PLAYING


@inlined
def _leaves_jail(state: MoneyState, seat: int) -> bool:
    if state.turns == 1 and state.in_jail != codes.AS_USUAL:
        return state.in_jail == codes.LEAVES
    return chooses_to_leave(state, seat)


@inlined
def _out_of_throws(state: MoneyState, route: Route) -> bool:
    return len(route.script) > 0 and state.scripted == len(route.script)


@spliced
def _step(state: MoneyState, route: Route, seat: int) -> bool:
    """Follow one edge: a throw, a card or a missed turn. True if the turn is over."""
    node, card = route.nodes[state.node[seat]], NOBODY
    number = int64(node.first)
    if node.kind == THROW:
        number += _throw(state, route, seat)
        state.pips = route.edges[number].pips
        state.rolls += 1
    elif node.kind == DRAW:
        card = draw(state, int64(node.deck))  # type: ignore[arg-type]
        number += state.card_number[card]
    edge = route.edges[number]
    note(state, codes.EDGE, seat, NOBODY, state.scripted - 1, number)  # type: ignore[arg-type]
    state.node[seat] = edge.target
    if edge.forced_out:
        buy_freedom(state, seat)
    if state.solvent[seat]:
        _arrive(state, route, seat, edge, card)
    if state.estates:
        wind_up(state)
    return edge.turn_over


@inlined
def _throw(state: MoneyState, route: Route, thrower: int) -> int:
    """A throw's number. Each seat has its own dice, so two futures of one game see the same throws."""
    if state.scripted < len(route.script):
        state.scripted += 1
        return route.script[state.scripted - 1]
    number = state.next_throw[thrower]
    shake(state, route, thrower)
    return number


@inlined
def shake(state: MoneyState, route: Route, thrower: int) -> None:
    """Settle a throw in advance, so that a turn need not wait for the arithmetic."""
    state.dice_counter[thrower] += STEP
    state.next_throw[thrower] = throw(route.paths, np.uint64(0), scramble(state.dice_counter[thrower]))


@spliced
def _arrive(state: MoneyState, route: Route, seat: int, edge: Any, card: int) -> None:
    state.jailed[seat] = edge.jailed
    pay(state, codes.SALARY, BANK, seat, edge.salary, 0)
    if card != NOBODY:
        obey_card(state, seat, card)
    if edge.pot and _in_play(state, seat):
        _win_pot(state, seat)
    if edge.tax and _in_play(state, seat):
        _pay_tax(state, seat, edge.tax, route.nodes[edge.target].place)
    if edge.deed != NOBODY and _in_play(state, seat):
        _visit(state, route, seat, int64(edge.deed), card)  # type: ignore[arg-type]


@inlined
def _in_play(state: MoneyState, seat: int) -> bool:
    return state.solvent[seat] == 1 and state.players_left > 1


@helper
def _win_pot(state: MoneyState, seat: int) -> None:
    if state.cash[POT]:
        pay(state, codes.POT_WON, POT, seat, state.cash[POT], 0)
    if state.pot_seed:
        pay(state, codes.POT_SEED, BANK, POT, state.pot_seed, 0)


@spliced
def _pay_tax(state: MoneyState, seat: int, tax: int, square: int) -> None:
    if tax > 0:
        charge(state, codes.TAX, seat, state.fees_to, tax, square)
    else:
        pay(state, codes.TAX, BANK, seat, -tax, square)


@spliced
def _visit(state: MoneyState, route: Route, seat: int, deed: int, card: int) -> None:
    owner = state.owner[deed]
    if owner == BANK:
        offer_deed(state, seat, deed)
        return
    due = (owner != seat) & _collects(state, owner, deed)
    rent = state.rent[deed] * (state.pips if state.kind[state.group[deed]] == UTILITY else 1) * due
    if card != NOBODY and due:
        rent = _card_rent(state, route, seat, card, rent)
    charge(state, codes.RENT, seat, owner, rent, deed)


@inlined
def _collects(state: MoneyState, owner: int, deed: int) -> bool:
    free = (state.jailed_collect == 1) | (state.jailed[owner] == 0)
    return (state.mortgaged[deed] == 0) & (state.solvent[owner] == 1) & free


@inlined
def _card_rent(state: MoneyState, route: Route, seat: int, card: int, rent: int) -> int:
    if not state.card_throw[card]:
        return rent * state.card_times[card]
    edge = int64(route.paths.dice & np.uint64(0xFFFFFFFF)) + _throw(state, route, SEATS)
    note(state, codes.THROW, seat, NOBODY, 0, edge)  # type: ignore[arg-type]
    return state.card_throw[card] * route.edges[edge].pips


@spliced
def _manage(state: MoneyState, seat: int) -> None:
    """A player trades, builds and lifts mortgages at the end of its own turn."""
    if (state.cash[seat] >= state.offer_at[seat]) & (state.offers[state.entrant[seat]] > 0):
        _trade(state, seat)
    if may_develop(state, seat):
        develop(state, seat)


@helper
def _trade(state: MoneyState, seat: int) -> None:
    """Both sides may build as soon as a deal is struck."""
    while True:
        partner = make_offer(state, seat)
        if partner == NOBODY:
            return
        develop_after_transfer(state, seat)
        develop_after_transfer(state, partner)
