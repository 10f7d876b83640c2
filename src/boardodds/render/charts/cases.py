"""What a chart draws: one set of rules or several, each with its exact odds, its simulation or both."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.game.model import Game
from boardodds.present.comparison import Version, versions_of
from boardodds.render.charts.lettering import distinct
from boardodds.results.comparison import Comparison
from boardodds.results.odds import Odds

T = TypeVar("T")
LONGEST_LABEL, MOST_NAMED = 140, 70
ARRANGEMENTS = ("auto", "overlay", "facet")


@dataclass(frozen=True)
class Case(Version):
    game: Game | None = None


def cases_of(result: Odds | Comparison) -> list[Case]:
    return [Case(**vars(version)) for version in versions_of(result)]


def fitting(cases: Sequence[Case], fits: Callable[[Odds], object], cause: str, remedy: str) -> list[Case]:
    """The cases, with only the results that a chart can draw. It is an error if there are none."""
    kept = []
    for case in cases:
        exact, simulated = (odds if odds and fits(odds) else None for odds in (case.exact, case.simulated))
        if exact or simulated:
            kept.append(replace(case, exact=exact, simulated=simulated))
    if not kept:
        raise BoardOddsError(cause, remedy)
    return kept


def picked_counters(known: Collection[str], counter: str | None) -> list[str]:
    """The counter asked for, or else all of them."""
    if counter is not None and counter not in known:
        raise BoardOddsError(f"there is no counter {quote(counter)}", suggest(counter, known))
    return list(known) if counter is None else [counter]


def labels_of(cases: Sequence[Case]) -> list[str]:
    return distinct((case.label or case.odds.game for case in cases), LONGEST_LABEL)


def by_label(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    labels, values = zip(*pairs, strict=True)
    return dict(zip(distinct(labels, LONGEST_LABEL), values, strict=True))


def overlaid(arrange: str, by_default: bool) -> bool:
    if arrange not in ARRANGEMENTS:
        raise BoardOddsError(f"{quote(arrange)} is not an arrangement", suggest(arrange, ARRANGEMENTS))
    return by_default if arrange == "auto" else arrange == "overlay"


def facet_columns(cases: Sequence[Case], width: float, least: float = 210) -> int:
    """As many as fit. With two varied keys, the second runs across."""
    most = max(int(width // least), 1)
    if len(cases[0].settings) == 2:
        across = len({repr(list(case.settings.values())[-1:]) for case in cases})
        if 1 < across <= most:
            return across
    return min(2 if len(cases) == 4 else len(cases), most)


def mostly_named(places: Sequence[str], names: Sequence[str]) -> bool:
    """Whether an axis should name every place."""
    named = sum(place != name for place, name in zip(places, names, strict=True))
    return len(places) <= MOST_NAMED and named > len(places) / 4


def having(cases: Sequence[Case], fits: Callable[[Odds], object], cause: str, remedy: str) -> list[Case]:
    """Each case with one result that fits: the exact one, if it does."""
    kept = fitting(cases, fits, cause, remedy)
    return [replace(case, simulated=None) if case.exact else case for case in kept]
