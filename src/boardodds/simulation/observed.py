"""Transitions as a simulation sees them: counts of each step from one place to the next."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from boardodds import limits
from boardodds.figures.arrivals import hops
from boardodds.graph.graph import Floats
from boardodds.simulation.kernels import WON
from boardodds.simulation.simulator import Simulator
from boardodds.simulation.streams import StreamJob
from boardodds.simulation.tables import Array

_ROLLS_AT_ONCE = 500_000


def observed_departures(job: StreamJob, per: str, origins: Sequence[int]) -> tuple[Floats, int, int]:
    """The counts from origins to places, the rolls made, and all departures. A race plays whole games."""
    question = job.question
    graph, places = job.simulator.graph, len(question.game.places)
    row = np.full(places, len(origins))  # other origins count in a spare row
    row[list(origins)] = np.arange(len(origins))
    counts, uses = np.zeros((len(origins) + 1, places)), np.zeros(graph.edges)
    for edges in _walks(job) if question.game.endless else _games(job.simulator, job.seed, job.rolls):
        uses += np.bincount(edges, minlength=graph.edges)
        if per == "roll":
            ends = edges[graph.rests[edges]]
            starts = edges[graph.is_throw[edges]][: len(ends)]
        elif per == "turn":
            last = np.flatnonzero(graph.turn_over[edges])
            skip = int(question.game.endless)  # a stream may begin in mid-turn
            starts, ends = edges[np.r_[0, last + 1][skip:-1]], edges[last[skip:]]
        else:
            continue
        np.add.at(counts, (row[graph.place[graph.source[starts]]], graph.place[graph.target[ends]]), 1)
    if per == "hop":
        edges, starts, ends = hops(graph)
        np.add.at(counts, (row[starts], ends), uses[edges])
    return counts[:-1], int(uses[graph.is_throw].sum()), int(counts.sum())


def _walks(job: StreamJob) -> Iterator[Array]:
    for number, rolls in enumerate(job.streams):
        yield job.walk(number, len(rolls))


def _games(simulator: Simulator, seed: int, rolls: int) -> Iterator[Array]:
    games, made = range(1), 0
    while made < rolls:
        played, steps = simulator.steps(seed, games, limits.MAX_TURNS)
        yield steps
        made += max(int(played.rolls.sum()), int((played.outcome != WON).sum()))
        more = min(rolls - made, _ROLLS_AT_ONCE, 4 * made) * games.stop // made
        games = range(games.stop, games.stop + max(more, 1))
