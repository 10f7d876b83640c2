"""Changes to a game file's jumps, keys or data that keep its comments and layout."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from typing import Any

from ruamel.yaml.error import YAMLError

from boardodds.errors import GameError
from boardodds.game import document
from boardodds.game.model import Game
from boardodds.game.splicing import DeepWriter, Edit, Span, Writer, edited, outline

# What an import had to assume. It ends with the setting that corrects it, such as `size: N`.
_ASSUMED = re.compile(r"^# Assumed: .*\n(?:#   .*\n)*", re.MULTILINE)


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

    def edits(writer: Writer, root: Span) -> Iterator[Edit]:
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

    return text if wanted == data else _without_assumptions(edited(text, wanted, edits), ["chain_jumps"])


def with_keys(text: str, values: Mapping[str, Any], *, name: str = "game") -> str:
    """`text` with these top-level keys set, or removed where the value is None."""
    data, values = _mapping(text, name), document.plain(values)
    wanted = {
        key: value for key, value in {**data, **values}.items() if value is not None or key not in values
    }

    def edits(writer: Writer, root: Span) -> Iterator[Edit]:
        for key, (key_node, node) in zip(data, root.entries, strict=True):
            if key in wanted and repr(wanted[key]) != repr(data[key]):
                yield writer.whole_entry(root, key_node, node, key, wanted[key])
        added = {key: value for key, value in wanted.items() if key not in data}
        yield from writer.resize(root, [key in wanted for key in data], added)

    corrected = [key for key in values if wanted.get(key) != data.get(key)]
    return _without_assumptions(edited(text, wanted, edits), corrected)


def _without_assumptions(text: str, keys: list[str]) -> str:
    """An import's comments about these keys no longer hold."""
    return _ASSUMED.sub(lambda said: "" if any(f"`{key}:" in said[0] for key in keys) else said[0], text)


def with_data(text: str, data: Mapping[str, Any], *, name: str = "game") -> str:
    """`text` changed to hold `data`, with only the values that differ rewritten, however deep they lie."""
    old, wanted = _mapping(text, name), document.plain(data)
    if repr(old) == repr(wanted):
        return text
    result = edited(text, wanted, lambda writer, root: DeepWriter(writer.text).mapping(root, old, wanted))
    if result != document.dump(wanted):
        return _without_assumptions(result, [key for key in old | wanted if old.get(key) != wanted.get(key)])
    writer = DeepWriter(text.removeprefix("\ufeff").replace("\r\n", "\n"))
    with suppress(YAMLError):  # written afresh, so the comments go to the top
        whole = Span(0, len(writer.text), items=[outline(writer.text, pure=True)])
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
