"""The throws and picks that a user gives, in place of the dice and the policies."""

from __future__ import annotations

import re
from collections import deque
from collections.abc import Iterable, Sequence

from boardodds.errors import BoardOddsError, listing, quote
from boardodds.game.dice import Dice
from boardodds.game.parts import Rulebook
from boardodds.phrases import phrase
from boardodds.results.transcript import Decision

Throws = str | int | Iterable[str | int | Sequence[int]]
Picks = str | int | Iterable[str | int]
Faces = tuple[int, ...]
_FACES = re.compile(r"-?\d{1,16}(\+-?\d{1,16})*")


class Script:
    """What is left of them."""

    def __init__(self, rules: Rulebook, throws: Throws | None = None, picks: Picks | None = None) -> None:
        self.rules, self.has_throws = rules, throws is not None
        self.throws = deque(() if throws is None else parse_throws(throws, rules))
        self.picks = deque(() if picks is None else _parse_picks(picks, rules))
        self.thrown = self.picked = 0

    def next_throw(self, dice: Dice) -> Faces:
        faces, self.thrown = self.throws.popleft(), self.thrown + 1
        if error := _misfit("+".join(map(str, faces)), faces, dice, f"the dice of throw {self.thrown}"):
            raise error
        return faces

    def next_pick(self, decision: Decision) -> int:
        """A position among the open options. A pick is an option's key, or else its name."""
        pick, self.picked = self.picks.popleft(), self.picked + 1
        keys = [offer.option for offer in decision.options]
        names = [offer.name.casefold() for offer in decision.options]
        if pick in keys:
            return keys.index(pick)
        for labels in ([key.casefold() for key in keys], names):
            if labels.count(pick.casefold()) == 1:
                return labels.index(pick.casefold())
        raise BoardOddsError(
            f"pick {self.picked}, {quote(pick)}, is not open to seat {decision.seat} "
            f"for {quote(decision.choice)} in round {decision.round}",
            f"Open then: {listing(keys, 50)}. A choice with one open option takes no pick.",
        )


def parse_throws(throws: Throws, rules: Rulebook) -> list[Faces]:
    """Each throw's faces, from "3+4,6+6" or from a list. Each must suit some dice that the game throws."""
    sets = [dice for dice in rules.dice_sets if dice.dice]
    if not sets:
        raise BoardOddsError("this game throws no dice", phrase("Use {seed}, not {throws}."))
    if isinstance(throws, str):
        throws = throws.split(",")
    parsed = []
    for throw in throws if isinstance(throws, Iterable) else [throws]:
        text = "+".join(map(str, throw)) if isinstance(throw, list | tuple) else str(throw).replace(" ", "")
        faces = tuple(map(int, text.split("+"))) if _FACES.fullmatch(text) else ()
        errors = [_misfit(text, faces, dice, "this game's dice") for dice in sets]
        if errors[0] and all(errors):
            raise errors[0]
        parsed.append(faces)
    if not parsed:
        raise BoardOddsError("the list of throws is empty", "Give at least one, or leave it out.")
    return parsed


def _misfit(text: str, faces: Faces, dice: Dice, whose: str) -> BoardOddsError | None:
    sides = [[face for face, _ in die] for die in dice.dice]
    if len(faces) != len(sides):
        example = "+".join(str(die[-1]) for die in sides)
        remedy = f"Give one face for each die, as in {example},{example}."
        return BoardOddsError(f"{quote(text)} is not a throw of {whose}", remedy)
    for face, die in zip(faces, sides, strict=True):
        if face not in die:
            cause = f"the throw {quote(text)} has a {face}, which is not on {whose}"
            return BoardOddsError(cause, f"That die has {listing(die)}.")
    return None


def _parse_picks(picks: Picks, rules: Rulebook) -> list[str]:
    if isinstance(picks, str):
        picks = picks.split(",") if picks.strip() else []
    parsed = [str(pick).strip() for pick in (picks if isinstance(picks, Iterable) else [picks])]
    if parsed and not rules.has_choices:
        raise BoardOddsError("no one makes a choice in this game", phrase("Leave out {picks}."))
    return parsed
