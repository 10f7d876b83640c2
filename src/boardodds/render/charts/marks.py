"""The looks and layers that many charts share."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.render.charts.specs import Rows, Spec, mark, verbatim, words
from boardodds.render.charts.style import INK, MUTED, PAPER

DOT = {"filled": True, "color": INK, "size": 26, "opacity": 1, "stroke": PAPER, "strokeWidth": 0.7}
WHISKER = {"color": INK, "strokeWidth": 1, "opacity": 0.7}
LINE = {"strokeWidth": 2.2, "strokeJoin": "round", "clip": True}
DASHED = {"color": MUTED, "strokeDash": [3, 3]}
PIXELS = {"x": verbatim("x"), "y": verbatim("y")}  # the channels of rows that are placed already


def pixel(point: complex) -> Spec:
    return {"x": round(point.real, 1), "y": round(point.imag, 1)}


def segment(start: complex, end: complex) -> Spec:
    return pixel(start) | {"x2": round(end.real, 1), "y2": round(end.imag, 1)}


def hover(rows: Rows, tooltip: list[Spec], x: str = "x", y: str = "y") -> Spec:
    """Unseen dots that give a line its tooltips."""
    look = {"filled": True, "size": 140, "opacity": 0, "clip": True}
    return mark("point", rows, look, x=x, y=y, tooltip=tooltip)


def curve(rows: Rows, x: Spec, y: Spec, color: Spec, tooltip: list[Spec]) -> list[Spec]:
    return [mark("line", rows, LINE, x=x, y=y, color=color), hover(rows, tooltip, x["field"], y["field"])]


def flags(marks: Sequence[tuple[float, str]], domain: Sequence[float]) -> list[Spec]:
    """Dashed upright lines, each with its words at the top, one below another."""
    layers = []
    shown = sorted((x, label) for x, label in marks if domain[0] <= x <= domain[1])
    for order, (x, label) in enumerate(shown):
        row, top = [{"x": x, "text": label}], 14 * order
        left = x > domain[0] + 0.75 * (domain[1] - domain[0])
        look = {"align": "right" if left else "left", "dx": -5 if left else 5, "baseline": "top"}
        layers += [
            mark("rule", row, DASHED, x="x", y={"value": top}, y2={"value": "height"}),
            mark("text", row, look, x="x", y={"value": top}, text=words("text")),
        ]
    return layers
