"""Simulating a game that has an end: playing batches of games, and adding them up."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import counted
from boardodds.figures.counters import counter_odds
from boardodds.figures.length import describe_counts, how_unusual
from boardodds.figures.question import Question
from boardodds.figures.series import Series
from boardodds.graph.graph import Floats
from boardodds.results.base import FrozenDict, Lazy
from boardodds.results.clipping import Clipping
from boardodds.results.odds import Board, Lengths, Odds, Reach, Rolls
from boardodds.results.sampling import estimated_share, share_error, share_intervals
from boardodds.simulation.batches import Ratios, Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.kernels import STUCK, WON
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
        self.done = self.stuck = self.most_rolls = 0
        self.won_rolls = self.won_roll_squares = 0.0
        self.lengths = np.zeros(1, np.int64)  # the finished games of each number of turns
        self.ratios = Ratios(job.simulator.tally.denominator) if job.by_place else None
        self.clips = Ratios(np.zeros(1 + len(job.simulator.clips), int))
        self.hits: Any = 0
        self.counters = [_Histogram() for _ in job.question.game.rules.counters if job.question.players == 1]
        self.reached = np.zeros((len(job.question.reach), 2), np.int64)

    def add(self, batch: Batch) -> None:
        won = batch.outcome == WON
        turns, rolls = (batch.turns, batch.rolls) if won.all() else (batch.turns[won], batch.rolls[won])
        self.done += len(won)
        self.stuck += int(np.count_nonzero(batch.outcome == STUCK))
        counts = np.bincount(turns, minlength=len(self.lengths))
        counts[: len(self.lengths)] += self.lengths
        self.lengths = counts
        self.won_rolls += float(rolls.sum())
        self.won_roll_squares += float(np.square(rolls, dtype=float).sum())
        self.most_rolls = max(self.most_rolls, int(rolls.max(initial=0)))
        if self.ratios and batch.sums is not None:
            self.ratios.add(batch.sums)
        self.clips.add(batch.clips)
        if batch.hits is not None:
            self.hits = self.hits + batch.hits
        if batch.final is not None and batch.peak is not None:
            for histogram, values in zip(self.counters, batch.final[won].T, strict=True):
                histogram.add(values)
            for row, (number, value) in zip(self.reached, self.question.reach, strict=True):
                row += (batch.final[won, number] >= value).sum(), (batch.peak[:, number] >= value).sum()

    def odds(self, odds: Odds) -> Odds:
        """`odds` with the figures filled in."""
        games, finished, players = self.done, int(self.lengths.sum()), self.question.players
        by_round = np.pad(self.lengths[1:], (0, -(len(self.lengths) - 1) % players)).reshape(-1, players)
        seats = by_round.sum(axis=0) / games
        fates = []
        if self.stuck:
            fates.append(f"{counted(self.stuck, 'game')} could never finish")
        if cut_off := games - finished - self.stuck:
            were = "1 game was" if cut_off == 1 else f"{cut_off:,} games were"
            fates.append(f"{were} cut off at {counted(self.job.max_turns, 'turn')}")
        notes = [f"{fate}; lengths are those of the games that finished" for fate in fates]
        if self.ratios and finished < games:
            notes.append("figures by place count cut-off games as far as they went")
        board = self.board(finished)
        odds = replace(
            odds,
            assumptions=(*odds.assumptions, *notes),
            games=games,
            max_turns=self.job.max_turns,
            unfinished=games - finished,
            stuck=self.stuck,
            **estimated_share("finish", finished / games, games),
            seats=tuple(seats.tolist()),
            seats_se=tuple(share_error(seats, games).tolist()),
            seats_interval=share_intervals(seats, games),
            reach=tuple(map(self.reach, self.question.reach, self.reached.tolist())) or None,
            _board=board,
        )
        if not finished:
            return odds
        rounds, unusual = by_round.sum(axis=1), self.question.unusual
        turns = describe_counts(self.lengths, finished / games)
        return replace(
            odds,
            length=Lengths(
                turns if players == 1 else describe_counts(np.r_[0, rounds], finished / games),
                turns,
                self.roll_figures(),
            ),
            unusual=how_unusual(Series(rounds.astype(float)), unusual, finished / games, games)
            if unusual
            else None,
        )

    def roll_figures(self) -> Rolls | None:
        if self.stuck or (self.question.players == 1 and not self.job.by_place):
            return None
        games = int(self.lengths.sum())
        mean = self.won_rolls / games
        variance = max(self.won_roll_squares / games - mean**2, 0)
        return Rolls(
            mean=mean,
            mean_se=math.sqrt(variance / (games - 1)) if games > 1 else math.nan,
            max=self.most_rolls,
        )

    def reach(self, wanted: tuple[int, int], counts: list[int]) -> Reach:
        (at_end, ever), games, finished = counts, self.done, int(self.lengths.sum())
        shares = estimated_share("at_end", at_end / games, games) | estimated_share(
            "ever", ever / games, games
        )
        if 0 < finished < games:
            shares |= estimated_share("at_end_of_finished", at_end / finished, finished)
        return Reach(counter=self.question.game.rules.counters[wanted[0]].name, value=wanted[1], **shares)

    def board(self, finished: int) -> Lazy[Board]:
        counters = {
            counter.name: counter_odds(histogram.values, histogram.counts, finished, histogram.width)
            for counter, histogram in zip(self.question.game.rules.counters, self.counters, strict=False)
            if finished
        }
        clipped = self.clipped() or None
        if self.ratios is None:
            return Lazy(lambda: Board(counters=FrozenDict(counters) or None, clipped=clipped))
        games, tally = min(self.done, limits.HIT_GAMES), self.job.simulator.tally
        shares, sums, errors = self.hits / games, self.ratios.sums.copy(), self.ratios.errors()
        hits = dict(enumerate(shares.tolist()))
        return Lazy(
            lambda: replace(
                tally.board(sums, errors, hits=hits, hit_games=games, counters=counters), clipped=clipped
            )
        )

    def clipped(self) -> tuple[Clipping, ...]:
        basis = "per game" if self.question.players == 1 else "per game, all seats together"
        return self.job.simulator.clips.seen(basis, self.clips.sums[1:] / self.done, self.clips.errors()[1:])


class _Histogram:
    """Counts of values, in bins that widen once there would be too many."""

    def __init__(self) -> None:
        self.values, self.counts, self.width = np.zeros(0), np.zeros(0), 1

    def add(self, values: Floats) -> None:
        values, counts = np.r_[self.values, values], np.r_[self.counts, np.ones(len(values))]
        while True:
            self.values, group = np.unique(values // self.width * self.width, return_inverse=True)
            if len(self.values) <= limits.LIST_ENTRIES:
                break
            self.width *= 2
        self.counts = np.bincount(group, counts, len(self.values)).astype(float)
