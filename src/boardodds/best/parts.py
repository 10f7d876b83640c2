"""An arena's strongly connected parts, in an order in which each depends only on those before it."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from boardodds.best.arena import Arena
from boardodds.compiling.jit import kernel

_PLACED = np.iinfo(np.int32).max


class Parts(NamedTuple):
    first: Any  # by part: its first node
    cyclic: Any  # by part: whether a node of it can come round again
    depth: Any  # by part: the most cyclic parts on a path from it, itself included


def in_order(arena: Arena) -> tuple[Arena, Parts, Any]:
    """The arena with its nodes renumbered part by part; its parts; and each new node's old number."""
    nodes = len(arena.odds)
    order, first = np.empty(nodes, np.int32), np.zeros(nodes + 1, np.int32)
    seen, lowest, path, waiting, cursor = np.zeros((5, nodes), np.int32)
    count = _search(arena, order, first, seen, lowest, path, waiting, cursor)
    parts = Parts(first[: count + 1].copy(), np.zeros(count, bool), np.zeros(count, np.int32))
    number, depth_of = seen, lowest
    number[order] = np.arange(nodes, dtype=np.int32)
    ordered = Arena(
        np.zeros_like(arena.first),
        arena.odds[order],
        arena.chances,
        np.empty_like(arena.target),
        np.empty_like(arena.cost),
    )
    _renumber(arena, order, number, parts, ordered, depth_of)
    return ordered, parts, order


@kernel
def _search(
    arena: Arena, order: Any, first: Any, seen: Any, lowest: Any, path: Any, waiting: Any, cursor: Any
) -> int:
    """Tarjan's search. A part's nodes are listed as it leaves them, so most follow their targets."""
    clock = placed = parts = waits = 0
    for root in range(len(order)):
        if seen[root]:
            continue
        clock, top = clock + 1, 0
        path[0], cursor[0], seen[root], lowest[root] = root, arena.first[root], clock, clock
        while top >= 0:
            node = path[top]
            if cursor[top] < arena.first[node + 1]:
                onward = arena.target[cursor[top]] >> 1
                if seen[onward]:
                    lowest[node] = min(lowest[node], lowest[onward])
                    cursor[top] += 1
                else:
                    clock, top = clock + 1, top + 1
                    path[top], cursor[top] = onward, arena.first[onward]
                    seen[onward] = lowest[onward] = clock
                continue
            top -= 1
            waiting[waits] = node
            waits += 1
            if lowest[node] == seen[node]:
                begin = waits - 1
                while begin > 0 and seen[waiting[begin - 1]] > seen[node]:
                    begin -= 1
                for index in range(begin, waits):
                    order[placed], lowest[waiting[index]] = waiting[index], _PLACED
                    placed += 1
                waits, parts = begin, parts + 1
                first[parts] = placed
    return parts


@kernel
def _renumber(arena: Arena, order: Any, number: Any, parts: Parts, ordered: Arena, depth_of: Any) -> None:
    written = 0
    for part in range(len(parts.cyclic)):
        begin, end, below = parts.first[part], parts.first[part + 1], 0
        for node in range(begin, end):
            for edge in range(arena.first[order[node]], arena.first[order[node] + 1]):
                onward = number[arena.target[edge] >> 1]
                ordered.target[written] = 2 * onward + (arena.target[edge] & 1)
                ordered.cost[written] = arena.cost[edge]
                written += 1
                if onward >= begin:
                    parts.cyclic[part] = True
                else:
                    below = max(below, depth_of[onward])
            ordered.first[node + 1] = written
        parts.depth[part] = below + 1 if parts.cyclic[part] else below
        for node in range(begin, end):
            depth_of[node] = parts.depth[part]
