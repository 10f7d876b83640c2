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
    if not bo.load(shipped.name).rules.has_choices
    for variant in [(), *((name,) for name in shipped.variants)]
]
pytestmark = pytest.mark.parametrize("name", NAMES, ids="+".join)


@cache
def solved(name):
    """The game with independent draws, which both methods can play, and its exact odds."""
    game = bo.load(name[0], name[1:])
    game = game.patched(settings={f"decks.{deck.id}.mode": "replace" for deck in game.rules.decks})
    return game, bo.solve(game)


def test_it_survives_showing_and_pickling(name):
    game = bo.load(name[0], name[1:])
    assert bo.loads(bo.show(game).yaml) == pickle.loads(pickle.dumps(game)) == game


def test_a_variant_changes_the_game_unless_it_names_the_default(name):
    assert (bo.load(name[0], name[1:]) == bo.load(name[0])) == (name[1:] in [(), ("strict",)])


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


def told(game, seed):
    return bo.play(game, players=2, seed=seed, max_turns=30 if game.endless else None).to_text("txt")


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
