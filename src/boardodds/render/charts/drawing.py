"""One board in pixels: its cells, colours, words and jumps."""

from __future__ import annotations

import textwrap
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from boardodds.game.model import Game
from boardodds.present.effects import square_marks
from boardodds.present.wording import capital, number, place_label, place_name, share
from boardodds.render.charts.curves import Floats
from boardodds.render.charts.jumps import jump_layers
from boardodds.render.charts.lettering import text, wideness
from boardodds.render.charts.marks import PIXELS, pixel
from boardodds.render.charts.roads import road_layers, sign_layers
from boardodds.render.charts.specs import Rows, Spec, brief, mark, paint, panel, tips, verbatim, words
from boardodds.render.charts.style import HEAT, INK, MUTED, NARROW, PAPER, ink_on, least_text, shades
from boardodds.render.charts.tokens import Position, seat_tint, token_layers
from boardodds.render.geometry import BoardLayout, Cell

_EMPTY, _TRACK = "#f1f2f0", "#c9d0d6"
_TALLEST = 900
_LEAST_PRINTED = 5.5  # points
_BAND = 0.2  # the depth of a square's own colour, in cells


@dataclass(frozen=True)
class Heat:
    """A figure for each place, and the words for it."""

    names: Sequence[str]  # a square that a hold is merged into has both names
    values: Floats
    errors: Floats
    legend: str
    finding: str
    shares: bool
    adds_up: bool = True  # over the squares of a cell

    def write(self, value: float, error: float = 0) -> str:
        return share(value, error or None) if self.shares else number(float(value), error or None, 3)

    def short(self, value: float) -> str:
        if not self.shares:
            return f"{value:.2f}" if value < 100 else f"{value:.3g}"
        if value < 0.00005:
            return "<0.01%"
        if value < 0.0995:
            return f"{value:.2%}"
        return f"{value:.0%}" if value > 0.9995 else f"{value:.1%}"


