"""The chance that a game ever comes to a place or a tag.

Where one token's graph serves every seat, arriving is made a way to finish. A seat then arrives in time if it
"finishes" so before any rival has won.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.exact.hitting import chance_of_taking
from boardodds.exact.lifetime import Lifetime, lifetime
from boardodds.exact.race import Chain, Race
from boardodds.exact.seats import refuse_guesswork, still_playing
from boardodds.figures.arrivals import shown_places
from boardodds.figures.question import Question
from boardodds.game.document import as_integer
from boardodds.game.model import Game, Place
from boardodds.graph.graph import Graph, Mask
from boardodds.results.hits import Hit
from boardodds.rules import events as event

_ROUNDING = 1e-13


@dataclass(frozen=True)
class Target:
    key: str
    name: str
    places: tuple[int, ...]


def targets_of(game: Game, wanted: Iterable[Place] | Place) -> list[Target]:
    """From one place or tag, a list of them, or a text such as "65,railroad"."""
    if isinstance(wanted, str):
        wanted = [wanted] if wanted in (*game.place_names, *game.rules.tags) else wanted.split(",")
    names = wanted if isinstance(wanted, Iterable) else [wanted]
    return list(dict.fromkeys(_target(game, str(name).strip()) for name in names))


def _target(game: Game, name: str) -> Target:
    tags = game.rules.tags
    if name in tags and name not in (*game.places, *game.place_names):
        return Target(name, name, tags[name])
    try:
        place = game.place_number(name)
    except BoardOddsError:
        labels = [*(hold.id for hold in game.rules.holds), *game.rules.names.values()]
        if not tags or as_integer(name) is not None or name.casefold() in map(str.casefold, labels):
            raise
        for tag, squares in tags.items():
            if tag.casefold() == name.casefold():
                return Target(tag, tag, squares)
        cause = f"there is no place or tag {quote(name)}"
        raise BoardOddsError(cause, suggest(name, [*tags, *labels])) from None
    return Target(game.places[place], game.place_names[place], (place,))


def hit(question: Question, graph: Graph, race: Race, target: Target, finish: float | None) -> Hit:
    """`finish` is the chance that the game ends, or None if it is endless."""
    marked = _arriving(question, graph, target)
    alone = chance_of_taking(race.chain, graph.starts[0], marked)
    found = _hit(question, target, alone)
    if finish is None or (question.players == 1 and finish == 1):
        return found
    if question.seats_meet:
        return replace(found, chance=None, alone=alone)

    nodes, chance = graph.starts, alone
    arrives_or_wins = Race(_ending_at(race.chain, marked, race.chain.finished))
    if question.players > 1:
        arrives = _lifetimes(Race(_ending_at(race.chain, marked, np.zeros(graph.nodes, bool))), nodes)
        chance = min(sum(_in_time(arrives, _lifetimes(arrives_or_wins, nodes))), 1.0)
        found = replace(found, chance=chance, seats=_in_time(arrives, _lifetimes(race, nodes)))
    if 0 < finish < 1:
        in_vain = math.prod(map(race.never, nodes)) - math.prod(map(arrives_or_wins.never, nodes))
        in_finished = chance - in_vain if chance - in_vain > _ROUNDING else 0.0
        found = replace(found, of_finished=min(in_finished / finish, 1.0))
    return found


def hit_at_the_table(question: Question, graph: Graph, race: Race, target: Target) -> Hit:
    """From the whole table's graph."""
    chain, start, marked = race.chain, graph.starts[0], _arriving(question, graph, target)
    found = _hit(question, target, chance_of_taking(chain, start, marked))
    if question.players > 1:
        own = (marked & (graph.owner[graph.source] == seat) for seat in range(question.players))
        found = replace(found, seats=tuple(chance_of_taking(chain, start, edges) for edges in own))
    if race.may_be_trapped[start] and race.state[start] >= 0:
        in_finished = chance_of_taking(chain, start, marked, race.hope[chain.target])
        found = replace(found, of_finished=min(in_finished / float(race.hope[start]), 1.0))
    return found


def _arriving(question: Question, graph: Graph, target: Target) -> Mask:
    shown = shown_places(question.game, question.merge_holds)
    edges, places = graph.events(event.ARRIVE)
    marked = np.zeros(graph.edges, bool)
    marked[edges[np.isin(shown[places], shown[list(target.places)])]] = True
    return marked


def _hit(question: Question, target: Target, chance: float) -> Hit:
    places = tuple(question.game.places[place] for place in target.places)
    return Hit(target=target.key, name=target.name, places=places, chance=chance)


def _ending_at(chain: Chain, marked: Mask, finished: Mask) -> Chain:
    """The chain in which the marked edges lead to a new finish."""
    return replace(
        chain,
        target=np.where(marked, len(finished), chain.target),
        turn_over=chain.turn_over | marked,
        finished=np.r_[finished, True],
        throws=np.r_[chain.throws, False],
        rank=np.r_[chain.rank, 0],
    )


def _lifetimes(race: Race, nodes: Sequence[int]) -> list[Lifetime]:
    lives = {node: lifetime(race, node) for node in set(nodes)}
    return [lives[node] for node in nodes]


def _in_time(arrives: Sequence[Lifetime], rivals: Sequence[Lifetime]) -> tuple[float, ...]:
    """For each seat, the chance of arriving before the lifetime of any rival ends."""
    by_round = [life.ends * playing for life, playing in zip(arrives, still_playing(rivals), strict=True)]
    refuse_guesswork([*arrives, *rivals], by_round)
    return tuple(min(series.total(), 1.0) for series in by_round)
