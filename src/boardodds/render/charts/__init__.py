"""Charts as plain Vega-Lite specs. Each function takes results, and solves nothing."""

from boardodds.render.charts.boards import bare_board, board, position
from boardodds.render.charts.cases import Case
from boardodds.render.charts.choices import choices
from boardodds.render.charts.counters import counters
from boardodds.render.charts.drama import drama
from boardodds.render.charts.flows import flows
from boardodds.render.charts.holds import holds
from boardodds.render.charts.impact import impact
from boardodds.render.charts.income import income
from boardodds.render.charts.lengths import compare, finished, length, remaining
from boardodds.render.charts.matchups import matchups
from boardodds.render.charts.milestones import milestones
from boardodds.render.charts.network import graph, graphs
from boardodds.render.charts.places import landings
from boardodds.render.charts.players import players
from boardodds.render.charts.rounds import rounds
from boardodds.render.charts.scores import scores, seat_counters
from boardodds.render.charts.specs import Spec
from boardodds.render.charts.steps import StepCase, matrix, transitions
from boardodds.render.charts.tournaments import tournament

__all__ = [
    "Case",
    "Spec",
    "StepCase",
    "bare_board",
    "board",
    "choices",
    "compare",
    "counters",
    "drama",
    "finished",
    "flows",
    "graph",
    "graphs",
    "holds",
    "impact",
    "income",
    "landings",
    "length",
    "matchups",
    "matrix",
    "milestones",
    "players",
    "position",
    "remaining",
    "rounds",
    "scores",
    "seat_counters",
    "tournament",
    "transitions",
]
