"""What one token does at each place, jump, hold and card."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from boardodds.results.base import keyed
from boardodds.results.sampling import Interval

BASES = ("rest", "transit", "arrival_share", "turn_end", "hit")


@dataclass(frozen=True, kw_only=True, slots=True)
class PlaceOdds:
    """Mean counts in a game, or per roll in an endless one."""

    name: str
    rest: float
    rest_se: float | None = None
    transit: float
    transit_se: float | None = None
    arrival_share: float
    arrival_share_se: float | None = None
    turn_end: float | None = None
    turn_end_se: float | None = None
    hit: float | None = None
    hit_se: float | None = None
    rest_interval: Interval | None = None  # only per roll, where it is a chance
    arrival_share_interval: Interval | None = None
    turn_end_interval: Interval | None = None
    hit_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True, slots=True)
class JumpUse:
    start: int = keyed("from")
    end: int = keyed("to")
    uses: float
    uses_se: float | None = None


@dataclass(frozen=True, kw_only=True)
class HoldEntry:
    hold: str
    way: str  # square, card, again, roll or overshoot
    label: str
    entries: float
    entries_se: float | None = None
    share: float  # of the entries to this hold
    share_se: float | None = None
    share_interval: Interval | None = None


@dataclass(frozen=True, kw_only=True)
class CardDraw:
    deck: str
    card: str
    name: str
    square: int
    draws: float
    draws_se: float | None = None


class PlaceFigure(NamedTuple):
    value: float | None
    error: float | None
    interval: Interval | None


def figure_of(place: PlaceOdds, basis: str) -> PlaceFigure:
    """A place's figure on one of `BASES`."""
    match basis:
        case "rest":
            return PlaceFigure(place.rest, place.rest_se, place.rest_interval)
        case "transit":
            return PlaceFigure(place.transit, place.transit_se, None)
        case "arrival_share":
            return PlaceFigure(place.arrival_share, place.arrival_share_se, place.arrival_share_interval)
        case "turn_end":
            return PlaceFigure(place.turn_end, place.turn_end_se, place.turn_end_interval)
        case "hit":
            return PlaceFigure(place.hit, place.hit_se, place.hit_interval)
    raise KeyError(basis)
