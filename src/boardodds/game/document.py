"""YAML 1.2 and JSON text as plain data whose keys are all text, and back again.

The data is built from the parser's events, so that limits hold before memory is spent.
"""

from __future__ import annotations

import io
import json
import numbers
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ruamel.yaml import YAML, events, tokens
from ruamel.yaml.error import YAMLError
from ruamel.yaml.representer import SafeRepresenter

from boardodds import files, limits
from boardodds.errors import BoardOddsError, GameError, KeyPath, LimitError, quote
from boardodds.game import yaml_faults
from boardodds.game.yaml_faults import QUOTING

_WORDS = {"": None, "~": None} | {
    spelling: value
    for word, value in (("null", None), ("true", True), ("false", False))
    for spelling in (word, word.title(), word.upper())
}
_NUMBERS: list[tuple[re.Pattern[str], Callable[[str], int | float]]] = [
    (re.compile(r"[-+]?[0-9]{1,300}"), int),
    (re.compile(r"0x[0-9a-fA-F]{1,200}|0o[0-7]{1,200}"), lambda text: int(text, 0)),
    (re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?"), float),
]
_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,18}")
_SLOW_PARSER_CHARACTERS = 200_000


def parse(text: str, name: str) -> Any:
    """The data in `text`. `name` is the file's name in errors."""
    files.check_size(len(text), name)
    text = text.removeprefix("\ufeff")
    try:
        if text.lstrip()[:1] in ("{", "["):
            try:
                return plain(json.loads(text, object_pairs_hook=_without_duplicates))
            except (ValueError, RecursionError):
                pass  # YAML reads it, or finds the fault's line
        return _read(text, None)
    except BoardOddsError as error:
        error.file = name
        raise


def line_of(text: str, path: KeyPath) -> int | None:
    """The line of the key at `path`, or of the nearest key above it."""
    wanted = tuple(map(str, path))
    lines: dict[KeyPath, int] = {wanted[:n]: 0 for n in range(1, len(wanted) + 1)}
    try:
        _read(text.removeprefix("\ufeff"), lines)
    except BoardOddsError:
        return None
    return next((line for line in reversed(lines.values()) if line), None)


def nodes(text: str) -> Any:
    """The parser's own tree, which knows each value's line, for a text that `parse` takes."""
    parse(text, "")
    for pure in (False, True):
        with suppress(YAMLError):
            return YAML(typ="safe", pure=pure).compose(_without_tabs(text) if pure else text)
    raise GameError("this is not valid YAML", "Check its indents.", line=1)


