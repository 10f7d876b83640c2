"""Where one token is after a number of turns or rolls."""

from __future__ import annotations

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.exact.squaring import jumped
from boardodds.exact.stride import Stride
from boardodds.graph.graph import Floats, Graph, Mask
from boardodds.watching import stage

_SQUARED_STATES = 2_000
_FEW_STEPS = 1_000
_STEP_OVERHEAD = 20_000  # what a step costs whatever its size, in sparse products
_DENSE_SPEED = 20  # dense products in the time of a sparse one


def places_after(graph: Graph, start: int, count: int, unit: str) -> Floats:
    """The chance of each place. A token whose game is over, or that waits for rescue, stays put."""
    squares = _is_worth_squaring(graph, count)
    if not squares and count * graph.edges > limits.FOLLOWED_PRODUCTS:
        raise LimitError(f"{count:,} {unit} are too many to follow on a board this large", "Ask for fewer.")
    stride = Stride.on(graph, graph.turn_over if unit == "turns" else graph.rests, graph.target, graph.nodes)
    still = graph.is_over | graph.awaits_rescue
    chances = (np.arange(graph.nodes) == start).astype(float)
    chances = (
        _squared(stride, still, chances, count) if squares else _stepped(stride, still, chances, count, unit)
    )
    return np.bincount(graph.place, chances, len(graph.game.places)).astype(float)


def _is_worth_squaring(graph: Graph, count: int) -> bool:
    if count <= _FEW_STEPS or graph.nodes > _SQUARED_STATES:
        return False
    return graph.nodes**3 * count.bit_length() / _DENSE_SPEED < count * (graph.edges + _STEP_OVERHEAD)


def _squared(stride: Stride, still: Mask, chances: Floats, count: int) -> Floats:
    moves = np.where(still[:, None], np.eye(len(still)), stride.dense())
    dead_ends = stride.exits - stride.over.sum(axis=1) > 0.5  # it is 0 or 1, but for rounding
    return jumped(chances, moves, stride.gather(dead_ends.astype(float)) * ~still, count)


def _stepped(stride: Stride, still: Mask, chances: Floats, count: int, unit: str) -> Floats:
    with stage("Following a token", unit) as tell:
        for done in range(count):
            tell(done, count)
            chances = stride.advance(chances * ~still) + chances * still
            chances[chances < 1e-290] = 0  # subnormal floats are slow
    return chances
