"""How often a counter is held at a bound."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True)
class Clipping:
    """A counter that play would take past a bound, and that is held there."""

    counter: str
    bound: str  # min or max
    limit: int
    basis: str  # "per game", "per roll", "per game of a lone token" or "per game, all seats together"
    times: float | None = None  # the mean; an exact one needs a game that surely finishes, or is endless
    times_se: float | None = None
    chance: float | None = None  # that it happens in a game; exact results only
    matters: bool  # the bound is likely to shape the figures in a way that was not meant