def plain(value: Any, path: KeyPath = (), room: list[int] | None = None) -> Any:
    """A private copy of Python data, in the form that `parse` gives."""
    room = room or [limits.FILE_BYTES // 2]
    room[0] -= 1
    if room[0] < 0 or len(path) > limits.NESTING:
        raise LimitError(f"the data is too large, or nested over {limits.NESTING} deep", "Simplify it.")
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if value is None or isinstance(value, bool | float):
        return value
    if isinstance(value, int | numbers.Integral):
        if abs(int(value)) >= 10**300:
            raise GameError("the number is too large", "Use a smaller one.", path=path)
        return int(value)
    if isinstance(value, numbers.Rational):
        return str(value)
    if isinstance(value, Mapping):
        copy = {_key(plain(k, path, room)): plain(v, (*path, k), room) for k, v in value.items()}
        if len(copy) < len(value):
            raise GameError("a key appears twice, as a number and as text", "Keep one.", path=path)
        return copy
    if isinstance(value, list | tuple | range) or getattr(value, "shape", None):
        return [plain(item, (*path, n), room) for n, item in enumerate(value)]
    raise GameError(
        f"a {type(value).__name__} cannot be used", "Use text, numbers, lists or dicts.", path=path
    )


def dump(data: dict[str, Any]) -> str:
    """`data` as YAML that `parse` reads back unchanged."""
    text = io.StringIO()
    for key, value in _numbered(data).items():  # one at a time, so the top level is never in braces
        yaml = YAML(typ="safe")
        yaml.Representer = _Representer
        yaml.default_flow_style = None if isinstance(value, dict | list) else False
        yaml.sort_base_mapping_type_on_output = False  # type: ignore[assignment]
        yaml.width = 100
        yaml.dump({key: value}, text)
    return text.getvalue()


class _Representer(SafeRepresenter):
    def represent_text(self, text: str) -> Any:
        """The library's idea of a number is narrower than YAML 1.2's, and it folds some line breaks away."""
        if re.search("[\x85\u2028\u2029]", text):
            return self.represent_scalar("tag:yaml.org,2002:str", text, style='"')
        return self.represent_scalar("tag:yaml.org,2002:str", text, None if _scalar(text) == text else "'")


_Representer.add_representer(str, _Representer.represent_text)


def as_integer(key: str) -> int | None:
    return int(key) if _INTEGER.fullmatch(key) else None


def _numbered(data: Any) -> Any:
    if isinstance(data, dict):
        return {key if as_integer(key) is None else int(key): _numbered(v) for key, v in data.items()}
    return [_numbered(item) for item in data] if isinstance(data, list) else data


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(mapping := dict(pairs)) < len(pairs):
        raise ValueError
    return mapping


def _key(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value)


def _read(text: str, lines: dict[KeyPath, int] | None) -> Any:
    # The C parser is fast but knows only YAML 1.1, so the pure one has the last word.
    for pure in (False, True)[: 1 + (len(text) < _SLOW_PARSER_CHARACTERS)]:
        builder = _Builder(YAML(typ="safe", pure=pure).parse(_without_tabs(text) if pure else text), lines)
        try:
            return builder.document()
        except BoardOddsError:
            raise
        except (YAMLError, ValueError, OverflowError, AssertionError) as error:
            failure = error
    raise yaml_faults.explain(failure, text, builder.last_scalar, builder.open_brackets)


def _without_tabs(text: str) -> str:
    """Spaces for the tabs between tokens, which the pure parser refuses. Quoted text keeps its own."""
    spaced = re.sub(r"\S.*|\t[ \t]*(?=#|\n|\Z)", lambda found: found[0].replace("\t", " "), text)
    if spaced == text:
        return text
    characters = list(spaced)
    with suppress(YAMLError, ValueError, OverflowError):  # parsing will meet the fault again
        for token in YAML(typ="safe", pure=True).scan(spaced):
            if isinstance(token, tokens.ScalarToken) and token.style:
                span = slice(token.start_mark.index, token.end_mark.index)
                characters[span] = text[span]
    return "".join(characters)


class _Builder:
    def __init__(self, stream: Iterator[Any], lines: dict[KeyPath, int] | None) -> None:
        self.stream = stream
        self.lines = lines
        self.anchors: dict[str, tuple[Any, int, int]] = {}  # the value, its size and its depth
        self.size = self.deepest = 0
        self.last_scalar: Any = None
        self.open_brackets: list[Any] = []

    def document(self) -> Any:
        documents: list[Any] = []
        for event in self.stream:
            if isinstance(event, events.DocumentStartEvent):
                if documents:
                    raise GameError("a second document begins", "Keep one in a file.", line=_line(event))
                documents.append(self.value(next(self.stream), ()))
        return documents[0] if documents else None

    def value(self, event: Any, path: KeyPath) -> Any:
        if isinstance(event, events.AliasEvent):
            return self.alias(event, path)
        tag = str(event.tag or "").removeprefix("tag:yaml.org,2002:")
        if tag not in ("", "!", "str", "int", "float", "bool", "null", "map", "seq"):
            raise GameError(f"the tag {quote(tag)} has no meaning here", "Remove it.", line=_line(event))
        before, deepest_before, self.deepest = self.size, self.deepest, 0
        self.reach_depth(len(path), event)
        self.size += 2
        value: Any
        if in_brackets := getattr(event, "flow_style", False):
            self.open_brackets.append(event.start_mark)
        if isinstance(event, events.ScalarEvent):
            self.last_scalar = event
            self.size += max(len(event.value) - 1, 0)
            is_text = tag in ("str", "!") or (event.style and not tag)
            value = plain(event.value) if is_text else _scalar(event.value)
        elif isinstance(event, events.SequenceStartEvent):
            value = []
            while not isinstance(item := next(self.stream), events.SequenceEndEvent):
                value.append(self.value(item, self.visit(path, str(len(value)), item)))
        else:
            value = self.mapping(event, path)
        if in_brackets:
            self.open_brackets.pop()
        if event.anchor:
            self.anchors[event.anchor] = value, self.size - before, self.deepest - len(path)
        self.deepest = max(self.deepest, deepest_before)
        return value

    def reach_depth(self, depth: int, event: Any) -> None:
        if depth > limits.NESTING:
            raise LimitError(f"nesting is over {limits.NESTING} deep", "Flatten it.", line=_line(event))
        self.deepest = max(self.deepest, depth)

    def alias(self, event: Any, path: KeyPath) -> Any:
        if event.anchor not in self.anchors:
            remedy = "Define the anchor above, or quote the text."
            raise GameError(f"the alias {quote(event.anchor)} is unknown", remedy, line=_line(event))
        value, size, depth = self.anchors[event.anchor]
        self.reach_depth(len(path) + depth, event)
        self.size += size
        if self.size > limits.FILE_BYTES:
            raise LimitError("aliases expand past the limit of 10 MB", "Use fewer.", line=_line(event))
        return value  # shared, which is safe because nothing changes parsed data

    def mapping(self, start: Any, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        while not isinstance(event := next(self.stream), events.MappingEndEvent):
            raw = self.value(event, (*path, "?"))
            if isinstance(raw, dict | list):
                raise GameError("a key is a list or a mapping", QUOTING, line=_line(event))
            key = _key(raw)
            if key in mapping:
                cause = f"the key {quote(key)} appears twice"
                raise GameError(cause, "Keep one of the two.", line=_line(event), path=path)
            item = next(self.stream)
            if start.flow_style and isinstance(item, events.ScalarEvent) and not (item.value or item.style):
                raise GameError(f"{quote(key)} has no value", QUOTING, line=_line(event), path=path)
            mapping[key] = self.value(item, self.visit(path, key, event))
        return mapping

    def visit(self, path: KeyPath, key: str, event: Any) -> KeyPath:
        path = (*path, key)
        if self.lines is not None and path in self.lines:
            self.lines[path] = _line(event)
        return path


def _line(event: Any) -> int:
    return int(event.start_mark.line) + 1


def _scalar(text: str) -> Any:
    if text in _WORDS:
        return _WORDS[text]
    for pattern, number in _NUMBERS:
        if pattern.fullmatch(text):
            return number(text)
    return text
