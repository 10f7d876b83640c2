"""What several sets of rules are judged by, and their counters, milestones and options side by side."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from boardodds.present import choices, resources, scores
from boardodds.present.blocks import SIDE_BY_SIDE, Block, Figure, Grid, View
from boardodds.present.lengths import seat_wins, won
from boardodds.present.wording import mean_of, named
from boardodds.results.odds import Odds
from boardodds.results.sampling import Z_95

Measure = Literal["first", "score", "won"]
_MOST_COLUMNS = 18  # over all the tables of one title


def measure_of(answers: Sequence[Odds]) -> Measure | None:
    """The figure that tells these answers apart, where that is not the game's length."""
    if any(odds.finish is None for odds in answers):
        return None
    if all(odds.players > 1 for odds in answers) and any(
        len(set(odds.policies or ())) > 1 for odds in answers
    ):
        return "first"
    if all(odds.scores for odds in answers):
        return "score"
    return "won" if any(odds.lost for odds in answers) else None


def measured(odds: Odds, measure: Measure) -> Figure:
    if measure == "score":
        return next(scores.figures(odds, View()))
    if measure == "won":
        return won(odds)
    return replace(seat_wins(odds, 0), headline=False)


def extremes(answers: Mapping[str, Odds], measure: Measure) -> str:
    """The highest and the lowest, or that they cannot be told apart."""
    ranked = sorted(((measured(odds, measure), label) for label, odds in answers.items()), key=_value)
    (low, worst), (high, best) = ranked[0], ranked[-1]
    subject = {"first": "seat 1’s chance", "won": "the chance of winning"}.get(measure, high.label.lower())
    if measure == "score" and subject.startswith("average"):
        subject = f"the {subject}"
    error = math.hypot(low.error or 0, high.error or 0)
    if low.text == high.text:
        return f"{subject} is {high.text} under all these rules"
    if (high.value or 0) - (low.value or 0) < Z_95 * error:
        return f"{subject} runs from {low.text} to {high.text}, and no version is clearly higher"
    return f"{subject} is highest with “{best}”, at {high.text}, and lowest with “{worst}”, at {low.text}"


def _value(pair: tuple[Figure, str]) -> float:
    return pair[0].value or 0


def tables(answers: Mapping[str, Sequence[Odds]], view: View) -> Iterator[Block]:
    """Of each set of rules' answers, the first that has a figure gives it."""
    whose = ", for seat 1" if any(each[0].players > 1 for each in answers.values()) else ""
    if view.counters:
        yield from _grids(f"Counters at the end, on average{whose}", answers, _counters)
        yield from _grids("Players who reach each milestone", answers, _milestones)
    yield from _grids(f"How often each option is taken when it is open{whose}", answers, _options)


def _grids(
    title: str, answers: Mapping[str, Sequence[Odds]], cells: Callable[[Odds], dict[str, str]]
) -> Iterator[Grid]:
    records = {label: next(filter(None, map(cells, each)), {}) for label, each in answers.items()}
    columns = list(dict.fromkeys(key for record in records.values() for key in record))
    for first in range(0, min(len(columns), _MOST_COLUMNS), SIDE_BY_SIDE):
        shown = columns[first : first + SIDE_BY_SIDE]
        rows = [[label, *(record.get(key, "") for key in shown)] for label, record in records.items()]
        is_cut_short = first + SIDE_BY_SIDE == _MOST_COLUMNS < len(columns)
        note = f"Only the first {_MOST_COLUMNS} of {len(columns):,} are shown." if is_cut_short else ""
        yield Grid.of(title, ["Rules", *shown], rows, note, len(rows))


def _counters(odds: Odds) -> dict[str, str]:
    firsts = [seats[0] for seats in scores.by_counter(odds).values()] if scores.in_seat_table(odds) else []
    return {named(own.counter): mean_of(own.at_end) for own in firsts if own.at_end}


def _milestones(odds: Odds) -> dict[str, str]:
    return {resources.goal_of(goal): resources.share_of(goal) for goal in odds.milestones or ()}


def _options(odds: Odds) -> dict[str, str]:
    if not odds.policies:
        return {}
    return {use.label: use.share_text for use in choices.by_policy(odds) if use.policy == odds.policies[0]}
