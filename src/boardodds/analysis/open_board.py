"""One token's graph with its jumps left open, so that any set of jumps is only a choice of edges.

A roll pauses at a *foot*: a square whose jump, if it has one, is about to act. A *landing* is the same roll
as it comes off a jump. All else that the roll carries (counters, an extra roll earned) is its *baggage*. The
jump from a to b leads from each foot on a to the landing on b with the same baggage.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

import numpy as np

from boardodds.errors import BoardOddsError
from boardodds.exact.race import Chain
from boardodds.game.model import Game
from boardodds.game.parts import CARRYING, Card, Effect, Rulebook, every_effect
from boardodds.rules.explore import _Explorer
from boardodds.rules.graph import MISSED_TURN, Ints, Mask, reachable
from boardodds.rules.roll import Draw
from boardodds.rules.token import Token

_FOOT, _LANDING = -1, -2  # the rules pause for them as for a draw, from decks of these numbers
_NO_JUMP = Card("", "", 1, ())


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
    return [
        square
        for square in range(rules.size)
        if not any(effect.verb in CARRYING for effect in every_effect(rules.on_land.get(square, ())))
    ]


def open_board(game: Game, max_states: int, anywhere: bool = True) -> OpenBoard:
    """Unless `anywhere`, the only choices are to keep or to remove each of the game's own jumps."""
    rules = game.rules
    explorer = _OpenExplorer(game, max_states, may_hold_a_jump(rules) if anywhere else rules.jumps, anywhere)
    with game.locating():
        graph = explorer.graph([rules.start])
    tables = np.full((2, len(explorer.baggage), rules.squares), -1, np.int32)
    for which, baggage, square, node in explorer.pauses:
        tables[which, baggage, square] = node
    return OpenBoard(Chain.of(graph), graph.starts[0], *tables)


def breaks_the_rules(chain: Chain, spared: Ints) -> Mask:
    """The nodes from which the turn can never end, unless by way of the `spared` ones."""
    seeds = chain.finished.copy()
    seeds[chain.source[chain.turn_over]] = seeds[spared] = True
    return ~reachable(chain.target, chain.source, seeds)


class _OpenExplorer(_Explorer):
    def __init__(self, game: Game, max_states: int, squares: Iterable[int], anywhere: bool) -> None:
        super().__init__(game, rivals=False, may_leave=False, max_states=max_states)
        self.roll.jumps = dict.fromkeys(squares, (Effect("draw", target=_FOOT),))
        self.anywhere = anywhere
        self.baggage: dict[Draw, int] = {}
        self.pauses: list[tuple[int, int, int, int]] = []

    def node(self, state: Token | Draw) -> int:
        if isinstance(state, Draw) and state.deck == _FOOT:  # these matter only to events, or before a jump
            state = state._replace(anchor=0, arrived=True, wasted=False)
        return super().node(state)

    def expand(self, number: int, state: Token | Draw) -> None:
        try:
            if isinstance(state, Draw) and state.deck < 0:
                self.kind.append(MISSED_TURN)  # one edge, and no roll
                self.resume(number, state)
            else:
                super().expand(number, state)
        except BoardOddsError:  # only boards that lead here are at fault: it becomes a turn without end
            edges = self.first[number]
            del self.kind[number:], self.target[edges:], self.turn_over[edges:], self.first_event[edges + 1 :]
            self.kind.append(MISSED_TURN)
            self.edge(state, False)

    def resume(self, number: int, state: Draw) -> None:
        bare = state._replace(deck=_LANDING, square=0)
        is_new = bare not in self.baggage
        baggage = self.baggage.setdefault(bare, len(self.baggage))
        self.pauses.append((int(state.deck == _LANDING), baggage, state.square, number))
        if state.deck == _LANDING:
            self.edge(*self.roll.draw(bare, Card("", "", 1, (Effect("jump", target=state.square),))))
            return
        for end in range(self.rules.squares * is_new) if self.anywhere else [self.rules.jumps[state.square]]:
            self.node(bare._replace(square=end))
        self.edge(*self.roll.draw(state, _NO_JUMP))
