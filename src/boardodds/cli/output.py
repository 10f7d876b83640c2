"""Where a result goes: the terminal, JSON on stdout, or a file. Progress goes to stderr."""

import sys
import time
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeVar

from cyclopts import Parameter

from boardodds.errors import BoardOddsError
from boardodds.files import check_folder
from boardodds.phrases import on_command_line, reworded, worded
from boardodds.present import present
from boardodds.present.blocks import Block
from boardodds.results.base import Result, no_such_table
from boardodds.results.table import printable
from boardodds.watching import Stage, listening

if TYPE_CHECKING:
    from boardodds.simulation.chunks import Progress, Watcher

R = TypeVar("R", bound=Result)
_QUIET_SECONDS, _REDRAW_SECONDS = 0.5, 0.1


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Output:
    json: Annotated[bool, Parameter(help="Print one JSON value, and nothing else.")] = False
    output: Annotated[
        str | None,
        Parameter(name=["--output", "-o"], help="Write to this file; its ending picks the format."),
    ] = None
    table: Annotated[str | None, Parameter(help="Which of the result's tables a CSV file holds.")] = None

    def expect(self, kind: type[Result]) -> None:
        """Refuse a file that could not be written, before any long work."""
        if self.output is not None:
            kind.format_of(self.output)
            check_folder(self.output)

    @property
    def wanted_table(self) -> str | None:
        """The table that is to be written or printed. JSON holds them all."""
        as_json = self.json if self.output is None else self.output.lower().endswith(".json")
        return None if as_json else self.table

    def checking_table(self, progress: "Watcher | None", to_come: Collection[str]) -> "Watcher":
        """A `progress` callback that refuses a wrong --table at a run's first batch, so nothing is stored.

        Which tables a result has depends on its game. A first batch shows them all, except `to_come`.
        """
        unchecked = self.wanted_table is not None and self.wanted_table not in to_come

        def watch(step: "Progress") -> None:
            nonlocal unchecked
            if unchecked and self.table not in (tables := step.so_far().tables()):
                raise no_such_table(self.table, {**tables, **dict.fromkeys(to_come)})
            unchecked = False
            if progress:
                progress(step)

        return watch

    def check_stored_table(self, result: Result, run_id: int | None) -> None:
        """A table that was still to come may be missing at the end, when the run is already stored."""
        if run_id is None or self.wanted_table is None or self.wanted_table in (tables := result.tables()):
            return
        missing = no_such_table(self.table, tables)
        raise BoardOddsError(f"the run is stored, as run {run_id}, but {missing.cause}", missing.remedy)

    def give(self, result: R, screen: Callable[[R], list[Block]] = present) -> None:
        """`screen` is called only if the result goes to the terminal."""
        result = reworded(result, on_command_line)
        if self.output is not None:
            result.save(self.output, self.table)
        if self.json:
            print(result.to_json())
        elif self.output is not None:
            say(f"Wrote {self.output}")
        elif self.table is not None:
            print(result.to_text("csv", self.table), end="")
        else:
            draw(screen(result))


def say(message: str) -> None:
    print(printable(message))


def draw(blocks: list[Block]) -> None:
    from boardodds.render import terminal

    terminal.draw(blocks)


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
            of = "" if stage.total is None else f" of {stage.total:,}"
            line = f"{stage.doing}: {stage.done:,}{of} {stage.unit}. Ctrl-C stops."
        if line or shown:
            print("\r" + line.ljust(shown), end="\r", file=sys.stderr, flush=True)
        shown = len(line)

    with listening(show if sys.stderr.isatty() else None):
        yield


@contextmanager
def saying_meanwhile(news: str | None) -> Iterator[None]:
    """On a terminal, give what is known already, as soon as the rest proves long."""
    begun = time.monotonic()

    def say_once(stage: Stage | None) -> None:
        nonlocal news
        if stage and news and time.monotonic() - begun > _QUIET_SECONDS:
            print(worded(news, on_command_line), file=sys.stderr, flush=True)
            news = None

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
