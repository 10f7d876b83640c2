"""Whole games with money: four different strategies, with auctions, trades, mortgages and building."""

from functools import partial

import boardodds as bo
from benchmarks.harness import CORES, Figure, command
from benchmarks.yardstick import beside_the_loop, gain_of_two_workers

FIELD = "shark,balanced,cautious,reckless"
GAMES = 100_000


def play(strategies, games, workers=1):
    return bo.tournament("monopoly", strategies, games=games, seed=1, workers=workers)


def speed(strategies, games):
    return beside_the_loop(partial(play, strategies, games), play(strategies, games).turns, repeats=3)


def peak_megabytes(games):
    return command("tournament", "monopoly", "--strategies", FIELD, "--games", games, "--seed", 1)[1]


def figures():
    rate, ratio = speed(FIELD, GAMES)
    yield Figure("tournament, four strategies, all rules on", rate / 1e6, "million turns/s")
    yield Figure("  against the hard-coded loop", ratio, "×", at_least=1 / 50)
    if len(CORES) > 1:
        yield Figure("  two workers against one", gain_of_two_workers(partial(play, FIELD, GAMES), 1), "×")
    _, simple = speed("friedman", GAMES // 10)
    yield Figure("four players who never trade, against the hard-coded loop", simple, "×")
    few, many = peak_megabytes(GAMES // 10), peak_megabytes(GAMES * 10)
    yield Figure(f"peak memory, {GAMES // 10:,} games", few, "MB")
    yield Figure("  with a hundred times as many", many / few, "×", at_most=1.1)
