"""The dealer: random numbers, throws, cards and random options. It runs in kernels, and as plain Python.

Each game has its own stream, keyed by (seed, game number): a counter that steps by a fixed odd number and
is scrambled by SplitMix64 (Steele, Lea and Flood, 2014). So no result depends on who plays which game.
The counter takes one step for each wait of the table, even one with a single outcome.
"""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardodds.game.parts import Rulebook
from boardodds.rules.machine.table import DRAW, FIRST_CHOICE, THROW, Table

Array = NDArray[Any]
REPLACE, RESHUFFLE, CYCLE = range(3)
STEP = 0x9E3779B97F4A7C15
ALWAYS_KEPT = 2**32 - 1


class Decks(NamedTuple):
    """The decks that are dealt. Each thread needs its own."""

    mode: Array
    first: Array  # a deck's cards are boxed[first[deck]:first[deck + 1]]
    boxed: Array
    pile: Array
    dealt: Array
    shuffled: Array


class Dealer(NamedTuple):
    """Each thread needs its own."""

    counter: Array  # one number
    dice_sets: int
    first: Array  # by set of dice and then by deck: where its outcomes begin in the next two
    keep: Array  # as in `alias_table`
    alias: Array
    decks: Decks


def unsigned(number: Any) -> Any:
    """The low 64 bits. In a kernel, `chance` makes this a cast."""
    return int(number) & 0xFFFFFFFFFFFFFFFF


def scramble(counter: Any) -> Any:
    """64 random bits. Add STEP to the counter before each call."""
    bits = unsigned((counter ^ (counter >> 30)) * 0xBF58476D1CE4E5B9)
    bits = unsigned((bits ^ (bits >> 27)) * 0x94D049BB133111EB)
    return bits ^ (bits >> 31)


def stream(seed: int, game: int) -> Any:
    """The first counter of a game. Games count from 0."""
    return scramble(unsigned(scramble(unsigned(unsigned(seed) + STEP)) + unsigned(game) * STEP))


def below(bits: Any, bound: Any) -> Any:
    """A number from 0 to bound − 1, from the top 32 bits."""
    return ((bits >> 32) * unsigned(bound)) >> 32


def gather_cards(decks: Decks) -> None:
    """Put every deck back in order, for a new game."""
    for slot in range(len(decks.pile)):
        decks.pile[slot] = decks.boxed[slot]
    for deck in range(len(decks.dealt)):
        decks.dealt[deck] = 0
        decks.shuffled[deck] = False


def deal(decks: Decks, deck: int, bits: Any) -> Any:
    """The next card's number. The pile is shuffled as it is dealt, one swap for each card."""
    top, end = decks.first[deck] + decks.dealt[deck], decks.first[deck + 1]
    if not decks.shuffled[deck]:
        other = top + np.int64(below(bits, end - top))
        decks.pile[top], decks.pile[other] = decks.pile[other], decks.pile[top]
    decks.dealt[deck] += 1
    if top + 1 == end:
        decks.dealt[deck] = 0
        decks.shuffled[deck] = decks.mode[deck] != RESHUFFLE
    return decks.pile[top]


def begin_game(dealer: Dealer, seed: int, game: int) -> None:
    dealer.counter[0] = stream(seed, game)
    gather_cards(dealer.decks)


def next_bits(dealer: Dealer) -> Any:
    counter = unsigned(unsigned(dealer.counter[0]) + STEP)
    dealer.counter[0] = counter
    return scramble(counter)


def next_outcome(dealer: Dealer, table: Table) -> int:
    """What ends the table's wait: a throw, a card, or any open option. Call it once for every wait."""
    bits = next_bits(dealer)
    if table.awaits == THROW:
        return weighted(dealer, table.which, bits)
    if table.awaits >= FIRST_CHOICE:
        return int(np.int64(below(bits, table.open)))
    if table.awaits != DRAW:
        return 0
    if dealer.decks.mode[table.which] == REPLACE:
        return weighted(dealer, dealer.dice_sets + table.which, bits)
    return int(np.int64(deal(dealer.decks, table.which, bits)))


def weighted(dealer: Dealer, row: int, bits: Any) -> int:
    """A throw, or an independent draw, by Walker's alias method."""
    first = dealer.first[row]
    slot = np.int64(below(bits, dealer.first[row + 1] - first))
    is_passed_on = np.int64(np.int64(bits & 0xFFFFFFFF) > dealer.keep[first + slot])
    return int(slot + is_passed_on * dealer.alias[first + slot])  # an `if` would be mispredicted


# Setting up, which no kernel does.


def dealer_for(rules: Rulebook) -> Dealer:
    weights = [list(dice.throws.values()) for dice in rules.dice_sets]
    weights += [[card.count for card in deck.cards] for deck in rules.decks]
    keeps, aliases = zip(*map(alias_table, weights), strict=True)
    return Dealer(
        counter=np.zeros(1, np.uint64),
        dice_sets=len(rules.dice_sets),
        first=np.cumsum([0, *map(len, weights)], dtype=np.int64),
        keep=np.concatenate(keeps),
        alias=np.concatenate(aliases),
        decks=decks_of(rules),
    )


def another_dealer(dealer: Dealer) -> Dealer:
    """One that goes on from the same point, and leaves this one as it is."""
    return dealer._replace(counter=dealer.counter.copy(), decks=copied_decks(dealer.decks))


def copied_decks(decks: Decks) -> Decks:
    return decks._replace(pile=decks.pile.copy(), dealt=decks.dealt.copy(), shuffled=decks.shuffled.copy())


def alias_table(weights: list[int]) -> tuple[Array, Array]:
    """Vose's construction, in whole numbers.

    An outcome is kept if 32 random bits are at most its `keep`, or else gives way to that `alias` further on.
    """
    total, shares = sum(weights), [weight * len(weights) for weight in weights]
    keep, alias = np.full(len(weights), ALWAYS_KEPT, np.uint32), np.zeros(len(weights), np.int64)
    short = [n for n, share in enumerate(shares) if share < total]
    long = [n for n, share in enumerate(shares) if share > total]
    while short:
        taker, giver = short.pop(), long[-1]
        keep[taker], alias[taker] = max((shares[taker] << 32) // total - 1, 0), giver - taker
        shares[giver] -= total - shares[taker]
        if shares[giver] <= total:
            long.pop()
        if shares[giver] < total:
            short.append(giver)
    return keep, alias


def decks_of(rules: Rulebook) -> Decks:
    piles = [
        np.repeat(np.arange(len(deck.cards)), [card.count for card in deck.cards])
        if deck.mode != "replace"
        else np.zeros(0, int)
        for deck in rules.decks
    ]
    boxed = np.concatenate([np.zeros(0, int), *piles]).astype(np.int32)
    return Decks(
        mode=np.array([("replace", "reshuffle", "cycle").index(deck.mode) for deck in rules.decks], np.int32),
        first=np.cumsum([0, *map(len, piles)], dtype=np.int64),
        boxed=boxed,
        pile=boxed.copy(),
        dealt=np.zeros(len(piles), np.int64),
        shuffled=np.zeros(len(piles), bool),
    )
