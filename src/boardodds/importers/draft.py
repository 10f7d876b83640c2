"""What has been read from a file so far, each piece with its line."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from boardodds.errors import GameError, quote
from boardodds.importers import words

_GRID = re.compile(r"([0-9]{1,4}) ?[x×] ?([0-9]{1,4})")
_OVERSHOOTS = ("win", "stay", "bounce", "restart")


class Cell(NamedTuple):
    text: str
    line: int
    start: int = 0  # its position in a line that is laid out with spaces


class Pair(NamedTuple):
    foot: int
    end: int
    kind: str | None  # what the file calls it
    line: int
    sheet: str | None = None


@dataclass
class Draft:
    pairs: list[Pair] = field(default_factory=list)
    names: dict[int, Cell] = field(default_factory=dict)
    facts: dict[str, int | str] = field(default_factory=dict)  # game-file keys that the file states
    last_row: int | None = None  # of a table with a row for each square
    assumptions: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    def state(self, label: str, value: str, line: int) -> bool:
        """Take `label: value` as the board's size, start or overshoot, if that is what it is."""
        key, grid = words.fact_of(label), _GRID.fullmatch(value)
        stated: int | str | None = words.whole(value)
        if key == "overshoot":
            stated = value.lower() if value.lower() in _OVERSHOOTS else None
        elif key == "size" and grid:
            stated = int(grid[1]) * int(grid[2])
        if key is None or stated is None:
            return False
        if self.facts.setdefault(key, stated) != stated:
            cause = f"the {key} is given as both {self.facts[key]} and {stated}"
            raise GameError(cause, "Keep one.", line=line)
        return True

    def skip(self, text: str, line: int) -> None:
        self.unread.append(f"line {line} ({quote(text)})")


def square_in(cell: Cell) -> int:
    if (number := words.in_column(cell.text)) is not None:
        return number
    if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", cell.text):
        cause = f"{quote(cell.text)} may be a decimal or thousands"
        raise GameError(cause, "Write the square in plain digits.", line=cell.line)
    raise GameError(f"{quote(cell.text)} is not a square", "Write a whole number.", line=cell.line)


def in_order(first: int, second: int, role: str | None, kind: str | None, line: int) -> tuple[int, int]:
    """A jump's foot and end, where `role` is what the file calls the first number."""
    if role in ("top", "bottom") and kind is None:
        cause = "a top and a bottom do not say whether this is a ladder or a snake"
        raise GameError(cause, "Add a `type` column, or head the columns `from` and `to`.", line=line)
    backwards = role == "to" or (role, kind) in (("top", words.LADDER), ("bottom", words.SNAKE))
    return (second, first) if backwards else (first, second)
