"""The exact course of a game. What would take more than a few seconds is left out."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.exact.table.apart import Apart
from boardodds.exact.table.cells import counter_values, milestones_paid
from boardodds.exact.table.drama import drama, longest_turn
from boardodds.exact.table.graphs import Graphs
from boardodds.exact.table.history import History, Reading
from boardodds.exact.table.ledger import Ledger
from boardodds.exact.table.turns import Turns
from boardodds.figures.counters import counter_at_start
from boardodds.figures.course import measure_of_lead, milestones
from boardodds.figures.spread import by_round, spread
from boardodds.graph.graph import Floats, Graph, Ints
from boardodds.results.course import ByRound, Course, Drama, MilestoneOdds, SeatCounter, Spread
from boardodds.rules import events as event
from boardodds.rules.program import Seat

_EVERY_ROUND = 50
_THINNING = 1.05
_RARE = 1e-6  # rounds are shown until no more than this share of games is still going


def course_of(table: Graphs, apart: Sequence[Graphs] = (), follow_the_table: bool = True) -> Course:
    """`apart` has each seat's graphs, if no seat can affect another."""
    course = Course()
    with table.question.game.locating(), suppress(LimitError):
        together = _Together(table)
        if table.question.game.endless:
            return _per_roll(apart or [table])
        if apart:
            course = _Apart(apart).course()
        elif follow_the_table:
            course = together.course()
        if follow_the_table:
            course = replace(course, drama=together.drama())
    return course


