"""One token's mean length as an exact fraction. It is faster where python-flint is installed."""

from __future__ import annotations

from decimal import Decimal
from fractions import Fraction
from typing import Any

from boardodds import limits
from boardodds.errors import LimitError
from boardodds.exact.elimination import Elimination, TooHard
from boardodds.exact.race import Race
from boardodds.graph.graph import FINISHED, Graph
from boardodds.phrases import phrase

_BUDGET = 2e7


def mean_fractions(graph: Graph, race: Race, start: int) -> tuple[str, str]:
    """The mean turns and the mean rolls of the games that finish, each as "p/q"."""
    number, slowness = _rationals()
    zero = number(0)
    moves, over = [], []
    exits, wins = [zero] * race.size, [zero] * race.size
    try:
        if race.size > limits.FRACTION_STATES:
            raise TooHard
        for state, node in enumerate(race.nodes.tolist()):
            weights = graph.weights(node)
            total = sum(weights)
            for edge, weight in enumerate(weights, graph.first[node]):
                chance, target = number(weight, total), int(race.state[graph.target[edge]])
                if target >= 0:
                    moves.append((state, target, chance))
                    over += moves[-1:] * bool(graph.turn_over[edge])
                    continue
                exits[state] += chance
                if graph.kind[graph.target[edge]] == FINISHED:
                    wins[state] += chance
        chain = Elimination(
            moves, exits, _BUDGET, lambda p: slowness * (1 + int(p.denominator).bit_length() / 500)
        )
    except TooHard:
        remedy = phrase("Leave out {fractions}. The `fractions` extra, if you lack it, allows larger boards.")
        raise LimitError("this game is too large for exact fractions", remedy) from None
    finish, turn_ends = chain.solve(wins), list(wins)
    for state, target, chance in over:
        turn_ends[state] += chance * finish[target]
    here = race.state[start]
    rolls = chain.solve(
        [number(int(throws)) * wins for throws, wins in zip(race.throws, finish, strict=True)]
    )
    return _text(chain.solve(turn_ends)[here] / finish[here]), _text(rolls[here] / finish[here])


def _rationals() -> tuple[Any, int]:
    try:
        from flint import fmpq
    except ImportError:
        return Fraction, 5
    return fmpq, 1


def _text(fraction: Any) -> str:
    # Decimal prints integers of any length; str stops at 4,300 digits.
    return "/".join(f"{Decimal(int(part)):f}" for part in (fraction.numerator, fraction.denominator))
