"""The lead, the winning margin and the longest turn, from the whole table's chain."""

from __future__ import annotations

import numpy as np

from boardodds import limits
from boardodds.exact.linear import Resolvent
from boardodds.exact.stride import Stride
from boardodds.exact.table.cells import shares_of_the_win, standings, statuses
from boardodds.exact.table.history import History
from boardodds.exact.table.turns import Turns
from boardodds.figures.course import leaders, measure_of_lead
from boardodds.figures.spread import spread
from boardodds.graph.graph import Floats, Graph, Mask
from boardodds.results.course import Drama, Leader, Spread
from boardodds.rules.machine.table import OUT

_NEGLIGIBLE = 1e-12


def drama(history: History, rounds: list[int]) -> Drama:
    """`rounds` are those after which the leader is wanted."""
    turns, leads = history.turns, _leads(history)
    return Drama(
        by=measure_of_lead(turns.graph.game),
        leader=_leaders(history, leads, rounds),
        lead_changes=_lead_changes(history, leads),
        margin=_margin(turns),
        longest_turn=longest_turn(turns.graph) if turns.surely_ends else None,
    )


def _leads(history: History) -> Mask:
    """The history's states × seats."""
    turns, states = history.turns, history.states
    standing, is_in = standings(turns, states), statuses(turns, states) != OUT
    highest = np.where(is_in, standing, standing.min()).max(axis=1, keepdims=True)
    return np.asarray(is_in & (standing == highest))


def _leaders(history: History, leads: Mask, rounds: list[int]) -> tuple[Leader, ...] | None:
    turns, race = history.turns, history.turns.to_a_win
    if race.state[turns.start] < 0:
        return None
    chain, shares = turns.chain, np.zeros((turns.states, turns.players))
    shares[chain.finished] = shares_of_the_win(turns, np.flatnonzero(chain.finished))
    prospects = np.zeros_like(shares)  # each seat's share of the win, in a game that goes on
    for seat in range(turns.players):
        at_once = np.bincount(chain.source, chain.chance * shares[chain.target, seat], turns.states)
        prospects[race.nodes, seat] = race.resolvent.solve(at_once[race.nodes].astype(float))
    prospects = prospects[history.states]
    going = history.chances @ prospects.sum(axis=1)
    kept = history.chances @ ((prospects * leads).sum(axis=1) / np.maximum(leads.sum(axis=1), 1))
    rounds = [number for number in rounds if number and going[number] > _NEGLIGIBLE * going[0]]
    return leaders(rounds, going[rounds], kept[rounds], going[0], simulated=False)


def _lead_changes(history: History, leads: Mask) -> Spread | None:
    """Only the mean. The chances are kept apart by the last sole leader."""
    turns = history.turns
    if not history.is_complete:
        return None
    alone = np.zeros((turns.states, turns.players))
    alone[history.states] = leads & (leads.sum(axis=1, keepdims=True) == 1)
    tied = 1 - alone.sum(axis=1, keepdims=True)
    overtaken, by_leader, changes = 1 - alone - tied, np.zeros_like(alone), 0.0
    for number, going in enumerate(history.going[1:], 1):
        by_leader = turns.after_a_round(by_leader)
        changes += float(np.einsum("ij,ij", by_leader, overtaken))
        row, everyone = slice(*history.chances.indptr[number : number + 2]), np.zeros((turns.states, 1))
        everyone[history.states[history.chances.indices[row]], 0] = history.chances.data[row]
        by_leader = by_leader * tied + alone * everyone
        if going < _NEGLIGIBLE:
            break
    return Spread(mean=changes)


def _margin(turns: Turns) -> Spread | None:
    states = np.flatnonzero(turns.endings * turns.chain.finished)
    standing, wins = standings(turns, states), shares_of_the_win(turns, states) > 0
    rows, winner = np.arange(len(states)), wins.argmax(axis=1)
    rivals = statuses(turns, states) != OUT
    rivals[rows, winner] = False
    ahead = standing[rows, winner] - np.where(rivals, standing, standing.min(initial=0)).max(axis=1)
    margins = np.where(wins.sum(axis=1) > 1, 0, np.maximum(ahead, 0))
    return spread(margins, turns.endings[states] * rivals.any(axis=1))


def longest_turn(graph: Graph) -> Spread | None:
    """For a game that surely ends. For each k, a turn of over k rolls is made a way to leave the chain."""
    if not (graph.rests & ~graph.turn_over).any():
        return spread([1], [1.0]) if graph.rests.any() else None
    heads = np.union1d(graph.starts[0], graph.target[graph.turn_over & ~graph.is_over[graph.target]])
    if graph.edges > limits.LONGEST_TURN_EDGES or len(heads) > limits.LONGEST_TURN_STATES:
        return None
    columns = graph.target + graph.nodes * graph.turn_over
    if (rolls := Stride.on(graph, graph.rests | graph.turn_over, columns, 2 * graph.nodes).matrix) is None:
        return None
    again, last = rolls[:, : graph.nodes], rolls[:, graph.nodes :]
    going, short, start = again[heads], last[heads], np.searchsorted(heads, graph.starts[0])
    longer: list[float] = []  # the chances of a turn of more than 1, 2, … rolls
    while len(longer) < limits.LONGEST_TURN_ROLLS:
        too_long: Floats = going.sum(axis=1)
        exits = too_long + short @ graph.is_over.astype(float)
        longer.append(float(Resolvent(short[:, heads], exits).solve(too_long)[start]))
        if longer[-1] < _NEGLIGIBLE:
            chances = -np.diff([1.0, *longer])
            return spread(np.arange(1, len(longer) + 1), chances * (chances > _NEGLIGIBLE / 1000))
        going, short = going @ again, short + going @ last
    return None
