"""Simulating an endless game, as streams of fixed length. Each has its own shuffle and burn-in."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from boardodds.figures.question import Question
from boardodds.graph.graph import Floats
from boardodds.results.base import Lazy
from boardodds.results.odds import Odds
from boardodds.simulation.batches import Ratios, Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.settling import Settling, settle_on_graph
from boardodds.simulation.simulator import Simulator
from boardodds.simulation.tables import Array

_BATCH_STREAMS = 32


@dataclass(frozen=True)
class Streaming(Portable):
    """How a run of an endless game is divided, whoever plays it."""

    question: Question
    seed: int
    rolls: int

    def settle(self) -> Settling:
        raise NotImplementedError

    @cached_property
    def settling(self) -> Settling:
        return self.settle()

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"settling": self.settling}  # no worker need try it again

    @cached_property
    def streams(self) -> Split:
        return Split(self.rolls, self.settling.stream_rolls)

    @property
    def assumptions(self) -> tuple[str, ...]:
        burn_in = f"{self.settling.burn_in:,} rolls"
        said = (
            f"the rolls come from {len(self.streams):,} streams, each counted after "
            f"at least {burn_in} from the start"
        )
        if self.settling.settled:
            return (said,)
        doubt = f"play had not settled after {burn_in}, so these figures may be far from the long run's"
        return said, doubt

    @property
    def chunks(self) -> int:
        return len(Split(len(self.streams), _BATCH_STREAMS))

    def streams_of(self, chunk: int) -> tuple[int, list[int]]:
        """The first one's number, and each one's rolls."""
        numbers = Split(len(self.streams), _BATCH_STREAMS)[chunk]
        return numbers.start, [len(self.streams[n]) for n in numbers]

    def described(self, odds: Odds, rolls: int) -> Odds:
        return replace(
            odds,
            assumptions=(*odds.assumptions, *self.assumptions),
            rolls=rolls,
            burn_in=self.settling.burn_in,
            settled=self.settling.settled,
        )


@dataclass(frozen=True)
class StreamJob(Streaming):
    """On one token's graph."""

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.question)

    def settle(self) -> Settling:
        return settle_on_graph(self.simulator, self.rolls)

    def walk(self, stream: int, rolls: int) -> Array:
        """The edges of a stream's first counted rolls."""
        return self.simulator.walk(self.seed, stream, rolls, self.settling.burn_in)

    def run(self, chunk: int, stop: Stop) -> tuple[Floats, Floats]:
        """The tally's sums; and the rolls, then the times that a counter was held at each bound."""
        first, sizes = self.streams_of(chunk)
        uses = self.simulator.play_streams(self.seed, first, sizes, self.settling.burn_in, stop)
        return self.simulator.tally.sums(uses, 1), np.r_[sum(sizes), self.simulator.clips.matrix @ uses]


class StreamTotals:
    def __init__(self, job: StreamJob) -> None:
        self.job, self.tally = job, job.simulator.tally
        self.ratios = Ratios(self.tally.denominator)
        self.clips = Ratios(np.zeros(1 + len(job.simulator.clips), int))

    @property
    def done(self) -> int:
        return int(self.ratios.sums[self.tally.blocks["rolls"].start])

    def add(self, batch: tuple[Floats, Floats]) -> None:
        self.ratios.add(batch[0])
        self.clips.add(batch[1])

    def odds(self, odds: Odds) -> Odds:
        job, tally, sums, errors = self.job, self.tally, self.ratios.sums.copy(), self.ratios.errors()
        clipped = job.simulator.clips.seen(
            "per roll", self.clips.sums[1:] / self.done, self.clips.errors()[1:]
        )
        return replace(
            job.described(odds, self.done),
            _board=Lazy(lambda: replace(tally.board(sums, errors), clipped=clipped or None)),
        )
