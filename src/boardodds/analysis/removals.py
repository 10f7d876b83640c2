"""What each square with effects, and each card, does: the game is solved again without it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.errors import BoardOddsError, LimitError
from boardodds.exact.hitting import chance_of_taking
from boardodds.exact.long_run import uses_per_roll
from boardodds.exact.race import Chain, Race
from boardodds.exact.table.graphs import solo_graph
from boardodds.figures.question import Question
from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Graph
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.impact import CardImpact, Impact, JumpImpact, SquareImpact, kind_of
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


def with_removals(result: Impact, question: Question, graph: Graph, progress: Watcher | None) -> Impact:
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
        fields = _without(question, _settings(game, part), whole) if solves else {}
        if isinstance(part, SquareImpact):
            squares.append(replace(part, **fields))
        else:
            cards.append(replace(part, **fields))
        if progress and solves:
            progress(Progress(done, count, "squares and cards", lambda: result))
    return replace(result, squares=tuple(squares) or None, cards=tuple(cards) or None)


def with_jumps_removed(result: Impact, question: Question, graph: Graph) -> Impact:
    """For a game whose jumps cannot be left open."""
    whole, jumps, found = _figures(graph), graph.game.rules.jumps, []
    solves = len(jumps) * (graph.edges + _EDGES_TO_LOAD) <= limits.REMOVAL_EDGES
    edges, feet = graph.events(event.JUMP)
    race = Race(Chain.of(graph))
    for foot, end in jumps.items():
        others = {"jumps": {other: its for other, its in jumps.items() if other != foot}}
        fields = _without(question, others, whole) if solves else {}
        fields.pop("rewards_effect", None)
        taken = np.isin(np.arange(graph.edges), edges[feet == foot])
        in_won = chance_of_taking(race.chain, graph.starts[0], taken, race.hope[graph.target])
        uses, hit = float(whole.uses[edges[feet == foot]].sum()), math.nan
        if whole.finish:
            hit = min(in_won / whole.finish, 1.0)
        found.append(JumpImpact(start=foot, end=end, kind=kind_of(foot, end), uses=uses, hit=hit, **fields))
    if not solves:
        note = phrase("the game is too large to solve without each jump; try {settings:jumps.FROM=null}")
        result = replace(result, notes=(*result.notes, note))
    return replace(result, finish=whole.finish, mean=whole.mean, jumps=tuple(found))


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


def _settings(game: Game, part: SquareImpact | CardImpact) -> dict[str, Any]:
    return _plain_square(game, part) if isinstance(part, SquareImpact) else _no_card(game, part)


def _without(question: Question, settings: dict[str, Any], whole: _Figures) -> dict[str, Any]:
    """The fields of a `Removal`."""
    try:
        rest = _figures(solo_graph(replace(question, game=question.game.patched(settings=settings))))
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
        uses = uses_per_roll(graph)
        return _Figures(uses, gains(uses))
    race = Race(Chain.of(graph))
    if (state := race.state[start]) < 0:
        uses = np.full(graph.edges, np.nan)
        return _Figures(uses, gains(uses), 0.0)
    finish = float(race.finish[state])
    uses = race.visits(start)[graph.source] * graph.chance * race.hope[graph.target] / finish
    return _Figures(uses, gains(uses), finish, float(race.turns[state]) / finish)
