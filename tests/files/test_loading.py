import json
import pickle

import jsonschema
import pytest
from helpers import line, refusal

import boardodds as bo

HEAD = "size: 30\novershoot: win\n"
TEXT = HEAD + "name: Jeu de l'été\njumps: {3: 22, 27: 1}\n"


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_files_saved_on_any_system(tmp_path, encoding, newline):
    path = tmp_path / "mes jeux à moi" / "l'été.yaml"
    path.parent.mkdir()
    path.write_bytes(TEXT.replace("\n", newline).encode(encoding))
    assert bo.load(path) == bo.loads(TEXT)


def test_json_and_a_dict_give_the_same_game():
    data = {"size": 30, "overshoot": "win", "name": "Jeu de l'été", "jumps": {3: 22, 27: 1}}
    assert bo.load(data) == bo.loads(json.dumps(data)) == bo.loads(TEXT)


def test_files_are_yaml_1_2():
    game = line("names: {1: no, 2: on, 3: 12:30}\nchain_jumps: yes\nstart: 010")
    assert (game.place_names[1:4], game.rules.chain_jumps, game.rules.start) == (
        ("no", "on", "12:30"),
        True,
        10,
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("jump: {3: 22}", "Did you mean `jumps`?"),
        ("size: 31", "appears twice"),
        ("```", "Remove the lines with ```"),
        ("name:\xa0Mine\nabout: it", "no-break space"),
        ("// mine\nabout: it", "write `#` instead"),
        ("format: '1'", "remove its quotes"),
        ("jumps: {3: 22, '3': 1}", "appears twice"),
        ("name: null", "null"),
        ("format: 2", "needs a newer release"),
        ("jumps: {3:22}", "space after each colon"),
        ("on_roll: {move: max(1, roll)}", "quote text that holds a comma"),
        ("jumps: {3: 31}", "square `31` is off the board"),
        ("jumps: {3: 3}", "its own square"),
        ("jumps: {30: 3}", "the last square has a jump"),
        ("jumps: {3: 2.5}", "jumps.3"),
        ("on_land: {30: {miss_turns: 1}}", "the last square has effects"),
        ("jumps: {3: 5}\non_land: {3: {if: doubles, then: {move: 1}}}", "has a jump, and effects that move"),
        ("on_pass: {3: {move: 1}}", "moves, holds, draws or chooses"),
        ("on_roll: {move: 1, goto: 2}", "one verb"),
        ("on_roll: {advance_to: 2}", "needs a loop"),
        ("on_roll: {hold: jail}", "there is no hold `jail`"),
        ("on_roll: {draw: a}\ndecks: {a: {cards: {x: {do: {draw: a}}}}}", "draws from its own deck"),
        ("decks: {a: {cards: {x: {do: {draw: b}}}}, b: {cards: {x: {do: {draw: a}}}}}", "from its own deck"),
        ("again: {when: 6}", "again.when"),
        ("again: {when: roll == 1 or 6}", "true-or-false"),
        ("on_roll: {move: roll ** 2}", "which expressions do not have"),
        ("on_roll: {move: roll / 2}", "Use //"),
        ("on_roll: {move: rol}", "Did you mean `roll`?"),
        ("on_roll: {move: \"__import__('os').getpid()\"}", "which expressions do not have"),
        ("on_roll: {move: 'faces[1]'}", "reads die 1"),
        ("holds: {jail: {at: 3}}", "required"),
        ("finish: n == 3\ncounters: {n: {start: -1}}", "`start` is -1, below 0"),
        ("counters: {n: {start: 5, max: 3}}", "outside 0 to 3"),
        ("dice: d0", "no dice or no sides"),
        ("dice: {1: -1}", "is not a weight"),
        ("dice: []", "no face"),
        ("meet: bumb", "Did you mean `bump`?"),
        ("name: !!python/object/apply:os.getpid []", "has no meaning here"),
    ],
)
def test_a_fault_is_refused_with_its_file_and_line(text, words):
    message = refusal(bo.loads, HEAD + text, name="my.yaml")
    assert words in message
    assert message.startswith(("my.yaml, line 3: ", "my.yaml, line 4: "))


