"""A token's state between rolls, and the things that can happen to it during one."""

from __future__ import annotations

from typing import NamedTuple


class Turn(NamedTuple):
    """What a turn remembers from one roll to the next."""

    streak: int  # throws in a row that met `again.when`
    waited: bool
    start: int


class Token(NamedTuple):
    place: int
    counters: tuple[int, ...]  # rewards stay at 0: they are events, not state
    miss: int = 0
    tries: int = 0
    turn: Turn | None = None  # None where the next roll is like a turn's first
    finished: bool = False


# Kinds of event, and the value that goes with each.
ARRIVE = 0  # the place; a roll that goes nowhere "arrives" where it rests
TRANSIT = 1  # the square that is left again
JUMP = 2  # the jump's first square
HOLD = 3  # a number in `Graph.ways`
WASTED = 4  # the move's length
BOUNCE = 5  # the squares walked backwards
RESTART = 6  # the move's length
LEAVE = 7  # the hold
FAILED_TRY = 8  # the hold
LIMIT = 9  # the throws in a row
MISS = 10  # the turns still to miss
CLIPPED = 11  # a counter is held at a bound: twice the counter's number, plus 1 at its max
COUNTER = 12  # the change; the kind is COUNTER plus the counter's number


class Way(NamedTuple):
    """How a token entered a hold."""

    hold: int
    kind: str  # square, card, again, roll or overshoot
    detail: tuple[str, ...]  # the square's number, or the deck and the card
