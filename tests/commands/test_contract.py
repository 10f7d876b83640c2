"""What every command promises: JSON, files, errors, help and text that stays text."""

import csv
import io
import json
import os
import shlex
import subprocess
import sys

import pytest

import boardodds as bo
from boardodds.cli.app import build

NAMES = [name for name in build() if not name.startswith("-")]
PRINTING = [
    "games",
    "show chutes --with reroll",
    "check goose",
    "schema",
    "solve chutes --players 2 --unusual 30",
    "solve monopoly --top 3 --after-rolls 2",
    "solve goose --fractions",
    "simulate dice-event --set counters.dice.max=40 --games 500 --seed 1 --reach coins=900",
    "simulate monopoly --rolls 5000 --seed 1 --merge-holds",
    "compare cherry --vary size=4..6",
    "compare monopoly --vary with=long-jail,none --rolls 1000 --seed 1",
    "play goose --players 3 --seed 1",
    "transitions monopoly --from jail --per turn",
    "transitions cherry --cycle",
]


@pytest.mark.parametrize("line", PRINTING)
def test_a_result_goes_to_the_screen_to_stdout_as_json_or_to_a_file(cli, tmp_path, line):
    screen, result = cli(line), cli(line + " --json").json
    assert (screen.status, len(screen.out) > 20, "\x1b" in screen.out) == (0, True, False)
    assert cli(line + " -o 'my result.json'").status == 0
    assert json.loads((tmp_path / "my result.json").read_text()) == result


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_a_function_and_help_with_an_example(cli, name):
    assert f"Example: boardodds {name}" in cli([name, "--help"]).out
    function = {"import": "import_board", "print": "printout"}.get(name, name)
    assert name == "serve" or callable(getattr(bo, function))


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish"])
def test_shell_completion_installs(cli, tmp_path, monkeypatch, shell):
    monkeypatch.setenv("HOME", str(tmp_path))
    assert cli(f"--install-completion --shell {shell} --output script").status == 0
    assert "transitions" in (tmp_path / "script").read_text()


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("solve chute", "Did you mean `chutes`?"),
        ("solve monopoly --from goo", "Did you mean `Go`?"),
        ("slove chutes", "solve"),
        ("solve", "GAME"),
        ("solve .", "cannot read the file"),
        ("solve chutes --player 2", "--players"),
        ("solve chutes --players 2.7", "not a whole number"),
        ("solve chutes --with rerol", "Did you mean `reroll`?"),
        ("solve chutes --set overshoot", "KEY=VALUE"),
        ("solve chutes --set jump.3=9", "Did you mean `jumps`?"),
        ("solve chutes -o odds.docx", "names no format"),
        ("solve chutes -o nowhere/odds.json", "folder is missing"),
        ("solve chutes --table nothing", "has no table"),
        ("compare chutes --vary dice", "lacks a key or a value"),
        ("compare chutes --vary dice=d6,d0", "no dice or no sides"),
        ("compare chutes --db a.duckdb", "need a simulation"),
        ("compare chutes --vary players=1,2 --players 3", "both given and varied"),
        ("compare chutes --vary size=100,90", "off the board (when size=90)"),
        ("solve chutes --set ladders={}", "Put them all in `jumps`"),
        ("solve chutes --set players=3", "--players"),
        ("solve chutes --set jumps=[[2,5]]", "{from: to}"),
        ("solve chutes --set on_land.3=wait", "{miss_turns: 1}"),
        ("solve chutes --set on_land.3-5=[]", "under `tags`"),
        ("solve chutes --set dice=2d6+1", "roll + 1"),
        ("solve chutes --set on_roll.move=roll**2", "uses `**`"),
        ("chart chutes -o chutes.png", "comes before the game"),
        ("transitions chutes --per game", "hop"),
    ],
)
def test_bad_input_exits_2_with_one_message(cli, tmp_path, line, words):
    ran = cli(line)
    assert (ran.status, ran.out, ran.err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])
    assert words in ran.err


def test_the_summary_names_its_units_and_assumptions_and_draws_a_histogram(cli):
    out = cli("solve chutes --with reroll --players 2").out
    means = [row.split() for row in out.splitlines() if row.startswith("Average game")]
    assert [(row[-3], row[-1]) for row in means] == [
        ("game", "rounds"),
        ("seats", "turns"),
        ("seats", "rolls"),
    ]
    assert "█" in out
    assert "past the end is wasted" in out


def test_the_exact_value_stands_beside_each_estimate(cli):
    (row,) = (
        row for row in cli("simulate chutes --games 1000").out.splitlines() if row.startswith("Average game")
    )
    assert ("±" in row, row.split()[-2:]) == (True, ["39.2251", "turns"])


def test_an_estimate_with_cut_off_games_says_why_it_is_far_from_exact(cli):
    assert "columns differ" in cli("simulate chutes --games 200 --max-turns 30 --seed 1").out
    assert "columns differ" not in cli("simulate chutes --games 200 --seed 1").out


def test_a_run_of_games_that_go_on_for_ever_warns_before_it_starts(caplog):
    def stop(step):
        raise bo.Cancelled

    deadlock = {"size": 10, "overshoot": "win", "dice": [1], "meet": "bump"}
    for game, warned in (("chutes", False), (deadlock, True)):
        with pytest.raises(bo.Cancelled):
            bo.simulate(game, players=2, games=10**7, max_turns=200, seed=3, progress=stop)
        assert ("lower `max_turns=`" in caplog.text) == warned


