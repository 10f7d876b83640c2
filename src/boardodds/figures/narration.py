"""Telling a path through one seat's graph."""

from __future__ import annotations

from collections.abc import Collection, Sequence

import numpy as np

from boardodds.figures.roll_story import Glossary, RollStory
from boardodds.graph.graph import DRAW, MISSED_TURN, THROW, Graph
from boardodds.results.transcript import Step


class Narrator:
    """`unsaid` names counters whose changes are not told."""

    def __init__(self, graph: Graph, unsaid: Collection[str] = ()) -> None:
        self.graph, self.game, self.glossary = graph, graph.game, Glossary(graph.game, unsaid)

    def step(
        self, edges: Sequence[int], round: int, seat: int, faces: Sequence[int] = (), cut_short: bool = False
    ) -> Step:
        """`edges` are those of one roll, or of a missed turn. A turn `cut_short` has no more rolls."""
        graph, last = self.graph, edges[-1]
        place = None if self.game.rules.pieces else int(graph.place[graph.source[edges[0]]])
        story = RollStory(self.glossary, round, seat - 1, place)
        for edge in edges:
            node = graph.source[edge]
            if graph.kind[node] == MISSED_TURN:
                story.misses(bool(graph.awaits_rescue[node]))
            elif graph.kind[node] == THROW:
                story.throws(graph.which[node], graph.outcome[edge], faces)
            elif graph.kind[node] == DRAW:
                story.draws(graph.which[node], graph.outcome[edge])
            story.sees((kind, value, seat - 1, source) for kind, value, _, source in graph.story(edge))
        return story.step(not (cut_short or graph.turn_over[last]), self._standing(graph.target[last]))

    def _standing(self, node: int) -> str:
        graph, places = self.graph, [self.graph.place[node]]
        if self.game.rules.pieces:
            places = graph.states.cells(range(self.game.rules.pieces.count), np.array([node]))[
                0, ::-1
            ].tolist()
        return "+".join(self.game.places[place] for place in places)

    def solo(self, edges: Sequence[int]) -> tuple[Step, ...]:
        """A path through the graph, as the game of one seat."""
        steps, begun, round = [], 0, 1
        for n, edge in enumerate(edges):
            if self.graph.rests[edge] or self.graph.turn_over[edge]:
                steps.append(self.step(edges[begun : n + 1], round, 1))
                begun, round = n + 1, round + int(self.graph.turn_over[edge])
        return tuple(steps)
