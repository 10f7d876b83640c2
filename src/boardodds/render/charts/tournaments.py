"""`tournament`: who wins whole games with money, how long they take, and what the winners had."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from boardodds.errors import BoardOddsError, counted, quote, suggest
from boardodds.phrases import phrase
from boardodds.present.wording import ERRORS, INTERVAL, mean_of, number, share
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import of_first, rules_behind
from boardodds.render.charts.cases import LONGEST_LABEL
from boardodds.render.charts.curves import Window, histogram
from boardodds.render.charts.lettering import distinct, text
from boardodds.render.charts.marks import LINE, WHISKER, flags, hover
from boardodds.render.charts.specs import (
    PERCENT,
    Spec,
    axis,
    between,
    brief,
    colored,
    mark,
    pairs_in,
    panel,
    per,
    share_of,
    stacked,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.style import BLUE, SKY, WIDTH
from boardodds.render.charts.wins import side_colors, trade_finding, trade_panels, wins_finding, wins_panels
from boardodds.results.sampling import Z_95
from boardodds.results.tournament import Tournament

_MOST_GROUPS, _HEIGHT = 16, 190
_STILL_PLAYING = 0.05  # money is drawn while this share of the games that finish go on


def tournament(
    results: Mapping[str, Tournament], *, width: float = WIDTH, part: str | None = None, rules: str = ""
) -> Spec:
    """`results` are by label, and `rules` names their game.

    One is drawn whole, or only its `part`. Several get a panel each, of their wins or of `part`.
    """
    if part is not None and part not in _PARTS:
        raise BoardOddsError(f"a tournament has no part {quote(part)}", suggest(part, _PARTS))
    having = {label: r for label, r in results.items() if part is None or part in parts_of(r)}
    if not having:
        if part == "trade":
            raise BoardOddsError("no trade was played", phrase("Add {position:FILE} and {trade:FILE}."))
        raise BoardOddsError(
            "no game of the tournament finished", phrase("Raise {max_rounds}, or try {part:cash}.")
        )
    labels = distinct(having, LONGEST_LABEL)
    first, *others = having.values()
    if part:
        names = [part]
    elif others:
        names = ["wins"]
    else:
        names = parts_of(first)
    columns = pairs_in(width)
    size = share_of(width, columns, 0)
    if others:
        firsts = (_PARTS[names[0]].panels(result, size)[0] for result in having.values())
        panels = list(map(_retitled, firsts, labels))
        if names == ["wins"]:  # on one scale
            scales = [each["layer"][0]["encoding"]["x"]["scale"] for each in panels]
            for scale in scales:
                scale["domain"] = max(other["domain"] for other in scales)
        body = tiled(panels, columns)
    else:
        inner = width - 26 if len(names) > 1 else width
        body = stacked([_row(_PARTS[name], first, inner, columns) for name in names])
    lead = "trade" if "trade" in names else names[0]
    finding = of_first(_PARTS[lead].finding(first), labels)
    notes = [rules or rules_behind(having.values()), _method(list(having.values()))]
    if first.trade and names != ["trade"]:
        notes.append("Panels that do not name the trade are without it.")
    return titled(body, finding, [*notes, *(_PARTS[name].note for name in names)], width)


def parts_of(result: Tournament) -> list[str]:
    has = {"trade": result.trade, "length": result.length, "groups": result.groups}
    return [name for name in _PARTS if has.get(name, True)]


def finding_of(result: Tournament, part: str) -> str:
    return _PARTS[part].finding(result)


def _row(part: _Part, result: Tournament, width: float, columns: int) -> Spec:
    """A panel that is alone takes the whole width."""
    panels = part.panels(result, share_of(width, columns, 0))
    return tiled(panels, columns, shared=part.shared) if len(panels) > 1 else part.panels(result, width)[0]


def _retitled(spec: Spec, label: str) -> Spec:
    heading = panel([], spec["width"] + 60, 0, label)["title"]
    return spec | {"title": heading}


def _method(results: Sequence[Tournament]) -> str:
    def each(counts: Sequence[int], noun: str) -> str:
        most = counted(max(counts), noun)
        return most if min(counts) == max(counts) else f"{min(counts):,} to {most}"

    games = each([result.games for result in results], "simulated game")
    said = f"{games} of {each([result.players for result in results], 'player')}"
    if len({result.seed for result in results}) == 1:
        said += f" (seed {results[0].seed})"
    errors = f"Whiskers are {INTERVAL}s, and {ERRORS}."
    return f"{said}, cut off at {each([r.max_rounds for r in results], 'round')}. {errors}"


def _length(result: Tournament, width: float) -> list[Spec]:
    assert result.length
    rounds, plot = result.length.rounds, share_of(width, 1)
    window = Window.over([rounds], int(plot / 4), from_zero=True)
    rows = histogram(rounds, window, result.games - result.unfinished)
    measure = "Share of games" + per(window.step, "rounds")
    x = axis("from", "Length of the game, in rounds", ",d", window.domain)
    y = axis("y", measure, PERCENT, (0, 1.25 * max(row["high"] for row in rows)), tickCount=5)
    tooltip = tips(n="Rounds", y=("Share of finished games", ".2%"))
    marks = [
        (rounds.median or 0, f"median {number(rounds.median)}"),
        (rounds.mean, f"mean {number(rounds.mean)}"),
    ]
    layers = [
        mark("rect", rows, {"color": SKY}, x=x, x2="to", y=y, y2={"datum": 0}, tooltip=tooltip),
        mark("rule", rows, WHISKER | {"opacity": 0.45}, x="x", y="low", y2="high"),
        *flags(marks, window.domain),
    ]
    note = f"Of finished games; the longest took {number(rounds.max)}, and the last 1% are not drawn"
    return [panel(layers, plot, _HEIGHT, "Length", note), _playing(result, plot)]


def _playing(result: Tournament, plot: float) -> Spec:
    over_time = result.fortunes
    rows = [
        {"x": n, "y": brief(going)} for n, going in zip(over_time.rounds, over_time.playing, strict=True) if n
    ]
    x = axis("x", "Rounds played, on a log scale", ",~r", (1, max(result.max_rounds, 2)), grid=False)
    x["scale"] = {"type": "log", "domain": x["scale"]["domain"], "nice": False}
    x["axis"]["values"] = [
        n for power in range(6) for n in (10**power, 3 * 10**power) if n <= result.max_rounds
    ]
    y = axis("y", "Share of all games", PERCENT, (0, 1.04))
    tooltip = tips(x=("After round", ",d"), y=("Still going", ".2%"))
    layers = [
        mark("area", rows, {"color": SKY, "opacity": 0.18}, x=x, y=y),
        mark("line", rows, LINE | {"color": BLUE}, x="x", y="y"),
        hover(rows, tooltip),
    ]
    return panel(
        layers, plot, _HEIGHT, "Still being played", f"{share(1 - result.finish)} of games are cut off"
    )


def _length_finding(result: Tournament) -> str:
    assert result.length
    mean = mean_of(result.length.rounds)
    if not result.unfinished:
        return f"A game lasts {mean} rounds on average, and every one finished"
    cut_off = (
        f"{share(1 - result.finish, result.finish_se)} are cut off at {counted(result.max_rounds, 'round')}"
    )
    return f"A game that finishes lasts {mean} rounds on average; {cut_off}"


def _groups(result: Tournament, width: float) -> list[Spec]:
    ranked = sorted((result.groups or {}).items(), key=lambda item: -item[1].winner_held)[:_MOST_GROUPS]
    labels = distinct((name for name, _ in ranked), 16)
    held = [(group.winner_held, group.winner_held_se) for _, group in ranked]
    won = [
        None if group.holder_wins is None else (group.holder_wins, group.holder_wins_se)
        for _, group in ranked
    ]

    def drawn(series: Series, title: str, measure: str) -> Spec:
        if len(result.groups or ()) > _MOST_GROUPS:
            title += f" (the top {_MOST_GROUPS} of {len(result.groups or ()):,})"
        return bars(labels, [series], measure, width, title=title, colors=[SKY], room=80)

    return [
        drawn(Series("winner_held", None, held), "The winner held the group", "Share of finished games"),
        drawn(
            Series("holder_wins", None, won),
            "The group’s holder won",
            "Share of finished games where it was held",
        ),
    ]


def _groups_finding(result: Tournament) -> str:
    name, group = max((result.groups or {}).items(), key=lambda item: item[1].winner_held)
    if not group.winner_held:
        return "No winner held a whole group at the first bankruptcy"
    held = share(group.winner_held, group.winner_held_se)
    return f"Winners most often held {text(name)}: in {held} of finished games"


def _moments(result: Tournament) -> range:
    """Later means rest on a few odd games, whose money would dwarf the rest."""
    least = 1 - (1 - _STILL_PLAYING) * result.finish
    going = sum(playing >= least for playing in result.fortunes.playing)
    return range(max(going, 1))


def _cash(result: Tournament, width: float) -> list[Spec]:
    over_time, plot = result.fortunes, share_of(width, 1)
    labels = distinct(over_time.sides, 24)
    color = colored(labels, 1.15 * width, list(side_colors(result).values()))

    def drawn(by_side: Sequence[Iterable[tuple[float, float | None]]], title: str, note: str) -> Spec:
        rows = [
            {"series": label, "x": over_time.rounds[n], "y": brief(mean)}
            | {"going": brief(over_time.playing[n])}
            | between((mean - Z_95 * (error or 0), mean + Z_95 * (error or 0)))
            for label, estimates in zip(labels, by_side, strict=True)
            for n, (mean, error) in zip(_moments(result), estimates, strict=False)
        ]
        x = axis("x", "Rounds played", ",d", (0, max(over_time.rounds[_moments(result)[-1]], 1)))
        y = axis("y", "A player’s mean money", ",~r", tickCount=5)
        tooltip = tips(
            series="Who", x=("After round", ",d"), y=(title, ",.0f"), going=("Games still going", ".1%")
        )
        layers = [
            mark("line", rows, LINE, x=x, y=y, color=color),
            mark("area", rows, {"opacity": 0.18}, x="x", y="low", y2="high", color=color),
            hover(rows, tooltip),
        ]
        return panel(layers, plot, _HEIGHT, title, note)

    cash = [zip(side.cash, side.cash_se, strict=True) for side in over_time.sides.values()]
    worth = [zip(side.worth, side.worth_se, strict=True) for side in over_time.sides.values()]
    return [drawn(cash, "Cash", "In hand"), drawn(worth, "Worth", "With deeds and buildings, less mortgages")]


def _cash_finding(result: Tournament) -> str:
    """About the last moment when half of the games are still going."""
    over_time = result.fortunes
    n = max(sum(playing >= 0.5 for playing in over_time.playing) - 1, 0)
    ranked = sorted(over_time.sides.items(), key=lambda item: item[1].cash[n])
    when = f"After {counted(over_time.rounds[n], 'round')}"
    told = [number(s.cash[n], s.cash_se[n]) for _, s in ranked]
    if told[0] == told[-1]:
        return f"{when}, a player has {told[0]} in cash on average"
    poorest, richest = (f"{told[end]} for {text(ranked[end][0])}" for end in (0, -1))
    return f"{when}, mean cash runs from {poorest} to {richest}"


class _Part(NamedTuple):
    panels: Callable[[Tournament, float], list[Spec]]
    finding: Callable[[Tournament], str]
    note: str = ""
    shared: bool = False  # whether its panels have one legend


_PARTS = {
    "wins": _Part(wins_panels, wins_finding),
    "trade": _Part(trade_panels, trade_finding),
    "length": _Part(_length, _length_finding),
    "groups": _Part(_groups, _groups_finding, "Groups are those held whole at the first bankruptcy."),
    "cash": _Part(
        _cash,
        _cash_finding,
        "Money is over the games still going, and a bankrupt player’s is 0.",
        shared=True,
    ),
}
