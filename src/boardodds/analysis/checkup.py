"""`check`: what is legal in a game but probably not meant."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from boardodds import limits
from boardodds.analysis.money_checkup import money_warnings
from boardodds.errors import BoardOddsError, listing, quote
from boardodds.exact.clipped import clipped_in_a_race, clipped_in_the_long_run
from boardodds.exact.race import Chain, Race
from boardodds.game.economy import economy_of
from boardodds.game.model import Game
from boardodds.game.parts import MOVES
from boardodds.graph.graph import DRAW, FINISHED, Graph
from boardodds.graph.token import token_graph
from boardodds.results.catalog import Checkup
from boardodds.results.clipping import Clipping
from boardodds.rules import events as event


def checkup(game: Game, max_states: int) -> Checkup:
    graph = token_graph(game, max_states=max_states)
    reached = np.zeros(len(game.places), bool)
    reached[graph.place] = reached[graph.events(event.ARRIVE)[1]] = True
    reached[[hold.at for n, hold in enumerate(game.rules.holds) if reached[game.rules.squares + n]]] = True
    unreachable = tuple(game.places[place] for place in np.flatnonzero(~reached))
    warnings = [f"no token can reach {listing(unreachable)}"] if unreachable else []
    finish, race = None, Race(Chain.of(graph))
    with game.locating():
        clipped = clipped_in_the_long_run(graph) if game.endless else clipped_in_a_race(graph, race)
    warnings += [_clipping(graph, race, clipping, max_states) for clipping in clipped if clipping.matters]
    if not game.endless:
        with game.locating():
            never = race.never(graph.starts[0])
        finish = 1 - never
        if not graph.can_finish.all():
            traps = listing(game.places[place] for place in np.unique(graph.place[~graph.can_finish]))
            warnings.append(
                f"a lone token has a {100 * never:.3g}% chance of never finishing, trapped on {traps}"
            )
    if game.file.economy:
        warnings += money_warnings(economy_of(game), graph)
    warnings += [*_unused(graph), *_broken_variants(game)]
    return Checkup(
        game=game.name,
        places=len(game.places),
        states=graph.nodes,
        finish=finish,
        clipped=clipped or None,
        unreachable=unreachable,
        warnings=tuple(warnings),
    )


def _clipping(graph: Graph, race: Race, clipping: Clipping, max_states: int) -> str:
    """The warning, with what a wider bound does to the game's length where that can be solved."""
    game, said = graph.game, clipping.warning
    if game.endless or not (mean := _mean_turns(graph, race)):
        return said
    wider = clipping.limit + max(abs(clipping.limit), 1) * (1 if clipping.bound == "max" else -1)
    with suppress(BoardOddsError):
        freer = game.patched(settings={f"counters.{clipping.counter}.{clipping.bound}": wider})
        other = token_graph(freer, max_states=min(max_states, limits.WIDER_STATES))
        if then := _mean_turns(other, Race(Chain.of(other))):
            change = (
                "keep its mean length"
                if abs(then / mean - 1) < 1e-4
                else f"last {then:,.1f} turns, not {mean:,.1f}"
            )
            said += f"; with `{clipping.bound}: {wider}` a solo game would {change}"
    return said


def _mean_turns(graph: Graph, race: Race) -> float | None:
    state = race.state[graph.starts[0]]
    return None if state < 0 else float(race.turns[state] / race.finish[state])


def _unused(graph: Graph) -> Iterator[str]:
    rules, file = graph.game.rules, graph.game.file
    for number, deck in enumerate(rules.decks):
        if number not in graph.which[graph.kind == DRAW]:
            yield f"the deck {quote(deck.id)} is never drawn from"
    if not rules.chain_jumps and (
        chained := [f"{a} to {b}" for a, b in rules.jumps.items() if b in rules.jumps]
    ):
        yield f"a jump ends on another, which then does not act: {listing(chained)}"
    if rules.finish and not rules.loop and (graph.place[graph.kind == FINISHED] == rules.size).all():
        yield "`finish` does nothing: it only adds a way to win, and reaching the last square always wins"
    if rules.loop and file.overshoot:
        yield "`overshoot` does nothing on a loop"
    if rules.again and rules.again.then and rules.again.limit is None:
        yield "`again.then` never runs without `again.limit`"
    lists = {"`on_roll`": rules.on_roll} | {f"square {n}": effects for n, effects in rules.on_land.items()}
    lists |= {f"the card {quote(card.id)}": card.do for deck in rules.decks for card in deck.cards}
    for owner, effects in lists.items():
        if any(move.land for move in [effect for effect in effects if effect.verb in MOVES][:-1]):
            yield f"`land` matters only on the last move of a list, and {owner} moves again after it"
    for hold in rules.holds:
        if isinstance(hold.release, str) and (hold.tries or hold.again):
            yield f"`tries` and `again` do nothing in {quote(hold.id)}, whose release is no condition"


def _broken_variants(game: Game) -> Iterator[str]:
    for name in game.variants:
        try:
            if (variant := game.patched([name])).file.economy:
                economy_of(variant)
        except BoardOddsError as error:
            yield f"the variant {quote(name)} does not load: {error}"
