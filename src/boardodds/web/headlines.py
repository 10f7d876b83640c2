"""The few figures that lead the page, and the shading of the board."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from boardodds.game.model import Game
from boardodds.render.geometry import board_layout
from boardodds.render.wording import number, percent
from boardodds.results.odds import Odds


@dataclass(frozen=True)
class Headline:
    key: str
    label: str
    value: float | None
    unit: str
    error: float | None = None
    write: Callable[[Any, Any], str] = number

    @property
    def text(self) -> str:
        return self.write(self.value, self.error)


def headlines(odds: Odds, game: Game, beside: Odds | None = None) -> list[dict[str, Any]]:
    """Each figure, with its like in `beside`: a pinned version's, or the exact one for an estimate."""
    others = {other.key: other for other in _figures(beside, game)} if beside else {}
    return [
        {
            "key": figure.key,
            "label": figure.label,
            "value": figure.value if _known(figure.value) else None,
            "text": figure.text,
            "unit": figure.unit,
            "beside": _compared(figure, others[figure.key]) if figure.key in others else None,
        }
        for figure in _figures(odds, game)
    ]


def shading(odds: Odds, game: Game) -> list[float] | None:
    """The rests on each cell of the board's picture."""
    if not odds.places:
        return None
    layout = board_layout(game)
    rests = [0.0] * len(layout.cells)
    for position, place in enumerate(game.places):
        rests[layout.index(position)] += odds.places[place].rest
    return rests if all(map(math.isfinite, rests)) else None


def _known(value: float | None) -> bool:
    return value is not None and math.isfinite(value)


def _compared(figure: Headline, other: Headline) -> dict[str, Any]:
    change = ""
    if figure.value is not None and other.value is not None and _known(gap := figure.value - other.value):
        size = (
            f"{number(100 * abs(gap), digits=2)} points"
            if figure.write is percent
            else number(abs(gap), digits=3)
        )
        change = "same" if abs(gap) <= 1e-9 * abs(other.value) else f"{'+' if gap > 0 else '−'}{size}"
    return {"text": other.text, "change": change}


def _figures(odds: Odds, game: Game) -> Iterator[Headline]:
    if odds.length:
        rounds, unit = odds.length.rounds, "turns" if odds.players == 1 else "rounds"
        yield Headline("mean", "Average game", rounds.mean, unit, rounds.mean_se)
        yield Headline("median", "Half end within", rounds.median, unit)
        yield Headline("long", "95% end within", rounds.quantiles["0.95"], unit)
        yield Headline("shortest", "Shortest game", rounds.min, unit)
    if odds.finish is None:
        yield from _endless(odds, game)
    elif odds.finish < 1 - 1e-12:
        yield Headline("finish", "Ever finish", odds.finish, "of games", odds.finish_se, percent)
    if odds.seats and odds.players > 1:
        error = odds.seats_se[0] if odds.seats_se else None
        yield Headline("first", "First player wins", odds.seats[0], "of games", error, percent)
    if game.rules.counters and odds.finish is not None:
        for name, mean in list((odds.rewards or {}).items())[:2]:
            error = (odds.board.rewards_se or {}).get(name)
            yield Headline(f"reward {name}", f"Average {name}", mean, "at the end", error)


def _endless(odds: Odds, game: Game) -> Iterator[Headline]:
    """The holds, then the squares where most rolls end."""
    places = odds.ranked(len(odds.places or ()))
    holds = [hold.id for hold in game.rules.holds if hold.id in places][:1]
    for place in [*holds, *(place for place in places if place not in holds)][:3]:
        figures = places[place]
        label = f"Square {place}" if figures.name == place and place.isdigit() else figures.name
        yield Headline(f"rest {place}", label, figures.rest, "of rolls end here", figures.rest_se, percent)
    yield Headline("rolls", "Average turn", odds.rolls_per_turn, "rolls", odds.board.rolls_per_turn_se)
