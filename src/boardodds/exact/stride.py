"""Several steps taken as one: a whole roll, or a whole turn."""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse

from boardodds.exact.linear import Resolvent
from boardodds.graph.graph import Floats, Graph, Ints, Mask

_NEGLIGIBLE = 1e-22
_MOST_PRODUCTS = 6e7


def links(source: Ints, target: Ints, chance: Floats, shape: tuple[int, int]) -> Any:
    return sparse.csr_array((chance, (source, target)), shape=shape)


class Stride:
    """Any number of steps `within`, then one that is `over`: (I − within)⁻¹ over."""

    def __init__(self, within: Any, over: Any, exits: Floats) -> None:
        """`exits` is each state's chance of any step that is not `within`."""
        self.within, self.over, self.exits = within, over, exits

    @classmethod
    def on(cls, graph: Graph, ends: Mask, columns: Ints, width: int) -> Stride:
        """Strides that stop at the edges `ends`, each in its column. A token that cannot go on is lost."""
        nodes, source, chance = graph.nodes, graph.source, graph.chance
        ends_too = ends | (graph.awaits_rescue[source] & (graph.target == source))
        within = links(source[~ends_too], graph.target[~ends_too], chance[~ends_too], (nodes, nodes))
        over = links(source[ends], columns[ends], chance[ends], (nodes, width))
        return cls(within, over, np.bincount(source, chance * ends_too, nodes) + (np.diff(graph.first) == 0))

    @cached_property
    def matrix(self) -> Any | None:
        """The stride as a matrix, by doubling the steps within. None if that would be too dense."""
        total, power = self.over, self.within
        for _ in range(12):
            if not power.nnz:
                return total
            if (np.diff(total.indptr) + np.diff(power.indptr))[power.indices].sum() > _MOST_PRODUCTS:
                break
            total, power = total + power @ total, power @ power
            power.data[power.data < _NEGLIGIBLE] = 0
            power.eliminate_zeros()
        return None

    @cached_property
    def resolvent(self) -> Resolvent:
        return Resolvent(self.within, self.exits)

    def advance(self, chances: Floats) -> Floats:
        if self.matrix is not None:
            return np.asarray(chances @ self.matrix)
        return np.asarray(self.resolvent.visits(chances) @ self.over)

    def dense(self) -> Floats:
        """For a small chain."""
        if self.matrix is not None:
            return np.asarray(self.matrix.toarray())
        return np.array([self.advance(begun) for begun in np.eye(len(self.exits))])

    def gather(self, values: Floats) -> Floats:
        """From each state, the mean sum of `values` over one stride."""
        return self.resolvent.solve(values) if self.within.nnz else values
