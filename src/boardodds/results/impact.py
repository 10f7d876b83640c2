"""The answer of `impact`: what each jump, square, card and new jump does. Lengths are in turns."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, fields

from boardodds.results.base import Result, keyed, to_plain
from boardodds.results.table import Table

Matrix = tuple[tuple[float | None, ...], ...]


def kind_of(foot: int, end: int) -> str:
    return "ladder" if end > foot else "chute"


@dataclass(frozen=True, kw_only=True)
class Jump:
    start: int = keyed("from")
    end: int = keyed("to")
    kind: str


@dataclass(frozen=True, kw_only=True)
class JumpImpact(Jump):
    uses: float  # the mean in a game, or per roll in an endless one
    hit: float | None = None  # the share of games that use it
    mean_without: float | None = None
    effect: float | None = None  # the turns that it adds: the mean with it, less the mean without
    finish_without: float | None = None
    finish_effect: float | None = None  # what it adds to the chance of finishing


@dataclass(frozen=True, kw_only=True)
class Removal:
    """The game without one part. A figure is NaN where the game would then break the rules."""

    mean_without: float | None = None
    effect: float | None = None  # the turns that the part adds
    finish_without: float | None = None
    finish_effect: float | None = None
    rewards_effect: Mapping[str, float] | None = None  # what it adds to each reward's mean


@dataclass(frozen=True, kw_only=True)
class SquareImpact(Removal):
    square: int
    name: str
    when: str  # land or pass
    arrivals: float | None = None  # on landing: the mean in a game, or per roll in an endless one


@dataclass(frozen=True, kw_only=True)
class CardImpact(Removal):
    """All the copies of a card."""

    deck: str
    card: str
    name: str
    draws: float


@dataclass(frozen=True, kw_only=True)
class Surprise(Jump):
    """A ladder that would lengthen the game, or a chute that would shorten it."""

    mean: float
    change: float
    finish: float
    finish_change: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Additions:
    """Each matrix is indexed [from][to], and holds None where that jump cannot be added."""

    change: Matrix  # in the mean; also None where no game would finish
    finish: Matrix | None = None  # given only if some jump changes the chance of finishing


@dataclass(frozen=True, kw_only=True)
class Impact(Result):
    game: str
    assumptions: tuple[str, ...]
    finish: float | None = None  # None in an endless game
    mean: float | None = None
    jumps: tuple[JumpImpact, ...]  # in order of their first square
    added: Additions | None = None
    surprises: tuple[Surprise, ...] | None = None  # the largest first
    surprise_count: int | None = None  # those too small to be listed included
    left_out: int | None = None  # jumps that would surprise only by changing which games finish
    squares: tuple[SquareImpact, ...] | None = None
    cards: tuple[CardImpact, ...] | None = None
    notes: tuple[str, ...] = ()

    @property
    def has_parts(self) -> bool:
        """Whether the game has any jump, square with effects or card."""
        return bool(self.jumps or self.squares or self.cards)

    def tables(self) -> dict[str, Table]:
        tables = {"jumps": jump_table(self.jumps)}
        for name, parts in (("squares", self.squares), ("cards", self.cards)):
            if parts:
                tables[name] = Table.of(map(_part_row, parts))
        if self.surprises is not None:
            tables["surprises"] = jump_table(self.surprises)
        if self.added:
            rows = tuple((foot, *row) for foot, row in enumerate(self.added.change))
            tables["added"] = Table(("from", *map(str, range(len(rows)))), rows)
        return tables


def _part_row(part: Removal) -> dict[str, object]:
    """The part's own columns, then those of the game without it, with one for each reward."""
    row = to_plain(part)
    rewards = {f"{name}_effect": effect for name, effect in row.pop("rewards_effect", {}).items()}
    without = {field.name: row.pop(field.name) for field in fields(Removal) if field.name in row}
    return {**row, **without, **rewards}


def jump_table(jumps: tuple[Jump, ...]) -> Table:
    return Table.of(to_plain(jumps)) if jumps else Table(("from", "to", "kind"), ())
