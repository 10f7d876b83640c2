"""Closing the bounds, part by part, and reading off the best options."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds.best.arena import CHOOSES, Arena
from boardodds.best.circles import ROUNDING, Circles
from boardodds.best.parts import Parts
from boardodds.compiling.jit import inlined, kernel

PART, WORK, SWEEPS = range(3)  # a cursor: the part in hand, the edges swept in all, and that part's sweeps
TIE = 1e-9  # options that the bounds cannot part are equal only if they are also this near


@kernel
def sweep(
    arena: Arena, parts: Parts, circles: Circles, bounds: Any, allowance: float, cursor: Any, until: int
) -> float:
    """Work on until the cursor's WORK is `until`, and return the gap of the part last swept.

    A part is done when its gap is within its depth times the `allowance`, or no bound moves.
    """
    gap = 0.0
    while cursor[PART] < len(parts.cyclic) and cursor[WORK] < until:
        part = cursor[PART]
        begin, end, moved, gap = parts.first[part], parts.first[part + 1], False, 0.0
        for node in range(begin, end):
            if arena.first[node] == arena.first[node + 1]:
                continue
            own, other = _one_step(arena, bounds, node)
            own, other = max(own, bounds[2 * node]), max(other, bounds[2 * node + 1])
            moved |= (own != bounds[2 * node]) | (other != bounds[2 * node + 1])
            bounds[2 * node], bounds[2 * node + 1] = own, other
            gap = max(gap, -other - own)
        for circle in range(circles.first_of_part[part], circles.first_of_part[part + 1]):
            moved |= _lift(circles, circle, bounds)
        cursor[WORK] += arena.first[end] - arena.first[begin] + 1
        cursor[SWEEPS] += 1
        if not (parts.cyclic[part] and moved and gap > allowance * parts.depth[part]):
            cursor[PART], cursor[SWEEPS] = part + 1, 0
    return gap


@inlined
def _one_step(arena: Arena, bounds: Any, node: int) -> tuple[float, float]:
    """What the bounds of the next nodes say of this one's two sides."""
    first, end, odds = arena.first[node], arena.first[node + 1], arena.odds[node]
    if odds == CHOOSES:
        own, other = -np.inf, np.inf
        for edge in range(first, end):
            own = max(own, bounds[arena.target[edge]] - arena.cost[edge])
            other = min(other, bounds[arena.target[edge] ^ 1] + arena.cost[edge])
        return own, other
    own = other = 0.0
    for edge in range(first, end):
        chance = arena.chances[odds + edge - first]
        own += chance * (bounds[arena.target[edge]] - arena.cost[edge])
        other += chance * (bounds[arena.target[edge] ^ 1] + arena.cost[edge])
    return own, other


@inlined
def _lift(circles: Circles, circle: int, bounds: Any) -> bool:
    least, moved = circles.for_ever[circle], False
    for way in range(circles.first_exit[circle], circles.first_exit[circle + 1]):
        least = min(least, bounds[circles.exits[way]] + circles.exit_costs[way])
    for member in range(circles.first_member[circle], circles.first_member[circle + 1]):
        if bounds[circles.members[member]] < least:
            bounds[circles.members[member]], moved = least, True
    return moved


@kernel
def weigh_options(arena: Arena, bounds: Any, may_be_best: Any, picks: Any) -> None:
    """Mark the edges that are not shown to be worse than another, and pick the first of the best."""
    for node in range(len(arena.odds)):
        if arena.odds[node] != CHOOSES:
            continue
        first, end, assured, likeliest = arena.first[node], arena.first[node + 1], -np.inf, -np.inf
        for edge in range(first, end):
            lower, upper = _worth(arena, bounds, edge)
            assured, likeliest = max(assured, lower), max(likeliest, (lower + upper) / 2)
        slack = ROUNDING * abs(assured)
        for edge in range(end - 1, first - 1, -1):
            lower, upper = _worth(arena, bounds, edge)
            may_be_best[edge] = upper >= assured - slack
            if may_be_best[edge] and (lower + upper) / 2 >= likeliest - TIE - slack:
                picks[node] = edge - first


@inlined
def _worth(arena: Arena, bounds: Any, edge: int) -> tuple[float, float]:
    lower = bounds[arena.target[edge]] - arena.cost[edge]
    return lower, max(lower, -bounds[arena.target[edge] ^ 1] - arena.cost[edge])
