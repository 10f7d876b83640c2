"""The numbers by which the kernel and Python speak of accounts, choices and events."""

from boardodds import limits

SEATS, DECKS, CARDS, PARDONS = limits.MONEY_PLAYERS, limits.MONEY_DECKS, limits.MONEY_CARDS, limits.PARDONS

# Accounts. A player's is its seat.
NOBODY, BANK, POT, ACCOUNTS = -1, SEATS, SEATS + 1, SEATS + 2

KINDS = ("street", "station", "utility")
STREET, STATION, UTILITY = range(3)

# What money is spent on.
BUYING, BIDDING, BUILDING, TRADING, PURPOSES = range(5)

# The deals that a strategy offers or accepts: a bit for each.
DEALS = ("none", "cash", "swap", "any")
FOR_CASH, SWAPS = 1, 2

# What the mover of a position does first, if it is in jail.
AS_USUAL, LEAVES, STAYS = range(3)

OUTCOMES = ("finished", "stuck", "cut off", "out of throws")
FINISHED, CUT_OFF, OUT_OF_THROWS, PLAYING = 0, 2, 3, 4

# A ledger entry is (event, giver, taker, amount, thing). These events move the amount:
SALARY = 0
RENT = 1  # the thing is the deed
TAX = 2  # the square
CARD = 3  # the card
FINE = 4
BUY = 5  # the deed, as for the next six
AUCTION = 6
BUILD = 7
SELL = 8
MORTGAGE = 9
LIFT = 10
INTEREST = 11
TRADE = 12
ESTATE = 13
POT_WON = 14
POT_SEED = 15
# These move no money:
DECLINE = 16  # the deed, as for the next two
UNSOLD = 17
DEED = 18
KEEP = 19  # the card, as for the next two
PARDON = 20
PASS_PARDON = 21
BANKRUPT = 22  # the amount is the debt
# And these only say where play has got to:
GAME = 23
TURN = 24  # the round
TURN_END = 25  # the place; the amount is the player's cash
EDGE = 26  # the edge of the graph; the amount is its number among the given throws, or -1
THROW = 27  # the edge of a throw that sets a rent

EVENTS = (  # as users see them, in the order of their numbers
    *("salary", "rent", "tax", "card", "fine", "buy", "auction", "build", "sell", "mortgage", "lift"),
    *("interest", "trade", "estate", "pot", "new pot"),
    *("decline", "unsold", "deed", "keep card", "use card", "pass card", "bankrupt"),
)
ABOUT_A_DEED = (RENT, BUY, AUCTION, BUILD, SELL, MORTGAGE, LIFT, INTEREST, DECLINE, UNSOLD, DEED)
ABOUT_A_CARD = (CARD, KEEP, PARDON, PASS_PARDON)
