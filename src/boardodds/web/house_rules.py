"""A game's variants as controls: what each does in plain words, and which of them exclude each other."""

from __future__ import annotations

from typing import Any

from boardodds import limits
from boardodds.game.house_rules import in_words, leaves, rules_of
from boardodds.game.model import Game


def house_rules(game: Game) -> list[dict[str, Any]]:
    """Variants that share a `choice` are offered as one list; the others are ticked."""
    patches = dict(list(game.file.variants.items())[: limits.STUDIO_VARIANTS])
    written = {name: set(dict(leaves(rules_of(patch)))) for name, patch in patches.items()}
    return [
        {
            "name": name,
            "title": str(patch.get("name") or name),
            "about": in_words(patch),
            "choice": _choice(patch),
            "usual": _usual(patch, game.origin.data),
            "caveat": _caveat(patch, game),
            "rivals": [
                other
                for other, keys in written.items()
                if other != name and (keys <= written[name] or keys >= written[name])
            ],
        }
        for name, patch in patches.items()
    ]


def _choice(patch: dict[str, Any]) -> str | None:
    if "names" in patch:
        return "Names"
    if list(rules_of(patch)) == ["holds"] and isinstance(holds := patch["holds"], dict) and len(holds) == 1:
        return f"Leaving {next(iter(holds))}"
    return None


def _caveat(patch: dict[str, Any], game: Game) -> str:
    jail = game.file.economy and game.file.economy.jail
    if jail and _choice(patch) == f"Leaving {jail.hold}":
        return "This sets the odds and the rents. In a game with money, each strategy decides when to leave."
    return ""


def _usual(patch: dict[str, Any], file: dict[str, Any]) -> str:
    """What holds when no variant of this one's `choice` is in use."""
    if not (choice := _choice(patch)):
        return ""
    key = "names" if choice == "Names" else "holds"
    if not isinstance(own := file.get(key), dict) or not isinstance(patch[key], dict):
        return ""
    return in_words({key: {part: own[part] for part in patch[key] if part in own}}).lstrip("…")
