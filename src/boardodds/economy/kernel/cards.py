"""What cards pay and charge, and the ways out of jail."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined, spliced
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.codes import BANK, CARD, FINE, KEEP, NOBODY, PARDON
from boardodds.economy.kernel.debts import charge
from boardodds.economy.kernel.holdings import highest_rent
from boardodds.economy.kernel.piles import give_up, keep, put_back
from boardodds.economy.kernel.state import NEVER, MoneyState, seat_after


@helper
def obey_card(state: MoneyState, seat: int, card: int) -> None:
    if state.card_pardon[card]:
        keep(state, seat, card)
        note(state, KEEP, NOBODY, seat, 0, card)
    else:
        put_back(state, card)
    amount = state.card_cash[card]
    if state.card_house[card] or state.card_hotel[card]:
        amount -= _repair_bill(state, seat, card)
    if amount > 0:
        pay(state, CARD, BANK, seat, amount, card)
    elif amount < 0:
        charge(state, CARD, seat, state.fees_to, -amount, card)
    if state.card_each[card]:
        _settle_with_each(state, seat, card)


@inlined
def _repair_bill(state: MoneyState, seat: int, card: int) -> int:
    bill = 0
    for deed in range(state.deeds):
        if state.level[deed] and state.owner[deed] == seat:
            level = state.level[deed]
            bill += state.card_hotel[card] if level == state.hotel else state.card_house[card] * level
    return bill


@spliced
def _settle_with_each(state: MoneyState, seat: int, card: int) -> None:
    """One rival at a time, in turn order."""
    amount = state.card_each[card]
    for step in range(1, state.seats):
        rival = seat_after(state, seat, step)
        if state.solvent[rival] and state.solvent[seat]:
            payer, payee = (rival, seat) if amount > 0 else (seat, rival)
            charge(state, CARD, payer, payee, abs(amount), card)


@helper
def chooses_to_leave(state: MoneyState, seat: int) -> bool:
    """A player stays while rents are high enough, and when it has neither a pardon nor the fine in hand."""
    if not state.pardons[seat] and state.cash[seat] < state.fine:
        return False
    stays_from = state.jail_from[state.entrant[seat]]
    return stays_from == NEVER or highest_rent(state, seat) < stays_from


@helper
def buy_freedom(state: MoneyState, seat: int) -> None:
    """With a pardon if there is one, or else with the fine."""
    if state.pardons[seat]:
        card = give_up(state, seat)
        put_back(state, card)
        note(state, PARDON, seat, NOBODY, 0, card)
    else:
        charge(state, FINE, seat, state.fees_to, state.fine, 0)
