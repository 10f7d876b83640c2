"""Ladders and chutes, drawn between the cells of a board."""

from __future__ import annotations

import math
from collections.abc import Mapping

import numpy as np

from boardodds import limits
from boardodds.render.charts.marks import PIXELS, pixel, segment
from boardodds.render.charts.specs import Rows, Spec, mark, tips, verbatim, words
from boardodds.render.charts.style import INK, PAPER
from boardodds.render.geometry import BoardLayout

_LADDER, _CHUTE = "#9a6207", "#d6452c"


def jump_layers(jumps: Mapping[int, int], layout: BoardLayout, unit: float) -> list[Spec]:
    """The longest jumps. One that goes up has rungs; one that goes down is a snake, with its head on top."""
    rails: Rows = []
    snakes: Rows = []
    eyes: Rows = []
    thick = min(unit, 64) * (0.7 if len(jumps) > 25 or layout.roads else 1)
    longest = sorted(jumps.items(), key=lambda jump: -abs(jump[0] - jump[1]))[: limits.DRAWN_JUMPS]
    on_each_side = {
        (start, end, layout.index(start, side), layout.index(end, side)): None
        for start, end in longest
        for side in range(max(len(layout.routes), 1))
    }
    for start, end, *cells in on_each_side:
        a, b = (complex(*layout.cells[cell].centre) * unit for cell in cells)
        if a == b:
            continue
        told = {"jump": f"{start} → {end}"}
        if end > start:
            rails += [told | segment(*ends) for ends in _ladder(a, b, thick)]
        else:
            spine, girth = _snake(a, b, thick)
            shape = {"x": _short(spine.real), "y": _short(spine.imag), "size": _short(girth)}
            snakes.append(told | {"snake": len(snakes)} | shape)
            across = 0.052j * thick * (spine[1] - spine[0]) / abs(spine[1] - spine[0])
            eyes += [pixel(eye) for eye in (a + across, a - across)]
    layers = []
    for color, extra, opacity in ((PAPER, 2.2, 0.85), (_LADDER, 0, 1)) if rails else ():
        look = {
            "color": color,
            "strokeWidth": 0.042 * thick + extra,
            "strokeCap": "round",
            "opacity": opacity,
        }
        layers.append(mark("rule", rails, look, **PIXELS, x2="x2", y2="y2", tooltip=tips(jump="Ladder")))
    for color, extra in ((PAPER, 2.4), (_CHUTE, 0)) if snakes else ():
        body = {"size": verbatim("girth"), "detail": words("snake"), "order": "step"}
        steps = [
            {"flatten": ["x", "y", "size"]},
            {"window": [{"op": "row_number", "as": "step"}]},
            {"calculate": f"datum.size + {extra}", "as": "girth"},
        ]
        layers.append(
            mark("trail", snakes, {"color": color}, **PIXELS, **body, tooltip=tips(jump="Chute"))
            | {"transform": steps}
        )
    if eyes and unit >= 30:
        look = {
            "color": INK,
            "stroke": PAPER,
            "strokeWidth": 0.02 * thick,
            "size": (0.065 * thick) ** 2,
            "opacity": 1,
        }
        layers.append(mark("circle", eyes, look, **PIXELS))
    return layers


def _ladder(a: complex, b: complex, thick: float) -> list[tuple[complex, complex]]:
    across = 0.085j * thick * (b - a) / abs(b - a)
    count = min(max(round(abs(b - a) / (0.2 * thick)), 2), 40)
    rungs = [a + (b - a) * (n + 0.5) / count for n in range(count)]
    return [(a + across, b + across), (a - across, b - across), *((r - across, r + across) for r in rungs)]


def _snake(a: complex, b: complex, thick: float) -> tuple[np.ndarray, np.ndarray]:
    """Points along a wavy body, and its width at each."""
    span = abs(b - a)
    bends = min(max(round(span / (0.85 * thick)), 2), 9)
    along = np.linspace(0, 1, 10 * bends + 8)
    sway = min(0.17 * thick, 0.09 * span) * np.sin(along * bends * math.pi)
    head = 0.115 * np.exp(-((along * span / (0.16 * thick)) ** 2))
    return a + (b - a) * (along + 1j * sway / span), thick * (0.115 * (1 - along**3) + 0.02 + head)


def _short(values: np.ndarray) -> list[float]:
    return list(values.round(1).tolist())