class Drawing:
    """One board, in pixels. `marks` are a few words for some places: by default, what they do."""

    def __init__(
        self,
        game: Game,
        layout: BoardLayout,
        width: float,
        *,
        height: float = _TALLEST,
        widest_cell: float = 96,
        marks: Mapping[str, str] | None = None,
        on_paper: bool = False,
    ) -> None:
        self.game = game
        self.layout = layout
        self.least = _LEAST_PRINTED if on_paper else least_text(width)
        self.unit = min(width / layout.width, height / layout.height, widest_cell)
        if marks is None:
            marks = square_marks(game.rules) if layout.span == 1 else {}
        self.marks, self.on_paper = marks, on_paper
        self.jumped = {str(square) for jump in game.rules.jumps.items() for square in jump}
        self.gap = min(self.unit * (0.02 if layout.shape == "ring" else 0.035), 2.5)

    def bare(self, title: str = "", position: Position = (), fills: Mapping[str, str] | None = None) -> Spec:
        """With no figures. `fills` are pale colours for some places."""
        return self.panel(title, None, np.zeros(len(self.layout.cells)), None, position, fills)

    def panel(
        self,
        title: str,
        heat: Heat | None,
        values: Floats,
        color: Spec | None,
        position: Position = (),
        fills: Mapping[str, str] | None = None,
    ) -> Spec:
        layout, unit = self.layout, self.unit
        grounds = [_ground(cell, fills or {}) for cell in layout.cells]
        rows = [self._cell(n, cell, heat, values[n]) for n, cell in enumerate(layout.cells)]
        box = PIXELS | {"x2": "x2", "y2": "y2"}
        tooltip = tips(place="Place", does="Here" if self.marks else None, told=heat.legend if heat else None)
        rounded = {"cornerRadius": min(unit * 0.09, 6)}
        layers = [self._track()] if layout.shape == "grid" and not self.game.rules.links else []
        layers.append(mark("rect", rows, rounded | {"color": _EMPTY}, **box, tooltip=tooltip))
        if tinted := [row | {"ground": g} for row, g in zip(rows, grounds, strict=True) if g != _EMPTY]:
            layers.append(mark("rect", tinted, rounded, **box, fill=paint("ground"), tooltip=tooltip))
        if color:
            shaded = mark("rect", rows, rounded, **box, color=color, tooltip=tooltip)
            layers.append(shaded | {"transform": [{"filter": "datum.value > 0"}]})
        if bands := [self._band(cell) for cell in layout.cells if cell.color]:
            look = {"cornerRadius": min(unit * 0.05, 3), "stroke": PAPER, "strokeWidth": min(unit / 40, 1.2)}
            layers.append(mark("rect", bands, look, **box, fill=paint("color")))
        if self.on_paper:  # where a pale grey may not show
            layers.append(
                mark("rect", rows, rounded | {"filled": False, "stroke": MUTED, "strokeWidth": 0.5}, **box)
            )
        outlined = [row for row, cell in zip(rows, layout.cells, strict=True) if cell.role != "square"]
        layers.append(
            mark("rect", outlined, rounded | {"filled": False, "stroke": INK, "strokeWidth": 1.3}, **box)
        )
        layers += (jumps := jump_layers(self.game.rules.jumps, layout, unit))
        layers += road_layers(layout, unit)
        low, high = (color["scale"]["domain"][end] for end in (0, -1)) if color else (0, 1)
        depths = (values - low) / (high - low)
        covered = {
            layout.stand(p, seat, len(position)) for seat, places in enumerate(position) for p in places
        }
        writing = [
            row | {"ink": ink_on(depth)} | ({"halo": shade if value else ground} if jumps else {})
            for cell, value, depth, shade, ground in zip(
                layout.cells, values, depths, shades(HEAT, depths), grounds, strict=True
            )
            for row in self._writing(cell, heat.short(value) if heat and value else "")
            if row["kind"] == "number" or cell not in covered
        ]
        layers += _texts(writing + (self._middle(heat) if layout.shape == "ring" else []))
        layers += sign_layers(layout, unit) + token_layers(layout, position, unit, self.least)
        return panel(layers, layout.width * unit, layout.height * unit, title)

    def _box(self, x: float, y: float, width: float, height: float) -> dict[str, float]:
        unit, gap = self.unit, self.gap
        sides = (x * unit + gap, y * unit + gap, (x + width) * unit - gap, (y + height) * unit - gap)
        return {key: round(side, 1) for key, side in zip(("x", "y", "x2", "y2"), sides, strict=True)}

    def _cell(self, index: int, cell: Cell, heat: Heat | None, value: float) -> dict[str, object]:
        row: Spec = {
            "place": text(place_label(cell.label, cell.name or cell.label), 60),
            "value": brief(value),
        }
        if self.marks:
            row["does"] = text(self._mark(cell), 60) or "nothing"
        if heat:
            is_one_place = self.layout.span == 1 and len(self.layout.cells) >= len(heat.errors) > index
            row["told"] = heat.write(value, heat.errors[index] if is_one_place else 0)
        return row | self._box(cell.x, cell.y, cell.width, cell.height)

    def _mark(self, cell: Cell) -> str:
        return self.marks.get(cell.place, "") if cell.label or cell.role == "hold" else ""

    def _band(self, cell: Cell) -> dict[str, object]:
        x, y, width, height = cell.x, cell.y, cell.width, cell.height
        side, deep = (cell.side, 1.35 * _BAND) if self.layout.shape == "ring" else ("bottom", _BAND)
        boxes = {
            "top": (x, y, width, deep),
            "bottom": (x, y + height - deep, width, deep),
            "left": (x, y, deep, height),
            "right": (x + width - deep, y, deep, height),
        }
        return {"color": cell.color, **self._box(*boxes[side])}

    def _track(self) -> Spec:
        """A ribbon under the squares. It shows in the gaps, and so shows which way the track winds."""
        centres = [cell.centre for cell in self.layout.cells if cell.role != "hold"][self.layout.apart :]
        bends = [
            c
            for n, c in enumerate(centres)
            if not 0 < n < len(centres) - 1 or centres[n - 1][1] != centres[n + 1][1]
        ]
        rows = [{"x": x * self.unit, "y": y * self.unit, "step": n} for n, (x, y) in enumerate(bends)]
        look = {"color": _TRACK, "strokeWidth": self.unit * 0.3}
        return mark("line", rows, look, **PIXELS, order="step")

    def _writing(self, cell: Cell, figure: str) -> Rows:
        """The number, name and figure of a cell, as far as they fit."""
        ring, unit = self.layout.shape == "ring", self.unit
        box = self._box(cell.x, cell.y, cell.width, cell.height)
        if cell.color:
            side = cell.side if ring else "bottom"
            edge = {"top": "y", "bottom": "y2", "left": "x", "right": "x2"}[side]
            box[edge] += unit * _BAND * (1.2 if ring else 0.75) * (-1 if edge.endswith("2") else 1)
        left, top, right, bottom = box.values()
        size, wide, rows = min(max(unit * 0.19, self.least), 13), right - left, []
        if self.layout.roads or self.on_paper:
            size = max(size, min(unit * 0.27, 10))
        name = cell.name or {"start": "Start", "end": "Finish"}.get(cell.role, "")
        roomy = unit * min(cell.width, cell.height, 1 if ring else 2) >= max(
            5 * self.least, 30 if self.on_paper else 40
        )
        does = self._mark(cell)
        if does and not (ring and cell.name) and does.casefold() != name.casefold():
            both = f"{name}: {does}" if name else does
            name = both if not name or (len(both) < 24 and unit >= 8.5 * self.least) else name
        named = bool(name) and roomy
        if does and not named and not (figure and unit >= 44):
            rows.append(_words("figure", "•", right - 2, bottom - 0.45 * size, size))
        label = cell.label
        if len(label) * size * 0.56 >= wide - 3:
            label = "" if cell.role == "hold" else cell.place
        if len(label) * size * 0.56 < wide - 3 and unit >= 14 and (self.on_paper or not (ring and named)):
            rows.append(_words("number", label, left + size * 0.3, top + size * 0.85, size))
        if named or (cell.role == "hold" and unit >= 20):
            lines, letter = _fitted(
                text(name, 48),
                wide - 5 if named else wide + 4,
                min(size, 10 if unit < 80 else 12),
                self.least,
            )
            middle = top + (bottom - top) * (0.38 if ring and figure else 0.5)
            if not ring and len(lines) > 2 and not figure:  # clear of the number
                middle += 0.4 * size
            if cell.place in self.jumped and len(lines) == 1:  # clear of the jump's end
                middle = top + (bottom - top) * (0.31 if len(label) < 3 else 0.385)
            for n, line in enumerate(lines):
                y = middle + (n - (len(lines) - 1) / 2) * letter * 1.12
                rows.append(_words("name", line, left + wide / 2, y, letter))
        if figure and ring and wide >= 3.4 * self.least and bottom - top >= 3.4 * self.least:
            rows.append(
                _words("strong", figure, left + wide / 2, bottom - size * 0.95, min(size * 1.05, wide / 3.4))
            )
        elif figure and unit >= 44:
            small = max(size * 0.82, self.least)
            rows.append(_words("figure", figure, right - size * 0.3, bottom - size * 0.65, small))
        return rows

    def _middle(self, heat: Heat | None) -> Rows:
        """The game's name and its leading places, inside a ring that has room."""
        layout, unit, game = self.layout, self.unit, self.game
        side = min(layout.width, layout.height)
        if side * unit < 300 or side < 9 or game.rules.jumps:
            return []
        large = side * unit >= NARROW
        x, y, rows = layout.width * unit / 2, layout.height * unit / 2 - (95 if heat else 0), []
        if large:
            size = 26 if len(game.name) < 18 else 19
            rows.append(_words("strong", text(game.name, 28), x, y, size) | {"ink": INK})
        if heat:
            y, half, size = (y + 30, 115, 13) if large else (y - 5, 98, 11)
            rows.append(_words("name", heat.legend, x, y, max(size - 1, self.least)) | {"ink": MUTED})
            leaders = [n for n in np.argsort(-heat.values.round(12), kind="stable")[:6] if heat.values[n]]
            for rank, n in enumerate(leaders, 1):
                name = text(capital(place_name(game.places[n], heat.names[n], heat.names)), 24)
                low = y + size * (0.7 + 1.7 * rank)
                rows.append(_words("left", f"{rank}.  {name}", x - half, low, size) | {"ink": INK})
                rows.append(_words("figure", heat.short(heat.values[n]), x + half, low, size) | {"ink": INK})
        return rows


