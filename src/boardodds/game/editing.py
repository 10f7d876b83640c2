"""Changes to a game file's text that keep its comments and layout.

The parser says where each entry stands, and only those stretches of text are rewritten. The new text is
read back. A file too tangled to edit in place, through anchors for example, is written afresh.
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

from boardodds.errors import BoardOddsError, GameError
from boardodds.game import document
from boardodds.game.model import Game

_WIDTH = 100
_PLAIN_TEXT = re.compile(r"[^\W\d_][\w .<>=!+*/%()'-]*(?<! )")
_COMMA_AFTER = re.compile(r"(?:\s|#[^\n]*\n)*(,[ \t]*)")
# What an import had to assume. It ends with the setting that corrects it, such as `size: N`.
_ASSUMED = re.compile(r"^# Assumed: .*\n(?:#   .*\n)*", re.MULTILINE)

Edit = tuple[int, int, str]  # start, end, and the text that replaces that stretch


@dataclass
class _Node:
    start: int
    end: int
    is_mapping: bool = False
    is_block: bool = False
    entries: list[tuple[_Node, _Node]] = field(default_factory=list)
    items: list[_Node] | None = None  # all that a list or a mapping holds


def with_jumps(
    text: str, jumps: Mapping[int, int], *, moved: Mapping[int, int] | None = None, name: str = "game"
) -> str:
    """`text` with `jumps` as its whole set of jumps. Variants are left as they are.

    A jump that moves keeps its place and its comment. `moved` gives such jumps' old and new first squares;
    without it, they are matched by the end that stayed. `name` stands for the file in errors.
    """
    data = _mapping(text, name)
    old = data.get("jumps")
    if not (isinstance(old, dict) and old):
        return with_keys(text, {"jumps": dict(jumps)}, name=name) if jumps else text
    names = data.get("names")
    squares = {str(v): document.as_integer(k) for k, v in names.items()} if isinstance(names, dict) else {}

    def square(value: Any) -> int | None:
        number = document.as_integer(str(value))
        return squares.get(str(value)) if number is None else number

    before = [(square(foot), square(end)) for foot, end in old.items()]
    feet = _new_feet(before, jumps, moved or {})
    changes: list[tuple[str, Any] | None] = [
        None
        if new is None
        else (key if new == foot else str(new), value if jumps[new] == end else jumps[new])
        for (key, value), (foot, end), new in zip(old.items(), before, feet, strict=True)
    ]
    added = {str(foot): jumps[foot] for foot in sorted(jumps.keys() - set(feet))}
    wanted = data | {"jumps": document.plain(dict(filter(None, changes)) | added)}

    def edits(writer: _Writer, root: _Node) -> Iterator[Edit]:
        key, node = root.entries[list(data).index("jumps")]
        if not (node.is_mapping and any(changes)):
            yield writer.whole_entry(root, key, node, "jumps", wanted["jumps"])
            return
        for (key, value), (old_key, old_value), new in zip(node.entries, old.items(), changes, strict=True):
            if new and new[0] != old_key:
                yield key.start, key.end, writer.key(new[0])
            if new and new[1] != old_value:
                yield value.start, value.end, str(new[1])
        yield from writer.resize(node, [new is not None for new in changes], added)

    return text if wanted == data else _without_assumptions(_edited(text, wanted, edits), ["chain_jumps"])


def with_keys(text: str, values: Mapping[str, Any], *, name: str = "game") -> str:
    """`text` with these top-level keys set, or removed where the value is None."""
    data, values = _mapping(text, name), document.plain(values)
    wanted = {
        key: value for key, value in {**data, **values}.items() if value is not None or key not in values
    }

    def edits(writer: _Writer, root: _Node) -> Iterator[Edit]:
        for key, (key_node, node) in zip(data, root.entries, strict=True):
            if key in wanted and repr(wanted[key]) != repr(data[key]):
                yield writer.whole_entry(root, key_node, node, key, wanted[key])
        added = {key: value for key, value in wanted.items() if key not in data}
        yield from writer.resize(root, [key in wanted for key in data], added)

    corrected = [key for key in values if wanted.get(key) != data.get(key)]
    return _without_assumptions(_edited(text, wanted, edits), corrected)


def _without_assumptions(text: str, keys: list[str]) -> str:
    """An import's comments about these keys no longer hold."""
    return _ASSUMED.sub(lambda said: "" if any(f"`{key}:" in said[0] for key in keys) else said[0], text)


def with_data(text: str, data: Mapping[str, Any], *, name: str = "game") -> str:
    """`text` changed to hold `data`, with only the values that differ rewritten, however deep they lie."""
    old, wanted = _mapping(text, name), document.plain(data)
    if repr(old) == repr(wanted):
        return text
    result = _edited(text, wanted, lambda writer, root: _DeepWriter(writer.text).mapping(root, old, wanted))
    if result != document.dump(wanted):
        return _without_assumptions(result, [key for key in old | wanted if old.get(key) != wanted.get(key)])
    writer = _DeepWriter(text.removeprefix("\ufeff").replace("\r\n", "\n"))
    with suppress(YAMLError):  # written afresh, so the comments go to the top
        whole = _Node(0, len(writer.text), items=[_outline(writer.text, pure=True)])
        return "".join(f"{comment}\n" for comment in writer.comments(whole)) + result
    return result


