"""Where one token is after a number of turns or rolls."""

from __future__ import annotations

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.exact.stride import Stride
from boardodds.graph.graph import Floats, Graph


def places_after(graph: Graph, start: int, count: int, unit: str) -> Floats:
    """The chance of each place. A token whose game is over, or that waits for rescue, stays put."""
    if count * graph.edges > limits.FOLLOWED_PRODUCTS:
        raise LimitError(f"{count:,} {unit} are too many to follow on a board this large", "Ask for fewer.")
    stride = Stride.on(graph, graph.turn_over if unit == "turns" else graph.rests, graph.target, graph.nodes)
    still = graph.is_over | graph.awaits_rescue
    chances = (np.arange(graph.nodes) == start).astype(float)
    for _ in range(count):
        chances = stride.advance(chances * ~still) + chances * still
        chances[chances < 1e-290] = 0  # subnormal floats are slow
    return np.bincount(graph.place, chances, len(graph.game.places)).astype(float)
