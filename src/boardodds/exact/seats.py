"""Who wins and when: from each seat's own lifetime where seats never meet, else from the joint chain."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from boardodds.errors import LimitError
from boardodds.exact.lifetime import Lifetime, lifetime
from boardodds.exact.race import Race
from boardodds.figures.series import Series, interleaved
from boardodds.phrases import phrase


@dataclass(frozen=True)
class Outcome:
    wins: Sequence[Series]  # for each seat, at index i: the chance of winning in round i + 1
    finish: float
    shortest: int  # turns
    rolls: float | None
    guessed: bool = False

    @property
    def rounds(self) -> Series:
        return reduce(add, self.wins)

    @property
    def turns(self) -> Series:
        return interleaved(self.wins)


def single_chain(race: Race, node: int, players: int) -> Outcome | None:
    """One token alone, or the joint chain of `players`, who take its turns in order."""
    if (state := race.state[node]) < 0:
        return None
    life = lifetime(race, node)
    if life.guessed and players > 1:
        raise _unsettled()
    rolls = None if race.may_be_trapped[node] else float(race.resolvent.solve(race.throws)[state])
    return Outcome(
        life.ends.dealt(players), float(race.finish[state]), race.shortest(node)[0], rolls, life.guessed
    )


def independent(race: Race, nodes: Sequence[int]) -> Outcome | None:
    """A seat wins in round n if it ends then, earlier seats need more than n, and later ones n or more."""
    hopeful = {node: race.shortest(node)[0] for node in set(nodes) if race.state[node] >= 0}
    if not hopeful:
        return None
    lives = {node: lifetime(race, node) for node in set(nodes)}
    unbeaten = still_playing([lives[node] for node in nodes])
    wins = [lives[node].ends * others for node, others in zip(nodes, unbeaten, strict=True)]
    refuse_guesswork(lives.values(), wins)

    rolls = None
    if not race.may_be_trapped[list(nodes)].any():
        rolls = sum(
            (lives[node].rolls * others).total() for node, others in zip(nodes, unbeaten, strict=True)
        )
    never = math.prod(lives[node].never for node in nodes)
    shortest = min((hopeful[n] - 1) * len(nodes) + seat + 1 for seat, n in enumerate(nodes) if n in hopeful)
    return Outcome(wins, 1 - never if never < 0.5 else sum(s.total() for s in wins), shortest, rolls)


def still_playing(lives: Sequence[Lifetime]) -> list[Series]:
    """For each seat, at index i: the chance that no rival has finished before its turn in round i + 1."""
    certain = Series(np.zeros(0)).raised(1.0)
    earlier, later = [certain], [certain]
    for first, last in zip(lives[:-1], lives[:0:-1], strict=True):
        earlier.append(earlier[-1] * first.hopeful.shifted().raised(first.never))
        later.insert(0, later[0] * last.hopeful.raised(last.never))
    return [before * after for before, after in zip(earlier, later, strict=True)]


def refuse_guesswork(lives: Iterable[Lifetime], figures: Sequence[Series]) -> None:
    """Raise if the `figures` lean on a part of a lifetime whose shape is not known."""
    known = min((len(life.ends.head) for life in lives if life.guessed), default=None)
    if known is not None and sum(series.beyond().beyond().at(known) for series in figures) > 1e-10:
        raise _unsettled()


def _unsettled() -> LimitError:
    return LimitError(
        "after a million turns, this game's length has not settled to a pattern that can be summed",
        phrase("Solve it for one player, or use {simulate()} with a high {max_turns}."),
    )
