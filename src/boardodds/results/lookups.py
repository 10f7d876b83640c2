"""Mappings that answer more than the keys they list: a place by its name, and any quantile."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from boardodds.errors import BoardOddsError, listing, quote, suggest
from boardodds.results.base import FrozenDict

TIE = 1 + 1e-11  # a cumulative chance that is exactly a quantile must not miss it by rounding


class NoSuchKey(BoardOddsError, KeyError):
    """A KeyError that says why."""


class _Lookup(FrozenDict[str, Any]):
    def __contains__(self, key: object) -> bool:
        try:
            self[key]  # type: ignore[index]
        except KeyError:
            return False
        return True

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),), vars(self)


class ByPlace(_Lookup):
    """Its values have a `name`, which may stand for the key, in either case."""

    def __missing__(self, key: Any) -> Any:
        if dict.__contains__(self, str(key)):
            return self[str(key)]
        places = [place for place, value in self.items() if value.name.casefold() == str(key).casefold()]
        if len(places) > 1:
            raise NoSuchKey(f"several places are called {quote(key)}", f"Choose from: {listing(places)}.")
        if not places:
            names = dict.fromkeys(value.name for value in self.values())
            raise NoSuchKey(f"there are no figures for a place {quote(key)}", suggest(key, names))
        return self[places[0]]


class Quantiles(_Lookup):
    """With `survival`, the chance of lasting beyond each length, it answers for any share of games."""

    def __init__(self, listed: Mapping[str, Any], survival: Sequence[float] = ()) -> None:
        super().__init__(listed)
        self._survival = survival

    def __missing__(self, key: Any) -> Any:
        try:
            share = float(key)
        except (TypeError, ValueError):
            share = 0
        if not 0 < share < 1:
            raise NoSuchKey(f"{quote(key)} is not a quantile", "Give a share between 0 and 1, such as 0.8.")
        if dict.__contains__(self, str(share)):
            return self[str(share)]
        if not self._survival:
            raise NoSuchKey(
                f"this is not worked out for the quantile {share}", f"Choose from: {listing(self)}."
            )
        for length, longer in enumerate(self._survival):
            if length and longer <= (1 - share) * TIE and longer < 1:
                return length
        cause = f"the quantile {share} is beyond the {len(self._survival) - 1:,} lengths that are listed"
        raise NoSuchKey(cause, f"Choose from: {listing(self)}.")
