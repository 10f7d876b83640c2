"""The same machine as machine code, for kernels to call. It is compiled once, for all games."""

from __future__ import annotations

import importlib
import inspect
import pkgutil
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numba import types
from numba.extending import models, register_model

from boardodds.compiling.jit import address_of, call, helper, inlined
from boardodds.errors import BoardOddsError
from boardodds.rules import machine as modules
from boardodds.rules.faults import error_of
from boardodds.rules.machine import roll
from boardodds.rules.machine.rules import Rules
from boardodds.rules.machine.table import DRAW, FIRST_CHOICE, NO_ROOM, OVER, THROW, Table
from boardodds.rules.program import Program, Seat

FIELDS = tuple(Table.__annotations__)  # a table's first words; its cells follow
_RECORD = np.dtype([(name, np.int64) for name in FIELDS], align=True)
_EVENT_ROOM = 4096
# These are long or seldom reached, and so are called. Every other function is copied into its callers.
_CALLED = {
    *("work_out", "work_out_step", "read_rarer", "face", "first_above", "write_event", "watch_for_loop"),
    *("run_standing", "apply_standing", "run_for_rival", "shift_rival", "top_rival", "miss_turns"),
    *("overshoot", "steps_to_tag", "steps_back", "pass_squares", "copy_position", "take_back"),
    *("enter_hold", "leave_hold", "stays_for_another_try", "miss_turn", "rescue", "send"),
    *("retire", "end_game", "take_standings", "standing_of"),
}


class Machine(NamedTuple):
    """A table, as a kernel takes it. Each thread needs its own."""

    code: int  # this and the next two are addresses
    rules: int
    address: int
    table: Any  # one record: `machine.table[0].mover`
    words: Any  # the same memory, as FIELDS and then the cells
    cells: Any
    events: Any
    throws: Any  # how many, by set of dice
    cards: Any  # how many kinds, by deck
    memory: Any  # keeps the rules' memory alive


@inlined
def advance(machine: Machine, outcome: int) -> None:
    call(machine.code, machine.rules, machine.address, outcome)


@inlined
def outcomes(machine: Machine) -> int:
    """As `Program.outcomes`."""
    table = machine.table[0]
    if table.awaits == THROW:
        return machine.throws[table.which]
    if table.awaits == DRAW:
        return machine.cards[table.which]
    if table.awaits >= FIRST_CHOICE:
        return table.open
    return 0 if table.awaits == OVER else 1


def machine_for(
    program: Program,
    seats: Sequence[Seat],
    noted: Collection[int] = (),
    asked: Collection[int] = (),
    room: int = _EVENT_ROOM,
) -> Machine:
    """A table at the start of a game. A copy of its `words` can begin each later one."""
    table = program.empty_table(noted, asked)
    table.events, table.room = [0] * room, room
    program.set_up(table, seats)
    (vector, lists), rules = _packed(table), _packed_rules(program)
    return Machine(
        code=_code(),
        rules=rules.ctypes.data,
        address=vector.ctypes.data,
        table=vector[: len(FIELDS)].view(_RECORD),
        words=vector[: len(FIELDS) + program.cells],
        cells=lists["cells"],
        events=lists["events"],
        throws=np.diff(program.rules.first_throw).astype(np.int64),
        cards=np.diff(program.rules.first_card).astype(np.int64),
        memory=rules,
    )


def needs_room(program: Program, machine: Machine) -> bool:
    """Whether a kernel must do its work again with more `room` for events. Any other fault is raised."""
    fault = int(machine.table[0]["fault"])
    if fault and fault != NO_ROOM:
        raise _error(program, machine)
    return fault == NO_ROOM


def _error(program: Program, machine: Machine) -> BoardOddsError:
    table = Table()
    vars(table).update(zip(FIELDS, machine.words.tolist(), strict=False))
    trail = (vars(table)["trail"] - machine.address) // 8
    table.trail = machine.words.base[trail : trail + max(table.fault_value, 0)].tolist()
    return error_of(program, table)


@lru_cache(maxsize=4)
def _packed_rules(program: Program) -> Any:
    return _packed(program.rules)[0]


def _packed(record: Rules | Table) -> tuple[Any, dict[str, Any]]:
    """One vector that opens with each field, or for a list its address; and the lists within it."""
    values = [vars(record)[name] for name in type(record).__annotations__]
    vector = np.zeros(len(values) + sum(len(value) for value in values if isinstance(value, list)), np.int64)
    lists, free = {}, len(values)
    for word, (name, value) in enumerate(zip(type(record).__annotations__, values, strict=True)):
        if isinstance(value, list):
            lists[name] = vector[free : free + len(value)]
            lists[name][:], vector[word] = value, vector.ctypes.data + 8 * free
            free += len(value)
        else:
            vector[word] = value
    return vector, lists


class _Struct(types.Record):  # type: ignore[misc]
    """A packed record, as Numba sees it. A list's address, kept as an unsigned number, reads as a pointer."""

    def typeof(self, key: str) -> Any:
        return types.CPointer(types.int64) if super().typeof(key) == types.uint64 else types.int64


register_model(_Struct)(models.RecordModel)


def _struct(kind: type) -> _Struct:
    fields = [
        (name, {"type": types.uint64 if hint == "list[int]" else types.int64, "offset": 8 * word})
        for word, (name, hint) in enumerate(kind.__annotations__.items())
    ]
    return _Struct(fields, 8 * len(fields), True)


@cache
def _code() -> int:
    for found in pkgutil.iter_modules(modules.__path__, f"{modules.__name__}."):
        for function in vars(importlib.import_module(found.name)).values():
            if inspect.isfunction(function) and function.__module__ == found.name:
                register = helper if function.__name__ in _CALLED else inlined
                register(function)
    return address_of(roll.advance, types.void(_struct(Rules), _struct(Table), types.int64))
