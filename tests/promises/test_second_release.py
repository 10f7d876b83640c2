"""What the second release added: its names and JSON keys, its seeded figures, its files and schema 2."""

import csv
import gzip
import json
import shutil
from pathlib import Path

import pytest
from promises import surface

import boardodds as bo

KEPT = Path(__file__).with_name("release-2")
PARTS = [surface.python, surface.flags, surface.routes, surface.requests]
# Each command, with the JSON keys whose figures must stay.
COMMANDS = {
    "solve market.yaml": "seats scores",
    "solve market.yaml --policy rider.yaml,best": "seats",
    "solve market.yaml --players 1 --counters coins=3 --reach coins=5 --hit 7": "scores reach",
    "solve cliff.yaml": "seats finish ended",
    "solve cliff.yaml --players 1 --policy best --likeliest": "finish",
    "solve pegs.yaml --policy best,hunter": "seats",
    "solve pegs.yaml --policy best-alone --from 0+3,2+2": "seats",
    "solve chutes --mean-only": "finish",
    "simulate market.yaml --players 3 --games 200 --seed 1": "seats scores",
    "simulate cliff.yaml --games 200 --seed 1": "seats finish ended",
    "simulate pegs.yaml --policy best,random --games 200 --seed 1": "seats",
    "compare market.yaml --vary params.price=1,2 --vary policy=thrifty,random": "",
    "matchups market.yaml": "",
    "policy pegs.yaml": "",
    "advise market.yaml --counters coins=3": "options",
    "advise market.yaml --counters coins=3 --games 100 --seed 1": "options",
    "advise town.yaml --position position.yaml --games 50 --seed 1": "options",
    "income town.yaml --position position.yaml": "",
    "play market.yaml --seed 1 --picks 7": "",
    "play pegs.yaml --policy hunter --seed 1 --humans 1": "",
    "check market.yaml": "",
    "print cliff.yaml -o cliff.pdf": "",
    "runs second.duckdb": "",
}


def kept(name):
    return json.loads((KEPT / name).read_text(encoding="utf-8"))


def numbers(value, path=""):
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from numbers(item, f"{path}/{key}")
    elif isinstance(value, int | float):
        yield path, value


@pytest.fixture(autouse=True)
def with_its_files(stored):
    shutil.copytree(KEPT, stored, dirs_exist_ok=True)
    (stored / "second.duckdb").write_bytes(gzip.decompress((KEPT / "runs.duckdb.gz").read_bytes()))


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.__name__)
def test_its_names_and_arguments_stay(part):
    assert set(kept("surface.json")[part.__name__]) - part() == set()


@pytest.mark.parametrize("line", COMMANDS)
def test_its_json_keys_and_figures_stay(cli, line):
    answer = cli(line + " --json").json
    assert set(kept("surface.json")[line]) - set(surface.key_paths(answer)) == set()
    then, now = kept("figures.json")[line], dict(numbers(answer))
    assert {path: now[path] for path in then} == pytest.approx(then, rel=1e-8)


def test_every_table_of_schema_2_is_whole(stored):
    for table, then in kept("tables.json").items():
        assert bo.export("second.duckdb", "out.csv", table=table).rows == then["rows"] > 0
        with (stored / "out.csv").open(encoding="utf-8", newline="") as file:
            assert set(then["columns"]) <= set(next(csv.reader(file)))


@pytest.mark.parametrize("number", [0, 1, 2])
def test_a_run_with_choices_repeats_from_its_row(number):
    run = bo.runs("second.duckdb").runs[number]
    again = bo.simulate(bo.loads(run.game_file), **run.options)
    assert again.summary() == pytest.approx(run.odds().summary())
    assert again.seats == run.odds().seats
