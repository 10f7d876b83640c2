"""One game, told roll by roll."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from boardodds.results.base import Result, keyed, to_plain
from boardodds.results.table import Table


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
    places: tuple[str, ...] | None = None  # every seat's place afterwards
    counters: Mapping[str, int] | None = None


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
    seed: int
    number: int  # the game's number in the seeded run, from 1
    outcome: str  # finished, stuck, cut off or out of throws
    winner: int | None
    rounds: int
    turns: int
    rolls: int
    steps: tuple[Step, ...] = field(repr=False)

    def lines(self) -> list[str]:
        from boardodds.present import play

        return play.lines(self)

    def tables(self) -> dict[str, Table]:
        return {"steps": Table.of(to_plain(self.steps))}

    def to_text(self, format: str, table: str | None = None) -> str:
        return "\n".join(self.lines()) + "\n" if format == "txt" else super().to_text(format, table)
