"""A game set up for direct play: the arrays that the kernels read, and the calls that fill in theirs."""

from __future__ import annotations

import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from boardodds import limits
from boardodds.best.play import best_play
from boardodds.errors import GameError
from boardodds.figures.question import Question
from boardodds.graph.keys import empty_keys
from boardodds.graph.picks import Chooser, Picker, no_picker
from boardodds.rules import events as event
from boardodds.rules.compiled import FIELDS, Machine, machine_for, needs_room
from boardodds.rules.machine.rules import NONE
from boardodds.rules.machine.table import Table
from boardodds.rules.memory import Memory
from boardodds.simulation.chunks import GO_ON, Stop
from boardodds.simulation.dealer import Array, Decks, another_dealer, dealer_for
from boardodds.simulation.direct import kernels
from boardodds.simulation.direct.census import Counts, empty_census
from boardodds.simulation.direct.kernels import Games, Opening, Streams
from boardodds.simulation.direct.traps import Search, search_for
from boardodds.simulation.direct.watching import PROGRESS, Layout, Watch
from boardodds.simulation.kernels import STALLED_STEPS

T = TypeVar("T")
_FIRST_ROOM = 256 * event.WIDTH
_OF_PLACES = (event.ARRIVE, event.TRANSIT, event.JUMP, event.HOLD, event.BLOCKED)
_EVERY_ROUND_TO, _LAST_MARK = 50, 5_000


class Column(NamedTuple):
    """One seat's counter."""

    counter: int
    seat: int | None  # from 0; None if the table shares it


def columns_of(question: Question) -> list[Column]:
    return [
        Column(number, seat)
        for number, counter in enumerate(question.game.rules.counters)
        for seat in ([None] if counter.shared else range(question.players))
    ]


@dataclass(frozen=True)
class Midway:
    """A game under way, to be played on."""

    table: Table  # of the question's program, waiting for anything
    outcome: int = NONE  # what ends that wait in every game, if it is not left to the dealer and the policies
    decks: Decks | None = None  # as they lie, if not whole


@dataclass(frozen=True)
class Watched:
    """What was seen in games that were watched closely. See `Watch`."""

    counts: Counts
    going: Array
    leader_wins: Array
    by_round: Array
    lead_changes: Array
    longest_turn: Array
    has_standings: bool  # after each round


class _NoRoomError(Exception):
    """One step had more events than the machine could hold."""


