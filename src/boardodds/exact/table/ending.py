"""How a game ends: who wins, when, and with what scores. Here it is found from the whole table's chain."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import reduce
from operator import add

import numpy as np

from boardodds.exact import following
from boardodds.exact.lifetime import lifetime
from boardodds.exact.race import Race
from boardodds.exact.seats import unsettled
from boardodds.exact.table.turns import Turns, takes_turns_in_order
from boardodds.figures.length import Search
from boardodds.figures.series import Series
from boardodds.figures.spread import spread
from boardodds.graph.graph import Floats, Ints
from boardodds.results.course import Spread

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
    is_large = turns.is_condensed and turns.states * copies > following.FEW_STATES
    if is_large and (ending := _followed(turns)):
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


def _followed(turns: Turns) -> Ending | None:
    """None if too much is left after many turns."""
    chain, players = turns.chain, turns.players
    if not takes_turns_in_order(turns.graph.program):
        return None
    if not (games := following.follow(chain, turns.start, turns.is_over, players, _MOST_TURNS)):
        return None
    over, (movers, states) = np.flatnonzero(turns.is_over), np.nonzero(games.endings)
    seats, scores = _seats_and_scores(turns, turns.node[over[states]], movers, games.endings[movers, states])
    all_won = chain.finished[over].all()
    ended = min(float(games.endings.sum()), 1.0) if games.trapped else 1.0
    finish = ended if all_won else min(games.wins.total(), ended)
    if not finish:
        return Ending(0.0, ended, seats, None, scores)
    rolls = None
    if all_won and not games.trapped:
        rolls = games.rolls
    elif _rolls_tell_nothing(turns) and not games.trapped:
        rolls = games.rolls_of_won / finish
    rounds = reduce(add, games.wins.dealt(players))
    duration = Duration(rounds, games.wins, rounds.first_possible + 1, games.wins.first_possible + 1, rolls)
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
