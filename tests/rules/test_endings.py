"""Losing, rounds, scores and who wins, worked by hand."""

import pytest
from helpers import line, loop
from tabletop import Tabletop


def test_lose_is_tested_only_after_a_roll_that_did_not_finish():
    game = line("lose: square >= 19")
    assert [Tabletop(game, "18").play(roll).winners for roll in (1, 2)] == [[], [1]]


@pytest.mark.parametrize("meet", ["bump", "block"])
def test_lose_is_tested_before_meeting(meet):
    table = Tabletop(line(f"meet: {meet}\nlose: roll == 3"), "0,3").play(3)
    assert (table.places, table.play("1 1").turns) == ("3,3", [1, 2, 2])


def test_a_token_that_is_out_forfeits_its_extra_roll_and_the_last_one_in_must_still_finish():
    table = Tabletop(line("again: {when: roll == 6}\nlose: square == 6"), "0,18").play(6)
    assert (table.mover, table.winners) == (2, None)
    assert (table.play(1).winners, table.play(1).winners) == (None, [2])


def test_a_rival_is_put_out_only_by_its_own_roll():
    game = line("counters: {life: {start: 1}}\nlose: life == 0\non_land: {3: {rivals: {set: {life: 0}}}}")
    assert Tabletop(game, players=2).play("3 1 1 1").turns == [1, 2, 1, 1]


@pytest.mark.parametrize("ending", ["lose: roll == 3", "finish: roll == 3\nends: all"])
@pytest.mark.parametrize("meet", ["bump", "swap", "block"])
def test_a_token_that_is_no_longer_playing_meets_no_one(ending, meet):
    assert Tabletop(line(f"meet: {meet}\n{ending}"), "0,1").play("3 2").places == "3,3"


def test_the_game_ends_when_no_one_is_playing_and_then_no_one_wins():
    assert Tabletop(line("lose: roll == 1"), players=2).play("1 1").winners == []
    assert Tabletop(line("lose: roll == 1\nscore: 5"), players=2).play("1 1").winners == []


def test_by_default_the_first_finish_ends_the_game():
    assert Tabletop(line(), "0,19,19").play("1 1").winners == [2]


def test_ends_round_plays_that_round_out_and_all_who_finished_win():
    table = Tabletop(line("ends: round"), "0,19,19,0").play("1 1 1")
    assert table.winners is None
    assert (table.play(1).winners, table.table.round) == ([2, 3], 1)


def test_ends_round_ends_at_once_when_the_last_seat_finishes():
    assert Tabletop(line("ends: round"), "18,19").play("1 1").winners == [2]


def test_ends_all_plays_on_and_the_first_to_finish_wins():
    table = Tabletop(line("ends: all"), "17,19").play("1 1 1")
    assert table.winners is None
    assert (table.play(1).winners, table.turns, table.table.round) == ([2], [1, 2, 1, 1], 3)


def test_rounds_ends_the_game_when_the_round_is_complete():
    table = Tabletop(line("rounds: 2\nagain: {when: roll == 6}"), players=2).play("1 1 1 6")
    assert table.winners is None
    assert (table.play(1).winners, table.table.round) == ([], 2)


def test_rounds_does_not_stop_an_earlier_finish():
    assert Tabletop(line("rounds: 5"), "19,0").play(1).winners == [1]


def test_a_missed_turn_completes_a_round():
    table = Tabletop(line("rounds: 2\nscore: square\non_land: {3: {miss_turns: 5}}"), players=2).play("1 3 1")
    assert table.get_ready().winners == [2]


def test_rounds_are_counted_when_the_first_or_last_seat_is_out():
    game = line("rounds: 2\nscore: square\nlose: roll == 6")
    assert Tabletop(game, players=3).play("6 1 6 1").winners == [2]


def test_the_highest_score_wins_whoever_finished():
    assert Tabletop(line("score: -square"), "19,5,7").play(1).winners == [2]


def test_equal_scores_share_and_a_seat_that_is_out_cannot_win():
    game = line("rounds: 1\nscore: square\nlose: square == 6")
    assert Tabletop(game, players=4).play("4 6 4 3").winners == [1, 3]


@pytest.mark.parametrize(
    ("text", "endless"),
    [
        ("", True),
        ("score: square", True),
        ("finish: roll == 1", False),
        ("lose: roll == 1", False),
        ("rounds: 1", False),
    ],
)
def test_a_loop_with_finish_lose_or_rounds_is_not_endless(text, endless):
    assert loop(text).endless == endless