@pytest.mark.parametrize("size", ["true", "30.5", "'thirty'", "0", "[30]"])
def test_types_are_strict(size):
    assert refusal(bo.loads, f"overshoot: win\nsize: {size}").startswith("game, line 2: size: ")


def test_a_line_needs_an_overshoot():
    assert "required on a line" in refusal(bo.loads, "size: 30")


@pytest.mark.parametrize(
    ("formula", "words"),
    [("6 // (roll - 2)", "divides by zero"), ("roll * 9000000000000000000", "past 64 bits")],
)
def test_a_fault_that_only_play_finds_has_its_line_too(formula, words):
    message = refusal(bo.solve, line(f"on_roll: {{move: {formula}}}"))
    assert words in message
    assert "line 3" in message


PATCHED = """
dice: {1: 1, 2: 1}
jumps: {3: 9, 12: 4}
on_land: {5: {move: 2, land: false}}
variants:
  moved: {jumps: {3: null, 2: 9}}
  whole: {dice: {3: 1}, on_land: {5: {miss_turns: 1}}}
  big: {size: 40}
  bigger: {size: 50}
  broken: {jumps: {4: 99}}
"""


def patched(*patches):
    return line(PATCHED).patched(*patches).to_dict()


def test_a_variant_merges_and_null_removes():
    assert patched("moved")["jumps"] == {"12": 4, "2": 9}


def test_a_variant_replaces_dice_and_effects_whole():
    data = patched("whole")
    assert (data["dice"], data["on_land"]) == ({"3": 1}, {"5": {"miss_turns": 1}})


def test_variants_apply_in_order_and_then_settings():
    assert [patched(order)["size"] for order in (["big", "bigger"], ["bigger", "big"])] == [50, 40]
    assert patched("big", ["size=25", "size=26"])["size"] == 26


def test_a_setting_replaces_and_finds_an_integer_key():
    assert patched((), ["jumps={7: 8}"])["jumps"] == {"7": 8}
    assert patched((), ["jumps.12=null"])["jumps"] == {"3": 9}


def test_a_patch_does_not_reach_through_an_alias():
    game = line("tags: {a: &same [1, 2], b: *same}").patched(settings={"tags.a.0": 5})
    assert dict(game.rules.tags) == {"a": (2, 5), "b": (1, 2)}


def test_a_fault_in_a_patch_is_blamed_on_the_patch():
    assert "line 12" in refusal(patched, "broken")
    assert "`settings=` jumps.4" in refusal(patched, (), ["jumps.4=99"])
    assert "Did you mean `bigger`?" in refusal(patched, "biger")


def test_games_and_results_are_immutable_and_pickle():
    data = {"size": 9, "overshoot": "win", "jumps": {2: 5}}
    game = bo.load(data)
    data["jumps"][3] = 1
    game.to_dict()["jumps"]["4"] = 1
    assert game.to_dict()["jumps"] == {"2": 5}
    odds = bo.solve(game)
    for value in (game, odds, bo.simulate(game, games=9), bo.play(game), bo.transitions(game)):
        assert pickle.loads(pickle.dumps(value)) == value
        with pytest.raises(AttributeError):
            value.game = "other"
    with pytest.raises(TypeError):
        odds.places["1"] = None


def test_the_json_schema_takes_shipped_games_and_refuses_faults():
    schema = bo.schema().to_dict()
    jsonschema.Draft202012Validator.check_schema(schema)
    validator = jsonschema.Draft202012Validator(schema)
    for shipped in bo.games().games:
        validator.validate(bo.load(shipped.name).to_dict())
    for fault in ({"jump": {}}, {"meet": "hug"}, {"on_land": {"3": {"mvoe": 1}}}, {"size": "big"}):
        assert not validator.is_valid({"size": 30, "overshoot": "win"} | fault)
