"""Settings of forks, choices, rivals, endings and pieces, in plain words that begin in lower case."""

from __future__ import annotations

import json
from typing import Any

from boardodds.errors import counted, listing, shorten

_ENDS = {
    "first": "the first to finish ends the game",
    "round": "the last round is played out",
    "all": "everyone plays to the end",
}
_MEETING = {
    "share": "tokens share {}",
    "bump": "a rival on {} is sent home",
    "swap": "a rival on {} swaps places",
    "block": "a rival on {} blocks it",
}
_WITHOUT: dict[tuple[str, ...], str] = {
    ("links",): "no forks",
    ("stops",): "no stops",
    ("rounds",): "no limit on rounds",
    ("lose",): "no one goes out",
    ("score",): "no score",
    ("before_roll",): "nothing comes before a roll",
    ("on_meet",): "a capture earns nothing",
    ("meet_at",): "no square has its own meeting rule",
    ("pieces",): "one token each",
    ("pieces", "walls"): "no walls",
    ("pieces", "common"): "rivals meet on every square",
}


def as_written(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def table_rule_words(path: tuple[str, ...], value: Any) -> str:
    """Empty for any other key. The value may be unchecked, and so of any type."""
    if value is None:
        return _removed(path)
    written = shorten(as_written(value), 60)
    match path, value:
        case ("params", name), _:
            return f"{name.replace('_', ' ')} {written}"
        case ("counters", name, "start"), int():
            return f"starting with {value:,} {name}"
        case ("counters", name, "shared"), bool():
            return f"{name} shared by the table" if value else f"{name} for each player"
        case ("counters", name, "by_square"), bool():
            return f"{name} for each square" if value else f"one {name} for all squares"
        case ("links", square), [_, _, *_]:
            return f"a fork from {square} to {' or '.join(map(str, value))}"
        case ("links", square), int() | str():
            return f"a step from {square} leads to {value}"
        case ("stops",), [_, *_]:
            return f"moves stop on {listing(value, 6)}"
        case ("choices", _, "options", option, "when"), str():
            return f"{option} only when {written}"
        case ("meet_at", where), str() if value in _MEETING:
            return _MEETING[value].format(f"square {where}" if where.isdigit() else f"{where} squares")
        case ("seats", "usual"), int():
            return counted(value, "player")
        case ("seats", "max"), int():
            return f"at most {counted(value, 'player')}"
        case ("rounds",), int():
            return counted(value, "round")
        case ("ends",), str() if value in _ENDS:
            return _ENDS[value]
        case ("lose",), str():
            return f"out when {written}"
        case ("score",), str():
            return f"the highest {written} wins"
        case ("pieces", "count"), int():
            return f"{counted(value, 'piece')} each"
        case ("pieces", "walls"), int():
            return "one piece makes a wall" if value == 1 else f"{value} pieces make a wall"
        case ("pieces", "stack"), bool():
            return "pieces may share a square" if value else "one piece to a square"
    return ""


def _removed(path: tuple[str, ...]) -> str:
    match path:
        case ("links", square):
            return f"a step from {square} goes straight on"
        case ("choices", _, "options", option):
            return f"no {option} option"
        case ("milestones", counter, value):
            return f"no milestone at {value} {counter}"
    return _WITHOUT.get(path, "")
