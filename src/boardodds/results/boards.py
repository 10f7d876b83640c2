"""The answers that are game files: an imported board, and a tuned one."""

from __future__ import annotations

import json
import logging
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from boardodds import files
from boardodds.results.base import Result, keyed, to_plain
from boardodds.results.impact import Jump, jump_table
from boardodds.results.table import Table, printable

if TYPE_CHECKING:
    from boardodds.game.model import Game


@dataclass(frozen=True, kw_only=True)
class _GameFile(Result):
    formats = ("yaml", "yml", "json")

    text: str  # the game file, with its comments
    game: Game = keyed(None)

    def to_text(self, format: str, table: str | None = None) -> str:
        if format not in self.formats:
            return super().to_text(format, table)
        if format != "json" or self.text.lstrip().startswith('{"'):
            return self.text
        return json.dumps(self._data(), indent=2, ensure_ascii=False) + "\n"

    def _data(self) -> dict[str, object]:
        return self.game.to_dict()


@dataclass(frozen=True, kw_only=True)
class ImportedBoard(_GameFile):
    size: int
    jumps: tuple[Jump, ...]  # in order of their first square
    assumptions: tuple[str, ...]  # what neither the file nor a setting said
    notes: tuple[str, ...]  # what was in the file, and was not read

    def tables(self) -> dict[str, Table]:
        return {"jumps": jump_table(self.jumps)}

    def save(self, path: files.PathLike, table: str | None = None, *, force: bool = False) -> None:
        """Write the game file. One that exists is replaced only with `force`."""
        if not force:
            files.check_absent(path)
        super().save(path, table)

    def _data(self) -> dict[str, object]:
        said = " ".join(f"Assumed: {sentence}." for sentence in self.assumptions)
        return ({"about": said} if said else {}) | super()._data()  # JSON has no comments


@dataclass(frozen=True, kw_only=True)
class Goal:
    mean: float | None = None
    tolerance: float
    quantiles: Mapping[str, int]  # the most that each may be


@dataclass(frozen=True, kw_only=True)
class Change:
    before: Jump
    after: Jump


@dataclass(frozen=True, kw_only=True)
class Figures:
    """From an exact solve. Lengths are in rounds, and are None where no game finishes."""

    finish: float
    seats: tuple[float, ...]
    mean: float | None = None
    sd: float | None = None
    min: int | None = None
    quantiles: Mapping[str, int | None] | None = None


@dataclass(frozen=True, kw_only=True)
class Tuning(_GameFile):
    """The board that meets the target, or the nearest that was found."""

    name: str = keyed("game")
    met: bool
    players: int
    target: Goal
    changes: tuple[Change, ...]
    before: Figures
    after: Figures
    seed: int
    boards_tried: int
    assumptions: tuple[str, ...]
    notes: tuple[str, ...]

    @property
    def verdict(self) -> str:
        from boardodds.present import boards

        return boards.verdict(self)

    def save(self, path: files.PathLike, table: str | None = None) -> None:
        """Write the game file. One that is there already is kept beside it, as NAME.bak."""
        if backup := files.back_up(path, self.to_text(self.format_of(path))):
            logging.getLogger("boardodds").warning(printable(f"The old {path} is kept as {backup}"))
        super().save(path, table)

    def to_dict(self) -> dict[str, Any]:
        return {"verdict": self.verdict} | super().to_dict()

    def tables(self) -> dict[str, Table]:
        rows = [
            (c.before.kind, c.before.start, c.before.end, c.after.start, c.after.end) for c in self.changes
        ]
        figures = [{"board": "before"} | to_plain(self.before), {"board": "after"} | to_plain(self.after)]
        return {
            "changes": Table(("kind", "from", "to", "new_from", "new_to"), tuple(rows)),
            "figures": Table.of(figures),
        }
