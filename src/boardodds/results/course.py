"""The course of a game: its scores, counters, milestones, choices and drama."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from boardodds.results.lookups import Quantiles
from boardodds.results.rows import flat
from boardodds.results.sampling import Interval
from boardodds.results.table import Table

BAND = (0.1, 0.9)  # the quantiles between which a counter is shown, round by round


@dataclass(frozen=True, kw_only=True)
class Spread:
    """A whole number that varies from game to game. Where only its mean is known, the rest is None."""

    mean: float
    mean_se: float | None = None
    sd: float | None = None
    min: int | None = None
    max: int | None = None
    quantiles: Mapping[str, int] | None = None
    quantiles_interval: Mapping[str, tuple[int | None, ...]] | None = field(default=None, repr=False)
    width: int | None = None  # each of `values` stands for this many, from it upwards
    values: tuple[int, ...] | None = field(default=None, repr=False)
    pmf: tuple[float, ...] | None = field(default=None, repr=False)

    def __post_init__(self) -> None:
        if self.quantiles:
            object.__setattr__(self, "quantiles", Quantiles(self.quantiles))

    def row(self, prefix: str = "") -> dict[str, Any]:
        row = {"mean": self.mean, "mean_se": self.mean_se, "sd": self.sd, "min": self.min, "max": self.max}
        row |= {f"q{share}": value for share, value in (self.quantiles or {}).items()}
        return {prefix + key: value for key, value in row.items() if value is not None}


@dataclass(frozen=True, kw_only=True)
class ByRound:
    """A counter after each of `rounds`, over all games. One that is over keeps its last value."""

    rounds: tuple[int, ...]  # 0 is the start
    mean: tuple[float, ...]
    mean_se: tuple[float, ...] | None = None
    low: tuple[int, ...] | None = None  # the ends of `BAND`
    high: tuple[int, ...] | None = None
    games: int | None = None  # the simulated games that it is counted in

    def rows(self) -> list[dict[str, Any]]:
        lists = {"round": self.rounds, "mean": self.mean, "mean_se": self.mean_se}
        known = {
            key: values for key, values in (lists | {"low": self.low, "high": self.high}).items() if values
        }
        return [dict(zip(known, row, strict=True)) for row in zip(*known.values(), strict=True)]


@dataclass(frozen=True, kw_only=True)
class SeatCounter:
    """One seat's counter. One that is kept by square is summed over the squares."""

    counter: str
    seat: int | None  # from 1; None for one that the table shares
    at_end: Spread | None = None  # over the games that end, won or not
    by_round: ByRound | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Flow:
    """What one source adds to a counter and takes from it, for a player in a game.

    For a shared counter it is the table's, and in an endless game it is per roll.
    """

    counter: str
    source: str  # square, passing, card, option, milestone, roll, before_roll, again, meeting, ...
    detail: tuple[str, ...]  # a square; a deck and card; a choice and option; a counter and value
    label: str
    tag: str | None = None  # the first that its square has
    gained: float
    gained_se: float | None = None
    lost: float
    lost_se: float | None = None


@dataclass(frozen=True, kw_only=True)
class Payback:
    """How much of a counter that pays for rolls is won back."""

    counter: str
    won: float
    spent: float
    ratio: float
    ratio_se: float | None = None


@dataclass(frozen=True, kw_only=True)
class MilestoneOdds:
    counter: str
    value: int
    share: float  # of the players in all games
    share_se: float | None = None
    share_interval: Interval | None = None
    round: Spread | None = None  # in which those who reach it do so


@dataclass(frozen=True, kw_only=True)
class OptionUse:
    """The mean times in a game that a seat has an option open, and takes it; per roll if it is endless."""

    choice: str
    option: str
    name: str
    seat: int
    open: float
    open_se: float | None = None
    taken: float
    taken_se: float | None = None
    share: float | None  # of the times that it is open
    share_se: float | None = None


@dataclass(frozen=True, kw_only=True)
class Leader:
    """How often the leader after a round wins, in the games that go on from there and are won."""

    round: int
    going: float  # the share of all won games that these are
    wins: float
    wins_se: float | None = None
    wins_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Drama:
    by: str  # what a lead is measured in: score or progress
    leader: tuple[Leader, ...] | None = field(default=None, repr=False)
    lead_changes: Spread | None = None
    margin: Spread | None = None
    longest_turn: Spread | None = None  # in rolls

    def spreads(self) -> dict[str, Spread]:
        named = {"lead_changes": self.lead_changes, "margin": self.margin, "longest_turn": self.longest_turn}
        return {name: spread for name, spread in named.items() if spread}


@dataclass(frozen=True, kw_only=True)
class Course:
    """What does not apply to the game, or was not worked out, is None."""

    course_games: int | None = None  # the first games of a simulation, in which most of these are counted
    seat_counters: tuple[SeatCounter, ...] | None = None
    flows: tuple[Flow, ...] | None = None
    payback: tuple[Payback, ...] | None = None
    milestones: tuple[MilestoneOdds, ...] | None = None
    choices: tuple[OptionUse, ...] | None = None
    drama: Drama | None = None

    def summary(self) -> dict[str, Any]:
        """Empty for a race with no milestones, options or score, whose headlines are its length and seats."""
        record: dict[str, Any] = {}
        if not (self.milestones or self.choices or (self.drama and self.drama.by == "score")):
            return record
        for back in self.payback or ():
            record |= {f"payback_{back.counter}": back.ratio, f"payback_{back.counter}_se": back.ratio_se}
        for milestone in self.milestones or ():
            key = f"milestone_{milestone.counter}_{milestone.value}"
            record |= {key: milestone.share, f"{key}_se": milestone.share_se}
        for name, spread in self.drama.spreads().items() if self.drama else ():
            record |= {name: spread.mean, f"{name}_se": spread.mean_se}
        return record

    def tables(self) -> dict[str, Table]:
        counters, drama = self.seat_counters or (), self.drama or Drama(by="")
        records = {
            "seat_counters": [
                {"counter": own.counter, "seat": own.seat, **own.at_end.row()}
                for own in counters
                if own.at_end
            ],
            "by_round": [
                {"counter": own.counter, "seat": own.seat, **row}
                for own in counters
                for row in (own.by_round.rows() if own.by_round else ())
            ],
            "flows": [flat(flow) | {"detail": " ".join(flow.detail)} for flow in self.flows or ()],
            "payback": [flat(back) for back in self.payback or ()],
            "milestones": [
                flat(replace(goal, round=None)) | (goal.round.row("round_") if goal.round else {})
                for goal in self.milestones or ()
            ],
            "choices": [flat(use) for use in self.choices or ()],
            "drama": [{"figure": name, **spread.row()} for name, spread in drama.spreads().items()],
            "leader": [flat(leader) for leader in drama.leader or ()],
        }
        return {name: Table.of(rows) for name, rows in records.items() if rows}
