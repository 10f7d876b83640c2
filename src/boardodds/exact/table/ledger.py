"""What happens along the edges, summed by their uses: changes to counters, and options open and taken."""

from __future__ import annotations

from collections import defaultdict

import numpy as np

from boardodds.figures.course import Mean, flows, option_uses, payback
from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Graph
from boardodds.results.course import Course
from boardodds.rules import events as event
from boardodds.rules.events import Source


class Ledger:
    def __init__(self, game: Game, players: int) -> None:
        self.game, self.players = game, players
        self.net = np.zeros((len(game.rules.counters), players))  # by counter and seat
        self.changes: dict[tuple[int, Source], Floats] = defaultdict(lambda: np.zeros(2))  # gained, lost
        self.options: dict[tuple[int, int, int], Floats] = defaultdict(lambda: np.zeros(2))  # open, taken

    def add(self, graph: Graph, uses: Floats, first_seat: int = 0) -> None:
        """The graph's seats are the table's, from `first_seat` on."""
        for number in range(len(self.net)):
            edges, amounts, seats, sources = graph.events_in_full(event.COUNTER + number)
            means = uses[edges] * amounts
            self.net[number] += np.bincount(seats + first_seat, means, self.players)
            gained, lost = (np.bincount(sources, np.maximum(sign * means, 0)) for sign in (1, -1))
            for source in np.flatnonzero(gained + lost).tolist():
                self.changes[number, graph.program.source(source)] += (gained[source], lost[source])
        for column, kind in enumerate((event.OPEN, event.CHOSE)):
            edges, options, seats, choices = graph.events_in_full(kind)
            shape = (self.players, len(self.game.rules.choices), int(options.max(initial=0)) + 1)
            if len(edges):
                times = np.bincount(
                    np.ravel_multi_index((seats + first_seat, choices, options), shape), uses[edges]
                )
                for cell in np.flatnonzero(times):
                    seat, choice, option = map(int, np.unravel_index(cell, shape))
                    self.options[seat, choice, option][column] += times[cell]

    def course(self) -> Course:
        game, players = self.game, self.players
        found = flows(game, players, {key: (Mean(a), Mean(b)) for key, (a, b) in self.changes.items()})
        uses = {key: (Mean(is_open), Mean(taken), None) for key, (is_open, taken) in self.options.items()}
        choices = option_uses(game, players, uses) if game.rules.has_choices else None
        return Course(flows=found, payback=payback(game, found), choices=choices)
