"""Endless sequences of non-negative numbers: a listed head, then a sum of geometric terms.

With L head entries and period d, entry L + k·d + j is Σ_t coefficients[t, j] · exp(−rates[t] · k).
Sums and products of such sequences keep that form, and need no subtraction.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from boardodds.graph.graph import Floats


@dataclass(frozen=True, eq=False)
class Series:
    head: Floats
    coefficients: Floats = field(default_factory=lambda: np.zeros((0, 1)))
    rates: Floats = field(default_factory=lambda: np.zeros(0))

    @property
    def period(self) -> int:
        return int(self.coefficients.shape[1])

    @property
    def first_possible(self) -> int:
        """The index of the first entry of the head that is not 0."""
        return int(np.flatnonzero(self.head)[0])

    def reshaped(self, length: int, period: int) -> Series:
        """The same sequence with a head at least as long, and a multiple of its period."""
        added = length - len(self.head)
        head = np.r_[self.head, self._terms(np.arange(added)).sum(axis=0)]
        return Series(head, self._terms(added + np.arange(period)), self.rates * (period // self.period))

    def _terms(self, offsets: np.ndarray) -> Floats:
        laps, within = np.divmod(offsets, self.period)
        return np.asarray(self.coefficients[:, within] * np.exp(-np.outer(self.rates, laps)))

    def at(self, index: int) -> float:
        if index < len(self.head):
            return float(self.head[index])
        return float(self._terms(np.array([index - len(self.head)])).sum())

    def shifted(self) -> Series:
        """The sequence without its first entry."""
        longer = self.reshaped(len(self.head) + 1, self.period)
        return Series(longer.head[1:], longer.coefficients, longer.rates)

    def scaled(self, factor: float) -> Series:
        return Series(self.head * factor, self.coefficients * factor, self.rates)

    def raised(self, constant: float) -> Series:
        level = Series(np.zeros(0), np.array([[constant]]), np.zeros(1))
        return self + level if constant else self

    def __add__(self, other: Series) -> Series:
        a, b = aligned([self, other])
        return _merged(a.head + b.head, np.r_[a.coefficients, b.coefficients], np.r_[a.rates, b.rates])

    def __mul__(self, other: Series) -> Series:
        a, b = aligned([self, other])
        coefficients = (a.coefficients[:, None] * b.coefficients[None]).reshape(-1, a.period)
        return _merged(a.head * b.head, coefficients, np.add.outer(a.rates, b.rates).ravel())

    def beyond(self) -> Series:
        """The sequence of sums: its entry i is the sum of the entries from i on."""
        later_laps = self.coefficients.sum(axis=1) / np.expm1(self.rates)
        coefficients = np.cumsum(self.coefficients[:, ::-1], axis=1)[:, ::-1] + later_laps[:, None]
        head = np.cumsum(self.head[::-1])[::-1] + coefficients[:, 0].sum()
        return Series(head, coefficients, self.rates)

    def total(self) -> float:
        return float(self.head.sum()) + self.tail_total()

    def tail_total(self) -> float:
        return float((self.coefficients.sum(axis=1) / -np.expm1(-self.rates)).sum())

    def first_at_most(self, levels: Floats) -> Floats:
        """For a falling sequence, the first index where it is at most each (positive) level."""
        found = np.searchsorted(-self.head, -levels).astype(float)
        late = found == len(self.head)
        if late.any() and len(self.rates):
            wanted = levels[late]
            laps = np.log(np.maximum(self.coefficients[:, 0].sum() / wanted, 1)) / self.rates.min()
            low, high = np.full(len(wanted), -1.0), np.ceil(laps + 1) * self.period
            for _ in range(min(64, math.ceil(math.log2(high.max() + 2)))):
                middle = np.ceil((low + high) / 2)
                lap, within = np.divmod(middle, self.period)
                decay = np.exp(-np.outer(self.rates, lap))
                passed = (self.coefficients[:, within.astype(int)] * decay).sum(axis=0) <= wanted
                low, high = np.where(passed, low, middle), np.where(passed, middle, high)
            found[late] += high
        return found

    def dealt(self, hands: int) -> list[Series]:
        """The entries dealt out in turn, as to seats."""
        whole = self.reshaped(-(-len(self.head) // hands) * hands, math.lcm(self.period, hands))
        return [
            Series(whole.head[n::hands], whole.coefficients[:, n::hands], whole.rates) for n in range(hands)
        ]


def aligned(parts: Sequence[Series]) -> list[Series]:
    length, period = max(len(part.head) for part in parts), math.lcm(*(part.period for part in parts))
    return [p if (len(p.head), p.period) == (length, period) else p.reshaped(length, period) for p in parts]


def interleaved(parts: Sequence[Series]) -> Series:
    """The opposite of `Series.dealt`."""
    parts = aligned(parts)
    blocks = []
    for n, part in enumerate(parts):
        blocks.append(np.zeros((len(part.rates), part.period * len(parts))))
        blocks[-1][:, n :: len(parts)] = part.coefficients
    head = np.stack([part.head for part in parts], axis=1).ravel()
    return _merged(head, np.concatenate(blocks), np.concatenate([part.rates for part in parts]))


def _merged(head: Floats, coefficients: Floats, rates: Floats) -> Series:
    """Join the terms whose rates agree to ten digits, so that their number stays small."""
    kept = coefficients.any(axis=1)
    coefficients, rates = coefficients[kept], rates[kept]
    keys = np.round(np.log(np.maximum(rates, 1e-308)) * 1e10)
    _, first, group = np.unique(keys, return_index=True, return_inverse=True)
    joined = np.zeros((len(first), coefficients.shape[1]))
    np.add.at(joined, group, coefficients)
    return Series(head, joined, rates[first])
