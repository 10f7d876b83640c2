"""One presenter for each result: what to say about it, as blocks that `render/` draws."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from boardodds.present import (
    boards,
    catalog,
    comparison,
    impact,
    income,
    odds,
    play,
    stored,
    tournament,
    transitions,
)
from boardodds.present.blocks import Block, Grid, View
from boardodds.results.base import Result
from boardodds.results.boards import ImportedBoard, Tuning
from boardodds.results.catalog import Catalog, Checkup, Document
from boardodds.results.comparison import Comparison
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.ledger import Ledger
from boardodds.results.odds import Odds
from boardodds.results.stored import Export, Runs, Survival
from boardodds.results.tournament import Strategies, Tournament
from boardodds.results.transcript import Transcript
from boardodds.results.transitions import Transitions

PRESENTERS: dict[type[Result], Callable[[Any, View], Iterable[Block]]] = {
    Catalog: catalog.games,
    Checkup: catalog.checkup,
    Comparison: comparison.present,
    Document: catalog.document,
    Export: stored.export,
    Impact: impact.present,
    ImportedBoard: boards.imported,
    Income: income.present,
    Ledger: play.ledger,
    Odds: odds.present,
    Runs: stored.runs,
    Strategies: catalog.strategies,
    Survival: stored.survival,
    Tournament: tournament.present,
    Transcript: play.transcript,
    Transitions: transitions.present,
    Tuning: boards.tuning,
}


def present(result: Result, view: View | None = None) -> list[Block]:
    """A result without a presenter shows its main table."""
    if presenter := PRESENTERS.get(type(result)):
        return list(presenter(result, view or View()))
    return [Grid.from_table(result.table())]
