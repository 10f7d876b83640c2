"""A heat map that is also a table: named rows and columns, with each figure written in its cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

import numpy as np

from boardodds.render.charts.specs import Spec, category, mark, panel, tips, verbatim, words
from boardodds.render.charts.style import HEAT, PAPER, ink_on, shades


def heat_table(
    cells: Mapping[tuple[str, str], tuple[float, str]],
    rows: Sequence[str],
    columns: Sequence[str],
    plot: float,
    title: str = "",
    note: str = "",
    *,
    across: str | None = None,
    named: bool = True,
) -> Spec:
    """`cells` has a depth from 0 to 1 and a text, by row and column. `across` titles the columns."""
    depths = np.array([depth for depth, _ in cells.values()])
    data = [
        {"row": row, "column": column, "text": said, "fill": fill, "ink": ink_on(depth)}
        for ((row, column), (depth, said)), fill in zip(cells.items(), shades(HEAT, depths), strict=True)
    ]
    x = category("column", columns, title=across, ticks=False, domain=False, labelFontSize=10, orient="top")
    lines = max(len(column.split(" ")) for column in columns)
    x["axis"] |= {"labelPadding": 3 + 11 * (lines - 1), "labelLineHeight": 11, "titlePadding": 3}
    x["axis"] |= {"labelExpr": "split(datum.label, ' ')", "labelOverlap": True, "labelSeparation": 2}
    where = {"x": x, "y": category("row", rows, labels=named, labelLimit=170)}
    roomy = plot / len(columns) >= 5.6 * max(len(said) for _, said in cells.values()) + 2
    tooltip = tips(row="Row", column="Column", text="Figure")
    look = {"stroke": PAPER, "strokeWidth": 1.5 if roomy else 0.5}
    layers = [mark("rect", data, look, **where, fill=verbatim("fill", "nominal"), tooltip=tooltip)]
    if roomy:
        ink = verbatim("ink", "nominal")
        layers.append(
            mark("text", data, {"fontSize": 10}, **where, text=words("text"), fill=ink, tooltip=tooltip)
        )
    return panel(layers, plot, 17 * len(rows), title, note)
