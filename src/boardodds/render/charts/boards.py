"""`board`: the board as it is played, shaded by where a token goes."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from boardodds import limits
from boardodds.errors import counted
from boardodds.game.model import Game
from boardodds.present.wording import capital, joined, place_name
from boardodds.render.charts.captions import ALONE, method, of_first, subject, tied, view_title
from boardodds.render.charts.cases import Case, facet_columns, labels_of
from boardodds.render.charts.curves import Floats
from boardodds.render.charts.drawing import Drawing, Heat
from boardodds.render.charts.lettering import text
from boardodds.render.charts.places import BEFORE_FINISH
from boardodds.render.charts.roads import sign_words
from boardodds.render.charts.specs import Spec, pairs_in, shading, share_of, tiled, titled
from boardodds.render.charts.style import WIDTH
from boardodds.render.charts.tokens import Position
from boardodds.render.geometry import BoardLayout, board_layout
from boardodds.results.odds import Odds
from boardodds.results.places import figure_of

_MEASURES = {  # the legend and the finding
    "rest": ("Rests {basis}", "{Place} is where a token rests most{aside}: {value}"),
    "transit": ("Transits {basis}", "{Place} is passed through most: {value}"),
    "arrival_share": ("Share of all arrivals", "{Place} gets the most arrivals: {value} of them"),
    "turn_end": ("Share of turns that end there", "{Place} is where turns end most: {value} of them"),
    "hit": ("Chance of ever arriving", "{Place} is the likeliest to be reached: in {value} of games"),
}


def board(cases: Sequence[Case], *, width: float = WIDTH, by: str = "rest") -> Spec:
    """A heat map for each result: of `by`, or of the token's whereabouts where the result has those."""
    views = []
    for case in cases:
        assert case.game
        heats = [(odds, heat) for odds in case.results if (heat := _heat(case.game, odds, by))]
        for odds, heat in heats:
            title = view_title(case.label, odds.method, labelled=len(cases) > 1, both=len(heats) > 1)
            views.append((case.game, board_layout(case.game), heat, title))
    if not views:
        return bare_board(cases[0].game, width=width)  # type: ignore[arg-type]
    cells = [by_cell(layout, heat) for _, layout, heat, _ in views]
    color = _scale(np.concatenate(cells), views[0][2], width)
    columns = 2 if len(views) > len(cases) and width >= 600 else facet_columns(cases, width, 300)
    size = share_of(width, columns, 0)
    panels = [
        Drawing(game, layout, size).panel(title, heat, values, color)
        for (game, layout, heat, title), values in zip(views, cells, strict=True)
    ]
    game, layout, heat, title = views[0]
    notes = [subject(cases, seats=False), ALONE, *_remarks(game, layout, heat.adds_up)]
    first = cases[0].odds
    if 0 < len((first.after.places if first.after else first.places) or ()) < len(game.places):
        notes.append("Each hold is counted with its square.")
    notes.append(method(cases, "Some boards", "the others", errors=False))
    finding = of_first(_finding(game, heat), labels_of(cases))
    return titled(tiled(panels, columns, shared=True), finding, notes, width)


def bare_board(game: Game, *, width: float = WIDTH) -> Spec:
    """The board with no figures on it."""
    layout, rules = board_layout(game), game.rules
    ups = sum(end > start for start, end in rules.jumps.items())
    finding = f"{text(game.name, 60)}: a {game.file.track} of {counted(rules.size, 'square')}"
    forks = sum(len(ways) > 1 for ways in rules.links.values())
    features = {"fork": forks, "ladder": ups, "chute": len(rules.jumps) - ups}
    if any(features.values()):
        finding += f", with {joined([counted(count, noun) for noun, count in features.items() if count])}"
    body = Drawing(game, layout, width).bare()
    return titled(body, finding, [text(game.file.about or "", 240), *_remarks(game, layout, None)], width)


def position(cases: Sequence[tuple[str, Game, Position]], *, width: float = WIDTH) -> Spec:
    """Every seat's route and pieces, for each labelled set of rules."""
    columns = pairs_in(width, len(cases))
    panels = [
        Drawing(game, board_layout(game, len(seats)), share_of(width, columns, 0)).bare(
            label if len(cases) > 1 else "", seats
        )
        for label, game, seats in cases
    ]
    _, game, seats = cases[0]
    finding = f"{text(game.name, 60)}: {counted(len(seats), 'seat')} of {counted(len(seats[0]), 'piece')}"
    if all(place == game.rules.start for places in seats for place in places):
        notes = ["All are at the start."]
    else:
        notes = [f"Seat {n}: {_whereabouts(game, places)}." for n, places in enumerate(seats, 1)]
    notes += ["A seat’s own squares have its colour.", *_remarks(game, board_layout(game, len(seats)), None)]
    return titled(tiled(panels, columns), of_first(finding, [label for label, _, _ in cases]), notes, width)


