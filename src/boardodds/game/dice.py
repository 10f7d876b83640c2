"""Dice, and the throws that a game's rules can tell apart."""

from __future__ import annotations

import math
import re
from collections import Counter
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from boardodds import limits
from boardodds.errors import GameError, KeyPath, LimitError, quote
from boardodds.game.document import as_integer

Die = tuple[tuple[int, int], ...]  # (face, weight), by face
_NOTATION = re.compile(r"([0-9]{0,9})[dD]([0-9]{1,9})")
_WEIGHT = re.compile(r"[0-9.]{1,300}(e[-+]?[0-9]{1,3})?( */ *[0-9]{1,300})?")
_FORMS = "Write d6, 2d6, a list of faces, {face: weight}, a list of dice, or none."


class Throw(NamedTuple):
    """A throw, as far as the rules read it. What they never read is left at zero."""

    roll: int = 0
    doubles: bool = False
    lowest: int = 0
    highest: int = 0
    faces: tuple[int, ...] = ()


@dataclass(frozen=True)
class Dice:
    """Dice that are thrown together."""

    dice: tuple[Die, ...]
    reads: frozenset[str]  # the names that the game's expressions read
    throws: Mapping[Throw, int]  # each with its weight

    def number_of(self, faces: Sequence[int]) -> int:
        """The position in `throws` of the throw with these faces."""
        throw = Throw()
        for n, face in enumerate(faces):
            throw = _with_face(throw, n, face, self.reads, "doubles" in self.reads and len(faces) > 1)
        return list(self.throws).index(throw)


def parse_dice(value: Any, path: KeyPath = ("dice",)) -> tuple[Die, ...]:
    if value == "none" and path[-1] == "dice":
        return ()
    if isinstance(value, str) and (match := _NOTATION.fullmatch(value.strip())):
        count, sides = int(match[1] or 1), int(match[2])
        if not (count and sides):
            raise GameError(f"{quote(value)} has no dice or no sides", _FORMS, path=path)
        _check_counts(count, sides, path)
        return (tuple((face, 1) for face in range(1, sides + 1)),) * count
    if isinstance(value, dict):
        return (_die({_face(key, path): _weight(w, (*path, key)) for key, w in value.items()}, path),)
    if isinstance(value, list) and all(type(face) is int for face in value):
        return (_die({_face(str(face), path): Fraction(n) for face, n in Counter(value).items()}, path),)
    if isinstance(value, list):
        dice: list[Die] = []
        faces = 0
        for n, part in enumerate(value):
            dice += parse_dice(part, (*path, n))
            faces += len(dice[-1])
            _check_counts(len(dice), faces // 2, path)
        return tuple(dice)
    bonus = isinstance(value, str) and _NOTATION.match(value) and re.search("[-+]", value)
    remedy = (
        "List several dice, as [d6, d8]; add a number with `on_roll: {move: roll + 1}`." if bonus else _FORMS
    )
    raise GameError(f"{quote(value)} does not describe dice", remedy, path=path)


def throws(dice: Sequence[Die], reads: Set[str], path: KeyPath) -> dict[Throw, int]:
    """Each distinct throw and its weight, given the names that expressions read."""
    fewest_sums = accumulate((len(die) - 1 for die in dice), initial=1)
    _check_steps(sum(len(die) * sums for die, sums in zip(dice, fewest_sums, strict=False)), path)
    found = {Throw(): 1}
    steps = 0
    alike = "doubles" in reads and len(dice) > 1
    for n, die in enumerate(dice):
        _check_steps(steps := steps + len(found) * len(die), path)
        grown: dict[Throw, int] = {}
        for throw, weight in found.items():
            for face, share in die:
                key = _with_face(throw, n, face, reads, alike)
                grown[key] = grown.get(key, 0) + weight * share
            _check_counts(len(dice), len(grown), path)
        found = grown
    return dict(sorted(found.items()))


def _with_face(throw: Throw, n: int, face: int, reads: Set[str], alike: bool) -> Throw:
    roll, doubles, lowest, highest, faces = throw
    return Throw(
        roll + face,
        alike and (n == 0 or (doubles and roll == n * face)),
        (min(lowest, face) if n else face) if "min(faces)" in reads else 0,
        (max(highest, face) if n else face) if "max(faces)" in reads else 0,
        (*faces, face if f"faces[{n}]" in reads else 0) if "faces" in reads else (),
    )


def _check_steps(steps: int, path: KeyPath) -> None:
    if steps > limits.ADDING_STEPS:
        raise LimitError("the dice have too many combinations to add up", "Use fewer.", path=path)


def _check_counts(dice: int, outcomes: int, path: KeyPath) -> None:
    if dice > limits.DICE:
        raise LimitError(f"there are over {limits.DICE:,} dice", "Use fewer.", path=path)
    if outcomes > limits.THROWS:
        cause = f"the dice give more than {limits.THROWS:,} distinct throws"
        raise LimitError(cause, "Use fewer dice or sides, or read fewer single faces.", path=path)


def _face(key: str, path: KeyPath) -> int:
    face = as_integer(key)
    if face is None or abs(face) > limits.FACE:
        raise GameError(f"{quote(key)} is not a face", "Use whole numbers up to 10^15.", path=(*path, key))
    return face


def _weight(value: Any, path: KeyPath) -> Fraction:
    if _WEIGHT.fullmatch(text := str(value)):
        try:
            return Fraction(text.replace(" ", ""))
        except (ValueError, ZeroDivisionError):
            pass
    raise GameError(f"{quote(value)} is not a weight", "Give 0 or more, such as 2, 0.32 or 1/6.", path=path)


def _die(weights: dict[int, Fraction], path: KeyPath) -> Die:
    if not any(weights.values()):
        raise GameError("the die has no face that can come up", _FORMS, path=path)
    _check_counts(1, len(weights), path)
    scale = 1
    for weight in weights.values():
        scale = math.lcm(scale, weight.denominator)
        if scale.bit_length() > 1000:
            raise LimitError("the weights are too fine", "Round them, or use whole numbers.", path=path)
    whole = {face: int(weight * scale) for face, weight in sorted(weights.items()) if weight}
    common = math.gcd(*whole.values())
    return tuple((face, weight // common) for face, weight in whole.items())
