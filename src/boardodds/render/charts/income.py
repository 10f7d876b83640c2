"""`income`: what each property earns at each level, and how soon each step repays its cost."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.cases import rules_behind
from boardodds.render.charts.specs import Spec, distinct, stacked, text, tiled, titled
from boardodds.render.charts.style import WIDTH
from boardodds.render.charts.tables import heat_table
from boardodds.render.wording import number
from boardodds.results.income import Income, PropertyIncome

_MOST_DEEDS, _MOST_GROUPS, _MOST_BUYS = 48, 16, 8
_ROOM = 150


def income(results: Mapping[str, Income], *, width: float = WIDTH, rules: str = "") -> Spec:
    """`results` are by label, and `rules` names their game. One is drawn by deed, and several by group."""
    label, first = next(iter(results.items()))
    notes = [
        rules or rules_behind(results.values()),
        "Exact, with cards drawn independently. Rolls are one opponent’s.",
    ]
    if len(results) > 1:
        return titled(_groups(results, width), f"{_finding(first)} ({text(label, 52)})", notes, width)
    deeds = list(first.properties.values())[:_MOST_DEEDS]
    kinds = list(dict.fromkeys(deed.levels for deed in sorted(deeds, key=lambda deed: -len(deed.levels))))
    parts = [
        _tables([d for d in deeds if d.levels == levels], deeds, width, levels == kinds[0] or width < 600)
        for levels in kinds
    ]
    if buys := [buy for buy in first.ranking if math.isfinite(buy.payback)][:_MOST_BUYS]:
        labels = distinct((f"{buy.name}: {buy.step}" for buy in buys), 28)
        paybacks = [Series("payback", [buy.payback for buy in buys])]
        parts.append(
            bars(
                labels,
                paybacks,
                "Opponents’ rolls that repay the step",
                width,
                shares=False,
                title="The best buys",
                room=_ROOM,
            )
        )
    notes.append("Darker is better.")
    notes.append(f"The first {_MOST_DEEDS} deeds are drawn." * (len(first.properties) > _MOST_DEEDS))
    return titled(stacked(parts), _finding(first), notes, width)


def _tables(
    deeds: Sequence[PropertyIncome], everything: Sequence[PropertyIncome], width: float, headed: bool
) -> Spec:
    """Rent and payback, side by side. Shades run by ratio, and mean the same in every table."""
    names, levels = distinct((deed.name for deed in deeds), 26), distinct(deeds[0].levels)
    columns = 2 if width >= 600 else 1
    plot = (width - _ROOM - 26 * (columns - 1)) / columns
    headings = {
        "income": ("Rent", "Money expected from one roll"),
        "payback": ("Payback", "Rolls that repay the step"),
    }
    panels = []
    for figure, heading in headings.items():
        logs = [math.log(v) for deed in everything for v in getattr(deed, figure) if 0 < v < math.inf] or [
            0.0
        ]
        low, span = min(logs), max(logs) - min(logs) or 1
        cells = {}
        for name, deed in zip(names, deeds, strict=True):
            for level, value in zip(levels, getattr(deed, figure), strict=True):
                depth = (min(math.log(value), max(logs)) - low) / span if value > 0 else 0
                cells[name, level] = depth if figure == "income" else 1 - depth, _short(value)
        named = figure == "income" or columns == 1
        panels.append(heat_table(cells, names, levels, plot, *(heading if headed else ()), named=named))
    return tiled(panels, columns)


def _short(value: float) -> str:
    if not math.isfinite(value):
        return "never"
    return (
        f"{value:.2f}" if value < 10 else number(value, digits=3) if value < 1e4 else f"{value / 1000:,.0f}k"
    )


def _groups(results: Mapping[str, Income], width: float) -> Spec:
    keys = list({key: None for result in results.values() for key in result.groups})[:_MOST_GROUPS]
    labels, columns = distinct(results, 52), 2 if width >= 600 else 1

    def compared(figure: str, title: str, measure: str) -> Spec:
        series = []
        for label, result in zip(labels, results.values(), strict=True):
            values = [
                getattr(result.groups[key], figure)[-1] if key in result.groups else math.inf for key in keys
            ]
            series.append(Series(label, [value if math.isfinite(value) else None for value in values]))
        return bars(distinct(keys, 20), series, measure, width / columns - 13, shares=False, title=title)

    rent = compared("income", "Rent, fully built", "Money expected from one roll")
    return tiled(
        [rent, compared("total_payback", "Payback, fully built", "Rolls that repay all that it cost")],
        columns,
        shared=True,
    )


def _finding(result: Income) -> str:
    if not result.ranking or not math.isfinite(result.ranking[0].payback):
        return "No purchase ever repays its cost"
    buy = result.ranking[0]
    rolls = number(buy.payback, digits=3)
    step = f"{text(buy.name)}, {text(buy.step)}"
    return f"The best buy is {step}: that step repays its cost in {rolls} of an opponent’s rolls"
