"""Blocks as the JSON that the studio's `blocks.js` draws."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any

from boardodds.game.model import Game
from boardodds.phrases import FrontEnd, worded
from boardodds.present.blocks import Block, Bullets, Figure, Grid, Listing, Sentence, Tiles, Title
from boardodds.present.wording import INTERVAL
from boardodds.render.geometry import board_layout
from boardodds.results.odds import Odds

Json = dict[str, Any]


def blocks_json(blocks: Iterable[Block], front_end: FrontEnd) -> list[Json]:
    return [{"kind": block.kind} | _fields(block, front_end) for block in blocks]


def _fields(block: Block, front_end: FrontEnd) -> Json:
    match block:
        case Title() | Sentence():
            return vars(block) | {"text": worded(block.text, front_end)}
        case Bullets():
            return {"title": block.title, "items": [worded(item, front_end) for item in block.items]}
        case Listing():
            return vars(block)
        case Tiles():
            return {"figures": tiles_json(block)}
        case Grid():
            return vars(block) | {"words": list(block.words), "note": worded(block.note, front_end)}


def tiles_json(tiles: Tiles) -> list[Json]:
    records = []
    for figure in tiles.figures:
        other = tiles.beside.get(figure.key)
        records.append(
            {
                "key": figure.key,
                "label": figure.label,
                "value": figure.value if figure.known else None,
                "text": figure.text,
                "unit": figure.units,
                "beside": other and _beside(figure, other),
            }
        )
    return records


def _beside(figure: Figure, other: Figure) -> Json:
    """There is no difference between figures of two units, such as one player's turns and three's rounds."""
    if figure.unit.split(",")[0] != other.unit.split(",")[0] and not figure.chance:
        return {"text": other.text, "change": "", "unit": other.units}
    return {"text": other.text, "change": figure.change_from(other)}


def tables_json(blocks: Iterable[Block]) -> list[Json]:
    """The `tables` of the tournament route, whose columns are promised: they have no intervals."""
    tables = []
    for grid in blocks:
        if isinstance(grid, Grid):
            kept = [n for n, heading in enumerate(grid.header) if heading != INTERVAL]
            header, *rows = ([row[n] for n in kept] for row in (grid.header, *grid.rows))
            table: Json = {"caption": f"{grid.title}. {grid.note}".strip(), "header": header, "rows": rows}
            tables.append(table | {"shares": grid.shares} if grid.shares else table)
    return tables


def shading(odds: Odds, game: Game) -> list[float] | None:
    """The rests on each cell of the board's picture."""
    if not odds.places:
        return None
    layout = board_layout(game)
    rests = [0.0] * len(layout.cells)
    for position, place in enumerate(game.places):
        rests[layout.index(position)] += odds.places[place].rest
    return rests if all(map(math.isfinite, rests)) else None
