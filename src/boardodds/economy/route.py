"""The graph of a game with money, and what each of its edges pays and costs."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds.economy.kernel.codes import NOBODY
from boardodds.economy.kernel.turns import EDGE, NODE, Route
from boardodds.economy.paydays import counting_paydays, forced_out, salaries
from boardodds.economy.position import Position
from boardodds.errors import GameError, LimitError
from boardodds.game.economy import LARGEST_THROW, Economy, blaming
from boardodds.game.model import Game
from boardodds.graph.graph import Graph
from boardodds.graph.token import MeetingGraph, meeting_graph
from boardodds.rules import events as event
from boardodds.rules.program import Seat
from boardodds.simulation.tables import Array, paths_of


def money_graph(economy: Economy, position: Position, max_states: int) -> MeetingGraph:
    """Its starts are the game's own, then each player's place."""
    places = [economy.game.rules.start, *(player.place for player in position.players)]
    moving = _moving(economy)
    try:
        return meeting_graph(
            moving, [Seat((place,)) for place in places], rivals=False, may_leave=True, max_states=max_states
        )
    except (GameError, LimitError) as error:  # blame the user's file, not the keys added here
        error.file = error.line = None
        with economy.game.locating():
            raise


def _moving(economy: Economy) -> Game:
    """The game with paydays counted, and with a jail that a player may try to throw a way out of."""
    game, jail = counting_paydays(economy), economy.terms.jail
    holds: dict[str, Any] = game.to_dict().get("holds", {})
    if not (jail and jail.release is not None and holds[jail.hold]["release"] == "always"):
        return game
    holds[jail.hold].pop("tries", None)
    holds[jail.hold] |= {"release": jail.release} | ({"tries": jail.tries} if jail.tries else {})
    with economy.game.locating(), blaming(("economy", "jail", "release")):
        return game.patched(settings={"holds": holds})


def route_of(economy: Economy, graph: MeetingGraph) -> Route:
    nodes, edges = np.zeros(graph.nodes, NODE), np.zeros(graph.edges, EDGE)
    nodes["kind"], nodes["deck"], nodes["first"] = graph.kind, graph.which, graph.first[:-1]
    nodes["place"], nodes["freed"] = graph.place, graph.freed
    rest = np.where(graph.rests, graph.place[graph.target], len(graph.game.places))

    def on_rest(by_square: Any, usual: int) -> Array:
        table = np.full(len(graph.game.places) + 1, usual, np.int64)
        table[list(by_square)] = list(by_square.values())
        return table[rest]

    edges["target"], edges["turn_over"] = graph.target, graph.turn_over
    edges["deed"] = on_rest({square: deed.number for square, deed in economy.deed_on.items()}, NOBODY)
    edges["tax"], edges["pot"] = on_rest(economy.taxes, 0), rest == economy.pot
    edges["salary"] = salaries(economy, graph, rest == economy.go)
    rolls = np.array([throw.roll for throw in graph.game.rules.throws]).clip(0, LARGEST_THROW)
    edges["pips"][graph.is_throw] = rolls[graph.outcome[graph.is_throw]]
    edges["jailed"] = graph.place[graph.target] == economy.jail
    edges["forced_out"] = forced_out(economy, graph)
    return Route(paths_of(graph), nodes, edges, np.zeros(0, np.int64))


def node_after_tries(graph: Graph, start: int, tries: int) -> int:
    failures = graph.events(event.FAILED_TRY)[0]
    for _ in range(min(tries, graph.nodes)):
        start = int(next(iter(graph.target[failures[graph.source[failures] == start]]), start))
    return start
