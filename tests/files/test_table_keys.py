"""Choices, forks, rivals, endings and pieces in the file: errors, variants and the JSON Schema."""

import jsonschema
import pytest
from helpers import line, refusal
from random_games import random_game

import boardodds as bo

# Lines 1 to 4. Each fault below is on the last line of its text.
HEAD = """\
size: 30
overshoot: win
counters: {n: {}, level: {by_square: true}}
decks: {d: {cards: {blank: {}}}}
"""
C = "choices: {c: {options: {a: {}, b: {}}}}\n"
PIECES = "pieces: {count: 2}\n"


def option(text):
    return f"choices: {{c: {{options: {{a: {text}}}}}}}"


CHOICES = [
    ("on_roll: {choose: c}", "there is no choice `c`", ""),
    (C + "on_roll: {choose: cc}", "there is no choice `cc`", "Did you mean `c`?"),
    ("choices: {c: {options: {}}}", "has no options", "Add some"),
    ("choices: {c: {a: {}}}", "this key is unknown", "options"),
    ("choices: {piece: {options: {a: {}}}}", "kept for a choice that the board makes", "Rename"),
    ("choices: {fork-3: {options: {a: {}}}}", "kept for a choice that the board makes", "Rename"),
    (option("{when: n}"), "where true-or-false is needed", "Write a comparison"),
    (option("{move: 1}"), "this key is unknown", "do"),
    (option("{do: {choose: c}}"), "leads to its own choice (c → c)", "`roll_again`"),
    (C + "on_pass: {3: {choose: c}}", "moves, holds, draws or chooses", "`on_land`"),
    (C + "on_land: {3: {choose: c}}\njumps: {3: 5}", "has a jump, and effects", "Keep the jump"),
    (C + "on_meet: {choose: c}", "`on_meet` cannot use `choose`", "roll_again"),
]
BEFORE_THE_ROLL = [
    ("before_roll: {move: 1}", "`move` cannot run before the roll", "`on_roll`"),
    ("before_roll: {if: n > 0, then: {draw: d}}", "`draw` cannot run before the roll", "`on_roll`"),
    ("holds: {j: {at: 1, release: always}}\nbefore_roll: {hold: j}", "`hold` cannot run before", "`on_roll`"),
    ("before_roll: {add: {n: roll}}", "reads `roll` before the dice are thrown", "`on_roll`"),
    ("before_roll: {rivals: {add: {n: max(faces)}}}", "before the dice are thrown", "`on_roll`"),
    ("before_roll: {choose: c}\n" + option("{do: {goto: 1}}"), "`goto` cannot run before", "`on_roll`"),
    ("before_roll: {choose: c}\n" + option("{when: doubles}"), "reads `doubles` before", "`on_roll`"),
    ("before_roll: {choose: c}\n" + C + "policies: {p: {c: {a: roll}}}", "reads `roll` before", "`on_roll`"),
    ("before_roll: {dice: d0}", "no dice or no sides", ""),
    ("on_roll: {dice: d8}", "`dice` would run after the throw", "`before_roll`"),
    ("on_land: {3: {leave: true}}", "`leave` would run after the throw", "`before_roll`"),
    (
        "before_roll: {choose: c}\non_land: {3: {choose: c}}\n" + option("{do: {dice: d8}}"),
        "`dice` would run after the throw",
        "a choice made there alone",
    ),
]
FORKS = [
    ("links: {3: 31}", "square `31` is off the board", "from 0 to 30"),
    ("links: {3: []}", "is not allowed here", "a list of squares"),
    ("links: {3: [4, 3]}", "leads to its own square", "another"),
    ("links: {3: [4, 4]}", "the same link twice", "Keep one"),
    ("links: {30: 1}", "the last square has a link", "Remove it"),
    ("names: {3: Gate}\nlinks: {3: 5, Gate: 6}", "square 3 has two entries", "in one"),
    ("links: {3: 5}\ntags: {t: [9]}\non_roll: {next: t}", "`next` has no one way forwards", "`goto`"),
    ("track: loop\nlinks: {3: 5}\non_roll: {advance_to: 1}", "`advance_to` has no one way", "`goto`"),
    ("stops: [31]", "off the board", "from 0 to 30"),
    ("stops: 8", "is not allowed here", "a list"),
]
POLICIES = [
    *((f"policies: {{{name}: {{}}}}", "a built-in policy", "Rename") for name in ("first", "best-alone")),
    (C + "policies: {p: {cc: random}}", "there is no choice `cc`", "Did you mean `c`?"),
    (C + "policies: {p: {c: {aa: 1}}}", "there is no option `aa`", "Did you mean `a`?"),
    (C + "policies: {p: {c: a}}", "does not say how to choose", "{a: 1}"),
    (C + "policies: {p: {c: {a: 0.5}}}", "is not a score", "whole number"),
    (C + "policies: {p: {c: {a: target}}}", "only a policy's `piece` can", "another name"),
    ("links: {3: [4, 9]}\npolicies: {p: {fork-3: {5: 1}}}", "there is no option `5`", "9"),
    (PIECES + "policies: {p: {piece: {3: 1}}}", "is not a score", "expression"),
    ("policy: frist", "there is no policy `frist`", "Did you mean `first`?"),
]
RIVALS = [
    ("on_roll: {rivals: {roll_again: true}}", "`rivals` cannot use `roll_again`", "goto"),
    ("on_roll: {top_rival: {if: n > 0, then: {draw: d}}}", "`top_rival` cannot use `draw`", "goto"),
    ("on_roll: {rivals: {rivals: {move: 1}}}", "`rivals` cannot use `rivals`", "goto"),
    ("on_roll: {rivals: {move: 1, land: false}}", "a rival's square never acts", "Remove `land`"),
    ("on_roll: {move: max_rival(min_rival(n))}", "within another", "inner one"),
    ("on_roll: {move: 'max_rival(n, 1)'}", "calls `max_rival` wrongly", "max_rival(a)"),
    ("meet_at: {3: hug}", "`hug` is not allowed", "bump"),
    ("meet_at: {star: share}", "`star` is not a square or a tag", "number"),
    ("on_meet: {move: 1}", "`on_meet` cannot use `move`", "miss_turns"),
    ("on_meet: {rivals: {add: {n: 1}}}", "`on_meet` cannot use `rivals`", "miss_turns"),
    ("seats: {usual: 4, max: 3}", "`usual` is 4, but `max` is 3", "Lower"),
    ("seats: {max: 17}", "over the limit of 16", "Lower"),
    ("seats: 4", "is not allowed here", "{usual: 2, max: 4}"),
]
NUMBERS = [
    ("params: {n: 1}", "a counter has this name too", "Rename"),
    ("params: {roll: 1}", "expressions already use this name", "Rename"),
    ("params: {top-prize: 1}", "no expression could read this name", "top_prize"),
    ("params: {in: 1}", "no expression could read this name", "top_prize"),
    ("params: {p: 1.5}", "is not allowed here", "a whole number"),
    ("params: {p: []}", "is not allowed here", "a list of them"),
    (f"params: {{p: [{2**63}]}}", "is not allowed here", "64 bits"),
    ("params: {p: [1]}\non_roll: {move: p}", "uses the list `p` as a number", "p[0]"),
    ("params: {p: 1}\non_roll: {move: 'p[0]'}", "which is one number", "brackets"),
    ("milestones: {nn: {1: {miss_turns: 1}}}", "there is no counter `nn`", "Did you mean `n`?"),
    ("milestones: {n: {ten: {miss_turns: 1}}}", "`ten` is not a whole number", "the counter's value"),
    ("milestones: {n: {1: {move: 1}}}", "a milestone cannot use `move`", "roll_again"),
    ("milestones: {n: {1: {n: 5}}}", "this key is unknown", ""),
]
ENDINGS = [
    ("lose: n", "where true-or-false is needed", "Write a comparison"),
    ("ends: last", "`last` is not allowed", "round"),
    ("rounds: 0", "`0` is not allowed", "1"),
    ("score: n > 1", "is true-or-false, not a number", "1 if"),
    *(
        (f"score: {name}", "belongs to no one roll", "a counter")
        for name in ("roll", "last_move", "turn_start")
    ),
]
SEVERAL_PIECES = [
    ("pieces: 4", "is not allowed here", "{count: 4}"),
    ("pieces: {stack: true}", "this key is required", "`count`"),
    ("pieces: {count: 9}", "over the limit of 8", "Lower"),
    (PIECES + "track: loop", "several pieces need a line", "ring"),
    (PIECES + "holds: {j: {at: 1, release: always}}", "`holds` cannot be used with `pieces`", "Remove"),
    (PIECES + "links: {3: 5}", "`links` cannot be used with `pieces`", "Remove"),
    (PIECES + "meet: swap", "pieces cannot swap", "`bump`"),
    (PIECES + "meet_at: {3: swap}", "pieces cannot swap", "`bump`"),
    (PIECES + "on_land: {3: {goto: turn_start}}", "reads `turn_start`", "a counter"),
    (PIECES + "policies: {p: {piece: turn_start}}", "reads `turn_start`", "a counter"),
    (PIECES + "on_land: {3: {rivals: {move: 1}}}", "a rival cannot be moved", "`meet: bump`"),
    (PIECES + "on_roll: {draw: d}", "`on_roll` cannot `draw`", "`on_land`"),
    (PIECES + C + "on_roll: {choose: c}", "`on_roll` cannot `choose`", "`on_land`"),
    (PIECES + "on_roll: {move: max_rival(square)}", "a rival's square", "`progress`"),
    (PIECES + "again: {when: doubles, limit: 2, then: {move: 1}}", "this `move` needs a piece", "`on_roll`"),
    (PIECES + "before_roll: {add: {level: 1}}", "this `add` needs a piece", "`on_roll`"),
    (PIECES + "milestones: {level: {1: {miss_turns: 1}}}", "belongs to no one piece", "`by_square`"),
    *(
        (PIECES + text, "where no piece is chosen", "`progress`")
        for text in (
            "finish: square == 3",
            "lose: level > 0",
            "score: square",
            "again: {when: square == 3}",
            "before_roll: {add: {n: square}}",
            "milestones: {n: {1: {add: {n: square}}}}",
            "on_land: {3: {rivals: {add: {n: square}}}}",
        )
    ),
    ("pieces: {count: 2, common: {first: 9, last: 3}}", "`first` is 9, after `last`", "lower square first"),
    ("pieces: {count: 2, common: {ring: 12}}", "`ring` and `sides` go together", "both"),
    ("pieces: {count: 2, common: {ring: 10, sides: 4}}", "no 4 equal sides", "a multiple"),
    ("pieces: {count: 2, common: {ring: 8, sides: 2}}\nseats: {usual: 3}", "do not fit on 2 sides", "fewer"),
]


