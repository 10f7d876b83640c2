"""Best play, as whole commands with no cached answer."""

import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from benchmarks.harness import Figure, command, cores
from benchmarks.yardstick import timed
from boardodds.files import cache_folder


def ur(pieces):
    return "solve", "ur", "--policy", "best", "--set", f"pieces.count={pieces}"


def figures():
    command(*ur(2))  # compiles
    with tempfile.TemporaryDirectory() as folder, cores(2):
        kernels_only = shutil.ignore_patterns("best-play")
        cache = shutil.copytree(cache_folder(), Path(folder, "cache"), ignore=kernels_only)
        with mock.patch.dict(os.environ, BOARDODDS_CACHE=str(cache)):
            yield timed("two-seat Pig", command("solve", "pig")[0], at_most=10)
            yield timed("  again, from the cache", command("solve", "pig")[0])
            yield timed("three-piece Ur", command(*ur(3))[0], at_most=12)
            seconds, peak = command(*ur(4), "--max-states", 20_000_000)
            yield timed("four-piece Ur", seconds, at_most=120)
            yield Figure("  its peak memory", peak, "MB", at_most=4000)
