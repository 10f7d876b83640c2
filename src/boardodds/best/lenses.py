"""Reading a live table as a solution remembers it."""

from __future__ import annotations

from boardodds.graph.keys import Keys, empty_keys
from boardodds.rules.memory import Memory, Remembered
from boardodds.rules.program import Program


def alone_at(table: Program, alone: Memory) -> Keys:
    """For a solution of one seat: the table as its mover sees it, with no rivals."""
    by_mover = [_own_cells(table, alone.program, seat) for seat in range(table.players)]
    return empty_keys(
        [
            [Remembered(kept.fields, tuple(own[cell] for cell in kept.cells)) for own in by_mover]
            for kept, *_ in alone.by_wait
        ]
    )


def _own_cells(table: Program, alone: Program, seat: int) -> dict[int, int]:
    """For each cell of a lone seat's table, the like cell of a seat among others."""
    ours, theirs = alone.rules, table.rules
    position = [seat * theirs.pieces + piece for piece in range(theirs.pieces)]
    position += range(theirs.misses + seat, theirs.counters, table.players)
    for counter in range(len(theirs.counter_cell)):
        position += table.cells_of(counter, seat)

    cells = dict(enumerate(position))
    copies = [
        (ours.at_the_throw, ours.before_the_move, theirs.at_the_throw),
        (ours.before_the_move, ours.stack, theirs.before_the_move),
    ]
    for first, end, copy in copies:
        cells |= {cell: copy + position[cell - first] for cell in range(first, end)}
    cells |= {cell: theirs.stack + cell - ours.stack for cell in range(ours.stack, ours.standings)}
    return cells | {ours.standings: theirs.standings + seat, ours.winners: theirs.winners + seat}
