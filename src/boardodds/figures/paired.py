"""Options that were played out on the same seeds: their means, and the errors of their differences."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from boardodds.graph.graph import Floats
from boardodds.results.advice import RankedOption
from boardodds.results.sampling import Z_95, Interval, mean_and_error, share_interval
from boardodds.results.transcript import Offer


class Paired:
    def __init__(self, options: int, is_chance: bool, more_is_better: bool = True) -> None:
        self.is_chance, self.sign, self.games = is_chance, 1 if more_is_better else -1, 0
        self.origin = 0.0  # measuring from the first game's value keeps the squares small
        self.sums, self.products = np.zeros(options), np.zeros((options, options))

    def add(self, values: Floats) -> None:
        """Options × games."""
        if not self.games:
            self.origin = float(values[0, 0])
        values = values - self.origin
        self.games += values.shape[1]
        self.sums += values.sum(axis=1)
        self.products += values @ values.T

    def value(self, option: int) -> dict[str, Any]:
        error = float(mean_and_error(self.sums[option], self.products[option, option], self.games)[1])
        mean = float(self.sums[option] + self.origin * self.games) / self.games
        ends = share_interval(mean, self.games) if self.is_chance else _around(mean, error)
        return {"value": mean, "value_se": error, "value_interval": ends}

    def difference(self, name: str, option: int, less: int) -> dict[str, Any]:
        total, products = self.sums[option] - self.sums[less], self.products
        squares = products[option, option] - 2 * products[option, less] + products[less, less]
        mean, error = map(float, mean_and_error(total, squares, self.games))
        ends = _around(mean, error)
        if option == less:
            error, ends = 0.0, (0.0, 0.0)
        elif self.is_chance:
            ends = change_interval(total, squares, self.games)
        return {name: mean, f"{name}_se": error, f"{name}_interval": ends}

    def ranked(self, offers: Sequence[Offer], others: Sequence[dict[str, Any]]) -> tuple[RankedOption, ...]:
        """The best first, and of equals the earlier. `others` has each option's other fields."""
        order = sorted(range(len(offers)), key=lambda option: -self.sign * self.sums[option])
        ranked = []
        for option in order:
            behind = self.difference("behind", *(order[0], option)[:: self.sign])
            ranked.append(
                RankedOption(
                    option=offers[option].option,
                    name=offers[option].name,
                    too_close=option != order[0] and not behind["behind_interval"][0] > 0,
                    **self.value(option),
                    **behind,
                    **others[option],
                )
            )
        return tuple(ranked)


def change_interval(total: float, squares: float, games: int) -> Interval:
    """For a mean of paired differences in a chance, from their sum and the sum of their squares.

    It adds one game won and one lost by the change, so that it keeps a width when no game differs.
    """
    low, high = _around(*mean_and_error(total, squares + 2, games + 2))
    return max(low, -1.0), min(high, 1.0)


def _around(mean: float, error: float) -> Interval:
    return float(mean - Z_95 * error), float(mean + Z_95 * error)
