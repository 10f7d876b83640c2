"""Where a result goes: the terminal, JSON on stdout, or a file."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeVar

from cyclopts import Parameter

from boardodds.errors import BoardOddsError
from boardodds.files import check_folder
from boardodds.phrases import on_command_line, reworded
from boardodds.present import present
from boardodds.present.blocks import Block
from boardodds.results.base import Result, no_such_table
from boardodds.results.table import printable

if TYPE_CHECKING:
    from boardodds.simulation.chunks import Progress, Watcher

R = TypeVar("R", bound=Result)
Json = Annotated[bool, Parameter(help="Print one JSON value, and nothing else.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Output:
    json: Json = False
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
