"""`solve` and `simulate` in the terminal. Each estimate has its exact value beside it, where one is given."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from boardodds.errors import counted
from boardodds.render.terminal.parts import Screen, assumptions, bars, grid, line, title
from boardodds.render.wording import number, percent, place_label
from boardodds.results.odds import Length, Odds, PlaceOdds

_BINS = 12
_MOST_ROWS = 12
_COLUMNS = {
    "rest": "rests",
    "transit": "transits",
    "arrival_share": "arrivals",
    "turn_end": "turn ends",
    "hit": "ever",
}


def odds_screen(
    odds: Odds, exact: Odds | None = None, counters: bool = True, hit: Sequence[str] = ()
) -> Screen:
    """`counters` says whether the game has any; looking for them would compute every place's figures."""
    size = counted(odds.games, "game") if odds.games else counted(odds.rolls or 0, "roll")
    how = (
        "exact" if odds.method == "exact" else f"{size} simulated, seed {odds.seed}; ± is one standard error"
    )
    screen: Screen = [title(f"{odds.game}, {counted(odds.players, 'player')} ({how})"), line()]
    beside = dict(_figures(exact, counters)) if exact else {}
    rows = [
        (name, value, *([beside.get(name, "")] if exact else [])) for name, value in _figures(odds, counters)
    ]
    places = (odds.places if hit else None) or {}
    rows += [(f"Ever reaches {place}", percent(places[place].hit)) for place in hit if place in places]
    screen.append(grid(["", "simulated", "exact"] if exact else ["", ""], rows))
    if exact and (odds.unfinished or 0) > (odds.stuck or 0):
        screen.append(
            line("The columns differ: exact figures include the long games that were cut off.", "yellow")
        )
    if odds.length:
        screen += _histogram(odds.length.rounds, "turns" if odds.players == 1 else "rounds")
        if fraction := odds.length.turns.mean_fraction:
            screen += [line(), line(f"The mean is exactly {fraction} turns.")]
    if odds.shortest:
        stops = ["→".join((*step.via, step.end)) for step in odds.shortest[:40]] + ["…"] * (
            len(odds.shortest) > 40
        )
        screen += [line(), line(f"A shortest game: {odds.shortest[0].start}, {', '.join(stops)}.")]
    if odds.finish is None or odds.top:
        screen += _board(odds, exact)
    if odds.after:
        screen += _after(odds)
    if odds.run_id:
        screen += [line(), line(f"Stored as run {odds.run_id}.")]
    return screen + assumptions(odds.assumptions)


def _figures(odds: Odds, counters: bool) -> Iterator[tuple[str, str]]:
    if odds.finish is not None and odds.finish < 1:
        yield "Games that finish", percent(odds.finish, odds.finish_se)
    if odds.unfinished:
        yield "Unfinished games", f"{odds.stuck:,} stuck, {odds.unfinished - (odds.stuck or 0):,} cut off"
    if odds.length:
        yield from _lengths(odds)
    for seat, share in enumerate(odds.seats if odds.seats and odds.players > 1 else ()):
        yield f"Seat {seat + 1} wins", percent(share, odds.seats_se[seat] if odds.seats_se else None)
    if game := odds.unusual:
        length = counted(game.rounds, "turn" if odds.players == 1 else "round")
        yield f"Games of {length} or more", percent(game.at_least, game.at_least_se)
        yield f"Games of {length} or fewer", percent(game.at_most, game.at_most_se)
    for reach in odds.reach or ():
        yield f"Ends with {reach.counter} at {reach.value:,} or more", percent(reach.at_end, reach.at_end_se)
        yield f"Ever has {reach.counter} at {reach.value:,} or more", percent(reach.ever, reach.ever_se)
    if odds.finish is None:
        yield "Rolls per turn", number(odds.rolls_per_turn, odds.board.rolls_per_turn_se, 5)
    if counters:
        board, when = odds.board, "per roll" if odds.finish is None else "at the end"
        means = {name: (counter.mean, counter.mean_se) for name, counter in (board.counters or {}).items()}
        means |= {
            name: (mean, (board.rewards_se or {}).get(name)) for name, mean in (board.rewards or {}).items()
        }
        yield from ((f"Mean {name} {when}", number(*figure, 5)) for name, figure in means.items())


