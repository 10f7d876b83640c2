"""Numbers that vary from game to game, as a histogram or as rows of boxes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from boardodds.present.gaps import first_games
from boardodds.present.scores import mean_of, middle_of
from boardodds.present.wording import number
from boardodds.render.charts.bars import DOT
from boardodds.render.charts.cases import Case, fitting, method, subject
from boardodds.render.charts.specs import (
    PERCENT,
    Rows,
    Spec,
    axis,
    brief,
    flags,
    label_room,
    mark,
    panel,
    per,
    rows_named,
    tips,
)
from boardodds.render.charts.style import BLUE, ORANGE, PAPER, SKY
from boardodds.render.geometry import round_step
from boardodds.results.course import Spread
from boardodds.results.odds import Odds

BOX_KEY = "The dot is the mean and the notch the median; a box holds the middle half, and its line 95%."
_LEVELS = {"a": "0.025", "b": "0.25", "m": "0.5", "c": "0.75", "d": "0.975"}


def having(cases: Sequence[Case], fits: Callable[[Odds], object], cause: str, remedy: str) -> list[Case]:
    """Each case with one result that fits: the exact one, if it does."""
    kept = fitting(cases, fits, cause, remedy)
    return [replace(case, simulated=None) if case.exact else case for case in kept]


def setting(cases: Sequence[Case], followed: bool = False) -> list[str]:
    """The rules, and how the figures were got. Those that are `followed` through play have intervals."""
    said = [subject(cases), method(cases, "Some figures", "the rest", errors=followed)]
    return [*said, first_games(cases[0].odds)] if followed else said


def histogram(spread: Spread, measure: str, plot: float, title: str = "", height: float = 180) -> Spec:
    """The highest 1% are left off. Bins keep in step with the values that occur."""
    assert spread.values
    assert spread.quantiles
    values, low = np.array(spread.values, float), spread.values[0]
    high = max(spread.quantiles["0.99"], low)
    grain = int(np.gcd.reduce([value - low for value in spread.values], dtype=object)) or 1
    step = grain * round_step((high - low) / grain / min(plot / 7, 60))
    first = low // step * step if low % grain == 0 else low
    bins = int((high - first) // step) + 1
    shares = np.bincount(np.minimum((values - first) // step, bins).astype(int), spread.pmf, bins + 1)[:bins]
    rows: Rows = []
    for n, chance in enumerate(shares.tolist()):
        least = first + n * step
        middle = least + (step - grain) / 2
        span = number(least) if step == grain else f"{number(least)} to {number(least + step - grain)}"
        rows.append({"from": middle - 0.44 * step, "to": middle + 0.44 * step, "y": brief(chance), "n": span})
    domain = (rows[0]["from"] - 0.2 * step, rows[-1]["to"] + 0.2 * step)
    x = axis("from", measure, ",d", domain, tickCount=max(int(plot / 70), 3))
    if step == grain and bins <= plot / 40:
        x["axis"]["values"] = [first + n * step for n in range(bins)]
    y = axis(
        "y",
        "Share of games" + per(step if step > grain else 1),
        PERCENT,
        (0, 1.2 * shares.max()),
        tickCount=4,
    )
    tooltip = tips(n=measure, y=("Share of games", ".2%"))
    layers = [mark("rect", rows, {"color": BLUE}, x=x, x2="to", y=y, y2={"datum": 0}, tooltip=tooltip)]
    return panel(layers + flags([(spread.mean, f"mean {mean_of(spread)}")], domain), plot, height, title)


def boxes(
    spreads: Mapping[str, Spread], measure: str, width: float, title: str = "", room: float = 0
) -> Spec:
    """A row for each label. `width` includes the labels' `room`."""
    rows = [
        {"label": label, "mean": brief(spread.mean), "text": mean_of(spread), "middle": middle_of(spread)}
        | {key: brief((spread.quantiles or {}).get(level)) for key, level in _LEVELS.items()}
        for label, spread in spreads.items()
    ]
    room = room or label_room(list(spreads), width)
    y, least = rows_named("label", list(spreads), room)
    x = axis("a", measure, tickCount=max(int((width - room) / 80), 3), tickMinStep=1)
    tooltip = tips(label="Of", text="Mean", m=("Median", ",d"), middle="Middle 95%")
    box = {"color": BLUE, "height": 14, "cornerRadius": 3}
    layers = [
        mark("rule", rows, {"color": SKY, "strokeWidth": 3, "strokeCap": "round"}, x=x, x2="d", y=y),
        mark("bar", rows, box, x="b", x2="c", y=y, tooltip=tooltip),
        mark("tick", rows, {"color": PAPER, "thickness": 2, "size": 14, "opacity": 1}, x="m", y=y),
        mark("point", rows, DOT | {"color": ORANGE, "size": 80}, x="mean", y=y, tooltip=tooltip),
    ]
    return panel(layers, width - room, max(least, 24) * len(rows), title)
