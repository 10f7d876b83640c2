"""The exact odds to show beside a simulation's, if they are worth the wait."""

from __future__ import annotations

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from boardodds import limits
from boardodds.analysis.odds import solve_what_can_be
from boardodds.errors import BoardOddsError
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.results.odds import Odds
from boardodds.watching import Stage, listening

_LEAST_SECONDS = 2.0  # of processor time, so that a busy machine gives the same answer


class _TooDear(Exception):
    """Not a BoardOddsError, since a solver that meets one of those may try another way."""


class ExactColumn:
    def __init__(self, game: Game, options: Options) -> None:
        self.game, self.options = game, replace(options, after_turns=None, after_rolls=None)
        self.is_too_large, self.seconds = False, _LEAST_SECONDS

    @contextmanager
    def simulating(self) -> Iterator[None]:
        """Notes how long the simulation takes, and what it finds out about the game's size."""

        def note(stage: Stage | None) -> None:
            self.is_too_large |= stage is not None and _has_many_states(stage)

        begun = time.monotonic()
        with listening(note):
            yield
        self.seconds = max(time.monotonic() - begun, _LEAST_SECONDS)

    def solve(self) -> Odds | None:
        if self.is_too_large:
            return None
        deadline = time.thread_time() + self.seconds

        def stop_if_dear(stage: Stage | None) -> None:
            if stage and (_has_many_states(stage) or time.thread_time() > deadline):
                raise _TooDear

        with suppress(BoardOddsError, _TooDear), listening(stop_if_dear):
            options = self.options
            # Under another limit, the best play that the simulation has solved would not be found again.
            if not ask(self.game, options).needs_best_play:
                options = replace(options, max_states=limits.COLUMN_STATES)
            odds = solve_what_can_be(self.game, options)
            _ = odds.assumptions, odds.board, odds.course  # what waits for first use is on the clock too
            return odds
        return None


def _has_many_states(stage: Stage) -> bool:
    return stage.unit == "states" and max(stage.done, stage.total or 0) > limits.COLUMN_STATES
