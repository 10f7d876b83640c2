"""Named bars, with simulated dots on them: the panel that many charts share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from boardodds.present.wording import number, share
from boardodds.render.charts.lettering import label_room
from boardodds.render.charts.marks import DOT, WHISKER
from boardodds.render.charts.specs import (
    AXIS_ROOM,
    PERCENT,
    Rows,
    Spec,
    axis,
    brief,
    chance_interval,
    colored,
    interval,
    mark,
    panel,
    rows_named,
    tips,
    words,
)
from boardodds.render.charts.style import MUTED

Estimate = tuple[float, float | None]  # a figure and its standard error


@dataclass(frozen=True)
class Series:
    """A figure for each bar. Estimates are the bars themselves where nothing is exact."""

    label: str
    exact: Sequence[float | None] | None
    estimates: Sequence[Estimate | None] | None = None
    trials: int = 0  # where the estimates are shares of so many independent trials

    @classmethod
    def of(cls, label: str, figures: Sequence[Estimate | None], *, is_exact: bool, trials: int = 0) -> Series:
        """Figures that are all exact, or all simulated."""
        if is_exact:
            return cls(label, [figure[0] if figure else None for figure in figures])
        return cls(label, None, figures, trials)


def bars(
    labels: Sequence[str],
    series: Sequence[Series],
    measure: str,
    width: float,
    *,
    shares: bool = True,
    title: str = "",
    colors: Sequence[str] = (),
    room: float = 0,
) -> Spec:
    """A row for each label. `width` includes the labels' `room`. `measure` titles the axis."""
    rows = [row for one in series for row in _rows(labels, one, share if shares else _figure)]
    names = [one.label for one in series]
    room = room or label_room(labels, width)
    plot = width - room
    top = max((row["end"] for row in rows), default=0) or 1
    longest = max((len(row["text"]) for row in rows), default=0)
    x = axis(
        "value", measure, PERCENT if shares else ",~r", (0, top * plot / max(plot - 6 * longest - 8, 40))
    )
    x["axis"]["tickCount"] = max(int(plot / 80), 3)
    y, least = rows_named("label", labels, room)
    where = {"y": y}
    if len(series) > 1:
        where["yOffset"] = words("series") | {"scale": {"domain": names}}
    tooltip = tips(label="Of", series="Case" if len(series) > 1 else None, told=measure)
    color = colored(names, plot + AXIS_ROOM, colors)
    layers = [mark("bar", rows, {"cornerRadiusEnd": 2}, x=x, color=color, tooltip=tooltip, **where)]
    if any(one.estimates for one in series):
        layers.append(mark("rule", rows, WHISKER, x="low", x2="high", **where))
        layers.append(mark("point", rows, DOT, x="dot", tooltip=tooltip, **where))
    step = 22 if len(series) == 1 else max(min(13 * len(series), 900 / len(labels)), 3 * len(series)) + 8
    if step >= 11 * len(series):
        look = {"align": "left", "dx": 6, "color": MUTED}
        layers.append(mark("text", rows, look, x="end", text=words("text"), **where))
    return panel(layers, plot, max(step, least) * len(labels), title)


def _figure(value: float, error: float | None = None) -> str:
    return number(float(value), error, 3)


def _rows(labels: Sequence[str], series: Series, write: Callable[..., str]) -> Rows:
    rows, none = [], [None] * len(labels)
    for label, exact, estimate in zip(labels, series.exact or none, series.estimates or none, strict=True):
        guess, error = estimate or (None, None)
        if (value := guess if exact is None else exact) is None:
            continue
        ends = interval(guess, error)
        if guess is not None and series.trials:
            ends = chance_interval(guess, series.trials)
        told = [write(exact) + " exact"] if exact is not None else []
        told += [write(guess, error) + " simulated"] if estimate else []
        rows.append(
            {"label": label, "series": series.label, "value": brief(value), "text": write(value)}
            | {"dot": None if exact is None else brief(guess), "told": "; ".join(told), **ends}
            | {"end": brief(max(value, ends["high"] or 0, guess or 0))}
        )
    return rows
