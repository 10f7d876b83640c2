"""Games in which a player could wait for ever, worked by hand."""

import pytest
from helpers import refusal

import boardodds as bo

# To leap is to finish with a chance of WIN in 4, and otherwise to be out.
LEAP = """
size: 2
overshoot: win
dice: d4
lose: square == 1
on_roll: {choose: dare}
choices:
  dare:
    options:
      wait: {}
      leap: {do: {move: "2 if roll <= WIN else 1"}}
"""
BLIND = """
size: 2
overshoot: win
dice: d4
lose: square == 1
counters: {leaps: {max: 1}}
before_roll: {choose: dare}
on_roll: {if: leaps > 0, then: {move: "2 if roll <= WIN else 1"}}
choices:
  dare:
    options:
      wait: {}
      leap: {do: {set: {leaps: 1}}}
"""
# Any leap ends the game, and one that falls short loses it.
DUEL = BLIND.replace("lose: square == 1", "score: 2 * square - 3 if square > 0 else 0\nfinish: square > 0")


def leap(text=BLIND, win=1, more=""):
    return bo.loads(text.replace("WIN", str(win)) + more)


def near(value):
    return pytest.approx(value, abs=1e-8)


def test_waiting_is_worth_as_much_as_leaping_but_best_leaps():
    odds = bo.solve(leap())
    assert (odds.best.value, odds.finish, odds.ended) == (near(0.25), near(0.25), near(1))
    assert odds.length.turns.mean == near(1)
    assert odds.best.gap <= 1e-9


def test_best_waits_for_the_throw_that_wins():
    odds = bo.solve(leap(LEAP))
    assert (odds.best.unit, odds.best.value) == ("mean turns", near(4))
    assert odds.finish == near(1)


def test_a_game_that_never_ends_scores_0_which_may_be_the_best():
    losing = bo.solve(leap(more="score: square * 2 - 3"))  # a leap scores 1/4 - 3/4
    assert (losing.best.value, losing.ended) == (near(0), near(0))
    gaining = bo.solve(leap(win=3, more="score: square * 2 - 3"))
    assert (gaining.best.value, gaining.ended) == (near(0.5), near(1))


def test_two_perfect_players_both_wait_if_leaping_loses():
    odds = bo.solve(leap(DUEL), players=2)
    assert (odds.best.value, odds.finish) == (near(0), near(0))


def test_of_two_perfect_players_the_one_who_gains_does_not_stall():
    odds = bo.solve(leap(DUEL, win=3), players=2)
    assert odds.seats == near((0.75, 0.25))
    assert odds.best.value == near(0.75)


def test_rolling_again_for_nothing_costs_no_turn_and_is_not_kept_up():
    game = bo.loads(
        "size: 3\novershoot: win\ndice: [[1]]\non_roll: {choose: go}\n"
        "choices: {go: {options: {dither: {do: {roll_again: true}}, step: {do: {move: 1}}}}}"
    )
    odds = bo.solve(game)
    assert (odds.best.value, odds.length.turns.mean) == (near(3), near(3))


def test_a_sure_finish_comes_before_a_quick_one():
    game = bo.loads(
        "size: 9\novershoot: win\ndice: d100\nlose: square == 8\ncounters: {fast: {max: 1}}\n"
        "before_roll: {choose: pace}\n"
        "on_roll: {move: '(8 if roll == 1 else 9) - square if fast > 0 else 1 + square // 7'}\n"
        "choices: {pace: {options: {dash: {do: {set: {fast: 1}}}, walk: {do: {set: {fast: 0}}}}}}"
    )
    assert bo.solve(game).best.value == near(8)


def test_bounds_that_close_too_slowly_are_refused(monkeypatch):
    monkeypatch.setattr("boardodds.limits.BEST_SWEEPS", 1000)
    game = bo.loads(LEAP.replace("WIN", "1").replace("d4", "{1: 1, 2: 1000000000}"))
    assert "apart after 1,000 sweeps" in refusal(bo.solve, game)
