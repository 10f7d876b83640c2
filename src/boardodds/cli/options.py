"""Flags. Those of the library's options are made from their descriptions in `Options`."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

from cyclopts import Parameter, Token

import boardodds
from boardodds.errors import quote
from boardodds.options import FIELDS
from boardodds.phrases import flag

Command = TypeVar("Command", bound=Callable[..., Any])
Pairs = list[str] | dict[str, int]  # as typed, and as converted
_WHOLE = re.compile(r"([-+]?\d[\d_]{0,30})(?:e(\d{1,2}))?")


def _whole(text: str) -> int:
    """A whole number, also as 1_000_000 or 1e6. Nothing is rounded."""
    if not (match := _WHOLE.fullmatch(text.strip())):
        raise ValueError(f"{quote(text)} is not a whole number, such as 3")
    return int(int(match[1].replace("_", "")) * 10 ** int(match[2] or 0))


def _to_whole(kind: Any, tokens: Sequence[Token]) -> int:
    return _whole(tokens[-1].value)


def _to_wholes(kind: Any, tokens: Sequence[Token]) -> list[int]:
    return [_whole(text) for token in tokens for text in token.value.split(",")]


def to_pairs(kind: Any, tokens: Sequence[Token]) -> dict[str, int]:
    """{NAME: N} from repeated NAME=N."""
    pairs = [token.value.rpartition("=") for token in tokens]
    if bad := [value for _, equals, value in pairs if not equals]:
        raise ValueError(f"{quote(bad[0])} has no value; write it as NAME=N")
    return {name: _whole(value) for name, _, value in pairs}


def counting(help: str) -> Parameter:
    """An option that takes a whole number."""
    return Parameter(converter=_to_whole, help=help)


def with_flags(taken: Callable[..., Any] | Iterable[str], **helps: str) -> Callable[[Command], Command]:
    """Give a command, for its `**options`, a flag for each option that a function takes, or that is named.

    `helps` replace the usual descriptions.
    """
    if callable(taken):
        defaults = {
            name: parameter.default for name, parameter in inspect.signature(taken).parameters.items()
        }
    else:
        defaults = {name: FIELDS[name].default for name in taken}
    flags = [
        _flag(name, defaults[name], helps.get(name))
        for name in defaults
        if name in FIELDS and FIELDS[name].metadata
    ]

    def decorate(command: Any) -> Any:
        own = [p for p in inspect.signature(command).parameters.values() if p.kind != p.VAR_KEYWORD]
        parameters = sorted([*flags, *own], key=lambda parameter: parameter.kind)
        command.__signature__ = inspect.Signature(parameters)
        command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
        return command

    return decorate


def _flag(name: str, default: Any, help: str | None) -> inspect.Parameter:
    form, usual_help = FIELDS[name].metadata["form"], FIELDS[name].metadata["help"]
    described = Parameter(
        name=flag(name),
        help=help or usual_help,
        converter={int: _to_whole, list[int]: _to_wholes, dict: to_pairs}.get(form),
        allow_leading_hyphen=name == "throws",
    )
    typed = Pairs if form is dict else form
    shown = None if default == () else default
    return inspect.Parameter(
        name, inspect.Parameter.KEYWORD_ONLY, default=shown, annotation=Annotated[typed | None, described]
    )


GameName = Annotated[str, Parameter(help="A game file, or the name of a shipped game.")]
Force = Annotated[bool, Parameter(help="Replace the output file if it exists.")]
Database = Annotated[str, Parameter(help="A DuckDB file made with --db.")]


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Patches:
    variants: Annotated[list[str] | None, Parameter(name="--with", help="Apply a variant. May repeat.")] = (
        None
    )
    settings: Annotated[list[str] | None, Parameter(name="--set", help="KEY=VALUE. May repeat.")] = None

    def load(self, game: str) -> "boardodds.Game":
        return boardodds.load(game, self.variants or (), self.settings or ())
