"""The command that lays out best play."""

from typing import Any

import boardodds
from boardodds.cli.options import GameName, Patches, with_flags
from boardodds.cli.output import Output


@with_flags(boardodds.policy, policy="Seat best among rivals: best,random. By default all play best.")
def policy(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Give best play as a table to learn, how far it beats other policies, and what each choice is worth.

    Example: boardodds policy lanes
    """
    output.expect(boardodds.BestPolicy)
    output.give(boardodds.policy(patches.load(game), **options))
