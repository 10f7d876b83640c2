"""Finding the jumps among a file's literal values. Each list becomes rows, and is read as a table is."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from boardodds.errors import GameError, quote
from boardodds.importers import columns, words
from boardodds.importers.cells import Row
from boardodds.importers.draft import Cell, Draft
from boardodds.importers.literals import Program, Value
from boardodds.importers.rows import read_rows

Entries = Sequence[tuple[Value, Value]]


@dataclass(frozen=True)
class _List:
    """A value that may hold jumps."""

    path: tuple[str, ...]
    value: Value

    @property
    def name(self) -> str:
        return self.path[-1]

    @property
    def kind(self) -> str | None:
        return next(filter(None, map(words.kind_of, reversed(self.path))), None)

    @property
    def is_named(self) -> bool:
        return bool(self.kind) or words.names_jumps(self.name)


def read_program(draft: Draft, program: Program) -> None:
    found = list(_lists(draft, program.values, ()))
    named = [one for one in found if one.is_named]
    for name, fault in program.faults:
        if words.names_jumps(name) or not named:
            raise fault
        draft.unread.append(f"line {fault.line}")
    chosen = named or found
    for one in chosen:
        same_board = _board(one) == _board(chosen[0]) if named else one.path == chosen[0].path
        if not same_board:
            first, second = (quote(".".join(filter(None, each.path))) for each in (chosen[0], one))
            cause = f"both {first} and {second} could be the board"
            raise GameError(cause, "Keep one, or call them `ladders` and `snakes`.", line=one.value.line)
    draft.unread += [
        f"{quote(one.name)} on line {one.value.line}" for one in found if named and not one.is_named
    ]
    for one in chosen:
        _read(draft, one.value, one.kind)


def _board(one: _List) -> tuple[str, ...]:
    """The path to the mapping that holds a board's lists."""
    kinded = [n for n, name in enumerate(one.path) if words.kind_of(name)]
    return one.path[: kinded[0] if kinded else -1]


def _lists(draft: Draft, entries: Entries, path: tuple[str, ...]) -> Iterator[_List]:
    parallel = [(k, v) for k, v in entries if words.role_of(k.text) and _column(v) is not None]
    if len(parallel) > 1 and _header([key for key, _ in parallel]):
        yield _List((*path, "jumps"), _records(parallel))
        taken = {id(key) for key, _ in parallel}
        entries = [(key, value) for key, value in entries if id(key) not in taken]
    for key, value in entries:
        if value.is_scalar:
            if key.text.lower() in ("name", "title") and value.text and len(path) < 3:
                draft.facts.setdefault("name", value.text)
            elif not draft.state(key.text, value.text, key.line):
                if words.whole(key.text) is not None or (words.kinds_in(key.text) and "," in value.text):
                    yield _List((*path, key.text), Value(key.line, entries=[(key, value)]))
                elif words.has_digit(value.text):
                    draft.unread.append(f"{quote(key.text)} on line {key.line}")
        elif value.entries and not _is_map(value) and not _is_record(value):
            yield from _lists(draft, value.entries, (*path, key.text))
        elif value.items and any(_holds_lists(item) for item in value.items):
            for n, item in enumerate(value.items):
                yield from _lists(draft, [(Value(item.line, f"{key.text}[{n}]"), item)], path)
        elif _has_numbers(value):
            yield _List((*path, key.text), value)


def _holds_lists(value: Value) -> bool:
    return any(words.names_jumps(key.text) and not item.is_scalar for key, item in value.entries or ())


def _has_numbers(value: Value) -> bool:
    inner = value.items or [part for entry in value.entries or () for part in entry]
    return words.has_digit(value.text) or any(map(_has_numbers, inner))


def _is_map(value: Value) -> bool:
    """Whether its keys are squares."""
    keys = [key.text for key, _ in value.entries or ()]
    return bool(keys) and all(key.lstrip("-")[:1].isdigit() for key in keys)


def _is_record(value: Value) -> bool:
    entries = value.entries or ()
    return all(item.is_scalar for _, item in entries) and bool(
        _header([key for key, _ in entries], sure=True)
    )


