"""Commands about game files."""

from typing import Any

import boardodds
from boardodds.cli.options import Force, GameName, Patches, with_flags
from boardodds.cli.output import Output
from boardodds.files import check_absent
from boardodds.present.blocks import Listing


def games(*, output: Output = Output()) -> None:
    """List the shipped games and their variants.

    Example: boardodds games
    """
    output.give(boardodds.games())


def show(
    game: GameName, /, *, patches: Patches = Patches(), force: Force = False, output: Output = Output()
) -> None:
    """Print a game file with its patches applied.

    Example: boardodds show chutes --with reroll -o mine.yaml
    """
    if output.output is not None and not force:
        check_absent(output.output)
    output.give(boardodds.show(patches.load(game)))


@with_flags(boardodds.check)
def check(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Validate a game, and warn of traps, unreachable squares and likely typos.

    Example: boardodds check goose
    """
    output.give(boardodds.check(patches.load(game), **options))


def schema(*, output: Output = Output()) -> None:
    """Print the JSON Schema that lets an editor complete game files.

    Example: boardodds schema -o boardodds.schema.json
    """
    output.give(boardodds.schema(), lambda shown: [Listing.of(shown.to_text("json"))])
