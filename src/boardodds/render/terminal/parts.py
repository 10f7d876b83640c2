"""The pieces that terminal summaries are made of."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from boardodds.results.table import printable

Screen = list[RenderableType]


def line(text: str = "", style: str = "") -> Text:
    return Text(printable(text), style=style)


def title(text: str) -> Text:
    return line(text, "bold")


def grid(header: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> Table:
    """A table whose first `left` columns are words, and the rest figures."""
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, show_header=any(header))
    for index, name in enumerate(header):
        table.add_column(line(name), justify="left" if index < left else "right", overflow="fold")
    for row in rows:
        table.add_row(*(line(str(cell)) for cell in row))
    return table


def bars(rows: Sequence[tuple[str, float, str]], width: int = 36) -> Table:
    """A bar for each (label, size, figure)."""
    table, longest = Table.grid(padding=(0, 1)), max(size for _, size, _ in rows) or 1
    table.add_column(justify="right")
    for label, size, figure in rows:
        table.add_row(
            line(label), line("█" * round(width * size / longest), "cyan") + line(f" {figure}", "default")
        )
    return table


def assumptions(sentences: Sequence[str]) -> Screen:
    said = [line(f"- {sentence}", "dim") for sentence in sentences]
    return [line(), line("Assumes:", "dim"), *said] if said else []
