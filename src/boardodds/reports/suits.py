"""Which games a kind of chart suits, judged by their rules alone."""

from __future__ import annotations

from boardodds import limits
from boardodds.game.model import Game


def ends(game: Game) -> bool:
    return not game.endless


def varies_in_length(game: Game) -> bool:
    rules = game.rules
    return ends(game) and bool(not rules.loop or rules.finish or rules.lose)


def has_a_table(game: Game) -> bool:
    """A file that gives one seat as usual is of a solo game."""
    return ends(game) and (game.rules.usual_seats > 1 or "seats" not in game.to_dict())


def counts_to_an_end(game: Game) -> bool:
    return ends(game) and bool(game.rules.counters)


def has_one_token(game: Game) -> bool:
    return game.rules.pieces is None


def fits_a_matrix(game: Game) -> bool:
    return has_one_token(game) and len(game.places) <= limits.MATRIX_PLACES


def has_impact(game: Game) -> bool:
    """An endless game has no length, and other charts show how often its squares and cards act."""
    rules = game.rules
    if rules.is_more_than_a_race:
        return False
    return bool(rules.jumps or (not game.endless and (rules.on_land or rules.on_pass or rules.decks)))
