"""A game stripped to what its value depends on: who picks, the chances, and where each edge leads.

Every value is seen by the side that would choose at its node. A node n has two *sides*: 2n is the chooser's,
and 2n + 1 the opponent's, whose value is the negative. `bounds[side]` is a lower bound, so the pair of them
bounds the node's value from below and from above.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from boardodds.compiling.jit import kernel
from boardodds.graph.graph import Ints, Mask

CHOOSES = -1
NEVER = np.iinfo(np.int32).max  # more edges than a node has


class Arena(NamedTuple):
    first: Any  # by node: its first edge. A node with none has a value that is given.
    odds: Any  # by node: where its edges' chances begin, or CHOOSES
    chances: Any
    target: Any  # by edge: the side of the next node on which the chooser's side finds itself
    cost: Any  # by edge: 1 for a turn that counts against the chooser


def degrees(arena: Arena) -> Ints:
    return np.diff(arena.first).astype(np.int32)


def without_edges_of(arena: Arena, nodes: Mask) -> Arena:
    """The same game, where the values of these nodes are given."""
    counts = degrees(arena)
    kept = np.repeat(~nodes, counts)
    first = np.r_[0, np.cumsum(np.where(nodes, 0, counts), dtype=np.int64)]
    return arena._replace(first=first, target=arena.target[kept], cost=arena.cost[kept])


def following(arena: Arena, picks: Ints) -> Arena:
    """The same game, where every option of a choice leads where the one picked does."""
    counts = degrees(arena)
    picked = np.repeat(arena.first[:-1] + picks, counts)
    taken = np.where(np.repeat(arena.odds == CHOOSES, counts), picked, np.arange(len(picked)))
    return arena._replace(target=arena.target[taken], cost=arena.cost[taken])


def edges_from(first: Ints, nodes: Ints) -> Ints:
    """All the edges of these nodes, in order."""
    counts = first[nodes + 1] - first[nodes]
    return np.repeat(first[nodes] - (np.cumsum(counts) - counts), counts) + np.arange(counts.sum())


class Links:
    """Edges, listed by the node that they lead to, for searching backwards."""

    def __init__(self, source: Ints, target: Ints, nodes: int) -> None:
        self.source, self.target = source.astype(np.int32, copy=False), target.astype(np.int32, copy=False)
        self.first_in, self.incoming = np.zeros(nodes + 2, np.int32), np.empty(len(target), np.int32)
        _list_incoming(self.target, self.first_in, self.incoming)

    @classmethod
    def of(cls, arena: Arena) -> Links:
        nodes = len(arena.odds)
        return cls(np.repeat(np.arange(nodes, dtype=np.int32), degrees(arena)), arena.target >> 1, nodes)

    def attract(self, needed: Ints, usable: Mask | None = None) -> tuple[Mask, Ints]:
        """A node is drawn in once `needed` of its usable edges lead to nodes that are; 0 makes it a seed.

        Returns those drawn in, and for each the edge that settled it.
        """
        left = needed.astype(np.int32)
        usable = np.ones(len(self.source), bool) if usable is None else usable
        settling, queue = np.full(len(left), -1, np.int32), np.empty(len(left), np.int32)
        _attract(self.first_in, self.incoming, self.source, usable, left, settling, queue)
        return left == 0, settling


@kernel
def _list_incoming(target: Any, first_in: Any, incoming: Any) -> None:
    for edge in range(len(target)):
        first_in[target[edge] + 2] += 1
    for node in range(2, len(first_in)):
        first_in[node] += first_in[node - 1]
    for edge in range(len(target)):
        incoming[first_in[target[edge] + 1]] = edge
        first_in[target[edge] + 1] += 1


@kernel
def _attract(
    first_in: Any, incoming: Any, source: Any, usable: Any, left: Any, settling: Any, queue: Any
) -> None:
    head = tail = 0
    for node in range(len(left)):
        if left[node] == 0:
            queue[tail] = node
            tail += 1
    while head < tail:
        for index in range(first_in[queue[head]], first_in[queue[head] + 1]):
            edge = incoming[index]
            node = source[edge]
            if usable[edge] and left[node] > 0:
                left[node] -= 1
                if left[node] == 0:
                    settling[node], queue[tail] = edge, node
                    tail += 1
        head += 1


def surely_reaching(arena: Arena, goals: Mask) -> Mask:
    """The nodes from which a lone chooser can reach one of the `goals` with certainty."""
    links, counts = Links.of(arena), degrees(arena)
    ways_to_fail = np.where(counts == 0, NEVER, np.where(arena.odds == CHOOSES, counts, 1))
    unsure = np.zeros(len(goals), bool)
    while True:
        reaching, _ = links.attract(np.where(goals, 0, np.where(unsure, NEVER, 1)))
        if np.array_equal(~reaching, unsure):
            return reaching
        unsure, _ = links.attract(np.where(reaching, ways_to_fail, 0))
