"""Variants and settings in words."""

import pytest

import boardodds as bo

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
