import pickle
import shlex
from pathlib import Path

import pytest
from helpers import refusal

import boardodds as bo
from boardodds.figures.question import ask
from boardodds.options import Options
from boardodds.reports.reproducing import reproduced
from boardodds.reports.study import Study
from boardodds.web.requests import Work

TEXT = """
size: 3
overshoot: win
before_roll: {choose: pace}
choices: {pace: {options: {walk: {do: {dice: [1]}}, leap: {do: {dice: [0, 3]}}}}}
"""
GAME, BOLD = bo.loads(TEXT), {"pace": {"leap": 1}}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("game.yaml").write_text(TEXT)
    Path("bold.yaml").write_text("pace:\n  leap: 1\n")


def picked(policy, **options):
    steps = bo.play(GAME, policy=policy, throws="0,1", **options).steps
    return [step.picks[0].option for step in steps]


@pytest.mark.parametrize("policy", ["bold.yaml,first", [Path("bold.yaml"), "first"], [BOLD, "first"]])
def test_each_seat_takes_a_name_a_file_or_a_dict(policy):
    assert picked(policy) == ["leap", "walk"]


def test_two_dicts_stay_apart():
    assert picked([BOLD, {"pace": {"walk": 1}}]) == ["leap", "walk"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("pace:\n  walk: 1\n  laep: 2", "bad.yaml, line 3: pace.laep: there is no option"),
        ("# mine\npace:\n  leap: 1 // square", "bad.yaml, line 3: pace.leap: "),
        ("pase: random", "bad.yaml, line 1: pase: there is no choice"),
        ("- leap", "bad.yaml, line 1: this is not a policy"),
    ],
)
def test_an_error_has_the_files_line(text, words):
    Path("bad.yaml").write_text(text)
    assert words in refusal(bo.play, GAME, policy="bad.yaml", seed=1)


def test_a_game_with_no_choice_ignores_policies():
    assert bo.play("chutes", policy="nowhere.yaml", seed=1) == bo.play("chutes", seed=1)
    assert "no such file" in refusal(bo.play, GAME, policy="nowhere.yaml")


def test_it_travels_without_its_file():
    sent = pickle.dumps(ask(GAME, Options(policy="bold.yaml")))
    Path("bold.yaml").unlink()
    assert (
        pickle.loads(sent).program().rules.option_score
        == ask(GAME, Options(policy=BOLD)).program().rules.option_score
    )


@pytest.mark.parametrize("policy", [Path("bold.yaml"), BOLD])
def test_a_stored_run_can_be_played_again_without_the_file(policy):
    odds = bo.simulate(GAME, policy=policy, games=50, seed=1, db="runs.duckdb")
    Path("bold.yaml").unlink()
    (run,) = bo.runs("runs.duckdb").runs
    again = bo.simulate(bo.loads(run.game_file), policy=run.options["policy"], games=50, seed=1)
    assert again.length.turns.mean == odds.length.turns.mean != 3


def test_a_report_holds_the_files_that_its_command_reads():
    study = Study(game=bo.load("game.yaml"), options=Options(policy=[BOLD, Path("bold.yaml")]))
    command, files = reproduced(study, [])
    assert shlex.split(command)[2:5] == ["game.yaml", "--policy", "policy-1.yaml,bold.yaml"]
    assert [file.name for file in files] == ["game.yaml", "policy-1.yaml", "bold.yaml"]


def test_the_output_cannot_replace_it(cli):
    Path("bold.json").write_text('{"pace": {"leap": 1}}')
    assert "one of its own inputs" in cli("play game.yaml --policy bold.json -o bold.json").err
    assert Path("bold.json").read_text() == '{"pace": {"leap": 1}}'


def test_the_studio_takes_names_only():
    assert Work(text=TEXT, policy="first,random").playing()["policy"] == "first,random"
    assert "there is no policy `bold.yaml`." in refusal(Work(text=TEXT, policy="first,bold.yaml").playing)
