"""Direct play: its speed, its memory, and that a new game compiles nothing."""

import tempfile
from functools import partial
from pathlib import Path

import boardodds as bo
from benchmarks.harness import CORES, Figure, command
from benchmarks.yardstick import beside_the_loop, gain_of_two_workers, timed
from boardodds.files import cache_folder

# A game, its seats, the games to play and the least speed.
RUNS = (("event", 1, 100_000, 0.02), ("party", 4, 500_000, 0.015), ("ludo", 4, 30_000, 0.01))


def mean_rolls(game, players, games, workers=1):
    odds = bo.simulate(game, players=players, games=games, seed=1, workers=workers)
    return odds.to_dict()["length"]["rolls"]["mean"]


def speed():
    for game, players, games, least in RUNS:
        run = partial(mean_rolls, game, players, games)
        rate, ratio = beside_the_loop(run, run() * games, repeats=3)
        yield Figure(f"simulate {game} for {players}, with all its figures", rate / 1e6, "million rolls/s")
        yield Figure("  against the hard-coded loop", ratio, "×", at_least=least)
        if game == "party" and len(CORES) > 1:
            yield Figure("  two workers against one", gain_of_two_workers(run, repeats=1), "×")


def memory():
    _, few = command("simulate", "party", "--games", 100_000)
    _, many = command("simulate", "party", "--games", 1_000_000)
    yield Figure("`simulate party`, 100,000 games", few, "MB")
    yield Figure("  with ten times the games", many / few, "× the memory", at_most=1.1)
    _, more = command("simulate", "party", "--games", 100_000, "--set", "counters.coins.start=1000000")
    yield Figure("  with a million coins each", more / few, "× the memory", at_most=1.1)


def compiled_files():
    return {path: path.stat().st_mtime_ns for path in cache_folder().rglob("*.nb[ic]")}


def new_games():
    before = compiled_files()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "edited.yaml")
        path.write_text(bo.load("trouble", settings={"dice": "d4"}).to_yaml())
        seconds, _ = command("simulate", path, "--players", 3, "--policy", "random", "--games", 1000)
    yield timed("`simulate` of an edited game, 1,000 games", seconds)
    yield Figure("  what it compiles", len(compiled_files().items() - before.items()), "files", at_most=0)


def figures():
    bo.simulate("party", games=100)  # compiles
    yield from speed()
    yield from memory()
    yield from new_games()
