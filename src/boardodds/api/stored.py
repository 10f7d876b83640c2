"""Functions on a database of stored runs."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardodds.files import PathLike

if TYPE_CHECKING:
    from boardodds.results.stored import Export, Runs, Survival


def runs(db: PathLike) -> Runs:
    """The runs in a database, oldest first."""
    from boardodds.store import reader

    return reader.list_runs(db)


def survival(db: PathLike, *, run: int | None = None, unit: str = "rounds") -> Survival:
    """The Kaplan-Meier curve of a stored run's games (by default the latest), and the length remaining."""
    from boardodds.store import reader

    return reader.survival(db, run, unit)


def export(db: PathLike, output: PathLike, *, table: str = "games", run: int | None = None) -> Export:
    """Write one table, of one run or of all, as Parquet or CSV. The file's ending picks the format."""
    from boardodds.store import reader

    return reader.export(db, output, table, run)
