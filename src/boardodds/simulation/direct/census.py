"""A census of what happens in play. It holds only the things that did happen, each under a key."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint64

from boardodds.compiling.jit import inlined
from boardodds.figures.course import Mean
from boardodds.graph.graph import Floats, Ints
from boardodds.simulation.batches import FEWEST
from boardodds.simulation.dealer import STEP, Array

# A key is one of these, and two numbers.
THREW = 1  # the seat
RESTED = 2  # the place, as for the next four
PASSED_THROUGH = 3
ENDED_TURN = 4
JUMPED = 5
FIRST_CAME = 6  # once in a game
WAS_HELD = 7  # the hold and the source
DREW = 8  # the card, among those of all decks, and the place
GAINED = 9  # the counter and the source, as for the next
LOST = 10
HAD_OPEN = 11  # choice × players + seat, and the option, as for the next
CHOSE = 12
WAS_PAID = 13  # the milestone and the round

_BITS = 29  # for each number
_FIRST_SLOTS = 2**12


class Census(NamedTuple):
    """A hash table, for a kernel to fill."""

    keys: Array  # 0 in an empty slot
    totals: Array
    spare: Array  # one number: how many more keys it may take before it must be emptied


def empty_census(step_keys: int, least: int = _FIRST_SLOTS) -> Census:
    """`step_keys` is the most keys that one step of play can add."""
    slots = 1 << (max(least, 4 * step_keys) - 1).bit_length()
    return Census(np.zeros(slots, np.int64), np.zeros(slots), np.array([slots // 2 - step_keys]))


@inlined
def count(census: Census, kind: int, first: int, second: int, amount: float) -> None:
    key = (((kind << _BITS) | first) << _BITS) | second
    slot = int64((uint64(key) * STEP) >> 36) & (len(census.keys) - 1)
    while census.keys[slot] != key:
        if census.keys[slot]:
            slot = (slot + 1) & (len(census.keys) - 1)
        else:
            census.keys[slot] = key
            census.spare[0] -= 1
    census.totals[slot] += amount


@dataclass(frozen=True)
class Counts:
    keys: Ints = field(default_factory=lambda: np.zeros(0, np.int64))
    totals: Floats = field(default_factory=lambda: np.zeros(0))

    def plus(self, other: Counts | Census) -> Counts:
        filled = other.keys != 0
        keys, group = np.unique(np.r_[self.keys, other.keys[filled]], return_inverse=True)
        return Counts(keys, np.bincount(group, np.r_[self.totals, other.totals[filled]]).astype(float))

    def total(self, kind: int) -> float:
        return float(self.totals[self.keys >> 2 * _BITS == kind].sum())


@dataclass(frozen=True)
class Groups:
    """A run's counts, in a fixed number of groups of games. Their spread gives each figure its error."""

    counts: tuple[Counts, ...] = ()
    sizes: tuple[int, ...] = ()  # the games in each
    batches: int = 0

    def plus(self, counts: Counts, games: int) -> Groups:
        if self.batches < FEWEST:
            return Groups((*self.counts, counts), (*self.sizes, games), self.batches + 1)
        merged, sizes, group = list(self.counts), list(self.sizes), self.batches % FEWEST
        merged[group], sizes[group] = merged[group].plus(counts), sizes[group] + games
        return Groups(tuple(merged), tuple(sizes), self.batches + 1)

    @property
    def games(self) -> int:
        return sum(self.sizes)

    @cached_property
    def keys(self) -> Ints:
        """Those of every group. An entry is a position in this."""
        return np.unique(np.concatenate([counts.keys for counts in self.counts]))

    def totals(self, group: int) -> Floats:
        """By entry."""
        totals, counts = np.zeros(len(self.keys)), self.counts[group]
        totals[np.searchsorted(self.keys, counts.keys)] = counts.totals
        return totals

    @cached_property
    def grand_totals(self) -> Floats:
        return sum(map(self.totals, range(len(self.counts))), np.zeros(len(self.keys)))

    def entries(self, kind: int) -> tuple[Ints, Ints, Ints]:
        """The entries of a kind, and the two numbers of each."""
        entries = np.flatnonzero(self.keys >> 2 * _BITS == kind)
        keys, mask = self.keys[entries], (1 << _BITS) - 1
        return entries, (keys >> _BITS) & mask, keys & mask

    def by_group(self, kind: int) -> dict[tuple[int, int], Floats]:
        """Each group's total, for the two numbers of every key of a kind."""
        entries, firsts, seconds = self.entries(kind)
        totals = np.column_stack([self.totals(group)[entries] for group in range(len(self.counts))])
        return dict(zip(zip(firsts.tolist(), seconds.tolist(), strict=True), totals, strict=True))


def ratio(above: Any, below: Any) -> Mean:
    """Of two totals that are given group by group. Its error is by the delta method."""
    groups, total = len(below), float(np.sum(below))
    if not total:
        return Mean(0.0, math.nan)
    value = float(np.sum(above)) / total
    off = above - value * np.asarray(below)
    return Mean(value, math.sqrt(off @ off * groups / (groups - 1)) / total if groups > 1 else math.nan)
