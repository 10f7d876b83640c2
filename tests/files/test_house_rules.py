"""Variants and settings in words."""

import pytest

import boardodds as bo
from boardodds.game.house_rules import in_words, setting_words

SMALL = {"size": 6, "overshoot": "stay", "about": "A short race."}


def test_every_shipped_variant_says_what_it_does():
    for game in bo.games().games:
        variants = bo.load(game.name).to_dict().get("variants", {})
        assert dict(game.house_rules) == {name: patch["about"] for name, patch in variants.items()}


@pytest.mark.parametrize(
    ("variant", "about"),
    [
        ({"about": "kinder"}, "A short race."),
        ({"about": "Another edition.", "name": "Sprint"}, "Another edition."),
        ({"about": None}, None),
    ],
)
def test_a_game_keeps_its_own_about_unless_it_is_renamed(variant, about):
    assert bo.load(SMALL | {"variants": {"v": variant}}, ["v"]).to_dict().get("about") == about


@pytest.mark.parametrize(
    ("game", "vary", "titles"),
    [
        (
            "chutes",
            ["overshoot=win", "with=none,reroll"],
            ["Passing the end wins, no re-roll", "Passing the end wins, roll again on a 6"],
        ),
        ("chutes", ["with=none,harsh"], ["The end needs an exact roll", "Bounce back from the end"]),
        ("monopoly", ["with=none,no-chest"], ["No house rule", "No Community Chest cards are drawn"]),
        (SMALL, ["dice=d4", "players=1,2"], ["Rolling d4, 1 player", "Rolling d4, 2 players"]),
        (SMALL, ["jumps.3=5,null"], ["3 leads to 5", "No jump from 3"]),
        (SMALL | {"variants": {"kind": {"overshoot": "win"}}}, ["with=kind"], ["Kind: passing the end wins"]),
    ],
)
def test_a_comparison_s_rows_are_titled_in_words(game, vary, titles):
    assert [row.title for row in bo.compare(game, vary).rows] == titles


def test_a_row_keeps_its_label_for_programs():
    assert bo.compare("chutes", ["overshoot=win", "with=none"]).rows[0].label == "overshoot=win, with=none"


def test_three_doubles_are_called_that():
    assert "rolling doubles 3 times in a row" in [way.label for way in bo.solve("monopoly").holds]


@pytest.mark.parametrize(
    ("key", "value", "words"),
    [
        ("pieces.count", 2, "2 pieces each"),
        ("pieces.walls", None, "no walls"),
        ("pieces.stack", False, "one piece to a square"),
        ("links.3", [4, 14], "a fork from 3 to 4 or 14"),
        ("stops", [3, 8], "moves stop on 3, 8"),
        ("ends", "round", "the last round is played out"),
        ("rounds", 12, "12 rounds"),
        ("lose", "square == 6", "out when square == 6"),
        ("score", "coins", "the highest coins wins"),
        ("meet_at.star", "share", "tokens share star squares"),
        ("params.top_prize", 40, "top prize 40"),
        ("counters.pot.shared", True, "pot shared by the table"),
        ("choices.die.options.turbo", None, "no turbo option"),
        ("milestones.points.60", None, "no milestone at 60 points"),
    ],
)
def test_a_rule_of_the_table_is_told_alike_as_a_setting_and_as_a_variant(key, value, words):
    patch = value
    for part in reversed(key.split(".")):
        patch = {part: patch}
    assert setting_words(key, value) == in_words(patch) == words


def test_a_variant_that_cannot_be_told_in_full_names_its_topic():
    assert in_words({"pieces": {"count": 2, "common": {"first": 3}}}) == "changes the pieces"
    assert in_words({"ends": ["round"], "on_meet": {"roll_again": True}}) == (
        "changes ends; changes what a capture earns"
    )
