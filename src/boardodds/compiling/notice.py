"""Telling the user, once for each part, that it must be compiled and about how long that takes."""

from __future__ import annotations

import logging
from collections.abc import Callable
from functools import cache
from typing import Any

# By package, the most particular first. The seconds are for all its kernels, on the benchmarks' machine.
_PARTS = {
    "boardodds.economy": ("the money game", 30),
    "boardodds.rules": ("the rules", 30),
    "boardodds.simulation.direct": ("direct play", 10),
    "boardodds.simulation": ("the simulator", 5),
    "boardodds.graph": ("the search for states", 5),
    "boardodds.best": ("best play", 5),
}


def announce(kernel: Callable[..., Any]) -> None:
    parts = (part for package, part in _PARTS.items() if kernel.__module__.startswith(package))
    _say(*next(parts, ("a kernel", 5)))


@cache
def _say(part: str, seconds: int) -> None:
    news = f"Compiling {part} takes about {seconds} seconds. This happens once; later runs are quick."
    logging.getLogger("boardodds").info(news)
