"""Noticing a roll that goes round the same squares for ever, by Brent's method (BIT 20, 1980)."""

from __future__ import annotations

from boardodds.rules.machine.rules import Rules
from boardodds.rules.machine.table import NEVER_RESTS, Table, fail

PATIENCE = 50  # squares that a roll may set off unwatched
TRAIL = 4096  # the most squares that are kept, to be named


def watch_for_loop(rules: Rules, table: Table) -> None:
    """The table is compared with how it was when the count of laps was last a power of two."""
    table.laps += 1
    is_checkpoint = table.laps & (table.laps - 1) == 0
    same = _sighted(table, 0, table.todo, is_checkpoint)
    same &= _sighted(table, 1, table.last_move, is_checkpoint)
    for cell in range(rules.position_size):
        if cell < rules.counters or not rules.is_reward[rules.counter_of[cell]]:
            same &= _sighted(table, 2 + cell, table.cells[cell], is_checkpoint)
    checkpoint = 1
    while 2 * checkpoint <= table.laps:
        checkpoint *= 2
    since = min(table.laps - checkpoint, TRAIL - 1)
    table.trail[since] = table.square
    if same and not is_checkpoint:
        fail(table, NEVER_RESTS, 0, since + 1)


def _sighted(table: Table, slot: int, value: int, is_checkpoint: bool) -> bool:
    if is_checkpoint:
        table.sighting[slot] = value
    return table.sighting[slot] == value
