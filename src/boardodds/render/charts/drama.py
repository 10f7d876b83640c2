"""`drama`: how much an early lead is worth, how often it changes, the margin and the longest turn."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.phrases import phrase
from boardodds.present.drama import TIED, halfway, usual_rounds
from boardodds.present.wording import mean_of, share
from boardodds.render.charts.captions import of_first, setting
from boardodds.render.charts.cases import Case, having, labels_of
from boardodds.render.charts.marks import DASHED, LINE, hover
from boardodds.render.charts.specs import (
    AXIS_ROOM,
    PERCENT,
    Rows,
    Spec,
    axis,
    between,
    brief,
    colored,
    mark,
    pairs_in,
    panel,
    share_of,
    stacked,
    tiled,
    tips,
    titled,
    words,
)
from boardodds.render.charts.spreads import BOX_KEY, HISTOGRAM_KEY, boxes, histogram
from boardodds.render.charts.style import MUTED, WIDTH
from boardodds.results.course import Drama, Spread
from boardodds.results.odds import Odds

_PANELS = {
    "lead_changes": ("Lead changes", "Changes in a game"),
    "margin": ("The winning margin", "Ahead of the runner-up, by {by}"),
    "longest_turn": ("A game’s longest turn", "Rolls"),
}


def drama(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    nothing = "there is no lead to follow", phrase("It takes a game that is won, and two {players} or more.")
    cases = having(cases, lambda odds: odds.drama and (odds.drama.leader or _varying(odds.drama)), *nothing)
    dramas = {label: d for label, case in zip(labels_of(cases), cases, strict=True) if (d := case.odds.drama)}
    by, columns = next(iter(dramas.values())).by, pairs_in(width) if len(cases) == 1 else 1
    plot, panels, notes = share_of(width, columns), [], setting(cases, followed=True)
    if any(map(usual_rounds, dramas.values())):
        panels.append(_leaders(dramas, {case.odds.players for case in cases}, plot))
        notes.append(f"The lead is by {by}, after each round. {TIED}")
    for key, (title, measure) in _PANELS.items():
        if not any(key in _varying(one) for one in dramas.values()):
            continue
        spreads = {label: one.spreads()[key] for label, one in dramas.items() if key in one.spreads()}
        if len(cases) == 1:
            panels.append(histogram(next(iter(spreads.values())), measure.format(by=by), plot, title))
        else:
            panels.append(boxes(spreads, measure.format(by=by), width, title))
    notes.append(HISTOGRAM_KEY if len(cases) == 1 else BOX_KEY)
    body = tiled(panels, columns) if columns > 1 else stacked(panels)
    return titled(body, of_first(_finding(cases[0].odds), list(dramas)), notes, width)


def _varying(drama: Drama) -> dict[str, Spread]:
    return {
        key: spread for key, spread in drama.spreads().items() if spread.values and len(spread.values) > 1
    }


def _leaders(dramas: dict[str, Drama], players: set[int], plot: float) -> Spec:
    rows: Rows = [
        {"series": label, "x": leader.round, "y": brief(leader.wins), "going": brief(leader.going)}
        | (between(leader.wins_interval) if leader.wins_interval else {})
        for label, one in dramas.items()
        for leader in usual_rounds(one)
    ]
    last = max(row["x"] for row in rows)
    x = axis("x", "After round", ",d", (0.5, last + 0.5), tickCount=5)
    y = axis("y", "Goes on to win", PERCENT, (0, 1), values=[0, 0.25, 0.5, 0.75, 1])
    color = colored(list(dramas), plot + AXIS_ROOM)
    tooltip = tips(
        series="Case" if len(dramas) > 1 else None,
        x=("After round", ",d"),
        y=("The leader wins", ".1%"),
        going=("Games still going", ".1%"),
    )
    layers = [mark("line", rows, LINE | {"point": last < 15}, x=x, y=y, color=color)]
    if any("low" in row for row in rows):
        layers.append(mark("area", rows, {"fillOpacity": 0.2}, x="x", y="low", y2="high", color=color))
    layers.append(hover(rows, tooltip))
    if len(players) == 1:
        even = [{"y": 1 / min(players), "text": "an even share"}]
        look = {"align": "right", "dy": 9, "color": MUTED}
        layers.append(mark("rule", even, DASHED, y="y"))
        layers.append(mark("text", even, look, x={"value": "width"}, y="y", text=words("text")))
    return panel(layers, plot, 180, "The leader’s chance")


def _finding(odds: Odds) -> str:
    assert odds.drama
    changes, turn = odds.drama.lead_changes, odds.drama.longest_turn
    if leader := halfway(odds):
        finding = (
            f"The leader after round {leader.round:,} wins {share(leader.wins, leader.wins_se)} of games"
        )
        return f"{finding}, and the lead changes {mean_of(changes)} times a game" if changes else finding
    if turn and "longest_turn" in _varying(odds.drama):
        return f"A game’s longest turn has {mean_of(turn)} rolls on average"
    margin = odds.drama.margin
    return f"The winning margin is {mean_of(margin)} on average" if margin else "How the lead changes hands"
