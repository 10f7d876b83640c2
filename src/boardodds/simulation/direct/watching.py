"""What the kernels note of each step, in the games that are watched closely."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np

from boardodds.compiling.jit import helper, inlined
from boardodds.rules import events as event
from boardodds.rules.compiled import Machine
from boardodds.rules.machine.table import DRAW, NOBODY, OUT, OVER, THROW
from boardodds.simulation.dealer import Array
from boardodds.simulation.direct import census as key
from boardodds.simulation.direct.census import Census, count

NOWHERE = -1

# How far a kernel has got. It may return for help at any wait, and go on from this when it is called again.
PROGRESS = np.dtype(
    [
        (name, np.int64)
        for name in (
            "game",  # among those of this call
            "steps",
            "turn_began",  # at that step
            "turn_rolls",
            "next_look",  # the step at which to look for a trap
            "arrival",  # the roll's latest
            "leader",  # the last seat to lead alone
            "mark",  # the next of `Watch.marks`
            "to_go",  # a stream's rolls
            "first_round",  # of its counted rolls
            "turns_logged",
            "rolls_logged",
        )
    ],
    align=True,
)


class Layout(NamedTuple):
    """Where things are among a table's cells, as in `Rules`."""

    players: int
    pieces: int
    misses: int
    status: int
    paid: int
    standings: int
    winners: int
    first_milestone: Array
    first_card: Array
    columns: Array  # for each seat's counter: its first cell, the cell to stop at, and the stride


class Watch(NamedTuple):
    is_on: bool
    census: Census
    last_visit: Array  # by place: the last game that came here; empty if no one asks
    paid: Array  # as the table's cells last said
    marks: Array  # the rounds after which to look at the table
    leaders: Array  # by mark: a bit for each seat that led this game
    going: Array  # by mark, over the games that are won, as is the next
    leader_wins: Array
    by_round: Array  # the first games × marks × columns
    lead_changes: Array  # by game, as is the next
    longest_turn: Array


@inlined
def column_total(machine: Machine, layout: Layout, column: int) -> int:
    total, cell = 0, layout.columns[column, 0]
    while cell < layout.columns[column, 1]:
        total += machine.cells[cell]
        cell += layout.columns[column, 2]
    return total


@helper
def watch_beginning(machine: Machine, layout: Layout, watch: Watch, now: Any) -> None:
    now.turn_rolls, now.arrival, now.leader, now.mark = 0, NOWHERE, NOBODY, 0
    for cell in range(len(watch.paid)):
        watch.paid[cell] = machine.cells[layout.paid + cell]
    if len(watch.marks):
        _mark_round(machine, layout, watch, now, 0)


@inlined
def watch_outcome(machine: Machine, layout: Layout, watch: Watch, now: Any, outcome: int) -> None:
    table = machine.table[0]
    if table.awaits == THROW:
        count(watch.census, key.THREW, table.mover, 0, 1.0)
        now.turn_rolls += 1
    elif table.awaits == DRAW:
        place = machine.cells[table.mover * layout.pieces + table.piece]
        count(watch.census, key.DREW, layout.first_card[table.which] + outcome, place, 1.0)


@inlined
def watch_step(machine: Machine, layout: Layout, watch: Watch, now: Any, mover: int, round: int) -> None:
    """`mover` and `round` are those in which the step was taken."""
    table = machine.table[0]
    for at in range(0, table.recorded, event.WIDTH):
        _count_event(machine.events, at, layout, watch, now)
    if table.rested:
        if now.arrival != NOWHERE:
            count(watch.census, key.RESTED, now.arrival, 0, 1.0)
        now.arrival = NOWHERE
        # The cells are read, and not the events, as a blocked roll gives its milestones back.
        for track in range(len(layout.first_milestone) - 1):
            cell = track * layout.players + mover
            while watch.paid[cell] < machine.cells[layout.paid + cell]:
                count(
                    watch.census, key.WAS_PAID, layout.first_milestone[track] + watch.paid[cell], round, 1.0
                )
                watch.paid[cell] += 1
    if table.turn_over:
        count(watch.census, key.ENDED_TURN, machine.cells[mover * layout.pieces], 0, 1.0)
        watch.longest_turn[now.game] = max(watch.longest_turn[now.game], now.turn_rolls)
        now.turn_rolls = 0


@inlined
def _count_event(events: Array, at: int, layout: Layout, watch: Watch, now: Any) -> None:
    kind, value, seat, source = events[at], events[at + 1], events[at + 2], events[at + 3]
    if kind >= event.COUNTER:
        change = key.GAINED if value > 0 else key.LOST
        count(watch.census, change, kind - event.COUNTER, source, abs(float(value)))
    elif kind == event.OPEN or kind == event.CHOSE:
        use = key.HAD_OPEN if kind == event.OPEN else key.CHOSE
        count(watch.census, use, source * layout.players + seat, value, 1.0)
    elif kind == event.ARRIVE:
        now.arrival = value
        if len(watch.last_visit) and watch.last_visit[value] != now.game:
            watch.last_visit[value] = now.game
            count(watch.census, key.FIRST_CAME, value, 0, 1.0)
    elif kind == event.TRANSIT:
        count(watch.census, key.PASSED_THROUGH, value, 0, 1.0)
    elif kind == event.JUMP:
        count(watch.census, key.JUMPED, value, 0, 1.0)
    elif kind == event.HOLD:
        count(watch.census, key.WAS_HELD, value, source, 1.0)
    elif kind == event.BLOCKED:
        count(watch.census, key.PASSED_THROUGH, now.arrival, 0, 1.0)
        now.arrival = value


@inlined
def watch_round(machine: Machine, layout: Layout, watch: Watch, now: Any, round: int) -> None:
    """A round is complete, or the game is over."""
    leaders, leader, highest = 0, NOBODY, 0
    for seat in range(layout.players):
        standing = machine.cells[layout.standings + seat]
        if machine.cells[layout.status + seat] == OUT:
            continue
        if not leaders or standing > highest:
            leaders, leader, highest = 1 << seat, seat, standing
        elif standing == highest:
            leaders, leader = leaders | 1 << seat, NOBODY
    if leader != NOBODY and leader != now.leader:
        if now.leader != NOBODY:
            watch.lead_changes[now.game] += 1
        now.leader = leader
    if machine.table[0].awaits != OVER and now.mark < len(watch.marks) and watch.marks[now.mark] == round:
        _mark_round(machine, layout, watch, now, leaders)


@inlined
def _mark_round(machine: Machine, layout: Layout, watch: Watch, now: Any, leaders: int) -> None:
    watch.leaders[now.mark] = leaders
    if now.game < len(watch.by_round):
        for column in range(len(layout.columns)):
            watch.by_round[now.game, now.mark, column] = column_total(machine, layout, column)
    now.mark += 1


@helper
def watch_ending(watch: Watch, now: Any, winners: int, final: Array) -> None:
    """`final` has the game's last value in each column."""
    if winners:
        for mark in range(1, now.mark):
            leaders = watch.leaders[mark]
            watch.going[mark] += 1
            watch.leader_wins[mark] += _seats(leaders & winners) / (_seats(leaders) * _seats(winners))
    if now.game < len(watch.by_round):
        for mark in range(now.mark, len(watch.marks)):
            for column in range(len(final)):
                watch.by_round[now.game, mark, column] = final[column]


@inlined
def _seats(bits: int) -> int:
    seats = 0
    while bits:
        seats, bits = seats + 1, bits & (bits - 1)
    return seats
