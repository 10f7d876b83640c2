import math
import random
from fractions import Fraction

import numpy as np
import pytest
from helpers import exactly, line, refusal
from scipy.sparse import linalg

import boardodds as bo
from benchmarks.boards import random_board

COIN = line("dice: [0, 1]", size=1)


def test_every_figure_of_a_geometric_length():
    length = bo.solve(COIN).length.turns
    assert (length.mean, length.sd) == exactly((2, math.sqrt(2)))
    assert (length.min, length.mode, length.median) == (1, 1, 1)
    assert list(length.quantiles.values()) == [1, 1, 1, 2, 4, 5, 6, 7]
    assert length.pmf[:4] == exactly((0, 1 / 2, 1 / 4, 1 / 8))
    assert length.survival[:3] == exactly((1, 1 / 2, 1 / 4))
    assert length.remaining == exactly([2] * 41)
    assert set(length.remaining_median) == {1}
    assert length.survival[-1] < 1e-12 <= length.survival[-2]


def test_a_game_with_one_length():
    length = bo.solve(line("dice: [2]", size=9)).length.turns
    assert (length.pmf, length.sd) == ((0, 0, 0, 0, 0, 1), 0)
    assert length.remaining == (5, 4, 3, 2, 1, None)


def test_the_shortest_game_can_be_played():
    shortest = bo.solve("chutes").shortest
    told = bo.play("chutes", throws=[step.roll for step in shortest])
    assert (told.outcome, told.turns) == ("finished", 7)


def test_extra_rolls_make_a_one_turn_game_possible():
    length = bo.solve(line("again: {when: roll == 6}", size=20)).length
    assert (length.turns.min, length.turns.pmf[1]) == (1, exactly(5 / 6**4))
    assert length.rolls.mean == exactly(bo.solve(line(size=20)).length.turns.mean)


def test_how_unusual_a_length_is():
    unusual = bo.solve(COIN, unusual=3).unusual
    assert (unusual.at_least, unusual.exactly, unusual.at_most) == exactly((1 / 4, 1 / 8, 7 / 8))
    assert bo.solve(COIN, unusual=500).unusual.exactly == pytest.approx(0.5**500, rel=1e-6, abs=0)


@pytest.mark.parametrize("players", [2, 5, 16])
def test_seats_that_never_meet(players):
    odds = bo.solve(line("dice: {0: 9, 1: 1}", size=1), players=players)
    assert odds.seats == exactly([0.1 * 0.9**seat / (1 - 0.9**players) for seat in range(players)])
    assert (odds.length.turns.mean, odds.length.rolls.mean) == exactly((10, 10))
    assert odds.length.rounds.mean == exactly(1 / (1 - 0.9**players))


def test_the_joint_chain_agrees_with_independent_seats():
    board = "jumps: {3: 9, 11: 2}\nagain: {when: roll == 6}\n"
    apart = bo.solve(line(board, 12, "stay"), start="0,5,2")
    joint = bo.solve(line(board + "holds: {unused: {at: 1, release: rescue}}", 12, "stay"), start="0,5,2")
    assert joint.seats == exactly(apart.seats)
    assert joint.length.turns.pmf[:40] == exactly(apart.length.turns.pmf[:40])
    assert joint.length.rolls.mean == exactly(apart.length.rolls.mean)


def test_visits_transits_and_hits():
    # From 0: a 1 rests on 1, and a 2 climbs to 3. From 1: a 1 climbs to 3, and a 2 rests there.
    places = bo.solve(line("dice: d2\njumps: {2: 3}", size=4)).places
    assert [place.rest for place in places.values()] == exactly([0, 1 / 2, 0, 1, 1])
    assert (places["2"].transit, places["2"].hit, places["2"].arrival_share) == exactly(
        (3 / 4, 3 / 4, 3 / 13)
    )


def test_a_square_visited_many_times_is_hit_once():
    place = bo.solve(line("dice: d2\njumps: {2: 0}", size=3)).places["1"]
    assert (place.rest, place.hit) == exactly((2, 1))


def test_past_two_thousand_states_a_hit_is_given_on_request():
    game = line("dice: d2", size=3000)
    assert bo.solve(game).places["2000"].hit is None
    assert bo.solve(game, hit=2000).places["2000"].hit == exactly(2 / 3)


TRAP = "dice: d2\njumps: {1: 5, 3: 2, 4: 2}"


def test_lengths_are_those_of_the_games_that_finish():
    odds = bo.solve(line(TRAP, size=6), fractions=True)
    assert (odds.finish, odds.length.turns.mean) == exactly((1 / 2, 2))
    assert (odds.length.turns.mean_fraction, odds.length.rolls, odds.places) == ("2/1", None, None)
    two = bo.solve(line(TRAP, size=6), players=2)
    assert (two.finish, *two.seats) == exactly((3 / 4, 1 / 2, 1 / 4))


