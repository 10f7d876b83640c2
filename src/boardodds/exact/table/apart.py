"""Seats that cannot affect each other. Each is followed alone, and the ending ties their journeys together.

A game ends in one of several ways: with a first finish by one seat in one round, or with none. Given the way,
the seats are independent, so its chance is a product. Arrays by turn begin at 0, before any is taken.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
from numpy.polynomial.legendre import leggauss
from numpy.polynomial.polynomial import polyadd, polymul

from boardodds.exact.seats import independent
from boardodds.exact.table.cells import standings, statuses
from boardodds.exact.table.ending import Duration, Ending
from boardodds.exact.table.history import MOST_ENTRIES, History, Reading
from boardodds.exact.table.turns import Turns
from boardodds.figures.spread import spread
from boardodds.graph.graph import Floats, Ints
from boardodds.rules.machine.table import FINISHED_FIRST, OUT, PLAYING

_MOST_PRODUCTS = 2e10


class Lot(NamedTuple):
    """A seat's chances, as rows × values, by what has become of it."""

    finished: Floats
    playing: Floats
    out: Floats

    @property
    def whole(self) -> Floats:
        return self.finished + self.playing + self.out

    @property
    def mass(self) -> Floats:
        return np.asarray(self.whole.sum(axis=1))


class Journey(History):
    """Of a lone seat, whose rounds are its turns."""

    @cached_property
    def status(self) -> Ints:
        return statuses(self.turns, self.states)[:, 0]

    def lot(self, length: int, columns: Ints, width: int) -> Lot:
        """After each turn: finishing just then, still playing, and being out by then."""
        parts = np.zeros((3, length, width))
        for part, status in zip(parts, (FINISHED_FIRST, PLAYING, OUT), strict=True):
            part[: self.length] = self.of_values(self.status == status, columns, width)
        cut_off = (self.status == PLAYING) & self.turns.is_over[self.states]
        parts[1, self.length - 1] = self.of_values(cut_off, columns, width)[-1]  # any other is a remnant
        return Lot(parts[0], parts[1], np.cumsum(parts[2], axis=0))

    def visits(self, gets_turn: Floats) -> Floats:
        """The mean visits to each state, given the chance that the game lasts until each turn."""
        begun = np.zeros(self.turns.states)
        begun[self.states] = gets_turn[: self.length - 1] @ self.chances[:-1]
        stride = self.turns.round
        return stride.resolvent.visits(begun) if stride.within.nnz else begun


