"""Direct play: its speed, its memory, and that a new game compiles nothing."""

import tempfile
from pathlib import Path

import boardodds as bo
from benchmarks.harness import CORES, Figure, best_seconds, command, cores
from benchmarks.yardstick import hard_coded_rolls_per_second, timed
from boardodds.files import cache_folder

# A game, its seats, the games to play and the least speed.
RUNS = (("event", 1, 100_000, 0.02), ("party", 4, 500_000, 0.015), ("ludo", 4, 30_000, 0.01))


def rolls_per_second(game, players, games, workers=1):
    rolls = []

    def run():
        odds = bo.simulate(game, players=players, games=games, seed=1, workers=workers)
        rolls.append(odds.to_dict()["length"]["rolls"]["mean"] * games)

    with cores(workers):
        seconds = best_seconds(run, 2)
    return rolls[0] / seconds


def speed():
    hard_coded = hard_coded_rolls_per_second()
    for game, players, games, least in RUNS:
        rate = rolls_per_second(game, players, games)
        yield Figure(f"simulate {game} for {players}, with all its figures", rate / 1e6, "million rolls/s")
        yield Figure("  against the hard-coded loop", rate / hard_coded, "×", at_least=least)
        if game == "party" and len(CORES) > 1:
            yield Figure("  two workers against one", rolls_per_second(game, players, games, 2) / rate, "×")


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
