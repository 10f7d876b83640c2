"""The length of many trial boards at once, for seats that never meet.

The boards are blocks of one sparse matrix, which is stepped a turn at a time until a geometric tail
accounts for the rest. The figures only guide a search: what `tune` reports comes from the solver.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb
from typing import Any

import numpy as np

from boardodds.analysis.open_board import OpenBoard
from boardodds.exact.stride import links
from boardodds.graph.graph import Floats, reachable

_NEGLIGIBLE = 1e-9
_MOST_STEPS_IN_TURN = 200
_WINDOW = 12  # turns over which the tail's rate is taken: a multiple of the usual periods


@dataclass(frozen=True)
class Estimates:
    """A row for each board. Lengths are in rounds, among the games that finish."""

    figures: Floats  # the mean, then each quantile
    never: Floats  # the chance that the game never finishes


def smooth_quantiles(survival: Floats, levels: Sequence[float]) -> Floats:
    """Boards × levels, from boards × P(length > n). Each is at most n just when the true quantile is."""
    logs = np.log(np.maximum(survival, 1e-300))
    boards, last = np.arange(len(logs)), logs.shape[1] - 1
    found = np.empty((len(logs), len(levels)))
    for column, level in enumerate(levels):
        goal = np.log1p(-level) + 1e-11
        after = np.clip((logs > goal).sum(axis=1), 1, last)  # past the end, the last slope goes on
        high, low = logs[boards, after - 1], logs[boards, after]
        found[:, column] = after - 1 + (high - goal) / np.maximum(high - low, 1e-12)
    return found


class Trials:
    def __init__(self, board: OpenBoard, players: int, levels: Sequence[float], horizon: int) -> None:
        """No board is followed for more than `horizon` turns."""
        self.board, self.players, self.levels, self.horizon = board, players, levels, horizon
        chain = board.bare
        self.nodes = len(chain.finished)
        begins = np.zeros(self.nodes, bool)
        begins[chain.target[chain.turn_over]] = begins[board.start] = True
        self.rests = np.flatnonzero(begins & ~chain.finished)  # where a turn can begin
        self.width = len(self.rests) + 1  # the last column is the finish
        self.column = np.full(self.nodes, self.width - 1)
        self.column[self.rests] = np.arange(len(self.rests))
        self.work = 0.0  # roughly the products so far

    def turn_matrix(self, boards: Sequence[Mapping[int, int]]) -> Any:
        """One whole turn, with a block for each board."""
        chains, count = [self.board.chain(jumps) for jumps in boards], len(boards)
        bare, block = self.board.bare, np.arange(count)[:, None]
        target = np.stack([chain.target for chain in chains])
        over = np.stack([chain.turn_over for chain in chains]) | bare.finished[target]
        source, chance = bare.source + block * self.nodes, np.broadcast_to(bare.chance, target.shape)
        nodes, states = count * self.nodes, count * self.width
        within = links(source[~over], (target + block * self.nodes)[~over], chance[~over], (nodes, nodes))
        columns = self.column[target] + block * self.width
        ends = links(source[over], columns[over], chance[over], (nodes, states))
        rows = (np.arange(len(self.rests)) + block * self.width).ravel()
        going = links(rows, (self.rests + block * self.nodes).ravel(), np.ones(len(rows)), (states, nodes))
        turn = going @ ends
        for _ in range(_MOST_STEPS_IN_TURN):  # what is left after that is a turn without end, and is lost
            going = going @ within
            going.data[going.data < _NEGLIGIBLE] = 0
            going.eliminate_zeros()
            if not going.nnz:
                break
            turn = turn + going @ ends
            self.work += 20 * going.nnz + 4 * turn.nnz + 2e5
        self.work += 80 * target.size + 5e4 * count
        return turn

    def estimate(self, boards: Sequence[Mapping[int, int]], near: float, precision: float) -> Estimates:
        """A mean that is `near` the given one is found to `precision`, and others more roughly."""
        turn, count = self.turn_matrix(boards), len(boards)
        entries, finish = turn.tocoo(), np.arange(count * self.width) % self.width == self.width - 1
        hopeful = reachable(entries.col, entries.row, finish).reshape(count, self.width)
        gauge = (hopeful & ~finish.reshape(count, -1)).astype(float)
        step, chances = turn.T.tocsr(), np.zeros((count, self.width))
        chances[:, self.column[self.board.start]] = 1
        alive, won = [np.einsum("ij,ij->i", gauge, chances)], [np.zeros(count)]
        means = np.full(count, np.nan)
        while True:
            for _ in range(max(_WINDOW, len(alive) // 3)):
                chances = (step @ chances.ravel()).reshape(count, self.width)
                alive.append(np.einsum("ij,ij->i", gauge, chances))
                won.append(chances[:, -1].copy())
            chances[chances < 1e-100] = 0  # subnormal floats are slow
            found = self.summed(np.array(alive).T, np.array(won).T)
            allowed = precision + np.abs(found.figures[:, 0] - near) / 30
            settled = np.abs(found.figures[:, 0] - means) < allowed
            means = np.where(np.sum(won, axis=0) > 0, found.figures[:, 0], np.nan)
            if (settled | (alive[-1] == 0)).mean() >= 0.95 or len(alive) > self.horizon:
                self.work += len(alive) * (turn.nnz + 3 * chances.size + 2e4)
                return found

    def summed(self, alive: Floats, won: Floats) -> Estimates:
        """`alive` is the chance of still playing with hope after each turn, and `won` of finishing in it."""
        players, left, earlier = self.players, alive[:, -1], alive[:, -1 - _WINDOW]
        with np.errstate(all="ignore"):
            kept = np.minimum(np.nan_to_num(left / earlier) ** (1 / _WINDOW), 1 - 1e-9)
            gone = earlier - left
            left = left * np.where(
                gone > 1e-7 * earlier, np.minimum(won[:, -_WINDOW:].sum(axis=1) / gone, 1), 1
            )
            unfinished = np.maximum(1 - won.cumsum(axis=1), 0)
            never = np.maximum(unfinished[:, -1] - left, 0)
            ending = 1 - never**players
            survival = np.clip((unfinished**players - never[:, None] ** players) / ending[:, None], 0, 1)
            tail = sum(
                comb(players, j) * never ** (players - j) * (left * kept) ** j / (1 - kept**j)
                for j in range(1, players + 1)
            )
            mean = survival.sum(axis=1) + tail / ending
            figures = np.c_[mean, smooth_quantiles(survival, self.levels)]
        return Estimates(np.nan_to_num(figures, nan=1e30, posinf=1e30), never**players)
