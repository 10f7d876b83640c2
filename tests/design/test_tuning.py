import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest
from design.test_impact import BOARD, ODD_GAMES
from helpers import refusal

import boardodds as bo
from boardodds.analysis import tuning
from boardodds.analysis.open_board import open_board
from boardodds.analysis.trials import Trials

TEXT = """\
# Our class board.
size: 30
overshoot: stay  # an exact roll
names: {3: Oak}
jumps:
  Oak: 22  # the long ladder
  5: 8
  11: 26
  17: 4  # the swamp
  21: 9
  27: 1
variants:
  quick: {overshoot: win}
  gentle: {jumps: {27: 20}}
"""
SMALL = bo.loads(TEXT)


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(tuning, "_BUDGET", 2e8)


def check_board(game, found, most=None):
    """The board differs as `changes` says, is still valid, and has the figures that are given."""
    old, new = bo.load(game).rules.jumps, bo.loads(found.text).rules.jumps
    removed, added = (
        {(j.start, j.end) for c in found.changes for j in [getattr(c, k)]} for k in ("before", "after")
    )
    assert set(new.items()) == set(old.items()) - removed | added
    assert len(new) == len(old)
    assert len(found.changes) <= (most or len(old))
    assert all((c.before.end > c.before.start) == (c.after.end > c.after.start) for c in found.changes)
    assert not set(new) & set(new.values())
    for figures, board in ((found.before, game), (found.after, bo.loads(found.text))):
        odds = bo.solve(board, players=found.players)
        assert (figures.finish, figures.mean) == (odds.finish, odds.length and odds.length.rounds.mean)
    return odds.length.rounds


def test_the_classic_board(cli):
    ran = cli("tune chutes --mean 25 --quantile 0.95=45 --max-changes 4 --seed 1 -o tuned.yaml")
    rounds = cli("solve tuned.yaml --json").json["length"]["rounds"]
    assert ran.status == 0
    assert abs(rounds["mean"] - 25) <= 0.05
    assert rounds["quantiles"]["0.95"] <= 45
    assert re.search(rf"Average game +39.225 +{rounds['mean']:.3f} ", ran.out)
    old, new = (bo.load(game).rules.jumps.items() for game in ("chutes", "tuned.yaml"))
    assert 0 < len(new - old) <= 4
    assert all(f"{a}→{b}" in ran.out for a, b in new ^ old)


@pytest.mark.parametrize(
    ("settings", "players", "mean", "bound"),
    [
        ({}, 1, 12, 24),
        ({}, 1, 40, 130),
        ({}, 4, 7, 12),
        ({"meet": "bump"}, 2, 10, 22),
        ({"again": {"when": "roll == 6"}}, 1, 10, 22),
        ({"on_land": {7: {"move": 2}, 13: {"miss_turns": 1}}, "start": 2}, 1, 12, 26),
    ],
)
def test_a_target_is_met(settings, players, mean, bound):
    game = SMALL.patched(settings=settings)
    found = bo.tune(game, mean=mean, quantile={0.95: bound}, players=players, max_changes=3, seed=1)
    rounds = check_board(game, found, 3)
    assert found.met
    assert abs(rounds.mean - mean) <= 0.05
    assert found.after.quantiles["0.95"] == rounds.quantiles["0.95"] <= bound


def test_any_quantiles_alone():
    found = bo.tune(SMALL, quantile={0.8: 15, "0.999": 50}, seed=1)
    survival = check_board(SMALL, found).survival
    for level, bound in ((0.8, 15), (0.999, 50)):
        n = found.after.quantiles[str(level)]
        assert n <= bound
        assert survival[n] <= 1 - level < survival[n - 1]


def test_one_move_is_enough_when_one_is_enough():
    wanted = bo.solve(SMALL.patched(settings={"jumps.27": 19})).length.rounds.mean
    assert len(bo.tune(SMALL, mean=wanted, seed=1).changes) == 1


@pytest.mark.parametrize(
    ("lock", "kept"), [("Oak,27", {3, 27}), ([27, "ladders"], {3, 5, 11, 27}), ("chutes", {17, 21, 27})]
)
def test_locked_jumps_stay(lock, kept):
    found = bo.tune(SMALL, mean=15, lock=lock, seed=1)
    check_board(SMALL, found)
    assert found.met
    assert all(found.game.rules.jumps[foot] == SMALL.rules.jumps[foot] for foot in kept)


def test_comments_stay_and_patches_are_written_in():
    game = bo.loads(TEXT, ["quick", "gentle"], {"dice": "d4"})
    found = bo.tune(game, mean=20, lock=27, seed=1)
    check_board(game, found)
    for comment in ("# Our class board.", "# an exact roll", "# the long ladder", "# the swamp"):
        assert comment in found.text
    assert bo.loads(found.text).to_dict().items() >= {"overshoot": "win", "dice": "d4"}.items()


def test_a_variant_that_names_a_moved_jump_is_pointed_out():
    found = bo.tune(SMALL, mean=17, lock=["ladders", 17, 21], seed=1)
    assert "`gentle`" in found.notes[0]


