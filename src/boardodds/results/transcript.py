"""One game, told roll by roll."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardodds.results.base import Result, keyed, to_plain
from boardodds.results.table import Table

_FOR_DRAWING = ("pieces", "seat_counters", "by_square")


@dataclass(frozen=True, kw_only=True, slots=True)
class Pick:
    """A choice that was made. An option is its key; for a fork or a piece, a square."""

    choice: str
    option: str
    open: tuple[str, ...]


@dataclass(frozen=True, kw_only=True, slots=True)
class Step:
    """A roll, or a missed turn. Seats and rounds count from 1."""

    round: int
    seat: int
    roll: int | None  # the throw's sum; None for a missed turn
    start: str = keyed("from")
    via: tuple[str, ...]  # the transits
    end: str = keyed("to")
    text: str
    why: str | None = None  # what the text leaves unsaid: why the token moved twice, or stayed
    picks: tuple[Pick, ...] | None = None

    # The table afterwards.
    places: tuple[str, ...] | None = None  # by seat; pieces are joined by +
    pieces: tuple[tuple[str, ...], ...] | None = None  # by seat
    counters: Mapping[str, int] | None = None  # the mover's; one that is kept by square is summed
    seat_counters: tuple[Mapping[str, int], ...] | None = None
    by_square: tuple[Mapping[str, Mapping[str, int]], ...] | None = None  # by seat: those not at their start
    out: tuple[int, ...] | None = None  # the seats that are


@dataclass(frozen=True, kw_only=True)
class Offer:
    """An open option."""

    option: str  # as a pick names it
    name: str
    to: str | None = None  # where a piece would go, or the next square from a fork


@dataclass(frozen=True, kw_only=True)
class Decision:
    """A choice that is still to be made."""

    round: int
    seat: int
    choice: str
    options: tuple[Offer, ...]
    so_far: Step | None = None  # the roll up to here


@dataclass(frozen=True, kw_only=True)
class LikeliestGame:
    """Of all the runs of throws and draws that finish a solo game, one with the greatest chance."""

    probability: float
    log10_probability: float  # for a chance that is too small for a float
    steps: tuple[Step, ...] = field(repr=False)


@dataclass(frozen=True, kw_only=True)
class Transcript(Result):
    formats = ("json", "csv", "tsv", "md", "txt")

    game: str
    players: int
    start: tuple[str, ...] = keyed("from")
    policies: tuple[str, ...] | None = None  # by seat, in a game with choices
    humans: tuple[int, ...] | None = None  # the seats whose choices only picks make
    seed: int
    number: int  # the game's number in the seeded run, from 1
    outcome: str  # finished, no winner, stuck, cut off, out of throws or waiting
    winner: int | None
    winners: tuple[int, ...] | None = None  # in its place, where the win is shared
    scores: tuple[int, ...] | None = None  # by seat
    rounds: int
    turns: int
    rolls: int
    unused_picks: tuple[str, ...] | None = None
    waiting: Decision | None = None
    steps: tuple[Step, ...] = field(repr=False)

    def lines(self) -> list[str]:
        from boardodds.present import play

        return play.lines(self)

    def tables(self) -> dict[str, Table]:
        return {"steps": Table.of([_row(step) for step in self.steps])}

    def to_text(self, format: str, table: str | None = None) -> str:
        return "\n".join(self.lines()) + "\n" if format == "txt" else super().to_text(format, table)


def _row(step: Step) -> dict[str, Any]:
    row = {key: value for key, value in to_plain(step).items() if key not in (*_FOR_DRAWING, "why")}
    if step.picks:
        row["picks"] = [pick.option for pick in step.picks]
    return row
