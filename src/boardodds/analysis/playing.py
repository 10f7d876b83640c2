"""`play`: one game, told roll by roll, or as a ledger of its money."""

from __future__ import annotations

from collections.abc import Iterable

from boardodds import limits
from boardodds.errors import BoardOddsError
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.transcript import Transcript
from boardodds.simulation.chunks import choose_seed
from boardodds.simulation.replay import Replay
from boardodds.simulation.script import Script


def play(game: Game, options: Options) -> Transcript:
    number = limits.whole_number("number", options.number, 1)
    throws, max_turns = options.throws, options.max_turns
    seed = choose_seed(0 if options.seed is None and throws is not None else options.seed)
    if max_turns is not None:
        max_turns = limits.whole_number("max_turns", max_turns, 1, limits.MAX_TURNS)
    if options.given(("strategies", "position", "trade")):
        from boardodds.economy.contest import contest_of
        from boardodds.economy.ledger import ledger

        if options.start is not None:
            remedy = phrase("Give the places in {position:FILE}.")
            raise BoardOddsError(phrase("{start} is for a game without money"), remedy)
        if options.given(("picks", "humans")):
            cause = phrase("{picks} and {humans} are for a game without money")
            raise BoardOddsError(cause, phrase("With money, {strategies} make every choice."))
        return ledger(contest_of(game, options), seed, number, max_turns or limits.MAX_TURNS, throws)
    if options.max_rounds is not None:
        remedy = phrase("Add {strategies}, or use {max_turns}.")
        raise BoardOddsError(phrase("{max_rounds} is for a game with money"), remedy)
    question = ask(game, options, one_token=False)
    if max_turns is None:
        max_turns = (
            limits.TOLD_ROUNDS * question.players if game.endless and throws is None else limits.TOLD_TURNS
        )
    script = Script(game.rules, throws, options.picks)
    humans = human_seats(options.humans, question.players)
    return Replay(question, seed, number, script, humans).tell(max_turns)


def human_seats(given: Iterable[int] | int | None, players: int) -> set[int]:
    if given is None:
        return set()
    seats = given if isinstance(given, Iterable) else [given]
    return {limits.whole_number("humans", seat, 1, players) - 1 for seat in seats}
