"""Drawing results that are already at hand. None means that a result is not of the chart's kind."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from boardodds.present.scores import in_seat_table
from boardodds.render import charts
from boardodds.render.charts import Case, Spec, StepCase
from boardodds.render.charts.style import WIDTH
from boardodds.render.report import Draw
from boardodds.results.base import Result
from boardodds.results.matchups import Matchups
from boardodds.results.transitions import Transitions


def alone(sort: type[Result], draw: Callable[..., Spec]) -> Callable[[Result], Draw | None]:
    """For a chart that takes its results by label."""
    return lambda result: partial(draw, {"": result}) if isinstance(result, sort) else None


def counters(cases: Sequence[Case], *, width: float = WIDTH, counter: str | None = None) -> Spec:
    is_seated = any(in_seat_table(case.odds) and not case.odds.reach for case in cases)
    return (charts.seat_counters if is_seated else charts.counters)(cases, width=width, counter=counter)


def one_row(result: Result) -> Draw | None:
    if isinstance(result, Transitions) and len(result.origins) == 1:
        return partial(charts.transitions, [StepCase.of(result)], result.origins[0])
    return None


def every_row(result: Result) -> Draw | None:
    if isinstance(result, Transitions) and len(result.origins) > 1:
        return partial(charts.matrix, [StepCase.of(result)])
    return None


def matchups(result: Result) -> Draw | None:
    return partial(charts.matchups, result) if isinstance(result, Matchups) else None
