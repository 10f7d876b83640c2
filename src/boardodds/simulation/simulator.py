"""A game set up for the kernels: the arrays that they read, and the calls that fill in theirs."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import GameError, LimitError
from boardodds.figures.arrivals import arrivals
from boardodds.figures.clipping import Clips
from boardodds.figures.question import Question
from boardodds.figures.tally import Tally
from boardodds.simulation import kernels
from boardodds.simulation.chunks import GO_ON, Stop
from boardodds.simulation.dealer import copied_decks, decks_of
from boardodds.simulation.kernels import Extras, Games, Streams
from boardodds.simulation.tables import Array, paths_of, rivals_of

_NO_EXTRAS = Extras(
    gain=np.zeros((0, 0)),
    final=np.zeros((0, 0)),
    peak=np.zeros((0, 0)),
    hit_games=0,
    first_arrival=np.zeros(0, np.int64),
    arrival=np.zeros(0, np.int32),
    last_hit=np.zeros(0, np.int64),
    hits=np.zeros(0, np.int64),
    last_place=np.zeros(0, np.int32),
    turn_places=np.zeros(0, np.int32),
    steps=np.zeros(0, np.int32),
)


def walkers_if_they_fit(question: Question, build: Callable[[], Simulator]) -> Simulator | None:
    """None where direct play must take over: one token's graph cannot serve, or is too large."""
    game, counters = question.game, question.game.rules.counters
    if not (question.follows_one_token if game.endless else question.is_plain_race):
        return None
    if any(counter.by_square for counter in counters) or question.seats[0].counters:
        return None  # the walkers begin each counter at its `start`
    program = question.program()
    if "round" in program.names_read or any(counters[n].max == limits.INT64 for n in program.counters_read):
        return None  # its graph may have no end
    try:
        return build()
    except LimitError:
        return None


class Simulator:
    def __init__(self, question: Question, stop_trapped: bool = True) -> None:
        self.question, self.game = question, question.game
        self.graph = graph = question.graph()
        self.rivals = rivals_of(graph)
        if self.game.endless or not stop_trapped:  # play on for as long as the token can roll
            self.rivals = self.rivals._replace(idle=graph.awaits_rescue, hopeless=graph.awaits_rescue)
        self.paths = paths_of(graph, self.rivals.idle | self.rivals.hopeless)
        self.decks = decks_of(self.game.rules)
        self.surely_finishes = bool(graph.can_finish.all())

    @cached_property
    def tally(self) -> Tally:
        return Tally(self.graph, self.question.merge_holds)

    @cached_property
    def clips(self) -> Clips:
        return Clips(self.graph)

    def play(
        self, seed: int, games: range, max_turns: int, stop: Stop = GO_ON, max_rolls: int = -1, **extras: Any
    ) -> Games:
        """Play some numbered games, noting what `extras` (fields of `Extras`) ask for."""
        starts = np.array(self.graph.starts, np.uint32)
        turns, rolls = np.zeros((2, len(games)), np.int64)
        outcome, uses = np.zeros(len(games), np.uint8), np.zeros(self.graph.edges, np.int64)
        played = Games(
            seed, games.start, max_turns, max_rolls, starts, starts.copy(), turns, rolls, outcome, uses
        )
        if extras or self.question.seats_meet or len(self.decks.pile) or max_rolls >= 0:
            kernels.race(
                self.paths, copied_decks(self.decks), self.rivals, played, _NO_EXTRAS._replace(**extras), stop
            )
        elif len(starts) > 1:
            kernels.race_apart(self.paths, self.rivals, played, stop)
        else:
            kernels.race_alone(self.paths, played, stop)
        return played

    def steps(self, seed: int, games: range, max_turns: int) -> tuple[Games, Array]:
        """The games, and the edge of each of their steps."""
        steps = np.zeros(int(self.play(seed, games, max_turns).uses.sum()), np.int32)
        return self.play(seed, games, max_turns, steps=steps), steps

    def counting_hits(self, games: int) -> dict[str, Any]:
        first_arrival, arrival = self._arrivals
        last_hit, hits = np.full(self.tally.places, -1, np.int64), np.zeros(self.tally.places, np.int64)
        return {
            "hit_games": games,
            "first_arrival": first_arrival,
            "arrival": arrival,
            "last_hit": last_hit,
            "hits": hits,
        }

    def following_counters(self, games: int) -> dict[str, Any]:
        final = np.tile([float(counter.start) for counter in self.game.rules.counters], (games, 1))
        return {"gain": self._gain, "final": final, "peak": final.copy()}

    @cached_property
    def _arrivals(self) -> tuple[Array, Array]:
        matrix = arrivals(self.graph, self.tally.shown)
        return matrix.indptr.astype(np.int64), matrix.indices.astype(np.int32)

    @cached_property
    def _gain(self) -> Array:
        graph = self.graph
        gain = graph.counters[graph.target].astype(float) - graph.counters[graph.source]
        for number, amounts in graph.rewards.items():
            gain[:, number] = amounts
        return gain

    def play_streams(
        self,
        seed: int,
        first: int,
        rolls: list[int],
        burn_in: int,
        stop: Stop = GO_ON,
        log: Array = _NO_EXTRAS.steps,
        starts: Array | None = None,
    ) -> Array:
        """Each edge's uses in some numbered streams of an endless game, of so many `rolls` each."""
        uses = np.zeros(self.graph.edges, np.int64)
        nodes = np.array(self.graph.starts[:1] if starts is None else starts, np.int64)
        streams = Streams(seed, first, nodes, burn_in, np.array(rolls, np.int64), uses, log)
        if not kernels.play_streams(self.paths, copied_decks(self.decks), streams, stop):
            cause = "a deck fell in an order in which a roll never comes to rest"
            raise GameError(cause, "Give it `mode: replace`, or change the cards that move.", path=("decks",))
        return uses

    def walk(self, seed: int, stream: int, rolls: int, burn_in: int) -> Array:
        """The edges of one stream's counted rolls."""
        log = np.zeros(self.play_streams(seed, stream, [rolls], burn_in).sum(), np.int32)
        self.play_streams(seed, stream, [rolls], burn_in, log=log)
        return log
