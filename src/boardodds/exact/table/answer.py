"""`solve`, for a game that is not a plain race."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from boardodds import limits
from boardodds.errors import BoardOddsError
from boardodds.exact.hits import Target, hit, hit_at_the_table
from boardodds.exact.one_token import OneToken, assuming, blank_odds, with_doubts
from boardodds.exact.rational import mean_fractions
from boardodds.exact.table.apart import ending_apart
from boardodds.exact.table.course import course_of, table_edges
from boardodds.exact.table.ending import Duration, Ending, ending_of
from boardodds.exact.table.graphs import Graphs, graphs_apart, seats_play_apart
from boardodds.figures.length import describe, how_unusual
from boardodds.figures.question import Question
from boardodds.phrases import phrase
from boardodds.results.base import Lazy
from boardodds.results.course import Course
from boardodds.results.hits import Hit
from boardodds.results.odds import Board, Lengths, Odds, Rolls


class TableSolver:
    def __init__(self, question: Question, targets: Sequence[Target]) -> None:
        self.question, self.rules, self.targets = question, question.game.rules, targets
        self.table = Graphs(question)
        self.is_solo = question.players == 1
        self.apart = graphs_apart(question) if not self.is_solo and seats_play_apart(question) else ()
        self.alone = self.table if self.is_solo else self.apart[0] if self.apart else Graphs(question.alone())

    @property
    def token(self) -> OneToken:
        """The first seat, with no rivals."""
        return self.alone.token

    def answer(self, fractions: bool) -> Odds:
        question = self.question
        self.check()
        odds = blank_odds(question, fractions)
        odds = (
            replace(odds, _board=Lazy(self.token.endless_board)) if self.rules.endless else self.ended(odds)
        )
        if self.is_solo and odds.length:
            odds = self.with_solo_games(odds, fractions)
        return replace(
            odds,
            _course=Lazy(self.course),
            policies=question.policies if self.rules.has_choices else None,
            reach=tuple(self.token.reach(*wanted) for wanted in question.reach) or None,
            after=self.token.whereabouts() if question.after else None,
            hits=tuple(self.hit(target, odds.finish) for target in self.targets) or None,
        )

    def check(self) -> None:
        question = self.question
        if self.rules.pieces and question.after:
            raise BoardOddsError(
                "a seat with several pieces is on no one place",
                phrase("Ask whether a piece ever comes to a place, with {hit}."),
            )
        if self.rules.endless and not self.is_solo and len(set(self.apart)) != 1:
            raise BoardOddsError(
                "an endless game follows one token, but here the seats differ or affect each other",
                phrase("Use {simulate()}, or {players:1} with one policy."),
            )

    def ended(self, odds: Odds) -> Odds:
        question, rules = self.question, self.rules
        ending = ending_apart([own.turns for own in self.apart]) if self.apart else None
        ending = ending or ending_of(self.table.turns)
        shares = ending.seats / ending.seats.sum() * ending.finish if ending.finish else ending.seats
        odds = replace(
            odds,
            finish=ending.finish,
            ended=ending.ended if rules.has_endings else None,
            seats=tuple(shares.tolist()),
            scores=tuple(score for score in ending.scores if score) or None,
            _board=Lazy(self.board),
        )
        if (duration := ending.duration) is None:
            return assuming(odds, "no game can be won" if ending.ended else "no game can finish")
        odds = replace(odds, length=self.lengths(ending, duration))
        if question.unusual:
            odds = replace(odds, unusual=how_unusual(duration.rounds, question.unusual, ending.finish))
        return with_doubts(odds, duration.rounds, duration.guessed, duration.far)

    def lengths(self, ending: Ending, duration: Duration) -> Lengths:
        rounds = describe(
            duration.rounds, duration.fewest_rounds, duration.guessed, ending.finish, duration.far
        )
        if duration.guessed:
            race = self.table.turns.to_a_win
            rounds = replace(rounds, sd=race.spread(race.state[self.table.turns.start]))
        turns = (
            rounds if self.is_solo else describe(duration.turns, duration.fewest_turns, finish=ending.finish)
        )
        return Lengths(rounds, turns, None if duration.rolls is None else Rolls(mean=duration.rolls))

    def with_solo_games(self, odds: Odds, fractions: bool) -> Odds:
        """The shortest and the likeliest game, and the mean length as a fraction."""
        assert odds.length
        if fractions:
            turns, rolls = mean_fractions(self.token.graph, self.token.race, self.token.start)
            length, mean_rolls = replace(odds.length.turns, mean_fraction=turns), odds.length.rolls
            lengths = Lengths(length, length, mean_rolls and replace(mean_rolls, mean_fraction=rolls))
            odds = replace(odds, length=lengths)
        if self.question.likeliest:
            odds = replace(odds, likeliest=self.token.likeliest_game())
        return replace(odds, shortest=self.token.shortest_game()) if self.table.is_small else odds

    def board(self) -> Board:
        with self.question.game.locating():
            if self.is_solo:
                return self.token.race_board(self.targets) if self.table.is_small else Board()
            if all(counter.is_reward for counter in self.rules.counters):
                return Board()
            graphs, basis = (
                (self.alone, "per game of a lone token") if self.apart else (self.table, "per game")
            )
            return graphs.token.clipping_only(basis) if graphs.is_small else Board()

    def hit(self, target: Target, finish: float | None) -> Hit:
        question, rules = self.question, self.rules
        is_a_race = not rules.has_endings
        if rules.endless or (is_a_race and len(set(self.apart)) == 1):
            graph = replace(self.token.graph, starts=self.token.graph.starts * question.players)
            return hit(question, graph, self.token.race, target, finish)
        return hit_at_the_table(question, self.table.in_full, self.table.token.race, target)

    def course(self) -> Course:
        if self.rules.endless:
            return course_of(self.table, self.apart)
        is_cheap = not self.apart or table_edges([own.bare for own in self.apart]) <= limits.DETAILED_EDGES
        return course_of(self.table, self.apart, is_cheap)
