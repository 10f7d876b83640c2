"""`solve`: the exact answer to a question."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from boardodds import limits
from boardodds.errors import BoardOddsError, quote
from boardodds.exact import seats
from boardodds.exact.clipped import clipped_in_a_race, clipped_in_the_long_run
from boardodds.exact.hits import Target, hit, targets_of
from boardodds.exact.hitting import chance_of_taking, hit_chances
from boardodds.exact.joint import joint_chain
from boardodds.exact.likeliest import likeliest_game
from boardodds.exact.long_run import long_run
from boardodds.exact.race import Chain, Race
from boardodds.exact.rational import mean_fractions
from boardodds.exact.whereabouts import places_after
from boardodds.figures.counters import counter_odds
from boardodds.figures.length import describe, how_unusual
from boardodds.figures.narration import Narrator
from boardodds.figures.question import Question
from boardodds.figures.tally import Tally, arrivals, whereabouts
from boardodds.game.model import Place
from boardodds.graph.graph import FINISHED, Floats
from boardodds.graph.token import MeetingGraph
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict, Lazy
from boardodds.results.odds import Board, Lengths, Odds, Reach, Rolls
from boardodds.results.transcript import Step


def solve(question: Question, fractions: bool = False, hit: Iterable[Place] | Place = ()) -> Odds:
    """`hit` names the places and tags whose chance of ever being reached is wanted."""
    targets = targets_of(question.game, hit)
    with question.game.locating():
        return _Solver(question, targets).answer(fractions)


class _Solver:
    def __init__(self, question: Question, targets: Sequence[Target]) -> None:
        self.question, self.game, self.targets = question, question.game, targets
        self.graph = question.graph()
        self.start = self.graph.starts[0]

    @cached_property
    def race(self) -> Race:
        return Race(Chain.of(self.graph))

    def answer(self, fractions: bool) -> Odds:
        odds = self.odds(fractions)
        hits = tuple(hit(self.question, self.graph, self.race, one, odds.finish) for one in self.targets)
        if any(one.chance is None for one in hits):
            why = "tokens that meet change each other's way, so the chance of arriving is a lone token's"
            odds = _assuming(odds, why)
        return replace(odds, hits=hits or None)

    def odds(self, fractions: bool) -> Odds:
        question = self.question
        odds = Odds(
            method="exact",
            game=self.game.name,
            players=question.players,
            start=question.start,
            assumptions=tuple(question.assumptions(exact=True)),
            reach=tuple(self.reach(*wanted) for wanted in question.reach) or None,
            after=question.after
            and whereabouts(question, places_after(self.graph, self.start, *question.after)),
        )
        if fractions and (self.game.endless or question.players > 1):
            odds = _assuming(odds, "fractions are given only for the length of a solo game")
        if self.game.endless:
            return replace(odds, _board=Lazy(self.endless_board))
        odds = replace(odds, _board=Lazy(self.clipping_only))
        if (outcome := self.outcome()) is None:
            return replace(_assuming(odds, "no game can finish"), finish=0.0, seats=(0.0,) * question.players)
        shares = np.array([wins.total() for wins in outcome.wins])
        odds = replace(
            odds,
            finish=outcome.finish,
            seats=tuple((shares / shares.sum() * outcome.finish).tolist()),
            unusual=how_unusual(outcome.rounds, question.unusual, outcome.finish)
            if question.unusual
            else None,
            length=self.solo_lengths(outcome, fractions) if question.players == 1 else self.lengths(outcome),
        )
        if outcome.finish < 1:
            odds = _assuming(odds, "some games never finish; lengths are those of the games that do")
        if outcome.guessed:
            odds = _assuming(
                odds, "games are too long to follow to the end; figures past that point are null"
            )
            odds = replace(
                odds, unusual=None if (question.unusual or 0) > len(outcome.rounds.head) else odds.unusual
            )
        if question.players == 1:
            odds = replace(odds, shortest=self.shortest_game(), _board=Lazy(self.race_board))
        if question.likeliest:
            odds = replace(odds, likeliest=likeliest_game(self.graph, self.start))
        return odds

    def outcome(self) -> seats.Outcome | None:
        if isinstance(self.graph, MeetingGraph):
            joint = Race(joint_chain(self.graph, self.question.max_states))
            return seats.single_chain(joint, 0, self.question.players)
        if self.question.players == 1:
            return seats.single_chain(self.race, self.start, 1)
        return seats.independent(self.race, self.graph.starts)

    def lengths(self, outcome: seats.Outcome) -> Lengths:
        return Lengths(
            describe(outcome.rounds, -(-outcome.shortest // self.question.players), finish=outcome.finish),
            describe(outcome.turns, outcome.shortest, finish=outcome.finish),
            None if outcome.rolls is None else Rolls(mean=outcome.rolls),
        )

    def solo_lengths(self, outcome: seats.Outcome, fractions: bool) -> Lengths:
        race, state = self.race, self.race.state[self.start]
        length = describe(outcome.rounds, outcome.shortest, outcome.guessed, outcome.finish)
        mean, solved_sd = float(race.turns[state] / race.finish[state]), race.spread(state)
        turns, rolls = mean_fractions(self.graph, race, self.start) if fractions else (None, None)
        # The solved spread is a difference, which loses digits when it is small beside the mean.
        sd = solved_sd if outcome.guessed or solved_sd > 0.1 * mean else length.sd
        length = replace(length, mean=mean, sd=sd, mean_fraction=turns)
        return Lengths(
            length, length, None if outcome.rolls is None else Rolls(mean=outcome.rolls, mean_fraction=rolls)
        )

    def shortest_game(self) -> tuple[Step, ...]:
        graph, edges = self.graph, []
        path = self.race.shortest(self.start)[1]
        for node, following in zip(path, [*path[1:], None], strict=True):
            own = np.arange(graph.first[node], graph.first[node + 1])
            leads = (
                graph.kind[graph.target[own]] == FINISHED
                if following is None
                else graph.target[own] == following
            )
            edges.append(int(min(own[leads], key=graph.turn_over.__getitem__)))
        return Narrator(graph).solo(edges)

    def endless_board(self) -> Board:
        graph, tally = self.graph, Tally(self.graph, self.question.merge_holds)
        board = tally.board(tally.sums(long_run(graph, self.start).lasting[graph.source] * graph.chance, 1))
        return replace(board, clipped=clipped_in_the_long_run(graph) or None)

    def clipping_only(self) -> Board:
        basis = "per game" if self.question.players == 1 else "per game of a lone token"
        if all(counter.is_reward for counter in self.game.rules.counters):
            return Board()
        return Board(clipped=clipped_in_a_race(self.graph, self.race, basis) or None)

    @cached_property
    def uses(self) -> Floats:
        return self.race.visits(self.start)[self.graph.source] * self.graph.chance

    @cached_property
    def endings(self) -> Floats:
        """The chance of finishing in each node."""
        graph = self.graph
        return np.bincount(graph.target, self.uses, graph.nodes) * (graph.kind == FINISHED)

    def race_board(self) -> Board:
        graph, race = self.graph, self.race
        ended = graph.kind == FINISHED
        counters = {
            counter.name: counter_odds(graph.counters[ended, number], self.endings[ended])
            for number, counter in enumerate(self.game.rules.counters)
            if not counter.is_reward
        }
        if race.may_be_trapped[self.start]:
            return replace(self.clipping_only(), counters=FrozenDict(counters) or None)
        tally = Tally(graph, self.question.merge_holds)
        named = [target.places[0] for target in self.targets if len(target.places) == 1]
        places = range(tally.places) if race.size <= limits.HIT_STATES else tally.shown[named].tolist()
        hits = hit_chances(race, self.start, arrivals(graph, tally.shown), places) if places else {}
        board = tally.board(tally.sums(self.uses, 1), hits=hits, counters=counters)
        return replace(board, clipped=self.clipping_only().clipped)

    def reach(self, number: int, value: int) -> Reach:
        graph, counter = self.graph, self.game.rules.counters[number]
        if counter.is_reward:
            cause = f"{quote(counter.name)} is a reward, so only its mean is known exactly"
            raise BoardOddsError(cause, phrase("Use {simulate()}, or give the counter a `max`."))
        enough = graph.counters[:, number] >= value
        marked = graph.rests & enough[graph.target]
        ever = 1.0 if enough[self.start] else chance_of_taking(self.race.chain, self.start, marked)
        at_end = float(self.endings[enough].sum()) if self.race.state[self.start] >= 0 else 0.0
        reach = Reach(counter=counter.name, value=value, at_end=min(at_end, 1.0), ever=ever)
        if self.race.state[self.start] >= 0 and self.race.may_be_trapped[self.start]:
            return replace(reach, at_end_of_finished=min(at_end / float(self.endings.sum()), 1.0))
        return reach


def _assuming(odds: Odds, sentence: str) -> Odds:
    return replace(odds, assumptions=(*odds.assumptions, sentence))
