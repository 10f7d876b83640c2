"""Moving money, and writing the ledger."""

from __future__ import annotations

from boardodds.economy.kernel.codes import RENT, SALARY
from boardodds.economy.kernel.match import Match
from boardodds.simulation.jit import helper, inlined
from boardodds.simulation.tables import Array


@inlined
def note(match: Match, event: int, giver: int, taker: int, amount: int, thing: int) -> None:
    if match.telling:
        _write(match, event, giver, taker, amount, thing)


@helper
def _write(match: Match, event: int, giver: int, taker: int, amount: int, thing: int) -> None:
    entry = match.entries[min(match.noted, len(match.entries) - 1)]
    entry[0], entry[1], entry[2], entry[3], entry[4] = event, giver, taker, amount, thing
    match.noted = min(match.noted + 1, len(match.entries))


@inlined
def pay(match: Match, event: int, payer: int, payee: int, amount: int, thing: int) -> None:
    """The one way in which money moves."""
    match.cash[payer] -= amount
    match.cash[payee] += amount
    routine = (event == SALARY) | (event == RENT)  # paying none is quicker than asking if any is due
    if match.telling and (amount or not routine):
        _write(match, event, payer, payee, amount, thing)


@helper
def flush(match: Match, ledger: Array) -> None:
    """Copy the new entries out. Those past the ledger's end are only counted."""
    for entry in range(min(match.noted, len(ledger) - match.told)):
        for column in range(5):
            ledger[match.told + entry, column] = match.entries[entry, column]
    match.told += match.noted
    match.noted = 0
