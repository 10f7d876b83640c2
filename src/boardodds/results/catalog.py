"""The answers about game files themselves: `games`, `show` and `check`."""

from __future__ import annotations

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardodds.results.base import Result, to_plain
from boardodds.results.clipping import Clipping
from boardodds.results.table import Table


@dataclass(frozen=True, kw_only=True)
class ShippedGame:
    name: str
    title: str
    about: str
    variants: tuple[str, ...]
    house_rules: Mapping[str, str]  # what each variant does


@dataclass(frozen=True)
class Catalog(Result):
    games: tuple[ShippedGame, ...]

    def tables(self) -> dict[str, Table]:
        return {"games": Table.of(to_plain(self.games))}


@dataclass(frozen=True)
class Document(Result):
    """A game file with its patches applied, or the JSON Schema of game files."""

    formats = ("yaml", "yml", "json")

    yaml: str
    json: str

    def to_dict(self) -> dict[str, Any]:
        return dict(json.loads(self.json))

    def tables(self) -> dict[str, Table]:
        return {"keys": Table(("key", "value"), tuple(self.to_dict().items()))}

    def to_text(self, format: str, table: str | None = None) -> str:
        return (
            json.dumps(self.to_dict(), indent=2, ensure_ascii=False) + "\n" if format == "json" else self.yaml
        )


@dataclass(frozen=True, kw_only=True)
class Checkup(Result):
    """A valid game, and what looks wrong in it."""

    game: str
    valid: bool = True
    places: int
    basis: str  # what the warnings about play rest on
    states: int | None = None  # where all of them were explored
    games: int | None = None  # otherwise, how many were played
    finish: float | None = None  # for one token alone
    clipped: tuple[Clipping, ...] | None = None
    unreachable: tuple[str, ...]
    warnings: tuple[str, ...]

    def tables(self) -> dict[str, Table]:
        return {"warnings": Table(("warning",), tuple((warning,) for warning in self.warnings))}
