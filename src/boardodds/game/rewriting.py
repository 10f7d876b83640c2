"""Writing a change of top-level keys into the game file, whatever variants are in use."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from boardodds.errors import GameError
from boardodds.game import document
from boardodds.game.editing import with_jumps, with_keys
from boardodds.game.loading import loads
from boardodds.game.model import Game


def changed(game: Game, changes: Mapping[str, Any]) -> Game:
    """The game with these top-level keys replaced, in its text too.

    A variant that would undo the change is first written into the file, and so leaves the list in use.
    The rules of the others stay out of it.
    """
    in_use = game.origin.variants
    wanted = game.to_dict() | document.plain(changes)
    touching = [name for name in in_use if changes.keys() & game.file.variants[name].keys()]
    for absorbed in ((), *([name] for name in touching), touching):
        with suppress(GameError):  # these variants may need the others
            result = _written(game, absorbed, changes)
            if _same(result, wanted, changes.get("jumps", game.rules.jumps)):
                return result
    return _written(game, in_use, changes)


def standalone(game: Game) -> str:
    """A file that needs no variant to be this game."""
    return _written(game, game.origin.variants, {}).origin.text or ""


def _written(game: Game, absorbed: Sequence[str], changes: Mapping[str, Any]) -> Game:
    origin = game.origin
    text = origin.text or ""
    base = game if tuple(absorbed) == origin.variants else loads(text, absorbed, name=origin.name)
    data = base.to_dict()
    values = {key: data.get(key) for name in absorbed for key in game.file.variants[name]} | dict(changes)
    if "jumps" in values:
        text = with_jumps(text, _jumps_changed(base, game, changes.get("jumps", game.rules.jumps)))
        del values["jumps"]
    if values:
        text = with_keys(text, values)
    return loads(text, [name for name in origin.variants if name not in absorbed], name=origin.name)


def _jumps_changed(base: Game, game: Game, wanted: Mapping[int, int]) -> dict[int, int]:
    """The jumps of `base`, with only the difference between those of `game` and those wanted."""
    seen = game.rules.jumps
    kept = {foot: end for foot, end in base.rules.jumps.items() if foot in wanted or foot not in seen}
    return kept | {foot: end for foot, end in wanted.items() if seen.get(foot) != end}


def _same(game: Game, data: dict[str, Any], jumps: Mapping[int, int]) -> bool:
    """Jumps are compared by number, since a file may give their squares by name."""
    return game.rules.jumps == jumps and game.to_dict() | {"jumps": {}} == data | {"jumps": {}}
