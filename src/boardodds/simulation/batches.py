"""Splitting a run into numbered batches, and the standard errors that come from their spread."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from boardodds.graph.graph import Floats, Ints

FEWEST = 64  # so that the spread between batches is itself well measured


@dataclass(frozen=True)
class Split:
    """`total` items in parts of near-equal size. It depends on nothing but the run's size."""

    total: int
    largest: int

    def __len__(self) -> int:
        return min(self.total, max(FEWEST, -(-self.total // self.largest)))

    def __iter__(self) -> Iterator[range]:
        return (self[part] for part in range(len(self)))

    def __getitem__(self, part: int) -> range:
        return range(self.total * part // len(self), self.total * (part + 1) // len(self))


def slices_of(sizes: Ints, at_once: int) -> Iterator[slice]:
    """Runs of consecutive items, none empty, whose sizes add up to about `at_once`."""
    cuts = np.flatnonzero(np.diff(np.cumsum(sizes) // at_once)) + 1
    return (slice(low, high) for low, high in pairwise([0, *cuts.tolist(), len(sizes)]) if high > low)


class Ratios:
    """Running sums that give Σx / Σy its standard error, by the delta method, where y = x[denominator]."""

    def __init__(self, denominator: Ints) -> None:
        self.denominator = denominator
        self.batches = 0
        self.sums, self.guess, self.squares, self.products = np.zeros((4, len(denominator)))
        self.below_squares = np.zeros(len(denominator))

    def add(self, sums: Floats) -> None:
        below = sums[self.denominator]
        if not self.batches:  # measuring from the first batch's ratio keeps the squares small
            np.divide(sums, below, out=self.guess, where=below > 0)
        off = sums - self.guess * below
        self.batches += 1
        self.sums += sums
        self.squares += off * off
        self.products += off * below
        self.below_squares += below * below

    def errors(self) -> Floats:
        below = self.sums[self.denominator]
        if self.batches < 2:
            return np.full(len(below), np.nan)
        below = np.where(below > 0, below, np.inf)
        shift = self.sums / below - self.guess
        spread = np.maximum(self.squares - 2 * shift * self.products + shift**2 * self.below_squares, 0)
        return np.asarray(np.sqrt(spread * self.batches / (self.batches - 1)) / below)
