"""Moving money, and writing the ledger."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.codes import RENT, SALARY
from boardodds.economy.kernel.state import MoneyState
from boardodds.simulation.tables import Array


@inlined
def note(state: MoneyState, event: int, giver: int, taker: int, amount: int, thing: int) -> None:
    if state.telling:
        _write(state, event, giver, taker, amount, thing)


@helper
def _write(state: MoneyState, event: int, giver: int, taker: int, amount: int, thing: int) -> None:
    entry = state.entries[min(state.noted, len(state.entries) - 1)]
    entry[0], entry[1], entry[2], entry[3], entry[4] = event, giver, taker, amount, thing
    state.noted = min(state.noted + 1, len(state.entries))


@inlined
def pay(state: MoneyState, event: int, payer: int, payee: int, amount: int, thing: int) -> None:
    """The one way in which money moves."""
    state.cash[payer] -= amount
    state.cash[payee] += amount
    routine = (event == SALARY) | (event == RENT)  # paying none is quicker than asking if any is due
    if state.telling and (amount or not routine):
        _write(state, event, payer, payee, amount, thing)


@helper
def flush(state: MoneyState, ledger: Array) -> None:
    """Copy the new entries out. Those past the ledger's end are only counted."""
    for entry in range(min(state.noted, len(ledger) - state.told)):
        for column in range(5):
            ledger[state.told + entry, column] = state.entries[entry, column]
    state.told += state.noted
    state.noted = 0
