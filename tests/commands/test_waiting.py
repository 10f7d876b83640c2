"""Long work tells of its progress and can be stopped, and no one waits for what they did not ask for."""

import sys

import pytest
from helpers import line

import boardodds as bo
from boardodds.analysis import exact_column
from boardodds.analysis.exact_column import ExactColumn
from boardodds.cli import output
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
        bo.solve(game, **options)


def test_a_terminal_sees_progress_in_its_own_unit(cli, monkeypatch):
    monkeypatch.setattr(output, "_QUIET_SECONDS", 0)
    assert cli("solve chutes --players 2").err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert "Following the game's length: 64 turns. Ctrl-C stops." in cli("solve chutes --players 2").err


def test_a_game_that_the_simulation_found_large_is_not_explored_again(stages, monkeypatch):
    monkeypatch.setattr(exact_column, "_CHEAP_STATES", 500)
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
