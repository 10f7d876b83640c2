"""`choices`: how often each option is taken, of the times that it is open."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.present.choices import Use, by_policy
from boardodds.present.resources import basis_of
from boardodds.present.wording import share
from boardodds.render.charts.bars import Estimate, Series, bars
from boardodds.render.charts.captions import first_drawn, of_first, setting
from boardodds.render.charts.cases import Case, by_label, having, labels_of
from boardodds.render.charts.lettering import distinct, text
from boardodds.render.charts.specs import Spec, stacked, titled
from boardodds.render.charts.style import WIDTH

_MOST_OPTIONS = 30


def choices(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    """A bar for each policy; or of several sets of rules, for the first seat's policy in each."""
    nothing = "this game has no options to count", "It needs `choices`, or a fork in its `links`."
    cases = having(cases, lambda odds: odds.choices, *nothing)
    each = by_label(
        pair
        for label, case in zip(labels_of(cases), cases, strict=True)
        for pair in _uses(case, label, len(cases) > 1)
    )
    known = list(dict.fromkeys(option for uses in each.values() for option in uses))
    options, shares, times = known[:_MOST_OPTIONS], [], []
    for label, uses in each.items():
        own = [uses.get(option) for option in options]
        shares.append(_series(label, [_share(use) for use in own]))
        times.append(_series(label, [(use.taken, use.taken_se) if use else None for use in own]))
    rows, odds = distinct(options, 90), cases[0].odds
    panels = [
        bars(rows, shares, "Share of the times that it is open", width, title="Taken when open"),
        bars(rows, times, f"Times {basis_of(odds)}", width, shares=False, title="Taken in all"),
    ]
    notes = [*setting(cases, followed=True), first_drawn(len(options), len(known), "options")]
    return titled(stacked(panels), of_first(_finding(next(iter(each.values()))), list(each)), notes, width)


def _uses(case: Case, label: str, first_only: bool) -> list[tuple[str, dict[str, Use]]]:
    uses = by_policy(case.odds)
    policies = list(dict.fromkeys(use.policy for use in uses))
    return [
        (label if first_only else policy, {use.label: use for use in uses if use.policy == policy})
        for policy in (policies[:1] if first_only else policies)
    ]


def _share(use: Use | None) -> Estimate | None:
    return None if use is None or use.share is None else (use.share, use.share_se)


def _series(label: str, figures: Sequence[Estimate | None]) -> Series:
    """Figures without errors are no estimates."""
    return Series.of(label, figures, is_exact=all(figure[1] is None for figure in figures if figure))


def _finding(uses: dict[str, Use]) -> str:
    if closed := [use for use in uses.values() if use.share is None]:
        return f"“{text(closed[0].label, 90)}” is never open"
    rarest = min(uses.values(), key=lambda use: use.share or 0)
    if not rarest.taken:
        return f"“{text(rarest.label, 90)}” is open, but never taken"
    chance = share(rarest.share, rarest.share_se)
    return f"“{text(rarest.label, 90)}” is the least favoured: it is taken {chance} of the times it is open"
