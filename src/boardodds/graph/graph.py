"""A game's graph, in flat arrays. Everything that answers a question exactly reads this.

A node is a state in which the table waits, and an edge is one outcome. A node's edges are consecutive, in the
order of the throws, the cards or the open options. A choice is a node only where no written policy makes it.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order

from boardodds.game.model import Game
from boardodds.rules import events as event
from boardodds.rules.events import Way
from boardodds.rules.machine import table
from boardodds.rules.program import Program

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

# Kinds of node. `Graph.which` numbers a throw's dice, a draw's deck and a choice.
THROW = 0
DRAW = 1
CHOICE = 2
MISSED_TURN = 3  # one edge, and no roll
READY = 4  # one edge, on which `before_roll` begins
FOOT = 5  # of a jump that is left open
FINISHED = 6  # no edge: someone has won
LOST = 7  # no edge: the game is over, and no one has won

_KIND_OF_WAIT = np.full(table.PIECE + 1, CHOICE, np.int8)
_KIND_OF_WAIT[[table.THROW, table.DRAW, table.MISSED_TURN]] = THROW, DRAW, MISSED_TURN
_KIND_OF_WAIT[[table.READY, table.FOOT, table.OVER]] = READY, FOOT, FINISHED

# An edge's marks.
RESTS = 1
TURN_OVER = 2
ROUND_OVER = 4
SEATS_ON = 8  # times the seats by which a view from the mover's side moves round


class States(Protocol):
    """What each node remembers. What it has forgotten reads as 0."""

    def field(self, name: str) -> Ints: ...

    def cells(self, cells: range | list[int], nodes: Ints | None = None) -> Ints: ...  # nodes × cells


@dataclass(frozen=True, eq=False)
class Graph:
    program: Program
    states: States
    starts: tuple[int, ...]  # a node for each beginning explored from
    first: Ints  # a node's edges are first[node] up to first[node + 1]

    # By edge.
    target: Ints
    marks: Ints
    first_event: Ints

    happenings: Ints  # a row for each event that was noted, in order: kind, value, seat and source

    @property
    def game(self) -> Game:
        return self.program.game

    @property
    def nodes(self) -> int:
        return len(self.first) - 1

    @property
    def edges(self) -> int:
        return len(self.target)

    # By node.

    @cached_property
    def kind(self) -> Ints:
        kind = _KIND_OF_WAIT[self.states.field("awaits")]
        over = np.flatnonzero(kind == FINISHED)
        kind[over[~self.winners(over).any(axis=1)]] = LOST
        return kind

    @cached_property
    def which(self) -> Ints:
        return self.states.field("which")

    @cached_property
    def owner(self) -> Ints:
        """The mover, from 0."""
        return self.states.field("mover")

    @cached_property
    def is_over(self) -> Mask:
        return np.asarray(self.kind >= FINISHED)

    @cached_property
    def place(self) -> Ints:
        """The first seat's, or its leading piece's."""
        return self.states.cells([0])[:, 0].astype(np.int32)

    @cached_property
    def anchor(self) -> Ints:
        """The latest arrival, which in mid-roll may differ from `place`."""
        return np.where(self.states.field("thrown"), self.states.field("anchor"), self.place).astype(np.int32)

    @cached_property
    def counters(self) -> Ints:
        """Nodes × counters, of the first seat."""
        return self.counters_of(0)

    def counters_of(self, seat: int, nodes: Ints | None = None) -> Ints:
        """Nodes × counters. One that is kept by square is summed, and a reward that nothing reads is 0."""
        found = np.zeros(
            (self.nodes if nodes is None else len(nodes), len(self.game.rules.counters)), np.int64
        )
        for number in self.program.counters_read:
            found[:, number] = self.states.cells(self.program.cells_of(number, seat), nodes).sum(axis=1)
        return found

    def winners(self, nodes: Ints) -> Ints:
        """Nodes × seats, where the game is over: 1 for each seat that shares the win."""
        rules = self.program.rules
        return self.states.cells(range(rules.winners, rules.winners + rules.players), nodes)

    def standings(self, nodes: Ints) -> Ints:
        """Nodes × seats, where the game is over: each one's score, or in a game with none, its progress."""
        rules = self.program.rules
        return self.states.cells(range(rules.standings, rules.winners), nodes)

    @cached_property
    def awaits_rescue(self) -> Mask:
        """In one token's graph."""
        rules = self.game.rules
        holds = [rules.squares + n for n, hold in enumerate(rules.holds) if hold.release == "rescue"]
        return np.isin(self.place, holds) & (self.kind == MISSED_TURN)

    @cached_property
    def can_finish(self) -> Mask:
        """The nodes from which someone may win."""
        return reachable(self.target, self.source, self.kind == FINISHED)

    def reached_from(self, *nodes: int) -> Mask:
        return reachable(self.source, self.target, np.isin(np.arange(self.nodes), nodes))

    def weights(self, node: int) -> list[int]:
        """The exact weights of a node's edges. A choice is made at random."""
        rules, which = self.game.rules, self.which[node]
        if self.kind[node] == THROW:
            return list(rules.dice_sets[which].throws.values())
        if self.kind[node] == DRAW:
            return [card.count for card in rules.decks[which].cards]
        return [1] * int(self.first[node + 1] - self.first[node])

    def alike(self) -> Iterator[Ints]:
        """The nodes of each set of dice, then those of each deck."""
        rules = self.game.rules
        for kind, count in ((THROW, len(rules.dice_sets)), (DRAW, len(rules.decks))):
            nodes = np.flatnonzero(self.kind == kind)
            groups = (nodes[self.which[nodes] == which] for which in range(count))
            yield from (group for group in groups if len(group))

    def edges_of(self, nodes: Ints) -> Ints:
        """Nodes × outcomes, for nodes that are `alike`."""
        return self.first[nodes, None] + np.arange(self.first[nodes[0] + 1] - self.first[nodes[0]])

    # By edge.

    @cached_property
    def source(self) -> Ints:
        return np.repeat(np.arange(self.nodes, dtype=np.int32), np.diff(self.first))

    @cached_property
    def outcome(self) -> Ints:
        """Each edge's throw, card or open option, by number."""
        return (np.arange(self.edges) - self.first[self.source]).astype(np.int32)

    @cached_property
    def chance(self) -> Floats:
        counts = np.diff(self.first)
        chance = np.repeat(1 / np.maximum(counts, 1), counts)
        for nodes in self.alike():
            weights = self.weights(nodes[0])
            total = sum(weights)
            chance[self.edges_of(nodes)] = [max(weight / total, 1e-300) for weight in weights]
        return chance

    @cached_property
    def is_throw(self) -> Mask:
        return np.asarray(self.kind[self.source] == THROW)

    @cached_property
    def is_draw(self) -> Mask:
        return np.asarray(self.kind[self.source] == DRAW)

    @cached_property
    def rests(self) -> Mask:
        """The edges that end a roll. A lone token rests on place[target]."""
        return np.asarray(self.marks & RESTS != 0)

    @cached_property
    def turn_over(self) -> Mask:
        return np.asarray(self.marks & TURN_OVER != 0)

    @cached_property
    def round_over(self) -> Mask:
        return np.asarray(self.marks & ROUND_OVER != 0)

    @cached_property
    def seats_on(self) -> Ints:
        """In a graph seen from the mover's side: the seat, in the source's view, that the target calls 0."""
        return self.marks // SEATS_ON

    # By event.

    def events(self, kind: int) -> tuple[Ints, Ints]:
        """The edge and the value of each event of a kind, in order."""
        edges, values, _, _ = self.events_in_full(kind)
        return edges, values

    def events_in_full(self, kind: int) -> tuple[Ints, Ints, Ints, Ints]:
        """The edge, value, seat and source of each event of a kind, in order."""
        chosen = np.flatnonzero(self.happenings[:, 0] == kind)
        _, values, seats, sources = self.happenings[chosen].T
        return np.searchsorted(self.first_event, chosen, side="right") - 1, values, seats, sources

    def story(self, edge: int) -> list[list[int]]:
        """The kind, value, seat and source of each event on an edge, in order."""
        return self.happenings[self.first_event[edge] : self.first_event[edge + 1]].tolist()

    @cached_property
    def hold_entries(self) -> tuple[tuple[Way, ...], Ints, Ints]:
        """The ways into holds; and the edge, and the way's number, of each entry."""
        edges, holds, _, sources = self.events_in_full(event.HOLD)
        pairs, numbers = np.unique(np.c_[holds, sources], axis=0, return_inverse=True)
        return tuple(Way(hold, *self.program.source(n)) for hold, n in pairs.tolist()), edges, numbers.ravel()

    @cached_property
    def rewards(self) -> dict[int, Floats]:
        """For each reward counter's number, what each edge adds to it."""
        found = {}
        for number, counter in enumerate(self.game.rules.counters):
            if counter.is_reward:
                edges, amounts = self.events(event.COUNTER + number)
                found[number] = np.bincount(edges, amounts, self.edges).astype(float)
        return found


def reachable(source: Ints, target: Ints, seeds: Mask) -> Mask:
    """The nodes that the edges lead to from `seeds`, the seeds included."""
    n, chosen = len(seeds), np.flatnonzero(seeds)
    rows, columns = np.r_[source, np.full(len(chosen), n)], np.r_[target, chosen]
    links = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape=(n + 1, n + 1))
    found = np.zeros(n + 1, dtype=bool)
    found[breadth_first_order(links, n, return_predecessors=False)] = True
    return found[:n]
