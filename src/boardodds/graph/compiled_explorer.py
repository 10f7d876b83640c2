"""Exploring with the compiled machine. It numbers the nodes just as `explorer` does."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple

import numpy as np

from boardodds import limits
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
    read_through,
    refile,
    slot_of,
    write_key,
)
from boardodds.graph.picks import BY_CHANCE, UNSEEN, Chooser, Picker, no_picker, pick
from boardodds.rules.compiled import FIELDS, Machine, advance, machine_for, needs_room, outcomes
from boardodds.rules.events import WIDTH
from boardodds.rules.machine.table import FIRST_CHOICE, TOO_MANY_STEPS
from boardodds.rules.memory import Memory
from boardodds.rules.program import Seat

_NODES, _EXPANDED = range(2)
_REMEMBERED_FIELDS = FIELDS.index("cells")
_CELLS = len(FIELDS)
_EDGES_AT_ONCE = 100_000
_MOST_PICKS = limits.STEPS_IN_ROLL
_DONE, _STOPPED, _MUST_LEARN = range(3)

Spender = Callable[[int, int, int, int], None]  # of the nodes, those expanded, the edges and the keys' bytes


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
def _expand(
    machine: Machine, keys: Keys, edges: Edges, picker: Picker, loaded: Any, edge_limit: int, key_room: int
) -> int:
    """Expand nodes until none is left, the machine faults, or there may be no room for the next."""
    table, counts = machine.table[0], edges.counts
    while counts[_EXPANDED] < counts[_NODES] and edges.first[counts[_EXPANDED]] < edge_limit:
        node = counts[_EXPANDED]
        for word in range(len(loaded)):
            loaded[word] = 0
        read_key(keys, node, loaded)
        load_table(machine, loaded)
        edge, count = edges.first[node], outcomes(machine)
        if keys.first_byte[counts[_NODES]] + count * key_room > len(keys.pool):
            return _STOPPED
        for outcome in range(count):
            if outcome:
                load_table(machine, loaded)
            how = _follow(machine, edges, picker, edge, outcome)
            if how != _DONE:
                return how
            edges.target[edge] = _node(machine, keys, counts)
            marks = RESTS * table.rested + TURN_OVER * table.turn_over + ROUND_OVER * table.round_over
            edges.marks[edge] = marks + SEATS_ON * table.mover if edges.turns_round else marks
            edge += 1
        edges.first[node + 1] = edge
        counts[_EXPANDED] += 1
    return _DONE


@inlined
def _follow(machine: Machine, edges: Edges, picker: Picker, edge: int, outcome: int) -> int:
    """Play an outcome, and then each choice that a solved policy makes."""
    table = machine.table[0]
    if len(edges.first_event):
        edges.first_event[edge + 1] = edges.first_event[edge]
    for _ in range(_MOST_PICKS):
        advance(machine, outcome)
        if table.fault or not _note_events(machine, edges, edge):
            return _STOPPED
        if table.awaits < FIRST_CHOICE:
            return _DONE
        outcome = pick(picker, machine)
        if outcome == BY_CHANCE:
            return _DONE
        if outcome == UNSEEN:
            return _MUST_LEARN
    table.fault, table.fault_value = TOO_MANY_STEPS, table.square
    return _STOPPED


@kernel
def _add(machine: Machine, keys: Keys, counts: Any) -> int:
    return _node(machine, keys, counts)


@inlined
def load_table(machine: Machine, loaded: Any) -> None:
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
    start, recorded = edges.first_event[edge + 1] * WIDTH, machine.table[0].recorded
    if start + recorded > len(edges.events):
        return False
    for word in range(recorded):
        edges.events[start + word] = machine.events[word]
    edges.first_event[edge + 1] = (start + recorded) // WIDTH
    return True


class CompiledExplorer:
    """A choice that the `chooser` makes is no node, just as one that a written policy makes is none."""

    def __init__(self, memory: Memory, asked: Collection[int] = (), chooser: Chooser | None = None) -> None:
        self.memory, self.program, self.asked, self.chooser = memory, memory.program, asked, chooser
        self.machine = self._machine(self.program.usual_seats())
        self.keys = empty_keys(memory.by_wait)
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

    @property
    def nodes(self) -> int:
        return int(self.edges.counts[_NODES])

    def graph(self, beginnings: Sequence[Sequence[Seat]], spend: Spender) -> Graph:
        starts = [self.add(self._machine(seats)) for seats in beginnings]
        self.expand(spend)
        return self._trimmed(starts)

    def add(self, machine: Machine, lens: Keys | None = None) -> int:
        """The node of a table as it stands, which may be new. The table of another program needs a `lens`."""
        self._make_room(0)
        return int(_add(machine, read_through(self.keys, lens or self.keys), self.edges.counts))

    def expand(self, spend: Spender) -> None:
        """Give every node its edges. `spend` is called now and then."""
        counts, nobody = self.edges.counts, no_picker(self.program.players)
        while (expanded := int(counts[_EXPANDED])) < counts[_NODES]:
            edge_limit = int(self.edges.first[expanded]) + _EDGES_AT_ONCE
            self._make_room(edge_limit)
            machine, picker = self.machine, self.chooser.picker if self.chooser else nobody
            loaded = np.zeros_like(machine.words)
            how = _expand(machine, self.keys, self.edges, picker, loaded, edge_limit, self.key_room)
            if needs_room(self.program, machine):
                seats, room = self.program.usual_seats(), 8 * len(machine.events)
                self.machine = machine_for(self.program, seats, self.memory.noted, self.asked, room)
            elif self.chooser and how == _MUST_LEARN:
                self.chooser.learn(machine)
            elif counts[_EXPANDED] == expanded:
                self.spare_events *= 2
            nodes, expanded = counts.tolist()
            spend(nodes, expanded, int(self.edges.first[expanded]), int(self.keys.first_byte[nodes]))

    def _machine(self, seats: Sequence[Seat]) -> Machine:
        return machine_for(self.program, seats, self.memory.noted, self.asked)

    def _make_room(self, edge_limit: int) -> None:
        keys, edges = self.keys, self.edges
        nodes, expanded = edges.counts.tolist()
        most_nodes, most_edges = nodes + _EDGES_AT_ONCE + self.fan, edge_limit + self.fan
        grow(keys.first_byte, most_nodes + 1)
        grow(keys.pool, keys.first_byte[nodes] + self.spare_bytes)
        grow(edges.first, most_nodes + 1)
        grow(edges.target, most_edges)
        grow(edges.marks, most_edges)
        if self.memory.noted:
            grow(edges.first_event, most_edges + 1)
            grow(edges.events, edges.first_event[edges.first[expanded]] * WIDTH + self.spare_events)
        if len(keys.slots) < 1.5 * most_nodes:
            self.keys = keys._replace(slots=np.zeros(1 << int(1.5 * most_nodes).bit_length(), np.int64))
            refile(keys.slots, self.keys.slots)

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


def grow(array: Any, size: int) -> None:
    """In place, so that a large array is never held twice. No view of it may be alive."""
    if len(array) < size:
        array.resize((int(size * 1.25), *array.shape[1:]), refcheck=False)
