"""The one-file report."""

from __future__ import annotations

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from boardodds import limits
from boardodds.present.blocks import Block, Tiles
from boardodds.render.charts import Spec
from boardodds.render.outputs import Report
from boardodds.render.page import packed, page
from boardodds.render.rendering import vega_bundle
from boardodds.results.table import printable

WIDTHS = (712, 320)  # each chart is drawn for a page, and for a phone
Draw = Callable[..., Spec]  # a chart that lacks only its `width`


@dataclass(frozen=True)
class Figure:
    """Charts that share a spot on the page. With several, a picker called `picker` chooses one."""

    choices: Mapping[str, Sequence[Spec]]  # each at every one of `WIDTHS`
    picker: str

    @classmethod
    def of(cls, choices: Mapping[str, Draw], picker: str = "") -> Figure:
        return cls(
            {label: [draw(width=width) for width in WIDTHS] for label, draw in choices.items()}, picker
        )

    @property
    def first(self) -> Spec:
        return next(iter(self.choices.values()))[0]


@dataclass(frozen=True)
class Section:
    figures: Sequence[Figure] = ()
    blocks: Sequence[Block] = ()
    findings: Sequence[str] = ()  # besides its charts' titles
    notes: Sequence[str] = ()  # what it leaves out
    name: str = ""
    heading: str = ""
    guide: str = ""  # how to read it


class File(NamedTuple):
    heading: str
    text: str
    name: str = ""  # to save it under


@dataclass(frozen=True, kw_only=True)
class Contents:
    title: str
    about: str
    setting: str  # the house rules, seats and method
    tiles: Tiles
    findings: Sequence[str]
    sections: Sequence[Section]
    command: str
    seeds: Sequence[int]
    assumptions: Sequence[str]
    files: Sequence[File]
    version: str
    notes: Sequence[str] = ()


def assemble(contents: Contents) -> Report:
    """The report. While it is too large, its largest figure gives up choices, and at last its place."""
    while len((html := _html(contents)).encode(errors="replace")) >= limits.REPORT_BYTES:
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
    saved = {file.name: file.text for file in contents.files if file.name}
    saved = saved if len(json.dumps(saved)) <= limits.REPORT_SAVED_LETTERS else {}
    shown = [
        _clipped(file.text, limits.REPORT_SHOWN_LETTERS // len(contents.files)) for file in contents.files
    ]
    bundle = vega_bundle() if figures else ""
    return page("report.html", figures, bundle, **vars(contents), names=names, shown=shown, saved=saved)


def _clipped(text: str, most: int) -> str:
    lines = [printable(line) for line in text[:most].expandtabs(2).splitlines()]
    if len(text) > most:
        lines.append("# … The rest of the file is too long to show.")
    return "\n".join(lines)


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
