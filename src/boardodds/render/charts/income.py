"""`income`: what each property earns at each level, and how soon each step repays its cost."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping, Sequence

from boardodds.present.income import bought, step_name
from boardodds.present.wording import number
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import exactly, first_drawn, of_first, rules_behind
from boardodds.render.charts.cases import LONGEST_LABEL
from boardodds.render.charts.lettering import distinct, text
from boardodds.render.charts.specs import Spec, pairs_in, shading, stacked, tiled, titled
from boardodds.render.charts.style import WIDTH
from boardodds.render.charts.tables import heat_table
from boardodds.results.income import GroupIncome, Income, PropertyIncome, Steps

_MOST_DEEDS, _MOST_GROUPS, _MOST_BUYS = 48, 16, 8


def _rent(steps: Steps) -> Sequence[float]:
    return steps.income


def _payback(steps: Steps) -> Sequence[float]:
    return steps.payback


_HEADINGS = {
    _rent: ("Rent", "Money expected from one roll"),
    _payback: ("Payback", "Rolls that repay the step"),
}


def income(results: Mapping[str, Income], *, width: float = WIDTH) -> Spec:
    """`results` are by label. One is drawn by deed, and several by group."""
    first = next(iter(results.values()))
    notes = [rules_behind(results.values()), exactly(first.assumptions), "Rolls are one opponent’s."]
    if len(results) > 1:
        groups = list({name: None for result in results.values() for name in result.groups})
        notes.append(first_drawn(_MOST_GROUPS, len(groups), "groups"))
        body = _groups(results, groups[:_MOST_GROUPS], width)
        return titled(body, of_first(_finding(first), list(results)), notes, width)
    deeds = list(first.properties.values())[:_MOST_DEEDS]
    kinds = list(dict.fromkeys(deed.levels for deed in sorted(deeds, key=lambda deed: -len(deed.levels))))
    parts = [
        _tables([d for d in deeds if d.levels == levels], deeds, width, levels == kinds[0] or width < 600)
        for levels in kinds
    ]
    if buys := [buy for buy in first.ranking if math.isfinite(buy.payback)][:_MOST_BUYS]:
        labels = distinct((f"{buy.name}: {bought(first, buy)}" for buy in buys), 60)
        paybacks = [Series("payback", [buy.payback for buy in buys])]
        measure, title = "Opponents’ rolls that repay the step", "The best buys"
        parts.append(bars(labels, paybacks, measure, width, shares=False, title=title, room=_room(width)))
    notes += ["Darker is better.", first_drawn(_MOST_DEEDS, len(first.properties), "deeds")]
    return titled(stacked(parts), _finding(first), notes, width)


def _room(width: float) -> float:
    return min(0.3 * width, 150)


def _tables(
    deeds: Sequence[PropertyIncome], everything: Sequence[PropertyIncome], width: float, headed: bool
) -> Spec:
    """Rent and payback, side by side. Shades run by ratio, and mean the same in every table."""
    names = distinct((deed.name for deed in deeds), 26)
    columns = pairs_in(width)
    plot = (width - _room(width) - 26 * (columns - 1)) / columns
    color = shading("value", "", "", [0, 1], width) | {"legend": None}
    panels = []
    for figure, heading in _HEADINGS.items():
        levels = distinct(deeds[0].levels if figure is _rent else _steps(deeds[0]))
        known = [value for deed in everything for value in figure(deed) if 0 < value < math.inf] or [1.0]
        least, most, cells = min(known), max(known), {}
        for name, deed in zip(names, deeds, strict=True):
            for level, value in zip(levels, figure(deed), strict=True):
                depth = math.log(min(max(value, least), most) / least) / (math.log(most / least) or 1)
                cells[name, level] = depth if figure is _rent else 1 - depth, _short(value)
        room = _room(width) if figure is _rent or columns == 1 else 0
        panels.append(heat_table(cells, names, levels, color, plot, room, *(heading if headed else ())))
    return tiled(panels, columns)


def _steps(deed: PropertyIncome) -> list[str]:
    """A payback is that of one purchase, such as the 3rd house, and not of all that stands there."""
    steps = [step_name(deed, level) for level in deed.levels]
    return [*deed.levels[:2], *steps[2:]] if deed.kind == "street" else steps


def _short(value: float) -> str:
    if not math.isfinite(value):
        return "never"
    if value < 10:
        return f"{value:.2f}"
    return number(value, digits=3) if value < 1e4 else f"{value / 1000:,.0f}k"


def _groups(results: Mapping[str, Income], keys: Sequence[str], width: float) -> Spec:
    labels, columns = distinct(results, LONGEST_LABEL), pairs_in(width)

    def compared(figure: Callable[[GroupIncome], Sequence[float]], title: str, measure: str) -> Spec:
        series = []
        for label, result in zip(labels, results.values(), strict=True):
            built = [figure(result.groups[key])[-1] if key in result.groups else math.inf for key in keys]
            series.append(Series(label, [value if math.isfinite(value) else None for value in built]))
        return bars(distinct(keys, 20), series, measure, width / columns - 13, shares=False, title=title)

    rent = compared(_rent, "Rent, fully built", "Money expected from one roll")
    payback = compared(
        lambda group: group.total_payback, "Payback, fully built", "Rolls that repay all that it cost"
    )
    return tiled([rent, payback], columns, shared=True)


def _finding(result: Income) -> str:
    if not result.ranking or not math.isfinite(result.ranking[0].payback):
        return "No purchase ever repays its cost"
    buy = result.ranking[0]
    rolls = number(buy.payback, digits=3)
    step = f"{text(buy.name)}, {bought(result, buy)}"
    return f"The best buy is {step}: that step repays its cost in {rolls} of an opponent’s rolls"
