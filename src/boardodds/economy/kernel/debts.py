"""Paying what is owed: from cash, by mortgaging and selling, or not at all."""

from __future__ import annotations

from boardodds.economy.kernel.bits import take_first
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.buildings import next_sale, sell_building
from boardodds.economy.kernel.codes import BANKRUPT, NOBODY
from boardodds.economy.kernel.funds import borrow
from boardodds.economy.kernel.match import Match
from boardodds.simulation.jit import helper, inlined


@inlined
def charge(match: Match, event: int, debtor: int, creditor: int, amount: int, thing: int) -> None:
    if match.cash[debtor] >= amount or _meet_debt(match, debtor, creditor, amount):
        pay(match, event, debtor, creditor, amount, thing)


@helper
def _meet_debt(match: Match, debtor: int, creditor: int, amount: int) -> bool:
    """Raise the cash, or else go bankrupt. Loose deeds go first, then bare groups, then buildings."""
    if match.cash[debtor] + match.loose[debtor] < amount and _all_it_could_raise(match, debtor) < amount:
        _declare_bankrupt(match, debtor, creditor, amount)
        return False
    while True:
        borrow(match, debtor, amount)
        if match.cash[debtor] >= amount:
            return True
        sell_building(match, debtor, _cheapest_to_lose(match, debtor))


@inlined
def _all_it_could_raise(match: Match, seat: int) -> int:
    total = match.cash[seat]
    for deed in range(match.span):
        salvage = match.loan[deed] * (1 - match.mortgaged[deed]) + match.level[deed] * match.resale[deed]
        total += salvage * (match.owner[deed] == seat)
    return total


@inlined
def _cheapest_to_lose(match: Match, seat: int) -> int:
    """The group whose next sale gives up the least income for the cash that it raises."""
    best, least = NOBODY, 0.0
    groups = 0
    for group in range(match.groups):
        groups |= ((match.holder[group] == seat) & (match.built[group] > 0)) << group
    while groups:
        group, groups = take_first(groups)
        loss = match.loss[group, match.level[next_sale(match, group)]]
        if best == NOBODY or loss < least:
            best, least = group, loss
    return best


@inlined
def _declare_bankrupt(match: Match, debtor: int, creditor: int, debt: int) -> None:
    """The player is out at once. `estates.wind_up` passes on what it had."""
    if match.players_left == match.seats:
        for group in range(match.groups):
            match.first_holder[group] = match.holder[group]
    note(match, BANKRUPT, debtor, creditor, debt, 0)
    match.solvent[debtor], match.creditor[debtor], match.out_round[debtor] = 0, creditor, match.round
    match.players_left -= 1
    match.estates += 1
