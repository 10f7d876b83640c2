"""A game's length as the few hundred points that a chart can show, however long the game is."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardodds.render.charts.specs import Rows, brief, chance_interval
from boardodds.render.geometry import round_step
from boardodds.results.length import Length
from boardodds.results.odds import Odds

Floats = NDArray[np.float64]


def rounds_of(odds: Odds) -> Length:
    assert odds.length
    return odds.length.rounds


@dataclass(frozen=True)
class Window:
    """The lengths from `low` to `high`, in bins of `step`."""

    low: float
    high: float
    step: float

    @classmethod
    def over(cls, lengths: Sequence[Length], bins: int, from_zero: bool = False) -> Window:
        """Room for 99% of the games of each. It begins at 0, unless every game is far longer."""
        high = max(map(last_shown, lengths))
        low = 0 if from_zero else min(map(_first_shown, lengths))
        low = low if low > 0.4 * high > 10 else 0
        step = float(round_step((high - low) / bins))
        return cls(low // step * step, (high // step + 1) * step, step)

    @property
    def edges(self) -> Floats:
        return self.low + self.step * np.arange(round((self.high - self.low) / self.step) + 1)

    @property
    def domain(self) -> tuple[float, float]:
        return self.low, self.high + 0.5

    def label(self, last: float) -> str:
        """The lengths in the bin that ends with `last`."""
        return f"{last:,.0f}" if self.step == 1 else f"{last - self.step + 1:,.0f}–{last:,.0f}"


def last_shown(length: Length) -> int:
    known = [n for n in length.quantiles.values() if n is not None]
    return length.quantiles["0.99"] or max([*known, len(length.survival) - 1])


def _first_shown(length: Length) -> int:
    begun = np.flatnonzero(np.array(length.survival) < 0.9995)
    return int(begun[0]) - 1 if len(begun) else length.quantiles["0.025"] or 0


def outruns(length: Length) -> bool:
    """Whether the games are longer than the lists of a result go."""
    return last_shown(length) >= len(length.survival)


def done_by(length: Length, rounds: Any) -> Floats:
    """The share of finished games that are over by each of `rounds`. Past the lists, quantiles guide it."""
    known, done = np.arange(len(length.survival), dtype=float), 1 - np.array(length.survival)
    later = [(float(n), float(level)) for level, n in length.quantiles.items() if n and n > known[-1]]
    if later:
        known = np.r_[known, [n for n, _ in later]]
        done = np.r_[done, [level for _, level in later]]
    return np.asarray(np.interp(rounds, known, done))


def histogram(length: Length, window: Window, games: int) -> Rows:
    """The share of games in each bin; with its interval, if `games` were simulated."""
    shares = np.maximum(np.diff(done_by(length, window.edges)), 0)
    return [
        {"x": last - (window.step - 1) / 2, "from": last - window.step + 0.5, "to": last + 0.5}
        | {"n": window.label(last), "y": brief(chance)}
        | chance_interval(chance, games)
        for last, chance in zip(window.edges[1:].tolist(), shares, strict=True)
    ]


def finished_games(odds: Odds) -> int:
    return round((odds.games or 0) * (odds.finish or 0))