def table_edges(tokens: Sequence[Graph]) -> int:
    """About how many the table's graph has, from each seat's own."""
    heads = [len(np.unique(graph.target[graph.turn_over])) + 1 for graph in tokens]
    return sum(graph.edges * math.prod(heads) // own for graph, own in zip(tokens, heads, strict=True))


def _per_roll(seats: Sequence[Graphs]) -> Course:
    ledger = Ledger(seats[0].question.game, len(seats))
    for seat, graphs in enumerate(seats):
        ledger.add(graphs.in_full, graphs.token.uses, seat)
    return ledger.course()


class _Follower(ABC):
    """Counters and milestones, from chances round by round."""

    def __init__(self, graphs: Graphs, seats: Sequence[Seat]) -> None:
        self.game, self.seats, self.players = graphs.question.game, seats, len(seats)
        self.rules, self.read = self.game.rules, graphs.program.counters_read
        self.has_events = bool(self.rules.counters) or self.rules.has_options

    @abstractmethod
    def by_round(self, reading: Reading) -> tuple[Ints, Floats] | None:
        """The values, and their chances as seats × rounds × values."""

    @abstractmethod
    def at_end(self, reading: Reading) -> list[Spread | None]:
        """For each seat, over the games that end."""

    @abstractmethod
    def gains(self, number: int) -> Floats:
        """Seats × rounds from 1: the mean added to a counter."""

    def figures(self, ledger: Ledger | None, going: Floats, is_complete: bool) -> Course:
        """`going` is the chance that the game goes on after each round."""
        course = ledger.course() if ledger else Course()
        counters = tuple(
            own for number in range(len(self.rules.counters)) for own in self._counter(number, ledger, going)
        )
        return replace(
            course, seat_counters=counters or None, milestones=self._milestones() if is_complete else None
        )

    def _counter(self, number: int, ledger: Ledger | None, going: Floats) -> Iterator[SeatCounter]:
        counter, rounds = self.rules.counters[number], _rounds_shown(going)
        courses: list[ByRound | None] = [None] * self.players
        if number in self.read:
            reading = partial(counter_values, counter=number)
            ends = self.at_end(reading)
            if followed := self.by_round(reading):
                values, chances = followed
                courses = [by_round(rounds, [(values, own[n]) for n in rounds]) for own in chances]
        elif ledger:
            starts = [counter_at_start(self.game, seat, number) for seat in self.seats]
            net, gains = ledger.net[number], self.gains(number)
            if counter.shared:
                net, gains = net.sum(keepdims=True), gains.sum(axis=0, keepdims=True)
            ends = [Spread(mean=float(start + gained)) for start, gained in zip(starts, net, strict=False)]
            means = (
                start + np.r_[0, np.cumsum(own)][rounds] for start, own in zip(starts, gains, strict=False)
            )
            courses = [ByRound(rounds=tuple(rounds), mean=tuple(own.tolist())) for own in means]
        else:
            return
        for seat in range(1 if counter.shared else self.players):
            whose = None if counter.shared else seat + 1
            yield SeatCounter(counter=counter.name, seat=whose, at_end=ends[seat], by_round=courses[seat])

    def _milestones(self) -> tuple[MilestoneOdds, ...] | None:
        counters = [milestone.counter for milestone in self.rules.milestones]
        shares, rounds = [], []
        for track, counter in enumerate(dict.fromkeys(counters)):
            if (followed := self.by_round(partial(milestones_paid, track=track))) is None:
                return None
            paid, chances = followed[0], followed[1].mean(axis=0)
            for earlier in range(counters.count(counter)):
                by_then = chances @ (paid > earlier)
                just_then = np.diff(by_then)
                shares.append(float(by_then[-1]))
                rounds.append(
                    spread(np.arange(1, len(by_then)), just_then * (just_then > 1e-14 * by_then[-1]))
                )
        return milestones(self.game, shares, rounds)


class _Together(_Follower):
    def __init__(self, graphs: Graphs) -> None:
        super().__init__(graphs, graphs.question.seats)
        self.graphs = graphs

    @cached_property
    def history(self) -> History | None:
        graphs = self.graphs
        has_rewards = len(self.read) < len(self.rules.counters)
        turns = Turns.of(graphs.in_full) if has_rewards and graphs.is_small else graphs.turns
        steps = len(turns.chain.source) * (self.players if turns.folded else 1)
        return History(turns.seated) if steps <= limits.FOLLOWED_STEPS else None

    def course(self) -> Course:
        if not self.has_events or (not self.rules.counters and not self.graphs.is_small):
            return Course()
        ledger, graphs = None, self.graphs
        if graphs.is_small and not graphs.token.to_the_end.may_be_trapped[graphs.token.start]:
            ledger = Ledger(self.game, self.players)
            ledger.add(graphs.in_full, graphs.token.uses)
        if not self.rules.counters or not self.history:
            return ledger.course() if ledger else Course()
        return self.figures(ledger, self.history.going, self.history.is_complete)

    def drama(self) -> Drama | None:
        if self.players > 1:
            return drama(self.history, _rounds_shown(self.history.going)) if self.history else None
        turns = self.graphs.turns
        longest = longest_turn(turns.graph) if self.graphs.is_small and turns.surely_ends else None
        return Drama(by=measure_of_lead(self.game), longest_turn=longest) if longest else None

    def by_round(self, reading: Reading) -> tuple[Ints, Floats] | None:
        assert self.history
        return self.history.by_round(reading)

    def at_end(self, reading: Reading) -> list[Spread | None]:
        assert self.history
        turns = self.history.turns
        states = np.flatnonzero(turns.endings)
        return [spread(own, turns.endings[states]) for own in reading(turns, states).T]

    def gains(self, number: int) -> Floats:
        assert self.history
        return _gains(self.history, self.steps, number)

    @cached_property
    def steps(self) -> Turns:
        return Turns.step_by_step(self.graphs.in_full)


class _Apart(_Follower):
    def __init__(self, seats: Sequence[Graphs]) -> None:
        super().__init__(seats[0], [graphs.question.seats[0] for graphs in seats])
        self.graphs = seats
        self.read = frozenset.intersection(*(graphs.program.counters_read for graphs in seats))

    @cached_property
    def apart(self) -> Apart | None:
        if not self.has_events or not all(graphs.is_small for graphs in self.graphs):
            return None
        steps = {graphs: Turns.step_by_step(graphs.in_full) for graphs in set(self.graphs)}
        return Apart.of([steps[graphs] for graphs in self.graphs])

    def course(self) -> Course:
        if not (apart := self.apart):
            return Course()
        ledger = Ledger(self.game, self.players)
        for seat, (journey, gets_turn) in enumerate(zip(apart.journeys, apart.gets_turn, strict=True)):
            graph = journey.turns.graph
            ledger.add(graph, journey.visits(gets_turn)[graph.source] * graph.chance, seat)
        return self.figures(ledger, apart.going, True)

    def by_round(self, reading: Reading) -> tuple[Ints, Floats] | None:
        assert self.apart
        read = self.apart.lots(reading)
        return (read[0], self.apart.by_round(read[1])) if read else None

    def at_end(self, reading: Reading) -> list[Spread | None]:
        assert self.apart
        if not (read := self.apart.lots(reading)):
            return [None] * self.players
        return [spread(read[0], chances) for chances in self.apart.at_the_end(read[1])]

    def gains(self, number: int) -> Floats:
        assert self.apart
        gains = np.zeros_like(self.apart.gets_turn)
        for own, journey in zip(gains, self.apart.journeys, strict=True):
            own[: journey.length - 1] = _gains(journey, journey.turns, number)[0]
        return gains * self.apart.gets_turn


def _gains(history: History, steps: Turns, number: int) -> Floats:
    """Seats × rounds from 1. `steps` goes edge by edge through the history's graph."""
    graph, nodes = steps.graph, history.turns.node[history.states]
    edges, amounts, seats, _ = graph.events_in_full(event.COUNTER + number)
    found = []
    for seat in range(steps.players):
        means = graph.chance[edges] * amounts * (seats == seat)
        gained, lost = (
            steps.round.gather(
                np.bincount(graph.source[edges], np.maximum(side, 0), graph.nodes).astype(float)
            )
            for side in (means, -means)
        )
        found.append((history.chances @ (gained - lost)[nodes])[:-1])
    return np.array(found)


def _rounds_shown(going: Floats) -> list[int]:
    last = int(np.argmax(going <= _RARE)) if (going <= _RARE).any() else len(going) - 1
    rounds = list(range(min(last, _EVERY_ROUND) + 1))
    while rounds[-1] < last:
        rounds.append(min(math.ceil(rounds[-1] * _THINNING), last))
    return rounds
