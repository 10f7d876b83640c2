"""Functions that play with money."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.api.stored import heading, writing
from boardodds.errors import BoardOddsError
from boardodds.figures.question import ask
from boardodds.files import PathLike
from boardodds.game.economy import economy_of
from boardodds.game.loading import GameSource, load
from boardodds.phrases import phrase
from boardodds.results.income import Income
from boardodds.results.tournament import Strategies, Tournament
from boardodds.simulation.chunks import ChunkRunner, Progress, choose_seed

if TYPE_CHECKING:
    from boardodds.economy.contest import Entrants
    from boardodds.economy.sheets import Source

_GAMES, _MOST_GAMES = 10_000, 10**12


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
    from boardodds.economy import income as figures
    from boardodds.economy.position import read_position

    economy = economy_of(load(game))
    if position is None and player is not None:
        raise BoardOddsError(phrase("{player} needs a position"), phrase("Add {position:FILE}."))
    state = None if position is None else read_position(economy, position)[0]
    if opponents is None:
        opponents = len(state.players) - 1 if state else 1
    opponents = limits.whole_number("opponents", opponents, 1, 1000)
    seat = state.seat(player) if state and player is not None else 0
    return figures.income(economy, ask(economy.game, max_states=max_states), opponents, state, seat)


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
    from boardodds.economy import tournament as playing
    from boardodds.economy.contest import contest_of
    from boardodds.economy.history import Logging, words

    game = load(game)
    contest = contest_of(game, strategies, players, position, trade, max_rounds, max_states)
    games = limits.whole_number("games", _GAMES if games is None else games, 1, _MOST_GAMES)
    log = limits.whole_number("log", limits.LOGGED_GAMES if log is None else log, 0)
    ledgers = limits.whole_number("ledgers", limits.LOGGED_LEDGERS if ledgers is None else ledgers, 0)
    seed, runner = choose_seed(seed), ChunkRunner(workers, scheduler)
    with writing(db) as writer:
        logging = Logging(writer.record, log, ledgers) if writer else None
        result = playing.tournament(contest, seed, games, runner, progress, logging)
        if not writer:
            return result
        row = heading(
            game,
            label or f"{game.name}: {', '.join(result.strategies)}",
            kind="tournament",
            seed=seed,
            players=result.players,
            options={**contest.options, "games": games, "seed": seed},
            games=games,
            logged_games=min(log, games),
            unfinished=result.unfinished,
            result=result.to_json(),
        )
        writer.end_run(replace(row, words=words(contest)))
        return replace(result, run_id=writer.commit()[0])
