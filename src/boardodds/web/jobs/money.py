"""Jobs about a game with money."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

from pydantic import Field

import boardodds as bo
from boardodds import limits
from boardodds.economy.replay import replay
from boardodds.errors import BoardOddsError, GameError, counted, quote, suggest
from boardodds.game import document
from boardodds.game.shapes import Section
from boardodds.present import income as income_blocks
from boardodds.present import pinned
from boardodds.present import tournament as tournament_blocks
from boardodds.present.blocks import Figure, View
from boardodds.present.play import ending
from boardodds.render import charts
from boardodds.render.charts.tournaments import parts_of
from boardodds.render.studio import blocks_json, tables_json
from boardodds.results.base import to_plain
from boardodds.web.controls import in_studio
from boardodds.web.jobs.registry import HTML, LINES, Reply, Tell, job, watcher
from boardodds.web.requests import Drawn, Name, RunLength, Seed, Work

OWN = "own"
_BUYS = 5


class Positioned(Work):
    """`position` is the text of a game in progress, or blank."""

    position: str = ""

    @property
    def texts(self) -> dict[str, str]:
        """The files that were typed in, by kind."""
        return self.model_dump(include={"strategy", "position", "trade"})

    def sheet(self, kind: str) -> dict[str, Any]:
        """A mapping, since the library would take text for a path."""
        data = document.parse(self.texts[kind], kind)
        if not isinstance(data, dict):
            raise GameError(f"this is not a {kind}", "Write keys and their values.", file=kind, line=1)
        return data

    def sheets(self, *kinds: str) -> dict[str, Any]:
        """Those that are not blank."""
        return {kind: self.sheet(kind) for kind in kinds if self.texts[kind].strip()}

    @contextmanager
    def locating(self) -> Iterator[None]:
        try:
            yield
        except BoardOddsError as error:
            if error.file in self.texts and error.path and not error.line:
                error.line = document.line_of(self.texts[error.file], error.path)
            raise


class Seated(Positioned):
    """`strategies` has a shipped name for each seat, or OWN for the file in `strategy`."""

    strategies: list[Name] = Field(min_length=2, max_length=limits.MONEY_PLAYERS)
    strategy: str = ""
    seed: Seed = 1

    @property
    def entrants(self) -> list[Any]:
        """The library would take any other name for a path."""
        names = [shipped.name for shipped in bo.strategies().strategies]
        for name in self.strategies:
            if name not in (*names, OWN):
                raise BoardOddsError(f"there is no strategy {quote(name)}", suggest(name, names))
        return [{"name": OWN} | self.sheet("strategy") if n == OWN else n for n in self.strategies]


class ManyGames(Seated, Drawn):
    size: RunLength = 10_000
    max_rounds: Annotated[int, Field(ge=1, le=limits.STUDIO_ROUNDS)] = limits.MAX_ROUNDS
    trade: str = ""

    @property
    def options(self) -> dict[str, Any]:
        sheets = self.sheets("position", "trade")
        run = {"games": self.size, "max_rounds": self.max_rounds, "seed": self.seed}
        return {"strategies": self.entrants, "max_states": limits.STUDIO_STATES} | sheets | run


class Earnings(Positioned, Drawn):
    pass


class OneGame(Seated):
    number: RunLength = 1


Amount = Annotated[float, Field(ge=0, le=limits.STUDIO_ROUNDS, allow_inf_nan=False)]


class PinnedFigure(Section):
    key: str
    label: str
    value: Amount | None
    unit: str
    error: Amount | None
    chance: bool


class Change(Section):
    """Each is the `pin.figures` of a tournament's reply."""

    now: list[PinnedFigure] = Field(max_length=2 * limits.MONEY_PLAYERS)
    pinned: list[PinnedFigure] = Field(max_length=2 * limits.MONEY_PLAYERS)


@job("income", Earnings)
def income(request: Earnings, tell: Tell) -> Reply:
    """The other players are the opponents."""
    with request.locating():
        table = request.sheets("position") or {"opponents": max(request.players - 1, 1)}
        result = bo.income(request.game, **table, max_states=limits.STUDIO_STATES)
    buys = [*income_blocks.ranking(result, View(top=_BUYS)), *income_blocks.cash_flow(result)]
    return {
        "income": result.to_dict(),
        "blocks": blocks_json(buys, in_studio),
        "more": blocks_json(income_blocks.tables(result), in_studio),
        "chart": charts.income({"": result}, width=request.width),
    }


@job("strategies")
def strategies(_: Section, tell: Tell) -> Reply:
    return bo.strategies().to_dict()


@job("tournament", ManyGames, LINES)
def tournament(request: ManyGames, tell: Tell) -> Reply:
    def chances(so_far: bo.Tournament) -> Reply:
        blocks = list(tournament_blocks.chances(so_far))
        return {"blocks": blocks_json(blocks, in_studio), "tables": tables_json(blocks)}

    with request.locating():
        result = bo.tournament(request.game, **request.options, progress=watcher(tell, chances))
    drawn = {
        part: charts.tournament({"": result}, width=request.width, part=part) for part in parts_of(result)
    }
    more = blocks_json(tournament_blocks.details(result), in_studio)
    pin = _pin(result, request)
    return chances(result) | {"more": more, "tournament": result.to_dict(), "charts": drawn, "pin": pin}


def _pin(result: bo.Tournament, request: ManyGames) -> Reply:
    start = ["from a position"] if request.position.strip() else []
    run = f"{counted(result.games, 'game')} with seed {result.seed}"
    return {
        "label": ", ".join([result.game, *request.variants, counted(result.players, "player"), *start, run]),
        "figures": [
            to_plain(
                {name: value for name, value in vars(figure).items() if name in PinnedFigure.model_fields}
            )
            for figure in pinned.to_pin(result)
        ],
    }


@job("tournament-change", Change)
def tournament_change(request: Change, tell: Tell) -> Reply:
    now, then = ([Figure(**given.model_dump()) for given in side] for side in (request.now, request.pinned))
    return {"blocks": blocks_json([pinned.changes(now, then)], in_studio)}


@job("tournament-report", ManyGames, HTML)
def tournament_report(request: ManyGames, tell: Tell) -> str:
    with request.locating():
        return bo.report(request.game, **request.options).html


@job("ledger", OneGame, LINES)
def ledger(request: OneGame, tell: Tell) -> Reply:
    with request.locating():
        position = request.sheets("position").get("position")
        played = bo.play(
            request.game,
            position=position,
            strategies=request.entrants,
            seed=request.seed,
            number=request.number,
            max_turns=limits.STUDIO_TOLD_TURNS,
            max_states=limits.STUDIO_STATES,
        )
    assert isinstance(played, bo.Ledger)
    return replay(played, request.game, position) | {"ending": ending(played)}
