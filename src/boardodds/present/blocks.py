"""What a presenter gives, and every renderer can draw. A sentence may be a phrase that names an option."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, ClassVar, Literal

from boardodds import limits
from boardodds.errors import counted, shorten
from boardodds.game.model import Game
from boardodds.present.wording import (
    capital,
    chance_between,
    estimate,
    length_between,
    number,
    points,
    signed,
)
from boardodds.results.odds import Odds
from boardodds.results.table import Table, cell_text

MOST_ROWS = limits.TABLE_ROWS  # of a table on a page
SIDE_BY_SIDE = 6  # columns of figures, before they go on in another table
_MOST_LETTERS = 400


@dataclass(frozen=True, kw_only=True)
class View:
    """What the reader asked to see, and what the result itself does not know."""

    top: int | None = None  # the rows of a ranking, if not the presenter's own number
    full: bool = False  # a page has room for whole tables
    exact: Odds | None = None  # to stand beside a simulation
    places: Sequence[str] = ()  # that get a figure of their own
    counters: bool = True  # False for a game without any, where looking would compute every place's figures
    game: Game | None = None  # to tell which of its figures are still missing

    @classmethod
    def of(cls, game: Game, **asked: Any) -> View:
        return cls(game=game, counters=bool(game.rules.counters), **asked)


@dataclass(frozen=True)
class Figure:
    """One number, read as: label, value, unit. A headline is also a tile, and a column of a comparison."""

    key: str
    label: str
    value: float | None
    unit: str = ""
    error: float | None = None
    chance: bool = False
    headline: bool = False
    digits: int = 4  # in a table
    words: str = ""  # in place of the value, as for a range
    singular: str = ""  # the unit of a value of 1
    interval: Sequence[Any] | None = None  # of a simulated chance or quantile

    @classmethod
    def games(cls, key: str, label: str, count: int) -> Figure:
        return cls(key, label, count, "games", singular="game")

    @property
    def known(self) -> bool:
        return self.value is not None and math.isfinite(self.value)

    @property
    def text(self) -> str:
        return self._written(4)

    @property
    def precise(self) -> str:
        if self.chance and self.interval:
            return chance_between(self.value, self.interval)
        return self._written(self.digits)

    @property
    def units(self) -> str:
        """The unit, agreeing with the value."""
        return self.singular if self.singular and self.text == "1" else self.unit

    @property
    def heading(self) -> str:
        return f"{self.label} ({self.unit})" if self.unit else self.label

    def change_from(self, other: Figure) -> str:
        if self.value is None or other.value is None or not (self.known and other.known):
            return ""
        gap = self.value - other.value
        if abs(gap) <= 1e-9 * abs(other.value):
            return "same"
        return f"{points(gap, digits=2)} points" if self.chance else signed(gap)

    def _written(self, digits: int) -> str:
        if self.words:
            return self.words
        if self.chance:
            return estimate(self.value, self.error, self.interval, digits)
        if self.interval:
            return length_between(self.value, self.interval)
        return number(self.value, self.error, digits)


@dataclass(frozen=True)
class Title:
    kind: ClassVar[str] = "title"

    text: str

    @classmethod
    def of(cls, game: str, players: int, how: str) -> Title:
        return cls(f"{game}, {counted(players, 'player')} ({how})")


@dataclass(frozen=True)
class Sentence:
    kind: ClassVar[str] = "sentence"

    text: str
    tone: Literal["plain", "aside", "warning"] = "plain"


@dataclass(frozen=True)
class Bullets:
    kind: ClassVar[str] = "bullets"

    title: str
    items: Sequence[str]


@dataclass(frozen=True)
class Listing:
    """Lines whose spacing matters."""

    kind: ClassVar[str] = "listing"

    lines: Sequence[str]

    @classmethod
    def of(cls, file: str) -> Listing:
        return cls(file.rstrip("\n").expandtabs().split("\n"))


@dataclass(frozen=True)
class Tiles:
    """Headline figures. The terminal leaves them out, so a table or a sentence must give them too."""

    kind: ClassVar[str] = "tiles"

    figures: Sequence[Figure]
    beside: Mapping[str, Figure] = field(default_factory=dict)  # by key: those pinned, or the exact ones

    @classmethod
    def of(cls, figures: Iterable[Figure], beside: Iterable[Figure] = ()) -> Tiles:
        return cls([figure for figure in figures if figure.headline], {other.key: other for other in beside})


@dataclass(frozen=True)
class Grid:
    """A table with its figures written out."""

    kind: ClassVar[str] = "grid"

    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    note: str = ""
    words: Sequence[int] = (0,)  # the columns that hold words, and not figures
    shares: Sequence[float] = ()  # a bar for each row; a negative one is coloured apart
    ids: Sequence[Any] = ()  # what each row is about, where the studio has a button for it

    @classmethod
    def of(
        cls,
        title: str,
        header: Sequence[str],
        rows: Iterable[Sequence[Any]],
        note: str = "",
        most: int = MOST_ROWS,
        **options: Any,
    ) -> Grid:
        """From cells of any type. Its note says what is left out."""
        kept = list(islice(rows, most + 1))
        if len(kept) > most:
            note += f" Only the first {most:,} rows are shown."
        if len(header) > limits.TABLE_COLUMNS:
            note += f" Only the first {limits.TABLE_COLUMNS} columns are shown."
        cells = [[_cell(cell) for cell in row[: limits.TABLE_COLUMNS]] for row in (header, *kept[:most])]
        return cls(title, cells[0], cells[1:], note.strip(), **options)

    @classmethod
    def by_column(
        cls, title: str, columns: Mapping[str, Sequence[Any]], note: str = "", **options: Any
    ) -> Grid:
        """From each heading's cells, for a table whose columns depend on the game."""
        return cls.of(title, list(columns), zip(*columns.values(), strict=True), note, **options)

    @classmethod
    def from_table(cls, table: Table, most: int = 25) -> Grid:
        words = [n for n in range(len(table.columns)) if any(isinstance(row[n], str) for row in table.rows)]
        return cls.of("", table.columns, table.rows, most=most, words=words)


Block = Title | Sentence | Bullets | Listing | Tiles | Grid


def figure_grid(columns: Mapping[str, Iterable[Figure]], title: str = "", note: str = "") -> Grid:
    """A row for each figure, and a column for each set of figures, by its heading."""
    by_key = [{figure.key: figure for figure in figures} for figures in columns.values()]
    rows = []
    for key in dict.fromkeys(key for figures in by_key for key in figures):
        alike = [figures[key] for figures in by_key if key in figures]
        fullest = max(alike, key=lambda figure: len(figure.heading))  # it may say which games it is about
        unit = fullest.units if len(alike) == 1 else fullest.unit
        cells = [figures[key].precise if key in figures else "" for figures in by_key]
        rows.append([capital(fullest.label), *cells, unit])
    return Grid.of(title, ["", *columns, ""], rows, note, most=len(rows), words=(0, len(columns) + 1))


def notes(sentences: Iterable[str]) -> Iterator[Sentence]:
    return (Sentence("Note: " + sentence + ".") for sentence in sentences)


def closing(assumptions: Sequence[str], run_id: int | None = None) -> Iterator[Block]:
    if run_id:
        yield Sentence(f"Stored as run {run_id}.")
    if assumptions:
        yield Bullets("Assumes", assumptions)


def _cell(cell: Any) -> str:
    if isinstance(cell, float) and math.isfinite(cell):
        return number(cell)
    return shorten(cell_text(cell), _MOST_LETTERS)
