"""What becomes of a bankrupt's cash, buildings, deeds and cards."""

from __future__ import annotations

from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.buildings import sell_building
from boardodds.economy.kernel.buying import auction
from boardodds.economy.kernel.codes import BANK, DEED, ESTATE, INTEREST, NOBODY, PASS_PARDON, POT
from boardodds.economy.kernel.debts import charge
from boardodds.economy.kernel.developing import develop_after_transfer
from boardodds.economy.kernel.holdings import hand_over, mark_mortgage
from boardodds.economy.kernel.match import Match
from boardodds.economy.kernel.piles import give_up, keep, put_back
from boardodds.simulation.jit import helper, inlined, spliced


@helper
def wind_up(match: Match) -> None:
    """Settle every open estate. The interest on one can ruin its heir, which opens another."""
    seat = 0
    while match.estates:
        if match.creditor[seat] != NOBODY:
            _settle(match, seat)
        seat = (seat + 1) % match.seats


@spliced
def _settle(match: Match, seat: int) -> None:
    creditor, match.creditor[seat] = match.creditor[seat], NOBODY
    match.estates -= 1
    heir = creditor if creditor < BANK and match.solvent[creditor] else BANK
    for group in range(match.groups):
        while match.holder[group] == seat and match.built[group]:
            sell_building(match, seat, group)
    if match.cash[seat]:
        pay(match, ESTATE, seat, POT if creditor == POT else heir, match.cash[seat], 0)
    _pass_pardons(match, seat, heir)
    if heir == BANK:
        _deeds_to_bank(match, seat)
    else:
        _deeds_to_player(match, seat, heir)


@inlined
def _pass_pardons(match: Match, seat: int, heir: int) -> None:
    while match.pardons[seat]:
        card = give_up(match, seat)
        note(match, PASS_PARDON, seat, heir, 0, card)
        if heir == BANK:
            put_back(match, card)
        else:
            keep(match, heir, card)


@spliced
def _deeds_to_bank(match: Match, seat: int) -> None:
    """Their mortgages are cancelled, and each is auctioned."""
    for deed in range(match.deeds):
        if match.owner[deed] == seat:
            mark_mortgage(match, deed, 0)
            note(match, DEED, seat, BANK, 0, deed)
            hand_over(match, deed, BANK)
            if match.auctions and match.players_left > 1:
                auction(match, deed, seat)


@spliced
def _deeds_to_player(match: Match, seat: int, heir: int) -> None:
    """They stay mortgaged, and the heir owes their interest at once, unless it has just won."""
    due = 0
    for deed in range(match.deeds):
        if match.owner[deed] == seat:
            note(match, DEED, seat, heir, 0, deed)
            hand_over(match, deed, heir)
            match.interest_paid[deed] = match.mortgaged[deed]
            due += match.interest[deed] * match.mortgaged[deed]
    if match.players_left > 1:
        if due:
            charge(match, INTEREST, heir, BANK, due, NOBODY)
        if match.solvent[heir]:
            develop_after_transfer(match, heir)
