"""The way round a board: arrows from square to square, and the signs of stops and safe squares."""

from __future__ import annotations

import cmath
import math
from itertools import pairwise

from boardodds.render.charts.marks import PIXELS, pixel, segment
from boardodds.render.charts.specs import Rows, Spec, mark, paint, verbatim, words
from boardodds.render.charts.style import MUTED, PAPER
from boardodds.render.charts.tokens import seat_color
from boardodds.render.geometry import BoardLayout, Road

_FORK, _STOP, _SAFE = "#c25e00", "#c62828", "#00795a"
_ARROWHEAD = "M0 -1L0.9 0.8L-0.9 0.8Z"
_OCTAGON = "M-.41 -1H.41L1 -.41V.41L.41 1H-.41L-1 .41V-.41ZM-.6 0H.6"
_SHIELD = "M0 -1.1L.95 -.75V0Q.95 .8 0 1.2Q-.95 .8 -.95 0V-.75Z"


def road_layers(layout: BoardLayout, unit: float) -> list[Spec]:
    stretches: Rows = []
    heads: Rows = []
    thick = min(max(0.05 * unit, 1.2), 3.5)
    for road in layout.roads:
        points = [complex(*point) * unit for point in road.points]
        last = points[-1] - points[-2]
        long = min(max(abs(last), 4.5), max(0.19 * unit, 4.5), 14)  # the head's length
        head = points[-1] - last / abs(last) * long / 2
        color = _color(road)
        if abs(last) > 1.2 * long or len(points) > 2:
            for a, b in pairwise([*points[:-1], head]):
                stretches.append(segment(a, b) | {"ink": color})
        angle = round(math.degrees(cmath.phase(last)) + 90) % 360
        heads.append(pixel(head) | {"angle": angle, "size": round(1.2 * long**2), "ink": color})
    layers, ink = [], paint("ink")
    if stretches:
        look = {"strokeWidth": thick, "strokeCap": "round"}
        layers.append(mark("rule", stretches, look, **PIXELS, x2="x2", y2="y2", stroke=ink))
    if heads:
        arrow = {"shape": _ARROWHEAD, "filled": True, "opacity": 1}
        layers.append(
            mark("point", heads, arrow, **PIXELS, angle=verbatim("angle"), size=verbatim("size"), fill=ink)
        )
    return layers


def sign_layers(layout: BoardLayout, unit: float) -> list[Spec]:
    """In a cell's top right corner."""
    radius, layers = min(max(0.12 * unit, 3.5), 10), []
    stops = [(cell, 0) for cell in layout.cells if cell.stop]
    safe = [(cell, 2.2 * radius if cell.stop else 0) for cell in layout.cells if cell.safe]
    for name, signed, shape, color in (("Stop", stops, _OCTAGON, _STOP), ("Safe", safe, _SHIELD, _SAFE)):
        inset = complex(-1, 1) * (radius + 0.06 * unit)
        corners = [complex(cell.x + cell.width, cell.y) * unit + inset - aside for cell, aside in signed]
        look = {"shape": shape, "fill": color, "stroke": PAPER, "strokeWidth": radius / 4, "opacity": 1}
        if rows := [pixel(corner) | {"sign": name} for corner in corners]:
            look["size"] = round(4 * radius**2)
            layers.append(mark("point", rows, look, **PIXELS, tooltip=words("sign")))
    return layers


def sign_words(layout: BoardLayout) -> list[str]:
    """A key to what is drawn."""
    said = []
    if any(road.fork for road in layout.roads):
        said.append("Orange arrows leave a fork.")
    if any(cell.stop for cell in layout.cells):
        said.append("A red sign is a stop.")
    if any(cell.safe for cell in layout.cells):
        said.append("A green shield is a safe square.")
    if layout.spread:
        said.append("The ring is numbered and marked for seat 1.")
    return said


def _color(road: Road) -> str:
    if road.fork:
        return _FORK
    return MUTED if road.owner is None else seat_color(road.owner)
