"""One chart, asked for by its kind: of a game, of stored runs, or of a result at hand."""

from __future__ import annotations

import inspect
from collections.abc import Collection, Mapping
from functools import partial
from typing import Any

from boardodds.errors import BoardOddsError, listing, quote, suggest
from boardodds.game.loading import GameSource
from boardodds.phrases import Option, phrase
from boardodds.render.charts import Spec
from boardodds.render.charts.cases import cases_of
from boardodds.render.report import Draw
from boardodds.reports.kinds import KINDS, Kind, takers
from boardodds.reports.study import Study
from boardodds.results.base import Result
from boardodds.results.comparison import Comparison
from boardodds.results.odds import Odds


def chart_spec(name: str, subject: GameSource | Result | None, given: Mapping[str, Any], width: int) -> Spec:
    options = {option: value for option, value in given.items() if value is not None}
    kind = _checked(name, options)
    if isinstance(subject, Result):
        return _of_result(name, subject, options)(width=width)
    own = {option: options.pop(option) for option in kind.options if option in options}
    study = Study.of(subject, options, plays=name == "tournament")
    spec = kind.prepare(study, **own)(width=width)
    study.store()
    return spec


def _checked(name: str, options: Collection[str]) -> Kind:
    """Refuse an unknown kind, and an option that it would ignore."""
    if name not in KINDS:
        raise BoardOddsError(f"there is no chart {quote(name)}", suggest(name, KINDS))
    for option in options:
        if (others := takers(option)) and name not in others:
            cause = phrase("{option} does nothing for the chart {kind}", option=Option(option), kind=name)
            raise BoardOddsError(cause, f"It is for: {listing(others)}.")
    if name == "tournament" and (unused := [option for option in ("rolls", "start") if option in options]):
        cause = phrase("{unused} does nothing for the chart tournament", unused=Option(unused[0]))
        raise BoardOddsError(cause, phrase("Use {games} or {position}."))
    return KINDS[name]


def _of_result(name: str, result: Result, options: Mapping[str, Any]) -> Draw:
    """A chart of figures that are already at hand."""
    kind = KINDS[name]
    draw: Draw | None = None
    if kind.of_cases and isinstance(result, Odds | Comparison):
        draw = partial(kind.of_cases, cases_of(result))
    elif kind.of_result:
        draw = kind.of_result(result)
    if draw is None:
        cause = f"the chart {name} cannot be drawn from a {type(result).__name__}"
        raise BoardOddsError(cause, "Give the game.")
    if unused := [option for option in options if option not in inspect.signature(draw).parameters]:
        raise BoardOddsError(f"a result is drawn as it is, without {listing(unused)}", "Give the game.")
    return partial(draw, **options)
