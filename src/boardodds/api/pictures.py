"""Functions that draw charts, reports and games to print."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from boardodds import inputs, limits
from boardodds.errors import BoardOddsError
from boardodds.files import PathLike, check_folder
from boardodds.game.loading import GameSource, load
from boardodds.phrases import phrase
from boardodds.render.outputs import Picture, Printout, Report
from boardodds.results.base import Result

if TYPE_CHECKING:
    import altair


def chart(
    kind: str,
    game: GameSource | Result | None = None,
    *,
    output: PathLike | None = None,
    width: int = 680,
    scale: float = 2,
    **options: Any,
) -> altair.TopLevelMixin:
    """An Altair chart of a game, of a result, or of the runs stored in `db`.

    `options` are those of `compare` (`vary`, `players`, `start`, `games`, `rolls`, `seed`, `db`, …), `runs`
    to pick stored runs, and the kind's own, such as `after_turns` for "board": docs/pictures.md lists them.

    `output` also writes it as PNG (at `scale`), SVG, PDF, JSON, or HTML that needs no network.
    """
    import altair

    with _making(Picture, output):
        drawn = picture(kind, game, width=width, scale=scale, **options)
    if output is not None:
        drawn.save(output)
    classes: dict[str, Any] = {
        "layer": altair.LayerChart,
        "concat": altair.ConcatChart,
        "vconcat": altair.VConcatChart,
    }
    return next(cls for key, cls in classes.items() if key in drawn.spec).from_dict(
        drawn.spec, validate=False
    )


def picture(
    kind: str, game: GameSource | Result | None = None, *, width: int = 680, scale: float = 2, **options: Any
) -> Picture:
    """The chart of `chart`, without the cost of Altair."""
    from boardodds.reports.pictures import chart_spec

    width = limits.whole_number("width", width, limits.CHART_LEAST_WIDTH, limits.CHART_WIDTH)
    is_number = isinstance(scale, int | float) and not isinstance(scale, bool)
    if not (is_number and 0.25 <= scale <= limits.CHART_SCALE):
        remedy = f"Give a number from 0.25 to {limits.CHART_SCALE}."
        raise BoardOddsError(phrase("{scale} is {given}", given=scale), remedy)
    return Picture(chart_spec(kind, game, options, width), scale)


def report(
    game: GameSource | None = None,
    *,
    output: PathLike | None = None,
    sections: Iterable[str] | str | None = None,
    **options: Any,
) -> Report:
    """One page, under 4 MB and needing no network: findings, charts, tables and rules.

    `options` are those of `compare`; with `db` and no game, the stored `runs` are reported. `sections` are
    kinds of chart, and "findings", "tables" and "rules". `strategies`, `position`, `trade` and
    `max_rounds` add a tournament. `output` also writes the page.
    """
    from boardodds.render.report import assemble
    from boardodds.reports.sections import contents, section_names
    from boardodds.reports.study import Study

    with _making(Report, output):
        names = section_names(sections)
        made = assemble(contents(Study.of(game, options, plays="tournament" in names), names))
    if output is not None:
        made.save(output)
    return made


def printout(game: GameSource, *, output: PathLike | None = None, paper: str = "a4") -> Printout:
    """A PDF to print and play on: the board, the rules in words, a key of the squares, and the cards.

    `paper` is "a4" or "letter". `output` also writes the file.
    """
    from boardodds.render import printing

    with _making(Printout, output):
        made = printing.printout(load(game), paper)
    if output is not None:
        made.save(output)
    return made


def _making(kind: type[Result], output: PathLike | None) -> AbstractContextManager[None]:
    if output is not None:
        kind.format_of(output)
        check_folder(output)
    return inputs.making(output)
