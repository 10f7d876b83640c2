"""The odds of dice board games: exact, simulated, stored and drawn.

>>> import boardodds as bo
>>> round(bo.solve("chutes").length.rounds.mean, 2)
39.23
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from boardodds.api.advice import advise
    from boardodds.api.design import impact, import_board, tune
    from boardodds.api.games import check, games, schema, show
    from boardodds.api.money import income, strategies, tournament
    from boardodds.api.odds import compare, matchups, play, policy, simulate, solve, transitions
    from boardodds.api.pictures import chart, printout, report
    from boardodds.api.stored import export, runs, survival
    from boardodds.errors import BoardOddsError, Cancelled, GameError, LimitError, StoreError
    from boardodds.game.loading import load, loads
    from boardodds.game.model import Game
    from boardodds.render.outputs import Printout, Report
    from boardodds.results.advice import Advice
    from boardodds.results.base import Result
    from boardodds.results.boards import ImportedBoard, Tuning
    from boardodds.results.comparison import Comparison
    from boardodds.results.impact import Impact
    from boardodds.results.income import Income
    from boardodds.results.ledger import Ledger
    from boardodds.results.matchups import Matchups
    from boardodds.results.odds import Odds
    from boardodds.results.policy import BestPolicy
    from boardodds.results.table import Table
    from boardodds.results.tournament import Tournament
    from boardodds.results.transcript import Transcript
    from boardodds.results.transitions import Transitions
    from boardodds.simulation.chunks import Progress

__version__ = "1.1.0"
__all__ = [
    "Advice",
    "BestPolicy",
    "BoardOddsError",
    "Cancelled",
    "Comparison",
    "Game",
    "GameError",
    "Impact",
    "ImportedBoard",
    "Income",
    "Ledger",
    "LimitError",
    "Matchups",
    "Odds",
    "Printout",
    "Progress",
    "Report",
    "Result",
    "StoreError",
    "Table",
    "Tournament",
    "Transcript",
    "Transitions",
    "Tuning",
    "advise",
    "chart",
    "check",
    "compare",
    "export",
    "games",
    "impact",
    "import_board",
    "income",
    "load",
    "loads",
    "matchups",
    "play",
    "policy",
    "printout",
    "report",
    "runs",
    "schema",
    "show",
    "simulate",
    "solve",
    "strategies",
    "survival",
    "tournament",
    "transitions",
    "tune",
]
# Each name's module, which is imported when the name is first used.
_MODULES = {
    "api.advice": "advise",
    "api.design": "impact import_board tune",
    "api.games": "check games schema show",
    "api.money": "income strategies tournament",
    "api.odds": "compare matchups play policy simulate solve transitions",
    "api.pictures": "chart printout report",
    "api.stored": "export runs survival",
    "errors": "BoardOddsError Cancelled GameError LimitError StoreError",
    "game.loading": "load loads",
    "game.model": "Game",
    "render.outputs": "Printout Report",
    "results.advice": "Advice",
    "results.base": "Result",
    "results.boards": "ImportedBoard Tuning",
    "results.comparison": "Comparison",
    "results.impact": "Impact",
    "results.income": "Income",
    "results.ledger": "Ledger",
    "results.matchups": "Matchups",
    "results.odds": "Odds",
    "results.policy": "BestPolicy",
    "results.table": "Table",
    "results.tournament": "Tournament",
    "results.transcript": "Transcript",
    "results.transitions": "Transitions",
    "simulation.chunks": "Progress",
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name):
        for module, names in _MODULES.items():
            if name in names.split():
                return getattr(importlib.import_module(f"boardodds.{module}"), name)
        raise AttributeError(f"module 'boardodds' has no attribute {name!r}")
