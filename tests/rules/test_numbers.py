"""Parameters, counters without bounds, hidden names and milestones, worked by hand."""

import pytest
from helpers import line, refusal
from tabletop import Tabletop

MOST = 2**63 - 1


def value_of(expression, text="", roll=1):
    game = line(f"counters: {{n: {{}}}}\non_roll: {{add: {{n: '{expression}'}}}}\n{text}")
    return Tabletop(game).play(roll)["n"][0]


@pytest.mark.parametrize(("roll", "prize"), [(1, 5), (2, 5), (3, 10), (4, 20), (6, 20)])
def test_a_list_counts_from_zero_and_is_read_within_its_ends(roll, prize):
    assert value_of("prize[roll - 2] + base", "params: {prize: [5, 10, 20], base: 100}", roll) == 100 + prize


def test_a_list_may_follow_in():
    assert [value_of("1 if roll in high else 0", "params: {high: [6, 4]}", roll) for roll in (4, 5)] == [1, 0]


@pytest.mark.parametrize("name", ["seat", "players", "round", "progress", "target", "captures", "max_rival"])
def test_a_counter_or_a_parameter_hides_a_new_name(name):
    game = line(f"counters: {{{name}: {{start: 7}}}}\non_roll: {{move: {name}}}")
    assert Tabletop(game).play(1).places == "7"
    assert not game.rules.sees_the_table
    assert value_of(name, f"params: {{{name}: 8}}") == 8


def test_a_square_called_round_is_still_that_square():
    assert Tabletop(line("names: {9: round}\non_roll: {goto: round}")).play(1).places == "9"


def test_a_counter_hides_target_in_a_policy_for_pieces():
    game = line("pieces: {count: 2}\ncounters: {target: {}}\npolicies: {p: {piece: -target}}")
    assert Tabletop(game, "1+5", "p").play(1).places == "1+6"


def test_with_one_token_progress_is_the_square():
    assert Tabletop(line("on_roll: [{move: roll}, {move: progress}]")).play(3).places == "6"


def test_a_state_counter_with_no_max_stops_only_at_its_min_and_at_64_bits():
    game = line(
        "counters: {n: {}}\nfinish: n == 1\non_roll: {add: {n: '-9 if roll == 1 else 3000000000000'}}"
    )
    assert Tabletop(game, n=5).play(1)["n"] == [0]
    assert Tabletop(game).play("2 2")["n"] == [6 * 10**12]
    assert Tabletop(game, n=MOST - 1).play(2)["n"] == [MOST]


def test_a_reward_stops_at_64_bits_on_both_sides():
    game = line(f"counters: {{up: {{}}, down: {{}}}}\non_roll: {{add: {{up: {MOST}, down: -{MOST}}}}}")
    table = Tabletop(game).play("1 1")
    assert (table["up"], table["down"]) == ([MOST], [-MOST])


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        (f"{MOST - 1} + roll", MOST),
        (f"-{MOST - 1} - roll", -MOST),
        (f"-{MOST} * roll", -MOST),
        ("3037000499 * 3037000499", 3037000499**2),
        (f"abs(-{MOST})", MOST),
        (f"-{MOST} // -roll", MOST),
        (f"0 if roll == 1 else {MOST} * 2", 0),
    ],
)
def test_an_expression_may_fill_64_bits(expression, value):
    assert value_of(expression) == value


@pytest.mark.parametrize(
    "expression",
    [
        f"{MOST} + roll",
        f"-{MOST} - roll",
        "3037000500 * 3037000500",
        "-4294967296 * 2147483648",
        f"{MOST} + 1 - 1",
    ],
)
def test_an_expression_may_not_pass_64_bits_even_on_the_way(expression):
    message = refusal(value_of, expression)
    assert "line 4" in message
    assert "past 64 bits" in message


@pytest.mark.parametrize(
    "reader", ["score: n", "policies: {p: {fork-3: {4: n}}}", "milestones: {n: {9: {miss_turns: n}}}"]
)
def test_reading_a_reward_there_gives_it_no_bounds(reader):
    game = line("links: {3: [4, 5]}\ncounters: {n: {}}\non_roll: {add: {n: -roll}}\n" + reader)
    assert Tabletop(game).play(2)["n"] == [-2]


COUNTERS = "counters: {a: {}, b: {}, log: {}}\n"


def log(digit):
    return f"{{set: {{log: log * 10 + {digit}}}}}"


def test_milestones_at_or_below_the_value_pay_lowest_first_and_once():
    prizes = f"{{6: {log(3)}, 2: {log(1)}, 5: {log(2)}}}"
    table = Tabletop(line(COUNTERS + f"on_roll: {{add: {{a: roll}}}}\nmilestones: {{a: {prizes}}}"))
    assert [table.play(roll)["log"] for roll in (1, 4, 1, 1)] == [[0], [12], [123], [123]]


def test_counters_pay_in_the_order_written_until_none_is_due():
    game = line(f"""{COUNTERS}
on_roll: {{add: {{a: 5, b: 9}}}}
milestones:
  b: {{9: {log(1)}, 10: {log(3)}}}
  a: {{1: [{log(2)}, {{add: {{b: 1}}}}], 2: {log(4)}}}
""")
    assert Tabletop(game).play(1)["log"] == [1234]


def test_only_the_value_at_rest_counts_and_falling_back_pays_nothing_again():
    text = "on_pass: {1: {add: {a: 9}}, 2: {add: {a: -9}}, 3: {add: {a: 9}}}\n"
    game = line(COUNTERS + text + "milestones: {a: {5: {add: {b: 1}}}}")
    assert Tabletop(game).play(2)["b"] == [0]
    assert Tabletop(game).play("1 1 1")["b"] == [1]


def test_a_milestone_pays_before_finish_is_tested():
    game = line("""
counters: {dice: {start: 1}, points: {}}
finish: dice == 0
on_roll: {add: {dice: -1, points: roll}}
milestones: {points: {6: {add: {dice: 1}}}}
""")
    assert [Tabletop(game).play(roll).winners for roll in (5, 6)] == [[1], None]


def test_a_shared_counter_pays_each_seat_once_on_its_own_roll():
    text = "counters: {pot: {shared: true}, b: {}}\non_land: {3: {add: {pot: 5}}}\n"
    table = Tabletop(line(text + "milestones: {pot: {5: {add: {b: 1}}}}"), players=2)
    assert [table.play(roll)["b"] for roll in (3, 1, 1, 1)] == [[1, 0], [1, 1], [1, 1], [1, 1]]


def test_one_that_is_due_from_the_start_pays_after_the_first_roll_even_a_failed_try():
    text = "start: jail\nholds: {jail: {at: 3, release: roll == 6}}\nmilestones: {a: {0: {add: {b: 1}}}}"
    table = Tabletop(line(COUNTERS + text))
    assert (table["b"], table.play(1)["b"]) == ([0], [1])


def test_what_a_meeting_gives_counts_at_the_next_rest():
    text = "meet: bump\non_meet: {add: {a: 1}}\nmilestones: {a: {1: [{add: {b: 1}}, {roll_again: true}]}}"
    table = Tabletop(line(COUNTERS + text), "0,3").play(3)
    assert table["b"] == [0, 0]
    assert (table.play("1 1")["b"], table.mover) == ([1, 0], 1)
