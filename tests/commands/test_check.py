"""`check` on games with choices, rivals, endings and pieces, and on those too large for a graph."""

import pytest
from helpers import line, loop, refusal

import boardodds as bo

PICK = "on_land: {1: {choose: c}}\n"
TWO_OPTIONS = "choices: {c: {options: {a: {}, b: {}}}}\n"
PAID_ROLLS = "finish: dice == 0\non_roll: [{add: {dice: -1}}, {move: roll}]\n"


def warnings(text, size=4):
    return bo.check(line("dice: d2\n" + text, size=size)).warnings


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (PICK + "choices: {c: {options: {a: {}, b: {when: square == 2}}}}", "`b` of `c` is never open"),
        (TWO_OPTIONS, "nothing uses the choice `c`"),
        ("on_land: {1: {if: roll == 2, then: {choose: c}}}\n" + TWO_OPTIONS, "never comes to the choice `c`"),
        ("policy: first", "policies do nothing"),
        ("params: {bonus: 2}", "no expression reads the parameter `bonus`"),
        ("before_roll: {leave: true}", "`leave` does nothing"),
        ("on_meet: {roll_again: true}", "`on_meet` never runs"),
        ("meet: bump\nmeet_at: {2: bump}", "`meet` is bump already"),
        ("seats: {max: 1}\non_land: {1: {rivals: {move: 1}}}", "no use for `rivals`"),
        ("lose: square == 4", "`lose` does nothing"),
        ("lose: square > 0", "no token can reach 3"),
        ("stops: [1]\non_roll: {move: 1}\nends: round", "`stops` does nothing"),
        ("counters: {n: {}}\nmilestones: {n: {0: {miss_turns: 1}}}", "no rule changes it"),
        (
            "counters: {n: {max: 1}}\non_pass: {1: {add: {n: 1}}}\nmilestones: {n: {2: {miss_turns: 1}}}",
            "stops at 1",
        ),
        (
            "counters: {n: {}}\non_pass: {1: {add: {n: 1}}}\nmilestones: {n: {2: {miss_turns: 1}}}",
            "milestone at n 2",
        ),
        ("pieces: {count: 2, walls: 3}", "it takes 3 pieces, and a seat has 2"),
        ("pieces: {count: 2, walls: 2, stack: false}", "they do not stack"),
        ("pieces: {count: 2, common: {first: 2}}", "`pieces.common` does nothing"),
        ("pieces: {count: 2, common: {first: 2}}\nmeet_at: {1: bump}", "on 1, where rivals never meet"),
        ("jumps: {0: 2}", "the jump from 0 is never taken"),
        ("on_land: {0: {miss_turns: 1}}", "`on_land` never runs on 0"),
        ("on_land: {0: {miss_turns: 1}}\non_roll: {move: roll // 2}", "`on_land` never runs on 0"),
        ("on_land: {0: {miss_turns: 1}}\nmeet: bump", "`on_land` never runs on 0"),
    ],
)
def test_a_rule_that_does_nothing(text, words):
    assert any(words in warning for warning in warnings(text))


@pytest.mark.parametrize(
    "text",
    [
        PICK + "choices: {c: {options: {a: {}, b: {when: max_rival(square) == 2}}}}",
        PICK + TWO_OPTIONS + "params: {n: [1]}\npolicies: {p: {c: {b: 'n[0]'}}}",
        "params: {high: [2]}\nagain: {when: roll in high}",
        "meet_at: {2: swap}\non_meet: {roll_again: true}",
        "jumps: {3: 0}\non_land: {0: {miss_turns: 1}}",
        "jumps: {0: 2}\non_land: {3: {move: -3}}",
        "lose: square == 3",
        "stops: [1]",
        "pieces: {count: 2, walls: 2}",
    ],
)
def test_the_same_rules_at_work_pass(text):
    assert warnings(text) == ()


def test_a_chute_to_the_start_does_not_take_the_ladder_there():
    assert any("the jump from 0 is never taken" in each for each in warnings("jumps: {0: 2, 3: 0}"))
    assert warnings("jumps: {0: 2, 3: 0}\nchain_jumps: true") == ()


