"""A chart, a report and a printout as results. Importing this loads nothing that draws."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from boardodds import files
from boardodds.results.base import Result, keyed
from boardodds.results.table import Table


@dataclass(frozen=True)
class Picture(Result):
    """One chart. Its JSON is its Vega-Lite spec."""

    formats = ("png", "svg", "pdf", "html", "json")

    spec: dict[str, Any] = field(repr=False)
    scale: float = 2

    def to_dict(self) -> dict[str, Any]:
        return self.spec

    def save(self, path: files.PathLike, table: str | None = None) -> None:
        from boardodds.render.rendering import render

        files.write_file(path, render(self.spec, self.format_of(path), self.scale))


@dataclass(frozen=True, kw_only=True)
class Report(Result):
    """A page that needs no network. `save("name.html")` writes it."""

    formats = ("html", "htm", "json")

    title: str
    findings: tuple[str, ...]
    sections: tuple[str, ...]
    notes: tuple[str, ...]  # what was left out, and why
    command: str
    html: str = keyed(None, repr=False)

    def tables(self) -> dict[str, Table]:
        return {"findings": Table(("finding",), tuple((finding,) for finding in self.findings))}

    def to_text(self, format: str, table: str | None = None) -> str:
        return self.html if format in ("html", "htm") else super().to_text(format, table)


@dataclass(frozen=True, kw_only=True)
class Printout(Result):
    """A game to print and play on. `save("name.pdf")` writes it."""

    formats = ("pdf",)

    title: str
    paper: str
    pages: int
    cards: int  # with every copy
    pdf: bytes = keyed(None, repr=False)

    def tables(self) -> dict[str, Table]:
        summary = self.to_dict()
        return {"printout": Table(tuple(summary), (tuple(summary.values()),))}

    def save(self, path: files.PathLike, table: str | None = None) -> None:
        self.format_of(path)
        files.write_file(path, self.pdf)
