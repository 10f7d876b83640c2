"""Adding up how simulated games end: who wins, after how long, and with what counters."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import numpy as np

from boardodds.errors import counted
from boardodds.figures.counters import counter_odds
from boardodds.figures.length import describe_counts, how_unusual
from boardodds.figures.question import Question
from boardodds.figures.series import Series
from boardodds.graph.graph import Floats, Ints, Mask
from boardodds.results.base import FrozenDict
from boardodds.results.odds import CounterOdds, Lengths, Odds, Reach, Rolls
from boardodds.results.sampling import estimated_share, mean_and_error, share_error, share_intervals
from boardodds.simulation.dealer import Array
from boardodds.simulation.histogram import Histogram
from boardodds.simulation.kernels import CUT_OFF, NO_WINNER, STUCK, WON


def has_seat(bits: Array, seats: int) -> Mask:
    """Games × seats, from a bit for each seat."""
    return np.asarray(bits[:, None] >> np.arange(seats) & 1 != 0)


class Endings:
    """Of a race in which the seats take turns until one finishes. Its length then says who won."""

    def __init__(self, question: Question, max_turns: int) -> None:
        self.question, self.max_turns = question, max_turns
        self.done = self.stuck = self.stalled = self.no_winner = self.most_rolls = 0
        self.won_rolls = self.won_roll_squares = 0.0
        self.lengths: Ints = np.zeros(1, np.int64)  # the won games of each number of turns

    def add(self, turns: Array, rolls: Array, outcome: Array) -> None:
        self.done += len(outcome)
        if not (won := outcome == WON).all():
            self.stuck += int(np.count_nonzero(outcome == STUCK))
            self.no_winner += int(np.count_nonzero(outcome == NO_WINNER))
            self.stalled += int(np.count_nonzero((outcome == CUT_OFF) & (turns < self.max_turns)))
            turns, rolls = turns[won], rolls[won]
        self.lengths = _counted_too(self.lengths, turns)
        self.won_rolls += float(rolls.sum())
        self.won_roll_squares += float(np.square(rolls, dtype=float).sum())
        self.most_rolls = max(self.most_rolls, int(rolls.max(initial=0)))

    @property
    def won(self) -> int:
        return int(self.lengths.sum())

    def rounds(self) -> Ints:
        """The won games of each number of rounds, from 1."""
        return np.asarray(self._by_round_and_seat().sum(axis=1))

    def seats(self) -> tuple[Floats, Floats]:
        """Each one's share of the wins, and its error."""
        shares = self._by_round_and_seat().sum(axis=0) / self.done
        return shares, share_error(shares, self.done)

    def _by_round_and_seat(self) -> Ints:
        players = self.question.players
        return np.pad(self.lengths[1:], (0, -(len(self.lengths) - 1) % players)).reshape(-1, players)

    def odds(self, odds: Odds, by_place: bool, with_rolls: bool) -> Odds:
        """`odds` with these figures filled in."""
        games, won, (seats, errors) = self.done, self.won, self.seats()
        rules, ended = self.question.game.rules, self.won + self.no_winner
        notes = [f"{fate}; lengths are those of the games that finished" for fate in self.fates()]
        if by_place and ended < games:
            notes.append("figures by place count cut-off games as far as they went")
        odds = replace(
            odds,
            assumptions=(*odds.assumptions, *notes),
            games=games,
            max_turns=self.max_turns,
            unfinished=games - ended,
            stuck=self.stuck,
            **estimated_share("finish", won / games, games),
            **(estimated_share("ended", ended / games, games) if rules.has_endings else {}),
            seats=tuple(seats.tolist()),
            seats_se=tuple(errors.tolist()),
            seats_interval=share_intervals(seats, games),
        )
        if not won:
            return odds
        rounds, unusual = self.rounds(), self.question.unusual
        turns = describe_counts(self.lengths, won / games)
        return replace(
            odds,
            length=Lengths(
                turns if self.question.players == 1 else describe_counts(np.r_[0, rounds], won / games),
                turns,
                self.rolls() if with_rolls else None,
            ),
            unusual=how_unusual(Series(rounds.astype(float)), unusual, won / games, games)
            if unusual
            else None,
        )

    def fates(self) -> list[str]:
        def were(games: int) -> str:
            return "1 game was" if games == 1 else f"{games:,} games were"

        fates = []
        if self.stuck:
            fates.append(f"{counted(self.stuck, 'game')} could never finish")
        if cut_off := self.done - self.won - self.no_winner - self.stuck - self.stalled:
            fates.append(f"{were(cut_off)} cut off at {counted(self.max_turns, 'turn')}")
        if self.stalled:
            fates.append(f"{were(self.stalled)} cut off in a turn that would not end")
        return fates

    def rolls(self) -> Rolls:
        mean, error = map(float, mean_and_error(self.won_rolls, self.won_roll_squares, self.won))
        return Rolls(mean=mean, mean_se=error, max=self.most_rolls)


