"""`income`: what each deed and group earns at each level, and which step repays its cost soonest."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from boardodds.economy.cash_flow import cash_flows
from boardodds.economy.earnings import Earnings, earnings_of
from boardodds.economy.position import Position
from boardodds.figures.question import Question
from boardodds.game.economy import Deed, Economy, Group
from boardodds.results.base import FrozenDict
from boardodds.results.income import Buy, GroupIncome, Income, PropertyIncome


def income(
    economy: Economy, question: Question, opponents: int, position: Position | None = None, seat: int = 0
) -> Income:
    with economy.game.locating():
        earnings = earnings_of(economy, question.graph())
    steps = _Steps(earnings, opponents)
    groups = {group.name: steps.of_group(group) for group in economy.groups}
    buys = steps.open_to(position, seat) if position else steps.by_group(groups)
    return Income(
        game=economy.game.name,
        opponents=opponents,
        rolls_per_turn=earnings.rolls_per_turn,
        player=position.players[seat].name if position else None,
        assumptions=(*question.assumptions(exact=True), *_assumptions(economy)),
        cash_flow=tuple(cash_flows(earnings, position, question.max_states)) if position else None,
        properties=FrozenDict({str(square): steps.of_deed(deed) for square, deed in economy.deed_on.items()}),
        groups=FrozenDict(groups),
        ranking=tuple(sorted(buys, key=lambda buy: float(f"{buy.payback:.11e}"))),
    )


def _assumptions(economy: Economy) -> Iterator[str]:
    yield "income is the rent expected from one opponent's roll, with the cards' special rents"
    yield "a payback is a step's extra cost over its extra income, in opponents' rolls"
    if economy.jail is not None:
        rules = economy.game.rules
        hold = rules.holds[economy.jail - rules.squares]
        yield f"opponents leave {hold.id} {'at once' if isinstance(hold.release, str) else 'by throwing'}"
    yield "the owner always collects, and opponents always pay"


def _payback(cost: float, gain: float) -> float:
    return cost / gain if gain > 0 else math.inf


class _Steps:
    def __init__(self, earnings: Earnings, opponents: int) -> None:
        self.earnings, self.economy = earnings, earnings.economy
        self.rolls_per_round = opponents * earnings.rolls_per_turn

    def ladder(self, group: Group) -> dict[str, tuple[int, int]]:
        """Each level's name, with the deeds held and the buildings on each."""
        size = len(group.deeds)
        if group.kind != "street":
            return {f"{held} held": (held, 0) for held in range(1, size + 1)}
        built = {self.economy.level_name(n): (size, n) for n in range(1, self.economy.hotel + 1)}
        return {"alone": (1, 0), "whole group": (size, 0), **built}

    def lists(self, group: Group, rows: Sequence[tuple[float, float, float]]) -> dict[str, Any]:
        income, cost, gain = zip(*rows, strict=True)
        payback = tuple(map(_payback, cost, gain))
        return {
            "kind": group.kind,
            "levels": tuple(self.ladder(group)),
            "income": income,
            "cost": cost,
            "gain": gain,
            "payback": payback,
            "income_per_round": tuple(amount * self.rolls_per_round for amount in income),
            "payback_rounds": tuple(rolls / self.rolls_per_round for rolls in payback),
        }

    def of_deed(self, deed: Deed) -> PropertyIncome:
        group, earned = self.economy.groups[deed.group], self.earnings.of
        others = [other for other in group.deeds if other is not deed]
        rows = []
        for held, level in self.ladder(group).values():
            amount = earned(deed, held, level)
            if level:
                rows.append((amount, group.house, amount - earned(deed, held, level - 1)))
            elif held == 1:
                rows.append((amount, deed.price, amount))
            else:  # bought as the last of those held, which lifts the rent of the rest
                lift = sum(earned(other, held) - earned(other, held - 1) for other in others)
                rows.append((amount, deed.price, amount + lift * (held - 1) / len(others)))
        rest = float(self.earnings.rests[deed.square])
        lists = self.lists(group, rows)
        return PropertyIncome(name=deed.name, group=group.name, price=deed.price, rest=rest, **lists)

    def of_group(self, group: Group) -> GroupIncome:
        size, prices = len(group.deeds), sum(deed.price for deed in group.deeds)
        ladder = list(self.ladder(group).values())
        incomes = [self.earnings.of_group(group, held, level) for held, level in ladder]
        invested = [prices * held / size + level * size * group.house for held, level in ladder]
        rows = []
        for n, (amount, spent) in enumerate(zip(incomes, invested, strict=True)):
            from_nothing = n < (2 if group.kind == "street" else 1)
            before = (0.0, 0.0) if from_nothing else (incomes[n - 1], invested[n - 1])
            rows.append((amount, spent - before[1], amount - before[0]))
        return GroupIncome(
            name=group.name,
            squares=tuple(deed.square for deed in group.deeds),
            invested=tuple(invested),
            total_payback=tuple(map(_payback, invested, incomes)),
            **self.lists(group, rows),
        )

    def buy(self, cost: float, gain: float, **described: Any) -> Buy:
        rolls = _payback(cost, gain)
        return Buy(
            cost=cost, gain=gain, payback=rolls, payback_rounds=rolls / self.rolls_per_round, **described
        )

    def by_group(self, groups: dict[str, GroupIncome]) -> Iterator[Buy]:
        for name, group in groups.items():
            for step, cost, gain in zip(group.levels, group.cost, group.gain, strict=True):
                yield self.buy(cost, gain, name=name, group=name, step=step)

    def open_to(self, position: Position, seat: int) -> Iterator[Buy]:
        for deed in self.economy.deed_on.values():
            if found := self.next_step(position, seat, deed):
                step, cost, gain = found
                group, cash = self.economy.groups[deed.group].name, position.players[seat].cash
                yield self.buy(
                    cost,
                    gain,
                    name=deed.name,
                    group=group,
                    square=deed.square,
                    step=step,
                    affordable=cost <= cash,
                )

    def next_step(self, position: Position, seat: int, deed: Deed) -> tuple[str, int, float] | None:
        """What the rules let a player buy on one square, with its cost and its gain."""
        economy, group, earned = self.economy, self.economy.groups[deed.group], self.earnings.of
        own = [other for other in group.deeds if position.owners.get(other.number) == seat]
        earning, held = [other for other in own if other.number not in position.mortgaged], len(own)
        if deed.number not in position.owners:
            lift = sum(earned(other, held + 1) - earned(other, held) for other in earning)
            return "deed", deed.price, earned(deed, held + 1) + lift
        if deed in own and deed not in earning:
            return "lift mortgage", deed.mortgage + deed.interest, earned(deed, held)
        level = position.levels.get(deed.number, 0)
        lowest = min(position.levels.get(other.number, 0) for other in group.deeds)
        if group.kind != "street" or len(earning) < len(group.deeds) or not level == lowest < economy.hotel:
            return None
        if not position.stock(economy)[level + 1 == economy.hotel]:
            return None
        gain = earned(deed, held, level + 1) - earned(deed, held, level)
        return economy.level_name(level + 1), group.house, gain
