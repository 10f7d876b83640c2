"""Reading stored runs: the list, their survival curves, and exports."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from boardodds import files, inputs
from boardodds.errors import BoardOddsError, StoreError, listing, quote, suggest
from boardodds.phrases import phrase
from boardodds.results.stored import Export, Run, Runs, Survival
from boardodds.store import database
from boardodds.store.kaplan_meier import kaplan_meier

_EXPORTS = {"parquet": "FORMAT parquet, COMPRESSION zstd", "csv": "FORMAT csv, HEADER"}


def list_runs(path: files.PathLike) -> Runs:
    with database.reading(path) as connection:
        cursor = connection.execute("SELECT * FROM runs ORDER BY run_id")
        names = [column[0] for column in cursor.description]
        return Runs(tuple(Run.from_row(dict(zip(names, row, strict=True))) for row in cursor.fetchall()))


def survival(path: files.PathLike, run_id: int | None, unit: str) -> Survival:
    if unit not in ("rounds", "turns"):
        raise BoardOddsError(f"{quote(unit)} is not a unit of length", "Choose rounds or turns.")
    with database.reading(path) as connection:
        run_id, label = _find(connection, path, run_id, "kind != 'endless'")
        query = f"SELECT outcome, {unit}, count(*) FROM games WHERE run_id = ? GROUP BY ALL"
        rows = connection.execute(query, [run_id]).fetchall()
    counts = {
        outcome: np.zeros(max(row[1] for row in rows) + 1, int)
        for outcome in ("finished", "no winner", "cut off", "stuck")
    }
    for outcome, length, games in rows:
        counts[outcome][length] = games
    ended, no_winner = counts["finished"] + counts["no winner"], int(counts["no winner"].sum())
    curve = kaplan_meier(run_id, label, unit, ended, counts["cut off"], int(counts["stuck"].sum()))
    return replace(curve, no_winner=no_winner or None)


def export(path: files.PathLike, output: files.PathLike, table: str, run_id: int | None) -> Export:
    if (ending := Path(output).suffix.lower().lstrip(".")) not in _EXPORTS:
        raise BoardOddsError(
            "the file's ending names no format", "End it with .parquet or .csv.", file=str(output)
        )
    with inputs.making(output), database.reading(path) as connection:
        tables = [name for (name,) in connection.execute("SHOW TABLES").fetchall() if name != "meta"]
        if table not in tables or not table.isidentifier():
            raise BoardOddsError(f"there is no table {quote(table)}", suggest(table, tables), file=str(path))
        rows = connection.table(table)
        if run_id is not None:
            rows = rows.filter(f"run_id = {_find(connection, path, run_id, 'true')[0]}")
        if ending == "csv":
            rows = rows.project(", ".join(map(_inert, rows.columns, rows.types)))
        with files.replacing(output) as scratch:
            connection.register("outgoing", rows)
            target = str(scratch).replace("'", "''")
            ((count,),) = connection.execute(f"COPY outgoing TO '{target}' ({_EXPORTS[ending]})").fetchall()
    return Export(file=str(output), table_name=table, rows=count)


def _inert(column: str, kind: Any) -> str:
    """A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first."""
    name = '"' + column.replace('"', '""') + '"'
    return rf"regexp_replace({name}, '^(\s*[-=+@])', '''\1') AS {name}" if str(kind) == "VARCHAR" else name


def _find(
    connection: database.Connection, path: files.PathLike, run_id: int | None, kinds: str
) -> tuple[int, str]:
    """The id and label of a run; by default the latest."""
    labels = dict(
        connection.execute(f"SELECT run_id, label FROM runs WHERE {kinds} ORDER BY run_id").fetchall()
    )
    if not labels:
        raise StoreError(
            "no run here has games that end", phrase("Store one with {simulate()} and {db}."), file=str(path)
        )
    if run_id is not None and run_id not in labels:
        raise StoreError(
            f"there is no such run as {quote(run_id)}", f"Choose from: {listing(labels)}.", file=str(path)
        )
    chosen = max(labels) if run_id is None else int(run_id)
    return chosen, labels[chosen]
