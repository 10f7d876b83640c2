"""The answers of `tournament` and `strategies`. `_se` is a standard error, and an interval is a 95% one."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardodds.results.base import Result, to_plain
from boardodds.results.odds import Lengths
from boardodds.results.rows import ends
from boardodds.results.sampling import Interval
from boardodds.results.table import Table


@dataclass(frozen=True, kw_only=True)
class StrategyOdds:
    players: int  # how many play it in each game
    wins: int
    chance: float  # that one of its seats wins, as a share of all games
    chance_se: float
    chance_interval: Interval


@dataclass(frozen=True, kw_only=True)
class GroupOdds:
    """A group held whole at the first bankruptcy. By the end, the winner holds all that anyone did."""

    kind: str
    held: float  # by any player, as a share of the finished games
    held_se: float
    winner_held: float  # by the player who went on to win, likewise
    winner_held_se: float
    holder_wins: float | None  # as a share of the finished games in which it was held, if any
    holder_wins_se: float | None


@dataclass(frozen=True, kw_only=True)
class Fortune:
    """One player's mean money after each of `Fortunes.rounds`. A bankrupt player counts as 0."""

    cash: tuple[float, ...]
    cash_se: tuple[float | None, ...]  # None where one game is left
    worth: tuple[float, ...]  # cash, and deeds and buildings at cost, less mortgages
    worth_se: tuple[float | None, ...]


@dataclass(frozen=True, kw_only=True)
class Fortunes:
    """Money over time, in the games that are still being played."""

    rounds: tuple[int, ...]
    playing: tuple[float, ...]  # those games, as a share of all
    playing_se: tuple[float, ...]
    sides: Mapping[str, Fortune]  # by strategy, or from a position by player


@dataclass(frozen=True, kw_only=True)
class NoDeal:
    """The same games, if the parties to a trade never trade its groups with each other."""

    unfinished: int
    seats: tuple[float, ...]
    seats_se: tuple[float, ...]
    seats_interval: tuple[Interval, ...]
    change: tuple[float, ...]  # the chance with the trade, less this one
    change_se: tuple[float, ...]
    change_interval: tuple[Interval, ...]


@dataclass(frozen=True, kw_only=True)
class TradeOdds:
    """The same games with a trade made first. The lists are by seat."""

    transfers: tuple[str, ...]
    may_deal_anyway: bool  # the strategies can strike a like deal in the games without it
    unfinished: int
    seats: tuple[float, ...]
    seats_se: tuple[float, ...]
    seats_interval: tuple[Interval, ...]
    change: tuple[float, ...]  # the chance with the trade, less the chance when the strategies are left to it
    change_se: tuple[float, ...]
    change_interval: tuple[Interval, ...]
    no_deal: NoDeal | None = None  # a stored run may lack it

    @property
    def leading(self) -> NoDeal | TradeOdds:
        """Whose `change` the verdict goes by."""
        return self.no_deal or self


@dataclass(frozen=True, kw_only=True)
class Tournament(Result):
    """Whole games with money. The seats' chances sum to `finish`, and so do the strategies'."""

    method: str = "simulated"
    game: str
    players: int
    names: tuple[str, ...]  # by seat
    seating: tuple[str, ...]  # each seat's strategy in the first game
    rotates: bool  # false from a position
    assumptions: tuple[str, ...] = field(repr=False)
    seed: int
    games: int
    max_rounds: int
    unfinished: int  # the games cut off at the round limit
    undeveloped: int  # those of them in which no one then held a whole group of streets
    finish: float
    finish_se: float
    finish_interval: Interval
    seats: tuple[float, ...]
    seats_se: tuple[float, ...]
    seats_interval: tuple[Interval, ...]
    strategies: Mapping[str, StrategyOdds]
    turns: int  # played in all, over every seat of every game
    length: Lengths | None = field(default=None, repr=False)  # of the games that finish
    groups: Mapping[str, GroupOdds] | None = field(default=None, repr=False)
    fortunes: Fortunes = field(repr=False)
    trade: TradeOdds | None = None
    run_id: int | None = field(default=None, compare=False)

    def tables(self) -> dict[str, Table]:
        strategies = Table.of(
            {"strategy": name, "players": odds.players, "wins": odds.wins}
            | _estimate("chance", odds.chance, odds.chance_se, odds.chance_interval)
            for name, odds in self.strategies.items()
        )
        seats = Table.of(map(self._seat, range(self.players)))
        tables = {"strategies": strategies, "seats": seats}
        if not self.rotates:
            tables = {"seats": seats, "strategies": strategies}
        if self.length:
            tables |= {"rounds": self.length.rounds.table(), "turns": self.length.turns.table()}
        if self.groups:
            tables["groups"] = Table.of({"group": name} | to_plain(g) for name, g in self.groups.items())
        over_time = self.fortunes
        tables["fortunes"] = Table.of(
            {"round": round, "playing": over_time.playing[n], "side": side}
            | {key: values[n] for key, values in vars(fortune).items()}
            for n, round in enumerate(over_time.rounds)
            for side, fortune in over_time.sides.items()
        )
        return tables

    def _seat(self, n: int) -> dict[str, Any]:
        row: dict[str, Any] = {"seat": n + 1}
        if not self.rotates:
            row |= {"name": self.names[n], "strategy": self.seating[n]}
        row |= _estimate("chance", self.seats[n], self.seats_se[n], self.seats_interval[n])
        if trade := self.trade:
            row |= _estimate("traded", trade.seats[n], trade.seats_se[n], trade.seats_interval[n])
            row |= _estimate("change", trade.change[n], trade.change_se[n], trade.change_interval[n])
            if none := trade.no_deal:
                row |= _estimate("no_deal", none.seats[n], none.seats_se[n], none.seats_interval[n])
                row |= _estimate("no_deal_change", none.change[n], none.change_se[n], none.change_interval[n])
        return row


def _estimate(name: str, value: float, error: float, interval: Interval) -> dict[str, float]:
    return {name: value, f"{name}_se": error} | ends(name, interval)


@dataclass(frozen=True, kw_only=True)
class ShippedStrategy:
    name: str
    about: str
    file: str = field(repr=False)  # its YAML, to copy and change


@dataclass(frozen=True)
class Strategies(Result):
    strategies: tuple[ShippedStrategy, ...]

    def tables(self) -> dict[str, Table]:
        return {"strategies": Table.of({"name": s.name, "about": s.about} for s in self.strategies)}
