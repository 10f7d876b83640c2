"""Where each place lies in a picture of the board. Units are cells, and y runs downwards."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from boardodds import limits
from boardodds.game.board import Board
from boardodds.game.layout import Box, Placed, read_layout
from boardodds.game.model import Game
from boardodds.game.parts import Rulebook, every_effect
from boardodds.present.effects import is_safe
from boardodds.render.tracks import plain
from boardodds.render.tracks.branches import branching, onward
from boardodds.render.tracks.plain import Track
from boardodds.render.tracks.roads import Line, lines_between
from boardodds.render.tracks.sides import common_squares, sided

MOST_CELLS = limits.DRAWN_SQUARES
_BINNED_CELLS = 400
_LARGEST_RING = 80
_ROAD_MARGIN = 0.1
_TAG_COLORS = ("red", "orange", "yellow", "green", "blue", "purple", "pink", "brown", "black", "gray")


@dataclass(frozen=True, kw_only=True)
class Cell:
    place: str  # its id; of a binned cell, the first square's
    label: str  # the square's number, or a range of them; empty for a hold, and off side 1's part of a ring
    name: str  # empty where the square has none
    x: float  # the top left corner
    y: float
    width: float
    height: float
    side: str  # the edge that faces a ring's middle
    color: str | None
    role: str  # square, start, end or hold
    owner: int | None = None  # the side, from 0, whose own square it is or which joins the ring here
    stop: bool = False
    safe: bool = False

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2


@dataclass(frozen=True, kw_only=True)
class Road:
    """One step forwards, from the edge of a cell to the edge of the next."""

    start: int  # squares
    end: int
    points: tuple[tuple[float, float], ...]
    fork: bool  # it is one of several ways on
    owner: int | None  # the only side that takes it


@dataclass(frozen=True, kw_only=True)
class BoardLayout:
    shape: str  # grid, ring, branches, sides or placed
    width: float
    height: float
    span: int  # the squares in each cell: 1 unless the board is too large to draw in full
    cells: tuple[Cell, ...]  # the squares in order, then the holds or the other sides' squares
    squares: int
    apart: int  # 1 where square 0 lies off the board, in a cell of its own
    roads: tuple[Road, ...]  # none on a grid or a ring, where the numbers show the way
    routes: tuple[tuple[int, ...], ...]  # with pieces: for each side, the cell of each square
    spread: bool  # fewer players than sides sit as far apart as they can
    held_on: dict[str, int]  # the square on which a token in that hold stands, if not in the hold's cell

    def side_of(self, seat: int, players: int) -> int:
        """Both count from 0."""
        sides = max(len(self.routes), 1)
        return seat * max(sides // players, 1) % sides if self.spread else seat % sides

    def index(self, place: int, side: int = 0) -> int:
        """The position in `cells` of a place, given by its position in `Game.places`."""
        if self.routes:
            return self.routes[side][place]
        if place >= self.squares:
            return self.index(self.squares - 1) + 1 + place - self.squares
        return (place - self.apart) // self.span + self.apart

    def stand(self, place: int, seat: int, players: int) -> Cell:
        """Where a token of that seat is drawn."""
        cell = self.cells[self.index(place, self.side_of(seat, players))]
        if cell.role == "hold" and cell.place in self.held_on:
            return self.cells[self.index(self.held_on[cell.place])]
        return cell

    def to_dict(self) -> dict[str, Any]:
        cells, roads = ([dict(vars(part)) for part in parts] for parts in (self.cells, self.roads))
        return vars(self) | {"cells": cells, "roads": roads}


def board_layout(game: Game, players: int | None = None) -> BoardLayout:
    """`players` matters only to pieces in a shared lane, where each seat adds its own squares."""
    rules = game.rules
    span = 1 if rules.size <= MOST_CELLS else round_step(rules.size / _BINNED_CELLS)
    placed = read_layout(Board(game.file)) if span == 1 else {0: {}}
    track = _track(game, placed, span, players or rules.usual_seats)
    apart = int(track.shape == "grid" and not rules.loop)
    holds, held_on = _holds(rules, track, placed[0], apart)
    boxes = [*holds[:apart], *track.boxes, *holds[apart:]]
    steps = {} if track.shape in ("grid", "ring") else _steps(rules, track)
    lines = lines_between(track.boxes, list(steps), track.spaced)
    corner, width, height = _frame(boxes, lines)
    boxes = [box._replace(x=box.x - corner.real, y=box.y - corner.imag) for box in boxes]
    roads = (
        Road(
            start=start,
            end=end,
            points=tuple((round((p - corner).real, 3), round((p - corner).imag, 3)) for p in line),
            fork=len(rules.links.get(start, ())) > 1,
            owner=owner,
        )
        for (start, end, owner), line in zip(steps.values(), lines, strict=True)
    )
    cells = _cells_of_sides(game, track, boxes) if track.routes else _cells(game, boxes, span, apart)
    return BoardLayout(
        shape=track.shape,
        width=width,
        height=height,
        span=span,
        cells=tuple(cells),
        squares=rules.squares,
        apart=apart,
        roads=tuple(roads),
        routes=track.routes,
        spread=bool(rules.pieces and rules.pieces.ring),
        held_on=held_on,
    )


def round_step(least: float) -> int:
    """The first of 1, 2, 5, 10, 20, … that is at least `least`."""
    power = 10 ** math.floor(math.log10(max(least, 1)))
    return next(power * step for step in (1, 2, 5, 10) if power * step >= least)


def _track(game: Game, placed: dict[int, Placed], span: int, players: int) -> Track:
    """A line winds up a grid from the bottom left. A loop runs clockwise from the bottom right."""
    rules = game.rules
    columns = game.file.layout.columns if game.file.layout else None
    if span > 1:
        return Track("grid", list(plain.grid(-(-rules.size // span), None)))
    if rules.pieces and (track := sided(rules, placed, players, columns)):
        return track
    if any(place < rules.squares for place in placed[0]):
        return plain.as_placed(placed[0], rules.squares)
    if rules.links:
        return branching(rules, columns)
    if rules.loop and rules.size <= _LARGEST_RING:
        return Track("ring", list(plain.ring(rules.size, columns)))
    return Track("grid", list(plain.grid(rules.size, columns)))


def _holds(rules: Rulebook, track: Track, placed: Placed, apart: int) -> tuple[list[Box], dict[str, int]]:
    """The boxes of what lies off the track: square 0 if it is `apart`, then the holds."""
    is_ring, (width, height) = track.shape == "ring", plain.extent(track.boxes)
    left = min(box.x for box in track.boxes)
    bottom = plain.extent([*track.boxes, *placed.values()])[1] + (0.35 if track.spaced else 0)
    spots = plain.spare(width - left, bottom, plain.DEPTH if is_ring else 1)
    spare = (box._replace(x=box.x + left) for box in spots)
    boxes, held_on = [next(spare) for _ in range(apart)], {}
    for place, hold in enumerate(rules.holds, rules.squares):
        box = placed.get(place)
        if box is None and is_ring:
            box = plain.inside_ring(track.boxes[hold.at], width, height)
        if box is None or any(map(box.overlaps, track.boxes + boxes)):
            box = next(spare)
            effects = every_effect(rules.on_land.get(hold.at, ()))
            if any(effect.verb == "hold" and effect.target == place for effect in effects):
                held_on[hold.id] = hold.at
        boxes.append(box)
    return boxes, held_on


def _steps(rules: Rulebook, track: Track) -> dict[tuple[int, int], tuple[int, int, int | None]]:
    """By the two boxes that a step joins: its two squares, and the side that has it to itself."""
    steps: dict[tuple[int, int], tuple[int, int, int | None]] = {}
    owners = _owners(rules, track)
    for route in track.routes or [tuple(range(rules.squares))]:
        for start in range(rules.squares):
            for end in onward(rules, start):
                a, b = route[start], route[end]
                if a != b:
                    steps.setdefault((a, b), (start, end, owners.get(a, owners.get(b))))
    return steps


def _owners(rules: Rulebook, track: Track) -> dict[int, int]:
    """The side of each box that only one side uses, and that is no common square."""
    if not track.routes:
        return {}
    common, uses = common_squares(rules), Counter(box for route in track.routes for box in route)
    return {
        box: side
        for side, route in enumerate(track.routes)
        for square, box in enumerate(route)
        if square not in common and uses[box] == 1
    }


def _frame(boxes: Sequence[Box], lines: Sequence[Line]) -> tuple[complex, float, float]:
    """The top left corner of the whole picture, its width and its height."""
    bends = [Box.around(bend, 2 * _ROAD_MARGIN, 2 * _ROAD_MARGIN) for line in lines for bend in line[1:-1]]
    everything = [*boxes, *bends]
    left, top = min(box.x for box in everything), min(box.y for box in everything)
    right, bottom = plain.extent(everything)
    return complex(left, top), right - left, bottom - top


def _cells(game: Game, boxes: Sequence[Box], span: int, apart: int) -> Iterator[Cell]:
    rules, colors = game.rules, _colors(game)
    firsts = [*range(apart), *range(apart, rules.squares, span)]
    for first, box in zip(firsts, boxes, strict=False):
        last = first if first < apart else min(first + span, rules.squares) - 1
        if span == 1 or first < apart:
            yield _square(game, first, box, colors.get(first) if span == 1 else None)
            continue
        role = _role(rules, first, last)
        label, name = (str(first), rules.names.get(first, "")) if first == last else (f"{first}–{last}", "")
        yield Cell(place=str(first), label=label, name=name, color=None, role=role, **box._asdict())
    for hold, box in zip(rules.holds, boxes[len(firsts) :], strict=True):
        yield Cell(place=hold.id, label="", name=hold.name, color=None, role="hold", **box._asdict())


def _cells_of_sides(game: Game, track: Track, boxes: Sequence[Box]) -> list[Cell]:
    """A common cell goes by side 1's number for it."""
    rules, colors = game.rules, _colors(game)
    owners, common = _owners(rules, track), common_squares(rules)
    if rules.pieces and rules.pieces.ring and common:
        owners |= {route[common[0]]: side for side, route in enumerate(track.routes)}
    cells: dict[int, Cell] = {}
    for side, route in enumerate(track.routes):
        for square, n in enumerate(route):
            if n in cells:
                continue
            if side and square in common:
                cells[n] = Cell(
                    place=str(square),
                    label="",
                    name="",
                    color=None,
                    role="square",
                    owner=owners.get(n),
                    **boxes[n]._asdict(),
                )
            else:
                cells[n] = _square(game, square, boxes[n], colors.get(square), owners.get(n))
    return [cells[n] for n in range(len(boxes))]


def _square(game: Game, square: int, box: Box, color: str | None, owner: int | None = None) -> Cell:
    rules = game.rules
    return Cell(
        place=str(square),
        label=str(square),
        name=rules.names.get(square, ""),
        color=color,
        role=_role(rules, square, square),
        owner=owner,
        stop=square in rules.stops,
        safe=is_safe(rules, square),
        **box._asdict(),
    )


def _colors(game: Game) -> dict[int, str]:
    """A square's own colour beats its tag's. With no colours given, a tag called `red` is red."""
    tags = game.rules.tags
    given = game.file.layout.colors if game.file.layout else {}
    given = given or {tag: tag for tag in tags if tag in _TAG_COLORS}
    colors = {square: color for tag, color in given.items() for square in tags.get(tag, ())}
    return colors | {game.place_number(key): color for key, color in given.items() if key not in tags}


def _role(rules: Rulebook, first: int, last: int) -> str:
    """Of the cell that stands for these squares."""
    if last == rules.size:
        return "end"
    return "start" if first <= rules.start <= last else "square"
