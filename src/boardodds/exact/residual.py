"""b − (I − Q)x to about twice a float's digits, from plain floats, so that it is alike on every machine.

Each product is split into its rounded value and the exact error of that (Dekker's method). The large parts
are then cut to a grid on which they add up without rounding (after Rump, Ogita and Oishi).
"""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds.graph.graph import Floats

_SPLITTER = 2.0**27 + 1


def residual(moves: Any, exits: Floats, x: Floats, b: Floats, transposed: bool) -> Floats:
    """`moves` is Q without its diagonal, which is rebuilt from the `exits` and the other moves."""
    entries, size = moves.tocoo(), len(x)
    into, out_of = (entries.col, entries.row) if transposed else (entries.row, entries.col)
    every = np.arange(size)
    terms = [  # the row, and the two factors
        (every, np.ones(size), b),
        (into, entries.data, x[out_of]),
        (entries.row, -entries.data, x[entries.row]),
        (every, -exits, x),
    ]
    bound = sum(np.bincount(rows, np.abs(left * right), size) for rows, left, right in terms)
    grid = np.ldexp(4.0, np.frexp(bound)[1])
    exact, rest = np.zeros((2, size))
    for rows, left, right in terms:
        product, error = _exact_product(left, right)
        on_grid = (grid[rows] + product) - grid[rows]
        exact += np.bincount(rows, on_grid, size)
        rest += np.bincount(rows, (product - on_grid) + error, size)
    return np.asarray(exact + rest)


def _exact_product(a: Floats, b: Floats) -> tuple[Floats, Floats]:
    product, (a_high, a_low), (b_high, b_low) = a * b, _halves(a), _halves(b)
    return product, (a_high * b_high - product) + a_high * b_low + a_low * b_high + a_low * b_low


def _halves(values: Floats) -> tuple[Floats, Floats]:
    """Two floats of 26 bits each, whose products with other such floats are exact."""
    scaled = _SPLITTER * values
    high = scaled - (scaled - values)
    return high, values - high
