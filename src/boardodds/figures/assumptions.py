"""What an answer assumes about the rules, the seats, the ending and the cards."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from boardodds.errors import listing, shorten
from boardodds.figures.seating import start_text
from boardodds.game.house_rules import setting_words, variant_words
from boardodds.game.model import Game
from boardodds.phrases import assumed
from boardodds.rules.program import Seat

_OVERSHOOT = {
    "win": "a move past the end wins",
    "stay": "a move past the end is wasted",
    "bounce": "a move past the end bounces back",
    "restart": "a move past the end starts again",
}
_MEET = {
    "bump": "landing on a rival sends it to the start",
    "swap": "landing on a rival swaps places with it",
    "block": "a roll that lands on a rival is undone",
}
_DEALING = {
    "replace": "each draw from {} is independent",
    "reshuffle": "{} is dealt out, and shuffled again when empty",
    "cycle": "{} is shuffled once, and a used card goes underneath",
}

_BUILT_IN = {"first": "takes the first open option", "random": "picks evenly among the open options"}
_ENDS = {
    "round": "the round of the first finish is played out",
    "all": "play goes on while anyone is playing",
}
_LONGEST = 80


def rules_assumed(game: Game) -> Iterator[str]:
    origin, rules = game.origin, game.rules
    if rules.overshoot:
        yield assumed("overshoot", _OVERSHOOT[rules.overshoot])
    if variants := origin.variants:
        words = [variant_words(game, name) for name in variants]
        yield assumed("house rules", f"house rules: {listing(variants, 50)}", words)
    if keys := [key for key, _ in origin.settings]:
        words = [setting_words(key, value) for key, value in dict(origin.settings).items()]
        yield assumed("changes", f"changed from the file: {listing(keys, 50)}", words)
    if game.endless:
        averages = "figures are long-run averages for one token, per roll unless they say otherwise"
        yield assumed("long run", averages)


def meeting_assumed(game: Game) -> str:
    meeting = _MEET.get(game.rules.meet, "tokens share squares")
    if game.rules.meet_at:
        meeting += ", except where `meet_at` says otherwise"
    return assumed("seating", f"seats play in order, and {meeting}")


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


def start_assumed(game: Game, seats: Sequence[Seat]) -> Iterator[str]:
    """Nothing is said of the usual start."""
    if any(set(seat.places) != {game.rules.start} or seat.counters for seat in seats):
        start = tuple(start_text(game, seat) for seat in seats)
        begins = f"play begins a new turn from {listing(start, 16)}, with {_counters_in_words(game, seats)}"
        yield assumed("start", begins, start)


def _counters_in_words(game: Game, seats: Sequence[Seat]) -> str:
    counters, given = game.rules.counters, []
    for n, (number, _) in enumerate(seats[0].counters):
        values = [f"{seat.counters[n][1]:,}" for seat in seats]
        shown = " / ".join(values) if len(set(values)) > 1 else values[0]
        given.append(f"{counters[number].name} at {shown}")
    if len(given) < len(counters) or not given:
        given.append("other counters at their start" if given else "counters at their start")
    return listing(given, 50)


def dealing_assumed(game: Game, exact: bool) -> Iterator[str]:
    decks = game.rules.decks
    if not exact:
        yield from (assumed("dealing", _DEALING[deck.mode].format(f"the deck {deck.id}")) for deck in decks)
    elif any(deck.mode != "replace" for deck in decks):
        yield assumed("not dealt", "cards are drawn independently; a simulation deals them, and may differ")
    elif decks:
        yield assumed("dealing", "cards are drawn independently")
