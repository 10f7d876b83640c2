"""Big boards, and how time and memory grow with the job. Every figure is of a whole command."""

import json
import tempfile
from pathlib import Path

from benchmarks import boards
from benchmarks.harness import Figure, best_seconds, command, cores
from benchmarks.yardstick import timed


def saved(folder, board):
    path = Path(folder, "board.json")
    path.write_text(json.dumps(board))
    return path


def big_boards(folder):
    board = boards.random_board(100_000, seed=1, reach=30)
    plain = best_seconds(lambda: boards.scipy_survival(boards.scipy_moves(board)), 1)
    seconds, peak = command("solve", saved(folder, board), "--json")
    yield timed("plain SciPy loop: 100,000 squares, 19,000 short jumps", plain)
    yield timed("`solve --json` on the same", seconds)
    yield Figure("  against the loop", seconds / plain, "× the time", at_most=0.6)
    yield Figure("  its peak memory", peak, "MB", at_most=2000)
    seconds, _ = command("solve", saved(folder, boards.random_board(100_000, seed=1)))
    yield timed("`solve` when the jumps span the whole board", seconds, at_most=20)


def growth(name, sizes, run, time=None, memory=None):
    """`time` and `memory` bound the last size's figure, as a multiple of the one before."""
    measured = [command(*run(size)) for size in sizes]
    for size, (seconds, peak) in zip(sizes, measured, strict=True):
        yield Figure(f"{size:,} {name}", seconds, f"s, {peak:,.0f} MB")
    (before, held), (after, holds) = measured[-2:]
    yield Figure("  the last step's growth in time", after / before, "×", at_most=time)
    yield Figure("  and in memory", holds / held, "×", at_most=memory)


def figures():
    command("simulate", "chutes", "--players", 2, "--games", 200_000)  # compiles
    with tempfile.TemporaryDirectory() as folder, cores(1):

        def squares(size):
            return "solve", saved(folder, boards.random_board(size, seed=1, reach=30)), "--json"

        def stored(games):
            return "simulate", "chutes", "--games", games, "--log", games, "--db", f"{folder}/{games}.duckdb"

        def seats(verb):
            return lambda players: (verb, "chutes", "--players", players, "--json")

        yield from big_boards(folder)
        yield from growth("squares", (100, 1000, 10_000), squares, time=10, memory=10)
        games = (10**6, 10**7, 10**8)
        yield from growth("games", games, lambda n: ("simulate", "chutes", "--games", n), time=11, memory=1.1)
        yield from growth("seats, exact", (1, 4, 16), seats("solve"), time=4, memory=1.5)
        yield from growth("seats, simulated", (1, 4, 16), seats("simulate"), time=4, memory=1.5)
        yield from growth("games stored, of 39 turns each", (10**4, 10**5, 10**6), stored, 12, memory=1.5)
