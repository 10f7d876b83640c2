"""`flows`: where each counter comes from, and where it goes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence

from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.present import resources
from boardodds.present.cautions import warning
from boardodds.present.wording import capital, share
from boardodds.render.charts.bars import Estimate, Series, bars
from boardodds.render.charts.captions import of_first, setting
from boardodds.render.charts.cases import Case, having, labels_of
from boardodds.render.charts.lettering import distinct, label_room, text
from boardodds.render.charts.specs import Spec, stacked, titled
from boardodds.render.charts.style import GREEN, RED, WIDTH
from boardodds.results.odds import Odds

_MOST_COUNTERS, _MOST_SOURCES = 4, 6


def flows(cases: Sequence[Case], *, width: float = WIDTH, counter: str | None = None) -> Spec:
    nothing = "no counter changes in this game", "It needs `counters`, and effects that `add` to them."
    cases = having(cases, lambda odds: odds.flows, *nothing)
    odds = cases[0].odds
    known = dict.fromkeys(name for case in cases for name in resources.by_counter(case.odds))
    if counter is not None and counter not in known:
        raise BoardOddsError(f"no counter {quote(counter)} changes in this game", suggest(counter, known))
    names = [counter] if counter else list(known)[:_MOST_COUNTERS]
    labels = [flow.label for case in cases for flow in case.odds.flows or () if flow.counter in names]
    room = label_room(distinct(labels, 60), width)
    panels = [
        drawn
        for name in names
        for gains in (True, False)
        if (drawn := _panel(cases, name, gains, width, room, most=_MOST_SOURCES * (5 if counter else 1)))
    ]
    notes = setting(cases, followed=True)
    notes += [warning(caution).text for caution in resources.cautions(odds)]
    if len(known) > len(names) and not counter:
        notes.append(f"Of its {len(known):,} counters, the {len(names)} busiest are drawn.")
    return titled(stacked(panels), of_first(_finding(odds, names), labels_of(cases)), notes, width)


def _amounts(odds: Odds, name: str, gains: bool, grouping: bool = True) -> dict[str, Estimate]:
    own = [flow for flow in resources.by_counter(odds).get(name, ()) if (flow.gained if gains else flow.lost)]
    own = resources.grouped(own) if grouping else own
    return {f.label: (f.gained, f.gained_se) if gains else (f.lost, f.lost_se) for f in own}


def _panel(
    cases: Sequence[Case], name: str, gains: bool, width: float, room: float, most: int
) -> Spec | None:
    grouping = any(len(_amounts(case.odds, name, gains, grouping=False)) > most for case in cases)
    each, totals = [_amounts(case.odds, name, gains, grouping) for case in cases], Counter[str]()
    for amounts in each:
        totals.update({label: amount for label, (amount, _) in amounts.items()})
    if not totals:
        return None
    order = [label for label, _ in totals.most_common()]
    shown = order if len(order) <= most + 1 else order[:most]
    rest, series = order[len(shown) :], []
    for label, case, amounts in zip(labels_of(cases), cases, each, strict=True):
        estimates = [amounts.get(source, (0.0, None)) for source in shown]
        if rest:
            estimates.append((sum(amounts[source][0] for source in rest if source in amounts), None))
        series.append(Series.of(label, estimates, is_exact=bool(case.exact)))
    rows = distinct(map(capital, [*shown, resources.OTHERS] if rest else shown), 60)
    odds = cases[0].odds
    is_shared = any(own.counter == name and own.seat is None for own in odds.seat_counters or ())
    basis = "by the table in a game" if is_shared and odds.players > 1 else resources.basis_of(odds)
    measure = f"{'Gained' if gains else 'Lost'} {basis}"
    title = f"{capital(text(name, 24))} {'gained' if gains else 'lost'}"
    colors = [GREEN if gains else RED] if len(cases) == 1 else []
    return bars(rows, series, measure, width, shares=False, title=title, colors=colors, room=room)


def _finding(odds: Odds, names: Sequence[str]) -> str:
    for back in odds.payback or ():
        if back.counter in names:
            return capital(resources.payback_of(back))
    for name in names:
        for gains in (True, False):
            if amounts := _amounts(odds, name, gains):
                source, (amount, _) = max(amounts.items(), key=lambda pair: pair[1][0])
                part = share(amount / sum(amount for amount, _ in amounts.values()))
                if gains:
                    return (
                        f"The largest source of {text(name)} is {text(source, 80)}, with {part} of its gains"
                    )
                return f"The largest drain on {text(name)} is {text(source, 80)}, with {part} of its losses"
    return f"Where {text(names[0])} comes from, and where it goes"
