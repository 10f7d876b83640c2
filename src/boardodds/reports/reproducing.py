"""What makes a report again: its command line, and the files that the command reads."""

from __future__ import annotations

import json
import os
import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeVar

from boardodds.figures.policy_files import Outsider
from boardodds.figures.seating import seating, start_text
from boardodds.game import document
from boardodds.game.loading import shipped_names, shipped_text
from boardodds.game.model import Game
from boardodds.options import DECIDING, Options
from boardodds.phrases import flag
from boardodds.render.charts.lettering import text
from boardodds.render.report import File
from boardodds.reports.study import Study
from boardodds.results.stored import Run

T = TypeVar("T")
_LONGEST_PATCHES = 2000  # in letters; past it, they are written into the game file


def reproduced(study: Study, sections: Sequence[str]) -> tuple[str, list[File]]:
    """The command, and the files. One that has a name is a file that the command reads, or could."""
    words = ["boardodds", "report"]
    if study.game is None:
        given: dict[str, Any] = {"db": study.options.db, "runs": [run.run_id for run in study.stored]}
        given |= study.options.given(DECIDING)
        files = _stored_games(study.stored)
    else:
        named, file = _game(study.game)
        words = words + named
        given = _asked(study, study.game)
        files = [file, *_policy_files(study)]
    sheets = _sheets(study)
    if study.request:
        given |= _playing(study.request, study.played[0].options, sheets)
    for name, value in (given | {"sections": list(sections) or None}).items():
        words += _flags(name, value)
    return text(shlex.join([*words, flag("output"), "report.html"]), 20_000), [*files, *sheets.values()]


def _game(game: Game) -> tuple[list[str], File]:
    origin = game.origin
    patches = [word for name in origin.variants for word in (flag("variants"), name)]
    patches += [
        word for key, value in origin.settings for word in (flag("settings"), f"{key}={_value(value)}")
    ]
    if len(" ".join(patches)) > _LONGEST_PATCHES:
        return ["game.yaml"], File("The game file, with its house rules applied", game.to_yaml(), "game.yaml")
    for name in shipped_names():
        if origin.text == shipped_text(name):
            return [name, *patches], File(f"The game {name}, which comes with boardodds", origin.text)
    name = _file_name(origin.name)
    path = origin.name if origin.text and os.path.isfile(origin.name) else name  # noqa: PTH113
    return [path, *patches], File("The game file", origin.text or document.dump(origin.data), name)


def _file_name(label: str) -> str:
    """One that a browser saves as it is, and that the command cannot take for a flag or a shipped game."""
    name = re.sub(r"[^\w. ()+-]", "_", PurePath(label).name).lstrip("-. ")[-100:] or "game"
    return name if name.lower().endswith((".yaml", ".yml", ".json")) else f"{name}.yaml"


def _stored_games(runs: Sequence[Run]) -> list[File]:
    sharing = defaultdict[str, list[int]](list)
    for run in runs:
        sharing[run.game_file].append(run.run_id)
    return [
        File(f"The game file of run {', '.join(map(str, ids))}", file, f"run-{ids[0]}.yaml")
        for file, ids in sharing.items()
    ]


def _sheets(study: Study) -> dict[str, File]:
    """The tournaments' strategies, positions and trades, each once, by its text."""
    sheets: dict[str, File] = {}
    counts = Counter[str]()
    for played in study.played:
        found = [("strategy", sheet) for sheet in played.options["strategies"]]
        found += [(sort, played.options[sort]) for sort in ("position", "trade") if sort in played.options]
        whose = f" of run {played.result.run_id}" if study.stored and len(study.played) > 1 else ""
        for sort, sheet in found:
            if (written := document.dump(dict(sheet))) not in sheets:
                counts[sort] += 1
                heading = f"The strategy {text(sheet['name'])}" if sort == "strategy" else f"The {sort}"
                name = f"{sort}.yaml" if counts[sort] == 1 else f"{sort}-{counts[sort]}.yaml"
                sheets[written] = File(heading + whose, written, name)
    return sheets


