"""The kernels agree with each other, and their cache is never stale or harmful."""

import importlib
import logging
import sys

import numpy as np
import pytest

import boardodds as bo
from boardodds.compiling import notice
from boardodds.figures.question import ask
from boardodds.options import Options
from boardodds.rules.machine import roll
from boardodds.simulation import kernels
from boardodds.simulation.simulator import Simulator

TRAPS = {"size": 12, "overshoot": "stay", "dice": [[2, 4]], "jumps": {6: 7}}


@pytest.mark.parametrize("players", [1, 3])
@pytest.mark.parametrize("max_turns", [1, 7, 10_000])
@pytest.mark.parametrize(
    "game", [bo.load("chutes"), bo.load("chutes", ["reroll"]), bo.load("cherry"), bo.load(TRAPS)]
)
def test_the_fast_kernels_play_the_games_of_the_general_one(game, players, max_turns):
    simulator = Simulator(ask(game, Options(players=players)))
    fast = simulator.play(1, range(300), max_turns)
    general = simulator.play(1, range(300), max_turns, last_place=np.zeros(300, np.int32))
    for name in ("turns", "rolls", "outcome", "uses"):
        assert getattr(fast, name).tolist() == getattr(general, name).tolist()


SOURCES = {
    "entry": """
from boardodds.compiling.jit import helper, kernel
from toy import verbs
helper(verbs.scaled)
@kernel
def total(rows):
    rows[1][0] = verbs.scaled(rows[0, 1]) + len(rows) + rows.shape[1]
    return rows[1, 0]
""",
    "verbs": "from toy.sizes import SCALE\ndef scaled(n):\n    return n * SCALE\n",
    "sizes": "SCALE = 10\n",
}


@pytest.fixture
def toy(tmp_path, monkeypatch, caplog):
    """Edits a kernel, and runs it as a new process would. Gives its answer, and whether it compiled."""
    (package := tmp_path / "toy").mkdir()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("BOARDODDS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    caplog.set_level(logging.INFO, "boardodds")

    def run(**edits):
        for name, text in (SOURCES | edits).items():
            (package / f"{name}.py").write_text(text)
        for module in [name for name in sys.modules if name.partition(".")[0] == "toy"]:
            del sys.modules[module]
        notice._say.cache_clear()
        caplog.clear()
        return importlib.import_module("toy.entry").total(
            np.arange(6).reshape(2, 3)
        ), "Compiling" in caplog.text

    return run


def test_only_what_a_kernel_can_reach_recompiles_it(toy):
    assert toy() == (15, True)
    assert toy(sizes="SCALE = 10\nUNUSED = 1\n") == (15, False)
    assert toy(sizes="SCALE = 20\n") == (25, True)
    assert toy(verbs=SOURCES["verbs"].replace("*", "+")) == (16, True)


@pytest.mark.parametrize("ending", ["nbi", "nbc"])
@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:300] + bytes(64) + data[364:]])
def test_a_damaged_cache_is_compiled_again(toy, tmp_path, ending, damage):
    toy()
    (file,) = tmp_path.rglob(f"*.{ending}")
    file.write_bytes(damage(file.read_bytes()))
    assert [toy(), toy()] == [(15, True), (15, False)]


def test_a_cache_that_cannot_be_written(toy, tmp_path):
    (tmp_path / "cache").write_text("a file, and no folder")
    assert [toy(), toy()] == [(15, True), (15, True)]


def test_each_part_says_once_how_long_it_will_compile(caplog):
    caplog.set_level(logging.INFO, "boardodds")
    notice._say.cache_clear()
    for kernel in (roll.advance, kernels.race, kernels.race_alone):
        notice.announce(kernel)
    assert [said.partition(".")[0] for said in caplog.messages] == [
        "Compiling the rules takes about 30 seconds",
        "Compiling the simulator takes about 5 seconds",
    ]
