"""The sections of a report that are more than one chart: they have pickers, or tables."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError, counted
from boardodds.phrases import phrase
from boardodds.present import impact as impact_blocks
from boardodds.present import income as income_blocks
from boardodds.present import matchups as matchup_blocks
from boardodds.present.blocks import View
from boardodds.present.wording import place_label
from boardodds.render import charts
from boardodds.render.charts import Spec, StepCase
from boardodds.render.charts.cases import by_label
from boardodds.render.charts.impact import NO_IMPACT
from boardodds.render.charts.lettering import distinct
from boardodds.render.charts.tournaments import parts_of
from boardodds.render.report import Draw, Figure, Section
from boardodds.reports.figures import tournament_tables
from boardodds.reports.setups import Setup
from boardodds.reports.study import Study
from boardodds.reports.suits import has_impact
from boardodds.reports.tournaments import shared_rules

_MOMENTS = (1, 2, 3, 5, 10, 20)  # the turns after which the board is shown
_CYCLE_SECONDS = 5


def players(study: Study) -> Section:
    tables = study.by_players()
    tables = [table for table in tables if table[-1].odds.length] or tables
    return _by_rules((table[0].label, partial(charts.players, [table])) for table in tables)


def matchups(study: Study) -> Section:
    """Under the first set of rules."""
    result, games = study.matchups(study.setups[0]), {setup.game for setup in study.setups}
    notes = ["Policies are matched under the first set of rules."] if len(games) > 1 else []
    figure = Figure.of({"": partial(charts.matchups, result)})
    return Section([figure], list(matchup_blocks.tables(result)), notes=notes)


def pieces_on_board(study: Study) -> Draw | None:
    """The position from which play begins, if the game has several pieces. Nothing is solved for it."""
    if not all(setup.game.rules.pieces for setup in study.setups):
        return None
    cases = [
        (setup.label, setup.game, [setup.game.place_numbers(seat.split("+")) for seat in setup.start])
        for setup in study.setups
    ]
    return partial(charts.position, cases)


def board(study: Study) -> Section:
    def drawn(setup: Setup, by: str = "rest", **asked: Any) -> Draw:
        case = study.case(setup.seated(1), still=True, **asked)
        return partial(charts.board, [replace(case, simulated=None) if case.exact else case], by=by)

    if pieces := pieces_on_board(study):
        return Section([Figure.of({"": pieces})])
    if len(study.rule_sets) > 1:
        return _by_rules((setup.label, drawn(setup)) for setup in study.rule_sets)
    (setup,), (case,) = study.rule_sets, study.solos()
    choices = {}
    if places := case.odds.places:
        first = next(iter(places.values()))
        choices["Where a token rests"] = drawn(setup)
        choices["Share of all arrivals"] = drawn(setup, "arrival_share")
        if first.turn_end is not None:
            choices["Where turns end"] = drawn(setup, "turn_end")
        if first.hit is not None:
            choices["Chance of ever arriving"] = drawn(setup, "hit")
    is_quick = not setup.game.rules.is_more_than_a_race  # each moment is another solve or run
    if (is_quick and len(setup.game.places) <= limits.REPORT_PLACES) or not choices:
        moments = _MOMENTS if choices else _MOMENTS[3:] + _MOMENTS[:3]
        choices |= {f"After {counted(n, 'turn')}": drawn(setup, after_turns=n) for n in moments}
    return Section([Figure.of(choices, "Show")])


def landings(study: Study) -> Section:
    cases = [case for case in study.solos() if case.odds.places] or study.solos()
    if len(cases) > 1:
        return _by_rules((case.label, partial(charts.landings, [case])) for case in cases)
    whole = partial(charts.landings, cases)
    return Section([Figure.of({"In the board’s order": whole, "The top 20": partial(whole, top=20)}, "Show")])


def transitions(study: Study) -> Section:
    steps, notes = _steps(study)
    choices = {label: partial(charts.transitions, steps, place) for label, place in _origins(steps).items()}
    return Section([Figure.of(choices, "From")], notes=notes)


def matrix(study: Study) -> Section:
    steps, notes = _steps(study)
    section = _by_rules((one.label, partial(charts.matrix, [replace(one, observed=None)])) for one in steps)
    return replace(section, notes=notes)


def graph(study: Study) -> Section:
    steps, notes = _steps(study)
    first, origins = replace(steps[0], observed=None), _origins(steps)
    focuses = [None, *origins.values()]
    together = cache(lambda width: list(charts.graphs([first], focuses, width=width)))

    def focused(place: str | None, width: float) -> Spec:
        return together(width)[focuses.index(place)]

    choices = {"Every step": partial(focused, None)}
    if first.game and first.game.endless:
        setup = next(setup for setup in study.rule_sets if setup.game is first.game)
        toured = study.steps([setup], observe=False, cycle=True, time_limit=_CYCLE_SECONDS)
        choices["The likeliest full cycle"] = partial(charts.graph, toured)
    choices |= {label: partial(focused, place) for label, place in origins.items()}
    return Section([Figure.of(choices, "Focus")], notes=notes)


def impact(study: Study) -> Section:
    setups, notes = _small([s for s in study.rule_sets if has_impact(s.game)] or study.rule_sets[:1])
    results = study.impacts(setups, existing_only=False)
    results = {label: result for label, result in results.items() if result.finish != 0} or results
    own = {label: partial(charts.impact, {"": r}, added=False) for label, r in results.items() if r.has_parts}
    new = {label: partial(charts.impact, {"": r}, jumps=False) for label, r in results.items() if r.added}
    if not (own or new):
        raise BoardOddsError(NO_IMPACT, "Leave out the section impact.")
    first, *others = results.values()
    blocks = [] if others else list(impact_blocks.tables(first, View(full=True)))
    return Section([Figure.of(choices, "Rules") for choices in (own, new) if choices], blocks, notes=notes)


def income(study: Study) -> Section:
    results = study.incomes([s for s in study.rule_sets if s.game.file.economy] or study.rule_sets[:1])
    first, *others = results.values()
    blocks = [] if others else list(income_blocks.groups(first))
    return Section([Figure.of({"": partial(charts.income, results)})], blocks, income_blocks.findings(first))


def tournament(study: Study) -> Section:
    results, choices = study.tournaments(), defaultdict[str, dict[str, Draw]](dict)
    if len(results) > 1:
        choices["wins"]["All of them"] = partial(charts.tournament, results, rules=shared_rules(study.played))
    for (label, result), played in zip(results.items(), study.played, strict=True):
        for part in parts_of(result):
            rules = shared_rules([played])
            choices[part][label] = partial(charts.tournament, {"": result}, part=part, rules=rules)
    figures = [Figure.of(each, "Tournament") for each in choices.values()]
    return Section(figures, list(tournament_tables(results)))


def _by_rules(choices: Iterable[tuple[str, Draw]]) -> Section:
    return Section([Figure.of(by_label(choices), "Rules")])


def _small(setups: Sequence[Setup]) -> tuple[list[Setup], list[str]]:
    """Those that get the larger pictures, and a note if there are too many."""
    small = [setup for setup in setups if len(setup.game.places) <= limits.REPORT_PLACES]
    if not small:
        cause = f"a report draws this for boards of up to {limits.REPORT_PLACES} places"
        raise LimitError(cause, phrase("Use {chart()}."))
    note = f"Steps and jumps are drawn for the first {limits.REPORT_MAPS} sets of rules."
    return small[: limits.REPORT_MAPS], [note] if len(small) > limits.REPORT_MAPS else []


def _steps(study: Study) -> tuple[list[StepCase], list[str]]:
    """Those of the sets of rules that are played on the first one's places."""
    setups, notes = _small(study.rule_sets)
    alike = [setup for setup in setups if setup.game.places == setups[0].game.places]
    return study.steps(alike, observe=len(alike) == 1), notes


def _origins(cases: Sequence[StepCase]) -> dict[str, str]:
    """The busiest places that play leaves from, by label, in the board's order."""
    steps = cases[0].steps
    used = [n for n, place in enumerate(steps.origins) if place not in steps.unreached]
    busiest = sorted(sorted(used, key=lambda n: -steps.frequency[n])[: limits.REPORT_CHOICES])
    labels = distinct(place_label(steps.places[n], steps.names[n]) for n in busiest)
    return dict(zip(labels, (steps.places[n] for n in busiest), strict=True))
