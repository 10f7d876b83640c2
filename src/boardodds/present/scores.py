"""What each seat ends with: its score and its counters."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from boardodds.present.blocks import Block, Figure, Grid, View
from boardodds.present.wording import length_between, mean_of, named, number
from boardodds.results.course import SeatCounter, Spread
from boardodds.results.odds import Odds

_BINS, _MOST_SEATS = 12, 8


def of_ended(odds: Odds) -> str:
    """Says which games scores and counters are about, unless that is all of them."""
    ended = odds.finish if odds.ended is None else odds.ended
    return "" if ended is None or ended > 1 - 1e-12 else ", in games that end"


def median_of(spread: Spread) -> str:
    if not spread.quantiles:
        return ""
    return length_between(spread.quantiles["0.5"], _interval(spread, "0.5"))


def middle_of(spread: Spread) -> str:
    """The range that holds 95% of games."""
    if not spread.quantiles:
        return ""
    low, high = (number(spread.quantiles[share]) for share in ("0.025", "0.975"))
    return low if low == high else f"{low} to {high}"


def _interval(spread: Spread, share: str) -> Sequence[int | None] | None:
    """None where it is a single value."""
    ends = (spread.quantiles_interval or {}).get(share)
    return ends if ends and ends[0] != ends[1] else None


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    if not odds.scores:
        return
    score, among = odds.scores[0], of_ended(odds)
    label = "Average score" if odds.players == 1 else "Seat 1’s average score"
    yield Figure("score", label + among, score.mean, error=score.mean_se, headline=True, digits=5)
    if odds.players > 1:
        return
    if score.quantiles:
        median, interval = score.quantiles["0.5"], _interval(score, "0.5")
        yield Figure("median score", f"Median score{among}", median, headline=True, interval=interval)
        yield Figure("middle score", "Middle 95% of scores", None, words=middle_of(score))
    if score.sd is not None:
        yield Figure("score sd", "Standard deviation of scores", score.sd)


def histogram(odds: Odds, view: View) -> Iterator[Block]:
    if odds.players > 1 or not odds.scores:
        return
    score = odds.scores[0]
    if not (score.values and score.pmf and score.quantiles) or len(score.values) == 1:
        return
    first, last = score.values[0], score.quantiles["0.99"]
    grain = max(math.gcd(*(value - first for value in score.values)), 1)
    width = grain * max(math.ceil((last - first + 1) / grain / _BINS), 1)
    bins = (last - first) // width + 1
    shares = [0.0] * (bins + 1)
    for value, chance in zip(score.values, score.pmf, strict=True):
        shares[min((value - first) // width, bins)] += chance
    span = width - grain + (score.width or 1) - 1
    lows = range(first, first + bins * width, width)
    labels = [f"{low:,} to {low + span:,}" if span else f"{low:,}" for low in lows]
    if shares[-1]:
        labels.append(f"{first + bins * width:,} or more")
    rows = [(label, f"{chance:.1%}") for label, chance in zip(labels, shares, strict=False)]
    yield Grid(f"Scores{of_ended(odds)}", ["Score", "Share"], rows, shares=shares[: len(rows)])


def by_seat(odds: Odds, view: View) -> Iterator[Block]:
    if odds.players == 1 or not odds.scores:
        return
    columns = {"Seat": [str(seat + 1) for seat in range(odds.players)]}
    if odds.policies and len(set(odds.policies)) > 1:
        columns["Policy"] = list(map(named, odds.policies))
    words = range(len(columns))
    columns["Average"] = list(map(mean_of, odds.scores))
    if odds.scores[0].quantiles:
        columns["Median"] = list(map(median_of, odds.scores))
        columns["Middle 95%"] = list(map(middle_of, odds.scores))
    yield Grid.by_column(f"Scores{of_ended(odds)}", columns, words=words)


def in_seat_table(odds: Odds) -> bool:
    """A plain solo race has few counters, which stand among its other figures."""
    is_plain = odds.players == 1 and odds.ended is None and not odds.policies and odds.counters
    return not is_plain and any(own.at_end for own in odds.seat_counters or ())


def by_counter(odds: Odds) -> dict[str, list[SeatCounter]]:
    grouped = defaultdict(list)
    for own in odds.seat_counters or ():
        grouped[own.counter].append(own)
    return dict(grouped)


def counters_at_end(odds: Odds, view: View) -> Iterator[Block]:
    if not view.counters or not in_seat_table(odds):
        return
    title = f"Counters at the end{of_ended(odds)}" + (", won or not" if odds.lost else "")
    if odds.players == 1 or view.full or odds.players > _MOST_SEATS:
        yield _spreads(title, odds)
        return
    rows = []
    for name, seats in by_counter(odds).items():
        means = [mean_of(own.at_end) if own.at_end else "" for own in seats]
        label = named(name) if seats[0].seat else f"{named(name)} (shared)"
        rows.append([label, *means, *[""] * (odds.players - len(means))])
    yield Grid.of(f"{title}, on average", ["", *(f"Seat {seat + 1}" for seat in range(odds.players))], rows)


def _spreads(title: str, odds: Odds) -> Grid:
    rows = [
        [whose(own, odds.players), mean_of(own.at_end), median_of(own.at_end), middle_of(own.at_end)]
        for own in odds.seat_counters or ()
        if own.at_end
    ]
    shown = 4 if any(row[2] for row in rows) else 2
    return Grid.of(title, ["", "Average", "Median", "Middle 95%"][:shown], [row[:shown] for row in rows])


def whose(own: SeatCounter, players: int) -> str:
    if players == 1:
        return named(own.counter)
    return f"{named(own.counter)}, seat {own.seat}" if own.seat else f"{named(own.counter)} (shared)"
