"""Playing the machine as plain Python, from one remembered state to the next."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from operator import attrgetter, itemgetter

from boardodds.rules.faults import error_of
from boardodds.rules.machine.roll import advance
from boardodds.rules.machine.table import NO_ROOM, Table
from boardodds.rules.memory import Memory
from boardodds.rules.program import Program, Seat

State = tuple[tuple[int, ...], tuple[int, ...]]  # the fields and the cells that are remembered
_FIELDS = list(Table.__annotations__)
_FORGOTTEN = dict.fromkeys(_FIELDS[: _FIELDS.index("cells")], 0)


class Stepper:
    """`table` is the place to look after each step: it has the events, and whether the turn is over."""

    def __init__(self, memory: Memory, asked: Collection[int] = ()) -> None:
        self.memory, self.program, self.rules = memory, memory.program, memory.rules
        self.table = self.program.empty_table(memory.noted, asked)
        self._fields = vars(self.table)
        self._readers = [
            [(attrgetter(*kept.fields), itemgetter(*kept.cells)) for kept in by_mover]
            for by_mover in memory.by_wait
        ]
        self._loaded_fields: dict[str, int] = {}
        self._loaded_cells: list[int] = []

    def start(self, seats: Sequence[Seat]) -> State:
        self.program.set_up(self.table, seats)
        return self.state()

    def state(self) -> State:
        table = self.table
        fields, cells = self._readers[table.awaits][table.mover]
        return fields(table), cells(table.cells)

    def load(self, state: State) -> int:
        """Set the table as it was, and return how many outcomes it has."""
        fields, cells = state
        kept = self.memory.by_wait[fields[0]][0]
        self._loaded_fields = _FORGOTTEN | dict(zip(kept.fields, fields, strict=True))
        self._loaded_cells = [0] * self.program.cells
        for cell, value in zip(kept.cells, cells, strict=True):
            self._loaded_cells[cell] = value
        self._fields.update(self._loaded_fields)
        self.table.cells[:] = self._loaded_cells
        return self.program.outcomes(self.table)

    def follow(self, outcome: int) -> State:
        """The state to which an outcome leads from the one last loaded."""
        table = self.table
        self._fields.update(self._loaded_fields)
        table.cells[:] = self._loaded_cells
        advance(self.rules, table, outcome)
        if table.fault:
            make_room(self.program, table)
            return self.follow(outcome)
        return self.state()


def make_room(program: Program, table: Table) -> None:
    """Give a table room for more events, so that its step can be taken again. Raise any other fault."""
    try:
        if table.fault != NO_ROOM:
            raise error_of(program, table)
    finally:
        table.fault = 0
    table.room *= 8
    table.events = [0] * table.room
