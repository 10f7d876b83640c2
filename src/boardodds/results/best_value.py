"""The value of best play, which the odds carry too."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class BestValue:
    """What a solved policy gets from the start. That of `best-alone` is what it would get with no rivals."""

    policy: str
    seat: int  # from 1
    aim: str
    value: float
    unit: str
    gap: float  # between the bounds, of which `value` is the middle
