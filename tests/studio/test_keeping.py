"""What the server does so that the page loses no work, and offers only what can serve."""

import math

import pytest
from studio.serving import CHUTES, MONOPOLY, upload

import boardodds as bo
from boardodds.game import rewriting
from boardodds.game.loading import shipped_text


def test_an_edit_leaves_a_ticked_house_rule_out_of_the_base_board():
    game = bo.loads(CHUTES, ["chute-48", "harsh"])
    changed = rewriting.changed(game, {"jumps": {**game.rules.jumps, 28: 55}})
    assert changed.origin.text == CHUTES.replace("28: 84", "28: 55")
    assert changed.origin.variants == ("chute-48", "harsh")


def test_only_the_house_rule_that_is_altered_joins_the_file():
    text = "size: 9\novershoot: win\njumps: {1: 2}\nvariants: {a: {jumps: {3: 4}}, b: {jumps: {5: 6}}}"
    changed = rewriting.changed(bo.loads(text, ["a", "b"]), {"jumps": {1: 2, 3: 7, 5: 6}})
    assert (changed.origin.variants, bo.loads(changed.origin.text).rules.jumps) == (("b",), {1: 2, 3: 7})


def test_correcting_an_import_removes_that_assumption_and_no_other():
    game = bo.loads(bo.import_board("mine.csv", data=b"from,to\n3,22\n22,25").text)
    assumed = {
        "size is 30": {"size": 40},
        "is wasted": {"overshoot": "win"},
        "stops there": {"jumps": {3: 9}},
    }
    for said, change in assumed.items():
        text = rewriting.changed(game, change).origin.text
        assert [other for other in assumed if other not in text] == [said]


@pytest.mark.parametrize(
    ("name", "text", "is_list"),
    [
        ("a.txt", "3 -> 22\n27 -> 1", True),
        ("a.json", '{"size": 30, "ladders": {"3": 22}}', True),
        ("a.json", '{"size": 30, "overshoot": "win"}', False),
        ("a.txt", "size: 30\novershoot: [win", False),
        ("a.yaml", "size: 30\njumps: {3: 22}", False),
    ],
)
def test_a_list_is_told_from_a_game_with_a_fault(studio, name, text, is_list):
    assert studio.ask("open", **upload(name, text.encode()))["list"] == is_list


@pytest.mark.parametrize(
    ("name", "seats", "cannot"),
    [
        ("chutes", (1, 1, 16), "choices skill"),
        ("monopoly", (2, 4, 8), "choices skill size overshoot tune impact"),
        ("ur", (1, 2, 2), "size jumps tune impact"),
        ("orchard", (1, 1, 1), "dice tune impact"),
    ],
)
def test_a_game_says_what_it_seats_and_which_controls_serve_it(studio, name, seats, cannot):
    game = studio.ask("describe", text=shipped_text(name))
    assert tuple(game["seats"].values()) == seats
    assert [control for control, can in game["can"].items() if not can] == cannot.split()


def test_a_pin_gives_no_difference_between_turns_and_rounds(studio):
    mean = studio.ask("solve", text=CHUTES, players=3, pinned={"text": CHUTES})["figures"][0]
    assert mean["beside"] == {"text": "39.23", "change": "", "unit": "turns"}


def test_monopoly_ranks_every_place(studio):
    (ranking,) = studio.ask("solve", text=MONOPOLY)["blocks"]
    assert len(ranking["rows"]) == 41
    assert "Illinois" in ranking["rows"][1][0]


def test_a_change_from_a_pinned_tournament_has_its_error(studio):
    def wins(key, value, error):
        return {"key": key, "label": key, "value": value, "error": error, "unit": "of games", "chance": True}

    now, pinned = [wins("a", 0.6, 0.03), wins("b", 0.4, 0.03)], [wins("a", 0.5, 0.04)]
    (grid,) = studio.ask("tournament-change", now=now, pinned=pinned)["blocks"]
    assert [row[-1] for row in grid["rows"]] == [f"+10.0 ± {100 * math.hypot(0.03, 0.04):.1f} points", ""]
