"""What each seat has in a state: its standing, its counters and whether it is out. Each is states × seats."""

from __future__ import annotations

import numpy as np

from boardodds.exact.table.turns import Turns
from boardodds.graph.graph import Graph, Ints
from boardodds.rules.machine.standing import standing_of


def statuses(turns: Turns, states: Ints) -> Ints:
    return _each_seats(turns, states, turns.graph.program.rules.status)


def milestones_paid(turns: Turns, states: Ints, track: int) -> Ints:
    return _each_seats(turns, states, turns.graph.program.rules.paid + track * turns.players)


def counter_values(turns: Turns, states: Ints, counter: int) -> Ints:
    """Of a counter that the rules read. One that is kept by square is summed."""
    graph, nodes = turns.graph, turns.node[states]
    own = [graph.states.cells(graph.program.cells_of(counter, seat), nodes) for seat in range(turns.players)]
    return turns.by_seat(np.stack([cells.sum(axis=1) for cells in own], axis=1), turns.mover[states])


def standings(turns: Turns, states: Ints) -> Ints:
    """Each seat's score, or in a game with none, its progress."""
    graph, nodes, over = turns.graph, turns.node[states], turns.is_over[states]
    found = np.zeros((len(states), turns.players), np.int64)
    found[over] = graph.standings(nodes[over])
    found[~over] = _scores(graph, nodes[~over]) if graph.game.rules.score else _progress(graph, nodes[~over])
    return turns.by_seat(found, turns.mover[states])


def shares_of_the_win(turns: Turns, states: Ints) -> np.ndarray:
    """Where the game is over."""
    winners = turns.by_seat(turns.graph.winners(turns.node[states]), turns.mover[states])
    return np.asarray(winners / np.maximum(winners.sum(axis=1, keepdims=True), 1))


def _each_seats(turns: Turns, states: Ints, first_cell: int) -> Ints:
    cells = turns.graph.states.cells(range(first_cell, first_cell + turns.players), turns.node[states])
    return turns.by_seat(cells, turns.mover[states])


def _progress(graph: Graph, nodes: Ints) -> Ints:
    rules = graph.program.rules
    squares = np.array(rules.square_of)[graph.states.cells(range(rules.players * rules.pieces), nodes)]
    return np.asarray(squares.reshape(len(nodes), rules.players, rules.pieces).sum(axis=2))


def _scores(graph: Graph, nodes: Ints) -> Ints:
    """The machine works the score out, once for each set of values that it can read."""
    program, book, seats = graph.program, graph.game.rules, range(graph.program.players)
    assert book.score
    rules, table = program.rules, program.empty_table(())
    cells = [rules.status + seat for seat in seats]
    cells += [cell for n in book.score.counters for seat in seats for cell in program.cells_of(n, seat)]
    by_square = any(book.counters[n].by_square for n in book.score.counters)
    if by_square or not {"square", "progress"}.isdisjoint(book.score.names):
        cells += range(rules.players * rules.pieces)
    rounds = graph.states.field("round")[nodes] if "round" in book.score.names else np.zeros(len(nodes), int)
    rows, row_of = np.unique(np.c_[rounds, graph.states.cells(cells, nodes)], axis=0, return_inverse=True)
    scores = []
    for table.round, *values in rows.tolist():
        for cell, value in zip(cells, values, strict=True):
            table.cells[cell] = value
        scores.append([standing_of(rules, table, seat) for seat in seats])
    return np.array(scores, np.int64).reshape(len(rows), len(seats))[row_of.ravel()]
