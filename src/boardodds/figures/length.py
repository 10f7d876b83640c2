"""The figures of a game's length, from its distribution or from counted games."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardodds import limits
from boardodds.figures.series import Series
from boardodds.graph.graph import Floats, Ints
from boardodds.results.base import FrozenDict
from boardodds.results.length import QUANTILES, Length, Unusual
from boardodds.results.lookups import TIE
from boardodds.results.sampling import estimated_share, share_bounds, share_error, share_intervals

_LIST_END = 1e-12
_LEVELS = np.array([1 - float(quantile) for quantile in QUANTILES])

Search = Callable[[Floats], Floats]  # for each level, the first n with P(length > n) at most that


def describe(
    ends: Series, shortest: int, guessed: bool = False, finish: float = 1.0, far: Search | None = None
) -> Length:
    """`ends` has, at index i, the weight of the games of length i + 1.

    If its tail is `guessed`, that has the right mass and mean but maybe not the right shape, and
    quantiles within it come from `far`. `finish` is the share of all games that these are.
    """
    ends = ends.scaled(1 / ends.total())
    known = len(ends.head) if guessed else math.inf
    needed = min(ends.beyond().first_at_most(np.array([_LIST_END / 4]))[0], limits.LIST_ENTRIES)
    ends = ends.reshaped(max(len(ends.head), int(needed)) + 1, ends.period)
    survival = ends.beyond()  # at index n: P(length > n)
    to_go = survival.beyond()
    entries = min(int(np.searchsorted(-survival.head, -_LIST_END, side="right")) + 1, limits.LIST_ENTRIES)
    alive = np.minimum(survival.head[:entries], 1.0)
    alive[:shortest] = 1.0
    going = alive > 0

    def lengths(levels: Floats) -> Floats:
        found = survival.first_at_most(levels * TIE)
        if (late := found > known).any():
            found[late] = far(levels[late] * TIE) if far else np.nan
        return found

    medians = np.full(len(alive), np.nan)
    medians[going] = lengths(alive[going] / 2) - np.flatnonzero(going)
    quantiles = FrozenDict(zip(QUANTILES, _whole(lengths(_LEVELS)), strict=True))
    of_all = None
    if finish < 1:
        levels = 1 - (1 - _LEVELS) / finish
        found = np.where(levels > 0, lengths(np.where(levels > 0, levels, 1)), np.nan)
        of_all = FrozenDict(zip(QUANTILES, _whole(found), strict=True))
    peak = ends.head.max()
    return Length(
        mean=to_go.at(0),
        sd=_spread(ends, to_go.at(0)),
        median=quantiles["0.5"],
        mode=None if guessed and ends.tail_total() > peak else int(np.argmax(ends.head * TIE >= peak)) + 1,
        min=shortest,
        quantiles=quantiles,
        quantiles_of_all=of_all,
        pmf=(0.0, *ends.head[: len(alive) - 1].tolist()),
        survival=tuple(alive.tolist()),
        remaining=listed(to_go.head[:entries] / np.where(going, survival.head[:entries], np.nan)),
        remaining_median=_whole(medians),
    )


def describe_counts(counts: Ints, finish: float = 1.0) -> Length:
    """`counts[n]` games finished with length n. They are the share `finish` of all games."""
    seen = np.flatnonzero(counts)
    counted = counts[: seen[-1] + 1].astype(float)
    length, games = describe(Series(counted[1:]), int(seen[0]), finish=finish), float(counted.sum())
    n, entries = np.arange(len(counted)), len(length.pmf)
    unbiased = math.sqrt(games / (games - 1)) if games > 1 else math.nan
    sd = length.sd * unbiased
    fourth = float(counted @ (n - length.mean) ** 4) / games

    survival = Series(counted[1:] / games).beyond()
    margin = share_error(_LEVELS, games)
    late, early = (survival.first_at_most(np.maximum(_LEVELS + side * margin, 1e-300)) for side in (-1, 1))
    quantiles_se = FrozenDict(zip(QUANTILES, ((late - early) / 2).tolist(), strict=True))
    quantiles_interval = _quantile_intervals(counted, games)

    longer, first, second = (
        np.r_[np.cumsum((counted * n**k)[::-1])[::-1][1:], 0][:entries] for k in range(3)
    )
    longer = np.where(longer > 1, longer, np.nan)
    return replace(
        length,
        mean=float(counted @ n) / games,
        mean_se=sd / math.sqrt(games),
        sd=sd,
        sd_se=math.sqrt(max(fourth - length.sd**4, 0) / games) / (2 * sd) if sd else 0.0,
        median_se=quantiles_se["0.5"],
        median_interval=quantiles_interval["0.5"],
        max=int(seen[-1]),
        quantiles_interval=quantiles_interval,
        quantiles_of_all_interval=_quantile_intervals(counted, games / finish) if finish < 1 else None,
        pmf_interval=share_intervals(length.pmf, games),
        survival_interval=share_intervals(length.survival, games),
        quantiles_se=quantiles_se,
        pmf_se=tuple(share_error(np.array(length.pmf), games).tolist()),
        survival_se=tuple(share_error(np.array(length.survival), games).tolist()),
        remaining_se=listed(np.sqrt(np.maximum(second / longer - (first / longer) ** 2, 0) / (longer - 1))),
    )


def _quantile_intervals(counts: Floats, games: float) -> FrozenDict[str, tuple[int | None, ...]]:
    """From the first length by which that share of games may be over, to the first by which it surely is."""
    low, high = share_bounds(np.cumsum(counts) / games, games)
    intervals: dict[str, tuple[int | None, ...]] = {}
    for quantile in QUANTILES:
        may_be, surely = high >= float(quantile), low >= float(quantile)
        intervals[quantile] = tuple(max(int(by.argmax()), 1) if by.any() else None for by in (may_be, surely))
    return FrozenDict(intervals)


def how_unusual(ends: Series, rounds: int, finish: float, games: int | None = None) -> Unusual:
    """`ends` describes the games that finish: the share `finish` of all, or of `games` simulated ones."""
    ends = ends.scaled(1 / ends.total())
    survival = ends.beyond()
    at_least, exactly = survival.at(rounds - 1), ends.at(rounds - 1)
    at_most = float(ends.head[:rounds].sum()) if rounds <= len(ends.head) else 1 - survival.at(rounds)

    def ranked(chances: tuple[float, ...], trials: int | None) -> Unusual:
        fields: dict[str, Any] = {}
        for name, chance in zip(("at_least", "exactly", "at_most"), chances, strict=True):
            fields |= estimated_share(name, min(chance, 1.0), trials)
        return Unusual(rounds=rounds, **fields)

    of_finished = ranked((at_least, exactly, at_most), games and round(games * finish))
    if finish == 1:
        return of_finished
    of_all = ranked((at_least * finish + (1 - finish), exactly * finish, at_most * finish), games)
    return replace(of_finished, of_all=of_all)


def _spread(ends: Series, mean: float) -> float:
    """The standard deviation, summed in units of the mean so that huge lengths do not overflow."""
    lengths = np.arange(1, len(ends.head) + ends.period + 1)
    variance = ends.head @ (lengths[: len(ends.head)] / mean - 1) ** 2
    loss, kept = -np.expm1(-ends.rates)[:, None], np.exp(-ends.rates)[:, None]
    stride = ends.period / (loss * mean)
    centre = lengths[len(ends.head) :] / mean - 1 + stride * kept
    variance += (ends.coefficients / loss * (centre**2 + stride**2 * kept)).sum()
    return mean * math.sqrt(variance)


def listed(values: NDArray[Any]) -> tuple[Any, ...]:
    """With None for NaN."""
    return tuple(value if value == value else None for value in values.tolist())


def _whole(values: Floats) -> tuple[int | None, ...]:
    if (np.abs(values) < 2**53).all():
        return tuple(values.astype(np.int64).tolist())
    return tuple(int(value) if math.isfinite(value) else None for value in values.tolist())
