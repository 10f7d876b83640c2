"""Reading lists of effects, and the expressions within them."""

from __future__ import annotations

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Any

from boardodds.errors import GameError, KeyPath, listing, quote, suggest
from boardodds.game import schema
from boardodds.game.board import Board
from boardodds.game.dice import Die, parse_dice
from boardodds.game.document import as_integer
from boardodds.game.expressions import Expression, Vocabulary
from boardodds.game.parts import MOVES, Effect, Effects
from boardodds.game.shapes import validate

_VERBS = (
    *MOVES,
    *("hold", "draw", "choose", "miss_turns", "roll_again", "add", "set", "if"),
    *("rivals", "top_rival", "dice", "leave"),
)
_OPTIONS = {"land": MOVES, "count": ("next",), "then": ("if",), "else": ("if",)}


class EffectReader:
    """It keeps every expression and every set of dice that it has read."""

    def __init__(self, board: Board) -> None:
        self.board, self.file = board, board.file
        by_square = frozenset(name for name, counter in self.file.counters.items() if counter.by_square)
        self.words = Vocabulary(list(self.file.counters), by_square, self.file.params, board.tags)
        self.expressions: list[Expression] = []
        self.dice: dict[tuple[Die, ...], KeyPath] = {parse_dice(self.file.dice): ("dice",)}

    def number(self, source: int | str, path: KeyPath) -> Expression:
        self.expressions.append(self.words.number(source, path))
        return self.expressions[-1]

    def condition(self, source: bool | str, path: KeyPath) -> Expression:
        self.expressions.append(self.words.condition(source, path))
        return self.expressions[-1]

    def effects(self, data: Any, path: KeyPath) -> Effects:
        if isinstance(data, list):
            return tuple(self._effect(item, (*path, n)) for n, item in enumerate(data))
        return () if data is None else (self._effect(data, path),)

    def _effect(self, data: Any, path: KeyPath) -> Effect:
        file, effect = self.file, validate(schema.Effect, data, path)
        verb = _verb(data, path)
        value, here = vars(effect)["if_" if verb == "if" else verb], (*path, verb)
        land = None if effect.land is True else self.condition(effect.land, (*path, "land"))
        match verb:
            case "move" | "miss_turns":
                return Effect(verb, path, self.number(value, here), land)
            case "advance_to" if not self.board.loop:
                raise GameError("`advance_to` needs a loop", "On a line, use `goto` or `move`.", path=here)
            case "advance_to" | "next" if file.links:
                cause = f"`{verb}` has no one way forwards on a board with `links`"
                raise GameError(cause, "Use `goto` or `move`.", path=here)
            case "advance_to" | "goto":
                return Effect(verb, path, self._destination(value, here), land)
            case "next":
                return Effect(
                    verb, path, self._count(effect.count, path), land, squares=self._tag(value, here)
                )
            case "hold":
                return Effect(
                    verb, path, target=self.board.squares + number_of(value, file.holds, verb, here)
                )
            case "draw":
                return Effect(verb, path, target=number_of(value, file.decks, "deck", here))
            case "choose":
                return Effect(verb, path, target=number_of(value, file.choices, "choice", here))
            case "roll_again" | "leave":
                return Effect(verb, path, target=value)
            case "dice":
                self.dice.setdefault(dice := parse_dice(value, here), here)
                return Effect(verb, path, target=list(self.dice).index(dice))
            case "add" | "set":
                changes = tuple(self._change(name, amount, here) for name, amount in value.items())
                return Effect(verb, path, changes=changes)
            case "rivals" | "top_rival":
                return Effect(verb, path, on_rivals=self.effects(value, here))
        then = self.effects(effect.then, (*path, "then"))
        otherwise = self.effects(effect.else_, (*path, "else"))
        return Effect(verb, path, self.condition(value, here), then=then, otherwise=otherwise)

    def _destination(self, value: int | str, path: KeyPath) -> Expression:
        if isinstance(value, int) or value in self.board.named or as_integer(value) is not None:
            return self.number(self.board.square(value, path), path)
        try:
            return self.number(value, path)
        except GameError as error:
            if get_close_matches(value.lower(), [name.lower() for name in self.board.named], n=1):
                error.cause, error.remedy = (
                    f"no square is named {quote(value)}",
                    suggest(value, self.board.named),
                )
            raise

    def _tag(self, tag: str, path: KeyPath) -> tuple[int, ...]:
        number_of(tag, self.board.tags, "tag", path)
        if self.board.loop and not self.board.tags[tag]:
            raise GameError(f"no square has the tag {quote(tag)}", "Give it one.", path=path)
        return self.board.tags[tag]

    def _count(self, value: int | str, path: KeyPath) -> Expression:
        count = self.number(value, (*path, "count"))
        if isinstance(value, int) and value < 1:
            raise count_too_low(count, value)
        return count

    def _change(self, name: str, amount: int | str, path: KeyPath) -> tuple[int, Expression]:
        path = (*path, name)
        return number_of(name, self.file.counters, "counter", path), self.number(amount, path)


def count_too_low(count: Expression, value: int) -> GameError:
    return GameError(f"`count` is {value}", "Make it 1 or more.", path=count.path)


def number_of(name: str, known: Mapping[str, object], kind: str, path: KeyPath) -> int:
    if name not in known:
        raise GameError(f"there is no {kind} {quote(name)}", suggest(name, known), path=path)
    return list(known).index(name)


def _verb(data: dict[str, Any], path: KeyPath) -> str:
    verbs = [key for key in data if key in _VERBS]
    if not verbs:
        raise GameError("the effect has no verb", f"Use one of: {listing(_VERBS, len(_VERBS))}.", path=path)
    if len(verbs) > 1:
        cause = f"an effect has one verb, but this has {listing(verbs)}"
        raise GameError(cause, "Make a list, as in [{move: 1}, {roll_again: true}].", path=path)
    for option, takers in _OPTIONS.items():
        if option in data and verbs[0] not in takers:
            cause = f"`{option}` goes only with {listing(takers)}"
            raise GameError(cause, "Remove it.", path=(*path, option))
    if verbs == ["if"] and not data.keys() & {"then", "else"}:
        raise GameError("`if` has no branch", "Add `then`, and `else` if you need it.", path=path)
    return verbs[0]
