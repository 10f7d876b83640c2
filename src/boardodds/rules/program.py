"""A compiled game, and setting a table for it."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from boardodds.game.expressions import Expression
from boardodds.game.model import Game
from boardodds.game.parts import Effect
from boardodds.rules import events as event
from boardodds.rules.events import Source
from boardodds.rules.machine.rules import NONE, Rules
from boardodds.rules.machine.runaway import TRAIL
from boardodds.rules.machine.seats import line_up
from boardodds.rules.machine.table import DRAW, FINISHED_FIRST, FIRST_CHOICE, OVER, THROW, Table
from boardodds.rules.machine.turns import begin_turn, end_game

EVERY_EVENT = range(event.COUNTER + 1)
_FIRST_ROOM = 64 * event.WIDTH


@dataclass(frozen=True)
class Seat:
    """How a seat begins."""

    places: tuple[int, ...]  # of its token, or of each piece
    counters: tuple[tuple[int, int], ...] = ()  # the number and value of those not at their `start`


@dataclass(frozen=True, eq=False)
class Program:
    game: Game
    policies: tuple[str, ...]  # by seat
    rules: Rules
    cells: int  # how many a table has
    results: int

    # What the machine's numbers stand for.
    sources: tuple[Source, ...]  # but for the squares
    effects: tuple[Effect, ...]
    expression_of_step: tuple[Expression, ...]

    @property
    def players(self) -> int:
        return self.rules.players

    @cached_property
    def expressions(self) -> list[Expression]:
        """The game's, and those of the policies in use."""
        book = self.game.rules
        policies = [book.policies[name] for name in dict.fromkeys(self.policies) if name in book.policies]
        return [*book.expressions, *(score for policy in policies for score in policy.expressions())]

    @cached_property
    def names_read(self) -> frozenset[str]:
        return frozenset(name for expression in self.expressions for name in expression.names)

    @cached_property
    def counters_read(self) -> frozenset[int]:
        """Those on which play or its winner depends. Any other is only added up."""
        book = self.game.rules
        read = {number for expression in self.expressions for number in expression.counters}
        read |= {number for number, counter in enumerate(book.counters) if not counter.is_reward}
        return frozenset(read | {milestone.counter for milestone in book.milestones})

    def source(self, number: int) -> Source:
        if number < len(self.sources):
            return self.sources[number]
        passing, square = divmod(number - len(self.sources), self.rules.squares)
        return Source("passing" if passing else "square", (str(square),))

    def cells_of(self, counter: int, seat: int) -> range:
        """A seat's cell of a counter, or its cell for each square."""
        rules = self.rules
        first = rules.counter_cell[counter] + seat * rules.seat_stride[counter]
        stride = rules.square_stride[counter]
        return range(first, first + stride * rules.squares, stride) if stride else range(first, first + 1)

    def outcomes(self, table: Table) -> int:
        """How many a waiting table has."""
        if table.awaits == THROW:
            return self.rules.first_throw[table.which + 1] - self.rules.first_throw[table.which]
        if table.awaits == DRAW:
            return self.rules.first_card[table.which + 1] - self.rules.first_card[table.which]
        if table.awaits >= FIRST_CHOICE:
            return table.open
        return 0 if table.awaits == OVER else 1

    def empty_table(self, noted: Collection[int] = EVERY_EVENT, asked: Collection[int] = ()) -> Table:
        """`noted` are the kinds of event to record, and `asked` the seats whose choices the caller makes."""
        rules, table = self.rules, Table()
        vars(table).update(dict.fromkeys(Table.__annotations__, 0))
        table.cells = [0] * self.cells
        table.marks, table.surveys = [0] * (max(rules.cell, default=NONE) + 1), [0]
        table.targets = [0] * rules.pieces
        table.results = [0] * self.results
        table.amounts = [0] * len(rules.counter_cell)
        table.sighting, table.trail = [0] * (2 + rules.position_size), [0] * TRAIL
        kinds = range(event.COUNTER + len(rules.counter_cell))
        table.noted = [int(min(kind, event.COUNTER) in noted) for kind in kinds]
        table.asked = sum(1 << seat for seat in set(asked))
        table.events, table.room = [0] * _FIRST_ROOM, _FIRST_ROOM
        return table

    def set_up(self, table: Table, seats: Sequence[Seat]) -> None:
        """Begin a game, with the first seat to play."""
        rules, counters = self.rules, self.game.rules.counters
        table.cells[:] = [0] * self.cells
        for number in reversed(range(len(seats))):  # the first seat's value of a shared counter prevails
            seat, given = seats[number], dict(seats[number].counters)
            table.cells[number * rules.pieces : (number + 1) * rules.pieces] = seat.places
            line_up(rules, table, number)
            for counter in range(len(counters)):
                for cell in self.cells_of(counter, number):
                    table.cells[cell] = given.get(counter, counters[counter].start)
        table.mover, table.round, table.depth, table.todo = 0, 1, 0, NONE
        begin_turn(rules, table)
        if set(seats[0].places) == {rules.end}:
            table.cells[rules.status] = FINISHED_FIRST
            end_game(rules, table)

    def usual_seats(self) -> list[Seat]:
        return [Seat((self.rules.start,) * self.rules.pieces)] * self.players
