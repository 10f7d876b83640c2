"""`print`."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from boardodds.errors import counted
from boardodds.present.blocks import Block, Sentence, Title, View
from boardodds.present.wording import capital

if TYPE_CHECKING:
    from boardodds.render.outputs import Printout


def present(printout: Printout, view: View) -> Iterator[Block]:
    yield Title(f"{printout.title}, to print and play on")
    cards = f", with {counted(printout.cards, 'card')}" if printout.cards else ""
    yield Sentence(f"{counted(printout.pages, 'page')} of {capital(printout.paper)} paper{cards}.")
