"""A 95% interval covers the exact value about 95 times in 100, however rare the event."""

import numpy as np
import pytest
from helpers import line, loop
from scipy.stats import binom

import boardodds as bo
from boardodds.results.sampling import share_bounds

GAME = line("jumps: {3: 12, 17: 4}", overshoot="stay")


def coverage(intervals, truth):
    return np.mean([low <= truth and (high is None or truth <= high) for low, high in intervals])


@pytest.mark.parametrize("trials", [20, 1000])
def test_a_share_is_covered_whatever_its_size(trials):
    seen = np.arange(trials + 1)
    low, high = share_bounds(seen / trials, trials)
    truths = np.geomspace(1e-3 / trials, 0.5, 500)[:, None]
    covered = (binom.pmf(seen, trials, truths) * ((low <= truths) & (truths <= high))).sum(axis=1)
    assert covered.min() > 0.92
    assert (low[0], high[-1]) == (0, 1)


def test_rare_events_and_quantiles_are_covered():
    exact = bo.solve(GAME, unusual=65)
    runs = [bo.simulate(GAME, games=200, seed=seed, unusual=65, workers=1) for seed in range(200)]
    assert np.mean([run.unusual.at_least_se == 0 for run in runs]) > 0.3  # where an error says nothing
    assert coverage([run.unusual.at_least_interval for run in runs], exact.unusual.at_least) > 0.92
    assert coverage([run.places["12"].hit_interval for run in runs], exact.places["12"].hit) > 0.92
    for level, truth in exact.length.turns.quantiles.items():
        assert coverage([run.length.turns.quantiles_interval[level] for run in runs], truth) > 0.92, level
    assert np.mean([np.ptp(run.length.turns.median_interval) for run in runs]) < 4
    assert runs[0].length.turns.quantiles_interval["0.99"][1] is None  # 200 games cannot bound it


def test_a_place_never_seen_differs_from_one_that_cannot_be():
    game = loop("dice: {2: 1000000, 0: 1}\non_roll: {goto: 1 if roll == 0 else 0}")
    places = bo.simulate(game, rolls=1000, seed=1).places
    assert places["1"].rest == 0
    assert places["1"].rest_interval[1] > 1e-6
    assert places["2"].rest_interval == (0, 0)


def test_a_table_has_a_column_for_each_end():
    odds = bo.simulate(GAME, players=2, games=200, seed=1)
    first = odds.table("seats").records()[0]
    assert (first["wins_low"], first["wins_high"]) == odds.seats_interval[0]
