"""The graph of all that can follow from some beginnings, and the check that play always goes on in it."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from boardodds import limits
from boardodds.errors import GameError, listing
from boardodds.graph.budget import EXPLORING, Budget
from boardodds.graph.explorer import Explorer
from boardodds.graph.graph import Graph, Mask, reachable
from boardodds.rules.faults import never_rests
from boardodds.rules.memory import Memory
from boardodds.rules.program import Seat
from boardodds.watching import stage


def explore(
    memory: Memory,
    beginnings: Sequence[Sequence[Seat]],
    *,
    asked: Collection[int] = (),
    max_states: int = limits.STATES,
) -> Graph:
    """Choices are nodes for the seats that are `asked`, and for those whose policy is not written.

    A small graph is explored in Python. One that outgrows the budget's trial is begun again, compiled.
    """
    with memory.program.game.locating(), stage(EXPLORING) as tell:
        explorer = Explorer(memory, asked)
        starts = [explorer.node(explorer.stepper.start(seats)) for seats in beginnings]
        budget = Budget(memory, explorer.states, max_states, tell)
        while not explorer.is_done and len(explorer.target) <= budget.trial_edges:
            explorer.expand_next()
            budget.spend(explorer.expanded, len(explorer.target))
        if explorer.is_done:
            graph = explorer.graph(starts)
        else:
            from boardodds.graph.compiled_explorer import CompiledExplorer

            def spend(nodes: int, expanded: int, edges: int, key_bytes: int) -> None:
                budget.check(nodes, edges, key_bytes)
                tell(nodes, None)

            graph = CompiledExplorer(memory, asked).graph(beginnings, spend)
        check_that_play_goes_on(graph)
    return graph


def check_that_play_goes_on(graph: Graph) -> None:
    game, rules = graph.game, graph.program.rules

    def cut_off_from(edges: Mask) -> Mask:
        """The nodes that can reach none of these edges."""
        seeds = graph.is_over.copy()
        seeds[graph.source[edges]] = True
        for _ in range(3):  # most are within a few steps of one, and then no search is needed
            if seeds.all():
                return ~seeds
            seeds[graph.source[seeds[graph.target]]] = True
        return ~reachable(graph.target, graph.source, seeds)

    def movers_places(nodes: Mask) -> list[int]:
        return np.unique(graph.states.field("square")[nodes]).tolist()

    if (stuck := cut_off_from(graph.rests | graph.turn_over)).any():
        raise never_rests(game.rules, movers_places(stuck & (graph.states.field("thrown") != 0)))
    if (stuck := cut_off_from(graph.turn_over)).any():
        places = np.unique(graph.place[stuck]).tolist() if rules.players == 1 else movers_places(stuck)
        squares = listing(game.places[place] for place in places)
        raise GameError(
            f"a turn can never end: on squares {squares}, every roll earns another",
            "Give `again` a `limit`, or let some roll end the turn.",
            path=("again" if game.rules.again else "on_roll",),
        )
    if game.endless and rules.players == 1 and graph.awaits_rescue.any():
        holds = [game.places[place] for place in np.unique(graph.place[graph.awaits_rescue])]
        raise GameError(
            f"this game is endless, but a token can stop rolling for good in {listing(holds)}",
            "Give the hold another `release`, or give the game a `finish`.",
            path=("holds", holds[0]),
        )