class Apart:
    def __init__(self, journeys: Sequence[Journey]) -> None:
        self.journeys, self.players = journeys, len(journeys)
        self.rules = journeys[0].turns.graph.game.rules
        self.length = max(journey.length for journey in journeys)

    @classmethod
    def of(cls, seats: Sequence[Turns]) -> Apart | None:
        """None if some seat may play for ever, or for too long."""
        if not all(turns.surely_ends for turns in seats):
            return None
        followed = {turns: Journey(turns) for turns in dict.fromkeys(seats)}
        is_complete = all(journey.is_complete for journey in followed.values())
        return cls([followed[turns] for turns in seats]) if is_complete else None

    def lots(self, reading: Reading) -> tuple[Ints, list[Lot]] | None:
        """The values that a number takes, and each seat's chances of them. None if they are too many."""
        read = {
            journey: reading(journey.turns, journey.states)[:, 0] for journey in dict.fromkeys(self.journeys)
        }
        values = np.unique(np.concatenate(list(read.values())))
        if len(values) * self.length * self.players > MOST_ENTRIES:
            return None
        lots = {j: j.lot(self.length, np.searchsorted(values, own), len(values)) for j, own in read.items()}
        return values, [lots[journey] for journey in self.journeys]

    @cached_property
    def fates(self) -> list[Lot]:
        """With one value."""
        return [journey.lot(self.length, np.zeros_like(journey.states), 1) for journey in self.journeys]

    def ways(self, lots: Sequence[Lot], ends: str) -> Iterator[list[Lot]]:
        """Each seat's lot as the game ends. There is a row for each round, or in the last way, only one."""
        nothing = np.zeros_like(lots[0].out[1:])
        for first in range(self.players) if ends != "all" else ():
            before = [Lot(nothing, lot.playing[1:], lot.out[1:]) for lot in lots[:first]]
            if ends == "first":
                after = [Lot(nothing, lot.playing[:-1], lot.out[:-1]) for lot in lots[first + 1 :]]
            else:
                after = [Lot(*(part[1:] for part in lot)) for lot in lots[first + 1 :]]
            yield [*before, Lot(lots[first].finished[1:], nothing, nothing), *after]
        finished = [lot.finished.sum(axis=0)[None] if ends == "all" else nothing[:1] for lot in lots]
        yield [Lot(done, lot.playing[-1:], lot.out[-1:]) for done, lot in zip(finished, lots, strict=True)]

    def at_the_end(self, lots: Sequence[Lot]) -> Floats:
        """Seats × values."""
        found = np.zeros((self.players, lots[0].out.shape[1]))
        for way in self.ways(lots, self.rules.ends):
            for seat, rivals in enumerate(of_the_others([lot.mass for lot in way])):
                found[seat] += rivals @ way[seat].whole
        return found

    def by_round(self, lots: Sequence[Lot]) -> Floats:
        """Seats × rounds × values. A game that is over keeps its last value."""
        found = np.array([lot.playing + lot.out for lot in lots])
        if self.rules.ends == "all":
            return found + np.cumsum([lot.finished for lot in lots], axis=1)
        found *= np.array(of_the_others(list(self.unfinished)))[:, :, None]
        for way in islice(self.ways(lots, self.rules.ends), self.players):
            for seat, rivals in enumerate(of_the_others([lot.mass for lot in way])):
                found[seat, 1:] += np.cumsum(rivals[:, None] * way[seat].whole, axis=0)
        return found

    @property
    def going(self) -> Floats:
        """After each round: the chance that the game goes on."""
        playing = np.array([fate.playing[:, 0] for fate in self.fates])
        return np.asarray(self.unfinished.prod(axis=0) - (self.unfinished - playing).prod(axis=0))

    @cached_property
    def unfinished(self) -> Floats:
        """Seats × turns: the chance that the seat has not ended the game by finishing."""
        if self.rules.ends == "all":
            return np.ones((self.players, self.length))
        return np.array([(fate.playing + fate.out)[:, 0] for fate in self.fates])

    @cached_property
    def gets_turn(self) -> Floats:
        """Seats × rounds from 1: the chance that no rival ends the game before the seat's turn."""
        earlier = self.unfinished[:, 1:] if self.rules.ends == "first" else self.unfinished[:, :-1]
        later = self.unfinished[:, :-1]
        return np.array([earlier[:n].prod(axis=0) * later[n + 1 :].prod(axis=0) for n in range(self.players)])

    def ending(self) -> Ending | None:
        """None if it would take too long."""
        rules, scores = self.rules, []
        if rules.lose and rules.ends != "all" and self.length**3 * self.players**2 > _MOST_PRODUCTS:
            return None
        if not rules.score:
            seats = self._shares(self.fates, "round" if rules.ends == "round" else "first")
        elif scored := self.lots(standings):
            seats = self._shares(scored[1], rules.ends)
            scores = [spread(scored[0], chances) for chances in self.at_the_end(scored[1])]
        else:
            return None
        may_fail = all(self._fails(journey) for journey in self.journeys)
        finish = min(float(seats.sum()), 1.0) if may_fail else 1.0
        if not finish:
            return Ending(0.0, 1.0, seats, None, tuple(scores))
        rounds, turns = self._when_all_are_done() if rules.ends == "all" else self._when_one_finishes()
        duration = Duration.listed(rounds[1:], turns[1:], None if may_fail else self._mean_rolls())
        return Ending(finish, 1.0, seats, duration, tuple(scores))

    def _fails(self, journey: Journey) -> bool:
        return bool((journey.turns.is_over & ~journey.turns.chain.finished).any())

    def _contends(self, lot: Lot) -> tuple[Floats, Floats]:
        """The chances of being among those who may win, and of not being."""
        if self.rules.score:
            return lot.finished + lot.playing, lot.out
        return lot.finished, lot.playing + lot.out

    def _shares(self, lots: Sequence[Lot], ends: str) -> Floats:
        """Equals draw lots: a seat that draws x from 0 to 1 beats each equal with chance x."""
        points, weights = leggauss(self.players // 2 + 1)
        shares = np.zeros(self.players)
        for way in self.ways(lots, ends):
            equal, fails = zip(*map(self._contends, way), strict=True)
            below = [
                np.pad(np.cumsum(own, axis=1), ((0, 0), (1, 0)))[:, :-1] + failed.sum(axis=1, keepdims=True)
                for own, failed in zip(equal, fails, strict=True)
            ]
            for x, weight in zip((points + 1) / 2, weights / 2, strict=True):
                beaten = of_the_others([less + x * own for less, own in zip(below, equal, strict=True)])
                shares += [weight * np.vdot(own, rivals) for own, rivals in zip(equal, beaten, strict=True)]
        return shares

    def _when_one_finishes(self) -> tuple[Floats, Floats]:
        """The chances of a win after so many rounds, and turns. Polynomials count the turns not taken."""
        rounds, turns = np.zeros(self.length), np.zeros((self.length - 1) * self.players + 1)
        goes_out = [np.diff(fate.out[:, 0], prepend=0) for fate in self.fates]

        def unfinished(seat: int, round: int) -> Floats:
            return polyadd(goes_out[seat][round::-1], self.fates[seat].playing[round])

        def add(round: int, chances: Floats) -> None:
            rounds[round] += chances.sum()
            turns[round * self.players - np.arange(len(chances))] += chances

        for round in range(1, self.length):
            goes_on: Any = np.ones(1)
            decided: Any = np.zeros(1)
            for seat, fate in enumerate(self.fates):
                waits, finishes = unfinished(seat, round), fate.finished[round]
                if self.rules.ends == "first":
                    too_late = np.r_[0, unfinished(seat, round - 1)]
                else:
                    too_late = polyadd(waits, finishes)
                decided = polyadd(polymul(decided, too_late), polymul(goes_on, finishes))
                goes_on = polymul(goes_on, waits)
            add(round, decided)
        if self.rules.score:
            last = [(fate.playing[-1], out[::-1]) for fate, out in zip(self.fates, goes_out, strict=True)]
            add(self.length - 1, _with_a_contender(last, polyadd, polymul))
        return rounds, turns

    def _when_all_are_done(self) -> tuple[Floats, Floats]:
        stops = []
        for fate in self.fates:
            cut_off = np.zeros(self.length)
            cut_off[-1] = fate.playing[-1, 0]
            stops.append(
                self._contends(Lot(fate.finished[:, 0], cut_off, np.diff(fate.out[:, 0], prepend=0)))
            )
        by_then = _with_a_contender([(np.cumsum(a), np.cumsum(b)) for a, b in stops], np.add, np.multiply)
        return np.maximum(np.diff(by_then, prepend=0), 0), _with_a_contender(stops, polyadd, polymul)

    def _mean_rolls(self) -> float:
        seats = zip(self.journeys, self.gets_turn, strict=True)
        return sum(float(journey.visits(gets) @ journey.turns.chain.throws) for journey, gets in seats)


def ending_apart(seats: Sequence[Turns]) -> Ending | None:
    """None if only the whole table's graph can tell."""
    rules = seats[0].graph.game.rules
    if rules.has_endings:
        apart = Apart.of(seats)
        return apart.ending() if apart else None
    if (outcome := independent([(turns.to_a_win, turns.start) for turns in seats])) is None:
        return Ending(0.0, 0.0, np.zeros(len(seats)), None)
    fewest_rounds = math.ceil(outcome.shortest / len(seats))
    duration = Duration(outcome.rounds, outcome.turns, fewest_rounds, outcome.shortest, outcome.rolls)
    return Ending(outcome.finish, outcome.finish, np.array([wins.total() for wins in outcome.wins]), duration)


def of_the_others(factors: Sequence[Floats]) -> list[Floats]:
    """For each seat, the product of its rivals' factors."""
    earlier, later = [np.ones_like(factors[0])], [np.ones_like(factors[0])]
    for first, last in zip(factors[:-1], factors[:0:-1], strict=True):
        earlier.append(earlier[-1] * first)
        later.insert(0, later[0] * last)
    return [before * after for before, after in zip(earlier, later, strict=True)]


def _with_a_contender(seats: Sequence[tuple[Floats, Floats]], plus: Any, times: Any) -> Floats:
    """The product over the seats of (contends + fails), less the term in which all fail."""
    some, none = seats[0]
    for contends, fails in seats[1:]:
        some, none = plus(times(some, plus(contends, fails)), times(none, contends)), times(none, fails)
    return some
