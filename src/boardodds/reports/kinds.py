"""Each kind of chart, described once for the command line, the report and the studio."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, Literal

from boardodds import limits
from boardodds.errors import BoardOddsError
from boardodds.game.model import Game, Place
from boardodds.options import OF_MONEY
from boardodds.phrases import phrase
from boardodds.render import charts
from boardodds.render.charts import Spec
from boardodds.render.report import Draw, Section
from boardodds.reports import at_hand, pickers, suits
from boardodds.reports import policy as best_play
from boardodds.reports.study import Study
from boardodds.reports.tournaments import shared_rules
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.tournament import Tournament

Prepare = Callable[..., Draw]
_EARLY_TURNS = 5


@dataclass(frozen=True)
class Kind:
    prepare: Prepare  # gets the figures from a study; its other parameters are the kind's own options
    heading: str  # of its section in a report
    guide: str  # how to read it there
    suits: Callable[[Game], object] = lambda game: True  # judged by the rules alone
    section: Callable[[Study], Section] | None = None  # where a report gives it pickers or tables
    tells: bool = False  # its title is one of the report's findings
    seated: bool = False  # it is about the whole table, and not one token alone
    menu: str = ""  # its name in the studio's list of charts, if it is offered there
    needs: Literal["length", "places"] | None = None  # of the odds, or the studio does not offer it
    place: Literal["start", "focus"] | None = None  # the option that the studio's list of places sets
    of_cases: Callable[..., Spec] | None = None  # draws odds that are at hand, and a pinned version too
    of_result: Callable[[Any], Draw | None] | None = None  # for other results; None if it is not that kind

    @property
    def options(self) -> list[str]:
        return list(inspect.signature(self.prepare).parameters)[1:]


KINDS: dict[str, Kind] = {}  # in the order of a report


def kind(heading: str, guide: str, **described: Any) -> Callable[[Prepare], Prepare]:
    """Make a function a kind of chart, under its own name."""

    def listed(prepare: Prepare) -> Prepare:
        KINDS[prepare.__name__] = Kind(prepare, heading, guide, **described)
        return prepare

    return listed


@kind(
    "Tournament",
    "Whole games with money, between strategies.",
    suits=lambda game: False,  # it is played on request only
    section=pickers.tournament,
    of_result=at_hand.alone(Tournament, charts.tournament),
)
def tournament(study: Study, part: str | None = None) -> Draw:
    return partial(charts.tournament, study.tournaments(), part=part, rules=shared_rules(study.played))


@kind("Side by side", "How the sets of rules differ.", suits=suits.ends, of_cases=charts.compare)
def compare(study: Study) -> Draw:
    return partial(charts.compare, study.cases())


@kind(
    "Scores",
    "What each seat scores when the game ends.",
    suits=lambda game: suits.ends(game) and game.rules.score,
    seated=True,
    menu="Scores",
    of_cases=charts.scores,
)
def scores(study: Study) -> Draw:
    return partial(charts.scores, study.showing("scores"))


@kind(
    "Length",
    "How many games end at each length.",
    suits=suits.varies_in_length,
    menu="How long a game takes",
    needs="length",
    of_cases=charts.length,
)
def length(study: Study, arrange: str = "auto") -> Draw:
    return partial(charts.length, study.cases(), arrange=arrange)


@kind(
    "Over yet?",
    "The chance that the game has ended by each point.",
    suits=suits.varies_in_length,
    menu="The chance of being done",
    needs="length",
    of_cases=charts.finished,
)
def finished(study: Study, arrange: str = "auto") -> Draw:
    return partial(charts.finished, study.cases(), arrange=arrange)


@kind(
    "Still to go",
    "How much longer a game will take, once it has lasted a while.",
    suits=suits.varies_in_length,
    menu="How long is left",
    needs="length",
    of_cases=charts.remaining,
)
def remaining(study: Study, arrange: str = "auto") -> Draw:
    return partial(charts.remaining, study.cases(), arrange=arrange)


@kind(
    "Players",
    "What more players do to the game, and what it is worth to go first.",
    suits=suits.has_a_table,
    section=pickers.players,
    tells=True,
    menu="Fewer or more players",
    needs="length",
)
def players(study: Study) -> Draw:
    return partial(charts.players, study.by_players())


@kind(
    "Drama",
    "A game stays open while the leader can still lose.",
    suits=lambda game: suits.ends(game) and game.rules.is_more_than_a_race,
    tells=True,
    seated=True,
    menu="The lead, and how it changes",
    of_cases=charts.drama,
)
def drama(study: Study) -> Draw:
    return partial(charts.drama, study.showing("drama"))


@kind(
    "Choices",
    "How often the policy takes each option.",
    suits=lambda game: game.rules.has_options,
    tells=True,
    seated=True,
    menu="How often each option is taken",
    of_cases=charts.choices,
)
def choices(study: Study) -> Draw:
    return partial(charts.choices, study.showing("choices"))


@kind(
    "Policies",
    "How each way of choosing fares, with seats rotated.",
    suits=lambda game: suits.ends(game) and game.rules.has_choices,
    section=pickers.matchups,
    tells=True,
    seated=True,
    menu="Which policy does best",
    of_result=at_hand.matchups,
)
def matchups(study: Study) -> Draw:
    return partial(charts.matchups, study.matchups(study.setups[0]))


@kind(
    "Best play",
    "How to play perfectly, and how much it matters.",
    suits=lambda game: suits.ends(game) and game.rules.has_choices,
    section=best_play.section,
    tells=True,
    seated=True,
    menu="The best option, square by square",
)
def policy(study: Study) -> Draw:
    return best_play.chart(study)


@kind(
    "The board",
    "The darker a place, the more a token is found there.",
    section=pickers.board,
    tells=True,
    menu="The board as a heat map",
)
def board(
    study: Study, by: str | None = None, after_turns: int | None = None, after_rolls: int | None = None
) -> Draw:
    """A game with no mean counts by place is shown a few turns in, and one of pieces as it stands."""
    moments = {"after_turns": after_turns, "after_rolls": after_rolls}
    asked = {option: count for option, count in moments.items() if count is not None}
    if asked and by:
        cause = phrase("{by} is for the whole game, and not for one moment")
        raise BoardOddsError(cause, "Give one or the other.")
    if not (asked or by) and (pieces := pickers.pieces_on_board(study)):
        return pieces
    cases = study.solos(**asked)
    if not (asked or by or all(case.odds.places for case in cases)):
        cases = study.solos(after_turns=_EARLY_TURNS)
    return partial(charts.board, cases, by=by or "rest")


@kind(
    "Landings",
    "A rest is where a roll ends. A transit is a square that the same roll leaves again.",
    section=pickers.landings,
    menu="Where tokens land",
    needs="places",
    of_cases=charts.landings,
)
def landings(study: Study, arrange: str = "auto", top: int | None = None) -> Draw:
    top = None if top is None else limits.whole_number("top", top, 1)
    return partial(charts.landings, study.solos(), arrange=arrange, top=top)


@kind(
    "Holds and cards",
    "How tokens are sent off the track, and where cards are drawn.",
    suits=lambda game: game.rules.holds or game.rules.decks,
    tells=True,
    menu="Holds and cards",
    needs="places",
    of_cases=charts.holds,
)
def holds(study: Study) -> Draw:
    return partial(charts.holds, study.solos())


@kind(
    "Counters",
    "What a token has when its game ends.",
    suits=suits.counts_to_an_end,
    tells=True,
    menu="Counters at the end",
    of_cases=at_hand.counters,
)
def counters(study: Study, counter: str | None = None, reach: Mapping[str, int] | None = None) -> Draw:
    """A reward's distribution is known only by simulation, so one is run for it."""
    if not reach and any(setup.game.rules.is_more_than_a_race for setup in study.setups):
        return partial(charts.seat_counters, study.showing("counters"), counter=counter)
    cases = []
    asked: dict[str, Any] = {"reach": reach} if reach else {}
    for setup in study.rule_sets:
        wanted = [c for c in setup.game.rules.counters if counter in (None, c.name)]
        rewards = suits.ends(setup.game) and any(c.is_reward for c in wanted)
        cases.append(study.case(setup.seated(1), simulating=rewards, **asked))
    return partial(charts.counters, cases, counter=counter)


