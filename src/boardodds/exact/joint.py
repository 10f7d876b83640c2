"""The joint chain of seats that meet. A state lists each token's node, mover first, as one integer."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.exact.race import Chain
from boardodds.exact.stride import Stride
from boardodds.graph.graph import FINISHED, THROW, Floats, Ints, Mask
from boardodds.graph.token import MeetingGraph
from boardodds.phrases import phrase
from boardodds.watching import Tell, stage

_OVER = -1  # the state of a game that someone has won
_EDGES_AT_ONCE = 1_000_000


def joint_chain(graph: MeetingGraph, max_states: int) -> Chain:
    """The chain from `graph.starts`. Its node 0 is the start, and its last node the finish."""
    with stage("Finding the players' joint states") as tell:
        return _explored(graph, max_states, tell)


def _explored(graph: MeetingGraph, max_states: int, tell: Tell) -> Chain:
    table = _Table(graph, max_states)
    frontier = known = np.array(graph.starts)[None] @ table.powers
    states, sources, targets, chances, turns_over = [], [], [], [], []
    count = edges = 0
    while len(frontier):
        codes, frontier = np.split(frontier, [table.batch])
        source, target, chance, turn_over = table.successors(codes)
        found = _distinct(target[target != _OVER])
        slots = np.searchsorted(known, found)
        new = known[np.minimum(slots, len(known) - 1)] != found
        known, frontier = np.insert(known, slots[new], found[new]), np.r_[frontier, found[new]]
        states.append(codes)
        sources.append((source + count).astype(np.int32))
        targets.append(target)
        chances.append(chance)
        turns_over.append(turn_over)
        count, edges = count + len(codes), edges + len(source)
        tell(len(known), None)
        if len(known) > max_states or edges > max(max_states, limits.STATES) * limits.EDGES_PER_STATE:
            raise _too_large(len(graph.starts), max_states)
    codes = np.concatenate([*states, [_OVER]])
    order = np.argsort(codes).astype(np.int32)
    ordered = codes[order]
    return Chain(
        source=np.concatenate(sources),
        target=np.concatenate([order[np.searchsorted(ordered, target)] for target in targets]),
        chance=np.concatenate(chances),
        turn_over=np.concatenate(turns_over),
        finished=codes == _OVER,
        throws=graph.kind[codes // table.powers[0] % graph.nodes] == THROW,
        rank=np.arange(len(codes)),
    )


class _Table:
    """Each node's whole rolls, cards included, and what they do to the rivals."""

    def __init__(self, graph: MeetingGraph, max_states: int) -> None:
        self.graph, players = graph, len(graph.starts)
        ends = graph.rests | graph.turn_over
        self.rolls: Any = Stride.on(graph, ends, 2 * graph.target + graph.turn_over, 2 * graph.nodes).matrix
        if self.rolls is None or graph.nodes**players > limits.INT64:
            raise _too_large(players, max_states)
        self.powers = graph.nodes ** np.arange(players - 1, -1, -1, dtype=np.int64)
        self.batch = _EDGES_AT_ONCE // int(np.diff(self.rolls.indptr).max()) + 1

    def successors(self, codes: Ints) -> tuple[Ints, Ints, Floats, Mask]:
        graph, rules = self.graph, self.graph.game.rules
        tokens = codes[:, None] // self.powers % graph.nodes
        rolls = self.rolls[tokens[:, 0]].tocoo()
        began, rivals = tokens[rolls.row, 0], tokens[rolls.row, 1:]
        mover, turn_over = rolls.col // 2, rolls.col % 2 == 1
        won = graph.kind[mover] == FINISHED
        place, left = graph.place[mover], graph.place[began]
        there = (graph.place[rivals] == place[:, None]) & (place != left)[:, None]
        met = there & (place < rules.squares)[:, None]
        if rules.meet == "block":
            blocked = met.any(axis=1)
            mover, turn_over = np.where(blocked, graph.undone[began], mover), turn_over | blocked
        elif rules.meet != "share":
            sent_to = left[np.nonzero(met)[0]] if rules.meet == "swap" else rules.start
            rivals[met] = graph.relocated[graph.keeps[rivals[met]], graph.column[sent_to]]
        rescued = there & ~met & graph.awaits_rescue[rivals]
        rivals[rescued] = graph.freed[rivals[rescued]]
        waiting = rivals @ self.powers[1:]
        target = np.where(turn_over, waiting * graph.nodes + mover, mover * self.powers[0] + waiting)
        return rolls.row, np.where(won, _OVER, target), rolls.data, turn_over


def _distinct(codes: Ints) -> Ints:
    codes = np.sort(codes)
    return codes[np.diff(codes, prepend=-1) != 0]


def _too_large(players: int, max_states: int) -> LimitError:
    return LimitError(
        f"{players} players who meet need more than {max_states:,} joint states, or too many edges",
        phrase("Use {simulate()}, or fewer players, or raise {max_states}."),
    )
