"""No command replaces what it reads, stores a run that it then refuses, or garbles what it prints."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import refusal

import boardodds as bo

INPUTS = {
    "game.json": {"size": 12, "overshoot": "win", "jumps": {"3": 9}},
    "position.json": {"players": [{"deeds": [1]}, {"deeds": [3]}]},
    "strategy.json": {"reserve": {"cash": 100}},
    "trade.json": {},
    "board.json": {"3": 9, "11": 2},
}
FOR_HOURS = "--games 1e10"


@pytest.fixture
def inputs(cli):
    for name, content in INPUTS.items():
        Path(name).write_text(json.dumps(content))


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


@pytest.mark.usefixtures("inputs")
@pytest.mark.parametrize(
    "line",
    [
        f"simulate game.json {FOR_HOURS} -o ./game.json",
        "chart length game.json -o game.json",
        "income monopoly --position position.json -o position.json",
        f"tournament monopoly --strategies shark,strategy.json {FOR_HOURS} -o strategy.json",
        "play monopoly --position position.json --trade trade.json -o trade.json",
        "import board.json --set size=12 --force -o board.json",
        f"simulate cherry {FOR_HOURS} --db new.json -o new.json",
    ],
)
def test_no_input_is_replaced(cli, line):
    before, ran = contents(), cli(line)
    assert (ran.status, "would replace one of its own inputs" in ran.err) == (2, True), ran.err
    assert contents() == before


@pytest.mark.parametrize("line", ["runs", "survival", "export", "chart length --db", "report --db"])
def test_nor_a_database_with_an_odd_ending(cli, line):
    db = "runs.csv" if line == "export" else "runs.json"
    bo.simulate("cherry", games=20, db=db)
    before, ran = contents(), cli(f"{line} {db} -o {db}")
    assert (ran.status, "own inputs" in ran.err) == (2, True), ran.err
    assert contents() == before


@pytest.mark.usefixtures("inputs")
def test_nor_in_python_or_by_another_name():
    os.link("game.json", "alias.json")
    odds, before = bo.simulate("game.json", games=20, db="runs.csv"), contents()
    assert "own inputs" in refusal(odds.save, "alias.json")
    assert "own inputs" in refusal(odds.save, "runs.csv")
    assert "own inputs" in refusal(bo.report, "game.json", output="alias.json", games=10**10)
    assert "own inputs" in refusal(bo.chart, "length", bo.load("game.json"), output="game.json")
    assert contents() == before
    for _ in range(2):
        odds.save("odds.json")
    bo.show(bo.load("game.json", settings={"size": 13})).save("game.json")
    assert bo.load("game.json").rules.size == 13


def test_tune_keeps_each_file_that_it_replaces(cli):
    cli("show chutes -o mine.yaml")
    first = Path("mine.yaml").read_bytes()
    assert "kept as mine.yaml.bak\n" in cli("tune mine.yaml --mean 35 --seed 1 -o mine.yaml").err
    second = Path("mine.yaml").read_bytes()
    shutil.copy("mine.yaml", "same.yaml")
    assert cli("tune mine.yaml --mean 35 --seed 1 -o same.yaml").err == ""
    missed = cli("tune chutes --mean 1 --max-changes 1 --seed 1 -o mine.yaml --json")
    assert (missed.status, json.loads(missed.out)["met"], "mine.yaml.bak2" in missed.err) == (1, False, True)
    kept = contents()
    assert kept.pop("mine.yaml") not in (first, second)
    assert kept == {"mine.yaml.bak": first, "mine.yaml.bak2": second, "same.yaml": second}


@pytest.mark.parametrize(
    "line",
    [
        f"simulate cherry {FOR_HOURS} --table round",
        f"simulate cherry {FOR_HOURS} --table places --players 2 -o places.csv",
        f"simulate cherry {FOR_HOURS} --table top",
        "simulate monopoly --rolls 1e12 --table rounds",
        f"compare cherry --vary size=5,6 {FOR_HOURS} --table seats",
        f"tournament monopoly --strategies shark {FOR_HOURS} --table places",
    ],
)
def test_a_wrong_table_stops_the_run_at_once(cli, line):
    ran = cli(f"{line} --db runs.duckdb")
    assert (ran.status, "has no table" in ran.err, contents()) == (2, True, {}), ran.err


@pytest.mark.parametrize(
    "line", ["simulate chutes --max-turns 1", "tournament monopoly --strategies shark --max-rounds 1"]
)
def test_a_table_that_is_missing_at_the_end_says_that_the_run_is_stored(cli, line):
    ran = cli(f"{line} --games 8 --seed 1 --table rounds --db runs.duckdb")
    assert (ran.status, ran.out) == (2, "")
    assert "the run is stored, as run 1, but this result has no table `rounds`" in ran.err
    assert [run.run_id for run in bo.runs("runs.duckdb").runs] == [1]


@pytest.mark.parametrize(
    ("game", "options", "flags"),
    [
        ("few-dice.yaml", {"games": 64, "top": 2, "after_turns": 1}, "--games 64 --top 2 --after-turns 1"),
        ("chutes", {"games": 64, "max_turns": 15}, "--games 64 --max-turns 15"),
        ("monopoly", {"rolls": 64}, "--rolls 64"),
    ],
)
def test_every_right_table_is_given(cli, game, options, flags):
    cli("show dice-event --set 'counters.dice={start: 4, max: 8}' -o few-dice.yaml")
    for name, table in bo.simulate(game, seed=1, **options).tables().items():
        assert cli(f"simulate {game} {flags} --seed 1 --table {name}").out == table.to_text("csv")


def run(*arguments, **options):
    return subprocess.run([sys.executable, "-m", "boardodds", *arguments], capture_output=True, **options)


def test_redirected_output_is_utf_8_in_any_locale():
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Змейки".encode() in run("solve", "cherry", "--set", "name=Змейки", env=windows).stdout
    assert "Змейки".encode() in run("solve", "Змейки", env=windows).stderr


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_drawing_under_a_limit_on_address_space(tmp_path):
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (8 * 2**30,) * 2)

    ran = run("chart", "length", "cherry", "-o", tmp_path / "length.svg", preexec_fn=limit, text=True)
    assert (ran.returncode, "ulimit -v" in ran.stderr, list(tmp_path.iterdir())) == (2, True, [])
