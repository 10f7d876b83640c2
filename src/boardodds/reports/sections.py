"""What goes into each section of a report."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from importlib import metadata

from boardodds.errors import BoardOddsError, LimitError, counted, quote, suggest
from boardodds.present.scores import in_seat_table
from boardodds.present.wording import capital, in_common
from boardodds.render.charts import Case
from boardodds.render.charts.captions import subject
from boardodds.render.charts.lettering import text
from boardodds.render.report import Contents, Figure, Section
from boardodds.reports.figures import findings_of, tables_of, tiles_of
from boardodds.reports.kinds import KINDS
from boardodds.reports.reproducing import reproduced
from boardodds.reports.study import Study
from boardodds.results.table import printable
from boardodds.results.tournament import Tournament

_OWN = {  # the sections that are no kind of chart
    "findings": ("Findings", ""),
    "tables": ("Tables", ""),
    "rules": ("Rules", "All that is needed to make this report again."),
}


def _in_order() -> list[str]:
    return ["findings", *KINDS, "tables", "rules"]


def contents(study: Study, names: Sequence[str]) -> Contents:
    """Without `names`, a section that does not suit the game is passed over. A named one is refused."""
    tournaments = study.played  # first, so that a mistake in their options is never passed over
    study.store()
    sections, notes, left_out = [], list[str](), defaultdict[str, list[str]](list)
    for name in names or _suited(study):
        try:
            sections.append(_section(study, name))
            notes += sections[-1].notes
        except BoardOddsError as error:
            if names:
                raise
            if isinstance(error, LimitError):
                left_out[error.cause].append(name)
    for cause, missing in left_out.items():
        which = f"section {missing[0]} is" if len(missing) == 1 else f"sections {', '.join(missing)} are"
        notes.append(printable(f"The {which} left out: {cause}."))
    cases, first = study.cases(), study.setups[0].game
    told = [said for section in sections for said in _told(section, cases)]
    played = study.tournaments() if tournaments else {}
    if len({setup.game.name for setup in study.setups}) == 1:
        title = text(first.name, 120)
        about = "" if first.origin.variants else text(first.file.about or "", 400)
    else:
        title = counted(len(study.stored), "stored run") if study.stored else counted(len(cases), "game")
        about = ""
    command, files = reproduced(study, names)
    return Contents(
        title=title,
        about=about,
        setting=_setting(cases, len(played)),
        tiles=tiles_of(cases, played),
        findings=[*findings_of(cases, played), *told],
        sections=sections,
        command=command,
        seeds=study.seeds,
        assumptions=_assumptions(cases, list(played.values())),
        files=files,
        version=metadata.version("boardodds"),
        notes=list(dict.fromkeys(notes)),
    )


def _assumptions(cases: Sequence[Case], played: Sequence[Tournament]) -> list[str]:
    """Those that every set of rules shares, and those that every tournament does."""
    shared = in_common([[said for odds in case.results for said in odds.assumptions] for case in cases])
    if played:
        of_money = in_common([result.assumptions for result in played])
        shared += [f"in a tournament, {said}" for said in of_money if said not in shared]
    return [capital(text(said, 400)) + "." for said in list(dict.fromkeys(shared))[:40]]


def section_names(chosen: Iterable[str] | str | None) -> list[str]:
    given = [chosen] if isinstance(chosen, str) else chosen or []
    names = [name.strip() for names in given for name in str(names).split(",")]
    if unknown := [name for name in names if name not in _in_order()]:
        raise BoardOddsError(f"there is no section {quote(unknown[0])}", suggest(unknown[0], _in_order()))
    return list(dict.fromkeys(names))


def _told(section: Section, cases: Sequence[Case]) -> list[str]:
    """What a section adds to `findings`."""
    odds = cases[0].odds
    repeats = {"board": odds.finish is None, "players": odds.players > 1}
    if len(cases) > 1 or section.name in _OWN or not KINDS[section.name].tells or repeats.get(section.name):
        return []
    is_seated = KINDS[section.name].seated or (section.name == "counters" and in_seat_table(odds))
    alone = " (for one token alone)" if odds.players > 1 and odds.finish is not None and not is_seated else ""
    return [*(f"{figure.first['description']}{alone}." for figure in section.figures), *section.findings]


def _suited(study: Study) -> list[str]:
    names = {name for name, kind in KINDS.items() if any(kind.suits(s.game) for s in study.setups)}
    if len(study.setups) == 1:
        names.discard("compare")
    if study.played:
        names.add("tournament")
    return [name for name in _in_order() if name in names or name in _OWN]


def _section(study: Study, name: str) -> Section:
    if name in _OWN:
        heading, guide = _OWN[name]
        section = Section(blocks=list(tables_of(study.cases(), _solos(study))) if name == "tables" else [])
    else:
        kind = KINDS[name]
        heading, guide = kind.heading, kind.guide
        section = kind.section(study) if kind.section else Section([Figure.of({"": kind.prepare(study)})])
    return replace(section, name=name, heading=heading, guide=guide)


def _solos(study: Study) -> list[Case]:
    """None where best play alone would take a large solve."""
    try:
        return study.solos()
    except LimitError:
        return []


def _setting(cases: Sequence[Case], tournaments: int) -> str:
    """What the title leaves unsaid."""
    rules = subject(cases, seats=cases[0].odds.finish is not None)
    methods = " and ".join(dict.fromkeys(odds.method for case in cases for odds in case.results))
    said = [] if rules == f"{cases[0].odds.game}." else [rules]
    if len(cases) > 1:
        said.append(f"{len(cases)} sets of rules.")
    if tournaments:
        played = "the tournament is" if tournaments == 1 else f"the {tournaments} tournaments are"
        return " ".join([*said, f"The board’s figures are {methods}, and {played} simulated."])
    return " ".join([*said, f"Figures are {methods}."])
