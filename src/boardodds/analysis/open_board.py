"""One token's graph with its jumps left open, so that any set of jumps is only a choice of edges.

A roll pauses at a *foot*: a square whose jump, if it has one, is about to act. A *landing* is the same roll
as it comes off a jump. All else that the roll carries (counters, an extra roll earned) is its *baggage*. The
jump from a to b leads from each foot on a to the landing on b with the same baggage.
"""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from boardodds.errors import BoardOddsError
from boardodds.exact.race import Chain
from boardodds.game.model import Game
from boardodds.game.parts import Rulebook, carries
from boardodds.graph.budget import EXPLORING, Budget
from boardodds.graph.explorer import Explorer
from boardodds.graph.graph import Graph, Ints, Mask, reachable
from boardodds.rules.compiler import compile_program
from boardodds.rules.machine.rules import NONE
from boardodds.rules.machine.table import FOOT
from boardodds.rules.memory import Memory
from boardodds.rules.stepper import State
from boardodds.watching import stage

_LANDING = 1


@dataclass(frozen=True, eq=False)
class OpenBoard:
    bare: Chain  # the game with no jump at all
    start: int
    feet: Ints  # baggage × squares: a node, or -1
    landings: Ints  # the same

    def feet_on(self, square: int) -> tuple[Ints, Ints]:
        """The baggage that a token can bring to a square, and the foot for each."""
        baggage = np.flatnonzero(self.feet[:, square] >= 0)
        return baggage, self.feet[baggage, square]

    def edges_of(self, feet: Ints) -> Ints:
        """The one edge that leaves each of these feet."""
        return np.searchsorted(self.bare.source, feet)

    def chain(self, jumps: Mapping[int, int]) -> Chain:
        feet, landings = self.feet[:, list(jumps)], self.landings[:, list(jumps.values())]
        edges = self.edges_of(feet[feet >= 0])
        target, turn_over = self.bare.target.copy(), self.bare.turn_over.copy()
        target[edges], turn_over[edges] = landings[feet >= 0], False
        return replace(self.bare, target=target, turn_over=turn_over)


def may_hold_a_jump(rules: Rulebook) -> list[int]:
    """The squares on which the format allows a jump."""
    return [square for square in range(rules.size) if not carries(rules.on_land.get(square, ()))]


def open_board(game: Game, max_states: int, anywhere: bool = True) -> OpenBoard:
    """Unless `anywhere`, the only choices are to keep or to remove each of the game's own jumps."""
    with game.locating():
        pauses = _Pauses(game, anywhere)
        graph = pauses.graph(max_states)
    tables = np.full((2, len(pauses.baggage), game.rules.squares), -1, np.int32)
    for which, baggage, square, node in pauses.found:
        tables[which, baggage, square] = node
    return OpenBoard(Chain.of(graph), graph.starts[0], *tables)


def breaks_the_rules(chain: Chain, spared: Ints) -> Mask:
    """The nodes from which the turn can never end, unless by way of the `spared` ones."""
    seeds = chain.finished.copy()
    seeds[chain.source[chain.turn_over]] = seeds[spared] = True
    return ~reachable(chain.target, chain.source, seeds)


class _Pauses:
    """A landing is kept as a foot that stands on the jump's far end, and is marked by its `which`."""

    def __init__(self, game: Game, anywhere: bool) -> None:
        self.rules, self.anywhere = game.rules, anywhere
        program = compile_program(
            game, open_jumps=may_hold_a_jump(game.rules) if anywhere else game.rules.jumps
        )
        self.explorer = Explorer(Memory(program, noted=()))
        self.baggage: dict[State, int] = {}
        self.found: list[tuple[int, int, int, int]] = []  # which, baggage, square and node

    def graph(self, max_states: int) -> Graph:
        explorer = self.explorer
        start = explorer.node(explorer.stepper.start(explorer.memory.program.usual_seats()))
        with stage(EXPLORING) as tell:
            budget = Budget(explorer.memory, explorer.states, max_states, tell)
            while not explorer.is_done:
                state = explorer.states[explorer.expanded]
                try:
                    explorer.expand_next(self.outcomes(state))
                except BoardOddsError:
                    # Only boards that lead here are at fault: it becomes a turn without end.
                    explorer.strand_next()
                budget.spend(explorer.expanded, len(explorer.target))
        return explorer.graph([start])

    def outcomes(self, state: State) -> list[int]:
        """A landing jumps to its square, and a foot goes on with no jump."""
        (awaits, which, *_), (square, *_) = state
        if awaits != FOOT:
            return []
        bare = self.landing(state, 0)
        is_new = bare not in self.baggage
        baggage = self.baggage.setdefault(bare, len(self.baggage))
        self.found.append((which, baggage, square, self.explorer.expanded))
        if which == _LANDING:
            return [square]
        if not self.anywhere:
            self.explorer.node(self.landing(state, self.rules.jumps[square]))
        elif is_new:
            for end in range(self.rules.squares):
                self.explorer.node(self.landing(state, end))
        return [NONE]

    def landing(self, state: State, square: int) -> State:
        stepper = self.explorer.stepper
        stepper.load(state)
        table = stepper.table
        table.which, table.square, table.cells[0] = _LANDING, square, square
        return stepper.state()
