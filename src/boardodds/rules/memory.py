"""What a waiting table must remember. Two tables that agree on that much are one state."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import NamedTuple

from boardodds.game.expressions import THROW_NAMES
from boardodds.game.parts import MOVES, Effects, every_effect
from boardodds.rules import events as event
from boardodds.rules.machine.rules import NONE, STAY
from boardodds.rules.machine.table import (
    DRAW,
    EARLY_OPTION,
    FIRST_CHOICE,
    FOOT,
    FORK,
    MISSED_TURN,
    NOBODY,
    OPTION,
    OVER,
    PIECE,
    READY,
    THROW,
)
from boardodds.rules.program import Program

WAITS = range(PIECE + 1)
_MID_ROLL = (DRAW, FOOT, OPTION, FORK, PIECE)
_BEFORE_ANY_WAIT = ("before_roll", "holds", "again", "on_roll")


class Remembered(NamedTuple):
    fields: tuple[str, ...]  # of the table, from "awaits"
    cells: tuple[int, ...]


class Memory:
    """`noted` are the kinds of event that will be recorded.

    With `from_movers_side` every state is seen as if the mover sat first, which needs `seats_are_alike`.
    """

    def __init__(self, program: Program, noted: Collection[int], from_movers_side: bool = False) -> None:
        self.program, self.rules, self.noted = program, program.rules, noted
        self.from_movers_side = from_movers_side
        movers = range(program.players)
        self.by_wait: list[list[Remembered]] = []  # by what the table awaits, then by its mover
        for awaits in WAITS:
            fields, cells = tuple(self._fields(awaits)), self._cells(awaits)
            views = [self._seen_from(mover, cells) if from_movers_side else cells for mover in movers]
            self.by_wait.append([Remembered(fields, view) for view in views])

    def _fields(self, awaits: int) -> list[str]:
        rules, names = self.rules, self.program.names_read
        fields = ["awaits", "which"]
        if not self.from_movers_side:
            fields.append("mover")
        if rules.rounds != NONE or "round" in names:
            fields.append("round")
        if awaits in (OVER, MISSED_TURN):
            return fields
        fields += ["square", "streak", "owed"]
        if "turn_start" in names:
            fields.append("turn_start")
        if awaits in (THROW, READY):
            return [*fields, "extra"]
        fields += ["extra", "depth"]
        if awaits >= FIRST_CHOICE:
            fields.append("open")
        if awaits == EARLY_OPTION:
            return [*fields, "dice"]

        fields += ["thrown", "last", "waits"]
        later = self._names_read_after(awaits)
        if awaits == PIECE or not later.isdisjoint(THROW_NAMES):
            fields.append("throw")
        if awaits == PIECE:
            return fields
        fields += ["piece", "moved", "lands", "wasted", "walled"]
        if awaits == FORK:
            fields += ["moving", "steps_left"]
        if awaits == FORK and rules.overshoot == STAY:
            fields.append("extra_before")
        if awaits == FORK or "last_move" in later:
            fields.append("last_move")
        if rules.tokens_meet:
            fields.append("began")
        if event.ARRIVE in self.noted or event.TRANSIT in self.noted:
            fields += ["arrived", "anchor"]
        if event.COUNTER in self.noted or event.HOLD in self.noted:
            fields.append("acting")
        return fields

    def _names_read_after(self, awaits: int) -> set[str]:
        program, book = self.program, self.program.game.rules
        of_the_throw = [book.on_roll, book.again.then if book.again else ()]
        if awaits in (DRAW, FOOT) and any(e.verb == "draw" for es in of_the_throw for e in every_effect(es)):
            return set(program.names_read)
        later = [e for e in program.expressions if e.path[0] not in _BEFORE_ANY_WAIT]
        names = {name for expression in later for name in expression.names}
        waiting_verbs = ("draw", "choose", "move") if book.links else ("draw", "choose")
        for effects in of_the_throw:
            _gather_after_wait(effects, waiting_verbs, False, names)
        return names

    def _cells(self, awaits: int) -> tuple[int, ...]:
        rules, read = self.rules, self.program.counters_read
        copies = []
        if awaits in _MID_ROLL and awaits != PIECE and rules.may_block:
            copies.append(rules.at_the_throw)
        if awaits == FORK and rules.overshoot == STAY:
            copies.append(rules.before_the_move)
        position: Iterable[int] = range(rules.position_size)
        if not (copies and event.COUNTER in self.noted):  # or else rewards may have to be given back
            position = [cell for cell in position if cell < rules.counters or rules.counter_of[cell] in read]
        cells = [copy + cell for copy in (0, *copies) for cell in position]
        if awaits in _MID_ROLL or awaits == EARLY_OPTION:
            cells += range(rules.stack, rules.standings if awaits >= FIRST_CHOICE else rules.options)
        if awaits == OVER:
            cells += range(rules.standings, self.program.cells)
        return tuple(cells)

    def _seen_from(self, mover: int, cells: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(self._moved_round(cell, mover) for cell in cells)

    def _moved_round(self, cell: int, seats_on: int) -> int:
        """The like cell of the seat so many further on."""
        rules, stride = self.rules, 1
        if cell >= rules.standings:
            seat = (cell - rules.standings) % rules.players
        elif cell >= rules.stack:
            return cell
        else:
            seat = rules.seat_of[cell % rules.position_size]
            if cell % rules.position_size < rules.misses:
                stride = rules.pieces
        if seat == NOBODY:
            return cell
        return cell + ((seat + seats_on) % rules.players - seat) * stride


def seats_are_alike(program: Program) -> bool:
    """Whether the game looks the same from every seat."""
    book, players = program.game.rules, program.players
    evenly_spaced = not (book.pieces and book.pieces.sides and book.pieces.sides % players)
    counts_rounds = book.rounds is not None or book.ends == "round"
    sees_the_order = counts_rounds or not program.names_read.isdisjoint(("seat", "round"))
    return evenly_spaced and not sees_the_order and len(set(program.policies)) == 1


def _gather_after_wait(
    effects: Effects, waiting_verbs: Collection[str], waited: bool, names: set[str]
) -> bool:
    """Add the names that a list may read after it has waited. Returns whether it may have."""
    for effect in effects:
        if waited:
            parts = (effect, *every_effect(effect.on_rivals))
            names.update(
                name for part in parts for expression in part.expressions for name in expression.names
            )
        branches = [
            _gather_after_wait(b, waiting_verbs, waited, names) for b in (effect.then, effect.otherwise)
        ]
        waited = any(branches) or effect.verb in waiting_verbs
        if waited and effect.verb in MOVES and effect.land:
            names.update(effect.land.names)
    return waited
