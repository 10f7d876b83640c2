"""`games`, `strategies`, `show` and `check`."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.phrases import phrase
from boardodds.present.blocks import Block, Grid, Listing, Sentence, Title, View
from boardodds.results.catalog import Catalog, Checkup, Document
from boardodds.results.tournament import Strategies


def games(catalog: Catalog, view: View) -> Iterator[Block]:
    rows = []
    for game in catalog.games:
        rows.append((game.name, "", game.title))
        rows += [("", name, words) for name, words in game.house_rules.items()]
    note = phrase("Play by a house rule with {variants:licari}.")
    yield Grid("", ("Game", "House rule", "What it is"), rows, note, words=(0, 1, 2))


def strategies(shipped: Strategies, view: View) -> Iterator[Block]:
    rows = [(strategy.name, strategy.about) for strategy in shipped.strategies]
    yield Grid("", ("Strategy", "How it plays"), rows, words=(0, 1))


def document(file: Document, view: View) -> Iterator[Block]:
    yield Listing.of(file.yaml)


def checkup(found: Checkup, view: View) -> Iterator[Block]:
    warnings = counted(len(found.warnings), "warning") if found.warnings else "no warnings"
    sizes = counted(found.places, "place")
    if found.states is not None:
        sizes += f", {counted(found.states, 'state')}"
    yield Title(f"{found.game} is valid: {sizes}, {warnings}.")
    for warning in found.warnings:
        yield Sentence("Warning: " + warning + ("" if warning.endswith(".") else "."), "warning")
    yield Sentence(f"This rests on {found.basis}.", "aside")
