"""An endless game is counted once it has forgotten its start, or else says that it has not."""

import pytest
from helpers import loop

import boardodds as bo
from boardodds.figures.question import ask
from boardodds.options import Options
from boardodds.simulation.streams import StreamJob

JACKPOT = """
dice: {dice}
counters: {{won: {{max: 1}}, gold: {{}}}}
on_roll: [{{move: 1}}, {{if: roll == 1, then: {{set: {{won: {won}}}}}}}, {{add: {{gold: won}}}}]
"""


def jackpot(one_in, won="1"):
    return loop(JACKPOT.format(dice={0: one_in - 1, 1: 1}, won=won))


def test_a_prize_that_is_won_once_pays_on_every_roll_in_the_long_run():
    odds = bo.simulate(jackpot(7776), rolls=2_000_000, seed=1)
    assert odds.settled
    assert odds.rewards["gold"] == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(
    "deck", ["", "on_land: {1: {draw: d}}\ndecks: {d: {mode: cycle, cards: {a: {}, b: {}}}}"]
)
def test_a_slow_walk_spreads_evenly(deck):
    odds = bo.simulate(loop("dice: [-1, 1]\n" + deck, 200), rolls=1_000_000, seed=1)
    assert odds.settled
    assert max(abs(place.rest - 1 / 200) / place.rest_se for place in odds.places.values()) < 4


@pytest.mark.parametrize("won", ["1", "1 - won"], ids=["for good", "to and fro"])
def test_a_change_too_rare_to_wait_for_is_owned_up_to(won):
    odds = bo.simulate(jackpot(10**8, won), rolls=10_000, seed=1)
    assert odds.to_dict()["settled"] is odds.summary()["settled"] is False
    assert any("had not settled" in said for said in odds.assumptions)


def test_a_longer_run_waits_longer():
    short, long = (StreamJob(ask(jackpot(300), Options()), 1, rolls).settling for rolls in (10**6, 10**12))
    assert short.burn_in < long.burn_in


@pytest.mark.parametrize(
    ("game", "rest"),
    [
        ("monopoly", 0.03127),
        (loop("dice: d6", 1000), 0.00105),
        (loop("dice: [2, 4]"), 0.1991),
        (loop("dice: {0: 9, 1: 1}", 6), 0.16306),
    ],
    ids=["monopoly", "long laps", "periodic", "sticky"],
)
def test_a_game_that_settles_quickly_keeps_its_seeded_result(game, rest):
    odds = bo.simulate(game, rolls=100_000, seed=1)
    assert (odds.settled, odds.places["0"].rest) == (True, rest)
