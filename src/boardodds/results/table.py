"""Rows and columns, and their text forms. Users' text stays text in each."""

from __future__ import annotations

import csv
import io
import json
import math
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from boardodds import notebook

_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that it cannot steer a terminal or break XML."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[tuple[Any, ...], ...]

    @classmethod
    def of(cls, records: Iterable[Mapping[str, Any]]) -> Table:
        """A table with a column for each key that any record has."""
        records = list(records)
        columns = tuple({key: None for record in records for key in record})
        return cls(columns, tuple(tuple(record.get(key) for key in columns) for record in records))

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_pandas(self) -> Any:
        """A `pandas.DataFrame`. pandas is not installed with boardodds."""
        import pandas

        return pandas.DataFrame(list(self.rows), columns=list(self.columns))

    def to_polars(self) -> Any:
        """A `polars.DataFrame`. Polars is not installed with boardodds."""
        import polars

        columns = {name: _one_type([row[n] for row in self.rows]) for n, name in enumerate(self.columns)}
        return polars.DataFrame(columns, strict=False)

    def _repr_html_(self) -> str:
        return notebook.html(self)

    def to_text(self, format: str) -> str:
        """The table as csv, tsv or md."""
        if format == "md":
            cells = [[_markdown(cell) for cell in row] for row in (self.columns, *self.rows)]
            cells.insert(1, ["---"] * len(self.columns))
            return "".join(f"| {' | '.join(row)} |\n" for row in cells)
        text = io.StringIO()
        writer = csv.writer(text, delimiter="\t" if format == "tsv" else ",", lineterminator="\n")
        writer.writerows([_inert(cell) for cell in row] for row in (self.columns, *self.rows))
        return text.getvalue()


def _one_type(cells: list[Any]) -> list[Any]:
    """A column of Polars holds one type. Mappings, and mixtures such as seats and "bank", become text."""
    kinds = {float if type(cell) is int else type(cell) for cell in cells if cell is not None}
    if len(kinds) > 1 or any(isinstance(cell, Mapping) for cell in cells):
        return [None if cell is None else cell_text(cell) for cell in cells]
    return cells


def cell_text(cell: Any) -> str:
    if cell is None or (isinstance(cell, float) and not math.isfinite(cell)):
        return ""
    if isinstance(cell, bool | dict | list | tuple):
        return json.dumps(cell, ensure_ascii=False)
    return printable(str(cell))


def _inert(cell: Any) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    text = cell_text(cell)
    return "'" + text if isinstance(cell, str) and text.lstrip()[:1] in ("=", "+", "-", "@") else text


def _markdown(cell: Any) -> str:
    return re.sub(r"([\\`*|<>\[\]&~])", r"\\\1", cell_text(cell))
