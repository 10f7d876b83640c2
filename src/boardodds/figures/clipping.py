"""Counters that are held at a bound: how often, and whether a reader should be warned."""

from __future__ import annotations

import numpy as np
from scipy import sparse

from boardodds.game.model import Game
from boardodds.graph.graph import FINISHED, Floats, Graph, Mask
from boardodds.results.clipping import Clipping
from boardodds.rules import events as event

_OFTEN_IN_A_GAME, _OFTEN_IN_A_ROLL = 1e-3, 1e-5


class Clips:
    """The bounds at which some edge holds a counter. `matrix` is bounds × edges, and counts how often."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._edges, codes = graph.events(event.CLIPPED)
        self.codes, self._rows = np.unique(codes, return_inverse=True)
        self.matrix = sparse.csr_array(
            (np.ones(len(codes)), (self._rows, self._edges)), shape=(len(self.codes), graph.edges)
        )

    def __len__(self) -> int:
        return len(self.codes)

    def edges(self, row: int) -> Mask:
        marked = np.zeros(self.graph.edges, bool)
        marked[self._edges[self._rows == row]] = True
        return marked

    def seen(self, basis: str, times: Floats, errors: Floats) -> tuple[Clipping, ...]:
        """The clipping that a simulation met, from the mean and its error at each bound."""
        return tuple(
            self.clipping(row, basis, float(times[row]), float(errors[row]))
            for row in np.flatnonzero(times).tolist()
        )

    def clipping(
        self,
        row: int,
        basis: str,
        times: float | None,
        error: float | None = None,
        chance: float | None = None,
    ) -> Clipping:
        graph = self.graph
        is_goal = bool((graph.kind[graph.target[self.edges(row)]] == FINISHED).all())
        return clipping(graph.game, int(self.codes[row]), is_goal, basis, times, error, chance)


def clipping(
    game: Game,
    code: int,
    is_goal: bool,
    basis: str,
    times: float | None,
    error: float | None = None,
    chance: float | None = None,
) -> Clipping:
    """`code` is the event's value, and `is_goal` says that it happens only as the game is won."""
    number, at_max = divmod(code, 2)
    counter = game.rules.counters[number]
    limit = counter.max if at_max else counter.min
    # A bound may be there only to keep the states few. Some kinds are plainly the rule itself:
    # a floor at 0, a switch, a square's top level, and a goal that ends the game.
    is_floor, is_switch = limit == 0, counter.max - counter.min <= 1 or counter.by_square
    often = _OFTEN_IN_A_ROLL if game.endless else _OFTEN_IN_A_GAME
    return Clipping(
        counter=counter.name,
        bound="max" if at_max else "min",
        limit=limit,
        basis=basis,
        times=times,
        times_se=error,
        chance=chance,
        matters=not (is_floor or is_switch or is_goal) and (chance or times or 0) >= often,
    )
