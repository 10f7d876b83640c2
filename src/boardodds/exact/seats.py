"""Who wins and when: from each seat's own lifetime where seats never meet, else from the joint chain."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import reduce
from operator import add

import numpy as np

from boardodds.errors import LimitError
from boardodds.exact import following
from boardodds.exact.lifetime import Lifetime, lifetime
from boardodds.exact.race import Chain, Race
from boardodds.figures.length import Search
from boardodds.figures.series import Series, interleaved
from boardodds.phrases import phrase

_FEW_STATES = 200_000  # a joint chain with no more than these is quicker solved than followed
_MOST_TURNS = 2_000  # that a joint chain is followed, before it is solved after all


@dataclass(frozen=True)
class Outcome:
    wins: Sequence[Series]  # for each seat, at index i: the chance of winning in round i + 1
    finish: float
    shortest: int  # turns
    rolls: float | None
    guessed: bool = False
    far: Search | None = None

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
        raise unsettled()
    rolls = None if race.may_be_trapped[node] else float(race.rolls[state])
    return Outcome(
        life.ends.dealt(players),
        float(race.finish[state]),
        race.shortest(node)[0],
        rolls,
        life.guessed,
        life.far,
    )


def meeting(chain: Chain, players: int) -> Outcome | None:
    """From the joint chain. A large one is followed turn by turn, if its games do not drag on."""
    is_large = len(chain.rank) > _FEW_STATES and chain.turn_over.all()
    games = following.follow(chain, 0, chain.finished, players, _MOST_TURNS) if is_large else None
    if not games or not games.wins.total():
        return single_chain(Race(chain), 0, players)
    finish, rolls = (min(games.wins.total(), 1.0), None) if games.trapped else (1.0, games.rolls)
    return Outcome(games.wins.dealt(players), finish, games.wins.first_possible + 1, rolls)


def independent(seats: Sequence[tuple[Race, int]]) -> Outcome | None:
    """From each seat's race and the node where it begins.

    A seat wins in round n if it ends then, earlier seats need more than n, and later ones n or more.
    """
    hopeful = {(race, node): race.shortest(node)[0] for race, node in set(seats) if race.state[node] >= 0}
    if not hopeful:
        return None
    lived = {seat: lifetime(*seat) for seat in set(seats)}
    lives = [lived[seat] for seat in seats]
    unbeaten = still_playing(lives)
    wins = [life.ends * others for life, others in zip(lives, unbeaten, strict=True)]
    refuse_guesswork(lives, wins)

    rolls = None
    if not any(race.may_be_trapped[node] for race, node in seats):
        rolls = sum((life.rolls * others).total() for life, others in zip(lives, unbeaten, strict=True))
    never = math.prod(life.never for life in lives)
    shortest = min(
        (hopeful[seat] - 1) * len(seats) + n + 1 for n, seat in enumerate(seats) if seat in hopeful
    )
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
        raise unsettled()


def unsettled() -> LimitError:
    return LimitError(
        "after a million turns, this game's length has not settled to a pattern that can be summed",
        phrase("Solve it for one player, or use {simulate()} with a high {max_turns}."),
    )
