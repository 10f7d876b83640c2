"""`income`: what each property earns, and what to buy next."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping

from boardodds.errors import counted
from boardodds.present.blocks import Block, Grid, Sentence, Title, View, closing
from boardodds.present.wording import capital, fixed, named, number, ordinal, place_label
from boardodds.results.income import Buy, Income, Steps

_TOP = 10


def present(income: Income, view: View) -> Iterator[Block]:
    """A position asks only how cash flows, and what one player should buy."""
    yield Title(f"{income.game}: income from rents (exact)")
    if not income.player:
        yield from tables(income)
    yield from cash_flow(income)
    yield from ranking(income, view)
    yield from closing(income.assumptions)


def tables(income: Income) -> Iterator[Block]:
    deeds = {place_label(square, deed.name): deed for square, deed in income.properties.items()}
    for rows, longest in _by_kind(deeds, lambda steps: [fixed(amount, 3) for amount in steps.income]):
        title = "Rent expected from one opponent’s roll"
        yield Grid.of(title, ["Property", *map(capital, longest.levels)], rows, most=len(rows))
    for rows, longest in _by_kind(income.groups, lambda steps: [_wait(rolls) for rolls in steps.payback]):
        header = ["Group", *(capital(step_name(longest, level)) for level in longest.levels)]
        note = "A house or a hotel is one on each street of the group." if longest.kind == "street" else ""
        yield Grid.of("Opponents’ rolls that repay each step", header, rows, note, len(rows))


def groups(income: Income) -> Iterator[Block]:
    rows = (
        (
            name,
            group_step(group, level),
            fixed(group.cost[n]),
            group.income[n],
            group.payback[n],
            group.total_payback[n],
        )
        for name, group in income.groups.items()
        for n, level in enumerate(group.levels)
    )
    header = ("Group", "Step", "The step’s cost", "Income", "Payback of the step", "Payback of it all")
    note = "Income is from one opponent’s roll, and paybacks are in such rolls."
    yield Grid.of("Each group", header, rows, note, words=(0, 1))


def cash_flow(income: Income) -> Iterator[Block]:
    if not (flows := income.cash_flow):
        return
    columns = {
        "Net": [flow.net for flow in flows],
        "Rent in": [flow.rent_received for flow in flows],
        "Rent out": [flow.rent_paid for flow in flows],
        "Salary": [flow.salary for flow in flows],
        "Cards": [flow.cards for flow in flows],
        "Taxes and fines": [flow.taxes for flow in flows],
    }
    if any(flow.pot for flow in flows):
        columns["Pot"] = [flow.pot for flow in flows]
    rows = [
        [flow.player, *(f"{amounts[n]:+,.2f}".replace("-", "−") for amounts in columns.values())]
        for n, flow in enumerate(flows)
    ]
    note = (
        "A long-run mean for one roll of the player’s and one of each rival’s, "
        "if nothing is bought, built or traded, and no pardon is used."
    )
    yield Grid.of("Net cash a roll", ["Player", *columns], rows, note)


def ranking(income: Income, view: View) -> Iterator[Block]:
    if not income.ranking:
        yield Sentence(f"There is nothing left for {income.player or 'anyone'} to buy.")
        return
    rows = [
        (
            buy.name,
            bought(income, buy),
            fixed(buy.cost),
            fixed(buy.gain, 3),
            _wait(buy.payback),
            _wait(buy.payback_rounds),
        )
        for buy in income.ranking[: _TOP if view.top is None else view.top]
    ]
    title = f"Best next buys for {income.player}" if income.player else "Best next buys"
    header = ("", "Step", "Cost", "Gain a roll", "Rolls to repay", "Rounds to repay")
    note = f"Rolls are an opponent’s, and rounds are against {counted(income.opponents, 'opponent')}."
    yield Grid.of(title, header, rows, note, len(rows), words=(0, 1))


def findings(income: Income) -> list[str]:
    """How the groups compare once they are fully built."""
    repaid = {name: group for name, group in income.groups.items() if group.total_payback[-1] < math.inf}
    if len(repaid) < 2:
        return []
    soonest = min(repaid, key=lambda name: repaid[name].total_payback[-1])
    richest = max(repaid, key=lambda name: repaid[name].income[-1])
    rolls = number(repaid[soonest].total_payback[-1], digits=3)
    rent = number(repaid[richest].income[-1], digits=3)
    return [
        f"Fully built, {named(soonest)} repays all that it cost soonest, in {rolls} of an opponent’s rolls.",
        f"Fully built, {named(richest)} earns most: {rent} from each such roll.",
    ]


def step_name(steps: Steps, level: str) -> str:
    """What is bought to reach a level: "3 houses" is reached by the 3rd house."""
    n = steps.levels.index(level)
    if steps.kind != "street":
        return f"{ordinal(n + 1)} deed"
    if n < 2:
        return "one deed" if n == 0 else "all deeds"
    return "hotel" if n == len(steps.levels) - 1 else f"{ordinal(n - 1)} house"


def group_step(steps: Steps, level: str) -> str:
    """As `step_name`, where the step is taken for a whole group."""
    builds = steps.kind == "street" and steps.levels.index(level) >= 2
    return f"{step_name(steps, level)} on each street" if builds else step_name(steps, level)


def bought(income: Income, buy: Buy) -> str:
    group = income.groups[buy.group]
    if buy.square is None:
        return group_step(group, buy.step)
    step = step_name(group, buy.step) if buy.step in group.levels else buy.step
    return f"{step} (short of cash)" if buy.affordable is False else step


def _wait(rolls: float) -> str:
    return fixed(rolls, 1) if math.isfinite(rolls) else "never"


def _by_kind(
    by_name: Mapping[str, Steps], cells: Callable[[Steps], list[str]]
) -> Iterator[tuple[list[list[str]], Steps]]:
    """The rows of the streets, then those of the rest, each with whichever has the most levels."""
    for streets in (True, False):
        if chosen := {name: steps for name, steps in by_name.items() if (steps.kind == "street") == streets}:
            longest = max(chosen.values(), key=lambda steps: len(steps.levels))
            yield [[name, *cells(steps)] for name, steps in chosen.items()], longest
