"""`counters`: each counter at the end of a solo game, and the chance of ending with at least a value."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boardodds.present.wording import capital, estimate, mean_of, number, share, span
from boardodds.render.charts.captions import first_drawn, games_of, method, subject
from boardodds.render.charts.cases import Case, fitting, labels_of, picked_counters
from boardodds.render.charts.curves import finished_games
from boardodds.render.charts.lettering import text
from boardodds.render.charts.marks import DOT, WHISKER, curve, flags
from boardodds.render.charts.specs import (
    PERCENT,
    Rows,
    Spec,
    axis,
    brief,
    chance_interval,
    colored,
    mark,
    pairs_in,
    panel,
    per,
    share_of,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.spreads import Bins, bar_around
from boardodds.render.charts.style import SKY, WIDTH
from boardodds.results.odds import CounterOdds, Odds

_MOST_COUNTERS = 4


def counters(cases: Sequence[Case], *, width: float = WIDTH, counter: str | None = None) -> Spec:
    """Two panels for each counter that can end at several values. A result's `reach` is marked."""
    remedy = "It needs `counters`, and an end that a token can reach."
    cases = fitting(cases, lambda odds: odds.counters, "this game ends with no counter to draw", remedy)
    known = {name: c for case in cases for odds in case.results for name, c in (odds.counters or {}).items()}
    asked = [
        r.counter for case in cases for odds in case.results for r in odds.reach or () if r.counter in known
    ]
    varying = [name for name, odds in known.items() if len(odds.values) > 1]
    wanted = (
        list(dict.fromkeys(asked + varying or known)) if counter is None else picked_counters(known, counter)
    )
    names = wanted[:_MOST_COUNTERS]
    columns = pairs_in(width)
    panels = [part for name in names for part in _panels(cases, name, share_of(width, columns), width)]
    used = [Case(exact=_having(c.exact, names), simulated=_having(c.simulated, names)) for c in cases]
    notes = [subject(cases, seats=False), "One token alone, in games that finish."]
    notes.append(method([case for case in used if case.results], "Marks without whiskers"))
    notes.append(first_drawn(len(names), len(wanted), "counters"))
    return titled(tiled(panels, columns, shared=True), _finding(cases, names[0]), notes, width)


def _having(odds: Odds | None, names: Sequence[str]) -> Odds | None:
    return odds if odds and any(name in (odds.counters or {}) for name in names) else None


def _edges(found: Sequence[CounterOdds]) -> tuple[np.ndarray, float]:
    """The first value of each bin, and one more; and how far on a bin's middle is."""
    high = max(c.values[int(np.flatnonzero(np.array(c.at_least) >= 0.002)[-1])] for c in found)
    bins = Bins.over([value for c in found for value in c.values], high, 60)
    return float(bins.first) + float(bins.step) * np.arange(bins.number + 1), (bins.step - bins.grain) / 2


def _rows(odds: Odds, name: str, edges: np.ndarray, shift: float, label: str) -> Rows:
    counter, step = (odds.counters or {})[name], float(edges[1] - edges[0])
    above = np.r_[counter.at_least, 0][np.searchsorted(np.array(counter.values, float), edges)]
    shares, rows = -np.diff(above), []
    for first, chance, at_least in zip(edges.tolist(), shares, above, strict=False):
        middle = first + shift
        row = {"series": label, "x": first, "mid": middle} | bar_around(middle, step)
        row |= {"y": brief(max(chance, 0)), "at_least": brief(at_least)}
        rows.append(row | chance_interval(chance, finished_games(odds)))
    return rows


