"""The function that says what to do next."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.game.loading import GameSource, load
from boardodds.options import GAP, Options

if TYPE_CHECKING:
    from boardodds.economy.contest import Entrants
    from boardodds.economy.sheets import Source
    from boardodds.figures.seating import Counters, Policies, Start
    from boardodds.results.advice import Advice
    from boardodds.simulation.chunks import Watcher
    from boardodds.simulation.script import Picks, Throws


def advise(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    policy: Policies = None,
    throws: Throws | None = None,
    picks: Picks | None = None,
    games: int | None = None,
    seed: int | None = None,
    max_turns: int | None = None,
    strategies: Entrants | None = None,
    position: Source | None = None,
    trade: Source | None = None,
    max_rounds: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Watcher | None = None,
    max_states: int = limits.STATES,
    gap: float = GAP,
) -> Advice:
    """The open options of the next choice after these `throws` and `picks`, best first.

    The mover plays perfectly from there, if that can be solved. Otherwise, or with `games`, each option
    is played out so many times (by default 10,000) on the same seeds, under the seats' policies.

    With a `position` the game is played with money, and the options are what its mover could do now.
    """
    from boardodds.analysis.advice import advise

    return advise(load(game), Options.of(locals()))
