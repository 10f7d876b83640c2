"""The answer of `compare`: odds for every combination of some settings."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from boardodds.results.base import Result
from boardodds.results.odds import Odds
from boardodds.results.table import Table, cell_text


@dataclass(frozen=True, kw_only=True)
class Row:
    settings: Mapping[str, Any]
    exact: Odds | None = None  # None only where it is past the limits and `simulated` stands in
    simulated: Odds | None = None
    note: str | None = None
    words: Mapping[str, str] = field(default_factory=dict)  # each of `settings`, for people

    @property
    def label(self) -> str:
        return settings_label(self.settings)

    @property
    def title(self) -> str:
        """As in "Passing the end wins, no re-roll"."""
        return settings_title(self.words) or self.label


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    game: str
    varied: tuple[str, ...]  # the first varies slowest
    rows: tuple[Row, ...]

    def tables(self) -> dict[str, Table]:
        records = [
            {
                **row.settings,
                **{
                    f"exact_{key}": value for key, value in (row.exact.summary() if row.exact else {}).items()
                },
                **{
                    f"simulated_{k}": v for k, v in (row.simulated.summary() if row.simulated else {}).items()
                },
            }
            for row in self.rows
        ]
        return {"rows": Table.of(records)}


def settings_label(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{key}={cell_text(value) or 'null'}" for key, value in settings.items())


def settings_title(words: Mapping[str, str]) -> str:
    title = ("; " if any("," in said for said in words.values()) else ", ").join(words.values())
    return title[:1].upper() + title[1:]
