"""The answer to `hit`."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Hit:
    """The chance that a token arrives on a place, or on any square of a tag, before the game is over."""

    target: str  # a place or a tag
    name: str
    places: tuple[str, ...]
    chance: float | None  # for any seat's token, as a share of all games; None where tokens meet
    of_finished: float | None = None  # as a share of the games that finish, where some do not
    seats: tuple[float, ...] | None = None  # for each seat's own token
    alone: float | None = None  # where `chance` is None: for the first seat's token, alone on the board
