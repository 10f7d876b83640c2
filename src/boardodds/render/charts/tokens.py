"""Each seat's tokens or pieces, drawn where they stand."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Sequence

from boardodds.render.charts.marks import PIXELS, pixel
from boardodds.render.charts.specs import Rows, Spec, mark, paint, tips, verbatim, words
from boardodds.render.charts.style import PAPER, shades
from boardodds.render.geometry import BoardLayout, Cell

_SEATS = ("#0b66a8", "#c24e00", "#007a59", "#7b3fb0", "#1d2b3a", "#a3275f", "#756200", "#5b6670")

Position = Sequence[Sequence[int]]  # for each seat, its places


def seat_color(side: int) -> str:
    return _SEATS[side % len(_SEATS)]


def seat_tint(side: int) -> str:
    return shades((PAPER, seat_color(side)), [0.22])[0]


def token_layers(layout: BoardLayout, position: Position, unit: float, least_text: float) -> list[Spec]:
    """Those on one cell shrink to share it. Each has its seat's number, where that can be read."""
    standing: dict[Cell, list[tuple[int, int]]] = defaultdict(list)
    for seat, places in enumerate(position):
        for place in places:
            standing[layout.stand(place, seat, len(position))].append((seat, place))
    rows: Rows = []
    for cell, tokens in standing.items():
        columns = math.isqrt(len(tokens) - 1) + 1
        pitch = min(0.84 * min(cell.width, cell.height) / columns, 1.2)
        across = min(0.92 * pitch, 0.9 if cell.width > 1.5 else 0.62) * unit
        for n, (seat, place) in enumerate(tokens):
            row, column = divmod(n, columns)
            x = cell.centre[0] + pitch * (column - (columns - 1) / 2)
            y = cell.centre[1] + pitch * (row - (len(tokens) - 1) // columns / 2)
            rows.append(
                {
                    **pixel(complex(x, y) * unit),
                    "area": round(across**2),
                    "letter": round(max(0.55 * across, least_text), 1),
                    "ink": seat_color(layout.side_of(seat, len(position))),
                    "seat": str(seat + 1),
                    "square": str(place),
                }
            )
    if not rows:
        return []
    look = {"opacity": 1, "stroke": PAPER, "strokeWidth": 1.2}
    disc = {"size": verbatim("area"), "fill": paint("ink")}
    layers = [mark("circle", rows, look, **PIXELS, **disc, tooltip=tips(seat="Seat", square="Its square"))]
    if numbered := [row for row in rows if row["area"] >= least_text**2]:
        look = {"color": PAPER, "fontWeight": "bold", "baseline": "middle"}
        layers.append(mark("text", numbered, look, **PIXELS, size=verbatim("letter"), text=words("seat")))
    return layers
