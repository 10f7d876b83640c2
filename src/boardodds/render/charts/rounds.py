"""`rounds`: each counter round by round, as a mean and a band."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.errors import counted
from boardodds.present.comparison import unit_of
from boardodds.present.resources import KEEPS_ITS_VALUE
from boardodds.present.scores import by_counter
from boardodds.present.wording import capital, level, number
from boardodds.render.charts.captions import first_drawn, of_first, setting
from boardodds.render.charts.cases import Case, having, labels_of
from boardodds.render.charts.lettering import text
from boardodds.render.charts.marks import LINE, hover
from boardodds.render.charts.scores import MOST_COUNTERS, picked, seat_label
from boardodds.render.charts.specs import (
    Spec,
    axis,
    brief,
    colored,
    mark,
    pairs_in,
    panel,
    share_of,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.style import WIDTH
from boardodds.results.course import BAND, ByRound

_MOST_BANDS = 3


def rounds(cases: Sequence[Case], *, width: float = WIDTH, counter: str | None = None) -> Spec:
    """A line for each seat; or of several sets of rules, for the first seat of each."""
    nothing = "this game has no counter to follow round by round", "It needs `counters`, and an end."
    cases = having(cases, lambda odds: any(own.by_round for own in odds.seat_counters or ()), *nothing)
    paths = {name: found for name in picked(cases, counter) if (found := _paths(cases, name))}
    moving = [name for name in paths if any(len(set(path.mean)) > 1 for path in paths[name].values())]
    wanted, unit = moving or list(paths), unit_of(cases)
    names = wanted[:MOST_COUNTERS]
    columns = pairs_in(width, len(names))
    series = list(dict.fromkeys(label for name in names for label in paths[name]))
    color = colored(series, width)
    last = _last_round(cases, [p for name in names for p in paths[name].values()])
    panels = [_panel(name, paths[name], color, unit, last, share_of(width, columns)) for name in names]
    banded = "" if len(series) <= _MOST_BANDS else f", for “{series[0]}”"
    notes = [
        *setting(cases),
        f"Lines are means. A band runs from {level(BAND[0])} to {level(BAND[1])} of games{banded}.",
        KEEPS_ITS_VALUE,
        first_drawn(len(names), len(wanted), "counters"),
    ]
    path = next(iter(paths[names[0]].values()))
    if path.games and path.games != cases[0].odds.games:
        notes.append(f"It follows the first {counted(path.games, 'game')}.")
    if len(cases) > 1 and any(case.odds.players > 1 for case in cases):
        notes.append("Each line is the first seat’s.")
    whose = f"seat 1’s {text(names[0])}" if cases[0].odds.players > 1 else text(names[0])
    if "The table" in paths[names[0]]:
        whose = f"the table’s {text(names[0])}"
    end = max(n for n, round in enumerate(path.rounds) if round <= last)
    first, final = (number(path.mean[n], path.mean_se[n] if path.mean_se else None, 3) for n in (0, end))
    finding = f"On average, {whose} went from {first} to {final} in {counted(path.rounds[end], unit)}"
    return titled(tiled(panels, columns, shared=True), of_first(finding, labels_of(cases)), notes, width)


def _paths(cases: Sequence[Case], name: str) -> dict[str, ByRound]:
    paths = {}
    for label, case in zip(labels_of(cases), cases, strict=True):
        seats = by_counter(case.odds).get(name, [])
        for own in seats if len(cases) == 1 else seats[:1]:
            if own.by_round:
                seat = own.seat if case.odds.players > 1 else 1
                paths[label if len(cases) > 1 else seat_label(case.odds, seat)] = own.by_round
    return paths


def _last_round(cases: Sequence[Case], paths: Sequence[ByRound]) -> int:
    """Once nearly every game is over, the lines are flat."""
    followed = max(path.rounds[-1] for path in paths)
    if any(case.odds.finish != 1 or not case.odds.length for case in cases):
        return followed
    late = max(case.odds.length.rounds.quantiles["0.99"] or followed for case in cases if case.odds.length)
    return min((n for path in paths for n in path.rounds if n >= late), default=followed)


def _panel(name: str, paths: dict[str, ByRound], color: Spec, unit: str, last: int, plot: float) -> Spec:
    rows = [
        {"series": label, "x": row["round"], "y": brief(row["mean"])}
        | {"low": brief(row.get("low")), "high": brief(row.get("high"))}
        for label, path in paths.items()
        for row in path.rows()
        if row["round"] <= last
    ]
    first = next(iter(paths))
    banded = rows if len(paths) <= _MOST_BANDS else [row for row in rows if row["series"] == first]
    x = axis("x", f"{capital(unit)}s played", ",d", (0, max(last, 1)), tickCount=5)
    y = axis("low", "Value", tickCount=5)
    tooltip = tips(
        series="Of" if len(paths) > 1 else None,
        x=(f"After {unit}", ",d"),
        y=("Mean", ",.4~r"),
        low=(level(BAND[0]), ",d"),
        high=(level(BAND[1]), ",d"),
    )
    layers = [
        mark("area", banded, {"fillOpacity": 0.16}, x=x, y=y, y2="high", color=color),
        mark("line", rows, LINE, x="x", y="y", color=color),
        hover(rows, tooltip),
    ]
    return panel(layers, plot, 180, capital(text(name, 30)))
