"""Refinement keeps nine digits on machines whose widest float has 64 bits."""

from fractions import Fraction

import numpy as np
import pytest
from helpers import line
from scipy import sparse

import boardodds as bo
from boardodds.exact import linear
from boardodds.exact.residual import residual


@pytest.fixture(autouse=True)
def only_float64(monkeypatch):
    monkeypatch.setattr(np, "longdouble", np.float64)


@pytest.mark.parametrize("transposed", [False, True])
def test_a_residual_is_right_where_twelve_digits_cancel(transposed):
    random, size = np.random.default_rng(1), 12
    moves, exits, b = random.random((size, size)) / size, random.random(size) * 1e-12, np.ones(size)
    np.fill_diagonal(moves, 0)
    fraction = np.vectorize(Fraction)
    matrix = np.diag(fraction(exits) + fraction(moves).sum(axis=1)) - fraction(moves)
    matrix = matrix.T if transposed else matrix
    x = np.linalg.solve(matrix.astype(float), b)
    truth = (fraction(b) - matrix @ fraction(x)).astype(float)
    assert residual(sparse.csr_array(moves), exits, x, b, transposed) == pytest.approx(truth, abs=1e-15)


@pytest.mark.parametrize("size", [20, 28, 32])
def test_a_long_game_has_nine_digits_without_elimination(size, monkeypatch):
    game = line("dice: {-1: 7, 1: 3}", size)
    truth = Fraction(bo.solve(game, fractions=True).length.turns.mean_fraction)
    monkeypatch.setattr(linear, "_ELIMINATION_PRODUCTS", 0)
    odds = bo.solve(game)
    assert truth > 1e7
    assert odds.length.turns.mean == pytest.approx(float(truth), rel=1e-11)
    assert sum(place.rest for place in odds.places.values()) == pytest.approx(float(truth), rel=1e-11)