@kind(
    "Round by round",
    "How each counter grows or shrinks as the game goes on.",
    suits=suits.counts_to_an_end,
    seated=True,
    menu="Counters round by round",
    of_cases=charts.rounds,
)
def rounds(study: Study, counter: str | None = None) -> Draw:
    return partial(charts.rounds, study.showing("rounds"), counter=counter)


@kind(
    "Gains and losses",
    "The squares, cards, options and milestones that change each counter.",
    suits=lambda game: game.rules.counters and (suits.ends(game) or game.rules.is_more_than_a_race),
    tells=True,
    seated=True,
    menu="Where counters come from and go",
    of_cases=charts.flows,
)
def flows(study: Study, counter: str | None = None) -> Draw:
    return partial(charts.flows, study.showing("flows"), counter=counter)


@kind(
    "Milestones",
    "Who reaches each milestone, and when.",
    suits=lambda game: suits.ends(game) and game.rules.milestones,
    tells=True,
    seated=True,
    menu="Who reaches each milestone",
    of_cases=charts.milestones,
)
def milestones(study: Study) -> Draw:
    return partial(charts.milestones, study.showing("milestones"))


@kind(
    "Where next?",
    "Pick a place to see where one roll takes a token from it.",
    suits=suits.has_one_token,
    section=pickers.transitions,
    menu="Where one place leads",
    place="start",
    of_result=at_hand.one_row,
)
def transitions(study: Study, per: str = "roll") -> Draw:
    """The place is the first seat's."""
    origin = study.rule_sets[0].start[0]
    return partial(charts.transitions, study.steps(study.rule_sets, per=per, start=origin), origin)


