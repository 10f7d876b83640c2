"""Counts of whole numbers, in memory that does not grow with how many are counted."""

from __future__ import annotations

import numpy as np

from boardodds import limits
from boardodds.figures.spread import spread
from boardodds.results.course import Spread
from boardodds.simulation.dealer import Array


class Histogram:
    """Its bins widen once there would be too many."""

    def __init__(self) -> None:
        self.values: Array = np.zeros(0, np.int64)
        self.counts, self.width = np.zeros(0), 1

    def add(self, values: Array) -> None:
        values, counts = np.unique(values, return_counts=True)
        values, counts = np.concatenate([self.values, values]), np.concatenate([self.counts, counts])
        while True:
            self.values, group = np.unique(values // self.width * self.width, return_inverse=True)
            if len(self.values) <= limits.LIST_ENTRIES:
                break
            self.width *= 2
        self.counts = np.bincount(group, counts, len(self.values)).astype(float)

    def spread(self) -> Spread | None:
        return spread(self.values, self.counts, int(self.counts.sum()), self.width)
