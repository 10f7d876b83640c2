"""`transitions`: the exact matrix, the observed one beside it, and the likeliest full cycle."""

from __future__ import annotations

import math
from dataclasses import replace
from typing import cast

import numpy as np

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError, quote, suggest
from boardodds.exact.table.graphs import solo_graph
from boardodds.exact.transitions import departures, fresh_rows
from boardodds.figures.question import Question, ask
from boardodds.game.model import Game, Place
from boardodds.graph.graph import Floats, Graph
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.sampling import share_error
from boardodds.results.transitions import Cycle, Gap, Matrix, Transitions
from boardodds.rules import events as event
from boardodds.simulation.chunks import choose_seed

_STEPS = {
    "hop": "a step is any arrival, transits included; a roll that goes nowhere is a step to the same place",
    "roll": "a step runs from where a roll begins to where it rests",
    "turn": "a step runs from where a turn begins to where it ends",
}


def transitions(game: Game, options: Options) -> Transitions:
    origin = None if options.start is None else game.place_number(cast(Place, options.start))
    with game.locating():
        return _matrix(ask(game, options.for_the_board()), origin, options)


def _matrix(question: Question, origin: int | None, options: Options) -> Transitions:
    game, per, rolls, seed = question.game, options.per, options.rolls, options.seed
    cycle_seconds = options.time_limit if options.cycle else None
    _check(len(game.places), per, origin, cycle_seconds, rolls, seed)
    origins = np.arange(len(game.places)) if origin is None else np.array([origin])
    _check_the_game(question, rolls)
    graph = solo_graph(question)
    counts, frequency = departures(graph, per, origins.tolist())
    matrix, unreached = _shares(counts), ~counts.any(axis=1)
    if unreached.any():
        matrix[unreached] = fresh_rows(question, per, origins[unreached].tolist())
    notes = [_STEPS[per], "a row weighs the states of its place by how often each occurs"]
    if game.rules.usual_seats > 1 or game.rules.sees_the_table:
        notes.append("one token plays alone")
    result = Transitions(
        method="exact",
        game=game.name,
        per=per,
        assumptions=(
            *question.assumptions(exact=True),
            *notes,
            "an unreached place's row is that of a new token there",
        ),
        places=game.places,
        names=game.place_names,
        origins=tuple(game.places[place] for place in origins),
        matrix=_frozen(matrix),
        frequency=tuple(frequency.tolist()),
        unreached=tuple(game.places[place] for place in origins[unreached]),
        sent_on=_sent_on(graph, origins.tolist()) or None,
    )
    if rolls is not None:
        result = _observed(question, result, origins.tolist(), choose_seed(seed), rolls)
    return result if cycle_seconds is None else _with_cycle(result, game.rules.start, cycle_seconds)


def _sent_on(graph: Graph, origins: list[int]) -> FrozenDict[str, FrozenDict[str, float]]:
    ids = graph.game.places
    passed = np.setdiff1d(graph.events(event.TRANSIT)[1], graph.place[graph.target[graph.rests]])
    if not (squares := np.intersect1d(np.setdiff1d(passed, graph.place[graph.starts[0]]), origins).tolist()):
        return FrozenDict()
    rows = _shares(departures(graph, "hop", squares)[0])
    return FrozenDict(
        (ids[square], FrozenDict((ids[place], float(row[place])) for place in np.flatnonzero(row)))
        for square, row in zip(squares, rows, strict=True)
    )


def _check(
    places: int, per: str, origin: int | None, seconds: float | None, rolls: int | None, seed: int | None
) -> None:
    if per not in _STEPS:
        raise BoardOddsError(f"{quote(per)} is not a kind of step", suggest(per, _STEPS))
    if origin is None and places > limits.MATRIX_PLACES:
        cause = f"a full matrix of {places:,} places is over the limit of {limits.MATRIX_PLACES:,}"
        raise LimitError(cause, phrase("Ask for one row with {start}."))
    if seconds is not None and origin is not None:
        raise BoardOddsError(phrase("{cycle} needs the whole matrix"), phrase("Leave out {start}."))
    if seconds is not None and not seconds > 0:
        raise BoardOddsError(
            phrase("{time_limit} is {seconds}", seconds=seconds), "Give a number of seconds above 0."
        )
    if rolls is not None:
        limits.whole_number("rolls", rolls, 1)
    elif seed is not None:
        raise BoardOddsError(phrase("{seed} needs a simulation"), phrase("Add {rolls:N}."))


def _check_the_game(question: Question, rolls: int | None) -> None:
    if question.game.rules.pieces:
        raise BoardOddsError(
            "transitions follow one token, and here a seat has several pieces",
            phrase("Use {simulate()} with {players:1} for the landings on each square."),
        )
    if rolls is not None and not question.is_plain_race:
        raise BoardOddsError(
            "transitions are observed only in a game with no choices, `before_roll` or special ending",
            phrase(
                "Leave out {rolls} for the exact ones, or use {simulate()} for the landings on each square."
            ),
        )


def _observed(
    question: Question, exact: Transitions, origins: list[int], seed: int, rolls: int
) -> Transitions:
    from boardodds.simulation.observed import observed_departures
    from boardodds.simulation.streams import StreamJob

    job, endless = StreamJob(question, seed, rolls), question.game.endless
    counts, rolls, everywhere = observed_departures(job, exact.per, origins)
    said = [*question.assumptions(exact=False), _STEPS[exact.per], "an unseen row is zero"]
    matrix, seen, truth = _shares(counts), counts.sum(axis=1, keepdims=True), np.array(exact.matrix)
    row, column = np.unravel_index(np.argmax(np.abs(matrix - truth) * (seen > 0)), matrix.shape)
    observed, chance = float(matrix[row, column]), float(truth[row, column])
    gap = Gap(
        start=exact.origins[row],
        end=exact.places[column],
        observed=observed,
        exact=chance,
        gap=abs(observed - chance),
        gap_se=float(share_error(chance, max(seen[row, 0], 1))),
    )
    return replace(
        exact,
        method="simulated",
        assumptions=(*said, *job.assumptions) if endless else tuple(said),
        settled=job.settling.settled if endless else None,
        matrix=_frozen(matrix),
        matrix_se=_frozen(share_error(matrix, np.maximum(seen, 1))),
        frequency=tuple((seen[:, 0] / max(everywhere, 1)).tolist()),
        unreached=tuple(origin for origin, count in zip(exact.origins, seen[:, 0], strict=True) if not count),
        seed=seed,
        rolls=rolls,
        observed=tuple(map(int, seen[:, 0])),
        largest_gap=gap if seen.any() else None,
    )


def _with_cycle(result: Transitions, start: int, seconds: float) -> Transitions:
    from boardodds.exact.cycle import likeliest_cycle

    matrix = np.array(result.matrix)
    tour, status = likeliest_cycle(matrix, start, seconds)
    if tour is None:
        return replace(result, cycle_status=status)
    chances = matrix[tour, np.roll(tour, -1)].tolist()
    places = tuple(result.places[place] for place in tour)
    cycle = Cycle(
        places=places, probability=math.prod(chances), log10_probability=sum(map(math.log10, chances))
    )
    return replace(result, cycle=cycle, cycle_status=status)


def _shares(counts: Floats) -> Floats:
    totals = counts.sum(axis=1, keepdims=True)
    return np.asarray(counts / np.where(totals > 0, totals, 1))


def _frozen(matrix: Floats) -> Matrix:
    return tuple(map(tuple, matrix.tolist()))
