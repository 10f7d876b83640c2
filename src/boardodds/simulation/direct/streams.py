"""Playing an endless game directly, as streams of fixed length."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boardodds import limits
from boardodds.errors import GameError
from boardodds.graph.graph import Floats
from boardodds.results.base import Lazy
from boardodds.results.odds import Odds
from boardodds.simulation import settling as trial
from boardodds.simulation.chunks import Stop
from boardodds.simulation.dealer import Array
from boardodds.simulation.direct import census as key
from boardodds.simulation.direct.census import Counts, Groups
from boardodds.simulation.direct.course import course_per_roll
from boardodds.simulation.direct.places import ClipTotals, board_of
from boardodds.simulation.direct.player import DirectPlayer
from boardodds.simulation.settling import Settling
from boardodds.simulation.streams import Streaming

_FIRST_TRIAL = 512  # rolls; with no graph to show what is rare, a shorter trial would miss too much
_SAMPLES = 64  # from each stream of a trial
_LONGEST_TURN = 10_000  # rolls


@dataclass(frozen=True)
class StreamBatch:
    rolls: int
    counts: Counts
    clips: Array


@dataclass(frozen=True)
class DirectStreamJob(Streaming):
    @cached_property
    def player(self) -> DirectPlayer:
        return DirectPlayer(self.question)

    def settle(self) -> Settling:
        longest = limits.DIRECT_SETTLING_ROLLS
        return trial.settle(self.agree_after, self.rolls, _FIRST_TRIAL, longest, usual=2 * _FIRST_TRIAL)

    def agree_after(self, burn_in: int) -> bool:
        """Whether streams look the same after this burn-in as after a far longer one."""
        samples = np.concatenate([self.samples(0, burn_in, burn_in), self.samples(1, 4 * burn_in, burn_in)])
        groups = np.arange(len(samples)) * 2 * trial.GROUPS // len(samples)
        counts: list[Floats] = []
        for bins, size in trial.bins_of(samples.T):
            found = np.bincount(groups * size + bins, minlength=2 * trial.GROUPS * size)
            counts.append(found.reshape(-1, size).astype(float))
        early, late = np.split(np.hstack(counts), 2)
        return trial.are_alike(early, late)

    def samples(self, side: int, burn_in: int, rolls: int) -> Array:
        """Evenly spaced rolls of a trial's streams × the place and each state counter."""
        player, streams, every = self.player, trial.GROUPS * trial.GROUP_STREAMS, rolls // _SAMPLES
        sizes = [every * _SAMPLES] * streams
        played, _ = player.play_streams(
            trial.SEED, side * streams, sizes, burn_in, logged_rolls=streams * _SAMPLES, every=every
        )
        counters = player.game.rules.counters
        state = [5 + n for n, column in enumerate(player.columns) if not counters[column.counter].is_reward]
        return played.roll_log[:, [4, *state]]

    def run(self, chunk: int, stop: Stop) -> StreamBatch:
        first, sizes = self.streams_of(chunk)
        streams, counts = self.player.play_streams(
            self.seed, first, sizes, self.settling.burn_in, stop, watched=True
        )
        return StreamBatch(sum(sizes), counts, streams.clips)


class DirectStreamTotals:
    def __init__(self, job: DirectStreamJob) -> None:
        self.job, self.program = job, job.player.program
        self.done, self.groups, self.clips = 0, Groups(), ClipTotals(job.question.game)

    def add(self, batch: StreamBatch) -> None:
        self.done += batch.rolls
        self.groups = self.groups.plus(batch.counts, 1)
        self.clips.add(batch.rolls, batch.clips)

    def odds(self, odds: Odds) -> Odds:
        program, groups, clipped = self.program, self.groups, self.clips.seen("per roll")
        if self.done > _LONGEST_TURN and not len(groups.entries(key.ENDED_TURN)[0]):
            raise GameError(
                f"no turn ended in {self.done:,} rolls: every roll earns another",
                "Give `again` a `limit`, or let some roll end the turn.",
                path=("again" if program.game.rules.again else "on_roll",),
            )
        merge_holds, odds = self.job.question.merge_holds, self.job.described(odds, self.done)
        if program.players > 1:
            odds = replace(
                odds, assumptions=(*odds.assumptions, "the rolls of all seats are counted together")
            )
        return replace(
            odds,
            _board=Lazy(lambda: replace(board_of(program, groups, merge_holds), clipped=clipped)),
            _course=Lazy(lambda: course_per_roll(program, groups)),
        )
