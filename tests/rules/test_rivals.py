"""Rules that see the whole table, worked by hand."""

import pytest
from helpers import line, loop
from tabletop import Tabletop

N = "counters: {n: {}}\n"


def reading(expression, text=""):
    return line(
        f"counters: {{n: {{}}, m: {{}}}}\non_roll: [{{move: roll}}, {{set: {{n: '{expression}'}}}}]\n{text}"
    )


def test_seats_and_rounds_count_from_one():
    table = Tabletop(reading("round * 100 + players * 10 + seat"), players=3).play("1 1 1 1")
    assert table["n"] == [231, 132, 133]


def test_the_greatest_and_least_of_the_rivals_leave_out_the_mover():
    game = reading("max_rival(square + m) * 100 + min_rival(square + m)")
    assert Tabletop(game, "15,4,9", m=[50, 6, 0]).play(1)["n"][0] == 1009


def test_only_rivals_still_playing_count_and_with_none_it_is_the_movers_own():
    game = reading("max_rival(square)", "lose: square == 15")
    assert Tabletop(game, "14,0,3").play("1 1")["n"][1] == 3
    assert Tabletop(game, "14,0").play("1 2")["n"][1] == 2
    assert Tabletop(game).play(4)["n"] == [4]


def test_a_rivals_turn_start_is_its_square_and_its_roll_is_the_movers():
    assert Tabletop(reading("max_rival(turn_start * 10 + roll)"), "0,7").play(2)["n"][0] == 72


def test_a_rival_in_a_hold_is_on_the_holds_square():
    game = reading("max_rival(square)", "holds: {jail: {at: 5, release: always}}")
    assert Tabletop(game, "0,jail").play(2)["n"][0] == 5


def test_a_shared_counter_has_one_value():
    game = line("counters: {pot: {shared: true}}\non_roll: {add: {pot: roll}}")
    assert Tabletop(game, players=2).play("2 3")["pot"] == [5, 5]


@pytest.mark.parametrize(
    ("shared", "levels"), [("false", [[0, 2, 1, 0], [0, 2, 0, 0]]), ("true", [[0, 4, 1, 0], [0, 4, 1, 0]])]
)
def test_a_counter_by_square_is_read_and_written_at_square(shared, levels):
    text = f"counters: {{level: {{by_square: true, shared: {shared}}}}}\n"
    game = loop(text + "on_roll: [{move: roll}, {set: {level: level + 1}}]", size=4)
    assert Tabletop(game, players=2).play("1 1 4 4 1")["level"] == levels


def test_in_on_pass_it_is_that_of_the_square_passed():
    game = loop("counters: {seen: {by_square: true}}\non_pass: {1: {add: {seen: 1}}}", size=3)
    assert Tabletop(game).play(5)["seen"] == [[0, 2, 0]]


def test_rivals_runs_for_each_from_the_movers_left_with_that_rivals_names():
    game = line("""
counters: {n: {}, order: {shared: true}}
on_land: {3: {rivals: [{set: {order: order * 10 + seat}}, {if: square > 5, then: {add: {n: square}}}]}}
""")
    table = Tabletop(game, "8,0,9,2").play("1 3")
    assert (table["order"][0], table["n"]) == (341, [9, 0, 9, 0])


def test_rivals_leaves_out_those_no_longer_playing():
    game = line(N + "lose: square == 1\nends: all\non_land: {3: {rivals: {add: {n: 1}}}}")
    assert Tabletop(game, "0,19,0,0").play("1 1 3")["n"] == [0, 0, 0, 1]


def test_a_rival_misses_turns():
    table = Tabletop(line("on_land: {3: {rivals: {miss_turns: 1}}}"), players=2).play("3 1")
    assert (table.places, table.turns) == ("4,0", [1, 2, 1])