@kind(
    "Every step",
    "Each row is a place, and its colours are the chances of the next one.",
    suits=suits.fits_a_matrix,
    section=pickers.matrix,
    menu="Where every place leads",
    of_result=at_hand.every_row,
)
def matrix(study: Study, per: str = "roll") -> Draw:
    return partial(charts.matrix, study.steps(study.rule_sets, per=per))


@kind(
    "Traffic",
    "Pick a place to see the steps that lead to it and from it.",
    suits=suits.fits_a_matrix,
    section=pickers.graph,
    menu="The moves as a network",
    place="focus",
)
def graph(
    study: Study,
    per: str = "roll",
    focus: Place | None = None,
    labels: str = "show",
    cycle: bool = False,
    time_limit: float = 30,
) -> Draw:
    places = [] if focus is None else [s.game.places[s.game.place_number(focus)] for s in study.rule_sets]
    steps = study.steps(study.rule_sets, per=per, cycle=cycle, time_limit=time_limit)
    return partial(charts.graph, steps, focus=places[0] if places else None, labels=labels)


@kind(
    "Jumps, squares and cards",
    "What each does to the game’s length, and what a new jump would do.",
    suits=suits.has_impact,
    section=pickers.impact,
    tells=True,
    of_result=at_hand.alone(Impact, charts.impact),
)
def impact(study: Study, existing_only: bool = False) -> Draw:
    return partial(charts.impact, study.impacts(study.rule_sets, existing_only))


@kind(
    "Income",
    "What each property earns, and how soon it repays what it cost.",
    suits=lambda game: game.file.economy,
    section=pickers.income,
    tells=True,
    of_result=at_hand.alone(Income, charts.income),
)
def income(study: Study) -> Draw:
    return partial(charts.income, study.incomes(study.rule_sets))


def takers(option: str) -> list[str]:
    """The kinds that have an option of their own."""
    if option in OF_MONEY:
        return ["tournament"]
    return [name for name, kind in KINDS.items() if option in kind.options]
