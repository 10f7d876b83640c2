"""One value carries a question inwards, so an option that is described once works everywhere."""

import inspect
import shlex

import pytest

import boardodds as bo
from boardodds.cli.app import build
from boardodds.options import FIELDS, OF_PLAY
from boardodds.phrases import flag
from boardodds.web.jobs import JOBS

ASKING = "solve simulate compare play transitions income tournament impact tune"


@pytest.mark.parametrize("name", ASKING.split())
def test_no_argument_is_dropped_on_the_way_in(name):
    assert set(inspect.signature(getattr(bo, name)).parameters) - set(FIELDS) == {"game"}


@pytest.mark.parametrize("option", OF_PLAY)
def test_an_option_of_play_is_taken_everywhere(option):
    app = build()
    for command in ("solve", "simulate", "compare", "play", "chart", "report"):
        arguments = app[command].assemble_argument_collection(default_parameter=app.default_parameter)
        assert any(flag(option) in argument.names for argument in arguments), command
    for job in ("solve", "simulate", "play", "chart", "report"):
        assert option in JOBS[job][0].model_fields, job


def test_an_option_reaches_the_store_and_the_repeat_command(tmp_path):
    db = tmp_path / "runs.duckdb"
    made = bo.report("cherry", start=[2, 3], games=50, seed=4, db=db, sections="findings")
    assert shlex.split(made.to_dict()["command"])[2:] == shlex.split(
        "cherry --from 2,3 --games 50 --seed 4 --sections findings -o report.html"
    )
    assert list(bo.runs(db).runs[0].options["start"]) == ["2", "3"]


@pytest.mark.parametrize(
    ("written", "dice"),
    [("d2..d5", "d2 d3 d4 d5"), ("2d6..2d4", "2d6 2d5 2d4"), ("d4..3d4,d8", "d4 2d4 3d4 d8")],
)
def test_a_range_of_dice(written, dice):
    rows = bo.compare("chutes", f"dice={written}").rows
    assert [row.settings["dice"] for row in rows] == dice.split()
    assert rows[-1].exact.length == bo.solve(bo.load("chutes", settings={"dice": dice.split()[-1]})).length


def test_varying_the_start(cli):
    rows = cli("compare chutes --vary from=97..99,[65,81] --json").json["rows"]
    assert [row["exact"]["from"] for row in rows] == [["97"], ["98"], ["99"], ["65", "81"]]
    assert rows[2]["exact"]["length"]["turns"]["mean"] == pytest.approx(6)  # only a 1 ends it
    assert "--from is both given and varied" in cli("compare chutes --vary from=1,2 --from 3").err
    assert "both the number of dice" in cli("compare chutes --vary dice=d4..2d6").err
    assert (
        "--vary from=5,90" in bo.report("chutes", vary="from=5,90", sections="compare").to_dict()["command"]
    )
