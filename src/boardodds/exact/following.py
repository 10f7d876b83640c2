"""Following a large chain turn by turn until almost nothing is left, or what is left decays steadily.

For short games no solve is as quick. Each step of the chain must be a whole turn, and its edges in the
order of their sources.
"""

from __future__ import annotations

from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy import sparse

from boardodds import limits
from boardodds.exact.lifetime import FOLLOWING
from boardodds.exact.race import Chain
from boardodds.figures.series import Series
from boardodds.graph.graph import Floats, Mask, reachable
from boardodds.watching import stage

FEW_STATES = 50_000  # no more than these are better solved
THREADS = 2  # that share each step
_SPENT, _UNSEEN, _LOOSEST = 1e-15, 1e-14, 1e-8
_PATIENCE = 500  # turns, before the states that can never end are sought


@dataclass(frozen=True)
class Followed:
    wins: Series  # at index i: the chance that someone wins in turn i + 1
    endings: Floats  # the last mover × the states that are over: the chance of ending so
    rolls: float  # the mean, over all games
    rolls_of_won: float  # E[rolls · 1(someone wins)], where some games end with no winner
    trapped: float


def follow(chain: Chain, start: int, is_over: Mask, players: int, most_turns: int) -> Followed | None:
    """None if too much is left after `most_turns`."""
    over = np.flatnonzero(is_over)
    won, can_end, throws = chain.finished[over], np.ones(len(is_over), bool), chain.throws.astype(float)
    chances, rolled = np.zeros((2, len(is_over)))  # the second is weighed by the rolls so far
    chances[start] = 1
    endings, wins, rolls, left = np.zeros((players, len(over))), [], [], [1.0]
    rolls_of_won = trapped = 0.0
    ends_one_way = len(over) == 1 and won.all()
    with ThreadPoolExecutor(THREADS) as pool, stage(FOLLOWING, "turns") as tell:
        step = _Step(chain, pool)
        for turn in range(min(most_turns, limits.FOLLOWED_PRODUCTS // len(chain.source))):
            tell(turn, None)
            rolls.append(float(np.einsum("i,i", chances, throws)))
            if not won.all():
                rolled = step(rolled + chances * throws)
                rolls_of_won += float(rolled[over[won]].sum())
            chances = step(chances)
            endings[turn % players] += chances[over]
            wins.append(float(chances[over[won]].sum()))
            chances[over] = 0
            if turn == _PATIENCE:
                can_end = reachable(chain.target, chain.source, is_over)
            if turn >= _PATIENCE and not can_end.all():
                trapped += float(chances[~can_end].sum())
                chances[~can_end] = 0
            left.append(float(chances.sum()))
            if left[-1] <= _SPENT * (sum(wins) if won.any() else endings.sum()):
                return Followed(_with_tail(wins, left, players), endings, sum(rolls), rolls_of_won, trapped)
            if ends_one_way and (turn + 1) % players == 0 and _decays_steadily(left, wins, rolls, players):
                kept = left[-1] / left[-1 - players]
                rounds_to_come = kept / (1 - kept)  # each counted as a share of the last
                endings[:, 0] += rounds_to_come * np.array(wins[-players:])
                all_rolls = sum(rolls) + rounds_to_come * sum(rolls[-players:])
                return Followed(_with_tail(wins, left, players), endings, all_rolls, rolls_of_won, trapped)
    return None


def _decays_steadily(left: list[float], wins: list[float], rolls: list[float], players: int) -> bool:
    """Whether each turn's figures have been one share of the round before's, for the last two rounds.

    A part of the chances that decays at another rate would show, unless it were under `_UNSEEN`.
    """
    if len(left) <= 3 * players or not 0 < left[-1] < left[-1 - players]:
        return False
    kept = left[-1] / left[-1 - players]
    tolerance = min(_UNSEEN / left[-1], _LOOSEST) * (1 - kept)
    figures = np.array([figure[-3 * players :] for figure in (left, wins, rolls)])
    later, earlier = figures[:, players:], figures[:, :-players]
    all_end_in_wins = abs(sum(wins[-players:]) * kept / (1 - kept) - left[-1]) <= _UNSEEN
    return all_end_in_wins and bool((np.abs(later - kept * earlier) <= tolerance * later).all())


def _with_tail(wins: list[float], left: list[float], players: int) -> Series:
    """What is left shrinks as it did in the last round. That keeps the far end of the lists true."""
    if len(wins) < 2 * players or not 0 < left[-1] < left[-1 - players]:
        return Series(np.array(wins))
    kept, last_round = left[-1] / left[-1 - players], np.array(wins[-players:])
    if kept * last_round.sum() > 2 * left[-1] * (1 - kept):  # no steady decay, or the tail would be less
        return Series(np.array(wins))
    return Series(np.array(wins), kept * last_round[None], -np.log([kept]))


class _Step:
    """Moves the chances on by a turn. Each thread gathers those of its own states."""

    def __init__(self, chain: Chain, pool: Executor) -> None:
        size, self.pool, self.parts = len(chain.rank), pool, []
        first = np.searchsorted(chain.source, np.arange(size + 1, dtype=np.int32)).astype(np.int32)
        into = sparse.csc_array((chain.chance, chain.target, first), shape=(size, size)).tocsr()
        cuts = np.searchsorted(into.indptr, np.arange(1, THREADS) * (into.nnz // THREADS))
        for low, high in pairwise([0, *cuts, size]):
            edges = slice(into.indptr[low], into.indptr[high])
            entries = into.data[edges], into.indices[edges], into.indptr[low : high + 1] - into.indptr[low]
            self.parts.append(sparse.csr_array(entries, shape=(high - low, size)))

    def __call__(self, chances: Floats) -> Floats:
        return np.concatenate(list(self.pool.map(lambda part: part @ chances, self.parts)))
