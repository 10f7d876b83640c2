"""Functions that follow a token: one game in full, or where it goes next from each place."""

from __future__ import annotations

from typing import TYPE_CHECKING

from boardodds import limits
from boardodds.errors import BoardOddsError
from boardodds.figures.question import Start, ask
from boardodds.game.loading import GameSource, load
from boardodds.game.model import Place
from boardodds.phrases import phrase
from boardodds.results.transcript import Transcript
from boardodds.results.transitions import Transitions
from boardodds.simulation.chunks import choose_seed

if TYPE_CHECKING:
    from boardodds.economy.contest import Entrants
    from boardodds.economy.sheets import Source
    from boardodds.simulation.replay import Throws

_ENDLESS_ROUNDS = 20
_LONGEST_TOLD = 10_000


def play(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    seed: int | None = None,
    number: int = 1,
    throws: Throws | None = None,
    max_turns: int | None = None,
    strategies: Entrants | None = None,
    position: Source | None = None,
    trade: Source | None = None,
    max_rounds: int | None = None,
    max_states: int = limits.STATES,
) -> Transcript:
    """One game, roll by roll: game `number` of the run that `simulate` makes with this seed.

    `throws`, such as "3+4,6+6", take the place of the dice; cards still follow the seed. An endless game
    stops after 20 rounds, and any other after 10,000 turns, unless `max_turns` says otherwise.

    With `strategies` or a `position` the game is played with money, as game `number` of that `tournament`,
    and the result is a `Ledger`.
    """
    from boardodds.simulation.replay import replay

    game, number = load(game), limits.whole_number("number", number, 1)
    seed = choose_seed(0 if seed is None and throws is not None else seed)
    if max_turns is not None:
        max_turns = limits.whole_number("max_turns", max_turns, 1, limits.MAX_TURNS)
    if strategies is not None or position is not None or trade is not None:
        from boardodds.economy.contest import contest_of
        from boardodds.economy.ledger import ledger

        if start is not None:
            raise BoardOddsError(
                phrase("{start} is for a game without money"), phrase("Give the places in {position:FILE}.")
            )
        rounds = limits.MAX_ROUNDS if max_rounds is None else max_rounds
        contest = contest_of(game, strategies, players, position, trade, rounds, max_states)
        return ledger(contest, seed, number, max_turns or limits.MAX_TURNS, throws)
    if max_rounds is not None:
        raise BoardOddsError(
            phrase("{max_rounds} is for a game with money"), phrase("Add {strategies}, or use {max_turns}.")
        )
    question = ask(game, players, start, max_states=max_states, one_token=False)
    if max_turns is None:
        max_turns = _ENDLESS_ROUNDS * question.players if game.endless and throws is None else _LONGEST_TOLD
    return replay(question, seed, number, max_turns, throws)


def transitions(
    game: GameSource,
    *,
    per: str = "roll",
    start: Place | None = None,
    cycle: bool = False,
    time_limit: float = 30,
    rolls: int | None = None,
    seed: int | None = None,
    max_states: int = limits.STATES,
) -> Transitions:
    """The chance of each next place, `per` hop, roll or turn; with `start`, only that place's row.

    With `rolls`, the matrix is the one observed in a simulation. `cycle` finds the most likely cycle
    through every place that the token can reach, within `time_limit` seconds.
    """
    from boardodds.analysis.transitions import transition_matrix

    game = load(game)
    origin = None if start is None else game.place_number(start)
    with game.locating():
        question = ask(game, max_states=max_states)
        return transition_matrix(question, per, origin, time_limit if cycle else None, rolls, seed)
