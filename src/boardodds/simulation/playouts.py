"""Playing each open option of a choice out, on the same seeds."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boardodds.figures.paired import Paired
from boardodds.figures.question import Question
from boardodds.results.advice import RankedOption
from boardodds.results.policy import FINISHING, SCORE, TURNS, WINNING
from boardodds.results.transcript import Offer
from boardodds.rules.machine.table import Table
from boardodds.simulation.batches import Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.dealer import Decks
from boardodds.simulation.direct.kernels import Games
from boardodds.simulation.direct.player import DirectPlayer, Midway
from boardodds.simulation.endings import win_shares
from boardodds.simulation.kernels import NO_WINNER, WON

_GAMES_IN_A_CHUNK = 2048


@dataclass(frozen=True)
class PlayoutJob(Portable):
    question: Question
    table: Table  # waiting at the choice
    decks: Decks
    seed: int
    games: int
    max_turns: int

    @cached_property
    def player(self) -> DirectPlayer:
        return DirectPlayer(self.question)

    @property
    def chunks(self) -> int:
        return len(Split(self.games, _GAMES_IN_A_CHUNK))

    def run(self, chunk: int, stop: Stop) -> list[Games]:
        numbers = Split(self.games, _GAMES_IN_A_CHUNK)[chunk]
        return [
            self.player.play(
                self.seed, numbers, self.max_turns, stop, midway=Midway(self.table, n, self.decks)
            )
            for n in range(self.table.open)
        ]


class PlayoutTotals:
    """They measure what `best` would aim for."""

    def __init__(self, job: PlayoutJob) -> None:
        self.players, self.seat, options = job.question.players, job.table.mover, job.table.open
        self.by_score = self.players == 1 and job.question.game.rules.score is not None
        self.wins = Paired(options, is_chance=True)
        self.scores = Paired(options, is_chance=False)
        self.turns = Paired(options, is_chance=False, more_is_better=False)
        self.unfinished, self.all_won = np.zeros(options, np.int64), True

    @property
    def done(self) -> int:
        return self.wins.games

    def add(self, played: Sequence[Games]) -> None:
        outcomes = np.array([games.outcome for games in played])
        ended = np.isin(outcomes, (WON, NO_WINNER))
        self.wins.add(np.array([win_shares(games.winners, self.players)[:, self.seat] for games in played]))
        self.scores.add(np.where(ended, [games.standings[:, self.seat] for games in played], 0.0))
        self.turns.add(np.array([games.turns for games in played], float))
        self.unfinished += (~ended).sum(axis=1)
        self.all_won &= bool((outcomes == WON).all())

    @property
    def unit(self) -> str:
        if self.players > 1:
            return WINNING
        if self.by_score:
            return SCORE
        return TURNS if self.all_won else FINISHING

    def ranked(self, offers: Sequence[Offer]) -> tuple[RankedOption, ...]:
        measured = {SCORE: self.scores, TURNS: self.turns}.get(self.unit, self.wins)
        return measured.ranked(offers, [{"unfinished": games} for games in self.unfinished.tolist()])
