"""Random games for Hypothesis."""

from hypothesis import reject
from hypothesis import strategies as st
from random_games import random_game

import boardodds as bo

OVERSHOOTS = ("win", "stay", "bounce", "restart")
# The rules that a random game can break. Any other refusal is a fault.
BROKEN_RULES = ("a roll can never come to rest", "a turn can never end")


def unless_it_breaks_a_rule(ask, game, **question):
    try:
        return ask(game, **question)
    except bo.GameError as error:
        if not error.cause.startswith(BROKEN_RULES):
            raise
        reject()


@st.composite
def boards(draw):
    """A line with jumps and one die."""
    size = draw(st.integers(3, 16))
    jumps = draw(st.dictionaries(st.integers(1, size - 1), st.integers(0, size), max_size=5))
    return {
        "size": size,
        "overshoot": draw(st.sampled_from(OVERSHOOTS)),
        "dice": draw(st.dictionaries(st.integers(1, 6), st.integers(1, 3), min_size=1, max_size=4)),
        "jumps": {foot: end for foot, end in jumps.items() if foot != end},
    }


def _effects(size, track, draws):
    square = st.integers(0, size - 1)
    moves = [
        st.fixed_dictionaries({"move": st.sampled_from([-2, -1, 1, 3, "roll", "last_move", "fuel - 1"])}),
        st.fixed_dictionaries({"goto": square | st.just("turn_start"), "land": st.booleans()}),
        st.just({"next": "red"}),
        *[st.fixed_dictionaries({"advance_to": square})] * (track == "loop"),
    ]
    plain = st.one_of(
        *moves,
        st.sampled_from(
            [
                {"hold": "cell"},
                {"miss_turns": 1},
                {"roll_again": True},
                {"add": {"coins": "roll"}},
                {"add": {"fuel": 1}},
                {"set": {"fuel": "fuel // 2"}},
                *[{"draw": "deck"}] * (3 * draws),
            ]
        ),
    )
    condition = st.sampled_from(["doubles", "fuel > 0", "at('red')", "roll % 2 == 1", "faces[0] == 1"])
    branch = st.fixed_dictionaries({"if": condition, "then": plain}, optional={"else": plain})
    return st.lists(plain | branch, min_size=1, max_size=2)


@st.composite
def mixed_games(draw, track="line"):
    """A small game that mixes every mechanic. Some break a rule, such as that a roll must come to rest."""
    size = draw(st.integers(5, 9))
    square = st.integers(0, size - 1)
    acting = draw(st.lists(square, unique=True, min_size=2, max_size=5))
    releases = ["always", "doubles", "roll > 2", *["rescue"] * (track == "line")]
    game = {
        "track": track,
        "size": size,
        "start": draw(st.sampled_from([0, 0, 1, "cell"])),
        "dice": draw(st.sampled_from(["d3", "2d2", [[0, 1], [1, 2]], {1: 3, 2: 1, 4: 2}])),
        "tags": {"red": draw(st.lists(square, min_size=1, max_size=3))},
        "counters": {"coins": {}, "fuel": {"start": 1, "max": 2}},
        "holds": {
            "cell": {
                "at": draw(square),
                "release": draw(st.sampled_from(releases)),
                "tries": draw(st.integers(1, 3)),
                "again": draw(st.booleans()),
            }
        },
        "decks": {"deck": {"cards": {n: {"count": n, "do": draw(_effects(size, track, 0))} for n in (1, 2)}}},
        "jumps": {acting[0]: draw(square.filter(lambda end: end != acting[0]))},
        "chain_jumps": draw(st.booleans()),
        "on_land": {foot: draw(_effects(size, track, 1)) for foot in acting[1:]},
        "on_pass": {"red": {"add": {"coins": 10}}},
        "meet": draw(st.sampled_from(["share", "bump", "swap", "block"])),
    }
    game["decks"]["deck"]["cards"]["blank"] = {}
    if track == "line":
        game["overshoot"] = draw(st.sampled_from(OVERSHOOTS))
        game |= draw(st.sampled_from([{}, {}, {"finish": "fuel == 2 and at('red')"}]))
    if draw(st.booleans()):
        game["again"] = {"when": "roll == 2", "squares": draw(st.sampled_from(["act", "wait"]))}
        if draw(st.booleans()):
            game["again"] |= {"limit": 2, "then": draw(_effects(size, track, 1))}
    return game


def games_with_every_key():
    """Choices, forks, rivals, endings and pieces. `random_game(seed)` gives one without Hypothesis."""
    return st.integers(0, 10**6).map(random_game)