def _asked(study: Study, game: Game) -> dict[str, Any]:
    given = (study.request or study.options).given(DECIDING) | study.options.given(["seed"])
    if study.request:
        given["vary"] = given["vary"] | study.varied
    seats, policies = seating(study.setups[0].game, study.setups[0].options)
    is_seated = "players" in given | study.varied or len(seats) == game.rules.usual_seats
    if "start" in given:
        given["start"] = _once([start_text(game, seat) for seat in seats], is_seated)
    if "policy" in given and not isinstance(given["policy"], str):
        given["policy"] = _once(list(map(_policy_word, policies)), is_seated)
    if "counters" in given:
        given["counters"] = {
            game.rules.counters[number].name: _once([seat.counters[n][1] for seat in seats], is_seated)
            for n, (number, _) in enumerate(seats[0].counters)
        }
    return given


def _policy_files(study: Study) -> list[File]:
    files = {}
    for setup in study.setups:
        for policy in seating(setup.game, setup.options)[1]:
            if isinstance(policy, Outsider):
                written = policy.file.text or document.dump(policy.file.data)
                files[policy] = File(f"The policy {text(policy)}", written, _file_name(policy))
    return list(files.values())


def _policy_word(policy: str) -> str:
    """One that was given as a dict is named by its file in the report."""
    return _file_name(policy) if isinstance(policy, Outsider) and policy.file.text is None else policy


def _once(by_seat: Sequence[T], is_seated: bool) -> list[T]:
    """One value serves for every seat, where the list is not needed to say how many there are."""
    return list(by_seat[:1] if is_seated and len(set(by_seat)) == 1 else by_seat)


def _flags(option: str, value: Any) -> Iterator[str]:
    if option == "vary":
        for key, values in value.items():
            key = "with" if key.startswith("with_") else key
            written = (
                one if key in ("with", "policy") and isinstance(one, str) else _value(one) for one in values
            )
            yield from (flag("vary"), f"{key}={','.join(written)}")
    elif option == "counters":
        for name, values in value.items():
            yield from (flag(option), f"{name}={','.join(map(str, values))}")
    elif value is True:
        yield flag(option)
    elif isinstance(value, list | tuple):
        yield from (flag(option), ",".join(map(str, value)))
    elif value is not None:
        yield from (flag(option), str(value))


def _playing(request: Options, written: Mapping[str, Any], sheets: dict[str, File]) -> dict[str, object]:
    """What was given as a mapping is named by its file in `sheets`. What was given by name keeps that."""

    def named(source: object, sheet: Mapping[str, Any]) -> str:
        key = document.dump(dict(sheet))
        if isinstance(source, Mapping):
            return sheets[key].name
        name = str(source).strip()
        if PurePath(name).suffix:
            sheets[key] = sheets[key]._replace(name=PurePath(name).name)
        return name

    entrants: Any = request.strategies or []
    if isinstance(entrants, str):
        entrants = entrants.split(",")
    elif isinstance(entrants, os.PathLike | Mapping):
        entrants = [entrants]
    seats = list(zip(entrants, written["strategies"], strict=False))
    given: dict[str, object] = {"strategies": [named(*seat) for seat in seats] or None}
    given |= {
        sort: named(source, written[sort]) for sort, source in request.given(["position", "trade"]).items()
    }
    return given | {
        "max_rounds": written["max_rounds"]
    }  # always given, so that the command plays a tournament


def _value(value: object) -> str:
    """As YAML on one line. JSON is YAML, and a plain word needs no quotes."""
    plain = isinstance(value, str) and value.isascii() and value.isalnum() and value[0].isalpha()
    if plain and str(value).lower() not in ("null", "true", "false"):
        return str(value)
    return json.dumps(value, ensure_ascii=False)
