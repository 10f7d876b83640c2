"""A joint chain that is followed turn by turn gives what its solve gives."""

from itertools import pairwise

import pytest

import boardodds as bo
from boardodds.exact import following, seats

LINE = {"size": 9, "dice": "d3", "overshoot": "stay", "jumps": {5: 1}}
GAMES = {
    "bump": {"meet": "bump"},
    "swap": {"meet": "swap", "on_land": {3: {"miss_turns": 1}}},
    "a trap": {"meet": "bump", "dice": "d2", "jumps": {1: 6, 4: 2, 5: 2}},
    "a well": {"on_land": {4: {"hold": "well"}}, "holds": {"well": {"at": 4, "release": "rescue"}}},
    "no chance": {"meet": "block", "dice": [2], "size": 8, "jumps": {}},
}


def figures(odds):
    rounds, turns, rolls = odds.length.rounds, odds.length.turns, odds.length.rolls
    headline = [odds.finish, *odds.seats, rounds.mean, rounds.sd, rounds.min, turns.mean, turns.min]
    return [*headline, rolls.mean if rolls else -1, *rounds.survival]


def still_to_come(odds):
    return [-1 if mean is None else mean for mean in odds.length.rounds.remaining]


@pytest.mark.parametrize("name", GAMES)
def test_it_agrees_to_the_end_of_every_list(name, monkeypatch):
    solved = bo.solve(LINE | GAMES[name], players=3)
    monkeypatch.setattr(seats, "_FEW_STATES", 0)
    monkeypatch.delattr(seats, "single_chain")
    followed = bo.solve(LINE | GAMES[name], players=3)
    assert figures(followed) == pytest.approx(figures(solved), rel=1e-10, abs=1e-16)
    assert still_to_come(followed) == pytest.approx(still_to_come(solved), rel=1e-5)


def test_a_game_that_drags_on_is_solved_after_all(monkeypatch):
    solved = bo.solve(LINE | GAMES["bump"], players=2)
    monkeypatch.setattr(seats, "_FEW_STATES", 0)
    monkeypatch.setattr(seats, "_MOST_TURNS", 10)
    assert bo.solve(LINE | GAMES["bump"], players=2).length == solved.length


def test_a_steady_decay_is_summed_and_not_followed(monkeypatch):
    game = {"size": 2, "dice": [0] * 99 + [2], "overshoot": "win", "meet": "bump"}
    monkeypatch.setattr(seats, "_FEW_STATES", 0)
    monkeypatch.setattr(seats, "_MOST_TURNS", 100)  # a third of games last longer
    monkeypatch.setattr(following, "_UNSEEN", 1e-11)  # or rounding would hide the decay until little is left
    monkeypatch.delattr(seats, "single_chain")
    odds = bo.solve(game, players=2)
    assert (odds.length.turns.mean, odds.length.rolls.mean) == pytest.approx((100, 100), rel=1e-10)
    assert odds.seats == pytest.approx((1 / 1.99, 0.99 / 1.99), rel=1e-10)


def test_a_rare_slow_part_is_not_taken_for_steady_decay():
    def decays(rare):
        left = [(1 - rare) * 0.5**turn + rare * 0.999**turn for turn in range(12)]
        wins = [before - after for before, after in pairwise(left)]
        return following._decays_steadily(left, wins, left[:-1], players=2)

    assert decays(0)
    assert not decays(1e-13)
