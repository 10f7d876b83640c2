"""Trades between strategies: one player's deeds in a group, for cash or for deeds in another group.

Each side works out the price at which it would just agree. If these overlap, they meet in the middle, or as
near to it as the payer can afford. Every trade leaves a group in fewer hands, so trading comes to an end.
"""

from __future__ import annotations

from boardodds.compiling.jit import helper, inlined, spliced
from boardodds.economy.kernel.bits import take_first
from boardodds.economy.kernel.books import note, pay
from boardodds.economy.kernel.codes import BANK, DEED, FOR_CASH, INTEREST, NOBODY, SWAPS, TRADE, TRADING
from boardodds.economy.kernel.funds import budget
from boardodds.economy.kernel.holdings import hand_over
from boardodds.economy.kernel.state import NEVER, MoneyState, seat_after

Deal = tuple[float, int, int, int, int]  # the offerer's gain, the partner, groups taken and given, the price


@helper
def make_offer(state: MoneyState, seat: int) -> int:
    """Make the best deal that a rival accepts, and return that rival. Among equals, the next in turn."""
    state.offer_at[seat] = NEVER
    best = (-1.0, NOBODY, NOBODY, NOBODY, 0)
    for step in range(1, state.seats):
        partner = seat_after(state, seat, step)
        shared = state.stakes[seat] & state.stakes[partner] & state.sold_out & ~state.barred[seat, partner]
        if shared:
            best = _better(best, _best_deal(state, seat, partner, shared))
    _, partner, taken, given, price = best
    if partner != NOBODY:
        _strike(state, seat, partner, taken, given, price)
    return partner


@spliced
def _best_deal(state: MoneyState, seat: int, partner: int, shared: int) -> Deal:
    best = (-1.0, NOBODY, NOBODY, NOBODY, 0)
    kinds = state.offers[state.entrant[seat]] & state.accepts[state.entrant[partner]]
    to_take = shared & state.wants[state.entrant[seat], TRADING]
    while to_take:
        taken, to_take = take_first(to_take)
        most, least = _limits(state, seat, partner, taken)
        if kinds & FOR_CASH:
            best = _better(best, _haggle(state, seat, partner, taken, NOBODY, most, least))
        to_give = shared & state.wants[state.entrant[partner], TRADING] & ~(1 << taken)
        while kinds & SWAPS and to_give:
            given, to_give = take_first(to_give)
            high, low = _limits(state, partner, seat, given)
            best = _better(best, _haggle(state, seat, partner, taken, given, most - low, least - high))
    return best


@inlined
def _better(best: Deal, deal: Deal) -> Deal:
    return deal if deal[0] > best[0] else best


@helper
def _limits(state: MoneyState, buyer: int, seller: int, group: int) -> tuple[float, float]:
    """The most that the buyer would pay for the seller's deeds in a group, and the least that would do."""
    face = 0
    for deed in range(state.first[group], state.first[group] + state.members[group]):
        debt = state.mortgaged[deed] * (state.loan[deed] + state.interest[deed])
        face += (state.price[deed] - debt) * (state.owner[deed] == seller)
    had, sold = state.held[buyer, group], state.held[seller, group]
    gain, loss, mind = _view(state, buyer, group, had, sold)
    most = face + (gain + mind * loss) / (1 + mind)
    gain, loss, mind = _view(state, seller, group, had, sold)
    return most, face + (loss + mind * gain) / (1 + mind)


@inlined
def _view(state: MoneyState, seat: int, group: int, had: int, sold: int) -> tuple[int, int, float]:
    """As one player sees it: the buyer's gain, the seller's loss, and how much a rival's fortune matters."""
    entrant = state.entrant[seat]
    gain = state.premium[entrant, group, had + sold] - state.premium[entrant, group, had]
    return gain, state.premium[entrant, group, sold], state.rivals[entrant]


@inlined
def _haggle(
    state: MoneyState, seat: int, partner: int, taken: int, given: int, most: float, least: float
) -> Deal:
    most -= state.margin[state.entrant[seat]]
    least += state.margin[state.entrant[partner]]
    if most < least:
        return -1.0, NOBODY, taken, given, 0
    can_pay = _can_pay(state, seat, partner, taken)
    can_return = _can_pay(state, partner, seat, given)
    price = max(min(int((most + least) / 2), can_pay), -can_return)
    if least <= price <= min(most, can_pay):
        return most - price, partner, taken, given, price
    short = max(int(least), -can_return) - can_pay
    state.offer_at[seat] = min(state.offer_at[seat], state.cash[seat] + max(short, 1))
    return -1.0, NOBODY, taken, given, 0


@inlined
def _can_pay(state: MoneyState, buyer: int, seller: int, group: int) -> int:
    return max(budget(state, buyer, TRADING), 0) - _interest_due(state, seller, group)


@inlined
def _interest_due(state: MoneyState, seller: int, group: int) -> int:
    due = 0
    if group != NOBODY and state.pledged[group]:
        for deed in range(state.first[group], state.first[group] + state.members[group]):
            due += state.interest[deed] * state.mortgaged[deed] * (state.owner[deed] == seller)
    return due


@spliced
def _strike(state: MoneyState, seat: int, partner: int, taken: int, given: int, price: int) -> None:
    if price > 0:
        pay(state, TRADE, seat, partner, price, 0)
    elif price < 0:
        pay(state, TRADE, partner, seat, -price, 0)
    _convey(state, partner, seat, taken)
    if given != NOBODY:
        _convey(state, seat, partner, given)


@helper
def _convey(state: MoneyState, seller: int, buyer: int, group: int) -> None:
    """The buyer of a mortgaged deed pays its interest at once."""
    for deed in range(state.first[group], state.first[group] + state.members[group]):
        if state.owner[deed] == seller:
            note(state, DEED, seller, buyer, 0, deed)
            hand_over(state, deed, buyer)
            if state.mortgaged[deed]:
                pay(state, INTEREST, buyer, BANK, state.interest[deed], deed)
                state.interest_paid[deed] = 1
