"""Simulation must agree with the solver within its own standard errors. Every run is seeded."""

import math

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st
from random_games import random_game
from strategies import boards, mixed_games, unless_it_breaks_a_rule

import boardodds as bo

GAMES = 4000


def near(estimate, error, exact, slack=0.0):
    return estimate == pytest.approx(exact, abs=5 * error + slack + 1e-9)


def near_share(estimate, exact, trials=GAMES):
    return near(estimate, math.sqrt(max(exact * (1 - exact), 0) / trials), exact, 3 / trials)


def solved(game, **question):
    return unless_it_breaks_a_rule(bo.solve, game, **question)


def check_race(game, players):
    exact = solved(game, players=players, after_turns=3)
    if exact.finish and exact.length.turns.mean > 300:
        reject()
    played = bo.simulate(
        game, players=players, after_turns=3, games=GAMES, seed=1, max_turns=10_000, workers=1
    )
    assert near_share(played.finish, exact.finish)
    assert len(played.seats) == len(exact.seats) == players
    assert played.after.places.keys() == exact.after.places.keys()
    assert all(map(near_share, played.seats, exact.seats))
    assert all(map(near_share, played.after.places.values(), exact.after.places.values()))
    if (finished := GAMES - played.unfinished) < 200:
        return
    for unit in ("rounds", "turns"):
        ours, truth = getattr(played.length, unit), getattr(exact.length, unit)
        assert near(ours.mean, truth.sd / math.sqrt(finished), truth.mean)
        assert ours.min >= truth.min
        assert all(
            near_share(a, b, finished) for a, b in zip(ours.survival[:20], truth.survival, strict=False)
        )
    if exact.length.rolls:
        assert near(played.length.rolls.mean, played.length.rolls.mean_se, exact.length.rolls.mean, 0.005)
    check_places(played, exact, ("rest", "transit", "arrival_share", "hit"))


def check_places(played, exact, bases):
    assert (played.places or {}).keys() == (exact.places or {}).keys()
    for key, place in (played.places or {}).items():
        for basis in bases:
            truth = getattr(exact.places[key], basis)
            assert near(getattr(place, basis), getattr(place, basis + "_se"), truth, 0.005), (key, basis)
    for name, mean in (exact.rewards or {}).items():
        assert near(played.rewards[name], played.board.rewards_se[name], mean, 0.02)


@settings(max_examples=60)
@given(boards(), st.sampled_from([1, 2, 5, 16]))
def test_random_boards(board, players):
    check_race(board, players)


@settings(max_examples=150)
@given(mixed_games(), st.sampled_from([1, 2, 2, 3]))
def test_random_games_that_mix_every_mechanic(game, players):
    check_race(game, players)


@settings(max_examples=50)
@given(mixed_games("loop"))
def test_random_endless_games(game):
    exact, played = solved(game), bo.simulate(game, rolls=100_000, seed=1, workers=1)
    check_places(played, exact, ("rest", "transit", "arrival_share", "turn_end"))
    assert near(played.rolls_per_turn, played.board.rolls_per_turn_se, exact.rolls_per_turn, 0.001)


@pytest.mark.parametrize("track", ["line", "loop"])
def test_few_random_games_are_discarded(track):
    """A solver that gave a known refusal to sound games would otherwise pass the tests above."""
    refused = []

    @settings(max_examples=40)
    @given(mixed_games(track))
    def solve(game):
        refused.append(True)
        solved(game)
        refused[-1] = False

    solve()
    assert sum(refused) < len(refused) / 3


def covered(estimates, truth):
    return sum(abs(value - truth) <= 1.96 * error for value, error in estimates) / len(estimates)


def test_intervals_cover_the_exact_mean_95_times_in_100():
    game = bo.load({"size": 20, "overshoot": "stay", "jumps": {3: 12, 17: 4}})
    exact, runs = bo.solve(game), [bo.simulate(game, games=640, seed=seed, workers=1) for seed in range(400)]
    # 400 trials of a 95% chance fall within these bounds 199 times in 200.
    assert (
        0.92
        <= covered([(r.length.turns.mean, r.length.turns.mean_se) for r in runs], exact.length.turns.mean)
        <= 0.98
    )
    assert (
        0.92
        <= covered([(r.places["12"].rest, r.places["12"].rest_se) for r in runs], exact.places["12"].rest)
        <= 0.98
    )


def test_intervals_hold_where_rolls_depend_on_each_other():
    game = bo.load({"track": "loop", "size": 6, "dice": {0: 9, 1: 1}})
    places = [bo.simulate(game, rolls=20_000, seed=seed, workers=1).places["0"] for seed in range(400)]
    assert 0.92 <= covered([(place.rest, place.rest_se) for place in places], 1 / 6) <= 0.98


def check_spread(played, exact, games):
    """A rare value may never be seen, and so may be missing from the estimate's own error."""
    if played and exact:
        assert near(played.mean, max(played.mean_se, (exact.sd or 0) / math.sqrt(games)), exact.mean, 0.01)


def check_rows(played, exact, key, figures):
    estimates = {key(row): row for row in played or ()}
    assert not exact or estimates.keys() <= set(map(key, exact))
    for row in exact or ():
        for figure in figures:
            estimate = vars(estimates[key(row)]) if key(row) in estimates else {figure: 0, f"{figure}_se": 0}
            assert near(estimate[figure], estimate[f"{figure}_se"], vars(row)[figure], 0.01), (row, figure)


def check_course(played, exact):
    check_rows(played.flows, exact.flows, lambda f: (f.counter, f.source, f.detail), ("gained", "lost"))
    check_rows(played.choices, exact.choices, lambda c: (c.choice, c.option, c.seat), ("open", "taken"))
    check_rows(played.milestones, exact.milestones, lambda m: (m.counter, m.value), ("share",))
    estimates = {(own.counter, own.seat): own for own in played.seat_counters or ()}
    for own in exact.seat_counters or ():
        check_spread(estimates[own.counter, own.seat].at_end, own.at_end, GAMES)
    for name, spread in exact.drama.spreads().items() if exact.drama else ():
        check_spread(played.drama.spreads().get(name), spread, GAMES)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_with_every_key(seed):
    game, policy = bo.load(random_game(seed)), ["keen", "moody", "random"][seed // 3 % 3]
    turns = None if game.rules.pieces else 2
    exact = bo.solve(game, policy=policy, after_turns=turns)
    played = bo.simulate(
        game, policy=policy, after_turns=turns, games=GAMES, seed=1, max_turns=3000, workers=1
    )
    assert near_share(played.finish, exact.finish)
    assert (played.ended is None) == (exact.ended is None)
    assert near_share(played.ended or 0, exact.ended or 0)
    assert all(near_share(a, b) for a, b in zip(played.seats, exact.seats, strict=True))
    for place, chance in exact.after.places.items() if turns else ():
        assert near_share(played.after.places[place], chance)
    if (won := GAMES * played.finish) > 200:
        for unit in ("rounds", "turns"):
            ours, truth = getattr(played.length, unit), getattr(exact.length, unit)
            assert near(ours.mean, truth.sd / math.sqrt(won), truth.mean)
    if played.unfinished:
        return
    for ours, truth in zip(played.scores or (), exact.scores or (), strict=True):
        check_spread(ours, truth, GAMES)
    if exact.places:
        check_places(played, exact, ("rest", "transit", "arrival_share", "hit"))
    check_course(played, exact)
