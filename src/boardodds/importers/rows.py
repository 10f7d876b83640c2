"""Rows from top to bottom: titles, headings, headers, counts and the jumps under them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import groupby
from math import isqrt

from boardodds.errors import GameError, listing, quote
from boardodds.importers import sentences, tables, words
from boardodds.importers.cells import Row
from boardodds.importers.draft import Cell, Draft, Pair

_FACT = re.compile(r"([^\d:=,]{1,40}?)[ :=,]+(\d[\d. x×]{0,20}|[A-Za-z]+)(?: squares)?")
_RANGE = re.compile(r"(?i)squares:? [01] ?(?:to|-|\.\.) ?(\d+)|(\d+) squares|(\d+ ?[x×] ?\d+)(?: board)?")
_TOTAL = re.compile(r"\W*(?:grand )?(?:totals?|sum|count|average)\b", re.IGNORECASE)
_FAILED = re.compile(r"#[A-Z/0]+[!?]|-?inf(inity)?", re.IGNORECASE)  # what a formula leaves
_NUMERIC = re.compile(r"^[\W\d]*\d[\W\d]*$|[(\[]\d+$")  # a cell that is no remark
_REMEDY = "Write a jump as `3 -> 22`, or begin a remark with #."


def read_rows(draft: Draft, rows: Sequence[Row], kind: str | None = None, titles: bool = True) -> None:
    """Without `titles`, every row with a number must hold a jump."""
    draft.owe(cell for row in rows for cell in row.cells if titles)
    reader = _Reader(draft, kind, titles)
    rows = _upright(_without_count_line(draft, rows) if titles else rows)
    headers = [_header(rows, n) for n in range(len(rows))]
    if not any(headers) and (implied := _implied_header(rows)):
        reader.begin_table(implied)
    first_header = next((n for n, header in enumerate(headers) if header), 0)
    for n, (row, header) in enumerate(zip(rows, headers, strict=True)):
        if header:
            reader.begin_table(header)
        else:
            reader.read(row, n < first_header)
    reader.begin_table(None)
    reader.check_counts()
    lines = [header.row.line for header in headers if header]
    if len(lines) > 1 and not all(pair.kind for pair in draft.pairs):
        draft.assumptions.append(f"the tables on lines {listing(lines)} make one board")


def _without_count_line(draft: Draft, rows: Sequence[Row]) -> Sequence[Row]:
    """A first line such as `2,3` or `30 5` may give the numbers of jumps, perhaps after the board's size."""
    if len(rows) < 3 or not re.fullmatch(r"\d{1,9}(,? \d{1,9}){1,2}", (first := rows[0]).text):
        return rows
    counts = [int(number) for number in re.findall(r"\d+", first.text)]
    squares = [int(number) for row in rows[1:] for number in re.findall(r"\d{1,9}", row.text)]
    ways = [foot < end for foot, end in zip(squares[::2], squares[1::2], strict=False)]
    is_round = counts[0] % 10 == 0 or isqrt(counts[0]) ** 2 == counts[0]
    size = counts.pop(0) if is_round and counts[0] >= max(squares, default=0) else None
    if sorted(counts) not in ([len(ways)], sorted(len(list(run)) for _, run in groupby(ways))):
        return rows
    if size:
        draft.facts["size"] = size
    what = "gives the board's size and counts the jumps" if size else "counts the jumps"
    draft.assumptions.append(f"{quote(first.typed)} on line {first.line} {what}; if it is a jump, use `->`")
    draft.use(first.cells)
    return rows[1:]


def _header(rows: Sequence[Row], n: int) -> tables.Header | None:
    """A header has numbers under it, perhaps after a rule, a line of units or a heading."""
    if words.has_digit(rows[n].text) and (rows[n].spaced or re.search(r"(?<!\w)\d", rows[n].text)):
        return None
    near = rows[n : n + 4]
    headed = [row for row in near if sum(words.role_of(cell.text) is not None for cell in row.cells) > 1]
    if below := next((row for row in near[1:] if row.numbers or row in headed), None):
        heads = bool(below.numbers)  # or else that is the header, and this a title
    else:
        heads = len(near) > 1 and rows[n] in headed
    return tables.header_of(rows[n], rows[n - 1] if n else None) if heads else None


def _implied_header(rows: Sequence[Row]) -> tables.Header | None:
    """Rows that count 1, 2, 3, … with at most one more number each are a row for each square."""
    listed = [row for row in rows if row.cells and words.whole(row.cells[0].text) is not None]
    squares = [words.whole(row.cells[0].text) for row in listed]
    if len(squares) < 8 or squares not in (list(range(len(squares))), list(range(1, len(squares) + 1))):
        return None
    numbered = {n for row in listed for n, cell in enumerate(row.cells) if n and words.has_digit(cell.text)}
    if len(numbered) != 1:
        return None
    texts = ["square", *[""] * (numbered.pop() - 1), "to"]
    return tables.header_of(Row.of([Cell(text, listed[0].line) for text in texts], listed[0].line))


