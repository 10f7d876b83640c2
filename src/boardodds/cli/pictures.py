"""Commands that draw charts, reports and games to print."""

from dataclasses import dataclass
from typing import Annotated, Any

from cyclopts import Parameter

import boardodds
from boardodds import BoardOddsError, Game, Printout, Report, Result
from boardodds.api.pictures import picture
from boardodds.cli.options import Pairs, Patches, counting, to_pairs, with_flags
from boardodds.cli.output import Output
from boardodds.cli.progress import progress_bar
from boardodds.game.loading import shipped_names
from boardodds.options import DECIDING, RUNNING
from boardodds.render.outputs import Picture
from boardodds.reports.kinds import KINDS, takers

Subject = Annotated[str | None, Parameter(help="A game file or a shipped game; leave it out to draw --db.")]
_KINDS = ", ".join(KINDS) + "."
_studying = with_flags((*DECIDING, *RUNNING), db="Alone, draw this file's runs. With a game, append to it.")


def _for(option: str, help: str) -> str:
    return f"{', '.join(takers(option))}: {help}"


@Parameter(name="*", group="Options of some kinds")
@dataclass(frozen=True, kw_only=True)
class Looking:
    arrange: Annotated[str | None, Parameter(help=_for("arrange", "overlay or facet."))] = None
    by: Annotated[
        str | None, Parameter(help=_for("by", "rest, transit, arrival_share, turn_end or hit."))
    ] = None
    after_turns: Annotated[
        int | None, counting(_for("after_turns", "where a token is after this many turns."))
    ] = None
    after_rolls: Annotated[
        int | None, counting(_for("after_rolls", "where a token is after this many rolls."))
    ] = None
    top: Annotated[int | None, counting(_for("top", "only this many leading places."))] = None
    counter: Annotated[str | None, Parameter(help=_for("counter", "only this one."))] = None
    reach: Annotated[
        Pairs | None, Parameter(converter=to_pairs, help=_for("reach", "mark COUNTER=N. May repeat."))
    ] = None
    per: Annotated[str | None, Parameter(help=_for("per", "hop, roll or turn."))] = None
    focus: Annotated[str | None, Parameter(help=_for("focus", "pick out this place's steps."))] = None
    labels: Annotated[str | None, Parameter(help=_for("labels", "show, or hover."))] = None
    cycle: Annotated[bool | None, Parameter(help=_for("cycle", "pick out the likeliest full cycle."))] = None
    time_limit: Annotated[
        float | None, Parameter(help=_for("time_limit", "the seconds that --cycle may take."))
    ] = None
    part: Annotated[str | None, Parameter(help=_for("part", "wins, trade, length, groups or cash."))] = None
    existing_only: Annotated[
        bool | None, Parameter(help=_for("existing_only", "leave out the map of new jumps."))
    ] = None


@_studying
def chart(
    kind: Annotated[str, Parameter(help=_KINDS)],
    game: Subject = None,
    /,
    *,
    output: Annotated[
        str | None, Parameter(name=["--output", "-o"], help="A .png, .svg, .pdf, .html or .json file.")
    ] = None,
    json: Annotated[bool, Parameter(help="Print the chart's Vega-Lite spec.")] = False,
    width: Annotated[int, counting("The chart's width, in pixels.")] = 680,
    scale: Annotated[float, Parameter(help="A PNG's pixels for each of the chart's.")] = 2,
    patches: Patches = Patches(),
    look: Looking = Looking(),
    **options: Any,
) -> None:
    """Draw one chart, with no network. --vary overlays or facets; --games adds a simulation.

    Example: boardodds chart board chutes --after-turns 10 -o board.png
    """
    if game is None and kind in shipped_names():
        raise BoardOddsError("the kind of chart comes before the game", f"Choose from: {_KINDS}")
    out = _output(Picture, output, json, f"{kind}.png")
    with progress_bar() as progress:
        drawn = picture(
            kind,
            _load(game, patches),
            width=width,
            scale=scale,
            progress=progress,
            **options,
            **vars(look),
        )
    out.give(drawn)


@_studying
def report(
    game: Subject = None,
    /,
    *,
    output: Annotated[str | None, Parameter(name=["--output", "-o"], help="An .html file.")] = None,
    json: Annotated[bool, Parameter(help="Print the findings, sections and command as JSON.")] = False,
    sections: Annotated[
        list[str] | None, Parameter(help="Only these, in order: kinds of chart, findings, tables, rules.")
    ] = None,
    patches: Patches = Patches(),
    **options: Any,
) -> None:
    """Write one page that works offline: findings, charts, tables and rules.

    Example: boardodds report chutes --players 3 --games 10000 -o chutes.html
    """
    out = _output(Report, output, json, "report.html")
    with progress_bar() as progress:
        made = boardodds.report(_load(game, patches), sections=sections, progress=progress, **options)
    out.give(made)


def print_(
    game: Annotated[str, Parameter(help="A game file or a shipped game.")],
    /,
    *,
    output: Annotated[str | None, Parameter(name=["--output", "-o"], help="A .pdf file.")] = None,
    paper: Annotated[str, Parameter(help="a4 or letter.")] = "a4",
    json: Annotated[bool, Parameter(help="Print the numbers of pages and cards as JSON.")] = False,
    patches: Patches = Patches(),
) -> None:
    """Write a PDF to print and play on: the board, the rules in words, and the cards.

    Example: boardodds print goose --paper letter -o goose.pdf
    """
    out = _output(Printout, output, json, "board.pdf")
    out.give(boardodds.printout(patches.load(game), paper=paper))


def _output(kind: type[Result], file: str | None, json: bool, example: str) -> Output:
    if file is None and not json:
        raise BoardOddsError("there is no file to write", f"Add one, such as -o {example}.")
    (output := Output(json=json, output=file)).expect(kind)
    return output


def _load(game: str | None, patches: Patches) -> Game | None:
    if game is None and (patches.variants or patches.settings):
        raise BoardOddsError(
            "--with and --set change a game", "Give one; stored runs are drawn as they were made."
        )
    return None if game is None else patches.load(game)
