"""Charts as plain Vega-Lite specs. Each function takes results, and solves nothing."""

from boardodds.render.charts.boards import bare_board, board
from boardodds.render.charts.cases import Case
from boardodds.render.charts.counters import counters
from boardodds.render.charts.flow import Flow, matrix, transitions
from boardodds.render.charts.holds import holds
from boardodds.render.charts.impact import impact
from boardodds.render.charts.income import income
from boardodds.render.charts.lengths import compare, finished, length, remaining
from boardodds.render.charts.network import graph, graphs
from boardodds.render.charts.parts import Spec
from boardodds.render.charts.places import landings
from boardodds.render.charts.players import players
from boardodds.render.charts.tournaments import tournament

__all__ = [
    "Case",
    "Flow",
    "Spec",
    "bare_board",
    "board",
    "compare",
    "counters",
    "finished",
    "graph",
    "graphs",
    "holds",
    "impact",
    "income",
    "landings",
    "length",
    "matrix",
    "players",
    "remaining",
    "tournament",
    "transitions",
]
