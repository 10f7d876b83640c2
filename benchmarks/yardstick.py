"""The yardsticks: a Numba loop hard-coded for Chutes and Ladders that counts only lengths, and an import."""

from functools import cache

import numba
import numpy as np

import boardodds as bo
from benchmarks.harness import Figure, best_seconds, best_seconds_in_turn, command, cores, python

JUMPS = dict(bo.load("chutes").rules.jumps)
GAMES = 5_000_000
STANDARD_ROLLS_PER_SECOND = 250e6


@numba.njit
def play(board, games, lengths):
    counter, rolls = np.uint64(1), 0
    for _ in range(games):
        square = turns = 0
        while square != 100:
            counter += np.uint64(0x9E3779B97F4A7C15)
            bits = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
            bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
            reach = square + 1 + np.int64(((bits >> np.uint64(32)) * np.uint64(6)) >> np.uint64(32))
            if reach <= 100:
                square = board[reach]
            turns += 1
        lengths[min(turns, len(lengths) - 1)] += 1
        rolls += turns
    return rolls


def run_the_loop():
    board = np.array([JUMPS.get(square, square) for square in range(101)])
    return play(board, GAMES, np.zeros(1000, int))


@cache
def rolls_of_the_loop():
    rolls = run_the_loop()
    assert abs(rolls / GAMES - 39.225) < 0.1
    return rolls


@cache
def hard_coded_rolls_per_second():
    with cores(1):
        return rolls_of_the_loop() / best_seconds(run_the_loop)


def beside_the_loop(work, steps, repeats=5):
    """On one core, the rate of `work` that makes so many `steps`, and its ratio to the loop's."""
    with cores(1):
        seconds, the_loops = best_seconds_in_turn(work, run_the_loop, repeats=repeats)
    return steps / seconds, (steps / seconds) / (rolls_of_the_loop() / the_loops)


def gain_of_two_workers(run, repeats=3):
    """`run` takes the number of workers."""

    def on(workers):
        with cores(workers):
            run(workers)

    one, two = best_seconds_in_turn(lambda: on(1), lambda: on(2), repeats=repeats)
    return one / two


def timed(name, seconds, at_most=None):
    """A time, as it would be on a machine where the loop has its standard speed."""
    scaled = seconds * hard_coded_rolls_per_second() / STANDARD_ROLLS_PER_SECOND
    return Figure(name, scaled, "s, scaled", at_most=at_most)


def beside_bare_import(*arguments, repeats):
    """The least seconds of a command and of importing NumPy and SciPy, taken in turn."""
    bare = "import numpy, scipy.sparse.linalg"
    pairs = [(command(*arguments)[0], python("-c", bare)[0]) for _ in range(repeats)]
    return map(min, zip(*pairs, strict=True))
