"""Strict building blocks for YAML schemas, and pydantic's complaints in plain words."""

from __future__ import annotations

import typing
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainValidator,
    ValidationError,
    WithJsonSchema,
)

from boardodds import limits
from boardodds.errors import GameError, KeyPath, LimitError, quote, suggest
from boardodds.phrases import phrase

YES_NO = {
    spelling: value
    for word, value in (("yes", True), ("no", False))
    for spelling in (word, word.title(), word.upper())
}
_JSON_TYPES = {bool: "boolean", int: "integer", str: "string"}
_WANTED = {
    "int_type": "a whole number",
    "float_type": "a number",
    "bool_type": "true or false",
    "string_type": "text",
    "list_type": "a list, such as [1, 2]",
    "dict_type": "a mapping of keys to values",
    "model_type": "a mapping of keys to values",
}
_EXAMPLES: dict[KeyPath, str] = {
    ("Effect",): "an effect, such as {move: -3} or {miss_turns: 1}",
    ("GameFile", "jumps"): "{from: to}, such as {2: 5, 9: 3}",
    ("GameFile", "links"): "{square: where it leads}, such as {3: [4, 11], 10: 15}",
    ("GameFile", "seats"): "{usual: 2, max: 4}",
    ("GameFile", "pieces"): "{count: 4}",
    ("GameFile", "meet_at"): "{square or tag: rule}, such as {8: block}",
}
_MISPLACED: dict[KeyPath, str] = {
    **{
        (key,): phrase(
            "Put them all in `jumps`, as {form}, or let {import_board()} read the file.", form="{from: to}"
        )
        for key in ("ladders", "chutes", "snakes")
    },
    ("players",): phrase("A game takes {players:N} beside its file, and a position is for {position:FILE}."),
}


def loosely(*types: type, want: str) -> tuple[PlainValidator, WithJsonSchema]:
    """Annotations for a value of one of `types`, with one message where a union would give several."""

    def check(value: Any) -> Any:
        if type(value) not in types:
            raise ValueError(f"Give {want}.")
        return value

    return PlainValidator(check), WithJsonSchema({"type": [_JSON_TYPES[kind] for kind in types]})


Integer = Annotated[int, Field(ge=-limits.INT64, le=limits.INT64)]
Square = Annotated[int | str, *loosely(int, str, want="a square's number or name")]
Formula = Annotated[int | str, *loosely(int, str, want="a whole number or an expression")]
Text = Annotated[
    str,
    BeforeValidator(lambda value: str(value) if type(value) in (int, float) else value),
    WithJsonSchema({"type": ["string", "number"]}),
]
Flag = Annotated[
    bool,
    BeforeValidator(lambda value: YES_NO.get(value, value) if isinstance(value, str) else value),
    WithJsonSchema({"enum": [True, False, "yes", "no"]}),
]


class Section(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True, defer_build=True)


S = TypeVar("S", bound=Section)


def validate(section: type[S], data: Any, path: KeyPath = ()) -> S:
    """`data` as a `section`. An error's path starts with `path`."""
    try:
        return section.model_validate(data)
    except ValidationError as failure:
        faults = failure.errors(include_url=False)
    # A misspelt key also makes the right one go missing, so name it first.
    fault = min(faults, key=lambda fault: fault["type"] != "extra_forbidden")
    kind, place, value, context = fault["type"], fault["loc"], fault["input"], fault.get("ctx", {})
    path = (*path, *place)
    if kind == "extra_forbidden":
        remedy = _MISPLACED.get(path) or suggest(place[-1], _keys(section, place[:-1]))
        raise GameError("this key is unknown", remedy, path=path)
    if kind == "missing":
        raise GameError("this key is required", f"Add {quote(place[-1])}.", path=path)
    if kind == "less_than_equal":
        raise LimitError(f"{quote(value)} is over the limit of {context['le']:,}", "Lower it.", path=path)
    if kind == "literal_error":
        remedy = suggest(value, context["expected"].split("'")[1::2])
    elif kind == "value_error":
        remedy = str(context["error"])
    elif kind == "string_pattern_mismatch":
        remedy = "Give a colour's name, or a quoted code such as '#1f77b4'."
    elif kind == "int_type" and isinstance(value, str) and value.strip().isdigit():
        remedy = "It is text; remove its quotes."
    elif kind in ("dict_type", "model_type") and (example := _EXAMPLES.get((section.__name__, *place))):
        remedy = f"Write it as {example}."
    elif kind in _WANTED:
        remedy = f"Give {_WANTED[kind]}."
    else:
        remedy = fault["msg"].replace("Input", "It") + "."
    raise GameError(f"{quote(value)} is not allowed here", remedy, path=path)


def refuse_nulls(data: Any, path: KeyPath = ()) -> None:
    if data is None:
        remedy = phrase(
            "Give it a value ({} for an empty mapping) or remove it; only variants and {settings} take null."
        )
        raise GameError("there is no value", remedy, path=path)
    if isinstance(data, dict | list):
        for key, value in data.items() if isinstance(data, dict) else enumerate(data):
            if type(value) is not int:
                refuse_nulls(value, (*path, key))


def _keys(annotation: Any, place: KeyPath) -> list[str]:
    """The keys that the section at `place` accepts."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or name: field for name, field in annotation.model_fields.items()}
        if not place:
            return list(fields)
        return _keys(fields[str(place[0])].annotation, place[1:]) if place[0] in fields else []
    inside = place[1:] if typing.get_origin(annotation) in (dict, list) else place
    return [key for part in typing.get_args(annotation) for key in _keys(part, inside)]
