"""What a reader must know before trusting the figures of `solve` or `simulate`."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import quote
from boardodds.present import resources
from boardodds.present.blocks import Sentence, View
from boardodds.results.clipping import Clipping
from boardodds.results.odds import Odds

UNSETTLED = "play had not settled into its long run, so these figures may be far off, whatever their errors"


def cautions(odds: Odds, view: View) -> Iterator[str]:
    if odds.settled is False:
        yield UNSETTLED
    if view.counters:
        yield from (clipping_warning(clip) for clip in odds.clipped or () if clip.matters)
        yield from resources.cautions(odds)


def clipping_warning(clip: Clipping) -> str:
    often = [] if clip.chance is None else [f"in {100 * clip.chance:.3g}% of games"]
    if clip.times is not None:
        often.append(f"{clip.times:,.{2 if clip.times >= 1 else 5}f} times {clip.basis}")
    lost = "gains" if clip.bound == "max" else "losses"
    return (
        f"the counter {quote(clip.counter)} is clipped at its {clip.bound} of {clip.limit:,} "
        f"({', '.join(often)}), so {lost} are thrown away and the figures depend on that bound"
    )


def warning(caution: str) -> Sentence:
    return Sentence("Warning: " + caution + ".", "warning")
