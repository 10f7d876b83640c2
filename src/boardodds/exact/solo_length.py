"""The length of a solo race. Its mean takes one solve; its distribution may take minutes, so it waits."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property, partial
from typing import Any

from boardodds.exact import seats
from boardodds.exact.one_token import OneToken, assuming, saying_which_games, with_doubts
from boardodds.exact.rational import mean_fractions
from boardodds.figures.length import describe, how_unusual
from boardodds.results.base import Lazy, changed
from boardodds.results.length import DISTRIBUTION, QUANTILES, Length
from boardodds.results.odds import Lengths, Odds, Rolls

_LEFT_OUT: dict[str, Any] = {
    "median": None,
    "mode": None,
    "quantiles": dict.fromkeys(QUANTILES),
    "pmf": (),
    "survival": (),
    "remaining": (),
    "remaining_median": (),
}


class SoloLength:
    def __init__(self, token: OneToken) -> None:
        self.token, self.question, self.start = token, token.question, token.start

    @property
    def state(self) -> int:
        return int(self.token.race.state[self.start])

    @property
    def can_finish(self) -> bool:
        return self.state >= 0

    @property
    def finish(self) -> float:
        return float(self.token.race.finish[self.state])

    @cached_property
    def outcome(self) -> seats.Outcome:
        outcome = seats.single_chain(self.token.race, self.start, 1)
        assert outcome
        return outcome

    @cached_property
    def stepped(self) -> Length:
        outcome = self.outcome
        return describe(outcome.rounds, outcome.shortest, outcome.guessed, outcome.finish, outcome.far)

    def lengths(self, fractions: bool) -> Lengths:
        race, state = self.token.race, self.state
        mean, solved_sd = float(race.turns[state] / race.finish[state]), race.spread(state)
        turns, rolls = mean_fractions(self.token.graph, race, self.start) if fractions else (None, None)
        later: dict[str, Any] = {name: Lazy(partial(self._stepped_field, name)) for name in DISTRIBUTION}
        # The solved spread is a difference, which loses digits when it is small beside the mean.
        sd: Any = solved_sd
        if not solved_sd > 0.1 * mean:
            sd = Lazy(lambda: solved_sd if self.outcome.guessed else self.stepped.sd)
        distribution = _LEFT_OUT if self.question.mean_only else later
        length = Length(
            mean=mean, mean_fraction=turns, sd=sd, min=race.shortest(self.start)[0], **distribution
        )
        if race.may_be_trapped[self.start]:
            return Lengths(length, length)
        return Lengths(length, length, Rolls(mean=float(race.rolls[state]), mean_fraction=rolls))

    def _stepped_field(self, name: str) -> Any:
        return vars(self.stepped)[name]

    def with_doubts(self, odds: Odds) -> Odds:
        """And with how unusual a length is, since that too rests on the distribution."""
        rounds = self.question.unusual
        if self.question.mean_only:
            odds = assuming(
                odds, "the distribution of the length is left out, so its figures are null or empty"
            )
            if not rounds:
                return saying_which_games(odds)
        outcome = self.outcome
        if rounds:
            odds = replace(odds, unusual=how_unusual(outcome.rounds, rounds, outcome.finish))
        return with_doubts(odds, outcome.rounds, outcome.guessed, outcome.far)

    def with_doubts_later(self, odds: Odds) -> Odds:
        doubted = Lazy(lambda: self.with_doubts(odds))
        unusual = Lazy(lambda: doubted.value.unusual) if self.question.unusual else None
        return changed(odds, assumptions=Lazy(lambda: doubted.value.assumptions), unusual=unusual)
