"""Where play stands after each round."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy import sparse

from boardodds.exact.table.turns import Turns
from boardodds.graph.graph import Floats, Ints
from boardodds.watching import stage

MOST_ENTRIES = 2e7
_SPENT = 1e-17
_MOST_ROUNDS = 5_000
_MOST_PRODUCTS = 2e9
_LONG_ENOUGH = 1_000  # rounds, of a game that may never end

Reading = Callable[[Turns, Ints], Ints]  # a number that each seat has in some states: states × seats


class History:
    """`chances` is rounds × `states`, from round 0. A game that is over shows only as it ends."""

    def __init__(self, turns: Turns) -> None:
        chain, playing = turns.chain, np.flatnonzero(~turns.is_over)
        chances = (np.arange(turns.states) == turns.start).astype(float)
        held, rows, entries = [np.array([turns.start])], [np.ones(1)], 0
        won = float(not chain.finished.any())
        most = min(_MOST_ROUNDS if turns.surely_ends else _LONG_ENOUGH, _MOST_PRODUCTS / len(chain.source))
        with stage("Following the course of play", "rounds") as tell:
            while chances[playing].sum() > _SPENT * won and len(rows) <= most and entries < MOST_ENTRIES:
                chances = turns.after_a_round(chances)
                held.append(np.flatnonzero(chances))
                rows.append(chances[held[-1]])
                entries, won = entries + len(rows[-1]), won + chances[chain.finished].sum()
                tell(len(rows) - 1, None)
        self.turns, self.length = turns, len(rows)
        self.is_complete = bool(chances[playing].sum() <= _SPENT * won)
        columns, first = np.concatenate(held), np.cumsum([0, *map(len, rows)])
        seen = np.bincount(columns, minlength=turns.states) > 0
        self.states = np.flatnonzero(seen)
        self.chances = sparse.csr_array((np.concatenate(rows), (np.cumsum(seen) - 1)[columns], first))

    @property
    def going(self) -> Floats:
        """After each round: the chance that the game goes on."""
        return np.asarray(self.chances @ (~self.turns.is_over[self.states]).astype(float))

    def of_values(self, among: Any, columns: Ints, width: int) -> Floats:
        """Rounds × values: the chances of the states `among` these, where each has its value's column."""
        rows = np.flatnonzero(among)
        sorter = sparse.csr_array((np.ones(len(rows)), (rows, columns[rows])), (len(self.states), width))
        return np.asarray((self.chances @ sorter).toarray())

    def by_round(self, reading: Reading) -> tuple[Ints, Floats] | None:
        """A number's values, and seats × rounds × values of chances. A game that is over keeps its last."""
        read, over = reading(self.turns, self.states), self.turns.is_over[self.states]
        values = np.unique(read)
        if len(values) * self.length * self.turns.players > MOST_ENTRIES:
            return None
        found = []
        for columns in np.searchsorted(values, read.T):
            playing, ending = (self.of_values(among, columns, len(values)) for among in (~over, over))
            found.append(playing + np.cumsum(ending, axis=0))
        return values, np.array(found)
