"""Timing, and the rows that a benchmark reports."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass

CORES = sorted(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else []


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def holds(self):
        too_low = self.at_least is not None and self.value < self.at_least
        return not (too_low or (self.at_most is not None and self.value > self.at_most))


@contextmanager
def cores(count):
    """Keep this thread, and the threads and processes that it starts, on so many cores."""
    if CORES:
        os.sched_setaffinity(0, CORES[:count])
    try:
        yield
    finally:
        if CORES:
            os.sched_setaffinity(0, CORES)


def best_seconds(work, repeats=3):
    """The least wall time of several calls."""
    times = []
    for _ in range(repeats):
        begun = time.perf_counter()
        work()
        times.append(time.perf_counter() - begun)
    return min(times)


def best_seconds_in_turn(*works, repeats):
    """The least wall time of each. They take turns, so that a slow spell of the machine falls on all."""
    rounds = [[best_seconds(work, 1) for work in works] for _ in range(repeats)]
    return [min(times) for times in zip(*rounds, strict=True)]


# A child starts with its parent's peak memory on record, so a small go-between starts the command.
_MEASURE = """
import resource, subprocess, sys, time
begun = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - begun, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command(*arguments):
    """The seconds and peak megabytes of one whole `boardodds` command."""
    return python("-m", "boardodds", *arguments)


def python(*arguments):
    line = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    seconds, peak = subprocess.run(line, stdout=subprocess.PIPE, text=True, check=True).stdout.split()
    return float(seconds), int(peak) / (1e6 if sys.platform == "darwin" else 1e3)
