"""Games and results in a notebook. A chart is a still image, so it needs no script and no network."""

from __future__ import annotations

import base64
from contextlib import suppress
from typing import Any

from boardodds.errors import BoardOddsError
from boardodds.game.model import Game
from boardodds.render import charts
from boardodds.render.charts.cases import cases_of
from boardodds.render.charts.specs import text
from boardodds.render.findings import findings, tournament_findings
from boardodds.render.outputs import Picture, Report
from boardodds.render.page import fill
from boardodds.render.rendering import render
from boardodds.render.sheets import Sheet
from boardodds.results.base import Result
from boardodds.results.catalog import Document
from boardodds.results.comparison import Comparison
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.odds import Odds
from boardodds.results.table import printable
from boardodds.results.tournament import Tournament
from boardodds.results.transcript import Transcript
from boardodds.results.transitions import Transitions

_MOST_ROWS, _MOST_LINES, _MOST_CASES = 25, 200, 12


def notebook_html(value: object) -> str:
    name = value.name if isinstance(value, Game) else getattr(value, "game", None) or type(value).__name__
    parts: dict[str, Any] = dict.fromkeys(("frame", "sentences", "image", "listing", "sheet"))
    spec = None
    with suppress(BoardOddsError):  # no chart fits this result
        spec = _chart(value)
    if spec:
        parts |= {"image": base64.b64encode(render(spec, "svg")).decode(), "caption": spec["description"]}
    if isinstance(value, Report):
        parts["frame"] = value.html
    elif isinstance(value, Odds | Comparison):
        parts["sentences"] = findings(cases_of(value))
    elif isinstance(value, Tournament):
        parts["sentences"] = tournament_findings({"": value})
    if isinstance(value, Document | Transcript):
        lines = value.lines() if isinstance(value, Transcript) else value.yaml.splitlines()
        parts["listing"] = "\n".join(map(printable, lines[:_MOST_LINES] + ["…"] * (len(lines) > _MOST_LINES)))
    elif isinstance(value, Result) and not (spec or parts["frame"]):
        parts["sheet"] = Sheet.from_table("", value.table(), most=_MOST_ROWS)
    return fill("notebook.html", title=text(str(name), 80), **parts)


def _chart(value: object) -> charts.Spec | None:
    match value:
        case Game():
            return charts.bare_board(value, width=560)
        case Picture():
            return value.spec
        case Odds() | Comparison() if len(cases := cases_of(value)) <= _MOST_CASES:
            if cases[0].odds.finish is None:
                return charts.landings(cases, top=12)
            return charts.length(cases) if len(cases) == 1 else charts.compare(cases)
        case Transitions():
            flows = [charts.StepCase.of(value)]
            return (
                charts.matrix(flows, width=560)
                if len(value.origins) > 1
                else charts.transitions(flows, value.origins[0])
            )
        case Impact():
            return charts.impact({"": value}, added=not value.jumps)
        case Tournament():
            return charts.tournament({"": value})
        case Income():
            return charts.income({"": value})
    return None
