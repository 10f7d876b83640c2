"""Sums over all the steps of a chain that is sure to be left: (I − Q)⁻¹ b, and its transpose.

The fundamental matrix (I − Q)⁻¹ is that of Kemeny and Snell, Finite Markov Chains (1960). The method is
picked to suit the chain: sparse LU where its fill is small, Krylov iteration where it is not, and
elimination without subtraction where the exit is so rare that either would lose digits.
"""

from __future__ import annotations

from functools import cached_property
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse import linalg

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.exact.elimination import Elimination, TooHard
from boardodds.exact.residual import residual
from boardodds.graph.graph import Floats
from boardodds.phrases import phrase

_SAFE_STEPS = 1e6  # up to this mean number of steps, rounding stays below 1e-10
_REFINABLE_STEPS = 1e13
_REFINEMENTS = 8
_ELIMINATION_PRODUCTS = 4e7


class Resolvent:
    def __init__(self, moves: Any, exits: Floats, direct: bool = False) -> None:
        """`moves` is Q, sparse. `exits` is each state's chance of leaving, kept apart from 1 − ΣQ.

        `direct` prefers LU, whose smallest results are as accurate as its largest.
        """
        self.exits = exits
        self.moves = sparse.csr_array(moves, copy=True)
        rows = np.repeat(np.arange(len(exits)), np.diff(self.moves.indptr))
        self.moves.data[rows == self.moves.indices] = 0
        self.moves.eliminate_zeros()
        every = np.arange(len(exits) + 1, dtype=np.int32)
        leaving = sparse.csr_array((exits + self.moves.sum(axis=1), every[:-1], every), self.moves.shape)
        self.matrix = leaving - self.moves
        self.factors = self.elimination = None
        self._stays: Floats | None = None  # roughly, the mean steps from each state
        self.work = work = _factoring_work(self.moves)
        if work < (1e11 if direct else 2e9 + 3e4 * len(exits)):
            self.factors = _factored(self.matrix, "COLAMD")
        self.steps = self._longest_stay()
        if not self.steps < _REFINABLE_STEPS and self.factors is None and work < limits.FACTORING_PRODUCTS:
            self.factors = _factored(self.matrix, "COLAMD")
            self.steps = self._longest_stay()
        if not self.steps < _SAFE_STEPS:
            self.elimination = self._eliminated()

    @property
    def is_plain(self) -> bool:
        """Whether `solve` takes many columns at once, and differences of its results are accurate."""
        return self.factors is not None and self.steps < _SAFE_STEPS

    def solve(self, b: Floats) -> Floats:
        """From each state, the mean sum of `b` over the states passed through."""
        return self._answer(b, transposed=False)

    def visits(self, start: Floats) -> Floats:
        """The mean visits to each state, from a distribution over states."""
        return self._answer(start, transposed=True)

    def _answer(self, b: Floats, transposed: bool) -> Floats:
        if self.elimination:
            x = np.array(self.elimination.solve(b.tolist(), transposed), float)
        else:
            x = self._approximate(b, transposed)
            if self.factors is None and np.isnan(x).any():  # iteration failed, so pay for LU after all
                if self.work >= limits.FACTORING_PRODUCTS:
                    raise LimitError(
                        "the solver did not converge on this large game", phrase("Use {simulate()}.")
                    )
                self.factors = _factored(self.matrix, "COLAMD")
                x = self._approximate(b, transposed)
            if self.steps >= _SAFE_STEPS:
                x = self._refined(x, b, transposed)
        if not np.isfinite(x).all():
            raise _too_long()
        return np.maximum(x, 0)

    def _refined(self, x: Floats, b: Floats, transposed: bool) -> Floats:
        for _ in range(_REFINEMENTS):
            correction = self._approximate(residual(self.moves, self.exits, x, b, transposed), transposed)
            x = x + correction
            if (np.abs(correction) <= 1e-14 * np.abs(x)).all():
                break
        return x

    def _longest_stay(self) -> float:
        steps = self._approximate(np.ones(len(self.exits)), transposed=False, rough=True)
        if not (steps > 0.5).all():
            return np.inf
        self._stays = steps
        return float(steps.max(initial=0))

    def _eliminated(self) -> Elimination | None:
        entries = self.moves.tocoo()
        moves = zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True)
        try:
            if entries.nnz > _ELIMINATION_PRODUCTS / 10 or (self.factors is None and self.steps < 1e9):
                raise TooHard
            return Elimination(moves, self.exits.tolist(), _ELIMINATION_PRODUCTS)
        except TooHard:
            if self.steps < _REFINABLE_STEPS:
                return None
            raise _too_long() from None

    @cached_property
    def _sweep(self) -> Any:
        """A Gauss-Seidel sweep, in the direction that holds more of the chance."""
        forwards = sparse.triu(self.moves).sum() >= self.moves.sum() / 2
        return _factored((sparse.triu if forwards else sparse.tril)(self.matrix), "NATURAL", panel_size=1)

    def _approximate(self, b: Floats, transposed: bool, rough: bool = False) -> Floats:
        """The solution in plain floats, or NaN where no method's residual is small."""
        trans = "T" if transposed else "N"
        if self.factors is not None:
            return np.asarray(self.factors.solve(b, trans))
        if not (scale := np.abs(b).max(initial=0)):
            return np.zeros_like(b)
        if self._sweep is not None:
            matrix, b = self.matrix.T if transposed else self.matrix, b / scale
            sweep = linalg.LinearOperator(matrix.shape, lambda v: self._sweep.solve(v, trans), dtype=float)
            guess = np.linspace(0, 1e-3, len(b))  # from zero, a sparse b makes BiCGSTAB break down
            if self._stays is not None and not transposed and b.min() > 1 - 1e-9:
                guess = self._stays
            for method, rounds in ((linalg.bicgstab, 400), (linalg.lgmres, 40)):
                with np.errstate(all="ignore"):
                    x, _ = method(matrix, b, guess, rtol=1e-14, atol=0.05 * rough, maxiter=rounds, M=sweep)
                    allowed = 0.1 if rough else min(1e-13 * (1 + np.abs(x).max()), 1e-3)
                    if np.abs(b - matrix @ x).max() <= allowed:
                        return np.asarray(x * scale)
        return np.full_like(b, np.nan)


def _factored(matrix: Any, ordering: str, **tuning: int) -> Any:
    try:  # pivots stay on the diagonal, so that no substitution subtracts
        options = {"SymmetricMode": True}
        return linalg.splu(sparse.csc_array(matrix), ordering, 0.0, options=options, **tuning)
    except RuntimeError:
        return None


def _factoring_work(moves: Any) -> float:
    """A bound on LU's products: Σ w², where w states are entered across each cut in the order."""
    entries, n = moves.tocoo(), moves.shape[0]
    low, high = np.arange(n), np.arange(n)
    np.minimum.at(low, entries.col, entries.row.astype(int))
    np.maximum.at(high, entries.col, entries.row.astype(int))
    widths = np.cumsum(np.bincount(low, minlength=n) - np.bincount(high, minlength=n)).astype(float)
    return float(widths @ widths)


def _too_long() -> LimitError:
    return LimitError(
        "games on this board are too long to compute accurately",
        "Make the end easier to reach, or the board smaller.",
    )
