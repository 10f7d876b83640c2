"""How long a game lasts: `length`, `finished`, `remaining` and `compare`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

import numpy as np

from boardodds.errors import counted
from boardodds.render.charts.bars import DOT, label_room
from boardodds.render.charts.cases import (
    Case,
    labels_of,
    method,
    share,
    span,
    subject,
    unit_of,
)
from boardodds.render.charts.curves import (
    Window,
    done_by,
    finished_games,
    histogram,
    last_shown,
    rounds_of,
)
from boardodds.render.charts.panels import DASHED, Panels, caveats, races
from boardodds.render.charts.specs import (
    PERCENT,
    Rows,
    Spec,
    axis,
    brief,
    category,
    flags,
    interval,
    mark,
    panel,
    tips,
    titled,
    words,
)
from boardodds.render.charts.style import BLUE, HUES, MUTED, ORANGE, PAPER, SKY, WIDTH
from boardodds.render.wording import number
from boardodds.results.odds import Odds
from boardodds.results.sampling import share_error


def length(cases: Sequence[Case], *, width: float = WIDTH, arrange: str = "auto") -> Spec:
    """The distribution of game length."""
    panels = Panels.of(cases, width, arrange, overlay=not any(case.simulated for case in cases))
    window, unit = panels.window(), panels.unit
    exact, seen = panels.points(lambda odds: distribution(odds, window))
    top = max(max(row["y"], row.get("high") or 0) for rows in exact + seen for row in rows) or 1
    per = "" if window.step == 1 else f", per {window.step:,.0f} {unit}s"
    x = axis("x", f"Length of the game, in {unit}s", ",d", window.domain)
    y = axis("y", f"Share of games{per}", PERCENT, (0, top * (1.22 if len(panels.cases) == 1 else 1.06)))
    tooltip = panels.tips(n=f"{unit.title()}s", y=("Share of games", ".3~%"))

    def draw(chosen: Sequence[int]) -> list[Spec]:
        if len(chosen) > 1:
            return panels.lines(chosen, exact, seen, x, y, tooltip)
        (n,) = chosen
        gap = min(panels.plot / len(window.edges) * 0.08, 1) * (panels.plot > 3 * len(window.edges))
        look = {"color": SKY if exact[n] and seen[n] else BLUE, "xOffset": gap, "x2Offset": -gap}
        edges, floor = x | {"field": "from"}, {"datum": 0}
        layers = [mark("rect", exact[n] or seen[n], look, x=edges, x2="to", y=y, y2=floor, tooltip=tooltip)]
        layers += panels.dots(seen[n], tooltip, {}, shown=bool(exact[n]))
        rounds = rounds_of(panels.cases[n].odds)
        marks = [(rounds.mean, f"mean {number(rounds.mean)}")]
        if len(panels.cases) == 1:
            marks += [(rounds.min, f"shortest {number(rounds.min)}")]
            marks += [(rounds.median, f"median {number(rounds.median)}")] if rounds.median else []
        return layers + flags(marks, window.domain)

    finding = _mean_finding(panels.cases)
    if modes := [mode for case in panels.cases if (mode := rounds_of(case.odds).mode)]:
        finding += f"; the likeliest length is {span(map(number, (min(modes), max(modes))))}"
    return panels.chart(
        draw, finding, "Bars" if not panels.overlay else "Lines", "The longest 1% of games are not drawn."
    )


def distribution(odds: Odds, window: Window) -> Rows:
    return histogram(rounds_of(odds), window, finished_games(odds))


def finished(cases: Sequence[Case], *, width: float = WIDTH, arrange: str = "auto") -> Spec:
    """The chance that the game is over by each round, among all games, with the 50% round marked."""
    panels = Panels.of(cases, width, arrange, overlay=len(cases) <= len(HUES))
    window, unit = panels.window(), panels.unit

    def points(odds: Odds) -> Rows:
        done = done_by(rounds_of(odds), window.edges) * (odds.finish or 0)
        errors = share_error(done, odds.games or 1)
        return [
            {"x": n, "y": brief(chance)} | (interval(chance, error) if odds.games else {})
            for n, chance, error in zip(window.edges.tolist(), done, errors, strict=True)
        ]

    exact, seen = panels.points(points)
    halves = [half_way(case.odds) for case in panels.cases]
    x = axis("x", f"{unit.title()}s played", ",d", window.domain)
    y = axis("y", "Chance that the game is over", PERCENT, (0, 1), values=[0, 0.25, 0.5, 0.75, 1])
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
        return f"Only {share(best)} of games finish" if best <= 0.5 else "Most games outlast this chart"
    finding = f"Half of all games are over by {panels.unit} {number(known[0])}"
    if len(panels.cases) > 1:
        slowest = f"{panels.unit} {number(known[-1])}" if all(halves) else "never"
        same = len(set(halves)) == 1
        return finding + (" in every case" if same else f" at the quickest, and {slowest} at the slowest")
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
    note += " Simulated figures stop at the 99th percentile." * any(case.simulated for case in panels.cases)
    finding = _remaining_finding(panels.cases)
    return panels.chart(draw, finding, "Lines", note)


def compare(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    """Each case's mean, median and usual range of lengths, on one scale."""
    cases = races(cases)
    labels, unit, rows = labels_of(cases), unit_of(cases), []
    for label, case in zip(labels, cases, strict=True):
        rounds, run = rounds_of(case.odds), case.simulated and rounds_of(case.simulated)
        levels = zip("abmcd", ("0.025", "0.25", "0.5", "0.75", "0.975"), strict=True)
        rows.append(
            {"label": label, "mean": brief(rounds.mean), "text": number(rounds.mean, rounds.mean_se)}
            | {key: brief(rounds.quantiles[level]) for key, level in levels}
            | {"run": f"simulated {number(run.mean, run.mean_se)}" if run and case.exact else ""}
        )
    x, y = axis("a", f"Length of the game, in {unit}s"), category("label", labels, labelLimit=320)
    tooltip = tips(label="Case", text="Mean", m=("Median", ",d"), a=("2.5%", ",d"), d=("97.5%", ",d"))
    above = {"dy": -15, "fontWeight": "bold", "align": "right", "dx": 12}
    beside = {"dy": -15, "dx": 20, "align": "left", "color": MUTED}
    layers = [
        mark("rule", rows, {"color": SKY, "strokeWidth": 3, "strokeCap": "round"}, x=x, x2="d", y=y),
        mark(
            "bar", rows, {"color": BLUE, "height": 14, "cornerRadius": 3}, x="b", x2="c", y=y, tooltip=tooltip
        ),
        mark("tick", rows, {"color": PAPER, "thickness": 2, "size": 14, "opacity": 1}, x="m", y=y),
        mark("point", rows, DOT | {"color": ORANGE, "size": 110}, x="mean", y=y, tooltip=tooltip),
        mark("text", rows, above, x="mean", y=y, text=words("text")),
        mark("text", rows, beside, x="mean", y=y, text=words("run")),
    ]
    key = "The dot is the mean and the notch the median; the box holds half of games, and the line 95%."
    notes = [subject(cases), key, method(cases, "Marks", "grey figures", errors=False), *caveats(cases)]
    return titled(
        panel(layers, width - label_room(labels), 44 * len(rows)), _mean_finding(cases), notes, width
    )


def _mean_finding(cases: Sequence[Case]) -> str:
    means = sorted((rounds_of(case.odds) for case in cases), key=lambda rounds: rounds.mean)
    game = "A game" if all(case.odds.finish == 1 for case in cases) else "A game that finishes"
    return f"{game} lasts {span(number(r.mean, r.mean_se) for r in means)} {unit_of(cases)}s on average"


def _remaining_finding(cases: Sequence[Case]) -> str:
    """About the point where half of the quickest case's games are over, or the last that it can reach."""
    lengths = [rounds_of(case.odds) for case in cases]
    played = min(min(rounds.median or 0, len(rounds.remaining) - 1) for rounds in lengths)
    played -= played > 0 and any(rounds.remaining[played] is None for rounds in lengths)
    left = sorted(
        (r.remaining[played] or 0.0, (r.remaining_se and r.remaining_se[played]) or 0.0) for r in lengths
    )
    to_go = span(number(mean, error or None, 3) for mean, error in left)
    return f"A game still going after {counted(played, unit_of(cases))} has {to_go} more to go, on average"
