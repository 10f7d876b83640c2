"""The search for a board that meets a target: keep the best few plans, try many variations, and repeat.

It allows one move at first, and more only when that fails, so the board changes little. Its budget counts
work and not time, so a seed gives the same board on a fast machine and a slow one.
"""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from boardodds.analysis.moves import Mover, Plan
from boardodds.analysis.trials import Trials
from boardodds.graph.graph import Floats

_KEPT = 8
_KEPT_ALIKE = 2  # of those that move the same jumps
_LARGEST_BATCH = 128
_GENERATIONS = 80  # a batch is small enough for the budget to cover so many
_POLISHES = 6
MORE_TRAPPED = 1.25  # how far the share of games that never finish may grow


@dataclass(frozen=True)
class Target:
    mean: float | None
    tolerance: float
    bounds: dict[float, int]  # a quantile's level, and the most that it may be

    def miss(self, figures: Floats, margin: float = 1.0) -> Floats:
        """How far each row of a mean and quantiles is from the target, as a share of it. 0 meets it."""
        miss = np.maximum(figures[:, 1:] / list(self.bounds.values()) - 1, 0).sum(axis=1)
        if self.mean is None:
            return miss
        return miss + np.maximum(np.abs(figures[:, 0] - self.mean) - margin * self.tolerance, 0) / self.mean


class Search:
    def __init__(self, trials: Trials, mover: Mover, target: Target, budget: float) -> None:
        self.trials, self.mover, self.target, self.budget = trials, mover, target, budget
        self.figures: dict[Plan, Floats] = {}
        self.ranks: dict[Plan, tuple[float, int, int]] = {}
        self.correction = np.ones(1 + len(target.bounds))
        self.solved: dict[Plan, float] = {}  # the true misses
        self.never: dict[Plan, float] = {}
        self.most_trapped = 1.0
        self.kept: list[Plan] = [()]
        self.weigh([()])
        never = self.never[()]
        self.most_trapped = (1 + MORE_TRAPPED) / 2 * never + 1e-5**trials.players  # with room for error
        self.batch = int(np.clip(3 * budget / _GENERATIONS / trials.work, 4, _LARGEST_BATCH))

    @property
    def spent(self) -> float:
        return self.trials.work / self.budget

    def weigh(self, plans: Sequence[Plan]) -> None:
        target = self.target
        near = target.mean / self.correction[0] if target.mean else 0.0
        found = self.trials.estimate([self.mover.jumps(plan) for plan in plans], near, target.tolerance / 5)
        self.figures.update(zip(plans, found.figures, strict=True))
        self.never.update(zip(plans, found.never.tolist(), strict=True))
        self.rank(plans)

    def rank(self, plans: Sequence[Plan]) -> None:
        misses = self.target.miss(np.array([self.figures[plan] for plan in plans]) * self.correction, 0.8)
        for plan, miss in zip(plans, misses.tolist(), strict=True):
            miss = self.solved.get(plan, math.inf if self.never[plan] > self.most_trapped else miss)
            self.ranks[plan] = round(miss, 9), len(plan), self.mover.distance(plan)

    def correct(self, plan: Plan, exact: Floats | None) -> None:
        """Learn from the solver's figures for a plan; None rules it out. Seats that meet need this most."""
        self.solved[plan] = math.inf if exact is None else float(self.target.miss(exact[None])[0])
        if exact is None and self.never[plan] > self.never[()]:
            self.most_trapped = (self.never[plan] + self.never[()]) / 2
        elif exact is not None:
            ratio = exact / self.figures[plan]
            self.correction = np.where((ratio > 1e-3) & (ratio < 1e3), ratio, 1.0)
        self.rank(list(self.figures))
        self.keep(list(self.figures))

    def keep(self, plans: Sequence[Plan]) -> None:
        alike: Counter[tuple[int, ...]] = Counter()
        self.kept = []
        for plan in sorted(plans, key=self.ranks.__getitem__):
            alike[moved := tuple(old for old, _, _ in plan)] += 1
            if alike[moved] <= _KEPT_ALIKE and len(self.kept) < _KEPT:
                self.kept.append(plan)

    def generation(self, most: int) -> bool:
        """Try one batch. False if no new plan could be thought of."""
        chance, fresh = self.mover.chance, dict[Plan, None]()
        for tries in range(1, 30 * self.batch):  # noqa: B007
            plan = self.mover.varied(self.kept[int(len(self.kept) * chance.random() ** 2)], most)
            if plan not in self.figures and self.mover.is_allowed(plan):
                fresh[plan] = None
            if len(fresh) == self.batch:
                break
        self.trials.work += tries * (1e4 + 50 * len(self.mover.original))
        if fresh:
            self.weigh(list(fresh))
            self.keep([*self.kept, *fresh])
        return bool(fresh)

    def best(self) -> Plan | None:
        """The plan that seems best, unless it has been solved already."""
        plan = min(self.ranks, key=self.ranks.__getitem__)
        return None if plan in self.solved else plan

    def run(self, max_changes: int) -> Iterator[Plan | None]:
        """After each batch, a plan that seems to meet the target, or None. Then the nearest plans."""
        limit = min(max_changes, len(self.mover.movable))
        most, idle, polished, dry = 1, 0, 0, 0
        while self.spent < 1 and dry < 12:
            before = self.ranks[self.kept[0]][0]
            dry = 0 if self.generation(most) else dry + 1
            miss = self.ranks[self.kept[0]][0]
            if miss == 0:  # look a little longer, for fewer moves or shorter ones
                polished += 1
                yield self.kept[0] if polished > _POLISHES else None
                continue
            idle = 0 if miss < 0.95 * before else idle + 1
            if most < limit and (idle >= 3 or self.spent > 0.4 * np.log(most + 1) / np.log(limit + 1)):
                most, idle = min(limit, most + 1 + most // 4), 0
            elif idle >= 20:
                self.kept, most, idle = [()], self.mover.chance.randint(1, limit), 0  # a dead end
            yield None
        yield from iter(self.best, None)
