"""Playing a game that has an end directly, in batches, and adding them up."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import counted
from boardodds.figures.question import Question
from boardodds.results.base import FrozenDict, Lazy
from boardodds.results.odds import Board, Odds
from boardodds.simulation.batches import Ratios, Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.direct.course import CourseTotals, games_by_round
from boardodds.simulation.direct.kernels import Games
from boardodds.simulation.direct.places import ClipTotals, board_of
from boardodds.simulation.direct.player import DirectPlayer, Watched
from boardodds.simulation.endings import FinalCounters, TableEndings
from boardodds.simulation.histogram import Histogram
from boardodds.simulation.kernels import NO_WINNER, WON

TRIAL_LENGTH = 50_000  # turns, or rolls
_TRIAL_GAMES = 8
_BATCH_ROLLS, _BATCH_VALUES = 2**20, 2**18
_WATCHED_SHARE = 10  # one game in so many, of a long run


@dataclass(frozen=True)
class Trial:
    """What a run's first few games say of the rest."""

    batch_games: int
    is_slow: bool


@dataclass(frozen=True)
class DirectBatch:
    games: range
    played: Games
    watched: Watched | None


@dataclass(frozen=True)
class DirectJob(Portable):
    """The first games are watched closely, which is slower. They have batches of their own."""

    question: Question
    seed: int
    games: int
    max_turns: int

    @cached_property
    def player(self) -> DirectPlayer:
        return DirectPlayer(self.question)

    @cached_property
    def trial(self) -> Trial:
        turns = min(self.max_turns, TRIAL_LENGTH)
        games = self.player.play(
            self.seed, range(min(self.games, _TRIAL_GAMES)), turns, max_rolls=TRIAL_LENGTH
        )
        lengths, values = (
            np.maximum(games.turns, games.rolls),
            len(self.player.columns) + self.question.players,
        )
        batch_games = min(_BATCH_ROLLS // max(int(lengths.mean()), 1), _BATCH_VALUES // (values + 8))
        return Trial(max(batch_games, 1), is_slow=bool(lengths.max() == TRIAL_LENGTH))

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"trial": self.trial}  # no worker need play it again

    @property
    def watched(self) -> Split:
        games = min(self.games, max(limits.WATCHED_GAMES, self.games // _WATCHED_SHARE))
        return Split(games, self.trial.batch_games)

    @property
    def others(self) -> range:
        """The first game of each of their batches."""
        return range(self.watched.total, self.games, self.trial.batch_games)

    @property
    def chunks(self) -> int:
        return len(self.watched) + len(self.others)

    def run(self, chunk: int, stop: Stop) -> DirectBatch:
        player, watched = self.player, self.watched
        if chunk < len(watched):
            games = watched[chunk]
            by_round = max(games_by_round(player) - games.start, 0)
            return DirectBatch(games, *player.watch(self.seed, games, self.max_turns, stop, by_round))
        first = self.others[chunk - len(watched)]
        games = range(first, min(first + self.trial.batch_games, self.games))
        return DirectBatch(games, player.play(self.seed, games, self.max_turns, stop), None)


class DirectTotals:
    """What the batches so far add up to. Its size does not depend on their number."""

    def __init__(self, job: DirectJob) -> None:
        self.job, self.question, self.player = job, job.question, job.player
        rules = job.question.game.rules
        self.endings, self.counters = TableEndings(job.question, job.max_turns), FinalCounters(job.question)
        self.course, self.clips = CourseTotals(job.player), ClipTotals(job.question.game)
        self.scores = [Histogram() for _ in range(job.question.players if rules.score else 0)]
        self.first_seat = [self.player.column_of(counter) for counter in range(len(rules.counters))]
        self.means = Ratios(np.zeros(1 + len(rules.counters), int))  # over all games, however they end

    @property
    def done(self) -> int:
        return self.endings.done

    def add(self, batch: DirectBatch) -> None:
        games, won = batch.played, batch.played.outcome == WON
        self.endings.add(games.turns, games.rolls, games.outcome)
        self.endings.add_wins(games.rounds[won], games.winners[won])
        final = games.final[:, self.first_seat]
        self.counters.add(won, final, games.peak)
        self.means.add(np.r_[len(won), final.sum(axis=0, dtype=float)])
        self.course.add(games, batch.watched)
        self.clips.add(len(won), games.clips)
        ended = won | (games.outcome == NO_WINNER)
        for seat, histogram in enumerate(self.scores):
            histogram.add(games.standings[ended, seat])

    def odds(self, odds: Odds) -> Odds:
        """`odds` with the figures filled in."""
        by_place = self.question.players == 1 and not self.endings.stuck
        odds = self.endings.odds(odds, by_place, with_rolls=not self.endings.stuck)
        if by_place and (watched := self.course.groups.games) < self.done:
            note = f"figures by place are from the first {counted(watched, 'game')}"
            odds = replace(odds, assumptions=(*odds.assumptions, note))
        scores = tuple(spread for histogram in self.scores if (spread := histogram.spread()))
        return replace(
            odds,
            scores=scores or None,
            reach=self.counters.reach(),
            _board=self.board(by_place),
            _course=Lazy(self.course.course),
        )

    def board(self, by_place: bool) -> Lazy[Board]:
        question, program, groups = self.question, self.player.program, self.course.groups
        basis = "per game" if question.players == 1 else "per game, all seats together"
        board = Board(counters=self.counters.at_end(), clipped=self.clips.seen(basis))
        if not by_place:
            return Lazy(lambda: board)
        rewards = {c.name: 1 + n for n, c in enumerate(question.game.rules.counters) if c.is_reward}
        means, errors = (self.means.sums / self.done).tolist(), self.means.errors().tolist()
        return Lazy(
            lambda: replace(
                board_of(program, groups, question.merge_holds),
                counters=board.counters,
                clipped=board.clipped,
                rewards=FrozenDict({name: means[row] for name, row in rewards.items()}) or None,
                rewards_se=FrozenDict({name: errors[row] for name, row in rewards.items()}) or None,
            )
        )
