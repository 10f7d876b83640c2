"""The command that tells one game."""

from typing import Annotated

from cyclopts import Parameter

import boardodds
from boardodds import limits
from boardodds.cli import money, options
from boardodds.cli.options import GameName, Patches, counting
from boardodds.cli.output import Output
from boardodds.render.terminal.listings import transcript_screen
from boardodds.render.terminal.tournament import ledger_screen


def play(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    players: options.Players = None,
    start: options.From = None,
    seed: options.Seed = None,
    number: Annotated[int, counting("Which game of the seeded run to replay, from 1.")] = 1,
    throws: Annotated[
        str | None, Parameter(help="The throws to make: 3+4,6+6.", allow_leading_hyphen=True)
    ] = None,
    max_turns: Annotated[int | None, counting("Stop after this many turns, over all seats.")] = None,
    strategies: money.Entrants = None,
    position: money.PositionFile = None,
    trade: money.TradeFile = None,
    max_rounds: Annotated[int | None, counting("With money: stop after this many rounds.")] = None,
    max_states: options.MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Tell one game, roll by roll. With --strategies or --position, as a ledger of its money.

    Example: boardodds play goose --players 2 --seed 3
    """
    told = boardodds.play(
        patches.load(game),
        players=players,
        start=start,
        seed=seed,
        number=number,
        throws=throws,
        max_turns=max_turns,
        strategies=strategies,
        position=position,
        trade=trade,
        max_rounds=max_rounds,
        max_states=max_states,
    )
    if isinstance(told, boardodds.Ledger):
        output.give(told, ledger_screen)
    else:
        output.give(told, transcript_screen)