def _lengths(odds: Odds) -> Iterator[tuple[str, str]]:
    assert odds.length
    rounds, turns, rolls = odds.length.rounds, odds.length.turns, odds.length.rolls
    unit = "turns" if odds.players == 1 else "rounds"
    yield f"Mean {unit}", number(rounds.mean, rounds.mean_se, 6)
    yield f"Standard deviation, {unit}", number(rounds.sd, rounds.sd_se)
    yield f"Median {unit}", number(rounds.median)
    yield f"Most likely {unit}", number(rounds.mode)
    yield f"Middle 95%, {unit}", f"{number(rounds.quantiles['0.025'])} to {number(rounds.quantiles['0.975'])}"
    yield f"Shortest game, {unit}", number(rounds.min)
    if rounds.max is not None:
        yield f"Longest game seen, {unit}", number(rounds.max)
    if odds.players > 1:
        yield "Mean turns, all seats", number(turns.mean, turns.mean_se, 6)
    if rolls and not math.isclose(rolls.mean, turns.mean):
        yield "Mean rolls" + ", all seats" * (odds.players > 1), number(rolls.mean, rolls.mean_se, 6)


def _histogram(length: Length, unit: str) -> Screen:
    last = length.quantiles["0.99"]
    if last is None or last >= len(length.survival):
        return []
    first = max(next(n for n, left in enumerate(length.survival) if left < 0.9999), 1)
    width = -(-(last - first + 1) // _BINS)
    rows = []
    for low in range(first, last + 1, width):
        share = math.fsum(length.pmf[low : low + width])
        rows.append((f"{low:,}–{low + width - 1:,}" if width > 1 else f"{low:,}", share, f"{share:.1%}"))
    if longer := math.fsum(length.survival[low + width - 1 : low + width]):
        rows.append((f"{low + width:,}+", longer, f"{longer:.1%}"))
    return [line(), line(f"Share of finished games, by {unit}"), bars(rows)]


def _board(odds: Odds, exact: Odds | None) -> Screen:
    board, by = odds.board, odds.top.by if odds.top else "rest"
    ranked = odds.ranked(len(odds.top.places) if odds.top else 10, by)
    first = next(iter(ranked.values()))
    columns = [key for key in _COLUMNS if getattr(first, key) is not None]
    if odds.method != "exact":  # errors take room
        columns = list(dict.fromkeys([by, "rest", "transit"]))
    as_count: Callable[..., str] = percent if odds.finish is None else number

    def cell(place: PlaceOdds, key: str) -> str:
        write: Callable[..., str] = as_count if key in ("rest", "transit") else percent
        return write(getattr(place, key), getattr(place, f"{key}_se"))

    def table(heading: str, figures: Any, truth: Any, keys: list[str]) -> Screen:
        header = [
            heading,
            *(_COLUMNS[key] for key in keys),
            *([f"exact {_COLUMNS[keys[0]]}"] if truth else []),
        ]
        rows = [
            [place_label(name, place.name), *(cell(place, key) for key in keys)]
            + ([cell(truth[name], keys[0])] if truth else [])
            for name, place in figures.items()
        ]
        return [grid(header, rows), line()]

    legend = f"Rests and transits are {board.basis}; arrivals are a share of all rests and transits."
    screen: Screen = [line(), title(f"Top {len(ranked)} places by {_COLUMNS[by]}"), line(legend, "dim")]
    screen += table("place", ranked, exact and exact.places, columns)
    if board.tags:
        tags = dict(sorted(board.tags.items(), key=lambda item: -item[1].rest)[: _MOST_ROWS + 4])
        screen += table("tag", tags, exact and exact.board.tags, [key for key in columns if key != "hit"])
    if board.holds:
        rows = [
            (
                f"{way.hold}: {way.label}",
                as_count(way.entries, way.entries_se),
                percent(way.share, way.share_se),
            )
            for way in sorted(board.holds, key=lambda way: -way.entries)[:_MOST_ROWS]
        ]
        screen += [grid(["way into a hold", f"entries {board.basis}", "share"], rows), line()]
    return screen[:-1]


def _after(odds: Odds) -> Screen:
    after = odds.after
    assert after
    errors = after.places_se or {}
    likeliest = sorted(after.places.items(), key=lambda item: -item[1])[:_MOST_ROWS]
    rows = [(place, chance, percent(chance, errors.get(place))) for place, chance in likeliest if chance]
    return [
        line(),
        title(f"Likeliest places of one token after {counted(after.n, after.unit[:-1])}"),
        bars(rows),
    ]
