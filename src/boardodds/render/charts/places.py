"""`landings`: how often a token rests on each place, and passes through it."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardodds.phrases import phrase
from boardodds.present.wording import capital, number, place_label, place_name, share, span
from boardodds.render.charts.captions import ALONE, method, subject, tied
from boardodds.render.charts.cases import (
    MOST_NAMED,
    Case,
    facet_columns,
    fitting,
    labels_of,
    mostly_named,
    overlaid,
)
from boardodds.render.charts.lettering import distinct, label_room
from boardodds.render.charts.marks import DOT, WHISKER
from boardodds.render.charts.specs import (
    AXIS_ROOM,
    PERCENT,
    Rows,
    Spec,
    axis,
    between,
    brief,
    colored,
    grouped,
    interval,
    mark,
    paint,
    panel,
    rows_named,
    share_of,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.style import BLUE, HUES, MUTED, ORANGE, SKY, WIDTH
from boardodds.render.geometry import board_layout, round_step
from boardodds.results.odds import Odds
from boardodds.results.places import PlaceOdds

NO_PLACES = (
    "a token alone may never finish this game, so it has no mean counts by place",
    phrase("Try {chart(board)} with {after_turns:5}."),
)
BEFORE_FINISH = " before the finish"  # where every game rests once, which is no news
_PARTS = ("Rests", "Transits (left again in the same roll)")


class _Bar(NamedTuple):
    label: str
    places: Sequence[str]
    position: float


def landings(
    cases: Sequence[Case], *, width: float = WIDTH, arrange: str = "auto", top: int | None = None
) -> Spec:
    """Bars in the board's order; or, with `top`, for that many leading places."""
    cases = fitting(cases, lambda odds: odds.places, *NO_PLACES)
    labels, shares = labels_of(cases), all(case.odds.finish is None for case in cases)
    groups, named, step = _groups(cases, top)
    overlay = overlaid(arrange, 2 < len(cases) <= len(HUES)) and len(cases) > 1
    tables: list[Rows] = [
        [row | {"series": label} for row in _rows(case, groups)]
        for case, label in zip(cases, labels, strict=True)
    ]
    most = max(max(row["total"], row.get("high") or 0) for rows in tables for row in rows) or 1
    bases = " or ".join(sorted({case.odds.board.basis or "" for case in cases}))
    value = axis("total", f"Arrivals {bases}", PERCENT if shares else ",~r", (0, most * 1.04), tickCount=5)
    names = [group.label for group in groups]
    columns = 1 if overlay else facet_columns(cases, width, 320)
    if named:
        room = label_room(names, width)
        spot, height = rows_named("label", names, room, labelPadding=18 if _swatches(cases[0], groups) else 6)
        size = (width - room - 14 - 26 * (columns - 1)) / columns, height * len(groups)
        along, across = "y", "x"
    else:
        size = share_of(width, columns), 300 if len(cases) == 1 or overlay else 150
        along, across = "x", "y"
        title = grouped("Square", step) + ("" if groups[-1].places[0].isdigit() else ", then holds")
        spot = axis("position", title, ",d", (-0.5 - 0.2 * step, groups[-1].position + 0.7 * step))
    legend = size[0] + AXIS_ROOM if columns == 1 else width
    transits = any(row["transit"] for rows in tables for row in rows)
    form = ".3%" if shares else ",.4~r"
    tooltip = tips(
        label="Place",
        series="Case" if len(cases) > 1 else None,
        rest=("Rests", form),
        transit=("Transits", form),
    )

    def draw(n: int) -> Spec:
        rows, case = tables[n], cases[n]
        look = {} if named else {"width": max(size[0] / (len(groups) + 1) * 0.8, 0.8)}
        where = {along: spot | ({"axis": None} if named and n % columns else {})}
        color = colored(
            _PARTS if transits else _PARTS[:1],
            legend,
            (SKY if case.exact and case.simulated else BLUE, ORANGE),
            "part",
        )
        ends = {across: value | {"field": "to"}, f"{across}2": "from"}
        parts = [
            row | {"part": part, "from": low, "to": high}
            for row in rows
            for part, low, high in zip(_PARTS, (0, row["rest"]), (row["rest"], row["total"]), strict=True)
            if high > low
        ]
        layers = [mark("bar", parts, look, **where, **ends, color=color, tooltip=tooltip)]
        if case.simulated:
            layers.append(mark("rule", rows, WHISKER, **where, **{across: "low", f"{across}2": "high"}))
            layers.append(
                mark("point", rows, DOT | {"size": 26 if named else 14}, **where, **{across: "dot"})
            )
        layers += _swatches(case, groups) if named and not n % columns else []
        return panel(layers, *size, labels[n] if len(cases) > 1 else "")

    if overlay:
        rows = [row for table in tables for row in table]
        where = {along: spot | {"axis": spot["axis"] | {"grid": named}}}
        value["axis"]["title"] = f"Rests {bases}"
        look = {"filled": True, "size": 50 if named else 22, "opacity": 0.85}
        dots = mark(
            "point",
            rows,
            look,
            **where,
            **{across: value | {"field": "rest"}},
            color=colored(labels, legend),
            tooltip=tooltip,
        )
        body = panel([dots, *(_swatches(cases[0], groups) if named else [])], *size)
        how = method([Case(exact=c.exact) if c.exact else c for c in cases], errors=False)
    else:
        body = tiled([draw(n) for n in range(len(cases))], columns, shared=True)
        how = method(cases, "Bars", "dots (rests only)")
        if step > 1 and any(case.simulated for case in cases):
            how += " For groups of squares, those are upper bounds."
    return titled(body, _finding(cases, labels[0]), [subject(cases, seats=False), ALONE, how], width)


