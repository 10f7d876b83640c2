"""Jobs that give odds: exact, simulated, or as one game told roll by roll."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated, Any

from pydantic import Field

import boardodds as bo
from boardodds import limits
from boardodds.errors import BoardOddsError, GameError, LimitError
from boardodds.figures.question import ask
from boardodds.game.shapes import Section
from boardodds.options import Options
from boardodds.phrases import worded
from boardodds.present import lengths, places
from boardodds.present.blocks import MOST_ROWS, Sentence, View, figure_grid
from boardodds.present.odds import sections, summary, tables, tiles
from boardodds.present.play import ending
from boardodds.present.wording import ERRORS_AND_INTERVALS, run_size
from boardodds.render.charts import Case
from boardodds.render.rendering import vega_bundle
from boardodds.render.studio import blocks_json, shading, tiles_json
from boardodds.results.odds import Ranking
from boardodds.web import gallery
from boardodds.web.controls import in_studio
from boardodds.web.jobs.registry import HTML, LINES, SCRIPT, Reply, Tell, job, watcher
from boardodds.web.requests import Compared, Drawn, Name, Run, Seed, Work


class Simulate(Run, Drawn):
    pass


class Solve(Compared):
    also: Name | None = None  # a second chart, which is sent only if it costs no further solving


class Chart(Compared):
    kind: Name
    place: Name | None = None


class Play(Work):
    seed: Seed = 1
    number: Annotated[int, Field(ge=1, le=limits.STUDIO_RUN_LENGTH)] = 1
    humans: list[Annotated[int, Field(ge=1, le=limits.PLAYERS)]] = Field([], max_length=limits.PLAYERS)
    picks: list[Name] = Field([], max_length=limits.STUDIO_PICKS)

    @property
    def options(self) -> dict[str, Any]:
        endless = self.game.endless
        return self.playing(
            players=self.players,
            seed=self.seed,
            number=self.number,
            humans=self.humans or None,
            picks=self.picks or None,
            max_turns=limits.STUDIO_TOLD_ROUNDS * self.players if endless else limits.STUDIO_TOLD_TURNS,
        )


@job("solve", Solve)
def solve(request: Solve, tell: Tell) -> Reply:
    return _main_odds(request, request.solve())


@job("odds", Solve, LINES)
def odds_(request: Solve, tell: Tell) -> Reply:
    """As `solve`, but a game that is too large is simulated."""
    if request.plays_best and (cause := _why_not_best(request)):
        return {"no_best": cause, "policies": [*request.game.rules.policies, "random", "first"]}
    return _main_odds(request, request.odds(request.seed))


def _why_not_best(request: Work) -> str | None:
    from boardodds.best.play import best_play  # it loads Numba

    question = ask(request.game, Options.of(request.playing()))
    try:
        best_play(question)
    except GameError:
        raise
    except BoardOddsError as error:
        return worded(error.cause, in_studio)
    return None


def method_of(odds: bo.Odds, why_simulated: str = "Too large to solve here") -> str:
    if odds.method == "exact":
        return "These odds are exact."
    run = f"{run_size(odds.games, odds.rolls)} with seed {odds.seed}"
    return f"{why_simulated}, so simulated: {run}; {ERRORS_AND_INTERVALS}."


def _alone(request: Solve, odds: bo.Odds) -> bo.Odds | None:
    """One token's odds, which shade the board. Pieces are not shaded, and would be slow to solve."""
    if request.game.rules.pieces:
        return None
    try:
        return request.odds(request.seed, players=1)
    except LimitError:
        return odds


def _main_odds(request: Solve, odds: bo.Odds) -> Reply:
    game, cases, alone = request.game, gallery.cases(request), _alone(request, odds)
    pinned = request.pinned.odds(request.seed) if request.pinned else None
    kinds = gallery.offered(cases[0], alone)
    also = [kind for kind in kinds if kind == request.also and gallery.costs_no_solving(kind)]
    view = View.of(game)
    return {
        "simulated": odds.method != "exact",
        "method": method_of(odds),
        "figures": tiles_json(tiles(odds, view, pinned)),
        **_tables(odds, view),
        "assumptions": odds.assumptions,
        "shading": alone and shading(alone, game),
        "pinned": request.pinned and request.pinned.label,
        "kind": gallery.lead(cases[0]),
        "chart": gallery.lead_chart(cases, request.width),
        "kinds": kinds,
        "place_options": gallery.place_options(),
        "also": {kind: gallery.chart(request, kind) for kind in also},
    }


def _tables(odds: bo.Odds, view: View) -> Reply:
    """An endless game is about where tokens land, so its ranking of every place is not folded away."""
    if odds.finish is not None or not odds.places:
        chances = list(lengths.seats(odds, view))
        blocks = [figure_grid({"": chances}, "Each seat’s chance")] if chances else []
        return {"blocks": blocks_json(blocks, in_studio), "more": blocks_json(tables(odds, view), in_studio)}
    ranked = replace(odds, top=Ranking(by="rest", places=tuple(odds.ranked(MOST_ROWS))))
    ranking = next(places.tables(ranked, view))
    more = [block for block in tables(ranked, view) if block != ranking]
    return {"blocks": blocks_json([ranking], in_studio), "more": blocks_json(more, in_studio)}


@job("chart", Chart)
def chart(request: Chart, tell: Tell) -> Reply:
    return {"chart": gallery.chart(request, request.kind, request.place, request.seed)}


@job("vega", None, SCRIPT, "/static/vega.js")
def vega(_: Section, tell: Tell) -> str:
    return vega_bundle()


@job("simulate", Simulate, LINES)
def simulate(request: Simulate, tell: Tell) -> Reply:
    game, exact, note = request.game, None, ""
    try:
        exact = request.solve()
    except LimitError as error:
        note = f"There is no exact answer to compare: {error.cause}."

    def shown(odds: bo.Odds) -> Reply:
        case = Case(game=game, exact=exact, simulated=odds)
        view = View.of(game, exact=exact)
        return {
            "figures": tiles_json(tiles(odds, view, exact)),
            "blocks": blocks_json(
                [*summary(odds, view), Sentence(f"{ERRORS_AND_INTERVALS}.", "aside")], in_studio
            ),
            "more": blocks_json(sections(odds, view), in_studio),
            "unit": "rolls" if game.endless else "games",
            "kind": gallery.lead(case),
            "chart": gallery.lead_chart([case], request.width),
        }

    if exact and any(deck.mode != "replace" for deck in game.rules.decks):
        note = (
            "The simulation deals real decks, while the exact odds draw each card afresh, so they may differ."
        )
    odds = bo.simulate(game, **request.options, progress=watcher(tell, shown))
    return shown(odds) | {"unfinished": odds.unfinished or 0, "note": note}


@job("report", Run, HTML)
def report(request: Run, tell: Tell) -> str:
    return bo.report(request.game, **request.options).html


@job("play", Play, LINES)
def play(request: Play, tell: Tell) -> Reply:
    told = bo.play(request.game, **request.options)
    return told.to_dict() | {"ending": ending(told)}
