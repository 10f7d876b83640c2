"""What one token's graph tells, beyond who wins and when; and the parts that every exact answer shares."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from boardodds import limits
from boardodds.errors import BoardOddsError, quote
from boardodds.exact.clipped import clipped_in_a_race, clipped_in_the_long_run
from boardodds.exact.hits import Target
from boardodds.exact.hitting import chance_of_taking, hit_chances
from boardodds.exact.likeliest import likeliest_game
from boardodds.exact.long_run import long_run
from boardodds.exact.race import Chain, Race
from boardodds.exact.whereabouts import places_after
from boardodds.figures.arrivals import arrivals
from boardodds.figures.counters import counter_odds
from boardodds.figures.length import Search
from boardodds.figures.narration import Narrator
from boardodds.figures.question import Question
from boardodds.figures.series import Series
from boardodds.figures.tally import Tally
from boardodds.figures.whereabouts import whereabouts
from boardodds.graph.graph import FINISHED, LOST, Floats, Graph
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.odds import Board, Odds, Reach, Whereabouts
from boardodds.results.transcript import LikeliestGame, Step


class OneToken:
    def __init__(self, question: Question, graph: Graph) -> None:
        self.question, self.game = question, question.game
        self.graph, self.start = graph, graph.starts[0]

    @cached_property
    def race(self) -> Race:
        return Race(Chain.of(self.graph))

    @cached_property
    def to_the_end(self) -> Race:
        """Won or not."""
        if not (self.graph.kind == LOST).any():
            return self.race
        return Race(replace(self.race.chain, finished=self.graph.is_over))

    @cached_property
    def uses(self) -> Floats:
        """Of each edge: in a game, or for each roll of an endless one."""
        graph = self.graph
        visits = (
            long_run(graph, self.start).lasting if self.game.endless else self.to_the_end.visits(self.start)
        )
        return visits[graph.source] * graph.chance

    @cached_property
    def endings(self) -> Floats:
        """The chance of finishing in each node."""
        graph = self.graph
        return np.bincount(graph.target, self.uses, graph.nodes) * (graph.kind == FINISHED)

    def whereabouts(self) -> Whereabouts:
        assert self.question.after
        return whereabouts(self.question, places_after(self.graph, self.start, *self.question.after))

    def likeliest_game(self) -> LikeliestGame:
        return likeliest_game(self.graph, self.start)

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
        tally = Tally(self.graph, self.question.merge_holds)
        board = tally.board(tally.sums(self.uses, 1))
        return replace(board, clipped=clipped_in_the_long_run(self.graph) or None)

    def clipping_only(self, basis: str = "per game") -> Board:
        if all(counter.is_reward for counter in self.game.rules.counters):
            return Board()
        return Board(clipped=clipped_in_a_race(self.graph, self.to_the_end, basis) or None)

    def race_board(self, targets: Sequence[Target]) -> Board:
        graph, race = self.graph, self.to_the_end
        ended = graph.kind == FINISHED
        counters = {
            counter.name: counter_odds(graph.counters[ended, number], self.endings[ended])
            for number, counter in enumerate(self.game.rules.counters)
            if not counter.is_reward and ended.any()
        }
        if race.may_be_trapped[self.start] or self.game.rules.pieces:
            return replace(self.clipping_only(), counters=FrozenDict(counters) or None)
        tally = Tally(graph, self.question.merge_holds)
        named = [target.places[0] for target in targets if len(target.places) == 1]
        places = range(tally.places) if race.size <= limits.HIT_STATES else tally.shown[named].tolist()
        hits = hit_chances(race, self.start, arrivals(graph, tally.shown), places) if places else {}
        board = tally.board(
            tally.sums(self.uses, 1), seat=self.question.seats[0], hits=hits, counters=counters
        )
        return replace(board, clipped=self.clipping_only().clipped)

    def reach(self, number: int, value: int) -> Reach:
        graph, counter = self.graph, self.game.rules.counters[number]
        if number not in graph.program.counters_read:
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


def blank_odds(question: Question, fractions: bool) -> Odds:
    odds = Odds(
        method="exact",
        game=question.game.name,
        players=question.players,
        start=question.start,
        assumptions=tuple(question.assumptions(exact=True)),
    )
    is_solo_race = question.is_plain_race and question.players == 1 and not question.game.endless
    if question.mean_only and not is_solo_race:
        odds = assuming(odds, "only a solo race's mean can be had alone, so nothing is left out")
    if fractions and (question.game.endless or question.players > 1):
        return assuming(odds, "fractions are given only for the length of a solo game")
    return odds


def saying_which_games(odds: Odds) -> Odds:
    if odds.lost:
        return assuming(odds, "lengths are those of the games that are won")
    if odds.finish != 1:
        return assuming(odds, "some games never finish; lengths are those of the games that do")
    return odds


def with_doubts(odds: Odds, rounds: Series, guessed: bool, far: Search | None) -> Odds:
    """Say which games the lengths leave out, and drop what rests on a guessed tail."""
    odds = saying_which_games(odds)
    if guessed:
        but = ", except quantiles" if far else ""
        odds = assuming(
            odds, f"games are too long to follow to the end; figures past that point are null{but}"
        )
        if odds.unusual and odds.unusual.rounds > len(rounds.head):
            return replace(odds, unusual=None)
    return odds


def assuming(odds: Odds, sentence: str) -> Odds:
    return replace(odds, assumptions=(*odds.assumptions, sentence))
