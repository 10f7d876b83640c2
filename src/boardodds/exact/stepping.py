"""Moving a race's chances on, a block of turns at a time, and reading gauges before each turn.

The gauges are, from each state: the chance of finishing, that of finishing in this turn, the mean rolls in
this turn, and the mean turns to go in the games that finish.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from boardodds.exact.race import Race
from boardodds.exact.squaring import squares
from boardodds.graph.graph import Floats

HOPE, ENDS, ROLLS, TO_GO = range(4)
BLOCK = 64  # turns between looks at the tail and the window
_DENSE_STATES = 128  # so few that a dense product is the quicker
_WINDOW_STATES = 2_000
_BANDED_STATES = 5_000  # in the window
_LEAP_SQUARINGS = 10


class Stepper:
    """On a long board it touches only the window of states that hold any chance."""

    def __init__(self, race: Race, state: int, faint: float) -> None:
        self.turn, self.faint = race.turn, faint
        self.gauges = np.stack(
            [race.finish, race.turn.gather(race.wins), race.turn.gather(race.throws), race.turns]
        )
        self.chances = (np.arange(race.size) == state).astype(float)
        self.products = 0.0
        self.low, self.high = 0, race.size
        self.step: Callable[[Floats], Floats] = self.turn.advance
        self.windowed = self.turn.matrix is not None and race.size > _WINDOW_STATES
        self.bands: _Bands | None = None
        if (matrix := self.turn.matrix) is not None:
            self.matrix = matrix.T  # by columns, whose lengths hardly vary, a product is quicker
            self.step = self.matrix.toarray().dot if race.size <= _DENSE_STATES else self.matrix.__matmul__
        if self.windowed:
            entries, lowest, highest = self.matrix.tocoo(), np.arange(race.size), np.arange(race.size)
            np.minimum.at(lowest, entries.col, entries.row.astype(int))
            np.maximum.at(highest, entries.col, entries.row.astype(int))
            self.lowest = np.minimum.accumulate(lowest[::-1])[::-1]  # reached in a turn from here or above
            self.highest = np.maximum.accumulate(highest)
            self.bands = _Bands.of(entries)
            self.rolls_are_hope = np.array_equal(self.gauges[ROLLS], self.gauges[HOPE])

    def block(self) -> Floats:
        """The gauges' readings before each of the next turns."""
        if self.windowed:
            self.move_window()
        chances, gauges = self.chances[self.low : self.high], self.gauges[:, self.low : self.high]
        if self.windowed:
            readings, chances = self._read_backwards(chances, gauges)
        else:
            readings = np.empty((BLOCK, len(gauges)))
            for turn in range(BLOCK):
                readings[turn] = gauges.dot(chances)
                chances = self.step(chances)
        chances[chances < 1e-290] = 0  # subnormal floats are slow
        self.chances[self.low : self.high] = chances
        matrix = self.turn.matrix
        self.products += BLOCK * len(chances) * (200 if matrix is None else matrix.nnz / len(self.chances))
        return readings

    def _read_backwards(self, chances: Floats, gauges: Floats) -> tuple[Floats, Floats]:
        """Few states can end a game. Hope, and the turns to go, are sums back from the end of the block."""
        last = np.flatnonzero(gauges[ENDS])
        wins, readings = gauges[ENDS, last], np.empty((BLOCK, len(gauges)))
        for turn in range(BLOCK):
            readings[turn, ENDS] = wins @ chances[last]
            if not self.rolls_are_hope:
                readings[turn, ROLLS] = np.einsum("i,i", gauges[ROLLS], chances)
            chances = self.step(chances)
        left = gauges @ chances
        readings[:, HOPE] = np.cumsum(readings[::-1, ENDS])[::-1] + left[HOPE]
        readings[:, TO_GO] = np.cumsum(readings[::-1, HOPE])[::-1] + left[TO_GO]
        if self.rolls_are_hope:
            readings[:, ROLLS] = readings[:, HOPE]
        return readings, chances

    def move_window(self) -> None:
        window = self.chances[self.low : self.high]
        held = np.flatnonzero(window * self.gauges[TO_GO, self.low : self.high] > self.faint)
        if not len(held):
            window[:] = 0
            return
        window[: held[0]] = window[held[-1] + 1 :] = 0
        low, high = self.low + held[0], self.low + held[-1]
        for _ in range(BLOCK):
            low, high = self.lowest[low], self.highest[high]
        if (low, high + 1) != (self.low, self.high) or not self.products:
            self.low, self.high = low, high + 1
            if self.bands and high - low > _BANDED_STATES:
                self.step = self.bands.step_within(low, high + 1)
            else:
                self.step = self.matrix[low : high + 1, low : high + 1].__matmul__


class _Bands:
    """A long track's matrix: a diagonal for each throw, which needs no indices, and a few jumps."""

    def __init__(self, diagonals: Any, jumps: Any) -> None:
        self.diagonals, self.jumps = diagonals, jumps

    @classmethod
    def of(cls, entries: Any) -> _Bands | None:
        size = entries.shape[0]
        offsets = entries.col.astype(np.int64) - entries.row + size
        in_band = (np.bincount(offsets) > size / 2)[offsets]
        if in_band.mean() < 0.98:
            return None
        diagonals, jumps = (
            sparse.coo_array((entries.data[part], (entries.row[part], entries.col[part])), entries.shape)
            for part in (in_band, ~in_band)
        )
        return cls(diagonals.todia(), jumps)

    def step_within(self, low: int, high: int) -> Callable[[Floats], Floats]:
        shape, jumps = (high - low, high - low), self.jumps
        data = np.ascontiguousarray(self.diagonals.data[:, low:high])
        diagonals = sparse.dia_array((data, self.diagonals.offsets), shape)
        inside = (np.minimum(jumps.row, jumps.col) >= low) & (np.maximum(jumps.row, jumps.col) < high)
        source, target, chance = jumps.col[inside] - low, jumps.row[inside] - low, jumps.data[inside]

        def step(chances: Floats) -> Floats:
            moved: Floats = diagonals @ chances
            np.add.at(moved, target, chance * chances[source])
            return moved

        return step


class Leaper:
    """Takes over from a stepper on a small chain. Two products give the readings of a thousand turns."""

    def __init__(self, stepper: Stepper, moves: Floats, exits: Floats) -> None:
        self.chances, self.products = stepper.chances, stepper.products
        self.gauges, powers = stepper.gauges, squares(moves, exits)
        for power in islice(powers, _LEAP_SQUARINGS):
            self.gauges = np.concatenate([self.gauges, self.gauges @ power.T])
        self.leap = next(powers)

    def block(self) -> Floats:
        readings = (self.gauges @ self.chances).reshape(-1, 4)
        self.chances = self.chances @ self.leap
        self.chances[self.chances < 1e-290] = 0
        return readings
