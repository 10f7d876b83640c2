"""Best play, as whole commands with no cached answer.

A time is scaled to a machine on which the hard-coded race loop makes 250 million rolls a second.
"""

import os
import shutil
import tempfile
from pathlib import Path
from unittest import mock

from benchmarks.harness import Figure, command, cores
from benchmarks.yardstick import hard_coded_rolls_per_second
from boardodds.files import cache_folder

UNIT = "s, scaled"


def ur(pieces):
    return "solve", "ur", "--policy", "best", "--set", f"pieces.count={pieces}"


def figures():
    command(*ur(2))  # compiles
    scale = hard_coded_rolls_per_second() / 250e6
    with tempfile.TemporaryDirectory() as folder, cores(2):
        kernels_only = shutil.ignore_patterns("best-play")
        cache = shutil.copytree(cache_folder(), Path(folder, "cache"), ignore=kernels_only)
        with mock.patch.dict(os.environ, BOARDODDS_CACHE=str(cache)):
            yield Figure("two-seat Pig", scale * command("solve", "pig")[0], UNIT, at_most=10)
            yield Figure("  again, from the cache", scale * command("solve", "pig")[0], UNIT)
            yield Figure("three-piece Ur", scale * command(*ur(3))[0], UNIT, at_most=12)
            seconds, peak = command(*ur(4), "--max-states", 20_000_000)
            yield Figure("four-piece Ur", scale * seconds, UNIT, at_most=120)
            yield Figure("  its peak memory", peak, "MB", at_most=4000)
