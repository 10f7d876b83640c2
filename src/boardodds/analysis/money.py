"""`income` and `tournament`: from the options to the result, stored if asked."""

from __future__ import annotations

from dataclasses import replace

from boardodds import limits
from boardodds.analysis.storing import heading, writing
from boardodds.economy import income as earnings
from boardodds.economy.position import read_position
from boardodds.errors import BoardOddsError
from boardodds.figures.question import ask
from boardodds.game.economy import economy_of
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.income import Income
from boardodds.results.tournament import Tournament
from boardodds.simulation.chunks import ChunkRunner, choose_seed

_GAMES = 10_000


def income(game: Game, options: Options) -> Income:
    economy, opponents, player = economy_of(game), options.opponents, options.player
    if options.position is None and player is not None:
        raise BoardOddsError(phrase("{player} needs a position"), phrase("Add {position:FILE}."))
    state = None if options.position is None else read_position(economy, options.position)[0]
    if opponents is None:
        opponents = len(state.players) - 1 if state else 1
    opponents = limits.whole_number("opponents", opponents, 1, limits.OPPONENTS)
    seat = state.seat(player) if state and player is not None else 0
    return earnings.income(economy, ask(economy.game, options.for_the_board()), opponents, state, seat)


def tournament(game: Game, options: Options) -> Tournament:
    from boardodds.economy import tournament as playing
    from boardodds.economy.contest import contest_of
    from boardodds.economy.history import Logging, words

    contest = contest_of(game, options)
    games = limits.whole_number("games", options.games, 1, limits.TOURNAMENT_GAMES, usual=_GAMES)
    log = limits.whole_number("log", options.log, 0, usual=limits.LOGGED_GAMES)
    ledgers = limits.whole_number("ledgers", options.ledgers, 0, usual=limits.LOGGED_LEDGERS)
    seed, runner = choose_seed(options.seed), ChunkRunner(options.workers, options.scheduler)
    with writing(options.db) as writer:
        logging = Logging(writer.record, log, ledgers) if writer else None
        result = playing.tournament(contest, seed, games, runner, options.progress, logging)
        if not writer:
            return result
        row = heading(
            game,
            options.label or f"{game.name}: {', '.join(result.strategies)}",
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
