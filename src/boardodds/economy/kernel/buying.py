"""Buying a deed from the bank, at its price or at auction."""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.codes import AUCTION, BANK, BIDDING, BUY, BUYING, DECLINE, NOBODY, UNSOLD
from boardodds.economy.kernel.funds import budget, find_cash
from boardodds.economy.kernel.holdings import hand_over
from boardodds.economy.kernel.state import MoneyState, seat_after


@inlined
def wants(state: MoneyState, seat: int, purpose: int, group: int) -> bool:
    return state.wants[state.entrant[seat], purpose] >> group & 1 == 1


@helper
def offer_deed(state: MoneyState, seat: int, deed: int) -> None:
    """The player who lands on an unowned deed may buy it. If not, it goes to auction."""
    price = state.price[deed]
    if wants(state, seat, BUYING, state.group[deed]) and budget(state, seat, BUYING) >= price:
        find_cash(state, seat, BUYING, price)
        pay(state, BUY, seat, BANK, price, deed)
        hand_over(state, deed, seat)
        return
    note(state, DECLINE, seat, NOBODY, 0, deed)
    if state.auctions:
        auction(state, deed, seat)


@helper
def auction(state: MoneyState, deed: int, first_bidder: int) -> None:
    """Bids rise by 1 until one bidder is left. Between equal limits, the earlier in turn wins."""
    winner, best, second = NOBODY, 0, 0
    for step in range(state.seats):
        seat = seat_after(state, first_bidder, step)
        limit = _bid_limit(state, seat, deed)
        winner = seat if limit > best else winner
        best, second = max(best, limit), max(second, min(best, limit))
    if winner == NOBODY:
        note(state, UNSOLD, NOBODY, NOBODY, 0, deed)
        return
    price = min(second + 1, best)
    find_cash(state, winner, BIDDING, price)
    pay(state, AUCTION, winner, BANK, price, deed)
    hand_over(state, deed, winner)


@inlined
def _bid_limit(state: MoneyState, seat: int, deed: int) -> int:
    if not (state.solvent[seat] and wants(state, seat, BIDDING, state.group[deed])):
        return 0
    return min(
        int(state.bid_share[state.entrant[seat]] * _worth(state, seat, deed)), budget(state, seat, BIDDING)
    )


@inlined
def _worth(state: MoneyState, seat: int, deed: int) -> float:
    """Its price, what it adds to the player's group, and a share of what it would add to a rival's."""
    entrant, group = state.entrant[seat], state.group[deed]
    own = denied = 0
    for other in range(state.seats):
        held = state.held[other, group]
        gain = state.premium[entrant, group, held + 1] - state.premium[entrant, group, held]
        own, denied = own + gain * (other == seat), max(denied, gain * (other != seat))
    return state.price[deed] + own + state.rivals[entrant] * denied