def _upright(rows: Sequence[Row]) -> Sequence[Row]:
    """Turn a table whose headings run down its first column."""
    sideways = [row for row in rows if len(row.cells) > 2 and words.role_of(row.cells[0].text)]
    roles = [words.role_of(row.cells[0].text) for row in sideways if row.numbers]
    if not ({"to", "bottom"} & set(roles) and {"from", "square", "top"} & set(roles)):
        return rows
    width = max(len(row.cells) for row in sideways)
    turned = [Row.of([row.cell(n) for row in sideways], sideways[0].line) for n in range(width)]
    lines = {row.line for row in sideways}
    return [*(row for row in rows if row.line not in lines), *(row for row in turned if row.text)]


@dataclass
class _Count:
    """A number alone on its line, and what follows it."""

    number: int
    line: int
    pairs: list[Pair] = field(default_factory=list)
    remarks: int = 0


class _Reader:
    def __init__(self, draft: Draft, kind: str | None, titles: bool) -> None:
        self.draft, self.kind, self.titles = draft, kind, titles
        self.first: str | None = None  # what a heading calls each pair's first number
        self.sides: list[tuple[int, str]] = []  # where lists that stand side by side begin
        self.header: tables.Header | None = None
        self.body: list[tuple[Row, str | None]] = []
        self.counts: list[_Count] = []
        self.began = False
        self.unknown_header: Row | None = None
        self.doubted: Row | None = None  # a row after a jump, which is a footer unless more jumps follow

    def begin_table(self, header: tables.Header | None) -> None:
        if self.header:
            tables.read_table(self.draft, self.header, self.body)
        if self.body and self.body[-1][1] == self.kind:
            self.kind = None  # that heading was the last table's
        self.header, self.body, self.sides, self.doubted = header, [], [], None

    def read(self, row: Row, above_header: bool) -> None:
        if self.states_a_fact(row):
            self.draft.use(row.cells)
        elif not words.has_digit(row.text):
            self.read_words(row)
        elif _TOTAL.match(row.text) and self.titles:
            self.draft.skip(f"line {row.line} ({quote(row.typed)})", row.cells)
        elif self.header and (placed := self.placed(self.header, row)):
            self.found()
            self.body.append((placed, self.kind))
        elif self.titles and (number := words.whole(row.text)) is not None and not self.header:
            self.counts.append(_Count(number, row.line))
            self.draft.use(row.cells)
        elif self.sides:
            stops = [start for start, _ in self.sides[1:]] + [len(row.cells)]
            for (start, kind), stop in zip(self.sides, stops, strict=True):
                if words.has_digit((side := Row.of(row.cells[start:stop], row.line)).text):
                    self.read_sentence(side, kind, above_header)
        else:
            self.read_sentence(row, self.kind, above_header)

    def states_a_fact(self, row: Row) -> bool:
        if found := _RANGE.fullmatch(row.text):
            return self.draft.state("size", found[found.lastindex or 1], row.line)
        found = _FACT.fullmatch(row.text)
        return bool(found and self.draft.state(found[1], found[2], row.line))

    def placed(self, header: tables.Header, row: Row) -> Row | None:
        """The row as one of the table's, unless it is a heading or a footer."""
        if not row.numbers and (row.spaced or sum(bool(cell.text) for cell in row.cells) == 1):
            return None
        if not row.spaced:
            return row
        if all(words.whole(row.cells[n].text) is None for n in (0, -1)) and not words.kind_of(row.text):
            return None
        ends = header.ends[0]
        reads_as_sentence = len(header.ends) == 1 and ends.role == "to" and ends.first < ends.second
        if (placed := tables.aligned(header, row)) is None and not reads_as_sentence:
            cause = f"{quote(row.typed)} does not line up with the headings"
            raise GameError(cause, "Part the columns with commas or tabs.", line=row.line)
        return placed

    def read_words(self, row: Row) -> None:
        for ends in self.header.ends if self.header and not row.spaced else ():
            texts = [row.cell(ends.first).text, row.cell(ends.second).text]
            is_entry = all(words.words_of(text) and not words.is_blank(text) for text in texts)
            if is_entry and (self.body or words.kind_of(row.cell(ends.type).text)):
                self.draft.square(row.cell(ends.first))  # which refuses it
        if self.counts:
            self.counts[-1].remarks += 1
        named = [(n, kind) for n, cell in enumerate(row.cells) if (kind := words.kind_of(cell.text))]
        if len(named) > 1 and not row.spaced and all(words.all_known(cell.text) for cell in row.cells):
            self.begin_table(None)
            self.sides = [(0, named[0][1]), *named[1:]]
        else:
            self.read_heading(row.text)
            is_first = not (self.header or self.began)
            if is_first and len(row.cells) > 1 and not (row.spaced or words.kinds_in(row.text)):
                self.unknown_header = row if all(cell.text for cell in row.cells) else None

    def read_heading(self, text: str) -> None:
        if words.kinds_in(text) and (words.is_plural(text) or words.all_known(text)):
            self.kind, self.first, self.sides, self.doubted = words.kind_of(text), None, [], None
        ends = [role for role in words.roles_in(text) if role in ("from", "to", "top", "bottom")]
        if len(ends) > 1 and words.all_known(text):
            self.first = ends[1] if ends[0] == "from" and ends[1] in ("top", "bottom") else ends[0]
            self.kind = self.kind or words.implied_kind(text)

    def read_sentence(self, row: Row, kind: str | None, above_header: bool) -> None:
        numbers, before = len(row.numbers), len(self.draft.pairs)
        sure = not self.titles or (numbers > 1 and not row.spaced and not above_header)
        if sure and numbers == 2:
            row = self.without_remarks(row)
        if not sentences.read_jumps(self.draft, row, kind, self.first, sure):
            self.pass_over(row, above_header)
            return
        if self.unknown_header and not (self.began or self.first):
            self.draft.assumptions.append(f"the columns {quote(self.unknown_header.typed)} mean from and to")
        self.found()
        if self.counts:
            self.counts[-1].pairs += self.draft.pairs[before:]
        if words.is_plural(row.text):
            self.kind = self.draft.pairs[-1].kind

    def without_remarks(self, row: Row) -> Row:
        """A row's two numbers and its kind, if its other cells are only remarks."""
        others = [cell.text for cell in row.cells if words.whole(cell.text) is None]
        for text in others:
            if (text and words.all_known(text) and not words.type_of(text)) or _NUMERIC.search(text):
                return row
        kinds = [Cell(kind, row.line) for kind in map(words.type_of, others) if kind]
        return Row.of([*kinds, *(cell for cell in row.cells if cell.text not in others)], row.line, row.typed)

    def pass_over(self, row: Row, above_header: bool) -> None:
        texts = [cell.text for cell in row.cells if cell.text]
        has_gap = not row.spaced and any(words.is_blank(text) or _FAILED.fullmatch(text) for text in texts)
        if (has_gap or sentences.might_be_a_jump(row.text)) and not above_header:
            raise GameError(f"{quote(row.typed)} may be a jump or a title", _REMEDY, line=row.line)
        if self.began and not self.doubted:
            self.doubted = row
        self.read_heading(row.text)
        if words.kind_of(row.text) and words.all_known(row.text) and len(re.findall(r"\d+", row.text)) == 1:
            self.draft.use(row.cells)  # a heading with its count
        else:
            self.draft.skip(f"line {row.line} ({quote(row.typed)})", row.cells)

    def found(self) -> None:
        if row := self.doubted:
            cause = f"{quote(row.typed)} stands among the jumps, but is not one"
            raise GameError(cause, _REMEDY, line=row.line)
        self.began = True

    def check_counts(self) -> None:
        """A lone number counts the pairs below it. The first may count boards, and the last players."""
        counts, pairs = self.counts, self.draft.pairs
        if counts and pairs and (lead := counts[0]).number != len(lead.pairs) and lead.line < pairs[0].line:
            if lead.number == 1 and not lead.pairs:
                del counts[0]
            elif lead.number >= max(max(pair[:2]) for pair in pairs) and "size" not in self.draft.facts:
                self.draft.facts["size"] = counts.pop(0).number
                self.draft.assumptions.append(f"the {lead.number} on line {lead.line} is the board's size")
        if len(counts) > 1 and not counts[-1].pairs and counts[-1].number == counts[-1].remarks > 0:
            self.draft.unread.append(f"{quote(counts[-1].number)} on line {counts.pop().line}")
        for count in counts:
            if count.number != len(count.pairs):
                cause = f"{count.number} stands alone, but the jumps that follow it number {len(count.pairs)}"
                raise GameError(cause, "Correct the count, or give the jump's other square.", line=count.line)
        if len(counts) == 2 and all(count.pairs and not count.pairs[0].kind for count in counts):
            self.check_two_lists(counts)

    def check_two_lists(self, counts: list[_Count]) -> None:
        """Two counted lists are the ladders and the snakes, in either order."""
        rising = [sum(pair.end > pair.foot for pair in count.pairs) / len(count.pairs) for count in counts]
        if rising[0] == rising[1]:
            cause = "it is not clear which list holds the ladders and which the snakes"
            raise GameError(cause, "Head them `ladders` and `snakes`.", line=counts[1].line)
        ladders = set(counts[rising.index(max(rising))].pairs)
        kinds = {p: words.LADDER if p in ladders else words.SNAKE for count in counts for p in count.pairs}
        self.draft.pairs = [pair._replace(kind=kinds.get(pair, pair.kind)) for pair in self.draft.pairs]
