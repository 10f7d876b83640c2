"""One token's graph. Seats that cannot affect each other share it, and so do those that only meet."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, fields

import numpy as np

from boardodds import limits
from boardodds.game.model import Game
from boardodds.graph.budget import EXPLORING, Budget
from boardodds.graph.explore import check_that_play_goes_on, explore
from boardodds.graph.explorer import Explorer
from boardodds.graph.graph import Graph, Ints
from boardodds.rules.compiler import compile_program
from boardodds.rules.machine.standing import place_seat
from boardodds.rules.machine.table import MISSED_TURN, THROW
from boardodds.rules.machine.turns import awaits_rescue, begin_turn
from boardodds.rules.memory import Memory
from boardodds.rules.program import EVERY_EVENT, Seat
from boardodds.rules.stepper import State
from boardodds.watching import Tell, stage


@dataclass(frozen=True, eq=False)
class MeetingGraph(Graph):
    """It also has every state that a rival can put the token in. These are by node, and -1 for none."""

    freed: Ints  # out of its hold, on the hold's square
    undone: Ints  # its roll blocked, and the turn over
    keeps: Ints  # relocated[keeps[node], column[place]] is the token put on that place
    column: Ints
    relocated: Ints


def token_graph(
    game: Game, seats: Sequence[Seat] = (), *, policy: str = "first", max_states: int = limits.STATES
) -> Graph:
    """The graph of a lone token from where each of the `seats` begins (by default, the start)."""
    program = compile_program(game, [policy])
    beginnings = [[seat] for seat in seats or program.usual_seats()]
    return explore(Memory(program, EVERY_EVENT), beginnings, max_states=max_states)


def meeting_graph(
    game: Game,
    seats: Sequence[Seat],
    *,
    rivals: bool = True,
    may_leave: bool = False,
    max_states: int = limits.STATES,
) -> MeetingGraph:
    """For a game with no choices, in which `rivals` bump, swap, block or rescue by the one rule `meet`.

    With `may_leave`, a token in any hold has a `freed` twin, for games that let a player buy their way out.
    """
    with game.locating(), stage(EXPLORING) as tell:
        graph = _Meetings(game, rivals, may_leave).graph(seats, max_states, tell)
        check_that_play_goes_on(graph)
    return graph


class _Meetings:
    def __init__(self, game: Game, rivals: bool, may_leave: bool) -> None:
        self.game, self.rivals, self.may_leave = game, rivals, may_leave
        self.meet = game.rules.meet if rivals else "share"
        self.explorer = Explorer(Memory(compile_program(game), EVERY_EVENT))
        self.freed: dict[int, int] = {}
        self.undone: dict[int, int] = {}
        self.keeps: dict[int, int] = {}
        self.kept: dict[State, int] = {}  # what a displaced token keeps: itself, as it would be on the start
        self.columns: dict[int, int] = {}

    def graph(self, seats: Sequence[Seat], max_states: int, tell: Tell) -> MeetingGraph:
        explorer = self.explorer
        starts = [explorer.node(explorer.stepper.start([seat])) for seat in seats]
        budget = Budget(explorer.memory, explorer.states, max_states, tell)
        if self.meet == "bump":
            self.add_column(self.game.rules.start)
        while not explorer.is_done:
            node = explorer.expanded
            explorer.expand_next()
            self.add_displaced(node, explorer.states[node])
            budget.spend(explorer.expanded, len(explorer.target))
        relocated = [
            explorer.numbers[self.placed(kept, place)] for kept in self.kept for place in self.columns
        ]
        graph = explorer.graph(starts)
        return MeetingGraph(
            **{field.name: vars(graph)[field.name] for field in fields(graph)},
            freed=_table(self.freed, graph.nodes),
            undone=_table(self.undone, graph.nodes),
            keeps=_table(self.keeps, graph.nodes),
            column=_table(self.columns, len(self.game.places)),
            relocated=np.array(relocated, np.int32).reshape(len(self.kept), len(self.columns)),
        )

    def placed(self, state: State, place: int | None) -> State:
        """The token as its next turn begins: where it is, or put on a place."""
        stepper = self.explorer.stepper
        stepper.load(state)
        if place is not None:
            place_seat(stepper.rules, stepper.table, 0, place)
        begin_turn(stepper.rules, stepper.table)
        return stepper.state()

    def add_displaced(self, node: int, state: State) -> None:
        explorer, rules = self.explorer, self.explorer.stepper.rules
        (awaits, *_), (place, *_) = state
        if awaits not in (THROW, MISSED_TURN):
            return
        if place >= rules.squares and (self.may_leave or (self.rivals and awaits_rescue(rules, place))):
            self.freed[node] = explorer.node(self.placed(state, rules.square_of[place]))
        if self.meet == "block":
            self.undone[node] = explorer.node(self.placed(state, None))
        if self.meet == "swap" and awaits == THROW:
            self.add_column(place)
        if self.meet in ("bump", "swap") and self.placed(state, None) == state:
            kept = self.placed(state, rules.start)
            if kept not in self.kept:
                self.kept[kept] = len(self.kept)
                for column in self.columns:
                    explorer.node(self.placed(kept, column))
            self.keeps[node] = self.kept[kept]

    def add_column(self, place: int) -> None:
        if place not in self.columns:
            self.columns[place] = len(self.columns)
            for kept in self.kept:
                self.explorer.node(self.placed(kept, place))


def _table(entries: dict[int, int], size: int) -> Ints:
    table = np.full(size, -1, np.int32)
    table[list(entries)] = list(entries.values())
    return table
