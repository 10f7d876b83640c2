"""Proving that a game can never end, by searching all that may follow from the table as it stands."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from boardodds import limits
from boardodds.compiling.jit import helper
from boardodds.graph.compiled_explorer import load_table
from boardodds.graph.keys import (
    ABSENT,
    Keys,
    hash_of,
    longest_key,
    node_in,
    read_key,
    slot_of,
    write_key,
)
from boardodds.rules.compiled import Machine, advance, outcomes
from boardodds.rules.machine.table import OVER
from boardodds.simulation.dealer import Array

_BYTES_PER_STATE = 256
_EDGES_PER_STATE = 64


class Search(NamedTuple):
    machine: Machine  # a spare one
    keys: Keys
    key_room: int
    loaded: Array  # a table's words
    slots_used: Array  # by state


def search_for(keys: Keys, spare: Machine) -> Search:
    """`keys` are empty, and are left so."""
    key_room = longest_key(keys)
    keys = keys._replace(
        first_byte=np.zeros(limits.TRAP_STATES + 2, np.int64),
        pool=np.empty(limits.TRAP_STATES * _BYTES_PER_STATE + 2 * key_room, np.uint8),
        slots=np.zeros(4 * limits.TRAP_STATES, np.int64),
    )
    return Search(
        spare, keys, key_room, np.zeros_like(spare.words), np.zeros(limits.TRAP_STATES + 1, np.int64)
    )


@helper
def is_trapped(search: Search, live: Machine, most_states: int) -> bool:
    """False if the game can end, and also if it takes more than `most_states` to show that it cannot."""
    machine, keys, table = search.machine, search.keys, search.machine.table[0]
    most_states = min(most_states, limits.TRAP_STATES)
    found, state, edges, may_end = _found(search, live, 0), 0, 0, False
    while state < found and not may_end:
        for word in range(len(search.loaded)):
            search.loaded[word] = 0
        read_key(keys, state, search.loaded)
        load_table(machine, search.loaded)
        for outcome in range(outcomes(machine)):
            load_table(machine, search.loaded)
            advance(machine, outcome)
            edges += 1
            is_full = keys.first_byte[found] + search.key_room > len(keys.pool)
            if table.fault or table.awaits == OVER or is_full or edges > most_states * _EDGES_PER_STATE:
                may_end = True
                break
            found = _found(search, machine, found)
            if found > most_states:
                may_end = True
                break
        state += 1
    table.fault = 0
    for state in range(found):
        keys.slots[search.slots_used[state]] = 0
    return not may_end


@helper
def _found(search: Search, machine: Machine, found: int) -> int:
    """How many states are found, with this table's."""
    keys = search.keys
    start = keys.first_byte[found]
    end = write_key(keys, machine, keys.pool, start)
    hashed = hash_of(keys.pool, start, end)
    slot = slot_of(keys, keys.pool, start, end, hashed)
    if node_in(keys, slot) != ABSENT:
        return found
    keys.slots[slot], keys.first_byte[found + 1], search.slots_used[found] = (
        hashed << 32 | found + 1,
        end,
        slot,
    )
    return found + 1
