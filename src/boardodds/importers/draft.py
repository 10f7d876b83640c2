"""What has been read from a file so far, and which of its numbers have not.

A number is unread until a reader uses it or says why not. So one that a reader overlooks is reported.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from boardodds.errors import GameError, listing, quote
from boardodds.importers import words


@dataclass
class Cell:
    text: str  # as it was typed
    line: int
    start: int = -1  # its column or its position; with the line, this tells it from every other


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
    last_square: int | None = None  # of a table or an array with an entry for each square
    assumptions: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    owed: dict[tuple[int, int], Cell] = field(default_factory=dict)
    used: set[tuple[int, int]] = field(default_factory=set)

    def owe(self, cells: Iterable[Cell]) -> None:
        self.owed |= {(cell.line, cell.start): cell for cell in cells if words.has_digit(cell.text)}

    def use(self, cells: Iterable[Cell]) -> None:
        self.used.update((cell.line, cell.start) for cell in cells)

    def skip(self, what: str, cells: Iterable[Cell]) -> None:
        self.unread.append(what)
        self.use(cells)

    def settle(self) -> None:
        """Report the numbers that were neither used nor skipped."""
        left = [self.owed[place] for place in sorted(self.owed.keys() - self.used)]
        for line, cells in groupby(left, lambda cell: cell.line):
            self.unread.append(f"{listing(quote(cell.text) for cell in cells)} on line {line}")
        self.owed, self.used = {}, set()

    def square(self, cell: Cell) -> int:
        self.use([cell])
        if (number := words.in_column(cell.text)) is not None:
            return number
        if words.is_blank(cell.text):
            raise GameError("a jump has only one of its two squares", "Fill in the other.", line=cell.line)
        if re.fullmatch(r"[0-9]{1,3}[.,][0-9]{3}", cell.text):
            cause = f"{quote(cell.text)} may be a decimal or thousands"
            raise GameError(cause, "Write the square in plain digits.", line=cell.line)
        remedy = "Write a whole number: formulas and code are never run."
        raise GameError(f"{quote(cell.text)} is not a square", remedy, line=cell.line)

    def jump(self, first: int, second: int, role: str | None, kind: str | None, line: int) -> None:
        """`role` is what the file calls the first number."""
        if role in ("top", "bottom") and kind is None:
            cause = "a top and a bottom do not say whether this is a ladder or a snake"
            raise GameError(cause, "Add a `type` column, or head the columns `from` and `to`.", line=line)
        if role == "to" or (role, kind) in (("top", words.LADDER), ("bottom", words.SNAKE)):
            first, second = second, first
        self.pairs.append(Pair(first, second, kind, line))

    def state(self, label: str, value: str, line: int) -> bool:
        """Take `label: value` as the board's size, start or overshoot, if that is what it is."""
        key = words.fact_of(label)
        stated: int | str | None = words.whole(value)
        if key == "overshoot":
            stated = value.lower() if value.lower() in ("win", "stay", "bounce", "restart") else None
        elif key == "size" and (grid := re.fullmatch(r"([0-9]{1,4}) ?[x×] ?([0-9]{1,4})", value)):
            stated = int(grid[1]) * int(grid[2])
        if key is None or stated is None:
            return False
        if (earlier := self.facts.setdefault(key, stated)) != stated:
            if key != "size" or (side := min(int(earlier), int(stated))) ** 2 not in (earlier, stated):
                raise GameError(f"the {key} is given as both {earlier} and {stated}", "Keep one.", line=line)
            self.facts[key] = side**2
        return True
