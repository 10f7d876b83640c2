"""Changing single values of a game file, or renaming a part of it along with every use of that name."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from boardodds.errors import BoardOddsError, GameError, quote
from boardodds.game import patches
from boardodds.game.document import as_integer
from boardodds.game.editing import with_data
from boardodds.game.loading import loads
from boardodds.game.model import Game

Data = dict[str, Any]
Path = tuple[str, ...]


@dataclass(frozen=True)
class Amendment:
    """The value at `path` becomes `value`, or goes if that is None. With `rename`, only its key changes."""

    path: Path
    value: Any = None
    rename: str | None = None


@dataclass(frozen=True)
class _Uses:
    """Where a file can mention a name: among the keys of a mapping, as a key's value, or in its entries."""

    keys_of: tuple[str, ...]
    value_of: tuple[str, ...] = ()
    entries_of: tuple[str, ...] = ()


_FORMULAS = ("move", "advance_to", "goto", "miss_turns", "if", "count", "land", "when", "release")
_USES = {
    "decks": _Uses(("decks",), ("draw",)),
    "choices": _Uses(("choices",), ("choose",)),
    "holds": _Uses(("holds", "places"), ("hold", "start")),
    "counters": _Uses(
        ("counters", "milestones", "add", "set"), (*_FORMULAS, "finish", "lose", "score"), ("add", "set")
    ),
    "names": _Uses(
        ("on_land", "on_pass", "jumps", "links", "meet_at", "colors", "places", "paths", "taxes", "deeds"),
        ("goto", "advance_to", "at", "start", "first", "last", "stops", "go", "square"),
        ("jumps", "links", "tags"),
    ),
}


def amended(game: Game, amendments: Sequence[Amendment]) -> Game:
    """The game with these changes, in its text too.

    A variant that would undo a change is first written into the file, and so leaves the list in use.
    """
    in_use = game.origin.variants
    if in_use:
        wanted = _rules(_applied(game.to_dict(), amendments))
        keys = {amendment.path[0] for amendment in amendments}
        touching = [name for name in in_use if keys & game.file.variants[name].keys()]
        for absorbed in ([], *([name] for name in touching), touching):
            with suppress(BoardOddsError):
                result = _written(game, absorbed, amendments)
                if _rules(result.to_dict()) == wanted:
                    return result
    return _written(game, in_use, amendments)


def _rules(data: Data) -> Data:
    return {key: value for key, value in data.items() if key != "variants" and value != {}}


def _written(game: Game, absorbed: Sequence[str], amendments: Sequence[Amendment]) -> Game:
    origin = game.origin
    data = origin.data
    for name in absorbed:
        data = patches.with_variant(data, game.file.variants[name])
    text = with_data(origin.text or "", _applied(data, amendments), name=origin.name)
    return loads(text, [name for name in origin.variants if name not in absorbed], name=origin.name)


def _applied(data: Data, amendments: Sequence[Amendment]) -> Data:
    for amendment in amendments:
        path = amendment.path
        if amendment.rename is not None:
            data = _renamed(data, path, amendment.rename)
            continue
        if path[0] == "names" and len(path) == 2:
            data = _numbered(data, path[1])
        data = patches.replace(data, path, amendment.value)
        if amendment.value is None:
            if money := _money_of(data, path):
                data = patches.replace(data, money, None)
            for emptied in (("layout", "colors"), path[:1]):
                if path[: len(emptied)] == emptied and patches.value_at(data, emptied) == {}:
                    data = patches.replace(data, emptied, None)
    return data


def _money_of(data: Data, path: Path) -> Path | None:
    """Where `economy` says what this deck or card pays, if it does."""
    match path:
        case ("decks", deck):
            money: Path = ("economy", "cards", deck)
        case ("decks", deck, "cards", card):
            money = ("economy", "cards", deck, card)
        case _:
            return None
    return None if patches.value_at(data, money) is None else money


def _numbered(data: Data, key: str) -> Data:
    """Whatever called this square by its name now gives its number, so that the name is free to change."""
    name, square = patches.value_at(data, ("names", key)), as_integer(key)
    if not isinstance(name, str) or square is None or as_integer(name) is not None:
        return data
    if (
        patches.value_at(data, ("tags", name)) is not None
        or patches.value_at(data, ("holds", name)) is not None
    ):
        return data
    return dict(_Renaming("names", name, square).within(data))


def _renamed(data: Data, path: Path, new: str) -> Data:
    parent, old = patches.value_at(data, path[:-1]), path[-1]
    if not isinstance(parent, dict) or old not in parent:
        raise GameError(f"there is no {quote(old)} to rename", "Check its spelling.", path=path)
    if new != old and new in parent:
        raise GameError(f"{quote(new)} is there already", "Pick another.", path=path)
    jail = patches.value_at(data, ("economy", "jail"))
    if path == ("holds", "jail") and isinstance(jail, dict) and "hold" not in jail:
        data = patches.replace(data, ("economy", "jail", "hold"), old)  # it went without saying
    if len(path) == 2 and path[0] in _USES and path[0] != "names":
        return dict(_Renaming(path[0], old, new).within(data))
    if money := _money_of(data, path):
        data = _renamed(data, money, new)
    return dict(
        patches.replace(data, path[:-1], {new if key == old else key: v for key, v in parent.items()})
    )


@dataclass(frozen=True)
class _Renaming:
    section: str
    old: str
    new: str | int

    def within(self, value: Any, path: Path = ()) -> Any:
        if isinstance(value, list):
            return [self.within(item, path) for item in value]
        if isinstance(value, dict):
            return {self.key(key, path): self.within(item, (*path, key)) for key, item in value.items()}
        return self.text(value, path) if isinstance(value, str) else value

    def key(self, key: str, path: Path) -> str:
        if "policies" in path:
            names_it = self.section == "choices" and path[-2:-1] == ("policies",)
        elif path[-2:] == ("economy", "cards"):
            names_it = self.section == "decks"
        else:
            names_it = bool(path) and path[-1] in _USES[self.section].keys_of
        return str(self.new) if names_it and key == self.old else key

    def text(self, text: str, path: Path) -> str | int:
        uses = _USES[self.section]
        if "policies" in path:
            may_name_it = self.section == "counters"
        else:
            may_name_it = path[-1] in uses.value_of or (len(path) > 1 and path[-2] in uses.entries_of)
        if not may_name_it:
            return text
        if self.section == "counters":  # a word of an expression, but not a tag in quotes
            return re.sub(rf"(?<![\w'\"]){re.escape(self.old)}(?![\w'\"(])", lambda _: str(self.new), text)
        return self.new if text == self.old else text
