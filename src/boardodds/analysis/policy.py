"""`policy`: best play, laid out to be learnt, with its verdict on the game."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, repeat

import numpy as np

from boardodds.best.aims import Batch, best_seats
from boardodds.best.arena import CHOOSES, Links
from boardodds.best.guides import Decisions
from boardodds.best.play import best_play
from boardodds.best.solution import Solution
from boardodds.best.verdicts import verdict
from boardodds.best.visits import mean_visits
from boardodds.errors import BoardOddsError, LimitError
from boardodds.figures.question import Question, ask
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.base import Lazy
from boardodds.results.policy import BestPolicy
from boardodds.results.table import Table


def policy(game: Game, options: Options) -> BestPolicy:
    question = _question(game, options)
    try:
        play = best_play(question)
    except LimitError as error:
        fewer = phrase("{players:1} solves for one seat alone. ") if question.players > 1 else ""
        smaller = phrase(
            "Make the game smaller, or raise {max_states}. {matchups()} compares written policies."
        )
        raise LimitError(
            error.cause, fewer + smaller, file=error.file, line=error.line, path=error.path
        ) from None
    solution, start = play.leading.solution, play.leading.start
    states, decisions = _decisions(solution, start)
    commonest = sorted(decisions, key=lambda choice: -decisions[choice].visits.sum())
    return BestPolicy(
        game=game.name,
        players=question.players,
        start=question.start,
        policies=question.policies,
        best=play.summary,
        states=states,
        choices=tuple(made.guide() for made in decisions.values()),
        assumptions=(*question.assumptions(exact=True), play.assumption),
        _verdict=Lazy(lambda: verdict(question, solution, start, commonest)),
        _decisions=Lazy(lambda: _table(list(decisions.values()))),
    )


def _question(game: Game, options: Options) -> Question:
    """By default two seats both play best. Of more, the first does, and the rest play the game's policy."""
    if not game.rules.has_choices:
        raise BoardOddsError("this game has no choices, so it has no best play", phrase("Use {solve()}."))
    question = ask(game, replace(options, policy=options.policy or "best"))
    if options.policy is None and question.players > 2:
        others = "best-alone" if game.rules.policy == "best" else game.rules.policy
        return replace(question, policies=("best", *[others] * (question.players - 1)))
    if "best" in question.policies:
        return question
    if "best-alone" in question.policies:
        return replace(
            question, seats=(question.seats[question.policies.index("best-alone")],), policies=("best",)
        )
    raise BoardOddsError(
        "no seat plays `best`",
        phrase("Leave out {policy}, or name it with its rivals: {policy:best,random}."),
    )


def _decisions(solution: Solution, start: int) -> tuple[int, dict[int, Decisions]]:
    """How many states can follow from the start; and by choice, those in which a best seat makes it."""
    batch = Batch(solution.explorer, 0, solution.known)
    backwards = Links.of(batch.arena)
    reached, _ = Links(backwards.target, backwards.source, solution.nodes).attract(
        np.arange(solution.nodes) != start
    )
    visits = mean_visits(batch.arena, solution.known.picks[: solution.nodes], start)
    visits /= len(best_seats(solution.program))
    choosing = np.flatnonzero(reached & (batch.arena.odds == CHOOSES))
    decisions = {}
    for choice in np.unique(batch.which[choosing]).tolist():
        nodes = choosing[batch.which[choosing] == choice]
        decisions[choice] = Decisions(solution, choice, nodes, visits[nodes])
    return int(reached.sum()), decisions


def _table(decisions: Sequence[Decisions]) -> Table:
    each = [made.columns() for made in decisions]
    last = ("best", "value", "next_best", "next_value", "unit", "per_game")
    names = (*dict.fromkeys(name for name in chain(["choice"], *each) if name not in last), *last)
    rows = (zip(*(columns.get(name, repeat(None)) for name in names), strict=False) for columns in each)
    return Table(names, tuple(chain.from_iterable(rows)))
