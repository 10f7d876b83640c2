"""Where a token that is alone on the board stands after so many turns or rolls, over many trials."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boardodds import limits
from boardodds.figures.question import Question
from boardodds.figures.whereabouts import whereabouts
from boardodds.results.odds import Whereabouts
from boardodds.simulation.batches import Split
from boardodds.simulation.chunks import ChunkRunner, Portable, Stop
from boardodds.simulation.dealer import Array
from boardodds.simulation.direct.player import DirectPlayer
from boardodds.simulation.simulator import Simulator, walkers_if_they_fit

_BATCH_TRIALS = 2**14


@dataclass(frozen=True)
class WhereaboutsJob(Portable):
    question: Question  # of one seat
    seed: int
    trials: int

    @cached_property
    def player(self) -> Simulator | DirectPlayer:
        walkers = walkers_if_they_fit(self.question, lambda: Simulator(self.question, stop_trapped=False))
        return walkers or DirectPlayer(self.question)

    @property
    def chunks(self) -> int:
        return len(Split(self.trials, _BATCH_TRIALS))

    def run(self, chunk: int, stop: Stop) -> Array:
        """The place at which each trial stopped, or that of each of its pieces."""
        assert self.question.after
        (count, unit), games = self.question.after, Split(self.trials, _BATCH_TRIALS)[chunk]
        turns, rolls = (count, -1) if unit == "turns" and count else (limits.INT64, count)
        if isinstance(self.player, DirectPlayer):
            played = self.player.play(self.seed, games, turns, stop, max_rolls=rolls, plays_on=True)
            return played.last_places.ravel()
        places = np.zeros(len(games), np.int32)
        self.player.play(self.seed, games, turns, stop, max_rolls=rolls, last_place=places)
        return places


def simulate_whereabouts(question: Question, seed: int, size: int, runner: ChunkRunner) -> Whereabouts:
    """`size` is the run's games, or its rolls."""
    assert question.after
    trials = max(size // max(question.after[0], 1), 1) if question.game.endless else size
    job, counts = WhereaboutsJob(question.alone(), seed, trials), np.zeros(len(question.game.places))
    job.player  # noqa: B018 (built once, before the threads start)
    with runner.running(job) as batches:
        for places in batches:
            counts += np.bincount(places, minlength=len(counts))
    return whereabouts(question, counts / counts.sum(), trials)
