"""The most likely cycle through every place: a travelling salesman's tour with costs −log p.

It is an integer program with a cut added for each subtour found (Dantzig, Fulkerson and Johnson, 1954).
"""

from __future__ import annotations

import time

import numpy as np
from scipy import sparse
from scipy.optimize import Bounds, LinearConstraint, milp
from scipy.sparse.csgraph import connected_components

from boardodds.exact.stride import links
from boardodds.graph.graph import Floats, reachable


def likeliest_cycle(matrix: Floats, start: int, seconds: float) -> tuple[list[int] | None, str]:
    """The cycle from `start` through all that it can reach, and "optimal", "none" or "time limit"."""
    deadline = time.monotonic() + seconds
    origins, nexts = np.nonzero(matrix)
    places = np.flatnonzero(reachable(origins, nexts, np.arange(len(matrix)) == start))
    chances, size = matrix[np.ix_(places, places)], len(places)
    if size == 1:
        return ([start], "optimal") if chances[0, 0] else (None, "none")
    np.fill_diagonal(chances, 0)
    if connected_components(sparse.csr_array(chances), connection="strong")[0] > 1:
        return None, "none"
    source, target = np.nonzero(chances)
    arcs, ones = np.arange(len(source)), np.ones(len(source))
    rules = [LinearConstraint(links(ends, arcs, ones, (size, len(arcs))), 1, 1) for ends in (source, target)]
    while (left := deadline - time.monotonic()) > 0:
        answer = milp(
            -np.log(chances[source, target]),
            constraints=rules,
            integrality=ones,
            bounds=Bounds(0, 1),
            options={"time_limit": left, "mip_rel_gap": 0},
        )
        if answer.x is None:
            return None, "none" if answer.status == 2 else "time limit"
        chosen = answer.x > 0.5
        count, ring = connected_components(links(source[chosen], target[chosen], ones[chosen], (size, size)))
        if count == 1:
            following = dict(
                zip(places[source[chosen]].tolist(), places[target[chosen]].tolist(), strict=True)
            )
            tour = [start]
            while len(tour) < size:
                tour.append(following[tour[-1]])
            return tour, "optimal" if answer.status == 0 else "time limit"
        leaves = ring[source] != ring[target]
        rules.append(
            LinearConstraint(links(ring[source[leaves]], arcs[leaves], ones[leaves], (count, len(arcs))), 1)
        )
    return None, "time limit"
