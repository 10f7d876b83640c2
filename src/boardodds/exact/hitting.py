"""The chance that a token ever takes one of a set of edges, such as those that arrive on a place."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.exact.linear import Resolvent
from boardodds.exact.race import Chain, Race
from boardodds.exact.stride import links
from boardodds.graph.graph import Floats, Ints, Mask, reachable


def chance_of_taking(chain: Chain, start: int, marked: Mask, worth: Floats | float = 1.0) -> float:
    """One linear solve, in which the marked edges leave the chain. The first one taken counts its `worth`."""
    seeds = np.zeros(len(chain.finished), bool)
    seeds[chain.source[marked]] = True
    hopeful = reachable(chain.target, chain.source, seeds)
    if not hopeful[start]:
        return 0.0
    nodes = chain.in_order(hopeful)
    stays, size = ~marked & hopeful[chain.target], len(seeds)
    moves = links(chain.source[stays], chain.target[stays], chain.chance[stays], (size, size))
    exits, takes = (
        np.bincount(chain.source, chain.chance * edges, size)[nodes] for edges in (~stays, marked * worth)
    )
    chances = Resolvent(moves[nodes][:, nodes], exits.astype(float)).solve(takes.astype(float))
    return min(float(chances[nodes == start][0]), 1.0)


def hit_chances(race: Race, start: int, arrivals: Any, places: Iterable[int]) -> dict[int, float]:
    """The chance of ever arriving on each place, in a race that surely finishes.

    `arrivals` is a sparse matrix, edges × places.
    """
    chain, by_place = race.chain, arrivals.tocsc()
    edges = {place: by_place.indices[by_place.indptr[place] : by_place.indptr[place + 1]] for place in places}
    if race.size <= limits.HIT_STATES and race.resolvent.is_plain:
        visits = np.pad(race.resolvent.solve(np.eye(race.size)), (0, 1))  # state −1, the finish, visits none
        simple = _with_one_end(race, visits, start, arrivals.tocoo())
        return {
            place: simple[place] if place in simple else _by_renewal(race, visits, start, marked)
            for place, marked in edges.items()
        }
    every = np.arange(len(chain.source))
    return {place: chance_of_taking(chain, start, np.isin(every, marked)) for place, marked in edges.items()}


def _by_renewal(race: Race, visits: Floats, start: int, edges: Ints) -> float:
    """Each use of a marked edge is the first, or follows the first: uses = first + first · uses after."""
    chain = race.chain
    ends, column = np.unique(race.state[chain.target[edges]], return_inverse=True)
    flows = (
        visits[np.ix_(np.r_[race.state[start], ends], race.state[chain.source[edges]])] * chain.chance[edges]
    )
    uses = flows @ (column[:, None] == np.arange(len(ends)))
    return float(np.clip(np.linalg.solve(np.eye(len(ends)) + uses[1:].T, uses[0]).sum(), 0, 1))


def _with_one_end(race: Race, visits: Floats, start: int, arrivals: Any) -> dict[int, float]:
    """`_by_renewal`, at once for every place whose edges all lead to one state. Most places are such."""
    chain, edge, place, places = race.chain, arrivals.row, arrivals.col, arrivals.shape[1]
    source, end = race.state[chain.source[edge]], race.state[chain.target[edge]]
    an_end = np.zeros(places, int)
    an_end[place] = end
    has_one_end = np.bincount(place, end != an_end[place], places) == 0
    uses = np.bincount(place, visits[race.state[start], source] * chain.chance[edge], places)
    uses_after = np.bincount(place, visits[end, source] * chain.chance[edge], places)
    chances = np.clip(uses / (1 + uses_after), 0, 1)
    return {int(place): float(chances[place]) for place in np.flatnonzero(has_one_end)}
