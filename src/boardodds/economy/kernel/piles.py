"""Dealing from decks whose cards can be kept. Each deck is a ring, shuffled one swap at a time."""

from __future__ import annotations

from numpy import int64

from boardodds.economy.kernel.codes import NOBODY
from boardodds.economy.kernel.match import Match
from boardodds.simulation.chance import STEP, below, scramble
from boardodds.simulation.jit import helper, inlined
from boardodds.simulation.tables import REPLACE, RESHUFFLE


@helper
def gather(match: Match, deck: int) -> None:
    """Box a deck for a new game, but for the cards that players begin with."""
    match.pile_top[deck] = match.pile_size[deck] = 0
    for card in range(match.deck_first[deck], match.deck_first[deck] + match.deck_size[deck]):
        if match.opening_keeper[card] == NOBODY:
            put_back(match, card)
        else:
            keep(match, match.opening_keeper[card], card)
    match.unshuffled[deck] = match.pile_size[deck]


@inlined
def _slot(match: Match, deck: int, depth: int) -> int:
    slot = match.pile_top[deck] + depth
    return match.deck_first[deck] + (slot - match.deck_size[deck] if slot >= match.deck_size[deck] else slot)


@inlined
def draw(match: Match, deck: int) -> int:
    """Take the top card out of its deck."""
    mode, top = match.deck_mode[deck], _slot(match, deck, 0)
    if mode == REPLACE or (mode == RESHUFFLE and not match.unshuffled[deck]):
        match.unshuffled[deck] = match.pile_size[deck]
    if match.unshuffled[deck]:
        match.deck_counter[deck] += STEP
        other = _slot(match, deck, int64(below(scramble(match.deck_counter[deck]), match.unshuffled[deck])))  # type: ignore[arg-type]
        match.pile[top], match.pile[other] = match.pile[other], match.pile[top]
        match.unshuffled[deck] -= 1
    match.pile_top[deck] = _slot(match, deck, 1) - match.deck_first[deck]
    match.pile_size[deck] -= 1
    return match.pile[top]


@inlined
def put_back(match: Match, card: int) -> None:
    """Underneath its deck."""
    deck = match.card_deck[card]
    match.pile[_slot(match, deck, match.pile_size[deck])] = card
    match.pile_size[deck] += 1


@inlined
def keep(match: Match, seat: int, card: int) -> None:
    match.kept[seat, match.pardons[seat]] = card
    match.pardons[seat] += 1


@inlined
def give_up(match: Match, seat: int) -> int:
    """Take one of a player's kept cards."""
    match.pardons[seat] -= 1
    return match.kept[seat, match.pardons[seat]]
