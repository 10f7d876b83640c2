"""How a game ends: who wins, when, and with what scores. Here it is found from the whole table's chain."""

from __future__ import annotations

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import reduce
from itertools import pairwise
from operator import add

import numpy as np
from scipy import sparse

from boardodds import limits
from boardodds.exact.lifetime import FOLLOWING, lifetime
from boardodds.exact.race import Chain, Race
from boardodds.exact.seats import unsettled
from boardodds.exact.table.turns import THREADS, Turns, takes_turns_in_order
from boardodds.figures.length import Search
from boardodds.figures.series import Series
from boardodds.figures.spread import spread
from boardodds.graph.graph import Floats, Ints, reachable
from boardodds.results.course import Spread
from boardodds.watching import Tell, stage

_FEW_STATES = 50_000
_SPENT = 1e-15
_PATIENCE = 500  # turns, before the states that can never end are sought
_MOST_TURNS = 5_000


@dataclass(frozen=True)
class Duration:
    """Of the games that someone wins. Index i of a series is length i + 1."""

    rounds: Series
    turns: Series
    fewest_rounds: int
    fewest_turns: int
    rolls: float | None
    guessed: bool = False
    far: Search | None = None

    @classmethod
    def listed(cls, rounds: Floats, turns: Floats, rolls: float | None) -> Duration:
        fewest_rounds, fewest_turns = (int(np.flatnonzero(ends)[0]) + 1 for ends in (rounds, turns))
        return cls(Series(rounds), Series(turns), fewest_rounds, fewest_turns, rolls)


@dataclass(frozen=True)
class Ending:
    finish: float
    ended: float
    seats: Floats  # in proportion
    duration: Duration | None
    scores: tuple[Spread | None, ...] = ()


def ending_of(turns: Turns) -> Ending:
    """A large chain is followed turn by turn, which is quickest if its games do not drag on."""
    copies = turns.players if turns.folded else 1
    if turns.is_condensed and turns.states * copies > _FEW_STATES:
        with ThreadPoolExecutor(THREADS) as pool, stage(FOLLOWING, "turns") as tell:
            if ending := _followed(turns, _Step(turns.chain, pool), tell):
                return ending
    return _solved(turns.seated)


def _solved(turns: Turns) -> Ending:
    states = np.flatnonzero(turns.endings)
    seats, scores = _seats_and_scores(turns, turns.node[states], turns.mover[states], turns.endings[states])
    finish, ended = (float(race.hope[turns.start]) for race in (turns.to_a_win, turns.to_the_end))
    return Ending(finish, max(ended, finish), seats, _duration(turns) if finish else None, scores)


def _duration(turns: Turns) -> Duration:
    race, start, players = turns.to_a_win, turns.start, turns.players
    life, fewest_turns = lifetime(race, start), race.shortest(start)[0]
    guessed, far = life.guessed, life.far
    if takes_turns_in_order(turns.graph.program):
        rounds, fewest_rounds = reduce(add, life.ends.dealt(players)), -(-fewest_turns // players)
    else:
        by_rounds = Race(replace(turns.chain, turn_over=turns.round_over))
        life_in_rounds = lifetime(by_rounds, start)
        rounds, fewest_rounds = life_in_rounds.ends, by_rounds.shortest(start)[0]
        guessed, far = guessed or life_in_rounds.guessed, life_in_rounds.far
    if guessed and players > 1:
        raise unsettled()
    rolls, state = None, race.state[start]
    if turns.surely_ends and (_rolls_tell_nothing(turns) or not race.may_be_trapped[start]):
        rolls = float(race.rolls[state] / race.finish[state])
    return Duration(rounds, life.ends, fewest_rounds, fewest_turns, rolls, guessed, far)


def _rolls_tell_nothing(turns: Turns) -> bool:
    """Whether the rolls in a step are fixed, and so have no bearing on who goes on to win."""
    return bool(turns.chain.throws.max() < 1 + 1e-12)


class _Step:
    """Moves a condensed chain's chances on by a turn. Each thread moves those of its own states."""

    def __init__(self, chain: Chain, pool: Executor) -> None:
        size, self.pool, self.parts = len(chain.rank), pool, []
        first = np.searchsorted(chain.source, np.arange(size + 1, dtype=np.int32)).astype(np.int32)
        cuts = np.searchsorted(first, np.arange(1, THREADS) * (len(chain.source) // THREADS))
        for low, high in pairwise([0, *cuts, size]):
            edges = slice(first[low], first[high])
            entries = chain.chance[edges], chain.target[edges], first[low : high + 1] - first[low]
            self.parts.append((sparse.csc_array(entries, shape=(size, high - low)), slice(low, high)))

    def __call__(self, chances: Floats) -> Floats:
        moved, *others = self.pool.map(lambda part: part[0] @ chances[part[1]], self.parts)
        for other in others:
            moved += other
        return np.asarray(moved)


def _followed(turns: Turns, step: _Step, tell: Tell) -> Ending | None:
    """None if too much is left after many turns."""
    if not takes_turns_in_order(turns.graph.program):
        return None
    chain, players, size = turns.chain, turns.players, turns.states
    over = np.flatnonzero(turns.is_over)
    won, can_end = chain.finished[over], np.ones(size, bool)
    chances, rolled = np.zeros(size), np.zeros(size)  # the second is weighed by the rolls so far
    chances[turns.start] = 1
    endings, wins = np.zeros((players, len(over))), []  # by the last mover; by turn
    rolls = rolls_of_won = trapped = 0.0
    for turn in range(min(_MOST_TURNS, limits.FOLLOWED_PRODUCTS // len(chain.source))):
        tell(turn, None)
        rolls += float(np.einsum("i,i", chances, chain.throws))
        if not won.all():
            rolled = step(rolled + chances * chain.throws)
            rolls_of_won += float(rolled[over[won]].sum())
        chances = step(chances)
        endings[turn % players] += chances[over]
        wins.append(float(chances[over[won]].sum()))
        chances[over] = 0
        if turn == _PATIENCE:
            can_end = reachable(chain.target, chain.source, turns.is_over)
        if turn >= _PATIENCE:
            trapped += float(chances[~can_end].sum())
            chances[~can_end] = 0
        if chances.sum() <= _SPENT * (sum(wins) if won.any() else endings.sum()):
            break
    else:
        return None
    movers, states = np.nonzero(endings)
    seats, scores = _seats_and_scores(turns, turns.node[over[states]], movers, endings[movers, states])
    ended = min(float(endings.sum()), 1.0) if trapped else 1.0
    finish = ended if won.all() else min(sum(wins), ended)
    if not finish:
        return Ending(0.0, ended, seats, None, scores)
    mean_rolls = rolls if won.all() else rolls_of_won / finish if _rolls_tell_nothing(turns) else None
    rounds = np.bincount(np.arange(len(wins)) // players, wins).astype(float)
    duration = Duration.listed(rounds, np.array(wins), None if trapped else mean_rolls)
    return Ending(finish, ended, seats, duration, scores)


def _seats_and_scores(
    turns: Turns, nodes: Ints, movers: Ints, chances: Floats
) -> tuple[Floats, tuple[Spread | None, ...]]:
    """From the chances of ending in these nodes, after a turn of these movers."""
    graph = turns.graph
    winners = turns.by_seat(graph.winners(nodes), movers)
    seats = (chances / np.maximum(winners.sum(axis=1), 1)) @ winners
    if not graph.game.rules.score:
        return seats, ()
    return seats, tuple(spread(own, chances) for own in turns.by_seat(graph.standings(nodes), movers).T)
