"""Choosing a reader by what a file holds, since its name often misleads."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from boardodds import files
from boardodds.errors import BoardOddsError, GameError, listing, quote, suggest
from boardodds.importers import cells, literals, words
from boardodds.importers.draft import Draft
from boardodds.importers.rows import read_rows
from boardodds.importers.values import read_program
from boardodds.phrases import phrase

_CODE = re.compile(
    r"""(?:^|[=:(]|\breturn|\bdefault)[ ]*  # where a value can begin
        (?: \{\s*(?:["'{\#/]|\w+\s*[:,=])   # a mapping
          | \[\s*(?:["'\[{(\#/]|-?\d[\d.]*\s*,|(?:new[ ])?\w+\()  # a list
        )
    | =[ ]*\(\s*\(                          # a tuple of tuples
    | \w\[\d+\][ ]*= | \.(?:put|set)\(      # one entry at a time""",
    re.MULTILINE | re.VERBOSE,
)
_YAML = re.compile(r"^ *- +(?:[A-Za-z]+: \S+$|[\[{-])|^\w+: *\n +(?:[A-Za-z]+:|\d+: *$)", re.MULTILINE)


def read_board(name: str, data: bytes, sheet: str | None) -> Draft:
    files.check_size(len(data), name)
    with _blaming(name):
        if cells.is_workbook(data):
            draft = _workbook(name, cells.sheets(data), sheet)
        elif sheet is not None:
            raise GameError("this is not a workbook, so it has no sheets", phrase("Leave out {sheet}."))
        else:
            draft = _text(name, words.tidy(files.decode(data, name)))
        if not (draft.pairs or draft.last_row):
            remedy = "Give a line for each, such as `3 -> 22`, or a table with the columns `from` and `to`."
            raise GameError("no jumps were found", remedy, line=1)
    return draft


def place(name: str, sheet: str | None) -> str:
    return name if sheet is None else f"{name}, sheet {quote(sheet)}"


@contextmanager
def _blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BoardOddsError as error:
        error.file = error.file or name
        raise


def _text(name: str, text: str) -> Draft:
    draft, text = Draft(), re.sub(r"(?m)^```.*", "", text)
    is_code = _CODE.search(text) is not None
    if (_YAML.search(text) and "=" not in text) or (is_code and name.lower().endswith((".yaml", ".yml"))):
        read_program(draft, literals.yaml_program(text))
    elif is_code:
        read_program(draft, literals.code_program(text))
    else:
        read_rows(draft, cells.text_rows(text))
    return draft


def _workbook(name: str, sheets: dict[str, list[cells.Row]], chosen: str | None) -> Draft:
    """The one sheet with jumps, or a sheet of ladders with one of snakes."""
    if chosen is not None and chosen not in sheets:
        raise GameError(f"there is no sheet {quote(chosen)}", suggest(chosen, sheets))
    draft, used = Draft(), []
    for sheet in sheets if chosen is None else [chosen]:
        before, unread = len(draft.pairs), len(draft.unread)
        try:
            with _blaming(place(name, sheet)):
                read_rows(draft, sheets[sheet], words.kind_of(sheet) if words.all_known(sheet) else None)
        except GameError as error:
            if chosen is None and len(sheets) > 1:
                error.remedy += phrase(" If the board is on another sheet, name it with {sheet}.")
            raise
        draft.pairs[before:] = [pair._replace(sheet=sheet) for pair in draft.pairs[before:]]
        if len(draft.pairs) > before:
            used.append(sheet)
        elif len(draft.unread) > unread:
            draft.unread[unread:] = [f"the sheet {quote(sheet)}"]
    kinds = [words.kind_of(sheet) for sheet in used]
    if len(used) > 1 and (None in kinds or len(set(kinds)) < len(used)):
        cause = f"several sheets hold jumps: {listing(map(quote, used))}"
        raise GameError(cause, phrase("Choose one with {sheet}."))
    return draft
