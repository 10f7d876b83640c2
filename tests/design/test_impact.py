import math
import pickle

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

import boardodds as bo
from boardodds.analysis import impact as study

BOARD = {"size": 12, "overshoot": "stay", "dice": "d3", "jumps": {2: 7, 9: 4, 10: 2}}
SIXES = {"when": "roll == 3"}
ODD_GAMES = {
    "plain": {},
    "two dice": {"dice": "2d3", "overshoot": "bounce", "again": {"when": "doubles"}},
    "waiting": {"again": SIXES | {"squares": "wait"}},
    "cancelled": {"again": SIXES | {"limit": 2, "then": {"goto": "turn_start", "land": False}}},
    "chained": {"chain_jumps": True},
    "yard": {"overshoot": "restart", "start": "yard", "holds": {"yard": {"at": 0, "release": "roll == 3"}}},
    "goose": {"on_land": {5: {"move": "last_move"}, 7: {"miss_turns": 1}, 9: {"roll_again": True}}},
    "well": {"on_land": {6: {"hold": "well"}}, "holds": {"well": {"at": 6, "release": "rescue"}}},
    "one chute from a wall": {"jumps": {6: 1, 7: 2}},
    "a ladder over a wall": {"jumps": {2: 9, 6: 4, 7: 4, 8: 4}},
    "a wall": {"jumps": {6: 1, 7: 2, 8: 3}},
    "even squares": {"dice": [2, 4], "jumps": {}},
    "cards": {
        "on_land": {5: {"draw": "luck"}},
        "decks": {"luck": {"cards": {"back": {"do": {"move": -3}}, "on": {"do": {"goto": 9}}}}},
    },
    "laps": {
        "track": "loop",
        "counters": {"laps": {"max": 2}},
        "on_pass": {0: {"add": {"laps": 1}}},
        "finish": "laps == 2",
    },
    "an error off the beaten track": {
        "dice": [2],
        "on_land": {5: {"move": "1 // (square - 5)"}},
        "jumps": {},
    },
    "a turn that could never end": {"on_land": {3: {"roll_again": True}}, "dice": [1], "jumps": {}},
}


def fresh(game, foot, end):
    """The chance of finishing and the mean, from a solve of the changed file."""
    try:
        odds = bo.solve(bo.load(game, settings={f"jumps.{foot}": end}))
    except bo.GameError:
        return None, None
    return odds.finish, odds.length and odds.length.rounds.mean


def close(value):
    return None if value is None else pytest.approx(value, rel=1e-7, abs=1e-7)


def check_removals(game, found):
    assert len(found.jumps) == len(bo.load(game).rules.jumps)
    for jump in found.to_dict()["jumps"]:
        expected = fresh(game, jump["from"], None)
        assert (jump["finish_without"], jump["mean_without"]) == tuple(map(close, expected)), jump


def check_addition(game, found, foot, end):
    finish, mean = (None, None) if foot in game["jumps"] else fresh(game, foot, end)
    change = None if mean is None or not found.finish else mean - found.mean
    assert found.added.change[foot][end] == close(change), (foot, end)
    if found.added.finish:
        assert found.added.finish[foot][end] == pytest.approx(finish), (foot, end)
    elif finish is not None:
        assert finish == pytest.approx(found.finish)


def test_the_classic_board(cli):
    # These three means were computed separately from the format's definition, not with this package.
    found = cli("impact chutes --json").json
    jumps = found["jumps"]
    assert [jump["from"] for jump in jumps] == sorted(bo.load("chutes").rules.jumps)
    assert [jumps[n]["from"] for n in (0, 5, 15)] == [1, 28, 87]
    means = [jumps[n]["mean_without"] for n in (0, 5, 15)]
    assert means == pytest.approx([40.048009, 49.601414, 31.941305], abs=1e-5)
    assert jumps[0]["uses"] == jumps[0]["hit"] == pytest.approx(1 / 6)
    assert jumps[15]["effect"] == pytest.approx(found["mean"] - 31.941305, abs=1e-5)
    surprises = {(s["from"], s["to"]): s for s in found["surprises"]}
    assert surprises[79, 81]["mean"] == pytest.approx(fresh("chutes", 79, 81)[1])
    assert surprises[79, 81]["change"] == found["added"]["change"][79][81] > 0
    assert surprises[29, 27]["change"] < 0
    assert found["surprise_count"] == len(surprises)
    assert "finish" not in found["added"]


def test_uses_are_the_transits_of_a_solve():
    places = bo.solve("chutes").places
    jumps = bo.impact("chutes", existing_only=True).jumps
    assert len(jumps) == 19
    for jump in jumps:
        assert (jump.uses, jump.hit) == pytest.approx(
            (places[str(jump.start)].transit, places[str(jump.start)].hit)
        )


