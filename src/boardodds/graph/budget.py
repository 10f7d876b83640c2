"""Refusing a graph that is too large, in seconds and not once memory is gone."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.graph.explorer import ListedStates
from boardodds.graph.graph import Ints
from boardodds.phrases import phrase
from boardodds.rules.memory import Memory
from boardodds.rules.stepper import State
from boardodds.watching import Tell

EXPLORING = "Finding the game's states"
_EDGES_BETWEEN_REPORTS = 2_000
_FIRST_LOOK = 100_000  # edges
_SHORT_TRIAL = 50_000
BYTES_PER_STATE = 250  # on average, once packed
_TRIAL_WORDS = 20_000_000  # that the states may hold in Python


class _Spread(NamedTuple):
    """How many values one part of the state has taken, and how many it could."""

    seen: int
    possible: float


class Budget:
    """Counts states and edges. Where a forecast is sound, it makes one after a trial in Python.

    That is for one token with no choices and no unbounded counter, unless the limit has been raised.
    """

    def __init__(self, memory: Memory, states: Sequence[State], max_states: int, tell: Tell) -> None:
        self.memory, self.states, self.program = memory, states, memory.program
        self.max_states, self.tell, self.next_report = max_states, tell, _EDGES_BETWEEN_REPORTS
        self.max_edges = max(max_states, limits.STATES) * limits.EDGES_PER_STATE
        self.max_bytes = max(max_states, limits.STATES) * BYTES_PER_STATE
        book = self.program.game.rules
        bounded = all(book.counters[n].max < limits.INT64 for n in self.program.counters_read)
        plain = self.program.players == 1 and not (book.has_choices or book.rounds)
        forecasts = plain and bounded and max_states <= limits.STATES
        self.next_look = _FIRST_LOOK if forecasts else math.inf
        widest = max(len(by_mover[0].cells) for by_mover in memory.by_wait)
        self.trial_edges = min(2.5 * _FIRST_LOOK if forecasts else _SHORT_TRIAL, _TRIAL_WORDS / widest)
        self.earlier: dict[str, _Spread] = {}
        self.earlier_waiting = 0

    def check(self, states: int, edges: int, key_bytes: int = 0) -> None:
        if states > self.max_states or edges > self.max_edges:
            raise self.refusal("has", edges > self.max_edges)
        if key_bytes > self.max_bytes:
            raise self.refusal("is heading for", edges=False)

    def spend(self, expanded: int, edges: int) -> None:
        """For the exploration in Python."""
        if len(self.states) > self.max_states or edges > self.max_edges:
            self.check(len(self.states), edges)
        if edges > self.next_report:
            self.next_report = edges + _EDGES_BETWEEN_REPORTS
            self.tell(len(self.states), None)
        if edges > self.next_look:
            self.next_look = 2 * edges
            spreads, waiting = self.spreads(), len(self.states) - expanded
            if self.earlier:
                states = self.forecast(spreads, widening=waiting > 1.2 * self.earlier_waiting)
                if states > self.max_states or states * edges / expanded > self.max_edges:
                    self.tell(len(self.states), int(min(states, limits.INT64)))
                    raise self.refusal("is heading for", states <= self.max_states)
            self.earlier, self.earlier_waiting = spreads, waiting

    def forecast(self, spreads: dict[str, _Spread], widening: bool) -> float:
        """The states to expect if each part that is still growing fills its range."""
        parts = [
            now.possible if now.seen > self.earlier[name].seen else now.seen for name, now in spreads.items()
        ]
        if widening:
            return math.prod(parts)
        return len(self.states) * math.prod(
            p / now.seen for p, now in zip(parts, spreads.values(), strict=True)
        )

    def spreads(self) -> dict[str, _Spread]:
        """Of the first seat."""
        program, book, rules = self.program, self.program.game.rules, self.program.rules
        states = ListedStates(self.memory, self.states)

        def spread(values: Ints, possible: float) -> _Spread:
            seen = len(np.unique(values, axis=0))
            return _Spread(seen, max(possible, seen))

        missed, most_tries = states.cells([rules.misses]), max((h.tries or 0 for h in book.holds), default=0)
        arrangements = math.comb(book.squares + rules.pieces - 1, rules.pieces)
        found = {
            "`pieces`" if book.pieces else "`size`": spread(states.cells(range(rules.pieces)), arrangements),
            "`miss_turns`": spread(missed, int(missed.max())),
            "`tries`": spread(states.cells([rules.tries_made]), most_tries),
            "`again.limit`": spread(states.field("streak"), rules.again_limit),
            "`rounds`": spread(states.field("round"), book.rounds or math.inf),
        }
        for number in sorted(program.counters_read):
            counter, cells = book.counters[number], program.cells_of(number, 0)
            values = math.inf if counter.max == limits.INT64 else counter.max - counter.min + 1
            found[f"the counter `{counter.name}`"] = spread(states.cells(cells), values ** min(len(cells), 8))
        return found

    def refusal(self, verb: str, edges: bool) -> LimitError:
        players, spreads = self.program.players, sorted(self.spreads().items(), key=lambda s: -s[1].possible)
        blamed = [f"{name} ({_values(spread.possible)})" for name, spread in spreads if spread.seen > 1][:6]
        if edges:
            blamed.append(f"`dice` ({len(self.program.game.rules.throws):,} throws)")
        whose = "one token's graph" if players == 1 else f"the graph of {players} seats"
        limit = f"{self.max_edges:,} edges" if edges else f"{self.max_states:,} states"
        return LimitError(
            f"{whose} {verb} more than {limit}, because of {', '.join(blamed) or 'its cards'}",
            phrase(
                "Use {simulate()}, which has no such limit; or lower one of these, or raise {max_states}."
            ),
        )


def _values(count: float) -> str:
    return "no bound" if count == math.inf else f"{count:,} values"
