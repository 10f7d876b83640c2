"""A tournament's figures beside those of one that was pinned."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from boardodds.present import tournament
from boardodds.present.blocks import Figure, Grid
from boardodds.present.wording import ERRORS, capital, named, points, signed
from boardodds.results.tournament import Tournament

_NOTE = (
    f"{capital(ERRORS)}. That of a change treats the two runs as independent. "
    "A change of less than twice its error may be luck."
)


def to_pin(result: Tournament) -> Iterator[Figure]:
    """With a trade, the chances are those without it."""
    sides = tournament.sides_of(result)
    for side in sides if len(sides) > 1 else tournament.seats_of(result):
        label = f"{capital(named(side.name))} wins"
        yield Figure(f"wins {side.name}", label, side.chance, "of games", side.error, chance=True)
    for figure in tournament.figures(result):
        if figure.key == "unfinished":
            yield replace(figure, key=figure.label)  # another limit makes it another figure
        elif figure.key == "mean":
            yield figure


def changes(now: Sequence[Figure], pinned: Sequence[Figure]) -> Grid:
    after, before = ({figure.key: figure for figure in figures} for figures in (now, pinned))
    rows = []
    for key, figure in (after | before).items():
        new, old = after.get(key), before.get(key)
        cells = [one.text if one else "" for one in (new, old)]
        rows.append([figure.label if figure.chance else figure.heading, *cells, _change(new, old)])
    return Grid.of("Against the pinned tournament", ("", "Now", "Pinned", "Change"), rows, _NOTE)


def _change(new: Figure | None, old: Figure | None) -> str:
    if new is None or old is None or new.value is None or old.value is None:
        return ""
    gap, error = new.value - old.value, math.hypot(new.error or 0, old.error or 0)
    return f"{points(gap, error)} points" if new.chance else signed(gap, error)
