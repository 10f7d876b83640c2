"""Commands that import, study and tune a board."""

import sys
from typing import Annotated, Any

from cyclopts import Parameter

import boardodds
from boardodds import limits
from boardodds.cli.options import Force, GameName, Patches, counting, with_flags
from boardodds.cli.output import Json, Output, draw, say
from boardodds.cli.progress import progress_bar
from boardodds.phrases import on_command_line, reworded
from boardodds.present import present
from boardodds.present.blocks import View

GameOutput = Annotated[
    str | None, Parameter(name=["--output", "-o"], help="Write the game file here: .yaml or .json.")
]


def import_(
    file: Annotated[str, Parameter(help="A CSV, TSV, text, JSON or xlsx file, or pasted code.")],
    /,
    *,
    settings: Annotated[
        list[str] | None, Parameter(name="--set", help="KEY=VALUE, such as size=30. May repeat.")
    ] = None,
    sheet: Annotated[str | None, Parameter(help="The workbook's sheet that holds the board.")] = None,
    output: GameOutput = None,
    force: Force = False,
    json: Json = False,
) -> None:
    """Make a game file from a list of ladders and snakes. Without -o, print it.

    Example: boardodds import board.csv --set size=30 -o game.yaml
    """
    Output(output=output).expect(boardodds.ImportedBoard)
    board = reworded(boardodds.import_board(file, settings or (), sheet=sheet), on_command_line)
    if output is not None:
        board.save(output, force=force)
    if json:
        print(board.to_json())
    elif output is None:
        sys.stdout.buffer.write(board.text.encode())  # a game file is UTF-8, whatever the locale
    else:
        draw(present(board))
        say(f"Wrote {output}")


@with_flags(boardodds.impact)
def impact(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    top: Annotated[int, counting("List this many surprising ladders, and as many chutes.")] = 5,
    output: Output = Output(),
    **options: Any,
) -> None:
    """Show what each jump does to the game's length, and what each new one would do.

    Example: boardodds impact chutes
    """
    output.expect(boardodds.Impact)
    top = limits.whole_number("top", top, 1)
    with progress_bar() as progress:
        found = boardodds.impact(patches.load(game), progress=progress, **options)
    output.give(found, lambda found: present(found, View(top=top)))


@with_flags(boardodds.tune)
def tune(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    output: GameOutput = None,
    json: Json = False,
    **options: Any,
) -> int:
    """Move jumps until the game's length meets a target. If it cannot, give the nearest board and exit 1.

    Example: boardodds tune chutes --mean 25 --quantile 0.95=45 --max-changes 4 --seed 1 -o tuned.yaml
    """
    Output(output=output).expect(boardodds.Tuning)
    with progress_bar() as progress:
        tuning = boardodds.tune(patches.load(game), progress=progress, **options)
    if output is not None:
        tuning.save(output)
    if json:
        print(tuning.to_json())
    else:
        draw(present(tuning))
        say("Add -o FILE.yaml to keep this board." if output is None else f"Wrote {output}")
    return int(not tuning.met)
