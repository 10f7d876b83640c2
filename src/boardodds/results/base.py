"""What every result can do: turn into a dict, JSON, tables or a file, and draw itself."""

from __future__ import annotations

import dataclasses
import json
from collections.abc import Callable, Iterable, Mapping
from functools import cache, cached_property
from pathlib import PurePath
from typing import Any, ClassVar, Generic, NoReturn, TypeVar, cast

from pydantic_core import to_jsonable_python

from boardodds import files, notebook
from boardodds.errors import BoardOddsError, listing, quote
from boardodds.results.table import Table

K = TypeVar("K")
V = TypeVar("V")
Kind = TypeVar("Kind", bound=type)
_FIGURES = frozenset({int, float, bool, type(None)})


class FrozenDict(dict[K, V]):
    """A dict that cannot change, and that pickles."""

    def _refuse(self, *args: object, **kwargs: object) -> NoReturn:
        raise TypeError("results cannot be changed; use to_dict() for a copy")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __missing__(self, key: Any) -> V:
        """Keys are text, as in JSON, but a square or a quantile may be asked for by its number."""
        if isinstance(key, str):
            raise KeyError(key)
        return self[cast(K, str(key))]

    def __contains__(self, key: object) -> bool:
        return super().__contains__(key) or super().__contains__(str(key))

    def get(self, key: Any, default: Any = None) -> Any:
        return self[key] if key in self else default  # noqa: SIM401 (this is `get`)

    def __reduce__(self) -> tuple[Any, ...]:
        return FrozenDict, (dict(self),)

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(self.items()))


class Lazy(Generic[V]):
    """A value that is computed on first use. It pickles, and compares, as that value."""

    def __init__(self, compute: Callable[[], V]) -> None:
        self._compute = compute

    @cached_property
    def value(self) -> V:
        return self._compute()

    def __getstate__(self) -> dict[str, V]:
        return {"value": self.value}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Lazy) and to_plain(self) == to_plain(other)

    def __hash__(self) -> int:
        return 0


class _Unwrapped:
    """A field that may be given a `Lazy`, and that reads as its value."""

    def __init__(self, name: str) -> None:
        self.name = name

    def __get__(self, result: object, kind: type | None = None) -> Any:
        if result is None:
            return None
        value = vars(result).get(self.name)
        return value.value if isinstance(value, Lazy) else value

    def __set__(self, result: object, value: Any) -> None:
        vars(result)[self.name] = value


def may_wait(*names: str) -> Callable[[Kind], Kind]:
    """Let these fields of a dataclass be computed on first use."""

    def decorate(kind: Kind) -> Kind:
        for name in names:
            setattr(kind, name, _Unwrapped(name))
        return kind

    return decorate


def is_waiting(result: object, name: str) -> bool:
    """Whether the field was left until its first use."""
    return isinstance(vars(result).get(name), Lazy)


def changed(result: V, **fields: Any) -> V:
    """As `dataclasses.replace`, but fields that wait go on waiting."""
    return type(result)(**vars(result) | fields)


def keyed(key: str | None, **options: Any) -> Any:
    """A field whose JSON key is not its name. With "" its keys join its parent's; None hides it."""
    return dataclasses.field(metadata={"key": key}, **options)


def to_plain(value: Any) -> Any:
    """`value` as strict JSON data.

    A field that defaults to None is absent while it is None. Any other None, and a number that is not
    finite, is null. Pydantic turns the figures; the keys are chosen here, as it has no such rule.
    """
    if isinstance(value, str):
        return str(value)
    if isinstance(value, Lazy):
        return to_plain(value.value)
    if hasattr(value, "__dataclass_fields__"):
        return _entries(value)
    if isinstance(value, Mapping):
        return {str(key): to_plain(item) for key, item in value.items()}
    if isinstance(value, tuple | list) and not _FIGURES.issuperset(map(type, value)):
        return [to_plain(item) for item in value]
    return to_jsonable_python(value, inf_nan_mode="null", fallback=_from_numpy)


def _entries(result: Any) -> dict[str, Any]:
    kind: Any = type(result)
    entries = {}
    for name, key, optional in json_keys(kind):
        if (item := getattr(result, name)) is None and optional:
            continue
        if key:
            entries[key] = to_plain(item)
        else:
            entries.update(to_plain(item))
    return entries


def _from_numpy(value: Any) -> Any:
    return value.tolist()


@cache
def json_keys(kind: Any) -> list[tuple[str, str, bool]]:
    """Each shown field's name and key, and whether it is left out while it is None."""
    keys = [(f.name, f.metadata.get("key", f.name), f.default is None) for f in dataclasses.fields(kind)]
    return [key for key in keys if key[1] is not None]


def no_such_table(name: str | None, names: Iterable[str]) -> BoardOddsError:
    return BoardOddsError(f"this result has no table {quote(name)}", f"Choose from: {listing(names)}.")


class Result:
    """The base of every result. Subclasses are frozen dataclasses."""

    formats: ClassVar[tuple[str, ...]] = ("json", "csv", "tsv", "md")

    def to_dict(self) -> dict[str, Any]:
        """The result as the command's `--json` gives it."""
        return dict(to_plain(self))

    def to_json(self) -> str:
        return json.dumps(self.to_dict(), allow_nan=False)

    def tables(self) -> dict[str, Table]:
        """The result as tables, by name. The first is the main one."""
        raise NotImplementedError

    def table(self, name: str | None = None) -> Table:
        tables = self.tables()
        if name is not None and name not in tables:
            raise no_such_table(name, tables)
        return tables[name] if name else next(iter(tables.values()))

    def to_text(self, format: str, table: str | None = None) -> str:
        """The result in one of its `formats`."""
        return self.to_json() + "\n" if format == "json" else self.table(table).to_text(format)

    @classmethod
    def format_of(cls, path: files.PathLike) -> str:
        """The format that a file's ending asks for."""
        if (ending := PurePath(path).suffix.lower().lstrip(".")) not in cls.formats:
            remedy = f"End the name with one of: {listing('.' + name for name in cls.formats)}."
            raise BoardOddsError("the file's ending names no format", remedy, file=str(path))
        return ending

    def save(self, path: files.PathLike, table: str | None = None) -> None:
        """Write the result, whole or not at all. The file's ending picks the format."""
        is_game_file = "yaml" in self.formats
        files.write_file(path, self.to_text(self.format_of(path), table), editing=is_game_file)

    def _repr_html_(self) -> str:
        return notebook.html(self)
