"""The states in which a choice is made, in the game's own words and from the chooser's side."""

from __future__ import annotations

import numpy as np

from boardodds.best.solution import Solution
from boardodds.game.expressions import THROW_NAMES
from boardodds.graph.graph import Ints
from boardodds.rules.machine.rules import DICE_THROWN, FACES, SUM
from boardodds.rules.machine.table import PIECE

SQUARE, AT_THE_START, GAINED = "square", "square at the turn's start", "squares gained this turn"
_CELLS_AT_ONCE = 32
_FIELDS = {
    "round": "round",
    "steps_left": "steps left",
    "streak": "extra rolls in a row",
    "extra": "another roll earned",
    "last": "the turn must end",
    "began": "square before the roll",
}


class Situations:
    """`features` has all that differs between the nodes. Those with two axes list pieces or dice."""

    def __init__(self, solution: Solution, nodes: Ints) -> None:
        self.program, self.states, self.nodes = solution.program, solution.states, nodes
        self.features: dict[str, Ints] = {}
        rules, book = self.program.rules, self.program.game.rules
        self.mover = self._field("mover")
        self.pieces = self._pieces(0)
        token = self.pieces[:, 0]
        self.place = np.where(token >= rules.squares, token, self._field("square"))

        self._add("seat", self.mover + 1)
        if "turn_start" in self.program.names_read and self._gains_within_turns():
            self._add(AT_THE_START, self._field("turn_start"))
            self._add(GAINED, self.place - self._field("turn_start"))
        elif self._field("awaits")[0] != PIECE:
            self._add(SQUARE, self.place)
            self._add(AT_THE_START, self._field("turn_start"))
        for seats_on in range(rules.players):
            self._add_seat(seats_on)
        self._add_throw()
        if "last_move" in self.program.names_read:
            self._add("last move", self._field("last_move"))
        for field, name in _FIELDS.items():
            self._add(name, self._field(field))
        for number in sorted(self.program.counters_read):
            if book.counters[number].shared:
                self._add_counter(number, 0, "")

    def written(self, rows: Ints | slice) -> dict[str, list[int | str]]:
        """Some of the nodes, a column for each feature."""
        columns: dict[str, list[int | str]] = {}
        for name, values in self.features.items():
            cells = values[rows].tolist()
            if values.ndim == 2:
                cells = ["+".join(map(str, cell)) for cell in cells]
            elif name.endswith(SQUARE) and self.program.game.rules.holds:
                cells = [self.program.game.places[cell] for cell in cells]
            columns[name] = cells
        return columns

    def _gains_within_turns(self) -> bool:
        return not self.program.game.rules.loop and bool((self.place != self._field("turn_start")).any())

    def _add(self, name: str, values: Ints) -> None:
        if (values != values[0]).any():
            while name in self.features:  # a counter may have any name
                name += " (2)"
            self.features[name] = values

    def _add_seat(self, seats_on: int) -> None:
        rules, book = self.program.rules, self.program.game.rules
        whose = "" if seats_on == 0 else "rival's " if rules.players == 2 else f"rival {seats_on}'s "
        if book.pieces:
            self._add(f"{whose}pieces", self._pieces(seats_on)[:, ::-1])
        elif seats_on:
            self._add(whose + SQUARE, self._pieces(seats_on)[:, 0])
        for number in sorted(self.program.counters_read):
            if not book.counters[number].shared:
                self._add_counter(number, seats_on, whose)
        firsts = {"turns to miss": rules.misses, "tries made": rules.tries_made, "status": rules.status}
        for track, counter in enumerate(rules.track_counter):
            firsts[f"{book.counters[counter].name} milestones paid"] = rules.paid + track * rules.players
        for name, first in firsts.items():
            self._add(
                whose + name, self._of_seat([[first + s] for s in range(rules.players)], seats_on)[:, 0]
            )

    def _add_counter(self, number: int, seats_on: int, whose: str) -> None:
        counter = self.program.game.rules.counters[number]
        by_seat = [self.program.cells_of(number, seat) for seat in range(self.program.players)]
        for first in range(0, len(by_seat[0]), _CELLS_AT_ONCE):
            values = self._of_seat(
                [list(cells[first : first + _CELLS_AT_ONCE]) for cells in by_seat], seats_on
            )
            for square, column in enumerate(values.T, first):
                self._add(
                    whose + counter.name + (f" on {square}" if counter.by_square else ""), column.copy()
                )

    def _add_throw(self) -> None:
        rules = self.program.rules
        throws = np.array(rules.throws)
        rows = self._field("throw")
        self._add("roll", throws[rows + SUM])
        if not self.program.names_read.isdisjoint(THROW_NAMES - {"roll"}):
            most = int(throws[rows + DICE_THROWN].max())
            self._add("throw", throws[np.minimum(rows[:, None] + FACES + np.arange(most), len(throws) - 1)])

    def _field(self, name: str) -> Ints:
        return self.states.fields([name], self.nodes)[:, 0]

    def _pieces(self, seats_on: int) -> Ints:
        count = self.program.rules.pieces
        by_seat = [list(range(seat * count, (seat + 1) * count)) for seat in range(self.program.players)]
        return self._of_seat(by_seat, seats_on)

    def _of_seat(self, cells_by_seat: list[list[int]], seats_on: int) -> Ints:
        found = np.zeros((len(self.nodes), len(cells_by_seat[0])), np.int64)
        for mover in range(self.program.players):
            rows = np.flatnonzero(self.mover == mover)
            found[rows] = self.states.cells(
                cells_by_seat[(mover + seats_on) % self.program.players], self.nodes[rows]
            )
        return found
