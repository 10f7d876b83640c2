"""Chutes and Ladders: simulation, a small exact solve, and whole commands."""

import tempfile
from itertools import count

import boardodds as bo
from benchmarks import boards
from benchmarks.harness import CORES, Figure, best_seconds, command, cores
from benchmarks.yardstick import beside_bare_import, hard_coded_rolls_per_second, timed

GAMES = 10_000_000
STUDY = "chutes --with licari --vary overshoot=win,stay,bounce --vary with=reroll-wait,none --games 10000"


def rolls_per_second(games, workers=1, players=1):
    def run():
        return bo.simulate("chutes", games=games, seed=1, workers=workers, players=players)

    with cores(workers):
        return run().length.rolls.mean * games / best_seconds(run)


def simulation():
    hard_coded, one = hard_coded_rolls_per_second(), rolls_per_second(GAMES)
    yield Figure("hard-coded Numba loop", hard_coded / 1e6, "million rolls/s")
    yield Figure("simulate, with all its counts", one / 1e6, "million rolls/s")
    yield Figure("  against the hard-coded loop", one / hard_coded, "×", at_least=0.9)
    if len(CORES) > 1:
        yield Figure("  two workers against one", rolls_per_second(GAMES, 2) / one, "×", at_least=1.7)
    four = rolls_per_second(GAMES // 10, players=4)
    yield Figure("simulate four players, against the hard-coded loop", four / hard_coded, "×", at_least=0.5)


def by_hand(board):
    moves = boards.scipy_moves(board)
    return boards.scipy_mean(moves), boards.scipy_survival(moves)


def with_distribution(board):
    return bo.solve(board).length.rounds.survival


def small_solve():
    fresh = [boards.random_board(100, seed) for seed in range(20)]
    assert abs(by_hand(fresh[0])[0] - bo.solve(fresh[0]).length.rounds.mean) < 1e-9
    with cores(1):
        ours = best_seconds(lambda: [with_distribution(board) for board in fresh], 5) / len(fresh)
        theirs = best_seconds(lambda: [by_hand(board) for board in fresh], 5) / len(fresh)
        icepool = best_seconds(lambda: boards.icepool_length(fresh[0]), 1)
    yield Figure("hand-written SciPy, a new 100-square board", theirs * 1e3, "ms")
    yield Figure("load and solve the same", ours * 1e3, "ms")
    yield Figure("  against SciPy", ours / theirs, "× the time", at_most=1.5)
    yield Figure("  against icepool", icepool / ours, "× as fast", at_least=100)


def whole_commands():
    solving, importing = beside_bare_import("solve", "chutes", repeats=7)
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
