"""Rewriting stretches of a YAML or JSON text, in the style of the text round them.

The parser says where each entry stands. The new text is read back, and a file too tangled to edit in place,
through anchors for example, is written afresh.
"""

from __future__ import annotations

import json
import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from ruamel.yaml import YAML, events
from ruamel.yaml.error import YAMLError

from boardodds.errors import BoardOddsError
from boardodds.game import document

_WIDTH = 100
_PLAIN_TEXT = re.compile(r"[^\W\d_][\w .<>=!+*/%()'-]*(?<! )")
_COMMA_AFTER = re.compile(r"(?:\s|#[^\n]*\n)*(,[ \t]*)")
Edit = tuple[int, int, str]  # start, end, and the text that replaces that stretch


@dataclass
class Span:
    start: int
    end: int
    is_mapping: bool = False
    is_block: bool = False
    entries: list[tuple[Span, Span]] = field(default_factory=list)
    items: list[Span] | None = None  # all that a list or a mapping holds


def edited(text: str, wanted: dict[str, Any], edits: Callable[[Writer, Span], Iterator[Edit]]) -> str:
    body = text.removeprefix("\ufeff").replace("\r\n", "\n")
    writer = Writer(body)
    for pure in (False, True):  # the C parser is fast, but knows only YAML 1.1
        with suppress(YAMLError, BoardOddsError):
            pieces, done = [], 0
            for start, end, new in sorted(edits(writer, outline(body, pure)), key=lambda edit: edit[:2]):
                pieces += [body[done:start], new]
                done = max(done, end)
            result = "".join(pieces) + body[done:]
            if repr(document.parse(result, "game")) == repr(wanted):
                return result.replace("\n", "\r\n") if "\r\n" in text else result
    return json.dumps(wanted, indent=2) + "\n" if writer.is_json else document.dump(wanted)


def outline(text: str, pure: bool) -> Span:
    stream = YAML(typ="safe", pure=pure).parse(text)

    def node(event: Any) -> Span:
        start = event.start_mark.index
        if not isinstance(event, events.CollectionStartEvent):
            return Span(start, start + len(text[start : event.end_mark.index].rstrip()))
        is_mapping, is_block = isinstance(event, events.MappingStartEvent), not event.flow_style
        items = []
        while not isinstance(event := next(stream), events.CollectionEndEvent):
            items.append(node(event))
        entries = list(zip(items[::2], items[1::2], strict=True)) if is_mapping else []
        end = items[-1].end if is_block else event.end_mark.index
        return Span(start, end, is_mapping, is_block, entries, items)

    return node(next(event for event in stream if isinstance(event, events.NodeEvent)))


class Writer:
    """Edits in the style of the text round them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_json = bool(re.match(r'\s*\{\s*"', text))

    def key(self, key: str) -> str:
        return json.dumps(key) if self.is_json or document.as_integer(key) is None else key

    def entry(self, parent: Span, key: str, value: Any) -> str:
        if not parent.is_block:
            return f"{self.key(key)}: {json.dumps(value, ensure_ascii=False)}"
        return document.dump({key: value}).rstrip("\n").replace("\n", self.new_line(parent))

    def whole_entry(self, parent: Span, key: Span, node: Span, name: str, value: Any) -> Edit:
        return key.start, node.end, self.entry(parent, name, value)

    def resize(self, node: Span, keep: list[bool], added: Mapping[str, Any]) -> Iterator[Edit]:
        """Drop the entries that are not kept, and put the new ones after the last that is."""
        last = max((n for n, kept in enumerate(keep) if kept), default=None)
        for (key, value), kept in zip(node.entries, keep, strict=True):
            if not kept:
                yield from self.drop(key.start, value.end)
        if last is None:
            return  # nothing is left to build on, so the text is written afresh
        key, value = node.entries[last]
        new = [self.entry(node, *item) for item in added.items()]
        if node.is_block:
            end = self.line_end(value.end)
            yield end, end, "".join(self.new_line(node) + entry for entry in new)
            return
        comma = _COMMA_AFTER.match(self.text, value.end)
        if comma and (new or last < len(keep) - 1):
            yield comma.start(1), comma.start(1) + 1 if self.comment_follows(comma.end()) else comma.end(), ""
        if new:
            yield from self.extend(node, key, value, new)

    def extend(self, node: Span, key: Span, value: Span, new: list[str]) -> Iterator[Edit]:
        """More entries inside braces: a line each if the last has its own, else filling the line."""
        one_a_line = self.begins_line(key.start)
        column, text = value.end - self.line_start(value.end), ""
        for entry in new:
            if one_a_line or column + len(entry) + 3 > _WIDTH:
                text += self.new_line(node) + entry + ","
                column = len(self.new_line(node) + entry) - 1
            else:
                text += f" {entry},"
                column += len(entry) + 2
        comma = _COMMA_AFTER.match(self.text, value.end)
        has_comment = self.comment_follows(value.end) or (comma and self.comment_follows(comma.end()))
        end = self.line_end(value.end) if one_a_line and has_comment else value.end
        yield value.end, value.end, ","
        yield end, end, text.removesuffix(",")

    def drop(self, start: int, end: int) -> Iterator[Edit]:
        """Remove an entry with its comma, and its whole line if it is alone there."""
        if comma := _COMMA_AFTER.match(self.text, end):
            if "\n" in comma[0]:
                yield *comma.span(1), ""
            else:
                end = comma.start(1) + 1 if self.comment_follows(comma.end()) else comma.end()
        ends_line = self.comment_follows(end) or not self.text[end : self.line_end(end)].strip()
        if ends_line and self.begins_line(start):
            yield self.line_start(start), self.line_end(end) + 1, ""
        elif ends_line:
            yield len(self.text[:start].rstrip(" ")), end, ""
        else:
            yield start, end, ""

    def new_line(self, node: Span) -> str:
        """A line break, and the indent of the node's first entry."""
        start = node.entries[0][0].start
        return "\n" + " " * (start - self.line_start(start))

    def line_start(self, index: int) -> int:
        return self.text.rfind("\n", 0, index) + 1

    def line_end(self, index: int) -> int:
        end = self.text.find("\n", index)
        return len(self.text) if end < 0 else end

    def begins_line(self, index: int) -> bool:
        return not self.text[self.line_start(index) : index].strip()

    def comment_follows(self, index: int) -> bool:
        return self.text[index : self.line_end(index)].lstrip().startswith("#")


