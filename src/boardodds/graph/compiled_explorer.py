"""Exploring with the compiled machine. It numbers the nodes just as `explorer` does."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from boardodds.compiling.jit import inlined, kernel
from boardodds.graph.graph import RESTS, ROUND_OVER, SEATS_ON, TURN_OVER, Graph
from boardodds.graph.keys import (
    ABSENT,
    Keys,
    PackedStates,
    empty_keys,
    hash_of,
    longest_key,
    node_in,
    read_key,
    refile,
    slot_of,
    write_key,
)
from boardodds.rules.compiled import FIELDS, Machine, advance, machine_for, needs_room, outcomes
from boardodds.rules.events import WIDTH
from boardodds.rules.memory import Memory
from boardodds.rules.program import Seat

_NODES, _EXPANDED = range(2)
_REMEMBERED_FIELDS = FIELDS.index("cells")
_CELLS = len(FIELDS)
_EDGES_AT_ONCE = 100_000


class Edges(NamedTuple):
    """The parts of a `Graph`, with room to grow."""

    counts: Any
    first: Any
    target: Any
    marks: Any
    first_event: Any  # empty if no event is noted
    events: Any
    turns_round: bool


@kernel
def _expand(machine: Machine, keys: Keys, edges: Edges, loaded: Any, edge_limit: int, key_room: int) -> None:
    """Expand nodes until none is left, the machine faults, or there may be no room for the next."""
    table, counts = machine.table[0], edges.counts
    if not edge_limit:
        edges.target[0] = _node(machine, keys, counts)
    while counts[_EXPANDED] < counts[_NODES] and edges.first[counts[_EXPANDED]] < edge_limit:
        node = counts[_EXPANDED]
        for word in range(len(loaded)):
            loaded[word] = 0
        read_key(keys, node, loaded)
        _load(machine, loaded)
        edge, count = edges.first[node], outcomes(machine)
        if keys.first_byte[counts[_NODES]] + count * key_room > len(keys.pool):
            return
        for outcome in range(count):
            if outcome:
                _load(machine, loaded)
            advance(machine, outcome)
            if table.fault or not _note_events(machine, edges, edge):
                return
            edges.target[edge] = _node(machine, keys, counts)
            marks = RESTS * table.rested + TURN_OVER * table.turn_over + ROUND_OVER * table.round_over
            edges.marks[edge] = marks + SEATS_ON * table.mover if edges.turns_round else marks
            edge += 1
        edges.first[node + 1] = edge
        counts[_EXPANDED] += 1


@inlined
def _load(machine: Machine, loaded: Any) -> None:
    for word in range(_REMEMBERED_FIELDS):
        machine.words[word] = loaded[word]
    for word in range(_CELLS, len(loaded)):
        machine.words[word] = loaded[word]


@inlined
def _node(machine: Machine, keys: Keys, counts: Any) -> int:
    """The table's node. Its key is written after the last one, and stays there if it is new."""
    start = keys.first_byte[counts[_NODES]]
    end = write_key(keys, machine, keys.pool, start)
    hashed = hash_of(keys.pool, start, end)
    slot = slot_of(keys, keys.pool, start, end, hashed)
    if node_in(keys, slot) == ABSENT:
        counts[_NODES] += 1
        keys.slots[slot], keys.first_byte[counts[_NODES]] = hashed << 32 | counts[_NODES], end
    return node_in(keys, slot)


@inlined
def _note_events(machine: Machine, edges: Edges, edge: int) -> bool:
    """False if there is no room for them."""
    if not len(edges.first_event):
        return True
    start, recorded = edges.first_event[edge] * WIDTH, machine.table[0].recorded
    if start + recorded > len(edges.events):
        return False
    for word in range(recorded):
        edges.events[start + word] = machine.events[word]
    edges.first_event[edge + 1] = (start + recorded) // WIDTH
    return True


