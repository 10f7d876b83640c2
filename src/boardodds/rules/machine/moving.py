"""The verbs that carry the mover's token: along the board, by its links, or into a hold."""

from __future__ import annotations

from boardodds.limits import STEPS_IN_ROLL
from boardodds.rules import events as event
from boardodds.rules.machine import rules as verb
from boardodds.rules.machine.formulas import evaluate, first_above
from boardodds.rules.machine.rules import BOUNCE, FROM_OVERSHOOT, NONE, RESTART, STAY, Rules
from boardodds.rules.machine.seats import is_walled
from boardodds.rules.machine.standing import (
    copy_position,
    may_step,
    on_the_board,
    run_standing,
    steps_back,
    take_back,
)
from boardodds.rules.machine.table import COUNT_TOO_LOW, FORK, Table, fail, record, record_for, wait_for


def move(rules: Rules, table: Table, effect: int) -> None:
    """`move`, `advance_to`, `next` or `goto`."""
    does, amount = rules.verb[effect], evaluate(rules, table, rules.amount[effect])
    if does == verb.GOTO:
        put(rules, table, on_the_board(rules, amount), effect)
        return
    if does == verb.MOVE:
        length = table.last_move = amount
    elif does == verb.ADVANCE_TO:
        length = (on_the_board(rules, amount) - table.square - 1) % rules.size + 1
    else:
        length = steps_to_tag(rules, table, effect, amount)

    if length < 0:
        put(rules, table, steps_back(rules, table, table.square, -length), effect)
    elif length > 0 and rules.has_links:
        set_out(rules, table, length, effect)
    elif length > 0:
        walk(rules, table, length, effect)


def steps_to_tag(rules: Rules, table: Table, effect: int, count: int) -> int:
    if count < 1:
        fail(table, COUNT_TOO_LOW, effect, count)
        return 0
    first, until = rules.target[effect], rules.until[effect]
    tagged, behind = until - first, first_above(rules, first, until, table.square) - first
    if rules.end != NONE:
        square = rules.numbers[first + behind + count - 1] if count <= tagged - behind else rules.end
        return square - table.square
    laps = min((count - 1) // tagged, STEPS_IN_ROLL + 1)  # any more would pass too many squares, or none
    nth = behind + (count - 1) % tagged
    return (laps + nth // tagged) * rules.size + rules.numbers[first + nth % tagged] - table.square


def walk(rules: Rules, table: Table, length: int, effect: int) -> None:
    """Forwards, on a board without links."""
    start, steps = table.square, length
    if rules.has_stops and rules.verb[effect] == verb.MOVE and 0 < rules.to_next_stop[start] < length:
        steps = rules.to_next_stop[start]
    spare = 0 if rules.end == NONE else max(steps - (rules.end - start), 0)
    if spare and rules.overshoot == STAY:
        waste(table, length)
        return
    if table.walls:
        look_for_walls(rules, table, steps - spare)
    if rules.has_passes:
        pass_squares(rules, table, steps - spare)
    if steps < length:
        record(table, event.STOPPED, length - steps)
    if spare:
        overshoot(rules, table, spare, effect)
    else:
        within_a_lap = steps if steps <= rules.size else steps % rules.size
        put(rules, table, on_the_board(rules, start + within_a_lap), effect)


def waste(table: Table, length: int) -> None:
    record(table, event.WASTED, length)
    table.wasted = table.owed


def overshoot(rules: Rules, table: Table, spare: int, effect: int) -> None:
    """The token has reached the end of a line with steps to spare."""
    square = rules.end
    if rules.overshoot == BOUNCE:
        record(table, event.BOUNCE, spare)
        square, table.last_move = steps_back(rules, table, rules.end, spare), -table.last_move
    elif rules.overshoot == RESTART:
        record(table, event.RESTART, table.last_move)
        square = rules.start
    if square < rules.squares:
        put(rules, table, square, effect)
    else:
        enter_hold(rules, table, square, FROM_OVERSHOOT)


def put(rules: Rules, table: Table, square: int, effect: int) -> None:
    table.square = table.cells[table.token] = square
    table.moved, table.wasted = rules.verb[effect], False
    table.lands = rules.land[effect] == NONE or evaluate(rules, table, rules.land[effect]) != 0


def jump(table: Table, end: int) -> None:
    record(table, event.JUMP, table.square)
    table.square = table.cells[table.token] = end
    table.moved, table.wasted, table.lands = verb.JUMP, False, True


def enter_hold(rules: Rules, table: Table, hold: int, source: int) -> None:
    record_for(table, event.HOLD, hold, table.mover, source)
    table.cells[table.token], table.square = hold, rules.square_of[hold]


def look_for_walls(rules: Rules, table: Table, steps: int) -> None:
    for square in range(table.square + 1, table.square + steps + 1):
        if is_walled(rules, table, square):
            table.walled = True


def pass_squares(rules: Rules, table: Table, steps: int) -> None:
    while 0 < rules.to_next_pass[table.square] <= steps and may_step(table):
        steps -= rules.to_next_pass[table.square]
        table.square = on_the_board(rules, table.square + rules.to_next_pass[table.square])
        table.cells[table.token] = table.square
        pass_square(rules, table)


def pass_square(rules: Rules, table: Table) -> None:
    acting, table.acting = table.acting, table.square
    run_standing(rules, table, rules.on_pass[table.square])
    table.acting = acting


# Along links, a step at a time.


def set_out(rules: Rules, table: Table, length: int, effect: int) -> None:
    table.moving, table.steps_left = effect, length
    if rules.overshoot == STAY:
        copy_position(rules, table, rules.before_the_move)
        table.extra_before = table.extra
    follow_links(rules, table, NONE)


def follow_links(rules: Rules, table: Table, chosen: int) -> None:
    """Take the steps left, or wait at a fork. `chosen` is the way on from the fork where the token waited."""
    while table.steps_left and table.square != rules.end and may_step(table):
        if chosen == NONE and rules.fork[table.square] != NONE:
            wait_for(table, FORK, rules.fork[table.square])
            return
        square = rules.link[table.square] if chosen == NONE else chosen
        table.square = table.cells[table.token] = square
        table.steps_left -= 1
        chosen = NONE
        if rules.on_pass[square] != NONE:
            pass_square(rules, table)
        if rules.is_stop[square] and table.steps_left:
            record(table, event.STOPPED, table.steps_left)
            table.steps_left = 0

    if not table.steps_left or table.fault:
        put(rules, table, table.square, table.moving)
    elif rules.overshoot == STAY:
        waste(table, table.last_move)
        take_back(rules, table, rules.before_the_move)
        table.square, table.extra = table.cells[table.token], table.extra_before
    else:
        overshoot(rules, table, table.steps_left, table.moving)
