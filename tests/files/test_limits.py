"""Each limit is refused by name. benchmarks/refusals.py times the same games under a memory cap."""

import re
from pathlib import Path

import pytest

from benchmarks.refusals import OVER_LIMITS
from boardodds import limits

LIMITS = {name: value for name, value in vars(limits).items() if name.isupper() and name != "INT64"}


@pytest.mark.parametrize("name", OVER_LIMITS)
def test_a_limit_is_refused(cli, tmp_path, name):
    text, command, words = OVER_LIMITS[name]
    (tmp_path / "game.yaml").write_text(text)
    ran = cli(f"{command} game.yaml")
    assert (ran.status, ran.out) == (2, "")
    assert words in ran.err


def test_the_state_limit_can_be_moved(cli):
    assert "more than 50 states" in cli("solve chutes --max-states 50").err
    assert cli("solve chutes --max-states 82").status == 0


def test_the_manual_gives_every_limit_and_no_other():
    manual = (Path(__file__).parents[2] / "docs/limits.md").read_text(encoding="utf-8")
    rows = re.findall(r"<!-- (\w+) --> \| ([\d,]+) \|", manual)
    assert dict(rows) == {name: f"{value:,}" for name, value in LIMITS.items()}


def test_every_limit_is_in_force():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(limits.__file__).parent.rglob("*.py"))
    assert set(LIMITS) - set(re.findall(r"\blimits\.(\w+)", source)) == set()
