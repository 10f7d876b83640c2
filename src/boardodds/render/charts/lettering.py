"""Words in a chart: made safe and distinct, measured, and broken into lines."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from unicodedata import east_asian_width

from boardodds.errors import shorten
from boardodds.results.table import printable

LETTER = 5.7  # the mean width of a letter of small text
# Vega keeps categories as the keys of JavaScript objects, where these are taken.
_RESERVED = frozenset(
    {"constructor", "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable", "toLocaleString"}
    | {"toString", "valueOf"}
)


def text(words: str, most: int = 40) -> str:
    """A user's words, short and safe to draw."""
    words = shorten(printable(words[: most + 1]), most)
    return words + " " if words in _RESERVED or words.startswith("__") else words


def wideness(words: str) -> float:
    """How much wider than ordinary prose these letters are: from 1 to 2."""
    return max(sum(map(_width, words)) / max(len(words), 1) - 0.1, 1)


def _width(letter: str) -> float:
    if letter in "MWmw@" or east_asian_width(letter) in "WF":
        return 2
    return 1.35 if letter.isupper() else 0.92


def distinct(names: Iterable[str], most: int = 40) -> list[str]:
    """Labels for categories. Names that would read the same are numbered."""
    labels, taken, seen = [], set[str](), Counter[str]()
    for name in names:
        label = base = text(name, most)
        while label in taken:
            seen[base] += 1
            label = f"{base} ({seen[base] + 1})"
        taken.add(label)
        labels.append(label)
    return labels


def label_room(labels: Sequence[str], width: float) -> float:
    """What an upright axis of these labels takes from `width`. Longer ones must wrap."""
    return min(LETTER * max(map(len, labels)) + 12, 0.42 * width, 250)


_CLAUSE = re.compile(r"[,;:.] ")
_UNBROKEN = "\N{NO-BREAK SPACE}±\N{NO-BREAK SPACE}"


def lines_of(sentence: str, width: float, letter: float) -> list[str]:
    """Where the last line would be short, the lines break at a clause, or are made of like length."""
    sentence = printable(sentence).replace(" ± ", _UNBROKEN)
    most = max(int(width / (letter * wideness(sentence))), 12)
    wrap = partial(textwrap.wrap, sentence, max_lines=24, placeholder="…", break_on_hyphens=False)
    lines = wrap(width=most)
    if 1 < len(lines) < 5 and len(lines[-1]) < most / 3:
        cuts = [m.end() for m in _CLAUSE.finditer(sentence) if len(sentence) - most <= m.end() <= most]
        if cuts:
            cut = min(cuts, key=lambda cut: abs(cut - 0.6 * len(sentence)))
            lines = [sentence[:cut].rstrip(), sentence[cut:]]
        else:
            tries = (wrap(width=n) for n in range(max(int(0.8 * most), *map(len, sentence.split())), most))
            lines = next((shorter for shorter in tries if len(shorter) == len(lines)), lines)
    return [text(line.replace(_UNBROKEN, " ± "), 400) for line in lines] or [""]
