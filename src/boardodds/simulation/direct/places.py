"""Direct play's figures by place, and its counters that were held at a bound."""

from __future__ import annotations

import numpy as np

from boardodds.figures.clipping import clipping
from boardodds.figures.incidents import Incidents
from boardodds.figures.tally import Tally
from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Ints
from boardodds.results.clipping import Clipping
from boardodds.results.odds import Board
from boardodds.rules.events import Way
from boardodds.rules.program import Program
from boardodds.simulation.batches import Ratios
from boardodds.simulation.dealer import Array
from boardodds.simulation.direct import census as key
from boardodds.simulation.direct.census import Groups


def board_of(program: Program, groups: Groups, merge_holds: bool) -> Board:
    tally = Tally(_incidents(program, groups), merge_holds)
    ratios = Ratios(tally.denominator)
    for group, games in enumerate(groups.sizes):
        ratios.add(tally.sums(groups.totals(group), games))
    if program.game.endless:
        return tally.board(ratios.sums, ratios.errors())
    entries, places, _ = groups.entries(key.FIRST_CAME)
    shares = np.bincount(places, groups.grand_totals[entries], tally.places) / groups.games
    return tally.board(
        ratios.sums, ratios.errors(), hits=dict(enumerate(shares.tolist())), hit_games=groups.games
    )


def _incidents(program: Program, groups: Groups) -> Incidents:
    def places(kind: int) -> tuple[Ints, Ints]:
        return groups.entries(kind)[:2]

    held, holds, sources = groups.entries(key.WAS_HELD)
    drawn, cards, drawn_on = groups.entries(key.DREW)
    first_card = np.array(program.rules.first_card)
    decks = np.searchsorted(first_card, cards, side="right") - 1
    rewards = [n for n, counter in enumerate(program.game.rules.counters) if counter.is_reward]
    return Incidents(
        game=program.game,
        edges=len(groups.keys),
        is_complete=False,
        throws=groups.entries(key.THREW)[0],
        rests=places(key.RESTED),
        transits=places(key.PASSED_THROUGH),
        turn_ends=places(key.ENDED_TURN),
        jumps=places(key.JUMPED),
        ways=tuple(
            Way(hold, *program.source(n)) for hold, n in zip(holds.tolist(), sources.tolist(), strict=True)
        ),
        entries=(held, np.arange(len(held))),
        draws=(drawn, np.c_[decks, drawn_on, cards - first_card[decks]]),
        rewards={number: _signs(groups, number) for number in rewards},
    )


def _signs(groups: Groups, counter: int) -> Floats:
    """By entry: 1 for a gain of this counter, and −1 for a loss."""
    signs = np.zeros(len(groups.keys))
    for kind, sign in ((key.GAINED, 1), (key.LOST, -1)):
        entries, counters, _ = groups.entries(kind)
        signs[entries[counters == counter]] = sign
    return signs


class ClipTotals:
    def __init__(self, game: Game) -> None:
        self.game, bounds = game, 2 * len(game.rules.counters)
        self.ratios, self.short_of_a_win = Ratios(np.zeros(1 + bounds, int)), np.zeros(bounds, np.int64)

    def add(self, size: int, clips: Array) -> None:
        """`size` is the games, or an endless game's rolls."""
        self.ratios.add(np.r_[size, clips[:, 0]].astype(float))
        self.short_of_a_win += clips[:, 1]

    def seen(self, basis: str) -> tuple[Clipping, ...] | None:
        times, errors = self.ratios.sums[1:] / self.ratios.sums[0], self.ratios.errors()[1:].tolist()
        found = (
            clipping(self.game, code, not self.short_of_a_win[code], basis, float(times[code]), errors[code])
            for code in np.flatnonzero(times).tolist()
        )
        return tuple(found) or None
