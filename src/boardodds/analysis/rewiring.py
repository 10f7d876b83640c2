"""What becomes of a game when one square's jump is changed, for every far end at once.

Such a change alters only the rows of that square's feet: it has rank one on a plain board, and rank k
where a token can bring k kinds of baggage. So play is cut into legs that stop at those feet. The legs do not
depend on the far end, and come from the whole game's one factoring (the Sherman-Morrison-Woodbury identity).
For each far end they join into a chain of k states, which is solved without subtraction as in `elimination`.

The identity fails where the change opens or closes a trap. Then that square's legs are solved afresh.
"""

from __future__ import annotations

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse.linalg import splu

from boardodds.analysis.open_board import OpenBoard, breaks_the_rules
from boardodds.exact.linear import Resolvent
from boardodds.exact.race import Chain, Race
from boardodds.exact.stride import links
from boardodds.graph.graph import Floats, Ints, reachable

_WON, _TRAPPED, _BROKEN = -3, -2, -1  # where a leg can stop, after the feet
_FEW_FEET = 8
_SMALL_CHAIN = 20_000  # edges
_SMALL_CLASS = 2_000
_SAFE_PIVOT = 1e-5  # a smaller chance of leaving may be rounding error, where it came from a difference


@dataclass(frozen=True)
class Legs:
    """Nodes × stops: the chance of stopping there, and E[turns · 1(stops there)]."""

    chance: Floats
    turns: Floats


@dataclass(frozen=True)
class Outcomes:
    """For each far end. Both are NaN where the game would break the rules."""

    finish: Floats
    mean: Floats
    reached: float  # the chance that a game which finishes, as the board stands, comes to the square's feet


def feet_in_play(board: OpenBoard, chain: Chain, square: int) -> tuple[Ints, Ints]:
    """As `feet_on`, less those that a token could reach only if other jumps changed too."""
    baggage, feet = board.feet_on(square)
    if len(feet) <= _FEW_FEET:
        return baggage, feet
    onward = np.c_[board.landings[baggage], board.bare.target[board.edges_of(feet)]]
    source = np.r_[chain.source, feet[np.nonzero(onward >= 0)[0]]]
    start = np.arange(len(chain.finished)) == board.start
    played = reachable(source, np.r_[chain.target, onward[onward >= 0]], start)[feet]
    return baggage[played], feet[played]


