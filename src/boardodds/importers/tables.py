"""A table under a header: which columns hold a jump's ends, and the jumps in its rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from boardodds.errors import GameError, listing, quote
from boardodds.importers import words
from boardodds.importers.cells import Row
from boardodds.importers.draft import Cell, Draft

_PLAIN_TYPES = {"normal", "plain", "regular", "empty", "blank", "start", "finish", "end", "goal", "jump"}
_ORDER = re.compile(rf"(\D*?(?:\bto|\bgoto|{words.ARROW})\D*?)(\d+)[.!]?", re.IGNORECASE)


class Ends(NamedTuple):
    """Two columns that hold jumps."""

    first: int
    second: int
    role: str  # of the second: to, bottom, by or move
    kind: str | None
    implied: str | None = None  # the kind, if nothing else gives it
    type: int | None = None  # the column that gives each row's kind


class Header(NamedTuple):
    row: Row
    ends: tuple[Ends, ...]
    name: int | None
    by_square: bool  # a square may be listed without a jump


def header_of(row: Row, above: Row | None = None) -> Header | None:
    """The row as a header. The row `above` may name the kinds of lists that stand side by side."""
    while row.cells and not row.cells[-1].text:
        row = row._replace(cells=row.cells[:-1])
    if row.numbers or len(row.cells) > 200:
        return None
    row = _phrases(row) if row.spaced else row
    texts = [cell.text for cell in row.cells]
    roles = _roles(texts)
    named = _named_kinds(row, above)
    # A kind that is named holds for the columns to its right.
    kinds = [next(filter(None, named[n::-1]), None) for n in range(len(named))]

    def having(*wanted: str) -> list[int]:
        best = next((role for role in wanted if role in roles), "")
        return [n for n, role in enumerate(roles) if role == best]

    lists = [(having("top"), having("bottom"))] if having("top") and having("bottom") else []
    firsts = having("from") if lists else having("from", "square", "index")
    seconds = having("to") if lists else having("to", "by", "move")
    lists += [(firsts, seconds)] if firsts and seconds else []
    ends = []
    for firsts, seconds in lists:
        one_each = len({kinds[n] for n in seconds} - {None}) == len(seconds)
        if len(firsts) == 1 and not kinds[firsts[0]] and one_each:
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
        if not row.spaced and {"price", "cost", "rent"} & {text.lower() for text in texts}:
            remedy = "Write them in the game file, under `economy`."
            raise GameError("this is a table of deeds, which are not imported", remedy, line=row.line)
        return None
    if len(types := having("type")) == len(ends):
        ends = [pair._replace(type=column) for pair, column in zip(ends, types, strict=True)]
    name = having("name")[0] if having("name") and len({pair.first for pair in ends}) == 1 else None
    return Header(row, tuple(ends), name, roles[ends[0].first] in ("square", "index"))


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
            cells[-1] = Cell(f"{last.text} {cell.text}", last.line, last.start)
        else:
            cells.append(cell)
    return row._replace(cells=tuple(cells))


def _roles(texts: list[str]) -> list[str | None]:
    roles = [words.role_of(text) for text in texts]
    if roles.count("to") == 2:  # beside a destination, `next` only links the squares
        roles = ["other" if "next" in words.words_of(t) else r for t, r in zip(texts, roles, strict=True)]
    bare = [n for n, text in enumerate(texts) if roles[n] is None and words.kind_of(text)]
    unknown = [n for n, text in enumerate(texts) if roles[n] is None and words.words_of(text)]
    has_second = "to" in roles
    has_first = bool({"from", "square"} & set(roles) or ("index" in roles and bare and not has_second))
    if has_first != has_second and not {"top", "bottom"} <= set(roles):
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
    if above and len(words.kinds_in(above.text)) == 2 and len(row.cells) >= 4:
        named = [(n, kind) for n, cell in enumerate(above.cells) if (kind := words.kind_of(cell.text))]
        if len(named) == 2 and not (row.spaced and len(above.cells) > 2):
            side_by_side = row.spaced or named[1][0] == named[0][0] + 1
            over = {0: named[0][1], len(row.cells) // 2: named[1][1]} if side_by_side else dict(named)
    return [words.kind_of(cell.text) or over.get(n) for n, cell in enumerate(row.cells)]


def aligned(header: Header, row: Row) -> Row | None:
    """A spaced row with a cell for each heading, if it is clear where each belongs."""
    headings = header.row.cells
    if len(row.cells) == len(headings) or (len(row.cells) == 1 and header.by_square):
        return row
    if not any(b.start > a.start + len(a.text) + 1 for a, b in pairwise(headings)):
        return None
    cells = [Cell("", row.line) for _ in headings]
    for cell in row.cells:
        end = cell.start + len(cell.text)
        under = [n for n, h in enumerate(headings) if h.start < end and cell.start < h.start + len(h.text)]
        if not words.has_digit(cell.text):
            under = [max((n for n, h in enumerate(headings) if h.start <= cell.start), default=0)]
        if len(under) != 1:
            return None
        start = cell.start if words.has_digit(cell.text) else cells[under[0]].start
        cells[under[0]] = Cell(f"{cells[under[0]].text} {cell.text}".strip(), row.line, start)
    return row._replace(cells=tuple(cells))


def read_table(draft: Draft, header: Header, rows: Sequence[tuple[Row, str | None]]) -> None:
    """`rows` come with the kind of the section that they stand in."""
    headings, all_ends = list(header.row.cells), list(header.ends)
    for row, _ in rows:
        if extra := Row.of(row.cells[len(headings) :], row.line).numbers:
            cause = f"{quote(extra[0])} stands in a column that has no heading"
            raise GameError(cause, "Give the column a heading, or remove the cell.", line=row.line)
    linked = [_read_columns(draft, header, ends, rows) for ends in header.ends]
    if linked[0]:
        link = headings[header.ends[0].second]
        draft.assumptions.append(f"where {quote(link.text)} gives the following square, that is no jump")
        other = header_of(Row.of((Cell("", c.line) if c is link else c for c in headings), link.line))
        for ends in other.ends if other else ():
            if ends.kind or words.role_of(headings[ends.second].text) in ("by", "move"):
                _read_columns(draft, header, ends, rows)
                all_ends.append(ends)
    used = {header.name} | {n for ends in all_ends for n in (ends.first, ends.second, ends.type)}
    for n, heading in enumerate(headings):
        cells = [row.cell(n) for row, _ in rows if row.cell(n).text]
        if n not in used and not all(words.kind_of(cell.text) for cell in cells):
            draft.skip(f"the column {quote(heading.text)}" if heading.text else f"column {n + 1}", cells)


def _read_columns(draft: Draft, header: Header, ends: Ends, rows: Sequence[tuple[Row, str | None]]) -> bool:
    """Read the jumps in one pair of columns, and say whether they mostly link each square to the next."""
    rows = [row for row in rows if not all(words.is_blank(row[0].cell(n).text) for n in ends[:2])]
    squares = [draft.square(row.cell(ends.first)) for row, _ in rows]
    texts = [words.tidy(row.cell(ends.second).text) for row, _ in rows]
    numbers = [words.in_column(text) for text in texts]
    complete = len(rows) > 3 and sorted(squares) in (list(range(len(rows))), list(range(1, len(rows) + 1)))
    # Where most rows say 0 or -1, that is how this table says "no jump".
    fillers = {n for n in (0, -1) if complete and 2 * numbers.count(n) > len(numbers)}
    signed = any(re.match(r"[-+]\d", t) and n not in fillers for t, n in zip(texts, numbers, strict=True))
    relative = ends.role == "by" or (ends.role == "move" and signed)
    steps = [None if n is None or n in fillers else n - s for n, s in zip(numbers, squares, strict=True)]
    by_square, seen = complete or header.by_square, dict[int, int]()
    linked = by_square and not relative and 2 * steps.count(1) > len(rows) > 2
    complete &= linked or not all(steps)
    if ends.role == "move" and not signed and any(numbers):
        heading = quote(header.row.cells[ends.second].text)
        draft.assumptions.append(f"the column {heading} holds a jump's far end, not its length")
    if complete:
        draft.last_square = max(squares)
    by_square = complete or header.by_square
    for (row, section), square in zip(rows, squares, strict=True):
        if header.by_square and square in seen:
            cause = f"square {square} is used twice, here and on line {seen[square]}"
            raise GameError(cause, "Keep one row for it.", line=row.line)
        seen[square] = row.line
        if not words.is_blank((name := row.cell(header.name)).text):
            draft.names[square] = name
            draft.use([name])
        own = _own_kind(draft, row, ends, anywhere=len(header.ends) == 1 and not by_square)
        cell, kind = row.cell(ends.second), own or ends.kind or section or ends.implied
        if order := _ORDER.fullmatch(cell.text):  # "ladder to 22"
            cell, kind = Cell(order[2], cell.line, cell.start), words.kind_of(order[1]) or kind
        may_be_idle = by_square and not own
        end = None if may_be_idle and words.is_blank(cell.text) else draft.square(cell)
        if end is None or (end in fillers and not own):
            continue
        if relative and not order:
            end = square + (-abs(end) if kind == words.SNAKE and cell.text[0] != "+" else end)
        elif cell.text.startswith("+"):
            cause = f"{quote(cell.text)} may be a square or a distance"
            raise GameError(cause, "Drop the sign, or head a column of distances `by`.", line=cell.line)
        if not (may_be_idle and end == (square + 1 if linked else square)):
            draft.jump(square, end, "top" if ends.role == "bottom" else "from", kind, cell.line)
    return linked


def _own_kind(draft: Draft, row: Row, ends: Ends, anywhere: bool) -> str | None:
    """The kind in the row's `type` column, or else in any of its cells."""
    if ends.type is None:
        lone_words = (cell.text for cell in row.cells if anywhere and len(words.words_of(cell.text)) == 1)
        return words.kind_of(" ".join(lone_words))
    text = row.cell(ends.type).text
    if not (words.type_of(text) or words.is_blank(text) or text.lower() in _PLAIN_TYPES):
        draft.skip(f"the type {quote(text)}", [row.cell(ends.type)])
    return words.type_of(text)
