"""Stored runs are told apart by what was played, and a report gives the files that its command reads."""

import gzip
import json
import re
import shlex
from pathlib import Path

import pytest
from charts.reading import COIN, GIFT, POSITION, spec, subtitle, tables

import boardodds as bo

CHUTES = bo.show("chutes").yaml


def labels(db, **options):
    return [row["label"] for row in tables(spec("compare", db=db, **options), "label")[0]]


def test_runs_are_labelled_by_their_differences_unless_the_user_labelled_them(tmp_path):
    run = {"games": 20, "seed": 1, "db": tmp_path / "runs.duckdb", "log": 0}
    bo.simulate(COIN, **run)
    bo.simulate(bo.load(COIN, settings={"overshoot": "stay"}), **run)
    bo.simulate(COIN, players=2, label="n=2, at last", **run)
    bo.simulate(COIN, **run)
    db = run["db"]
    assert labels(db, runs=[1, 2]) == ["Passing the end wins", "The end needs an exact roll"]
    assert labels(db, runs=[1, 3]) == ["1 player", "n=2, at last"]
    assert labels(db, runs=[1, 4]) == ["Run 1", "Run 4"]
    assert subtitle(spec("length", db=db, runs=[2])).startswith(
        "Coin (the end needs an exact roll), 1 player."
    )


def test_the_first_release_s_database_is_drawn_in_words(tmp_path):
    packed = Path(__file__).parents[1] / "promises/release-1/runs.duckdb.gz"
    (db := tmp_path / "runs.duckdb").write_bytes(gzip.decompress(packed.read_bytes()))
    assert labels(db) == ["Rough, à deux", "Treasure Run, 1 player"]
    assert "(rough: landing on a rival swaps places; passing the end starts again)" in subtitle(
        spec("length", db=db, runs=[1])
    )


def saved_files(report):
    found = re.search(r'id="files">(.*?)</script>', report.html)
    return json.loads(found[1]) if found else {}


@pytest.mark.parametrize(
    ("text", "name", "word", "files"),
    [
        (CHUTES, "chutes.yaml", "chutes", []),
        (CHUTES.replace("4: 14", "4: 15"), "chutes.yaml", "chutes.yaml", ["chutes.yaml"]),
        (CHUTES.replace("4: 14", "4: 15"), "chutes", "chutes.yaml", ["chutes.yaml"]),
        (CHUTES + "# </script>\n", "-odd: name", "odd_ name.yaml", ["odd_ name.yaml"]),
    ],
    ids=["unchanged", "changed", "named as shipped", "odd"],
)
def test_the_command_of_a_game_that_came_as_text_runs_in_an_empty_folder(
    cli, tmp_path, text, name, word, files
):
    report = bo.report(bo.loads(text, ["reroll"], name=name), sections="findings,rules")
    assert shlex.split(report.command)[2:5] == [word, "--with", "reroll"]
    assert saved_files(report) == dict.fromkeys(files, text)
    assert made_again(cli, tmp_path, report) == list(report.findings)


def test_a_tournament_s_command_runs_with_the_files_that_it_saves(cli, tmp_path):
    options = {"strategies": ["shark", {"name": "own"}], "position": POSITION, "trade": GIFT, "games": 20}
    report = bo.report("monopoly", sections="findings,tournament,rules", **options)
    assert made_again(cli, tmp_path, report) == list(report.findings)


def made_again(cli, folder, report):
    for name, text in saved_files(report).items():
        (folder / name).write_text(text, "utf-8")
    return cli([*shlex.split(report.command)[1:], "--json"]).json["findings"]
