"""How long a game lasts: `length`, `finished`, `remaining` and `compare`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from boardodds.errors import counted
from boardodds.present import contrasts
from boardodds.present.comparison import measure_of, unit_of
from boardodds.present.wording import capital, mean_of, number, share, span
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import any_lost, caveats, finishing, games_of, method, subject
from boardodds.render.charts.cases import Case, labels_of
from boardodds.render.charts.curves import Window, done_by, finished_games, histogram, last_shown, rounds_of
from boardodds.render.charts.lettering import lines_of
from boardodds.render.charts.marks import DASHED, DOT, flags
from boardodds.render.charts.panels import Panels, races, run_figures
from boardodds.render.charts.specs import (
    PERCENT,
    Rows,
    Spec,
    axis,
    brief,
    category,
    chance_interval,
    interval,
    mark,
    panel,
    per,
    tips,
    titled,
    words,
)
from boardodds.render.charts.spreads import box_ends, box_layers
from boardodds.render.charts.style import BLUE, HUES, MUTED, ORANGE, SKY, WIDTH
from boardodds.results.odds import Odds
from boardodds.results.sampling import Z_95


def length(cases: Sequence[Case], *, width: float = WIDTH, arrange: str = "auto") -> Spec:
    """The distribution of game length."""
    panels = Panels.of(cases, width, arrange, overlay=not any(case.simulated for case in cases))
    window, unit = panels.window(), panels.unit
    exact, seen = panels.points(lambda odds: distribution(odds, window))
    top = max(max(row["y"], row.get("high") or 0) for rows in exact + seen for row in rows) or 1
    shares = f"Share of {games_of(panels.cases)}"
    measure = shares + per(window.step, f"{unit}s")
    x = axis("x", f"Length of the game, in {unit}s", ",d", window.domain)
    y = axis("y", measure, PERCENT, (0, top * (1.22 if len(panels.cases) == 1 else 1.06)))
    tooltip = panels.tips(n=f"{unit.title()}s", y=(shares, ".3~%"))

    def draw(chosen: Sequence[int]) -> list[Spec]:
        if len(chosen) > 1:
            return panels.lines(chosen, exact, seen, x, y, tooltip)
        (n,) = chosen
        gap = min(bar * 0.08, 1) if (bar := panels.plot / len(window.edges)) > 3 else 0
        look = {"color": SKY if exact[n] and seen[n] else BLUE, "xOffset": gap, "x2Offset": -gap}
        edges, floor = x | {"field": "from"}, {"datum": 0}
        layers = [mark("rect", exact[n] or seen[n], look, x=edges, x2="to", y=y, y2=floor, tooltip=tooltip)]
        layers += panels.dots(seen[n], tooltip, {}, shown=bool(exact[n]))
        rounds = rounds_of(panels.cases[n].odds)
        marks = [(rounds.mean, f"mean {number(rounds.mean)}")]
        if len(panels.cases) == 1:
            shortest = "shortest" if rounds.max is None else "shortest seen"
            marks += [(rounds.min, f"{shortest} {number(rounds.min)}")]
            marks += [(rounds.median, f"median {number(rounds.median)}")] if rounds.median else []
        return layers + flags(marks, window.domain)

    finding = _mean_finding(panels.cases)
    if len(panels.cases) == 1 and (mode := rounds_of(panels.cases[0].odds).mode):
        which = "commonest length seen" if panels.cases[0].odds.games else "likeliest length"
        finding += f"; the {which} is {number(mode)}"
    note = f"The longest 1% of {games_of(panels.cases)} are not drawn."
    return panels.chart(draw, finding, "Lines" if panels.overlay else "Bars", note)


def distribution(odds: Odds, window: Window) -> Rows:
    return histogram(rounds_of(odds), window, finished_games(odds))


def finished(cases: Sequence[Case], *, width: float = WIDTH, arrange: str = "auto") -> Spec:
    """The chance that the game is over by each round, among all games, with the 50% round marked."""
    panels = Panels.of(cases, width, arrange, overlay=len(cases) <= len(HUES))
    window, unit = panels.window(), panels.unit

    def points(odds: Odds) -> Rows:
        done = done_by(rounds_of(odds), window.edges) * (odds.finish or 0)
        return [
            {"x": n, "y": brief(chance)} | chance_interval(chance, odds.games or 0)
            for n, chance in zip(window.edges.tolist(), done, strict=True)
        ]

    exact, seen = panels.points(points)
    halves = [half_way(case.odds) for case in panels.cases]
    x = axis("x", f"{unit.title()}s played", ",d", window.domain)
    y = axis(
        "y", f"Chance that the game is {_over(panels.cases)}", PERCENT, (0, 1), values=[0, 0.25, 0.5, 0.75, 1]
    )
    tooltip = panels.tips(x=(f"By {unit}", ",d"), y=("Over", ".2%"))

    def draw(chosen: Sequence[int]) -> list[Spec]:
        layers = panels.lines(chosen, exact, seen, x, y, tooltip, filled=True, sparse=True)
        marks = [
            {"x": halves[n], "y": 0.5, "text": f"50% by {unit} {number(halves[n])}"}
            for n in chosen
            if halves[n]
        ]
        layers.append(mark("rule", marks, DASHED, x="x", y="y", y2={"datum": 0}))
        layers.append(mark("rule", marks, DASHED, x="x", x2={"value": 0}, y="y"))
        if len(chosen) == 1:
            look = {"align": "left", "dx": 10, "dy": 8, "fontWeight": "bold"}
            layers.append(mark("point", marks, DOT | {"color": ORANGE, "size": 110}, x="x", y="y"))
            layers.append(mark("text", marks, look, x="x", y="y", text=words("text")))
        return layers

    return panels.chart(draw, _half_finding(panels, halves), "Lines", "", conditional=False)


def _over(cases: Sequence[Case]) -> str:
    return "won" if any_lost(cases) else "over"


def half_way(odds: Odds) -> int | None:
    """The round by which half of all games are over, counting those that never finish."""
    rounds, finish = rounds_of(odds), odds.finish or 0
    if finish >= 1:
        return rounds.median
    over = np.flatnonzero((1 - np.array(rounds.survival)) * finish >= 0.5 - 1e-12)
    return int(over[0]) if len(over) else None


def _half_finding(panels: Panels, halves: Sequence[int | None]) -> str:
    known, odds = sorted({half for half in halves if half}), panels.cases[0].odds
    if not known:
        best = max(case.odds.finish or 0 for case in panels.cases)
        if best > 0.5:
            return "Most games outlast this chart"
        return f"Only {share(best)} of games {finishing(panels.cases)}"
    finding = f"Half of all games are {_over(panels.cases)} by {panels.unit} {number(known[0])}"
    if len(panels.cases) > 1:
        if len(set(halves)) == 1:
            return f"{finding} in every case"
        quickest = panels.labels[halves.index(known[0])]
        slowest = (
            f"{number(known[-1] - known[0])} sooner than at the slowest" if all(halves) else "but not always"
        )
        return f"{finding} with “{quickest}”, {slowest}"
    if odds.lost:
        return f"{finding}, and {share(odds.lost)} are lost"
    if odds.finish != 1:
        return f"{finding}, and {share(1 - (odds.finish or 0), odds.finish_se)} do not finish"
    late = rounds_of(odds).quantiles["0.9"]
    return finding + (f", and nine in ten by {panels.unit} {number(late)}" if late else "")


def remaining(cases: Sequence[Case], *, width: float = WIDTH, arrange: str = "auto") -> Spec:
    """The mean and median still to go, given that the game has lasted so far."""
    panels = Panels.of(cases, width, arrange, overlay=len(cases) <= 3 and not any(c.simulated for c in cases))
    unit = panels.unit
    last = max(min(last_shown(r := rounds_of(case.odds)), len(r.remaining) - 1) for case in panels.cases)
    played = range(0, last + 1, last // 200 + 1)

    def points(odds: Odds, median: bool) -> Rows:
        rounds = rounds_of(odds)
        values, errors = (
            (rounds.remaining_median, None) if median else (rounds.remaining, rounds.remaining_se)
        )
        stop = min(len(values), last_shown(rounds) + 1 if odds.games else len(values))
        return [
            {"x": n, "y": brief(values[n])} | (interval(values[n], errors[n]) if errors else {})
            for n in played
            if n < stop and values[n] is not None
        ]

    means, medians = (panels.points(partial(points, median=median)) for median in (False, True))
    everything = [row for group in (*means, *medians) for rows in group for row in rows]
    top = max(max(row["y"], row.get("high") or 0) for row in everything)
    x = axis("x", f"{unit.title()}s played so far", ",d", (0, max(last, 1)))
    y = axis("y", f"{unit.title()}s still to go", ",~r", (0, 1.08 * top))

    def draw(chosen: Sequence[int]) -> list[Spec]:
        layers = []
        for name, (exact, seen), second in (("Mean", means, False), ("Median", medians, True)):
            tooltip = panels.tips(x=("Played", ",d"), y=(f"{name} to go", ",.4~r"))
            layers += panels.lines(chosen, exact, seen, x, y, tooltip, second=second, sparse=True)
        return layers

    note = "The solid line is the mean, and the dashed one the median."
    if any(case.simulated for case in panels.cases):
        note += " Simulated figures stop at the 99th percentile."
    finding = _remaining_finding(panels.cases)
    return panels.chart(draw, finding, "Lines", note)


def compare(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    """Each case's mean, median and usual range of lengths, on one scale; or what matters more than length."""
    if measure := measure_of(cases):
        return _compare_by(cases, measure, width)
    cases = races(cases)
    labels, unit, rows = labels_of(cases), unit_of(cases), Rows()
    for label, case in zip(labels, cases, strict=True):
        rounds = rounds_of(case.odds)
        figures = [f"mean {number(rounds.mean)}"] if case.exact else []
        figures += [f"simulated {run_figures(case.simulated)}"] if case.simulated else []
        rows.append(
            {"label": label, "lines": lines_of(label, width, 6.6), "mean": brief(rounds.mean)}
            | {"text": mean_of(rounds), "told": lines_of("; ".join(figures), width, 5.4)}
            | box_ends(rounds.quantiles)
        )
    heading, caption = (15 * max(len(row[key]) for row in rows) for key in ("lines", "told"))
    x, y = axis("a", f"Length of the game, in {unit}s"), category("label", labels, labels=False)
    y["scale"] |= {"paddingInner": 0, "paddingOuter": 0}
    tooltip = tips(label="Case", text="Mean", m=("Median", ",d"), a=("2.5%", ",d"), d=("97.5%", ",d"))
    left = {"align": "left", "baseline": "top", "x": 0, "lineHeight": 14}
    name = left | {"dy": {"expr": "-14 * length(datum.lines) - 10"}, "fontWeight": "bold", "fontSize": 12}
    layers = [
        *box_layers(rows, x, y, tooltip, dot=110),
        mark("text", rows, name, y=y, text=words("lines")),
        mark("text", rows, left | {"dy": 11, "color": MUTED}, y=y, text=words("told")),
    ]
    games = games_of(cases)
    key = f"The dot is the mean and the notch the median; the box holds half of {games}, and the line 95%."
    notes = [subject(cases), key, method(cases, "Marks", "the other figures", errors=False), *caveats(cases)]
    body = panel(layers, width - 12, (heading + caption + 34) * len(rows))
    return titled(body, _mean_finding(cases), notes, width)


