"""One presenter for each result: what to say about it, as blocks that `render/` draws."""

from __future__ import annotations

import pkgutil

from boardodds.present.blocks import Block, Grid, View
from boardodds.results.base import Result

# By the result's class. Each is imported when it is needed, so that a command loads no other's results.
PRESENTERS = {
    "BestPolicy": "policy:present",
    "Advice": "advice:present",
    "Catalog": "catalog:games",
    "Checkup": "catalog:checkup",
    "Comparison": "comparison:present",
    "Document": "catalog:document",
    "Export": "stored:export",
    "Impact": "impact:present",
    "ImportedBoard": "boards:imported",
    "Income": "income:present",
    "Ledger": "play:ledger",
    "Matchups": "matchups:present",
    "Odds": "odds:present",
    "Printout": "printing:present",
    "Runs": "stored:runs",
    "Strategies": "catalog:strategies",
    "Survival": "stored:survival",
    "Tournament": "tournament:present",
    "Transcript": "play:transcript",
    "Transitions": "transitions:present",
    "Tuning": "boards:tuning",
}


def present(result: Result, view: View | None = None) -> list[Block]:
    """A result without a presenter shows its main table."""
    if presenter := PRESENTERS.get(type(result).__name__):
        return list(pkgutil.resolve_name(f"{__name__}.{presenter}")(result, view or View()))
    return [Grid.from_table(result.table())]
