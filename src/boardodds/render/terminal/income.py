"""`income` in the terminal."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping

from boardodds.errors import counted
from boardodds.render.terminal.parts import Screen, assumptions, grid, line, title
from boardodds.render.wording import place_label
from boardodds.results.income import Income, Steps


def income_screen(income: Income, top: int = 10) -> Screen:
    """A position asks only what one player should buy."""
    if income.player:
        return [*_ranking(income, top), *assumptions(income.assumptions)]
    deeds = {place_label(square, deed.name): deed for square, deed in income.properties.items()}
    return [
        title(f"{income.game}: rent expected from one opponent's roll (exact)"),
        line(),
        *_by_level("property", deeds, lambda steps: [f"{amount:,.3f}" for amount in steps.income]),
        title("Opponents' rolls that repay each step, for a whole group"),
        line(),
        *_by_level("group", income.groups, lambda steps: [_rolls(rolls) for rolls in steps.payback]),
        *_ranking(income, top),
        *assumptions(income.assumptions),
    ]


def _rolls(rolls: float) -> str:
    return f"{rolls:,.1f}" if math.isfinite(rolls) else "never"


def _by_level(heading: str, rows: Mapping[str, Steps], cells: Callable[[Steps], list[str]]) -> Screen:
    """One table for the streets, and one for the rest."""
    screen: Screen = []
    for streets in (True, False):
        if chosen := {name: steps for name, steps in rows.items() if (steps.kind == "street") == streets}:
            levels = max((steps.levels for steps in chosen.values()), key=len)
            header = [heading, *(level.removesuffix(" group") for level in levels)]
            screen += [grid(header, ([name, *cells(steps)] for name, steps in chosen.items())), line()]
    return screen


def _ranking(income: Income, top: int) -> Screen:
    heading = title(f"Best next buys for {income.player} (exact)" if income.player else "Best next buys")
    if not income.ranking:
        return [heading, line("There is nothing left to buy.")]
    rows = [
        (
            buy.name,
            buy.step + " (short of cash)" * (buy.affordable is False),
            f"{buy.cost:,.0f}",
            f"{buy.gain:,.3f}",
            _rolls(buy.payback),
            _rolls(buy.payback_rounds),
        )
        for buy in income.ranking[:top]
    ]
    rounds = f"rounds, {counted(income.opponents, 'opponent')}"
    return [
        heading,
        line(),
        grid(["", "step", "cost", "gain a roll", "rolls to repay", rounds], rows, left=2),
    ]
