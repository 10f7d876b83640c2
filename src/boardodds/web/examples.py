"""The examples of the File tab's reference. Each fits any line of 12 squares or more."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from boardodds.game import document

_EXAMPLES = {
    "Chutes and ladders": "jumps: {2: 9, 11: 3}",
    "A name and a colour": "names: {5: Swamp}\nlayout:\n  colors: {5: green}",
    "Miss a turn": "on_land:\n  5: {miss_turns: 1}",
    "Several effects, on several squares": (
        "tags: {windy: [3, 7]}\non_land:\n  windy: [{move: 3}, {roll_again: true}]"
    ),
    "An effect with a condition": "on_land:\n  8: {if: roll >= 4, then: {move: 2}, else: {goto: 0}}",
    "Roll again on a 6": "again: {when: roll == 6}",
    "A deck of cards": (
        "decks:\n  weather:\n    cards:\n      sun: {count: 3, do: {move: 2}}\n"
        "      rain: {do: {miss_turns: 1}}\non_land:\n  7: {draw: weather}"
    ),
    "A counter, with a milestone": (
        "counters:\n  shells: {}\non_land:\n  3: {add: {shells: 2}}\n"
        "milestones:\n  shells: {2: {roll_again: true}}"
    ),
    "A choice": (
        "choices:\n  river:\n    options:\n      wait: {}\n"
        "      swim: {do: [{move: 4}, {miss_turns: 1}]}\non_land:\n  8: {choose: river}"
    ),
    "A fork, and a stop": "links: {3: [4, 10]}\nstops: [3]",
    "A jail": "holds:\n  pit: {at: 10, release: roll >= 5, tries: 3}\non_land:\n  10: {hold: pit}",
    "Bumping, with a safe square": "meet: bump\nmeet_at: {6: share}",
    "Two pieces each": "pieces: {count: 2}",
    "The furthest after five rounds wins": "rounds: 5\nscore: progress",
    "A house rule to tick": "variants:\n  two-dice: {about: throw two dice, dice: 2d6}",
}
_WHOLE = ("again", "pieces")


def examples() -> list[dict[str, Any]]:
    """Each has the changes that merge it into a file, whose other entries stay."""
    return [
        {"title": title, "text": text, "changes": list(_changes(document.parse(text, title)))}
        for title, text in _EXAMPLES.items()
    ]


def _changes(data: dict[str, Any]) -> Iterator[dict[str, Any]]:
    for key, value in data.items():
        if key == "layout":
            yield from (
                {"path": [key, "colors", square], "value": v} for square, v in value["colors"].items()
            )
        elif isinstance(value, dict) and key not in _WHOLE:
            yield from ({"path": [key, name], "value": entry} for name, entry in value.items())
        else:
            yield {"path": [key], "value": value}