def _header(keys: Sequence[Value], sure: bool = False) -> columns.Header | None:
    keys = [key for key in keys if not sure or words.role_of(key.text)]
    return columns.header_of(_row(keys, keys[0].line)) if keys else None


def _column(value: Value) -> list[Value] | None:
    """The scalars of a list, or of a mapping from row numbers as pandas writes it."""
    keys = [key.text for key, _ in value.entries or ()]
    items = [item for _, item in value.entries or ()] if keys == list(map(str, range(len(keys)))) else None
    items = value.items or items
    return items if items and all(item.is_scalar for item in items) else None


def _records(parallel: Entries) -> Value:
    """Lists that stand for columns, as a header and rows."""
    lists = [_column(value) or [] for _, value in parallel]
    blank = Value(parallel[-1][0].line)
    rows = [[items[n] if n < len(items) else blank for items in lists] for n in range(max(map(len, lists)))]
    rows.insert(0, [key for key, _ in parallel])
    return Value(rows[0][0].line, items=[Value(row[0].line, items=row) for row in rows])


def _row(values: Sequence[Value], line: int) -> Row:
    return Row.of([Cell(value.text if value.is_scalar else "[…]", value.line) for value in values], line)


def _read(draft: Draft, value: Value, kind: str | None) -> None:
    items, entries = value.items or [], value.entries or []
    if entries and not _is_map(value):
        _read_records(draft, [entries], kind)
    elif entries:
        _read_records(draft, [_keyed(key, item) for key, item in entries], kind)
    elif all(item.entries and not _is_map(item) for item in items):
        _read_records(draft, [item.entries or [] for item in items], kind)
    elif all(item.entries for item in items):
        for item in items:
            _read(draft, item, kind)
    elif any(item.is_scalar and words.whole(item.text) is not None for item in items):
        _read_numbers(draft, value, kind)
    else:
        rows = [_row(item.items or [item], item.line) for item in items]
        for row in rows:
            if not words.has_digit(row.text) and any(cell.text == "[…]" for cell in row.cells):
                raise GameError("this entry is not a pair of squares", "Write it as [3, 22].", line=row.line)
        read_rows(draft, rows, kind, titles=False)


def _keyed(key: Value, item: Value) -> Entries:
    """The entry of a from-to map, as a record."""
    if item.entries and _is_record(item):
        return item.entries
    rest = item.entries or [(Value(key.line, "to"), item)]
    return [(Value(key.line, "square" if item.entries else "from"), key), *rest]


def _read_records(draft: Draft, records: Sequence[Entries], kind: str | None) -> None:
    keys = {key.text.lower(): key for record in records for key, _ in record}
    if (header := _header(list(keys.values()))) is None:
        cause = "these entries do not say where a jump starts and ends"
        raise GameError(cause, "Call their keys `from` and `to`.", line=records[0][0][0].line)
    rows = []
    for record in records:
        values, line = {key.text.lower(): item for key, item in record}, record[0][0].line
        if len(values) < len(record):
            raise GameError("a key appears twice in this entry", "Keep one.", line=line)
        rows.append((_row([values.get(key, Value(line)) for key in keys], line), kind))
    columns.read_table(draft, header, rows)


def _read_numbers(draft: Draft, value: Value, kind: str | None) -> None:
    """One pair, or an array with an entry for each square."""
    items = value.items or []
    if len(items) <= 3:
        read_rows(draft, [_row(items, value.line)], kind, titles=False)
        return
    numbers = [words.whole(item.text) for item in items]
    counted = [base for base in (0, 1) if 2 * sum(x == n for n, x in enumerate(numbers, base)) > len(items)]
    mostly_empty = 2 * sum(number in (None, 0, -1) for number in numbers) > len(items)
    if not (counted or (mostly_empty and len(items) % 10)):
        cause = f"it is not clear which squares this list of {len(items)} numbers is about"
        raise GameError(cause, "Write the jumps as {3: 22, 27: 1}.", line=value.line)
    if not counted:
        draft.assumptions.append(
            f"the list on line {value.line} gives where each square leads, from square 0"
        )
    squares = enumerate(items, counted[0] if counted else 0)
    _read_records(draft, [_keyed(Value(item.line, str(n)), item) for n, item in squares], kind)
