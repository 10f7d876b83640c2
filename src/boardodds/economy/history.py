"""A tournament's games as table rows. Turns and ledgers come from playing them again."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boardodds.economy.contest import Contest
from boardodds.economy.kernel import codes
from boardodds.economy.kernel.codes import NOBODY
from boardodds.economy.kernel.games import STANDING, Games
from boardodds.economy.simulator import Batch, MoneySimulator, Recording, physical_cards
from boardodds.game.economy import Economy
from boardodds.simulation.batches import slices_of
from boardodds.simulation.history import Record
from boardodds.simulation.tables import Array

_TURNS_AT_ONCE = 50_000
_ENTRIES_A_TURN = 8  # a first guess


@dataclass(frozen=True)
class Logging:
    record: Record
    turns: int  # the games whose turns are stored
    ledgers: int


def words(contest: Contest) -> dict[str, list[str]]:
    """For each column of text, what its numbers stand for."""
    accounts = [*(str(seat + 1) for seat in range(codes.SEATS)), "bank", "pot"]
    return {
        "strategy": [strategy.name for strategy in contest.strategies],
        "group_name": [group.name for group in contest.economy.groups],
        "event": list(codes.EVENTS),
        "giver": accounts,
        "taker": accounts,
        "card": card_ids(contest.economy),
    }


def card_ids(economy: Economy) -> list[str]:
    decks = economy.game.rules.decks
    return [f"{decks[deck].id}.{decks[deck].cards[card].id}" for deck, card in physical_cards(economy)]


def squares_of(economy: Economy, event: Array, thing: Array) -> Array:
    """The square that each entry is about, or NOBODY."""
    squares = np.where(event == codes.TAX, thing, NOBODY)
    about_deed = np.isin(event, codes.ABOUT_A_DEED) & (thing != NOBODY)
    squares[about_deed] = np.array([deed.square for deed in economy.deeds])[thing[about_deed]]
    return squares


def record_batch(simulator: MoneySimulator, batch: Batch, logging: Logging) -> None:
    played, record, numbers = batch.played, logging.record, np.array(batch.numbers)
    record("games", _games(numbers, played))
    if batch.traded:
        record("traded_games", _games(numbers, batch.traded))
    game, seat = np.indices(played.standings.shape[:2]).reshape(2, -1)
    seats = {
        "game": numbers[game] + 1,
        "seat": seat + 1,
        "strategy": simulator.contest.entrant(seat, numbers[game]),
    }
    record("standings", seats | dict(zip(STANDING, played.standings.reshape(len(game), -1).T, strict=True)))
    game, group = np.nonzero(played.holders != NOBODY)
    record(
        "holdings", {"game": numbers[game] + 1, "group_name": group, "seat": played.holders[game, group] + 1}
    )

    turns = played.turns[: max(max(logging.turns, logging.ledgers) - batch.numbers.start, 0)]
    for part in slices_of(turns, _TURNS_AT_ONCE):
        recording = Recording(ledger=_ENTRIES_A_TURN * int(turns[part].sum()))
        _record_ledger(
            simulator.contest.economy, simulator.play(played.seed, batch.numbers[part], recording), logging
        )


def _games(numbers: Array, played: Games) -> dict[str, Array]:
    lengths = {"rounds": played.rounds, "turns": played.turns, "rolls": played.rolls}
    return {"game": numbers + 1, **lengths, "winner": played.winner + 1, "outcome": played.outcome}


def _record_ledger(economy: Economy, played: Games, logging: Logging) -> None:
    event, giver, taker, amount, thing = played.ledger.T
    begins = event == codes.GAME
    index = np.cumsum(begins) - 1
    game = played.first + index + 1
    latest = np.maximum.accumulate(np.where(begins | (event == codes.TURN), np.arange(len(event)), 0))
    round = thing[latest]

    rows = np.flatnonzero((event == codes.TURN_END) & (game <= logging.turns))
    last = np.diff(index[rows], append=-1) != 0
    turns = {
        "game": game[rows],
        "seat": (giver[rows] + 1).astype(np.int8),
        "turn": round[rows].astype(np.int32),
        "place": thing[rows].astype(np.int32),
        "finished": last & (played.outcome[index[rows]] == codes.FINISHED),
        "cash": amount[rows],
    }
    logging.record("turns", turns)

    rows = np.flatnonzero((event < len(codes.EVENTS)) & (game <= logging.ledgers))
    entries = {
        "game": game[rows],
        "entry": np.arange(len(rows)) - np.searchsorted(game[rows], game[rows]) + 1,
        "round": round[rows],
        "event": event[rows],
        "giver": giver[rows],
        "taker": taker[rows],
        "amount": np.where(event[rows] == codes.BANKRUPT, 0, amount[rows]),
        "subject": squares_of(economy, event[rows], thing[rows]),
        "card": np.where(np.isin(event[rows], codes.ABOUT_A_CARD), thing[rows], NOBODY),
    }
    logging.record("ledger", entries)
