"""The answer of `solve` and `simulate`.

A field that ends in `_se` is a standard error, and one in `_interval` a 95% interval.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.results.base import Lazy, Result, keyed, may_wait, to_plain
from boardodds.results.best_value import BestValue
from boardodds.results.clipping import Clipping
from boardodds.results.course import (
    Course,
    Drama,
    Flow,
    MilestoneOdds,
    OptionUse,
    Payback,
    SeatCounter,
    Spread,
)
from boardodds.results.hits import Hit
from boardodds.results.length import Length, Unusual
from boardodds.results.lookups import ByPlace
from boardodds.results.places import BASES, CardDraw, HoldEntry, JumpUse, PlaceOdds, figure_of
from boardodds.results.rows import ends, flat
from boardodds.results.sampling import Interval
from boardodds.results.table import Table
from boardodds.results.transcript import LikeliestGame, Step


@dataclass(frozen=True, kw_only=True)
class Rolls:
    mean: float
    mean_se: float | None = None
    mean_fraction: str | None = None
    max: int | None = None


@dataclass(frozen=True)
class Lengths:
    rounds: Length  # the winner's turns
    turns: Length  # all seats' turns
    rolls: Rolls | None = None


@dataclass(frozen=True, kw_only=True)
class CounterOdds:
    """A counter at the end of a solo game that finishes."""

    mean: float
    mean_se: float | None = None
    width: int = 1  # each of `values` stands for this many, from it upwards
    values: tuple[int, ...] = field(repr=False)
    pmf: tuple[float, ...] = field(repr=False)
    at_least: tuple[float, ...] = field(repr=False)
    at_least_se: tuple[float, ...] | None = field(default=None, repr=False)
    at_least_interval: tuple[Interval, ...] | None = field(default=None, repr=False)


@dataclass(frozen=True, kw_only=True)
class Board:
    """What one token does on the board: for a solo game that surely finishes, or an endless one."""

    basis: str | None = None  # "per game" or "per roll"
    places: Mapping[str, PlaceOdds] | None = None
    tags: Mapping[str, PlaceOdds] | None = None
    jumps: tuple[JumpUse, ...] | None = None
    holds: tuple[HoldEntry, ...] | None = None
    cards: tuple[CardDraw, ...] | None = None
    rolls_per_turn: float | None = None
    rolls_per_turn_se: float | None = None
    rewards: Mapping[str, float] | None = None
    rewards_se: Mapping[str, float] | None = None
    counters: Mapping[str, CounterOdds] | None = None
    hit_games: int | None = None  # the simulated games that `hit` is counted in
    clipped: tuple[Clipping, ...] | None = None

    def __post_init__(self) -> None:
        if self.places:
            object.__setattr__(self, "places", ByPlace(self.places))


@dataclass(frozen=True, kw_only=True)
class Whereabouts:
    """Where one token, alone on the board, is after `n` turns or rolls. A finished token stays put."""

    n: int
    unit: str
    trials: int | None = None
    places: Mapping[str, float]
    places_se: Mapping[str, float] | None = None
    places_interval: Mapping[str, Interval] | None = None


@dataclass(frozen=True, kw_only=True)
class Reach:
    """The chance that a counter is at least `value`: when the game finishes, and after any roll.

    Both are shares of all games.
    """

    counter: str
    value: int
    at_end: float
    at_end_se: float | None = None
    ever: float
    ever_se: float | None = None
    at_end_interval: Interval | None = None
    ever_interval: Interval | None = None
    at_end_of_finished: float | None = None  # given where some games do not finish
    at_end_of_finished_se: float | None = None
    at_end_of_finished_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Ranking:
    by: str
    places: tuple[str, ...]


@may_wait("assumptions", "unusual")
@dataclass(frozen=True, kw_only=True)
class Odds(Result):
    """Exact or simulated odds. What does not apply to the game is None."""

    method: str
    game: str
    players: int
    start: tuple[str, ...] = keyed("from")
    assumptions: tuple[str, ...] = field(repr=False)
    policies: tuple[str, ...] | None = None  # by seat, in a game with choices
    best: BestValue | None = None  # where a seat plays `best` or `best-alone`
    seed: int | None = None
    games: int | None = None
    rolls: int | None = None
    burn_in: int | None = None  # the fewest uncounted rolls that begin each stream of an endless game
    settled: bool | None = None  # whether those were enough to forget the start
    max_turns: int | None = None
    unfinished: int | None = None
    stuck: int | None = None  # those of `unfinished` that could never have finished
    finish: float | None = None
    finish_se: float | None = None
    finish_interval: Interval | None = None
    ended: float | None = None  # won or not; given where a game can end with no winner, or by its score
    ended_se: float | None = None
    ended_interval: Interval | None = None
    seats: tuple[float, ...] | None = None
    seats_se: tuple[float, ...] | None = None
    seats_interval: tuple[Interval, ...] | None = None
    scores: tuple[Spread, ...] | None = field(default=None, repr=False)  # by seat, over the games that end
    length: Lengths | None = None
    shortest: tuple[Step, ...] | None = field(default=None, repr=False)
    likeliest: LikeliestGame | None = None
    unusual: Unusual | None = None
    reach: tuple[Reach, ...] | None = None
    hits: tuple[Hit, ...] | None = None
    after: Whereabouts | None = field(default=None, repr=False)
    top: Ranking | None = None
    run_id: int | None = field(default=None, compare=False)
    _board: Lazy[Board] = keyed("", default=Lazy(Board), repr=False)
    _course: Lazy[Course] = keyed("", default=Lazy(Course), repr=False)

    @property
    def cut_off(self) -> int:
        """The simulated games that hit the turn limit."""
        return (self.unfinished or 0) - (self.stuck or 0)

    @property
    def lost(self) -> float:
        """The share of games that end with no winner."""
        gap = 0.0 if self.ended is None else self.ended - (self.finish or 0)
        return gap if gap > 1e-12 else 0.0

    @property
    def course(self) -> Course:
        """The figures of counters, milestones, choices and drama. They are computed on first use."""
        return self._course.value

    @property
    def seat_counters(self) -> tuple[SeatCounter, ...] | None:
        return self.course.seat_counters

    @property
    def flows(self) -> tuple[Flow, ...] | None:
        return self.course.flows

    @property
    def payback(self) -> tuple[Payback, ...] | None:
        return self.course.payback

    @property
    def milestones(self) -> tuple[MilestoneOdds, ...] | None:
        return self.course.milestones

    @property
    def choices(self) -> tuple[OptionUse, ...] | None:
        return self.course.choices

    @property
    def drama(self) -> Drama | None:
        return self.course.drama

    @property
    def board(self) -> Board:
        """The figures by place, tag, jump, hold, card and counter. They are computed on first use."""
        return self._board.value

    @property
    def places(self) -> Mapping[str, PlaceOdds] | None:
        return self.board.places

    @property
    def tags(self) -> Mapping[str, PlaceOdds] | None:
        return self.board.tags

    @property
    def jumps(self) -> tuple[JumpUse, ...] | None:
        return self.board.jumps

    @property
    def holds(self) -> tuple[HoldEntry, ...] | None:
        return self.board.holds

    @property
    def cards(self) -> tuple[CardDraw, ...] | None:
        return self.board.cards

    @property
    def basis(self) -> str | None:
        return self.board.basis

    @property
    def rewards(self) -> Mapping[str, float] | None:
        return self.board.rewards

    @property
    def counters(self) -> Mapping[str, CounterOdds] | None:
        return self.board.counters

    @property
    def clipped(self) -> tuple[Clipping, ...] | None:
        return self.board.clipped

    @property
    def rolls_per_turn(self) -> float | None:
        return self.board.rolls_per_turn

    def ranked(self, n: int = 10, by: str = "rest") -> dict[str, PlaceOdds]:
        """The `n` places that lead on one of `BASES`."""
        if not (places := self.places):
            cause = "this result has no figures by place"
            raise BoardOddsError(cause, "They need an endless game, or a solo one that surely finishes.")
        bases = [b for b in BASES if any(figure_of(place, b).value is not None for place in places.values())]
        if by not in bases:
            raise BoardOddsError(f"this game's places cannot be ranked by {quote(by)}", suggest(by, bases))
        # Figures that differ only by rounding stay in the board's order.
        rounded = {key: float(f"{figure_of(place, by).value or 0:.11e}") for key, place in places.items()}
        order = sorted(places, key=lambda place: -rounded[place])
        return {place: places[place] for place in order[:n]}

    def summary(self) -> dict[str, Any]:
        """The headline figures, as one flat record."""
        record: dict[str, Any] = {"finish": self.finish, "finish_se": self.finish_se}
        if self.length:
            rounds, turns = self.length.rounds, self.length.turns
            record |= {"mean_rounds": rounds.mean, "mean_rounds_se": rounds.mean_se, "sd_rounds": rounds.sd}
            record |= {"median_rounds": rounds.median, "min_rounds": rounds.min, "max_rounds": rounds.max}
            record |= {"mean_turns": turns.mean, "mean_turns_se": turns.mean_se}
        if self.seats and self.players > 1:
            record |= {"first_seat": self.seats[0], "first_seat_se": self.seats_se and self.seats_se[0]}
        if self.finish is None:
            ((place, odds),) = self.ranked(1).items()
            record |= {
                "rolls_per_turn": self.rolls_per_turn,
                "rolls_per_turn_se": self.board.rolls_per_turn_se,
            }
            record |= {"top_place": place, "top_rest": odds.rest, "top_rest_se": odds.rest_se}
        record |= {"ended": self.ended, "ended_se": self.ended_se}
        if self.scores:
            record |= {"first_score": self.scores[0].mean, "first_score_se": self.scores[0].mean_se}
        for reach in self.reach or ():
            goal = f"{reach.counter}_{reach.value}"
            record |= {f"ends_{goal}": reach.at_end, f"ends_{goal}_se": reach.at_end_se}
            record |= {f"ever_{goal}": reach.ever, f"ever_{goal}_se": reach.ever_se}
        record |= self.course.summary()
        record |= {"games": self.games, "rolls": self.rolls, "unfinished": self.unfinished, "seed": self.seed}
        if self.settled is False:
            record["settled"] = False
        return {key: value for key, value in record.items() if value is not None}

    def tables(self) -> dict[str, Table]:
        board, tables = self.board, {}
        if self.top:
            tables["top"] = _by_key("place", self.ranked(len(self.top.places), self.top.by))
        if self.after:
            errors, intervals = self.after.places_se, self.after.places_interval or {}
            tables["after"] = Table.of(
                {"place": place, "chance": chance}
                | ({"chance_se": errors[place]} if errors else {})
                | ends("chance", intervals.get(place))
                for place, chance in self.after.places.items()
            )
        if self.length and self.length.rounds.pmf:  # the mean alone has none
            tables |= {"rounds": self.length.rounds.table(), "turns": self.length.turns.table()}
        if board.places:
            tables["places"] = _by_key("place", board.places)
        if board.tags:
            tables["tags"] = _by_key("tag", board.tags)
        listed = {"jumps": board.jumps, "holds": board.holds, "cards": board.cards, "clipped": board.clipped}
        tables |= {name: Table.of(map(flat, rows)) for name, rows in listed.items() if rows}
        if board.counters:
            tables["counters"] = Table.of(
                {"counter": name, "value": value, "pmf": pmf, "at_least": at_least}
                for name, odds in board.counters.items()
                for value, pmf, at_least in zip(odds.values, odds.pmf, odds.at_least, strict=True)
            )
        if self.hits:
            tables["hits"] = Table.of(to_plain(self.hits))
        tables["summary"] = Table.of([self.summary()])
        if self.seats:
            errors_by_seat = self.seats_se or [math.nan] * self.players
            tables["seats"] = Table.of(
                {"seat": seat + 1, "wins": wins, "wins_se": errors_by_seat[seat]}
                | ends("wins", self.seats_interval[seat] if self.seats_interval else None)
                | ({"policy": self.policies[seat]} if self.policies else {})
                for seat, wins in enumerate(self.seats)
            )
        if self.scores:
            tables["scores"] = Table.of({"seat": n, **score.row()} for n, score in enumerate(self.scores, 1))
        return tables | self.course.tables()


def _by_key(column: str, figures: Mapping[str, PlaceOdds]) -> Table:
    return Table.of({column: key, **flat(odds)} for key, odds in figures.items())
