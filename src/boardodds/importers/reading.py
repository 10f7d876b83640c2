"""Choosing a reader by what a file holds, since its name often misleads."""

import re

from boardodds import files
from boardodds.errors import BoardOddsError, GameError, listing, quote, suggest
from boardodds.importers import cells, source_code, words
from boardodds.importers.draft import Draft
from boardodds.importers.jump_lists import read_values
from boardodds.importers.rows import read_rows
from boardodds.phrases import phrase

_CODE = re.compile(
    r"""(?:^|[=:(]|\breturn|\bdefault)[ ]*  # where a value can begin
        (?: \{\s*(?:["'{\#/]|\w+\s*[:,=])   # a mapping
          | \[\s*(?:["'\[{(\#/]|-?\d[\d.]*\s*,|(?:new[ ])?\w+\()  # a list
        )
    | [A-Za-z_\]][ ]*(?:=|<-)[ ]*(?:(?:new[ ])?[A-Za-z][\w.:!]*[\[{(]|[\[{]|\(\s*(?:\(|\d+[ ]*=>))
    | \w\{[ ]*\{ | \w\[\d[\d +-]*\][ ]*= | \b(?:put|set|add\w*)\( | \w\(.*\);$""",
    re.MULTILINE | re.VERBOSE,
)
_YAML = re.compile(r"^ *- +(?:[A-Za-z]+: \S+ *(#|$)|[\[{-])|^\w+: *\n +(?:[A-Za-z]+:|\d+: *$)", re.MULTILINE)


def read_board(name: str, data: bytes, sheet: str | None) -> Draft:
    files.check_size(len(data), name)
    try:
        if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
            draft = _workbook(name, cells.sheets(data), sheet)
        elif sheet is not None:
            raise GameError("this is not a workbook, so it has no sheets", phrase("Leave out {sheet}."))
        else:
            draft = _text(name, files.decode(data, name))
        if not (draft.pairs or draft.last_square):
            remedy = "Give a line for each, such as `3 -> 22`, or a table with the columns `from` and `to`."
            raise GameError("no jumps were found", remedy, line=1)
    except BoardOddsError as error:
        error.file = error.file or name
        raise
    return draft


def place(name: str, sheet: str | None) -> str:
    return name if sheet is None else f"{name}, sheet {quote(sheet)}"


def _text(name: str, text: str) -> Draft:
    draft, text = Draft(), re.sub(r"(?m)^```.*|[\u200b\u200e\u200f\ufeff\x1a]", "", text)
    is_code = _CODE.search(cells.QUOTED.sub('""', words.tidy(text))) is not None
    if (_YAML.search(text) and "=" not in text) or (is_code and name.lower().endswith((".yaml", ".yml"))):
        read_values(draft, source_code.parse_yaml(text))
    elif is_code:
        read_values(draft, source_code.parse_code(text, name))
    else:
        read_rows(draft, cells.text_rows(text))
    draft.settle()
    return draft


def _workbook(name: str, sheets: dict[str, tuple[list[cells.Row], list[str]]], chosen: str | None) -> Draft:
    """The one sheet with jumps, or a sheet of ladders with one of snakes."""
    if chosen is not None and chosen not in sheets:
        raise GameError(f"there is no sheet {quote(chosen)}", suggest(chosen, sheets))
    draft, used = Draft(), []
    for sheet in sheets if chosen is None else [chosen]:
        (rows, faults), before, unread = sheets[sheet], len(draft.pairs), len(draft.unread)
        try:
            if faults:
                raise GameError(listing(faults), "Correct or clear each cell, and save from a spreadsheet.")
            read_rows(draft, rows, words.kind_of(sheet) if words.all_known(sheet) else None)
            draft.settle()
        except GameError as error:
            error.file = place(name, sheet)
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
