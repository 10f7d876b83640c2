"""Dealing from decks whose cards can be kept. Each deck is a ring, shuffled one swap at a time."""

from __future__ import annotations

from numpy import int64

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.codes import NOBODY
from boardodds.economy.kernel.state import MoneyState
from boardodds.simulation.chance import STEP, below, scramble
from boardodds.simulation.dealer import REPLACE, RESHUFFLE


@helper
def gather(state: MoneyState, deck: int) -> None:
    """Box a deck for a new game, but for the cards that players begin with."""
    state.pile_top[deck] = state.pile_size[deck] = 0
    for card in range(state.deck_first[deck], state.deck_first[deck] + state.deck_size[deck]):
        if state.opening_keeper[card] == NOBODY:
            put_back(state, card)
        else:
            keep(state, state.opening_keeper[card], card)
    state.unshuffled[deck] = state.pile_size[deck]


@inlined
def _slot(state: MoneyState, deck: int, depth: int) -> int:
    slot = state.pile_top[deck] + depth
    return state.deck_first[deck] + (slot - state.deck_size[deck] if slot >= state.deck_size[deck] else slot)


@inlined
def draw(state: MoneyState, deck: int) -> int:
    """Take the top card out of its deck."""
    mode, top = state.deck_mode[deck], _slot(state, deck, 0)
    if mode == REPLACE or (mode == RESHUFFLE and not state.unshuffled[deck]):
        state.unshuffled[deck] = state.pile_size[deck]
    if state.unshuffled[deck]:
        state.deck_counter[deck] += STEP
        other = _slot(state, deck, int64(below(scramble(state.deck_counter[deck]), state.unshuffled[deck])))  # type: ignore[arg-type]
        state.pile[top], state.pile[other] = state.pile[other], state.pile[top]
        state.unshuffled[deck] -= 1
    state.pile_top[deck] = _slot(state, deck, 1) - state.deck_first[deck]
    state.pile_size[deck] -= 1
    return state.pile[top]


@inlined
def put_back(state: MoneyState, card: int) -> None:
    """Underneath its deck."""
    deck = state.card_deck[card]
    state.pile[_slot(state, deck, state.pile_size[deck])] = card
    state.pile_size[deck] += 1


@inlined
def keep(state: MoneyState, seat: int, card: int) -> None:
    state.kept[seat, state.pardons[seat]] = card
    state.pardons[seat] += 1


@inlined
def give_up(state: MoneyState, seat: int) -> int:
    """Take one of a player's kept cards."""
    state.pardons[seat] -= 1
    return state.kept[seat, state.pardons[seat]]
