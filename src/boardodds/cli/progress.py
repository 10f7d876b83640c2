"""What a terminal shows, on stderr, while the user waits."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from boardodds.phrases import on_command_line, worded
from boardodds.watching import Stage, listening

if TYPE_CHECKING:
    from boardodds.simulation.chunks import Progress, Watcher

_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1


@contextmanager
def showing_stages() -> Iterator[None]:
    """On a terminal, a line that follows any solve that proves long."""
    next_look, shown = time.monotonic() + _QUIET_SECONDS, 0

    def show(stage: Stage | None) -> None:
        nonlocal next_look, shown
        line = ""
        if stage:
            if time.monotonic() < next_look:
                return
            next_look = time.monotonic() + _REDRAW_SECONDS
            line = f"{stage.words} Ctrl-C stops."
        if line or shown:
            print("\r" + line.ljust(shown), end="\r", file=sys.stderr, flush=True)
        shown = len(line)

    with listening(show if sys.stderr.isatty() else None):
        yield


@contextmanager
def saying_meanwhile(known: str | None) -> Iterator[None]:
    """On a terminal, give what is known already, as soon as the rest proves long."""
    begun = time.monotonic()

    def say_once(stage: Stage | None) -> None:
        nonlocal known
        if stage and known and time.monotonic() - begun > _QUIET_SECONDS:
            print(worded(known, on_command_line), file=sys.stderr, flush=True)
            known = None

    with listening(say_once if sys.stderr.isatty() else None):
        yield


@contextmanager
def progress_bar() -> Iterator["Watcher | None"]:
    """A `progress` callback. It draws only on a terminal, and only once the run proves long."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    bar = progress.Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    begun = time.monotonic()
    task = bar.add_task("")

    def update(step: "Progress") -> None:
        bar.update(task, completed=step.done, total=step.total, description=f"{step.done:,} {step.unit}")
        if time.monotonic() - begun > _QUIET_SECONDS:
            bar.start()

    try:
        yield update
    finally:
        if bar.live.is_started:
            bar.stop()
