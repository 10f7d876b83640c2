"""`vary`: the values of each varied key, and the game that each combination makes."""

from __future__ import annotations

import itertools
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError, quote, shorten
from boardodds.game import document
from boardodds.game.house_rules import setting_words, usual_words, variant_words
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import Option, phrase
from boardodds.results.comparison import settings_label

Vary = Mapping[str, Iterable[Any]] | Iterable[str]
_RANGE = re.compile(r"(-?\d{1,18})\s*\.\.\s*(-?\d{1,18})")
_DICE_RANGE = re.compile(r"(\d{0,9})d(\d{1,9})\s*\.\.\s*(\d{0,9})d(\d{1,9})", re.IGNORECASE)
_VARIED_OPTIONS = {"players": "players", "from": "start", "policy": "policy"}  # these set options
_PIECE = re.compile(r""""[^"]*"|'[^']*'|.""", re.DOTALL)
_FORM = "Write KEY=A,B, such as overshoot=win,stay or players=1..4."


@dataclass(frozen=True)
class Combination:
    settings: dict[str, Any]
    game: Game
    options: Options
    words: dict[str, str]  # each of `settings`, for people


def axes(vary: Vary) -> dict[str, list[Any]]:
    """Each varied key's values. A second `with` is called `with_2`, and so on."""
    found: dict[str, list[Any]] = {}
    given = (
        vary.items() if isinstance(vary, Mapping) else map(_axis, [vary] if isinstance(vary, str) else vary)
    )
    for key, values in given:
        if key == "with" and key in found:
            key = f"with_{sum(map(_is_with, found)) + 1}"
        if key in found:
            raise BoardOddsError(
                f"{quote(key)} is varied twice", phrase("Give all its values in one {vary}.")
            )
        if isinstance(values, str):
            values = _axis(f"{key}={values}")[1]
        if not isinstance(values, Iterable):
            raise BoardOddsError(f"{quote(key)} is varied over {quote(values)}", "Give a list of values.")
        found[key] = [document.plain(value) for value in itertools.islice(values, limits.COMBINATIONS + 1)]
        if not found[key]:
            raise BoardOddsError(f"{quote(key)} is varied over no values", _FORM)
    if math.prod(map(len, found.values())) > limits.COMBINATIONS:
        raise LimitError(f"there are over {limits.COMBINATIONS:,} combinations", "Vary fewer values.")
    return found


def combinations(game: Game, varied: Mapping[str, list[Any]], options: Options) -> Iterator[Combination]:
    """The first key varies slowest."""
    seating = {key: option for key, option in _VARIED_OPTIONS.items() if key in varied}
    if twice := [Option(name) for name in options.given(seating.values())]:
        cause = phrase("{option} is both given and varied", option=twice[0])
        raise BoardOddsError(cause, phrase("Leave out {option}.", option=twice[0]))
    if "policy" in varied and not game.rules.has_choices and not any(map(_is_with, varied)):
        raise BoardOddsError("this game has no choices, so its policy changes nothing", "Vary another key.")
    for values in itertools.product(*varied.values()):
        settings = dict(zip(varied, values, strict=True))
        if isinstance(policy := settings.get("policy"), str) and policy not in game.rules.policies:
            settings["policy"] = policy.split("+") if "+" in policy else policy
        variants = [
            name for key, value in settings.items() if _is_with(key) for name in _variants(game, value)
        ]
        changes = {key: value for key, value in settings.items() if key not in seating and not _is_with(key)}
        try:
            patched = game.patched(variants, changes)
        except BoardOddsError as error:
            error.cause += f" (when {shorten(settings_label(settings), 100)})"
            raise
        words = varied_words(game, settings, varied)
        seated = replace(options, **{option: settings[key] for key, option in seating.items()})
        yield Combination(settings, patched, seated, words)


def varied_words(game: Game, settings: Mapping[str, Any], varied: Mapping[str, list[Any]]) -> dict[str, str]:
    """Having no variant is told by contrast with those that the other combinations have."""
    words = {}
    for key, value in settings.items():
        if key == "from":
            words[key] = "from " + " and ".join(map(str, value if isinstance(value, list) else [value]))
        elif not _is_with(key):
            words[key] = setting_words(key, value)
        elif names := _variants(game, value):
            words[key] = "; ".join(variant_words(game, name) for name in names)
        else:
            others = [game.file.variants.get(n, {}) for other in varied[key] for n in _variants(game, other)]
            words[key] = usual_words(game, others) or "no house rule"
    return words


def _is_with(key: str) -> bool:
    return re.fullmatch(r"with(_\d+)?", key) is not None


def _variants(game: Game, value: Any) -> list[str]:
    if isinstance(value, list):
        return [str(name) for name in value]
    if str(value) in game.variants:
        return [str(value)]
    return [] if value in (None, "none") else str(value).split("+")


def _axis(text: str) -> tuple[str, Iterator[Any]]:
    key, equals, values = (part.strip() for part in text.partition("="))
    if not (key and equals and all(parts := _split(values))):
        raise BoardOddsError(phrase("{vary} {given} lacks a key or a value", given=quote(text)), _FORM)
    return key, itertools.chain.from_iterable(_values(key, part) for part in parts)


def _values(key: str, text: str) -> Iterable[Any]:
    if match := _RANGE.fullmatch(text):
        return _from_to(match[1], match[2])
    if match := _DICE_RANGE.fullmatch(text):
        counts, sides = _from_to(match[1] or "1", match[3] or "1"), _from_to(match[2], match[4])
        if len(counts) > 1 and len(sides) > 1:
            cause = f"{quote(text)} changes both the number of dice and their sides"
            raise BoardOddsError(cause, "Change one of them, as in 2d4..2d8 or 1d6..3d6.")
        return (f"d{side}" if count == 1 else f"{count}d{side}" for count in counts for side in sides)
    return [
        text
        if (_is_with(key) or key == "policy") and not text.startswith("[")
        else document.parse(text, phrase("{vary} {key}", key=key))
    ]


def _from_to(first: str, last: str) -> range:
    step = 1 if int(first) <= int(last) else -1
    return range(int(first), int(last) + step, step)


def _split(text: str) -> list[str]:
    """Split at the commas outside brackets and quotes."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if piece == "," and not depth:
            parts.append("")
        else:
            parts[-1] += piece
    return [part.strip() for part in parts]
