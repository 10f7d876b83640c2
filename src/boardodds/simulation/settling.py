"""How many rolls an endless game needs to forget where it began.

Trial streams from the real start are compared with streams from all over the states that play stays in, after
ever longer burn-ins, until the two agree. Trials have their own seed, so no run's seed changes the verdict.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from boardodds import limits
from boardodds.graph.graph import THROW, Floats, Ints
from boardodds.simulation.simulator import Simulator

_STREAM_ROLLS = 2**15
SEED = 0
GROUPS, GROUP_STREAMS = 32, 16  # on each side of a trial
_FIRST_TRIAL = 32  # rolls
_MOST_ERRORS_APART = 4.5
_MOST_PASSING = 0.01  # the share of a trial's rolls that may be in states that play leaves for good
_RANGES, _REMAINDERS = 32, 60  # the bins of a place or a counter; remainders show periodic patterns


@dataclass(frozen=True)
class Settling:
    burn_in: int  # each stream makes from this to twice this many rolls before any is counted
    settled: bool

    @property
    def stream_rolls(self) -> int:
        return max(_STREAM_ROLLS, 8 * self.burn_in)


def settle_on_graph(simulator: Simulator, rolls: int) -> Settling:
    usual = int(np.clip(4 * simulator.graph.nodes, 256, 1_000_000))
    longest = max(limits.SETTLING_ROLLS, usual // 2)  # a large board pays for longer trials
    return settle(_Trials(simulator).agree_after, rolls, _FIRST_TRIAL, longest, usual)


def settle(
    agree_after: Callable[[int], bool], rolls: int, shortest: int, longest: int, usual: int
) -> Settling:
    """The burn-in for a run of so many `rolls`: the `usual` one, unless trials show that to be too short."""
    memory, longest = (
        shortest,
        max(longest, rolls // (8 * GROUPS * GROUP_STREAMS)),
    )  # a long run pays for more
    while not agree_after(memory):
        if memory >= longest:
            return Settling(max(2 * memory, usual), settled=False)
        memory *= 2
    if memory > (half := usual // 2) and agree_after(half):  # doubling may overshoot
        memory = half
    # What is left of the start shrinks by about e in each `memory` rolls. A longer run has smaller errors,
    # and so must wait longer for that to be small beside them.
    enough = Settling(usual, settled=True)
    waits = max(2, math.log(2 * math.sqrt(memory * rolls) / enough.stream_rolls))
    if waits * memory <= usual:
        return enough
    return Settling(math.ceil(waits + 2) * memory, settled=True)


def are_alike(early: Floats, late: Floats) -> bool:
    """Whether the two sides of a trial agree. Each is groups × bins."""
    error = np.sqrt((early.var(axis=0, ddof=1) + late.var(axis=0, ddof=1)) / GROUPS)
    return bool((np.abs(early.mean(axis=0) - late.mean(axis=0)) <= _MOST_ERRORS_APART * error).all())


def bins_of(parts: Iterable[Ints]) -> Iterator[tuple[Ints, int]]:
    """For a place or a counter: the range that each value falls in, and the ranges; then its remainders."""
    for values in parts:
        distinct, rank = np.unique(values, return_inverse=True)
        yield rank * _RANGES // len(distinct), _RANGES
        yield values % _REMAINDERS, _REMAINDERS


class _Trials:
    def __init__(self, simulator: Simulator) -> None:
        self.simulator, self.graph = simulator, simulator.graph
        graph = self.graph
        links = sparse.csr_array(
            (graph.chance, (graph.source, graph.target)), shape=(graph.nodes, graph.nodes)
        )
        count, self.classes = connected_components(links, connection="strong")
        is_left = np.zeros(count, bool)
        is_left[self.classes[graph.source[self.classes[graph.source] != self.classes[graph.target]]]] = True
        self.passing = is_left[self.classes]
        self.is_dealt = any(deck.mode != "replace" for deck in graph.game.rules.decks)

    def agree_after(self, burn_in: int) -> bool:
        early = self.visits(0, burn_in, burn_in)
        totals = early.sum(axis=0)
        if totals[self.passing].sum() > _MOST_PASSING * totals.sum():
            return False
        if self.is_dealt:  # a dealt deck may never lead to some states, so only the real start will do
            late = self.visits(1, 4 * burn_in, burn_in)
        else:
            late = self.visits(1, burn_in, burn_in, self.scattered(totals))
        bins = self.bins(np.flatnonzero(totals + late.sum(axis=0)))
        return are_alike((early @ bins).toarray(), (late @ bins).toarray())

    def visits(self, side: int, burn_in: int, rolls: int, starts: Ints | None = None) -> sparse.csr_array:
        """Groups × nodes: the counted rolls that began there."""
        graph, nodes, counts = self.graph, [], []
        for group in range(side * GROUPS, (side + 1) * GROUPS):
            uses = self.simulator.play_streams(
                SEED, group * GROUP_STREAMS, [rolls] * GROUP_STREAMS, burn_in, starts=starts
            )
            used = np.flatnonzero((uses > 0) & graph.is_throw)
            nodes.append(graph.source[used])
            counts.append(uses[used].astype(float))
        groups = np.repeat(np.arange(GROUPS), [len(part) for part in nodes])
        entries = np.concatenate(counts), (groups, np.concatenate(nodes))
        return sparse.csr_array(entries, shape=(GROUPS, graph.nodes))

    def scattered(self, visits: Floats) -> Ints:
        """A start for each stream: anywhere in each closed class, as often as play came to that class."""
        nodes = np.flatnonzero(~self.passing & (self.graph.kind == THROW))
        classes = self.classes[nodes]
        weights = np.bincount(classes, visits[nodes])[classes] / np.bincount(classes)[classes]
        random = np.random.RandomState(SEED)  # the generator whose numbers NumPy never changes
        return random.choice(nodes, GROUPS * GROUP_STREAMS, p=weights / weights.sum())

    def bins(self, nodes: Ints) -> sparse.csr_array:
        """Nodes × bins: which range, and which remainder, its place and each of its counters fall in."""
        columns, first = [], 0
        for bins, size in bins_of((self.graph.place[nodes], *self.graph.counters[nodes].T)):
            columns.append(first + bins)
            first += size
        entries = np.ones(len(nodes) * len(columns)), (np.tile(nodes, len(columns)), np.concatenate(columns))
        return sparse.csr_array(entries, shape=(self.graph.nodes, first))
