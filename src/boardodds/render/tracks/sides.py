"""A board for several pieces: the common squares once, and each side's own squares round them."""

from __future__ import annotations

import cmath
import math
from collections.abc import Iterator, Sequence
from itertools import count, pairwise

from boardodds import limits
from boardodds.game.layout import Box, Placed
from boardodds.game.parts import Rulebook
from boardodds.render.tracks.plain import Track, columns_for, rows_under, winding
from boardodds.render.tracks.roads import spaced_box

_LONGEST_ROW = 12

Key = tuple[int | None, int]  # a side and its own square; or None and a cell that the sides share
Routes = list[list[Key]]


def common_squares(rules: Rulebook) -> range:
    assert rules.pieces
    first = max(rules.pieces.first, 1 if rules.start == 0 else 0)
    return range(first, max(min(rules.pieces.last + 1, rules.size), first))


def sided(rules: Rulebook, placed: dict[int, Placed], players: int, columns: int | None) -> Track | None:
    """None if there are too many cells to draw."""
    assert rules.pieces
    ring = rules.pieces.ring
    sides = rules.pieces.sides or max(players, max(placed) + 1, min(2, rules.most_seats))
    if max(ring or 0, sides) > limits.DRAWN_SQUARES:
        return None
    routes = _routes(rules, sides)
    keys = dict.fromkeys(key for route in routes for key in route)
    if len(keys) > limits.DRAWN_SQUARES + 1:
        return None
    if placed[0]:
        boxes = _as_placed(rules, routes, placed)
    else:
        boxes = _round_a_ring(rules, routes, ring) if ring else _along_a_lane(rules, routes, columns)
    numbers = {box: n for n, box in enumerate(dict.fromkeys(boxes[key] for key in keys))}
    numbered = tuple(tuple(numbers[boxes[key]] for key in route) for route in routes)
    return Track("sides", list(numbers), numbered, spaced=not (placed[0] or ring))


def _routes(rules: Rulebook, sides: int) -> Routes:
    """In a lane, a start or a finish that is next to the common squares is drawn once, for all."""
    pieces, common = rules.pieces, common_squares(rules)
    assert pieces
    shared = set(common)
    if common and not pieces.ring:
        shared |= {0, rules.size} & {common[0] - 1, common[-1] + 1}
    return [
        [(None, pieces.cell(q, side, sides)) if q in shared else (side, q) for q in range(rules.squares)]
        for side in range(sides)
    ]


