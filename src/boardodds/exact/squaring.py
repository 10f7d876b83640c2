"""Jumping far ahead in a small chain, by squaring its matrix."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from boardodds.graph.graph import Floats
from boardodds.watching import stage

_MOST_SQUARINGS = 64
_LEVELS_AT_ONCE = 4_096


def squares(moves: Floats, exits: Floats) -> Iterator[Floats]:
    """The chances over 1, 2, 4, … steps. `exits` is each state's chance of leaving in one.

    The exits are carried along, and each row is scaled to sum to 1 with them. Otherwise the rounding of a
    chance that is close to 1 would double at every squaring.
    """
    while True:
        yield moves
        moves, exits = moves @ moves, exits + moves @ exits
        totals = moves.sum(axis=1) + exits
        moves, exits = moves / totals[:, None], exits / totals
        moves[moves < 1e-290] = 0  # subnormal floats are slow


def jumped(chances: Floats, moves: Floats, exits: Floats, steps: int) -> Floats:
    with stage("Jumping ahead", "squarings") as tell:
        for bit, power in zip(range(steps.bit_length()), squares(moves, exits), strict=False):
            if steps >> bit & 1:
                chances = chances @ power
            tell(bit + 1, steps.bit_length())
    return chances


class FarTail:
    """The quantiles of the turns from a `state`, among the games that finish, however long those are."""

    def __init__(self, moves: Floats, exits: Floats, finish: Floats, state: int) -> None:
        self.moves, self.exits, self.state = moves, exits, state
        self.hope = finish / finish[state]

    @cached_property
    def _leaps(self) -> list[tuple[Floats, Floats]]:
        """Over 1, 2, 4, … turns: the chances, and from each state the hope that is left after them."""
        leaps = []
        for power in squares(self.moves, self.exits):
            leaps.append((power, power @ self.hope))
            if leaps[-1][1][self.state] < 1e-30 or len(leaps) == _MOST_SQUARINGS:
                break
        return leaps

    def first_at_most(self, levels: Floats) -> Floats:
        """For each level under 1, the first n with P(length > n) at most that. NaN if n is past 2⁶³."""
        found = np.empty(len(levels))
        with stage("Finding quantiles", "quantiles") as tell:
            for first in range(0, len(levels), _LEVELS_AT_ONCE):
                part = slice(first, first + _LEVELS_AT_ONCE)
                tell(first, len(levels))
                found[part] = self._searched(levels[part])
        return np.where(levels >= self._leaps[-1][1][self.state], found, np.nan)

    def _searched(self, levels: Floats) -> Floats:
        """Take each leap, longest first, that leaves more than the level. Levels that agree share a row."""
        chances = np.eye(1, len(self.hope), self.state)
        row, turns = np.zeros(len(levels), np.int64), np.zeros(len(levels))
        for power, hope_left in reversed(self._leaps):
            leaps = (chances @ hope_left)[row] > levels
            ways, row = np.unique(2 * row + leaps, return_inverse=True)
            chances, leapt = chances[ways // 2], ways % 2 == 1
            chances[leapt] = chances[leapt] @ power
            turns = 2 * turns + leaps
        return turns + 1