def _panels(cases: Sequence[Case], name: str, plot: float, width: float) -> list[Spec]:
    labels = labels_of(cases)
    having = [
        (label, results)
        for label, case in zip(labels, cases, strict=True)
        if (results := [odds for odds in case.results if _having(odds, [name])])
    ]
    edges, shift = _edges([(odds.counters or {})[name] for _, results in having for odds in results])
    step = float(edges[1] - edges[0])
    best = [row for label, results in having for row in _rows(results[0], name, edges, shift, label)]
    dots = [
        row
        for label, results in having
        for odds in results[1:]
        for row in _rows(odds, name, edges, shift, label)
    ]
    domain = (float(edges[0]) - step, float(edges[-1]))
    x = axis("x", "Value at the end", ",d", domain, tickCount=4)
    top = max(max(row["y"], row.get("high") or 0) for row in best + dots) or 1
    y = axis("y", f"Share of {games_of(cases)}" + per(step), PERCENT, (0, top * 1.15), tickCount=5)
    color = colored(labels, width)
    series = "Case" if len(cases) > 1 else None
    tooltip = tips(
        series=series,
        x=("From", ",d"),
        y=(f"Share of {games_of(cases)}", ".2%"),
        at_least=("At least this", ".2%"),
    )
    if len(cases) == 1:
        mean = (having[0][1][0].counters or {})[name].mean
        shape: Spec = {"x": x | {"field": "from"}, "x2": "to", "y": y, "y2": {"datum": 0}}
        left = [mark("rect", best, **shape, color={"value": SKY} if dots else color, tooltip=tooltip)]
        if "low" in (dots or best)[0]:
            left.append(mark("rule", dots or best, WHISKER, x="mid", y="low", y2="high"))
        left += flags([(mean, f"mean {number(mean)}")], domain)
    else:
        left = curve(best, x | {"field": "mid"}, y, color, tooltip)
    chance = axis("at_least", "Chance of at least that", PERCENT, (0, 1.04))
    right = curve(best, x, chance, color, tooltip)
    if dots:
        left.append(mark("point", dots, DOT, x="mid", y="y"))
        right.append(mark("point", dots, DOT, x="x", y="at_least"))
    goals = {
        r.value for _, results in having for odds in results for r in odds.reach or () if r.counter == name
    }
    right += flags([(goal, number(goal)) for goal in goals], domain)
    marks = [
        {"x": goal, "at_least": _at_least(results[0], name, goal)}
        for _, results in having
        for goal in goals
        if domain[0] <= goal <= domain[1]
    ]
    right += [mark("point", marks, DOT | {"size": 70}, x="x", y="at_least")] if marks else []
    shown = text(name, 24)
    return [
        panel(left, plot, 220, capital(f"{shown} at the end")),
        panel(right, plot, 220, f"Ending with at least so many {shown}"),
    ]


def _at_least(odds: Odds, name: str, value: int) -> float:
    """Among the games that finish."""
    for reach in odds.reach or ():
        if (reach.counter, reach.value) == (name, value):
            return reach.at_end / (odds.finish or 1)
    counter = (odds.counters or {})[name]
    return next(
        (chance for v, chance in zip(counter.values, counter.at_least, strict=True) if v >= value), 0.0
    )


def _finding(cases: Sequence[Case], name: str) -> str:
    results = [found[0] for case in cases if (found := [o for o in case.results if _having(o, [name])])]
    goals = [next((r for r in odds.reach or () if r.counter == name), None) for odds in results]
    if reached := sorted((goal for goal in goals if goal), key=lambda goal: goal.at_end):
        chance = capital(
            span(estimate(goal.at_end, goal.at_end_se, goal.at_end_interval, 3) for goal in reached)
        )
        goal = f"end with {text(name)} at {reached[0].value:,} or more"
        if among := sorted(r.at_end_of_finished for r in reached if r.at_end_of_finished is not None):
            return f"{chance} of all games {goal}: {span(map(share, among))} of those that finish"
        return f"{chance} of games {goal}"
    ends = sorted(((odds.counters or {})[name] for odds in results), key=lambda counter: counter.mean)
    game = "game" if all(odds.finish == 1 for odds in results) else "finished game"
    return f"A {game} ends with {span(mean_of(end) for end in ends)} {text(name)} on average"
