"""The exact chance of each next place. Hidden states count by how often they occur."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

import numpy as np

from boardodds.errors import GameError, LimitError
from boardodds.exact.long_run import long_run
from boardodds.exact.stride import Stride, links
from boardodds.exact.table.graphs import solo_graph
from boardodds.figures.arrivals import hops
from boardodds.figures.question import Question
from boardodds.graph.graph import READY, THROW, Floats, Graph
from boardodds.graph.token import token_graph
from boardodds.rules.program import Seat


def departures(graph: Graph, per: str, origins: Sequence[int]) -> tuple[Floats, Floats]:
    """How often play goes from each origin to each place, and each origin's share of all departures.

    A place's long-run departures count if it has any, and else those on the way there.
    """
    stay, places = long_run(graph, graph.starts[0]), len(graph.game.places)
    stride = _stride(graph, per)
    counts, totals = [], []
    for visits, beginning in ((stay.lasting, 0.0), (stay.passing, 1.0)):
        uses = visits[graph.source] * graph.chance
        if per == "hop":
            edges, starts, ends = hops(graph)
            matrix = links(starts, ends, uses[edges], (places, places))
            counts.append(matrix[list(origins)].toarray())
            totals.append(matrix.sum(axis=1))
            continue
        if per == "roll":
            begun = visits * (graph.kind == (READY if graph.game.rules.before_roll else THROW))
        else:
            begun = np.bincount(graph.target, uses * graph.turn_over, graph.nodes) * ~graph.is_over
            begun[graph.starts[0]] += beginning
        counts.append(np.array([stride.advance(begun * (graph.place == origin)) for origin in origins]))
        totals.append(np.bincount(graph.place, begun, places))
    weights = totals[int(graph.is_over.any())]  # over one game, if a game can end
    lasting = counts[0].any(axis=1, keepdims=True)
    return np.where(lasting, *counts), weights[list(origins)] / (weights.sum() or 1)


def fresh_rows(question: Question, per: str, origins: Sequence[int]) -> Floats:
    """The rows of a new token put on places that play never leaves from. One that cannot move stays."""
    rows = np.zeros((len(origins), len(question.game.places)))
    unfilled = iter(rows)
    with suppress(GameError, LimitError):  # the rules break down there, but real play never finds out
        for fresh in _fresh_graphs(question, [Seat((origin,)) for origin in origins]):
            stride = _stride(fresh, per)
            for node in fresh.starts:
                next(unfilled)[:] = stride.advance((np.arange(fresh.nodes) == node).astype(float))
    still = np.flatnonzero(~rows.any(axis=1))
    rows[still, np.array(origins)[still]] = 1
    return rows


def _fresh_graphs(question: Question, seats: Sequence[Seat]) -> Iterator[Graph]:
    """Their starts are the seats, in order."""
    if question.needs_best_play:
        yield from (solo_graph(replace(question, seats=(seat,))) for seat in seats)
    else:
        yield token_graph(question.game, seats, policy=question.policies[0], max_states=question.max_states)


def _stride(graph: Graph, per: str) -> Stride:
    places = graph.place[graph.target]
    ends = graph.turn_over if per == "turn" else graph.rests
    if per == "hop":
        edges, _, arrivals = hops(graph)
        edges, first = np.unique(edges, return_index=True)
        ends = np.isin(np.arange(graph.edges), edges)
        places[edges] = arrivals[first]
    return Stride.on(graph, ends, places, len(graph.game.places))
