"""Working out expressions. A *term* is one number that stands for a name, a constant or a formula."""

from __future__ import annotations

from boardodds.limits import INT64
from boardodds.rules.machine import rules as code
from boardodds.rules.machine.rules import Rules
from boardodds.rules.machine.seats import captures, counter_cell, progress, rival_of, square_of_seat
from boardodds.rules.machine.table import DIVIDES_BY_ZERO, NO_SUCH_DIE, PAST_64_BITS, PLAYING, Table, fail

# A term is index × KINDS + kind.
KINDS, _BITS = 16, 4
NUMBER = 0  # the index itself
OF_THROW = 1  # a word of its row
RESULT = 2  # of an earlier step
OWN_COUNTER = 3  # its first cell
SQUARE = 4
COUNTER = 5  # one that is shared, or kept by square
LARGE_NUMBER = 6  # of `rules.numbers`
LAST_MOVE = 7
TURN_START = 8
SEAT = 9
ROUND = 10
PROGRESS = 11
TARGET = 12
CAPTURES = 13
ONE_STEP = 14
FORMULA = 15

# Steps that read two terms.
COPY = 0
PLUS = 1
MINUS = 2
TIMES = 3
DIVIDED = 4
MODULO = 5
EQUAL = 6
UNEQUAL = 7
LESS = 8
AT_MOST = 9
LOWER = 10
HIGHER = 11
ITEM = 12  # the left, kept within the list at `numbers[right]`: lowest index, highest index, items
AMONG = 13  # whether the left is in the sorted list at `numbers[right]`: length, items
FACE = 14
# Steps that steer. `into` is the step to go to.
SKIP_IF = 15
SKIP_UNLESS = 16
AS_RIVAL = 17  # the one so many seats on, or skip if it is not playing
AS_SELF = 18

_SMALL = 2**31


def evaluate(rules: Rules, table: Table, term: int) -> int:
    kind, index = term & (KINDS - 1), term >> _BITS
    if kind < ONE_STEP:
        return read(rules, table, term)
    if kind == ONE_STEP:
        return work_out_step(rules, table, index)
    return work_out(rules, table, index)


def work_out_step(rules: Rules, table: Table, step: int) -> int:
    """Most formulas are one step, and need none of `work_out`'s steering."""
    return operate(rules, table, step)


def holds(rules: Rules, table: Table, condition: int) -> bool:
    """False where the game has no such condition."""
    return condition != code.NONE and evaluate(rules, table, condition) != 0


def read(rules: Rules, table: Table, term: int) -> int:
    kind, index = term & (KINDS - 1), term >> _BITS
    if kind == NUMBER:
        return index
    if kind == OWN_COUNTER:
        return table.cells[index + table.actor]
    if kind < OWN_COUNTER:
        return table.results[index] if kind == RESULT else rules.throws[table.throw + index]
    if kind == SQUARE:
        return table.square
    return read_rarer(rules, table, kind, index)


def read_rarer(rules: Rules, table: Table, kind: int, index: int) -> int:
    if kind == LARGE_NUMBER:
        return rules.numbers[index]
    if kind == COUNTER:
        return table.cells[counter_cell(rules, table, index)]
    if kind == LAST_MOVE:
        return table.last_move
    if kind == TURN_START:
        return table.turn_start if table.actor == table.mover else table.square
    if kind == SEAT:
        return table.actor + 1
    if kind == ROUND:
        return table.round
    if kind == PROGRESS:
        return progress(rules, table, table.actor) if rules.has_pieces else table.square
    if kind == TARGET:
        return table.target
    return 1 if captures(rules, table) else 0


def work_out(rules: Rules, table: Table, formula: int) -> int:
    actor, square = table.actor, table.square
    step, end = rules.first_step[formula], rules.first_step[formula + 1]
    while step < end:
        operation, into = rules.operation[step], rules.into[step]
        if operation < SKIP_IF:
            table.results[into] = operate(rules, table, step)
            step += 1
            continue
        left = read(rules, table, rules.left[step])
        if operation == SKIP_IF:
            step = into if left else step + 1
        elif operation == SKIP_UNLESS:
            step = step + 1 if left else into
        elif operation == AS_SELF:
            table.actor, table.square = actor, square
            step += 1
        elif table.cells[rules.status + rival_of(rules, actor, left)] == PLAYING:
            table.actor = rival_of(rules, actor, left)
            table.square = square_of_seat(rules, table, table.actor)
            step += 1
        else:
            step = into
    return table.results[0]


def operate(rules: Rules, table: Table, step: int) -> int:
    operation = rules.operation[step]
    left, right = read(rules, table, rules.left[step]), read(rules, table, rules.right[step])
    if operation == COPY:
        return left
    if operation == EQUAL:
        return 1 if left == right else 0
    if operation == UNEQUAL:
        return 1 if left != right else 0
    if operation == LESS:
        return 1 if left < right else 0
    if operation == AT_MOST:
        return 1 if left <= right else 0
    if operation in (PLUS, MINUS):
        addend = right if operation == PLUS else -right
        if not overflows(left, addend):
            return left + addend
        fail(table, PAST_64_BITS, step, 0)
    elif operation == TIMES:
        if (abs(left) < _SMALL and abs(right) < _SMALL) or right == 0 or abs(left) <= INT64 // abs(right):
            return left * right
        fail(table, PAST_64_BITS, step, 0)
    elif operation in (DIVIDED, MODULO):
        if right != 0:
            return left // right if operation == DIVIDED else left % right
        fail(table, DIVIDES_BY_ZERO, step, table.square)
    elif operation == LOWER:
        return min(left, right)
    elif operation == HIGHER:
        return max(left, right)
    elif operation == ITEM:
        lowest, highest = rules.numbers[right], rules.numbers[right + 1]
        return rules.numbers[right + 2 + (min(max(left, lowest), highest) - lowest)]
    elif operation == AMONG:
        after = first_above(rules, right + 1, right + 1 + rules.numbers[right], left)
        return 1 if after > right + 1 and rules.numbers[after - 1] == left else 0
    else:
        return face(rules, table, step, left)
    return 0


def face(rules: Rules, table: Table, step: int, die: int) -> int:
    dice = rules.throws[table.throw + code.DICE_THROWN]
    if -dice <= die < dice:
        return rules.throws[table.throw + code.FACES + (die if die >= 0 else die + dice)]
    fail(table, NO_SUCH_DIE, step, die)
    return 0


def first_above(rules: Rules, low: int, high: int, value: int) -> int:
    """The index of the first of the sorted `numbers[low:high]` that is above the value, or else `high`."""
    while low < high:
        middle = (low + high) // 2
        if rules.numbers[middle] <= value:
            low = middle + 1
        else:
            high = middle
    return low


def overflows(left: int, right: int) -> bool:
    return left > INT64 - right if right > 0 else left < -INT64 - right


def bounded_sum(left: int, right: int) -> int:
    if overflows(left, right):
        return INT64 if right > 0 else -INT64
    return left + right
