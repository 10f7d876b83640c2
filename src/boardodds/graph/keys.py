"""Many states in little memory, for kernels: each is a key of a few bytes, and is found again by its hash.

A key lists what the table remembers. A number takes seven bits a byte, and a run of zeros takes two bytes.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy import int64, uint8, uint64

from boardodds.compiling.jit import helper, inlined, kernel
from boardodds.graph.graph import Ints
from boardodds.rules.compiled import FIELDS, Machine
from boardodds.rules.memory import Remembered

ABSENT = -1
_MIX = uint64(0x9E3779B97F4A7C15)
_NODE = 0xFFFFFFFF  # a slot holds half a hash, and then its node's number plus 1
_LONGEST_NUMBER = 10


class Keys(NamedTuple):
    players: int
    first_word: Any  # by what the table awaits × players + its mover
    words: Any  # those of the table that it remembers
    first_byte: Any  # by node
    pool: Any
    slots: Any  # as many as a power of two


def empty_keys(by_wait: Sequence[Sequence[Remembered]]) -> Keys:
    """`by_wait` is a `Memory`'s."""
    listed = [
        [*map(FIELDS.index, kept.fields), *(len(FIELDS) + cell for cell in kept.cells)]
        for by_mover in by_wait
        for kept in by_mover
    ]
    first_word = np.cumsum([0, *map(len, listed)], dtype=np.int64)
    words = np.concatenate(listed, dtype=np.int64)
    nothing = np.zeros(1, np.int64)
    return Keys(len(by_wait[0]), first_word, words, nothing, np.zeros(0, np.uint8), nothing.copy())


def read_through(keys: Keys, lens: Keys) -> Keys:
    """The same states, found from the words of a table that `lens` lists."""
    return keys._replace(players=lens.players, first_word=lens.first_word, words=lens.words)


def longest_key(keys: Keys) -> int:
    return _LONGEST_NUMBER * int(np.diff(keys.first_word).max())


@helper
def write_key(keys: Keys, machine: Machine, key: Any, at: int) -> int:
    """Write the table's key from `key[at]` on, and return where it ends."""
    table, zeros = machine.table[0], 0
    listed = table.awaits * keys.players + table.mover
    for index in range(keys.first_word[listed], keys.first_word[listed + 1]):
        value = machine.words[keys.words[index]]
        if value == 0 and zeros < 255:
            zeros += 1
            continue
        if zeros:
            key[at], key[at + 1] = 0, zeros
            at, zeros = at + 2, 0
        if value == 0:
            zeros = 1
            continue
        bits = (uint64(value) << uint64(1)) ^ uint64(value >> 63)
        while bits >= uint64(128):
            key[at] = uint8(bits) | uint8(128)
            at, bits = at + 1, bits >> uint64(7)
        key[at] = uint8(bits)
        at += 1
    return at


@helper
def read_key(keys: Keys, node: int, words: Any) -> None:
    """Write what a node remembers into a table's words. The others must be 0 already."""
    at, end = keys.first_byte[node], keys.first_byte[node + 1]
    index = keys.first_word[(int64(keys.pool[at]) >> 1) * keys.players]
    while at < end:
        if keys.pool[at] == 0:
            at, index = at + 2, index + int64(keys.pool[at + 1])
            continue
        bits, shift = uint64(0), uint64(0)
        while keys.pool[at] >= 128:
            bits |= uint64(keys.pool[at] & uint8(127)) << shift
            at, shift = at + 1, shift + uint64(7)
        bits |= uint64(keys.pool[at]) << shift
        words[keys.words[index]] = int64(bits >> uint64(1)) ^ -int64(bits & uint64(1))
        at, index = at + 1, index + 1


@inlined
def hash_of(key: Any, start: int, end: int) -> int:
    mixed = uint64(0)
    for at in range(start, end):
        mixed = (mixed + uint64(key[at]) + uint64(1)) * _MIX
    mixed = (mixed ^ (mixed >> uint64(29))) * _MIX
    return int64(mixed >> uint64(33))  # type: ignore[return-value]


@inlined
def slot_of(keys: Keys, key: Any, start: int, end: int, hashed: int) -> int:
    """The slot that holds this key, or the empty one where it belongs."""
    slot = hashed & (len(keys.slots) - 1)
    while keys.slots[slot]:
        if keys.slots[slot] >> 32 == hashed and _is_key_of(keys, node_in(keys, slot), key, start, end):
            break
        slot = (slot + 1) & (len(keys.slots) - 1)
    return slot


@inlined
def node_in(keys: Keys, slot: int) -> int:
    """ABSENT for an empty slot."""
    return (keys.slots[slot] & _NODE) - 1


@inlined
def _is_key_of(keys: Keys, node: int, key: Any, start: int, end: int) -> bool:
    first = keys.first_byte[node]
    if keys.first_byte[node + 1] - first != end - start:
        return False
    differences = 0
    for offset in range(end - start):
        differences |= keys.pool[first + offset] ^ key[start + offset]
    return differences == 0


@helper
def find(keys: Keys, machine: Machine, scratch: Any) -> int:
    """The node of the table as it stands, or ABSENT. `scratch` has room for the `longest_key`."""
    end = write_key(keys, machine, scratch, 0)
    return node_in(keys, slot_of(keys, scratch, 0, end, hash_of(scratch, 0, end)))


@kernel
def node_of(keys: Keys, machine: Machine, scratch: Any) -> int:
    """`find`, for Python."""
    return find(keys, machine, scratch)


@kernel
def refile(old: Any, slots: Any) -> None:
    """Copy the filled slots into more of them."""
    for index in range(len(old)):
        if old[index]:
            slot = (old[index] >> 32) & (len(slots) - 1)
            while slots[slot]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[slot] = old[index]


@kernel
def _read_words(keys: Keys, nodes: Any, wanted: Any, words: Any, found: Any) -> None:
    for row in range(len(nodes)):
        for column in range(len(wanted)):
            words[wanted[column]] = 0
        read_key(keys, nodes[row], words)
        for column in range(len(wanted)):
            found[row, column] = words[wanted[column]]


@dataclass(frozen=True)
class PackedStates:
    keys: Keys

    def field(self, name: str) -> Ints:
        if name == "awaits":
            return self.keys.pool[self.keys.first_byte[:-1]] >> 1
        return self._words([FIELDS.index(name)], None)[:, 0]

    def fields(self, names: Sequence[str], nodes: Ints) -> Ints:
        """Nodes × names."""
        return self._words([FIELDS.index(name) for name in names], nodes)

    def cells(self, cells: range | list[int], nodes: Ints | None = None) -> Ints:
        return self._words([len(FIELDS) + cell for cell in cells], nodes)

    def _words(self, wanted: list[int], nodes: Ints | None) -> Ints:
        nodes = np.arange(len(self.keys.first_byte) - 1) if nodes is None else nodes
        words = np.zeros(max(*wanted, int(self.keys.words.max())) + 1, np.int64)
        found = np.zeros((len(nodes), len(wanted)), np.int64)
        _read_words(self.keys, np.array(nodes, np.int64), np.array(wanted, np.int64), words, found)
        return found