def test_a_moved_rival_passes_nothing_sets_off_no_meeting_and_its_square_does_not_act():
    text = """
meet: bump
stops: [11]
jumps: {13: 1}
on_pass: {12: {add: {n: 1}}}
on_land: {3: {top_rival: {goto: 10}}, 4: {rivals: {if: seat == 2, then: {move: 3}}}, 13: {add: {n: 1}}}
"""
    table = Tabletop(line(N + text), "0,10,13").play(4)
    assert (table.places, table["n"]) == ("4,13,13", [0, 0, 0])


def test_the_mover_may_meet_a_rival_that_it_has_moved():
    assert Tabletop(line("meet: bump\non_land: {3: {rivals: {goto: 3}}}"), "0,9").play(3).places == "3,0"


@pytest.mark.parametrize(("effect", "place"), [("move: 2", "7"), ("goto: 5", "5"), ("move: 0", "jail")])
def test_a_moved_rival_leaves_any_hold(effect, place):
    game = line(f"holds: {{jail: {{at: 5, release: rescue}}}}\non_land: {{3: {{rivals: {{{effect}}}}}}}")
    assert Tabletop(game, "0,jail").play(3).places == f"3,{place}"


@pytest.mark.parametrize(
    ("links", "effect", "place"),
    [
        ("{}", "move: 50", "19"),
        ("{}", "goto: 20", "19"),
        ("{}", "move: -50", "0"),
        ("{9: [15, 10]}", "move: 3", "16"),
        ("{10: 20}", "move: 5", "10"),
        ("{2: [3, 7]}", "move: -2", "2"),
    ],
)
def test_it_takes_a_forks_first_link_and_stops_short_of_the_end(links, effect, place):
    game = line(f"links: {links}\non_land: {{1: {{rivals: {{{effect}}}}}}}")
    assert Tabletop(game, "0,8").play(1).places == f"1,{place}"


def test_on_a_loop_it_wraps():
    assert Tabletop(loop("on_land: {1: {rivals: {move: 25}}}"), "0,8").play(1).places == "1,3"


TOP = "counters: {n: {}, m: {}}\non_land: {3: {top_rival: {add: {n: 1}}}}\n"


def test_the_top_rival_goes_by_score_or_else_by_square():
    assert Tabletop(line(TOP), "2,4,9").play(1)["n"] == [0, 0, 1]
    assert Tabletop(line(TOP + "score: m"), "2,4,9", m=[9, 2, 1]).play(1)["n"] == [0, 1, 0]


def test_of_equal_rivals_it_is_the_first_from_the_movers_left():
    assert Tabletop(line(TOP), "8,2,9").play("1 1")["n"] == [0, 0, 1]


def test_with_no_rival_nothing_runs():
    assert Tabletop(line(TOP)).play(3)["n"] == [0]


@pytest.mark.parametrize(("roll", "places"), [(2, "3,3"), (3, "1,4"), (4, "5,1"), (5, "6,0")])
def test_meet_at_takes_a_squares_own_entry_and_then_tags_in_order(roll, places):
    game = line("meet: bump\ntags: {b: [3, 4, 5], a: [3, 4]}\nmeet_at: {a: block, b: swap, 3: share}")
    assert Tabletop(game, f"1,{1 + roll}").play(roll).places == places


@pytest.mark.parametrize(("meet", "paid"), [("bump", 1), ("swap", 1), ("share", 0), ("block", 0)])
def test_on_meet_runs_once_for_a_mover_who_bumps_or_swaps(meet, paid):
    game = line(N + f"meet: {meet}\non_meet: [{{add: {{n: 1}}}}, {{roll_again: true}}]")
    table = Tabletop(game, "0,3,3").play(3)
    assert (table["n"], table.mover) == ([paid, 0, 0], 1 if paid else 2)
    assert Tabletop(game, "0,4,4").play(3)["n"] == [0, 0, 0]


def test_a_rival_sees_the_mover_on_the_square_that_it_is_passing():
    game = line(N + "on_pass: {2: {rivals: {add: {n: max_rival(square)}}}}")
    assert Tabletop(game, "0,1").play(5)["n"] == [0, 2]


def test_seats_give_the_default_number_of_players():
    assert Tabletop(line("seats: {usual: 3, max: 4}")).places == "0,0,0"
