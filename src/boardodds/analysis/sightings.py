"""What is seen in play, in a whole graph or in a few games, and what never is."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from boardodds.analysis.sample_games import Sample
from boardodds.errors import counted, listing, quote
from boardodds.game.model import Game
from boardodds.graph.graph import DRAW, Graph
from boardodds.rules import events as event

_ENOUGH_OFFERS = 100
_ENOUGH_ARRIVALS = 5
_PLACINGS = (event.ARRIVE, event.MOVED, event.BUMPED, event.FREED)


@dataclass(frozen=True)
class Sightings:
    game: Game
    happenings: Counter[tuple[int, int, int]]  # kind, value and source
    decks: set[int]  # those drawn from, in a whole graph
    games: int | None = None  # None for a whole graph, in which what is not seen cannot happen

    @staticmethod
    def in_graph(graph: Graph) -> Sightings:
        happenings = Counter[tuple[int, int, int]]()
        for kind in (event.OPEN, event.NOTHING_OPEN):
            _, values, _, choices = graph.events_in_full(kind)
            pairs = np.unique(np.c_[values, choices], axis=0).tolist()
            happenings.update((kind, value, choice) for value, choice in pairs)
        for kind in (*_PLACINGS, event.JUMP, event.STOPPED, event.MILESTONE, event.OUT):
            happenings.update((kind, value, 0) for value in np.unique(graph.events(kind)[1]).tolist())
        happenings.update((event.MOVED, place, 0) for place in np.unique(graph.place).tolist())
        return Sightings(graph.game, happenings, set(graph.which[graph.kind == DRAW].tolist()))

    @staticmethod
    def in_samples(samples: Sequence[Sample]) -> Sightings:
        games = [played for sample in samples for played in sample.games]
        happenings = Counter[tuple[int, int, int]]()
        for played in games:
            happenings.update(played.happenings)
        return Sightings(samples[0].program.game, happenings, set(), len(games))

    @property
    def is_complete(self) -> bool:
        return self.games is None

    def values(self, *kinds: int, source: int | None = None) -> Counter[int]:
        found = Counter[int]()
        for (kind, value, its_source), times in self.happenings.items():
            if kind in kinds and source in (None, its_source):
                found[value] += times
        return found

    def places_missed(self) -> tuple[str, ...]:
        """A few games count only if they came often to every place that they came to at all."""
        rules = self.game.rules
        if not self.is_complete and min(self.values(event.ARRIVE).values(), default=0) < _ENOUGH_ARRIVALS:
            return ()
        reached = {rules.start, *self.values(*_PLACINGS)}
        reached |= {hold.at for n, hold in enumerate(rules.holds) if rules.squares + n in reached}
        if not rules.loop and (rules.lose or rules.rounds or (rules.pieces and rules.finish)):
            reached.add(rules.size)  # a line must have an end, even if the game is meant to stop short of it
        return tuple(name for place, name in enumerate(self.game.places) if place not in reached)

    def warnings(self) -> Iterator[str]:
        yield from self._options()
        if self.is_complete:
            yield from self._never_in_play()

    def _options(self) -> Iterator[str]:
        for number, choice in enumerate(self.game.rules.choices):
            if not choice.is_used or not choice.options:
                continue
            opened = self.values(event.OPEN, source=number)
            offers = max(opened.values(), default=0) + self.values(event.NOTHING_OPEN, source=number).total()
            if self.is_complete and not offers:
                yield f"play never comes to the choice {quote(choice.id)}"
                continue
            for option in (option for n, option in enumerate(choice.options) if n not in opened):
                subject = f"the option {quote(option.id)} of {quote(choice.id)}"
                if self.games is None:
                    yield f"{subject} is never open"
                elif offers >= _ENOUGH_OFFERS:
                    yield f"{subject} was never open in {counted(self.games, 'game')}"

    def _never_in_play(self) -> Iterator[str]:
        rules = self.game.rules
        for number, deck in enumerate(rules.decks):
            if number not in self.decks:
                yield f"the deck {quote(deck.id)} is never drawn from"
        paid = self.values(event.MILESTONE)
        if unpaid := [
            f"{rules.counters[milestone.counter].name} {milestone.value:,}"
            for number, milestone in enumerate(rules.milestones)
            if number not in paid and milestone.value <= rules.counters[milestone.counter].max
        ]:
            yield f"no player can reach the milestone at {listing(unpaid)}"
        if rules.lose and not self.values(event.OUT):
            yield "`lose` does nothing: it never holds after a roll that did not finish"
        if rules.stops and not self.values(event.STOPPED):
            yield "`stops` does nothing: no move enters a stop with steps left"
