"""Figures as the rows of a table."""

from __future__ import annotations

from typing import Any

from boardodds.results.base import to_plain
from boardodds.results.sampling import Interval


def flat(figures: object) -> dict[str, Any]:
    """A table's row, with a column for each end of an interval."""
    row: dict[str, Any] = {}
    for key, value in to_plain(figures).items():
        row |= ends(key.removesuffix("_interval"), value) if key.endswith("_interval") else {key: value}
    return row


def ends(name: str, interval: Interval | None) -> dict[str, float]:
    return {f"{name}_low": interval[0], f"{name}_high": interval[1]} if interval else {}
