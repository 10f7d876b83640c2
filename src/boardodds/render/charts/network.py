"""`graph`: places as dots, and steps as arrows whose width is how often play takes them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.game.model import Game
from boardodds.phrases import phrase
from boardodds.present.wording import place_label, share, tiny_chance
from boardodds.render.charts.captions import of_first
from boardodds.render.charts.lettering import text
from boardodds.render.charts.marks import PIXELS, pixel
from boardodds.render.charts.specs import (
    Rows,
    Spec,
    mark,
    paint,
    pairs_in,
    panel,
    share_of,
    tiled,
    tips,
    titled,
    verbatim,
    words,
)
from boardodds.render.charts.steps import StepCase, commonest, leaving, step_notes, views_of
from boardodds.render.charts.style import BLUE, INK, MUTED, NARROW, ORANGE, PAPER, RED, WIDTH, least_text
from boardodds.render.geometry import Cell, board_layout
from boardodds.results.transitions import Transitions

LABELS = ("show", "hover")
_MOST_EDGES = 700
_NAME_ROOM = 112


def graph(
    cases: Sequence[StepCase], *, width: float = WIDTH, focus: str | None = None, labels: str = "show"
) -> Spec:
    """`focus` picks out one place's steps. A result's `cycle` is picked out too."""
    return next(graphs(cases, [focus], width=width, labels=labels))


def graphs(
    cases: Sequence[StepCase], focuses: Iterable[str | None], *, width: float = WIDTH, labels: str = "show"
) -> Iterator[Spec]:
    """The graph with each focus in turn. They share the work, and the rows, of what is behind."""
    if labels not in LABELS:
        raise BoardOddsError(phrase("{labels} is {given}", given=quote(labels)), suggest(labels, LABELS))
    views, steps = views_of(cases), cases[0].steps
    columns = pairs_in(width, len(views))
    most, size = max(_MOST_EDGES // len(views), 200), share_of(width, columns, 0)
    drawings = [
        _Network(case.game, steps, size, labels == "show", most) for _, case, steps in views if case.game
    ]
    notes = [
        *step_notes(cases, "The simulated graph was"),
        "The wider an arrow, the more often play takes it.",
    ]
    if (span := drawings[0].layout.span) > 1:
        notes.append(f"Each dot is {span:,} squares.")
    if drawings[0].left_out:
        notes.append(f"The {drawings[0].left_out:,} rarest steps are left out, unless they are picked out.")
    for focus in focuses:
        panels = [drawing.panel(title, focus) for drawing, (title, _, _) in zip(drawings, views, strict=True)]
        if focus is None:
            finding, key = commonest(steps), ""
        else:
            finding = leaving(steps, focus)
            key = "Blue arrows leave the place, and orange ones enter it."
        finding = of_first(_cycle(steps) if steps.cycle_status else finding, [case.label for case in cases])
        yield titled(tiled(panels, columns), finding, [*notes, key], width)


def _cycle(steps: Transitions) -> str:
    proved = steps.cycle_status != "time limit"
    if (cycle := steps.cycle) is None:
        return (
            "No cycle visits every place just once"
            if proved
            else "No full cycle was found within the time limit"
        )
    chance = share(cycle.probability) if cycle.probability > 1e-6 else tiny_chance(cycle.log10_probability)
    which = "likeliest cycle" if proved else "best cycle found in time"
    return f"The {which} through all {len(cycle.places):,} places, picked out, has a chance of {chance}"


class _Network:
    """A loop's squares lie on a circle, with its holds inside; any other board's lie as on the board."""

    def __init__(self, game: Game, steps: Transitions, width: float, labelled: bool, most: int) -> None:
        self.game, self.steps, self.labelled = game, steps, labelled
        self.layout = layout = board_layout(game)
        self.least = least_text(width)
        self.size: tuple[float, float]
        self.round = layout.shape == "ring"
        self.named = self.round and labelled and bool(game.rules.names) and width >= NARROW
        if self.round:
            self.size = (width, width) if width < 760 else (760, 760)
            self.centre = complex(*self.size) / 2
            self.reach = self.size[0] / 2 - (_NAME_ROOM if self.named else 16)
            self.spots = self._circle()
            self.radius = min(0.4 * math.tau * self.reach / layout.squares, 14)
        else:
            unit = min(width / layout.width, 900 / layout.height, 90)
            self.size = layout.width * unit, layout.height * unit
            self.spots = [complex(*cell.centre) * unit for cell in layout.cells]
            self.radius = min((0.31 if width < NARROW else 0.24) * unit, 14)
        self.cell_of = np.array([layout.index(place) for place in range(len(game.places))])
        self.flows = np.zeros((len(layout.cells),) * 2)
        uses = np.array(steps.matrix) * np.array(steps.frequency)[:, None]
        np.add.at(self.flows, (self.cell_of[:, None], self.cell_of[None]), uses)
        pairs = sorted(map(tuple, np.argwhere(self.flows).tolist()), key=lambda pair: -self.flows[pair])
        self.pairs, self.most, self.left_out = pairs, most, max(len(pairs) - most, 0)

    def _circle(self) -> list[complex]:
        count, holds = self.layout.squares, self.game.rules.holds
        turns = [cmath.rect(1, math.tau * square / count - math.pi / 2) for square in range(count)]
        inner = [
            turns[hold.at] * 0.3 * cmath.rect(1, 0.5 * [h.at for h in holds[:n]].count(hold.at))
            for n, hold in enumerate(holds)
        ]
        return [self.centre + self.reach * turn for turn in turns + inner]

    def _cell(self, place: str) -> int:
        return int(self.cell_of[self.steps.places.index(place)])

    @cached_property
    def _background(self) -> Rows:
        return self._rows(self.pairs[: self.most][::-1], 2.6)

    def _rows(self, pairs: Sequence[tuple[int, ...]], widest: float) -> Rows:
        """Width follows use, up to twice `widest`, which all but the commonest few stay under."""
        usual = np.quantile([self.flows[pair] for pair in pairs], 0.97) if pairs else 1
        return [self._arrow(a, b, widest * min(max(self.flows[a, b] / usual, 0.08), 2)) for a, b in pairs]

    def panel(self, title: str, focus: str | None) -> Spec:
        cell, picked = None if focus is None else self._cell(focus), []
        if cell is not None:
            picked.append((ORANGE, self._rows([p for p in self.pairs if p[1] == cell != p[0]][:60], 3.5)))
            picked.append((BLUE, self._rows([p for p in self.pairs if p[0] == cell][:60], 5)))
        if self.steps.cycle:
            tour = [self._cell(place) for place in self.steps.cycle.places]
            picked.append((RED, [self._arrow(a, b, 2.4) for a, b in pairwise([*tour, tour[0]]) if a != b]))
        layers = self._arrows(self._background, *((MUTED, 0.14) if picked else (BLUE, 0.42)))
        for color, rows in picked:
            layers += self._arrows(rows, color, 0.9)
        return panel(layers + self._dots(cell), *self.size, title)

    def _arrows(self, rows: Rows, color: str, opacity: float) -> list[Spec]:
        look = {"color": color, "opacity": opacity}
        unfold = [{"flatten": ["xs", "ys"]}, {"window": [{"op": "row_number", "as": "step"}]}]
        tooltip = tips(link="Step", chance=("Chance from there", ".2%"), share=("Share of all steps", ".3%"))
        curve = {"x": verbatim("xs"), "y": verbatim("ys"), "order": "step", "strokeWidth": verbatim("width")}
        lines = mark(
            "line", rows, look | {"interpolate": "basis"}, **curve, detail=words("link"), tooltip=tooltip
        )
        tip = [{"calculate": f"peek(datum.{name}s)", "as": name} for name in "xy"]
        tip.append({"calculate": "pow(3.5 + 1.7 * datum.width, 2)", "as": "size"})
        place = PIXELS | {"angle": verbatim("angle"), "size": verbatim("size")}
        heads = mark("point", rows, look | {"shape": "triangle", "filled": True}, **place)
        return [lines | {"transform": unfold}, heads | {"transform": tip}]

    def _arrow(self, a: int, b: int, width: float) -> dict[str, object]:
        width = min(width, self.radius / 3) if a == b else width  # or a loop closes up
        start, end, clear = self.spots[a], self.spots[b], self.radius + 2 + width
        if a == b:
            out = (self.centre - start) / abs(self.centre - start) if self.round else 1j
            bends = [start + 2.9 * self.radius * out * cmath.rect(1, turn) for turn in (-0.6, 0.6)]
        elif self.round and max(a, b) < self.layout.squares:
            middle = (start + end) / 2
            forwards = (b - a) % self.layout.squares <= self.layout.squares / 2
            bends = [
                middle
                + (self.centre - middle)
                * min(abs(end - start) / self.reach * (0.42 if forwards else 0.7) + 0.08, 0.9)
            ]
        else:
            bends = [
                (start + end) / 2 + (end - start) * min(0.28, 4.5 * self.radius / abs(end - start)) * -1j
            ]
        heading = (end - bends[-1]) / (abs(end - bends[-1]) or 1)
        points = [start, *bends, end - heading * clear]
        ends = (self.layout.cells[n].label or self.layout.cells[n].place for n in (a, b))
        return {
            "link": " → ".join(text(end) for end in ends),
            "xs": [round(point.real) for point in points],
            "ys": [round(point.imag) for point in points],
            "angle": round(math.degrees(cmath.phase(heading)) + 90) % 360,
            "width": round(float(width), 1),
            "chance": float(f"{self.flows[a, b] / (self.flows[a].sum() or 1):.4g}"),
            "share": float(f"{self.flows[a, b]:.4g}"),
        }

    def _dots(self, focus: int | None) -> list[Spec]:
        rows = list(map(self._dot, self.layout.cells, self.spots, self.flows.sum(axis=1)))
        rim = {"stroke": paint("ring"), "strokeWidth": verbatim("weight")}
        look = {"size": (2 * self.radius) ** 2, "fill": PAPER, "opacity": 1}
        tooltip = tips(place="Place", share=("Share of departures", ".2%"))
        layers = [mark("point", rows, look, **PIXELS, **rim, tooltip=tooltip)]
        if focus is not None:
            picked = look | {"fill": "#ffe9a8", "stroke": INK, "strokeWidth": 2}
            layers.append(mark("point", [rows[focus]], picked, **PIXELS))
        return layers + self._labels(rows) + (self._names() if self.named else [])

    def _dot(self, cell: Cell, spot: complex, departures: float) -> Spec:
        held = cell.role == "hold"
        return pixel(spot) | {
            "ring": cell.color or MUTED,
            "share": round(departures, 6),
            "place": text(place_label(cell.label, cell.name or cell.label)),
            "weight": 3.5 if cell.color else 1,
            "label": text(cell.name, 14) if held else cell.place,
            "dy": round(spot.imag + (self.radius + 9 if held else 0), 1),
        }

    def _labels(self, dots: Rows) -> list[Spec]:
        """A square's number lies in its dot, and a hold's name under it, with an edge to clear the arrows."""
        size = min(self.radius * min(3.4 / len(str(self.layout.squares - 1)), 1.3), 11)
        if not self.labelled or size < self.least:
            return []
        look, layers = {"fontSize": size, "baseline": "middle"}, []
        channels = {"x": verbatim("x"), "y": verbatim("dy"), "text": words("label")}
        if holds := dots[len(dots) - len(self.game.rules.holds) :]:
            edge = look | {"stroke": PAPER, "strokeWidth": 4, "strokeJoin": "round"}
            layers.append(mark("text", holds, edge, **channels))
        return [*layers, mark("text", dots, look, **channels, tooltip=tips(place="Place"))]

    def _names(self) -> list[Spec]:
        """Names point away from the circle's middle, and none is upside down."""
        sides: dict[str, Rows] = {"left": [], "right": []}
        for cell, spot in zip(self.layout.cells[: self.layout.squares], self.spots, strict=False):
            out = (spot - self.centre) / self.reach
            at, flipped = spot + out * (self.radius + 6), out.real < -1e-9
            angle = round(math.degrees(cmath.phase(out)) + (180 if flipped else 0)) % 360
            row = pixel(at) | {"angle": angle, "name": text(cell.name, 21)}
            sides["right" if flipped else "left"].append(row)
        look = {"baseline": "middle", "limit": _NAME_ROOM}
        channels = PIXELS | {"angle": verbatim("angle"), "text": words("name")}
        return [mark("text", rows, {"align": align} | look, **channels) for align, rows in sides.items()]
