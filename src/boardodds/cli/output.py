"""Where a result goes: the terminal, JSON on stdout, or a file. Progress goes to stderr."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeVar

from cyclopts import Parameter

from boardodds.files import check_folder
from boardodds.phrases import on_command_line, reworded
from boardodds.present import present
from boardodds.present.blocks import Block
from boardodds.results.base import Result
from boardodds.results.table import printable

if TYPE_CHECKING:
    from boardodds import Progress

R = TypeVar("R", bound=Result)
_QUIET_SECONDS = 0.5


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
def progress_bar() -> Iterator[Callable[["Progress"], None] | None]:
    """A `progress` callback. It draws only on a terminal, and only once the run proves long."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    bar, begun = (
        progress.Progress(console=Console(stderr=True), transient=True, redirect_stdout=False),
        time.monotonic(),
    )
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
