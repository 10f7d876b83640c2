"""`tournament`: a contest's games, played in numbered chunks and added up in order."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boardodds.economy.contest import Contest
from boardodds.economy.history import Logging, record_batch
from boardodds.economy.scores import Scores
from boardodds.economy.simulator import Batch, MoneySimulator, Recording
from boardodds.results.tournament import Tournament
from boardodds.simulation.batches import Split
from boardodds.simulation.chunks import ChunkRunner, Portable, Progress, Stop
from boardodds.simulation.tables import Array

_GAMES_IN_A_CHUNK = 2048


@dataclass(frozen=True)
class TournamentJob(Portable):
    contest: Contest
    seed: int
    games: int
    standings: bool = False

    @cached_property
    def simulator(self) -> MoneySimulator:
        return MoneySimulator(self.contest, self.contest.position)

    @cached_property
    def traded_simulator(self) -> MoneySimulator | None:
        return MoneySimulator(self.contest, self.contest.traded.position) if self.contest.traded else None

    @cached_property
    def no_deal_simulator(self) -> MoneySimulator | None:
        traded = self.contest.traded
        return (
            self.simulator.without_deal(traded.position) if traded and self.contest.may_deal_anyway else None
        )

    @cached_property
    def marks(self) -> Array:
        """The rounds after which money is counted: every other at first, then ever further apart."""
        rounds = [0]
        while rounds[-1] < self.contest.max_rounds:
            rounds.append(min(rounds[-1] + max(rounds[-1] // 7, 2), self.contest.max_rounds))
        return np.array(rounds, np.int64)

    @property
    def chunks(self) -> int:
        return len(Split(self.games, _GAMES_IN_A_CHUNK))

    def run(self, chunk: int, stop: Stop) -> Batch:
        numbers = Split(self.games, _GAMES_IN_A_CHUNK)[chunk]
        played = self.simulator.play(self.seed, numbers, Recording(self.marks, self.standings), stop)
        traded, no_deal = (
            simulator.play(self.seed, numbers, Recording(), stop) if simulator else None
            for simulator in (self.traded_simulator, self.no_deal_simulator)
        )
        return Batch(numbers, played, traded, no_deal)


def tournament(
    contest: Contest,
    seed: int,
    games: int,
    runner: ChunkRunner,
    progress: Callable[[Progress], None] | None = None,
    logging: Logging | None = None,
) -> Tournament:
    job = TournamentJob(contest, seed, games, standings=logging is not None)
    # Each is built once, before the threads start.
    simulator, _, _ = job.simulator, job.traded_simulator, job.no_deal_simulator
    scores = Scores(contest, seed, job.marks)
    with runner.running(job) as batches:
        for batch in batches:
            scores.add(batch)
            if logging:
                record_batch(simulator, batch, logging)
            if progress:
                progress(Progress(scores.games, games, "games", scores.result))
    return scores.result()
