"""A table's graph as a chain, and two ways to reshape it: a turn to a step, and each seat in its place."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from boardodds.exact.following import THREADS
from boardodds.exact.race import Chain, Race
from boardodds.exact.stride import Stride, links
from boardodds.graph.graph import FINISHED, THROW, Floats, Graph, Ints, Mask
from boardodds.rules.program import Program
from boardodds.watching import stage

_FEW_NODES = 10_000
_FEW_NODES_OF_A_TABLE = 1_000
_HEADS_AT_ONCE = 50_000
_MOST_ENTRIES = 5e7
_MOST_STEPS = 400
_NEGLIGIBLE = 1e-40


def takes_turns_in_order(program: Program) -> bool:
    """Whether no seat is ever skipped."""
    rules = program.game.rules
    return program.players == 1 or not (rules.lose or rules.ends == "all")


@dataclass(frozen=True, eq=False)
class Turns:
    """A chain whose states stand for nodes of a graph. Its `finished` states are games that someone won."""

    graph: Graph
    chain: Chain
    start: int
    node: Ints  # by state
    mover: Ints  # by state
    folded: bool  # the graph is seen from the mover's side
    is_condensed: bool = False  # each step is a whole turn

    @classmethod
    def of(cls, graph: Graph, folded: bool = False) -> Turns:
        """A large graph is condensed."""
        few = _FEW_NODES if graph.program.players == 1 else _FEW_NODES_OF_A_TABLE
        condensed = _condensed(graph, folded) if graph.nodes > few else None
        return condensed or cls.step_by_step(graph, folded)

    @classmethod
    def step_by_step(cls, graph: Graph, folded: bool = False) -> Turns:
        """Its states and steps are the graph's nodes and edges."""
        return cls(graph, Chain.of(graph), graph.starts[0], np.arange(graph.nodes), graph.owner, folded)

    @property
    def players(self) -> int:
        return self.graph.program.players

    @property
    def states(self) -> int:
        return len(self.node)

    @cached_property
    def is_over(self) -> Mask:
        return self.graph.is_over[self.node]

    @cached_property
    def seated(self) -> Turns:
        """With each seat in its own place. From the mover's side, that takes a copy for each mover."""
        if not self.folded:
            return self
        chain, players = self.chain, self.players
        movers = np.arange(players, dtype=np.int32)[:, None]
        next_movers = (movers + (chain.turn_over & ~self.is_over[chain.target])) % players
        copies = Chain(
            source=(chain.source * players + movers).ravel(),
            target=(chain.target * players + next_movers).ravel(),
            chance=np.tile(chain.chance, players),
            turn_over=np.tile(chain.turn_over, players),
            finished=np.repeat(chain.finished, players),
            throws=np.repeat(chain.throws, players),
            rank=np.repeat(chain.rank, players),
        )
        node, mover = np.repeat(self.node, players), np.tile(movers.ravel(), self.states)
        return replace(self, chain=copies, start=self.start * players, node=node, mover=mover)

    def by_seat(self, seen: Ints, movers: Ints) -> Ints:
        """Rows × seats in their own places, from rows × seats as the graph sees them."""
        if not self.folded:
            return seen
        return np.take_along_axis(seen, (np.arange(self.players) - movers[:, None]) % self.players, axis=1)

    # The rest need each seat in its own place.

    @cached_property
    def round_over(self) -> Mask:
        chain = self.chain
        wraps = self.mover[chain.target] <= self.mover[chain.source]
        return np.asarray(chain.turn_over & (wraps | self.is_over[chain.target]))

    @cached_property
    def round(self) -> Stride:
        """A game that is over goes no further."""
        chain, ends, shape = self.chain, self.round_over, (self.states, self.states)
        within, over = (
            links(chain.source[e], chain.target[e], chain.chance[e], shape) for e in (~ends, ends)
        )
        return Stride(within, over, over.sum(axis=1) + self.is_over)

    @cached_property
    def _forwards(self) -> tuple[Any, Any]:
        """The steps within a round, and those that end it, to act on columns of chances."""
        return self.round.within.T, self.round.over.T

    def after_a_round(self, chances: Floats) -> Floats:
        """`chances` may have several columns."""
        if not self.is_condensed:
            return np.apply_along_axis(self.round.advance, 0, chances)
        within, over = self._forwards
        ended = over @ chances
        for _ in range(self.players - 1):
            chances = within @ chances
            ended += over @ chances
        return np.asarray(ended)

    @cached_property
    def to_a_win(self) -> Race:
        return Race(self.chain)

    @cached_property
    def to_the_end(self) -> Race:
        if np.array_equal(self.is_over, self.chain.finished):
            return self.to_a_win
        return Race(replace(self.chain, finished=self.is_over))

    @property
    def surely_ends(self) -> bool:
        return not self.to_the_end.may_be_trapped[self.start]

    @cached_property
    def endings(self) -> Floats:
        """By state: the chance that the game ends there."""
        chain, found = self.chain, np.zeros(self.states)
        for race in dict.fromkeys(
            (self.to_the_end, self.to_a_win)
        ):  # rare wins keep their digits in the last
            if race.state[self.start] >= 0:
                uses = race.visits(self.start)[chain.source] * chain.chance
                found = np.where(race.chain.finished, np.bincount(chain.target, uses, self.states), found)
        return found


