"""Commands that import, study and tune a board."""

import sys
from typing import Annotated

from cyclopts import Parameter

import boardodds
from boardodds import limits
from boardodds.cli.options import Force, GameName, MaxStates, Patches, Players, Seed, counting, pairs
from boardodds.cli.output import Output, draw, progress_bar, say
from boardodds.phrases import on_command_line, reworded
from boardodds.render.terminal.boards import imported_screen, tuning_screen
from boardodds.render.terminal.impact import impact_screen
from boardodds.results.boards import ImportedBoard, Tuning
from boardodds.results.impact import Impact

GameOutput = Annotated[
    str | None, Parameter(name=["--output", "-o"], help="Write the game file here: .yaml or .json.")
]
Json = Annotated[bool, Parameter(help="Print one JSON value, and nothing else.")]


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
    Output(output=output).expect(ImportedBoard)
    board = reworded(boardodds.import_board(file, settings or (), sheet=sheet), on_command_line)
    if output is not None:
        board.save(output, force=force)
    if json:
        print(board.to_json())
    elif output is None:
        sys.stdout.buffer.write(board.text.encode())  # a game file is UTF-8, whatever the locale
    else:
        draw(imported_screen(board))
        say(f"Wrote {output}")


def impact(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    existing_only: Annotated[bool, Parameter(help="Leave out the jumps that could be added.")] = False,
    top: Annotated[int, counting("List this many surprising ladders, and as many chutes.")] = 5,
    max_states: MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Show what each jump does to the game's length, and what each new one would do.

    Example: boardodds impact chutes
    """
    output.expect(Impact)
    top = limits.whole_number("top", top, 1)
    loaded = patches.load(game)
    with progress_bar() as progress:
        found = boardodds.impact(
            loaded, existing_only=existing_only, max_states=max_states, progress=progress
        )
    output.give(found, lambda found: impact_screen(found, top))


def tune(
    game: GameName,
    /,
    *,
    mean: Annotated[float | None, Parameter(help="The mean length wanted, in rounds.")] = None,
    quantile: Annotated[
        list[str] | None, Parameter(help="0.95=45 asks that 95% of games end within 45 rounds. May repeat.")
    ] = None,
    tolerance: Annotated[float, Parameter(help="How far from --mean the mean may be.")] = 0.05,
    players: Players = None,
    max_changes: Annotated[int | None, counting("Move at most this many jumps.")] = None,
    lock: Annotated[
        list[str] | None, Parameter(help="Jumps to leave alone: first squares, names, ladders or chutes.")
    ] = None,
    seed: Seed = None,
    effort: Annotated[int, counting("Search this many times as long before giving up.")] = 1,
    patches: Patches = Patches(),
    max_states: MaxStates = limits.STATES,
    output: GameOutput = None,
    json: Json = False,
) -> int:
    """Move jumps until the game's length meets a target. If it cannot, give the nearest board and exit 1.

    Example: boardodds tune chutes --mean 25 --quantile 0.95=45 --max-changes 4 --seed 1 -o tuned.yaml
    """
    Output(output=output).expect(Tuning)
    loaded, bounds = patches.load(game), pairs(quantile or (), "--quantile", "0.95=45")
    with progress_bar() as progress:
        tuning = boardodds.tune(
            loaded,
            mean=mean,
            quantile=bounds,
            tolerance=tolerance,
            players=players,
            max_changes=max_changes,
            lock=lock or (),
            seed=seed,
            effort=effort,
            max_states=max_states,
            progress=progress,
        )
    if output is not None:
        tuning.save(output)
    if json:
        print(tuning.to_json())
    else:
        draw(tuning_screen(tuning))
        say("Add -o FILE.yaml to keep this board." if output is None else f"Wrote {output}")
    return int(not tuning.met)
