"""Sets of states in which play can be kept for ever. Sweeps alone would never close the bounds there."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from boardodds.best.arena import CHOOSES, Arena, Links, degrees, edges_from
from boardodds.best.parts import Parts
from boardodds.graph.graph import Floats, Ints, Mask

ROUNDING = 1e-14  # relative: values that are nearer than this are equal


class Circles(NamedTuple):
    """Each is a set of sides that can stay within it, unless their opponent takes one of its exits.

    So each of them is worth at least the least of those exits, or what endless play is worth if that is less.
    """

    first_of_part: Any
    first_member: Any  # by circle, as are the next two
    first_exit: Any
    for_ever: Any
    members: Any  # sides
    exits: Any  # the side to which each leads
    exit_costs: Any


def may_circle(arena: Arena, links: Links) -> Mask:
    """The nodes from which the choosers, all together, could keep the game from ending."""
    counts = degrees(arena)
    ending, _ = links.attract(np.where(arena.odds == CHOOSES, counts, np.minimum(counts, 1)))
    return ~ending


def circles_in(arena: Arena, parts: Parts, nodes: Ints, bounds: Floats, for_ever: float) -> Circles:
    """Among `nodes`, with each side held to the options that look best for it by the upper bounds."""
    sides = np.c_[2 * nodes, 2 * nodes + 1].ravel()
    edges, counts = edges_from(arena.first, sides >> 1), degrees(arena)[sides >> 1]
    source = np.repeat(np.arange(len(sides)), counts)
    is_opponent, chooses = sides % 2 == 1, arena.odds[sides >> 1] == CHOOSES
    onward, cost = arena.target[edges] ^ is_opponent[source], arena.cost[edges]
    target = np.minimum(np.searchsorted(sides, onward), len(sides) - 1)

    staying = (sides[target] == onward) & (cost == 0)
    hopes = np.where(is_opponent[source], 0, -bounds[onward ^ 1] - cost)
    highest = np.maximum.reduceat(hopes, np.cumsum(counts) - counts)[source]
    is_own_choice = (chooses & ~is_opponent)[source]
    staying &= ~is_own_choice | (hopes >= highest - ROUNDING * np.abs(highest))
    circle, staying = _closed_sets(Links(source, target, len(sides)), staying, chooses, counts)

    inside = np.flatnonzero(circle >= 0)
    _, leaders, numbers = np.unique(circle[inside], return_index=True, return_inverse=True)
    circle[inside] = np.argsort(np.argsort(leaders))[numbers]  # in the order of their parts
    leaders = inside[np.sort(leaders)]
    members = inside[np.argsort(circle[inside], kind="stable")]
    exits = np.flatnonzero(~staying & (is_opponent & (circle >= 0))[source])
    exits = exits[np.argsort(circle[source[exits]], kind="stable")]
    every = np.arange(len(leaders) + 1)
    return Circles(
        first_of_part=np.searchsorted(sides[leaders] >> 1, parts.first),
        first_member=np.searchsorted(circle[members], every),
        first_exit=np.searchsorted(circle[source[exits]], every),
        for_ever=np.where(is_opponent[leaders], -for_ever, for_ever),
        members=sides[members].astype(np.int64),
        exits=onward[exits].astype(np.int64),
        exit_costs=cost[exits],
    )


def no_circles(parts: Parts) -> Circles:
    none, start = np.zeros(0, np.int64), np.zeros(1, np.int64)
    of_part = np.zeros(len(parts.first), np.int64)
    return Circles(of_part, start, start, np.zeros(0), none, none, np.zeros(0, np.uint8))


def _closed_sets(links: Links, staying: Mask, chooses: Mask, counts: Ints) -> tuple[Ints, Mask]:
    """The largest strongly connected sets that chance cannot leave: each node's, or -1; and their edges."""
    source, target, size = links.source, links.target, len(counts)
    while True:
        kept = np.bincount(source[staying], minlength=size)
        gone, _ = links.attract(np.where(chooses, kept, kept == counts), staying)
        staying = staying & ~gone[source] & ~gone[target]
        ways = sparse.csr_array((np.ones(staying.sum()), (source[staying], target[staying])), (size, size))
        _, label = connected_components(ways, connection="strong")
        within = staying & (label[source] == label[target])
        if np.array_equal(within, staying):
            return np.where(gone, -1, label), staying
        staying = within
