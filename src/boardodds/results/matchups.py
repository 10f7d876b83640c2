"""The answer of `matchups`: how each policy fares against each other, with seats rotated."""

from __future__ import annotations

from dataclasses import dataclass, field

from boardodds.results.base import Result
from boardodds.results.rows import flat
from boardodds.results.sampling import Interval
from boardodds.results.table import Table


@dataclass(frozen=True, kw_only=True)
class Matchup:
    """One player of `policy` among rivals who all play `against`, averaged over the seats."""

    policy: str
    against: str | None  # None in a solo game
    method: str  # exact, or simulated if any seating was
    value: float | None  # None for mean turns, where no game finishes
    value_se: float | None = None
    value_interval: Interval | None = None
    finish: float  # the share of games that someone wins
    seats: tuple[float | None, ...]  # the value from each seat
    games: int | None = None


@dataclass(frozen=True, kw_only=True)
class PolicyRank:
    """The mean of a policy's matchups."""

    policy: str
    value: float | None
    value_se: float | None = None


@dataclass(frozen=True, kw_only=True)
class Matchups(Result):
    game: str
    players: int
    measure: str  # wins; or in a solo game score, finish or turns
    ranking: tuple[PolicyRank, ...]  # the strongest first
    matchups: tuple[Matchup, ...]
    seed: int | None = None
    assumptions: tuple[str, ...] = field(repr=False)

    def tables(self) -> dict[str, Table]:
        rows = []
        for matchup in self.matchups:
            row = flat(matchup)
            by_seat = {f"seat_{seat}": value for seat, value in enumerate(row.pop("seats"), 1)}
            rows.append(row | by_seat)
        return {"matchups": Table.of(rows), "ranking": Table.of(map(flat, self.ranking))}