def _along_a_lane(rules: Rulebook, routes: Routes, columns: int | None) -> dict[Key, Box]:
    lane = [key for key in routes[0] if key[0] is None]
    first = lane[0][1] if lane else rules.squares
    before, after = range(first), range(first + len(lane), rules.squares)
    longest = max(len(lane), len(before), len(after))
    columns = columns or (longest if longest <= _LONGEST_ROW else columns_for(longest))
    spots = {key: (x, -y) for key, (x, y) in zip(lane, winding(len(lane), columns), strict=True)}
    last_x, last_y = spots[lane[-1]] if lane else (0, 0)
    one_row = last_y == 0 and len(before) + len(after) <= len(lane)
    below, above = 1, last_y - 1
    for side in range(len(routes)):
        if one_row:  # the sides take turns to lie under the lane and over it
            below = above = (side // 2 + 1) * (-1 if side % 2 else 1)
        for square, (x, y) in zip(reversed(before), winding(len(before), columns), strict=True):
            spots[side, square] = (x, below + y)
        for square, (x, y) in zip(after, winding(len(after), columns), strict=True):
            from_the_right = one_row or 2 * last_x >= columns
            spots[side, square] = (
                (last_x if one_row else columns - 1) - x if from_the_right else x,
                above - y,
            )
        below += math.ceil(len(before) / columns)
        above -= math.ceil(len(after) / columns)
    return {key: spaced_box(*spot) for key, spot in spots.items()}


def _round_a_ring(rules: Rulebook, routes: Routes, ring: int) -> dict[Key, Box]:
    """The ring is a rectangle's edge, clockwise. A side comes to it from outside, and leaves it inwards."""
    common = common_squares(rules)
    half = max(math.ceil(ring / 2), 4)
    wide, high = math.ceil(half / 2), half // 2
    apart = math.ceil((2 * (rules.squares - common.stop) + 1) / high)  # so that the ways home fit inside
    corners = [apart * corner for corner in (complex(wide, high), 1j * high, 0j, wide, complex(wide, high))]
    edge = [
        (a + (b - a) / abs(b - a) * step, (b - a) / abs(b - a))
        for a, b in pairwise(corners)
        for step in range(round(abs(b - a)))
    ]
    turn = (wide + 1) // 2 - (routes[0][common[-1]][1] if common else 0)  # side 1 leaves it at the bottom
    cells = [edge[(cell + turn) % ring * apart] for cell in range(ring)]
    spots: dict[Key, complex] = {(None, cell): spot for cell, (spot, _) in enumerate(cells)}
    taken = {spot for spot, _ in edge}
    for side, route in enumerate(routes):
        joining, leaving = (
            route[common[end]][1] if common else side * ring // len(routes) for end in (0, -1)
        )
        spot, heading = cells[leaving]
        spots |= zip(route[common.stop :], _tail(spot, 1j * heading, 1j * heading, taken), strict=False)
        spot, heading = cells[joining]
        spots |= zip(route[: common.start][::-1], _tail(spot, -1j * heading, heading, taken), strict=False)
    return {key: Box(spot.real, spot.imag) for key, spot in spots.items()}


def _tail(spot: complex, first: complex, heading: complex, taken: set[complex]) -> Iterator[complex]:
    """Free spots one after another: a step by `first`, then by `heading`, turning where it must."""
    step = first
    while True:
        nearby = (spot + far * step * turn for far in count(1) for turn in (1, 1j, -1j, -1))
        free = next(near for near in nearby if near not in taken)
        step = heading if step == first and free == spot + step else (free - spot) / abs(free - spot)
        first, spot = 0, free
        taken.add(spot)
        yield spot


def _as_placed(rules: Rulebook, routes: Routes, placed: dict[int, Placed]) -> dict[Key, Box]:
    """What is not placed for another side is a copy of side 1's, if that falls on free ground."""
    boxes: dict[Key, Box] = {}
    common = [placed[0][square] for square in common_squares(rules) if square in placed[0]]
    wanted = [(side, square, box) for side in sorted(placed) for square, box in sorted(placed[side].items())]
    for side in range(1, len(routes) if common else 0):
        copies = _copies(rules, placed[0], common, side)
        wanted += [(side, square, box) for square, box in copies]
    for side, square, box in wanted:
        is_one_for_all = square in (rules.start, rules.size) and box == placed[0].get(square)
        if is_one_for_all or not any(map(box.overlaps, boxes.values())):
            boxes.setdefault(routes[side][square], box)
    left_out = list(dict.fromkeys(key for route in routes for key in route if key not in boxes))
    return boxes | dict(zip(left_out, rows_under(boxes.values(), len(left_out)), strict=True))


def _copies(rules: Rulebook, first: Placed, common: Sequence[Box], side: int) -> Iterator[tuple[int, Box]]:
    """Side 1's squares, turned round a ring's middle, or mirrored in a lane."""
    assert rules.pieces
    centres = [box.centre for box in common]
    if rules.pieces.ring and (sides := rules.pieces.sides):
        evenly = centres[:: rules.pieces.ring // sides][:sides]
        middle = sum(evenly) / len(evenly)
        area = sum(((a - middle).conjugate() * (b - middle)).imag for a, b in pairwise(centres))
        turn = cmath.rect(1, math.copysign(math.tau * side / sides, area))
        for square, box in first.items():
            size = (box.height, box.width) if abs(turn.imag) > 0.9 else (box.width, box.height)
            yield square, Box.around(middle + (box.centre - middle) * turn, *size)
    elif side == 1:
        xs, ys = [centre.real for centre in centres], [centre.imag for centre in centres]
        for square, box in first.items():
            x, y = box.centre.real, box.centre.imag
            if max(xs) - min(xs) >= max(ys) - min(ys):
                y = min(ys) + max(ys) - y
            else:
                x = min(xs) + max(xs) - x
            yield square, Box.around(complex(x, y), box.width, box.height)
