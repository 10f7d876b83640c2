"""`tournament`. What `SECTIONS` lists shows in every front end."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from boardodds.errors import counted
from boardodds.present.blocks import Block, Figure, Grid, Sentence, Tiles, Title, View, closing, figure_grid
from boardodds.present.lengths import of_length
from boardodds.present.wording import (
    ERRORS,
    INTERVAL,
    interval,
    named,
    number,
    percent,
    points,
    points_interval,
)
from boardodds.results.sampling import Interval
from boardodds.results.tournament import NoDeal, Tournament, TradeOdds

_FORTUNE_ROWS = 8
_AGAINST_OWN = "With the trade, against what the strategies would agree by themselves"
_DEALING = "These strategies may strike a like deal by themselves, so this weighs only the terms."


class Side(NamedTuple):
    """Whoever can win, with its share of all games."""

    name: str
    chance: float
    error: float
    interval: Interval


def present(result: Tournament, view: View) -> Iterator[Block]:
    how = f"{counted(result.games, 'game')} simulated, seed {result.seed}; {ERRORS}"
    yield Title.of(result.game, result.players, how)
    yield tiles([result])
    yield from tables(result)
    yield from closing(result.assumptions, result.run_id)


def tables(result: Tournament) -> Iterator[Block]:
    yield from chances(result)
    yield from details(result)


def chances(result: Tournament) -> Iterator[Block]:
    """Who wins. The studio shows this while the games are being played."""
    yield from wins(result)
    yield from trade(result)
    yield from seats(result)


def details(result: Tournament) -> Iterator[Block]:
    for section in SECTIONS:
        yield from section(result)


def seats_of(result: Tournament) -> list[Side]:
    return list(map(Side, result.names, result.seats, result.seats_se, result.seats_interval))


def sides_of(result: Tournament) -> list[Side]:
    """Each strategy, or from a position each player, the best first."""
    strategies = [
        Side(name, s.chance, s.chance_se, s.chance_interval) for name, s in result.strategies.items()
    ]
    return sorted(strategies if result.rotates else seats_of(result), key=lambda side: -side.chance)


def no_one(result: Tournament) -> Side:
    """The games that are cut off."""
    low, high = result.finish_interval
    limit = f"Cut off at {counted(result.max_rounds, 'round')}"
    return Side(limit, 1 - result.finish, result.finish_se, (1 - high, 1 - low))


def verdict(change: Interval) -> str:
    """What a trade does to a player, by the interval of the change in its chance."""
    low, high = change
    if low > 0:
        return "gains"
    return "loses" if high < 0 else "too close to call"


def tiles(results: Sequence[Tournament]) -> Tiles:
    games = Figure("games", "Games simulated", sum(result.games for result in results))
    if len(results) > 1:
        cut_off = Figure.games("cut off", "Cut off", sum(result.unfinished for result in results))
        return Tiles([Figure("tournaments", "Tournaments", len(results)), games, cut_off])
    (result,) = results
    sides = sides_of(result)
    best = sides[0] if len(sides) > 1 else seats_of(result)[0]
    wins = Figure("wins", f"{named(best.name)} wins", best.chance, "of games", best.error, chance=True)
    return Tiles([wins, *(figure for figure in figures(result) if figure.headline), games])


def figures(result: Tournament) -> Iterator[Figure]:
    for figure in of_length(result.length.rounds, "round") if result.length else ():
        yield replace(
            figure,
            unit="rounds, in finished games",
            singular="round, in finished games",
            headline=figure.key == "median",
        )
    cut_off = no_one(result)
    yield Figure(
        "unfinished", cut_off.name, cut_off.chance, "of games", cut_off.error, chance=True, headline=True
    )
    if result.unfinished:
        yield Figure.games("cut off", "Cut off", result.unfinished)
        yield Figure.games("undeveloped", "Cut off with no whole group of streets", result.undeveloped)


def wins(result: Tournament, title: str = "Wins") -> Iterator[Block]:
    if result.rotates:
        sides = []
        for side in sides_of(result):
            seats = result.strategies[side.name].players
            sides.append(side._replace(name=f"{side.name} ({seats} seats)") if seats > 1 else side)
    else:
        seated = zip(seats_of(result), result.seating, strict=True)
        sides = [side._replace(name=f"{side.name} ({strategy})") for side, strategy in seated]
    sides.append(no_one(result))
    if result.trade:
        title += ", if the trade is not made first"
    yield _chances(title, "Strategy" if result.rotates else "Player", sides, f"{ERRORS}.")


def trade(result: Tournament) -> Iterator[Block]:
    if result.trade:
        yield from weighed(result.trade, result.names)


def weighed(odds: TradeOdds, names: Sequence[str]) -> Iterator[Block]:
    """Against no such deal, and then against the strategies' own deals if those can differ."""

    def rows(against: NoDeal | TradeOdds) -> Iterator[tuple[str, ...]]:
        for n, name in enumerate(names):
            change, ends = points(against.change[n], against.change_se[n]), against.change_interval[n]
            yield name, percent(odds.seats[n], odds.seats_se[n]), change, verdict(ends), points_interval(ends)

    header = ("Player", "Wins", "Change, in points", "Verdict", INTERVAL)
    said = [f"{named(transfer, 200)}." for transfer in odds.transfers]
    said.append(f"With the trade, {counted(odds.unfinished, 'game')} had no winner.")
    if odds.no_deal is None and odds.may_deal_anyway:
        yield Grid.of(_AGAINST_OWN, header, rows(odds), " ".join(said), words=(0, 3))
        yield Sentence(_DEALING, "warning")
        return
    if odds.no_deal and odds.may_deal_anyway:
        said.append(
            "With no such deal, its parties never trade those groups with each other, and "
            f"{counted(odds.no_deal.unfinished, 'game')} had no winner."
        )
    yield Grid.of(
        "With the trade, against no such deal", header, rows(odds.leading), " ".join(said), words=(0, 3)
    )
    if odds.change != odds.leading.change:
        yield Grid.of(_AGAINST_OWN, header, rows(odds), _DEALING, words=(0, 3))
    elif odds.may_deal_anyway:
        yield Sentence(
            "Letting the strategies strike a like deal by themselves changes none of these figures."
        )


