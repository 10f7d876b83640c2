"""Functions that import, study and tune a board."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

from boardodds import files, limits
from boardodds.game.loading import GameSource, load
from boardodds.game.model import Place, Settings
from boardodds.options import Options

if TYPE_CHECKING:
    from boardodds.results.boards import ImportedBoard, Tuning
    from boardodds.results.impact import Impact
    from boardodds.simulation.chunks import Progress

DataFrame = Any  # of pandas or polars


def import_board(
    file: files.PathLike | DataFrame,
    settings: Settings = (),
    *,
    data: bytes | str | DataFrame | None = None,
    sheet: str | None = None,
) -> ImportedBoard:
    """A game from a list of jumps in a CSV, TSV, text, JSON or xlsx file, pasted code or a data frame.

    With `data`, those are the file's contents, `file` is only its name, and no path is opened. `settings`
    give what the file does not say, such as {"size": 30}. `sheet` picks one of a workbook's sheets.
    """
    from boardodds.analysis.importing import import_board

    return import_board(file, settings, data, sheet)


def impact(
    game: GameSource,
    *,
    existing_only: bool = False,
    policy: str | None = None,
    max_states: int = limits.STATES,
    progress: Callable[[Progress], None] | None = None,
) -> Impact:
    """A solo game without each of its jumps, squares' effects and cards, and with each new jump.

    `existing_only` leaves out the map of the jumps that could be added. `policy` makes the choices.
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
