"""Buying a deed from the bank, at its price or at auction."""

from __future__ import annotations

from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.codes import AUCTION, BANK, BIDDING, BUY, BUYING, DECLINE, NOBODY, UNSOLD
from boardodds.economy.kernel.funds import budget, find_cash
from boardodds.economy.kernel.holdings import hand_over
from boardodds.economy.kernel.match import Match, seat_after
from boardodds.simulation.jit import helper, inlined


@inlined
def wants(match: Match, seat: int, purpose: int, group: int) -> bool:
    return match.wants[match.entrant[seat], purpose] >> group & 1 == 1


@helper
def offer_deed(match: Match, seat: int, deed: int) -> None:
    """The player who lands on an unowned deed may buy it. If not, it goes to auction."""
    price = match.price[deed]
    if wants(match, seat, BUYING, match.group[deed]) and budget(match, seat, BUYING) >= price:
        find_cash(match, seat, BUYING, price)
        pay(match, BUY, seat, BANK, price, deed)
        hand_over(match, deed, seat)
        return
    note(match, DECLINE, seat, NOBODY, 0, deed)
    if match.auctions:
        auction(match, deed, seat)


@helper
def auction(match: Match, deed: int, first_bidder: int) -> None:
    """Bids rise by 1 until one bidder is left. Between equal limits, the earlier in turn wins."""
    winner, best, second = NOBODY, 0, 0
    for step in range(match.seats):
        seat = seat_after(match, first_bidder, step)
        limit = _bid_limit(match, seat, deed)
        winner = seat if limit > best else winner
        best, second = max(best, limit), max(second, min(best, limit))
    if winner == NOBODY:
        note(match, UNSOLD, NOBODY, NOBODY, 0, deed)
        return
    price = min(second + 1, best)
    find_cash(match, winner, BIDDING, price)
    pay(match, AUCTION, winner, BANK, price, deed)
    hand_over(match, deed, winner)


@inlined
def _bid_limit(match: Match, seat: int, deed: int) -> int:
    if not (match.solvent[seat] and wants(match, seat, BIDDING, match.group[deed])):
        return 0
    return min(
        int(match.bid_share[match.entrant[seat]] * _worth(match, seat, deed)), budget(match, seat, BIDDING)
    )


@inlined
def _worth(match: Match, seat: int, deed: int) -> float:
    """Its price, what it adds to the player's group, and a share of what it would add to a rival's."""
    entrant, group = match.entrant[seat], match.group[deed]
    own = denied = 0
    for other in range(match.seats):
        held = match.held[other, group]
        gain = match.premium[entrant, group, held + 1] - match.premium[entrant, group, held]
        own, denied = own + gain * (other == seat), max(denied, gain * (other != seat))
    return match.price[deed] + own + match.rivals[entrant] * denied
