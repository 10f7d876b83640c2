"""Finding the jumps among a file's values. Each list becomes rows, and is read as a table is."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import NamedTuple

from boardodds.errors import GameError, quote
from boardodds.importers import tables, words
from boardodds.importers.cells import Row
from boardodds.importers.draft import Draft
from boardodds.importers.rows import read_rows
from boardodds.importers.source_code import Value


class _List(NamedTuple):
    """A value that may hold jumps."""

    path: tuple[str, ...]
    value: Value

    @property
    def kind(self) -> str | None:
        return next(filter(None, map(words.kind_of, reversed(self.path))), None)

    @property
    def board(self) -> tuple[str, ...]:
        """The path to the mapping that holds a board's lists."""
        return self.path[: next((n for n, name in enumerate(self.path) if words.kind_of(name)), -1)]

    @property
    def is_named(self) -> bool:
        is_grid = len(self.value.parts) > 3 and all(_width(row) > 3 for row in self.value.parts)
        is_board = self.kind or (words.names_jumps(self.path[-1]) and not is_grid)
        return bool(is_board) and not words.is_detail(self.path[-1])


def read_values(draft: Draft, values: list[Value]) -> None:
    found = list(_lists(draft, values, ()))
    named = [one for one in found if one.is_named]
    chosen = named or found
    # What shares a line with a list is owed too, and so is all of a file that names no list as the board.
    lines = {number.line for one in found for number in one.value.numbers}
    draft.owe(number for value in values for number in value.numbers if number.line in lines or not named)
    for path, value in (one for one in found if named and not one.is_named):
        draft.skip(f"{quote(path[-1] or value.text)} on line {value.line}", value.numbers)
    # One sign makes distances of them all, but -1 is how an array says "no jump".
    ends = (part.text for one in chosen for part in one.value.parts if not _is_word(part.key))
    if signed := any(re.fullmatch(r"\+\d+|-(?!1$)\d+", end) for end in ends):
        draft.assumptions.append("the numbers have signs, so they are distances and not squares")
    for one in chosen:
        if (one.board != chosen[0].board) if named else (one.path != chosen[0].path):
            first, second = (quote(".".join(filter(None, each.path))) for each in (chosen[0], one))
            cause = f"both {first} and {second} could be the board"
            raise GameError(cause, "Keep one, or call them `ladders` and `snakes`.", line=one.value.line)
        if one.value.key and not one.value.callee.istitle() and _width(one.value) == 2:
            draft.assumptions.append(f"{quote(one.value.text)} on line {one.value.line} is one jump")
        _read(draft, one.value, one.kind, "by" if signed else "to")


def _lists(draft: Draft, values: Sequence[Value], path: tuple[str, ...]) -> Iterator[_List]:
    columns = [v for v in values if v.key and _width(v) and not words.is_detail(v.name)]
    columns = [column for column in columns if words.role_of(column.name) or words.kind_of(column.name)]
    if len(columns) > 1 and _header(columns):
        yield _List((*path, "jumps"), _table(columns))
        values = [value for value in values if value not in columns]
    entries: dict[str, list[Value]] = {}  # given one at a time, by the name of their map
    for n, value in enumerate(values):
        if n and not (path or value.name) and value.form in "[(" and values[n - 1].line == value.line:
            value.key = values[n - 1].key  # Ladders: [2, 13], [6, 9]
        name = value.name if value.key or words.kind_of(value.name) else value.callee.rsplit(".", 1)[0]
        said = re.findall(r"\w+", name + " " + value.text.partition("\n")[0])
        if any(map(words.names_jumps, said)) or words.has_digit(name[:1] or value.text[:1]):
            draft.owe(number for number in value.numbers if value.key or number.line == value.line)
        if value.form == "index":
            entries.setdefault(name, []).extend(value.parts)
        elif value.is_scalar and value.key and not _is_word(value.key):
            entries.setdefault("", []).append(value)
        elif value.is_scalar and words.kinds_in(name) and len(re.findall(r"\d+", value.text)) > 1:
            yield _List((*path, name), replace(value, parts=[replace(value, key=None)]))
        elif value.is_scalar:
            _read_scalar(draft, value, len(path))
        elif _holds_lists(value):
            step = name if value.key or words.kind_of(name) else f"[{n}]" if path and not name else ""
            is_block = not step or (value.form == "code" and not words.kind_of(step))
            yield from (inner := list(_lists(draft, value.parts, path if is_block else (*path, step))))
            draft.owe(value.numbers if inner and value.form != "code" else ())
            is_sum = value.form == "code" and value.key and not re.match(r"[\w. ]+\(", value.text)
            if is_sum and words.kinds_in(name) and len(value.numbers) > 1 and not inner:
                yield _List((*path, name), value)  # to be refused
        elif len(value.numbers) > 1 and [(part.form, part.key) for part in value.parts] != [("number", None)]:
            yield _List((*path, name), value)
    for name, parts in entries.items():
        numbers = [number for part in parts for number in (*(part.key or part).numbers, *part.numbers)]
        yield _List((*path, name), Value(name, parts[0].line, form="index", parts=parts, numbers=numbers))
        if words.names_jumps(name):
            _read_length(draft, values, name, max((words.whole(n.text) or 0 for n in numbers), default=0))


