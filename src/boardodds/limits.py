"""The sizes past which a job is refused. docs/limits.md explains each."""

from boardodds.errors import BoardOddsError, LimitError, quote
from boardodds.phrases import Option, joined

FILE_BYTES = 10_000_000
NESTING = 50
SQUARES = 1_000_000
THROWS = 100_000
DICE = 1_000
CARDS = 100_000
EXPRESSION_CHARACTERS = 2_000
STEPS_IN_ROLL = 100_000
STATES = 2_000_000
EDGES_PER_STATE = 10
MATRIX_PLACES = 2_000
HIT_STATES = 2_000
PLAYERS = 16
LIST_ENTRIES = 100_000
COMBINATIONS = 10_000
MAX_TURNS = 1_000_000
LOGGED_GAMES = 100_000
LOGGED_LEDGERS = 100
LOGGED_ROLLS = 1_000_000
MAX_ROUNDS = 1_000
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
