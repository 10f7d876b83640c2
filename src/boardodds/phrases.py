"""Sentences that name an option or a command. Each front end words those in its own way, last of all."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Literal, NamedTuple, TypeVar

R = TypeVar("R")
_FIELD = re.compile(r"\{(\w+)(?:\((\w*)\)|:([^{}]*))?\}")
_SHORT_FLAGS = {"start": "--from", "variants": "--with", "settings": "--set", "runs": "--run", "output": "-o"}


class Option(NamedTuple):
    name: str  # as a Python argument
    example: str = ""


class Command(NamedTuple):
    name: str  # as a Python function
    subject: str = ""  # its first argument, such as a kind of chart


FrontEnd = Callable[[Option | Command], str]
Part = str | Option | Command


class Phrase(str):
    """As a string it is worded for Python. It keeps its parts through `+`, but not through an f-string."""

    parts: tuple[Part, ...]

    def __add__(self, other: str) -> str:
        return joined([self, other])

    def __radd__(self, other: str) -> str:
        return joined([other, self])


def phrase(template: str, **values: object) -> str:
    """{start} is an option, {mean:25} one with an example, and {simulate()} or {chart(board)} a command.

    A field that is named in `values` is that value, as in `str.format`. Users' text must come in that way.
    """
    parts: list[Part] = []
    end = 0
    for field in _FIELD.finditer(template):
        parts.append(template[end : field.start()])
        end, (name, subject, detail) = field.end(), field.groups()
        if name in values:
            value = values[name]
            parts.append(value if isinstance(value, Phrase | Option) else format(value, detail or ""))
        else:
            parts.append(Option(name, detail or "") if subject is None else Command(name, subject))
    return joined([*parts, template[end:]])


def joined(pieces: Iterable[Part]) -> str:
    parts = tuple(part for piece in pieces for part in _parts(piece))
    made = Phrase("".join(part if isinstance(part, str) else in_python(part) for part in parts))
    made.parts = parts
    return made


def _parts(piece: Part) -> tuple[Part, ...]:
    return piece.parts if isinstance(piece, Phrase) else (piece,)


def worded(text: str, front_end: FrontEnd) -> str:
    """A string that names no option or command comes back as it is."""
    if all(isinstance(part, str) for part in _parts(text)):
        return text
    return "".join(part if isinstance(part, str) else front_end(part) for part in _parts(text))


def reworded(result: R, front_end: FrontEnd) -> R:
    """A result with its `assumptions` and `notes` worded."""
    sentences = {
        name: tuple(worded(sentence, front_end) for sentence in getattr(result, name))
        for name in vars(result).keys() & {"assumptions", "notes"}
        if any(isinstance(said, Phrase) for said in getattr(result, name) or ())
    }
    return replace(result, **sentences) if sentences else result  # type: ignore[type-var]


def mentions(text: str, option: str) -> bool:
    return any(isinstance(part, Option) and part.name == option for part in _parts(text))


def in_python(term: Option | Command) -> str:
    if isinstance(term, Command):
        return f'`{term.name}("{term.subject}")`' if term.subject else f"`{term.name}()`"
    key, equals, value = term.example.rpartition("=")
    if value.islower():
        value = value.title() if value in ("true", "false") else f'"{value}"'
    if equals:
        value = f'{{"{key}": {value}}}'
    return f"`{term.name}={value}`"


def on_command_line(term: Option | Command) -> str:
    if isinstance(term, Command):
        name = "import" if term.name == "import_board" else term.name
        return f"`boardodds {name} {term.subject}".rstrip() + "`"
    return f"{flag(term.name)} {term.example}".rstrip()


def flag(option: str) -> str:
    return _SHORT_FLAGS.get(option) or "--" + option.replace("_", "-")


Topic = Literal[
    "overshoot",
    "house rules",
    "changes",
    "long run",
    "seating",
    "start",
    "holds",
    "dealing",
    "not dealt",
    "policies",
    "ending",
]


class Assumption(Phrase):
    """An assumption that code may ask about. A result that is read back from JSON has plain strings."""

    topic: Topic
    subjects: tuple[str, ...]  # its places, or its variants or settings in words


def assumed(topic: Topic, sentence: str, subjects: Iterable[str] = ()) -> Assumption:
    made = Assumption(sentence)
    made.parts, made.topic, made.subjects = _parts(sentence), topic, tuple(subjects)
    return made


def about(assumptions: Iterable[str], *topics: Topic) -> list[Assumption]:
    return [said for said in assumptions if isinstance(said, Assumption) and said.topic in topics]
