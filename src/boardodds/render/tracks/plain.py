"""The shapes of a track with one way forwards: a winding grid, and a ring."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from boardodds.game.layout import Box, Placed

DEPTH = 1.5  # of a ring's cells, to leave room for names
GAP = 0.15  # between the board and what lies off it


class Track(NamedTuple):
    shape: str
    boxes: list[Box]
    routes: tuple[tuple[int, ...], ...] = ()  # with pieces: for each side, the box of each square
    spaced: bool = False  # the boxes lie on the lattice of `roads`, with room for roads between them


def extent(boxes: Sequence[Box]) -> tuple[float, float]:
    return max(box.x + box.width for box in boxes), max(box.y + box.height for box in boxes)


def columns_for(count: int) -> int:
    """About as many as rows, and with a full last row if that can be had."""
    least = math.isqrt(count - 1) + 1
    return next((n for n in range(least, int(1.4 * least) + 1) if count % n == 0), least)


def winding(count: int, columns: int) -> Iterator[tuple[int, int]]:
    """Columns and rows: left to right along row 0, back along row 1, and so on."""
    for number in range(count):
        row, step = divmod(number, columns)
        yield columns - 1 - step if row % 2 else step, row


def grid(count: int, columns: int | None) -> Iterator[Box]:
    columns = min(columns or columns_for(count), count)
    rows = -(-count // columns)
    return (Box(column, rows - 1 - row) for column, row in winding(count, columns))


def rows_under(boxes: Iterable[Box], count: int) -> Iterator[Box]:
    """Room for the squares that a layout leaves out."""
    boxes = list(boxes)
    left, (right, bottom) = min(box.x for box in boxes), extent(boxes)
    columns = max(int(right - left), math.isqrt(count) + 1)
    return (Box(left + column, bottom + 0.5 + row) for column, row in winding(count, columns))


def as_placed(placed: Placed, squares: int) -> Track:
    rest = rows_under(placed.values(), squares - sum(place < squares for place in placed))
    return Track("placed", [placed.get(square) or next(rest) for square in range(squares)])


def ring(count: int, columns: int | None) -> Iterator[Box]:
    """Each side's squares share its length evenly, so any count closes the ring."""
    deep = DEPTH
    if count < 8:  # too few for four corners and four sides
        top = count // 2
        wide = deep * (count - top)
        yield from (Box(wide - deep * (n + 1), deep if top else 0, deep, deep) for n in range(count - top))
        yield from (Box(wide * n / top, 0, wide / top, deep, "bottom") for n in range(top))
        return
    bottom = -(-(count - 4) // 4) if columns is None else min(max(columns - 2, 1), (count - 6) // 2)
    top = min(bottom, count - 6 - bottom)
    right = (count - 4 - bottom - top) // 2
    left = count - 4 - bottom - top - right
    far, low = deep + bottom, deep + left
    yield Box(far, low, deep, deep)
    yield from (Box(far - 1 - n, low, 1, deep) for n in range(bottom))
    yield Box(0, low, deep, deep)
    yield from (Box(0, low - 1 - n, deep, 1, "right") for n in range(left))
    yield Box(0, 0, deep, deep, "bottom")
    yield from (Box(deep + bottom * n / top, 0, bottom / top, deep, "bottom") for n in range(top))
    yield Box(far, 0, deep, deep, "bottom")
    yield from (Box(far, deep + left * n / right, deep, left / right, "left") for n in range(right))


def inside_ring(square: Box, width: float, height: float) -> Box | None:
    """The nearest spot to `square` inside the ring, if there is room."""
    near = DEPTH + GAP
    x, y = width - near - DEPTH, height - near - DEPTH
    if min(x, y) < near:
        return None
    return Box(min(max(square.x, near), x), min(max(square.y, near), y), DEPTH, DEPTH)


def spare(width: float, height: float, size: float) -> Iterator[Box]:
    """Spots in rows under the board."""
    while True:
        for column in range(max(int((width + GAP) / (size + GAP)), 1)):
            yield Box(column * (size + GAP), height + GAP, size, size)
        height += size + GAP
