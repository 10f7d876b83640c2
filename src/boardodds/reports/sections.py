"""What goes into each section of a report."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from importlib import metadata
from typing import Any

from boardodds.errors import BoardOddsError, LimitError, counted, quote, suggest
from boardodds.phrases import phrase
from boardodds.render import charts
from boardodds.render.charts import Case, Spec, StepCase
from boardodds.render.charts.cases import capital, subject
from boardodds.render.charts.specs import distinct, text
from boardodds.render.charts.tournaments import parts_of
from boardodds.render.findings import (
    findings,
    headlines,
    income_findings,
    tournament_findings,
    tournament_headlines,
)
from boardodds.render.report import SECTIONS, Contents, Figure, Section
from boardodds.render.sheets import impact_sheets, income_sheet, odds_sheets, tournament_sheets
from boardodds.render.wording import place_label
from boardodds.reports import kinds
from boardodds.reports.reproducing import command_of, files_of
from boardodds.reports.study import Setup, Study
from boardodds.results.table import printable
from boardodds.results.tournament import Tournament

_WIDTH = 712
_MOMENTS = (1, 2, 3, 5, 10, 20)  # the turns after which the board is shown
_MOST_PLACES = 150  # in a picker
_MOST_MAPS = 6  # sets of rules that get the larger pictures
_LARGEST_BOARD = 500  # for the pictures whose cost grows with its square
_CYCLE_SECONDS = 5
_TELLING = ("players", "board", "holds", "counters", "impact", "income")  # their titles are findings too


def contents(study: Study, names: Sequence[str]) -> Contents:
    """Without `names`, a section that does not suit the game is passed over. A named one is refused."""
    writer, sections = _Writer(study), []
    tournaments = study.played  # first, so that a mistake in their options is never passed over
    study.store()
    for name in names or writer.suited():
        try:
            sections.append(writer.section(name))
        except BoardOddsError as error:
            if names:
                raise
            if isinstance(error, LimitError):
                writer.notes.append(printable(f"The section {name} is left out: {error.cause}."))
    cases, first = study.cases(), study.setups[0].game
    told = [said for section in sections for said in _told(section, cases)]
    played = kinds.tournaments(study) if tournaments else {}
    one_game = len({setup.game.name for setup in study.setups}) == 1
    return Contents(
        title=text(first.name, 120)
        if one_game
        else counted(len(study.stored) or len(cases), "stored run" if study.stored else "game"),
        about=text(first.file.about or "", 400)
        * (one_game and not first.origin.variants and not study.stored),
        setting=_setting(cases, len(played)),
        headlines=tournament_headlines(list(played.values())) if played else headlines(cases),
        findings=[*tournament_findings(played), *findings(cases), *told],
        sections=sections,
        command=command_of(study, names),
        seeds=study.seeds,
        assumptions=_assumptions(cases, list(played.values())),
        files=files_of(study),
        version=metadata.version("boardodds"),
        notes=list(dict.fromkeys(writer.notes)),
    )


def _assumptions(cases: Sequence[Case], played: Sequence[Tournament]) -> list[str]:
    """Those that every set of rules shares, and those that every tournament does."""
    each = [[said for odds in case.results for said in odds.assumptions] for case in cases]
    shared = [said for said in each[0] if all(said in other for other in each)]
    shared += [
        f"in a tournament, {said}"
        for result in played[:1]
        for said in result.assumptions
        if said not in shared and all(said in other.assumptions for other in played)
    ]
    return [capital(text(said, 400)) + "." for said in list(dict.fromkeys(shared))[:40]]


def section_names(chosen: Iterable[str] | str | None) -> list[str]:
    given = [chosen] if isinstance(chosen, str) else chosen or []
    names = [name.strip() for names in given for name in str(names).split(",")]
    if unknown := [name for name in names if name not in SECTIONS]:
        raise BoardOddsError(f"there is no section {quote(unknown[0])}", suggest(unknown[0], SECTIONS))
    return list(dict.fromkeys(names))


def _told(section: Section, cases: Sequence[Case]) -> list[str]:
    """What a section adds to `findings`."""
    odds = cases[0].odds
    repeats = {"board": odds.finish is None, "players": odds.players > 1}
    if len(cases) > 1 or section.name not in _TELLING or repeats.get(section.name):
        return []
    alone = " (for one token alone)" * (odds.players > 1 and odds.finish is not None)
    return [*(f"{figure.first['description']}{alone}." for figure in section.figures), *section.findings]


class _Writer:
    def __init__(self, study: Study) -> None:
        self.study, self.setups = study, study.rule_sets
        self.notes: list[str] = []

    def suited(self) -> list[str]:
        names = {"findings", "tables", "rules", *(k for s in self.setups for k in kinds.kinds_for(s.game))}
        if len(self.study.setups) > 1 and "length" in names:
            names.add("compare")
        if self.study.played:
            names.add("tournament")
        return [name for name in SECTIONS if name in names]

    def section(self, name: str) -> Section:
        if name in ("findings", "rules"):
            return Section(name)
        if name == "tables":
            return Section(name, sheets=list(odds_sheets(self.study.cases(), self.study.solos())))
        if write := getattr(self, f"_{name}", None):
            return write()
        return Section(name, [Figure({"": kinds.KINDS[name](self.study, _WIDTH)})])

    def _each(self, setups: Sequence[Setup], draw: Callable[[Setup], Spec]) -> Figure:
        """A chart for each set of rules, under one picker."""
        return Figure(
            dict(zip(distinct((s.label for s in setups), 70), map(draw, setups), strict=True)), "Rules"
        )

    def _suiting(self, kind: str) -> list[Setup]:
        """The sets of rules that a chart suits; if none, the first, so that it can say why."""
        return [setup for setup in self.setups if kind in kinds.kinds_for(setup.game)] or self.setups[:1]

    def _small(self, setups: Sequence[Setup]) -> list[Setup]:
        if small := [setup for setup in setups if len(setup.game.places) <= _LARGEST_BOARD]:
            if len(small) > _MOST_MAPS:
                self.notes.append(f"Steps and jumps are drawn for the first {_MOST_MAPS} sets of rules.")
            return small[:_MOST_MAPS]
        raise LimitError(
            f"a report draws this for boards of up to {_LARGEST_BOARD} places", phrase("Use {chart()}.")
        )

    def _players(self) -> Section:
        if len(self.setups) == 1 or all(setup.game.endless for setup in self.setups):
            return Section("players", [Figure({"": kinds.players(self.study, _WIDTH)})])
        tables = [table for table in self.study.by_players() if table[-1].odds.length]
        labels = distinct((table[0].label for table in tables), 70)
        specs = [charts.players([table], width=_WIDTH) for table in tables] or [
            kinds.players(self.study, _WIDTH)
        ]
        return Section("players", [Figure(dict(zip(labels, specs, strict=True)), "Rules")])

    def _board(self) -> Section:
        def draw(setup: Setup, by: str = "rest", **asked: Any) -> Spec:
            case = self.study.case(setup.seated(1), still=True, **asked)
            return charts.board([replace(case, simulated=None) if case.exact else case], width=_WIDTH, by=by)

        if len(self.setups) > 1:
            return Section("board", [self._each(self.setups, draw)])
        (setup,), (case,) = self.setups, self.study.solos()
        choices = {}
        if places := case.odds.places:
            choices = {
                "Where a token rests": draw(setup),
                "Share of all arrivals": draw(setup, "arrival_share"),
            }
            first = next(iter(places.values()))
            optional = {"turn_end": "Where turns end", "hit": "Chance of ever arriving"}
            choices |= {
                label: draw(setup, by) for by, label in optional.items() if getattr(first, by) is not None
            }
        if len(setup.game.places) <= _LARGEST_BOARD or not choices:
            moments = _MOMENTS if choices else _MOMENTS[3:] + _MOMENTS[:3]
            choices |= {f"After {counted(n, 'turn')}": draw(setup, after_turns=n) for n in moments}
        return Section("board", [Figure(choices, "Show")])

    def _landings(self) -> Section:
        cases = self.study.solos()
        drawn = [case for case in cases if case.odds.places] or cases
        choices = {
            label: charts.landings([case], width=_WIDTH)
            for label, case in zip(distinct((c.label for c in drawn), 70), drawn, strict=True)
        }
        if len(drawn) == 1:
            choices = {
                "In the board’s order": choices.popitem()[1],
                "The top 20": charts.landings(drawn, width=_WIDTH, top=20),
            }
        return Section("landings", [Figure(choices, "Show" if len(drawn) == 1 else "Rules")])

    @cached_property
    def flows(self) -> list[StepCase]:
        """Those of the sets of rules that are played on the first one's places."""
        setups = self._small(self.setups)
        alike = [setup for setup in setups if setup.game.places == setups[0].game.places]
        return self.study.flows(alike, observe=len(alike) == 1)

    @cached_property
    def origins(self) -> dict[str, str]:
        """The busiest places that play leaves from, by label, in the board's order."""
        steps = self.flows[0].steps
        used = [n for n, place in enumerate(steps.origins) if place not in steps.unreached]
        busiest = sorted(sorted(used, key=lambda n: -steps.frequency[n])[:_MOST_PLACES])
        labels = distinct(place_label(steps.places[n], steps.names[n]) for n in busiest)
        return dict(zip(labels, (steps.places[n] for n in busiest), strict=True))

    def _transitions(self) -> Section:
        choices = {
            label: charts.transitions(self.flows, place, width=_WIDTH)
            for label, place in self.origins.items()
        }
        return Section("transitions", [Figure(choices, "From")])

    def _matrix(self) -> Section:
        labels = distinct((flow.label for flow in self.flows), 70)
        specs = (charts.matrix([replace(flow, observed=None)], width=_WIDTH - 60) for flow in self.flows)
        return Section("matrix", [Figure(dict(zip(labels, specs, strict=True)), "Rules")])

    def _graph(self) -> Section:
        flow = replace(self.flows[0], observed=None)
        specs = list(charts.graphs([flow], [None, *self.origins.values()], width=_WIDTH))
        choices = {"Every step": specs[0]}
        if flow.game and flow.game.endless:
            setup = next(setup for setup in self.setups if setup.game is flow.game)
            toured = self.study.flows([setup], observe=False, cycle=True, time_limit=_CYCLE_SECONDS)
            choices["The likeliest full cycle"] = charts.graph(toured, width=_WIDTH)
        return Section("graph", [Figure(choices | dict(zip(self.origins, specs[1:], strict=True)), "Focus")])

    def _impact(self) -> Section:
        setups = self._small(self._suiting("impact"))
        results = kinds.impacts(self.study, setups, existing_only=False)
        rules = dict(zip(results, (kinds.shared_rules([setup]) for setup in setups), strict=True))
        results = {label: result for label, result in results.items() if result.finish != 0} or results
        own = {
            label: charts.impact({"": r}, width=_WIDTH, added=False, rules=rules[label])
            for label, r in results.items()
            if r.jumps
        }
        new = {
            label: charts.impact({"": r}, width=_WIDTH - 40, jumps=False, rules=rules[label])
            for label, r in results.items()
            if r.added
        }
        figures = [Figure(choices, "Rules") for choices in (own, new) if choices]
        if not figures:
            raise BoardOddsError("this game has no jumps to draw", "Leave out the section impact.")
        sheets = [sheet for result in results.values() for sheet in impact_sheets(result)]
        return Section("impact", figures, sheets if len(results) == 1 else ())

    def _income(self) -> Section:
        results = kinds.incomes(self.study, self._suiting("income"))
        sheets = list(map(income_sheet, results.values())) if len(results) == 1 else []
        rules = kinds.shared_rules(self._suiting("income"))
        figure = Figure({"": charts.income(results, width=_WIDTH, rules=rules)})
        return Section("income", [figure], sheets, income_findings(next(iter(results.values()))))

    def _tournament(self) -> Section:
        results, choices = kinds.tournaments(self.study), defaultdict[str, dict[str, Spec]](dict)
        if len(results) > 1:
            choices["wins"]["All of them"] = kinds.tournament(self.study, _WIDTH)
        for (label, result), match in zip(results.items(), self.study.played, strict=True):
            for part in parts_of(result):
                rules = kinds.shared_rules([match])
                choices[part][label] = charts.tournament({"": result}, width=_WIDTH, part=part, rules=rules)
        figures = [Figure(each, "Tournament") for each in choices.values()]
        return Section("tournament", figures, list(tournament_sheets(results)))


def _setting(cases: Sequence[Case], tournaments: int) -> str:
    """What the title leaves unsaid."""
    rules = subject(cases, seats=cases[0].odds.finish is not None)
    methods = " and ".join(dict.fromkeys(odds.method for case in cases for odds in case.results))
    said = [rules] * (rules != f"{cases[0].odds.game}.") + [f"{len(cases)} sets of rules."] * (len(cases) > 1)
    if tournaments:
        played = "the tournament is" if tournaments == 1 else f"the {tournaments} tournaments are"
        return " ".join([*said, f"The board’s figures are {methods}, and {played} simulated."])
    return " ".join([*said, f"Figures are {methods}."])
