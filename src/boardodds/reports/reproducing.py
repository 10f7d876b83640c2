"""What makes a report again: its command line, and the files that the command reads."""

from __future__ import annotations

import json
import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from boardodds import limits
from boardodds.game import document
from boardodds.game.loading import shipped_names
from boardodds.game.model import Game
from boardodds.render.charts.specs import text
from boardodds.reports.study import Study
from boardodds.reports.tournaments import TournamentRequest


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
        words += ["--db", os.fspath(study.db or ""), "--run", ",".join(str(r.run_id) for r in study.stored)]
    else:
        words += [*_game(study.game), *_asking(study, study.game)]
    words += ["--max-states", str(study.max_states)] * (study.max_states != limits.STATES)
    words += ["--sections", ",".join(sections)] * bool(sections)
    return text(shlex.join([*words, "-o", "report.html"]), 20_000)


def _game(game: Game) -> list[str]:
    origin = game.origin
    patches = [word for name in origin.variants for word in ("--with", name)]
    patches += [word for key, value in origin.settings for word in ("--set", f"{key}={_value(value)}")]
    findable = origin.text is not None and (origin.name in shipped_names() or os.path.isfile(origin.name))  # noqa: PTH113
    return [origin.name, *patches] if findable and len(" ".join(patches)) < 2000 else ["game.yaml"]


def _asking(study: Study, game: Game) -> Iterator[str]:
    asked = study.request or study
    for key, values in asked.varied.items():
        flag = "with" if key.startswith("with_") else key
        written = (value if flag == "with" and isinstance(value, str) else _value(value) for value in values)
        yield from ("--vary", f"{flag}={','.join(written)}")
    given: dict[str, object] = {"players": asked.players, "games": asked.games, "rolls": study.rolls}
    given |= {
        "seed": study.seed,
        "max-turns": None if study.max_turns == limits.MAX_TURNS else study.max_turns,
    }
    if study.start is not None:
        given["from"] = ",".join(game.places[n] for n in game.place_numbers(study.start))
    if study.request:
        given |= _playing(study.request)
    yield from (
        word for name, value in given.items() if value is not None for word in (f"--{name}", str(value))
    )
    yield from ["--merge-holds"] * study.merge_holds


def _playing(request: TournamentRequest) -> dict[str, object]:
    def named(source: object, kind: str) -> str | None:
        return f"{kind}.yaml" if isinstance(source, Mapping) else None if source is None else str(source)

    entrants = request.strategies
    listed = [entrants] if isinstance(entrants, str | Path | Mapping | None) else entrants
    return {
        "strategies": ",".join(named(one, f"strategy-{n}") or "" for n, one in enumerate(listed, 1)) or None,
        "position": named(request.position, "position"),
        "trade": named(request.trade, "trade"),
        "max-rounds": request.max_rounds,  # always given, so that the command plays a tournament
    }


def _value(value: object) -> str:
    """As YAML on one line. JSON is YAML, and a plain word needs no quotes."""
    plain = isinstance(value, str) and value.isascii() and value.isalnum() and value[0].isalpha()
    if plain and str(value).lower() not in ("null", "true", "false"):
        return str(value)
    return json.dumps(value, ensure_ascii=False)
