"""Where each place lies in a picture of the board. Units are cells, and y runs downwards."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from boardodds import limits
from boardodds.game.model import Game

MOST_CELLS = limits.DRAWN_SQUARES
_BINNED_CELLS = 400
_LARGEST_RING = 80
_DEPTH = 1.5  # of a ring's cells, to leave room for names
_GAP = 0.15  # between the board and what lies off it
_TAG_COLORS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "gray")


class _Box(NamedTuple):
    x: float
    y: float
    width: float = 1
    height: float = 1
    side: str = "top"

    def overlaps(self, other: _Box) -> bool:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return across > 1e-9 and down > 1e-9


@dataclass(frozen=True, kw_only=True)
class Cell:
    place: str  # its id; of a binned cell, the first square's
    label: str  # the square's number, or a range of them; empty for a hold
    name: str  # empty where the square has none
    x: float  # the top left corner
    y: float
    width: float
    height: float
    side: str  # the edge that faces a ring's middle
    color: str | None
    role: str  # square, start, end or hold

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True, kw_only=True)
class BoardLayout:
    shape: str  # grid or ring
    width: float
    height: float
    span: int  # the squares in each cell: 1 unless the board is too large to draw in full
    cells: tuple[Cell, ...]  # the squares in order, then the holds
    squares: int
    apart: int  # 1 where square 0 lies off the board, in a cell of its own

    def index(self, place: int) -> int:
        """The position in `cells` of a place, given by its position in `Game.places`."""
        if place >= self.squares:
            return self.index(self.squares - 1) + 1 + place - self.squares
        return (place - self.apart) // self.span + self.apart

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"cells": [dict(vars(cell)) for cell in self.cells]}


def board_layout(game: Game) -> BoardLayout:
    """A line winds up a grid from the bottom left. A loop runs clockwise from the bottom right."""
    rules = game.rules
    columns = game.file.layout.columns if game.file.layout else None
    apart = 0 if rules.loop else 1
    span = 1 if rules.size <= MOST_CELLS else round_step(rules.size / _BINNED_CELLS)
    firsts = [*range(apart), *range(apart, rules.squares, span)]
    ring = rules.loop and rules.size <= _LARGEST_RING
    if ring:
        boxes = list(_ring(rules.size, columns))
    else:
        boxes = list(_grid(len(firsts) - apart, columns if span == 1 else None))
    width, height = _extent(boxes)
    spare = _spare(width, height, _DEPTH if ring else 1)
    boxes[:0] = [next(spare) for _ in range(apart)]
    for hold in rules.holds:
        inside = ring and _beside(boxes[hold.at], width, height)
        boxes.append(inside if inside and not any(map(inside.overlaps, boxes)) else next(spare))

    colors, cells = _colors(game) if span == 1 else {}, []
    for first, box in zip([*firsts, *range(rules.squares, len(game.places))], boxes, strict=True):
        held = first >= rules.squares
        last = first if held or first < apart else min(first + span, rules.squares) - 1
        role = "start" if first <= rules.start <= last else "square"
        name = rules.names.get(first, "") if first == last else ""
        cells.append(
            Cell(
                place=game.places[first],
                label="" if held else str(first) if first == last else f"{first}–{last}",
                name=game.place_names[first] if held else name,
                color=colors.get(first),
                role="hold" if held else "end" if last == rules.size else role,
                **box._asdict(),
            )
        )
    width, height = _extent(boxes)
    return BoardLayout(
        shape="ring" if ring else "grid",
        width=width,
        height=height,
        span=span,
        cells=tuple(cells),
        squares=rules.squares,
        apart=apart,
    )


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least `least`."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


def _extent(boxes: list[_Box]) -> tuple[float, float]:
    return max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)


def _grid(count: int, columns: int | None) -> Iterator[_Box]:
    if columns is None:
        least = math.isqrt(count - 1) + 1
        columns = next((n for n in range(least, int(1.4 * least) + 1) if count % n == 0), least)
    columns = min(columns, count)
    rows = -(-count // columns)
    for number in range(count):
        row, step = divmod(number, columns)
        yield _Box(columns - 1 - step if row % 2 else step, rows - 1 - row)


def _ring(count: int, columns: int | None) -> Iterator[_Box]:
    """Each side's squares share its length evenly, so any count closes the ring."""
    deep = _DEPTH
    if count < 8:  # too few for four corners and four sides
        top = count // 2
        wide = deep * (count - top)
        yield from (_Box(wide - deep * (n + 1), deep if top else 0, deep, deep) for n in range(count - top))
        yield from (_Box(wide * n / top, 0, wide / top, deep, "bottom") for n in range(top))
        return
    bottom = -(-(count - 4) // 4) if columns is None else min(max(columns - 2, 1), (count - 6) // 2)
    top = min(bottom, count - 6 - bottom)
    right = (count - 4 - bottom - top) // 2
    left = count - 4 - bottom - top - right
    far, low = deep + bottom, deep + left
    yield _Box(far, low, deep, deep)
    yield from (_Box(far - 1 - n, low, 1, deep) for n in range(bottom))
    yield _Box(0, low, deep, deep)
    yield from (_Box(0, low - 1 - n, deep, 1, "right") for n in range(left))
    yield _Box(0, 0, deep, deep, "bottom")
    yield from (_Box(deep + bottom * n / top, 0, bottom / top, deep, "bottom") for n in range(top))
    yield _Box(far, 0, deep, deep, "bottom")
    yield from (_Box(far, deep + left * n / right, deep, left / right, "left") for n in range(right))


def _beside(square: _Box, width: float, height: float) -> _Box | None:
    """The nearest spot to `square` inside the ring, if there is room."""
    near = _DEPTH + _GAP
    x, y = width - near - _DEPTH, height - near - _DEPTH
    if min(x, y) < near:
        return None
    return _Box(min(max(square.x, near), x), min(max(square.y, near), y), _DEPTH, _DEPTH)


def _spare(width: float, height: float, size: float) -> Iterator[_Box]:
    """Spots in rows under the board."""
    while True:
        for column in range(max(int((width + _GAP) / (size + _GAP)), 1)):
            yield _Box(column * (size + _GAP), height + _GAP, size, size)
        height += size + _GAP


def _colors(game: Game) -> dict[int, str]:
    """A square's own colour beats its tag's. With no colours given, a tag called `red` is red."""
    tags = game.rules.tags
    given = game.file.layout.colors if game.file.layout else {}
    given = given or {tag: tag for tag in tags if tag in _TAG_COLORS}
    colors = {square: color for tag, color in given.items() for square in tags.get(tag, ())}
    return colors | {game.place_number(key): color for key, color in given.items() if key not in tags}
