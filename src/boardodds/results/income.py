"""The answer of `income`. Income is money from one opponent's roll, and a payback is in such rolls."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field

from boardodds.results.base import Result, to_plain
from boardodds.results.lookups import ByPlace
from boardodds.results.table import Table


@dataclass(frozen=True, kw_only=True)
class Steps:
    """Lists with an entry for each of `levels`. A step that never repays its cost has an infinite payback."""

    name: str
    kind: str  # street, station or utility
    levels: tuple[str, ...]
    income: tuple[float, ...]
    cost: tuple[float, ...]  # the step's extra cost
    gain: tuple[float, ...]  # the step's extra income, counting what it adds to the group's other deeds
    payback: tuple[float, ...]  # cost / gain
    income_per_round: tuple[float, ...]  # from all opponents
    payback_rounds: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class PropertyIncome(Steps):
    group: str
    price: int
    rest: float  # the rests here, per roll


@dataclass(frozen=True, kw_only=True)
class GroupIncome(Steps):
    squares: tuple[int, ...]
    invested: tuple[float, ...]  # all that has been spent to reach each level
    total_payback: tuple[float, ...]  # invested / income


@dataclass(frozen=True, kw_only=True)
class Buy:
    """One step that money can buy."""

    name: str
    group: str
    square: int | None = None
    step: str
    cost: float
    gain: float
    payback: float
    payback_rounds: float
    affordable: bool | None = None


@dataclass(frozen=True, kw_only=True)
class CashFlow:
    """A player's mean gain in one of its rolls, while each rival makes one too. Payments are negative."""

    player: str
    net: float  # the sum of the rest
    rent_received: float
    rent_paid: float
    salary: float
    cards: float
    taxes: float  # and fines
    pot: float


@dataclass(frozen=True, kw_only=True)
class Income(Result):
    method: str = "exact"
    game: str
    opponents: int
    rolls_per_turn: float
    player: str | None = None  # whose next buys `ranking` lists
    assumptions: tuple[str, ...] = field(repr=False)
    cash_flow: tuple[CashFlow, ...] | None = None  # by seat of a position
    properties: Mapping[str, PropertyIncome] = field(repr=False)  # by square
    groups: Mapping[str, GroupIncome] = field(repr=False)
    ranking: tuple[Buy, ...] = field(repr=False)  # the quickest payback first

    def __post_init__(self) -> None:
        object.__setattr__(self, "properties", ByPlace(self.properties))

    def tables(self) -> dict[str, Table]:
        lists = ("income", "cost", "gain", "payback", "income_per_round", "payback_rounds")
        properties = Table.of(
            {"square": int(square), "name": deed.name, "group": deed.group, "level": level}
            | {key: getattr(deed, key)[n] for key in lists}
            for square, deed in self.properties.items()
            for n, level in enumerate(deed.levels)
        )
        groups = Table.of(
            {"group": name, "level": level}
            | {key: getattr(group, key)[n] for key in (*lists, "invested", "total_payback")}
            for name, group in self.groups.items()
            for n, level in enumerate(group.levels)
        )
        tables = {"properties": properties, "groups": groups, "ranking": Table.of(to_plain(self.ranking))}
        return tables | ({"cash_flow": Table.of(to_plain(self.cash_flow))} if self.cash_flow else {})
