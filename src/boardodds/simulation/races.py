"""Simulating a plain race on one token's graph: playing batches of games, and adding them up."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.figures.question import Question
from boardodds.graph.graph import Floats
from boardodds.results.base import Lazy
from boardodds.results.clipping import Clipping
from boardodds.results.odds import Board, Odds
from boardodds.simulation.batches import Ratios, Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.endings import Endings, FinalCounters
from boardodds.simulation.kernels import WON
from boardodds.simulation.simulator import Simulator
from boardodds.simulation.tables import Array

_BATCH_GAMES = 2**16


@dataclass(frozen=True)
class Batch:
    games: range
    turns: Array  # by game, as are the next two
    rolls: Array
    outcome: Array
    sums: Floats | None  # of the tally
    clips: Floats  # the games, then the times that a counter was held at each bound
    hits: Array | None
    final: Array | None  # games × counters, as is the next
    peak: Array | None


@dataclass(frozen=True)
class RaceJob(Portable):
    question: Question
    seed: int
    games: int
    max_turns: int

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.question)

    @property
    def by_place(self) -> bool:
        return self.question.players == 1 and self.simulator.surely_finishes

    @property
    def chunks(self) -> int:
        return len(Split(self.games, _BATCH_GAMES))

    def run(self, chunk: int, stop: Stop) -> Batch:
        simulator, games = self.simulator, Split(self.games, _BATCH_GAMES)[chunk]
        extras: dict[str, Any] = {}
        if self.by_place and games.start < limits.HIT_GAMES:
            extras |= simulator.counting_hits(limits.HIT_GAMES - games.start)
        if self.question.players == 1 and self.question.game.rules.counters:
            extras |= simulator.following_counters(len(games))
        played = simulator.play(self.seed, games, self.max_turns, stop, **extras)
        sums = simulator.tally.sums(played.uses, len(games)) if self.by_place else None
        return Batch(
            games,
            played.turns,
            played.rolls,
            played.outcome,
            sums,
            np.r_[len(games), simulator.clips.matrix @ played.uses],
            *map(extras.get, ("hits", "final", "peak")),
        )


class RaceTotals:
    """What the batches so far add up to. Its size does not depend on their number."""

    def __init__(self, job: RaceJob) -> None:
        self.job, self.question = job, job.question
        self.endings, self.counters = Endings(job.question, job.max_turns), FinalCounters(job.question)
        self.ratios = Ratios(job.simulator.tally.denominator) if job.by_place else None
        self.clips = Ratios(np.zeros(1 + len(job.simulator.clips), int))
        self.hits: Any = 0

    @property
    def done(self) -> int:
        return self.endings.done

    def add(self, batch: Batch) -> None:
        self.endings.add(batch.turns, batch.rolls, batch.outcome)
        if self.ratios and batch.sums is not None:
            self.ratios.add(batch.sums)
        self.clips.add(batch.clips)
        if batch.hits is not None:
            self.hits = self.hits + batch.hits
        if batch.final is not None and batch.peak is not None:
            followed = [number for number, _ in self.question.reach]
            self.counters.add(batch.outcome == WON, batch.final, batch.peak[:, followed])

    def odds(self, odds: Odds) -> Odds:
        """`odds` with the figures filled in."""
        with_rolls = not self.endings.stuck and (self.question.players > 1 or self.job.by_place)
        odds = self.endings.odds(odds, self.job.by_place, with_rolls)
        return replace(odds, reach=self.counters.reach(), _board=self.board())

    def board(self) -> Lazy[Board]:
        counters, clipped = self.counters.at_end(), self.clipped() or None
        if self.ratios is None:
            return Lazy(lambda: Board(counters=counters, clipped=clipped))
        games, tally = min(self.done, limits.HIT_GAMES), self.job.simulator.tally
        shares, sums, errors = self.hits / games, self.ratios.sums.copy(), self.ratios.errors()
        hits, seat = dict(enumerate(shares.tolist())), self.question.seats[0]
        return Lazy(
            lambda: replace(
                tally.board(sums, errors, seat=seat, hits=hits, hit_games=games, counters=counters),
                clipped=clipped,
            )
        )

    def clipped(self) -> tuple[Clipping, ...]:
        basis = "per game" if self.question.players == 1 else "per game, all seats together"
        return self.job.simulator.clips.seen(basis, self.clips.sums[1:] / self.done, self.clips.errors()[1:])
