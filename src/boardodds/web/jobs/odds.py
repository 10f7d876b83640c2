"""Jobs that give odds: exact, simulated, or as one game told roll by roll."""

from __future__ import annotations

from dataclasses import replace
from typing import Annotated

from pydantic import Field

import boardodds as bo
from boardodds.errors import LimitError
from boardodds.game.shapes import Section
from boardodds.render.charts import Case
from boardodds.render.rendering import vega_bundle
from boardodds.web import caps, gallery
from boardodds.web.asks import Compared, Drawn, Name, Run, Seed, Work
from boardodds.web.headlines import headlines, shading
from boardodds.web.jobs.news import Jobs, Reply, Tell, watcher


class Simulate(Run, Drawn):
    pass


class Solve(Compared):
    also: Name | None = None  # a second chart, which is sent only if it costs no further solving


class Chart(Compared):
    kind: Name
    place: Name | None = None


class Play(Work):
    seed: Seed = 1
    number: Annotated[int, Field(ge=1, le=caps.RUN_LENGTH)] = 1


def solve(ask: Solve, tell: Tell) -> Reply:
    game, odds, cases = ask.game, ask.solve(), gallery.cases(ask)
    pinned = ask.pinned.solve() if ask.pinned else None
    try:
        alone = ask.solve(players=1)
    except LimitError:
        alone = odds
    kinds = gallery.offered(game, odds, alone)
    also = [kind for kind in gallery.OF_LENGTH if kind == ask.also and kind in kinds]
    return {
        "figures": headlines(odds, game, pinned),
        "assumptions": odds.assumptions,
        "shading": shading(alone, game),
        "pinned": ask.pinned and ask.pinned.label,
        "kind": gallery.lead(game),
        "chart": gallery.lead_chart(cases, ask.width),
        "kinds": kinds,
        "also": {kind: gallery.chart(ask, kind, None) for kind in also},
    }


def chart(ask: Chart, tell: Tell) -> Reply:
    return {"chart": gallery.chart(ask, ask.kind, ask.place)}


def vega(_: Section, tell: Tell) -> str:
    return vega_bundle()


def simulate(ask: Simulate, tell: Tell) -> Reply:
    game, exact, note = ask.game, None, ""
    try:
        exact = ask.solve()
    except LimitError as error:
        note = f"There is no exact answer to compare: {error.cause}."

    def shown(odds: bo.Odds) -> Reply:
        case = Case(game=game, exact=exact, simulated=odds)
        return {
            "figures": headlines(odds, game, exact),
            "kind": gallery.lead(game),
            "chart": gallery.lead_chart([case], ask.width),
        }

    if exact and any(deck.mode != "replace" for deck in game.rules.decks):
        note = (
            "The simulation deals real decks, while the exact odds draw each card afresh, so they may differ."
        )
    odds = bo.simulate(game, **ask.options, progress=watcher(tell, shown))
    return shown(odds) | {"unfinished": odds.unfinished or 0, "note": note}


def report(ask: Run, tell: Tell) -> str:
    return bo.report(ask.game, **ask.options).html


def play(ask: Play, tell: Tell) -> Reply:
    told = bo.play(
        ask.game,
        **ask.playing(players=ask.players),
        seed=ask.seed,
        number=ask.number,
        max_turns=caps.ENDLESS_ROUNDS * ask.players if ask.game.endless else caps.TOLD_TURNS,
    )
    return told.to_dict() | {"ending": replace(told, steps=()).lines()[-1]}


JOBS: Jobs = {
    "solve": (Solve, solve),
    "chart": (Chart, chart),
    "vega": (Section, vega),
    "simulate": (Simulate, simulate),
    "play": (Play, play),
    "report": (Run, report),
}
