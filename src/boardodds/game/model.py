"""`Game`: a game file with its variants and settings applied. It is immutable and picklable."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import PurePath
from typing import Any, NamedTuple

from boardodds import limits, notebook
from boardodds.errors import BoardOddsError, GameError, LimitError, quote, suggest
from boardodds.game import document, patches, schema
from boardodds.game.compiler import compile_rules
from boardodds.game.parts import Rulebook
from boardodds.game.shapes import refuse_nulls, validate
from boardodds.phrases import phrase

Settings = Mapping[str, Any] | Iterable[tuple[str, Any] | str]
Place = int | str


class PolicyFile(NamedTuple):
    """A policy that is given beside the game. A dict has no text."""

    name: str
    text: str | None
    data: Any


@dataclass(frozen=True)
class Origin:
    """Where a game came from: enough to load it again, and to give an error its line."""

    name: str  # a path, or a shipped game's name
    text: str | None
    data: Any = field(repr=False)
    variants: tuple[str, ...] = ()
    settings: tuple[tuple[str, Any], ...] = ()
    policies: tuple[PolicyFile, ...] = ()


@dataclass(frozen=True, eq=False, repr=False)
class Game:
    """A checked game. Make one with `boardodds.load`."""

    origin: Origin
    _data: dict[str, Any] = field(init=False)
    file: schema.GameFile = field(init=False)
    rules: Rulebook = field(init=False)

    def __post_init__(self) -> None:
        with self.locating():
            data = _patched(self.origin)
            refuse_nulls({key: value for key, value in data.items() if key != "variants"})
            file = validate(schema.GameFile, data)
            vars(self).update(_data=data, file=file, rules=compile_rules(file))

    def patched(self, variants: Iterable[str] = (), settings: Settings = ()) -> Game:
        """This game with more variants and settings. All variants apply before any setting."""
        old = self.origin
        names = (variants,) if isinstance(variants, str) else tuple(variants)
        pairs = tuple(setting_pairs(settings))
        if not (names or pairs):
            return self
        return Game(replace(old, variants=old.variants + names, settings=old.settings + pairs))

    def with_policies(self, policies: Iterable[PolicyFile]) -> Game:
        """This game with more policies, whose errors are blamed on their own files."""
        more = tuple(policy for policy in policies if policy not in self.origin.policies)
        return Game(replace(self.origin, policies=self.origin.policies + more)) if more else self

    @property
    def name(self) -> str:
        return self.file.name or PurePath(self.origin.name).stem

    @property
    def endless(self) -> bool:
        return self.rules.endless

    @property
    def variants(self) -> tuple[str, ...]:
        """The names of the variants that the file offers."""
        return tuple(self.file.variants)

    @cached_property
    def places(self) -> tuple[str, ...]:
        """Each place's id: the squares' numbers, then the holds' keys."""
        return (*map(str, range(self.rules.squares)), *(hold.id for hold in self.rules.holds))

    @cached_property
    def place_names(self) -> tuple[str, ...]:
        """Each place's name, or its id where it has none."""
        names = list(self.places[: self.rules.squares])
        for square, name in self.rules.names.items():
            names[square] = name
        return (*names, *(hold.name for hold in self.rules.holds))

    def place_number(self, place: Place) -> int:
        """The position in `places` of a square's number, a hold's key or a name."""
        rules, text = self.rules, str(place).strip()
        if (number := document.as_integer(text)) is not None:
            if 0 <= number < rules.squares:
                return number
            raise BoardOddsError(f"square {number} is off the board", f"Use 0 to {rules.squares - 1}.")
        for labels in (self.places, self.place_names):
            found = [n for n, label in enumerate(labels) if label == text]
            found = found or [n for n, label in enumerate(labels) if label.casefold() == text.casefold()]
            if len(found) > 1:
                raise BoardOddsError(f"{quote(text)} names several places", "Give the square's number.")
            if found:
                return found[0]
        named = [*(hold.id for hold in rules.holds), *rules.names.values()]
        remedy = suggest(text, named) if named else f"Give a square from 0 to {rules.squares - 1}."
        raise BoardOddsError(f"there is no place {quote(text)}", remedy)

    def place_numbers(self, places: Place | Iterable[Place]) -> list[int]:
        """The numbers of one place, of a list of them, or of a text such as "65,jail"."""
        if isinstance(places, str):
            places = [places] if places in self.place_names else places.split(",")
        return [self.place_number(place) for place in (places if isinstance(places, Iterable) else [places])]

    def to_dict(self) -> dict[str, Any]:
        """The file's data with patches applied. Every key is text."""
        return dict(document.plain(self._data))

    def to_yaml(self) -> str:
        return document.dump(self._data)

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give errors about this game their file and line."""
        try:
            yield
        except (GameError, LimitError) as error:
            if error.file is None:
                _locate(error, self.origin)
            raise

    def __reduce__(self) -> tuple[Any, ...]:
        return Game, (self.origin,)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and repr(self._data) == repr(other._data)  # order matters

    def __hash__(self) -> int:
        return hash(repr(self._data))

    def __repr__(self) -> str:
        return f"<Game {self.name!r}: a {self.file.track} of {self.rules.size} squares>"

    def _repr_html_(self) -> str:
        return notebook.html(self)


def setting_pairs(settings: Settings) -> Iterator[tuple[str, Any]]:
    if isinstance(settings, str):
        settings = [settings]
    for setting in settings.items() if isinstance(settings, Mapping) else settings:
        key, value = patches.parse_setting(setting) if isinstance(setting, str) else setting
        yield str(key), document.plain(value)


def _patched(origin: Origin) -> dict[str, Any]:
    data = origin.data
    if not isinstance(data, dict):
        remedy = phrase(
            "A game needs at least `size: 30` and `overshoot: win`; {import_board()} reads a list of jumps."
        )
        raise GameError("this is not a game file", remedy, line=1)
    _check_format(data)
    for name in origin.variants:
        offered = data.get("variants")
        offered = offered if isinstance(offered, dict) else {}
        if name not in offered:
            raise GameError(f"there is no variant {quote(name)}", suggest(name, offered))
        if not isinstance(offered[name], dict):
            raise GameError(
                "a variant is a mapping", "Write it as {overshoot: win}.", path=("variants", name)
            )
        data = patches.with_variant(data, offered[name])
    for key, value in origin.settings:
        path = tuple(key.split("."))
        try:
            if len(path) > limits.NESTING or "" in path:
                raise GameError("this is not a key", "Join keys with dots, as in holds.jail.tries.")
            if value is None and path[0] not in data and path[0] not in schema.GameFile.model_fields:
                raise GameError("this key is unknown", suggest(path[0], schema.GameFile.model_fields))
            data = patches.replace(data, path, value)
        except GameError as error:
            error.file = phrase("{settings} {key}", key=key)
            raise
    for policy in origin.policies:
        data = patches.replace(data, ("policies", policy.name), policy.data)
    _check_format(data)
    return dict(data)


def _check_format(data: dict[str, Any]) -> None:
    if type(version := data.get("format")) is int and version > schema.FORMAT:
        raise GameError(
            f"format {quote(version)} needs a newer release", "Upgrade boardodds.", path=("format",)
        )


def _locate(error: BoardOddsError, origin: Origin) -> None:
    """Blame the last setting or variant that wrote the faulty key, or else the file."""
    path = tuple(map(str, error.path))
    error.file = origin.name
    if not path:
        return
    for policy in origin.policies:
        if path[:2] == ("policies", policy.name):
            error.file, error.path = policy.name, error.path[2:]
            if policy.text is not None:
                error.line = document.line_of(policy.text, path[2:]) or 1
            return
    for key, _ in reversed(origin.settings):
        if all(a == b for a, b in zip(key.split("."), path, strict=False)):
            error.file = phrase("{given} with {settings} {key}", given=origin.name, key=key)
            return
    for name in reversed(origin.variants):
        if _holds(origin.data, ("variants", name, *path)):
            path = ("variants", name, *path)
            break
    if origin.text is not None:
        error.line = document.line_of(origin.text, path) or 1


def _holds(data: Any, path: tuple[str, ...]) -> bool:
    for key in path:
        if isinstance(data, list):
            return True
        if not isinstance(data, dict) or key not in data:
            return False
        data = data[key]
    return True