class CompiledExplorer:
    def __init__(self, memory: Memory, asked: Collection[int]) -> None:
        self.memory, self.program, self.asked = memory, memory.program, asked
        self.keys = empty_keys(memory)
        self.key_room, rules = longest_key(self.keys), self.program.rules
        self.fan = int(max(*np.diff(rules.first_throw), *np.diff(rules.first_card), rules.most_options, 1))
        self.edges = Edges(
            counts=np.zeros(2, np.int64),
            first=np.zeros(1, np.int64),
            target=np.zeros(0, np.int32),
            marks=np.zeros(0, np.uint8),
            first_event=np.zeros(1 if memory.noted else 0, np.int64),
            events=np.zeros(0, np.int64),
            turns_round=memory.from_movers_side,
        )
        self.spare_bytes, self.spare_events = (
            64 * _EDGES_AT_ONCE + self.fan * self.key_room,
            8 * _EDGES_AT_ONCE,
        )

    def graph(
        self, beginnings: Sequence[Sequence[Seat]], spend: Callable[[int, int, int, int], None]
    ) -> Graph:
        """`spend` is told now and then of the nodes, those expanded, the edges and the bytes of the keys."""
        program, counts, starts = self.program, self.edges.counts, []
        for seats in beginnings:
            machine = machine_for(program, seats, self.memory.noted, self.asked)
            self._run(machine, 0)
            starts.append(int(self.edges.target[0]))
        while (expanded := int(counts[_EXPANDED])) < counts[_NODES]:
            self._run(machine, int(self.edges.first[expanded]) + _EDGES_AT_ONCE)
            if needs_room(program, machine):
                machine = machine_for(program, seats, self.memory.noted, self.asked, 8 * len(machine.events))
            elif counts[_EXPANDED] == expanded:
                self.spare_events *= 2
            nodes, expanded = counts.tolist()
            spend(nodes, expanded, int(self.edges.first[expanded]), int(self.keys.first_byte[nodes]))
        return self._trimmed(starts)

    def _run(self, machine: Machine, edge_limit: int) -> None:
        """With no edges allowed, it only finds the node of the table as it stands."""
        keys, edges = self.keys, self.edges
        nodes, expanded = edges.counts.tolist()
        most_nodes, most_edges = nodes + _EDGES_AT_ONCE + self.fan, edge_limit + self.fan
        _grow(keys.first_byte, most_nodes + 1)
        _grow(keys.pool, keys.first_byte[nodes] + self.spare_bytes)
        _grow(edges.first, most_nodes + 1)
        _grow(edges.target, most_edges)
        _grow(edges.marks, most_edges)
        if self.memory.noted:
            _grow(edges.first_event, most_edges + 1)
            _grow(edges.events, edges.first_event[edges.first[expanded]] * WIDTH + self.spare_events)
        if len(keys.slots) < 1.5 * most_nodes:
            self.keys = keys._replace(slots=np.zeros(1 << int(1.5 * most_nodes).bit_length(), np.int64))
            refile(keys.slots, self.keys.slots)
        _expand(machine, self.keys, edges, np.zeros_like(machine.words), edge_limit, self.key_room)

    def _trimmed(self, starts: Sequence[int]) -> Graph:
        keys, edges, nodes = self.keys, self.edges, int(self.edges.counts[_NODES])
        count = int(edges.first[nodes])
        first_event = edges.first_event[: count + 1] if self.memory.noted else np.broadcast_to(0, count + 1)
        keys = keys._replace(
            first_byte=keys.first_byte[: nodes + 1], pool=keys.pool[: keys.first_byte[nodes]]
        )
        return Graph(
            program=self.program,
            states=PackedStates(keys),
            starts=tuple(starts),
            first=edges.first[: nodes + 1],
            target=edges.target[:count],
            marks=edges.marks[:count],
            first_event=first_event,
            happenings=edges.events[: first_event[count] * WIDTH].reshape(-1, WIDTH),
        )


def _grow(array: Any, size: int) -> None:
    """In place, so that a large array is never held twice. No view of it may be alive."""
    if len(array) < size:
        array.resize(int(size * 1.25), refcheck=False)
