"""A counter that is held at a bound is reported, and warned of only where that may not be meant."""

import pytest
from helpers import exactly, line, loop

import boardodds as bo

RUNAWAY = loop("""
counters: {dice: {start: 30, max: 50}}
finish: dice == 0
on_roll: [{add: {dice: -1}}, {move: roll}]
on_land: {5: {add: {dice: 11}}}
""")


def test_clipping_is_counted():
    # Three games in four have a third roll, and one in eight a fourth. Each of those is clipped.
    game = line("dice: d2\ncounters: {n: {max: 2}}\non_roll: [{add: {n: 1}}, {move: roll}]", size=4)
    (clip,) = bo.solve(game).clipped
    assert (clip.counter, clip.bound, clip.limit, clip.matters) == ("n", "max", 2, True)
    assert (clip.chance, clip.times) == exactly((3 / 4, 3 / 4 + 1 / 8))
    (seen,) = bo.simulate(game, games=4000, seed=1).clipped
    assert seen.times == pytest.approx(7 / 8, abs=4 * seen.times_se)
    assert bo.solve(game, players=2).clipped[0].basis == "per game of a lone token"
    assert bo.simulate(game, players=2, games=100, seed=1).clipped[0].matters


def test_check_says_what_a_higher_max_would_do():
    (warning,) = bo.check(RUNAWAY).warnings
    freer = bo.solve(RUNAWAY.patched(settings={"counters.dice.max": 100})).length.turns.mean
    assert "`dice` is clipped at its max of 50" in warning
    assert f"`max: 100` a solo game would last {freer:,.1f} turns, not 467" in warning


def test_an_endless_game_is_clipped_per_roll():
    game = loop("dice: d2\ncounters: {n: {max: 5}}\non_roll: {if: roll == 1, then: {add: {n: 1}}}")
    assert bo.solve(game).clipped[0].times == exactly(1 / 2)
    assert bo.simulate(game, rolls=10_000, seed=1).clipped[0].times == pytest.approx(1 / 2, abs=0.02)


@pytest.mark.parametrize(
    "game",
    [
        line("counters: {n: {max: 9}}\non_land: {3: {add: {n: -2}}}"),
        line("counters: {key: {max: 1}}\non_land: {3: {add: {key: 1}}, 5: {add: {key: 1}}}"),
        loop("counters: {n: {max: 10}}\nfinish: n == 10\non_roll: [{add: {n: roll}}, {move: roll}]"),
    ],
    ids=["a floor at 0", "a switch", "a goal"],
)
def test_a_bound_that_is_the_rule_itself_is_listed_without_a_warning(game):
    checkup = bo.check(game)
    assert [clip.matters for clip in checkup.clipped] == [False]
    assert checkup.warnings == ()


def test_a_max_that_play_hardly_reaches_is_no_cause_for_a_warning():
    assert not any(clip.matters for clip in bo.solve("dice-event").clipped)
