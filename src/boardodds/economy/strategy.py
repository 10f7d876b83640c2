"""Strategies: their files, the shipped ones, and the figures that each comes to on a given board."""

from __future__ import annotations

import math
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path, PurePath
from typing import Annotated, Literal

from pydantic import Field

from boardodds import limits
from boardodds.economy.earnings import Earnings
from boardodds.economy.kernel.codes import KINDS
from boardodds.economy.sheets import FORMAT, Sheet, Source
from boardodds.errors import BoardOddsError, GameError, KeyPath, quote, suggest
from boardodds.game.economy import LEVELS, Economy, Group
from boardodds.game.economy_schema import MOST_MONEY, Money
from boardodds.game.shapes import Flag, Section, Text, loosely
from boardodds.results.tournament import ShippedStrategy, Strategies

_SHIPPED = Path(__file__).with_name("shipped")
Factor = Annotated[float, Field(ge=0, le=limits.MULTIPLE, allow_inf_nan=False)]
Deals = Literal["none", "cash", "swap", "any"]


class Reserve(Section):
    """The cash kept in hand is the larger of the two."""

    cash: Money = 0
    rent: Factor = 0  # times the highest rent that it could owe


class Value(Section):
    horizon: Annotated[int, Field(ge=0, le=limits.HORIZON)] = (
        30  # the opponents' rolls of rent that it counts on
    )
    rivals: Factor = 0  # how much it minds a rival's gain, where its own counts 1
    groups: dict[str, Factor] = Field({})


class Choice(Section):
    """Which groups money goes on, and whether it comes out of the reserve."""

    only: list[Text] | None = None
    skip: list[Text] = Field([])
    keep_reserve: Flag = True


class Buy(Choice):
    mortgage: Flag = False


class Bid(Buy):
    up_to: Factor = 1  # times what the deed is worth to it


class Build(Buy):
    up_to: Annotated[int | str, *loosely(int, str, want="a number of houses, or `hotel`")] = "hotel"
    order: Literal["payback", "cheapest", "dearest", "spread"] = "payback"


class Jail(Section):
    stay: Literal["never", "late", "always"] = "never"
    rent: Money = 100  # `late` begins once it could owe this much


class Trade(Choice):
    offer: Deals = "none"
    accept: Deals = "none"
    margin: Money = 0


class StrategyFile(Section):
    format: Annotated[int, Field(ge=1)] = FORMAT
    name: Text | None = None
    about: Text | None = None
    reserve: Reserve = Field(default_factory=Reserve)
    value: Value = Field(default_factory=lambda: Value(groups={}))
    buy: Buy = Field(default_factory=lambda: Buy(skip=[]))
    bid: Bid = Field(default_factory=lambda: Bid(skip=[]))
    build: Build = Field(default_factory=lambda: Build(skip=[]))
    jail: Jail = Field(default_factory=Jail)
    trade: Trade = Field(default_factory=lambda: Trade(skip=[]))


@dataclass(frozen=True)
class Strategy:
    name: str
    file: StrategyFile
    sheet: Sheet

    def check(self, economy: Economy) -> None:
        """Every group that it names must be on this board."""
        known = [*(group.name for group in economy.groups), *KINDS]
        named: list[tuple[KeyPath, str]] = [(("value", "groups", n), n) for n in self.file.value.groups]
        file = self.file
        for key, wish in {"buy": file.buy, "bid": file.bid, "build": file.build, "trade": file.trade}.items():
            for option, names in {"only": wish.only, "skip": wish.skip}.items():
                named += [((key, option, n), name) for n, name in enumerate(names or ())]
        with self.sheet.locating():
            for path, name in named:
                if name not in known:
                    raise GameError(f"there is no group {quote(name)}", suggest(name, known), path=path)

    def ceiling(self, economy: Economy, group: Group) -> int:
        """The highest level that it builds."""
        build = self.file.build
        if group.kind != "street" or not chooses(build, group):
            return 0
        return economy.hotel if isinstance(build.up_to, str) else min(build.up_to, economy.hotel)

    def premiums(self, earnings: Earnings, group: Group) -> list[int]:
        """What none, one, two and so on of a group's deeds are worth to it, above their prices."""
        value, size = self.file.value, len(group.deeds)

        def extra_rent(held: int, level: int = 0) -> float:
            return value.horizon * (
                earnings.of_group(group, held, level) - held * earnings.of_group(group, 1)
            )

        if group.kind == "street":
            levels = range(self.ceiling(earnings.economy, group) + 1)
            whole = max(extra_rent(size, level) - level * size * group.house for level in levels)
            worths = [whole * ((held - 1) / (size - 1)) ** 2 for held in range(1, size)] + [whole]
        else:
            worths = [extra_rent(held) for held in range(1, size + 1)]
        liking = value.groups.get(group.name, value.groups.get(group.kind, 1))
        return [0, *(round(min(max(liking * worth, 0), 1000 * MOST_MONEY)) for worth in worths)]

    def build_ranks(self, earnings: Earnings, group: Group) -> list[float]:
        """For each level that a group stands at, its place in the queue for a building: lowest first."""
        size, top = len(group.deeds), self.ceiling(earnings.economy, group)
        incomes = [earnings.of_group(group, size, level) for level in range(top + 1)]
        price = sum(deed.price for deed in group.deeds) / size
        ranks = []
        for level in range(top):
            best = max(
                (incomes[goal] - incomes[level]) / (goal - level) for goal in range(level + 1, top + 1)
            )
            by_order = {"cheapest": price, "dearest": -price, "spread": level + math.atan(price) / 2}
            ranks.append(by_order.get(self.file.build.order, -best / size / group.house))
        return ranks


def chooses(choice: Choice, group: Group) -> bool:
    def among(names: Iterable[str]) -> bool:
        return group.name in names or group.kind in names

    return (choice.only is None or among(choice.only)) and not among(choice.skip)


def shipped_strategies() -> list[str]:
    return sorted(path.stem for path in _SHIPPED.glob("*.yaml"))


def catalog(name: str | None) -> Strategies:
    names = shipped_strategies()
    if name is not None and name not in names:
        raise BoardOddsError(f"there is no shipped strategy {quote(name)}", suggest(name, names))
    chosen = map(load_strategy, names if name is None else [name])
    return Strategies(
        tuple(ShippedStrategy(name=s.name, about=s.file.about or "", file=s.sheet.text or "") for s in chosen)
    )


def load_strategy(source: Source) -> Strategy:
    """A strategy from a dict, a shipped strategy's name or a path."""
    if isinstance(source, str) and source in shipped_strategies():
        sheet = Sheet.parse((_SHIPPED / f"{source}.yaml").read_text(encoding="utf-8"), source)
    elif isinstance(source, str) and not os.path.exists(source):  # noqa: PTH110
        remedy = suggest(source, shipped_strategies())
        raise GameError("there is no such file or shipped strategy", remedy, file=source)
    else:
        sheet = Sheet.read(source, "strategy")
    file = sheet.checked(StrategyFile, "strategy", "reserve: {cash: 200}")
    with sheet.locating():
        if (most := file.build.up_to) != "hotel" and not (isinstance(most, int) and 0 <= most < LEVELS):
            remedy = f"Give 0 to {LEVELS - 1} houses, or `hotel`."
            raise GameError(f"{quote(most)} is not allowed here", remedy, path=("build", "up_to"))
    usual = "strategy" if isinstance(source, Mapping) else PurePath(sheet.name).stem
    return Strategy(file.name or usual, file, sheet)
