"""The pieces that Vega-Lite specs are made of. Specs are plain dicts, so making one costs little.

Users' text goes only into data, scale domains and headings. Vega-Lite pastes field names and the titles of
axes, legends and tooltips into expressions, so those are always our own words.
"""

from __future__ import annotations

import math
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from boardodds.render.charts.lettering import LETTER, lines_of
from boardodds.render.charts.style import CONFIG, HEAT, INK, LEGIBLE, PAPER, hues
from boardodds.results.sampling import Z_95, share_interval
from boardodds.results.table import printable

Spec = dict[str, Any]
Rows = list[dict[str, Any]]
SCHEMA = "https://vega.github.io/schema/vega-lite/v6.json"  # a name only: it is never fetched
PERCENT = ".4~%"
AXIS_ROOM = 56  # what a panel's y axis takes from the width


def brief(value: float | None) -> float | None:
    """A figure with no more digits than a picture can use."""
    return float(f"{value:.6g}") if value is not None and math.isfinite(value) else None


def block_sums(matrix: Any, span: int) -> Any:
    """A square matrix added up in blocks of `span` by `span`."""
    firsts = np.arange(0, len(matrix), span)
    return np.add.reduceat(np.add.reduceat(matrix, firsts, axis=0), firsts, axis=1)


def interval(value: float | None, error: float | None) -> dict[str, float | None]:
    """The ends of a mean's 95% interval."""
    if value is None or error is None:
        return {"low": None, "high": None}
    return {"low": brief(max(value - Z_95 * error, 0)), "high": brief(value + Z_95 * error)}


def between(ends: Sequence[float]) -> dict[str, float | None]:
    return {"low": brief(ends[0]), "high": brief(ends[1])}


def chance_interval(chance: float, trials: int) -> dict[str, float | None]:
    """The ends of a chance's 95% interval. An exact one, with no `trials`, has none."""
    return between(share_interval(chance, trials)) if trials else {}


def mark(kind: str, rows: Rows, look: Spec | None = None, **channels: Any) -> Spec:
    """One layer. A channel given as a string is the name of a numeric field; one that is None is left out."""
    encoding = {}
    for name, channel in channels.items():
        if isinstance(channel, str):
            encoding[name] = {"field": channel} if name.endswith("2") else amount(channel)
        elif channel is not None:
            encoding[name] = channel
    return {"data": {"values": rows}, "mark": {"type": kind, **(look or {})}, "encoding": encoding}


def amount(field: str) -> Spec:
    return {"field": field, "type": "quantitative"}


def axis(
    field: str, title: str | None, format: str = ",~r", domain: Sequence[float] | None = None, **options: Any
) -> Spec:
    """A numeric channel with its axis. With the format ",d", ticks fall on whole numbers."""
    if format == ",d":
        options = {"tickMinStep": 1, "grid": False} | options
        if domain and domain[1] - domain[0] <= 8:  # where Vega would tick halves
            options = {"values": list(range(math.ceil(domain[0]), math.floor(domain[1]) + 1))} | options
    if format == PERCENT and domain and domain[1] > 1:
        options = {"labelExpr": "datum.value > 1.001 ? '' : datum.label"} | options
    if domain and max(map(abs, domain)) >= 1e9:
        format = ".3~e"
    scale = {"scale": {"domain": list(domain), "nice": False, "zero": False}} if domain else {}
    return amount(field) | scale | {"axis": {"title": title, "format": format, "tickCount": 6} | options}


def category(field: str, labels: Sequence[str], /, **options: Any) -> Spec:
    return {
        "field": field,
        "type": "nominal",
        "scale": {"domain": list(labels)},
        "axis": {"title": None, "labelColor": INK, "labelAngle": 0} | options,
    }


def verbatim(field: str) -> Spec:
    """A channel whose data are pixels or angles already."""
    return amount(field) | {"scale": None}


def paint(field: str) -> Spec:
    """A channel whose data are colours already."""
    return words(field) | {"scale": None}


def words(field: str) -> Spec:
    return {"field": field, "type": "nominal"}


def wrapping(labels: Sequence[str], room: float) -> tuple[Spec, int]:
    """The options that make an axis or a legend wrap its labels to `room`, and the most lines of any."""
    letters = max(round(room / LETTER), 6)
    lines = max(len(textwrap.wrap(label, letters, break_on_hyphens=False)) for label in labels)
    if lines <= 1:
        return {}, 1
    broken = f"replace(datum.label, regexp('(.{{1,{letters}}})( +|$)', 'g'), '$1\\n')"
    return {"labelExpr": f"split(trim({broken}), '\\n')", "labelLimit": round(room) + 12}, lines


def rows_named(field: str, labels: Sequence[str], room: float, /, **options: Any) -> tuple[Spec, float]:
    """An upright axis whose labels take `room`, and the height that a row needs for its label."""
    wrap, lines = wrapping(labels, room - 12)
    if wrap:
        wrap |= {"labelLineHeight": 12, "labelOffset": {"expr": f"6 - 6 * length({wrap['labelExpr']})"}}
    return category(field, labels, **wrap | options), 12 * lines + 4


