"""`scores`, and the counters of a game that has a table: what each seat ends with."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from boardodds.present import contrasts, resources
from boardodds.present.scores import by_counter, middle_of, of_ended
from boardodds.present.wording import capital, mean_of, span
from boardodds.render.charts.captions import any_lost, first_drawn, setting
from boardodds.render.charts.cases import Case, by_label, having, labels_of, picked_counters
from boardodds.render.charts.lettering import text
from boardodds.render.charts.specs import AXIS_ROOM, Spec, pairs_in, share_of, tiled, titled
from boardodds.render.charts.spreads import BOX_KEY, HISTOGRAM_KEY, boxes, histogram
from boardodds.render.charts.style import WIDTH
from boardodds.results.course import Spread
from boardodds.results.odds import Odds

MOST_COUNTERS = 6
_MOST_BOXES = 24


def scores(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    nothing = "this game ends with no score to draw", "It needs a `score`, and games that end."
    cases = having(cases, lambda odds: odds.scores and odds.scores[0].quantiles, *nothing)
    odds = cases[0].odds
    assert odds.scores
    notes = [*setting(cases), *_ended(cases)]
    if len(cases) == 1 and odds.players == 1:
        (score,) = odds.scores
        finding = f"The average score is {mean_of(score)}, and 95% of scores are {middle_of(score)}"
        body = histogram(score, "Score", width - AXIS_ROOM, height=260)
        return titled(body, finding, [*notes, HISTOGRAM_KEY], width)
    labelled = dict(zip(labels_of(cases), (case.odds for case in cases), strict=True))
    if len(cases) > 1:
        finding = capital(contrasts.extremes(labelled, "score"))
    else:
        ranked = sorted(enumerate(odds.scores, 1), key=lambda pair: pair[1].mean)
        (worst, low), (best, high) = ranked[0], ranked[-1]
        finding = f"Average scores run from {mean_of(low)} in seat {worst} to {mean_of(high)} in seat {best}"
        if mean_of(low) == mean_of(high):
            finding = f"Every seat scores {mean_of(low)} on average"
    rows = _rows(cases, (enumerate(case.odds.scores or (), 1) for case in cases))
    return titled(boxes(rows, "Score", width), finding, [*notes, BOX_KEY], width)


def seat_counters(cases: Sequence[Case], *, width: float = WIDTH, counter: str | None = None) -> Spec:
    """A panel for each counter that can end at several values."""

    def ends(odds: Odds, name: str) -> list[tuple[int | None, Spread]]:
        return [(own.seat, own.at_end) for own in by_counter(odds).get(name, ()) if own.at_end]

    nothing = "this game ends with no counter to draw", "It needs `counters`, and games that end."
    cases = having(cases, lambda odds: any(own.at_end for own in odds.seat_counters or ()), *nothing)
    found = {name: [ends(case.odds, name) for case in cases] for name in picked(cases, counter)}
    spreads = {name: [spread for seats in each for _, spread in seats] for name, each in found.items()}
    varying = [name for name in found if any(one.sd for one in spreads[name])]
    wanted = varying or list(found)
    names = wanted[:MOST_COUNTERS]
    columns = pairs_in(width, len(names)) if len(cases) == 1 else 1
    panels, is_alone = [], len(cases) == 1 and cases[0].odds.players == 1
    for name in names:
        title = capital(f"{text(name, 24)} at the end")
        if is_alone and spreads[name][0].quantiles:
            panels.append(histogram(spreads[name][0], "Value at the end", share_of(width, columns), title))
        else:
            panels.append(
                boxes(_rows(cases, found[name]), "Value at the end", share_of(width, columns, 0), title)
            )
    means = span(map(mean_of, sorted(spreads[names[0]], key=lambda spread: spread.mean)))
    who = "The table" if any(seat is None for seats in found[names[0]] for seat, _ in seats) else "A player"
    key = HISTOGRAM_KEY if is_alone else BOX_KEY
    finding = f"{who} ends with {means.removeprefix('from ')} {text(names[0])} on average"
    notes = [*setting(cases), *_ended(cases), key, first_drawn(len(names), len(wanted), "counters")]
    return titled(tiled(panels, columns), finding, notes, width)


def picked(cases: Sequence[Case], counter: str | None) -> list[str]:
    """The counter asked for; or all of them, the busiest first."""
    known = dict.fromkeys(own.counter for case in cases for own in case.odds.seat_counters or ())
    known = {name: None for name in resources.by_counter(cases[0].odds) if name in known} | known
    return picked_counters(known, counter)


def seat_label(odds: Odds, seat: int | None) -> str:
    if seat is None:
        return "The table"
    if odds.policies and len(set(odds.policies)) > 1:
        return f"Seat {seat}, {text(odds.policies[seat - 1], 24)}"
    return f"Seat {seat}"


def _rows(cases: Sequence[Case], each: Iterable[Iterable[tuple[int | None, Spread]]]) -> dict[str, Spread]:
    """A row for each seat of each case. Where those would be too many, the first seats."""
    rows, is_crowded = [], sum(case.odds.players for case in cases) > _MOST_BOXES
    for label, case, seats in zip(labels_of(cases), cases, each, strict=True):
        for seat, spread in seats:
            if len(cases) == 1:
                rows.append((seat_label(case.odds, seat), spread))
            elif case.odds.players == 1 or seat is None:
                rows.append((label, spread))
            elif seat == 1 or not is_crowded:
                rows.append((f"{label}: seat {seat}", spread))
    return by_label(rows)


def _ended(cases: Sequence[Case]) -> list[str]:
    if any(of_ended(case.odds) for case in cases):
        return ["Only games that end count."]
    return ["Lost games count too."] if any_lost(cases) else []
