"""Where a file's `layout` puts its squares and holds. Units are cells, and y runs downwards."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from boardodds import limits
from boardodds.errors import GameError, KeyPath, quote
from boardodds.game import schema
from boardodds.game.board import Board
from boardodds.game.document import as_integer

_HAIR = 1e-6


class Box(NamedTuple):
    x: float
    y: float
    width: float = 1
    height: float = 1
    side: str = "top"  # the edge that faces a ring's middle

    @classmethod
    def around(cls, centre: complex, width: float, height: float) -> Box:
        return cls(round(centre.real - width / 2, 6), round(centre.imag - height / 2, 6), width, height)

    @property
    def centre(self) -> complex:
        return complex(self.x + self.width / 2, self.y + self.height / 2)

    def overlaps(self, other: Box) -> bool:
        across = min(self.x + self.width, other.x + other.width) - max(self.x, other.x)
        down = min(self.y + self.height, other.y + other.height) - max(self.y, other.y)
        return across > _HAIR and down > _HAIR


Placed = dict[int, Box]  # by the place's number


def read_layout(board: Board) -> dict[int, Placed]:
    """What is placed for each side, counted from 0. A game of single tokens has only side 0."""
    file = board.file
    if (layout := file.layout) is None:
        return {0: {}}
    for key in layout.colors:
        board.squares_of(key, ("layout", "colors", key))
    sides = {0: _placed(board, layout, ("layout",))}
    for key, positions in layout.sides.items():
        path = ("layout", "sides", key)
        if file.pieces is None:
            raise GameError("only a game with `pieces` has sides", "Use `layout.places`.", path=path)
        most = file.pieces.common.sides or limits.PLAYERS
        if (side := as_integer(key)) is None or not 2 <= side <= most:
            remedy = f"Count from 2 to {most}; `layout.places` and `layout.paths` are side 1's."
            raise GameError(f"there is no other side {quote(key)}", remedy, path=path)
        sides[side - 1] = _placed(board, positions, path)
    return sides


def _placed(board: Board, positions: schema.Positions, path: KeyPath) -> Placed:
    """An entry of `places` beats a path that runs through its square."""
    boxes: Placed = {}
    written: dict[int, KeyPath] = {}
    for key, corners in positions.paths.items():
        here = (*path, "paths", key)
        squares = range(board.square(key, here), min(board.squares, limits.DRAWN_SQUARES + 1))
        for square, box in zip(squares, _along(corners, here), strict=False):
            if square in boxes:
                remedy = "End one of them sooner, or start the other on a later square."
                raise GameError(f"two paths place square {square}", remedy, path=here)
            boxes[square], written[square] = box, here
    holds = list(board.file.holds)
    for key, numbers in positions.places.items():
        here = (*path, "places", key)
        place = board.squares + holds.index(key) if key in holds else board.square(key, here)
        boxes[place], written[place] = Box(*numbers), here  # type: ignore[arg-type]
    if board.file.size <= limits.DRAWN_SQUARES and (clash := _first_overlap(boxes)):
        first, second = (
            f"square {n}" if n < board.squares else quote(holds[n - board.squares]) for n in clash
        )
        box = boxes[clash[1]]
        cause = f"{second}, at [{box.x:g}, {box.y:g}], lies on {first}"
        raise GameError(cause, "Move one of them. A square is 1 wide and 1 high.", path=written[clash[1]])
    return boxes


def _along(corners: list[list[float]], path: KeyPath) -> Iterator[Box]:
    for n, ((x, y), (next_x, next_y)) in enumerate(pairwise(corners), 1):
        across, down = abs(next_x - x), abs(next_y - y)
        steps = round(max(across, down))
        if not steps or any(min(far, abs(far - steps)) > _HAIR for far in (across, down)):
            cause = f"no whole number of steps leads straight from [{x:g}, {y:g}] to [{next_x:g}, {next_y:g}]"
            remedy = "Go along a row, a column or a diagonal: add a corner between them, or use `places`."
            raise GameError(cause, remedy, path=(*path, n))
        for step in range(steps):
            yield Box(x + (next_x - x) * step / steps, y + (next_y - y) * step / steps)
    yield Box(corners[-1][0], corners[-1][1])


def _first_overlap(boxes: Placed) -> list[int] | None:
    ordered = sorted(boxes.items(), key=lambda entry: entry[1].x)
    for n, (place, box) in enumerate(ordered, 1):
        for other, other_box in ordered[n:]:
            if other_box.x >= box.x + box.width:
                break
            if box.overlaps(other_box):
                return sorted((place, other))
    return None
