"""What each square with effects, and each card, does: the game is solved again without it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError
from boardodds.exact.long_run import long_run
from boardodds.exact.race import Chain, Race
from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Graph
from boardodds.graph.token import token_graph
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.impact import CardImpact, Impact, SquareImpact
from boardodds.rules import events as event
from boardodds.simulation.chunks import Progress, Watcher

NOISE = 1e-9  # a smaller change, as a share of the figure, is rounding
_EDGES_TO_LOAD = 2_000  # what loading a game costs, in edges explored


@dataclass(frozen=True)
class _Figures:
    uses: Floats  # by edge: in a game that finishes, or per roll
    rewards: dict[str, float]
    finish: float | None = None
    mean: float = math.nan


def with_removals(result: Impact, graph: Graph, max_states: int, progress: Watcher | None) -> Impact:
    game, rules = graph.game, graph.game.rules
    count = len(rules.on_land) + len(rules.on_pass) + sum(len(deck.cards) for deck in rules.decks)
    if not count:
        return result
    whole = _figures(graph)
    solves = not game.endless or bool(whole.rewards)
    if solves and count * (graph.edges + _EDGES_TO_LOAD) > limits.REMOVAL_EDGES:
        note = phrase(
            "the game is too large to solve without each square and card; "
            "try one with {solve()} and {settings:on_land.SQUARE=null}"
        )
        solves, result = False, replace(result, notes=(*result.notes, note))

    squares, cards = [], []
    parts: list[SquareImpact | CardImpact] = [*_squares(graph, whole.uses), *_cards(graph, whole.uses)]
    for done, part in enumerate(parts, 1):
        fields = _without(game, part, whole, max_states) if solves else {}
        if isinstance(part, SquareImpact):
            squares.append(replace(part, **fields))
        else:
            cards.append(replace(part, **fields))
        if progress and solves:
            progress(Progress(done, count, "squares and cards", lambda: result))
    return replace(result, squares=tuple(squares) or None, cards=tuple(cards) or None)


def difference(value: float, other: float) -> float:
    return 0.0 if abs(value - other) < NOISE * abs(value) else value - other


def _squares(graph: Graph, uses: Floats) -> Iterator[SquareImpact]:
    rules, names = graph.game.rules, graph.game.place_names
    edges, places = graph.events(event.ARRIVE)
    arrivals = np.bincount(places, uses[edges], len(names))
    for square in sorted(rules.on_land):
        yield SquareImpact(square=square, name=names[square], when="land", arrivals=float(arrivals[square]))
    for square in sorted(rules.on_pass):
        yield SquareImpact(square=square, name=names[square], when="pass")


def _cards(graph: Graph, uses: Floats) -> Iterator[CardImpact]:
    for number, deck in enumerate(graph.game.rules.decks):
        drawn = graph.is_draw & (graph.which[graph.source] == number)
        draws = np.bincount(graph.outcome[drawn], uses[drawn], len(deck.cards)).astype(float).tolist()
        for card, mean in zip(deck.cards, draws, strict=True):
            yield CardImpact(deck=deck.id, card=card.id, name=card.name, draws=mean)


def _without(game: Game, part: SquareImpact | CardImpact, whole: _Figures, max_states: int) -> dict[str, Any]:
    """The fields of a `Removal`."""
    settings = _plain_square(game, part) if isinstance(part, SquareImpact) else _no_card(game, part)
    try:
        rest = _figures(token_graph(game.patched(settings=settings), max_states=max_states))
    except LimitError:
        return {}
    except BoardOddsError:
        rest = _Figures(np.zeros(0), dict.fromkeys(whole.rewards, math.nan), math.nan)
    rewards = {
        name: difference(mean, rest.rewards.get(name, math.nan)) for name, mean in whole.rewards.items()
    }
    fields: dict[str, Any] = {"rewards_effect": FrozenDict(rewards) or None}
    if whole.finish is not None and rest.finish is not None:
        fields |= {"mean_without": rest.mean, "effect": difference(whole.mean, rest.mean)}
        fields |= {"finish_without": rest.finish, "finish_effect": difference(whole.finish, rest.finish)}
    return fields


def _plain_square(game: Game, part: SquareImpact) -> dict[str, Any]:
    """The settings that take a square's effects away. Its tags stay, since other rules may read them."""
    data, section = game.to_dict(), f"on_{part.when}"
    tags, kept = dict(data.get("tags", {})), {}
    for key, effects in data[section].items():
        if key not in game.rules.tags:
            if _square_of(game, key) != part.square:
                kept[key] = effects
        elif part.square not in game.rules.tags[key]:
            kept[key] = effects
        elif others := [square for square in game.rules.tags[key] if square != part.square]:
            while key in tags or key in game.place_names:
                key += "_"
            tags[key], kept[key] = others, effects
    return {"tags": tags, section: kept}


def _square_of(game: Game, key: str) -> int:
    named = [square for square, name in game.rules.names.items() if name == key]
    return named[0] if named and not key.isdigit() else game.place_number(key)


def _no_card(game: Game, part: CardImpact) -> dict[str, Any]:
    decks = game.to_dict()["decks"]
    del decks[part.deck]["cards"][part.card]
    return {"decks": decks}


def _figures(graph: Graph) -> _Figures:
    start, counters = graph.starts[0], graph.game.rules.counters

    def gains(uses: Floats) -> dict[str, float]:
        return {counters[number].name: float(amounts @ uses) for number, amounts in graph.rewards.items()}

    if graph.game.endless:
        uses = long_run(graph, start).lasting[graph.source] * graph.chance
        return _Figures(uses, gains(uses))
    race = Race(Chain.of(graph))
    if (state := race.state[start]) < 0:
        uses = np.full(graph.edges, np.nan)
        return _Figures(uses, gains(uses), 0.0)
    finish, hope = float(race.finish[state]), race.chain.finished.astype(float)
    hope[race.nodes] = race.finish
    uses = race.visits(start)[graph.source] * graph.chance * hope[graph.target] / finish
    return _Figures(uses, gains(uses), finish, float(race.turns[state]) / finish)
