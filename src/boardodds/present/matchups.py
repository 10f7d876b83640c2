"""`matchups`."""

from __future__ import annotations

import math
from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.present.blocks import Block, Grid, Sentence, Title, View, closing
from boardodds.present.wording import (
    ERRORS_AND_INTERVALS,
    capital,
    chance_between,
    named,
    number,
    percent,
    share,
)
from boardodds.results.matchups import Matchup, Matchups, PolicyRank
from boardodds.results.sampling import Z_95

HEADINGS = {"wins": "Wins", "finish": "Games won", "score": "Average score", "turns": "Average turns"}
_MOST_SEATS = 4


def present(result: Matchups, view: View) -> Iterator[Block]:
    yield Title(f"{result.game}, {counted(result.players, 'player')}: policies ({method(result)})")
    yield Sentence(capital(finding(result)) + ".")
    yield from tables(result)
    yield from closing(result.assumptions)


def method(result: Matchups) -> str:
    sizes = [one.games for one in result.matchups if one.games]
    if not sizes:
        return "exact"
    each = "each" if len(sizes) == len(result.matchups) else "for each that is not exact"
    return f"{counted(max(sizes), 'game')} simulated {each}, seed {result.seed}; {ERRORS_AND_INTERVALS}"


def is_chance(result: Matchups) -> bool:
    return result.measure in ("wins", "finish")


def written(result: Matchups, figure: Matchup | PolicyRank, digits: int = 4) -> str:
    if figure.value is None:
        return "none finish"
    write = percent if is_chance(result) else number
    return write(figure.value, figure.value_se, digits)


def finding(result: Matchups) -> str:
    first, second = result.ranking[:2]
    leader, other = (f"“{named(rank.policy)}”" for rank in (first, second))
    lead, trail = written(result, first, 3), written(result, second, 3)
    does = {
        "wins": f"wins {lead} of its games",
        "finish": f"wins {lead} of games",
        "score": f"scores {lead} on average",
        "turns": f"takes {lead} turns on average",
    }[result.measure]
    if first.value is None:
        return "no policy finishes a game"
    if second.value is None:
        return f"{leader} {does}, and no other policy finishes a game"
    # Two policies' shares of the same games err in opposite ways, so their errors add.
    errors = (first.value_se or 0, second.value_se or 0)
    error = sum(errors) if result.players > 1 else math.hypot(*errors)
    gap = abs(first.value - second.value)
    if gap <= max(Z_95 * error, 1e-9):
        return f"{leader} {does}, {'too close to call against' if error else 'level with'} {other} at {trail}"
    return f"{leader} {does}, ahead of {other} at {trail}"


def tables(result: Matchups) -> Iterator[Block]:
    order = [rank.policy for rank in result.ranking]
    if result.players == 1 or len(order) > 2:
        yield _ranking(result)
    if result.players == 1:
        return
    by_seat = result.players <= _MOST_SEATS
    header = ["Policy", "Against", "Wins"]
    header += [f"From seat {seat + 1}" for seat in range(result.players) if by_seat]
    rows = []
    for one in sorted(
        result.matchups, key=lambda one: (order.index(one.policy), order.index(one.against or ""))
    ):
        wins = chance_between(one.value, one.value_interval) if one.value_interval else percent(one.value)
        seats = map(share, one.seats) if by_seat else ()
        rows.append([named(one.policy), named(one.against or ""), wins, *seats])
    note = f"An even share is {percent(1 / result.players, digits=3)}."
    if (least := min(one.finish for one in result.matchups)) < 1 - 1e-9:
        note += f" No one wins up to {share(1 - least)} of a matchup’s games."
    yield Grid.of("Each matchup", header, rows, note, words=(0, 1))


def _ranking(result: Matchups) -> Grid:
    heading = HEADINGS[result.measure] + (", over all its matchups" if result.players > 1 else "")
    ranks, finish = result.ranking, {one.policy: one.finish for one in result.matchups}
    columns = {"Policy": [named(rank.policy) for rank in ranks]}
    columns[heading] = [written(result, rank) for rank in ranks]
    if result.measure in ("score", "turns") and min(finish.values()) < 1 - 1e-9:
        columns["Games that finish"] = [percent(finish[rank.policy]) for rank in ranks]
    return Grid.by_column("", columns, shares=[abs(rank.value or 0) for rank in ranks])
