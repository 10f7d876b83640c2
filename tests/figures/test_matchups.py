"""Policies against each other, with seats rotated."""

import pytest
from figures.small_games import PIT, SHOP

import boardodds as bo


def values(result):
    return {(one.policy, one.against): one.value for one in result.matchups}


def test_two_seats():
    result = bo.matchups(SHOP)
    assert [(rank.policy, rank.value) for rank in result.ranking] == [
        ("keen", pytest.approx(0.875)),
        ("random", pytest.approx(0.5)),
        ("thrifty", pytest.approx(0.125)),
    ]
    assert values(result)["random", "keen"] == pytest.approx(0.25)
    assert (result.seed, {one.method for one in result.matchups}) == (None, {"exact"})


def test_one_policy_among_two_of_another():
    # Against 0, 1 or 2 rivals with a star, the win is whole, halved, or in thirds.
    assert values(bo.matchups(SHOP, "keen,random", players=3))["keen", "random"] == pytest.approx(7 / 12)


def test_the_seats_rotate():
    unfair = SHOP | {"score": "stars * 2 + (3 if seat == 1 else 0)"}
    (keen, _) = bo.matchups(unfair, "keen,thrifty").matchups
    assert (keen.seats, keen.value) == (pytest.approx((1, 0)), pytest.approx(0.5))


def test_alone_each_is_judged_by_its_score():
    result = bo.matchups(SHOP, players=1)
    assert result.measure == "score"
    assert values(result) == pytest.approx({("keen", None): 1, ("thrifty", None): 0, ("random", None): 0.5})


def test_what_is_too_large_is_simulated():
    result = bo.matchups(SHOP, "keen,random", players=3, max_states=2, games=6000, seed=1)
    keen = result.matchups[0]
    assert (keen.method, keen.games, result.seed) == ("simulated", 6000, 1)
    assert keen.value == pytest.approx(7 / 12, abs=4 * keen.value_se)
    assert keen.value_interval[0] < 7 / 12 < keen.value_interval[1]


def test_the_command_and_its_refusals(cli):
    said = cli("matchups orchard --policy emptiest,fullest").out
    assert "“fullest” wins 63.1% of games, ahead of “emptiest”" in said
    assert "two policies" in cli("matchups orchard --policy fullest").err
    assert "there is no policy" in cli("matchups orchard --policy fullest,fulest").err
    with pytest.raises(bo.BoardOddsError, match="no choices"):
        bo.matchups(PIT)
