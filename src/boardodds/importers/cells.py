"""Text and workbooks as rows of cells."""

import csv
import io
import re
import zipfile
from collections.abc import Iterable
from typing import NamedTuple, Self
from xml.etree import ElementTree

from boardodds import limits
from boardodds.errors import BoardOddsError, GameError, LimitError
from boardodds.importers import words
from boardodds.importers.draft import Cell

QUOTED = re.compile(r'(?<![^\s,;|{\[])"(?:[^"]|"")*+"')
_REMARK = re.compile(
    rf"""{QUOTED.pattern}
    | ^[ \t]*(?:\#(?![,;|\t]|[ ]{{2}}|N/A|[A-Z/0]+[!?])|//)(?P<line>.*)  # not a heading, nor #DIV/0!
    | (?<![^,;|\t\n])(?=[^,;|\t\n"\#/]*[^\W\d])[^,;|\t\n]*+(?=[,;|\t])  # a name, such as Room 1 # east
    | (?<=\d)(?P<trailing>[ ]+(?:\#(?!\d)|//).*)""",
    re.MULTILINE | re.VERBOSE,
)


class Row(NamedTuple):
    cells: tuple[Cell, ...]
    line: int
    text: str  # in plain spelling, to be read
    typed: str  # to be quoted
    spaced: bool = False  # only spaces part its cells, so an empty one cannot be seen

    @classmethod
    def of(cls, cells: Iterable[Cell], line: int, typed: str = "") -> Self:
        cells = tuple(cells)
        plain = (c.text if (n := words.whole(c.text)) is None or "+" in c.text[:1] else str(n) for c in cells)
        text = " ".join(words.tidy(", ".join(plain)).split()).strip(", ")
        return cls(cells, line, text, typed.strip() or text)

    def cell(self, column: int | None) -> Cell:
        return self.cells[column] if column is not None and column < len(self.cells) else Cell("", self.line)

    @property
    def numbers(self) -> list[int]:
        return [number for cell in self.cells if (number := words.whole(cell.text)) is not None]


def text_rows(text: str) -> list[Row]:
    text = _REMARK.sub(_without_remark, text)
    lines, rows, line = text.split("\n"), [], 1
    if (separator := _separator(text)) is None:
        return [_spaced(typed, number) for number, typed in enumerate(lines, 1) if typed.strip()]
    reader = csv.reader((typed + "\n" for typed in lines), delimiter=separator, skipinitialspace=True)
    try:
        for texts in reader:
            if any(re.search(rf"\n.*\d *[{separator}] *\d", text) for text in texts):
                raise GameError("a quotation mark is not closed", "Close it, or remove it.", line=line)
            rows.append(_row(texts, line, lines[line - 1]))
            line = reader.line_num + 1
    except csv.Error as error:
        raise GameError(f"this is not a table ({error})", "Check its quotation marks.", line=line) from None
    return [row for row in rows if row.text]


def _row(values: Iterable[object], line: int, typed: str = "") -> Row:
    texts = (str(value).replace("\n", " ").strip() for value in values)
    return Row.of((Cell(text, line, column) for column, text in enumerate(texts)), line, typed)


def _without_remark(found: re.Match[str]) -> str:
    if found["line"] is not None and not words.has_digit(found["line"]):
        return found["line"]  # it may be a heading
    return "" if found["line"] or found["trailing"] else found[0]


def _separator(text: str) -> str | None:
    """A separator stands beside a number. A comma in a title or in a name mostly does not."""
    lines = QUOTED.sub(lambda found: "0" if words.has_digit(found[0]) else "x", text).split("\n")
    beside = {mark: re.compile(rf"\d[ ']*[{mark}]|[{mark}][ ']*\d") for mark in "\t;|,\uff0c"}
    counts = {mark: sum(bool(pattern.search(line)) for line in lines) for mark, pattern in beside.items()}
    best = max(counts, key=lambda mark: counts[mark] * (1 if mark == "," else 2))
    spaced = sum(bool(re.search(r"\d +\d", line)) and best not in line for line in lines)
    return best if counts[best] > spaced else None


def _spaced(typed: str, line: int) -> Row:
    text = typed.expandtabs()
    pattern = r'"[^"]*"|\S+' if words.has_digit(text) or "  " not in text.strip() else r"\S+(?: \S+)*"
    found = (piece for piece in re.finditer(pattern, text) if not re.fullmatch(words.ARROW, piece[0]))
    cells = tuple(Cell(piece[0].strip('"'), line, piece.start()) for piece in found)
    return Row(cells, line, " ".join(words.tidy(text).split()), typed.strip(), spaced=True)


def sheets(data: bytes) -> dict[str, tuple[list[Row], list[str]]]:
    """Each visible sheet's rows, and what is wrong with those of its cells that have no value."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    try:
        faults = _survey(zipfile.ZipFile(io.BytesIO(data))) if data.startswith(b"PK") else {}
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        shown = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        grids = {name: book.get_sheet_by_name(name).to_python(skip_empty_area=False) for name in shown}
    except (BoardOddsError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in the Rust reader is no Exception
        remedy = "Save it again as .xlsx without a password, or as CSV."
        raise GameError(f"this is not a workbook that can be read ({error})", remedy) from None
    rows = {name: map(_row, grid, range(1, len(grid) + 1)) for name, grid in grids.items()}
    return {name: ([row for row in rows[name] if row.text], faults.get(name, [])) for name in shown}


def _survey(archive: zipfile.ZipFile) -> dict[str, list[str]]:
    """The reader shows errors as blanks, and fills in every cell up to the farthest value."""
    too_large = LimitError("the workbook is too large", "Copy the board's cells to a new one.")
    if sum(entry.file_size for entry in archive.infolist()) > 10 * limits.FILE_BYTES:
        raise too_large
    if "xl/workbook.xml" not in archive.namelist():
        return {}
    links = ElementTree.parse(archive.open("xl/_rels/workbook.xml.rels")).getroot()
    paths = {link.get("Id"): "xl/" + link.get("Target", "").removeprefix("/xl/") for link in links}
    faults: dict[str, list[str]] = {}
    area = 0
    for sheet in ElementTree.parse(archive.open("xl/workbook.xml")).iterfind(".//{*}sheet"):
        link = next(value for key, value in sheet.items() if key.endswith("}id"))
        found, width, height = faults.setdefault(sheet.get("name", ""), []), 0, 0
        for cell in ElementTree.parse(archive.open(paths[link])).iterfind(".//{*}c"):
            address, value = cell.get("r", "a cell"), cell.findtext("{*}v")
            if cell.get("t") == "e":
                found.append(f"{address} holds the error {value}")
            elif cell.find("{*}f") is not None and not value and (value is None or cell.get("t") != "str"):
                found.append(f"{address} holds a formula with no saved value")
            if len(cell) and (place := re.match(r"([A-Z]{1,8})([0-9]{1,12})", address.upper())):
                column = sum((ord(letter) - 64) * 26**n for n, letter in enumerate(reversed(place[1])))
                width, height = max(width, column), max(height, int(place[2]))
        if (area := area + width * height) > limits.WORKBOOK_CELLS:
            raise too_large
    return faults
