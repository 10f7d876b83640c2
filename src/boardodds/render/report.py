"""The one-file report."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from boardodds.render.charts import Spec
from boardodds.render.outputs import Report
from boardodds.render.page import packed, page
from boardodds.render.rendering import vega_bundle
from boardodds.render.sheets import Sheet
from boardodds.results.table import printable

MOST_BYTES = 4_000_000
_MOST_TEXT = 60_000  # of all the game files shown

# Each section's heading, and how to read it.
SECTIONS = {
    "findings": ("Findings", ""),
    "tournament": ("Tournament", "Whole games with money, between strategies."),
    "compare": ("Side by side", "How long a game lasts under each set of rules."),
    "length": ("Length", "How many games end at each length."),
    "finished": ("Over yet?", "The chance that the game has ended by each point."),
    "remaining": ("Still to go", "How much longer a game will take, once it has lasted a while."),
    "players": ("Players", "The game ends with the luckiest player, and someone has to go first."),
    "board": ("The board", "The darker a place, the more a token is found there."),
    "landings": (
        "Landings",
        "A rest is where a roll ends. A transit is a square that the same roll leaves again.",
    ),
    "holds": ("Holds and cards", "How tokens are sent off the track, and where cards are drawn."),
    "counters": ("Counters", "What a token has when its game ends."),
    "transitions": ("Where next?", "Pick a place to see where one roll takes a token from it."),
    "matrix": ("Every step", "Each row is a place, and its colours are the chances of the next one."),
    "graph": ("Traffic", "Pick a place to see the steps that lead to it and from it."),
    "impact": ("Jumps", "What each jump does to the game’s length, and what a new one would do."),
    "income": ("Income", "What each property earns, and how soon it repays what it cost."),
    "tables": ("Tables", ""),
    "rules": ("Rules", "All that is needed to make this report again."),
}


@dataclass(frozen=True)
class Figure:
    """Charts that share a spot on the page. With several, a picker called `picker` chooses one."""

    choices: Mapping[str, Spec]
    picker: str = ""

    @property
    def first(self) -> Spec:
        return next(iter(self.choices.values()))


@dataclass(frozen=True)
class Section:
    name: str
    figures: Sequence[Figure] = ()
    sheets: Sequence[Sheet] = ()
    findings: Sequence[str] = ()  # besides its charts' titles


@dataclass(frozen=True, kw_only=True)
class Contents:
    title: str
    about: str
    setting: str  # the house rules, seats and method
    headlines: Sequence[tuple[str, str]]
    findings: Sequence[str]
    sections: Sequence[Section]
    command: str
    seeds: Sequence[int]
    assumptions: Sequence[str]
    files: Mapping[str, str]  # each game file, by label
    version: str
    notes: Sequence[str] = ()


def assemble(contents: Contents) -> Report:
    """The report. While it is too large, its largest figure gives up choices, and at last its place."""
    contents = replace(contents, files=_clipped(contents.files))
    while len((html := _html(contents)).encode(errors="replace")) >= MOST_BYTES:
        contents = _lightened(contents)
    return Report(
        title=contents.title,
        findings=tuple(contents.findings),
        sections=tuple(section.name for section in contents.sections),
        notes=tuple(contents.notes),
        command=contents.command,
        html=html,
    )


def _html(contents: Contents) -> str:
    figures = [list(figure.choices.values()) for section in contents.sections for figure in section.figures]
    names = [section.name for section in contents.sections]
    return page(
        "report.html",
        figures,
        vega_bundle() if figures else "",
        **vars(contents),
        names=names,
        headings=SECTIONS,
    )


def _clipped(texts: Mapping[str, str]) -> dict[str, str]:
    most, kept = _MOST_TEXT // max(len(texts), 1), {}
    for label, text in texts.items():
        lines = "\n".join(map(printable, text[:most].expandtabs(2).split("\n")))
        kept[label] = lines + "\n# … The rest of the file is too long to show." * (len(text) > most)
    return kept


def _lightened(contents: Contents) -> Contents:
    weights = [(len(packed([list(f.choices.values())])), s, f) for s in contents.sections for f in s.figures]
    _, section, figure = max(weights, key=lambda weight: weight[0])
    kept = dict(list(figure.choices.items())[: len(figure.choices) // 2])
    figures = [
        replace(f, choices=kept) if f is figure else f for f in section.figures if kept or f is not figure
    ]
    note = f"Part of the section {section.name} is left out, to keep the file under 4 MB."
    sections = [replace(s, figures=figures) if s is section else s for s in contents.sections]
    return replace(contents, sections=sections, notes=list(dict.fromkeys([*contents.notes, note])))
