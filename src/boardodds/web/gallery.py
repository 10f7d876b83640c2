"""The charts that the studio offers for a game."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from boardodds.api.pictures import kinds_for, picture
from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.game.model import Game
from boardodds.render import charts
from boardodds.render.charts import Case, Spec
from boardodds.results.odds import Odds
from boardodds.web import caps
from boardodds.web.asks import Compared

TITLES = {
    "length": "How long a game takes",
    "finished": "The chance of being done",
    "remaining": "How long is left",
    "players": "Fewer or more players",
    "holds": "Holds and cards",
    "board": "The board as a heat map",
    "landings": "Where tokens land",
    "counters": "Counters at the end",
    "transitions": "Where one place leads",
    "matrix": "Where every place leads",
    "graph": "The moves as a network",
}
OF_LENGTH = ("length", "finished", "remaining")
_OF_PLACES = ("holds", "landings")


def lead(game: Game) -> str:
    return "landings" if game.endless else "length"


def lead_chart(cases: Sequence[Case], width: int) -> Spec | None:
    odds, game = cases[0].odds, cases[0].game
    assert game
    return _drawn(lead(game), cases, width) if game.endless or odds.length else None


def _drawn(kind: str, cases: Sequence[Case], width: int) -> Spec:
    """Two versions of one board share a panel, since apart they would be a screen away from each other."""
    one_board = len(cases) > 1 and len({case.game and case.game.places for case in cases}) == 1
    options = {"arrange": "overlay"} if kind == "landings" and one_board else {}
    return getattr(charts, kind)(cases, width=width, **options)


def offered(game: Game, odds: Odds, alone: Odds) -> dict[str, str]:
    unfit = [lead(game), *_OF_PLACES * (not alone.places), *(*OF_LENGTH, "players") * (not odds.length)]
    suited = set(kinds_for(game)).difference(unfit)
    return {kind: title for kind, title in TITLES.items() if kind in suited}


def chart(ask: Compared, kind: str, place: str | None) -> Spec:
    """Those that need only results already at hand show the pinned version too."""
    if kind not in TITLES:
        raise BoardOddsError(f"there is no chart {quote(kind)}", suggest(kind, TITLES))
    if kind in (*OF_LENGTH, *_OF_PLACES):
        return _drawn(kind, cases(ask, 1 if kind in _OF_PLACES else None), ask.width)
    options: dict[str, dict[str, Any]] = {
        "players": {"players": ask.seats if ask.seats > 1 else None},
        "transitions": {"start": place},
        "graph": {"focus": place},
    }
    return picture(kind, ask.game, width=ask.width, max_states=caps.STATES, **options.get(kind, {})).spec


def cases(ask: Compared, players: int | None = None) -> list[Case]:
    """The game, and beside it the pinned version if that is of the same sort and differs."""
    now = Case(label="Now", game=ask.game, exact=ask.solve(players))
    pinned = ask.pinned
    if not pinned or pinned.game.endless != ask.game.endless:
        return [now]
    if pinned.game == ask.game and (players or pinned.seats == ask.seats):
        return [now]
    return [now, Case(label="Pinned", game=pinned.game, exact=pinned.solve(players))]
