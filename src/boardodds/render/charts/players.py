"""`players`: what more seats do to a game's length, and to each seat's chance."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boardodds.errors import counted
from boardodds.present.lengths import finished, first_and_last, fixed_length
from boardodds.present.wording import mean_of, number, share
from boardodds.render.charts.captions import finishing, method, of_first, subject
from boardodds.render.charts.cases import Case, facet_columns, labels_of
from boardodds.render.charts.curves import Window, done_by, rounds_of
from boardodds.render.charts.lengths import distribution
from boardodds.render.charts.marks import DASHED, DOT, LINE, WHISKER, curve, flags
from boardodds.render.charts.panels import races
from boardodds.render.charts.specs import (
    AXIS_ROOM,
    PERCENT,
    Rows,
    Spec,
    axis,
    between,
    brief,
    category,
    chance_interval,
    colored,
    interval,
    mark,
    pairs_in,
    panel,
    per,
    share_of,
    tiled,
    tips,
    titled,
    words,
)
from boardodds.render.charts.style import BLUE, INK, MUTED, SKY, WIDTH, ramp
from boardodds.results.length import Length
from boardodds.results.odds import Odds

_HEIGHT = 200


def players(tables: Sequence[Sequence[Case]], *, width: float = WIDTH) -> Spec:
    """Each of `tables` is one set of rules, with a case for each number of players, fewest first."""
    tables = [races(table) for table in [t for t in tables if any(case.odds.length for case in t)] or tables]
    cases = [case for table in tables for case in table]
    columns = pairs_in(width) if len(tables) < 3 else facet_columns([t[0] for t in tables], width, 300)
    plot = share_of(width, columns)
    window = Window.over([rounds_of(case.odds) for case in cases], int(min(plot / 2.5, 3000 / len(cases))))
    counts = sorted({case.odds.players for case in cases})
    color = colored(list(map(str, counts)), width, ramp(len(counts)))
    color["legend"] = {
        "title": "Players",
        "titleOrient": "left",
        "columns": 6,
        "columnPadding": 8,
        "symbolStrokeWidth": 3,
    }
    labels = labels_of([table[0] for table in tables])
    is_race = all(case.odds.ended is None for case in cases)
    if all(fixed_length(case.odds) for case in cases):
        panels = [_first_seat(tables, labels, plot)]
        if len(tables) == 1:
            panels.append(_seats(cases[-1], plot))
    elif len(tables) == 1:
        note = "The first to finish ends the game" if is_race else ""
        panels = [_winners(cases, window, color, plot, "The winner’s rounds", note)]
        if cases[0].odds.players == 1 and is_race:
            panels.append(_averages(rounds_of(cases[0].odds), counts, window, color, plot))
        panels += [_means(tables, labels, plot), _seats(cases[-1], plot)]
    else:
        panels = [_means(tables, labels, plot), _first_seat(tables, labels, plot)]
        panels += [_winners(t, window, color, plot, label) for t, label in zip(tables, labels, strict=True)]
    notes = [subject(cases, seats=False), method(cases, "Lines and bars")]
    if (unsolved := [case for case in cases if not case.exact]) and len(unsolved) < len(cases):
        seats = counted(min(case.odds.players for case in unsolved), "player")
        if any(case.exact and case.simulated for case in cases):
            notes.append(f"From {seats} on, the lines are simulated too.")
        else:
            notes[1] = method(cases, f"Figures below {seats}", "the rest")
    if any(case.odds.finish != 1 for case in cases):
        notes.append(f"Lengths are those of the games that {finishing(cases)}.")
    return titled(tiled(panels, columns), of_first(_finding(tables[0]), labels), notes, width)


def _series(odds: Odds) -> dict[str, str]:
    return {"series": str(odds.players)}


def _spread(rows: Rows, window: Window, color: Spec, title: str) -> list[Spec]:
    measure = "Share of games" + per(window.step, "rounds")
    top = max(row["y"] for row in rows) or 1
    x, y = axis("x", title, ",d", window.domain), axis("y", measure, PERCENT, (0, 1.16 * top))
    tooltip = tips(series="Players", n="Rounds", y=("Share of games", ".2%"))
    return curve(rows, x, y, color, tooltip)


def _winners(
    cases: Sequence[Case], window: Window, color: Spec, plot: float, title: str, note: str = ""
) -> Spec:
    rows = [row | _series(case.odds) for case in cases for row in distribution(case.odds, window)]
    layers = _spread(rows, window, color, "Rounds until someone wins")
    runs = [case.simulated for case in cases if case.exact and case.simulated]
    if dots := [row | _series(run) for run in runs for row in distribution(run, window)]:
        layers.append(
            mark("circle", dots, {"size": 10, "opacity": 0.8, "clip": True}, x="x", y="y", color=color)
        )
    shortest = min(rounds_of(case.odds).min for case in cases)
    layers += flags([(shortest, f"shortest game: {number(shortest)}")], window.domain)
    return panel(layers, plot, _HEIGHT, title, note)


def _averages(solo: Length, counts: Sequence[int], window: Window, color: Spec, plot: float) -> Spec:
    """The mean of independent solo games: their sum's distribution is a convolution."""
    last = len(solo.survival) - 1 if solo.survival[-1] < 1e-9 else 2 * window.high
    fine = max(last // 4000, 1)
    chances = np.diff(done_by(solo, np.arange(-fine, last + fine, fine)), axis=0)
    chances[0], rows = 0, []
    for count in counts:
        size = count * len(chances)
        total = np.fft.irfft(np.fft.rfft(chances, size) ** count, size)
        # A bin of whole lengths reaches half a round either side of them.
        done = np.interp((window.edges + 0.5) * count, np.arange(size) * fine + 0.5 * fine, np.cumsum(total))
        rows += [
            {
                "series": str(count),
                "x": end - (window.step - 1) / 2,
                "n": window.label(end),
                "y": brief(round(max(chance, 0), 9)),
            }
            for end, chance in zip(window.edges[1:].tolist(), np.diff(done).tolist(), strict=True)
        ]
    layers = _spread(rows, window, color, "Mean turns that the players need")
    layers += flags([(solo.mean, f"mean {number(solo.mean)}")], window.domain)
    return panel(layers, plot, _HEIGHT, "The players’ average", "If each played to the end alone")


def _by_players(
    tables: Sequence[Sequence[Case]], labels: Sequence[str], rows: Rows, y: Spec, plot: float
) -> list[Spec]:
    counts = [case.odds.players for table in tables for case in table]
    x = axis("players", "Players", ",d", (min(counts) - 0.5, max(counts) + 0.5), values=sorted(set(counts)))
    color = colored(labels, plot + AXIS_ROOM)
    tooltip = tips(series="Case" if len(tables) > 1 else None, players="Players", text=y["axis"]["title"])
    return [
        mark("line", rows, LINE, x=x, y=y, color=color),
        mark("circle", rows, {"size": 70, "opacity": 1}, x="players", y="y", color=color, tooltip=tooltip),
    ]


def _means(tables: Sequence[Sequence[Case]], labels: Sequence[str], plot: float) -> Spec:
    rows = []
    for label, table in zip(labels, tables, strict=True):
        for case in table:
            rounds, run = rounds_of(case.odds), case.simulated and rounds_of(case.simulated)
            row = {"series": label, "players": case.odds.players, "y": brief(rounds.mean)}
            row |= {"text": mean_of(rounds), "short": number(rounds.mean, digits=3)}
            rows.append(row | ({"dot": brief(run.mean), **interval(run.mean, run.mean_se)} if run else {}))
    top = max(rounds_of(case.odds).mean for table in tables for case in table)
    layers = _by_players(tables, labels, rows, axis("y", "Mean rounds", ",~r", (0, 1.18 * top)), plot)
    if any("dot" in row for row in rows):
        layers.append(mark("rule", rows, WHISKER, x="players", y="low", y2="high"))
        layers.append(mark("point", rows, DOT | {"size": 16}, x="players", y="dot"))
    if len(tables) == 1 and plot / len(rows) > 28:
        layers.append(mark("text", rows, {"dy": -12, "dx": 7}, x="players", y="y", text=words("short")))
    shortest = min(rounds_of(case.odds).min for table in tables for case in table)
    floor = [{"y": float(shortest), "text": f"shortest game: {number(shortest)}"}]
    layers.append(mark("rule", floor, DASHED, y="y"))
    look = {"align": "left", "dy": 9 if shortest > 0.15 * top else -7, "color": MUTED}
    layers.append(mark("text", floor, look, x={"value": 4}, y="y", text=words("text")))
    return panel(layers, plot, _HEIGHT, "Mean length", "Until someone wins")


def _first_seat(tables: Sequence[Sequence[Case]], labels: Sequence[str], plot: float) -> Spec:
    rows = []
    for label, table in zip(labels, tables, strict=True):
        for odds in (case.odds for case in table):
            even = (odds.finish or 0) / odds.players
            edge = 100 * ((odds.seats or [0])[0] - even)
            row = {"series": label, "players": odds.players, "y": brief(edge), "text": f"{edge:+.2f}"}
            if odds.seats_interval and odds.players > 1:
                row |= between([100 * (end - even) for end in odds.seats_interval[0]])
            rows.append(row)
    layers = _by_players(tables, labels, rows, axis("y", "Percentage points above an even share"), plot)
    if any("low" in row for row in rows):
        layers.append(mark("rule", rows, WHISKER, x="players", y="low", y2="high"))
    return panel(layers, plot, _HEIGHT, "The first seat’s edge", "In its chance of winning")


def _seats(case: Case, plot: float) -> Spec:
    odds, run, rows = case.odds, case.simulated, []
    even = (odds.finish or 0) / odds.players
    for seat, chance in enumerate(odds.seats or ()):
        row: Spec = {"seat": str(seat + 1), "y": brief(chance), "text": share(chance), "top": brief(chance)}
        if run and run.seats:
            ends = chance_interval(run.seats[seat], run.games or 0)
            row |= ends | {
                "dot": brief(run.seats[seat]) if case.exact else None,
                "top": max(chance, ends["high"] or 0),
            }
        if chance > 0.75 * even:  # its figure must stand clear of the line
            row["top"] = max(row["top"] or 0, even)
        rows.append(row)
    top = max(odds.seats or [1])
    x = category(
        "seat", [str(seat + 1) for seat in range(odds.players)], title="Seat, in order of play", ticks=False
    )
    x["scale"] |= {"paddingInner": 0.3, "paddingOuter": 0.15}
    y = axis("y", "Chance of winning", PERCENT, (0, min(1.25 * top, 1.1)))
    look = {"color": SKY if case.exact and run else BLUE, "cornerRadiusEnd": 2}
    layers = [mark("bar", rows, look, x=x, y=y, tooltip=tips(seat="Seat", y=("Wins", ".3%")))]
    layers.append(mark("rule", [{"y": even}], DASHED | {"color": INK}, y="y"))
    if run:
        layers += [
            mark("rule", rows, WHISKER, x=x, y="low", y2="high"),
            mark("point", rows, DOT, x=x, y="dot"),
        ]
    if plot / odds.players > 32:
        layers.append(mark("text", rows, {"dy": -8}, x=x, y="top", text=words("text")))
    title = f"Each seat’s chance, with {counted(odds.players, 'player')}"
    return panel(layers, plot, _HEIGHT, title, "The dashed line is an even share")


def _finding(cases: Sequence[Case]) -> str:
    few, many = cases[0].odds, cases[-1].odds
    first, last = first_and_last(many)
    if fixed_length(many) and many.seats:
        return f"Of {many.players} seats, the first wins {first} of games, and the last {last}"
    game = "game" if few.finish == many.finish == 1 else f"{finished(many)} game"
    finding = f"With {counted(many.players, 'player')} a {game} takes {mean_of(rounds_of(many), 3)} rounds"
    if few is not many:
        finding += f", against {mean_of(rounds_of(few), 3)} " + (
            "alone" if few.players == 1 else f"with {few.players}"
        )
    if many.players > 1 and many.seats:
        finding += f"; the first seat wins {first}"
        if many.finish != 1:
            finding += " of all games"
    return finding
