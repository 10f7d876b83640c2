"""The distribution of a race's length, by stepping its chances one turn at a time.

Stepping stops when almost nothing is left, or when what is left decays geometrically. A geometric tail is
believed only if it gives back the mean that the linear solve found.
"""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np

from boardodds import limits
from boardodds.exact.race import Race
from boardodds.exact.squaring import FarTail
from boardodds.exact.stepping import BLOCK, Leaper, Stepper
from boardodds.figures.length import Search
from boardodds.figures.series import Series
from boardodds.graph.graph import Floats
from boardodds.watching import stage

FOLLOWING = "Following the game's length"
_LONGEST_PERIOD = 64
_SPENT = 1e-16
_SMALL_STATES = 500
_TURNS_BEFORE_LEAPING = 4_096


@dataclass(frozen=True)
class Lifetime:
    """Index i of each series is turn i + 1."""

    hopeful: Series  # the chance of reaching this turn, and finishing in the end
    ends: Series  # the chance of finishing in this turn
    rolls: Series  # the mean rolls in this turn
    never: float
    guessed: bool = False  # the tail has the right mass and mean, but its shape is not known
    far: Search | None = None  # the quantiles of such a tail, if the chain is small


def lifetime(race: Race, node: int) -> Lifetime:
    if (state := race.state[node]) < 0:
        nothing = Series(np.zeros(1))
        return Lifetime(nothing, nothing, nothing, never=1.0)
    finish, mean = race.finish[state], race.turns[state] / race.finish[state]
    stepper: Stepper | Leaper = Stepper(race, state, faint=1e-20 * finish / mean)
    blocks: list[Floats] = []
    turns, far = 0, None
    with stage(FOLLOWING, "turns") as tell:
        while True:
            blocks.append(stepper.block())
            hopeful, _, _, to_go = blocks[-1][-1]
            turns += len(blocks[-1])
            spent = hopeful <= _SPENT * finish and to_go <= 1e3 * _SPENT * mean * finish
            latest = np.concatenate(blocks[-2:])[-2 * BLOCK :]
            tail = None if spent or len(blocks) < 3 else _settled_tail(latest, finish)
            exhausted = turns >= limits.FOLLOWED_TURNS or (
                turns > limits.LIST_ENTRIES and stepper.products > limits.FOLLOWED_PRODUCTS
            )
            if spent or tail or exhausted:
                break
            if isinstance(stepper, Stepper) and turns >= _TURNS_BEFORE_LEAPING and race.size <= _SMALL_STATES:
                moves, exits = race.turn.dense(), race.turn.gather(race.exits)
                stepper, far = (
                    Leaper(stepper, moves, exits),
                    FarTail(moves, exits, race.finish, state).first_at_most,
                )
            tell(turns, None)
    readings = np.concatenate(blocks)
    if tail:
        period, loss = tail
        head, last = readings[: -period - 1], readings[-period - 1 : -1]
    else:
        loss = min(hopeful / to_go, 1 - 1e-15) if hopeful and to_go else 0.5
        head, last = readings[:-1], readings[-1:].copy()
        last[0, 1] = hopeful * loss
    rate = np.array([-np.log1p(-loss)])
    hopes, ends, rolls = (Series(head[:, n], last[None, :, n], rate) for n in range(3))
    guessed = not (spent or tail)
    return Lifetime(hopes, ends, rolls, race.never(node), guessed, far if guessed else None)


def _settled_tail(readings: Floats, finish: float) -> tuple[int, float] | None:
    """The period, and the share lost in each, of a geometric tail that the last readings have settled to."""
    hopeful, ends, rolls, to_go = readings[::-1].T  # latest first
    periods = np.arange(1, _LONGEST_PERIOD)
    tolerance = np.clip(1e-14 * finish / hopeful[0], 1e-11, 1e-7)  # looser once little is left
    settled = np.ones(len(periods), bool)
    with np.errstate(all="ignore"):
        for skip in (2, 1):  # two periods, a turn apart, must both agree
            lost, played = (np.cumsum(values[skip:])[periods - 1] for values in (ends, hopeful))
            loss = lost / hopeful[periods + skip - 1]
            settled &= np.abs(played / loss / to_go[periods + skip - 1] - 1) < tolerance
        settled &= (loss < 1) & (np.abs(rolls[periods] * (1 - loss) - rolls[0]) <= 10 * tolerance * rolls[0])
    return (int(periods[settled][0]), float(loss[settled][0])) if settled.any() else None
