"""The distribution of a race's length, by stepping its chances one turn at a time.

Stepping stops when almost nothing is left, or when what is left decays geometrically. A geometric tail is
believed only if it gives back the mean that the linear solve found.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from boardodds import limits
from boardodds.exact.race import Race
from boardodds.figures.series import Series
from boardodds.graph.graph import Floats

_BLOCK = 64  # turns between looks at the tail and the window
_LONGEST_PERIOD = 64
_SPENT = 1e-16
_WINDOW_STATES = 2_000


@dataclass(frozen=True)
class Lifetime:
    """Index i of each series is turn i + 1."""

    hopeful: Series  # the chance of reaching this turn, and finishing in the end
    ends: Series  # the chance of finishing in this turn
    rolls: Series  # the mean rolls in this turn
    never: float
    guessed: bool = False  # the tail has the right mass and mean, but its shape is not known


def lifetime(race: Race, node: int) -> Lifetime:
    if (state := race.state[node]) < 0:
        nothing = Series(np.zeros(1))
        return Lifetime(nothing, nothing, nothing, never=1.0)
    finish, mean = race.finish[state], race.turns[state] / race.finish[state]
    gauges = np.stack([race.finish, race.turn.gather(race.wins), race.turn.gather(race.throws), race.turns])
    stepper = _Stepper(race, gauges, state, faint=1e-20 * finish / mean)
    blocks: list[Floats] = []
    while True:
        blocks.append(stepper.block())
        hopeful, _, _, to_go = blocks[-1][-1]
        turns = len(blocks) * _BLOCK
        spent = hopeful <= _SPENT * finish and to_go <= 1e3 * _SPENT * mean * finish
        tail = None if spent or len(blocks) < 3 else _settled_tail(np.concatenate(blocks[-2:]), finish)
        exhausted = turns >= limits.FOLLOWED_TURNS or (
            turns > limits.LIST_ENTRIES and stepper.products > limits.FOLLOWED_PRODUCTS
        )
        if spent or tail or exhausted:
            break
    readings = np.concatenate(blocks)
    if tail:
        period, loss = tail
        head, last = readings[: -period - 1], readings[-period - 1 : -1]
    else:
        loss = min(hopeful / to_go, 1 - 1e-15) if hopeful and to_go else 0.5
        head, last = readings[:-1], readings[-1:].copy()
        last[0, 1] = hopeful * loss
    rate = np.array([-np.log1p(-loss)])
    hopes, ends, rolls = (Series(head[:, n], last[None, :, n], rate) for n in range(3))
    return Lifetime(hopes, ends, rolls, race.never(node), guessed=not (spent or tail))


def _settled_tail(readings: Floats, finish: float) -> tuple[int, float] | None:
    """The period, and the share lost in each, of a geometric tail that the last readings have settled to."""
    hopeful, ends, rolls, to_go = readings[::-1].T  # latest first
    periods = np.arange(1, _LONGEST_PERIOD)
    tolerance = np.clip(1e-14 * finish / hopeful[0], 1e-11, 1e-7)  # looser once little is left
    settled = np.ones(len(periods), bool)
    with np.errstate(all="ignore"):
        for skip in (2, 1):  # two periods, a turn apart, must both agree
            lost, played = (np.cumsum(values[skip:])[periods - 1] for values in (ends, hopeful))
            loss = lost / hopeful[periods + skip - 1]
            settled &= np.abs(played / loss / to_go[periods + skip - 1] - 1) < tolerance
        settled &= (loss < 1) & (np.abs(rolls[periods] * (1 - loss) - rolls[0]) <= 10 * tolerance * rolls[0])
    return (int(periods[settled][0]), float(loss[settled][0])) if settled.any() else None


class _Stepper:
    """Moves the chances on. On a long board it touches only the window of states that hold any."""

    def __init__(self, race: Race, gauges: Floats, state: int, faint: float) -> None:
        self.turn, self.gauges, self.faint = race.turn, gauges, faint
        self.chances = (np.arange(race.size) == state).astype(float)
        self.products = 0.0
        self.low, self.high = 0, race.size
        self.step: Callable[[Floats], Floats] = self.turn.advance
        self.windowed = self.turn.matrix is not None and race.size > _WINDOW_STATES
        if (matrix := self.turn.matrix) is not None:
            self.matrix = matrix.T  # by columns, whose lengths hardly vary, a product is quicker
            self.step = self.matrix.__matmul__
        if self.windowed:
            entries, lowest, highest = self.matrix.tocoo(), np.arange(race.size), np.arange(race.size)
            np.minimum.at(lowest, entries.col, entries.row.astype(int))
            np.maximum.at(highest, entries.col, entries.row.astype(int))
            self.lowest = np.minimum.accumulate(lowest[::-1])[::-1]  # reached in a turn from here or above
            self.highest = np.maximum.accumulate(highest)

    def block(self) -> Floats:
        """The gauges' readings before each of the next turns."""
        if self.windowed:
            self.move_window()
        chances, gauges = self.chances[self.low : self.high], self.gauges[:, self.low : self.high]
        readings = np.empty((_BLOCK, len(gauges)))
        for turn in range(_BLOCK):
            readings[turn] = gauges @ chances
            chances = self.step(chances)
        chances[chances < 1e-290] = 0  # subnormal floats are slow
        self.chances[self.low : self.high] = chances
        matrix = self.turn.matrix
        self.products += _BLOCK * len(chances) * (200 if matrix is None else matrix.nnz / len(self.chances))
        return readings

    def move_window(self) -> None:
        window = self.chances[self.low : self.high]
        held = np.flatnonzero(window * self.gauges[3, self.low : self.high] > self.faint)
        if not len(held):
            window[:] = 0
            return
        window[: held[0]] = window[held[-1] + 1 :] = 0
        low, high = self.low + held[0], self.low + held[-1]
        for _ in range(_BLOCK):
            low, high = self.lowest[low], self.highest[high]
        if (low, high + 1) != (self.low, self.high):
            self.low, self.high = low, high + 1
            self.step = self.matrix[low : high + 1, low : high + 1].__matmul__
