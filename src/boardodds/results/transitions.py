"""The answer of `transitions`: where a token goes next from each place."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any
from xml.etree import ElementTree

from boardodds.results.base import Result, keyed
from boardodds.results.table import Table, printable

Matrix = tuple[tuple[float, ...], ...]


@dataclass(frozen=True, kw_only=True)
class Cycle:
    places: tuple[str, ...]  # each once; the last leads back to the first
    probability: float
    log10_probability: float


@dataclass(frozen=True, kw_only=True)
class Gap:
    """The cell where the observed chance is furthest from the exact one."""

    start: str = keyed("from")
    end: str = keyed("to")
    observed: float
    exact: float
    gap: float
    gap_se: float


@dataclass(frozen=True, kw_only=True)
class Transitions(Result):
    formats = ("json", "csv", "tsv", "md", "graphml", "dot")

    method: str
    game: str
    per: str  # hop, roll or turn
    assumptions: tuple[str, ...] = field(repr=False)
    places: tuple[str, ...]  # the columns
    names: tuple[str, ...] = field(repr=False)
    origins: tuple[str, ...] = field(repr=False)  # the rows: every place, or the one asked for
    matrix: Matrix = field(repr=False)
    matrix_se: Matrix | None = field(default=None, repr=False)
    frequency: tuple[float, ...] = field(repr=False)  # each origin's share of all departures
    unreached: tuple[str, ...]  # the origins that play never leaves from
    # For each origin that tokens come to but never rest on: the chance of each place that it sends them to.
    sent_on: Mapping[str, Mapping[str, float]] | None = field(default=None, repr=False)
    settled: bool | None = None  # whether an endless game's simulation had forgotten its start
    seed: int | None = None
    rolls: int | None = None
    observed: tuple[int, ...] | None = field(default=None, repr=False)  # departures from each origin
    largest_gap: Gap | None = None
    cycle: Cycle | None = None
    cycle_status: str | None = None  # optimal, none or time limit

    def to_dict(self) -> dict[str, Any]:
        return ({"cycle": None} if self.cycle_status else {}) | super().to_dict()

    def row(self, origin: str | int) -> dict[str, float]:
        """The chance of each next place that can follow `origin`."""
        chances = self.matrix[self.origins.index(str(origin))]
        return {place: chance for place, chance in zip(self.places, chances, strict=True) if chance}

    def links(self) -> Iterator[tuple[str, str, float, float]]:
        """Origin, next place, chance and share of all departures, for each step that play can take."""
        for origin, frequency in zip(self.origins, self.frequency, strict=True):
            if origin not in self.unreached or len(self.origins) == 1:
                yield from ((origin, place, p, p * frequency) for place, p in self.row(origin).items())

    def tables(self) -> dict[str, Table]:
        rows = tuple((origin, *row) for origin, row in zip(self.origins, self.matrix, strict=True))
        return {
            "matrix": Table(("from", *self.places), rows),
            "links": Table(("from", "to", "probability", "frequency"), tuple(self.links())),
        }

    def to_text(self, format: str, table: str | None = None) -> str:
        writers = {"dot": self.to_dot, "graphml": self.to_graphml}
        return writers[format]() if format in writers else super().to_text(format, table)

    def to_dot(self) -> str:
        lines = [f"digraph {_dot(self.game)} {{"]
        lines += [
            f"  {_dot(p)} [label={_dot(name)}];" for p, name in zip(self.places, self.names, strict=True)
        ]
        lines += [
            f'  {_dot(a)} -> {_dot(b)} [label="{p:.3g}", probability="{p!r}", penwidth="{0.3 + 4 * p:.2f}"];'
            for a, b, p, _ in self.links()
        ]
        return "\n".join([*lines, "}\n"])

    def to_graphml(self) -> str:
        add = ElementTree.SubElement
        root = ElementTree.Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
        for key, owner in (("name", "node"), ("probability", "edge"), ("frequency", "edge")):
            kind = "string" if owner == "node" else "double"
            add(root, "key", {"id": key, "for": owner, "attr.name": key, "attr.type": kind})
        graph = add(root, "graph", edgedefault="directed")
        for place, name in zip(self.places, self.names, strict=True):
            add(add(graph, "node", id=printable(place)), "data", key="name").text = printable(name)
        for origin, place, chance, frequency in self.links():
            edge = add(graph, "edge", source=printable(origin), target=printable(place))
            add(edge, "data", key="probability").text = repr(chance)
            add(edge, "data", key="frequency").text = repr(frequency)
        ElementTree.indent(root)
        return ElementTree.tostring(root, encoding="utf-8", xml_declaration=True).decode() + "\n"


def _dot(text: str) -> str:
    return '"' + printable(text).replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
