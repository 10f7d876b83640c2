"""The record that every rule reads and writes. Its shape never varies, so a new board compiles nothing."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds.compiling.jit import inlined
from boardodds.economy.kernel.codes import ACCOUNTS, CARDS, DECKS, PARDONS, PURPOSES, SEATS
from boardodds.game.economy import DEEDS, GROUP_DEEDS, GROUPS, LEVELS

MoneyState = Any  # a record of type MONEY_STATE
NEVER = 2**62  # more than any sum of money

# Between two flushes, each street can be built up, sold and built again, and each deed passed on a few times.
_ENTRIES = DEEDS * (3 * LEVELS + 8 * SEATS)


def _fields(names: str, *shape: int, kind: Any = np.int64) -> list[tuple[Any, ...]]:
    return [(name, kind, shape) for name in names.split()]


_BOARD = [
    *_fields("seats deeds groups decks hotel whole_group auctions pot_seed"),
    *_fields("span"),  # the deeds, padded with the bank's to a multiple of what a loop takes at a time
    *_fields("jail fine jailed_collect fees_to"),  # fees_to: the account that takes taxes and fines
    *_fields("price loan interest group resale", DEEDS),
    *_fields("by_yield", DEEDS),  # the deeds, those that earn least for their loan first
    *_fields("yield_rank", DEEDS),  # each one's place in that order
    *_fields("rents", DEEDS, max(LEVELS, GROUP_DEEDS)),
    *_fields("first members kind house", GROUPS),
    *_fields("most_pips", GROUPS),  # the highest throw for utilities, and 1 for the rest
    *_fields("loss", GROUPS, LEVELS, kind=np.float64),  # the income lost for each unit raised by a sale
]
_CARDS = [
    *_fields("deck_mode deck_first deck_size", DECKS),
    *_fields("card_deck card_number card_cash card_each card_house card_hotel", CARDS),
    *_fields("card_pardon card_times card_throw", CARDS),
]
_STRATEGIES = [  # by entrant: seats take them in rotation
    *_fields("side reserve_cash jail_from margin offers accepts", SEATS),
    *_fields("reserve_rent rivals bid_share", SEATS, kind=np.float64),
    *_fields("keeps_reserve borrows", SEATS, PURPOSES),
    *_fields("wants", SEATS, PURPOSES),  # a bit for each group
    *_fields("ceiling", SEATS, GROUPS),  # the highest level that it builds
    *_fields("build_rank", SEATS, GROUPS, LEVELS, kind=np.float64),  # the lowest is built first
    *_fields("premium", SEATS, GROUPS, GROUP_DEEDS + 1),  # what so many deeds are worth above their prices
]
_OPENING = [
    *_fields("opening_cash", ACCOUNTS),
    *_fields("opening_node", SEATS),
    *_fields("opening_owner opening_level opening_mortgaged opening_interest_paid", DEEDS),
    *_fields("opening_keeper", CARDS),
    *_fields("opening_houses opening_hotels rotates"),
    *_fields("has_moved"),  # the mover has made its one move, and leaves its estate alone in its first turn
    *_fields("in_jail"),  # what it does first there
    *_fields("barred", SEATS, SEATS),  # a bit for each group that two players may not trade
]
_PLAY = [
    *_fields("cash", ACCOUNTS),
    *_fields("entrant node jailed solvent out_round pardons", SEATS),
    *_fields("creditor", SEATS),  # of a bankrupt whose estate is not yet wound up
    *_fields("kept", SEATS, PARDONS),
    *_fields("owner level mortgaged interest_paid", DEEDS),
    *_fields("houses hotels players_left estates round turns rolls pips scripted"),
    *_fields("first_holder", GROUPS),  # who held each group whole at the first bankruptcy
    *_fields("pile", CARDS),  # each deck is a ring
    *_fields("pile_top pile_size unshuffled", DECKS),
    *_fields("dice_counter", SEATS + 1, kind=np.uint64),
    *_fields("next_throw", SEATS + 1),
    *_fields("deck_counter", DECKS, kind=np.uint64),
]
_DERIVED = [  # kept up to date by `holdings`
    *_fields("rent risk", DEEDS),  # risk: the rent at its highest
    *_fields("loose_loan pledge_rank", DEEDS),  # the lowest rank is mortgaged first
    *_fields("held", ACCOUNTS, GROUPS),
    *_fields("holder built pledged", GROUPS),  # holder: who has the whole group
    *_fields("site needs_hotel", GROUPS),  # for its next building
    *_fields("site_rank", GROUPS, kind=np.float64),
    *_fields("stakes unbuilt", ACCOUNTS),  # a bit for each group
    *_fields("loose", ACCOUNTS),  # the sum of `loose_loan`
    *_fields("assets", ACCOUNTS),  # deeds and buildings at cost, less mortgages
    *_fields("sold_out encumbered"),  # groups: those the bank has none of, and those with a mortgage
    *_fields("side_cash side_assets", SEATS),
    *_fields("build_at", ACCOUNTS),  # the funds below which a player can build nothing
    *_fields("lift_at", ACCOUNTS),  # the spare cash below which a player can lift no mortgage
    *_fields("offer_at", SEATS),  # the cash below which a player can make no offer
]
_LEDGER = [*_fields("telling noted told"), *_fields("entries", _ENTRIES, 5)]

MONEY_STATE = np.dtype([*_PLAY, *_DERIVED, *_BOARD, *_STRATEGIES, *_CARDS, *_OPENING, *_LEDGER], align=True)


@inlined
def seat_after(state: MoneyState, seat: int, steps: int) -> int:
    return seat + steps - state.seats * (seat + steps >= state.seats)
