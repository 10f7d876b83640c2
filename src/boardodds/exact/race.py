"""A chain that may finish: its chance of finishing, its mean length and its shortest game.

It serves one token's graph and the joint chain of several alike.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse.csgraph import connected_components, dijkstra

from boardodds.exact.linear import Resolvent
from boardodds.exact.stride import Stride, links
from boardodds.graph.graph import FINISHED, THROW, Floats, Graph, Ints, Mask, reachable


@dataclass(frozen=True, eq=False)
class Chain:
    source: Ints
    target: Ints
    chance: Floats
    turn_over: Mask
    finished: Mask  # by node
    throws: NDArray[Any]  # by node: a roll begins here, or the mean rolls in a step from here
    rank: Ints  # by node: its position on the board, or in the search

    @cached_property
    def moves(self) -> Any:
        return links(self.source, self.target, self.chance, (len(self.rank), len(self.rank)))

    @cached_property
    def classes(self) -> Ints:
        """By node, its communicating class. SciPy numbers a class after those that it leads to."""
        return connected_components(self.moves, connection="strong")[1]

    def in_order(self, chosen: Mask) -> Ints:
        """The chosen nodes, in an order in which most steps are short and forwards."""
        nodes = np.flatnonzero(chosen)
        return nodes[np.lexsort((self.rank[nodes], -self.classes[nodes]))]

    @classmethod
    def of(cls, graph: Graph) -> Chain:
        rules, rank = graph.game.rules, graph.place
        if graph.program.players > 1 or rules.pieces:
            rank = np.arange(graph.nodes)
        elif rules.holds:
            rank = np.r_[np.arange(rules.squares), [hold.at for hold in rules.holds]][rank]
        finished, throws = graph.kind == FINISHED, graph.kind == THROW
        return cls(graph.source, graph.target, graph.chance, graph.turn_over, finished, throws, rank)


class Race:
    """The chain's states that can still finish. Vectors are indexed by `state[node]`."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        hopeful = reachable(chain.target, chain.source, chain.finished)
        self.may_be_trapped = ~hopeful if hopeful.all() else reachable(chain.target, chain.source, ~hopeful)
        self.nodes = chain.in_order(hopeful & ~chain.finished)
        self.size = size = len(self.nodes)
        self.state = np.full(len(hopeful), -1, np.int32)
        self.state[self.nodes] = np.arange(size)
        source, target = self.state[chain.source], self.state[chain.target]

        def total(edges: Mask) -> Floats:
            edges = edges & (source >= 0)
            return np.bincount(source[edges], chain.chance[edges], size).astype(float)

        inside = (source >= 0) & (target >= 0)
        within, over = (
            links(source[edges], target[edges], chain.chance[edges], (size, size))
            for edges in (inside & ~chain.turn_over, inside & chain.turn_over)
        )
        self.wins, self.exits = total(chain.finished[chain.target]), total(target < 0)
        self.losses = total(~hopeful[chain.target])
        self.turn = Stride(within, over, total(chain.turn_over | (target < 0)))
        self._shortest: dict[int, tuple[int, list[int]]] = {}

    @cached_property
    def resolvent(self) -> Resolvent:
        moves = self.turn.within + self.turn.over
        resolvent = Resolvent(moves, self.exits)
        if resolvent.factors is None and self.losses.any() and resolvent.solve(self.wins).min() < 1e-7:
            return Resolvent(moves, self.exits, direct=True)
        return resolvent

    @cached_property
    def finish(self) -> Floats:
        if not self.losses.any():
            return np.ones(self.size)
        return np.where(self.may_be_trapped[self.nodes], np.minimum(self.resolvent.solve(self.wins), 1), 1.0)

    @cached_property
    def hope(self) -> Floats:
        """By node, the chance of finishing."""
        hope = self.chain.finished.astype(float)
        hope[self.nodes] = self.finish
        return hope

    def never(self, node: int) -> float:
        """The chance of never finishing, with all its digits even when it is tiny."""
        if self.state[node] < 0 or not self.may_be_trapped[node]:
            return float(self.may_be_trapped[node])
        finish = float(self.finish[self.state[node]])
        return 1 - finish if finish < 0.99 else float(self.resolvent.solve(self.losses)[self.state[node]])

    @cached_property
    def turns(self) -> Floats:
        """E[turns · 1(finishes)]."""
        return self.resolvent.solve(self.turn.over @ self.finish + self.wins)

    def spread(self, state: int) -> float:
        """The standard deviation of the turns, from the solved second moment."""
        mean = self.turns[state] / self.finish[state]
        second = self.resolvent.solve((self.turn.over @ (self.finish + 2 * self.turns) + self.wins) / mean)
        return float(mean * np.sqrt(max(second[state] / self.finish[state] / mean - 1, 0)))

    @cached_property
    def throws(self) -> Floats:
        return self.chain.throws[self.nodes].astype(float)

    @cached_property
    def rolls(self) -> Floats:
        """E[rolls · 1(finishes)]."""
        if not self.turn.within.nnz and (self.throws == 1).all():
            return self.turns
        return self.resolvent.solve(self.throws * self.finish)

    def visits(self, node: int) -> Floats:
        """The mean visits to each node that can still finish."""
        visits = np.zeros(len(self.state))
        visits[self.nodes] = self.resolvent.visits((self.nodes == node).astype(float))
        return visits

    @cached_property
    def _costs(self) -> Any:
        """A step costs 1 if it must end the turn, and all steps together cost under a half more."""
        costs = self.turn.over.sign() + 2 * self.turn.within.sign()
        costs.data = (costs.data == 1) + 1 / (2 * self.size + 2)
        return costs

    def shortest(self, node: int) -> tuple[int, list[int]]:
        """The fewest turns to finish, and the nodes of such a game with the fewest steps."""
        if node not in self._shortest:
            self._shortest[node] = self._search_for_shortest(node)
        return self._shortest[node]

    def _search_for_shortest(self, node: int) -> tuple[int, list[int]]:
        distance, before = dijkstra(self._costs, indices=self.state[node], return_predecessors=True)
        path = [int(np.argmin(np.where(self.wins > 0, distance, np.inf)))]
        while before[path[-1]] >= 0:
            path.append(before[path[-1]])
        return int(distance[path[0]]) + 1, self.nodes[path[::-1]].tolist()
