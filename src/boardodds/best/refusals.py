"""Why best play cannot be had, and the policies that would work."""

from __future__ import annotations

from boardodds.errors import BoardOddsError, LimitError, quote
from boardodds.figures.question import Question
from boardodds.phrases import phrase


def check_that_best_is_defined(question: Question) -> None:
    if question.game.endless:
        raise BoardOddsError(
            "this game is endless, so `best` has nothing to aim for",
            _use_another(question, alone=False) + " Or give the game `finish`, `lose` or `rounds`.",
        )
    if question.players > 2 and (seats := question.policies.count("best")) > 1:
        raise BoardOddsError(
            f"`best` is in {seats} seats of {question.players}, "
            "but with three or more players it can take only one",
            _use_another(question, alone=True) + " One seat may stay `best`.",
        )


def too_large(question: Question, policy: str, limit: str) -> LimitError:
    alone = policy == "best" and question.players > 1
    return LimitError(
        f"`{policy}` needs more than {limit} for this game",
        _use_another(question, alone)
        + phrase(
            " With those, {simulate()} has no such limit. Or make the game smaller, or raise {max_states}."
        ),
    )


def too_large_to_follow(limit: str) -> LimitError:
    return LimitError(
        f"the games that these policies play have more than {limit}",
        phrase("Use {simulate()}; or make the game smaller, or raise {max_states}."),
    )


def _use_another(question: Question, alone: bool) -> str:
    *others, last = map(quote, [*list(question.game.rules.policies)[:20], "first", "random"])
    remedy = phrase("Give {policy} one of {others} or {last}", others=", ".join(others), last=last)
    return remedy + ("; or `best-alone`, which solves for one seat only." if alone else ".")
