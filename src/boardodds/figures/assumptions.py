"""What an answer assumes about how the seats choose, and about how the game ends."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from boardodds.errors import listing, shorten
from boardodds.game.model import Game
from boardodds.phrases import assumed

_BUILT_IN = {"first": "takes the first open option", "random": "picks evenly among the open options"}
_ENDS = {
    "round": "the round of the first finish is played out",
    "all": "play goes on while anyone is playing",
}
_LONGEST = 80


def policies_assumed(game: Game, policies: Sequence[str]) -> Iterator[str]:
    if not game.rules.has_choices:
        return
    names = list(dict.fromkeys(policies))
    if len(names) > 1:
        said = f"the seats choose by these policies, in order: {listing(policies, 16)}"
    else:
        said = f"{'every seat' if len(policies) > 1 else 'the player'} chooses by the policy {names[0]}"
    meanings = [f"{name} {_BUILT_IN[name]}" for name in names if name in _BUILT_IN]
    yield assumed("policies", f"{said} ({'; '.join(meanings)})" if meanings else said, policies)


def ending_assumed(game: Game, players: int) -> Iterator[str]:
    """Nothing is said of a plain race, which the first to finish wins."""
    rules, file = game.rules, game.file
    if rules.rounds:
        yield assumed("ending", f"the game is over after round {rules.rounds:,} at the latest")
    if rules.lose:
        outcome = "the game is lost" if players == 1 else "a player is out"
        yield assumed("ending", f"{outcome} when {shorten(str(file.lose), _LONGEST)}")
    if players > 1 and rules.ends in _ENDS:
        yield assumed("ending", _ENDS[rules.ends])
    if rules.score:
        said = f"the score is {shorten(str(file.score), _LONGEST)}"
        yield assumed(
            "ending", f"{said}; the highest wins, and equals share the win" if players > 1 else said
        )
    elif players > 1 and rules.ends == "round":
        yield assumed("ending", "all who finish in that round share the win")
