"""How long a race lasts, and how it ends."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from boardodds.errors import counted
from boardodds.phrases import phrase
from boardodds.present.blocks import Block, Figure, Grid, Sentence, View
from boardodds.present.wording import (
    capital,
    first_few,
    length_between,
    length_unit,
    level,
    number,
    share,
    share_of_games,
    tiny_chance,
)
from boardodds.results.base import is_waiting
from boardodds.results.length import QUANTILES, Length, Unusual
from boardodds.results.odds import Odds
from boardodds.results.sampling import share_interval
from boardodds.results.transcript import Step

_BINS, _MOST_STEPS = 12, 40
_NO_SPREAD = 1e-6


def figures(odds: Odds, view: View) -> Iterator[Figure]:
    if not odds.length:
        return
    rounds, turns, rolls = odds.length.rounds, odds.length.turns, odds.length.rolls
    unit, fixed = length_unit(odds.players), fixed_length(odds)
    label = f"Average {finished(odds)} game" if some_unfinished(odds) else "Average game"
    if fixed:
        yield Figure("mean", label.replace("Average", "Every") + " lasts", fixed, f"{unit}s", singular=unit)
    else:
        # Where winning or the score is the point, the mean is headline enough.
        for figure in of_length(rounds, unit, some_unfinished(odds), finished(odds)):
            yield replace(figure, headline=figure.key == "mean") if odds.scores or odds.lost else figure
    if odds.players > 1 and not (fixed and turns.sd < _NO_SPREAD):
        label += ", all seats"
        yield Figure("turns", label, turns.mean, "turns", turns.mean_se, digits=6)
    if rolls and not math.isclose(rolls.mean, turns.mean):
        yield Figure("game rolls", label, rolls.mean, "rolls", rolls.mean_se, digits=6)


def meanwhile(odds: Odds) -> str | None:
    """What is known of a solo game's length before its distribution is, if that is still to come."""
    if not odds.length or not is_waiting(length := odds.length.rounds, "pmf"):
        return None
    game = f"{finished(odds)} game" if some_unfinished(odds) else "game"
    spread = "" if is_waiting(length, "sd") else f", with a standard deviation of {number(length.sd)}"
    return phrase(
        "The average {game} lasts {mean} turns{spread}.\n"
        "Its distribution is on the way; {mean_only} leaves that out.",
        game=game,
        mean=number(length.mean),
        spread=spread,
    )


def some_unfinished(odds: Odds) -> bool:
    return odds.finish is not None and odds.finish < 1 - 1e-12


def finished(odds: Odds) -> str:
    """What to call the games that someone wins. Beside lost ones, "finished" would be misread."""
    return "won" if odds.lost else "finished"


def fixed_length(odds: Odds) -> int | None:
    """The rounds of a game that is not a race, if they never vary."""
    if odds.ended is None or not odds.length or not odds.length.rounds.sd < _NO_SPREAD:
        return None
    return odds.length.rounds.min


def of_length(
    length: Length, unit: str, unfinished: bool = False, which: str = "finished"
) -> Iterator[Figure]:
    """If some games are `unfinished`, the labels say `which` games they are about."""
    figure = partial(Figure, unit=f"{unit}s", singular=unit)
    game, among = (f"{which} game", f" of {which} games") if unfinished else ("game", "")
    intervals = length.quantiles_interval or {}
    middle = f"{number(length.quantiles['0.025'])} to {number(length.quantiles['0.975'])}"
    yield figure("mean", f"Average {game}", length.mean, error=length.mean_se, headline=True, digits=6)
    yield figure("sd", "Standard deviation", length.sd, error=length.sd_se)
    if not length.pmf:  # only the mean and spread were asked for
        return
    for key, q in (("median", "0.5"), ("long", "0.95")):
        part = share_of_games(q)
        label = f"{part}{among} end within"
        yield figure(key, label, length.quantiles[q], headline=True, interval=intervals.get(q))
        if unfinished and which == "finished" and length.quantiles_of_all:
            key, label = f"{key} of all", f"{part} of all games end within"
            if (within := length.quantiles_of_all[q]) is not None:
                yield figure(key, label, within, interval=(length.quantiles_of_all_interval or {}).get(q))
            elif length.quantiles[q] is not None:
                yield Figure(key, label, None, words="too few finish")
    yield figure("middle", f"Middle 95%{among}", None, words=middle)
    if length.mode is not None:
        yield figure("mode", "Likeliest length", length.mode)
    shortest = "Shortest won game" if which == "won" else "Shortest game"
    if length.max is None:
        yield figure("shortest", shortest, length.min, headline=True)
    else:
        yield figure("shortest", f"{shortest} seen", length.min, headline=True)
        yield figure("longest", f"Longest {game} seen", length.max)


def won(odds: Odds) -> Figure:
    label = "Won" if odds.players == 1 else "Someone wins"
    return Figure("won", label, odds.finish, "of games", odds.finish_se, True, interval=odds.finish_interval)


def outcomes(odds: Odds, view: View) -> Iterator[Figure]:
    """For a game that can be lost."""
    if not odds.lost:
        return
    lost = "Lost" if odds.players == 1 else "No one wins"
    figure = partial(Figure, unit="of games", chance=True)
    yield replace(won(odds), headline=True)
    yield figure(
        "lost", lost, odds.lost, interval=share_interval(odds.lost, odds.games) if odds.games else None
    )
    if (left := 1 - (odds.ended or 0)) > 1e-12:
        label, interval = (
            ("Not over", share_interval(left, odds.games)) if odds.games else ("Never end", None)
        )
        yield figure("open", label, left, error=odds.ended_se, interval=interval, headline=True)


