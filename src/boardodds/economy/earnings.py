"""What each deed earns from one opponent's roll, exactly, from the long-run use of the graph's edges.

A utility's rent needs the throw that led to it. The graph forgets a throw at a draw, so the sum of throws
is carried through the draws as a flow of its own: x = arriving + x · (draw to draw).
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from boardodds.exact.linear import Resolvent
from boardodds.exact.long_run import uses_per_roll
from boardodds.game.economy import Deed, Economy, Group
from boardodds.graph.graph import DRAW, Floats, Graph


@dataclass(frozen=True)
class Earnings:
    economy: Economy
    rolls_per_turn: float
    rests: Floats  # by square and per roll, as are the next three
    rents: Floats  # the rents paid, counting a doubled one twice
    pips: Floats  # the same, each weighted by its throw
    thrown: Floats  # the money from cards that set the rent by a new throw

    def of(self, deed: Deed, held: int, level: int = 0) -> float:
        """The income of a deed whose owner holds so many of its group."""
        group, square = self.economy.groups[deed.group], deed.square
        if group.kind != "street":
            paid = self.pips if group.kind == "utility" else self.rents
            return float(deed.rents[held - 1] * paid[square] + self.thrown[square])
        bonus = self.economy.terms.whole_group if held == len(group.deeds) and not level else 1
        return float(deed.rents[level] * bonus * self.rents[square] + self.thrown[square])

    def of_group(self, group: Group, held: int, level: int = 0) -> float:
        """The income of so many of a group's deeds, averaged over which they are."""
        return (
            sum(self.of(deed, held, level) for deed in group.deeds) * held / len(group.deeds) if held else 0
        )


def earnings_of(economy: Economy, graph: Graph) -> Earnings:
    uses = uses_per_roll(graph)
    rolls = np.array([throw.roll for throw in graph.game.rules.throws], float)
    weights = list(graph.game.rules.throws.values())
    mean_roll = float(rolls @ [weight / sum(weights) for weight in weights])
    times, fresh = np.ones(graph.edges), np.zeros(graph.edges)
    for edge in np.flatnonzero(graph.is_draw):
        card = economy.card(graph.which[graph.source[edge]], graph.outcome[edge])
        times[edge], fresh[edge] = (0, card.rent_throw) if card.rent_throw else (card.rent_times, 0)

    def by_square(amounts: Floats) -> Floats:
        return np.bincount(graph.place[graph.target], amounts * graph.rests, len(graph.game.places))  # type: ignore[return-value]

    return Earnings(
        economy=economy,
        rolls_per_turn=float(uses[graph.is_throw].sum() / uses[graph.turn_over].sum()),
        rests=by_square(uses),
        rents=by_square(uses * times),
        pips=by_square(_pips(graph, uses, rolls) * times),
        thrown=by_square(uses * fresh * mean_roll),
    )


def _pips(graph: Graph, uses: Floats, rolls: Floats) -> Floats:
    """Each edge's uses, weighted by the throw that began the roll."""
    pips = np.zeros(graph.edges)
    pips[graph.is_throw] = uses[graph.is_throw] * rolls[graph.outcome[graph.is_throw]]
    draws = np.flatnonzero(graph.kind == DRAW)
    arriving = np.bincount(graph.target, pips, graph.nodes)[draws].astype(float)
    if not arriving.any() or (rolls < 0).any():  # no rent may read a throw that can be negative
        return pips
    moves = sparse.csr_array((graph.chance, (graph.source, graph.target)), shape=(graph.nodes,) * 2)[draws]
    carried = np.zeros(graph.nodes)
    carried[draws] = Resolvent(moves[:, draws], moves @ (graph.kind != DRAW).astype(float)).visits(arriving)
    return pips + carried[graph.source] * graph.chance
