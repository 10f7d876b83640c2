"""Trades between strategies: one player's deeds in a group, for cash or for deeds in another group.

Each side works out the price at which it would just agree. If these overlap, they meet in the middle, or as
near to it as the payer can afford. Every trade leaves a group in fewer hands, so trading comes to an end.
"""

from __future__ import annotations

from boardodds.economy.kernel.bits import take_first
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.codes import BANK, DEED, FOR_CASH, INTEREST, NOBODY, SWAPS, TRADE, TRADING
from boardodds.economy.kernel.funds import budget
from boardodds.economy.kernel.holdings import hand_over
from boardodds.economy.kernel.match import NEVER, Match, seat_after
from boardodds.simulation.jit import helper, inlined, spliced

Deal = tuple[float, int, int, int, int]  # the offerer's gain, the partner, groups taken and given, the price


@helper
def make_offer(match: Match, seat: int) -> int:
    """Make the best deal that a rival accepts, and return that rival. Among equals, the next in turn."""
    match.offer_at[seat] = NEVER
    best = (-1.0, NOBODY, NOBODY, NOBODY, 0)
    for step in range(1, match.seats):
        partner = seat_after(match, seat, step)
        shared = match.stakes[seat] & match.stakes[partner] & match.sold_out
        if shared:
            best = _better(best, _best_deal(match, seat, partner, shared))
    _, partner, taken, given, price = best
    if partner != NOBODY:
        _strike(match, seat, partner, taken, given, price)
    return partner


@spliced
def _best_deal(match: Match, seat: int, partner: int, shared: int) -> Deal:
    best = (-1.0, NOBODY, NOBODY, NOBODY, 0)
    kinds = match.offers[match.entrant[seat]] & match.accepts[match.entrant[partner]]
    to_take = shared & match.wants[match.entrant[seat], TRADING]
    while to_take:
        taken, to_take = take_first(to_take)
        most, least = _limits(match, seat, partner, taken)
        if kinds & FOR_CASH:
            best = _better(best, _haggle(match, seat, partner, taken, NOBODY, most, least))
        to_give = shared & match.wants[match.entrant[partner], TRADING] & ~(1 << taken)
        while kinds & SWAPS and to_give:
            given, to_give = take_first(to_give)
            high, low = _limits(match, partner, seat, given)
            best = _better(best, _haggle(match, seat, partner, taken, given, most - low, least - high))
    return best


@inlined
def _better(best: Deal, deal: Deal) -> Deal:
    return deal if deal[0] > best[0] else best


@helper
def _limits(match: Match, buyer: int, seller: int, group: int) -> tuple[float, float]:
    """The most that the buyer would pay for the seller's deeds in a group, and the least that would do."""
    face = 0
    for deed in range(match.first[group], match.first[group] + match.members[group]):
        debt = match.mortgaged[deed] * (match.loan[deed] + match.interest[deed])
        face += (match.price[deed] - debt) * (match.owner[deed] == seller)
    had, sold = match.held[buyer, group], match.held[seller, group]
    gain, loss, mind = _view(match, buyer, group, had, sold)
    most = face + (gain + mind * loss) / (1 + mind)
    gain, loss, mind = _view(match, seller, group, had, sold)
    return most, face + (loss + mind * gain) / (1 + mind)


@inlined
def _view(match: Match, seat: int, group: int, had: int, sold: int) -> tuple[int, int, float]:
    """As one player sees it: the buyer's gain, the seller's loss, and how much a rival's fortune matters."""
    entrant = match.entrant[seat]
    gain = match.premium[entrant, group, had + sold] - match.premium[entrant, group, had]
    return gain, match.premium[entrant, group, sold], match.rivals[entrant]


@inlined
def _haggle(match: Match, seat: int, partner: int, taken: int, given: int, most: float, least: float) -> Deal:
    most -= match.margin[match.entrant[seat]]
    least += match.margin[match.entrant[partner]]
    if most < least:
        return -1.0, NOBODY, taken, given, 0
    can_pay = _can_pay(match, seat, partner, taken)
    can_return = _can_pay(match, partner, seat, given)
    price = max(min(int((most + least) / 2), can_pay), -can_return)
    if least <= price <= min(most, can_pay):
        return most - price, partner, taken, given, price
    short = max(int(least), -can_return) - can_pay
    match.offer_at[seat] = min(match.offer_at[seat], match.cash[seat] + max(short, 1))
    return -1.0, NOBODY, taken, given, 0


@inlined
def _can_pay(match: Match, buyer: int, seller: int, group: int) -> int:
    return max(budget(match, buyer, TRADING), 0) - _interest_due(match, seller, group)


@inlined
def _interest_due(match: Match, seller: int, group: int) -> int:
    due = 0
    if group != NOBODY and match.pledged[group]:
        for deed in range(match.first[group], match.first[group] + match.members[group]):
            due += match.interest[deed] * match.mortgaged[deed] * (match.owner[deed] == seller)
    return due


@spliced
def _strike(match: Match, seat: int, partner: int, taken: int, given: int, price: int) -> None:
    if price > 0:
        pay(match, TRADE, seat, partner, price, 0)
    elif price < 0:
        pay(match, TRADE, partner, seat, -price, 0)
    _convey(match, partner, seat, taken)
    if given != NOBODY:
        _convey(match, seat, partner, given)


@helper
def _convey(match: Match, seller: int, buyer: int, group: int) -> None:
    """The buyer of a mortgaged deed pays its interest at once."""
    for deed in range(match.first[group], match.first[group] + match.members[group]):
        if match.owner[deed] == seller:
            note(match, DEED, seller, buyer, 0, deed)
            hand_over(match, deed, buyer)
            if match.mortgaged[deed]:
                pay(match, INTEREST, buyer, BANK, match.interest[deed], deed)
                match.interest_paid[deed] = 1
