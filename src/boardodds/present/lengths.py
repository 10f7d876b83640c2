"""How long a race lasts, and how it ends."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial

from boardodds.errors import counted
from boardodds.present.blocks import Block, Figure, Grid, Sentence, View
from boardodds.present.wording import capital, first_few, length_unit, level, number
from boardodds.results.odds import QUANTILES, Length, Odds

_BINS, _MOST_STEPS = 12, 40


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    if not odds.length:
        return
    rounds, turns, rolls = odds.length.rounds, odds.length.turns, odds.length.rolls
    yield from of_length(rounds, length_unit(odds.players))
    everyone = ", all seats" if odds.players > 1 else ""
    if odds.players > 1:
        yield Figure("turns", f"Average game{everyone}", turns.mean, "turns", turns.mean_se, digits=6)
    if rolls and not math.isclose(rolls.mean, turns.mean):
        yield Figure("game rolls", f"Average game{everyone}", rolls.mean, "rolls", rolls.mean_se, digits=6)


def of_length(length: Length, unit: str) -> Iterator[Figure]:
    figure = partial(Figure, unit=f"{unit}s", singular=unit)
    middle = f"{number(length.quantiles['0.025'])} to {number(length.quantiles['0.975'])}"
    yield figure("mean", "Average game", length.mean, error=length.mean_se, headline=True, digits=6)
    yield figure("sd", "Standard deviation", length.sd, error=length.sd_se)
    yield figure("median", "Half end within", length.median, headline=True)
    yield figure("long", "95% end within", length.quantiles["0.95"], headline=True)
    yield figure("middle", "Middle 95%", None, words=middle)
    yield figure("mode", "Likeliest length", length.mode)
    if length.max is None:
        yield figure("shortest", "Shortest game", length.min, headline=True)
    else:
        yield figure("shortest", "Shortest game seen", length.min, headline=True)
        yield figure("longest", "Longest game seen", length.max)


def endings(odds: Odds, view: View) -> Iterator[Figure]:
    if odds.finish is not None and odds.finish < 1 - 1e-12:
        yield Figure("finish", "Finish", odds.finish, "of games", odds.finish_se, chance=True, headline=True)
    if odds.unfinished:
        stuck = odds.stuck or 0
        yield Figure("stuck", "Stuck", stuck, "games", singular="game")
        yield Figure("cut off", "Cut off", odds.unfinished - stuck, "games", singular="game")


def seats(odds: Odds, view: View) -> Iterator[Figure]:
    if not odds.seats or odds.players == 1:
        return
    for seat, chance in enumerate(odds.seats, 1):
        key = "first" if seat == 1 else f"seat {seat}"
        error = odds.seats_se[seat - 1] if odds.seats_se else None
        yield Figure(key, f"Seat {seat} wins", chance, "of games", error, chance=True, headline=seat == 1)


def unusual(odds: Odds, view: View) -> Iterator[Figure]:
    if game := odds.unusual:
        length = counted(game.rounds, length_unit(odds.players))
        figure = partial(Figure, unit="of finished games", chance=True)
        yield figure("at least", f"{length} or more", game.at_least, error=game.at_least_se)
        yield figure("at most", f"{length} or fewer", game.at_most, error=game.at_most_se)


def histogram(odds: Odds, view: View) -> Iterator[Block]:
    if not odds.length:
        return
    length = odds.length.rounds
    last = length.quantiles["0.99"]
    if last is None or last >= len(length.survival):
        return
    first = max(next(n for n, left in enumerate(length.survival) if left < 0.9999), 1)
    width = math.ceil((last - first + 1) / _BINS)
    shares = {}
    for low in range(first, last + 1, width):
        high = low + width - 1
        shares[f"{low:,}–{high:,}" if width > 1 else f"{low:,}"] = math.fsum(length.pmf[low : high + 1])
    if high < len(length.survival) and length.survival[high]:
        shares[f"{high + 1:,}+"] = length.survival[high]
    header = [capital(f"{length_unit(odds.players)}s"), "Share"]
    rows = [(label, f"{chance:.1%}") for label, chance in shares.items()]
    yield Grid("Finished games, by length", header, rows, shares=list(shares.values()))


def quantiles(odds: Odds, view: View) -> Iterator[Block]:
    if odds.length and view.full:
        yield quantile_grid({capital(odds.method): odds.length.rounds}, length_unit(odds.players))


def quantile_grid(by_label: dict[str, Length], unit: str) -> Grid:
    rows = ([label, *(number(length.quantiles[q]) for q in QUANTILES)] for label, length in by_label.items())
    return Grid.of(
        f"The {unit} by which a share of finished games are over", ["", *map(level, QUANTILES)], rows
    )


def shortest(odds: Odds, view: View) -> Iterator[Block]:
    if odds.length and (fraction := odds.length.turns.mean_fraction):
        yield Sentence(f"The mean is exactly {fraction} {'turn' if fraction == '1' else 'turns'}.")
    if steps := odds.shortest:
        stops = ["→".join((*step.via, step.end)) for step in steps]
        yield Sentence(f"A shortest game: {steps[0].start}, {first_few(stops, _MOST_STEPS)}.")
