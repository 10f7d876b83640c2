"""The lines along which a token steps from one cell to the next."""

from __future__ import annotations

import heapq
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from boardodds.game.layout import Box

PITCH = 1.32  # from one cell to the next, where roads run between them
_SHORTEST = 0.14  # of the arrow between cells that touch
_MOST_TRIES = 100_000  # of spots, over all roads; the roads still left then go straight
_BEND, _CROSSING, _SHARING = 1.5, 4, 25  # their costs, in half steps
_HEADINGS = ((1, 0), (-1, 0), (0, 1), (0, -1))

Line = list[complex]
Spot = tuple[int, int]  # in half steps: cells lie where both numbers are even


def spaced_box(column: int, row: int) -> Box:
    return Box(round(column * PITCH, 6), round(row * PITCH, 6))


def lines_between(boxes: Sequence[Box], steps: Sequence[tuple[int, int]], spaced: bool) -> list[Line]:
    """Among `spaced` boxes a line goes round the cells in its way; elsewhere it is straight."""
    lines = {(a, b): _straight(boxes[a], boxes[b]) for a, b in steps}
    if spaced:
        spots = [(round(2 * box.x / PITCH), round(2 * box.y / PITCH)) for box in boxes]
        streets = _Streets(spots)
        for a, b in sorted(steps, key=lambda step: _distance(spots[step[0]], spots[step[1]])):
            if streets.tries > _MOST_TRIES:
                break
            lines[a, b] = _through(streets.take(spots[a], spots[b]))
    return list(lines.values())


def _straight(a: Box, b: Box) -> Line:
    left, right = max(a.x, b.x), min(a.x + a.width, b.x + b.width)
    top, bottom = max(a.y, b.y), min(a.y + a.height, b.y + b.height)
    start, end = a.centre, b.centre
    if right - left >= 0.5:
        start, end = (complex((left + right) / 2, centre.imag) for centre in (start, end))
    elif bottom - top >= 0.5:
        start, end = (complex(centre.real, (top + bottom) / 2) for centre in (start, end))
    if start == end:
        return [start, start + _SHORTEST]
    heading = (end - start) / abs(end - start)
    start, end = start + heading * _to_edge(a, heading), end - heading * _to_edge(b, heading)
    if abs(end - start) < _SHORTEST:
        middle = (start + end) / 2
        return [middle - heading * _SHORTEST / 2, middle + heading * _SHORTEST / 2]
    return [start, end]


def _to_edge(box: Box, heading: complex) -> float:
    return 0.5 / max(abs(heading.real) / box.width, abs(heading.imag) / box.height)


def _distance(a: Spot, b: Spot) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def _through(way: Sequence[Spot]) -> Line:
    """The bends of a way, between the edges of its two cells."""
    points = [complex(x * PITCH / 2 + 0.5, y * PITCH / 2 + 0.5) for x, y in way]
    bends = [
        points[n]
        for n in range(1, len(way) - 1)
        if way[n - 1][0] != way[n + 1][0] and way[n - 1][1] != way[n + 1][1]
    ]
    start = points[0] + (points[1] - points[0]) / PITCH
    end = points[-1] + (points[-2] - points[-1]) / PITCH
    return [start, *bends, end]


class _Streets:
    """The gaps between cells, and the roads that have taken them so far."""

    def __init__(self, cells: Sequence[Spot]) -> None:
        self.cells = set(cells)
        self.columns, self.rows = (range(min(axis) - 2, max(axis) + 3) for axis in zip(*cells, strict=True))
        self.tries = 0
        self.crossed = Counter[Spot]()
        self.taken = Counter[frozenset[Spot]]()

    def take(self, start: Spot, end: Spot) -> list[Spot]:
        way = self._cheapest(start, end)
        self.crossed.update(way[1:-1])
        self.taken.update(frozenset(stretch) for stretch in pairwise(way))
        return way

    def _cheapest(self, start: Spot, end: Spot) -> list[Spot]:
        """A* over spots and headings. The gaps all join up, so there is always a way."""
        Arrival = tuple[Spot, Spot]
        first: Arrival = (start, (0, 0))
        waiting: list[tuple[float, float, Arrival, Arrival]] = [(0, 0, first, first)]
        came_from: dict[Arrival, Arrival] = {}
        while True:
            _, still_to_go, arrival, before = entry = heapq.heappop(waiting)
            if arrival in came_from:
                continue
            came_from[arrival] = before
            self.tries += 1
            spot, heading = arrival
            if spot == end:
                break
            for turn in _HEADINGS:
                ahead = (spot[0] + turn[0], spot[1] + turn[1])
                if ahead[0] not in self.columns or ahead[1] not in self.rows:
                    continue
                if ahead in self.cells and ahead != end:
                    continue
                cost = entry[0] - still_to_go + self._cost(spot, ahead) + (0 if turn == heading else _BEND)
                left = _distance(ahead, end)
                heapq.heappush(waiting, (cost + left, left, (ahead, turn), arrival))
        way = [end]
        while arrival != first:
            arrival = came_from[arrival]
            way.append(arrival[0])
        return way[::-1]

    def _cost(self, spot: Spot, ahead: Spot) -> float:
        return 1 + _CROSSING * self.crossed[ahead] + _SHARING * self.taken[frozenset((spot, ahead))]
