"""On random games, each way of solving a table agrees with the others, and with direct play."""

import random
from dataclasses import replace

import numpy as np
import pytest
from random_games import random_game

import boardodds as bo
from boardodds.exact import following, solver
from boardodds.exact.table import answer, graphs, turns
from boardodds.figures.question import Question, ask
from boardodds.options import Options


def figures(odds):
    """Every number of the ending and the course, by name."""
    found = {"finish": odds.finish, "ended": odds.ended, "seats": odds.seats}
    if length := odds.length:
        for name, own in (("rounds", length.rounds), ("turns", length.turns)):
            found[name] = (own.mean, own.sd, own.min, *own.pmf[:8])
    for seat, score in enumerate(odds.scores or ()):
        found["score", seat] = (score.mean, score.sd)
    for own in odds.seat_counters or ():
        found["end", own.counter, own.seat] = own.at_end and own.at_end.mean
        found["course", own.counter, own.seat] = own.by_round and own.by_round.mean[:6]
    found |= {(flow.counter, flow.label): (flow.gained, flow.lost) for flow in odds.flows or ()}
    found |= {(use.choice, use.option, use.seat): (use.open, use.taken) for use in odds.choices or ()}
    found |= {
        goal.value: (goal.share, goal.round.mean if goal.round else 0) for goal in odds.milestones or ()
    }
    if odds.drama:
        found |= {name: spread.mean for name, spread in odds.drama.spreads().items()}
        found |= {("leader", leader.round): leader.wins for leader in (odds.drama.leader or ())[:4]}
    return {name: value for name, value in found.items() if value is not None}


def assert_alike(first, second):
    assert first.keys() == second.keys()
    for name, value in first.items():
        assert second[name] == pytest.approx(value, rel=1e-7, abs=1e-9), name


