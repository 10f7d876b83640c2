"""Jobs that give odds: exact, simulated, or as one game told roll by roll."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from pydantic import Field

import boardodds as bo
from boardodds import limits
from boardodds.errors import LimitError
from boardodds.game.shapes import Section
from boardodds.present import places
from boardodds.present.blocks import MOST_ROWS, Sentence, View
from boardodds.present.odds import sections, summary, tables, tiles
from boardodds.present.play import ending
from boardodds.present.wording import ERRORS_AND_INTERVALS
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
    seed: Seed = 1


class Play(Work):
    seed: Seed = 1
    number: Annotated[int, Field(ge=1, le=limits.STUDIO_RUN_LENGTH)] = 1


@job("solve", Solve)
def solve(request: Solve, tell: Tell) -> Reply:
    game, odds, cases = request.game, request.solve(), gallery.cases(request)
    pinned = request.pinned.solve() if request.pinned else None
    try:
        alone = request.solve(players=1)
    except LimitError:
        alone = odds
    kinds = gallery.offered(game, odds, alone)
    also = [kind for kind in kinds if kind == request.also and gallery.costs_no_solving(kind)]
    view = View(counters=bool(game.rules.counters))
    return {
        "figures": tiles_json(tiles(odds, view, pinned)),
        **_tables(odds, view),
        "assumptions": odds.assumptions,
        "shading": shading(alone, game),
        "pinned": request.pinned and request.pinned.label,
        "kind": gallery.lead(game),
        "chart": gallery.lead_chart(cases, request.width),
        "kinds": kinds,
        "place_options": gallery.place_options(),
        "also": {kind: gallery.chart(request, kind) for kind in also},
    }


def _tables(odds: bo.Odds, view: View) -> Reply:
    """An endless game is about where tokens land, so its ranking of every place is not folded away."""
    if odds.finish is not None or not odds.places:
        return {"blocks": [], "more": blocks_json(tables(odds, view), in_studio)}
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
        view = View(exact=exact, counters=bool(game.rules.counters))
        return {
            "figures": tiles_json(tiles(odds, view, exact)),
            "blocks": blocks_json(
                [*summary(odds, view), Sentence(f"{ERRORS_AND_INTERVALS}.", "aside")], in_studio
            ),
            "more": blocks_json(sections(odds, view), in_studio),
            "unit": "rolls" if game.endless else "games",
            "kind": gallery.lead(game),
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
    told = bo.play(
        request.game,
        **request.playing(players=request.players),
        seed=request.seed,
        number=request.number,
        max_turns=limits.STUDIO_TOLD_ROUNDS * request.players
        if request.game.endless
        else limits.STUDIO_TOLD_TURNS,
    )
    return told.to_dict() | {"ending": ending(told)}
