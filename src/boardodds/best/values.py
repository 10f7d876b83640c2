"""From an arena to its values and best options."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from boardodds import limits
from boardodds.best.arena import CHOOSES, Arena, Links, degrees
from boardodds.best.circles import Circles, circles_in, may_circle, no_circles
from boardodds.best.parts import Parts, in_order
from boardodds.best.sweeps import PART, SWEEPS, WORK, sweep, weigh_options
from boardodds.errors import LimitError
from boardodds.graph.graph import Floats, Ints, Mask
from boardodds.phrases import phrase
from boardodds.watching import stage

_EDGES_AT_ONCE = 20_000_000
_MOST_TURNS = 1e15  # the first upper bound on a mean length


class Values(NamedTuple):
    bounds: Floats  # nodes × sides
    picks: Ints  # by node: a position among its edges
    circles: bool  # whether the choosers could keep some game from ending


def best_values(arena: Arena, given: Floats, gap: float, counts_turns: bool = False) -> Values:
    """`given` has the bounds of the nodes with no edges. Endless play is worth 0, unless turns count."""
    arena, parts, order = in_order(arena)
    by_node, is_open = given[order], degrees(arena) > 0
    by_node[is_open] = (-_MOST_TURNS, 0.0) if counts_turns else by_node[~is_open].min(initial=0)
    bounds, for_ever = by_node.ravel(), -math.inf if counts_turns else 0.0
    allowance = gap / max(int(parts.depth.max()), 1)

    links = Links.of(arena)
    circling = np.flatnonzero(may_circle(arena, links))
    if len(circling) == 0:
        _close(arena, parts, no_circles(parts), bounds, allowance)
    while len(circling):
        before = bounds.copy()
        _close(arena, parts, circles_in(arena, parts, circling, bounds, for_ever), bounds, allowance)
        if -by_node[is_open].sum(axis=1).min() <= gap or np.array_equal(before, bounds):
            break

    may_be_best, picks = np.ones(len(arena.target), bool), np.zeros(len(order), np.int32)
    weigh_options(arena, bounds, may_be_best, picks)
    if len(circling):
        _make_progress(arena, links, may_be_best, picks, would_stall=-by_node[:, 1] < for_ever)
    found = Values(np.empty_like(by_node), np.empty_like(picks), len(circling) > 0)
    found.bounds[order], found.picks[order] = by_node, picks
    return found


def _close(arena: Arena, parts: Parts, circles: Circles, bounds: Floats, allowance: float) -> None:
    cursor = np.zeros(3, np.int64)
    with stage("Solving best play") as tell:
        while cursor[PART] < len(parts.cyclic):
            gap = sweep(arena, parts, circles, bounds, allowance, cursor, int(cursor[WORK]) + _EDGES_AT_ONCE)
            tell(int(parts.first[cursor[PART]]), len(arena.odds))
            if cursor[SWEEPS] > limits.BEST_SWEEPS:
                raise LimitError(
                    f"the bounds on best play are still {gap:.2g} apart after {limits.BEST_SWEEPS:,} sweeps, "
                    "because play can go round for a very long time",
                    phrase("Make the rarest way forward likelier, raise {gap}, or give another {policy}."),
                )


def _make_progress(arena: Arena, links: Links, may_be_best: Mask, picks: Ints, would_stall: Mask) -> None:
    """Where the first of the best options would go round for ever, pick one as good that leads on.

    A chooser that `would_stall` gains by a game that never ends, so it is not relied on to lead on.
    """
    counts, chooses = degrees(arena), arena.odds == CHOOSES
    leads_on = chooses & ~would_stall & (counts > 0)
    ways = np.bincount(links.source[may_be_best], minlength=len(counts))
    needed = np.where(chooses & would_stall, ways, np.minimum(counts, 1))
    as_picked = may_be_best & ~leads_on[links.source]
    as_picked[arena.first[:-1][leads_on] + picks[leads_on]] = True
    ending, _ = links.attract(needed, as_picked)
    mended, edge = links.attract(np.where(ending, 0, needed), may_be_best)
    changed = np.flatnonzero(mended & ~ending & leads_on)
    picks[changed] = edge[changed] - arena.first[changed]
