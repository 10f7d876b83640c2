"""What `best` plays for, and a batch of newly explored states solved for it."""

from __future__ import annotations

from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from boardodds.best.arena import CHOOSES, Arena, following, surely_reaching, without_edges_of
from boardodds.best.values import best_values
from boardodds.graph.compiled_explorer import CompiledExplorer
from boardodds.graph.graph import SEATS_ON, TURN_OVER, Floats, Ints, Mask
from boardodds.graph.keys import PackedStates
from boardodds.rules.machine.table import DRAW, FIRST_CHOICE, OVER, THROW
from boardodds.rules.program import Program

_FINE_GAP = 1e-12  # for the chance that someone wins, so that its own bounds add next to nothing


class Aim(Enum):
    SCORE = "the greatest mean score"
    FINISH = "the greatest chance of finishing, and where that is certain, the fewest turns"
    WIN = "the greatest chance of winning"
    DUEL = "its own chance of winning less the other's"


class Known(NamedTuple):
    """By node."""

    bounds: Any  # see `arena`. Where finishing is `sure`, the value is minus the mean turns.
    picks: Any
    sure: Any
    decided: Any  # in a duel, the chance that someone wins

    @classmethod
    def blank(cls, nodes: int) -> Known:
        return cls(np.zeros((nodes, 2)), np.zeros(nodes, np.int32), np.zeros(nodes, bool), np.ones(nodes))


def best_seats(program: Program) -> list[int]:
    return [seat for seat, policy in enumerate(program.policies) if policy == "best"]


def aim_of(program: Program) -> Aim:
    if program.players == 1:
        return Aim.SCORE if program.game.rules.score else Aim.FINISH
    return Aim.DUEL if len(best_seats(program)) == 2 else Aim.WIN


