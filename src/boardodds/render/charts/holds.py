"""`holds`: the ways into each hold, and the cards drawn on each square."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from boardodds.phrases import phrase
from boardodds.present.wording import capital, number, place_label, share
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import ALONE, first_drawn, method, of_first, subject
from boardodds.render.charts.cases import Case, fitting, labels_of
from boardodds.render.charts.lettering import distinct, text
from boardodds.render.charts.places import NO_PLACES
from boardodds.render.charts.specs import Spec, grouped, pairs_in, shading, stacked, tiled, titled
from boardodds.render.charts.style import WIDTH
from boardodds.render.charts.tables import heat_table
from boardodds.render.geometry import round_step
from boardodds.results.odds import Odds
from boardodds.results.places import CardDraw

_MOST_BARS = 12
_MOST_CARDS = 24
_MOST_DECKS = 4
_MOST_SQUARES = 60
_Figure = tuple[str, float, float | None]  # a label, a figure and its standard error


def holds(cases: Sequence[Case], *, width: float = WIDTH) -> Spec:
    cases = fitting(cases, lambda odds: odds.places, *NO_PLACES)
    nothing = ("this game has no hold that a token enters, and no deck", phrase("Try {chart(landings)}."))
    cases = fitting(cases, lambda odds: odds.board.holds or odds.board.cards, *nothing)
    odds, parts = cases[0].odds, []
    notes = [subject(cases, seats=False), ALONE, method(cases)]
    if any(case.odds.board.holds for case in cases):
        parts.append(_ranked(cases, _ways, "Ways into a hold", "Entries", width))
    if any(case.odds.board.cards for case in cases):
        parts.append(_ranked(cases, _squares, "Squares where cards are drawn", "Cards drawn", width))
    if len(cases) == 1 and (cards := odds.board.cards):
        parts.append(_decks(odds, cards, width))
        notes.append(first_drawn(_MOST_DECKS, len({card.deck for card in cards}), "decks"))
    if any(case.simulated and case.simulated.board.cards is not None for case in cases):
        notes.append("Where cards are added up, those are upper bounds.")
    finding = of_first(_finding(odds), labels_of(cases))
    return titled(stacked(parts), finding, notes, width)


def _room(width: float) -> float:
    """For labels. Stacked panels line up, so all get the same."""
    return min(0.42 * width, 210)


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
    if len(weights) > len(keys):
        title += f" (the top {len(keys)} of {len(weights):,})"
    odds = cases[0].odds
    return bars(
        distinct(keys, 70),
        series,
        f"{measure} {odds.board.basis}",
        width,
        shares=odds.finish is None,
        title=title,
        room=_room(width),
    )


def _decks(odds: Odds, draws: Sequence[CardDraw], width: float) -> Spec:
    """A heat map of card by square for each deck, all on one scale."""
    scale, measure = (1000, "Draws in 1,000 rolls") if odds.finish is None else (1, "Draws in a game")
    names = list(dict.fromkeys(draw.deck for draw in draws))[:_MOST_DECKS]
    decks = {name: _Deck.of([draw for draw in draws if draw.deck == name], scale) for name in names}
    top = max(value for deck in decks.values() for value in deck.draws.values()) or 1
    color = shading("value", measure, ",.2~r", [0, top / 2, top], width - _room(width))
    columns = pairs_in(width, len(decks))
    plot = (width - _room(width) - 180 * (columns - 1)) / columns
    maps = []
    for name, deck in decks.items():
        squares = [str(square) for square in sorted({square for _, square in deck.draws})]
        cells = {(card, str(square)): (n, number(n, digits=2)) for (card, square), n in deck.draws.items()}
        title = f"The deck “{text(name, 20)}”"
        note = "" if deck.whole else f"The first {_MOST_CARDS} cards"
        size = min(plot, 70 * len(squares)), min(_room(width), 160)
        across = grouped("Square", deck.step)
        maps.append(heat_table(cells, deck.cards, squares, color, *size, title, note, across=across))
    return tiled(maps, columns, shared=True)


class _Deck(NamedTuple):
    cards: list[str]
    draws: dict[tuple[str, int], float]  # by card, and by the first of `step` squares
    step: int
    whole: bool

    @classmethod
    def of(cls, draws: Sequence[CardDraw], scale: float) -> _Deck:
        names = {draw.card: draw.name for draw in draws}
        cards = dict(zip(list(names)[:_MOST_CARDS], distinct(names.values(), 26), strict=False))
        squares = {draw.square for draw in draws}
        step = 1 if len(squares) <= _MOST_SQUARES else round_step(max(squares) / _MOST_SQUARES)
        totals = defaultdict[tuple[str, int], float](float)
        for draw in draws:
            if draw.card in cards:
                totals[cards[draw.card], draw.square // step * step] += draw.draws * scale
        return cls(list(cards.values()), totals, step, len(cards) == len(names))


def _finding(odds: Odds) -> str:
    board = odds.board
    if board.holds:
        way = max(board.holds, key=lambda way: way.entries)
        return (
            f"{share(way.share, way.share_se)} of entries to {text(way.hold)} come from {text(way.label, 70)}"
        )
    drawn = sum(card.draws for card in board.cards or ())
    return f"A token draws {number(drawn, digits=3)} cards {board.basis}, on average"
