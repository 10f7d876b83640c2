"""How often each option is open, and how often it is taken."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from boardodds.present.blocks import MOST_ROWS, Block, Grid, View
from boardodds.present.resources import basis_of
from boardodds.present.wording import named, number, percent
from boardodds.results.course import OptionUse
from boardodds.results.odds import Odds

_FEW_ROWS = 16


class Use(NamedTuple):
    """An option's use by a player of one policy."""

    policy: str
    choice: str
    name: str
    open: float
    open_se: float | None
    taken: float
    taken_se: float | None
    share: float | None
    share_se: float | None

    @property
    def label(self) -> str:
        return f"{named(self.choice)}: {named(self.name)}"

    @property
    def share_text(self) -> str:
        return "never open" if self.share is None else percent(self.share, self.share_se)


def by_policy(odds: Odds) -> list[Use]:
    """Seats with one policy are pooled. The mean of their errors bounds the error of their mean."""
    grouped = defaultdict(list)
    for use in odds.choices or ():
        grouped[odds.policies[use.seat - 1] if odds.policies else "", use.choice, use.option].append(use)
    order = list(dict.fromkeys(policy for policy, *_ in grouped))
    pooled = [_pooled(policy, seats) for (policy, *_), seats in grouped.items()]
    return sorted(pooled, key=lambda use: order.index(use.policy))


def _pooled(policy: str, seats: Sequence[OptionUse]) -> Use:
    def error(errors: Sequence[float | None]) -> float | None:
        known = [each for each in errors if each is not None]
        return fmean(known) if known else None

    is_open, taken = fmean(use.open for use in seats), fmean(use.taken for use in seats)
    return Use(
        policy,
        seats[0].choice,
        seats[0].name,
        is_open,
        error([use.open_se for use in seats]),
        taken,
        error([use.taken_se for use in seats]),
        min(taken / is_open, 1) if is_open else None,
        error([use.share_se for use in seats]),
    )


def tables(odds: Odds, view: View) -> Iterator[Block]:
    if not odds.policies or not (uses := by_policy(odds)):
        return
    columns = {"Policy": [named(use.policy) for use in uses]} if len(set(odds.policies)) > 1 else {}
    columns["Option"] = [use.label for use in uses]
    words, most = range(len(columns)), MOST_ROWS if view.full else _FEW_ROWS
    columns["Times open"] = [number(use.open, use.open_se) for use in uses]
    columns["Times taken"] = [number(use.taken, use.taken_se) for use in uses]
    columns["Taken when open"] = [use.share_text for use in uses]
    yield Grid.by_column(f"Choices, {basis_of(odds)}", columns, most=most, words=words)
