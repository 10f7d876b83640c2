"""`impact` on squares and cards, and on jumps that change which games finish."""

import math

import pytest
from helpers import exactly, line, loop

import boardodds as bo


def mean(game):
    return bo.solve(game).length.turns.mean


def test_each_square_is_weighed_against_the_game_without_it():
    effects = {13: {"goto": 0}, 20: {"miss_turns": 2}, 25: {"move": -4}, 31: {"goto": 0}}
    board = {"size": 40, "overshoot": "bounce"}
    impact = bo.impact(board | {"on_land": effects}, existing_only=True)
    assert [part.square for part in impact.squares] == list(effects)
    for part in impact.squares:
        without = mean(board | {"on_land": {n: e for n, e in effects.items() if n != part.square}})
        assert (part.mean_without, part.effect) == exactly((without, impact.mean - without))
    assert impact.squares[1].effect == exactly(2 * impact.squares[1].arrivals)


def test_a_square_keeps_its_tag_and_the_others_keep_their_effects():
    rules = "dice: [1]\ntags: {bog: [2, 4]}\nnames: {1: Gate}\n"
    impact = bo.impact(line(rules + "on_land: {bog: {miss_turns: 1}, Gate: {next: bog}}", size=6))
    assert [(part.name, part.effect) for part in impact.squares] == [("Gate", -1), ("2", 1), ("4", 1)]


def test_a_card_is_taken_out_of_its_deck():
    deck = "dice: none\non_roll: {draw: d}\ndecks: {d: {cards: {go: {do: {move: 1}}, wait: {count: 3}}}}"
    go, wait = bo.impact(line(deck, size=5)).cards
    assert (wait.draws, wait.mean_without, wait.effect) == exactly((15, 5, 15))
    assert (go.finish_without, go.finish_effect) == (0, 1)


def test_a_deck_cannot_lose_its_only_card():
    (only,) = bo.impact(line("on_land: {3: {draw: d}}\ndecks: {d: {cards: {a: {}}}}")).cards
    assert math.isnan(only.finish_without)


def test_a_square_that_pays_shows_what_it_adds():
    rules = "dice: [1]\ncounters: {gold: {}}\non_pass: {0: {add: {gold: 20}}}\non_land: {3: {add: {gold: 5}}}"
    impact = bo.impact(loop(rules))
    assert [part.rewards_effect["gold"] for part in impact.squares] == exactly([0.5, 2])
    assert impact.table("squares").columns == ("square", "name", "when", "arrivals", "gold_effect")


def test_jumps_that_only_trap_tokens_are_no_advice():
    impact = bo.impact("goose")
    assert impact.added.change[40][31] < 0  # into the Well, the longer games never finish
    assert impact.left_out > 0
    assert all(jump.finish_change >= 0 and jump.end not in (31, 52) for jump in impact.surprises)
    (well,) = (part for part in impact.squares if part.name == "Well")
    without = bo.solve(bo.load("goose", settings={"on_land.31": None})).finish
    assert well.finish_effect == pytest.approx(impact.finish - without)
    assert all(jump.finish_effect == exactly(impact.finish - jump.finish_without) for jump in impact.jumps)
