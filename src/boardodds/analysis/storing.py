"""Appending runs to a database. DuckDB is loaded only if there is one."""

from __future__ import annotations

from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, Any

from boardodds.files import PathLike
from boardodds.game.model import Game

if TYPE_CHECKING:
    from boardodds.store.writer import Heading, Writer


def writing(db: PathLike | None) -> AbstractContextManager[Writer | None]:
    if db is None:
        return nullcontext()
    from boardodds.store.writer import Writer

    return Writer(db)


def heading(game: Game, label: str, **columns: Any) -> Heading:
    """A row of `runs`: the columns that describe the game, and the given ones."""
    from boardodds.store.writer import Heading

    origin = game.origin
    described = {
        "label": label,
        "game_file": game.to_yaml(),
        "game_name": game.name,
        "source": origin.name,
        "variants": origin.variants,
        "settings": dict(origin.settings),
    }
    holds = [(hold.id, hold.at) for hold in game.rules.holds]
    words = {"counter": [counter.name for counter in game.rules.counters]}
    return Heading(columns=described | columns, squares=game.rules.squares, holds=holds, words=words)
