"""A track with links. Its longest way winds up the board, and each branch runs in a lane beside it."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count

from boardodds.game.parts import Rulebook
from boardodds.render.tracks.plain import Track
from boardodds.render.tracks.roads import spaced_box

_SPARSEST = 1.5  # a branch is spread out to meet its join, but no more thinly than this
_LONGEST_IN_TWO_ROWS = 18

Slots = dict[int, tuple[int, int]]  # by square: how far along the track it lies, and its lane


def onward(rules: Rulebook, square: int) -> tuple[int, ...]:
    """Where a step from `square` leads."""
    if square in rules.links:
        return rules.links[square]
    if rules.loop:
        return ((square + 1) % rules.size,)
    return (square + 1,) if square < rules.size else ()


def branching(rules: Rulebook, columns: int | None) -> Track:
    slots = _slots(rules)
    columns = columns or _columns(slots, rules.loop)
    lanes: dict[int, set[int]] = defaultdict(set)
    for far, lane in slots.values():
        lanes[far // columns].add(lane)
    # Lanes swap sides in each band, so that they do not cross where the track turns.
    order = [(band, lane) for band in sorted(lanes) for lane in sorted(lanes[band], reverse=band % 2 == 1)]
    rows = {row: len(order) - 1 - n for n, row in enumerate(order)}
    boxes = []
    for square in range(rules.squares):
        far, lane = slots[square]
        band, step = divmod(far, columns)
        boxes.append(spaced_box(columns - 1 - step if band % 2 else step, rows[band, lane]))
    return Track("branches", boxes, spaced=True)


def _slots(rules: Rulebook) -> Slots:
    slots: Slots = {}
    busy: dict[int, set[int]] = defaultdict(set)
    for fork, branch in _branches(rules):
        joins = [slots[square][0] for square in onward(rules, branch[-1]) if square in slots]
        beyond = 1 + max((far for far, _ in slots.values()), default=-1)
        fars = _stretch(len(branch), None if fork is None else slots[fork][0], joins, beyond, rules.loop)
        covered = range(min(fars), max(fars) + 1)
        lane = next(lane for lane in count() if busy[lane].isdisjoint(covered))
        busy[lane].update(covered)
        slots |= {square: (far, lane) for square, far in zip(branch, fars, strict=True)}
    return slots


def _stretch(length: int, fork: int | None, joins: Sequence[int], beyond: int, loop: bool) -> Sequence[int]:
    """How far along each square of a branch lies, given where the branch parts and where it joins."""
    if fork is None:
        first = max(joins[0] - length, 0) if joins else beyond
        return range(first, first + length)
    join = joins[0] if joins else fork + 1
    if loop and join == 0:
        join = beyond
    if join <= fork and length <= fork + 1:  # it leads back
        return range(fork, fork - length, -1)
    room = join - fork - 1
    if 1 < length < room <= _SPARSEST * length:
        return [fork + 1 + round(n * (room - 1) / (length - 1)) for n in range(length)]
    return range(fork + 1, fork + 1 + length)


def _branches(rules: Rulebook) -> Iterator[tuple[int | None, list[int]]]:
    """Runs of squares, each with the square that it parts from. The first is the main way."""
    start = rules.start if rules.start < rules.squares else rules.holds[rules.start - rules.squares].at
    laid: set[int] = set()
    for root in (start, *range(rules.squares)):
        waiting: list[tuple[int | None, int]] = [(None, root)]
        for fork, first in waiting:  # the list grows as it is read
            if first in laid:
                continue
            branch = _longest_way(rules, first, laid)
            laid.update(branch)
            waiting += [
                (square, way) for square in branch for way in onward(rules, square) if way not in laid
            ]
            yield fork, branch


def _longest_way(rules: Rulebook, first: int, laid: set[int]) -> list[int]:
    """Over squares not yet `laid`, and never back. One that gets somewhere beats one that only circles."""
    best: dict[int, tuple[bool, int, int | None]] = {}  # it gets somewhere; its length; the next square
    trail, seen = [first], {first}
    while trail:
        square = trail[-1]
        ways = onward(rules, square)
        unseen = [way for way in ways if way not in seen and way not in laid]
        if unseen:
            trail.append(unseen[0])
            seen.add(unseen[0])
            continue
        arrives = not ways or (rules.loop and first in ways) or not laid.isdisjoint(ways)
        found: list[tuple[bool, int, int | None]] = [(arrives, 1, None)]
        found += [(best[way][0], best[way][1] + 1, way) for way in ways if way in best]
        best[trail.pop()] = max(found, key=lambda way: way[:2])
    branch = [first]
    while (following := best[branch[-1]][2]) is not None:
        branch.append(following)
    return branch


def _columns(slots: Slots, loop: bool) -> int:
    """Near a square board, with few turns within a branch. A loop ends above its start."""
    length = 1 + max(far for far, _ in slots.values())
    beside = {far for far, lane in slots.values() if lane}

    if beside and 6 <= length <= _LONGEST_IN_TWO_ROWS:
        return math.ceil(length / 2)

    def ugliness(columns: int) -> float:
        bands = -(-length // columns)
        rows = len({(far // columns, lane) for far, lane in slots.values()})
        cuts = sum(turn in beside and turn - 1 in beside for turn in range(columns, length, columns))
        ragged = (bands * columns - length) / columns
        open_loop = 3 if loop and bands % 2 else 0
        return abs(math.log(columns / rows / 1.25)) + 0.9 * cuts / bands**0.5 + 0.4 * ragged + open_loop

    return min(range(1, min(length, 60) + 1), key=ugliness)