class DeepWriter(Writer):
    """Follows a change down to the values that differ."""

    def inline(self, value: Any) -> str:
        if isinstance(value, dict):
            return "{" + ", ".join(f"{self.key(key)}: {self.inline(v)}" for key, v in value.items()) + "}"
        if isinstance(value, list):
            return "[" + ", ".join(map(self.inline, value)) + "]"
        is_plain = isinstance(value, str) and not self.is_json and _PLAIN_TEXT.fullmatch(value)
        return (
            value
            if is_plain and document.parse(value, "") == value
            else json.dumps(value, ensure_ascii=False)
        )

    def key(self, key: str) -> str:
        return self.inline(key) if self.is_json or document.as_integer(key) is None else key

    def entry(self, parent: Span, key: str, value: Any) -> str:
        if parent.is_block:
            return super().entry(parent, key, value)
        return f"{self.key(key)}: {self.inline(value)}"

    def mapping(self, node: Span, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Edit]:
        keys = _later_keys(old, new)
        for (key, value), (old_key, was), new_key in zip(node.entries, old.items(), keys, strict=True):
            if new_key is None:
                continue
            if value.is_block and not _is_amendable(value, was, new[new_key]):
                yield from self.rescue(value, key.start)
                yield self.whole_entry(node, key, value, new_key, new[new_key])
                continue
            if new_key != old_key:
                yield key.start, key.end, self.key(new_key)
            yield from self.value(value, was, new[new_key])
        added = {key: value for key, value in new.items() if key not in keys}
        yield from self.resize(node, [key is not None for key in keys], added)

    def value(self, node: Span, old: Any, new: Any) -> Iterator[Edit]:
        if repr(old) == repr(new):
            return
        if not _is_amendable(node, old, new):
            yield from self.rescue(node, node.start)
            yield node.start, node.end, self.inline(new)
        elif node.is_mapping:
            yield from self.mapping(node, old, new)
        else:
            for item, was, now in zip(node.items or [], old, new, strict=True):
                yield from self.value(item, was, now)

    def rescue(self, node: Span, above: int) -> Iterator[Edit]:
        """The comments inside a value that is rewritten whole go above it."""
        start = self.line_start(above)
        line = self.text[start : self.line_end(above)]
        indent = line[: len(line) - len(line.lstrip(" "))]
        yield start, start, "".join(f"{indent}{comment}\n" for comment in self.comments(node))

    def comments(self, node: Span) -> Iterator[str]:
        if node.items is None:
            return
        done = node.start
        for item in node.items:
            yield from re.findall("#.*", self.text[done : item.start])
            yield from self.comments(item)
            done = item.end
        yield from re.findall("#.*", self.text[done : node.end])


def _later_keys(old: dict[str, Any], new: dict[str, Any]) -> list[str | None]:
    """What becomes of each old key. A new key in the very place of one that has gone is that one, renamed."""
    in_place = dict(zip(old, new, strict=True)) if len(old) == len(new) else {}
    renamed = {key: other for key, other in in_place.items() if other not in old}
    return [key if key in new else renamed.get(key) for key in old]


def _is_amendable(node: Span, old: Any, new: Any) -> bool:
    """Whether the new value can be built on the parts of the old one."""
    if node.items is None or type(old) is not type(new):
        return False
    if not node.is_mapping:
        return len(old) == len(new)
    kept = [key for key in _later_keys(old, new) if key is not None]
    return bool(kept) and kept == list(new)[: len(kept)]
