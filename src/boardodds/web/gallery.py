"""The charts that the studio offers for a game."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.api.pictures import picture
from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.present.gaps import lacks
from boardodds.render.charts import Case, Spec
from boardodds.reports import suits
from boardodds.reports.kinds import KINDS
from boardodds.results.odds import Odds
from boardodds.web.requests import Compared, Work

_OF_EXACT_STEPS = ("transitions", "matrix", "graph")


def lead(case: Case) -> str:
    """The kind of the main chart. Where every game is as long as the next, its scores say more."""
    game = case.game
    assert game
    if game.endless:
        return "landings"
    if KINDS["length"].suits(game) or not KINDS["scores"].suits(game) or len(case.results) > 1:
        return "length"
    return "length" if lacks("scores", game, case.odds) else "scores"


def lead_chart(cases: Sequence[Case], width: int) -> Spec | None:
    odds, game = cases[0].odds, cases[0].game
    assert game
    return _drawn(lead(cases[0]), cases, width) if game.endless or odds.length else None


def _drawn(kind: str, cases: Sequence[Case], width: int) -> Spec:
    """Two versions of one board share a panel, since apart they would be a screen away from each other."""
    one_board = len(cases) > 1 and len({case.game and case.game.places for case in cases}) == 1
    options = {"arrange": "overlay"} if kind == "landings" and one_board else {}
    draw = KINDS[kind].of_cases
    assert draw
    return draw(cases, width=width, **options)


def offered(case: Case, alone: Odds | None) -> dict[str, str]:
    game, odds = case.game, case.odds
    assert game
    has = {None: True, "length": odds.length, "places": alone and alone.places}
    left_out = {lead(case), "policy"}  # best play has a tab of its own
    suited = {name for name, kind in KINDS.items() if kind.suits(game)} - {"drama"}
    if odds.players > 1 and suits.ends(game):  # even a plain race, whose report leaves it out
        suited.add("drama")
    if odds.method != "exact":
        left_out.add("players")  # a simulation for each count would take minutes
    if alone and alone.method != "exact":
        left_out.update(_OF_EXACT_STEPS)
    return {
        name: kind.menu
        for name, kind in KINDS.items()
        if kind.menu and name in suited - left_out and has[kind.needs]
    }


def place_options() -> dict[str, str]:
    """The charts that are about one place: they "start" from it, or may "focus" on it."""
    return {name: kind.place for name, kind in KINDS.items() if kind.place}


def costs_no_solving(name: str) -> bool:
    return bool(KINDS[name].of_cases) and KINDS[name].needs == "length"


def chart(request: Compared, name: str, place: str | None = None, seed: int = 1) -> Spec:
    """Those that need only results already at hand show the pinned version too. Others may be simulated."""
    if name not in (names := [name for name, kind in KINDS.items() if kind.menu]):
        raise BoardOddsError(f"there is no chart {quote(name)}", suggest(name, names))
    kind = KINDS[name]
    if kind.of_cases and kind.needs:
        return _drawn(name, cases(request, 1 if kind.needs == "places" else None), request.width)
    if kind.of_cases and kind.seated:
        now = _case("", request, seed, None)
        if kind.suits(request.game) and not lacks(name, request.game, now.odds):
            return kind.of_cases([now], width=request.width)
    options = request.playing(seed=seed)
    if name == "matchups":
        options["policy"] = None  # every policy plays
    elif not (kind.seated or request.policy) and (kind.needs != "length" or request.seats == 1):
        options["players"] = None
    if kind.place and place is not None:
        options[kind.place] = place
    return picture(name, request.game, width=request.width, **options).spec


def cases(request: Compared, players: int | None = None) -> list[Case]:
    """The game, and beside it the pinned version if that is of the same sort and differs."""
    now = _case("Now", request, request.seed, players)
    pinned = request.pinned
    if not pinned or pinned.game.endless != request.game.endless:
        return [now]
    is_alike = pinned.game == request.game and pinned.policies == request.policies
    if is_alike and (players or pinned.seats == request.seats):
        return [now]
    return [now, _case("Pinned", pinned, request.seed, players)]


def _case(label: str, work: Work, seed: int, players: int | None) -> Case:
    odds = work.odds(seed, players)
    if odds.method == "exact":
        return Case(label=label, game=work.game, exact=odds)
    return Case(label=label, game=work.game, simulated=odds)
