"""A counter's value as the game begins, and its distribution at the end."""

from __future__ import annotations

import math

import numpy as np

from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Ints
from boardodds.results.odds import CounterOdds
from boardodds.results.sampling import share_error, share_intervals
from boardodds.rules.program import Seat


def counter_at_start(game: Game, seat: Seat, number: int) -> int:
    """One that is kept by square is summed over the squares."""
    counter = game.rules.counters[number]
    value = dict(seat.counters).get(number, counter.start)
    return value * game.rules.squares if counter.by_square else value


def counter_odds(
    values: Ints | Floats, weights: Floats, games: int | None = None, width: int = 1
) -> CounterOdds:
    """From each value's chance, or from its count among `games` simulated ones."""
    distinct, group = np.unique(values[weights > 0], return_inverse=True)
    pmf = np.bincount(group, weights[weights > 0]) / weights.sum()
    at_least = np.minimum(np.cumsum(pmf[::-1])[::-1], 1)
    mean = float(pmf @ distinct) + (width - 1) / 2
    mean_se = None
    if games:
        mean_se = math.sqrt(pmf @ (distinct - mean) ** 2 / (games - 1)) if games > 1 else math.nan
    return CounterOdds(
        mean=mean,
        mean_se=mean_se,
        width=width,
        values=tuple(map(int, distinct.tolist())),
        pmf=tuple(pmf.tolist()),
        at_least=tuple(at_least.tolist()),
        at_least_se=tuple(share_error(at_least, games).tolist()) if games else None,
        at_least_interval=share_intervals(at_least, games) if games else None,
    )
