"""Opening a database safely: only our own, only a schema that we know, and never half made."""

from __future__ import annotations

import logging
import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import duckdb

from boardodds import inputs
from boardodds.errors import StoreError, quote, shorten
from boardodds.files import PathLike, check_folder
from boardodds.phrases import phrase
from boardodds.results.table import printable

_MIGRATIONS = ("schema.sql", "schema_2.sql")  # each leads to the next version, from none
SCHEMA_VERSION = len(_MIGRATIONS)
_STORE_ONE = phrase("Store a run with {simulate()} and {db} first.")
_LOG_ENDINGS = (".wal", ".wal.checkpoint", ".wal.recovery")
Connection = duckdb.DuckDBPyConnection
_CONFIG: dict[str, str | bool | int | float | list[str]] = {
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "memory_limit": "256MB",
    "threads": 2,
    "storage_compatibility_version": "v1.2.0",
}


@contextmanager
def reading(path: PathLike, patience: float = 0) -> Iterator[Connection]:
    if not Path(path).is_file():
        raise StoreError("there is no such database", _STORE_ONE, file=str(path))
    inputs.note(path)
    with _connected(path, read_only=True, patience=patience) as connection:
        if not _version(connection, path):
            raise StoreError("the database is empty", _STORE_ONE, file=str(path))
        yield connection


@contextmanager
def transaction(path: PathLike, patience: float = 0) -> Iterator[Connection]:
    """A connection whose work is stored whole when the block ends, or else not at all.

    An older schema is brought up to date as part of that work.
    """
    with _writable(path, patience) as connection:
        connection.begin()
        _migrate(connection, _version(connection, path))
        yield connection
        connection.commit()


@contextmanager
def _writable(path: PathLike, patience: float) -> Iterator[Connection]:
    logs = _logs(path)  # first, as a rival that has just made the database may be writing one
    if _is_absent(path):
        _create(path, logs)
    with _connected(path, read_only=True, patience=patience) as connection:
        _version(connection, path)  # opening to write could already change a stranger's file
    with _connected(path, read_only=False, patience=patience) as connection:
        yield connection
    inputs.note(path)  # as it now is


def check_writable(path: PathLike) -> None:
    """Fail now, and not after a long run, if it could not be stored."""
    inputs.note(path)
    check_folder(path)
    if "?" in str(folder := Path(os.path.realpath(path)).parent):  # DuckDB would look elsewhere for its log
        raise StoreError(
            f"DuckDB cannot write under a folder with `?` in its name, as {folder} has",
            "Rename that folder, or store the run in another.",
            file=str(path),
        )
    if not _is_absent(path):
        with _writable(path, patience=1):
            pass


def _is_absent(path: PathLike) -> bool:
    try:
        return Path(path).stat().st_size == 0 and Path(path).is_file()
    except (OSError, ValueError):
        return True


def _migrate(connection: Connection, version: int) -> None:
    for name in _MIGRATIONS[version:]:
        connection.execute(Path(__file__).with_name(name).read_text(encoding="utf-8"))


def _logs(path: PathLike) -> list[Path]:
    """The write-ahead logs that DuckDB would replay into this file. It puts their ending before any `?`."""
    target = Path(os.path.realpath(path))
    name, mark, rest = target.name.partition("?")
    logs = (target.with_name(name + ending + mark + rest) for ending in _LOG_ENDINGS)
    return [log for log in logs if os.path.lexists(log)]


def _set_aside(log: Path) -> None:
    """It may be from a database that was moved, and not deleted, so it is kept."""
    kept = log.with_name(f"{log.name}.old-{secrets.token_hex(3)}")
    with suppress(FileNotFoundError):  # a rival has moved it
        log.rename(kept)
        notice = f"{log.name} was left by an earlier database of that name, and is set aside as {kept.name}"
        logging.getLogger("boardodds").warning(printable(notice))


def _create(path: PathLike, old_logs: list[Path]) -> None:
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{secrets.token_hex(6)}.part")
    try:
        for log in old_logs:
            _set_aside(log)
        with _connected(scratch, read_only=False, shown=path) as connection:
            _migrate(connection, 0)
            connection.execute("CHECKPOINT")
        try:
            os.link(scratch, target)  # unlike a rename, it cannot replace one that a rival has just made
        except OSError:
            if _is_absent(target):
                scratch.replace(target)
    except OSError as error:
        raise StoreError(
            f"cannot create the database ({error.strerror})", "Check its folder.", file=str(path)
        ) from None
    finally:
        for leftover in (scratch, scratch.with_name(scratch.name + ".wal")):
            leftover.unlink(missing_ok=True)


@contextmanager
def _connected(
    path: PathLike, read_only: bool, patience: float = 0, shown: PathLike = ""
) -> Iterator[Connection]:
    deadline, file = time.monotonic() + patience, Path(path).absolute()
    config = _CONFIG | {"temp_directory": f"{file}.tmp"}  # DuckDB's own choice would keep the prefix below
    try:
        while True:
            try:  # the prefix keeps DuckDB from guessing another kind of file by its name or content
                connection = duckdb.connect(f"duckdb:{file}", read_only, config)
                break
            except duckdb.Error as error:
                if not _is_locked(error) or time.monotonic() > deadline:
                    raise
                time.sleep(0.1)
        with connection:
            try:
                yield connection
            except BaseException:
                connection.interrupt()  # or closing waits for a query that DuckDB's threads still run
                raise
    except duckdb.InterruptException:
        raise KeyboardInterrupt from None
    except duckdb.Error as error:
        raise _explained(error, str(shown or path)) from None
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # DuckDB's word for Ctrl-C
            raise KeyboardInterrupt from None
        raise


def _is_locked(error: Exception) -> bool:
    signs = ("set lock", "different configuration", "another process", "file handle conflict")
    return any(sign in str(error) for sign in signs)


def _explained(error: Exception, file: str) -> StoreError:
    if _is_locked(error):
        return StoreError(
            "another program or connection has the database open", "Close that, and try again.", file=file
        )
    if "not a valid DuckDB" in str(error):
        return StoreError("this is not a DuckDB database", "It is untouched; choose another file.", file=file)
    reason = shorten(str(error).partition("\n")[0], 300)
    remedy = "Earlier runs are whole. Check the disk's free space and the file's permissions."
    return StoreError(f"the database failed ({reason})", remedy, file=file)


def _version(connection: Connection, path: PathLike) -> int:
    """Our database's schema, or 0 for an empty one. Any other is refused."""
    columns = connection.execute(
        "SELECT table_name, column_name FROM duckdb_columns() WHERE NOT internal"
    ).fetchall()
    if not columns:
        return 0
    meta = {}
    if {("meta", "key"), ("meta", "value")} <= set(columns):
        meta = dict(connection.execute("SELECT key::VARCHAR, value::VARCHAR FROM meta").fetchall())
    if meta.get("application") != "boardodds":
        raise StoreError(
            "this is another program's database", "It is untouched; choose another file.", file=str(path)
        )
    if (version := meta.get("schema_version")) not in [str(n) for n in range(1, SCHEMA_VERSION + 1)]:
        cause = f"the database has schema {quote(version)}, which needs a newer release"
        raise StoreError(cause, "It is untouched; upgrade boardodds.", file=str(path))
    return int(str(version))
