"""Exploring in plain Python, which is quickest for a small game: every outcome is played from every state."""

from __future__ import annotations

from array import array
from collections.abc import Collection, Sequence

import numpy as np

from boardodds.graph.graph import RESTS, ROUND_OVER, SEATS_ON, TURN_OVER, Graph, Ints
from boardodds.rules import events as event
from boardodds.rules.memory import Memory
from boardodds.rules.stepper import State, Stepper


class Explorer:
    def __init__(self, memory: Memory, asked: Collection[int] = ()) -> None:
        self.memory, self.stepper = memory, Stepper(memory, asked)
        self.states: list[State] = []
        self.numbers: dict[State, int] = {}
        self.first, self.target, self.marks = array("q", [0]), array("i"), array("B")
        self.first_event, self.events = array("q", [0]), array("q")

    @property
    def expanded(self) -> int:
        return len(self.first) - 1

    @property
    def is_done(self) -> bool:
        return len(self.first) > len(self.states)

    def node(self, state: State) -> int:
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def expand_next(self, outcomes: Sequence[int] = ()) -> None:
        """Give the next node its edges: one for each outcome that it has, or for each of those given."""
        stepper, table, turns_round = self.stepper, self.stepper.table, self.memory.from_movers_side
        count = stepper.load(self.states[self.expanded])
        for outcome in outcomes or range(count):
            self.target.append(self.node(stepper.follow(outcome)))
            marks = RESTS * table.rested + TURN_OVER * table.turn_over + ROUND_OVER * table.round_over
            self.marks.append(marks + SEATS_ON * table.mover if turns_round else marks)
            self.events.fromlist(table.events[: table.recorded])
            self.first_event.append(len(self.events) // event.WIDTH)
        self.first.append(len(self.target))

    def strand_next(self) -> None:
        """Make every edge of the next node lead back to it, in place of any that it was being given."""
        node, first = self.expanded, self.first[-1]
        count = self.stepper.load(self.states[node])
        self.target[first:], self.marks[first:] = array("i", [node] * count), array("B", [0] * count)
        self.first_event[first + 1 :] = array("q", [len(self.events) // event.WIDTH] * count)
        self.first.append(len(self.target))

    def graph(self, starts: Sequence[int]) -> Graph:
        return Graph(
            program=self.memory.program,
            states=ListedStates(self.memory, self.states),
            starts=tuple(starts),
            first=np.asarray(self.first),
            target=np.asarray(self.target),
            marks=np.asarray(self.marks),
            first_event=np.asarray(self.first_event),
            happenings=np.asarray(self.events).reshape(-1, event.WIDTH),
        )


class ListedStates:
    def __init__(self, memory: Memory, states: Sequence[State]) -> None:
        self.memory, self.states = memory, states
        self.awaits = np.array([fields[0] for fields, _ in states], np.int8)

    def field(self, name: str) -> Ints:
        found = np.zeros(len(self.states), np.int64)
        for awaits, (kept, *_) in enumerate(self.memory.by_wait):
            if name in kept.fields and len(nodes := np.flatnonzero(self.awaits == awaits)):
                slot = kept.fields.index(name)
                found[nodes] = [self.states[node][0][slot] for node in nodes.tolist()]
        return found

    def cells(self, cells: range | list[int], nodes: Ints | None = None) -> Ints:
        nodes = np.arange(len(self.states)) if nodes is None else nodes
        found = np.zeros((len(nodes), len(cells)), np.int64)
        for awaits in np.unique(self.awaits[nodes]).tolist():
            rows = np.flatnonzero(self.awaits[nodes] == awaits)
            remembered = [self.states[node][1] for node in nodes[rows].tolist()]
            slots = {cell: slot for slot, cell in enumerate(self.memory.by_wait[awaits][0].cells)}
            for column, cell in enumerate(cells):
                if (slot := slots.get(cell)) is not None:
                    found[rows, column] = [values[slot] for values in remembered]
        return found
