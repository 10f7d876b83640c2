"""Text and workbooks as rows of cells."""

from __future__ import annotations

import csv
import io
import re
import zipfile
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardodds import limits
from boardodds.errors import BoardOddsError, GameError, LimitError
from boardodds.importers import words
from boardodds.importers.draft import Cell

_SEPARATORS = "\t;|,"
_REMARK = re.compile(r"\s*(?:#(?![,;|\t]| {2}|N/A|[A-Z/0]+[!?])|//)")  # not a heading, nor #DIV/0!
_TRAILING_REMARK = re.compile(r"(?<=\d) +(?:#(?!\d)|//).*")
_ADDRESS = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]+)([0-9]+)""")
_MOST_CELLS = 10_000_000


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    line: int
    text: str
    spaced: bool = False  # only spaces part its cells, so an empty one cannot be seen

    @classmethod
    def of(cls, cells: list[Cell], line: int) -> Row:
        plain = (
            cell.text if (n := words.whole(cell.text)) is None or "+" in cell.text[:1] else str(n)
            for cell in cells
        )
        return cls(tuple(cells), line, ", ".join(plain).strip(", "))

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else Cell("", self.line)


def text_rows(text: str) -> list[Row]:
    lines = [_without_remark(line) for line in text.split("\n")]
    if (separator := _separator(lines)) is None:
        return [_spaced(line, number) for number, line in enumerate(lines, 1) if line.strip()]
    reader = csv.reader((line + "\n" for line in lines), delimiter=separator, skipinitialspace=True)
    rows, line = [], 1
    try:
        for texts in reader:
            if any(re.search(rf"\n.*\d *[{separator}] *\d", text) for text in texts):
                raise GameError("a quotation mark is not closed", "Close it, or remove it.", line=line)
            rows.append(Row.of([Cell(" ".join(text.split()), line) for text in texts], line))
            line = reader.line_num + 1
    except csv.Error as error:
        raise GameError(f"this is not a table ({error})", "Check its quotation marks.", line=line) from None
    return [row for row in rows if row.text]


def _without_remark(line: str) -> str:
    """A remark without a number may be a heading, so it stays."""
    if remark := _REMARK.match(line):
        return "" if words.has_digit(line) else line[remark.end() :]
    return _TRAILING_REMARK.sub("", line)


def _separator(lines: list[str]) -> str | None:
    numbered = [line for line in lines if words.has_digit(line)]
    # A separator stands beside a number. A comma in a title or in a name mostly does not.
    counts = {
        mark: sum(bool(re.search(rf"\d[ \"']*[{mark}]|[{mark}][ \"']*\d", line)) for line in numbered)
        for mark in _SEPARATORS
    }
    best = max(_SEPARATORS, key=lambda mark: counts[mark] * (1 if mark == "," else 2))
    spaced = sum(bool(re.search(r"\d +\d", line)) and best not in line for line in numbered)
    return best if counts[best] > spaced else None


def _spaced(text: str, line: int) -> Row:
    text = text.expandtabs()
    pattern = r'"[^"]*"|\S+' if words.has_digit(text) or "  " not in text.strip() else r"\S+(?: \S+)*"
    cells = [Cell(found[0].strip('"'), line, found.start()) for found in re.finditer(pattern, text)]
    cells = [cell for cell in cells if not re.fullmatch(words.ARROW, cell.text)]
    return Row(tuple(cells), line, " ".join(text.split()), spaced=True)


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets(data: bytes) -> dict[str, list[Row]]:
    """The rows of each visible sheet. A row's line is its number in the spreadsheet."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        _check_extent(data)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown}
    except (BoardOddsError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the Rust reader is no Exception
        remedy = "Save it again as .xlsx without a password, or as CSV."
        raise GameError(f"this is not a workbook that can be read ({error})", remedy) from None
    return {name: list(_sheet_rows(grid)) for name, grid in grids.items()}


def _sheet_rows(grid: Sequence[Sequence[object]]) -> Iterator[Row]:
    for line, values in enumerate(grid, 1):
        texts = [" ".join(words.tidy(str(value)).split()) for value in values]
        if (row := Row.of([Cell(text, line) for text in texts], line)).text:
            yield row


def _check_extent(data: bytes) -> None:
    """The reader fills in every cell up to the farthest one, which a small file can put very far away."""
    if not data.startswith(b"PK"):
        return
    too_large = LimitError("the workbook is too large", "Copy the board's cells to a new one.")
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > 10 * limits.FILE_BYTES:
            raise too_large
        cells = 0
        for entry in archive.infolist():
            width = height = 0
            for letters, digits in _ADDRESS.findall(archive.read(entry)):
                column = sum((letter - 64) * 26**n for n, letter in enumerate(letters.upper()[:-9:-1]))
                width, height = max(width, column), max(height, int(digits[:12]))
            cells += width * height
        if cells > _MOST_CELLS:
            raise too_large
