"""What becomes of a bankrupt's cash, buildings, deeds and cards."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined, spliced
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.buildings import sell_building
from boardodds.economy.kernel.buying import auction
from boardodds.economy.kernel.codes import BANK, DEED, ESTATE, INTEREST, NOBODY, PASS_PARDON, POT
from boardodds.economy.kernel.debts import charge
from boardodds.economy.kernel.developing import develop_after_transfer
from boardodds.economy.kernel.holdings import hand_over, mark_mortgage
from boardodds.economy.kernel.piles import give_up, keep, put_back
from boardodds.economy.kernel.state import MoneyState


@helper
def wind_up(state: MoneyState) -> None:
    """Settle every open estate. The interest on one can ruin its heir, which opens another."""
    seat = 0
    while state.estates:
        if state.creditor[seat] != NOBODY:
            _settle(state, seat)
        seat = (seat + 1) % state.seats


@spliced
def _settle(state: MoneyState, seat: int) -> None:
    creditor, state.creditor[seat] = state.creditor[seat], NOBODY
    state.estates -= 1
    heir = creditor if creditor < BANK and state.solvent[creditor] else BANK
    for group in range(state.groups):
        while state.holder[group] == seat and state.built[group]:
            sell_building(state, seat, group)
    if state.cash[seat]:
        pay(state, ESTATE, seat, POT if creditor == POT else heir, state.cash[seat], 0)
    _pass_pardons(state, seat, heir)
    if heir == BANK:
        _deeds_to_bank(state, seat)
    else:
        _deeds_to_player(state, seat, heir)


@inlined
def _pass_pardons(state: MoneyState, seat: int, heir: int) -> None:
    while state.pardons[seat]:
        card = give_up(state, seat)
        note(state, PASS_PARDON, seat, heir, 0, card)
        if heir == BANK:
            put_back(state, card)
        else:
            keep(state, heir, card)


@spliced
def _deeds_to_bank(state: MoneyState, seat: int) -> None:
    """Their mortgages are cancelled, and each is auctioned."""
    for deed in range(state.deeds):
        if state.owner[deed] == seat:
            mark_mortgage(state, deed, 0)
            note(state, DEED, seat, BANK, 0, deed)
            hand_over(state, deed, BANK)
            if state.auctions and state.players_left > 1:
                auction(state, deed, seat)


@spliced
def _deeds_to_player(state: MoneyState, seat: int, heir: int) -> None:
    """They stay mortgaged, and the heir owes their interest at once, unless it has just won."""
    due = 0
    for deed in range(state.deeds):
        if state.owner[deed] == seat:
            note(state, DEED, seat, heir, 0, deed)
            hand_over(state, deed, heir)
            state.interest_paid[deed] = state.mortgaged[deed]
            due += state.interest[deed] * state.mortgaged[deed]
    if state.players_left > 1:
        if due:
            charge(state, INTEREST, heir, BANK, due, NOBODY)
        if state.solvent[heir]:
            develop_after_transfer(state, heir)
