"""`matchups`: how the policies rank, and how each does against each other one."""

from __future__ import annotations

from boardodds.errors import counted
from boardodds.present.matchups import HEADINGS, finding, is_chance, method
from boardodds.present.wording import capital, share
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import rules_behind
from boardodds.render.charts.lettering import distinct, label_room
from boardodds.render.charts.specs import PERCENT, Spec, shading, stacked, titled
from boardodds.render.charts.style import WIDTH
from boardodds.render.charts.tables import heat_table
from boardodds.results.matchups import Matchups


def matchups(result: Matchups, *, width: float = WIDTH) -> Spec:
    policies = [rank.policy for rank in result.ranking]
    labels = distinct(policies, 24)
    figures = [None if rank.value is None else (rank.value, rank.value_se) for rank in result.ranking]
    series = Series.of("", figures, is_exact=result.seed is None)
    room, is_table = label_room(labels, width), result.players > 1 and len(policies) > 2
    title = "Over all its matchups" if is_table else ""
    measure = HEADINGS[result.measure]
    panels = [bars(labels, [series], measure, width, shares=is_chance(result), title=title, room=room)]
    how = capital(method(result).partition(";")[0]) + (
        "." if result.seed is None else ", with 95% intervals."
    )
    notes = [f"{rules_behind([result]).removesuffix('.')}, {counted(result.players, 'player')}.", how]
    if result.players > 1:
        notes.append(f"Seats rotate, and an even share is {share(1 / result.players)}.")
    if is_table:
        label = dict(zip(policies, labels, strict=True))
        cells = {
            (label[one.policy], label[one.against or ""]): (one.value or 0, f"{one.value or 0:.1%}")
            for one in result.matchups
        }
        color = shading("value", "Wins", PERCENT, [0, 0.5, 1], width - room)
        across = "Against" if result.players == 2 else "Against a table of"
        panels.append(
            heat_table(cells, labels, labels, color, width - room, room, "Each matchup", across=across)
        )
    return titled(stacked(panels), capital(finding(result)), notes, width)
