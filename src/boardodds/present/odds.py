"""`solve` and `simulate`. What `FIGURES` and `SECTIONS` list shows in every front end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from boardodds.present import choices, counters, drama, gaps, lengths, places, resources, scores
from boardodds.present.blocks import Block, Figure, Sentence, Tiles, Title, View, closing, figure_grid
from boardodds.present.cautions import cautions, warning
from boardodds.present.wording import ERRORS_AND_INTERVALS, run_size
from boardodds.results.odds import Odds

FIGURES: list[Callable[[Odds, View], Iterable[Figure]]] = [
    lengths.outcomes,
    scores.figures,
    lengths.figures,
    lengths.endings,
    lengths.seats,
    lengths.unusual,
    places.figures,
    places.hits,
    counters.figures,
    counters.clipped,
    resources.figures,
    drama.figures,
]
SECTIONS: list[Callable[[Odds, View], Iterable[Block]]] = [
    scores.histogram,
    scores.by_seat,
    scores.counters_at_end,
    lengths.histogram,
    lengths.quantiles,
    lengths.shortest,
    resources.milestones,
    resources.flows,
    resources.by_round,
    choices.tables,
    drama.leaders,
    gaps.sample,
    places.tables,
    places.after,
]


def present(odds: Odds, view: View) -> Iterator[Block]:
    how = "exact"
    if odds.method != "exact":
        how = f"{run_size(odds.games, odds.rolls)} simulated, seed {odds.seed}; {ERRORS_AND_INTERVALS}"
    yield Title.of(odds.game, odds.players, how)
    yield tiles(odds, view)
    yield from tables(odds, view)
    yield from gaps.hint(odds, view)
    yield from closing(odds.assumptions, odds.run_id)


def figures(odds: Odds, view: View) -> list[Figure]:
    return [figure for source in FIGURES for figure in source(odds, view)]


def tiles(odds: Odds, view: View, beside: Odds | None = None) -> Tiles:
    return Tiles.of(figures(odds, view), _alike(beside, odds, view) if beside else ())


def tables(odds: Odds, view: View) -> Iterator[Block]:
    yield from summary(odds, view)
    yield from sections(odds, view)


def sections(odds: Odds, view: View) -> Iterator[Block]:
    for section in SECTIONS:
        yield from section(odds, view)


def summary(odds: Odds, view: View) -> Iterator[Block]:
    """Every figure. An estimate has its exact value beside it, where one is given."""
    yield from map(warning, cautions(odds, view))
    own = figures(odds, view)
    if view.exact is None:
        yield figure_grid({"": own})
        return
    yield figure_grid({"Simulated": own, "Exact": _alike(view.exact, odds, view)})
    if odds.cut_off:
        yield Sentence(
            "The columns differ: exact figures include the long games that were cut off.", "warning"
        )


def _alike(other: Odds, odds: Odds, view: View) -> list[Figure]:
    """The figures of `other`, for the places that `odds` names."""
    return figures(other, replace(view, places=view.places or places.leaders(odds)))
