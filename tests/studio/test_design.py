"""The routes that import, study and tune a board."""

import pytest
from studio.serving import CHUTES, figures, upload

import boardodds as bo

BOARD = b"Snakes,,Ladders\nHead,Tail,Foot,Top\n27,1,3,22\n"


def test_an_import_says_what_it_assumed_without_naming_flags(studio):
    reply = studio.ask("import", **upload("mine.csv", BOARD), start=1)
    rules = bo.loads(reply["text"]).rules
    assert (rules.jumps, rules.size, rules.start) == ({3: 22, 27: 1}, 30, 1)
    assert [said[:14] for said in reply["assumptions"]] == ["the size is 30", "a move past th"]
    assert "--" not in str(reply["assumptions"])
    assert reply["jumps"] == ["1 ladder: 3→22", "1 chute: 27→1"]


def test_a_refused_import_has_its_line_and_names_the_field_to_change(studio):
    error = studio.refusal("import", **upload("mine.csv", BOARD), size=25)
    assert error["line"] == 3
    assert error["remedy"].endswith("with “Last square”.")


def test_an_import_opens_no_file_of_that_name(studio, tmp_path):
    (path := tmp_path / "mine.csv").write_bytes(BOARD)
    assert "22" not in studio.refusal("import", **upload(str(path), b""))["cause"]


def test_impact_gives_each_jump_and_the_surprises(studio):
    reply = studio.ask("impact", text=CHUTES)
    (long_ladder,) = (jump for jump in reply["jumps"] if jump["from"] == 28)
    without = bo.solve(bo.load("chutes", settings={"jumps.28": None})).length.rounds.mean
    assert long_ladder["without_text"] == f"{without:.2f}"
    assert (79, 81) in [(jump["from"], jump["to"]) for jump in reply["surprises"]]


def test_tuning_meets_its_target_and_keeps_locks_and_variants(studio):
    wish = {"mean": 22, "within": 44, "max_changes": 3, "lock": [28, 87]}
    reply = studio.ask("tune", text=CHUTES, variants=["harsh"], players=2, **wish)
    assert (reply["met"], reply["variants"]) == (True, ["harsh"])
    game = bo.loads(reply["text"], reply["variants"])
    rounds = bo.solve(game, players=2).length.rounds
    assert figures(reply)["mean"] == rounds.mean == pytest.approx(22, abs=0.05)
    assert rounds.quantiles["0.95"] <= 44
    assert (game.rules.jumps[28], game.rules.jumps[87]) == (84, 24)
    assert len(game.rules.jumps.items() - bo.load("chutes").rules.jumps.items()) == len(reply["changes"]) <= 3


def test_a_target_out_of_reach_is_a_result_and_no_target_is_refused(studio):
    text = "size: 12\novershoot: win\njumps: {3: 5}"
    reply = studio.ask("tune", text=text, mean=30)
    assert (reply["met"], "not met" in reply["verdict"]) == (False, True)
    assert "--" not in studio.refusal("tune", text=text)["remedy"]