def _ground(cell: Cell, fills: Mapping[str, str]) -> str:
    if cell.place in fills and (cell.label or cell.role == "hold"):
        return fills[cell.place]
    return _EMPTY if cell.owner is None else seat_tint(cell.owner)


def _words(kind: str, said: str, x: float, y: float, size: float) -> dict[str, object]:
    return {"kind": kind, "text": said, **pixel(complex(x, y)), "size": round(size, 1)}


def _fitted(name: str, width: float, size: float, least: float) -> tuple[list[str], float]:
    """A name in up to three lines, shrunk a little if that keeps its words whole."""
    letter = 0.5 * wideness(name)
    size = max(min(size, width / (letter * max(map(len, name.split() or [" "])))), least)
    lines = textwrap.wrap(name, max(int(width / (letter * size) + 0.01), 3), max_lines=3, placeholder="…")
    return lines, size


def _texts(rows: Rows) -> list[Spec]:
    looks: dict[str, Spec] = {
        "number": {"align": "left", "fontWeight": "bold"},
        "left": {"align": "left"},
        "name": {},
        "strong": {"fontWeight": "bold"},
        "figure": {"align": "right"},
    }
    channels = PIXELS | {"size": verbatim("size"), "text": words("text")}
    layers = []
    for kind, look in looks.items():
        if chosen := [{k: v for k, v in row.items() if k != "kind"} for row in rows if row["kind"] == kind]:
            look |= {"baseline": "middle"}
            if "halo" in chosen[0]:  # an edge of the cell's own colour keeps words legible over a jump
                edge = look | {"strokeWidth": 3, "strokeJoin": "round"}
                layers.append(mark("text", chosen, edge, **channels, stroke=paint("halo")))
            layers.append(mark("text", chosen, look, **channels, fill=paint("ink")))
    return layers
