"""What a tally counts: on which edge of a graph, or in which entry of direct play's census, each thing is."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Graph, Ints
from boardodds.rules import events as event
from boardodds.rules.events import Way


@dataclass(frozen=True, kw_only=True)
class Incidents:
    """Each pair has the edges, and then what the comment says."""

    game: Game
    edges: int
    is_complete: bool  # what is not listed cannot happen
    throws: Ints
    rests: tuple[Ints, Ints]  # the place, as for the next three
    transits: tuple[Ints, Ints]
    turn_ends: tuple[Ints, Ints]
    jumps: tuple[Ints, Ints]
    ways: tuple[Way, ...]
    entries: tuple[Ints, Ints]  # the number of the way into a hold
    draws: tuple[Ints, Ints]  # a row of deck, place and card
    rewards: dict[int, Floats]  # by counter's number: what each edge adds


def incidents_of(graph: Graph) -> Incidents:
    rests, turn_ends, draws = map(np.flatnonzero, (graph.rests, graph.turn_over, graph.is_draw))
    ways, entries, numbers = graph.hold_entries
    drawn_at = graph.source[draws]
    return Incidents(
        game=graph.game,
        edges=graph.edges,
        is_complete=True,
        throws=np.flatnonzero(graph.is_throw),
        rests=(rests, graph.place[graph.target[rests]]),
        transits=graph.events(event.TRANSIT),
        turn_ends=(turn_ends, graph.place[graph.target[turn_ends]]),
        jumps=graph.events(event.JUMP),
        ways=ways,
        entries=(entries, numbers),
        draws=(draws, np.c_[graph.which[drawn_at], graph.place[drawn_at], graph.outcome[draws]]),
        rewards=graph.rewards,
    )
