"""Jobs for designing by pointing: the forms, and the changes that they make."""

from __future__ import annotations

from typing import Annotated, Any

from pydantic import Field

from boardodds import limits
from boardodds.errors import BoardOddsError, GameError, KeyPath, quote
from boardodds.game.amending import Amendment, amended
from boardodds.game.shapes import Section
from boardodds.web.examples import examples
from boardodds.web.forms import forms
from boardodds.web.jobs.registry import Reply, Tell, job
from boardodds.web.requests import Name, Work

_MOST_CHANGES = 1_000
_NAMED = {"decks": "deck", "choices": "choice", "counters": "counter", "holds": "hold"}


class Change(Section):
    """With no value and no new name, the key is removed."""

    path: list[str] = Field(min_length=1, max_length=limits.NESTING)
    value: Any = None
    rename: Annotated[Name, Field(min_length=1)] | None = None

    @property
    def amendment(self) -> Amendment:
        return Amendment(tuple(self.path), self.value, self.rename)


class Amend(Work):
    changes: list[Change] = Field([], max_length=_MOST_CHANGES)


@job("forms")
def forms_(_: Section, tell: Tell) -> Reply:
    return forms() | {"examples": examples()}


@job("amend", Amend)
def amend(request: Amend, tell: Tell) -> Reply:
    game = request.game
    if amendments := [change.amendment for change in request.changes]:
        try:
            origin = amended(game, amendments).origin
        except GameError as error:
            raise _in_use(error, amendments[0]) or error from None
        changed = request.model_copy(update={"text": origin.text, "variants": origin.variants})
        game = changed.game  # which holds it to the studio's limits
    file = {key: value for key, value in game.to_dict().items() if key not in ("variants", "economy")}
    return {"text": game.origin.text, "variants": game.origin.variants, "file": file}


def _in_use(error: GameError, amendment: Amendment) -> BoardOddsError | None:
    """The file would call a removed part unknown. To its designer, it is still in use."""
    section, *names = amendment.path
    is_removal = amendment.value is None and amendment.rename is None
    if not (is_removal and section in _NAMED and len(names) == 1 and error.path):
        return None
    cause = f"the {_NAMED[section]} {quote(names[0])} is still used by {_owner(error.path)}"
    return GameError(cause, "Change that first.", path=amendment.path)


def _owner(path: KeyPath) -> str:
    section = str(path[0])
    if section in ("on_land", "on_pass") and len(path) > 1:
        return f"square {path[1]}" if str(path[1]).isdigit() else f"the {quote(path[1])} squares"
    if section in _NAMED and len(path) > 1:
        return f"the {_NAMED[section]} {quote(path[1])}"
    topics = [topic["title"] for topic in forms()["topics"] if section in topic["keys"]]
    return f"“{topics[0]}”" if topics else f"`{section}` in the game file"
