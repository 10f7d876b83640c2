"""One sheet of paper, drawn as SVG. Units are points."""

from __future__ import annotations

import textwrap
from xml.etree import ElementTree

from boardodds.render.charts.lettering import wideness
from boardodds.render.charts.style import CONFIG, INK
from boardodds.results.table import printable

LEADING = 1.32  # a line's height, in letter sizes
_LETTER = 0.5  # a letter's mean width, with some to spare
_SVG = "http://www.w3.org/2000/svg"


def wrapped(words: str, width: float, size: float, most: int | None = None) -> list[str]:
    words = printable(" ".join(words.split()))
    letters = max(int(width / (_LETTER * size * wideness(words))), 4)
    return textwrap.wrap(words, letters, max_lines=most, placeholder="…", break_on_hyphens=False)


class Sheet:
    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = width, height
        size = {"width": str(width), "height": str(height), "font-family": CONFIG["font"]}
        self.root = ElementTree.Element(f"{{{_SVG}}}svg", size)

    def write(
        self,
        lines: list[str],
        x: float,
        top: float,
        size: float,
        *,
        bold: bool = False,
        centred: bool = False,
        color: str = INK,
    ) -> float:
        """Returns the bottom of the last line."""
        look = {"font-size": f"{size:g}", "fill": color, "font-weight": "bold" if bold else "normal"}
        look["text-anchor"] = "middle" if centred else "start"
        for n, line in enumerate(lines):
            self._add("text", look, x=x, y=top + size * (1 + n * LEADING)).text = line
        return top + len(lines) * size * LEADING

    def cut_line(self, x: float, y: float, x2: float, y2: float) -> None:
        look = {"stroke": "#8a949e", "stroke-width": "0.5", "stroke-dasharray": "4 3"}
        self._add("line", look, x1=x, y1=y, x2=x2, y2=y2)

    def band(self, x: float, y: float, width: float, height: float, color: str) -> None:
        self._add("rect", {"fill": color, "rx": "3"}, x=x, y=y, width=width, height=height)

    def picture(self, svg: bytes, top: float, bottom: float) -> None:
        """In the middle of the room between `top` and `bottom`."""
        picture = ElementTree.fromstring(svg)
        width, height = (float(picture.attrib[side]) for side in ("width", "height"))
        picture.attrib |= {"x": str((self.width - width) / 2), "y": str((top + bottom - height) / 2)}
        self.root.append(picture)

    def to_svg(self) -> str:
        return ElementTree.tostring(self.root, encoding="unicode")

    def _add(self, tag: str, look: dict[str, str], **lengths: float) -> ElementTree.Element:
        placed = {name: f"{length:.2f}" for name, length in lengths.items()}
        return ElementTree.SubElement(self.root, f"{{{_SVG}}}{tag}", look | placed)
