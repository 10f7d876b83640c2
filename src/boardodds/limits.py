"""Every limit that a user can meet. docs/limits.md explains each, and a test holds the two together."""

from boardodds.errors import BoardOddsError, LimitError, quote
from boardodds.phrases import Option, joined

# A game file
FILE_BYTES = 10_000_000
NESTING = 50
SQUARES = 1_000_000
COLUMNS = 1_000
DICE = 1_000
FACE = 10**15
ADDING_STEPS = 4_000_000
THROWS = 100_000
CARDS = 100_000
EXPRESSION_CHARACTERS = 2_000
STEPS_IN_ROLL = 100_000
PIECES = 8
COUNTER_VALUES = 1_000_000
WORKBOOK_CELLS = 10_000_000

# Exact answers
PLAYERS = 16
STATES = 2_000_000
UNASKED_STATES = 200_000  # of a game with choices or a table, where a simulation can stand in
UNASKED_GAMES = 10_000
MATCHED_POLICIES = 12
RAISED_STATES = 2**31 // 10  # so that the edges can be numbered in 32 bits
EDGES_PER_STATE = 10
MATRIX_PLACES = 2_000
HIT_STATES = 2_000
DETAILED_EDGES = 1_000_000
FOLLOWED_STEPS = 1_000_000
RACE_TABLE_EDGES = 45_000
LONGEST_TURN_EDGES = 100_000
LONGEST_TURN_STATES = 3_000
LONGEST_TURN_ROLLS = 100
FRACTION_STATES = 20_000
FACTORING_PRODUCTS = 10**12
FOLLOWED_TURNS = 1_000_000
FOLLOWED_PRODUCTS = 5 * 10**10
LIST_ENTRIES = 100_000
COMBINATIONS = 10_000
MAP_SQUARES = 1_000
MAP_PRODUCTS = 4 * 10**9
OPEN_STATES = 100_000
SURPRISES = 5_000
REMOVAL_EDGES = 1_000_000
WIDER_STATES = 200_000
CHECK_STEPS = 20_000
CHECK_GAMES = 300
CHECK_POLICIES = 4
EFFORT = 1_000
WEIGHED_CHOICES = 12
BEST_SWEEPS = 10_000_000
BEST_CACHE_BYTES = 2_000_000_000

# Simulations
RUN_LENGTH = 10**15
MAX_TURNS = 1_000_000
RAISED_TURNS = 10_000_000
SETTLING_ROLLS = 65_536
COLUMN_STATES = 20_000
HIT_GAMES = 100_000
DIRECT_SETTLING_ROLLS = 8_192
WATCHED_GAMES = 20_000
BY_ROUND_GAMES = 5_000
REPLAYED_ROLLS = 1_000_000
TRAP_STATES = 4_096
TOLD_TURNS = 10_000
TOLD_ROUNDS = 20
TOLD_WAITS = 20_000
WORKERS = 1_024
LOGGED_GAMES = 100_000
LOGGED_ROLLS = 1_000_000
LOGGED_LEDGERS = 100

# The money game
MONEY_PLAYERS = 8
DEEDS = 128
GROUPS = 60
GROUP_DEEDS = 16
RENT_LEVELS = 10
MONEY = 10**9
MULTIPLE = 100
BUILDINGS = 100_000
JAIL_TRIES = 1_000
HORIZON = 100_000
RENT_THROW = 10_000
MONEY_DECKS = 32
MONEY_CARDS = 1_024
PARDONS = 16
OPPONENTS = 1_000
TOURNAMENT_GAMES = 10**12
MAX_ROUNDS = 1_000
RAISED_ROUNDS = 100_000

# Charts and reports
PICTURED_CASES = 36
PICTURED_MATCHUP_GAMES = 2_000
PICTURED_STATES = 60_000
CHART_WIDTH = 2_400
CHART_LEAST_WIDTH = 280
CHART_SCALE = 6
DRAWN_SQUARES = 900
DRAWN_JUMPS = 60
PRINTED_CARDS = 900
TABLE_ROWS = 150
TABLE_COLUMNS = 14
REPORT_BYTES = 4_000_000
REPORT_SHOWN_LETTERS = 60_000
REPORT_SAVED_LETTERS = 1_500_000
REPORT_PLACES = 500
REPORT_MAPS = 6
REPORT_CHOICES = 150
REPORT_TOURNAMENTS = 8

# The studio
STUDIO_BYTES = 2_000_000
STUDIO_SQUARES = 100_000
STUDIO_STATES = 200_000
STUDIO_BEST_STATES = 1_200_000  # enough for two seats of Pig
STUDIO_UNASKED_ROLLS = 1_000_000
STUDIO_PICKS = 10_000
STUDIO_VARIANTS = 100
STUDIO_NAME = 300
STUDIO_WIDTH = 2_000
STUDIO_SECONDS = 30
STUDIO_LONG_SECONDS = 180
STUDIO_RUN_LENGTH = 1_000_000_000
STUDIO_ROUNDS = 10_000
STUDIO_TOLD_TURNS = 2_000
STUDIO_TOLD_ROUNDS = 50
STUDIO_WORKERS = 6

INT64 = 2**63 - 1


def whole_number(
    option: str, value: object, least: int, most: int = INT64, *, usual: int | None = None
) -> int:
    """`value`, if it is a whole number within bounds, or `usual` for None. `option` is its Python name."""
    if value is None and usual is not None:
        return usual
    name = joined([Option(option)])
    remedy = f"Give a whole number from {least:,} " + ("up." if most == INT64 else f"to {most:,}.")
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise BoardOddsError(name + f" is {quote(value)}, which is not a whole number", remedy)
    number: int = value.__index__()
    if number < least:
        raise BoardOddsError(name + f" must be at least {least:,}", remedy)
    if number > most:
        raise LimitError(name + f" is over the limit of {most:,}", remedy)
    return number
