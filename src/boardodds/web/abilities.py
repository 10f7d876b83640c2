"""What the page may offer for a game, judged by its rules alone."""

from __future__ import annotations

from boardodds import limits
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.options import Options

_MONEY_PLAYERS = 4


def seats(game: Game) -> dict[str, int]:
    """The fewest, the usual and the most players. A game with money needs rivals."""
    usual, most = game.rules.usual_seats, game.rules.most_seats
    if game.file.economy is None:
        return {"least": 1, "usual": usual, "most": most}
    most = min(most, limits.MONEY_PLAYERS)
    return {"least": min(2, most), "usual": min(usual if usual > 1 else _MONEY_PLAYERS, most), "most": most}


def abilities(game: Game, players: int) -> dict[str, bool]:
    """Which controls and tools can serve it."""
    rules = game.rules
    question = ask(game, Options(players=min(players, rules.most_seats)), one_token=False)
    has_length = not game.endless
    return {
        "dice": game.file.dice != "none",
        "size": not (rules.loop or rules.pieces or rules.links),
        "overshoot": not rules.loop,
        "jumps": rules.pieces is None,
        "tune": has_length and bool(rules.jumps) and question.is_plain_race,
        "impact": has_length and question.alone().is_plain_race,
    }
