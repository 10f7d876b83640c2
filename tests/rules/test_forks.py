"""Links, forks and stops, worked by hand."""

import pytest
from helpers import line, loop, refusal
from tabletop import Tabletop

# 3 → 4 … 10 → 15, or 3 → 11 … 14 → 15
LANES = "links: {3: [11, 4], 10: 15}\n"
N = "counters: {n: {}}\n"


def test_a_fork_is_a_choice_among_squares_in_the_order_written():
    table = Tabletop(line(LANES)).play(5)
    assert (table.choice, table.options) == ("fork-3", ["11", "4"])
    assert [Tabletop(line(LANES)).play(f"5 {way}").places for way in (4, 11)] == ["5", "12"]


def test_the_choice_is_made_on_leaving_the_fork_and_not_on_entering_it():
    table = Tabletop(line(LANES)).play(3)
    assert (table.places, table.turns) == ("3", [1])
    assert table.play("1 11").places == "11"


def test_a_single_link_is_followed_without_a_choice():
    assert Tabletop(line(LANES), "9").play(3).places == "16"


def test_on_pass_runs_on_each_square_entered():
    game = line(LANES + N + "tags: {t: [2, 3, 4, 11, 12, 13]}\non_pass: {t: {set: {n: n * 100 + square}}}")
    assert Tabletop(game, "2").play("3 11")["n"] == [3_11_12]


def test_one_move_may_meet_the_same_fork_twice():
    assert Tabletop(loop("links: {1: [0, 2]}", size=5)).play("5 0 2").places == "3"


def test_the_rest_of_a_list_runs_after_the_fork():
    game = line(LANES + N + "on_roll: [{move: roll}, {add: {n: square * 100 + roll * 10 + last_move}}]")
    assert Tabletop(game).play("4 11")["n"] == [1144]


@pytest.mark.parametrize("links", ["", "links: {18: 20}\n"])
class TestStops:
    def test_a_move_ends_on_entering_one_and_it_acts(self, links):
        game = line(
            links + N + "stops: [2]\non_land: {2: {add: {n: last_move}}}\non_pass: {3: {add: {n: 100}}}"
        )
        table = Tabletop(game).play(5)
        assert (table.places, table["n"]) == ("2", [5])

    def test_leaving_one_is_free(self, links):
        assert Tabletop(line(links + "tags: {t: [2, 9]}\nstops: [t]"), "2").play(5).places == "7"

    def test_it_does_not_stop_a_backward_move_a_goto_or_a_jump(self, links):
        game = line(links + "stops: [5]\non_land: {7: {move: -4}, 1: {goto: 9}}\njumps: {2: 10}")
        assert [Tabletop(game, at).play(roll).places for at, roll in [(6, 1), (0, 1), (0, 2)]] == [
            "3",
            "9",
            "10",
        ]

    def test_a_move_that_stops_does_not_overshoot(self, links):
        assert Tabletop(line(links + "stops: [18]", overshoot="stay"), "17").play(6).places == "18"
        assert Tabletop(line(links + "stops: [20]", overshoot="stay"), "17").play(6).winners == [1]


def test_advance_to_and_next_go_past_stops():
    game = loop("stops: [5]\ntags: {t: [8]}\non_land: {1: {advance_to: 7}, 2: {next: t}}")
    assert [Tabletop(game).play(roll).places for roll in (1, 2)] == ["7", "8"]


def test_a_whole_lap_ends_on_the_stop_that_it_left():
    assert Tabletop(loop("stops: [1]", size=4), "1").play(6).places == "1"


@pytest.mark.parametrize(
    ("overshoot", "place"), [("win", "20"), ("stay", "9"), ("bounce", "9"), ("restart", "0")]
)
def test_to_reach_the_end_with_steps_left_is_to_overshoot(overshoot, place):
    assert Tabletop(line("links: {10: 20}", overshoot=overshoot), "9").play(4).places == place


def test_stay_takes_back_on_pass_across_a_fork():
    text = """
links: {3: [4, 19]}
tags: {t: [3, 19]}
on_pass: {t: [{add: {n: 1}}, {miss_turns: 2}, {roll_again: true}, {rivals: [{move: 1}, {add: {n: 5}}]}]}
on_roll: [{add: {n: 100}}, {move: roll}]
on_land: {2: {add: {n: 1000}}}
"""
    table = Tabletop(line(N + text, overshoot="stay"), "2,7").play("4 19")
    assert (table.places, table["n"], table.misses, table.mover) == ("2,7", [100, 0], [0, 0], 2)
    kept = Tabletop(line(N + text, overshoot="stay"), "2,7").play("4 4")
    assert (kept.places, kept["n"], kept.misses, kept.mover) == ("6,8", [101, 5], [2, 0], 1)


def test_stay_keeps_an_extra_roll_earned_before_the_move():
    game = line("links: {3: [4, 19]}\nagain: {when: roll == 6}", overshoot="stay")
    table = Tabletop(game, "2,7").play("6 19")
    assert (table.places, table.mover) == ("2,7", 1)


def test_a_backward_step_goes_to_the_lowest_square_that_links_here():
    assert Tabletop(line(LANES + "on_land: {16: {move: -3}}"), "15").play(1).places == "9"
    assert Tabletop(line(LANES + "on_land: {12: {move: -3}}"), "11").play(1).places == "2"


def test_with_no_square_behind_it_the_token_stays():
    game = line("links: {3: 10}\njumps: {1: 5}\non_land: {6: {move: -5}}")  # nothing links to 4
    assert Tabletop(game).play("1 1").places == "4"


def test_a_move_round_a_ring_of_links_is_bounded():
    assert "over 100,000 squares" in refusal(
        Tabletop(line("links: {3: 1}\non_roll: {move: 9999999}")).play, 1
    )
