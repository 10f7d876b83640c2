"""What a variant or a setting does, in plain words. They begin in lower case, to fit in a sentence."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any

from boardodds.errors import counted, listing, shorten
from boardodds.game.model import Game
from boardodds.game.table_words import as_written, table_rule_words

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
_NO_AGAIN = "no re-roll"
_ONE_TOTAL = re.compile(r"roll *== *(\d+)")
_TOPICS = {
    "decks": "the cards",
    "on_roll": "what a roll does",
    "dice": "the dice",
    "before_roll": "what comes before a roll",
    "on_meet": "what a capture earns",
    "on_pass": "what passing a square does",
    "choices": "the choices",
    "policies": "how players choose",
    "policy": "how players choose",
    "milestones": "the milestones",
    "pieces": "the pieces",
    "counters": "the counters",
}
_MONEY: dict[tuple[str, ...], Callable[[Any], str]] = {
    ("auctions",): lambda on: "unsold deeds go to auction" if on else "unsold deeds stay with the bank",
    ("pot", "square"): lambda square: f"resting on {square} wins the taxes and fines",
    ("salaries_on_landing",): lambda times: f"resting on Go pays {times} salaries",
    ("jail", "collects_rent"): lambda on: f"players in jail collect {'their' if on else 'no'} rent",
    ("cash",): lambda cash: f"players start with {cash}",
    ("salary",): lambda salary: f"the salary is {salary}",
}


def in_words(patch: dict[str, Any]) -> str:
    """A variant's own `about`, or else what its keys say."""
    return shorten(_about(patch) or "; ".join(_told(patch)), 160)


def variant_words(game: Game, name: str) -> str:
    """A variant with no `about` keeps its name, since its keys may say too little to tell it by."""
    patch = game.file.variants.get(name, {})
    told = in_words(patch)
    return told if _about(patch) else ": ".join(filter(None, (name, told)))


def setting_words(key: str, value: Any) -> str:
    path = tuple(key.split("."))
    written = as_written(value)
    if words := table_rule_words(path, value):
        return words
    match path, value:
        case ("players",), int():
            return counted(value, "player")
        case ("size",), int():
            return counted(value, "square")
        case ("from",), _:
            return f"from square {written}" if written.isdigit() else f"from {written}"
        case ("policy",), [_, *_] | str():
            return _playing([value] if isinstance(value, str) else list(map(str, value)))
        case ("name",), str():
            return value
        case ("dice",), _ if value is not None:
            return f"rolling {written}"
        case ("again", "when"), _:
            return _again({"when": value})
        case ("again", "limit"), int():
            return f"at most {counted(value, 'roll')} in a turn"
        case (("overshoot" | "meet" | "start",), str() | int()) | (("again",), _):
            return in_words({key: value})
        case ("jumps", start), _:
            return _jump(start, value)
        case ("economy", *part), _ if tuple(part) in _MONEY and value is not None:
            return _MONEY[tuple(part)](value)
    subject = " ".join(path[1:] if len(path) > 2 else path).replace("_", " ")
    return f"no {subject}" if value is None else f"{subject}: {shorten(written, 60)}"


def _playing(policies: list[str]) -> str:
    first, *rivals = policies
    if set(policies) == {first}:
        return f"playing {first}"
    if len(set(rivals)) > 1:
        return f"playing {listing(policies, 16)}"
    return (
        f"{first} against {rivals[0]}" if len(rivals) == 1 else f"{first} against {len(rivals)} {rivals[0]}"
    )


def usual_words(game: Game, patches: Iterable[Mapping[str, Any]]) -> str:
    """What holds in `game` without any of these variants, if they are all about one rule."""
    data, paths = game.to_dict(), {path for patch in patches for path, _ in leaves(rules_of(patch))}
    match sorted({path[:2] if path[:1] == ("holds",) else path[:1] for path in paths}):
        case [("overshoot",)]:
            return _OVERSHOOT.get(data.get("overshoot", ""), "")
        case [("meet",)]:
            return _MEET[game.rules.meet]
        case [("again",)] if "again" not in data:
            return _NO_AGAIN
        case [("holds", name)] if name in data.get("holds", {}):
            return _hold(name, data["holds"][name])
    return ""


def streak_words(when: Any, limit: int) -> str:
    """The throws that reach `again.limit`."""
    if when == "doubles":
        return f"rolling doubles {counted(limit, 'time')} in a row"
    if total := _ONE_TOTAL.fullmatch(str(when)):
        return f"rolling {total[1]} on {counted(limit, 'throw')} in a row"
    return f"earning an extra roll {counted(limit, 'time')} in a row"


def rules_of(patch: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in patch.items() if key != "about"}


def _about(patch: Mapping[str, Any]) -> str:
    about = patch.get("about")
    return " ".join(about.split()).removesuffix(".") if isinstance(about, str) else ""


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
            yield _again(value) if isinstance(value, dict) else _NO_AGAIN
        elif key == "start":
            yield f"start on {value}"
        elif key == "names" and isinstance(value, dict):
            yield _sample(value.values())
        elif key == "economy":
            told = [_MONEY[path](setting) for path, setting in leaves(value) if path in _MONEY]
            yield from told
            if not told and len(patch) == 1:
                yield "changes the money"
        elif key in _PARTS and isinstance(value, dict):
            yield listing((_PARTS[key](*part) for part in value.items()), 4)
        elif key not in ("name", "about", "source"):
            yield _table_rules(key, value) or f"changes {_TOPICS.get(key, key)}"


def _table_rules(key: str, value: Any) -> str:
    """Nothing, unless every part can be told."""
    told = [table_rule_words(path, setting) for path, setting in leaves(value, (key,))]
    return listing(dict.fromkeys(told), 4) if all(told) else ""


def _sample(names: Iterable[Any]) -> str:
    return ", ".join(map(str, list(names)[:2])) + "…"


def _condition(when: Any) -> str:
    return _ONE_TOTAL.sub(r"a \1", str(when))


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


def _jump(start: str, end: Any) -> str:
    return f"no jump from {start}" if end is None else f"{start} leads to {end}"


_PARTS = {
    "jumps": _jump,
    "on_land": _square,
    "holds": _hold,
    "decks": _deck,
}
