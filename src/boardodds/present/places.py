"""Where one token goes on the board."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import partial

from boardodds.errors import counted
from boardodds.present.blocks import MOST_ROWS, Block, Figure, Grid, View
from boardodds.present.wording import capital, number, percent, place_label, place_name
from boardodds.results.odds import Board, Odds, PlaceOdds

_LEADERS, _TOP, _FEW, _TAGS = 3, 10, 12, 16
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
    keys = view.places or leaders(odds)
    places = (odds.places or {}) if keys else {}
    names = [place.name for place in places.values()]
    for key in keys:
        if key not in places:
            continue
        place = places[key]
        name = place_name(key, place.name, names)
        if odds.finish is None:
            rests = partial(Figure, unit="of rolls end here", chance=True, headline=True)
            yield rests(f"rest {key}", capital(name), place.rest, error=place.rest_se)
        elif place.hit is not None:
            yield Figure(
                f"hit {key}", f"Ever reaches {name}", place.hit, "of games", place.hit_se, chance=True
            )
    if odds.finish is None:
        error = odds.board.rolls_per_turn_se
        yield Figure("rolls", "Average turn", odds.rolls_per_turn, "rolls", error, headline=True, digits=5)


def count(odds: Odds, value: float, error: float | None) -> str:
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
            (way.hold, way.label, count(odds, way.entries, way.entries_se), percent(way.share, way.share_se))
            for way in sorted(board.holds, key=lambda way: -way.entries)
        ]
        header = ("Hold", "Way in", f"Entries {board.basis}", "Share")
        yield Grid.of("Ways into holds", header, ways, most=MOST_ROWS if view.full else _FEW, words=(0, 1))


def _by_place(
    heading: str, odds: Odds, places: Mapping[str, PlaceOdds], exact: Mapping[str, PlaceOdds] | None, by: str
) -> tuple[list[str], Iterator[list[str]]]:
    """A header and its rows. With the exact figure beside them, estimates get fewer columns."""

    def cell(place: PlaceOdds, key: str) -> str:
        value, error = getattr(place, key), getattr(place, f"{key}_se")
        return count(odds, value, error) if key in ("rest", "transit") else percent(value, error)

    def row(key: str) -> list[str]:
        cells = [place_label(key, places[key].name), *(cell(places[key], column) for column in columns)]
        return [*cells, cell(exact[key], columns[0])] if exact else cells

    first = next(iter(places.values()))
    wanted = dict.fromkeys([by, "rest", "transit"]) if exact else _COLUMNS
    columns = [key for key in wanted if getattr(first, key) is not None]
    header = [heading, *(capital(_COLUMNS[key]) for key in columns)]
    if exact:
        header.append(f"Exact {_COLUMNS[columns[0]]}")
    return header, map(row, places)


def after(odds: Odds, view: View) -> Iterator[Block]:
    if not (moment := odds.after):
        return
    errors = moment.places_se or {}
    likeliest = sorted(moment.places.items(), key=lambda item: -item[1])[:_FEW]
    chances = {place: chance for place, chance in likeliest if chance}
    rows = [(place, percent(chance, errors.get(place))) for place, chance in chances.items()]
    title = f"Likeliest places of one token after {counted(moment.n, moment.unit.removesuffix('s'))}"
    yield Grid.of(title, ("Place", "Chance"), rows, shares=list(chances.values()))
