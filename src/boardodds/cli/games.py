"""Commands about game files."""

import boardodds
from boardodds import limits
from boardodds.cli.options import Force, GameName, MaxStates, Patches
from boardodds.cli.output import Output
from boardodds.files import check_absent
from boardodds.render.terminal.listings import catalog_screen, checkup_screen


def games(*, output: Output = Output()) -> None:
    """List the shipped games and their variants.

    Example: boardodds games
    """
    output.give(boardodds.games(), catalog_screen)


def show(
    game: GameName, /, *, patches: Patches = Patches(), force: Force = False, output: Output = Output()
) -> None:
    """Print a game file with its patches applied.

    Example: boardodds show chutes --with reroll -o mine.yaml
    """
    if output.output is not None and not force:
        check_absent(output.output)
    output.give(boardodds.show(patches.load(game)), lambda shown: shown.yaml)


def check(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    max_states: MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Validate a game, and warn of traps, unreachable squares and likely typos.

    Example: boardodds check goose
    """
    output.give(boardodds.check(patches.load(game), max_states=max_states), checkup_screen)


def schema(*, output: Output = Output()) -> None:
    """Print the JSON Schema that lets an editor complete game files.

    Example: boardodds schema -o boardodds.schema.json
    """
    output.give(boardodds.schema(), lambda shown: shown.to_text("json"))
