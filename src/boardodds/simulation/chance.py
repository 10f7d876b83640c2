"""Random numbers, throws and dealt cards, for kernels.

Each game has its own stream, keyed by (seed, game number): a counter that steps by a fixed odd number and
is scrambled by SplitMix64 (Steele, Lea and Flood, 2014). So no result depends on who plays which game.
"""

from __future__ import annotations

from typing import Any

from numpy import int64, uint64

from boardodds.compiling.jit import inlined
from boardodds.simulation.tables import RESHUFFLE, Decks, Paths

STEP = uint64(0x9E3779B97F4A7C15)
_LOW, _HALF = uint64(0xFFFFFFFF), uint64(32)


@inlined
def scramble(counter: Any) -> Any:
    """64 random bits. Add STEP to the counter before each call."""
    bits = (counter ^ (counter >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> uint64(27))) * uint64(0x94D049BB133111EB)
    return bits ^ (bits >> uint64(31))


@inlined
def stream(seed: int, game: int) -> Any:
    """The first counter of a game."""
    return scramble(scramble(uint64(seed) + STEP) + uint64(game) * STEP)


@inlined
def below(bits: Any, bound: Any) -> Any:
    """A number from 0 to bound − 1, from the top 32 bits."""
    return ((bits >> _HALF) * uint64(bound)) >> _HALF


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
def gather_cards(decks: Decks) -> None:
    """Put every deck back in order, for a new game."""
    for slot in range(len(decks.pile)):
        decks.pile[slot] = decks.boxed[slot]
    for deck in range(len(decks.dealt)):
        decks.dealt[deck] = 0
        decks.shuffled[deck] = False


@inlined
def deal(decks: Decks, deck: int, bits: Any) -> Any:
    """The next card's number. The pile is shuffled as it is dealt, one swap for each card."""
    top, end = decks.first[deck] + decks.dealt[deck], decks.first[deck + 1]
    if not decks.shuffled[deck]:
        other = top + int64(below(bits, end - top))
        decks.pile[top], decks.pile[other] = decks.pile[other], decks.pile[top]
    decks.dealt[deck] += 1
    if top + 1 == end:
        decks.dealt[deck] = 0
        decks.shuffled[deck] = decks.mode[deck] != RESHUFFLE
    return decks.pile[top]


@inlined
def follow(paths: Paths, decks: Decks, node: Any, bits: Any) -> Any:
    """The edge taken from a node: a throw, an independent draw or a dealt card."""
    fan, deck = paths.fan[node], paths.dealt_deck[node]
    if deck < 0:
        return pick(paths, fan, bits)
    return (fan & _LOW) + uint64(deal(decks, deck, bits))
