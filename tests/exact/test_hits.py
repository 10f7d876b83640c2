"""The chance of ever arriving: on a tag, with several seats, and in games that may not finish."""

import pytest
from helpers import exactly, line, loop, refusal

import boardodds as bo

COIN = line("dice: d2\ntags: {early: [1, 2], odd: [1, 3]}", size=4)
PIT = line("dice: d2\nholds: {pit: {at: 1, release: rescue}}\non_land: {1: {hold: pit}}", size=4)


def test_a_tag_means_any_of_its_squares():
    early, odd, three = bo.solve(COIN, hit="early,odd,3").hits
    assert (early.chance, odd.chance, three.chance) == exactly((1, 3 / 4, 5 / 8))
    assert odd.places == ("1", "3")


def test_a_seat_must_arrive_before_a_rival_wins():
    # A token comes to 3 in its second turn half of the time, and in its third one time in eight.
    # It has won by its second turn one time in four, and by its third seven times in eight.
    (three,) = bo.solve(COIN, players=2, hit=3).hits
    assert three.seats == exactly((1 / 2 + 1 / 8 * 3 / 4, 1 / 2 * 3 / 4 + 1 / 8 * 1 / 8))
    games = [bo.play(COIN, players=2, seed=seed).steps for seed in range(600)]
    seen = sum(any(step.end == "3" for step in steps) for steps in games) / len(games)
    assert three.chance == exactly(1 / 2 + 1 / 4 * 1 / 2 + 1 / 16 * 1 / 2)  # while every token waits on 2
    assert seen == pytest.approx(three.chance, abs=0.05)


def test_a_game_that_may_not_finish_gives_both_shares():
    three, pit = bo.solve(PIT, hit=[3, "pit"]).hits
    assert (three.chance, three.of_finished) == exactly((1 / 4, 1 / 2))
    assert (pit.chance, pit.of_finished) == exactly((1 / 2, 0))


def test_an_endless_game_is_answered():
    assert [hit.chance for hit in bo.solve(loop("dice: [2, 4]"), hit="3,4").hits] == exactly([0, 1])


def test_where_tokens_meet_it_says_why_the_chance_is_a_lone_tokens():
    odds = bo.solve(COIN.patched(settings={"meet": "bump"}), players=2, hit=3)
    assert (odds.hits[0].chance, odds.hits[0].alone) == (None, exactly(5 / 8))
    assert any("a lone token's" in said for said in odds.assumptions)


def test_a_misspelt_tag_is_suggested():
    assert "`early`" in refusal(bo.solve, COIN, hit="earyl")
