"""Best play for one program: every state found so far, with its value and its best option. It can grow."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

import numpy as np

from boardodds import limits
from boardodds.best.aims import Aim, Batch, Known, aim_of, middle
from boardodds.graph.budget import BYTES_PER_STATE
from boardodds.graph.compiled_explorer import CompiledExplorer, Spender, grow
from boardodds.graph.graph import SEATS_ON, TURN_OVER, Floats, Ints, Mask
from boardodds.graph.keys import ABSENT, Keys, PackedStates, longest_key, node_of, read_through
from boardodds.graph.picks import Book, Chooser
from boardodds.results.policy import FINISHING, SCORE, TURNS, WINNING
from boardodds.rules.compiled import Machine
from boardodds.rules.memory import Memory, seats_are_alike
from boardodds.rules.program import Program
from boardodds.watching import stage

ARRAYS = {"first_byte", "pool", "slots", "first", "target", "marks", *Known._fields}


class Worth(NamedTuple):
    value: float
    unit: str


class Options(NamedTuple):
    """Some edges out of choices, as their choosers see them."""

    lower: Floats  # this and the next bound what is aimed for, of which more is better
    upper: Floats
    value: Floats  # in the unit of the choice's node


class TooManyStates(Exception):
    """Its argument is the limit that was passed, in words."""


@contextmanager
def within(max_states: int, doing: str) -> Iterator[Spender]:
    """What an explorer tells of its progress."""
    allowed = max(max_states, limits.STATES)

    def spend(nodes: int, expanded: int, edges: int, key_bytes: int) -> None:
        if nodes > max_states:
            raise TooManyStates(f"{max_states:,} states")
        if edges > allowed * limits.EDGES_PER_STATE:
            raise TooManyStates(f"{allowed * limits.EDGES_PER_STATE:,} edges")
        if key_bytes > allowed * BYTES_PER_STATE:
            raise TooManyStates(f"the memory of {allowed:,} states")
        tell(nodes, None)

    with stage(doing) as tell:
        yield spend


class Solution:
    """`rivals` makes the choices of any `best-alone` seats."""

    def __init__(self, program: Program, gap: float, rivals: Chooser | None = None) -> None:
        self.program, self.gap, self.aim = program, gap, aim_of(program)
        self.memory = Memory(program, (), program.players == 1 or seats_are_alike(program))
        self.explorer = CompiledExplorer(self.memory, (), rivals)
        self.known = Known.blank(0)

    @property
    def nodes(self) -> int:
        return self.explorer.nodes

    @property
    def states(self) -> PackedStates:
        return PackedStates(self.explorer.keys)

    def book(self, lens: Keys) -> Book:
        return Book(read_through(self.explorer.keys, lens), self.known.picks)

    def find(self, machine: Machine, lens: Keys) -> int | None:
        node = node_of(self.book(lens).keys, machine, np.zeros(longest_key(lens), np.uint8))
        return None if node == ABSENT else int(node)

    def extend(self, machine: Machine, lens: Keys, max_states: int) -> int:
        """Solve a new table and all that can follow, and return its node. An error spoils the solution."""
        since, node = self.nodes, self.explorer.add(machine, lens)
        with within(max_states, "Finding the states of best play") as spend:
            self.explorer.expand(spend)
        solved = Batch(self.explorer, since, self.known).solved(self.gap)
        for by_node, new in zip(self.known, solved, strict=True):
            grow(by_node, self.nodes)
            by_node[since : self.nodes] = new
        return node

    def arrays(self) -> dict[str, Any]:
        keys, edges, nodes = self.explorer.keys, self.explorer.edges, self.nodes
        return {
            "first_byte": keys.first_byte[: nodes + 1],
            "pool": keys.pool[: keys.first_byte[nodes]],
            "slots": keys.slots,
            "first": edges.first[: nodes + 1],
            "target": edges.target[: edges.first[nodes]],
            "marks": edges.marks[: edges.first[nodes]],
        } | {name: by_node[:nodes] for name, by_node in self.known._asdict().items()}

    def adopt(self, arrays: Mapping[str, Any]) -> None:
        """Take another's `arrays` as they are. To be extended, they must be copies."""
        explorer = self.explorer
        explorer.keys = explorer.keys._replace(**{n: arrays[n] for n in ("first_byte", "pool", "slots")})
        explorer.edges = explorer.edges._replace(**{n: arrays[n] for n in ("first", "target", "marks")})
        explorer.edges.counts[:] = len(arrays["picks"])
        self.known = Known(*(arrays[name] for name in Known._fields))

    # Reading it.

    def unit(self, node: int) -> str:
        if self.aim is Aim.FINISH:
            return TURNS if self.known.sure[node] else FINISHING
        return SCORE if self.aim is Aim.SCORE else WINNING

    def worth(self, node: int) -> Worth:
        """In a duel, to the node's mover."""
        value = self._in_unit(middle(self.known.bounds[node]), self.known.sure[node], node)
        return Worth(float(value), self.unit(node))

    def gap_at(self, node: int) -> float:
        """In the node's unit."""
        gap = max(0.0, -float(self.known.bounds[node].sum()))
        return gap / 2 if self.aim is Aim.DUEL else gap

    def options(self, nodes: Ints, edges: Ints) -> Options:
        """`nodes` has the source of each edge."""
        onward, marks = self.explorer.edges.target[edges], self.explorer.edges.marks[edges]
        bounds, sure = self.known.bounds[onward], self.known.sure[nodes]
        if self.aim is Aim.DUEL:
            passes = marks // SEATS_ON > 0
            if not self.memory.from_movers_side:
                passes = (self.states.fields(["mover"], nodes) != self.states.fields(["mover"], onward))[:, 0]
            bounds[passes] = bounds[passes, ::-1]
        lower, upper = bounds[:, 0], -bounds[:, 1]
        for bound in (lower, upper):
            bound -= sure & (marks & TURN_OVER != 0)
            bound[sure & ~self.known.sure[onward]] = -np.inf
        return Options(lower, upper, self._in_unit((lower + upper) / 2, sure, onward))

    def _in_unit(self, aimed: Floats, sure: Mask, nodes: Ints | int) -> Floats:
        if self.aim is Aim.DUEL:
            return np.clip((self.known.decided[nodes] + aimed) / 2, 0, 1)
        return np.where(sure, -aimed, aimed) + 0.0
