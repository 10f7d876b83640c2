"""Commands that give odds, or tell one game."""

from typing import Any

import boardodds
from boardodds.cli.options import GameName, Patches, with_flags
from boardodds.cli.output import Output, progress_bar
from boardodds.options import Options
from boardodds.render.terminal.comparison import comparison_screen
from boardodds.render.terminal.listings import transcript_screen, transitions_screen
from boardodds.render.terminal.odds import odds_screen
from boardodds.render.terminal.tournament import ledger_screen


@with_flags(boardodds.solve)
def solve(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Give a game's exact odds.

    Example: boardodds solve chutes --players 3 --unusual 30
    """
    output.expect(boardodds.Odds)
    loaded = patches.load(game)
    odds = boardodds.solve(loaded, **options)
    asked = [loaded.places[place] for place in loaded.place_numbers(options.get("hit", ()))]
    output.give(odds, lambda odds: odds_screen(odds, counters=bool(loaded.rules.counters), hit=asked))


@with_flags(boardodds.simulate)
def simulate(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Estimate the odds by playing: 100,000 games, or 1,000,000 rolls, unless told otherwise.

    Example: boardodds simulate goose --players 4 --games 100000 --seed 1
    """
    from boardodds.analysis.odds import solve_if_cheap

    output.expect(boardodds.Odds)
    loaded = patches.load(game)
    with progress_bar() as progress:
        odds = boardodds.simulate(loaded, progress=progress, **options)
    output.give(
        odds,
        lambda odds: odds_screen(
            odds, solve_if_cheap(loaded, Options.of(options)), bool(loaded.rules.counters)
        ),
    )


@with_flags(boardodds.compare)
def compare(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Give the odds of every combination of some settings; simulated too, with --games or --rolls.

    Example: boardodds compare chutes --vary overshoot=win,stay,bounce --vary with=reroll,none
    """
    output.expect(boardodds.Comparison)
    with progress_bar() as progress:
        comparison = boardodds.compare(patches.load(game), progress=progress, **options)
    output.give(comparison, comparison_screen)


@with_flags(boardodds.play)
def play(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Tell one game, roll by roll. With --strategies or --position, as a ledger of its money.

    Example: boardodds play goose --players 2 --seed 3
    """
    told = boardodds.play(patches.load(game), **options)
    if isinstance(told, boardodds.Ledger):
        output.give(told, ledger_screen)
    else:
        output.give(told, transcript_screen)


@with_flags(
    boardodds.transitions,
    start="Give only this place's row.",
    rolls="Observe this many simulated rolls instead.",
)
def transitions(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Give the chance of each next place, from each place. It writes CSV, GraphML and DOT.

    Example: boardodds transitions monopoly --per turn --from jail
    """
    output.expect(boardodds.Transitions)
    output.give(boardodds.transitions(patches.load(game), **options), transitions_screen)
