"""Where a token is after so many turns or rolls."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from boardodds.figures.arrivals import shown_places
from boardodds.figures.question import Question
from boardodds.graph.graph import Floats
from boardodds.results.base import FrozenDict
from boardodds.results.odds import Whereabouts
from boardodds.results.sampling import share_error, share_intervals


def whereabouts(question: Question, chances: Floats, trials: int | None = None) -> Whereabouts:
    """The answer to `question.after`, from the chance of each place."""
    assert question.after
    count, unit = question.after
    chances = np.bincount(shown_places(question.game, question.merge_holds), chances).astype(float)
    places = question.game.places[: len(chances)]
    found = Whereabouts(n=count, unit=unit, places=FrozenDict(zip(places, chances.tolist(), strict=True)))
    if not trials:
        return found
    return replace(
        found,
        trials=trials,
        places_se=FrozenDict(zip(places, share_error(chances, trials).tolist(), strict=True)),
        places_interval=FrozenDict(zip(places, share_intervals(chances, trials), strict=True)),
    )