class Rewiring:
    def __init__(self, board: OpenBoard, jumps: Mapping[int, int]) -> None:
        self.board, self.chain = board, board.chain(jumps)
        self.race = race = Race(self.chain)
        self.finish = self.chain.finished.astype(float)
        self.turns = np.zeros_like(self.finish)
        if race.size:
            self.finish[race.nodes], self.turns[race.nodes] = race.finish, race.turns
        self.factors: Any = None if race.may_be_trapped.any() else _factors(race)
        self._feet: dict[int, tuple[Ints, Ints]] = {}

    def feet_in_play(self, square: int) -> tuple[Ints, Ints]:
        if square not in self._feet:
            self._feet[square] = feet_in_play(self.board, self.chain, square)
        return self._feet[square]

    def work(self, square: int, ends: int) -> float:
        """Roughly the products that `outcomes` takes."""
        rank, edges = len(self.feet_in_play(square)[1]), len(self.chain.source)
        if (
            self.factors is None
            and self.race.size
            and not self.race.resolvent.is_plain
            and edges > _SMALL_CHAIN
        ):
            return math.inf
        return 3 * ends * rank**3 + 2 * edges * (rank + (100 if self.factors is None else 1))

    def outcomes(self, square: int, ends: Ints | None) -> Outcomes:
        """The game with a jump from `square` to each of `ends`, or with none there."""
        board = self.board
        baggage, feet = self.feet_in_play(square)
        if ends is None:
            edges = board.edges_of(feet)
            onward, delay = board.bare.target[edges][None], board.bare.turn_over[edges][None]
        else:
            onward = board.landings[np.ix_(baggage, ends)].T
            delay = np.zeros(onward.shape, bool)
        rows = np.c_[onward, np.full(len(onward), board.start)]
        delay = np.c_[delay, np.zeros(len(onward))]
        for find in (self.updated_legs, self.fresh_legs)[self.factors is None :]:
            legs = find(feet)
            chance = legs.chance[rows]
            whole, least_pivot = _joined(Legs(chance, legs.turns[rows] + chance * delay[:, :, None]))
            if least_pivot > _SAFE_PIVOT:
                break
        won = np.where(whole.chance[:, _BROKEN] > 0, np.nan, whole.chance[:, _WON])
        with np.errstate(invalid="ignore"):
            reached = legs.chance[board.start, :_WON] @ self.finish[feet] / self.finish[board.start]
            return Outcomes(won / whole.chance.sum(axis=1), whole.turns[:, _WON] / won, float(reached))

    def updated_legs(self, feet: Ints) -> Legs:
        """Where every game finishes, it does not matter to which stop a leg's turns are charged."""
        race, count = self.race, len(feet)
        chance = np.zeros((len(self.finish), count + 3))
        if count:
            visits = self.factors.solve((race.nodes[:, None] == feet).astype(float))
            chance[race.nodes, :count] = np.maximum(visits @ np.linalg.inv(visits[race.state[feet]]), 0)
        chance[:, _WON] = np.maximum(1 - chance.sum(axis=1), 0)
        return Legs(chance, chance * (self.turns - chance[:, :count] @ self.turns[feet])[:, None])

    def fresh_legs(self, feet: Ints) -> Legs:
        chain, nodes = self.chain, len(self.finish)
        stopped = chain.finished.copy()
        stopped[feet] = True
        broken = breaks_the_rules(chain, feet)
        chance = np.zeros((nodes, len(feet) + 3))
        chance[feet, np.arange(len(feet))] = 1
        chance[:, _WON], chance[:, _BROKEN] = chain.finished, broken
        going = reachable(chain.target, chain.source, stopped | broken)
        chance[:, _TRAPPED] = ~going
        going &= ~(stopped | broken)
        turns = np.zeros_like(chance)
        if going.any():
            inside, over = chain.in_order(going), chain.turn_over
            moves = chain.moves[inside]
            turn_ends = links(chain.source[over], chain.target[over], chain.chance[over], (nodes, nodes))
            resolvent = Resolvent(moves[:, inside], moves @ (~going).astype(float), direct=True)
            chance[inside] = _solved(resolvent, moves @ chance)
            turns[inside] = _solved(resolvent, turn_ends[inside] @ chance)
        return Legs(chance, turns)


def _factors(race: Race) -> Any:
    """The LU factors of I − Q, if they are cheap and differences of their results are accurate."""
    resolvent = race.resolvent
    if not resolvent.steps < 1 / _SAFE_PIVOT:
        return None
    if resolvent.factors is None and np.bincount(race.chain.classes).max() <= _SMALL_CLASS:
        return splu(resolvent.matrix.tocsc(), "NATURAL", diag_pivot_thresh=0.0)  # only classes fill in
    return resolvent.factors


def _solved(resolvent: Resolvent, columns: Floats) -> Floats:
    if resolvent.is_plain:
        return resolvent.solve(columns)
    return np.stack([resolvent.solve(column) for column in columns.T], axis=1)


def _joined(legs: Legs) -> tuple[Legs, float]:
    """Remove the feet one by one from chains × (feet, then the start) × stops. Gives the start's row."""
    chance, turns, least = legs.chance, legs.turns, 1.0
    while chance.shape[1] > 1:
        out, out_turns, loop_turns = chance[:, 0, 1:], turns[:, 0, 1:], turns[:, 0, :1]
        pivot = out.sum(axis=1, keepdims=True)
        least = min(least, float(pivot.min()))
        if (closed := pivot[:, 0] == 0).any():
            out[closed, np.where(loop_turns[closed, 0] > 0, _TRAPPED, _BROKEN)] = pivot[closed] = 1
        out, out_turns = (out / pivot)[:, None], ((out_turns + loop_turns * out / pivot) / pivot)[:, None]
        into, into_turns = chance[:, 1:, :1], turns[:, 1:, :1]
        chance, turns = chance[:, 1:, 1:] + into * out, turns[:, 1:, 1:] + into_turns * out + into * out_turns
    return Legs(chance[:, 0], turns[:, 0]), least
