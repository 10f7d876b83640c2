"""A run's games, turns and rolls as table rows. Turns and rolls come from playing them again."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from boardodds.simulation.batches import slices_of
from boardodds.simulation.direct import census
from boardodds.simulation.direct.games import DirectBatch, DirectJob
from boardodds.simulation.direct.player import Column, DirectPlayer, columns_of
from boardodds.simulation.direct.streams import DirectStreamJob
from boardodds.simulation.endings import has_seat, win_shares
from boardodds.simulation.kernels import NO_WINNER, WON
from boardodds.simulation.races import Batch, RaceJob
from boardodds.simulation.streams import StreamJob
from boardodds.simulation.tables import Array

# Takes a table's name and its columns. A place or a counter is its number; a winner or owner of 0 is none.
Record = Callable[[str, dict[str, Array]], None]
_ROWS_AT_ONCE, _GAMES_AT_ONCE = 500_000, 10_000


class History:
    """`logged` games, or rolls of an endless game, have their every turn recorded."""

    def __init__(
        self, job: RaceJob | StreamJob | DirectJob | DirectStreamJob, logged: int, record: Record
    ) -> None:
        self.job, self.logged, self.record = job, logged, record
        self.waiting: list[Batch] = []  # a short run's batches are too small to be worth recording singly

    @cached_property
    def player(self) -> DirectPlayer:
        return DirectPlayer(self.job.question)

    def add(self, batch: Any) -> None:
        if isinstance(self.job, DirectJob):
            _record_direct_games(self.job, batch, self.logged, self.record)
        elif isinstance(self.job, RaceJob):
            self.waiting.append(batch)
            if batch.games.stop - self.waiting[0].games.start >= _GAMES_AT_ONCE:
                self.add_races(self.job)

    def add_races(self, job: RaceJob) -> None:
        batch, self.waiting = _joined(self.waiting), []
        _record_races(job, batch, self.logged, self.record)
        if job.question.game.rules.counters:
            self.add_counters(job, batch)

    def add_counters(self, job: RaceJob, batch: Batch) -> None:
        if batch.final is None:  # the walkers follow only a solo game's
            final = self.player.play(job.seed, batch.games, batch.turns).final
        else:
            final = batch.final.astype(np.int64)
        _record_counters(batch.games, columns_of(job.question), final, self.record)

    def finish(self) -> None:
        if isinstance(self.job, RaceJob) and self.waiting:
            self.add_races(self.job)
        elif isinstance(self.job, StreamJob):
            _record_walk(self.job, self.logged, self.record)
        elif isinstance(self.job, DirectStreamJob):
            _record_direct_streams(self.job, self.logged, self.record)


def _joined(batches: list[Batch]) -> Batch:
    """As far as what is recorded of them."""
    first, finals = batches[0], [batch.final for batch in batches if batch.final is not None]
    return replace(
        first,
        games=range(first.games.start, batches[-1].games.stop),
        turns=np.concatenate([batch.turns for batch in batches]),
        rolls=np.concatenate([batch.rolls for batch in batches]),
        outcome=np.concatenate([batch.outcome for batch in batches]),
        final=np.concatenate(finals) if finals else None,
    )


def _record_races(job: RaceJob, batch: Batch, logged_games: int, record: Record) -> None:
    players, won = job.question.players, batch.outcome == WON
    numbers = _numbers(batch.games)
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


def _record_direct_games(job: DirectJob, batch: DirectBatch, logged_games: int, record: Record) -> None:
    played, players, numbers = batch.played, job.question.players, _numbers(batch.games)
    ended, shares = np.isin(played.outcome, (WON, NO_WINNER)), win_shares(played.winners, players)
    games = {
        "game": numbers,
        "rounds": played.rounds - ~ended,
        "turns": played.turns,
        "rolls": played.rolls,
        "winner": np.where(shares.max(axis=1) == 1, shares.argmax(axis=1) + 1, 0).astype(np.int8),
        "outcome": played.outcome,
    }
    record("games", games)
    rules = job.question.game.rules
    if ended.any() and (rules.score or rules.lose or rules.ends != "first"):
        scores = {
            "game": np.repeat(numbers[ended], players),
            "seat": np.tile(np.arange(1, players + 1, dtype=np.int8), ended.sum()),
            "win": shares[ended].ravel(),
            "is_out": has_seat(played.out[ended], players).ravel(),
        }
        record("scores", scores | {"score": played.standings[ended].ravel()} if rules.score else scores)
    _record_counters(batch.games, job.player.columns, played.final, record)

    turns = played.turns[: max(logged_games - batch.games.start, 0)]
    for part in slices_of(turns, _ROWS_AT_ONCE):
        if rows := int(turns[part].sum()):
            log = job.player.play(job.seed, batch.games[part], job.max_turns, logged_turns=rows).turn_log
            record("turns", _logged_turns(np.repeat(numbers[part], turns[part]), log))


def _record_counters(games: range, columns: list[Column], final: Array, record: Record) -> None:
    if columns:
        owners = np.array([0 if seat is None else seat + 1 for _, seat in columns], np.int8)
        counters = {
            "game": np.repeat(_numbers(games), len(columns)),
            "owner": np.tile(owners, len(games)),
            "counter": np.tile(np.array([counter for counter, _ in columns], np.int32), len(games)),
            "value": final.ravel(),
        }
        record("counters", counters)


def _record_direct_streams(job: DirectStreamJob, logged_rolls: int, record: Record) -> None:
    """`rolls` has no seat, so it follows the first."""
    player, dice_sets = job.player, job.question.game.rules.dice_sets
    sums = np.array([throw.roll for dice in dice_sets for throw in dice.throws], np.int64)
    first_throw = np.array(player.program.rules.first_throw)
    for number, rolls in enumerate(job.streams):
        if rolls.start >= logged_rolls:
            break
        stream = job.seed, number, [min(rolls.stop, logged_rolls) - rolls.start], job.settling.burn_in
        _, counts = player.play_streams(*stream, watched=True)
        turns = int(counts.total(census.ENDED_TURN))
        played, _ = player.play_streams(*stream, logged_turns=turns, logged_rolls=stream[2][0])
        _, rounds, dice, throws, places = played.roll_log[played.roll_log[:, 0] == 0, :5].T
        walk = {
            "game": np.full(len(places), number + 1),
            "roll": np.arange(1, len(places) + 1),
            "turn": rounds,
            "throw": sums[first_throw[dice] + throws],
            "place": places.astype(np.int32),
        }
        record("rolls", walk)
        record("turns", _logged_turns(np.full(turns, number + 1), played.turn_log))


def _logged_turns(game: Array, log: Array) -> dict[str, Array]:
    seats, rounds, finished, leading, *others = np.ascontiguousarray(log.T)
    pieces = {f"piece_{number}": squares for number, squares in enumerate(others, 2)}
    return _turns(game, seats, rounds - 1, leading, finished > 0) | pieces


def _numbers(games: range) -> Array:
    return np.arange(games.start, games.stop) + 1


def _record_walk(job: StreamJob, logged_rolls: int, record: Record) -> None:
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
