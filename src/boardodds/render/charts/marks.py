"""The looks and layers that many charts share."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.render.charts.specs import Spec, mark, words
from boardodds.render.charts.style import INK, MUTED, PAPER

DOT = {"filled": True, "color": INK, "size": 26, "opacity": 1, "stroke": PAPER, "strokeWidth": 0.7}
WHISKER = {"color": INK, "strokeWidth": 1, "opacity": 0.7}


LINE = {"strokeWidth": 2.2, "strokeJoin": "round", "clip": True}
HOVER = {"filled": True, "size": 140, "opacity": 0, "clip": True}
DASHED = {"color": MUTED, "strokeDash": [3, 3]}


def flags(marks: Sequence[tuple[float, str]], domain: Sequence[float]) -> list[Spec]:
    """Dashed upright lines, each with its words at the top, one below another."""
    layers = []
    shown = sorted((x, label) for x, label in marks if domain[0] <= x <= domain[1])
    for order, (x, label) in enumerate(shown):
        row, top = [{"x": x, "text": label}], 14 * order
        left = x > domain[0] + 0.75 * (domain[1] - domain[0])
        look = {"align": "right" if left else "left", "dx": -5 if left else 5, "baseline": "top"}
        layers += [
            mark("rule", row, {"color": MUTED, "strokeDash": [3, 3]}, x="x", y={"value": top}, y2=_FLOOR),
            mark("text", row, look, x="x", y={"value": top}, text=words("text")),
        ]
    return layers


_FLOOR = {"value": "height"}
