"""The forms keep up with the schema, and their changes leave the rest of a file alone."""

import json

import pytest

import boardodds as bo
from boardodds.errors import BoardOddsError
from boardodds.game import document
from boardodds.game.editing import with_data
from boardodds.game.json_schema import json_schema
from boardodds.game.loading import shipped_names, shipped_text
from boardodds.web import jobs
from boardodds.web.examples import examples
from boardodds.web.form_words import ELSEWHERE, FIELDS, LEFT_TO_THE_FILE, TOPICS, VERBS

BLANK = "size: 12\novershoot: win\n"
NOTED = """\
# my game
size: 20  # short
overshoot: win
names: {4: Swamp, 9: Cave}
jumps: {2: Swamp}
counters:
  gold: {}  # the prize
on_land:
  # the hazards
  Swamp: {miss_turns: 1}  # sticky
  9:
    - draw: loot  # first this
    # and then
    - add: {gold: 2}
decks:
  loot:  # the chest
    cards:
      2: {name: gold, do: {add: {gold: gold + 1}}}  # written first
      1: {count: 3}
finish: gold >= 5  # rich
variants:
  rich: {finish: gold >= 9, on_land: {3: {draw: loot}}}
"""


def amend(text, *changes, **work):
    body = json.dumps({"text": text, "changes": changes, **work}).encode()
    return json.loads(jobs.answer("amend", body, lambda progress: None))


def to(path, value=None):
    return {"path": path.split("."), "value": value}


def rename(path, name):
    return {"path": path.split("."), "rename": name}


def comments(text):
    return sorted(line.partition("#")[2] for line in text.splitlines() if "#" in line)


def test_every_key_and_verb_has_a_form_or_is_knowingly_left_to_the_file():
    schema = json_schema()
    definitions = schema["$defs"] | {"GameFile": schema}
    for name, words in (FIELDS | {"Effect": VERBS}).items():
        known = [*words, *ELSEWHERE.get(name, ()), *LEFT_TO_THE_FILE.get(name, ())]
        assert sorted(known) == sorted(definitions[name]["properties"]), name
    assert sorted(key for keys in TOPICS.values() for key in keys) == sorted(FIELDS["GameFile"])


def test_the_forms_take_their_bounds_and_options_from_the_schema():
    fields = json.loads(jobs.answer("forms", b"", lambda progress: None))["fields"]
    assert [value for value, _ in fields["meet"]["options"]] == json_schema()["properties"]["meet"]["enum"]
    count = fields["pieces"]["fields"][0]
    assert (count["key"], count["kind"], count["minimum"], count["required"]) == ("count", "integer", 1, True)


@pytest.mark.parametrize("example", examples(), ids=lambda example: example["title"])
def test_each_example_loads_and_inserts_what_it_shows(example):
    inserted = amend(BLANK, *example["changes"])["text"]
    assert bo.loads(inserted).to_dict() == bo.loads(BLANK + example["text"]).to_dict()


def test_a_deep_change_rewrites_only_its_value():
    changed = amend(
        NOTED, to("decks.loot.cards.1.count", 5), to("on_land.9", [{"draw": "loot"}, {"add": {"gold": 7}}])
    )
    assert changed["text"] == NOTED.replace("count: 3", "count: 5").replace("{gold: 2}", "{gold: 7}")


@pytest.mark.parametrize(
    "change",
    [
        to("on_land.9", [{"add": {"gold": 2}}, {"draw": "loot"}, {"roll_again": True}]),
        to("on_land.9", {"move": -1}),
        to("on_land.Swamp", [{"miss_turns": 1}, {"move": "max(1, roll)"}]),
        to("on_land.7", {"move": 2}),
        to("decks.loot.cards.new", {"name": "a: b, [c]"}),
        to("counters.gold.start", 2),
        to("names.5", "true"),
    ],
)
def test_comments_outlive_a_change(change):
    changed = amend(NOTED, change)
    assert comments(changed["text"]) == comments(NOTED)
    assert changed["text"].startswith("# my game\nsize: 20  # short\n")
    value = changed["file"]
    for key in change["path"]:
        value = value[key]
    assert value == change["value"]