def test_a_wall_of_chutes_has_no_length():
    result = bo.solve(line("jumps: {5: 0, 6: 0, 7: 0, 8: 0, 9: 0, 10: 0}"), players=2).to_dict()
    assert (result["finish"], result["seats"]) == (0, [0, 0])
    assert "length" not in result


def test_a_periodic_length():
    length = bo.solve(
        line("dice: {1: 1, 2: 999}\non_roll: {goto: 3 if square == 2 and roll == 1 else (square + 1) % 3}", 3)
    ).length.turns
    assert length.mean == exactly(3000)
    assert length.pmf[30_000 - 1 : 30_000 + 2] == pytest.approx((0, 0.001 * 0.999**9999, 0), rel=1e-8, abs=0)
    assert length.median == 3 * math.ceil(math.log(0.5) / math.log(0.999))


def test_a_rare_slow_class_is_not_lost_in_the_tail():
    game = line(
        "dice: {1: 1, 2: 999999}\non_roll: {if: square == 0, then: {move: roll}, else: {move: 2 - roll}}", 2
    )
    length = bo.solve(game).length.turns
    assert length.mean == exactly(2)
    assert length.remaining[1] == pytest.approx(1e6, rel=1e-9)
    assert length.survival[50_001] == pytest.approx(1e-6 * (1 - 1e-6) ** 50_000, rel=1e-8)


@pytest.mark.parametrize("size", [20, 25, 60])
def test_a_huge_mean_is_right_to_nine_digits(size):
    # A run of `size` sixes takes 6 + 6² + … throws.
    game = line("on_roll: {if: roll == 6, then: {move: 1}, else: {goto: 0}}", size=size)
    mean, length = float(sum(6**n for n in range(1, size + 1))), bo.solve(game).length.turns
    assert (length.mean, length.sd) == pytest.approx((mean, mean), rel=1e-9)
    assert length.median == pytest.approx(mean * math.log(2), rel=1e-9)
    assert len(length.pmf) == 100_000
    assert bo.solve(game, players=2).length.rounds.mean == pytest.approx(mean / 2, rel=1e-9)


def test_a_huge_mean_on_a_board_of_chutes_matches_its_fraction():
    jumps = {square: square // 3 for square in range(6, 150) if square % 6}
    length = bo.solve({"size": 150, "overshoot": "stay", "jumps": jumps}, fractions=True).length.turns
    assert length.mean > 1e15
    assert length.mean == pytest.approx(float(Fraction(length.mean_fraction)), rel=1e-9)


def test_a_fraction_of_over_4300_digits_prints():
    long = bo.solve(line(f"dice: {{1: {10**50}, 2: 1}}", size=100), fractions=True)
    assert len(long.length.turns.mean_fraction) > 2 * 4300


@pytest.mark.parametrize("reach", [20, 4000])
def test_a_long_board_agrees_with_a_plain_loop(reach):
    chance, size = random.Random(1), 4000
    feet = chance.sample(range(1, size), 500)
    jumps = {foot: chance.randint(max(foot - reach, 0), min(foot + reach, size - 1)) for foot in feet}
    jumps = {foot: end for foot, end in jumps.items() if foot != end}
    length = bo.solve({"size": size, "overshoot": "win", "jumps": jumps}).length.turns
    ends = np.array([min(jumps.get(square, square), size) for square in range(size + 6)])
    targets, here, survival = ends[np.arange(size)[:, None] + np.arange(1, 7)].ravel(), np.eye(1, size)[0], []
    for _ in range(2000):
        survival.append(here.sum())
        here = np.bincount(targets, here.repeat(6) / 6)[:size]
    assert length.survival[:2000] == pytest.approx(survival[: len(length.survival)], rel=1e-7)
    assert sum(length.survival) == pytest.approx(length.mean, rel=1e-9)


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"players": 17}, "`players=` is over the limit of 16"),
        ({"players": True}, "not a whole number"),
        ({"players": 2.0}, "not a whole number"),
        ({"players": 3, "start": "1,2"}, "2 places for 3 seats"),
        ({"start": 100}, "has already won"),
        ({"start": 101}, "off the board"),
        ({"start": "jail"}, "there is no place `jail`"),
        ({"after_turns": 1, "after_rolls": 1}, "both given"),
        ({"reach": {"coins": 1}}, "there is no counter `coins`"),
        ({"by": "luck"}, "cannot be ranked by `luck`"),
    ],
)
def test_a_bad_question(question, words):
    assert words in refusal(bo.solve, "chutes", **question)


def test_a_solve_whose_iteration_fails_falls_back_on_factoring(monkeypatch):
    board, failed = random_board(12_000, seed=1), []
    mean = bo.solve(board).length.turns.mean

    def failing(method):
        def solve(matrix, b, guess, **options):
            if options["atol"]:  # the first, rough solve still works
                return method(matrix, b, guess, **options)
            failed.append(method)
            return guess, 1

        return solve

    for name in ("bicgstab", "lgmres"):
        monkeypatch.setattr(linalg, name, failing(getattr(linalg, name)))
    assert bo.solve(board).length.turns.mean == exactly(mean)
    assert failed
