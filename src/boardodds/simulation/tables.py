"""A graph as the arrays that kernels take. Their types never vary, so a new game compiles nothing."""

from __future__ import annotations

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boardodds.graph.graph import DRAW, FINISHED, THROW, Graph, Mask, reachable
from boardodds.graph.token import MeetingGraph
from boardodds.simulation.dealer import ALWAYS_KEPT, alias_table

Array = NDArray[Any]
SHARE, BUMP, SWAP, BLOCK = range(4)

# An edge's flags.
TURN_OVER = 1
THROWN = 2  # it begins a roll
RESTS = 4  # it ends one
WINS = 8
IDLES = 16  # it leads to a node that is idle (see `Rivals`)
NO_THROW_NEXT = 32


class Paths(NamedTuple):
    """How one token moves."""

    fan: Array  # by node: the number of edges << 32 | the first edge
    dealt_deck: Array  # by node: the deck that is dealt here, or -1
    throws: Array  # by node: whether it is a throw
    place: Array  # by node
    target: Array  # by edge
    onward: Array  # by edge: its target's fan
    flags: Array  # by edge
    keep: Array  # by edge: it is taken if 32 random bits are at most this,
    alias: Array  # or else the edge alias[edge, 1] further on is (modulo 2^64); alias[edge, 0] is 0
    even: bool  # every node's edges are equally likely
    dice: np.uint64  # the fan of any one throw


class Rivals(NamedTuple):
    """What tokens do to each other."""

    meet: int
    rescues: bool
    squares: int
    start: int
    awaits_rescue: Array
    freed: Array
    undone: Array
    keeps: Array
    column: Array
    relocated: Array
    idle: Array  # by node: left alone, the token will neither finish nor rescue anyone
    hopeless: Array  # by node: it cannot finish, whatever rivals do


def paths_of(graph: Graph, idle: Mask | None = None) -> Paths:
    decks, usual_throw = graph.game.rules.decks, (graph.kind == THROW) & (graph.which == 0)
    fan = (np.diff(graph.first).astype(np.uint64) << np.uint64(32)) | graph.first[:-1].astype(np.uint64)
    dealt = [number for number, deck in enumerate(decks) if deck.mode != "replace"]
    is_dealt = (graph.kind == DRAW) & np.isin(graph.which, dealt)
    flags = TURN_OVER * graph.turn_over + THROWN * graph.is_throw + RESTS * graph.rests
    flags += WINS * (graph.kind == FINISHED)[graph.target]
    flags += NO_THROW_NEXT * ~usual_throw[graph.target]
    if idle is not None:
        flags += IDLES * idle[graph.target]
    keep, alias = np.full(graph.edges, ALWAYS_KEPT, np.uint32), np.zeros(graph.edges, np.int64)
    for nodes in graph.alike():
        if not is_dealt[nodes[0]]:
            edges = graph.edges_of(nodes)
            keep[edges], alias[edges] = alias_table(graph.weights(nodes[0]))
    return Paths(
        fan=fan,
        dealt_deck=np.where(is_dealt, graph.which, -1).astype(np.int32),
        throws=usual_throw,
        place=graph.place.astype(np.int32),
        target=graph.target.astype(np.uint32),
        onward=fan[graph.target],
        flags=flags.astype(np.uint8),
        keep=keep,
        alias=np.column_stack([np.zeros_like(alias), alias]).view(np.uint64),
        even=not alias.any(),
        dice=fan[np.argmax(usual_throw)],
    )


def rivals_of(graph: Graph) -> Rivals:
    rules, seats_meet = graph.game.rules, isinstance(graph, MeetingGraph)
    idle = hopeless = ~graph.can_finish
    if isinstance(graph, MeetingGraph) and idle.any():
        idle, hopeless = _idle_and_hopeless(graph)
    nowhere = np.zeros(0, np.int32)
    rivals = Rivals(
        meet=("share", "bump", "swap", "block").index(rules.meet) if seats_meet else SHARE,
        rescues=seats_meet and bool(graph.awaits_rescue.any()),
        squares=rules.squares,
        start=rules.start,
        awaits_rescue=graph.awaits_rescue,
        freed=nowhere,
        undone=nowhere,
        keeps=nowhere,
        column=nowhere,
        relocated=nowhere.reshape(0, 0),
        idle=idle,
        hopeless=hopeless,
    )
    if not isinstance(graph, MeetingGraph):
        return rivals
    return rivals._replace(
        freed=graph.freed,
        undone=graph.undone,
        keeps=graph.keeps,
        column=graph.column,
        relocated=graph.relocated,
    )


def _idle_and_hopeless(graph: MeetingGraph) -> tuple[Mask, Mask]:
    def leads_to(seeds: Mask, *tables: Array) -> Mask:
        moved = [np.flatnonzero(table >= 0) for table in tables]
        ends = [table[nodes] for table, nodes in zip(tables, moved, strict=True)]
        return reachable(np.concatenate([graph.target, *ends]), np.concatenate([graph.source, *moved]), seeds)

    finished = graph.kind == FINISHED
    active = finished.copy()
    active[graph.source[graph.rests & graph.awaits_rescue[graph.target]]] = True
    hopeful = leads_to(finished, graph.undone, graph.freed)
    if graph.relocated.size and hopeful[graph.relocated].any():
        hopeful = np.ones(graph.nodes, bool)
    return ~leads_to(active, graph.undone), ~hopeful