class Batch:
    """The nodes from `since` on, and after them the older ones that they lead to, whose values are known."""

    def __init__(self, explorer: CompiledExplorer, since: int, known: Known) -> None:
        self.program, self.states, edges = explorer.program, PackedStates(explorer.keys), explorer.edges
        self.aim, self.count = aim_of(self.program), explorer.nodes - since
        first = edges.first[since : explorer.nodes + 1]
        onward, self.marks = edges.target[first[0] : first[-1]], edges.marks[first[0] : first[-1]]
        is_old = onward < since
        old, numbers = np.unique(onward[is_old], return_inverse=True)
        target = onward - np.int32(since)
        target[is_old] = self.count + numbers
        self.nodes = np.r_[since : explorer.nodes, old]
        self.found = Known.blank(len(self.nodes))
        for new, earlier in zip(self.found, known, strict=True):
            new[self.count :] = earlier[old]

        awaits, which, mover = self.states.fields(("awaits", "which", "mover"), self.nodes).T
        self.over = np.flatnonzero(awaits[: self.count] == OVER)
        self.last_mover = mover[self.over]
        first = np.pad(first - first[0], (0, len(old)), "edge")
        chooses = (awaits >= FIRST_CHOICE) & np.isin(mover, best_seats(self.program))
        self.which = which.astype(np.int32)
        self.at_random, chances = _chances(self.program, awaits, which, np.diff(first))
        odds = np.where(chooses, np.int32(CHOOSES), self.at_random)
        sides = 2 * target
        if self.aim is Aim.DUEL:
            mover = mover.astype(np.uint8)
            sides += (self.marks // SEATS_ON) ^ np.repeat(mover, np.diff(first)) ^ mover[target]
        self.arena = Arena(first, odds, chances, sides, np.zeros(len(target), np.uint8))

    def leave_to_chance(self, choice: int) -> None:
        """Let a best seat make one of its choices at random.

        In a duel only one of them does, so the nodes are listed twice: with it to move, and with the other.
        """
        arena = self.arena
        odds = np.where((arena.odds == CHOOSES) & (self.which == choice), self.at_random, arena.odds)
        if self.aim is not Aim.DUEL:
            self.arena = arena._replace(odds=odds)
            return
        passes, twin = arena.target & 1, np.int32(2 * self.count)
        self.arena = arena._replace(
            first=np.r_[arena.first, arena.first[1:] + arena.first[-1]],
            odds=np.r_[odds, arena.odds],
            target=np.r_[arena.target + twin * passes, arena.target + twin * (1 - passes)],
            cost=np.tile(arena.cost, 2),
        )
        self.over = np.r_[self.over, self.over + self.count]
        self.nodes, self.last_mover = np.tile(self.nodes, 2), np.tile(self.last_mover, 2)
        self.count, self.found = 2 * self.count, Known.blank(2 * self.count)

    def solved(self, gap: float) -> Known:
        rules, ended = self.program.rules, self.nodes[self.over]
        winners = self.states.cells(range(rules.winners, rules.winners + rules.players), ended)
        shares = winners / np.maximum(winners.sum(axis=1, keepdims=True), 1)
        if self.aim is Aim.SCORE:
            self._play_for(self.states.cells([rules.standings], ended)[:, 0].astype(float), gap)
        elif self.aim is Aim.WIN:
            self._play_for(shares[:, best_seats(self.program)[0]], gap)
        elif self.aim is Aim.DUEL:
            lead = shares[:, 0] - shares[:, 1]
            may_not_end = self._play_for(np.where(self.last_mover == 0, lead, -lead), gap)
            self.found.decided[self.over] = winners.any(axis=1)
            if may_not_end or self.found.decided.min() < 1:
                self._find_who_wins(min(gap, _FINE_GAP))
        else:
            self._play_to_finish(winners[:, 0] > 0, gap)
        return Known(*(by_node[: self.count] for by_node in self.found))

    def _play_for(self, payoffs: Floats, gap: float) -> bool:
        self.found.bounds[self.over] = _exactly(payoffs)
        values = best_values(self.arena, self.found.bounds, gap)
        self.found.bounds[:], self.found.picks[:] = values.bounds, values.picks
        return values.circles

    def _find_who_wins(self, gap: float) -> None:
        played = following(self.arena, self.found.picks)
        played = played._replace(target=played.target & ~1)
        self.found.decided[:] = middle(best_values(played, _exactly(self.found.decided), gap).bounds)

    def _play_to_finish(self, won: Mask, gap: float) -> None:
        found = self.found
        found.sure[self.over] = won
        found.sure[:] = sure = surely_reaching(self.arena, found.sure)
        if not sure.all():
            given = np.where(sure[:, None], _exactly(np.ones(1)), found.bounds)
            chances = best_values(without_edges_of(self.arena, sure), given, gap)
            found.bounds[~sure], found.picks[~sure] = chances.bounds[~sure], chances.picks[~sure]
        if sure.any():
            timed = self.arena._replace(cost=(self.marks & TURN_OVER != 0).astype(np.uint8))
            given = np.where(sure[:, None], found.bounds, _exactly(np.array([-np.inf])))
            turns = best_values(without_edges_of(timed, ~sure), given, gap, counts_turns=True)
            found.bounds[sure], found.picks[sure] = turns.bounds[sure], turns.picks[sure]


def middle(bounds: Floats) -> Floats:
    return (bounds[..., 0] - bounds[..., 1]) / 2


def _exactly(values: Floats) -> Floats:
    return np.c_[values, -values]


def _chances(program: Program, awaits: Ints, which: Ints, counts: Ints) -> tuple[Ints, Floats]:
    """Where each node's chances begin, and the chances. What is neither a throw nor a draw is even."""
    book = program.game.rules
    sizes = np.flatnonzero(np.bincount(counts[(awaits != THROW) & (awaits != DRAW)], minlength=1))
    weights = [
        *(list(dice.throws.values()) for dice in book.dice_sets),
        *([card.count for card in deck.cards] for deck in book.decks),
        *([1] * size for size in sizes),
    ]
    chances = [max(weight / total, 1e-300) for row in weights for total in [sum(row)] for weight in row]
    row = len(book.dice_sets) + len(book.decks) + np.searchsorted(sizes, counts)
    row = np.where(awaits == THROW, which, np.where(awaits == DRAW, len(book.dice_sets) + which, row))
    return np.cumsum([0, *map(len, weights)], dtype=np.int32)[row], np.array(chances)
