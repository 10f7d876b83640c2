"""Variants (JSON Merge Patch, RFC 7386) and settings. Neither changes the data that it is given."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from boardodds.errors import GameError, quote
from boardodds.game import document
from boardodds.phrases import phrase

# Dice and effects are replaced whole.
_WHOLE = [
    ("dice",),
    ("before_roll",),
    ("on_roll",),
    ("on_meet",),
    ("on_land", "*"),
    ("on_pass", "*"),
    ("again", "then"),
    ("decks", "*", "cards", "*", "do"),
    ("choices", "*", "options", "*", "do"),
    ("milestones", "*", "*"),
]


def with_variant(game: dict[str, Any], variant: dict[str, Any]) -> Any:
    """A variant's `about` is about the variant. It displaces the game's own only along with its `name`."""
    if variant.get("about") and "about" in game and "name" not in variant:
        variant = variant | {"about": game["about"]}
    return merge(game, variant)


def merge(target: Any, patch: Any, path: tuple[str, ...] = ()) -> Any:
    if not isinstance(patch, dict) or any(_matches(pattern, path) for pattern in _WHOLE):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        if value is None:
            merged.pop(key, None)
        else:
            merged[key] = merge(merged.get(key), value, (*path, key))
    return merged


def replace(target: Any, path: tuple[str, ...], value: Any) -> Any:
    """`target` with `value` at `path`. None removes the key."""
    if not path:
        return value
    key, rest = path[0], path[1:]
    remove = value is None and not rest
    if isinstance(target, list):
        index = document.as_integer(key)
        if index is None or not 0 <= index < len(target):
            raise GameError(f"the list has no entry {quote(key)}", "Count from 0, or set the whole list.")
        middle = [] if remove else [replace(target[index], rest, value)]
        return [*target[:index], *middle, *target[index + 1 :]]
    if target is not None and not isinstance(target, dict):
        raise GameError(f"{quote(target)} has no key {quote(key)}", "Set the whole value instead.")
    copy = dict(target or {})
    if remove:
        copy.pop(key, None)
    elif value is not None or key in copy:
        copy[key] = replace(copy.get(key), rest, value)
    return copy


def value_at(data: Any, path: Iterable[str]) -> Any:
    """None if there is none. A list's entries are counted from 0."""
    for key in path:
        if isinstance(data, list):
            data = {str(n): entry for n, entry in enumerate(data)}
        data = data.get(key) if isinstance(data, dict) else None
    return data


def parse_setting(text: str) -> tuple[str, Any]:
    """The key and value of `a.b=VALUE`, where VALUE is YAML."""
    key, equals, value = text.partition("=")
    if not (equals and key.strip() and value.strip()):
        remedy = "Write KEY=VALUE, such as overshoot=win; the value null removes a key."
        raise GameError(f"the setting {quote(text)} lacks a key or a value", remedy)
    return key.strip(), document.parse(value, phrase("{settings} {given}", given=key.strip()))


def _matches(pattern: tuple[str, ...], path: tuple[str, ...]) -> bool:
    return len(pattern) == len(path) and all(p in ("*", k) for p, k in zip(pattern, path, strict=True))
