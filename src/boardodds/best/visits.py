"""How often best play meets each state."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds.best.arena import CHOOSES, Arena, Links, degrees, following, without_edges_of
from boardodds.best.parts import Parts, in_order
from boardodds.compiling.jit import kernel
from boardodds.graph.graph import Floats, Ints

_LEFT_OVER = 1e-9  # of what enters a part
_EDGES_AT_ONCE = 20_000_000


def mean_visits(arena: Arena, picks: Ints, start: int) -> Floats:
    """By node, in one game. A game is followed only for as long as it could still end."""
    played = following(arena, picks)
    may_end, _ = Links.of(played).attract(np.minimum(degrees(played), 1))
    played, parts, order = in_order(without_edges_of(played, ~may_end))
    arriving, visits, found = (order == start).astype(float), np.zeros(len(order)), np.empty(len(order))
    part, entered = len(parts.cyclic) - 1, np.zeros(1)
    while part >= 0:
        part = _pass_on(played, parts, part, entered, arriving, visits)
    found[order] = visits
    return found


@kernel
def _pass_on(arena: Arena, parts: Parts, part: int, entered: Any, arriving: Any, visits: Any) -> int:
    """Empty the parts from `part` down, for a while. Returns the one to go on with."""
    work = 0
    while part >= 0 and work < _EDGES_AT_ONCE:
        begin, end, moved = parts.first[part], parts.first[part + 1], 0.0
        for node in range(end - 1, begin - 1, -1):
            chance, first, odds = arriving[node], arena.first[node], arena.odds[node]
            if chance == 0:
                continue
            arriving[node], moved = 0.0, moved + chance
            visits[node] += chance
            for edge in range(first, arena.first[node + 1]):
                if odds != CHOOSES:
                    arriving[arena.target[edge] >> 1] += chance * arena.chances[odds + edge - first]
                elif edge == first:
                    arriving[arena.target[edge] >> 1] += chance
        work += arena.first[end] - arena.first[begin] + 1
        entered[0] = max(entered[0], moved)
        if not parts.cyclic[part] or moved <= _LEFT_OVER * entered[0]:
            part, entered[0] = part - 1, 0.0
    return part
