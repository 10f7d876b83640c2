"""Blocks in the terminal."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator

from rich import box
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from boardodds.phrases import on_command_line, worded
from boardodds.present.blocks import Block, Bullets, Grid, Listing, Sentence, Tiles, Title
from boardodds.results.table import printable

_PIPED_WIDTH, _BAR_WIDTH, _FIGURE_WIDTH = 120, 24, 17
_LEAST_WIDTH, _GAP = 8, 3  # of a column that may be squeezed, and between columns
_STYLES = {"plain": "", "aside": "dim", "warning": "yellow"}


def draw(blocks: Iterable[Block]) -> None:
    width = None if sys.stdout.isatty() else _PIPED_WIDTH
    console = Console(markup=False, highlight=False, emoji=False, width=width)
    previous = None
    for block in blocks:
        if isinstance(block, Tiles):
            continue
        runs_on = isinstance(previous, Title | Sentence) and isinstance(block, Sentence)
        if previous and not runs_on:
            console.print()
        if isinstance(block, Listing):  # never wrapped, as it may be a file
            print(*map(printable, block.lines), sep="\n")
        for part in _parts(block, console.width):
            console.print(part, soft_wrap=isinstance(part, Text) and not console.is_terminal)
        previous = block


def _parts(block: Block, room: int) -> Iterator[RenderableType]:
    match block:
        case Title():
            yield _line(block.text, "bold")
        case Sentence():
            yield _line(block.text, _STYLES[block.tone])
        case Bullets():
            yield _line(f"{block.title}:", "dim")
            yield from (_line("- " + item, "dim") for item in block.items)
        case Grid():
            if block.title:
                yield _line(block.title, "bold")
            yield _table(block, room)
            if block.note:
                yield _line(block.note, "dim")


def _line(text: str, style: str = "") -> Text:
    return Text(printable(worded(text, on_command_line)), style=style)


def _widths(grid: Grid, room: int) -> dict[int, int]:
    """By column of figures. A long heading wraps over them, as tightly as keeps each row on one line."""
    least = {}
    for n, heading in enumerate(grid.header):
        if n in grid.words:
            room -= max(map(len, [heading, *_cells(grid, n)]))
        else:
            least[n] = max(1, *map(len, [*heading.split(" "), *_cells(grid, n)]))
    for most in range(_FIGURE_WIDTH, 0, -1):
        widths = {n: max(width, min(len(grid.header[n]), most)) for n, width in least.items()}
        if sum(widths.values()) + _GAP * (len(grid.header) - 1) <= room:
            break
    return widths


def _cells(grid: Grid, column: int) -> list[str]:
    return [row[column] for row in grid.rows if column < len(row)]


def _table(grid: Grid, room: int) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, show_header=any(grid.header))
    widths = _widths(grid, room)
    others = len(grid.header) - len(widths) + bool(grid.shares)  # the words, and any bars
    stay_whole = sum(widths.values()) + _GAP * len(widths) + _LEAST_WIDTH * others <= room
    for n, heading in enumerate(grid.header):
        if n in grid.words:
            table.add_column(_line(heading), overflow="fold")
        else:
            width = widths[n] if stay_whole else None
            table.add_column(
                _line(heading), justify="right", overflow="fold", width=width, max_width=widths[n]
            )
    longest = max(map(abs, grid.shares), default=0)
    if longest:
        table.add_column(max_width=_BAR_WIDTH)
    for n, row in enumerate(grid.rows):
        drawn: list[RenderableType] = list(map(_line, row))
        if longest:
            drawn.append(
                Bar(longest, 0, abs(grid.shares[n]), color="green" if grid.shares[n] < 0 else "cyan")
            )
        table.add_row(*drawn)
    return table