@pytest.mark.parametrize(
    ("text", "cause", "remedy"),
    [*CHOICES, *BEFORE_THE_ROLL, *FORKS, *POLICIES, *RIVALS, *NUMBERS, *ENDINGS, *SEVERAL_PIECES],
)
def test_a_fault_has_its_line_cause_and_remedy(text, cause, remedy):
    with pytest.raises(bo.BoardOddsError) as caught:
        bo.loads(HEAD + text, name="my.yaml")
    error = caught.value
    assert (error.file, error.line) == ("my.yaml", 5 + text.count("\n"))
    assert cause in error.cause
    assert error.remedy
    assert remedy in error.remedy


def test_no_option_leads_to_its_own_choice_even_through_a_card():
    text = "decks: {d: {cards: {x: {do: {choose: c}}}}}\n" + option("{do: {draw: d}}")
    assert "c → d" in refusal(line, text) or "d → c" in refusal(line, text)


@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("seats: {max: 2}", "`seats`"),
        ("pieces: {count: 1, common: {ring: 8, sides: 2}}", "`pieces.common.sides`"),
    ],
)
def test_more_players_than_the_game_seats(text, remedy):
    message = refusal(bo.play, line(text), players=3, policy="first")
    assert "at most 2 players, not 3" in message
    assert remedy in message


