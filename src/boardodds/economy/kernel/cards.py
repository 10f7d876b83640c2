"""What cards pay and charge, and the ways out of jail."""

from __future__ import annotations

from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.codes import BANK, CARD, FINE, KEEP, NOBODY, PARDON
from boardodds.economy.kernel.debts import charge
from boardodds.economy.kernel.holdings import highest_rent
from boardodds.economy.kernel.match import NEVER, Match, seat_after
from boardodds.economy.kernel.piles import give_up, keep, put_back
from boardodds.simulation.jit import helper, inlined, spliced


@helper
def obey_card(match: Match, seat: int, card: int) -> None:
    if match.card_pardon[card]:
        keep(match, seat, card)
        note(match, KEEP, NOBODY, seat, 0, card)
    else:
        put_back(match, card)
    amount = match.card_cash[card]
    if match.card_house[card] or match.card_hotel[card]:
        amount -= _repair_bill(match, seat, card)
    if amount > 0:
        pay(match, CARD, BANK, seat, amount, card)
    elif amount < 0:
        charge(match, CARD, seat, match.fees_to, -amount, card)
    if match.card_each[card]:
        _settle_with_each(match, seat, card)


@inlined
def _repair_bill(match: Match, seat: int, card: int) -> int:
    bill = 0
    for deed in range(match.deeds):
        if match.level[deed] and match.owner[deed] == seat:
            level = match.level[deed]
            bill += match.card_hotel[card] if level == match.hotel else match.card_house[card] * level
    return bill


@spliced
def _settle_with_each(match: Match, seat: int, card: int) -> None:
    """One rival at a time, in turn order."""
    amount = match.card_each[card]
    for step in range(1, match.seats):
        rival = seat_after(match, seat, step)
        if match.solvent[rival] and match.solvent[seat]:
            payer, payee = (rival, seat) if amount > 0 else (seat, rival)
            charge(match, CARD, payer, payee, abs(amount), card)


@helper
def chooses_to_leave(match: Match, seat: int) -> bool:
    """A player stays while rents are high enough, and when it has neither a pardon nor the fine in hand."""
    if not match.pardons[seat] and match.cash[seat] < match.fine:
        return False
    stays_from = match.jail_from[match.entrant[seat]]
    return stays_from == NEVER or highest_rent(match, seat) < stays_from


@helper
def buy_freedom(match: Match, seat: int) -> None:
    """With a pardon if there is one, or else with the fine."""
    if match.pardons[seat]:
        card = give_up(match, seat)
        put_back(match, card)
        note(match, PARDON, seat, NOBODY, 0, card)
    else:
        charge(match, FINE, seat, match.fees_to, match.fine, 0)
