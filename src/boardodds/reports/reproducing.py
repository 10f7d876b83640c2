"""What makes a report again: its command line, and the files that the command reads."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from boardodds import limits
from boardodds.game import document
from boardodds.game.loading import shipped_names
from boardodds.game.model import Game
from boardodds.options import DECIDING, Options
from boardodds.phrases import flag
from boardodds.render.charts.specs import text
from boardodds.reports.study import Study


def files_of(study: Study) -> dict[str, str]:
    """Each file's text, by its heading."""
    if study.game:
        found = {"The game file, with its house rules applied": study.game.to_yaml()}
    else:
        texts: dict[str, list[str]] = {}
        for run in study.stored:
            texts.setdefault(run.game_file, []).append(f"{run.run_id} ({text(run.label, 60)})")
        found = {f"The game file of run {', '.join(runs)}": file for file, runs in texts.items()}
    sheets: dict[str, str] = {}
    for match in study.played:
        named = [(f"The strategy {text(sheet['name'])}", sheet) for sheet in match.options["strategies"]]
        named += [(f"The {key}", match.options[key]) for key in ("position", "trade") if key in match.options]
        for heading, sheet in named:
            whose = f" of run {match.result.run_id}" * (study.game is None and len(study.played) > 1)
            sheets.setdefault(document.dump(dict(sheet)), heading + whose)
    return found | {heading: file for file, heading in sheets.items()}


def command_of(study: Study, sections: Sequence[str]) -> str:
    """What came from no file is given a file's name, such as game.yaml."""
    words = ["boardodds", "report"]
    if study.game is None:
        given: dict[str, Any] = {"db": study.options.db, "runs": [run.run_id for run in study.stored]}
        given |= study.options.given(DECIDING)
    else:
        words += _game(study.game)
        given = _asked(study, study.game)
    for name, value in (given | {"sections": list(sections) or None}).items():
        words += _flags(name, value)
    return text(shlex.join([*words, "-o", "report.html"]), 20_000)


def _game(game: Game) -> list[str]:
    origin = game.origin
    patches = [word for name in origin.variants for word in (flag("variants"), name)]
    patches += [
        word for key, value in origin.settings for word in (flag("settings"), f"{key}={_value(value)}")
    ]
    findable = origin.text is not None and (origin.name in shipped_names() or os.path.isfile(origin.name))  # noqa: PTH113
    return [origin.name, *patches] if findable and len(" ".join(patches)) < 2000 else ["game.yaml"]


def _asked(study: Study, game: Game) -> dict[str, Any]:
    given = (study.request or study.options).given(DECIDING) | study.options.given(["seed"])
    if study.request:
        given |= _playing(study.request) | {"vary": given["vary"] | study.varied}
    if "start" in given:
        given["start"] = [game.places[place] for place in game.place_numbers(given["start"])]
    return given


def _flags(option: str, value: Any) -> Iterator[str]:
    if option == "vary":
        for key, values in value.items():
            key = "with" if key.startswith("with_") else key
            written = (one if key == "with" and isinstance(one, str) else _value(one) for one in values)
            yield from (flag("vary"), f"{key}={','.join(written)}")
    elif value is True:
        yield flag(option)
    elif isinstance(value, list | tuple):
        yield from (flag(option), ",".join(map(str, value)))
    elif value is not None:
        yield from (flag(option), str(value))


def _playing(request: Options) -> dict[str, object]:
    def named(source: object, kind: str) -> str | None:
        return f"{kind}.yaml" if isinstance(source, Mapping) else None if source is None else str(source)

    entrants = request.strategies
    listed: Any = [entrants] if isinstance(entrants, str | Path | Mapping | None) else entrants
    return {
        "strategies": ",".join(named(one, f"strategy-{n}") or "" for n, one in enumerate(listed, 1)) or None,
        "position": named(request.position, "position"),
        "trade": named(request.trade, "trade"),
        "max_rounds": request.max_rounds or limits.MAX_ROUNDS,  # so that the command plays a tournament
    }


def _value(value: object) -> str:
    """As YAML on one line. JSON is YAML, and a plain word needs no quotes."""
    plain = isinstance(value, str) and value.isascii() and value.isalnum() and value[0].isalpha()
    if plain and str(value).lower() not in ("null", "true", "false"):
        return str(value)
    return json.dumps(value, ensure_ascii=False)
