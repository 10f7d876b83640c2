"""Reading a result back from its JSON, with pydantic."""

from __future__ import annotations

import dataclasses
import math
import operator
from collections.abc import Mapping
from functools import cache, reduce
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, TypeAdapter, ValidationError
from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

from boardodds.errors import StoreError
from boardodds.results.base import FrozenDict, Lazy, json_keys


def restored(kind: Any, data: Any) -> Any:
    """The result whose `to_plain` is `data`."""
    try:
        by_name = {
            name: data[key] if key else data for name, key, _ in json_keys(kind) if key in data or not key
        }
        return kind(**_adapter(kind).validate_python(by_name))
    except (ValidationError, TypeError):
        cause = f"the stored run holds no {kind.__name__} that this release can read"
        raise StoreError(cause, "Check the run's `kind` and `version`.") from None


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    hints = get_type_hints(kind)
    shown = {name: _as_stored(hints[name]) for name, _, _ in json_keys(kind)}
    return TypeAdapter(TypedDict("shown", shown, total=False))  # type: ignore[operator]


def _as_stored(hint: Any) -> Any:
    """A field's type, as pydantic is to read it. A figure or a text is never converted."""
    origin, arguments = get_origin(hint), get_args(hint)
    if dataclasses.is_dataclass(hint):
        return Annotated[Any, AfterValidator(lambda value: restored(hint, value))]
    if origin is Lazy:
        return Annotated[_as_stored(arguments[0]), AfterValidator(lambda value: Lazy(lambda: value))]
    if origin is Mapping:
        return Annotated[GenericAlias(dict, (Any, _as_stored(arguments[1]))), AfterValidator(FrozenDict)]
    if origin is tuple:
        return GenericAlias(tuple, tuple(map(_as_stored, arguments)))
    if origin in (UnionType, Union):
        return reduce(operator.or_, map(_as_stored, arguments))
    if hint is float:
        return Annotated[Any, AfterValidator(lambda value: math.nan if value is None else value)]
    return hint if hint in (NoneType, ...) else Any
