"""Commands that give odds, or tell one game."""

from typing import Any

import boardodds
from boardodds.cli.options import GameName, Patches, with_flags
from boardodds.cli.output import Output
from boardodds.cli.progress import progress_bar, saying_meanwhile
from boardodds.figures.seating import seating
from boardodds.options import Options
from boardodds.present import present
from boardodds.present.blocks import View
from boardodds.present.lengths import meanwhile
from boardodds.results.base import no_such_table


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
    with saying_meanwhile(meanwhile(odds)):
        output.give(odds, lambda odds: present(odds, View.of(loaded)))


@with_flags(boardodds.simulate)
def simulate(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Estimate the odds by playing: 100,000 games, or 1,000,000 rolls, unless told otherwise.

    Example: boardodds simulate goose --players 4 --games 100000 --seed 1
    """
    from boardodds.analysis.exact_column import ExactColumn

    output.expect(boardodds.Odds)
    loaded = patches.load(game)
    exact = ExactColumn(loaded, Options.of(options))
    with progress_bar() as progress, exact.simulating():
        watching = output.checking_table(progress, _tables_to_come(loaded, options))
        odds = boardodds.simulate(loaded, progress=watching, **options)
    output.check_stored_table(odds, odds.run_id)
    output.give(odds, lambda odds: present(odds, View.of(loaded, exact=exact.solve())))


def _tables_to_come(game: boardodds.Game, options: dict[str, Any]) -> list[str]:
    """Those that are added at a simulation's end, or that wait for a game to finish."""
    seats = len(seating(game, Options.of(options))[0])
    applies = {
        "top": options.get("top") is not None,
        "after": options.get("after_turns") is not None or options.get("after_rolls") is not None,
        "rounds": not game.endless,
        "turns": not game.endless,
        "counters": not game.endless and bool(game.rules.counters) and seats == 1,
    }
    has_counters = not game.endless and bool(game.rules.counters)
    applies |= dict.fromkeys(("seat_counters", "by_round", "flows", "payback", "milestones"), has_counters)
    applies |= dict.fromkeys(("drama", "leader"), has_counters or (not game.endless and seats > 1))
    return [name for name in applies if applies[name]]


@with_flags(boardodds.compare)
def compare(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Give the odds of every combination of some settings; simulated too, with --games or --rolls.

    Example: boardodds compare chutes --vary overshoot=win,stay,bounce --vary with=reroll,none
    """
    output.expect(boardodds.Comparison)
    if output.wanted_table not in (None, "rows"):
        raise no_such_table(output.table, ["rows"])
    loaded = patches.load(game)
    with progress_bar() as progress:
        comparison = boardodds.compare(loaded, progress=progress, **options)
    output.give(comparison, lambda rows: present(rows, View.of(loaded)))


@with_flags(
    boardodds.matchups,
    policy="The policies to match: a,b,c. By default the game's own, and random.",
    games="The games in each matchup that is too large to solve quickly.",
)
def matchups(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Give how each policy fares against each other one, with seats rotated.

    Example: boardodds matchups pig --policy hold-at-limit,keep-pace,random
    """
    output.expect(boardodds.Matchups)
    with progress_bar() as progress:
        result = boardodds.matchups(patches.load(game), progress=progress, **options)
    output.give(result)


@with_flags(boardodds.play)
def play(
    game: GameName, /, *, patches: Patches = Patches(), output: Output = Output(), **options: Any
) -> None:
    """Tell one game, roll by roll. With --strategies or --position, as a ledger of its money.

    Example: boardodds play goose --players 2 --seed 3
    """
    output.give(boardodds.play(patches.load(game), **options))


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
    output.give(boardodds.transitions(patches.load(game), **options))
