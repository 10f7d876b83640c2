"""Each front end names its own flag, argument or control."""

import ast
import dataclasses
import inspect
import pickle
import re
from pathlib import Path

import pytest

import boardodds as bo
from boardodds.cli.pictures import Looking
from boardodds.errors import message
from boardodds.options import FIELDS
from boardodds.phrases import Command, Option, about, on_command_line, phrase, worded
from boardodds.web.controls import in_studio


def test_one_error_in_three_front_ends(cli):
    with pytest.raises(bo.BoardOddsError) as raised:
        bo.solve("chutes", players=2, reach={"coins": 1})
    error = pickle.loads(pickle.dumps(raised.value))
    assert error.remedy == "Leave out `players=`."
    assert str(error) == "`reach=` follows one token. Leave out `players=`."
    assert message(error, in_studio).endswith("Leave out “Players”.")
    assert (
        "--reach follows one token. Leave out --players." in cli("solve chutes --players 2 --reach c=1").err
    )


@pytest.mark.parametrize(
    ("template", "python", "command_line", "studio"),
    [
        ("{start}", "`start=`", "--from", "`start`"),
        ("{effort}", "`effort=`", "--effort", "the command line's --effort"),
        ("{max_rounds:50}", "`max_rounds=50`", "--max-rounds 50", "“Round limit”"),
        ("{settings:size=N}", '`settings={"size": N}`', "--set size=N", "“Last square”"),
        ("{simulate()}", "`simulate()`", "`boardodds simulate`", "“Simulate”"),
        ("{chart(board)}", '`chart("board")`', "`boardodds chart board`", "“Also show”"),
    ],
)
def test_terms(template, python, command_line, studio):
    said = phrase(template)
    assert (said, worded(said, on_command_line), worded(said, in_studio)) == (python, command_line, studio)


def test_a_users_text_is_never_taken_for_an_option():
    said = "{seed} " + phrase("{name} needs {seed}", name="{start}") + " {games}"
    assert worded(said, on_command_line) == "{seed} {start} needs --seed {games}"


def test_assumptions_are_strings_that_know_their_topic():
    odds = pickle.loads(pickle.dumps(bo.solve(bo.load("chutes", ["reroll"]), start=5)))
    (rules,) = about(odds.assumptions, "house rules")
    assert (rules, rules.subjects) == ("house rules: reroll", ("roll again on a 6",))
    assert {type(said) for said in odds.to_dict()["assumptions"]} == {str}


def test_every_phrase_names_real_options_and_commands():
    functions = [value for name in bo.__all__ if inspect.isfunction(value := getattr(bo, name))]
    known = {name for function in functions for name in inspect.signature(function).parameters}
    known |= {*FIELDS, *(field.name for field in dataclasses.fields(Looking)), "force", "port"}
    for path in Path(bo.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "phrase":
                values = {keyword.arg: 0 for keyword in node.keywords}
                for part in phrase(ast.literal_eval(node.args[0]), **values).parts:
                    if isinstance(part, Option | Command):
                        names = known if isinstance(part, Option) else [*bo.__all__, "serve"]
                        assert part.name in names, f"{path.name}:{node.lineno}"


def test_no_message_outside_the_command_line_spells_a_flag():
    source = Path(bo.__file__).parent
    found = []
    for path in source.rglob("*.py"):
        if path.parent.name == "cli" or path.name == "phrases.py":
            continue
        nodes = list(ast.walk(ast.parse(path.read_text(encoding="utf-8"))))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in set(nodes) - docstrings:
            if isinstance(node, ast.Constant) and re.search(
                r"(?<![-\w])(--[a-z]|-o\b)| --$", str(node.value)
            ):
                found.append(f"{path.relative_to(source)}:{node.lineno}")
    assert found == []