def seats(result: Tournament) -> Iterator[Block]:
    if result.rotates:
        yield _chances("Wins by seat", "Seat", seats_of(result))


def length(result: Tournament) -> Iterator[Block]:
    yield figure_grid({"": figures(result)}, "Length")


def groups(result: Tournament) -> Iterator[Block]:
    if not result.groups:
        return
    rows = [
        (
            name,
            percent(group.held, group.held_se),
            percent(group.winner_held, group.winner_held_se),
            percent(group.holder_wins, group.holder_wins_se),
        )
        for name, group in sorted(result.groups.items(), key=lambda item: -item[1].winner_held)
    ]
    header = ("Group", "Anyone held it", "The winner held it", "Its holder won")
    yield Grid.of("Whole groups at the first bankruptcy", header, rows, "Shares of finished games.")


def fortunes(result: Tournament) -> Iterator[Block]:
    money = result.fortunes
    last = len(money.rounds) - 1
    rows = [
        [
            number(money.rounds[n]),
            percent(money.playing[n], money.playing_se[n]),
            *(number(side.cash[n], side.cash_se[n]) for side in money.sides.values()),
        ]
        for n in sorted({round(last * step / _FORTUNE_ROWS) for step in range(_FORTUNE_ROWS + 1)})
    ]
    header = ["After round", "Still playing", *money.sides]
    yield Grid.of("A player’s mean cash, in the games still being played", header, rows, words=())


def _chances(title: str, heading: str, sides: Sequence[Side], note: str = "") -> Grid:
    rows = [(side.name, percent(side.chance, side.error), interval(side.interval)) for side in sides]
    return Grid.of(
        title, (heading, "Share of all games", INTERVAL), rows, note, shares=[side.chance for side in sides]
    )


SECTIONS: list[Callable[[Tournament], Iterable[Block]]] = [length, groups, fortunes]
