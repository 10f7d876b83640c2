"""A run's games, turns and rolls as table rows. Turns and rolls come from playing them again."""

from __future__ import annotations

from collections.abc import Callable

import numpy as np

from boardodds.simulation.batches import slices_of
from boardodds.simulation.kernels import WON
from boardodds.simulation.races import Batch, RaceJob
from boardodds.simulation.streams import StreamJob
from boardodds.simulation.tables import Array

# Takes a table's name and its columns. A place is its number, and a winner of 0 is none.
Record = Callable[[str, dict[str, Array]], None]
_ROWS_AT_ONCE = 500_000


def record_games(job: RaceJob, batch: Batch, logged_games: int, record: Record) -> None:
    players, won = job.question.players, batch.outcome == WON
    numbers = np.arange(batch.games.start, batch.games.stop) + 1
    games = {
        "game": numbers,
        "rounds": (batch.turns + won * (players - 1)) // players,  # an unfinished game's whole rounds
        "turns": batch.turns,
        "rolls": batch.rolls,
        "winner": (won * ((batch.turns - 1) % players + 1)).astype(np.int8),
        "outcome": batch.outcome,
    }
    record("games", games)
    turns = batch.turns[: max(logged_games - batch.games.start, 0)]
    for part in slices_of(turns, _ROWS_AT_ONCE):
        if not (counts := turns[part]).any():
            continue
        ends: Array = np.cumsum(counts)
        places = np.zeros(ends[-1], np.int32)
        job.simulator.play(job.seed, batch.games[part], job.max_turns, turn_places=places)
        played = np.arange(len(places)) - np.repeat(ends - counts, counts)
        turn, seat = played // players, played % players
        finished = np.zeros(len(places), bool)
        finished[ends[won[part]] - 1] = True
        record("turns", _turns(np.repeat(numbers[part], counts), seat, turn, places, finished))


def record_walk(job: StreamJob, logged_rolls: int, record: Record) -> None:
    graph = job.simulator.graph
    sums = np.array([throw.roll for throw in graph.game.rules.throws], np.int64)
    for number, rolls in enumerate(job.streams):
        if rolls.start >= logged_rolls:
            break
        edges = job.walk(number, min(rolls.stop, logged_rolls) - rolls.start)
        places, over, rests = graph.place[graph.target[edges]], graph.turn_over[edges], graph.rests[edges]
        count, turns = int(rests.sum()), int(over.sum())
        turn = np.cumsum(over) + ~over
        walk = {
            "game": np.full(count, number + 1),
            "roll": np.arange(1, count + 1),
            "turn": turn[rests],
            "throw": sums[graph.outcome[edges[graph.is_throw[edges]]]],
            "place": places[rests],
        }
        record("rolls", walk)
        nothing = np.zeros(turns, int)
        record("turns", _turns(nothing + number + 1, nothing, np.arange(turns), places[over], nothing > 0))


def _turns(game: Array, seat: Array, turn: Array, place: Array, finished: Array) -> dict[str, Array]:
    seat, turn = (seat + 1).astype(np.int8), (turn + 1).astype(np.int32)
    return {"game": game, "seat": seat, "turn": turn, "place": place, "finished": finished}
