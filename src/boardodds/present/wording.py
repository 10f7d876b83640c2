"""How numbers, errors, intervals and units are written, wherever they show."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from typing import Protocol

from boardodds.errors import counted, shorten
from boardodds.results.table import printable

ERRORS = "± is one standard error"
INTERVAL = "95% interval"
ERRORS_AND_INTERVALS = f"{ERRORS}, and a range in brackets a {INTERVAL}"
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class HasMean(Protocol):
    @property
    def mean(self) -> float: ...
    @property
    def mean_se(self) -> float | None: ...


def number(value: float | None, error: float | None = None, digits: int = 4) -> str:
    """A figure to `digits` significant digits, or as far as its standard error allows."""
    if value is None or not math.isfinite(value):
        return "unknown"
    if isinstance(value, int) and error is None:
        return f"{value:,}" if abs(value) < 10**15 else f"{value:.6g}"
    if error and math.isfinite(error):
        decimals = min(max(1 - math.floor(math.log10(error)), 0), 9)
        return f"{value:,.{decimals}f} ± {error:,.{decimals}f}"
    if not value:
        return "0"
    if abs(value) < 1e-5:
        return f"{value:.{digits}g}"
    if abs(value) >= 1e12:
        return f"{value:.{digits + 5}g}"
    return fixed(value, max(digits - 1 - math.floor(math.log10(abs(value))), 0))


def mean_of(spread: HasMean, digits: int = 4) -> str:
    return number(spread.mean, spread.mean_se, digits)


def fixed(value: float, decimals: int = 0) -> str:
    """For a column whose points should line up."""
    return f"{value:,.{decimals}f}"


def percent(chance: float | None, error: float | None = None, digits: int = 4) -> str:
    """A chance as a percentage. One that is not certain never reads as 100%."""
    if chance is None or not math.isfinite(chance):
        return "unknown"
    if abs(chance - 1) <= 1e-12:
        return "100%"
    if not error and 0.9999 < chance < 1:
        return "over 99.99%"
    if chance >= 0.999:
        digits = max(digits, 4)
    return number(100.0 * chance, error and 100 * error, digits) + "%"


def share(chance: float | None, error: float | None = None) -> str:
    """A chance as a sentence or a title gives it."""
    return percent(chance, error, digits=3)


def chance_between(chance: float | None, ends: Sequence[float]) -> str:
    """A simulated chance and its interval, to the digits that the interval's width allows."""
    if chance is None or ends[0] == ends[1]:
        return percent(chance)
    decimals = min(max(1 - math.floor(math.log10(50 * (ends[1] - ends[0]))), 0), 9)
    value, low, high = (fixed(100 * p, 0 if p in (0, 1) else decimals) for p in (chance, *ends))
    return f"{value}% ({low} to {high}%)"


def estimate(chance: float | None, error: float | None, ends: Sequence[float] | None, digits: int = 4) -> str:
    """A chance where room is short: with its error, unless it is so near 0 or 1 that this would mislead."""
    if chance is not None and ends and not 0 < 5 * (error or 0) < min(chance, 1 - chance):
        return chance_between(chance, ends)
    return percent(chance, error, digits)


def length_between(length: float | None, ends: Sequence[int | None] | None) -> str:
    """A quantile, with its interval if it is simulated."""
    if not ends:
        return number(length)
    upwards = "or more" if ends[1] is None else f"to {number(ends[1])}"
    return f"{number(length)} ({number(ends[0])} {upwards})"


def tiny_chance(log10: float) -> str:
    """A probability from its logarithm, as it may be too small for a float."""
    if log10 >= -4:
        return f"{10**log10:.4g}"
    digits, _, carry = f"{10 ** (log10 % 1):.3e}".partition("e")
    return f"{digits} × 10" + str(math.floor(log10) + int(carry)).translate(_RAISED)


def level(quantile: str | float) -> str:
    return f"{100 * float(quantile):g}%"


def share_of_games(quantile: str) -> str:
    """As it begins a label, such as "Half end within"."""
    return "Half" if float(quantile) == 0.5 else level(quantile)


def signed(change: float | None, error: float | None = None, digits: int = 3) -> str:
    if not change or not math.isfinite(change):
        return number(change, error)
    return ("+" if change > 0 else "−") + number(abs(change), error, digits)


def points(change: float, error: float | None = None, digits: int = 3) -> str:
    """A change in a chance, in percentage points."""
    return signed(100.0 * change, error and 100 * error, digits)


def interval(ends: Sequence[float]) -> str:
    """Of a chance."""
    return f"{ends[0]:.2%} to {ends[1]:.2%}"


def points_interval(ends: Sequence[float]) -> str:
    """Of a change in a chance."""
    return f"{100 * ends[0]:+.2f} to {100 * ends[1]:+.2f}".replace("-", "−")


def span(figures: Iterable[str]) -> str:
    """The first and last of some figures in order, or the one figure that they all are."""
    ordered = list(figures)
    return ordered[0] if ordered[0] == ordered[-1] else f"from {ordered[0]} to {ordered[-1]}"


def length_unit(*players: int) -> str:
    """What games with these numbers of players are measured in. A solo game's rounds are its turns."""
    return "turn" if all(count == 1 for count in players) else "round"


def run_size(games: int | None, rolls: int | None) -> str:
    return counted(games, "game") if games else counted(rolls or 0, "roll")


def ordinal(n: int) -> str:
    ending = "th" if n % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(n % 10, "th")
    return f"{n}{ending}"


def capital(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def named(name: str, most: int = 40) -> str:
    """A user's words, short enough for a sentence."""
    return shorten(printable(name[: most + 1]), most)


def in_common(lists: Sequence[Sequence[str]]) -> list[str]:
    """What every list says, in the first one's order."""
    first, *others = lists
    return [said for said in first if all(said in other for other in others)]


def joined(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def first_few(items: Sequence[str], most: int) -> str:
    return ", ".join(items if len(items) <= most else [*items[:most], "…"])


def jump_label(start: int, end: int) -> str:
    return f"{start}→{end}"


def option_label(option: str, name: str) -> str:
    return option if name == option else f"{option} ({name})"


def place_label(place: str, name: str) -> str:
    """A place as a table or an axis names it."""
    return name if name == place or not place.isdigit() else f"{place} {name}"


def place_name(place: str, name: str, names: Sequence[str] = ()) -> str:
    """A place as a sentence names it. A name that several of `names` share gets its square."""
    if name == place:
        return f"square {place}" if place.isdigit() else f"the hold “{named(name)}”"
    if place.isdigit() and names.count(name) > 1:
        return f"{named(name)} on {place}"
    return named(name)
