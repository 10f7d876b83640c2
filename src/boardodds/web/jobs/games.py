"""Jobs about the game file: finding it, describing it and changing it."""

from __future__ import annotations

import json
import re
from typing import Annotated, Any

from pydantic import Field

import boardodds as bo
from boardodds import files, limits
from boardodds.errors import BoardOddsError
from boardodds.game import document, rewriting, schema
from boardodds.game.loading import shipped_names, shipped_text
from boardodds.game.shapes import Integer, Section
from boardodds.present.effects import square_marks, square_sentences
from boardodds.render.geometry import MOST_CELLS, board_layout
from boardodds.web.abilities import abilities, goals, policies, seats
from boardodds.web.house_rules import house_rules
from boardodds.web.jobs.registry import PDF, Reply, Tell, job
from boardodds.web.requests import Name, Upload, Work


class Jump(Section):
    start: Integer = Field(alias="from")
    end: Integer = Field(alias="to")


class Edit(Work):
    """`jumps` is the whole new set, and `dice` is written as in the file."""

    jumps: list[Jump] | None = None
    dice: Name | None = None
    overshoot: Name | None = None
    size: Annotated[int, Field(ge=1, le=limits.STUDIO_SQUARES)] | None = None

    @property
    def changes(self) -> dict[str, Any]:
        changes: dict[str, Any] = self.model_dump(include={"overshoot", "size"}, exclude_none=True)
        if self.dice:
            changes["dice"] = document.parse(self.dice, "the dice")
        if self.jumps is not None:
            changes["jumps"] = {jump.start: jump.end for jump in self.jumps}
            if len(changes["jumps"]) < len(self.jumps):
                raise BoardOddsError("two jumps start on one square", "Move one of them, or delete it.")
        return changes


class Printing(Work):
    paper: Name = "a4"


@job("games")
def games(_: Section, tell: Tell) -> Reply:
    texts = {name: shipped_text(name) for name in shipped_names()}
    return {
        "games": [{"name": name, "title": bo.loads(text).name, "text": text} for name, text in texts.items()]
    }


@job("open", Upload)
def open_(request: Upload, tell: Tell) -> Reply:
    text = files.decode(request.data, request.name).removeprefix("\ufeff")
    return {"text": text, "list": not _is_meant_as_a_game(text, request.name)}


def _is_meant_as_a_game(text: str, name: str) -> bool:
    """Judged by its keys, so that a game with a fault is opened to be mended, and not imported in part."""
    keys = set(re.findall(r"""(?m)(?:^|[{,])[ \t]*["']?(\w+)["']?[ \t]*:""", text))
    shared_with_lists = () if name.lower().endswith((".yaml", ".yml")) else ("name", "size", "start", "jumps")
    return any(key in keys and key not in shared_with_lists for key in schema.GameFile.model_fields)


@job("describe", Work)
def describe(request: Work, tell: Tell) -> Reply:
    return _described(request.game, request.players)


def _described(game: bo.Game, players: int) -> Reply:
    drawn_in_full = game.rules.size <= MOST_CELLS
    return {
        "title": game.name,
        "about": game.file.about or "",
        "endless": game.endless,
        "loop": game.rules.loop,
        "size": game.rules.size,
        "dice": game.file.dice if isinstance(game.file.dice, str) else json.dumps(game.file.dice),
        "overshoot": game.rules.overshoot,
        "jumps": [{"from": start, "to": end} for start, end in game.rules.jumps.items()],
        "actions": square_marks(game.rules) if drawn_in_full else {},
        "squares": square_sentences(game.rules) if drawn_in_full else {},
        "variants": house_rules(game),
        "seats": seats(game),
        "policies": policies(game),
        "goals": goals(game),
        "can": abilities(game, players),
        "money": game.file.economy is not None,
        "layout": board_layout(game, players).to_dict(),
    }


@job("edit", Edit)
def edit(request: Edit, tell: Tell) -> Reply:
    changed = rewriting.changed(request.game, request.changes)
    return {
        "text": changed.origin.text,
        "variants": changed.origin.variants,
        "game": _described(changed, request.players),
    }


@job("show", Work)
def show(request: Work, tell: Tell) -> Reply:
    return {"text": rewriting.standalone(request.game)}


@job("print", Printing, PDF)
def print_(request: Printing, tell: Tell) -> bytes:
    return bo.printout(request.game, paper=request.paper).pdf


@job("check", Work)
def check(request: Work, tell: Tell) -> Reply:
    return bo.check(request.game, max_states=limits.STUDIO_STATES).to_dict()
