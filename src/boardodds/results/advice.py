"""The answer of `advise`. `_se` is a standard error, and an interval is a 95% one."""

from __future__ import annotations

from dataclasses import dataclass, field

from boardodds.results.base import Result, keyed
from boardodds.results.rows import flat
from boardodds.results.sampling import Interval
from boardodds.results.table import Table
from boardodds.results.tournament import TradeOdds
from boardodds.results.transcript import Step


@dataclass(frozen=True, kw_only=True)
class RankedOption:
    """Differences between simulated options are paired: every option plays the same seeds."""

    option: str
    name: str
    value: float  # in the advice's `unit`
    value_se: float | None = None
    value_interval: Interval | None = None
    behind: float  # how much worse than the first option
    behind_se: float | None = None
    behind_interval: Interval | None = None
    too_close: bool  # to the first, to say which is better
    unfinished: int | None = None  # of its games: those that were stuck or cut off

    # With money.
    cost: int | None = None
    change: float | None = None  # its value, less that of doing nothing
    change_se: float | None = None
    change_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class Advice(Result):
    method: str  # exact (perfect play) or simulated
    game: str
    players: int
    start: tuple[str, ...] = keyed("from")
    names: tuple[str, ...] | None = None  # with money: the players', by seat
    policies: tuple[str, ...]  # by seat: how play goes on. With money, the strategies.
    seat: int  # the mover's
    choice: str | None = None
    unit: str  # chance of winning, chance of finishing, mean score or mean turns
    options: tuple[RankedOption, ...]  # the best first
    too_close: bool  # some other option may be as good as the first
    gap: float | None = None
    games: int | None = None  # for each option
    seed: int | None = None
    trade: TradeOdds | None = None
    assumptions: tuple[str, ...] = field(repr=False)
    steps: tuple[Step, ...] = field(default=(), repr=False)  # up to the choice; the last may be half done

    def tables(self) -> dict[str, Table]:
        return {"options": Table.of(flat(option) | {"unit": self.unit} for option in self.options)}
