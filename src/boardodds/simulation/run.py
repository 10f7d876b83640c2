"""`simulate`: the simulated answer to a question."""

from __future__ import annotations

import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import BoardOddsError, counted
from boardodds.figures.question import Question
from boardodds.figures.tally import whereabouts
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.odds import Odds, Whereabouts
from boardodds.simulation.batches import Split
from boardodds.simulation.chunks import ChunkRunner, Progress, choose_seed
from boardodds.simulation.history import Record, record_games, record_walk
from boardodds.simulation.races import RaceJob, RaceTotals
from boardodds.simulation.simulator import Simulator
from boardodds.simulation.streams import StreamJob, StreamTotals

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
        seed=plan.seed,
    )
    job: Any
    totals: Any
    with game.locating():
        if game.endless:
            totals = StreamTotals(job := StreamJob(question, plan.seed, plan.size))
        else:
            totals = RaceTotals(job := RaceJob(question, plan.seed, plan.size, plan.max_turns))
        job.simulator  # noqa: B018 (built once, before the threads start)
        if not game.endless:
            _warn_if_slow(job)
        with runner.running(job) as batches:
            for batch in batches:
                totals.add(batch)
                if record and not game.endless:
                    record_games(job, batch, plan.logged, record)
                if progress:
                    unit = "rolls" if game.endless else "games"
                    progress(Progress(totals.done, plan.size, unit, lambda: totals.odds(blank)))
        if record and game.endless:
            record_walk(job, plan.logged, record)
        return replace(totals.odds(blank), after=question.after and _after(question, plan))


def _warn_if_slow(job: RaceJob) -> None:
    """Games that run to the turn limit can make a short run take hours, so the first few are tried."""
    if job.games * job.max_turns < _SLOW_TURNS:
        return
    if (job.simulator.play(job.seed, range(_TRIAL_GAMES), job.max_turns).turns == job.max_turns).any():
        logging.getLogger("boardodds").warning(
            phrase(
                "Some games last all of {given}, so this may be slow. A lower {max_turns} helps.",
                given=counted(job.max_turns, "turn"),
            )
        )


def _after(question: Question, plan: RunPlan) -> Whereabouts:
    """Stop a token that is alone on the board after so many turns or rolls, many times over."""
    assert question.after
    count, unit = question.after
    simulator = Simulator(question.alone(), stop_trapped=False)
    trials = max(plan.size // max(count, 1), 1) if question.game.endless else plan.size
    turns, rolls = (count, -1) if unit == "turns" and count else (limits.INT64, count)
    counts = np.zeros(len(question.game.places))
    for games in Split(trials, 2**14):
        places = np.zeros(len(games), np.int32)
        simulator.play(plan.seed, games, turns, max_rolls=rolls, last_place=places)
        counts += np.bincount(places, minlength=len(counts))
    return whereabouts(question, counts / trials, trials)
