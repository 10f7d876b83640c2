"""A number that varies from game to game: from the weight of each value, or round by round."""

from __future__ import annotations

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from boardodds.graph.graph import Floats, Ints
from boardodds.results.base import FrozenDict
from boardodds.results.course import BAND, ByRound, Spread
from boardodds.results.length import QUANTILES
from boardodds.results.lookups import TIE
from boardodds.results.sampling import share_bounds


def spread(values: ArrayLike, weights: ArrayLike, games: int | None = None, width: int = 1) -> Spread | None:
    """From each value's chance, or from its count among `games` simulated ones. None if it never has one.

    Values may repeat, in any order. With a `width`, each stands for so many, from it upwards.
    """
    distinct, pmf = _distribution(values, weights)
    if not len(distinct):
        return None
    mean = float(pmf @ distinct)
    sd, mean_se, intervals = math.sqrt(pmf @ (distinct - mean) ** 2), None, None
    if games:
        sd *= math.sqrt(games / (games - 1)) if games > 1 else math.nan
        mean_se, intervals = sd / math.sqrt(games), _quantile_intervals(distinct, pmf, games, width)
    middles = [_quantile(distinct, pmf, float(share)) + (width - 1) // 2 for share in QUANTILES]
    return Spread(
        mean=mean + (width - 1) / 2,
        mean_se=mean_se,
        sd=sd,
        min=int(distinct[0]),
        max=int(distinct[-1]) + width - 1,
        quantiles=FrozenDict(zip(QUANTILES, middles, strict=True)),
        quantiles_interval=intervals,
        width=width,
        values=tuple(map(int, distinct.tolist())),
        pmf=tuple(pmf.tolist()),
    )


def by_round(
    rounds: Sequence[int], weighted: Sequence[tuple[ArrayLike, ArrayLike]], games: int | None = None
) -> ByRound:
    """From the values and their weights after each of `rounds`, as for `spread`."""
    each = [_distribution(values, weights) for values, weights in weighted]
    means = [float(pmf @ distinct) for distinct, pmf in each]
    errors = None
    if games:
        variances = [pmf @ (distinct - mean) ** 2 for (distinct, pmf), mean in zip(each, means, strict=True)]
        errors = tuple(math.sqrt(v / (games - 1)) if games > 1 else math.nan for v in variances)
    low, high = (tuple(_quantile(distinct, pmf, share) for distinct, pmf in each) for share in BAND)
    return ByRound(
        rounds=tuple(map(int, rounds)), mean=tuple(means), mean_se=errors, low=low, high=high, games=games
    )


def _distribution(values: ArrayLike, weights: ArrayLike) -> tuple[Ints, Floats]:
    weights = np.asarray(weights, float)
    distinct, group = np.unique(np.asarray(values)[weights > 0], return_inverse=True)
    summed = np.bincount(group, weights[weights > 0]).astype(float)
    return distinct, summed / summed.sum() if len(summed) else summed


def _quantile(distinct: Ints, pmf: Floats, share: float) -> int:
    """The least value that this share of games does not exceed."""
    return int(distinct[min(int(np.searchsorted(np.cumsum(pmf) * TIE, share)), len(distinct) - 1)])


def _quantile_intervals(
    distinct: Ints, pmf: Floats, games: int, width: int
) -> FrozenDict[str, tuple[int | None, ...]]:
    low, high = share_bounds(np.cumsum(pmf), games)
    intervals: dict[str, tuple[int | None, ...]] = {}
    for quantile in QUANTILES:
        may_be, surely = high >= float(quantile), low >= float(quantile)
        last = int(distinct[surely.argmax()]) + width - 1 if surely.any() else None
        intervals[quantile] = (int(distinct[may_be.argmax()]), last)
    return FrozenDict(intervals)