def test_uses_count_only_the_games_that_finish():
    # Half the games take the ladder and win. The rest go round the chutes for ever.
    game = {"size": 6, "overshoot": "win", "dice": "d2", "jumps": {1: 6, 3: 2, 4: 2}}
    found = bo.impact(game)
    assert (found.finish, found.mean) == (0.5, 1)
    assert [(jump.uses, jump.hit) for jump in found.jumps] == [(1, 1), (0, 0), (0, 0)]
    assert [jump.finish_without for jump in found.jumps] == [0, 1, 1]
    assert math.isnan(found.jumps[0].mean_without)


@pytest.mark.parametrize("name", ODD_GAMES)
def test_the_map_agrees_with_fresh_solves(name):
    game = BOARD | ODD_GAMES[name]
    found = bo.impact(game)
    check_removals(game, found)
    squares = range(len(found.added.change))
    for foot in squares:
        for end in squares[(foot + 1) % 3 :: 3]:
            check_addition(game, found, foot, end)


@settings(max_examples=60)
@given(st.data())
def test_mixed_rules_agree_with_fresh_solves(data):
    game = dict(BOARD)
    for name in data.draw(st.lists(st.sampled_from(list(ODD_GAMES)), min_size=2, max_size=3)):
        game |= ODD_GAMES[name]
    square = st.integers(0, 11)
    game["jumps"] = dict(
        data.draw(st.lists(st.tuples(square, square).filter(lambda j: j[0] != j[1]), max_size=4))
    )
    try:
        bo.solve(game)
    except bo.GameError:
        assume(False)
    found = bo.impact(game)  # a game that can be solved is not refused here
    check_removals(game, found)
    for _ in range(4):
        check_addition(game, found, data.draw(square), data.draw(square))


@pytest.mark.parametrize("name", ["waiting", "well", "a wall", "laps"])
def test_games_with_many_hidden_states_get_the_same_figures(name, monkeypatch):
    updated = bo.impact(BOARD | ODD_GAMES[name]).to_dict()
    monkeypatch.setattr(study, "_MOST_BAGGAGE", 0)
    solved = bo.impact(BOARD | ODD_GAMES[name]).to_dict()
    assert solved["jumps"] == [pytest.approx(jump) for jump in updated["jumps"]]


def test_a_very_long_game_keeps_its_digits():
    game = {"size": 40, "overshoot": "win", "dice": {1: 9, 2: 1}, "jumps": dict.fromkeys(range(1, 40, 2), 0)}
    found = bo.impact(game)
    assert found.mean > 1e19
    assert found.jumps[3].mean_without == pytest.approx(fresh(game, 7, None)[1], rel=1e-9)
    assert found.added.change[2][10] + found.mean == pytest.approx(fresh(game, 2, 10)[1], rel=1e-9)


def test_an_endless_game_gets_uses_per_roll(cli):
    # One step a roll, round 0, 1, 3: every third roll takes the jump.
    line = "impact chutes --set track=loop --set size=4 --set dice=[1] --set 'jumps={2: 3}'"
    found = cli(f"{line} --json").json
    assert found["jumps"] == [{"from": 2, "to": 3, "kind": "ladder", "uses": pytest.approx(1 / 3)}]
    assert not found.keys() & {"mean", "finish", "added"}
    assert "endless" in cli(line).out


def test_a_board_too_large_to_map_still_gets_its_own_jumps():
    game = {"size": 1500, "overshoot": "win", "jumps": {700: 20}}
    found = bo.impact(game)
    assert found.added is None
    assert "too large" in found.notes[0]
    check_removals(game, found)


def test_a_game_with_too_many_hidden_states_to_map_still_gets_its_mean():
    found = bo.impact("dice-event")
    assert found.mean == pytest.approx(bo.solve("dice-event").length.rounds.mean)
    assert "too large" in found.notes[0]


def test_the_terminal_and_the_tables(cli):
    shown = cli("impact chutes").out
    assert "39.23 turns" in shown
    assert ["Ladder", "79→81"] in [row.split()[:2] for row in shown.splitlines()]
    rows = cli("impact chutes --table added").out.splitlines()
    assert float(rows[1 + 79].split(",")[1 + 81]) == pytest.approx(fresh("chutes", 79, 81)[1] - 39.2251223)
    assert "none finish" in cli("impact chutes --set size=9 --set 'jumps={2: 9}' --set dice=[2]").out


def test_the_result_pickles_and_progress_can_stop_the_work():
    found = bo.impact(BOARD)
    assert pickle.loads(pickle.dumps(found)) == found

    def stop(step):
        assert (step.done, step.total) == (1, 12)
        raise bo.Cancelled

    with pytest.raises(bo.Cancelled):
        bo.impact(BOARD, progress=stop)
