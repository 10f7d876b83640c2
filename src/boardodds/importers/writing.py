"""Checking what was read, filling in what the file leaves out, and writing the game file."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

from boardodds.errors import BoardOddsError, GameError, listing
from boardodds.game import document
from boardodds.game.loading import loads
from boardodds.game.model import Game, Origin, Settings, setting_pairs
from boardodds.importers import words
from boardodds.importers.draft import Draft, Pair
from boardodds.importers.reading import place
from boardodds.phrases import Command, Option, phrase, worded

_CLASSIC = 100


@dataclass(frozen=True)
class Written:
    game: Game  # its origin holds the text
    assumptions: tuple[str, ...]
    notes: tuple[str, ...]


def write_game(draft: Draft, name: str, settings: Settings) -> Written:
    changes = tuple(setting_pairs(settings))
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
    if draft.unread:
        unread = list(dict.fromkeys(draft.unread))
        notes.append(
            f"not read: {'; '.join(unread[:8])}" + f"; and {len(unread) - 8:,} more" * (len(unread) > 8)
        )
    remarks = [
        f"Imported from {PurePath(name).name}.",
        *(f"Assumed: {worded(said, _as_key)}." for said in assumptions),
    ]
    text = _comment([*remarks, *(f"Note: {note}." for note in notes)]) + _yaml(game.to_dict())
    return Written(loads(text, name=name), tuple(assumptions), tuple(notes))


def _as_key(term: Option | Command) -> str:
    """A setting as the game file itself would say it."""
    return f"`{term[1].replace('=', ': ')}`"


def _guesses(draft: Draft, known: dict[str, Any]) -> dict[str, tuple[Any, str]]:
    """Each key's value if nobody gives it, and the sentence that owns up to that."""
    least = max((max(pair.foot + 1, pair.end) for pair in draft.pairs), default=1)
    least = max([least, *draft.names])
    size = _CLASSIC if 80 < least <= _CLASSIC else -(-least // 10) * 10
    why = "a round number that holds every jump"
    if draft.last_row:
        size, why = draft.last_row, "the last square listed"
    if known.get("track") == "loop":
        size += bool(draft.last_row) or any(pair.end == size for pair in draft.pairs)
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
    remedy = phrase("Correct it, or give the board's size with {settings:size=N}.")
    seen: dict[int, Pair] = {}
    for pair in draft.pairs:
        try:
            for square in pair[:2]:
                if square < 0:
                    raise GameError(f"square {square} is off the board", "Squares count from 0.")
                if last is not None and square > last:
                    raise GameError(f"square {square} is off the board, which ends at {last}", remedy)
            if pair.foot == size:
                raise GameError(f"a jump starts on the last square, {size}", remedy)
            _check_direction(pair)
            if (first := seen.setdefault(pair.foot, pair)) is not pair:
                where = f"line {first.line}" + f" of {first.sheet}" * (first.sheet != pair.sheet)
                ends = f"to {pair.end} here, and to {first.end} on {where}"
                cause = f"square {pair.foot} is used twice: it leads {ends}"
                raise GameError(cause, "Keep one.")
        except BoardOddsError as error:
            error.file, error.line = place(name, pair.sheet), pair.line
            raise
    for square, cell in draft.names.items():
        if square < 0 or (last is not None and square > last):
            raise GameError(f"square {square} is off the board", remedy, file=name, line=cell.line)


def _check_direction(pair: Pair) -> None:
    if pair.foot == pair.end:
        raise GameError(f"the jump on {pair.foot} leads to its own square", "Move an end, or remove it.")
    if pair.kind and (pair.kind == words.LADDER) != (pair.end > pair.foot):
        way, other = ("down", "snake") if pair.kind == words.LADDER else ("up", "ladder")
        cause = f"the {pair.kind} from {pair.foot} to {pair.end} goes {way}"
        raise GameError(cause, f"Swap its ends, or call it a {other}.")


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
