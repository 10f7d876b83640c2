"""How the lengths of games are spread."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from boardodds.results.base import is_waiting, may_wait
from boardodds.results.lookups import Quantiles
from boardodds.results.sampling import Interval
from boardodds.results.table import Table

QUANTILES = ("0.025", "0.25", "0.5", "0.75", "0.9", "0.95", "0.975", "0.99")
DISTRIBUTION = (  # the fields of an exact length that no linear solve gives
    "median",
    "mode",
    "quantiles",
    "quantiles_of_all",
    "pmf",
    "survival",
    "remaining",
    "remaining_median",
)


@may_wait("sd", *DISTRIBUTION)
@dataclass(frozen=True, kw_only=True)
class Length:
    """The length of the games that finish. The lists are indexed by n, from 0."""

    mean: float
    mean_se: float | None = None
    mean_fraction: str | None = None
    sd: float
    sd_se: float | None = None
    median: int | None
    median_se: float | None = None
    median_interval: tuple[int | None, ...] | None = None  # None for an end that the games do not bound
    mode: int | None
    min: int
    max: int | None = None
    quantiles: Mapping[str, int | None]
    quantiles_se: Mapping[str, float] | None = None
    quantiles_interval: Mapping[str, tuple[int | None, ...]] | None = None
    quantiles_of_all: Mapping[str, int | None] | None = None  # of all games, where some do not finish
    quantiles_of_all_interval: Mapping[str, tuple[int | None, ...]] | None = None
    pmf: tuple[float, ...] = field(repr=False)
    pmf_interval: tuple[Interval, ...] | None = field(default=None, repr=False)
    pmf_se: tuple[float, ...] | None = field(default=None, repr=False)
    survival: tuple[float, ...] = field(repr=False)  # P(length > n)
    survival_se: tuple[float, ...] | None = field(default=None, repr=False)
    survival_interval: tuple[Interval, ...] | None = field(default=None, repr=False)
    remaining: tuple[float | None, ...] = field(repr=False)  # mean still to go, given length > n
    remaining_se: tuple[float | None, ...] | None = field(default=None, repr=False)
    remaining_median: tuple[int | None, ...] = field(repr=False)

    def __post_init__(self) -> None:
        if is_waiting(self, "quantiles"):
            return
        object.__setattr__(self, "quantiles", Quantiles(self.quantiles, self.survival))
        for name in ("quantiles_se", "quantiles_interval", "quantiles_of_all"):
            if listed := getattr(self, name):
                object.__setattr__(self, name, Quantiles(listed))

    def table(self) -> Table:
        columns: dict[str, Sequence[float | None] | None] = {
            "pmf": self.pmf,
            "pmf_se": self.pmf_se,
            "survival": self.survival,
            "survival_se": self.survival_se,
            "remaining": self.remaining,
            "remaining_se": self.remaining_se,
            "remaining_median": self.remaining_median,
        }
        lists = {name: values for name, values in columns.items() if values is not None}
        for name, intervals in (("pmf", self.pmf_interval), ("survival", self.survival_interval)):
            if intervals:
                lists[f"{name}_low"], lists[f"{name}_high"] = zip(*intervals, strict=True)
        return Table(("n", *lists), tuple(zip(range(len(self.pmf)), *lists.values(), strict=True)))


@dataclass(frozen=True, kw_only=True)
class Unusual:
    """How a game of `rounds` rounds ranks among those that finish."""

    rounds: int
    at_least: float
    at_least_se: float | None = None
    exactly: float
    exactly_se: float | None = None
    at_most: float
    at_most_se: float | None = None
    at_least_interval: Interval | None = None
    exactly_interval: Interval | None = None
    at_most_interval: Interval | None = None
    of_all: Unusual | None = None  # among all games, where some do not finish; those count as longer
