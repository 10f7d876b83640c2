"""Where one token goes on the board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from boardodds.errors import counted
from boardodds.present.blocks import MOST_ROWS, Block, Figure, Grid, View
from boardodds.present.lengths import of_games
from boardodds.present.wording import (
    capital,
    chance_between,
    estimate,
    named,
    number,
    percent,
    place_label,
    place_name,
)
from boardodds.results.odds import Board, Odds
from boardodds.results.places import PlaceOdds, figure_of

_LEADERS = 3
_TOP = 10
_FEW = 12
_TAGS = 16
_COLUMNS = {
    "rest": "rests",
    "transit": "transits",
    "arrival_share": "arrivals",
    "turn_end": "turn ends",
    "hit": "ever reached",
}


def leaders(odds: Odds) -> list[str]:
    """In an endless game: a hold, then the places where most rolls end."""
    if odds.finish is not None or not odds.places:
        return []
    holds = [way.hold for way in odds.holds or () if way.hold in odds.places][:1]
    return list(dict.fromkeys([*holds, *odds.ranked(_LEADERS)]))[:_LEADERS]


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    if odds.finish is not None:
        return
    keys = view.places or leaders(odds)
    places = (odds.places or {}) if keys else {}
    names = [place.name for place in places.values()]
    for key in keys:
        if key not in places:
            continue
        place = places[key]
        name = place_name(key, place.name, names)
        rests = partial(Figure, unit="of rolls end here", chance=True, headline=True)
        yield rests(
            f"rest {key}", capital(name), place.rest, error=place.rest_se, interval=place.rest_interval
        )
    error = odds.board.rolls_per_turn_se
    yield Figure("rolls", "Average turn", odds.rolls_per_turn, "rolls", error, headline=True, digits=5)


def hits(odds: Odds, view: View) -> Iterator[Figure]:
    for hit in odds.hits or ():
        key = f"hit {hit.target}"
        if hit.places == (hit.target,):
            where = place_name(hit.target, hit.name)
        else:
            where = f"any square tagged “{named(hit.target)}”"
        if hit.chance is None:
            yield Figure(key, f"A lone token ever reaches {where}", hit.alone, "of solo games", chance=True)
            continue
        label = f"Some token reaches {where}" if hit.seats else f"Ever reaches {where}"
        yield Figure(key, label, hit.chance, of_games(odds), chance=True)
        if hit.of_finished is not None:
            yield Figure(f"{key} of finished", label, hit.of_finished, "of finished games", chance=True)
        for seat, chance in enumerate(hit.seats or (), 1):
            yield Figure(f"{key} {seat}", f"Seat {seat} reaches {where}", chance, of_games(odds), chance=True)


def count(odds: Odds, value: float | None, error: float | None) -> str:
    """How often something happens: in a game, or as a share of an endless game's rolls."""
    return percent(value, error) if odds.finish is None else number(value, error)


def tables(odds: Odds, view: View) -> Iterator[Block]:
    if not (odds.finish is None or odds.top or view.full) or not odds.places:
        return
    board, exact = odds.board, view.exact.board if view.exact else Board()
    by = odds.top.by if odds.top else "rest"
    if view.full:
        title = "Places, for one token alone"
        places = odds.places if len(odds.places) <= MOST_ROWS else odds.ranked(len(odds.places), by)
    else:
        places = odds.ranked(len(odds.top.places) if odds.top else _TOP, by)
        title = f"Top {counted(len(places), 'place')} by {_COLUMNS[by]}"
    note = f"Rests and transits are {board.basis}; arrivals are a share of all rests and transits."
    most = MOST_ROWS if view.full else len(places)
    yield Grid.of(title, *_by_place("Place", odds, places, exact.places, by), note, most)
    if board.tags:
        tags = sorted(board.tags.items(), key=lambda item: -item[1].rest)
        shown = dict(tags if view.full else tags[:_TAGS])
        yield Grid.of("Tags", *_by_place("Tag", odds, shown, exact.tags, by))
    if board.jumps and view.full:
        uses = ((jump.start, jump.end, count(odds, jump.uses, jump.uses_se)) for jump in board.jumps)
        yield Grid.of("Jumps", ("From", "To", f"Uses {board.basis}"), uses, words=())
    if board.holds:
        ways = [
            (
                way.hold,
                way.label,
                count(odds, way.entries, way.entries_se),
                estimate(way.share, way.share_se, way.share_interval),
            )
            for way in sorted(board.holds, key=lambda way: -way.entries)
        ]
        header = ("Hold", "Way in", f"Entries {board.basis}", "Share")
        yield Grid.of("Ways into holds", header, ways, most=MOST_ROWS if view.full else _FEW, words=(0, 1))


def _by_place(
    heading: str, odds: Odds, places: Mapping[str, PlaceOdds], exact: Mapping[str, PlaceOdds] | None, by: str
) -> tuple[list[str], Iterator[list[str]]]:
    """A header and its rows. With the exact figure beside them, estimates get fewer columns."""

    def cell(place: PlaceOdds, key: str) -> str:
        value, error, interval = figure_of(place, key)
        if key == "transit" or (key == "rest" and odds.finish is not None):
            return count(odds, value, error)
        return estimate(value, error, interval)

    def row(key: str) -> list[str]:
        cells = [place_label(key, places[key].name), *(cell(places[key], column) for column in columns)]
        return [*cells, cell(exact[key], columns[0])] if exact else cells

    first = next(iter(places.values()))
    wanted = dict.fromkeys([by, "rest", "transit"]) if exact else _COLUMNS
    columns = [key for key in wanted if figure_of(first, key).value is not None]
    header = [heading, *(capital(_COLUMNS[key]) for key in columns)]
    if exact:
        header.append(f"Exact {_COLUMNS[columns[0]]}")
    return header, map(row, places)


def after(odds: Odds, view: View) -> Iterator[Block]:
    if not (moment := odds.after):
        return
    intervals = moment.places_interval or {}
    likeliest = sorted(moment.places.items(), key=lambda item: -item[1])[:_FEW]
    chances = {place: chance for place, chance in likeliest if chance}
    rows = [
        (place, chance_between(chance, intervals[place]) if intervals else percent(chance))
        for place, chance in chances.items()
    ]
    title = f"Likeliest places of one token after {counted(moment.n, moment.unit.removesuffix('s'))}"
    yield Grid.of(title, ("Place", "Chance"), rows, shares=list(chances.values()))
