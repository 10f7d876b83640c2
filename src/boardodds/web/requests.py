"""The bodies of requests. A game always comes as text: no field is ever taken for a path."""

from __future__ import annotations

import base64
import json
from functools import lru_cache
from typing import Annotated, Any, TypeVar

from pydantic import Field, create_model

import boardodds as bo
from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError, counted, quote, suggest
from boardodds.game import document
from boardodds.game.parts import BUILT_IN_POLICIES
from boardodds.game.shapes import Section, validate
from boardodds.options import FIELDS, OF_PLAY

Name = Annotated[str, Field(max_length=limits.STUDIO_NAME)]
Seed = Annotated[int, Field(ge=0, le=2**53 - 1)]
RunLength = Annotated[int, Field(ge=1, le=limits.STUDIO_RUN_LENGTH)]
A = TypeVar("A", bound=Section)


def read(kind: type[A], body: bytes) -> A:
    try:
        data = json.loads(body or b"{}")
    except (ValueError, RecursionError):
        raise BoardOddsError("the request is not JSON", "Send one JSON object.") from None
    return validate(kind, document.plain(data))


_PLAY_FIELDS: dict[str, Any] = {name: (FIELDS[name].metadata["form"] | None, None) for name in OF_PLAY}
_Playing: Any = create_model("Playing", __base__=Section, **_PLAY_FIELDS)


class Work(_Playing):  # type: ignore[misc]
    """A game file, and the choices made beside it."""

    text: str
    name: Name = "game.yaml"  # only a label, for errors
    variants: list[Name] = Field([], max_length=limits.STUDIO_VARIANTS)
    players: Annotated[int, Field(ge=1, le=limits.PLAYERS)] = 1

    @property
    def game(self) -> bo.Game:
        return _loaded(self.text, tuple(self.variants), self.name)

    @property
    def seats(self) -> int:
        """The figures of an endless game follow one token."""
        return 1 if self.game.endless else self.players

    @property
    def label(self) -> str:
        seats = [counted(self.players, "player")] if self.seats > 1 else []
        return ", ".join([self.game.name, *self.variants, *seats])

    def playing(self, **changes: Any) -> dict[str, Any]:
        """The options that any question about the game's play takes."""
        given = self.model_dump(include=set(OF_PLAY), exclude_none=True)
        if self.policy is not None:
            _check_names(self.game, self.policy)
        most = limits.STUDIO_BEST_STATES if self.plays_best else limits.STUDIO_STATES
        return given | {"players": self.seats, "max_states": most} | changes

    @property
    def policies(self) -> list[str]:
        """By seat, or one for all."""
        rules = self.game.rules
        if self.policy in rules.policies:
            return [self.policy]
        return [name.strip() for name in (self.policy or rules.policy).split(",")]

    @property
    def plays_best(self) -> bool:
        return self.game.rules.has_choices and not {"best", "best-alone"}.isdisjoint(self.policies)

    def _asking(self, players: int | None, **asked: Any) -> str:
        """With other `players` than the request has, each has the usual start and the first policy."""
        if players not in (None, self.seats):
            asked |= {"players": players, "start": None}
            if self.policy is not None:
                asked["policy"] = self.policies[0]
        return json.dumps(self.playing(**asked))

    def solve(self, players: int | None = None) -> bo.Odds:
        return _solved(self.text, tuple(self.variants), self.name, self._asking(players))

    def odds(self, seed: int, players: int | None = None, **asked: Any) -> bo.Odds:
        """Exact if the studio can solve it, and otherwise simulated."""
        question = self.text, tuple(self.variants), self.name, self._asking(players, **asked)
        return _solved(*question) if _can_solve(*question) else _simulated(*question, seed)

    def simulate(self, seed: int, players: int | None = None, **asked: Any) -> bo.Odds:
        return _simulated(self.text, tuple(self.variants), self.name, self._asking(players, **asked), seed)


class Drawn(Work):
    width: Annotated[int, Field(ge=280, le=limits.STUDIO_WIDTH)] = 560  # of charts, in pixels


class Compared(Drawn):
    pinned: Work | None = None
    seed: Seed = 1  # for whatever has to be simulated


class Run(Work):
    """`size` counts games, or the rolls of an endless game."""

    size: RunLength = 10_000
    seed: Seed = 1

    @property
    def options(self) -> dict[str, Any]:
        unit = "rolls" if self.game.endless else "games"
        return self.playing(seed=self.seed) | {unit: self.size}


class Upload(Section):
    name: Name
    base64: str

    @property
    def data(self) -> bytes:
        try:
            return base64.b64decode(self.base64, validate=True)
        except ValueError:
            raise BoardOddsError("the file is not in base64", "Encode it.", path=("base64",)) from None


def _check_names(game: bo.Game, policy: str) -> None:
    """The library would take any other name for a path."""
    if not game.rules.has_choices or policy in game.rules.policies:
        return
    known = [*game.rules.policies, *BUILT_IN_POLICIES]
    for name in map(str.strip, policy.split(",")):
        if name not in known:
            raise BoardOddsError(f"there is no policy {quote(name)}", suggest(name, known), path=("policy",))


@lru_cache(maxsize=8)
def _loaded(text: str, variants: tuple[str, ...], name: str) -> bo.Game:
    game = bo.loads(text, variants, name=name)
    if game.rules.size > limits.STUDIO_SQUARES:
        with game.locating():
            cause = f"the board is over the studio's limit of {limits.STUDIO_SQUARES:,} squares"
            raise LimitError(cause, "Use the command line for a board this large.", path=("size",))
    return game


@lru_cache(maxsize=4)
def _solved(text: str, variants: tuple[str, ...], name: str, options: str) -> bo.Odds:
    capped = json.loads(options) | {"max_states": limits.STUDIO_STATES}
    return bo.solve(_loaded(text, variants, name), **capped)


@lru_cache(maxsize=8)
def _can_solve(text: str, variants: tuple[str, ...], name: str, options: str) -> bool:
    try:
        _solved(text, variants, name, options)
    except LimitError:
        return False
    return True


@lru_cache(maxsize=4)
def _simulated(text: str, variants: tuple[str, ...], name: str, options: str, seed: int) -> bo.Odds:
    game = _loaded(text, variants, name)
    size = {"rolls": limits.STUDIO_UNASKED_ROLLS} if game.endless else {"games": limits.UNASKED_GAMES}
    return bo.simulate(game, **json.loads(options) | size, seed=seed)
