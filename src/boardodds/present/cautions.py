"""What a reader must know before trusting the figures of `solve` or `simulate`."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.present import resources
from boardodds.present.blocks import Sentence, View
from boardodds.results.odds import Odds

UNSETTLED = "play had not settled into its long run, so these figures may be far off, whatever their errors"


def cautions(odds: Odds, view: View) -> Iterator[str]:
    if odds.settled is False:
        yield UNSETTLED
    if view.counters:
        yield from (clipping.warning for clipping in odds.clipped or () if clipping.matters)
        yield from resources.cautions(odds)


def warning(caution: str) -> Sentence:
    return Sentence("Warning: " + caution + ".", "warning")
