"""What the page may offer for a game, judged by its rules alone."""

from __future__ import annotations

from typing import Any

from boardodds import limits
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.game.parts import BUILT_IN_POLICIES
from boardodds.options import Options

_MONEY_PLAYERS = 4


def seats(game: Game) -> dict[str, int]:
    """The fewest, the usual and the most players. A game with money needs rivals."""
    usual, most = game.rules.usual_seats, game.rules.most_seats
    if game.file.economy is None:
        return {"least": 1, "usual": usual, "most": most}
    most = min(most, limits.MONEY_PLAYERS)
    return {"least": min(2, most), "usual": min(usual if usual > 1 else _MONEY_PLAYERS, most), "most": most}


def policies(game: Game) -> dict[str, Any]:
    """Those that a seat can take, the game's own first, and the one that it takes unless told otherwise."""
    names = [*game.rules.policies, *BUILT_IN_POLICIES] if game.rules.has_choices else []
    return {"names": names, "usual": game.rules.policy}


def goals(game: Game) -> list[str]:
    """The counters that can be given a goal."""
    return [] if game.endless else [counter.name for counter in game.rules.counters]


def abilities(game: Game, players: int) -> dict[str, bool]:
    """Which controls and tools can serve it."""
    rules = game.rules
    question = ask(game, Options(players=min(players, rules.most_seats)), one_token=False)
    has_length = not game.endless
    return {
        "choices": rules.has_choices,
        "skill": has_length and rules.has_choices,
        "dice": game.file.dice != "none",
        "size": not (rules.loop or rules.pieces or rules.links),
        "overshoot": not rules.loop,
        "jumps": rules.pieces is None,
        "tune": has_length and bool(rules.jumps) and question.is_plain_race,
        "impact": has_length and question.alone().is_plain_race,
    }
