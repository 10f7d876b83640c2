"""The single run of throws and draws that is likeliest to be a whole solo game."""

from __future__ import annotations

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra

from boardodds.figures.narration import Narrator
from boardodds.graph.graph import FINISHED, Graph, Ints
from boardodds.results.transcript import LikeliestGame

_STEP_COST = 1e-12  # so that a certain step is still an edge, and of equal games the shorter is found


def likeliest_game(graph: Graph, start: int) -> LikeliestGame:
    """The shortest path to a finish that can be reached, where an edge is as long as it is unlikely."""
    best_first = np.lexsort((-graph.chance, graph.target, graph.source))
    links, firsts = np.unique(_link(graph, graph.source, graph.target)[best_first], return_index=True)
    best = best_first[firsts]  # of the edges that join the same two nodes
    costs = _STEP_COST - np.log10(graph.chance[best])
    lengths = sparse.csr_array(
        (costs, (graph.source[best], graph.target[best])), shape=(graph.nodes, graph.nodes)
    )
    distance, before = dijkstra(lengths, indices=start, return_predecessors=True)
    path = [int(np.argmin(np.where(graph.kind == FINISHED, distance, np.inf)))]
    while path[-1] != start:
        path.append(before[path[-1]])
    nodes = np.array(path[::-1])
    edges = best[np.searchsorted(links, _link(graph, nodes[:-1], nodes[1:]))]
    chances = graph.chance[edges]
    return LikeliestGame(
        probability=float(chances.prod()),
        log10_probability=float(np.log10(chances).sum()),
        steps=Narrator(graph).solo(edges.tolist()),
    )


def _link(graph: Graph, source: Ints, target: Ints) -> Ints:
    return source.astype(np.int64) * graph.nodes + target
