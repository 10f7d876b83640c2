"""Writing a change of top-level keys into the game file, whatever variants are in use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from boardodds.game import document
from boardodds.game.editing import with_jumps, with_keys
from boardodds.game.loading import loads
from boardodds.game.model import Game


def changed(game: Game, changes: Mapping[str, Any]) -> Game:
    """The game with these top-level keys replaced, in its text too.

    A variant that would undo the change is first written into the file, and so leaves the list in use.
    """
    in_use = game.origin.variants
    wanted = game.to_dict() | document.plain(changes)
    touching = [name for name in in_use if changes.keys() & game.file.variants[name].keys()]
    for absorbed in ((), touching):
        result = _written(game, absorbed, changes)
        if _same(result.to_dict(), wanted):
            return result
    return _written(game, in_use, changes)


def standalone(game: Game) -> str:
    """A file that needs no variant to be this game."""
    return _written(game, game.origin.variants, {}).origin.text or ""


def _written(game: Game, absorbed: Sequence[str], changes: Mapping[str, Any]) -> Game:
    origin, data = game.origin, game.to_dict()
    values = {key: data.get(key) for name in absorbed for key in game.file.variants[name]} | dict(changes)
    text = origin.text or ""
    if "jumps" in values:
        text = with_jumps(text, changes.get("jumps", game.rules.jumps))
        del values["jumps"]
    if values:
        text = with_keys(text, values)
    return loads(text, [name for name in origin.variants if name not in absorbed], name=origin.name)


def _same(data: dict[str, Any], other: dict[str, Any]) -> bool:
    return {"jumps": {}} | data == {"jumps": {}} | other
