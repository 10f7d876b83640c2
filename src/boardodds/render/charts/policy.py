"""`policy`: the best option on each square of the board, or the threshold at which one takes over."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from boardodds.errors import counted
from boardodds.game.model import Game
from boardodds.present.policy import headline, threshold_note, threshold_title
from boardodds.present.wording import capital, named
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.boards import by_cell
from boardodds.render.charts.captions import first_drawn, of_first
from boardodds.render.charts.drawing import Drawing, Heat
from boardodds.render.charts.lettering import distinct, text
from boardodds.render.charts.specs import (
    AXIS_ROOM,
    Rows,
    Spec,
    axis,
    colored,
    mark,
    panel,
    shading,
    stacked,
    tips,
    titled,
    words,
)
from boardodds.render.charts.style import BLUE, FAINT, PAPER, WIDTH, hues, shades
from boardodds.render.geometry import BoardLayout, board_layout
from boardodds.results.policy import BestPolicy, ChoiceGuide, Threshold

_MOST_PANELS, _MOST_STEPS, _MOST_BARS = 6, 110, 40


def policy(solved: Mapping[str, tuple[Game, BestPolicy]], *, width: float = WIDTH) -> Spec:
    """A panel for each choice of each set of rules, by its label. Forks share one."""
    panels = [
        drawn
        for label, (game, result) in solved.items()
        for drawn in _panels(game, result, f"{label}: " if len(solved) > 1 else "", width)
    ]
    _, first = next(iter(solved.values()))
    notes = [f"{text(first.game, 60)}, {counted(first.players, 'player')}.", "Exact."]
    notes.append(first_drawn(_MOST_PANELS, len(panels), "panels"))
    if not panels:
        said = mark("text", [{"text": "There is never a choice to make."}], text=words("text"))
        panels = [panel([said], width, 40)]
    return titled(stacked(panels[:_MOST_PANELS]), of_first(headline(first), list(solved)), notes, width)


def _panels(game: Game, result: BestPolicy, label: str, width: float) -> list[Spec]:
    layout, panels, forks = board_layout(game), [], []
    for guide in result.choices:
        if guide.threshold and guide.threshold.by:
            panels.append(_threshold(guide, guide.threshold, label, width))
        elif guide.kind == "fork":
            forks.append(guide)
        elif guide.kind == "piece":
            panels.append(_pieces(game, layout, guide, label, width))
        elif layout.span == 1 and _suits_the_board(guide):
            panels.append(_board(game, layout, guide, label, width))
        else:
            title = f"{label}How often best play takes each option of “{named(guide.choice)}”"
            panels.append(_shares([(option.name, option.share) for option in guide.options], title, width))
    if ways := [(f"{f.squares[0].place} {way.name}", way.share) for f in forks for way in f.options]:
        panels.append(_shares(ways, f"{label}How often best play takes each fork’s ways", width))
    return panels


def _suits_the_board(guide: ChoiceGuide) -> bool:
    return guide.turns_on_the_square and len({rule.option for rule in guide.squares}) > 1


def _shares(shares: Sequence[tuple[str, float]], title: str, width: float) -> Spec:
    names = distinct(name for name, _ in shares[:_MOST_BARS])
    taken = Series("", [share for _, share in shares[:_MOST_BARS]])
    if len(shares) > _MOST_BARS:
        title += f" (the first {_MOST_BARS} of {len(shares):,})"
    return bars(names, [taken], "Share of decisions", width, title=title)


def _board(game: Game, layout: BoardLayout, guide: ChoiceGuide, label: str, width: float) -> Spec:
    names = dict(zip((o.option for o in guide.options), distinct(o.name for o in guide.options), strict=True))
    rules = [(rule, names[rule.option]) for rule in guide.squares]
    title = f"{label}The best option for “{named(guide.choice)}” on each square"
    options = list(dict.fromkeys(option for _, option in rules))
    hue = dict(zip(options, hues(len(options)), strict=True))
    marks = {rule.place: option if rule.always else f"{option} {rule.share:.0%}" for rule, option in rules}
    fills = {rule.place: _tint(hue[option], 0.5 if rule.always else 0.25) for rule, option in rules}
    board = Drawing(game, layout, width, marks=marks).bare(fills=fills)
    color = colored(options, width, [_tint(hue[option], 0.5) for option in options])
    key = mark("square", [{"series": option} for option in options], {"size": 0}, color=color)
    if color["legend"]:
        color["legend"] |= {"symbolSize": 160, "symbolStrokeWidth": 0}
    note = "On a paler square it depends on the rest of the position too, and this is the commonest."
    note = "" if all(rule.always for rule, _ in rules) else note
    return panel([*board["layer"], key], board["width"], board["height"], title, note)


def _tint(hue: str, depth: float) -> str:
    return shades([PAPER, hue], [depth])[0]


def _pieces(game: Game, layout: BoardLayout, guide: ChoiceGuide, label: str, width: float) -> Spec:
    title = f"{label}How often best play moves the piece on each square, when it has another to move"
    if layout.span > 1:
        return _shares([(rule.place, rule.share) for rule in guide.squares], title, width)
    shares = np.zeros(len(game.places))
    shares[[game.place_number(rule.place) for rule in guide.squares]] = [rule.share for rule in guide.squares]
    heat = Heat(game.place_names, shares, np.zeros(len(shares)), "Moved, when it could be", "", True, False)
    color = shading("value", heat.legend, ".0%", [0, 0.5, 1], width)
    return Drawing(game, layout, width).panel(title, heat, by_cell(layout, heat), color)


def _threshold(guide: ChoiceGuide, rule: Threshold, label: str, width: float) -> Spec:
    """Vega-Lite pastes titles into expressions, so only plain words may title an axis."""
    plot = width - AXIS_ROOM
    title = f"{label}{threshold_title(guide, rule)}…"
    note = threshold_note(guide, rule)
    titles = [
        capital(name) if name.replace("'", "").replace(" ", "").isalnum() else "Value"
        for name in (*rule.by, rule.along)
    ]
    keys = np.array([row[:-1] for row in rule.rows])
    steps = [max(math.ceil(len(np.unique(column)) / _MOST_STEPS), 1) for column in keys.T]
    kept = [np.unique(column)[::step] for column, step in zip(keys.T, steps, strict=True)]
    shown = np.all([np.isin(column, values) for column, values in zip(keys.T, kept, strict=True)], axis=0)
    chosen = [row for row, is_shown in zip(rule.rows, shown, strict=True) if is_shown]
    halves = [float(np.diff(values).min(initial=np.ptp(values) or 1)) / 2 for values in kept]
    domains = [(float(v[0] - half), float(v[-1] + half)) for v, half in zip(kept, halves, strict=True)]
    levels = [row[-1] for row in chosen if row[-1] is not None] or [0]
    x = axis("left", titles[0], ",d", domains[0])

    if len(rule.by) == 1:
        rows: Rows = [
            {"at": at, "left": at - halves[0], "right": at + halves[0], "least": least}
            for at, least in chosen
            if at is not None and least is not None
        ]
        y = axis("least", titles[-1], ",d", (min(0, *levels), max(levels) + 1), grid=True)
        tooltip = tips(at=titles[0], least="From")
        columns = mark("rect", rows, {"color": BLUE}, x=x, x2="right", y=y, y2={"datum": 0}, tooltip=tooltip)
        note += " With no bar, never." if len(rows) < len(chosen) else ""
        return panel([columns], plot, 240, title, note)

    rows = [{"a": a, "b": b, "least": least} for a, b, least in chosen]
    sides = {"left": f"datum.a - {halves[0]}", "right": f"datum.a + {1.1 * halves[0]}"}
    sides |= {"low": f"datum.b - {halves[1]}", "high": f"datum.b + {1.1 * halves[1]}"}
    spread = [{"calculate": formula, "as": side} for side, formula in sides.items()]
    low, high = min(levels), int(np.quantile(levels, 0.98))
    marks = sorted({low, (low + high) // 2, max(high, low + 1)})
    color = shading("least", titles[-1], ",d", marks, width, beyond=(False, max(levels) > marks[-1]))
    where = {"x": x, "x2": "right", "y": axis("low", titles[1], ",d", domains[1]), "y2": "high"}
    never = mark(
        "rect", rows, {"color": FAINT, "clip": True}, **where, tooltip=tips(a=titles[0], b=titles[1])
    )
    tooltip = tips(a=titles[0], b=titles[1], least="From")
    shaded = mark("rect", rows, {"clip": True}, **where, color=color, tooltip=tooltip)
    layers = [
        never | {"transform": [{"filter": "datum.least === null"}, *spread]},
        shaded | {"transform": [{"filter": "datum.least !== null"}, *spread]},
    ]
    note += " Grey is never." if len(levels) < len(rows) else ""
    return panel(layers, plot, min(plot, 460), title, note)
