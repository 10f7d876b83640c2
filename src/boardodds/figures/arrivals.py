"""Where a graph's edges bring the token, and the places that those are reported as."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy import sparse

from boardodds.game.model import Game
from boardodds.graph.graph import Graph, Ints
from boardodds.rules import events as event


def shown_places(game: Game, merge_holds: bool) -> Ints:
    """The place that each place is reported as."""
    shown = np.arange(len(game.places))
    if merge_holds:
        shown[game.rules.squares :] = [hold.at for hold in game.rules.holds]
    return shown


def arrivals(graph: Graph, shown: Ints) -> Any:
    """A sparse matrix, edges × places, with a 1 where the edge rests on the place or passes through it."""
    edges, places = graph.events(event.ARRIVE)
    shape = (graph.edges, int(shown.max()) + 1)
    return sparse.csr_array((np.ones(len(edges)), (edges, shown[places])), shape=shape).sign()


def hops(graph: Graph) -> tuple[Ints, Ints, Ints]:
    """The edge, origin and destination of each hop from one arrival to the next."""
    edges, places = graph.events(event.ARRIVE)
    follows = np.r_[False, edges[1:] == edges[:-1]]
    return edges, np.where(follows, np.roll(places, 1), graph.anchor[graph.source[edges]]), places
