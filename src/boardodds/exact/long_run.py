"""Where a token spends its time, from its real start, on any chain: periodic and reducible ones too.

The token passes through some states, then stays in one closed class. Within a class, a state's rate is in
proportion to its mean visits between two returns to any one state (Norris, Markov Chains, theorem 1.7.5).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boardodds.exact.linear import Resolvent
from boardodds.exact.race import Chain
from boardodds.graph.graph import Floats, Graph, Mask


@dataclass(frozen=True)
class Stay:
    passing: Floats  # by node: the mean visits before the token reaches a closed class
    lasting: Floats  # by node: the long-run visits per roll


def uses_per_roll(graph: Graph) -> Floats:
    """By edge, in the long run from the graph's first start."""
    return long_run(graph, graph.starts[0]).lasting[graph.source] * graph.chance


def long_run(graph: Graph, start: int) -> Stay:
    chain, nodes = Chain.of(graph), graph.nodes
    moves, label = chain.moves, chain.classes
    count = int(label.max()) + 1
    is_open = np.zeros(count, bool)
    is_open[label[chain.source[label[chain.source] != label[chain.target]]]] = True
    reached = graph.reached_from(start)

    def visits(inside: Mask, entering: Floats) -> Floats:
        chosen = chain.in_order(inside)
        found, rows = np.zeros(nodes), moves[chosen]
        if len(chosen):
            found[chosen] = Resolvent(rows[:, chosen], rows @ (~inside).astype(float)).visits(
                entering[chosen]
            )
        return found

    begin = (np.arange(nodes) == start).astype(float)
    passing, closed = visits(reached & is_open[label], begin), reached & ~is_open[label]
    entered = np.bincount(label, (begin + passing @ moves) * closed, count)

    # Returns to a busy state are quick, which keeps the solve well conditioned.
    busy = closed.astype(float)
    for _ in range(20):
        busy += busy @ moves
    busiest_first = np.flatnonzero(closed)[np.argsort(-busy[closed], kind="stable")]
    home = np.zeros(nodes)
    home[busiest_first[np.unique(label[busiest_first], return_index=True)[1]]] = 1
    between = home + visits(closed & (home == 0), home @ moves)
    rolls = np.bincount(label, between * chain.throws, count)
    return Stay(passing, between * np.divide(entered, rolls, out=np.zeros(count), where=rolls > 0)[label])