@pytest.mark.parametrize(
    ("counter", "effect", "warns"),
    [
        ("{}", "add: {n: -1}", True),
        ("{}", "set: {n: n - roll}", True),
        ("{}", "add: {n: last_move}", True),
        ("{}", "add: {n: 'min(-1, roll)'}", True),
        ("{}", "add: {n: 'max(0, 1 - roll)'}", False),
        ("{}", "add: {n: 2 * roll}", False),
        ("{}", "set: {n: 0}", False),
        ("{min: 0}", "add: {n: -1}", False),
    ],
)
def test_lowering_a_counter_with_no_min(counter, effect, warns):
    found = warnings(f"counters: {{n: {counter}}}\nagain: {{when: n > 99}}\non_land: {{1: {{{effect}}}}}")
    assert any("a rule can lower `n`, which has no `min`" in warning for warning in found) == warns


def test_a_reward_may_go_below_zero_unremarked():
    assert warnings("counters: {n: {}}\non_land: {1: {add: {n: -1}}}") == ()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("score: square", "`score` decides no winner"),
        ("rounds: 2", "no one can win, because nothing finishes"),
        ("rounds: 2\nscore: square\nends: all", "`ends` does nothing"),
        ("lose: square == 9", "no game can ever end"),
        (
            "lose: square == 1\non_land: {2: {hold: pit}}\nholds: {pit: {at: 2, release: rescue}}",
            "never ends",
        ),
        ("rounds: 2\nfinish: square == 9", "every game ends without a winner"),
    ],
)
def test_an_ending_that_fails(text, words):
    assert any(words in warning for warning in bo.check(loop("dice: d2\n" + text, size=3)).warnings)


def test_one_seat_always_wins():
    ten_turns = loop(
        "counters: {turns: {max: 10}}\non_roll: [{add: {turns: 1}}, {move: roll}]\nfinish: turns == 10"
    )
    (warning,) = bo.check(ten_turns).warnings
    assert warning.startswith("seat 1 always wins")
    assert "`ends: round`" in warning
    assert bo.check(ten_turns.patched(settings=["ends=round", "score=square"])).warnings == ()
    assert bo.check(ten_turns.patched(settings=["seats.usual=1"])).warnings == ()
    (warning,) = bo.check(loop("rounds: 2\nscore: seat\nseats: {usual: 3}")).warnings
    assert warning.startswith("seat 3 always wins")


def test_dice_won_for_each_die_spent():
    # Every fourth square pays 8 dice, and every throw moves 1.
    text = "dice: [1]\nseats: {max: 1}\ncounters: {dice: {start: 20, min: 0}}\n" + PAID_ROLLS
    found = bo.check(loop(text + "on_land: {0: {add: {dice: 8}}}", size=4)).warnings
    assert any(warning.startswith("players win 2.00 dice for each one spent") for warning in found)
    assert any("was over after" in warning for warning in found)
    assert bo.check(loop(text + "on_land: {0: {add: {dice: 3}}}", size=4)).warnings == ()


def test_a_policy_that_is_not_the_default_may_be_the_one_that_never_runs_out():
    text = """
dice: [1]
seats: {max: 1}
counters: {dice: {start: 5, min: 0}}
on_land: {0: {choose: prize}}
choices: {prize: {options: {badge: {}, refill: {do: {add: {dice: 2}}}}}}
policy: first
policies: {thrifty: {prize: {refill: 1}}}
"""
    (warning,) = bo.check(loop(PAID_ROLLS + text, size=2)).warnings
    assert warning.startswith("with the policy `thrifty`, players win 1.00 dice for each one spent")


def test_past_the_state_limit_it_plays_some_games_and_says_so(cli):
    game = line(
        "dice: 2d2\nchoices: {c: {options: {a: {}, b: {when: roll == 1}}}}\n"
        "on_land: {2: {choose: c}, 3: {choose: c}}",
        size=6,
    )
    found = bo.check(game, max_states=3)
    assert (found.states, found.games, found.unreachable) == (None, 300, ())
    assert found.warnings == (
        "in 300 games, no token came to 1",
        "the option `b` of `c` was never open in 300 games",
    )
    assert "This rests on 300 games of 1 player" in cli("check chutes --max-states 5").out


def test_a_fault_of_play_is_found_without_a_graph_too():
    assert "divides by zero" in refusal(bo.check, line("on_land: {9: {move: 1 // (roll - 2)}}"), max_states=2)


@pytest.mark.parametrize("name", ["event", "lanes", "ludo", "orchard", "party", "trouble", "ur"])
def test_the_shipped_games_pass_without_solving_for_best_play(name, monkeypatch):
    monkeypatch.setattr("boardodds.best.play.best_play", pytest.fail)
    assert bo.check(name).warnings == ()
