"""One suite for every shipped game and variant. BOARDODDS_UPDATE=1 rewrites the golden transcripts."""

import os
import pickle
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from helpers import exactly

import boardodds as bo

NAMES = [
    (shipped.name, *variant)
    for shipped in bo.games().games
    for variant in [(), *((name,) for name in shipped.variants)]
]
WITH_CHOICES = [name for name in NAMES if bo.load(name[0]).rules.has_choices]
every_game = pytest.mark.parametrize("name", NAMES, ids="+".join)
plain_games = pytest.mark.parametrize("name", [n for n in NAMES if n not in WITH_CHOICES], ids="+".join)
# Settings that make each game with choices small enough to solve in a moment.
SMALL = {
    "event": [
        "counters.dice.start=5",
        "on_land.mine=null",
        "params.refund=0",
        "milestones.points={2: {add: {dice: 1}}}",
    ],
    "lanes": [],
    "ludo": [
        "pieces.count=1",
        "size=19",
        "pieces.common={first: 1, last: 15, ring: 16, sides: 4}",
        "tags.star=[1, 9]",
    ],
    "orchard": [f"counters.{fruit}.start=2" for fruit in ("red", "green", "blue", "yellow")],
    "party": ["rounds=2"],
    "pig": ["size=12", "params.limit=6"],
    "trouble": [
        *("size=11", "pieces.count=2", "pieces.common={first: 1, last: 8, ring: 8, sides: 4}"),
        "params={lane_end: 10, full_lane: 19}",
    ],
    "ur": [
        "pieces.count=2",
        "size=9",
        "pieces.common={first: 3, last: 6}",
        "tags.rosette=[2, 4, 8]",
        "meet_at={4: block}",
    ],
}


@cache
def solved(name):
    """The game with independent draws, which both methods can play, and its exact odds."""
    game = bo.load(name[0], name[1:])
    game = game.patched(settings={f"decks.{deck.id}.mode": "replace" for deck in game.rules.decks})
    return game, bo.solve(game)


@every_game
def test_it_survives_showing_and_pickling(name):
    game = bo.load(name[0], name[1:])
    assert bo.loads(bo.show(game).yaml) == pickle.loads(pickle.dumps(game)) == game


@every_game
def test_a_variant_changes_the_game_unless_it_names_the_default(name):
    assert (bo.load(name[0], name[1:]) == bo.load(name[0])) == (name[1:] in [(), ("strict",)])


@plain_games
def test_its_exact_figures_add_up(name):
    game, odds = solved(name)
    if odds.places:
        rolls = 1 if game.endless else odds.length.rolls.mean
        assert sum(place.rest for place in odds.places.values()) == exactly(rolls)
        assert sum(place.arrival_share for place in odds.places.values()) == exactly(1)
    if game.endless:
        assert sum(place.turn_end for place in odds.places.values()) == exactly(1)
        return
    length = odds.length.turns
    assert min(length.pmf) >= 0
    assert np.cumsum(length.pmf) + length.survival == exactly(np.ones(len(length.pmf)))
    assert np.arange(len(length.pmf)) @ length.pmf == pytest.approx(length.mean, rel=1e-9)
    assert length.min == np.flatnonzero(length.pmf)[0] == odds.shortest[-1].round


@plain_games
def test_simulation_agrees(name):
    game, exact = solved(name)
    played = bo.simulate(game, seed=1, **{"rolls": 500_000} if game.endless else {"games": 20_000})
    assert (played.places or {}).keys() == (exact.places or {}).keys()
    for key, place in (played.places or {}).items():
        assert place.rest == pytest.approx(exact.places[key].rest, abs=5 * place.rest_se + 1e-4), key
    if not game.endless:
        assert played.finish == pytest.approx(exact.finish, abs=4 * played.finish_se)
        length = played.length.turns
        assert length.mean == pytest.approx(exact.length.turns.mean, abs=4 * length.mean_se)


def two_seats(game):
    """The options for them, where the game has two. The first plays its last written policy."""
    players = min(2, game.rules.most_seats)
    return {"players": players, "policy": [list(game.rules.policies)[-1], "random"][:players]}


@pytest.mark.parametrize("name", WITH_CHOICES, ids="+".join)
def test_a_small_edition_of_a_game_with_choices_adds_up_and_simulation_agrees(name):
    game = bo.load(name[0], name[1:], ["layout=null", *SMALL[name[0]]])
    exact, played = (
        bo.solve(game, **two_seats(game)),
        bo.simulate(game, games=10_000, seed=1, **two_seats(game)),
    )
    length, seen = exact.length.turns, played.length.turns
    assert np.arange(len(length.pmf)) @ length.pmf == pytest.approx(length.mean, rel=1e-8)
    assert seen.mean == pytest.approx(length.mean, abs=4 * seen.mean_se + 1e-9)
    assert played.finish == pytest.approx(exact.finish, abs=4 * played.finish_se + 1e-9)
    if exact.players > 1:
        assert sum(exact.seats) == pytest.approx(exact.finish, rel=1e-9)
        assert played.seats == pytest.approx(exact.seats, abs=4 * max(played.seats_se))
    for score, estimate in zip(exact.scores or (), played.scores or (), strict=True):
        assert estimate.mean == pytest.approx(score.mean, abs=4 * estimate.mean_se)


def told(game, seed):
    if game.rules.has_choices:
        return bo.play(game, seed=seed, max_turns=60 if game.rules.pieces else 30, **two_seats(game)).to_text(
            "txt"
        )
    return bo.play(game, players=2, seed=seed, max_turns=30 if game.endless else None).to_text("txt")


@every_game
def test_its_golden_transcript(name):
    game, golden = (
        bo.load(name[0], name[1:]),
        Path(__file__).with_name("transcripts") / f"{'+'.join(name)}.txt",
    )
    if os.environ.get("BOARDODDS_UPDATE"):  # choose a game in which the variant shows, if it can
        plain = bo.load(name[0])
        seeds = range(1, 100 * (game != plain))
        seed = next((seed for seed in seeds if told(game, seed) != told(plain, seed)), 1)
        golden.write_text(f"Seed {seed}\n{told(game, seed)}", encoding="utf-8")
    heading, expected = golden.read_text(encoding="utf-8").split("\n", 1)
    assert told(game, int(heading.removeprefix("Seed "))) == expected