def _read_scalar(draft: Draft, value: Value, depth: int) -> None:
    if value.name.lower() in ("name", "title") and value.form == "text" and value.text and depth < 2:
        draft.facts.setdefault("name", value.text)
    if draft.facts.get("name") == value.text or draft.state(value.name, value.text, value.line):
        draft.use(value.numbers)
    elif value.key and value.numbers and value.text not in ("0", "1"):
        draft.skip(f"{quote(value.name)} on line {value.line}", value.numbers)


def _read_length(draft: Draft, values: Sequence[Value], array: str, highest: int) -> None:
    """An array that is filled in square by square may be declared first, as in `int moves[N]`."""
    constants = {value.name: value.text for value in values if value.form == "number"}
    first = next(value for value in values if array in f"{value.name} {value.text}")
    said = re.findall(r"\w+", first.text) + [number.text for number in first.numbers]
    length = max((words.whole(constants.get(word, word)) or 0 for word in said), default=0)
    counts_from_one = re.search(r"\+ ?1\b|zeros\(1,|rep\(", first.text)
    if first.form != "index" and length > highest:
        draft.last_square = length if counts_from_one else length - 1
        draft.use(first.numbers[:2])


def _is_word(key: Value | None) -> bool:
    return key is not None and not key.text.lstrip("-")[:1].isdigit()


def _holds_lists(value: Value) -> bool:
    """Whether to look inside it for lists, and not to read it as one."""
    if value.form != "code" and not any(_is_word(part.key) for part in value.parts):
        inner = (entry for part in value.parts if not part.key for entry in part.parts if entry.key)
        return any(words.names_jumps(entry.name) and entry.parts for entry in inner)
    is_record = all(part.is_scalar and part.key for part in value.parts) and _header(value.parts, sure=True)
    return value.form == "code" or not (is_record or "matrix" in value.callee)


def _header(entries: Sequence[Value], sure: bool = False) -> tables.Header | None:
    keys = [entry.key for entry in entries if entry.key and (not sure or words.role_of(entry.name))]
    return tables.header_of(Row.of(keys, keys[0].line)) if keys else None


def _width(value: Value) -> int:
    """The length of a list of scalars, or of a mapping from row numbers as pandas writes it; else 0."""
    in_order = all(part.is_scalar and part.name in ("", str(n)) for n, part in enumerate(value.parts))
    return sum(part.form != "name" for part in value.parts) if in_order and value.form != "index" else 0


def _named(value: Value, key: str) -> Value:
    return replace(value, key=Value(key, value.line))


def _table(columns: Sequence[Value]) -> Value:
    """Lists that stand for columns, as a record for each row."""
    rows = zip_longest(*(column.parts for column in columns), fillvalue=Value("", columns[-1].line))
    records = ([replace(cell, key=c.key) for cell, c in zip(row, columns, strict=True)] for row in rows)
    parts = [Value("", record[0].line, form="{", parts=record) for record in records]
    return Value("", columns[0].line, parts=parts, numbers=[n for c in columns for n in c.numbers])


