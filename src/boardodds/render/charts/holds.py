"""`holds`: the ways into each hold, and the cards drawn on each square."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from boardodds.phrases import phrase
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.cases import Case, capital, fitting, labels_of, method, share, subject
from boardodds.render.charts.places import NO_PLACES
from boardodds.render.charts.specs import (
    Spec,
    distinct,
    stacked,
    text,
    tiled,
    titled,
)
from boardodds.render.charts.style import WIDTH
from boardodds.render.charts.tables import heat_table
from boardodds.render.geometry import round_step
from boardodds.render.wording import number, place_label
from boardodds.results.odds import CardDraw, Odds

_MOST_BARS, _MOST_CARDS, _MOST_DECKS, _MOST_SQUARES = 12, 24, 4, 60
_Figure = tuple[str, float, float | None]  # a label, a figure and its standard error


def holds(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    cases = fitting(cases, lambda odds: odds.places, *NO_PLACES)
    nothing = ("this game has no hold that a token enters, and no deck", phrase("Try {chart(landings)}."))
    cases = fitting(cases, lambda odds: odds.board.holds or odds.board.cards, *nothing)
    odds, parts = cases[0].odds, []
    if any(case.odds.board.holds for case in cases):
        parts.append(_ranked(cases, _ways, "Ways into a hold", "Entries", width))
    if any(case.odds.board.cards for case in cases):
        parts.append(_ranked(cases, _squares, "Squares where cards are drawn", "Cards drawn", width))
    if len(cases) == 1 and (cards := odds.board.cards):
        decks = list(dict.fromkeys(card.deck for card in cards))[:_MOST_DECKS]
        columns = 2 if width >= 600 and len(decks) > 1 else 1
        plot = (width - _room(width) - 180 * (columns - 1)) / columns
        maps = [_deck(odds, deck, plot) for deck in decks]
        parts.append(tiled(maps, columns))
    notes = [subject(cases, seats=False), "One token alone.", method(cases)]
    notes.append(
        "Where cards are added up, those are upper bounds."
        * any(c.simulated and c.simulated.board.cards is not None for c in cases)
    )
    finding = _finding(odds) + (f" ({labels_of(cases)[0]})" if len(cases) > 1 else "")
    return titled(stacked(parts), finding, notes, width)


def _room(width: float) -> float:
    """For labels. Stacked panels line up, so all get the same."""
    return min(0.45 * width, 210)


def _ways(odds: Odds) -> Iterable[_Figure]:
    ways = odds.board.holds or ()
    several = len({way.hold for way in ways}) > 1
    return ((f"{w.hold}: {w.label}" if several else capital(w.label), w.entries, w.entries_se) for w in ways)


def _squares(odds: Odds) -> Iterable[_Figure]:
    """Errors are added up, which can only overstate them."""
    places = odds.places or {}
    for card in odds.board.cards or ():
        key = str(card.square)
        name = places[key].name if key in places else key
        yield f"Square {key}" if name == key else place_label(key, name), card.draws, card.draws_se


def _ranked(
    cases: Sequence[Case],
    figures: Callable[[Odds], Iterable[_Figure]],
    title: str,
    measure: str,
    width: float,
) -> Spec:
    def totals(odds: Odds) -> dict[str, tuple[float, float]]:
        found: dict[str, tuple[float, float]] = {}
        for label, value, error in figures(odds):
            before = found.get(label, (0.0, 0.0))
            found[label] = before[0] + value, before[1] + (error or 0)
        return found

    weights: Counter[str] = Counter()
    for case in cases:
        weights.update({label: round(value * 1e12) for label, (value, _) in totals(case.odds).items()})
    keys = [label for label, _ in weights.most_common(_MOST_BARS)]
    series = []
    for case, label in zip(cases, labels_of(cases), strict=True):
        exact, seen = (totals(odds) if odds else None for odds in (case.exact, case.simulated))
        values = None if exact is None else [exact.get(key, (0.0,))[0] for key in keys]
        series.append(Series(label, values, None if seen is None else [seen.get(key) for key in keys]))
    title += f" (the top {len(keys)} of {len(weights):,})" * (len(weights) > len(keys))
    odds = cases[0].odds
    return bars(
        distinct(keys, int(_room(width) / 5.4)),
        series,
        f"{measure} {odds.board.basis}",
        width,
        shares=odds.finish is None,
        title=title,
        room=_room(width),
    )


def _deck(odds: Odds, deck: str, plot: float) -> Spec:
    """A heat map of card by square: in every 1,000 rolls, or in a game."""
    draws: list[CardDraw] = [draw for draw in odds.board.cards or () if draw.deck == deck]
    scale, unit = (1000, "in 1,000 rolls") if odds.finish is None else (1, "in a game")
    names = dict(list({draw.card: draw.name for draw in draws}.items())[:_MOST_CARDS])
    cards = dict(zip(names, distinct(names.values(), 26), strict=True))
    squares = sorted({draw.square for draw in draws})
    step = 1 if len(squares) <= _MOST_SQUARES else round_step(squares[-1] / _MOST_SQUARES)
    cells: dict[tuple[str, int], float] = {}
    for draw in draws:
        if draw.card in cards:
            key = cards[draw.card], draw.square // step * step
            cells[key] = cells.get(key, 0) + draw.draws * scale
    top, columns = max(cells.values()) or 1, list(map(str, sorted({square for _, square in cells})))
    table = {
        (card, str(square)): (value / top, number(value, digits=2)) for (card, square), value in cells.items()
    }
    across = "Square" + f" (in groups of {step:,})" * (step > 1)
    note = f"Draws {unit}" + f" (the first {len(cards)} cards)" * any(
        draw.card not in cards for draw in draws
    )
    plot, title = min(plot, 70 * len(columns)), f"The deck “{text(deck, 20)}”"
    return heat_table(
        table,
        list(cards.values()),
        columns,
        plot,
        title,
        note + "; darker is more" * (len(columns) > 8),
        across=across,
    )


def _finding(odds: Odds) -> str:
    board = odds.board
    if board.holds:
        way = max(board.holds, key=lambda way: way.entries)
        return (
            f"{share(way.share, way.share_se)} of entries to {text(way.hold)} come from {text(way.label, 70)}"
        )
    drawn = sum(card.draws for card in board.cards or ())
    return f"A token draws {number(drawn, digits=3)} cards {board.basis}, on average"