def test_a_board_that_meets_the_target_is_left_as_it_is():
    found = bo.tune(SMALL, mean=bo.solve(SMALL).length.rounds.mean + 0.04)
    assert (found.met, found.changes, found.text) == (True, (), TEXT)


def test_a_missed_target_gives_the_nearest_board_and_exits_1(cli, tmp_path):
    # One step a turn, and one ladder: at best 1 to the end, and at worst a ladder of one square.
    (tmp_path / "g.json").write_text('{"size": 8, "overshoot": "win", "dice": [1], "jumps": {"2": 6}}')
    ran = cli("tune g.json --mean 50 --seed 1 -o near.json")
    assert (ran.status, "not met" in ran.out) == (1, True)
    assert bo.solve("near.json").length.rounds.mean == pytest.approx(7)
    ran = cli("tune g.json --mean 50 --seed 1 --json")
    assert (ran.status, json.loads(ran.out)["met"]) == (1, False)


@pytest.mark.usefixtures("impatient")
def test_a_trap_is_no_way_to_a_short_game():
    # A third chute would wall off all but the games that take the ladder, which are short.
    game = {"size": 12, "overshoot": "win", "dice": "d3", "jumps": {1: 11, 6: 3, 7: 3, 10: 9}}
    found = bo.tune(game, mean=2, lock=[1, 6, 7], seed=1)
    assert (found.met, found.after.finish) == (False, 1)
    assert bo.solve(game | {"jumps": {1: 11, 6: 3, 7: 3, 8: 3}}).length.rounds.mean == pytest.approx(2)


def test_a_board_that_cannot_be_finished_is_opened():
    game = BOARD | ODD_GAMES["a wall"]
    found = bo.tune(game, mean=12, seed=1)
    check_board(game, found)
    assert (found.met, found.before.finish, found.after.finish) == (True, 0, 1)


def test_a_seed_gives_one_board_whoever_watches():
    def watch(step):
        seen.append((step.done, step.so_far().after.mean))

    seen, found = [], bo.tune(SMALL, mean=12)
    assert bo.tune(SMALL, mean=12, seed=found.seed, progress=watch) == found
    assert [done for done, _ in seen] == sorted(done for done, _ in seen) != []
    assert pickle.loads(pickle.dumps(found)) == found


def test_progress_can_stop_the_search():
    def stop(step):
        raise bo.Cancelled

    with pytest.raises(bo.Cancelled):
        bo.tune(SMALL, mean=12, seed=1, progress=stop)


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("name", [name for name in ODD_GAMES if name not in ("well", "a wall")])
def test_the_estimates_that_guide_the_search_agree_with_the_solver(name, players):
    game = bo.load(BOARD | ODD_GAMES[name])
    odds = bo.solve(game, players=players)
    found = Trials(open_board(game, 100_000), players, [0.5, 0.9], 5000).estimate([game.rules.jumps], 0, 0)
    rounds = odds.length.rounds
    assert found.figures[0, 0] == pytest.approx(rounds.mean, rel=0.01)
    assert np.ceil(found.figures[0, 1:]) == pytest.approx([rounds.median, rounds.quantiles["0.9"]], abs=1)
    assert found.never[0] == pytest.approx(1 - odds.finish, abs=1e-3)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ("chutes", "no target"),
        ("chutes --mean 0", "--mean"),
        ("chutes --mean nan", "--mean"),
        ("chutes --mean 25 --tolerance 0", "--tolerance"),
        ("chutes --quantile 95=45", "between 0 and 1"),
        ("chutes --quantile 0.95", "has no value"),
        ("chutes --quantile 0.95=4.5", "not a whole number"),
        ("chutes --mean 25 --max-changes 0", "at least 1"),
        ("chutes --mean 25 --lock 2", "no jump starts on `2`"),
        ("chutes --mean 25 --lock ladders --lock snakes", "every jump is locked"),
        ("chutes --mean 25 --set jumps=null", "no jumps"),
        ("chutes --mean 25 --max-states 150", "too many states"),
        ("chutes --mean 25 -o tuned.csv", "names no format"),
        ("monopoly --mean 25", "endless"),
    ],
)
def test_bad_options_exit_2(cli, options, words):
    ran = cli(f"tune {options}")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


@pytest.mark.usefixtures("impatient")
def test_a_very_long_game_is_refused():
    assert "`effort=`" in refusal(bo.tune, {"size": 2000, "overshoot": "win", "jumps": {9: 1}}, mean=500)


def test_the_tutorial_shows_what_its_commands_print(cli, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "tutorial.md").read_text(encoding="utf-8")
    (tmp_path / "woods.csv").write_text(re.search(r'title="woods.csv"\n(.*?)```', page, re.DOTALL)[1])
    shown = re.findall(r"```sh\nboardodds (.*)\n```\n\n```text\n([^`]*)```", page)
    assert len(shown) == 4
    for command, text in shown:
        printed = [line.split() for line in cli(command).out.splitlines()]
        assert [line for line in text.splitlines() if line and line.split() not in printed] == []
