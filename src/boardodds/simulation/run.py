"""`simulate`: the simulated answer to a question."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from boardodds import limits
from boardodds.errors import BoardOddsError, counted
from boardodds.figures.question import Question
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.base import Lazy
from boardodds.results.course import Course
from boardodds.results.odds import Odds
from boardodds.simulation.chunks import ChunkRunner, Progress, choose_seed
from boardodds.simulation.direct.course import course_of_first_games
from boardodds.simulation.direct.games import TRIAL_LENGTH, DirectJob, DirectTotals
from boardodds.simulation.direct.player import DirectPlayer
from boardodds.simulation.direct.streams import DirectStreamJob, DirectStreamTotals
from boardodds.simulation.history import History, Record
from boardodds.simulation.races import RaceJob, RaceTotals
from boardodds.simulation.simulator import walkers_if_they_fit
from boardodds.simulation.streams import StreamJob, StreamTotals
from boardodds.simulation.whereabouts import simulate_whereabouts

_GAMES, _ROLLS = 100_000, 1_000_000
_SLOW_TURNS, _TRIAL_GAMES = 10**9, 8


@dataclass(frozen=True)
class RunPlan:
    """How much to simulate: `size` games, or rolls of an endless game, and how many of them to log."""

    seed: int
    size: int
    max_turns: int
    logged: int


def plan_run(game: Game, options: Options) -> RunPlan:
    games, rolls = options.games, options.rolls
    if game.endless and games is not None:
        raise BoardOddsError(
            "this game is endless, so it has no games to count", phrase("Use {rolls}, not {games}.")
        )
    if not game.endless and rolls is not None:
        raise BoardOddsError(
            phrase("this game has an end, and {rolls} is for endless games"), phrase("Use {games}.")
        )
    option, size, usual = ("rolls", rolls, _ROLLS) if game.endless else ("games", games, _GAMES)
    size = limits.whole_number(option, size, 1, limits.RUN_LENGTH, usual=usual)
    logged = limits.whole_number(
        "log", options.log, 0, usual=limits.LOGGED_ROLLS if game.endless else limits.LOGGED_GAMES
    )
    max_turns = limits.whole_number(
        "max_turns", options.max_turns, 1, limits.RAISED_TURNS, usual=limits.MAX_TURNS
    )
    return RunPlan(choose_seed(options.seed), size, max_turns, min(logged, size))


def simulate(
    question: Question,
    plan: RunPlan,
    runner: ChunkRunner,
    progress: Callable[[Progress], None] | None = None,
    record: Record | None = None,
) -> Odds:
    game = question.game
    blank = Odds(
        method="simulated",
        game=game.name,
        players=question.players,
        start=question.start,
        assumptions=tuple(question.assumptions(exact=False)),
        policies=question.policies if game.rules.has_choices else None,
        seed=plan.seed,
    )
    with game.locating():
        job, totals = _job(question, plan)
        if isinstance(job, RaceJob | DirectJob):
            _warn_if_slow(job)
        history = History(job, plan.logged, record) if record else None
        with runner.running(job) as batches:
            for batch in batches:
                totals.add(batch)
                if history:
                    history.add(batch)
                if progress:
                    unit = "rolls" if game.endless else "games"
                    progress(Progress(totals.done, plan.size, unit, lambda: totals.odds(blank)))
        if history:
            history.finish()
        after = simulate_whereabouts(question, plan.seed, plan.size, runner) if question.after else None
        odds = replace(totals.odds(blank), after=after)
    if after and game.rules.pieces:
        whose = f"where a seat is after so many {after.unit} is where one of its pieces is, picked at random"
        odds = replace(odds, assumptions=(*odds.assumptions, whose))
    if isinstance(job, RaceJob) and (question.players > 1 or game.rules.counters):
        return replace(odds, _course=Lazy(lambda: _course(job)))
    return odds


def _job(question: Question, plan: RunPlan) -> tuple[Any, Any]:
    """A job that is ready for threads to share, and what adds up its batches."""
    if question.game.endless:
        streams = StreamJob(question, plan.seed, plan.size)
        if walkers_if_they_fit(question, lambda: streams.simulator):
            return streams, StreamTotals(streams)
        direct_streams = DirectStreamJob(
            question.alone() if question.follows_one_token else question, plan.seed, plan.size
        )
        return direct_streams, DirectStreamTotals(direct_streams)
    race = RaceJob(question, plan.seed, plan.size, plan.max_turns)
    if walkers_if_they_fit(question, lambda: race.simulator):
        return race, RaceTotals(race)
    direct = DirectJob(question, plan.seed, plan.size, plan.max_turns)
    return direct, DirectTotals(direct)


def _warn_if_slow(job: RaceJob | DirectJob) -> None:
    """Games that run to the turn limit can make a short run take hours, so the first few are tried."""
    if job.games * job.max_turns < _SLOW_TURNS:
        return
    if isinstance(job, RaceJob):
        is_slow = (
            job.simulator.play(job.seed, range(_TRIAL_GAMES), job.max_turns).turns == job.max_turns
        ).any()
        lasting = f"all of {counted(job.max_turns, 'turn')}"
    else:
        is_slow, lasting = job.trial.is_slow, f"{TRIAL_LENGTH:,} turns or rolls, and more"
    if is_slow:
        notice = phrase(
            "Some games last {given}, so this may be slow. A lower {max_turns} helps.", given=lasting
        )
        logging.getLogger("boardodds").warning(notice)


def _course(job: RaceJob) -> Course:
    """The walkers do not follow the table, so a run's first games are played again, directly."""
    trial = job.simulator.play(job.seed, range(min(job.games, _TRIAL_GAMES)), job.max_turns)
    affordable = max(
        limits.REPLAYED_ROLLS // max(int(trial.rolls.mean()), int(trial.turns.mean()), 1), _TRIAL_GAMES
    )
    games = min(job.games, limits.WATCHED_GAMES, int(float(f"{affordable:.1g}")))  # a round number
    turns = job.simulator.play(job.seed, range(games), job.max_turns).turns
    with job.question.game.locating():
        return course_of_first_games(DirectPlayer(job.question), job.seed, turns)
