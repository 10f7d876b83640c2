"""Reading a game's choices, and the policies that make them."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from boardodds.errors import GameError, KeyPath, quote, suggest
from boardodds.game.effects import EffectReader, number_of
from boardodds.game.expressions import Expression, Vocabulary
from boardodds.game.parts import BUILT_IN_POLICIES, Choice, Option, Policy

PIECE = "piece"


def read_choices(reader: EffectReader, links: Mapping[int, tuple[int, ...]]) -> Iterator[Choice]:
    """Those declared, then the forks, then `piece`."""
    for name, choice in reader.file.choices.items():
        path = ("choices", name)
        if name == PIECE or re.fullmatch("fork-[0-9]+", name):
            raise GameError("this name is kept for a choice that the board makes", "Rename it.", path=path)
        if not choice.options:
            raise GameError("the choice has no options", "Add some, or remove it.", path=(*path, "options"))
        options = []
        for key, option in choice.options.items():
            here = (*path, "options", key)
            when = None if option.when is True else reader.condition(option.when, (*here, "when"))
            options.append(Option(key, option.name or key, when, reader.effects(option.do, (*here, "do"))))
        yield Choice(name, tuple(options))
    for square, onward in links.items():
        if len(onward) > 1:
            ways = tuple(Option(str(end), reader.board.names.get(end, str(end))) for end in onward)
            yield Choice(f"fork-{square}", ways, fork=square)
    if reader.file.pieces:
        yield Choice(PIECE, ())


def read_policies(reader: EffectReader, choices: Sequence[Choice]) -> dict[str, Policy]:
    file, policies = reader.file, {}
    by_name = {choice.id: choice for choice in choices}
    for name, written in file.policies.items():
        if name in BUILT_IN_POLICIES:
            raise GameError("a built-in policy has this name", "Rename yours.", path=("policies", name))
        scores = {}
        for choice, data in written.items():
            path = ("policies", name, choice)
            number = number_of(choice, by_name, "choice", path)
            scores[number] = _scores(reader.words, choices[number], data, path)
        policies[name] = Policy(name, scores)
    if file.policy not in (known := [*policies, *BUILT_IN_POLICIES]):
        cause = f"there is no policy {quote(file.policy)}"
        raise GameError(cause, suggest(file.policy, known), path=("policy",))
    return policies


def _scores(
    words: Vocabulary, choice: Choice, data: Any, path: KeyPath
) -> tuple[Expression | None, ...] | Literal["random"]:
    if data == "random":
        return "random"
    if choice.id == PIECE:
        return (_score(words, data, path, for_a_piece=True),)
    options = {option.id: option for option in choice.options}
    if not isinstance(data, dict):
        example = data if isinstance(data, str | int) and str(data) in options else choice.options[-1].id
        remedy = f"Score its options, as in {{{example}: 1}}, or write `random`."
        raise GameError(f"{quote(data)} does not say how to choose", remedy, path=path)
    for key in data:
        number_of(key, options, "option", (*path, key))
    return tuple(_score(words, data[key], (*path, key)) if key in data else None for key in options)


def _score(words: Vocabulary, data: Any, path: KeyPath, for_a_piece: bool = False) -> Expression:
    if not isinstance(data, int | str):
        remedy = "Give one whole number, expression or condition."
        raise GameError(f"{quote(data)} is not a score", remedy, path=path)
    return words.anything(data, path, for_a_piece)
