"""Commands that play with money."""

from typing import Annotated, Any

from cyclopts import Parameter

import boardodds
from boardodds import limits
from boardodds.cli.options import GameName, Patches, counting, with_flags
from boardodds.cli.output import Output
from boardodds.cli.progress import progress_bar
from boardodds.present import present
from boardodds.present.blocks import Listing, View


@with_flags(boardodds.income)
def income(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    top: Annotated[int, counting("Show this many of the best buys.")] = 10,
    output: Output = Output(),
    **options: Any,
) -> None:
    """Give the exact rent that each property earns, and how soon each step repays its cost.

    Example: boardodds income monopoly --with long-jail --opponents 3
    """
    output.expect(boardodds.Income)
    shown = limits.whole_number("top", top, 1)
    output.give(
        boardodds.income(patches.load(game), **options), lambda earned: present(earned, View(top=shown))
    )


@with_flags(
    boardodds.tournament,
    players="The number of seats, 2 to 8; the strategies repeat.",
    log="Store the turns of this many games.",
)
def tournament(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Play whole games with money between strategies, from the start or from a position.

    Example: boardodds tournament monopoly --strategies shark,balanced,cautious --games 30000
    """
    output.expect(boardodds.Tournament)
    with progress_bar() as progress:
        watching = output.checking_table(progress, ("rounds", "turns", "groups"))
        result = boardodds.tournament(patches.load(game), progress=watching, **options)
    output.check_stored_table(result, result.run_id)
    output.give(result)


def strategies(
    name: Annotated[str | None, Parameter(help="Print this strategy's file.")] = None,
    /,
    *,
    output: Output = Output(),
) -> None:
    """List the shipped strategies, or print one to copy and change.

    Example: boardodds strategies shark
    """
    shipped = boardodds.strategies(name)
    output.give(shipped, present if name is None else lambda one: [Listing.of(one.strategies[0].file)])
