"""Jobs that import, study and tune a board."""

from __future__ import annotations

import time
from typing import Annotated

from pydantic import Field

import boardodds as bo
from boardodds import limits
from boardodds.game import rewriting
from boardodds.game.shapes import Integer
from boardodds.phrases import reworded
from boardodds.present import impact as impact_blocks
from boardodds.present import odds as odds_blocks
from boardodds.present.blocks import View, notes
from boardodds.present.boards import jumps_read, tuning_tables
from boardodds.present.wording import number, percent, signed
from boardodds.render import charts
from boardodds.render.studio import blocks_json, tiles_json
from boardodds.results.base import to_plain
from boardodds.web.controls import in_studio
from boardodds.web.jobs.registry import LINES, Reply, Tell, job
from boardodds.web.requests import Drawn, Name, Seed, Upload, Work

_SURPRISES = 8
_QUICK_SECONDS = 0.5


class Import(Upload):
    size: Annotated[int, Field(ge=1, le=limits.STUDIO_SQUARES)] | None = None
    start: Integer | None = None
    sheet: Name | None = None


class Tune(Work):
    """`within` bounds the length of 95% of games, and `lock` has the first squares of jumps that stay."""

    mean: Annotated[float, Field(ge=1, le=limits.LIST_ENTRIES, allow_inf_nan=False)] | None = None
    within: Annotated[int, Field(ge=1, le=limits.LIST_ENTRIES - 1)] | None = None
    max_changes: Annotated[int, Field(ge=1, le=limits.STUDIO_SQUARES)] = 4
    lock: list[Integer] = Field([])
    seed: Seed = 1


@job("import", Import)
def import_(request: Import, tell: Tell) -> Reply:
    known = request.model_dump(include={"size", "start"}, exclude_none=True)
    board = reworded(bo.import_board(request.name, known, data=request.data, sheet=request.sheet), in_studio)
    jumps = list(jumps_read(board))
    return {"text": board.text, "jumps": jumps, "assumptions": board.assumptions, "notes": board.notes}


@job("tune", Tune, LINES)
def tune(request: Tune, tell: Tell) -> Reply:
    tuned = bo.tune(
        request.game,
        mean=request.mean,
        quantile={0.95: request.within} if request.within else None,
        players=request.seats,
        max_changes=request.max_changes,
        lock=request.lock,
        seed=request.seed,
        max_states=limits.STUDIO_STATES,
        progress=lambda progress: tell({"done": progress.done, "total": progress.total}),
    )
    game = rewriting.changed(request.game, {"jumps": dict(tuned.game.rules.jumps)})
    after = bo.solve(game, players=request.seats, max_states=limits.STUDIO_STATES)
    return {
        **to_plain(
            {"met": tuned.met, "verdict": tuned.verdict, "changes": tuned.changes, "notes": tuned.notes}
        ),
        "figures": tiles_json(
            odds_blocks.tiles(after, View(counters=bool(game.rules.counters)), request.solve())
        ),
        "blocks": blocks_json(
            [*notes(tuned.notes), *(tuning_tables(tuned) if tuned.changes else ())], in_studio
        ),
        "text": game.origin.text,
        "variants": game.origin.variants,
    }


@job("impact", Drawn, LINES)
def impact(request: Drawn, tell: Tell) -> Reply:
    """The map, the squares and the cards can take long. If they do, the board's own jumps are told first."""
    begun, first = time.monotonic(), True

    def watch(progress: bo.Progress) -> None:
        nonlocal first
        if time.monotonic() - begun > _QUICK_SECONDS:
            so_far: Reply = {"done": progress.done, "total": progress.total}
            if first and (result := progress.so_far()).jumps:
                so_far |= _impact(result, request)
                first = False
            tell(so_far)

    return _impact(bo.impact(request.game, max_states=limits.STUDIO_STATES, progress=watch), request)


def _impact(result: bo.Impact, request: Drawn) -> Reply:
    jumps = [
        {"from": jump.start, "to": jump.end, "kind": jump.kind, "effect": jump.effect}
        | {"used_text": percent(jump.hit), "without_text": number(jump.mean_without)}
        | {"effect_text": signed(jump.effect)}
        for jump in result.jumps
    ]
    surprises = [
        {"from": jump.start, "to": jump.end, "effect_text": signed(jump.change)}
        for jump in (result.surprises or ())[:_SURPRISES]
    ]
    chart = charts.impact({"": result}, width=request.width, jumps=False) if result.added else None
    said = reworded(result, in_studio).notes
    return to_plain({"jumps": jumps, "surprises": surprises, "notes": said, "chart": chart}) | {
        "blocks": blocks_json([*impact_blocks.existing(result, View()), *notes(said)], in_studio),
        "additions": blocks_json(impact_blocks.surprises(result, View(top=_SURPRISES // 2)), in_studio),
    }
