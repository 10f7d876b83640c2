"""Policies as users give them: by name, as a file or as a dict."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any

from boardodds import files
from boardodds.errors import BoardOddsError, GameError, quote, suggest
from boardodds.game import document
from boardodds.game.model import Game, PolicyFile
from boardodds.game.parts import BUILT_IN_POLICIES

PolicySource = files.PathLike | Mapping[Any, Any]
Policies = PolicySource | Iterable[PolicySource] | None


class Outsider(str):
    """The name of a policy that the game lacks. It carries the policy, so it can be given again."""

    file: PolicyFile


def policy_names(game: Game, given: PolicySource | Iterable[PolicySource]) -> list[str]:
    """A file's policy is named by its path as given. A policy of the game's comes before a file."""
    sources: Iterable[Any]
    if isinstance(given, str) and not isinstance(given, Outsider) and given not in game.rules.policies:
        sources = given.split(",")
    elif isinstance(given, str | Mapping) or not isinstance(given, Iterable):
        sources = [given]
    else:
        sources = given
    dicts: list[Any] = []
    names = [_name(game, source, dicts) for source in sources]
    if not names:
        raise BoardOddsError("the list of policies is empty", "Give at least one, or leave it out.")
    return names


def with_policies(game: Game, names: Iterable[str]) -> Game:
    """The game with each of these among its own policies."""
    return game.with_policies({name: name.file for name in names if isinstance(name, Outsider)}.values())


def _name(game: Game, source: Any, dicts: list[Any]) -> str:
    known = [*game.rules.policies, *BUILT_IN_POLICIES]
    if isinstance(source, Outsider):
        return source
    if isinstance(source, Mapping):
        if (data := document.plain(source)) not in dicts:
            dicts.append(data)
        name = f"policy-{dicts.index(data) + 1}"
        while name in known:
            name += "+"
        return _outsider(PolicyFile(name, None, data))
    name = os.fspath(source) if isinstance(source, os.PathLike) else str(source).strip()
    if isinstance(source, os.PathLike) and name in known:
        name = os.path.join(os.curdir, name)  # noqa: PTH118 (a Path would drop the dot)
    if name in known:
        return name
    if not (isinstance(source, os.PathLike) or os.path.exists(name)):  # noqa: PTH110
        raise BoardOddsError(f"there is no policy {quote(name)}, and no such file", suggest(name, known))
    text = files.read_text(name)
    return _outsider(PolicyFile(name, text, document.parse(text, name)))


def _outsider(file: PolicyFile) -> Outsider:
    if not (isinstance(file.data, dict) and file.data):
        remedy = "Score the options of each choice, as in `go-on: {hold: square >= 20}`."
        raise GameError("this is not a policy", remedy, file=file.name, line=None if file.text is None else 1)
    name = Outsider(file.name)
    name.file = file
    return name
