"""Checking what was read, filling in what the file leaves out, and writing the game file."""

import re
import textwrap
from pathlib import PurePath
from typing import Any, NamedTuple

from boardodds.errors import GameError, listing, quote
from boardodds.game import document
from boardodds.game.loading import loads
from boardodds.game.model import Game, Origin, Settings, setting_pairs
from boardodds.importers import words
from boardodds.importers.draft import Draft, Pair
from boardodds.importers.reading import place
from boardodds.phrases import Command, Option, phrase, worded

_RULE = re.compile(r"(?i)\b(turns?|again|(go|move|back|forward|advance) (to|back|\d+))\b")
_RESIZE = phrase("Correct it, or give the board's size with {settings:size=N}.")


class Written(NamedTuple):
    game: Game  # its origin holds the text
    assumptions: tuple[str, ...]
    notes: tuple[str, ...]


def write_game(draft: Draft, name: str, settings: Settings) -> Written:
    changes, side = tuple(setting_pairs(settings)), draft.facts.get("size")
    highest = max((max(pair[:2]) for pair in draft.pairs), default=0)
    if isinstance(side, int) and max(side, side**2 / 2) < highest <= side**2 and "size" not in dict(changes):
        draft.facts["size"] = side**2
        draft.assumptions.append(f"the size {side} is that of one side, so there are {side**2} squares")
    known: dict[str, Any] = draft.facts | dict(changes)
    guesses = {key: guess for key, guess in _guesses(draft, known).items() if key not in known}
    data = {"name": document.plain(PurePath(name).stem) or "board", "size": None, "start": 0}
    data |= {key: value for key, (value, _) in guesses.items()} | draft.facts
    if "overshoot" in known:
        data.setdefault("overshoot", None)  # holds its place for a setting
    size = known.get("size", data["size"])
    _check(draft, name, size if type(size) is int and size > 0 else None, known.get("track") == "loop")
    if draft.names:
        data["names"] = {str(square): cell.text for square, cell in sorted(draft.names.items())}
    ladders_first = sorted(draft.pairs, key=lambda pair: (pair.end < pair.foot, pair.foot))
    data["jumps"] = {str(pair.foot): pair.end for pair in ladders_first}
    game = Game(Origin(name, None, document.plain(data), (), changes))

    jumps = game.rules.jumps
    assumptions = [*(said for _, said in guesses.values()), *dict.fromkeys(draft.assumptions)]
    if "chain_jumps" not in known and (chained := [f"{a} to {b}" for a, b in jumps.items() if b in jumps]):
        said = f"a jump that ends on another stops there ({listing(chained)})"
        assumptions.append(phrase("{said}; {settings:chain_jumps=true} makes it go on", said=said))
    notes = []
    if unread := list(dict.fromkeys(draft.unread)):
        more = [f"and {len(unread) - 20:,} more"] if len(unread) > 20 else []
        notes.append("not read: " + "; ".join(unread[:20] + more))
    if labels := [quote(cell.text) for cell in draft.names.values() if _RULE.search(cell.text)]:
        notes.append(f"a name is only a label ({listing(labels)}); put its rule under `on_land`")
    remarks = [f"Assumed: {worded(said, _as_key)}." for said in assumptions] + [f"Note: {n}." for n in notes]
    text = _comment([f"Imported from {PurePath(name).name}.", *remarks]) + _yaml(game.to_dict())
    return Written(loads(text, name=name), tuple(assumptions), tuple(notes))


def _as_key(term: Option | Command) -> str:
    """A setting as the game file itself would say it."""
    return f"`{term[1].replace('=', ': ')}`"


def _guesses(draft: Draft, known: dict[str, Any]) -> dict[str, tuple[Any, str]]:
    """Each key's value if nobody gives it, and the sentence that owns up to that."""
    least = max([1, *draft.names, *(max(pair.foot + 1, pair.end) for pair in draft.pairs)])
    size = 100 if 80 < least <= 100 else -(-least // 10) * 10
    why = "a round number that holds every jump"
    if draft.last_square:
        size, why = draft.last_square, "the last square listed or declared"
    if known.get("track") == "loop":
        size += bool(draft.last_square) or any(pair.end == size for pair in draft.pairs)
    guesses: dict[str, tuple[Any, str]] = {
        "size": (size, phrase("the size is {size}, {why}; {settings:size=N} changes it", size=size, why=why)),
        "start": (0, phrase("tokens start on 0, before square 1; {settings:start=1} changes it")),
    }
    if known.get("track") != "loop":
        said = phrase("a move past the end is wasted; {settings:overshoot=win}, or bounce, changes it")
        guesses["overshoot"] = ("stay", said)
    return guesses


def _check(draft: Draft, name: str, size: int | None, loop: bool) -> None:
    last = size and size - loop
    seen: dict[int, Pair] = {}
    for pair in draft.pairs:
        if fault := _fault(pair, seen.setdefault(pair.foot, pair), size, last):
            raise GameError(*fault, file=place(name, pair.sheet), line=pair.line)
    for square, cell in draft.names.items():
        if square < 0 or (last is not None and square > last):
            raise GameError(f"square {square} is off the board", _RESIZE, file=name, line=cell.line)


def _fault(pair: Pair, first: Pair, size: int | None, last: int | None) -> tuple[str, str] | None:
    """The cause and the remedy. `first` is the first jump that was read from the same square."""
    foot, end, kind = pair[:3]
    if min(foot, end) < 0:
        return f"square {min(foot, end)} is off the board", "Squares count from 0."
    if last is not None and max(foot, end) > last:
        return f"square {max(foot, end)} is off the board, which ends at {last}", _RESIZE
    if foot == size:
        return f"a jump starts on the last square, {size}", _RESIZE
    if foot == end:
        return f"the jump on {foot} leads to its own square", "Move an end, or remove it."
    if kind and (kind == words.LADDER) != (end > foot):
        way, other = ("down", "snake") if kind == words.LADDER else ("up", "ladder")
        return f"the {kind} from {foot} to {end} goes {way}", f"Swap its ends, or call it a {other}."
    where = f"line {first.line}" + (f" of {first.sheet}" if first.sheet != pair.sheet else "")
    twice = f"square {foot} is used twice: it leads to {end} here, and to {first.end} on {where}"
    return None if first is pair else (twice, "Keep one.")


def _comment(sentences: list[str]) -> str:
    safe = ("".join(c if c.isprintable() else "?" for c in sentence) for sentence in sentences)
    wrapped = (textwrap.fill(text, 110, initial_indent="# ", subsequent_indent="#   ") for text in safe)
    return "".join(f"{lines}\n" for lines in wrapped)


def _yaml(data: dict[str, Any]) -> str:
    """The jumps come last, a line each, so that each can take a comment."""
    jumps = data.pop("jumps", None) or {}
    if not all(document.as_integer(foot) is not None and type(end) is int for foot, end in jumps.items()):
        return document.dump(data | {"jumps": jumps})
    lines = [f"  {foot}: {end}\n" for foot, end in jumps.items()]
    return document.dump(data) + "".join(["jumps:\n", *lines] if lines else [])