def _two_rows(value: Value, kind: str | None) -> tuple[list[Value], ...]:
    """The first squares and the far ends, where a matrix or a call gives them in two runs or in turn."""
    parts, said = value.parts, "".join(value.text.split())
    if "matrix" in value.callee and (shape := re.search(r"n(col|row)=2\b", said)) and _width(parts[0]):
        flat, in_turn = parts[0].parts, (shape[1] == "col") == ("byrow=T" in said)
        return (flat[::2], flat[1::2]) if in_turn else (flat[: len(flat) // 2], flat[len(flat) // 2 :])
    if value.callee.endswith("Map.of"):
        return parts[::2], parts[1::2]
    least = 1 if re.search(r"zip|cbind", value.callee) else 3 if kind or parts[0].form == "row" else 4
    is_wide = all(len(p.numbers) == _width(p) >= least and not p.key for p in parts)
    return (parts[0].parts, parts[1].parts) if len(parts) == 2 and is_wide else ()


def _read(draft: Draft, value: Value, kind: str | None, heading: str) -> None:
    parts, kind = value.parts, words.kind_of(value.callee) or kind
    if value.form == "code":
        draft.square(value)
    elif parts and (runs := _two_rows(value, kind)):
        draft.assumptions.append(f"line {value.line} has a list of first squares and a list of far ends")
        firsts, ends = (replace(value, parts=run) for run in runs)
        _read(draft, _table([_named(firsts, "from"), _named(ends, heading)]), kind, heading)
    elif any(part.key for part in parts):
        is_map = not any(_is_word(part.key) for part in parts)
        _read_records(draft, [_keyed(part, heading) for part in parts] if is_map else [parts], kind)
    elif parts and all(part.parts and _is_word(part.parts[0].key) and not part.callee for part in parts):
        _read_records(draft, [part.parts for part in parts], kind)
    elif len(parts) > 3 and Row.of(parts, value.line).numbers:
        _read_array(draft, value, kind, heading)
    elif all(part.parts for part in parts) and all(c.form != "text" or c.key for p in parts for c in p.parts):
        if len(parts) == 2 and parts[0].form == "row":
            draft.assumptions.append(f"each row of the matrix on line {value.line} is a jump")
        for part in parts:
            _read(draft, part, kind, heading)
    else:
        rows = [value] if Row.of(parts, value.line).numbers else parts
        for cell in (cell for row in rows for cell in row.parts or [row]):
            if cell.form not in ("text", "number") and not words.type_of(cell.text):
                draft.square(cell)  # which refuses it
        read_rows(draft, [Row.of(row.parts or [row], row.line, row.text) for row in rows], kind, titles=False)


def _keyed(entry: Value, heading: str) -> list[Value]:
    """The entry of a map from squares, as a record."""
    if (square := entry.key) is None:
        return [entry]
    if entry.parts and all(part.key for part in entry.parts):
        return entry.parts if _header(entry.parts, sure=True) else [_named(square, "square"), *entry.parts]
    if entry.form != "code" and sorted(part.form == "text" for part in entry.parts) == [False, True]:
        end, label = sorted(entry.parts, key=lambda part: part.form == "text")  # 3: ("ferry", 9)
        return [_named(square, "square"), _named(label, "type"), _named(end, heading)]
    return [_named(square, "from"), _named(entry, heading)]


def _read_records(draft: Draft, records: Sequence[list[Value]], kind: str | None) -> None:
    keys = {entry.name.lower(): entry for record in records for entry in record if entry.key}
    if (header := _header(list(keys.values()))) is None:
        cause = "these entries do not say where a jump starts and ends"
        raise GameError(cause, "Call their keys `from` and `to`.", line=records[0][0].line)
    rows = []
    for record in records:
        values, line = {entry.name.lower(): entry for entry in record}, record[0].line
        if stray := next((entry for entry in record if not entry.key), None):
            raise GameError(
                f"{quote(stray.text)} has no key", "Write each entry as `3: 22`.", line=stray.line
            )
        if len(values) < len(record):
            raise GameError("a key appears twice in this entry", "Keep one.", line=line)
        rows.append((Row.of((values.get(key, Value("", line)) for key in keys), line), kind))
    tables.read_table(draft, header, rows)


def _read_array(draft: Draft, value: Value, kind: str | None, heading: str) -> None:
    items, numbers = value.parts, [words.whole(item.text) for item in value.parts]
    firsts = [one for one in (0, 1) if 2 * sum(x == n for n, x in enumerate(numbers, one)) > len(items)]
    mostly_empty = 2 * sum(number in (None, 0, -1) for number in numbers) > len(items)
    if not (firsts or (mostly_empty and len(items) % 10)):
        cause = f"it is not clear which squares this list of {len(items)} numbers is about"
        raise GameError(cause, "Write the jumps as {3: 22, 27: 1}.", line=value.line)
    if not firsts:
        draft.assumptions.append(f"the list on line {value.line} has an entry for each square, from 0")
    squares, heading = enumerate(items, min(firsts, default=0)), "to" if firsts else heading
    _read_records(draft, [_keyed(_named(item, str(n)), heading) for n, item in squares], kind)