class DirectPlayer:
    """Any number of threads may share one."""

    def __init__(self, question: Question) -> None:
        self.question, self.game = question, question.game
        self.program = program = question.program()
        self.dealer, self.keys = dealer_for(self.game.rules), empty_keys(Memory(program, ()).by_wait)
        self.columns = columns_of(question)
        rules, cells = program.rules, [program.cells_of(counter, seat or 0) for counter, seat in self.columns]
        self.layout = Layout(
            *(rules.players, rules.pieces, rules.misses, rules.status, rules.paid),
            *(rules.standings, rules.winners),
            first_milestone=np.array(rules.first_milestone, np.int64),
            first_card=np.array(rules.first_card, np.int64),
            columns=np.array([(c.start, c.stop, c.step) for c in cells], np.int64).reshape(-1, 3),
        )
        self.has_places = question.players == 1 or self.game.endless
        self.marks = _marks(0 if self.game.endless else self.game.rules.rounds or _LAST_MARK)
        self._room, self._thread = _FIRST_ROOM, threading.local()
        self._picker()  # solved and compiled now, before any other thread starts
        self._search()

    def column_of(self, counter: int) -> int:
        """The first seat's."""
        return [column.counter for column in self.columns].index(counter)

    def play(
        self,
        seed: int,
        games: range,
        max_turns: int | Array,
        stop: Stop = GO_ON,
        *,
        midway: Midway | None = None,
        max_rolls: int = -1,
        plays_on: bool = False,
        logged_turns: int = 0,
    ) -> Games:
        """Play some numbered games. `max_turns` may be given for each."""

        def play(room: int) -> Games:
            played = self._games(len(games), max_turns, max_rolls, plays_on, logged_turns)
            self._play_games(seed, games, played, self._watch(room), room, stop, midway)
            return played

        return self._with_room(play)

    def watch(
        self, seed: int, games: range, max_turns: int | Array, stop: Stop = GO_ON, by_round: int = 0
    ) -> tuple[Games, Watched]:
        """Play them, and note every step. The first `by_round` have their counters noted round by round."""

        def play(room: int, keeps_score: bool) -> tuple[Games, Watched]:
            played, watch = self._games(len(games), max_turns), self._watch(room, len(games), by_round)
            counts = self._play_games(seed, games, played, watch, room, stop, keeps_score=keeps_score)
            seen = (watch.going, watch.leader_wins, watch.by_round, watch.lead_changes, watch.longest_turn)
            return played, Watched(counts, *seen, keeps_score)

        if self.question.players > 1:
            with suppress(GameError):  # a `score` need make sense only once the game is over
                return self._with_room(partial(play, keeps_score=True))
        return self._with_room(partial(play, keeps_score=False))

    def play_streams(
        self,
        seed: int,
        first: int,
        rolls: Sequence[int],
        burn_in: int,
        stop: Stop = GO_ON,
        *,
        watched: bool = False,
        logged_turns: int = 0,
        logged_rolls: int = 0,
        every: int = 1,
    ) -> tuple[Streams, Counts]:
        """Play some numbered streams of an endless game, of so many `rolls` each."""

        def play(room: int) -> tuple[Streams, Counts]:
            roll_log = np.zeros((logged_rolls, 5 + len(self.columns)), np.int64)
            streams = Streams(
                burn_in,
                np.array(rolls, np.int64),
                self._clips(),
                self._turn_log(logged_turns),
                every,
                roll_log,
            )
            watch, progress = self._watch(room, len(rolls) if watched else 0), np.zeros(1, PROGRESS)
            machine = self._machine(watch, room)
            table = machine, self.layout, another_dealer(self.dealer), self._opening(machine, seed, first)
            return streams, self._run(
                lambda watch: kernels.play_streams(*table, streams, progress, stop, watch), machine, watch
            )

        return self._with_room(play)

    def _with_room(self, play: Callable[[int], T]) -> T:
        while True:
            room = self._room
            try:
                return play(room)
            except _NoRoomError:
                self._room = 8 * room

    def _play_games(
        self,
        seed: int,
        numbers: range,
        games: Games,
        watch: Watch,
        room: int,
        stop: Stop,
        midway: Midway | None = None,
        keeps_score: bool = False,
    ) -> Counts:
        machine, search, progress = self._machine(watch, room), self._search(), np.zeros(1, PROGRESS)
        machine.table["keeps_score"] = keeps_score
        opening = self._opening(machine, seed, numbers.start, midway)
        table = machine, self.layout, another_dealer(self.dealer), opening
        return self._run(
            lambda watch: kernels.play_games(*table, games, search, progress, stop, watch, self._picker()),
            machine,
            watch,
        )

    def _search(self) -> Search:
        if not hasattr(self._thread, "search"):
            self._thread.search = search_for(
                self.keys, machine_for(self.program, self.question.seats, room=0)
            )
        return cast(Search, self._thread.search)

    def _chooser(self) -> Chooser:
        if not hasattr(self._thread, "chooser"):
            self._thread.chooser = best_play(self.question)
        return cast(Chooser, self._thread.chooser)

    def _picker(self) -> Picker:
        return self._chooser().picker if self.question.needs_best_play else no_picker(self.question.players)

    def _run(self, kernel: Callable[[Watch], int], machine: Machine, watch: Watch) -> Counts:
        """Call a kernel, and help it on until it is done."""
        counts = Counts()
        while (why := kernel(watch)) != kernels.DONE:
            if why == kernels.CENSUS_FULL:
                counts = counts.plus(watch.census)
                larger = empty_census(self._step_keys(len(machine.events)), 2 * len(watch.census.keys))
                watch = watch._replace(census=larger)
            elif why == kernels.UNSOLVED:
                self._chooser().learn(machine)
            elif why == kernels.STALLED:
                raise GameError(
                    f"this game is endless, but no roll came to rest in {STALLED_STEPS:,} draws, choices "
                    "and missed turns",
                    "Let every hold release its token, and every card or option leave it at rest.",
                )
            elif needs_room(self.program, machine):
                raise _NoRoomError
        return counts.plus(watch.census) if watch.is_on else counts

    def _machine(self, watch: Watch, room: int) -> Machine:
        noted: Collection[int] = (event.CLIPPED,)
        if watch.is_on:
            noted = (*noted, event.COUNTER, *(_OF_PLACES if self.has_places else ()))
        if watch.is_on and any(choice.options for choice in self.game.rules.choices):
            noted = (*noted, event.OPEN, event.CHOSE)
        return machine_for(self.program, self.question.seats, noted, room=room)

    def _opening(self, machine: Machine, seed: int, first: int, midway: Midway | None = None) -> Opening:
        words = machine.words.copy()
        if midway is None:
            return Opening(seed, first, words, self.dealer.decks, NONE)
        fields = FIELDS[: FIELDS.index("cells")]
        words[: len(fields)] = [vars(midway.table)[name] for name in fields]
        words[len(FIELDS) :] = midway.table.cells
        return Opening(seed, first, words, midway.decks or self.dealer.decks, int(midway.outcome))

    def _games(
        self, count: int, max_turns: Any, max_rolls: int = -1, plays_on: bool = False, logged_turns: int = 0
    ) -> Games:
        turns, rolls, rounds = np.zeros((3, count), np.int64)
        followed = np.array([self.column_of(counter) for counter, _ in self.question.reach], np.int64)
        return Games(
            max_turns=np.zeros(count, np.int64) + max_turns,
            max_rolls=max_rolls,
            plays_on=plays_on,
            turns=turns,
            rolls=rolls,
            rounds=rounds,
            outcome=np.zeros(count, np.uint8),
            winners=np.zeros(count, np.int32),
            out=np.zeros(count, np.int32),
            standings=np.zeros((count, self.question.players), np.int64),
            final=np.zeros((count, len(self.columns)), np.int64),
            followed=followed,
            peak=np.full((count, len(followed)), -limits.INT64 - 1, np.int64),
            last_places=np.zeros((count, self.layout.pieces), np.int32),
            clips=self._clips(),
            turn_log=self._turn_log(logged_turns),
        )

    def _clips(self) -> Array:
        return np.zeros((2 * len(self.game.rules.counters), 2), np.int64)

    def _turn_log(self, turns: int) -> Array:
        return np.zeros((turns, 3 + self.layout.pieces), np.int32)

    def _watch(self, room: int, games: int = 0, by_round: int = 0) -> Watch:
        """For so many games. With none, it is off."""
        rules, marks = self.program.rules, len(self.marks)
        counts_hits = games and self.has_places and not self.game.endless
        return Watch(
            is_on=games > 0,
            census=empty_census(self._step_keys(room)),
            last_visit=np.full(len(self.game.places) if counts_hits else 0, -1, np.int64),
            paid=np.zeros(rules.tracks * rules.players, np.int64),
            marks=self.marks,
            leaders=np.zeros(marks, np.int64),
            going=np.zeros(marks, np.int64),
            leader_wins=np.zeros(marks),
            by_round=np.zeros((min(by_round, games), marks, len(self.columns)), np.int64),
            lead_changes=np.zeros(games, np.int64),
            longest_turn=np.zeros(games, np.int64),
        )

    def _step_keys(self, room: int) -> int:
        """One for each event and milestone, and for the throw or card, the rest and the turn."""
        return room // event.WIDTH + len(self.game.rules.milestones) + 3


def _marks(last: int) -> Array:
    """The start, every one of the first rounds, and then fewer and fewer."""
    rounds = [0]
    while rounds[-1] < last:
        rounds.append(min(rounds[-1] + max(2 * rounds[-1] // _EVERY_ROUND_TO, 1), last))
    return np.array(rounds, np.int64)
