"""A new result is a frozen dataclass, and needs nothing more to be written as JSON and read back."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pytest
from helpers import refusal

import boardodds as bo
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict, Lazy, Result, keyed, to_plain
from boardodds.results.restoring import restored


@dataclass(frozen=True)
class Part:
    span: tuple[float, str] | None = None


@dataclass(frozen=True, kw_only=True)
class Novel(Result):
    start: int = keyed("from")
    secret: str = keyed(None, default="")
    median: int | None
    error: float | None = None
    width: int = 1
    chances: tuple[float, ...]
    parts: Mapping[str, Part]
    later: Lazy[Part] = keyed("")


def test_keys_nulls_and_numbers():
    parts, later = {3: Part(), "\ud800": Part((1, "\ud800"))}, Lazy(lambda: Part((0.5, phrase("{seed}"))))
    chances = (1, 0.25, math.inf, np.float64(0.5))
    novel = Novel(start=np.int64(2), secret="x", median=None, chances=chances, parts=parts, later=later)
    text = (
        '{"from": 2, "median": null, "width": 1, "chances": [1, 0.25, null, 0.5], '
        r'"parts": {"3": {}, "\ud800": {"span": [1, "\ud800"]}}, "span": [0.5, "`seed=`"]}'
    )
    assert novel.to_json() == text
    assert type(novel.to_dict()["span"][1]) is str
    back = restored(Novel, json.loads(text))
    assert back.to_json() == text
    assert (type(back.parts), back.parts[3], back.median) == (FrozenDict, Part(), None)
    assert math.isnan(back.chances[2])
    assert to_plain([(1.0, math.nan), np.array([math.nan, 2])]) == [[1.0, None], [None, 2.0]]


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("goose", {"games": 300, "players": 2, "unusual": 20}),
        ("dice-event", {"games": 300, "reach": {"coins": 10}, "after_turns": 2, "top": 3}),
        ("monopoly", {"rolls": 3000}),
    ],
)
def test_odds_come_back_as_they_were(game, options):
    odds = bo.simulate(game, seed=1, **options)
    back = restored(bo.Odds, json.loads(odds.to_json()))
    assert (back.to_json(), back.length, back.board) == (odds.to_json(), odds.length, odds.board)
    assert "holds no Tournament" in refusal(restored, bo.Tournament, odds.to_dict())
