"""Monopoly movement: simulation with dealt decks, and the exact long run."""

import boardodds as bo
from benchmarks.harness import Figure, best_seconds, cores
from benchmarks.yardstick import beside_the_loop, timed

ROLLS = 200_000_000


def figures():
    bo.simulate("monopoly", rolls=100)
    speed, ratio = beside_the_loop(
        lambda: bo.simulate("monopoly", rolls=ROLLS, seed=1, workers=1).places, ROLLS
    )
    with cores(1):
        solving = best_seconds(lambda: bo.solve("monopoly").places)
    yield Figure("simulate Monopoly with dealt decks", speed / 1e6, "million rolls/s")
    yield Figure("  against the hard-coded race loop", ratio, "×", at_least=0.33)
    yield timed("load and solve Monopoly", solving, at_most=0.2)
