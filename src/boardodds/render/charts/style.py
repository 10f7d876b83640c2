"""The look of every chart. The hues are Okabe and Ito's, which colour-blind readers can tell apart."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

WIDTH = 680
NARROW = 520  # below this width, panels stand one above another
LEGIBLE = 11  # the size of small text, in pixels
INK, MUTED, FAINT, PAPER = "#1c2733", "#5b6875", "#e4e8ec", "#ffffff"
BLUE, ORANGE, GREEN, RED, PINK, SKY = "#0072b2", "#e69f00", "#009e73", "#d55e00", "#cc79a7", "#56b4e9"
HUES = (BLUE, ORANGE, GREEN, RED, PINK, SKY, INK)
HEAT = ("#f6f9e4", "#cfebd0", "#8fd0c5", "#4aa8c4", "#1f68ab", "#1d3f82")  # falls steadily in lightness
ORDERED = ("#e2b400", "#5cb866", "#21918c", "#3b528b", "#440154")
DIVERGING = ("#0b4f8a", "#67a9cf", "#f7f7f7", "#f1a340", "#a84a00")

CONFIG: dict[str, Any] = {
    "font": "Arial, Liberation Sans, Helvetica, sans-serif",
    "view": {"stroke": None},
    "mark": {"aria": False},
    "text": {"color": INK, "fontSize": LEGIBLE},
    "scale": {"barBandPaddingInner": 0.24, "bandWithNestedOffsetPaddingInner": 0.25},
    "concat": {"spacing": 26},
    "title": {"anchor": "start", "color": INK, "fontSize": 13, "subtitleColor": MUTED, "offset": 8},
    "axis": {
        "domainColor": "#aab3bc",
        "tickColor": "#aab3bc",
        "gridColor": "#edf0f3",
        "labelColor": MUTED,
        "labelFontSize": LEGIBLE,
        "labelLimit": 240,
        "titleColor": MUTED,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
        "titlePadding": 8,
    },
    "axisY": {"domain": False, "ticks": False, "labelPadding": 6},
    "legend": {
        "orient": "bottom",
        "labelColor": INK,
        "labelFontSize": LEGIBLE,
        "labelLimit": 320,
        "titleColor": MUTED,
        "titleFontSize": LEGIBLE,
        "titleFontWeight": "normal",
        "titleLimit": 420,
        "gradientThickness": 10,
        "columnPadding": 16,
        "offset": 14,
        "symbolOpacity": 1,
    },
}


def least_text(width: float) -> float:
    """A wide board may shrink its words to keep them. A narrow one, as on a phone, leaves them out."""
    return LEGIBLE if width < NARROW else 7


def ink_on(depth: float) -> str:
    """The colour of words on a shade of `HEAT`, from 0 to 1."""
    return PAPER if depth > 0.65 else "#0a141e"


def hues(count: int) -> list[str]:
    """A colour for each of `count` series; an ordered ramp where there are too many to name by hue."""
    return list(HUES[:count]) if count <= len(HUES) else ramp(count)


def ramp(count: int) -> list[str]:
    """Colours from light to dark, for series that have an order."""
    return shades(ORDERED, np.linspace(0, 1, count) if count > 1 else [0.75])


def shades(colors: Sequence[str], spots: Any) -> list[str]:
    """The colour at each of `spots`, where `colors` run from 0 to 1."""
    stops = np.array([list(bytes.fromhex(color[1:])) for color in colors])
    mixed = np.array([np.interp(spots, np.linspace(0, 1, len(stops)), channel) for channel in stops.T]).T
    return ["#" + bytes(color).hex() for color in mixed.round().astype(int).tolist()]
