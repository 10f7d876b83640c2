"""Games and results in a notebook. A chart is a still image, so it needs no script and no network."""

from __future__ import annotations

import base64
from contextlib import suppress
from itertools import takewhile

from boardodds.errors import BoardOddsError
from boardodds.game.model import Game
from boardodds.present import present
from boardodds.present.blocks import Block, Bullets, Grid, Sentence, Tiles, Title
from boardodds.present.comparison import versions_of
from boardodds.present.findings import findings
from boardodds.render import charts
from boardodds.render.charts.cases import cases_of
from boardodds.render.outputs import Picture, Report
from boardodds.render.page import fill
from boardodds.render.rendering import render
from boardodds.results.base import Result
from boardodds.results.comparison import Comparison
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.odds import Odds
from boardodds.results.table import Table
from boardodds.results.tournament import Tournament
from boardodds.results.transitions import Transitions

_MOST_CASES = 12


def notebook_html(value: object) -> str:
    """The chart comes after the title, the tiles and the findings."""
    blocks = _blocks(value)
    above = list(takewhile(lambda block: isinstance(block, Title | Sentence | Tiles), blocks))
    below = blocks[len(above) :]
    if isinstance(value, Odds | Comparison):
        above.append(Bullets("", findings(versions_of(value))))
    spec = None
    with suppress(BoardOddsError):  # no chart fits this result
        spec = _chart(value)
    return fill(
        "notebook.html",
        report=value if isinstance(value, Report) else None,
        above=above,
        image=spec and base64.b64encode(render(spec, "svg")).decode(),
        caption=spec and spec["description"],
        below=below,
    )


def _blocks(value: object) -> list[Block]:
    match value:
        case Game():
            return [Title(value.name)]
        case Table():
            return [Grid.from_table(value)]
        case Result() if not isinstance(value, Picture | Report):
            return present(value)
    return []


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