def test_a_file_tangled_by_anchors_keeps_its_comments_and_its_other_values():
    text = BLANK + "on_land:\n  3: &back {move: -1}  # twice\n  5: *back\n"
    changed = amend(text, to("on_land.3", {"move": -2}))
    assert changed["file"]["on_land"] == {"3": {"move": -2}, "5": {"move": -1}}
    assert comments(changed["text"]) == [" twice"]


@pytest.mark.parametrize("name", shipped_names())
def test_a_change_to_a_shipped_game_keeps_its_other_lines(name):
    text = shipped_text(name)
    data = document.parse(text, name)
    wanted = data | {"names": data.get("names", {}) | {"2": "Tea, please"}}
    changed = with_data(text, wanted)
    assert document.parse(changed, name) == wanted
    assert len(set(text.splitlines()) - set(changed.splitlines())) <= 1


def test_json_and_windows_line_ends_stay_as_they_are():
    as_json = amend('{"size": 12, "overshoot": "win"}', to("on_land.3", {"goto": 1}))["text"]
    assert json.loads(as_json)["on_land"] == {"3": {"goto": 1}}
    windows = amend(NOTED.replace("\n", "\r\n"), to("size", 21))["text"]
    assert windows == NOTED.replace("20", "21").replace("\n", "\r\n")


def test_a_new_name_reaches_every_use_of_the_old_one():
    assert amend(NOTED, rename("decks.loot", "chest"))["text"] == NOTED.replace("loot", "chest")
    counter = amend(NOTED, rename("counters.gold", "gems"))["text"]
    assert counter == NOTED.replace("gold", "gems").replace("name: gems", "name: gold")
    square = amend(NOTED, to("names.4", "Bog"))["text"]
    assert square == NOTED.replace("4: Swamp", "4: Bog").replace("Swamp", "4")
    party = shipped_text("party")
    assert amend(party, rename("choices.die", "cube"))["text"] == party.replace("die", "cube")
    assert "{16: cash >= 8}" in amend(party, rename("counters.coins", "cash"))["text"]


def test_removing_the_last_entry_leaves_nothing_behind():
    coloured = amend(BLANK, to("layout.colors.3", "red"), to("on_land.3", {"move": 1}))["text"]
    assert amend(coloured, to("layout.colors.3"), to("on_land.3"))["text"] == BLANK


def test_a_house_rule_is_written_in_only_where_it_would_undo_the_change():
    beside = amend(NOTED, to("on_land.7", {"move": 1}), variants=["rich"])
    assert beside["variants"] == ["rich"]
    assert list(bo.loads(beside["text"]).to_dict()["on_land"]) == ["Swamp", "9", "7"]
    over = amend(NOTED, to("finish", "gold >= 7"), variants=["rich"])
    assert (over["variants"], over["file"]["finish"]) == ([], "gold >= 7")
    assert over["file"]["on_land"]["3"] == {"draw": "loot"}


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (to("decks.loot"), "the deck `loot` is still used by square 9"),
        (to("on_land.5", {"goto": 99}), "off the board"),
        (rename("decks.loot.cards.1", "2"), "is there already"),
        (rename("decks.nothing", "other"), "there is no `nothing` to rename"),
        (to("size.deep", 1), "has no key"),
        (to("size", 200_000), "the studio's limit"),
    ],
)
def test_a_refusal_says_why(change, said):
    with pytest.raises(BoardOddsError, match=said):
        amend(NOTED, change)


def test_a_deck_and_its_cards_take_their_money_with_them():
    changes = rename("decks.chance", "luck"), rename("decks.luck.cards.dividend", "bonus")
    text = amend(shipped_text("monopoly"), *changes, to("decks.luck.cards.fine"))["text"]
    money = bo.loads(text).to_dict()["economy"]["cards"]
    assert money["luck"]["bonus"] == {"cash": 50}
    assert not {"chance", "dividend", "fine"} & {*money, *money["luck"]}