def _compare_by(cases: Sequence[Case], measure: contrasts.Measure, width: float) -> Spec:
    labels, first = labels_of(cases), contrasts.measured(cases[0].odds, measure)
    exact = [contrasts.measured(case.exact, measure).value if case.exact else None for case in cases]
    runs = [contrasts.measured(case.simulated, measure) if case.simulated else None for case in cases]
    estimates = [(run.value or 0, run.error) if run else None for run in runs]
    series = Series("", exact, estimates if any(runs) else None)
    body = bars(labels, [series], first.label, width, shares=first.chance)
    finding = contrasts.extremes(
        {label: case.odds for label, case in zip(labels, cases, strict=True)}, measure
    )
    how = method(cases, "Bars without whiskers", "the rest") if None in exact else method(cases)
    return titled(body, capital(finding), [subject(cases), how], width)


def _mean_finding(cases: Sequence[Case]) -> str:
    """How long a game lasts; or of several, which is the shortest, and by how much."""
    lengths = zip(labels_of(cases), (rounds_of(case.odds) for case in cases), strict=True)
    ranked = sorted(lengths, key=lambda pair: pair[1].mean)
    (quickest, short), (slowest, long) = ranked[0], ranked[-1]
    unit, finish = unit_of(cases), all(case.odds.finish == 1 for case in cases)
    means = [mean_of(rounds) for rounds in (short, long)]
    gap, error = long.mean - short.mean, math.hypot(short.mean_se or 0, long.mean_se or 0)
    if means[0] == means[1] or gap < Z_95 * error:
        game = "A won game" if any_lost(cases) else "A game that finishes"
        finding = f"{'A game' if finish else game} lasts {span(means)} {unit}s on average"
        return finding if len(cases) == 1 else f"{finding}, and no version is clearly shorter"
    by = f"{number(gap, error or None, 3)} {unit}s shorter than"
    if len(cases) == 2:
        finding = f"“{quickest}” is {by} “{slowest}”: {means[0]} against {means[1]} on average"
    else:
        finding = f"“{quickest}” is shortest, at {means[0]} {unit}s on average: {by} the longest"
    return finding if finish else f"{finding}, among games that {finishing(cases)}"


def _remaining_finding(cases: Sequence[Case]) -> str:
    """About the point where half of the quickest case's games are over, or the last that it can reach."""
    lengths = [rounds_of(case.odds) for case in cases]
    played = min(min(rounds.median or 0, len(rounds.remaining) - 1) for rounds in lengths)
    if played and any(rounds.remaining[played] is None for rounds in lengths):
        played -= 1
    left = sorted(
        (r.remaining[played] or 0.0, (r.remaining_se and r.remaining_se[played]) or 0.0) for r in lengths
    )
    to_go = span(number(mean, error or None, 3) for mean, error in left)
    finding = f"A game still going after {counted(played, unit_of(cases))} has {to_go} more to go, on average"
    if all(case.odds.finish == 1 for case in cases):
        return finding
    return f"{finding}, if it {'is won' if any_lost(cases) else 'finishes'}"
