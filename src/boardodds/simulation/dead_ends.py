"""Whether a game that is being told can still end. Only a game that has not ended needs to ask."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import cached_property

from boardodds.errors import LimitError
from boardodds.figures.question import Question
from boardodds.graph.explorer import Explorer
from boardodds.graph.graph import Graph
from boardodds.rules import events as event
from boardodds.rules.machine.table import OVER, Table
from boardodds.rules.memory import Memory
from boardodds.rules.program import Program
from boardodds.rules.stepper import State
from boardodds.simulation.tables import BLOCK, SHARE, Rivals, rivals_of

_SEARCHED_EDGES = 20_000


class DeadEnds:
    """It follows the game. `free` are the seats that may choose against their policies."""

    def __init__(self, question: Question, program: Program, free: Collection[int]) -> None:
        self.question, self.memory, self.free = question, Memory(program, ()), free
        self.moves: list[tuple[int, int, bool, list[Sequence[int]]]] = []
        self.after_turns: list[State] = []

    def follow(self, table: Table, mover: int, outcome: int, events: Sequence[Sequence[int]]) -> None:
        if self.question.is_plain_race:
            meetings = [e for e in events if e[0] in (event.BUMPED, event.FREED, event.BLOCKED)]
            self.moves.append((mover, outcome, table.turn_over, meetings))
        if table.turn_over:
            kept = self.memory.by_wait[table.awaits][table.mover]
            fields = tuple(vars(table)[name] for name in kept.fields)
            self.after_turns.append((fields, tuple(table.cells[cell] for cell in kept.cells)))

    def stuck_after(self) -> int | None:
        """How many turns had been played when it was plain that the game could not end."""
        if not self.after_turns or self.question.game.endless or self.question.game.rules.rounds:
            return None
        return self._by_search() if self.graph is None else self._by_graph(self.graph)

    @cached_property
    def graph(self) -> Graph | None:
        """One token's, if that serves every seat."""
        try:
            return self.question.graph() if self.question.is_plain_race else None
        except LimitError:
            return None

    def _by_graph(self, graph: Graph) -> int | None:
        """The turn at which a simulation's walker gives the game up."""
        if graph.can_finish.all():
            return None
        rivals, nodes, turns = rivals_of(graph), list(graph.starts), 0
        began = nodes[0]
        for mover, outcome, turn_over, meetings in self.moves:
            edge = graph.first[nodes[mover]] + outcome
            if graph.is_throw[edge]:
                began = nodes[mover]
            nodes[mover] = graph.target[edge]
            for kind, place, seat, _ in meetings:
                if kind == event.BLOCKED:
                    nodes[seat] = rivals.undone[began]
                elif kind == event.FREED:
                    nodes[seat] = rivals.freed[nodes[seat]]
                else:
                    nodes[seat] = rivals.relocated[rivals.keeps[nodes[seat]], rivals.column[place]]
            turns += turn_over
            looks = (
                rivals.idle[nodes[mover]]
                or rivals.hopeless[nodes[mover]]
                or nodes[mover] != graph.target[edge]
            )
            if turn_over and looks and _all_stuck(rivals, nodes):
                return turns
        return None

    def _by_search(self) -> int | None:
        """The first turn that left the table among the states that it can never leave, if those are few."""
        explorer = Explorer(self.memory, self.free)
        explorer.node(self.after_turns[-1])
        while not explorer.is_done:
            (awaits, *_), _ = explorer.states[explorer.expanded]
            if awaits == OVER or len(explorer.target) > _SEARCHED_EDGES:
                return None
            explorer.expand_next()
        return next(turns for turns, state in enumerate(self.after_turns, 1) if state in explorer.numbers)


def _all_stuck(rivals: Rivals, nodes: list[int]) -> bool:
    """Idle tokens may still bump or swap each other out of a trap."""
    if rivals.hopeless[nodes].all():
        return True
    on_the_track = (~rivals.awaits_rescue[nodes]).sum()
    return bool(rivals.idle[nodes].all() and (on_the_track < 2 or rivals.meet in (SHARE, BLOCK)))
