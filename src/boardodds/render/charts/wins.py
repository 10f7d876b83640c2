"""Who wins a tournament, and what a trade changes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boardodds.errors import counted
from boardodds.present.tournament import Side, no_one, seats_of, sides_of, verdict
from boardodds.present.wording import INTERVAL, number, share
from boardodds.render.charts.lettering import distinct, label_room, text
from boardodds.render.charts.marks import WHISKER
from boardodds.render.charts.specs import (
    PERCENT,
    Spec,
    axis,
    between,
    brief,
    category,
    mark,
    paint,
    panel,
    tips,
    words,
)
from boardodds.render.charts.style import MUTED, SKY, hues
from boardodds.results.sampling import Z_95
from boardodds.results.tournament import Tournament

CUT_OFF, _GREY = "No one (cut off)", "#aab3bc"


def side_colors(result: Tournament) -> dict[str, str]:
    """Each side keeps its colour in every panel."""
    return dict(zip(result.fortunes.sides, hues(len(result.fortunes.sides)), strict=True))


def _chances(
    bars: Sequence[tuple[Side, str]], width: float, title: str, note: str, change: bool = False
) -> Spec:
    """Each has its colour, and an interval that need not be even about it. A `change` is in points."""
    chances = [side for side, _ in bars]
    labels, write = distinct((c.name for c in chances), 24), _points if change else share
    scale = 100 if change else 1
    rows = [
        {"label": label, "value": brief(scale * c.chance), "text": write(c.chance), "fill": color}
        | between([scale * end for end in c.interval])
        | {"end": brief(scale * max(c.interval[1], 0)), "told": " to ".join(map(write, c.interval))}
        for label, (c, color) in zip(labels, bars, strict=True)
    ]
    plot = width - max(label_room(labels, width), 100)
    low = min(0, *(c.interval[0] for c in chances))
    high = max(0, *(c.interval[1] for c in chances))
    domain = (scale * low, scale * (high + (high - low or 0.01) * 46 / max(plot - 46, 40)))
    measure = "Change, in percentage points" if change else "Share of all games won"
    x = axis("value", measure, "~r" if change else PERCENT, domain, tickCount=4)
    y = category("label", labels)
    tooltip = tips(label="Who", text=measure, told=INTERVAL)
    figure = {"align": "left", "dx": 5, "color": MUTED}
    layers = [
        mark("bar", rows, {"cornerRadiusEnd": 2}, x=x, y=y, fill=paint("fill"), tooltip=tooltip),
        mark("rule", rows, WHISKER | {"strokeWidth": 1.5}, x="low", x2="high", y=y),
        mark("text", rows, figure, x="end", y=y, text=words("text")),
    ]
    return panel(layers, plot, 26 * len(rows), title, note)


def _points(change: float) -> str:
    return f"{100 * change:+.1f}".replace("-", "−")


def wins_panels(result: Tournament, width: float) -> list[Spec]:
    colors, cut_off = side_colors(result), (no_one(result)._replace(name=CUT_OFF), _GREY)

    def label(name: str) -> str:
        seats = result.strategies[name].players if result.rotates else 1
        return text(name, 14) + f" ({seats} seats)" if seats > 1 else name

    sides = [(side._replace(name=label(side.name)), colors[side.name]) for side in sides_of(result)]
    if not result.rotates:
        return [_chances([*sides, cut_off], width, "Wins by player", "From the position")]
    seats = [(seat, SKY) for seat in seats_of(result)]
    by_seat = _chances([*seats, cut_off], width, "Wins by seat", "In order of play")
    if len(sides) == 1:
        return [by_seat]
    return [_chances([*sides, cut_off], width, "Wins by strategy", "Seats rotate"), by_seat]


def wins_finding(result: Tournament) -> str:
    if not result.finish:
        return f"No game has a winner within {counted(result.max_rounds, 'round')}"
    if len(sides := sides_of(result)) == 1:
        first, last = (share(result.seats[n], result.seats_se[n]) for n in (0, -1))
        alike = text(sides[0].name)
        return f"Between {alike} players, the first seat wins {first} of games, and the last {last}"
    (name, chance, error, _), (second, other, other_error, _) = sides[:2]
    lead = f"{text(name)} wins {share(chance, error)} of games"
    # Two shares of the same games: the variance of their difference is (p + q - (p - q)²) / n.
    clear = chance - other > Z_95 * ((chance + other - (chance - other) ** 2) / result.games) ** 0.5
    kind = "The strategy " if result.rotates else ""
    against = "ahead of" if clear else "too close to call against"
    return f"{kind}{lead}, {against} {text(second)} at {share(other, other_error)}"


def trade_panels(result: Tournament, width: float) -> list[Spec]:
    trade = result.trade
    assert trade
    colors = [side_colors(result)[name] for name in result.names]
    against = trade.leading
    change = map(Side, result.names, against.change, against.change_se, against.change_interval)
    after = map(Side, result.names, trade.seats, trade.seats_se, trade.seats_interval)
    versus = (
        "Without it, they may still strike a like deal"
        if trade.may_deal_anyway and not trade.no_deal
        else "Against no such deal, on the same seeds"
    )
    return [
        _chances(
            list(zip(change, colors, strict=True)), width, "What the trade changes", versus, change=True
        ),
        _chances(list(zip(after, colors, strict=True)), width, "Wins after the trade", "From the position"),
    ]


def trade_finding(result: Tournament) -> str:
    assert result.trade
    trade = result.trade.leading
    seat = int(np.argmax(trade.change))
    if verdict(trade.change_interval[seat]) != "gains":
        return "No player clearly gains from the trade"
    points = number(100 * trade.change[seat], 100 * trade.change_se[seat])
    return (
        f"The trade helps {text(result.names[seat])} most: it adds {points} points to their chance of winning"
    )
