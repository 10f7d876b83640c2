"""Why the machine could not go on, in words."""

from __future__ import annotations

from collections.abc import Iterable

from boardodds import limits
from boardodds.errors import BoardOddsError, GameError, LimitError, listing
from boardodds.game.compiler import no_such_die
from boardodds.game.effects import count_too_low
from boardodds.game.parts import Rulebook
from boardodds.rules.machine import table as fault
from boardodds.rules.machine.rules import DICE_THROWN
from boardodds.rules.machine.table import Table
from boardodds.rules.program import Program


def error_of(program: Program, table: Table) -> BoardOddsError:
    """For any fault but NO_ROOM, which the caller mends."""
    at, value = table.fault_at, table.fault_value
    if table.fault == fault.TOO_MANY_STEPS:
        cause = f"one roll sets off over {limits.STEPS_IN_ROLL:,} squares, square {value} among them"
        return LimitError(cause, "Shorten its moves, or let the token rest sooner.")
    if table.fault == fault.NEVER_RESTS:
        return never_rests(program.game.rules, table.trail[:value])
    if table.fault == fault.COUNT_TOO_LOW:
        return count_too_low(program.effects[at].expressions[0], value)
    expression = program.expression_of_step[at]
    if table.fault == fault.DIVIDES_BY_ZERO:
        return expression.fault(f"divides by zero on square {value}", "Guard it with `x if c else y`.")
    if table.fault == fault.NO_SUCH_DIE:
        return no_such_die(expression, value, program.rules.throws[table.throw + DICE_THROWN])
    return expression.fault("gives a value past 64 bits", "Use smaller numbers.")


def never_rests(rules: Rulebook, squares: Iterable[int]) -> GameError:
    ring = sorted(set(squares))
    return GameError(
        f"a roll can never come to rest: it goes round squares {listing(ring)} for ever",
        "Change one of their moves, or give it `land: false`.",
        path=("jumps" if ring[0] in rules.jumps else "on_land", ring[0]),
    )