def written_out(game: Game) -> str:
    """The game's own text with its variants and settings written in, so that it needs none."""
    origin, data = game.origin, game.to_dict()
    if origin.text is None:
        return game.to_yaml()
    keys = [key for key in origin.data | data if repr(origin.data.get(key)) != repr(data.get(key))]
    others = {key: data.get(key) for key in keys if key != "jumps"}
    text = with_keys(origin.text, others, name=origin.name) if others else origin.text
    return with_jumps(text, game.rules.jumps, name=origin.name) if "jumps" in keys else text


def _mapping(text: str, name: str) -> dict[str, Any]:
    data = document.parse(text, name)
    if not isinstance(data, dict):
        raise GameError("this is not a game file", "It needs keys such as `size: 30`.", file=name, line=1)
    return data


def _new_feet(
    before: list[tuple[int | None, int | None]], jumps: Mapping[int, int], moved: Mapping[int, int]
) -> list[int | None]:
    """For each old jump, the first square of the new one that it became."""
    feet: list[int | None] = [None] * len(before)
    free = dict(jumps)

    def match(guess: Callable[[Any, Any], int | None]) -> None:
        for n, (foot, end) in enumerate(before):
            if feet[n] is None and (new := guess(foot, end)) is not None and new in free:
                feet[n] = new
                del free[new]

    match(lambda foot, end: moved.get(foot))
    match(lambda foot, end: foot)
    by_end = {end: foot for foot, end in free.items()}
    match(lambda foot, end: by_end.get(end))
    return feet


def _edited(text: str, wanted: dict[str, Any], edits: Callable[[_Writer, _Node], Iterator[Edit]]) -> str:
    body = text.removeprefix("\ufeff").replace("\r\n", "\n")
    writer = _Writer(body)
    for pure in (False, True):  # the C parser is fast, but knows only YAML 1.1
        with suppress(YAMLError, BoardOddsError):
            pieces, done = [], 0
            for start, end, new in sorted(edits(writer, _outline(body, pure)), key=lambda edit: edit[:2]):
                pieces += [body[done:start], new]
                done = max(done, end)
            result = "".join(pieces) + body[done:]
            if repr(document.parse(result, "game")) == repr(wanted):
                return result.replace("\n", "\r\n") if "\r\n" in text else result
    return json.dumps(wanted, indent=2) + "\n" if writer.is_json else document.dump(wanted)


def _outline(text: str, pure: bool) -> _Node:
    stream = YAML(typ="safe", pure=pure).parse(text)

    def node(event: Any) -> _Node:
        start = event.start_mark.index
        if not isinstance(event, events.CollectionStartEvent):
            return _Node(start, start + len(text[start : event.end_mark.index].rstrip()))
        is_mapping, is_block = isinstance(event, events.MappingStartEvent), not event.flow_style
        items = []
        while not isinstance(event := next(stream), events.CollectionEndEvent):
            items.append(node(event))
        entries = list(zip(items[::2], items[1::2], strict=True)) if is_mapping else []
        end = items[-1].end if is_block else event.end_mark.index
        return _Node(start, end, is_mapping, is_block, entries, items)

    return node(next(event for event in stream if isinstance(event, events.NodeEvent)))


class _Writer:
    """Edits in the style of the text round them."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.is_json = bool(re.match(r'\s*\{\s*"', text))

    def key(self, key: str) -> str:
        return json.dumps(key) if self.is_json or document.as_integer(key) is None else key

    def entry(self, parent: _Node, key: str, value: Any) -> str:
        if not parent.is_block:
            return f"{self.key(key)}: {json.dumps(value, ensure_ascii=False)}"
        return document.dump({key: value}).rstrip("\n").replace("\n", self.new_line(parent))

    def whole_entry(self, parent: _Node, key: _Node, node: _Node, name: str, value: Any) -> Edit:
        return key.start, node.end, self.entry(parent, name, value)

    def resize(self, node: _Node, keep: list[bool], added: Mapping[str, Any]) -> Iterator[Edit]:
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

    def extend(self, node: _Node, key: _Node, value: _Node, new: list[str]) -> Iterator[Edit]:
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

    def new_line(self, node: _Node) -> str:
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


class _DeepWriter(_Writer):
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

    def entry(self, parent: _Node, key: str, value: Any) -> str:
        if parent.is_block:
            return super().entry(parent, key, value)
        return f"{self.key(key)}: {self.inline(value)}"

    def mapping(self, node: _Node, old: dict[str, Any], new: dict[str, Any]) -> Iterator[Edit]:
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

    def value(self, node: _Node, old: Any, new: Any) -> Iterator[Edit]:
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

    def rescue(self, node: _Node, above: int) -> Iterator[Edit]:
        """The comments inside a value that is rewritten whole go above it."""
        start = self.line_start(above)
        line = self.text[start : self.line_end(above)]
        indent = line[: len(line) - len(line.lstrip(" "))]
        yield start, start, "".join(f"{indent}{comment}\n" for comment in self.comments(node))

    def comments(self, node: _Node) -> Iterator[str]:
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


def _is_amendable(node: _Node, old: Any, new: Any) -> bool:
    """Whether the new value can be built on the parts of the old one."""
    if node.items is None or type(old) is not type(new):
        return False
    if not node.is_mapping:
        return len(old) == len(new)
    kept = [key for key in _later_keys(old, new) if key is not None]
    return bool(kept) and kept == list(new)[: len(kept)]
