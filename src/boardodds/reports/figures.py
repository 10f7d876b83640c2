"""A report's tiles, findings and tables, from the presenters."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from boardodds import limits
from boardodds.present import comparison, odds, places, tournament
from boardodds.present.blocks import Block, Sentence, Tiles, View
from boardodds.present.comparison import Version
from boardodds.present.findings import findings
from boardodds.present.wording import ERRORS_AND_INTERVALS
from boardodds.render.charts.cases import Case, labels_of
from boardodds.render.charts.tournaments import finding_of, parts_of
from boardodds.results.tournament import Tournament


def tiles_of(cases: Sequence[Case], played: Mapping[str, Tournament]) -> Tiles:
    if played:
        return tournament.tiles(list(played.values()))
    return odds.tiles(cases[0].odds, _view(cases)) if len(cases) == 1 else comparison.tiles(_versions(cases))


def findings_of(cases: Sequence[Case], played: Mapping[str, Tournament]) -> list[str]:
    """A tournament's findings are its charts' titles. Of several tournaments, only who wins each."""
    said = []
    for label, result in list(played.items())[: limits.REPORT_TOURNAMENTS]:
        if len(played) == 1:
            said += [f"{finding_of(result, part)}." for part in parts_of(result)]
        else:
            said.append(f"{finding_of(result, 'trade' if result.trade else 'wins')} ({label}).")
    return [*said, *findings(_versions(cases))]


def tables_of(cases: Sequence[Case], solos: Sequence[Case]) -> Iterator[Block]:
    """`solos` are the same rules with one token alone on the board."""
    view = _view(cases)
    if len(cases) > 1:
        yield from comparison.tables(_versions(cases), view)
    else:
        (case,) = cases
        yield from odds.summary(case.results[-1], replace(view, exact=case.exact if case.simulated else None))
        if case.simulated:
            yield Sentence(f"{ERRORS_AND_INTERVALS}. The tables below are {case.odds.method}.", "aside")
        yield from odds.sections(case.odds, view)
    if len(solos) != 1:
        yield from comparison.rests(_versions(solos))
        return
    (solo,) = solos
    if len(cases) > 1 or not cases[0].odds.places:
        yield from places.tables(solo.odds, view)
    if solo.exact and solo.simulated:
        yield from comparison.rests(
            [Version("Exact", solo.exact, None), Version("Simulated", None, solo.simulated)]
        )


def tournament_tables(played: Mapping[str, Tournament]) -> Iterator[Block]:
    """All about one tournament; or of several, who wins each."""
    for label, result in played.items():
        if len(played) == 1:
            yield from tournament.tables(result)
        else:
            yield from tournament.wins(result, label)


def _versions(cases: Sequence[Case]) -> list[Version]:
    labelled = zip(labels_of(cases), cases, strict=True)
    return [replace(case, label=label) for label, case in labelled]


def _view(cases: Sequence[Case]) -> View:
    counters = any(not case.game or case.game.rules.counters for case in cases)
    return View(full=True, counters=counters)
