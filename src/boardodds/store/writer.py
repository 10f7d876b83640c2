"""Storing runs. Rows wait in a scratch file, so the database is locked only while they are copied in."""

from __future__ import annotations

import json
import pickle
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from types import TracebackType
from typing import Any

import numpy as np
from numpy.typing import NDArray

from boardodds.errors import StoreError
from boardodds.files import PathLike
from boardodds.phrases import phrase
from boardodds.store import database

Columns = dict[str, NDArray[Any]]
_ROWS_AT_ONCE = 400_000  # DuckDB writes a small statement twice: to its log, and again when it closes
_PATIENCE = 15  # seconds to wait for a lock once a run is played

# Columns that arrive as numbers and are stored as something else.
_DECODED = {
    "winner": "nullif(winner, 0) AS winner",
    "out_round": "nullif(out_round, 0) AS out_round",
    "subject": "nullif(subject, -1) AS square",
    "owner": "nullif(owner, 0) AS seat",
    "outcome": (
        "CASE outcome WHEN 0 THEN 'finished' WHEN 1 THEN 'stuck' WHEN 4 THEN 'no winner' ELSE 'cut off' END "
        "AS outcome"
    ),
}
_PLACE = "if(place < $squares, place::VARCHAR, ($hold_ids::VARCHAR[])[place - $squares + 1])"
_SQUARE = "if(place < $squares, place, ($hold_squares::INTEGER[])[place - $squares + 1])"


@dataclass(frozen=True, kw_only=True)
class Heading:
    """A row of `runs`, and what its places' numbers mean."""

    columns: Mapping[str, Any]  # lists and dicts are stored as JSON
    squares: int
    holds: Sequence[tuple[str, int]]  # each one's id and square
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)  # by column; -1 is null


class Writer:
    """Call `record` with a run's rows, then `end_run`; and so on; then `commit` stores them all at once."""

    def __init__(self, path: PathLike) -> None:
        database.check_writable(path)
        self.path = path
        self.spool = tempfile.TemporaryFile()  # noqa: SIM115 (closed by __exit__)
        self.runs: list[tuple[Heading, list[str]]] = []
        self.parts: list[str] = []  # the table of each block of rows in the spool

    def __enter__(self) -> Writer:
        return self

    def __exit__(self, kind: object, error: object, trace: TracebackType | None) -> None:
        with suppress(OSError):  # a full disk, which `record` has reported
            self.spool.close()

    def record(self, table: str, columns: Columns) -> None:
        try:
            pickle.dump(columns, self.spool, pickle.HIGHEST_PROTOCOL)
            self.spool.flush()
        except OSError as error:
            cause = (
                f"there is no room for the run's rows in {tempfile.gettempdir()} ({error.strerror or error})"
            )
            raise StoreError(
                cause, phrase("Free some space, set TMPDIR, or lower {log}."), file=str(self.path)
            ) from None
        self.parts.append(table)

    def end_run(self, heading: Heading) -> None:
        self.runs.append((heading, self.parts))
        self.parts = []

    def commit(self) -> list[int]:
        """The new runs' ids."""
        self.spool.seek(0)
        stamp = {"version": version("boardodds"), "created": datetime.now(UTC).replace(tzinfo=None)}
        with database.transaction(self.path, _PATIENCE) as connection:
            ((last,),) = connection.execute("SELECT coalesce(max(run_id), 0) FROM runs").fetchall()
            for run_id, (heading, parts) in enumerate(self.runs, last + 1):
                row = {"run_id": run_id, **heading.columns, **stamp}
                values = [_storable(value) for value in row.values()]
                connection.execute(
                    f"INSERT INTO runs ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})", values
                )
                for table, columns in self._joined(parts):
                    _insert(connection, table, run_id, columns, heading)
        return list(range(last + 1, last + 1 + len(self.runs)))

    def _joined(self, parts: list[str]) -> Iterator[tuple[str, Columns]]:
        """The spooled rows, in blocks large enough to be worth a statement."""
        waiting: dict[str, list[Columns]] = {}
        final = {table: number for number, table in enumerate(parts)}
        for number, table in enumerate(parts):
            blocks = waiting.setdefault(table, [])
            blocks.append(pickle.load(self.spool))
            names = list(blocks[0])
            if number == final[table] or sum(len(block[names[0]]) for block in blocks) >= _ROWS_AT_ONCE:
                del waiting[table]
                yield table, {name: np.concatenate([block[name] for block in blocks]) for name in names}


def _storable(value: Any) -> Any:
    if isinstance(value, dict | list | tuple):
        return json.dumps(value)
    return value.encode(errors="replace").decode() if isinstance(value, str) else value


def _insert(
    connection: database.Connection, table: str, run_id: int, columns: Columns, heading: Heading
) -> None:
    parameters: dict[str, Any] = {"run_id": run_id}
    decoded, pieces = dict(_DECODED), [name for name in columns if name.startswith("piece_")]
    if "place" in columns and not (heading.holds or pieces):
        decoded["place"] = "place::VARCHAR AS place, place AS square"
    elif "place" in columns:
        decoded["place"] = f"concat_ws('+', {', '.join([_PLACE, *pieces])}) AS place, {_SQUARE} AS square"
        ids, squares = [hold for hold, _ in heading.holds], [square for _, square in heading.holds]
        parameters |= {"squares": heading.squares, "hold_ids": ids, "hold_squares": squares}
    for name in heading.words.keys() & columns.keys():
        parameters[f"{name}_words"] = [_storable(word) for word in heading.words[name]]
        decoded[name] = f"(${name}_words::VARCHAR[])[{name} + 1] AS {name}"
    selected = ", ".join(decoded.get(name, name) for name in columns if name not in pieces)
    incoming = columns  # noqa: F841 (DuckDB finds it by name; a registered view would hold it until the commit)
    connection.execute(
        f"INSERT INTO {table} BY NAME SELECT $run_id AS run_id, {selected} FROM incoming", parameters
    )
