"""Keeping a result from replacing what it was made from.

Whatever reads a user's file or database tells `note`, and whatever writes a result asks `spare`. So no
command has a list of its inputs to keep.
"""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

from boardodds.errors import BoardOddsError
from boardodds.phrases import phrase

PathLike = str | os.PathLike[str]
Identity = tuple[int, int, int, int]

_read: set[Identity] = set()
_output: ContextVar[PathLike | None] = ContextVar("output", default=None)


@contextmanager
def making(output: PathLike | None) -> Iterator[None]:
    """Work that will end by writing `output` is refused as soon as it reads that file, and not at its end."""
    token = _output.set(output)
    try:
        yield
    finally:
        _output.reset(token)


def note(path: PathLike) -> None:
    """This file is an input. A database need not exist yet."""
    identity, output = _identity(path), _output.get()
    if output is not None:
        same_name = os.path.realpath(path) == os.path.realpath(output)
        if same_name or (identity and identity == _identity(output)):
            raise _refusal(output)
    if identity:
        _read.add(identity)


def spare(path: PathLike) -> None:
    """Refuse to replace a file that this process has read, and that has not changed since."""
    if _identity(path) in _read:
        raise _refusal(path)


def _identity(path: PathLike) -> Identity | None:
    """The same by any spelling or link."""
    try:
        status = Path(path).stat()
    except (OSError, ValueError):
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def _refusal(output: PathLike) -> BoardOddsError:
    remedy = phrase("It is untouched; give {output} another name.")
    return BoardOddsError("the result would replace one of its own inputs", remedy, file=str(output))
