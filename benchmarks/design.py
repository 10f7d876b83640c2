"""Chutes and Ladders: the map of every jump that could be added, and tuning."""

import boardodds as bo
from benchmarks.harness import Figure, best_seconds, command, cores
from benchmarks.yardstick import timed

TUNE = "tune chutes --mean 25 --quantile 0.95=45 --max-changes 4"
SEEDS = range(1, 6)


def figures():
    game = bo.load("chutes")
    jumps = sum(change is not None for row in bo.impact(game).added.change for change in row)
    with cores(1):
        mapped = best_seconds(lambda: bo.impact(game))
        solved = best_seconds(lambda: bo.solve(game.patched(settings={"jumps.79": 81})), 5)
        tuned = [command(*TUNE.split(), "--seed", seed)[0] for seed in SEEDS]  # a miss exits 1, and raises
    yield timed(f"impact, with the map of {jumps:,} added jumps", mapped, at_most=1)
    yield Figure("  against a fresh solve for each", jumps * solved / mapped, "× as fast")
    yield timed("`tune` to a mean of 25 and a 95% bound of 45, seed 1", tuned[0], at_most=10)
    yield timed(f"  the slowest of {len(SEEDS)} seeds", max(tuned), at_most=10)
