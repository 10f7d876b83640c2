"""Where some games never finish, a share is given both of those that do and of all."""

import pytest
from helpers import exactly, line

import boardodds as bo

# Half of all games end in the pit. Of the rest, half take 2 turns, a quarter 3, and so on.
PIT = """
dice: d2
counters: {gold: {max: 1}}
holds: {pit: {at: 1, release: rescue}}
on_land: {1: {hold: pit}, 2: {set: {gold: 1}}, 3: {goto: 2}}
"""
GAME = line(PIT, size=4)


def test_a_length_is_ranked_among_finished_games_and_among_all():
    odds = bo.solve(GAME, unusual=3, reach={"gold": 1})
    game, of_all = odds.unusual, odds.unusual.of_all
    assert (game.at_most, game.exactly, game.at_least) == exactly((3 / 4, 1 / 4, 1 / 2))
    assert (of_all.at_most, of_all.exactly, of_all.at_least) == exactly((3 / 8, 1 / 8, 3 / 4))
    assert (odds.reach[0].at_end, odds.reach[0].at_end_of_finished) == exactly((1 / 2, 1))
    turns = odds.length.turns
    assert (turns.median, turns.quantiles_of_all["0.25"], turns.quantiles_of_all["0.75"]) == (2, 2, None)


def test_a_simulation_gives_both_too():
    odds = bo.simulate(GAME, unusual=3, reach={"gold": 1}, games=4000, seed=1)
    low, high = odds.unusual.of_all.at_most_interval
    assert low < 3 / 8 < high < 0.4
    assert odds.reach[0].at_end_of_finished == 1


def test_the_goose_from_40():
    game = bo.solve("goose", start=40, unusual=20).unusual
    assert (game.at_most, game.of_all.at_most) == pytest.approx((0.8165, 0.3798), abs=5e-5)


def test_a_game_that_always_finishes_has_one_kind_of_share():
    odds = bo.solve(line(), unusual=5)
    assert odds.unusual.of_all is odds.length.turns.quantiles_of_all is None
