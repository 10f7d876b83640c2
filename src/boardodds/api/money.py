"""Functions that play with money."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.files import PathLike
from boardodds.game.loading import GameSource, load
from boardodds.options import Options

if TYPE_CHECKING:
    from boardodds.economy.contest import Entrants
    from boardodds.economy.sheets import Source
    from boardodds.results.income import Income
    from boardodds.results.tournament import Strategies, Tournament
    from boardodds.simulation.chunks import Progress


def income(
    game: GameSource,
    *,
    opponents: int | None = None,
    position: Source | None = None,
    player: int | str | None = None,
    max_states: int = limits.STATES,
) -> Income:
    """The exact rent that each property and group earns from an opponent's roll, at each level.

    `opponents` (by default 1) scales the figures by round. With a `position` (a path or a dict), the
    ranking lists what its `player` (by default the mover) can buy next.
    """
    from boardodds.analysis.money import income

    return income(load(game), Options.of(locals()))


def strategies(name: str | None = None) -> Strategies:
    """The shipped strategies, or the one of this name, each with its file's text."""
    from boardodds.economy.strategy import catalog

    return catalog(name)


def tournament(
    game: GameSource,
    strategies: Entrants | None = None,
    *,
    players: int | None = None,
    position: Source | None = None,
    trade: Source | None = None,
    games: int | None = None,
    max_rounds: int = limits.MAX_ROUNDS,
    seed: int | None = None,
    db: PathLike | None = None,
    label: str | None = None,
    log: int | None = None,
    ledgers: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Callable[[Progress], None] | None = None,
    max_states: int = limits.STATES,
) -> Tournament:
    """Whole games with money between `strategies`: shipped names, paths or dicts. Seats rotate.

    From a `position` (a path or a dict) seats stay put. With a `trade` as well, every game is played both
    with and without it. One seed gives one result, on any number of `workers` or on a Dask `scheduler`.
    `db` appends the run to a DuckDB file, with the turns of its first `log` games and the ledgers of its
    first `ledgers`.
    """
    from boardodds.analysis.money import tournament

    return tournament(load(game), Options.of(locals()))