def colored(labels: Sequence[str], width: float, colors: Sequence[str] = (), field: str = "series") -> Spec:
    """A colour for each label, with a legend if there are several."""
    columns = max(int((width - AXIS_ROOM) / (LETTER * max(map(len, labels)) + 36)), 1)
    legend = {"title": None, "columns": columns, "symbolStrokeWidth": 3, "labelLimit": round(width)}
    return words(field) | {
        "scale": {"domain": list(labels), "range": list(colors or hues(len(labels)))},
        "legend": legend | wrapping(labels, width - 76)[0] if len(labels) > 1 else None,
    }


def shading(
    field: str,
    title: str,
    format: str,
    marks: Sequence[float],
    width: float,
    *,
    colors: Sequence[str] = HEAT,
    beyond: tuple[bool, bool] = (False, False),
    **scale: Any,
) -> Spec:
    """Shades from the first of `marks` to the last, with a legend. It says if figures go `beyond` an end."""
    low, high = marks[0], marks[-1]
    below, above = "≤ " if beyond[0] else "", "≥ " if beyond[1] else ""
    ends = f"(datum.value <= {low} ? '{below}' : datum.value >= {high} ? '{above}' : '') + datum.label"
    legend = {"title": title, "values": list(marks), "format": format, "labelExpr": ends}
    stops = np.linspace(low, high, len(colors)).tolist()
    return amount(field) | {
        "scale": {"domain": stops, "range": list(colors), "clamp": True, "interpolate": "rgb"} | scale,
        "legend": legend | {"gradientLength": min(width, 260)},
    }


def per(step: float, unit: str = "") -> str:
    """The end of an axis's title, where a bar stands for several values."""
    return f", per {step:,.0f} {unit}".rstrip() if step > 1 else ""


def grouped(title: str, step: int) -> str:
    return f"{title} (in groups of {step:,})" if step > 1 else title


def tips(**fields: str | tuple[str, str] | None) -> list[Spec]:
    """A tooltip: each field's title, or its title and number format. One that is None is left out."""
    return [
        words(field) | {"title": how}
        if isinstance(how, str)
        else amount(field) | {"title": how[0], "format": how[1]}
        for field, how in fields.items()
        if how
    ]


def panel(layers: Iterable[Spec], width: float, height: float, title: str = "", note: str = "") -> Spec:
    spec: Spec = {"layer": list(layers), "width": max(round(width), 40), "height": max(round(height), 10)}
    if title:
        spec["title"] = {"text": lines_of(title, max(width + 30, 150), 6.8), "frame": "group"}
        if note:
            spec["title"] |= {
                "subtitle": lines_of(note, max(width + 30, 150), 5.5),
                "subtitleFontSize": LEGIBLE,
            }
    return spec


def tiled(panels: Sequence[Spec], columns: int, shared: bool = False) -> Spec:
    """Panels in rows. They have one colour scale and one legend if `shared`."""
    if len(panels) == 1:
        return panels[0]
    resolve = {"scale": {"color": "shared" if shared else "independent", "size": "independent"}}
    return {"concat": list(panels), "columns": columns, "align": "each", "resolve": resolve}


def stacked(parts: Sequence[Spec]) -> Spec:
    """Panels or rows of them, one above another."""
    if len(parts) == 1:
        return parts[0]
    return {"vconcat": list(parts), "resolve": {"scale": {"color": "independent"}}}


def pairs_in(width: float, panels: int = 2) -> int:
    """The columns of so many panels, which stand in pairs where there is room."""
    return 2 if width >= 600 and panels > 1 else 1


def share_of(width: float, columns: int, room: float = AXIS_ROOM) -> float:
    """The width of each of `columns` panels, less the `room` for its axis."""
    return (width - 26 * (columns - 1)) / columns - room


def titled(body: Spec, finding: str, notes: Iterable[str], width: float) -> Spec:
    """A whole chart, headed by its finding."""
    if "title" in body:
        body = {"vconcat": [body]}
    datasets: dict[int, tuple[str, Rows]] = {}
    finding = printable(finding)
    title = {
        "text": lines_of(finding, width, 8.5),
        "subtitle": lines_of(" ".join(filter(None, notes)), width, 5.6),
        "fontSize": 17,
        "lineHeight": 21,
        "subtitleFontSize": 12,
        "subtitleLineHeight": 16,
        "subtitlePadding": 7,
        "offset": 16,
    }
    return {
        "$schema": SCHEMA,
        "description": finding,
        "title": title,
        **_hoisted(body, datasets),
        "background": PAPER,
        "padding": 14,
        "config": CONFIG,
        "datasets": dict(datasets.values()),
    }


def _hoisted(spec: Spec, datasets: dict[int, tuple[str, Rows]]) -> Spec:
    """`spec` with its rows moved to `datasets`, where layers that share rows store them once."""
    spec = dict(spec)
    if "data" in spec:
        rows = spec["data"]["values"]
        spec["data"] = {"name": datasets.setdefault(id(rows), (f"rows{len(datasets)}", rows))[0]}
    for key in ("layer", "concat", "vconcat"):
        if key in spec:
            spec[key] = [_hoisted(part, datasets) for part in spec[key]]
    return spec
