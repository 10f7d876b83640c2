"""Numbers and findings in words, for every view."""

from __future__ import annotations

import math


def number(value: float | None, error: float | None = None, digits: int = 4) -> str:
    """A figure to `digits` significant digits, or as far as its standard error allows."""
    if value is None or not math.isfinite(value):
        return "unknown"
    if isinstance(value, int) and error is None:
        return f"{value:,}" if abs(value) < 10**15 else f"{value:.6g}"
    if error and math.isfinite(error):
        decimals = min(max(1 - math.floor(math.log10(error)), 0), 9)
        return f"{value:,.{decimals}f} ± {error:,.{decimals}f}"
    if value and not 1e-5 <= abs(value) < 1e12:
        return f"{value:.{digits + 5 * (abs(value) > 1)}g}"
    return f"{value:,.{max(digits - 1 - math.floor(math.log10(abs(value))), 0)}f}" if value else "0"


def percent(share: float | None, error: float | None = None) -> str:
    """A chance as a percentage. One that is not certain never reads as 100%."""
    if share is None or not math.isfinite(share):
        return "unknown"
    if not error and 0.9999 < share < 1 - 1e-12:
        return "over 99.99%"
    return ("100" if abs(share - 1) <= 1e-12 else number(100.0 * share, error and 100 * error)) + "%"


def place_label(place: str, name: str) -> str:
    return name if name == place or not place.isdigit() else f"{place} {name}"
