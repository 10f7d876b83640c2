"""Chutes and Ladders: simulation, a small exact solve, and whole commands."""

import tempfile
from itertools import count

import boardodds as bo
from benchmarks import boards
from benchmarks.harness import CORES, Figure, best_seconds, best_seconds_in_turn, command, cores
from benchmarks.yardstick import (
    beside_bare_import,
    beside_the_loop,
    gain_of_two_workers,
    hard_coded_rolls_per_second,
    timed,
)

GAMES = 10_000_000
STUDY = "chutes --with licari --vary overshoot=win,stay,bounce --vary with=reroll-wait,none --games 10000"


def speed(games, players):
    def run():
        return bo.simulate("chutes", games=games, seed=1, workers=1, players=players)

    return beside_the_loop(run, run().length.rolls.mean * games, repeats=7)


def simulation():
    yield Figure("hard-coded Numba loop", hard_coded_rolls_per_second() / 1e6, "million rolls/s")
    rate, ratio = speed(GAMES, 1)
    yield Figure("simulate, with all its counts", rate / 1e6, "million rolls/s")
    yield Figure("  against the hard-coded loop", ratio, "×", at_least=0.9)
    if len(CORES) > 1:
        gain = gain_of_two_workers(lambda n: bo.simulate("chutes", games=GAMES, seed=1, workers=n))
        yield Figure("  two workers against one", gain, "×", at_least=1.7)
    _, ratio = speed(GAMES // 10, 4)
    yield Figure("simulate four players, against the hard-coded loop", ratio, "×", at_least=0.5)


def by_hand(board):
    moves = boards.scipy_moves(board)
    return boards.scipy_mean(moves), boards.scipy_survival(moves)


def with_distribution(board):
    return bo.solve(board).length.rounds.survival


def small_solve():
    fresh = [boards.random_board(100, seed) for seed in range(20)]
    assert abs(by_hand(fresh[0])[0] - bo.solve(fresh[0]).length.rounds.mean) < 1e-9
    with cores(1):
        works = (lambda: list(map(with_distribution, fresh))), (lambda: list(map(by_hand, fresh)))
        ours, theirs = (seconds / len(fresh) for seconds in best_seconds_in_turn(*works, repeats=15))
        icepool = best_seconds(lambda: boards.icepool_length(fresh[0]), 1)
    yield Figure("hand-written SciPy, a new 100-square board", theirs * 1e3, "ms")
    yield Figure("load and solve the same", ours * 1e3, "ms")
    yield Figure("  against SciPy", ours / theirs, "× the time", at_most=1.5)
    yield Figure("  against icepool", icepool / ours, "× as fast", at_least=100)


def whole_commands():
    solving, importing = beside_bare_import("solve", "chutes", repeats=15)
    yield timed("`solve chutes`", solving)
    yield Figure("  against importing NumPy and SciPy", solving / importing, "× the time", at_most=1.8)
    with tempfile.TemporaryDirectory() as folder:
        paths = (f"{folder}/{n}.duckdb" for n in count())
        seconds, peak = min(command("compare", *STUDY.split(), "--db", next(paths)) for _ in range(3))
    yield timed("the six-rule study, stored", seconds, at_most=3)
    yield Figure("  its peak memory", peak, "MB", at_most=500)


def figures():
    yield from simulation()
    yield from small_solve()
    yield from whole_commands()