def endings(odds: Odds, view: View) -> Iterator[Figure]:
    if some_unfinished(odds) and not odds.lost:
        figure = partial(Figure, chance=True, headline=True, interval=odds.finish_interval)
        yield figure("finish", "Finish", odds.finish, "of games", odds.finish_se)
    if odds.unfinished:
        yield Figure.games("stuck", "Stuck", odds.stuck or 0)
        yield Figure.games("cut off", "Cut off", odds.cut_off)


def of_games(odds: Odds) -> str:
    """The unit of a share of all games."""
    return "of all games" if some_unfinished(odds) else "of games"


def seats(odds: Odds, view: View) -> Iterator[Figure]:
    if not odds.seats or odds.players == 1:
        return
    for seat, chance in enumerate(odds.seats):
        yield (wins := seat_wins(odds, seat))
        if odds.finish and some_unfinished(odds):
            among = chance / odds.finish
            interval = share_interval(among, round(odds.games * odds.finish)) if odds.games else None
            unit = f"of {finished(odds)} games"
            yield Figure(f"{wins.key} of finished", wins.label, among, unit, chance=True, interval=interval)


def seat_wins(odds: Odds, seat: int) -> Figure:
    """Seats count from 0."""
    return Figure(
        "first" if seat == 0 else f"seat {seat + 1}",
        f"Seat {seat + 1} wins",
        odds.seats[seat] if odds.seats else 0.0,
        of_games(odds),
        odds.seats_se[seat] if odds.seats_se else None,
        chance=True,
        headline=seat == 0,
        interval=odds.seats_interval[seat] if odds.seats_interval else None,
    )


def first_and_last(odds: Odds) -> tuple[str, str]:
    """Those seats' chances, as a sentence gives them."""
    first, last = seat_wins(odds, 0), seat_wins(odds, odds.players - 1)
    return share(first.value, first.error), share(last.value, last.error)


def unusual(odds: Odds, view: View) -> Iterator[Figure]:
    if not (game := odds.unusual):
        return
    length = counted(game.rounds, length_unit(odds.players))
    if game.of_all is None:
        yield from _ranks(game, length, "of games")
    else:
        yield from _ranks(game, length, f"of {finished(odds)} games")
        longer, shorter = _ranks(game.of_all, length, "of all games")
        yield replace(
            longer,
            key="at least of all",
            label=f"{length} or more, or {'not won' if odds.lost else 'unfinished'}",
        )
        yield replace(shorter, key="at most of all")


def _ranks(game: Unusual, length: str, unit: str) -> tuple[Figure, Figure]:
    figure = partial(Figure, unit=unit, chance=True)
    return (
        figure(
            "at least",
            f"{length} or more",
            game.at_least,
            error=game.at_least_se,
            interval=game.at_least_interval,
        ),
        figure(
            "at most",
            f"{length} or fewer",
            game.at_most,
            error=game.at_most_se,
            interval=game.at_most_interval,
        ),
    )


def histogram(odds: Odds, view: View) -> Iterator[Block]:
    if not odds.length or fixed_length(odds) or (odds.scores and not view.full):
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
    yield Grid(f"{capital(finished(odds))} games, by length", header, rows, shares=list(shares.values()))


def quantiles(odds: Odds, view: View) -> Iterator[Block]:
    if odds.length and odds.length.rounds.pmf and view.full and not fixed_length(odds):
        yield quantile_grid(
            {capital(odds.method): odds.length.rounds}, length_unit(odds.players), finished(odds)
        )


def quantile_grid(by_label: dict[str, Length], unit: str, which: str = "finished") -> Grid:
    rows = []
    for label, length in by_label.items():
        intervals = length.quantiles_interval or {}
        rows.append([label, *(length_between(length.quantiles[q], intervals.get(q)) for q in QUANTILES)])
        if which == "finished" and (of_all := length.quantiles_of_all):
            rows.append(
                [f"{label}, as a share of all games", *(number(n) if n else "–" for n in of_all.values())]
            )
    return Grid.of(
        f"The {unit} by which a share of {which} games are over", ["", *map(level, QUANTILES)], rows
    )


def shortest(odds: Odds, view: View) -> Iterator[Block]:
    if odds.length and (fraction := odds.length.turns.mean_fraction):
        mean = "1 turn" if fraction == "1/1" else f"{fraction.removesuffix('/1')} turns"
        yield Sentence(f"The mean is exactly {mean}.")
    if odds.shortest and not fixed_length(odds):
        yield Sentence(f"A shortest game: {_route(odds.shortest)}.")
    if game := odds.likeliest:
        length = counted(game.steps[-1].round, "turn")
        chance = tiny_chance(game.log10_probability)
        yield Sentence(
            f"A likeliest single game, of {length}, has a chance of {chance}: {_route(game.steps)}."
        )


def _route(steps: Sequence[Step]) -> str:
    stops = ["→".join((*step.via, step.end)) for step in steps]
    return f"{steps[0].start}, {first_few(stops, _MOST_STEPS)}"
