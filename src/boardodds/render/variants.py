"""What a variant does, in plain words."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import Any

from boardodds.errors import listing, shorten

_OVERSHOOT = {
    "win": "passing the end wins",
    "stay": "the end needs an exact roll",
    "bounce": "bounce back from the end",
    "restart": "passing the end starts again",
}
_MEET = {
    "share": "tokens share squares",
    "bump": "landing on a rival sends it home",
    "swap": "landing on a rival swaps places",
    "block": "no landing on a rival",
}
_TOPICS = {"decks": "the cards", "on_roll": "what a roll does", "dice": "the dice"}
_MONEY: dict[tuple[str, ...], Callable[[Any], str]] = {
    ("auctions",): lambda on: "unsold deeds go to auction" if on else "unsold deeds stay with the bank",
    ("pot", "square"): lambda square: f"resting on {square} wins the taxes and fines",
    ("salaries_on_landing",): lambda times: f"resting on Go pays {times} salaries",
    ("jail", "collects_rent"): lambda on: f"players in jail collect {'their' if on else 'no'} rent",
    ("cash",): lambda cash: f"players start with {cash}",
    ("salary",): lambda salary: f"the salary is {salary}",
}


def in_words(patch: dict[str, Any]) -> str:
    return shorten("; ".join(_told(patch)), 160)


def leaves(patch: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], Any]]:
    if isinstance(patch, dict) and patch:
        for key, value in patch.items():
            yield from leaves(value, (*path, key))
    else:
        yield path, patch


def _told(patch: dict[str, Any]) -> Iterator[str]:
    """A variant that is not in use has not been checked, so any value may be of any type."""
    for key, value in patch.items():
        if key in ("overshoot", "meet"):
            yield (_OVERSHOOT | _MEET).get(str(value), f"changes {key}")
        elif key == "again":
            yield _again(value) if isinstance(value, dict) else "no extra rolls"
        elif key == "start":
            yield f"start on {value}"
        elif key == "names" and isinstance(value, dict):
            yield _sample(value.values())
        elif key == "economy":
            told = [_MONEY[path](setting) for path, setting in leaves(value) if path in _MONEY]
            yield from told or ["changes the money"] * (len(patch) == 1)
        elif key in _PARTS and isinstance(value, dict):
            yield listing((_PARTS[key](*part) for part in value.items()), 4)
        elif key not in ("name", "about", "source"):
            yield f"changes {_TOPICS.get(key, key)}"


def _sample(names: Iterable[Any]) -> str:
    return ", ".join(map(str, list(names)[:2])) + "…"


def _condition(when: Any) -> str:
    return str(when).replace("roll == ", "a ")


def _again(again: dict[str, Any]) -> str:
    said = f"roll again on {_condition(again['when'])}" if again.get("when") else "extra rolls"
    if "limit" in again:
        said += f", with a penalty for {again['limit']} in a row" if again["limit"] else " have no limit"
    return said + (", and squares wait for the last roll" if again.get("squares") == "wait" else "")


def _hold(name: str, hold: Any) -> str:
    if not isinstance(hold, dict) or "release" not in hold:
        return f"changes {name}"
    if hold["release"] in ("always", "rescue"):
        return f"leave {name} " + ("at once" if hold["release"] == "always" else "when a rival comes")
    said = f"leave {name} on {_condition(hold['release'])}"
    said += f" or try {hold['tries']}" if hold.get("tries") else ""
    return said + (", then roll again" if hold.get("again") else "")


def _deck(name: str, deck: Any) -> str:
    deck = deck if isinstance(deck, dict) else {}
    cards = deck.get("cards")
    if isinstance(cards, dict) and len(deck) == 1 and not any(cards.values()):
        return f"{name} has no {listing(cards, 3)} card"
    return f"{name} cards go straight back" if deck == {"mode": "replace"} else f"other {name} cards"


def _square(where: str, effects: Any) -> str:
    if where.isdigit():
        return f"square {where} " + ("does nothing" if effects is None else "acts otherwise")
    return f"{where} squares " + ("do nothing" if effects is None else "act otherwise")


_PARTS = {
    "jumps": lambda start, end: f"no jump from {start}" if end is None else f"{start} leads to {end}",
    "on_land": _square,
    "holds": _hold,
    "decks": _deck,
}
