"""The dealer as kernels see it, and its ways of picking an edge of a graph."""

from __future__ import annotations

from typing import Any

from numba.extending import overload
from numpy import int64, uint64

from boardodds.compiling.jit import inlined
from boardodds.simulation import dealer
from boardodds.simulation.dealer import Decks
from boardodds.simulation.tables import Paths

STEP = uint64(dealer.STEP)
_LOW, _HALF = uint64(0xFFFFFFFF), uint64(32)

overload(dealer.unsigned, strict=False, jit_options={"forceinline": True})(lambda number: _cast)
scramble, stream, below = inlined(dealer.scramble), inlined(dealer.stream), inlined(dealer.below)
gather_cards, deal = inlined(dealer.gather_cards), inlined(dealer.deal)
begin_game, next_bits = inlined(dealer.begin_game), inlined(dealer.next_bits)
weighted, next_outcome = inlined(dealer.weighted), inlined(dealer.next_outcome)


def _cast(number: Any) -> Any:
    return uint64(number)


@inlined
def pick(paths: Paths, fan: Any, bits: Any) -> Any:
    """One of a node's edges, by Walker's alias method. `fan` packs their count and the first."""
    edge = (fan & _LOW) + below(bits, fan >> _HALF)
    if paths.even:
        return edge
    return edge + paths.alias[edge, int64((bits & _LOW) > paths.keep[edge])]  # an `if` would be mispredicted


@inlined
def throw(paths: Paths, fan: Any, bits: Any) -> Any:
    """`pick`, at a throw. Every throw has the same chances, so the work need not wait for the last step."""
    return (fan & _LOW) + (pick(paths, paths.dice, bits) - (paths.dice & _LOW))


@inlined
def follow(paths: Paths, decks: Decks, node: Any, bits: Any) -> Any:
    """The edge taken from a node: a throw, an independent draw or a dealt card."""
    fan, deck = paths.fan[node], paths.dealt_deck[node]
    if deck < 0:
        return pick(paths, fan, bits)
    return (fan & _LOW) + uint64(deal(decks, deck, bits))
