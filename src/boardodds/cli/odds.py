"""Commands that give odds."""

from typing import Annotated, Any

from cyclopts import Parameter

import boardodds
from boardodds import Comparison, Game, Odds, Transitions, limits
from boardodds.cli import options
from boardodds.cli.options import Asking, GameName, Patches, Simulating, counting
from boardodds.cli.output import Output, progress_bar
from boardodds.render.terminal.comparison import comparison_screen
from boardodds.render.terminal.listings import transitions_screen
from boardodds.render.terminal.odds import odds_screen

_CHEAP_STATES = 20_000


def solve(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    asking: Asking = Asking(),
    fractions: Annotated[bool, Parameter(help="Also give the mean as an exact fraction.")] = False,
    hit: Annotated[str | None, Parameter(help="Places whose chance of ever being reached is wanted.")] = None,
    output: Output = Output(),
) -> None:
    """Give a game's exact odds.

    Example: boardodds solve chutes --players 3 --unusual 30
    """
    output.expect(Odds)
    loaded = patches.load(game)
    odds = boardodds.solve(loaded, fractions=fractions, hit=hit or (), **asking.arguments())
    asked = [loaded.places[place] for place in loaded.place_numbers(hit or ())]
    output.give(odds, lambda odds: odds_screen(odds, counters=bool(loaded.rules.counters), hit=asked))


def simulate(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    asking: Asking = Asking(),
    run: Simulating = Simulating(),
    output: Output = Output(),
) -> None:
    """Estimate the odds by playing: 100,000 games, or 1,000,000 rolls, unless told otherwise.

    Example: boardodds simulate goose --players 4 --games 100000 --seed 1
    """
    output.expect(Odds)
    loaded = patches.load(game)
    with progress_bar() as progress:
        odds = boardodds.simulate(loaded, progress=progress, **asking.arguments(), **vars(run))
    output.give(odds, lambda odds: odds_screen(odds, _cheaply(loaded, asking), bool(loaded.rules.counters)))


def _cheaply(game: Game, asking: Asking) -> Odds | None:
    """The exact odds, if the game is small."""
    arguments: dict[str, Any] = asking.arguments()
    arguments |= {"max_states": _CHEAP_STATES, "after_turns": None, "after_rolls": None}
    rewards = {counter.name for counter in game.rules.counters if counter.is_reward}
    arguments["reach"] = {name: value for name, value in arguments["reach"].items() if name not in rewards}
    try:
        return boardodds.solve(game, **arguments)
    except boardodds.BoardOddsError:
        return None


def compare(
    game: GameName,
    /,
    *,
    vary: options.Vary = None,
    patches: Patches = Patches(),
    players: options.Players = None,
    start: options.From = None,
    merge_holds: options.MergeHolds = False,
    run: Simulating = Simulating(),
    max_states: options.MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Give the odds of every combination of some settings; simulated too, with --games or --rolls.

    Example: boardodds compare chutes --vary overshoot=win,stay,bounce --vary with=reroll,none
    """
    output.expect(Comparison)
    with progress_bar() as progress:
        comparison = boardodds.compare(
            patches.load(game),
            vary or (),
            players=players,
            start=start,
            merge_holds=merge_holds,
            max_states=max_states,
            progress=progress,
            **vars(run),
        )
    output.give(comparison, comparison_screen)


def transitions(
    game: GameName,
    /,
    *,
    patches: Patches = Patches(),
    per: Annotated[str, Parameter(help="hop (any arrival), roll or turn.")] = "roll",
    start: Annotated[str | None, Parameter(name="--from", help="Give only this place's row.")] = None,
    cycle: Annotated[bool, Parameter(help="Find the most likely cycle through every place.")] = False,
    time_limit: Annotated[float, Parameter(help="The seconds that --cycle may take.")] = 30,
    rolls: Annotated[int | None, counting("Observe this many simulated rolls instead.")] = None,
    seed: options.Seed = None,
    max_states: options.MaxStates = limits.STATES,
    output: Output = Output(),
) -> None:
    """Give the chance of each next place, from each place. It writes CSV, GraphML and DOT.

    Example: boardodds transitions monopoly --per turn --from jail
    """
    output.expect(Transitions)
    matrix = boardodds.transitions(
        patches.load(game),
        per=per,
        start=start,
        cycle=cycle,
        time_limit=time_limit,
        rolls=rolls,
        seed=seed,
        max_states=max_states,
    )
    output.give(matrix, transitions_screen)