def game_of_strangers(seed):
    rng = random.Random(seed)
    game = {
        "size": 4,
        "overshoot": rng.choice(["win", "stay"]),
        "dice": rng.choice(["d2", [0, 1, 3]]),
        "counters": {"coins": {"max": 1}, "gems": {}},
        "on_land": {
            1: {"choose": "deal"},
            3: rng.choice([{"miss_turns": 1}, {"roll_again": True, "add": {"gems": 1}}]),
        },
        "choices": {"deal": {"options": {"take": {"do": {"add": {"coins": 1}}}, "go": {"do": {"move": 1}}}}},
        "milestones": {"coins": {1: {"add": {"gems": 3}}}},
        "ends": ["first", "round", "all"][seed % 3],
    }
    if "add" in game["on_land"][3]:
        game["on_land"][3] = [{"add": {"gems": 1}}, {"if": "roll == 2", "then": {"roll_again": True}}]
    optional = {"lose": "square == 2 and coins == 0", "score": "2 * coins + square % 3", "rounds": 3}
    return bo.load(
        game | {key: value for n, (key, value) in enumerate(optional.items()) if seed // 3 >> n & 1}
    )


@pytest.mark.parametrize("seed", range(24))
def test_seats_apart_agree_with_the_whole_table(seed, monkeypatch):
    game, policy = game_of_strangers(seed), "random,first,random"
    apart = bo.solve(game, policy=policy, start="0,1,0")
    expected = figures(apart)
    monkeypatch.setattr(answer, "seats_play_apart", lambda question: False)
    together = bo.solve(game, policy=policy, start="0,1,0")
    assert_alike(expected, figures(together))
    if apart.finish == 1:
        assert apart.length.rolls.mean == pytest.approx(together.length.rolls.mean)


@pytest.mark.parametrize("seed", range(30))
def test_a_chain_gives_the_same_however_it_is_shaped(seed, monkeypatch):
    game = bo.load(random_game(seed))
    with monkeypatch.context() as patch:
        patch.setattr(graphs, "seats_are_alike", lambda program: False)
        patch.setattr(turns, "_FEW_NODES_OF_A_TABLE", 10**9)
        plain = bo.solve(game, policy="moody")
        expected = figures(plain)
    monkeypatch.setattr(turns, "_FEW_NODES", 0)
    monkeypatch.setattr(turns, "_FEW_NODES_OF_A_TABLE", 0)
    for few_states in (10**9, 0):
        monkeypatch.setattr(following, "FEW_STATES", few_states)
        odds = bo.solve(game, policy="moody")
        assert_alike(expected, figures(odds))
        if odds.length and odds.length.rolls:
            assert odds.length.rolls.mean == pytest.approx(plain.length.rolls.mean)


@pytest.mark.parametrize("seed", range(30, 54))
def test_the_exact_course_agrees_with_direct_play(seed):
    game, games = bo.load(random_game(seed)), 20_000
    exact = bo.solve(game, policy="moody")
    run = bo.simulate(game, policy="moody", games=games, seed=seed, max_turns=500, workers=1)

    def near(value, estimate, error):
        assert abs(value - estimate) <= 4.5 * (error if error == error else np.inf) + 10 / games

    def near_in_mean(truth, seen):
        if truth and seen:
            near(truth.mean, seen.mean, seen.mean_se)

    for share, estimate, error in zip(exact.seats, run.seats, run.seats_se, strict=True):
        near(share, estimate, error)
    for truth, seen in zip(exact.scores or (), run.scores or (), strict=True):
        near_in_mean(truth, seen)
    if exact.length and run.length:
        for unit in ("rounds", "turns", "rolls"):
            near_in_mean(getattr(exact.length, unit), getattr(run.length, unit))
    counters = {(own.counter, own.seat): own for own in run.seat_counters or ()}
    for own in exact.seat_counters or ():
        seen = counters[own.counter, own.seat]
        near_in_mean(own.at_end, seen.at_end)
        near(own.by_round.mean[1], seen.by_round.mean[1], seen.by_round.mean_se[1])
    flows = {(flow.counter, flow.label): flow for flow in exact.flows or ()}
    for flow in run.flows if flows else ():
        near(flows[flow.counter, flow.label].gained, flow.gained, flow.gained_se)
        near(flows[flow.counter, flow.label].lost, flow.lost, flow.lost_se)
    for truth, seen in zip(exact.choices or (), run.choices or (), strict=False):
        near(truth.taken, seen.taken, seen.taken_se)
    for truth, seen in zip(exact.milestones or (), run.milestones or (), strict=False):
        near(truth.share, seen.share, seen.share_se)
        near_in_mean(truth.round, seen.round)
    if exact.drama and run.drama:
        for name, truth in exact.drama.spreads().items():
            near_in_mean(truth, getattr(run.drama, name))
        for truth, seen in zip((exact.drama.leader or ())[:2], run.drama.leader or (), strict=False):
            near(truth.wins, seen.wins, seen.wins_se)


def race_with_meetings(seed):
    rng = random.Random(seed)
    hold, card, foot = rng.sample(range(1, 6), 3)
    release = rng.choice([{"release": "rescue"}, {"release": "roll == 2", "tries": 2}, {"release": "always"}])
    cards = {
        "back": {"do": {"move": -1, "land": False}},
        "nap": {"do": {"miss_turns": 1}},
        "fuel": {"do": {"add": {"fuel": 1}}},
    }
    game = {
        "size": 6,
        "dice": "d3",
        "overshoot": rng.choice(["win", "stay", "bounce", "restart"]),
        "meet": ["bump", "swap", "block", "share"][seed % 4],
        "counters": {"fuel": {"max": 1}},
        "holds": {"cell": {"at": hold, **release}},
        "decks": {"deck": {"cards": cards}},
        "on_land": {hold: {"if": "fuel == 0", "then": {"hold": "cell"}}, card: {"draw": "deck"}},
        "jumps": {foot: rng.choice([0, card])},
    }
    if rng.random() < 0.5:
        game["again"] = {"when": "roll == 1", "limit": 2, "squares": rng.choice(["act", "wait"])}
    if rng.random() < 0.3:
        game["stops"] = [foot]
    return bo.load(game)


@pytest.mark.parametrize("seed", range(24))
def test_the_joint_chain_of_a_plain_race_agrees_with_the_machine(seed, monkeypatch):
    question = ask(race_with_meetings(seed), Options(players=3 if seed % 5 == 0 else 2))
    assert question.is_plain_race
    joint = solver.solve(question)
    monkeypatch.setattr(Question, "is_plain_race", False)
    monkeypatch.setattr(answer, "seats_play_apart", lambda question: False)
    table = solver.solve(question)
    assert_alike(figures(replace(joint, _course=table._course)), figures(table))
