"""Compiling the kernels in the background, while the user is still looking at the board."""

from __future__ import annotations

import multiprocessing
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.process import BaseProcess

import boardodds as bo
from boardodds.web.pool import inheritance

_ONLY_WHEN_IDLE = 19


@contextmanager
def compiling_ahead(niceness: int = _ONLY_WHEN_IDLE) -> Iterator[BaseProcess]:
    """A process that fills the cache of kernels, and ends. No request waits for it."""
    process = multiprocessing.get_context("spawn").Process(target=_main, args=[niceness], daemon=True)
    with inheritance():
        process.start()
    try:
        yield process
    finally:
        process.kill()
        process.join()


def _main(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_end_with_the_server, daemon=True).start()
    _use_the_kernels()


def _end_with_the_server() -> None:
    server = multiprocessing.parent_process()
    assert server
    server.join()
    os._exit(0)


def _use_the_kernels() -> None:
    """Small runs, in the order in which a visitor is likely to need them."""
    for players in (1, 2):
        bo.simulate("chutes", players=players, seed=1)
    bo.simulate("monopoly", rolls=1_000, seed=1)
    bo.policy("lanes")
    bo.simulate("ludo", players=4, games=10, seed=1)
    bo.tournament("monopoly", "balanced,balanced", games=2, seed=1)