def test_check_warns_of_a_land_that_does_nothing(cli):
    line = "check chutes --json --set 'on_land.3=[{move: 2, land: false}, {move: 1}]'"
    assert "square 3 moves again" in cli(line).json["warnings"][-1]


def test_check_warns_of_a_finish_that_adds_no_way_to_win(cli):
    assert "`finish` does nothing" in cli("check chutes --set 'finish=square == 100 and roll == 1'").out
    assert "no warnings" in cli("check chutes --set 'finish=square == 99'").out


def test_a_game_file_is_not_replaced_unasked(cli, tmp_path):
    (tmp_path / "mine.json").write_text(mine := '{"size": 9, "overshoot": "win"}')
    for line in (
        "show goose -o mine.json",
        "solve mine.json -o ./mine.json",
        "chart length mine.json -o mine.json",
    ):
        assert (cli(line).status, (tmp_path / "mine.json").read_text()) == (2, mine)
    assert cli("show goose -o mine.json --force").status == 0
    assert bo.load("mine.json") == bo.load("goose")


def test_games_says_what_each_variant_does(cli):
    assert any(" harsh " in row and "bounce back" in row for row in cli("games").out.splitlines())


def test_python_takes_numbers_where_json_has_text():
    odds = bo.simulate("chutes", games=1000, seed=1)
    assert (odds.places[24], 24 in odds.places) == (odds.places["24"], True)
    assert odds.length.turns.quantiles[0.95] == odds.length.turns.quantiles.get("0.95")
    with pytest.raises(KeyError):
        odds.places[101]


def test_a_chart_of_a_result_names_its_starting_places():
    assert "from 65, 81" in json.dumps(bo.chart("length", bo.solve("chutes", start=[65, 81])).to_dict())


def test_compare_varies_the_first_key_slowest_and_splits_outside_brackets(cli):
    rows = cli("compare cherry --vary players=1..2 --vary 'jumps={},{1: 3, 2: 4}' --json").json["rows"]
    assert [tuple(row["settings"].values()) for row in rows] == [
        (players, jumps) for players in (1, 2) for jumps in ({}, {"1": 3, "2": 4})
    ]
    assert rows[3]["exact"]["seats"] == list(
        bo.solve(bo.load("cherry", (), "jumps={1: 3, 2: 4}"), players=2).seats
    )


def test_two_varied_keys_make_a_pivot(cli):
    out = cli("compare chutes --with licari --vary overshoot=win,stay --vary with=reroll-wait,none").out
    (row,) = (row.split() for row in out.splitlines() if row.startswith("The end needs an exact roll "))
    assert [round(float(mean), 3) for mean in row[-2:]] == [31.621, 38.712]


def test_check_warns_of_unreachable_squares_and_traps(cli):
    assert cli("check chutes --json").json["warnings"] == []
    out = cli("check chutes --set size=8 --set dice=d2 --set 'jumps={1: 6, 3: 2, 4: 2}'").out
    assert "no token can reach 5" in out
    assert "50% chance of never finishing" in out


HOSTILE = "=HYPERLINK(1)[bold]\x1b[2J"


@pytest.mark.parametrize(
    "command", ["solve --top 3", "play --seed 1", "transitions --from 0", "show", "check"]
)
def test_names_cannot_steer_the_terminal(cli, tmp_path, command):
    game = {"name": HOSTILE, "track": "loop", "size": 2, "dice": [1], "names": {"1": HOSTILE}}
    (tmp_path / "game.json").write_text(json.dumps(game))
    out = cli(f"{command} game.json").out
    assert ("[bold]" in out, "\x1b" in out) == (True, False)


def test_a_spreadsheet_runs_no_cell(cli):
    out = cli(["solve", "monopoly", "--set", "names.1==1+1", "--table", "places"]).out
    assert list(csv.DictReader(io.StringIO(out)))[1]["name"] == "'=1+1"


def test_a_failed_write_leaves_the_old_file_whole(cli, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    (tmp_path / "odds.csv").write_text("mine")
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in cli("solve chutes -o odds.csv").err
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("odds.csv", "mine")]


def test_solving_loads_nothing_heavy():
    script = """
import sys
from boardodds.cli import main
main(["solve", "chutes"])
heavy = {"numba", "altair", "duckdb", "starlette", "vl_convert", "scipy.stats", "scipy.optimize"}
heavy.add("pygments.lexers")
sys.exit(" ".join(heavy & sys.modules.keys()) or 0)
"""
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (ran.returncode, ran.stderr) == (0, "")


@pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")
def test_a_closed_pipe_is_quiet():
    line = f"{shlex.quote(sys.executable)} -m boardodds transitions chutes --set size=500 --json | head -c 1"
    ran = subprocess.run(line, shell=True, capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == ("{", "")


def test_a_long_run_shows_progress_on_a_terminal_only(cli, monkeypatch):
    monkeypatch.setattr("boardodds.cli.progress._QUIET_SECONDS", 0)
    assert "games" not in cli("simulate chutes --games 1000 --json").err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    ran = cli("simulate chutes --games 1000 --json")
    assert ("1,000 games" in ran.err, ran.json["games"]) == (True, 1000)
