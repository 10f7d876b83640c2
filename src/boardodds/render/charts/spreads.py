"""Numbers that vary from game to game, as a histogram or as rows of boxes."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from boardodds.present.scores import middle_of
from boardodds.present.wording import mean_of, number
from boardodds.render.charts.lettering import label_room
from boardodds.render.charts.marks import DOT, flags
from boardodds.render.charts.specs import PERCENT, Rows, Spec, axis, brief, mark, panel, per, rows_named, tips
from boardodds.render.charts.style import BLUE, ORANGE, PAPER, SKY
from boardodds.render.geometry import round_step
from boardodds.results.course import Spread

BOX_KEY = "The dot is the mean and the notch the median; a box holds the middle half, and its line 95%."
HISTOGRAM_KEY = "The highest 1% are not drawn."
_LEVELS = {"a": "0.025", "b": "0.25", "m": "0.5", "c": "0.75", "d": "0.975"}


class Bins(NamedTuple):
    """Bins that keep in step with the values that occur, which are `grain` apart."""

    first: int
    step: int
    grain: int
    number: int

    @classmethod
    def over(cls, values: Sequence[int], high: int, most: float) -> Bins:
        low = min(values)
        grain = math.gcd(*(value - low for value in values)) or 1
        step = grain * round_step((high - low) / grain / most)
        first = low // step * step if low % grain == 0 else low
        return cls(first, step, grain, (high - first) // step + 1)


def bar_around(middle: float, step: float) -> Spec:
    """A bin's bar, with a gap on each side."""
    return {"from": middle - 0.44 * step, "to": middle + 0.44 * step}


def histogram(spread: Spread, measure: str, plot: float, title: str = "", height: float = 180) -> Spec:
    """The highest 1% are left off."""
    assert spread.values
    assert spread.quantiles
    values = np.array(spread.values, float)
    high = max(spread.quantiles["0.99"], spread.values[0])
    first, step, grain, bins = Bins.over(spread.values, high, min(plot / 7, 60))
    shares = np.bincount(np.minimum((values - first) // step, bins).astype(int), spread.pmf, bins + 1)[:bins]
    rows: Rows = []
    for n, chance in enumerate(shares.tolist()):
        least = first + n * step
        middle = least + (step - grain) / 2
        span = number(least) if step == grain else f"{number(least)} to {number(least + step - grain)}"
        rows.append(bar_around(middle, step) | {"y": brief(chance), "n": span})
    domain = (rows[0]["from"] - 0.2 * step, rows[-1]["to"] + 0.2 * step)
    x = axis("from", measure, ",d", domain, tickCount=max(int(plot / 70), 3))
    if step == grain and bins <= plot / 40:
        x["axis"]["values"] = [first + n * step for n in range(bins)]
    of_games = "Share of games" + per(step if step > grain else 1)
    y = axis("y", of_games, PERCENT, (0, 1.2 * shares.max()), tickCount=4)
    tooltip = tips(n=measure, y=("Share of games", ".2%"))
    layers = [mark("rect", rows, {"color": BLUE}, x=x, x2="to", y=y, y2={"datum": 0}, tooltip=tooltip)]
    return panel(layers + flags([(spread.mean, f"mean {mean_of(spread)}")], domain), plot, height, title)


def boxes(
    spreads: Mapping[str, Spread], measure: str, width: float, title: str = "", room: float = 0
) -> Spec:
    """A row for each label. `width` includes the labels' `room`."""
    rows = [
        {"label": label, "mean": brief(spread.mean), "text": mean_of(spread), "middle": middle_of(spread)}
        | box_ends(spread.quantiles or {})
        for label, spread in spreads.items()
    ]
    room = room or label_room(list(spreads), width)
    y, least = rows_named("label", list(spreads), room)
    x = axis("a", measure, tickCount=max(int((width - room) / 80), 3), tickMinStep=1)
    tooltip = tips(label="Of", text="Mean", m=("Median", ",d"), middle="Middle 95%")
    layers = box_layers(rows, x, y, tooltip, dot=80)
    return panel(layers, width - room, max(least, 24) * len(rows), title)


def box_ends(quantiles: Mapping[str, int | None]) -> dict[str, float | None]:
    return {key: brief(quantiles.get(level)) for key, level in _LEVELS.items()}


def box_layers(rows: Rows, x: Spec, y: Spec, tooltip: list[Spec], dot: int) -> list[Spec]:
    """Each row has a `mean` and its `box_ends`. `dot` is the size of the mean's mark."""
    box = {"color": BLUE, "height": 14, "cornerRadius": 3}
    return [
        mark("rule", rows, {"color": SKY, "strokeWidth": 3, "strokeCap": "round"}, x=x, x2="d", y=y),
        mark("bar", rows, box, x="b", x2="c", y=y, tooltip=tooltip),
        mark("tick", rows, {"color": PAPER, "thickness": 2, "size": 14, "opacity": 1}, x="m", y=y),
        mark("point", rows, DOT | {"color": ORANGE, "size": dot}, x="mean", y=y, tooltip=tooltip),
    ]
