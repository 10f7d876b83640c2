"""The likeliest single game, against cases worked out by hand."""

import pytest

import boardodds as bo


def test_with_a_fair_die_it_is_a_shortest_game():
    likeliest = bo.solve("chutes", likeliest=True).likeliest
    assert (len(likeliest.steps), likeliest.steps[-1].end) == (7, "100")
    assert likeliest.probability == pytest.approx(6.0**-7)


def test_it_can_be_longer_than_the_shortest():
    """A 3 ends it at once, one time in ten. Three 1s have a chance of 0.9 cubed."""
    odds = bo.solve({"size": 3, "overshoot": "stay", "dice": [1] * 9 + [3]}, likeliest=True)
    assert [step.roll for step in odds.shortest] == [3]
    assert [step.roll for step in odds.likeliest.steps] == [1, 1, 1]
    assert odds.likeliest.probability == pytest.approx(0.729)


def test_of_several_throws_that_win_it_takes_the_commonest():
    likeliest = bo.solve({"size": 2, "overshoot": "win", "dice": "2d6"}, likeliest=True).likeliest
    assert ([step.roll for step in likeliest.steps], likeliest.probability) == ([7], pytest.approx(1 / 6))


def test_a_certain_game_and_one_too_unlikely_for_a_float():
    assert bo.solve({"size": 4, "overshoot": "win", "dice": [1]}, likeliest=True).likeliest.probability == 1
    long = bo.solve({"size": 4000, "overshoot": "win", "dice": "d10"}, likeliest=True).likeliest
    assert long.log10_probability == pytest.approx(-400)


def test_it_is_told_beside_the_shortest(cli):
    assert (
        "A likeliest single game, of 7 turns, has a chance of 3.572 × 10⁻⁶: 0,"
        in cli("solve chutes --likeliest").out
    )


def test_it_is_for_a_solo_game_that_ends(cli):
    assert bo.solve("chutes").likeliest is None
    assert "--likeliest follows one token" in cli("solve chutes --likeliest --players 2").err
    assert "endless" in cli("solve monopoly --likeliest").err