class TableEndings(Endings):
    """Of any game: seats may drop out, and may share a win."""

    def __init__(self, question: Question, max_turns: int) -> None:
        super().__init__(question, max_turns)
        self.round_counts: Ints = np.zeros(1, np.int64)
        self.wins, self.win_squares = np.zeros((2, question.players))

    def add_wins(self, rounds: Array, winners: Array) -> None:
        self.round_counts = _counted_too(self.round_counts, rounds)
        shares = win_shares(winners, self.question.players)
        self.wins += shares.sum(axis=0)
        self.win_squares += np.square(shares).sum(axis=0)

    def rounds(self) -> Ints:
        return self.round_counts[1:]

    def seats(self) -> tuple[Floats, Floats]:
        shares = self.wins / self.done
        return shares, np.sqrt(np.maximum(self.win_squares / self.done - shares**2, 0) / self.done)


def win_shares(winners: Array, seats: int) -> Floats:
    """Games × seats, from a bit for each winner. Equal winners share a win equally."""
    wins = has_seat(winners, seats)
    return np.asarray(wins / np.maximum(wins.sum(axis=1, keepdims=True), 1))


def _counted_too(counts: Ints, values: Array) -> Ints:
    more = np.bincount(values, minlength=len(counts))
    more[: len(counts)] += counts
    return more


class FinalCounters:
    """The first seat's counters: how a solo game leaves them, and the values that are to be reached."""

    def __init__(self, question: Question) -> None:
        self.question, self.counters = question, question.game.rules.counters
        self.histograms = [Histogram() for _ in self.counters if question.players == 1]
        self.reached = np.zeros((len(question.reach), 2), np.int64)
        self.games = self.won = 0

    def add(self, won: Mask, final: Array, peak: Array) -> None:
        """`final` is games × counters, and `peak` is games × those in `question.reach`."""
        self.games, self.won = self.games + len(won), self.won + int(won.sum())
        for number, histogram in enumerate(self.histograms):
            histogram.add(final[won, number])
        for row, (number, value) in enumerate(self.question.reach):
            self.reached[row] += (final[won, number] >= value).sum(), (peak[:, row] >= value).sum()

    def at_end(self) -> FrozenDict[str, CounterOdds] | None:
        if not (self.won and self.histograms):
            return None
        return FrozenDict(
            (counter.name, counter_odds(histogram.values, histogram.counts, self.won, histogram.width))
            for counter, histogram in zip(self.counters, self.histograms, strict=True)
        )

    def reach(self) -> tuple[Reach, ...] | None:
        found, games = [], self.games
        for (number, value), (at_end, ever) in zip(self.question.reach, self.reached.tolist(), strict=True):
            shares: dict[str, Any] = estimated_share("at_end", at_end / games, games)
            shares |= estimated_share("ever", ever / games, games)
            if 0 < self.won < games:
                shares |= estimated_share("at_end_of_finished", at_end / self.won, self.won)
            found.append(Reach(counter=self.counters[number].name, value=value, **shares))
        return tuple(found) or None
