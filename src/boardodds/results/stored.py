"""What is read back from a database."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from boardodds.results.base import FrozenDict, Result, keyed, to_plain
from boardodds.results.odds import Odds
from boardodds.results.restoring import restored
from boardodds.results.table import Table
from boardodds.results.tournament import Tournament


@dataclass(frozen=True, kw_only=True)
class Run:
    """A row of `runs`."""

    run_id: int
    label: str
    kind: str
    game_name: str
    source: str
    variants: tuple[str, ...]
    settings: Mapping[str, Any]
    options: Mapping[str, Any]
    seed: int
    players: int
    games: int | None = None
    rolls: int | None = None
    logged_games: int | None = None
    logged_rolls: int | None = None
    unfinished: int | None = None
    version: str
    created: str
    game_file: str = field(repr=False)
    result: str = keyed(None, repr=False)  # the command's JSON

    @classmethod
    def from_row(cls, row: Mapping[str, Any]) -> Run:
        values = {column.name: row[column.name] for column in fields(cls)}
        values |= {name: FrozenDict(json.loads(row[name])) for name in ("settings", "options")}
        values |= {
            "variants": tuple(json.loads(row["variants"])),
            "created": f"{row['created']:%Y-%m-%dT%H:%M:%SZ}",
        }
        return cls(**values)

    def odds(self) -> Odds:
        """The result of a stored `simulate`."""
        return restored(Odds, json.loads(self.result) | {"run_id": self.run_id})

    def tournament(self) -> Tournament:
        """The result of a stored `tournament`."""
        return restored(Tournament, json.loads(self.result) | {"run_id": self.run_id})


@dataclass(frozen=True)
class Runs(Result):
    runs: tuple[Run, ...]

    def tables(self) -> dict[str, Table]:
        return {
            "runs": Table.of(
                {k: v for k, v in run.items() if k != "game_file"} for run in to_plain(self.runs)
            )
        }


@dataclass(frozen=True, kw_only=True)
class Survival(Result):
    """A stored run's Kaplan-Meier curve. Cut-off games are censored, and stuck ones are set aside."""

    run_id: int
    label: str
    unit: str
    games: int
    censored: int
    stuck: int
    no_winner: int | None = None  # games that ended all the same, and count in `ended`
    lower_bound: bool  # the longest game was cut off, so `remaining` is too low
    at_risk: tuple[int, ...] = field(repr=False)
    ended: tuple[int, ...] = field(repr=False)
    survival: tuple[float, ...] = field(repr=False)
    survival_se: tuple[float, ...] = field(repr=False)
    remaining: tuple[float | None, ...] = field(repr=False)
    remaining_median: tuple[int | None, ...] = field(repr=False)

    def tables(self) -> dict[str, Table]:
        names = ("at_risk", "ended", "survival", "survival_se", "remaining", "remaining_median")
        rows = zip(range(len(self.ended)), *(getattr(self, name) for name in names), strict=True)
        return {"curve": Table((self.unit, *names), tuple(rows))}


@dataclass(frozen=True, kw_only=True)
class Export(Result):
    file: str
    table_name: str = keyed("table")
    rows: int

    def tables(self) -> dict[str, Table]:
        return {"export": Table.of([self.to_dict()])}
