"""The things that can happen in play. An event is a kind, a value, the seat that it befalls and a source."""

from __future__ import annotations

from typing import NamedTuple

WIDTH = 4

# Kinds of event, and the value that goes with each.
ARRIVE = 0  # the place; a roll that goes nowhere "arrives" where it rests
TRANSIT = 1  # the square that is left again
JUMP = 2  # the jump's first square
HOLD = 3  # the hold
WASTED = 4  # the move's length
BOUNCE = 5  # the squares walked backwards
RESTART = 6  # the move's length
STOPPED = 7  # the steps lost on entering a stop
LEAVE = 8  # the hold
FAILED_TRY = 9  # the hold
LAST_TRY = 10  # the hold, which is left although the throw failed
LIMIT = 11  # the throws in a row
MISS = 12  # the turns still to miss
OPEN = 13  # an open option's number, or a piece's square; the source is the choice's number
CHOSE = 14  # the same, for the one taken
NOTHING_OPEN = 15  # 0; the source is the choice's number
MILESTONE = 16  # its number
MOVED = 17  # the square to which an effect sends a rival
BUMPED = 18  # the place to which a meeting sends a rival
FREED = 19  # the square on which a rescued rival stands
BLOCKED = 20  # the place to which the token goes back
FINISH = 21  # the place
OUT = 22  # the place
CLIPPED = 23  # a counter is held at a bound: twice the counter's number, plus 1 at its max
COUNTER = 24  # the change; the kind is COUNTER plus the counter's number


class Source(NamedTuple):
    """The list of effects that changed a counter or sent a token to a hold."""

    # square, passing, card, option, milestone, roll, before_roll, again, meeting, overshoot or "taken back"
    kind: str
    detail: tuple[str, ...] = ()  # a square; a deck and card; a choice and option; a counter and value


class Way(NamedTuple):
    """How a token entered a hold."""

    hold: int
    kind: str  # those of a `Source`
    detail: tuple[str, ...]
