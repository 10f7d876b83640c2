"""`solve`: the exact answer to a question."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from boardodds import limits
from boardodds.exact import seats
from boardodds.exact.hits import Target, hit, targets_of
from boardodds.exact.joint import joint_chain
from boardodds.exact.one_token import OneToken, assuming, blank_odds, with_doubts
from boardodds.exact.race import Race
from boardodds.exact.solo_length import SoloLength
from boardodds.figures.length import describe, how_unusual
from boardodds.figures.question import Question
from boardodds.game.model import Place
from boardodds.graph.token import MeetingGraph
from boardodds.results.base import Lazy
from boardodds.results.course import Course
from boardodds.results.odds import Lengths, Odds, Rolls


def solve(
    question: Question, fractions: bool = False, hit: Iterable[Place] | Place = (), in_depth: bool = False
) -> Odds:
    """`hit` names the places and tags whose chance of ever being reached is wanted.

    Only `in_depth` does a plain race's course follow the whole table, which costs far more than the rest,
    and does the distribution of a solo race's length wait for its first use.
    """
    targets = targets_of(question.game, hit)
    with question.game.locating():
        if question.is_plain_race:
            return _RaceSolver(question, targets).answer(fractions, in_depth)
        from boardodds.exact.table.answer import TableSolver

        return TableSolver(question, targets).answer(fractions)


def _never_finishing(odds: Odds) -> Odds:
    return replace(assuming(odds, "no game can finish"), finish=0.0, seats=(0.0,) * odds.players)


class _RaceSolver:
    def __init__(self, question: Question, targets: Sequence[Target]) -> None:
        self.question, self.game, self.targets = question, question.game, targets
        self.graph = question.graph()
        self.token = OneToken(question, self.graph)
        self.solo = SoloLength(self.token)

    @property
    def race(self) -> Race:
        return self.token.race

    def answer(self, fractions: bool, in_depth: bool) -> Odds:
        odds = self.odds(fractions)
        hits = tuple(hit(self.question, self.graph, self.race, one, odds.finish) for one in self.targets)
        if any(one.chance is None for one in hits):
            why = "tokens that meet change each other's way, so the chance of arriving is a lone token's"
            odds = assuming(odds, why)
        odds = replace(odds, hits=hits or None, _course=Lazy(lambda: self.course(in_depth)))
        if self.question.players > 1 or not odds.length:
            return odds
        return self.solo.with_doubts_later(odds) if in_depth else self.solo.with_doubts(odds)

    def course(self, in_depth: bool) -> Course:
        question, graph = self.question, self.graph
        rolls_again = not self.game.endless and (graph.rests & ~graph.turn_over).any()
        if not (self.game.rules.counters or (rolls_again if question.players == 1 else in_depth)):
            return Course()
        from boardodds.exact.table.course import course_of, table_edges
        from boardodds.exact.table.graphs import Graphs, graphs_apart

        if question.players == 1 or self.game.endless:
            return course_of(Graphs(question.alone(), self.token))
        is_cheap = (
            in_depth and table_edges([graph] * question.players) <= limits.RACE_TABLE_EDGES * question.players
        )
        return course_of(Graphs(question), () if question.seats_meet else graphs_apart(question), is_cheap)

    def odds(self, fractions: bool) -> Odds:
        question, token = self.question, self.token
        odds = replace(
            blank_odds(question, fractions),
            reach=tuple(token.reach(*wanted) for wanted in question.reach) or None,
            after=token.whereabouts() if question.after else None,
        )
        if self.game.endless:
            return replace(odds, _board=Lazy(token.endless_board))
        basis = "per game" if question.players == 1 else "per game of a lone token"
        odds = replace(odds, _board=Lazy(lambda: token.clipping_only(basis)))
        if question.players == 1:
            return self.solo_games(odds, fractions) if self.solo.can_finish else _never_finishing(odds)
        if (outcome := self.outcome()) is None:
            return _never_finishing(odds)
        shares = np.array([wins.total() for wins in outcome.wins])
        odds = replace(
            odds,
            finish=outcome.finish,
            seats=tuple((shares / shares.sum() * outcome.finish).tolist()),
            unusual=how_unusual(outcome.rounds, question.unusual, outcome.finish)
            if question.unusual
            else None,
            length=self.lengths(outcome),
        )
        return with_doubts(odds, outcome.rounds, outcome.guessed, outcome.far)

    def solo_games(self, odds: Odds, fractions: bool) -> Odds:
        token, solo = self.token, self.solo
        return replace(
            odds,
            finish=solo.finish,
            seats=(solo.finish,),
            length=solo.lengths(fractions),
            shortest=token.shortest_game(),
            likeliest=token.likeliest_game() if self.question.likeliest else None,
            _board=Lazy(lambda: token.race_board(self.targets)),
        )

    def outcome(self) -> seats.Outcome | None:
        if isinstance(self.graph, MeetingGraph):
            return seats.meeting(joint_chain(self.graph, self.question.max_states), self.question.players)
        return seats.independent([(self.race, start) for start in self.graph.starts])

    def lengths(self, outcome: seats.Outcome) -> Lengths:
        return Lengths(
            describe(outcome.rounds, -(-outcome.shortest // self.question.players), finish=outcome.finish),
            describe(outcome.turns, outcome.shortest, finish=outcome.finish),
            None if outcome.rolls is None else Rolls(mean=outcome.rolls),
        )
