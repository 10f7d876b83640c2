"""The entries of a ledger, in words."""

from __future__ import annotations

from collections.abc import Sequence

BANK, POT = "the bank", "the pot"
_PHRASES = {
    "salary": "{taker} collects a salary of {amount}",
    "rent": "{giver} pays {amount} in rent to {taker} for {square}",
    "tax": "{giver} pays {amount} to {taker} for {square}",
    "card": "{giver} pays {amount} to {taker} for “{card}”",
    "fine": "{giver} pays a fine of {amount} to {taker}",
    "buy": "{giver} buys {square} for {amount}",
    "auction": "{giver} wins {square} at auction for {amount}",
    "build": "{giver} builds on {square} for {amount}, and it now has {buildings}",
    "sell": "{taker} sells back on {square} for {amount}, and it now has {buildings}",
    "mortgage": "{taker} mortgages {square} for {amount}",
    "lift": "{giver} lifts the mortgage on {square} for {amount}",
    "interest": "{giver} pays {amount} in interest on {square}",
    "trade": "{giver} pays {amount} to {taker} in a trade",
    "estate": "{giver} leaves {amount} to {taker}",
    "pot": "{taker} wins the pot of {amount}",
    "new pot": "{giver} puts {amount} in the pot",
    "decline": "{giver} does not buy {square}",
    "unsold": "no one bids for {square}",
    "deed": "{giver} hands {square} to {taker}",
    "keep card": "{taker} keeps “{card}”",
    "use card": "{giver} gives up “{card}” to leave",
    "pass card": "{giver} hands “{card}” to {taker}",
    "bankrupt": "{giver} cannot pay {amount} to {taker}, and is bankrupt",
}


def entry_text(
    event: str,
    *,
    giver: str,
    taker: str,
    amount: int,
    square: str | None,
    card: str,
    buildings: str,
    throw: int | None,
    balances: Sequence[int],
) -> str:
    """`throw` is a new one that set a rent, and `balances` the cash of the players whose money moved."""
    text = _PHRASES[event].format(
        giver=giver,
        taker=taker,
        amount=f"{amount:,}",
        square="the mortgages taken over" if square is None else square,
        card=card,
        buildings=buildings,
    )
    if throw is not None:
        text += f", on a new throw of {throw}"
    if balances:
        text += f" (cash {' and '.join(f'{cash:,}' for cash in balances)})"
    return text