def _whereabouts(game: Game, places: Sequence[int]) -> str:
    start, end = game.rules.start, game.rules.size
    said = [f"{places.count(start)} at the start"] if start in places else []
    if on_the_way := [str(place) for place in sorted(places) if place not in (start, end)]:
        said.append(f"on {'squares' if len(on_the_way) > 1 else 'square'} {joined(on_the_way)}")
    if end in places:
        said.append(f"{places.count(end)} finished")
    return "; ".join(said)


def _remarks(game: Game, layout: BoardLayout, adds_up: bool | None) -> list[str]:
    said = sign_words(layout)
    if layout.span > 1:
        how = {True: ", added up", False: ", at their highest", None: ""}[adds_up]
        said.append(f"Each cell is {layout.span:,} squares{how}.")
        if game.rules.links:
            said.append("Links are not drawn.")
    if len(game.rules.jumps) > limits.DRAWN_JUMPS:
        said.append(f"The {limits.DRAWN_JUMPS} longest of {len(game.rules.jumps):,} jumps are drawn.")
    return said


def _heat(game: Game, odds: Odds, by: str) -> Heat | None:
    def column(figures: Sequence[float | None]) -> Floats:
        values = np.nan_to_num(np.array(figures, float))
        return np.r_[values, np.zeros(len(game.places) - len(values))]  # merged holds have no figure

    known = [place.name for place in (odds.places or {}).values()]
    names = [*known, *game.place_names[len(known) :]]
    if after := odds.after:
        when = f"after {counted(after.n, after.unit[:-1])}"
        finding = capital(when) + ", the likeliest place is {place}: {value}"
        errors = column(list((after.places_se or {}).values()))
        return Heat(
            names, column(list(after.places.values())), errors, f"Chance of being there {when}", finding, True
        )
    if not odds.places:
        return None
    odds.ranked(1, by)  # refuses a figure that this game lacks
    figures = [figure_of(place, by) for place in odds.places.values()]
    values = column([one.value for one in figures])
    errors = column([one.error for one in figures])
    legend, finding = _MEASURES[by]
    counts = by in ("rest", "transit")
    if counts:
        finding += " of rolls" if game.endless else " times a game"
    return Heat(
        names,
        values,
        errors,
        legend.format(basis=odds.board.basis),
        finding,
        game.endless or not counts,
        by != "hit",
    )


def _finding(game: Game, heat: Heat) -> str:
    values, aside = heat.values.round(12), ""
    if not heat.adds_up and (values < 1).any():  # the start and the end are certain, and no news
        values = np.where(values < 1, values, 0)
    elif not (heat.shares or game.rules.loop) and values.max() == values[game.rules.size] < values.sum():
        values[game.rules.size], aside = 0, BEFORE_FINISH
    if not values.any():
        return f"{heat.legend}: none, on any square"
    top = int(np.argmax(values))
    place = place_name(game.places[top], heat.names[top], heat.names)
    value = heat.write(heat.values[top], heat.errors[top])
    place += tied(int((values == values[top]).sum()) - 1)
    return heat.finding.format(place=place, Place=capital(place), value=value, aside=aside)


def by_cell(layout: BoardLayout, heat: Heat) -> Floats:
    if layout.routes:
        cells = np.zeros(len(layout.cells))
        (np.add if heat.adds_up else np.maximum).at(cells, list(layout.routes[0]), heat.values)
        return cells
    firsts = [*range(layout.apart), *range(layout.apart, layout.squares, layout.span)]
    firsts += range(layout.squares, len(heat.values))
    return np.asarray((np.add if heat.adds_up else np.maximum).reduceat(heat.values, firsts))


def _scale(values: Floats, heat: Heat, width: float) -> Spec:
    """Colours that a few outliers cannot wash out. The legend says where they stop."""
    seen = values[values > 0] if values.any() else np.ones(1)
    low, high = np.quantile(seen, [0.08, 0.96]) if len(seen) >= 20 else (0, seen.max())
    high = high if high < seen.max() / 1.25 else seen.max()
    low = low if 0.25 * high < low < 0.9 * high else 0
    low, high = float(f"{low:.2g}"), float(f"{high:.2g}")
    low = low if low < high else 0
    marks = [low, float(f"{(low + high) / 2:.2g}"), high]
    beyond = (seen.min() < low, seen.max() > 1.03 * high)
    return shading("value", heat.legend, ".3~p" if heat.shares else ",.3~r", marks, width, beyond=beyond)
