"""A table under a header: which columns hold a jump's ends, and the jumps in its rows."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from boardodds.errors import GameError, listing, quote
from boardodds.importers import words
from boardodds.importers.cells import Row
from boardodds.importers.draft import Cell, Draft, Pair, in_order, square_in

_MOST_COLUMNS = 200
_PLAIN_TYPES = {"normal", "plain", "regular", "empty", "blank", "start", "finish", "end", "goal", "jump"}
_ORDER = re.compile(rf"(\D*?(?:\bto|\bgoto|{words.ARROW})\D*?)(\d+)[.!]?", re.IGNORECASE)


@dataclass(frozen=True)
class Ends:
    """Two columns that hold jumps."""

    first: int
    second: int
    role: str  # of the second: to, bottom, by or move
    kind: str | None
    implied: str | None = None  # the kind, if nothing else gives it
    type: int | None = None  # the column that gives each row's kind


@dataclass(frozen=True)
class Header:
    row: Row
    ends: tuple[Ends, ...]
    name: int | None
    by_square: bool  # a square may be listed without a jump


def header_of(row: Row, above: Row | None = None) -> Header | None:
    """The row as a header. The row `above` may name the kinds of lists that stand side by side."""
    if any(words.whole(cell.text) is not None for cell in row.cells):
        return None
    while row.cells and not row.cells[-1].text:
        row = row._replace(cells=row.cells[:-1])
    if len(row.cells) > _MOST_COLUMNS:
        return None
    row = _phrases(row) if row.spaced else row
    texts = [cell.text for cell in row.cells]
    roles = _roles(texts)
    named = _named_kinds(row, above)
    # A kind that is named holds for the columns to its right.
    kinds = [next(filter(None, named[n::-1]), None) for n in range(len(named))]

    def having(*wanted: str) -> list[int]:
        return next(
            (found for role in wanted if (found := [n for n, r in enumerate(roles) if r == role])), []
        )

    lists = [(having("top"), having("bottom"))] if having("top") and having("bottom") else []
    firsts = having("from") if lists else having("from", "square", "index")
    seconds = having("to") if lists else having("to", "by", "move")
    lists += [(firsts, seconds)] if firsts and seconds else []
    ends = []
    for firsts, seconds in lists:
        if (
            len(firsts) == 1
            and not kinds[firsts[0]]
            and len({kinds[n] for n in seconds} - {None}) == len(seconds)
        ):
            firsts = firsts * len(seconds)  # square, ladder to, snake to
        if len(firsts) != len(seconds) or not _apart(firsts, seconds, kinds):
            if row.spaced:
                return None
            rivals = listing(quote(texts[n]) for n in sorted({*firsts, *seconds}))
            cause = f"it is not clear which of the columns {rivals} belong together"
            raise GameError(cause, "Head one column `from` and one `to`.", line=row.line)
        for first, second in zip(firsts, seconds, strict=True):
            implied = words.implied_kind(f"{texts[first]} {texts[second]}")
            kind = named[second] or named[first] or kinds[second]
            ends.append(Ends(first, second, str(roles[second]), kind, implied))
    if not ends:
        return None
    types = having("type")
    types = types if len(types) == len(ends) else []
    typed = [replace(pair, type=column) for pair, column in zip(ends, types, strict=False)]
    name = having("name")[0] if having("name") and len({pair.first for pair in ends}) == 1 else None
    return Header(row, tuple(typed or ends), name, roles[ends[0].first] in ("square", "index"))


def _apart(firsts: list[int], seconds: list[int], kinds: list[str | None]) -> bool:
    """Whether several pairs of columns are separate lists, and not two accounts of one."""
    spans = sorted(sorted(pair) for pair in zip(firsts, seconds, strict=True))
    in_turn = all(left[1] < right[0] for left, right in pairwise(spans))
    return in_turn or len({kinds[n] for n in seconds}) == len(seconds)


def _phrases(row: Row) -> Row:
    """Join the words of one heading, such as `go to`, where single spaces part the headings too."""
    cells: list[Cell] = []
    for cell in row.cells:
        last = cells[-1] if cells else None
        touches = last is not None and cell.start == last.start + len(last.text) + 1
        if last and touches and words.all_known(last.text) and words.role_of(last.text) in (None, "move"):
            cells[-1] = last._replace(text=f"{last.text} {cell.text}")
        else:
            cells.append(cell)
    return row._replace(cells=tuple(cells))


def _roles(texts: list[str]) -> list[str | None]:
    roles = [words.role_of(text) for text in texts]
    bare = [n for n, text in enumerate(texts) if roles[n] is None and words.kind_of(text)]
    unknown = [n for n, text in enumerate(texts) if roles[n] is None and words.words_of(text)]
    has_first, has_second = {"from", "square"} & set(roles), "to" in roles
    if bool(has_first) != has_second and not {"top", "bottom"} <= set(roles):
        lone = [n for n, role in enumerate(roles) if role in ("top", "bottom")]
        if "from" in roles and "square" in roles[roles.index("from") :]:
            lone = [roles.index("square", roles.index("from"))]  # start, landing square
        guess = unknown if len(unknown) == 1 and not {"by", "move", "index"} & set(roles) else []
        either = [n for n, text in enumerate(texts) if len(words.kinds_in(text)) == 2 and roles[n] == "type"]
        for n in lone or bare or either or guess:
            roles[n] = "from" if has_second else "to"
    return roles


def _named_kinds(row: Row, above: Row | None) -> list[str | None]:
    """The kind that each column's heading names, or the row above it."""
    over: dict[int, str | None] = {}
    if above and len(words.kinds_in(above.text)) == 2:
        named = [(n, kind) for n, cell in enumerate(above.cells) if (kind := words.kind_of(cell.text))]
        if len(named) == 2 and not (row.spaced and len(above.cells) > 2):
            side_by_side = row.spaced or named[1][0] == named[0][0] + 1
            over = {0: named[0][1], len(row.cells) // 2: named[1][1]} if side_by_side else dict(named)
            over = over if len(row.cells) >= 4 else {}
    return [words.kind_of(cell.text) or over.get(n) for n, cell in enumerate(row.cells)]


def aligned(header: Header, row: Row) -> Row | None:
    """A spaced row with a cell for each heading, if it is clear where each belongs."""
    headings = header.row.cells
    if len(row.cells) == len(headings) or (len(row.cells) == 1 and header.by_square):
        return row
    if not any(b.start > a.start + len(a.text) + 1 for a, b in pairwise(headings)):
        return None
    texts = [""] * len(headings)
    for cell in row.cells:
        end = cell.start + len(cell.text)
        under = [n for n, h in enumerate(headings) if h.start < end and cell.start < h.start + len(h.text)]
        if words.has_digit(cell.text) and len(under) != 1:
            return None
        column = max((n for n, h in enumerate(headings) if h.start <= cell.start), default=0)
        column = under[0] if words.has_digit(cell.text) else column
        texts[column] = f"{texts[column]} {cell.text}".strip()
    return row._replace(cells=tuple(Cell(text, row.line) for text in texts))


def read_table(draft: Draft, header: Header, rows: Sequence[tuple[Row, str | None]]) -> None:
    """`rows` come with the kind of the section that they stand in."""
    used = {header.name} | {n for ends in header.ends for n in (ends.first, ends.second, ends.type)}
    for row, _ in rows:
        if extra := [
            cell for cell in row.cells[len(header.row.cells) :] if words.whole(cell.text) is not None
        ]:
            cause = f"{quote(extra[0].text)} stands in a column that has no heading"
            raise GameError(cause, "Give the column a heading, or remove the cell.", line=row.line)
    for n, heading in enumerate(header.row.cells):
        texts = {row.cell(n).text for row, _ in rows} - {""}
        if n not in used and not all(map(words.kind_of, texts)):
            draft.unread.append(f"the column {quote(heading.text)}" if heading.text else f"column {n + 1}")
    for ends in header.ends:
        _Listing(draft, header, ends, rows).read()


class _Listing:
    """The jumps in one pair of columns."""

    def __init__(self, draft: Draft, header: Header, ends: Ends, rows: Sequence[tuple[Row, str | None]]):
        self.draft, self.header, self.ends = draft, header, ends
        self.rows = [
            (row, kind)
            for row, kind in rows
            if not (words.is_blank(row.cell(ends.first).text) and words.is_blank(row.cell(ends.second).text))
        ]
        self.squares = [self.square(row.cell(ends.first)) for row, _ in self.rows]
        listed, texts = sorted(self.squares), [row.cell(ends.second).text for row, _ in self.rows]
        self.complete = (
            len(listed) > 3 and listed[0] in (0, 1) and listed == list(range(listed[0], listed[-1] + 1))
        )
        numbers = [words.in_column(text) for text in texts]
        # Where most rows say 0 or -1, that is how this table says "no jump".
        self.fillers = {n for n in (0, -1) if self.complete and 2 * numbers.count(n) > len(numbers)}
        signed = any(
            re.match(r"[-+]\d", t) and n not in self.fillers for t, n in zip(texts, numbers, strict=True)
        )
        self.relative = ends.role == "by" or (ends.role == "move" and signed)
        idle = [n is None or n == s or n in self.fillers for n, s in zip(numbers, self.squares, strict=True)]
        self.complete &= any(idle)
        if ends.role == "move" and not signed and any(numbers):
            heading = quote(header.row.cells[ends.second].text)
            draft.assumptions.append(
                f"the column {heading} holds the square that a jump leads to, not its length"
            )

    def square(self, cell: Cell) -> int:
        if words.is_blank(cell.text):
            raise GameError("a jump has only one of its two squares", "Fill in the other.", line=cell.line)
        return square_in(cell)

    def read(self) -> None:
        seen: dict[int, int] = {}
        for (row, section), square in zip(self.rows, self.squares, strict=True):
            if self.header.by_square and square in seen:
                cause = f"square {square} is used twice, here and on line {seen[square]}"
                raise GameError(cause, "Keep one row for it.", line=row.line)
            seen[square] = row.line
            if not words.is_blank((name := row.cell(self.header.name)).text):
                self.draft.names[square] = name
            self.jump(row, square, section)
        if self.complete:
            self.draft.last_row = max(self.squares)

    def own_kind(self, row: Row) -> str | None:
        if self.ends.type is not None:
            text = row.cell(self.ends.type).text
            if not (words.type_of(text) or words.is_blank(text) or text.lower() in _PLAIN_TYPES):
                self.draft.unread.append(f"the type {quote(text)}")
            return words.type_of(text)
        if len(self.header.ends) > 1 or self.complete or self.header.by_square:
            return None
        kinds = {words.kind_of(cell.text) for cell in row.cells if len(words.words_of(cell.text)) == 1}
        return next(iter(kinds - {None})) if len(kinds - {None}) == 1 else None

    def jump(self, row: Row, square: int, section: str | None) -> None:
        ends, cell, own = self.ends, row.cell(self.ends.second), self.own_kind(row)
        kind, relative = own or ends.kind or section or ends.implied, self.relative
        if order := _ORDER.fullmatch(cell.text):  # "ladder to 22"
            cell, kind, relative = cell._replace(text=order[2]), words.kind_of(order[1]) or kind, False
        may_be_idle = (self.complete or self.header.by_square) and not own
        if may_be_idle and words.is_blank(cell.text):
            return
        end = self.square(cell)
        if end in self.fillers and not own:
            return
        if relative:
            end = square + (-end if kind == words.SNAKE and cell.text[0] not in "+-" else end)
        elif cell.text.startswith("+"):
            cause = f"{quote(cell.text)} may be a square or a distance"
            raise GameError(cause, "Drop the sign, or head a column of distances `by`.", line=cell.line)
        if not (end == square and may_be_idle):
            role = "top" if ends.role == "bottom" else "from"
            self.draft.pairs.append(
                Pair(*in_order(square, end, role, kind, row.line), kind, row.cell(ends.first).line)
            )
