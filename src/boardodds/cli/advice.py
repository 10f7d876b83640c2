"""The command that says what to do next."""

from typing import Any

import boardodds
from boardodds.cli.options import GameName, Patches, with_flags
from boardodds.cli.output import Output
from boardodds.cli.progress import progress_bar


@with_flags(
    boardodds.advise,
    picks="The options taken so far, in order: roll,roll.",
    games="Play each option out this many times, and do not solve.",
)
def advise(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Rank the options of the next choice. With --position, what the mover could do with its money.

    Example: boardodds advise pig --from 41,49 --throws 6,6 --picks roll
    """
    output.expect(boardodds.Advice)
    with progress_bar() as progress:
        advice = boardodds.advise(patches.load(game), progress=progress, **options)
    output.give(advice)
