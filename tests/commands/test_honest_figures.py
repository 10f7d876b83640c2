"""What the terminal says of figures that are easy to misread."""

import re

import pytest

RARE = """
track: loop
size: 4
dice: {0: 99999999, 1: 1}
counters: {won: {max: 1}}
on_roll: [{move: 1}, {if: roll == 1, then: {set: {won: 1}}}]
"""
CLIPPED = "size: 4\novershoot: win\ndice: d2\ncounters: {n: {max: 2}}\non_roll: [{add: {n: 1}}, {move: roll}]"


@pytest.fixture
def said(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "rare.yaml").write_text(RARE)
    (tmp_path / "clipped.yaml").write_text(CLIPPED)
    return lambda line: re.sub(r"\s+", " ", cli(line).out)


def test_an_event_never_seen_has_an_interval(said):
    shown = said("simulate chutes --games 1000 --seed 1 --unusual 200")
    assert "200 turns or more 0% (0 to 0.38%)" in shown
    assert "Half end within 33 (32 to 35)" in shown


def test_both_shares_are_given_where_games_do_not_finish(said):
    shown = said("solve goose --from 40 --unusual 20 --hit goose")
    assert "20 turns or fewer 81.65% of finished games" in shown
    assert "20 turns or fewer 37.98% of all games" in shown
    assert "Half of all games end within too few finish" in shown
    assert re.search(r"tagged “goose” \S+ of all games", shown)


@pytest.mark.parametrize("command", ["solve", "check", "simulate --seed 1", "compare --vary size=4,5"])
def test_a_clipped_counter_is_named(said, command):
    assert "the counter `n` is clipped at its max of 2" in said(f"{command} clipped.yaml")


@pytest.mark.parametrize("command", ["simulate", "transitions"])
def test_a_walk_that_has_not_settled_is_warned_of(said, command):
    assert "Warning: play had not settled" in said(f"{command} rare.yaml --rolls 1000 --seed 1")


def test_a_trap_shows_what_it_does_to_finishing(said):
    assert re.search(r"31 Well 0 19.08 −2.08 −11.1 points", said("impact goose --existing-only"))


def test_a_square_where_no_token_rests_says_where_it_sends_them(said):
    shown = said("transitions monopoly --from 30 --per roll")
    assert "No token rests on Go To Jail: it sends each one to In Jail." in shown
