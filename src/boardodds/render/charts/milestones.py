"""`milestones`: the share of players who reach each one, and when."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.present.comparison import unit_of
from boardodds.present.resources import goal_of
from boardodds.present.wording import capital, estimate, span
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import first_drawn, setting
from boardodds.render.charts.cases import Case, by_label, having, labels_of
from boardodds.render.charts.lettering import distinct, label_room
from boardodds.render.charts.specs import Spec, stacked, titled
from boardodds.render.charts.spreads import BOX_KEY, boxes
from boardodds.render.charts.style import WIDTH

_MOST_MILESTONES, _MOST_BOXES = 40, 30


def milestones(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    nothing = "this game has no milestones to draw", "It needs `milestones`, and an end."
    cases = having(cases, lambda odds: odds.milestones, *nothing)
    each = [{goal_of(goal): goal for goal in case.odds.milestones or ()} for case in cases]
    known = list(dict.fromkeys(name for goals in each for name in goals))
    names, labels, series = known[:_MOST_MILESTONES], labels_of(cases), []
    for label, case, goals in zip(labels, cases, each, strict=True):
        own = [goals.get(name) for name in names]
        reach = [(goal.share, goal.share_se) if goal else None for goal in own]
        series.append(Series.of(label, reach, is_exact=bool(case.exact), trials=case.odds.games or 0))
    drawn = len(cases) if len(cases) * len(names) <= _MOST_BOXES else 1
    when = [
        (f"{name}: {label}" if len(cases) > 1 else name, reached)
        for name in names
        for label, goals in zip(labels[:drawn], each, strict=False)
        if name in goals and (reached := goals[name].round)
    ]
    room = label_room(distinct([*names, *(label for label, _ in when)], 140), width)
    panels = [bars(distinct(names), series, "Share of players", width, title="Who reaches it", room=room)]
    notes = setting(cases, followed=True)
    if when:
        panels.append(boxes(by_label(when), capital(unit_of(cases)), width, "When, for those who do", room))
        notes.append(BOX_KEY)
    notes.append(first_drawn(len(names), len(known), "milestones"))
    last = sorted((goals[names[-1]] for goals in each if names[-1] in goals), key=lambda goal: goal.share)
    shares = span(estimate(goal.share, goal.share_se, goal.share_interval, 3) for goal in last)
    return titled(stacked(panels), capital(f"{shares} of players reach {names[-1]}"), notes, width)