def _groups(cases: Sequence[Case], top: int | None) -> tuple[list[_Bar], bool, int]:
    """The places of each bar, whether bars are few enough to name, and the squares in each."""
    names = {key: place.name for case in cases[::-1] for key, place in (case.odds.places or {}).items()}
    squares = [key for key in names if key.isdigit()]
    holds = [key for key in names if not key.isdigit()]
    keys = list(cases[0].odds.ranked(min(top, MOST_NAMED))) if top else squares + holds
    if top or mostly_named(keys, [names[key] for key in keys]):
        labels = distinct(place_label(key, names[key]) for key in keys)
        return [_Bar(label, [key], 0) for label, key in zip(labels, keys, strict=True)], True, 1
    step = round_step(len(squares) / 150)
    runs = [squares[first : first + step] for first in range(0, len(squares), step)]
    runs += [[hold] for hold in holds[:MOST_NAMED]]
    labels = distinct(place_label(r[0], names[r[0]]) if len(r) == 1 else f"{r[0]}–{r[-1]}" for r in runs)
    positions = (n * step + (step - 1) / 2 for n in range(len(runs)))
    return list(map(_Bar, labels, runs, positions)), False, step


def _rows(case: Case, groups: Sequence[_Bar]) -> Rows:
    rows = []
    for group in groups:
        places = _places_in(case.odds, group)
        rest = math.fsum(place.rest for place in places)
        transit = math.fsum(place.transit for place in places)
        row = {"label": group.label, "position": group.position}
        row |= {"rest": brief(rest), "transit": brief(transit)}
        if case.simulated:
            simulated = _places_in(case.simulated, group)
            seen = math.fsum(place.rest for place in simulated)
            row["dot"] = brief(seen) if case.exact else None
            # A group's intervals or errors are added up, which is on the safe side.
            if ends := [place.rest_interval for place in simulated if place.rest_interval]:
                row |= between([math.fsum(side) for side in zip(*ends, strict=True)])
            else:
                row |= interval(seen, math.fsum(place.rest_se or 0 for place in simulated))
        rows.append(row | {"total": brief(rest + transit)})
    return rows


def _places_in(odds: Odds, group: _Bar) -> list[PlaceOdds]:
    places = odds.places or {}
    return [places[key] for key in group.places if key in places]


def _swatches(case: Case, groups: Sequence[_Bar]) -> list[Spec]:
    """Each square's own colour, between its name and its bar."""
    colors = {cell.place: cell.color for cell in board_layout(case.game).cells} if case.game else {}
    rows = [{"label": g.label, "color": colors[g.places[0]]} for g in groups if colors.get(g.places[0])]
    look = {"size": 100, "opacity": 1, "stroke": MUTED, "strokeWidth": 0.3}
    y = {"field": "label", "type": "nominal"}
    return [mark("square", rows, look, x={"value": -9}, y=y, fill=paint("color"))] if rows else []


def _finding(cases: Sequence[Case], label: str) -> str:
    """About every case if they agree on the leading place, and else about the first, which has `label`."""
    leaders = [_leader(case.odds) for case in cases]
    agreed = len({(opening, unit) for opening, _, _, unit in leaders}) == 1
    opening, _, _, unit = leaders[0]
    figures = span(told for _, _, told, _ in sorted(leaders if agreed else leaders[:1]))
    return f"{opening}: {figures} {unit}" + ("" if agreed else f" ({label})")


def _leader(odds: Odds) -> tuple[str, float, str, str]:
    """Where a token rests most; and how much, as a number, in words and by its unit."""
    places, aside = odds.ranked(len(odds.places or ())), ""
    last = max(filter(str.isdigit, places), key=int)
    rests = [round(place.rest, 12) for place in places.values()]
    pieces = len(odds.start[0].split("+"))
    if odds.finish and round(places[last].rest, 12) == rests[0] == pieces < sum(rests):
        del places[last], rests[0]
        aside = BEFORE_FINISH
    key, place = next(iter(places.items()))
    name = capital(place_name(key, place.name, [other.name for other in places.values()]))
    opening = f"{name}{tied(rests.count(rests[0]) - 1)} is where a token rests most{aside}"
    if odds.finish is None:
        return opening, place.rest, share(place.rest, place.rest_se), "of rolls"
    return opening, place.rest, number(place.rest, place.rest_se, 3), "times a game"
