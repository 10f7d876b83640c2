"""Paying what is owed: from cash, by mortgaging and selling, or not at all."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.bits import take_first
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.buildings import next_sale, sell_building
from boardodds.economy.kernel.codes import BANKRUPT, NOBODY
from boardodds.economy.kernel.funds import borrow
from boardodds.economy.kernel.state import MoneyState


@inlined
def charge(state: MoneyState, event: int, debtor: int, creditor: int, amount: int, thing: int) -> None:
    if state.cash[debtor] >= amount or _meet_debt(state, debtor, creditor, amount):
        pay(state, event, debtor, creditor, amount, thing)


@helper
def _meet_debt(state: MoneyState, debtor: int, creditor: int, amount: int) -> bool:
    """Raise the cash, or else go bankrupt. Loose deeds go first, then bare groups, then buildings."""
    if state.cash[debtor] + state.loose[debtor] < amount and _all_it_could_raise(state, debtor) < amount:
        _declare_bankrupt(state, debtor, creditor, amount)
        return False
    while True:
        borrow(state, debtor, amount)
        if state.cash[debtor] >= amount:
            return True
        sell_building(state, debtor, _cheapest_to_lose(state, debtor))


@inlined
def _all_it_could_raise(state: MoneyState, seat: int) -> int:
    total = state.cash[seat]
    for deed in range(state.span):
        salvage = state.loan[deed] * (1 - state.mortgaged[deed]) + state.level[deed] * state.resale[deed]
        total += salvage * (state.owner[deed] == seat)
    return total


@inlined
def _cheapest_to_lose(state: MoneyState, seat: int) -> int:
    """The group whose next sale gives up the least income for the cash that it raises."""
    best, least = NOBODY, 0.0
    groups = 0
    for group in range(state.groups):
        groups |= ((state.holder[group] == seat) & (state.built[group] > 0)) << group
    while groups:
        group, groups = take_first(groups)
        loss = state.loss[group, state.level[next_sale(state, group)]]
        if best == NOBODY or loss < least:
            best, least = group, loss
    return best


@inlined
def _declare_bankrupt(state: MoneyState, debtor: int, creditor: int, debt: int) -> None:
    """The player is out at once. `estates.wind_up` passes on what it had."""
    if state.players_left == state.seats:
        for group in range(state.groups):
            state.first_holder[group] = state.holder[group]
    note(state, BANKRUPT, debtor, creditor, debt, 0)
    state.solvent[debtor], state.creditor[debtor], state.out_round[debtor] = 0, creditor, state.round
    state.players_left -= 1
    state.estates += 1