def _condensed(graph: Graph, folded: bool) -> Turns | None:
    """Only the nodes where a turn begins or the game is over. None if a turn can go too many ways."""
    is_head = np.zeros(graph.nodes, bool)
    is_head[graph.target[graph.turn_over]] = is_head[graph.starts[0]] = True
    heads, state = np.flatnonzero(is_head), np.cumsum(is_head, dtype=np.int32) - 1
    within = _steps(graph, ~graph.turn_over, graph.target, graph.nodes)
    over = _steps(graph, graph.turn_over, state[graph.target], len(heads))
    throws = (graph.kind == THROW).astype(float)

    def turns_from(some: Ints) -> tuple[Any, Floats] | None:
        return _whole_turns(within, over, throws, some, _MOST_ENTRIES * len(some) / len(heads))

    blocks, rolls, done = [], [], 0
    with ThreadPoolExecutor(THREADS) as pool, stage("Joining each turn's steps") as tell:
        for turn in pool.map(turns_from, np.array_split(heads, len(heads) // _HEADS_AT_ONCE + 1)):
            if turn is None:
                pool.shutdown(cancel_futures=True)
                return None
            blocks.append(turn[0])
            rolls.append(turn[1])
            done += len(turn[1])
            tell(done, len(heads))
    steps = sparse.vstack(blocks, format="csr")
    chain = Chain(
        source=np.repeat(np.arange(len(heads), dtype=np.int32), np.diff(steps.indptr)),
        target=steps.indices,
        chance=steps.data,
        turn_over=np.ones(steps.nnz, bool),
        finished=graph.kind[heads] == FINISHED,
        throws=np.concatenate(rolls),
        rank=heads,
    )
    return Turns(graph, chain, int(state[graph.starts[0]]), heads, graph.owner[heads], folded, True)


def _steps(graph: Graph, edges: Mask, columns: Ints, width: int) -> Any:
    first = np.r_[np.int32(0), np.cumsum(edges, dtype=np.int32)][graph.first]
    return sparse.csr_array((graph.chance[edges], columns[edges], first), shape=(graph.nodes, width))


def _whole_turns(
    within: Any, over: Any, throws: Floats, heads: Ints, room: float
) -> tuple[Any, Floats] | None:
    """Where the turns from `heads` lead, and their mean rolls."""
    ended, going, rolls = over[heads], within[heads], throws[heads]
    ended.sum_duplicates()
    for _ in range(_MOST_STEPS):
        if not going.nnz:
            return ended, rolls
        if max(ended.nnz, going.nnz) > room:
            break
        ended, going, rolls = ended + going @ over, going @ within, rolls + going @ throws
        going.data[going.data < _NEGLIGIBLE] = 0
        going.eliminate_zeros()
    return None