def test_a_variant_replaces_each_new_list_of_effects_whole_and_merges_what_holds_them():
    old, new = {"add": {"n": 1, "m": 1}}, {"add": {"n": 2}}

    def lists(effects):
        return {
            "before_roll": effects,
            "on_meet": effects,
            "choices": {"c": {"options": {"a": {"do": effects}}}},
            "milestones": {"n": {5: effects}},
        }

    game = {"size": 9, "overshoot": "win", "counters": {"n": {}, "m": {}}, **lists(old)}
    game["choices"]["c"]["options"] = {"a": {"name": "A", "do": old}, "b": {}}
    game["milestones"]["n"][9] = old
    data = bo.load(game | {"variants": {"v": lists(new)}}, ["v"]).to_dict()
    assert data["before_roll"] == data["on_meet"] == new
    assert data["choices"]["c"]["options"] == {"a": {"name": "A", "do": new}, "b": {}}
    assert data["milestones"] == {"n": {"5": new, "9": old}}


@pytest.fixture(scope="module")
def validator():
    return jsonschema.Draft202012Validator(bo.schema().to_dict())


def test_the_json_schema_takes_games_with_every_key(validator):
    for seed in range(30):
        validator.validate(bo.load(random_game(seed)).to_dict())


@pytest.mark.parametrize(
    "fault",
    [
        {"choices": {"c": {"a": {}}}},
        {"choices": {"c": {"options": {"a": {"do": {"chose": "c"}}}}}},
        {"before_roll": {"dice": 6}},
        {"links": {"3": []}},
        {"stops": 8},
        {"policies": {"p": {"c": {"a": 0.5}}}},
        {"on_roll": {"rivals": {"mvoe": 1}}},
        {"counters": {"n": {"shared": 1}}},
        {"meet_at": {"3": "hug"}},
        {"on_meet": "again"},
        {"seats": {"max": 17}},
        {"params": {"p": [1.5]}},
        {"milestones": {"n": {"5": 3}}},
        {"ends": "last"},
        {"rounds": 0},
        {"pieces": {"count": 9}},
        {"pieces": {"count": 2, "common": {"rings": 4}}},
    ],
)
def test_the_json_schema_refuses_faults(validator, fault):
    assert not validator.is_valid({"size": 30, "overshoot": "win"} | fault)
