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
        for part in _parts(block):
            console.print(part, soft_wrap=isinstance(part, Text) and not console.is_terminal)
        previous = block


def _parts(block: Block) -> Iterator[RenderableType]:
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
            yield _table(block)
            if block.note:
                yield _line(block.note, "dim")


def _line(text: str, style: str = "") -> Text:
    return Text(printable(worded(text, on_command_line)), style=style)


def _table(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False, show_header=any(grid.header))
    for n, heading in enumerate(grid.header):
        if n in grid.words:
            table.add_column(_line(heading), overflow="fold")
        else:  # a long heading wraps over its figures
            cells = [row[n] for row in grid.rows if n < len(row)]
            width = max(_FIGURE_WIDTH, *map(len, [*cells, *heading.split(" ")]))
            table.add_column(_line(heading), justify="right", overflow="fold", max_width=width)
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
