"""Commands that play with money."""

from typing import Annotated

from cyclopts import Parameter

import boardodds
from boardodds import limits
from boardodds.cli import options
from boardodds.cli.options import GameName, Patches, Running, counting
from boardodds.cli.output import Output, progress_bar
from boardodds.render.terminal.income import income_screen
from boardodds.render.terminal.tournament import strategies_screen, tournament_screen

PositionFile = Annotated[str | None, Parameter(help="A file that describes a game in progress.")]
TradeFile = Annotated[str | None, Parameter(help="A file that describes a trade in that position.")]
Entrants = Annotated[
    str | None, Parameter(help="Shipped strategies or files, by seat: shark,cautious,my.yaml.")
]


def income(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    opponents: Annotated[int | None, counting("The opponents who pay, for figures by round.")] = None,
    position: PositionFile = None,
    player: Annotated[str | None, Parameter(help="Whose next buys to rank; by default the mover's.")] = None,
    top: Annotated[int, counting("Show this many of the best buys.")] = 10,
    max_states: options.MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Give the exact rent that each property earns, and how soon each step repays its cost.

    Example: boardodds income monopoly --with long-jail --opponents 3
    """
    output.expect(boardodds.Income)
    shown = limits.whole_number("top", top, 1)
    earned = boardodds.income(
        patches.load(game), opponents=opponents, position=position, player=player, max_states=max_states
    )
    output.give(earned, lambda earned: income_screen(earned, shown))


def tournament(
    game: GameName,
    /,
    *,
    strategies: Entrants = None,
    patches: Patches = Patches(),
    players: Annotated[int | None, counting("The number of seats, 2 to 8; the strategies repeat.")] = None,
    position: PositionFile = None,
    trade: TradeFile = None,
    games: options.Games = None,
    max_rounds: Annotated[int, counting("Cut a game off after this many rounds.")] = limits.MAX_ROUNDS,
    run: Running = Running(),
    log: Annotated[int | None, counting("Store the turns of this many games.")] = None,
    ledgers: Annotated[int | None, counting("Store the ledgers of this many games.")] = None,
    max_states: options.MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Play whole games with money between strategies, from the start or from a position.

    Example: boardodds tournament monopoly --strategies shark,balanced,cautious --games 30000
    """
    output.expect(boardodds.Tournament)
    with progress_bar() as progress:
        result = boardodds.tournament(
            patches.load(game),
            strategies,
            players=players,
            position=position,
            trade=trade,
            games=games,
            max_rounds=max_rounds,
            log=log,
            ledgers=ledgers,
            max_states=max_states,
            progress=progress,
            **vars(run),
        )
    output.give(result, tournament_screen)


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
    output.give(shipped, strategies_screen if name is None else lambda one: one.strategies[0].file)
