"""Small chains jump ahead by squaring, and long tracks step by their diagonals."""

import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from helpers import line, loop

import boardodds as bo
from boardodds.exact import stepping, whereabouts

RARE = "dice: {0: 1000000, 1: 1}"


def nine_digits(value):
    return pytest.approx(value, rel=1e-9, abs=0)


def first_under(level, odds_against):
    """Two steps are needed, so P(length > n) = qⁿ + n·p·qⁿ⁻¹. Bisect on that, in 60 digits."""
    with localcontext(prec=60):
        p, low, high = 1 / Decimal(odds_against + 1), 1, 10**16
        while high - low > 1:
            n = (low + high) // 2
            low, high = (low, n) if (1 - p) ** (n - 1) * (1 - p + n * p) <= level else (n, high)
        return high


def test_quantiles_beyond_a_million_turns():
    odds = bo.solve(line(RARE, size=2))
    turns = odds.length.turns
    assert turns.median == 1_678_349
    assert turns.quantiles == {q: first_under(1 - Decimal(q), 10**6) for q in turns.quantiles}
    assert turns.remaining_median[99_999] + 99_999 == first_under(Decimal(turns.survival[99_999]) / 2, 10**6)
    p = 1 / 1_000_001
    assert turns.pmf[90_000] == nine_digits(89_999 * p * p * math.exp(89_998 * math.log1p(-p)))
    assert turns.mode is None
    assert odds.assumptions[-1].endswith("except quantiles")


def test_nine_digits_of_a_median_of_a_trillion():
    turns = bo.solve(line("dice: {0: 1000000000000, 1: 1}", size=2)).length.turns
    assert turns.median == nine_digits(first_under(Decimal("0.5"), 10**12))


def test_far_quantiles_are_of_the_games_that_finish():
    """Each step is 1 or 2. Square 2 is a pit, so a game finishes only by 0, 1, 3."""
    rules = (
        "dice: {0: 2000000, 1: 1, 2: 1}\nholds: {pit: {at: 2, release: rescue}}\non_land: {2: {hold: pit}}"
    )
    odds = bo.solve(line(rules, size=3))
    assert odds.finish == nine_digits(0.25)
    assert odds.length.turns.median == first_under(Decimal("0.5"), 10**6)
    assert odds.length.turns.quantiles_of_all["0.025"] == first_under(Decimal("0.9"), 10**6)


@pytest.mark.parametrize("turns", [100_000, 999_999])
def test_after_many_turns_is_binomial(turns):
    places = bo.solve(loop(RARE, size=30), after_turns=turns).after.places
    p = 1 / 1_000_001
    for steps in range(6):
        chance = math.comb(turns, steps) * p**steps * math.exp((turns - steps) * math.log1p(-p))
        assert places[str(steps)] == nine_digits(chance)


def test_a_periodic_loop_keeps_its_phase():
    places = bo.solve(loop("dice: [1]", size=6), after_turns=100_000).after.places
    assert places["4"] == 1  # 100,000 = 6 × 16,666 + 4


@pytest.mark.parametrize("game", ["goose", "monopoly"])
@pytest.mark.parametrize("unit", ["after_turns", "after_rolls"])
def test_squaring_agrees_with_stepping(game, unit, monkeypatch):
    stepped = bo.solve(game, **{unit: 21}).after.places
    monkeypatch.setattr(whereabouts, "_is_worth_squaring", lambda graph, count: True)
    assert bo.solve(game, **{unit: 21}).after.places == pytest.approx(stepped, rel=1e-11)


@pytest.mark.parametrize("again", ["", "again: {when: roll == 6}"])
def test_a_long_track_steps_as_a_short_one_does(again, monkeypatch):
    game = line(f"jumps: {{30: 0, 350: 100}}\n{again}", size=400)
    plain = bo.solve(game, players=2).to_dict()["length"]
    monkeypatch.setattr(stepping, "_WINDOW_STATES", 0)
    monkeypatch.setattr(stepping, "_BANDED_STATES", 0)
    banded = bo.solve(game, players=2).to_dict()["length"]
    assert banded["rolls"]["mean"] == nine_digits(plain["rolls"]["mean"])
    np.testing.assert_allclose(banded["turns"]["pmf"][:900], plain["turns"]["pmf"][:900], 1e-9, 1e-18)
