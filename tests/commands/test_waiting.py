"""Long work tells of its progress and can be stopped, and no one waits for what they did not ask for."""

import dataclasses
import pickle
import sys

import pytest
from helpers import line

import boardodds as bo
from boardodds import limits
from boardodds.analysis.exact_column import ExactColumn
from boardodds.cli import progress
from boardodds.options import Options
from boardodds.watching import listening


@pytest.fixture
def stages():
    heard = []
    with listening(lambda stage: stage and heard.append(stage)):
        yield heard


@pytest.mark.parametrize(
    ("doing", "game", "options"),
    [
        ("Finding the game's states", line(size=1_000), {}),
        ("Finding the players' joint states", line("meet: bump"), {"players": 2}),
        ("Following the game's length", line(size=1_000), {"players": 2}),
        ("Following a token", line(), {"after_turns": 5}),
        ("Jumping ahead", line(), {"after_turns": 5_000}),
    ],
)
def test_long_work_can_be_stopped(doing, game, options):
    def stop(stage):
        if stage and stage.doing == doing:
            raise KeyboardInterrupt

    with listening(stop), pytest.raises(KeyboardInterrupt):
        bo.solve(game, **options).to_dict()


def test_a_terminal_sees_progress_in_its_own_unit(cli, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    assert cli("solve chutes --players 2").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Following the game's length: 64 turns. Ctrl-C stops." in cli("solve chutes --players 2").err


def test_a_game_that_the_simulation_found_large_is_not_explored_again(stages, monkeypatch):
    monkeypatch.setattr(limits, "COLUMN_STATES", 500)
    game = line(size=1_000)
    column = ExactColumn(game, Options())
    with column.simulating():
        bo.simulate(game, games=10, seed=1)
    assert stages
    stages.clear()
    assert column.solve() is None
    assert not stages


def test_the_exact_column_gives_up_when_its_time_is_spent():
    column = ExactColumn(line(size=200), Options())
    assert column.solve().length.turns.min == 34
    column.seconds = -1
    assert column.solve() is None


def test_the_exact_column_uses_the_best_play_that_the_simulation_solved(stages):
    game, options = bo.load("pig", settings=["size=12"]), {"players": 2, "policy": "best"}
    column = ExactColumn(game, Options(**options))
    with column.simulating():
        simulated = bo.simulate(game, games=10, seed=1, **options)
    stages.clear()
    assert column.solve().seats[0] == pytest.approx(simulated.best.value)
    assert "Solving best play" not in {stage.doing for stage in stages}


def stepped(stages):
    return any(stage.doing == "Following the game's length" for stage in stages)


def test_a_distribution_is_computed_on_first_use(stages):
    odds = bo.solve("chutes", top=3, unusual=30)
    assert (odds.length.turns.mean, odds.finish) == (pytest.approx(39.2251223), 1)
    assert odds.length.turns.sd > 20
    assert not stepped(stages)
    assert odds.length.turns.median == 32
    assert stepped(stages)
    stages.clear()
    assert odds.unusual.at_least == pytest.approx(odds.length.turns.survival[29])
    assert not stepped(stages)


def test_a_result_that_waits_is_like_any_other():
    def fresh():
        return bo.solve("chutes", unusual=30)

    copy = pickle.loads(pickle.dumps(fresh()))
    assert copy == fresh()
    assert copy.to_json() == fresh().to_json()
    assert copy.length.turns.quantiles[0.8] == fresh().length.turns.quantiles[0.8] > 32
    assert hash(copy.length) == hash(fresh().length)
    assert dataclasses.replace(fresh().length.turns, mean=1).median == 32
    with pytest.raises(dataclasses.FrozenInstanceError):
        fresh().length.turns.median = 3


def test_a_first_use_that_is_stopped_can_be_tried_again():
    def stop(stage):
        raise KeyboardInterrupt

    turns = bo.solve("chutes").length.turns
    with listening(stop), pytest.raises(KeyboardInterrupt):
        assert turns.median
    assert turns.median == 32


def test_the_distribution_can_be_left_out(cli, stages):
    said = cli("solve chutes --mean-only").out
    assert "39.2251" in said
    assert "Standard deviation" in said
    assert "end within" not in said
    assert "no table `rounds`" in cli("solve chutes --mean-only --table rounds").err
    turns = cli("solve chutes --mean-only --json").json["length"]["turns"]
    assert (turns["median"], turns["pmf"], turns["min"]) == (None, [], 7)
    assert not stepped(stages)


@pytest.mark.parametrize("game", ["chutes --players 2", "lanes --policy first"])
def test_where_it_cannot_be_left_out_that_is_said(cli, game):
    said = cli(f"solve {game} --mean-only").out
    assert "end within" in said
    assert "nothing is left out" in said


def test_a_terminal_gets_the_mean_before_the_distribution(cli, monkeypatch):
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    said = cli("solve chutes").err
    assert said.index("The average game lasts 39.2") < said.index("Following the game's length")
    assert said.count("--mean-only leaves that out") == 1
