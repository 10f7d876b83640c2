"""A heat map that is also a table: named rows and columns, with each figure written in its cell."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from boardodds.render.charts.lettering import LETTER
from boardodds.render.charts.specs import Spec, brief, category, mark, paint, panel, rows_named, tips, words
from boardodds.render.charts.style import PAPER, ink_on


def heat_table(
    cells: Mapping[tuple[str, str], tuple[float, str]],
    rows: Sequence[str],
    columns: Sequence[str],
    color: Spec,
    plot: float,
    room: float,
    title: str = "",
    note: str = "",
    *,
    across: str | None = None,
) -> Spec:
    """`cells` has a value for `color` and a text, by row and column. `across` titles the columns.

    The rows' names get `room`; with none, they are left out.
    """
    low, *_, high = color["scale"]["domain"]
    data = [
        {"row": row, "column": column, "text": said, "value": brief(value)}
        | {"ink": ink_on((value - low) / (high - low))}
        for (row, column), (value, said) in cells.items()
    ]
    cell, headings = plot / len(columns), [column.split(" ") for column in columns]
    x = category("column", columns, title=across, ticks=False, domain=False, orient="top", titlePadding=3)
    longest = max(len(word) for heading in headings for word in heading)
    if len(columns) <= 12 and cell < LETTER * longest + 4:  # side by side, they would touch
        x["axis"] |= {"labelAngle": -90, "labelAlign": "left", "labelBaseline": "middle"}
    else:
        x["axis"] |= {"labelPadding": 12 * max(map(len, headings)) - 9, "labelLineHeight": 12}
        x["axis"] |= {"labelExpr": "split(datum.label, ' ')", "labelOverlap": True, "labelSeparation": 2}
    y, height = rows_named("row", rows, room or 1000, labels=bool(room))
    roomy = cell >= 5.6 * max(len(said) for _, said in cells.values())
    shared: Spec = {"x": x, "y": y, "tooltip": tips(row="Row", column="Column", text="Figure")}
    layers = [
        mark("rect", data, {"stroke": PAPER, "strokeWidth": 1.5 if roomy else 0.5}, color=color, **shared)
    ]
    if roomy:
        layers.append(mark("text", data, text=words("text"), fill=paint("ink"), **shared))
    return panel(layers, plot, (height + 1) * len(rows), title, note)
