"""Choices and `before_roll`, worked by hand."""

from helpers import line
from tabletop import Tabletop

N = "counters: {n: {}}\n"
ACT = "choices: {act: {options: {on: {do: {move: 2}}, pay: {do: {add: {n: 5}}}}}}\n"
JAIL = "holds: {jail: {at: 5, release: roll == 1, tries: 3}}\n"


def test_an_option_runs_in_place():
    text = "on_land: {3: [{set: {n: 1}}, {choose: act}, {set: {n: n * 10}}]}"
    assert Tabletop(line(N + ACT + text)).play("3 pay")["n"] == [60]


def test_only_the_last_move_of_a_list_arrives_though_an_option_made_it():
    game = line(N + ACT + "on_roll: [{move: roll}, {choose: act}]\njumps: {3: 10, 5: 15}")
    assert [Tabletop(game).play(f"3 {option}").places for option in ("on", "pay")] == ["15", "10"]


def test_an_option_is_open_unless_its_when_is_false():
    options = "{a: {when: n > 0}, b: {}, c: {when: square == 3}, d: {when: false}}"
    game = line(N + f"on_roll: [{{move: roll}}, {{choose: c}}]\nchoices: {{c: {{options: {options}}}}}")
    assert Tabletop(game).play(3).options == ["b", "c"]
    assert Tabletop(game, n=1).play(2).options == ["a", "b"]


def test_one_open_option_is_taken_and_with_none_nothing_happens():
    text = """
on_land: {3: [{choose: c}, {add: {n: 1}}]}
choices: {c: {options: {a: {when: n > 0, do: {add: {n: 10}}}}}}
"""
    assert [Tabletop(line(N + text), n=n).play(3)["n"] for n in (0, 1)] == [[1], [12]]


def test_a_choice_is_dropped_at_the_end_and_in_a_hold():
    at_the_end = Tabletop(line(N + ACT + "on_roll: [{move: roll}, {choose: act}, {add: {n: 1}}]"), "18").play(
        2
    )
    assert (at_the_end.winners, at_the_end["n"]) == ([1], [1])
    held = Tabletop(line(N + ACT + JAIL + "on_land: {3: [{hold: jail}, {choose: act}]}")).play(3)
    assert (held.places, held.turns) == ("jail", [1])


def test_an_option_may_lead_to_its_own_choice_by_landing():
    table = Tabletop(line(N + ACT + "tags: {t: [3, 5]}\non_land: {t: {choose: act}}")).play("3 on")
    assert (table.places, table.choice) == ("5", "act")


def test_cards_and_options_nest_and_each_list_is_taken_up_again():
    text = """
on_land: {3: [{draw: d}, {set: {n: n * 10 + 4}}]}
decks:
  d: {cards: {card: {do: [{choose: c}, {set: {n: n * 10 + 3}}]}}}
  e: {cards: {one: {do: {set: {n: 1}}}}}
choices: {c: {options: {deep: {do: [{draw: e}, {set: {n: n * 10 + 2}}]}, other: {}}}}
"""
    assert Tabletop(line(N + text)).play("3 card deep one")["n"] == [1234]


def test_before_roll_runs_before_every_throw_and_not_in_a_missed_turn():
    game = line(
        N + JAIL + "before_roll: {add: {n: 1}}\nagain: {when: roll == 6}\non_land: {8: {miss_turns: 1}}"
    )
    table = Tabletop(game).play("6 2 1")
    assert (table["n"], table.turns) == ([3], [1, 1, 1])
    tries = Tabletop(game, "jail").play("2 3")
    assert (tries["n"], tries.places) == ([2], "jail")


GEAR = """
before_roll: {choose: gear}
choices:
  gear:
    options: {plain: {}, turbo: {do: {dice: [7, 9]}}, bail: {do: [{leave: true}, {add: {n: -50}}]}}
again: {when: roll >= 6}
"""


def test_a_choice_before_the_roll_is_made_in_a_hold_too():
    assert Tabletop(line(N + JAIL + GEAR), "jail").get_ready().choice == "gear"


def test_dice_are_changed_for_this_roll_alone():
    table = Tabletop(line(N + GEAR))
    assert table.play("turbo").throws == [7, 9]
    assert table.play("7 plain").throws == [1, 2, 3, 4, 5, 6]
    assert (table.places, table.turns) == ("7", [])


def test_the_last_dice_named_are_thrown():
    assert Tabletop(line("before_roll: [{dice: d2}, {dice: none}]")).throws == [0]


def test_after_leaving_the_roll_is_an_ordinary_one():
    table = Tabletop(line(N + JAIL + GEAR), "jail").play("bail 6")
    assert (table.places, table["n"], table.turns) == ("11", [-50], [])  # the 6 earns its extra roll


def test_after_leaving_the_roll_begins_on_the_holds_square():
    assert Tabletop(line(N + JAIL + GEAR + "meet: swap"), "jail,8").play("bail 3").places == "8,5"


def test_leaving_forgets_the_tries_and_does_nothing_outside_a_hold():
    game = line(N + JAIL + GEAR + "on_land: {7: {hold: jail}}")
    assert Tabletop(game, "jail").play("plain 2 plain 2 bail 2 plain 2 plain 2").places == "jail"
    assert Tabletop(game, "1").play("bail 2").places == "3"


def test_a_token_that_awaits_rescue_has_no_roll_to_leave_before():
    game = line("holds: {well: {at: 5, release: rescue}}\nbefore_roll: {leave: true}")
    assert Tabletop(game, "well,0").play(2).places == "well,2"


def test_block_does_not_take_back_before_roll():
    game = line(N + JAIL + GEAR + "meet: block\non_pass: {6: {add: {n: 1}}}")
    table = Tabletop(game, "jail,8").play("bail 3")
    assert (table.places, table["n"], table.mover) == ("5,8", [-50, 0], 2)


def test_block_takes_back_milestones_and_effects_on_rivals():
    game = line("""
meet: block
counters: {points: {}, gems: {}, pot: {shared: true}}
on_pass: {2: [{add: {points: 10, pot: 1}}, {rivals: [{add: {gems: -1}}, {miss_turns: 1}, {move: 1}]}]}
milestones: {points: {10: [{add: {gems: 7}}, {roll_again: true}]}}
""")
    table = Tabletop(game, "0,3").play(4)  # the rival is pushed to 4, and blocks there
    assert (table.places, table.misses, table.mover) == ("0,3", [0, 0], 2)
    assert (table["points"], table["gems"], table["pot"]) == ([0, 0], [0, 0], [0, 0])
    assert table.play("1 2")["gems"] == [7, -1]  # so the milestone is still to be had


def test_block_takes_back_what_an_option_and_a_card_did():
    text = (
        "meet: block\non_land: {3: [{draw: d}, {choose: act}]}\ndecks: {d: {cards: {c: {do: {add: {n: 1}}}}}}"
    )
    table = Tabletop(line(N + ACT + text), "0,5").play("3 c on")
    assert (table.places, table["n"]) == ("0,5", [0, 0])
