"""A solved choice as people would learn it: by square, as a threshold, and decision by decision."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np

from boardodds.best.arena import edges_from
from boardodds.best.circles import ROUNDING
from boardodds.best.situations import GAINED, SQUARE, Situations
from boardodds.best.solution import Solution
from boardodds.game.choices import PIECE
from boardodds.graph.graph import Floats, Ints, Mask
from boardodds.results import policy as result
from boardodds.results.base import FrozenDict
from boardodds.results.policy import ChoiceGuide, Decision, OptionRecord, SquareRule, Threshold

_WEIGHTIEST = 10
_MOST_EXCEPTIONS = 0.1  # of the states, for a threshold to be a fair summary
_FEWEST_STEPS = 5  # values of the thing that a threshold is set on


class Decisions:
    """Every state in which one choice is made. `visits` are a player's, in a game of best play."""

    def __init__(self, solution: Solution, choice: int, nodes: Ints, visits: Floats) -> None:
        self.solution, self.nodes, self.visits = solution, nodes, visits
        self.game, rules = solution.program.game, solution.program.rules
        self.choice = self.game.rules.choices[choice]
        self.situations = Situations(solution, nodes)

        # By open option.
        first = solution.explorer.edges.first
        counts, edges = first[nodes + 1] - first[nodes], edges_from(first, nodes)
        self.firsts, self.row = np.cumsum(counts) - counts, np.repeat(np.arange(len(nodes)), counts)
        listed = solution.states.cells(range(rules.options, rules.standings), nodes)
        self.option = listed[self.row, edges - first[nodes][self.row]]
        if self.choice.id == PIECE:
            self.option = self.situations.pieces[self.row, self.option]
        lower, upper, self.value = solution.options(nodes[self.row], edges)
        assured = np.maximum.reduceat(lower, self.firsts)[self.row]
        self.is_best = upper >= assured - ROUNDING * np.abs(assured)

        # By state.
        self.picked = self.firsts + solution.known.picks[nodes]
        merit = lower + upper
        is_other = np.ones(len(edges), bool)
        is_other[self.picked] = False
        highest = np.maximum.reduceat(np.where(is_other, merit, -np.inf), self.firsts)[self.row]
        rivalling = np.where(is_other & (merit == highest), np.arange(len(edges)), len(edges))
        self.next_best = np.minimum.reduceat(rivalling, self.firsts)
        self.is_tied = self.is_best[self.next_best]
        self.loss = np.where(self.is_tied, 0, np.abs(self.value[self.picked] - self.value[self.next_best]))

    def guide(self) -> ChoiceGuide:
        kind = "piece" if self.choice.id == PIECE else "options" if self.choice.fork is None else "fork"
        return ChoiceGuide(
            choice=self.choice.id,
            kind=kind,
            states=len(self.nodes),
            per_game=float(self.visits.sum()),
            depends_on=tuple(self.situations.features),
            options=tuple(self._records()),
            squares=tuple(self._piece_rules() if kind == "piece" else self._square_rules()),
            threshold=self._threshold(),
            weightiest=tuple(self._weightiest()),
        )

    def columns(self) -> dict[str, list[Any]]:
        """A row for each state."""
        features = self.situations.features
        keys = [key for values in features.values() for key in values.reshape(len(values), -1).T]
        order = np.lexsort(keys[::-1]) if keys else np.arange(len(self.nodes))
        own: dict[str, list[Any]] = {
            "choice": [self.choice.id] * len(order),
            "best": self._labels(self.picked[order]),
            "value": self.value[self.picked[order]].tolist(),
            "next_best": self._labels(self.next_best[order]),
            "next_value": self.value[self.next_best[order]].tolist(),
            "unit": [self.solution.unit(node) for node in self.nodes[order].tolist()],
            "per_game": self.visits[order].tolist(),
        }
        told = self.situations.written(order)
        return {f"{name} (counter)" if name in own else name: cells for name, cells in told.items()} | own

    def _labels(self, options: Ints) -> list[str]:
        labels = self.game.places if self.choice.id == PIECE else [o.id for o in self.choice.options]
        return [labels[option] for option in self.option[options].tolist()]

    def _records(self) -> Iterator[OptionRecord]:
        taken, total = self.option[self.picked], self.visits.sum()
        for number, option in enumerate(self.choice.options):
            is_open = self.option == number
            opened, best = int(is_open.sum()), int(self.is_best[is_open].sum())
            yield OptionRecord(
                option=option.id,
                name=f"to {option.name}" if self.choice.fork is not None else option.name,
                verdict=_verdict(opened, best, int(((taken == number) & ~self.is_tied).sum())),
                open=opened,
                best=best,
                share=float(self.visits[taken == number].sum() / total) if total else 0.0,
            )

    def _square_rules(self) -> Iterator[SquareRule]:
        places, place = np.unique(self.situations.place, return_inverse=True)
        shape = len(places), len(self.choice.options)
        cell = place * shape[1] + self.option[self.picked]
        states = np.bincount(cell, minlength=shape[0] * shape[1]).reshape(shape)
        visits = np.bincount(cell, self.visits, shape[0] * shape[1]).reshape(shape)
        for number, counted, visited in zip(places.tolist(), states, visits, strict=True):
            weights = visited if visited.any() else counted
            option = int(np.argmax(weights))
            yield SquareRule(
                place=self.game.places[number],
                option=self.choice.options[option].id,
                share=float(weights[option] / weights.sum()),
                always=bool(counted[option] == counted.sum()),
                per_game=float(visited.sum()),
            )

    def _piece_rules(self) -> Iterator[SquareRule]:
        size, moved = len(self.game.places), self.option[self.picked]
        could, did = np.bincount(self.option, minlength=size), np.bincount(moved, minlength=size)
        offered, taken = (
            np.bincount(self.option, self.visits[self.row], size),
            np.bincount(moved, self.visits, size),
        )
        for square in np.flatnonzero(could).tolist():
            share = taken[square] / offered[square] if offered[square] else did[square] / could[square]
            yield SquareRule(
                place=self.game.places[square],
                option=self.game.places[square],
                share=float(share),
                always=bool(did[square] == could[square]),
                per_game=float(offered[square]),
            )

    def _threshold(self) -> Threshold | None:
        """For a choice between two options that turns on three numbers at most. A turn's gains come first."""
        features, taken = self.situations.features, self.option[self.picked]
        if self.choice.id == PIECE or len(features) > 3 or any(f.ndim > 1 for f in features.values()):
            return None
        if len(both := np.unique(taken).tolist()) != 2 or (self.game.rules.holds and SQUARE in features):
            return None
        found = [
            self._threshold_on(along, option, below, taken == option)
            for along in ([GAINED] if GAINED in features else features)
            if not along.endswith(SQUARE) and len(np.unique(features[along])) >= _FEWEST_STEPS
            for below, option in (both, both[::-1])
        ]
        plainest = min(found, key=lambda threshold: threshold.exceptions, default=None)
        return plainest if plainest and plainest.exceptions <= _MOST_EXCEPTIONS * len(taken) else None

    def _threshold_on(self, along: str, option: int, below: int, takes: Mask) -> Threshold:
        others = {name: values for name, values in self.situations.features.items() if name != along}
        steps = self.situations.features[along]
        order = np.lexsort([steps, *reversed(others.values())])
        keys = np.array([values[order] for values in others.values()], np.int64).reshape(
            len(others), len(order)
        )
        begins = np.r_[True, (keys[:, 1:] != keys[:, :-1]).any(axis=0)]
        never = np.iinfo(np.int64).max
        least = np.minimum.reduceat(np.where(takes, steps, never)[order], np.flatnonzero(begins))
        beyond = steps[order] >= least[np.cumsum(begins) - 1]
        rows = zip(keys.T[begins].tolist(), least.tolist(), strict=True)
        return Threshold(
            along=along,
            option=self.choice.options[option].id,
            below=self.choice.options[below].id,
            by=tuple(others),
            rows=tuple((*key, None if step == never else step) for key, step in rows),
            exceptions=int((beyond & ~(takes | self.is_tied)[order]).sum()),
        )

    def _weightiest(self) -> Iterator[Decision]:
        met = np.flatnonzero((self.visits > 0) & (self.loss > 0))
        rows = met[np.argsort(-self.visits[met] * self.loss[met], kind="stable")[:_WEIGHTIEST]]
        told = self.situations.written(rows)
        best, next_best = self._labels(self.picked[rows]), self._labels(self.next_best[rows])
        for n, row in enumerate(rows.tolist()):
            yield Decision(
                situation=FrozenDict({name: cells[n] for name, cells in told.items()}),
                best=best[n],
                next_best=next_best[n],
                loss=float(self.loss[row]),
                unit=self.solution.unit(self.nodes[row]),
                per_game=float(self.visits[row]),
            )


def _verdict(opened: int, best: int, best_alone: int) -> str:
    if opened == 0:
        return result.NEVER_OFFERED
    if best == 0:
        return result.NEVER_BEST
    if best_alone == 0:
        return result.NEVER_BETTER
    return result.ALWAYS_BEST if best == opened else result.SOMETIMES_BEST
