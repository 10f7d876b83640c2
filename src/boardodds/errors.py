"""The errors that bad input raises. Each says where, why and what to do."""

from __future__ import annotations

import difflib
from collections.abc import Iterable
from itertools import islice

from boardodds.phrases import FrontEnd, in_python, worded

KeyPath = tuple[str | int, ...]


class BoardOddsError(ValueError):
    """Bad input, or a question that cannot be answered as asked."""

    def __init__(
        self,
        cause: str,
        remedy: str = "",
        *,
        file: str | None = None,
        line: int | None = None,
        path: KeyPath = (),
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.remedy = remedy
        self.file = file
        self.line = line
        self.path = path

    def __str__(self) -> str:
        return message(self, in_python)


class GameError(BoardOddsError):
    """A game file, variant or setting breaks the format."""


class LimitError(BoardOddsError):
    """The job is larger than a documented limit."""


class StoreError(BoardOddsError):
    """A database cannot be read or written."""


class Cancelled(Exception):
    """Raise this from a progress callback to stop a run."""


def message(error: BoardOddsError, front_end: FrontEnd) -> str:
    """Where, why and what to do, in a front end's words."""
    file, cause, remedy = (worded(text, front_end) for text in (error.file or "", error.cause, error.remedy))
    where = ", ".join(part for part in (file, error.line and f"line {error.line}") if part)
    key = ".".join(shorten(str(step)) for step in error.path)
    told = ": ".join(part for part in (where, key, cause.rstrip(".")) if part)
    return f"{told}. {remedy}".rstrip()


def shorten(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def quote(value: object) -> str:
    """A user's value as it appears in a message."""
    if value is None or isinstance(value, bool):
        value = {None: "null", True: "true", False: "false"}[value]
    return f"`{shorten(str(value))}`"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listing(items: Iterable[object], most: int = 12) -> str:
    words = [shorten(str(item)) for item in items]
    more = f" and {len(words) - most:,} more" if len(words) > most else ""
    return ", ".join(words[:most]) + more


def closest(word: object, choices: Iterable[str]) -> str | None:
    """The choice of which `word` is probably a misspelling."""
    spelt = {choice.lower(): choice for choice in islice(choices, 2000)}
    close = difflib.get_close_matches(shorten(str(word)).lower(), spelt, n=1)
    return spelt[close[0]] if close else None


def suggest(word: object, choices: Iterable[str]) -> str:
    """The remedy for a name that is not among `choices`."""
    choices = list(choices)
    if (meant := closest(word, choices)) is not None:
        return f"Did you mean {quote(meant)}?"
    return f"Choose from: {listing(choices, 20)}." if choices else "The game defines none."
