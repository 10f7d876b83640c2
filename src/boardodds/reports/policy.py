"""Best play in a chart or a report."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace
from functools import partial

from boardodds.errors import LimitError
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.present.blocks import View
from boardodds.present.policy import remarks, tables
from boardodds.present.wording import capital
from boardodds.render.charts.cases import by_label
from boardodds.render.charts.policy import policy as policy_chart
from boardodds.render.report import Draw, Figure, Section
from boardodds.reports.setups import Setup
from boardodds.reports.study import Study
from boardodds.results.policy import BestPolicy

_FINDINGS = 4


def chart(study: Study) -> Draw:
    return partial(policy_chart, _each(study.setups, unasked=False))


def section(study: Study) -> Section:
    """The tables are those of the first set of rules."""
    solved = _each(study.setups, unasked=True)
    charts = {label: partial(policy_chart, {label: each}) for label, each in solved.items()}
    _, first = next(iter(solved.values()))
    return Section(
        [Figure.of(charts, "Rules")],
        blocks=list(tables(first, View(full=True))),
        findings=[capital(said) + "." for said in list(remarks(first))[:_FINDINGS]],
    )


def _each(setups: list[Setup], unasked: bool) -> dict[str, tuple[Game, BestPolicy]]:
    return by_label((setup.label, (setup.game, _solved(setup, unasked))) for setup in setups)


def _solved(setup: Setup, unasked: bool) -> BestPolicy:
    """A table that is too large gives way to one seat alone. A report spends less on a game that does not
    use `best` anyway.
    """
    from boardodds.analysis.policy import policy  # it loads Numba

    options = setup.asking()
    question = ask(setup.game, options)
    if "best" not in question.policies or (question.players > 2 and options.policy is None):
        options = replace(options, policy=None)
    if unasked and not question.needs_best_play:
        options = replace(options, max_states=setup.most_states)
    if question.players > 1:
        with suppress(LimitError):
            return policy(setup.game, options)
    return policy(setup.game, replace(setup.seated(1).asking(), policy=None, max_states=options.max_states))
