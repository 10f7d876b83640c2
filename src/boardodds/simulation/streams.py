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
from boardodds.simulation.settling import Settling, settling
from boardodds.simulation.simulator import Simulator
from boardodds.simulation.tables import Array

_BATCH_STREAMS = 32


@dataclass(frozen=True)
class StreamJob(Portable):
    question: Question
    seed: int
    rolls: int

    @cached_property
    def simulator(self) -> Simulator:
        return Simulator(self.question)

    @cached_property
    def settling(self) -> Settling:
        return settling(self.simulator, self.rolls)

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

    def walk(self, stream: int, rolls: int) -> Array:
        """The edges of a stream's first counted rolls."""
        return self.simulator.walk(self.seed, stream, rolls, self.settling.burn_in)

    @property
    def chunks(self) -> int:
        return len(Split(len(self.streams), _BATCH_STREAMS))

    def run(self, chunk: int, stop: Stop) -> tuple[Floats, Floats]:
        """The tally's sums; and the rolls, then the times that a counter was held at each bound."""
        numbers = Split(len(self.streams), _BATCH_STREAMS)[chunk]
        sizes = [len(self.streams[n]) for n in numbers]
        uses = self.simulator.play_streams(self.seed, numbers.start, sizes, self.settling.burn_in, stop)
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
            odds,
            assumptions=(*odds.assumptions, *job.assumptions),
            rolls=self.done,
            burn_in=job.settling.burn_in,
            settled=job.settling.settled,
            _board=Lazy(lambda: replace(tally.board(sums, errors), clipped=clipped or None)),
        )
