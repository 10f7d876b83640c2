"""Simulating an endless game, as streams of fixed length. Each has its own shuffle and burn-in."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

from boardodds.figures.question import Question
from boardodds.results.base import Lazy
from boardodds.results.odds import Odds
from boardodds.rules.graph import Floats
from boardodds.simulation.batches import Ratios, Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.simulator import Simulator

_STREAM_ROLLS = 2**15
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
    def streams(self) -> Split:
        return Split(self.rolls, max(_STREAM_ROLLS, 8 * self.simulator.burn_in))

    @property
    def chunks(self) -> int:
        return len(Split(len(self.streams), _BATCH_STREAMS))

    def run(self, chunk: int, stop: Stop) -> Floats:
        numbers = Split(len(self.streams), _BATCH_STREAMS)[chunk]
        uses = self.simulator.play_streams(
            self.seed, numbers.start, [len(self.streams[n]) for n in numbers], stop
        )
        return self.simulator.tally.sums(uses, 1)


class StreamTotals:
    def __init__(self, job: StreamJob) -> None:
        self.job, self.tally = job, job.simulator.tally
        self.ratios = Ratios(self.tally.denominator)

    @property
    def done(self) -> int:
        return int(self.ratios.sums[self.tally.blocks["rolls"].start])

    def add(self, sums: Floats) -> None:
        self.ratios.add(sums)

    def odds(self, odds: Odds) -> Odds:
        tally, sums, errors = self.tally, self.ratios.sums.copy(), self.ratios.errors()
        note = (
            f"the rolls come from {len(self.job.streams):,} streams, each counted after "
            f"at least {self.job.simulator.burn_in:,} rolls from the start"
        )
        board = Lazy(lambda: tally.board(sums, errors))
        return replace(odds, assumptions=(*odds.assumptions, note), rolls=self.done, _board=board)
