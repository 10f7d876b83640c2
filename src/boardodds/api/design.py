"""Functions that import, study and tune a board."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING

from boardodds import files, limits
from boardodds.game.loading import GameSource, load
from boardodds.game.model import Place, Settings
from boardodds.options import Options
from boardodds.results.boards import ImportedBoard
from boardodds.results.impact import Jump, kind_of

if TYPE_CHECKING:
    from boardodds.results.boards import Tuning
    from boardodds.results.impact import Impact
    from boardodds.simulation.chunks import Progress


def import_board(
    file: files.PathLike,
    settings: Settings = (),
    *,
    data: bytes | str | None = None,
    sheet: str | None = None,
) -> ImportedBoard:
    """A game from a list of jumps in a CSV, TSV, text, JSON or xlsx file, or in pasted code.

    With `data`, those are the file's contents, `file` is only its name, and no path is opened. `settings`
    give what the file does not say, such as {"size": 30}. `sheet` picks one of a workbook's sheets.
    """
    from boardodds.importers.reading import read_board
    from boardodds.importers.writing import write_game

    name = os.fspath(file)
    data = files.read_bytes(name) if data is None else data
    content = data.encode(errors="replace") if isinstance(data, str) else bytes(data)
    written = write_game(read_board(name, content, sheet), name, settings)
    game = written.game
    return ImportedBoard(
        text=game.origin.text or "",
        game=game,
        size=game.rules.size,
        jumps=tuple(Jump(start=a, end=b, kind=kind_of(a, b)) for a, b in game.rules.jumps.items()),
        assumptions=written.assumptions,
        notes=written.notes,
    )


def impact(
    game: GameSource,
    *,
    existing_only: bool = False,
    max_states: int = limits.STATES,
    progress: Callable[[Progress], None] | None = None,
) -> Impact:
    """A solo game without each of its jumps, squares' effects and cards, and with each new jump.

    `existing_only` leaves out the map of the jumps that could be added.
    """
    from boardodds.analysis.impact import impact

    return impact(load(game), Options.of(locals()))


def tune(
    game: GameSource,
    *,
    mean: float | None = None,
    quantile: Mapping[float, int] | Mapping[str, int] | None = None,
    tolerance: float = 0.05,
    players: int | None = None,
    max_changes: int | None = None,
    lock: Iterable[Place] | Place = (),
    seed: int | None = None,
    effort: int = 1,
    max_states: int = limits.STATES,
    progress: Callable[[Progress], None] | None = None,
) -> Tuning:
    """Move jumps until the mean length in rounds is within `tolerance` of `mean`, and each quantile is met.

    `quantile={0.95: 45}` asks that 95% of games end within 45 rounds. `lock` keeps jumps where they are:
    first squares, their names, "ladders" or "chutes". `effort` multiplies the search's budget. If the
    result is not `met`, it holds the nearest board that was found.
    """
    from boardodds.analysis.tuning import tune

    return tune(load(game), Options.of(locals()))
