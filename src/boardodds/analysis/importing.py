"""`import_board`: from a file, its contents or a data frame to a game."""

from __future__ import annotations

import os
from typing import Any

from boardodds import files
from boardodds.errors import BoardOddsError
from boardodds.game.model import Settings
from boardodds.importers.reading import read_board
from boardodds.importers.writing import write_game
from boardodds.results.boards import ImportedBoard
from boardodds.results.impact import Jump, kind_of


def import_board(file: Any, settings: Settings, data: Any, sheet: str | None) -> ImportedBoard:
    if isinstance(file, str | os.PathLike):
        name = os.fspath(file)
        content = files.read_bytes(name) if data is None else _as_bytes(data)
    else:
        name, content = "data frame", _as_csv(file).encode()
    written = write_game(read_board(name, content, sheet), name, settings)
    game = written.game
    return ImportedBoard(
        text=game.origin.text or "",
        game=game,
        size=game.rules.size,
        jumps=tuple(Jump(start=a, end=b, kind=kind_of(a, b)) for a, b in game.rules.jumps.items()),
        assumptions=written.assumptions,
        notes=written.notes,
    )


def _as_bytes(data: Any) -> bytes:
    if isinstance(data, bytes | bytearray | memoryview):
        return bytes(data)
    return (data if isinstance(data, str) else _as_csv(data)).encode(errors="replace")


def _as_csv(frame: Any) -> str:
    """Neither pandas nor polars is imported. A pandas index that has a name counts as a column."""
    if hasattr(frame, "write_csv"):
        return str(frame.write_csv())
    if hasattr(frame, "to_csv") and hasattr(frame, "columns"):
        named_index = any(name is not None for name in frame.index.names)
        named_columns = any(
            isinstance(name, str) for name in frame.columns
        )  # numbers would be read as a jump
        return str(frame.to_csv(index=named_index, header=named_columns))
    cause = f"a board cannot be read from a {type(frame).__name__}"
    raise BoardOddsError(cause, "Give a path, a file's contents, or a pandas or polars DataFrame.")
