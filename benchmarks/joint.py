"""Seats that meet, solved exactly, as whole commands."""

from benchmarks.harness import Figure, command, cores
from benchmarks.yardstick import beside_bare_import, timed

BUMP = "solve", "chutes", "--with", "bump", "--players", 3, "--json"


def figures():
    with cores(1):
        goose, _ = command("solve", "goose", "--players", 3, "--json")
        _, peak = command(*BUMP)
    bump, importing = beside_bare_import(*BUMP, repeats=3)
    yield timed("three-player Goose", goose, at_most=5)
    yield timed("three-player Chutes and Ladders with bump", bump)
    yield Figure("  against importing NumPy and SciPy", bump / importing, "× the time", at_most=15)
    yield Figure("  its peak memory", peak, "MB", at_most=2000)
