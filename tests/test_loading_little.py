"""A program pays only for the parts that it uses."""

import subprocess
import sys

import boardodds as bo


def loaded_by(script):
    line = [sys.executable, "-c", f"{script}\nimport sys; print(*sys.modules, file=sys.stderr)"]
    return set(subprocess.run(line, capture_output=True, text=True, check=True).stderr.split())


def test_importing_the_package_loads_no_library():
    assert not {"numpy", "pydantic"} & loaded_by("import boardodds")


def test_solve_loads_no_other_commands_work():
    loaded = loaded_by("from boardodds.cli import main; main(['solve', 'chutes'])")
    others = "economy simulation store reports importers web render.charts results.tournament results.impact"
    assert not {f"boardodds.{name}" for name in others.split()} & loaded


def test_every_public_name_is_found():
    assert [getattr(bo, name).__name__ for name in bo.__all__] == bo.__all__
    assert not hasattr(bo, "nothing")
