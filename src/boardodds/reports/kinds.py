"""Each kind of chart: the odds that it needs, and the options that it takes."""

from __future__ import annotations

import inspect
from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from boardodds import limits
from boardodds.analysis import impact as impacting
from boardodds.analysis import money
from boardodds.errors import BoardOddsError, listing, quote, suggest
from boardodds.game.model import Game, Place
from boardodds.options import OF_MONEY, Options
from boardodds.phrases import Option, phrase
from boardodds.render import charts
from boardodds.render.charts import Case, Spec
from boardodds.render.charts.cases import cases_of, subject
from boardodds.render.charts.specs import distinct
from boardodds.reports.study import Setup, Study
from boardodds.reports.tournaments import PlayedTournament
from boardodds.results.base import Result
from boardodds.results.comparison import Comparison
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.odds import Odds
from boardodds.results.tournament import Tournament
from boardodds.results.transitions import Transitions

R = TypeVar("R")
_EARLY_TURNS = 5


def length(study: Study, width: int, arrange: str = "auto") -> Spec:
    return charts.length(study.cases(), width=width, arrange=arrange)


def finished(study: Study, width: int, arrange: str = "auto") -> Spec:
    return charts.finished(study.cases(), width=width, arrange=arrange)


def remaining(study: Study, width: int, arrange: str = "auto") -> Spec:
    return charts.remaining(study.cases(), width=width, arrange=arrange)


def compare(study: Study, width: int) -> Spec:
    return charts.compare(study.cases(), width=width)


def players(study: Study, width: int) -> Spec:
    if all(setup.game.endless for setup in study.setups):
        raise BoardOddsError("this game is endless, so it has no winner", phrase("Try {chart(board)}."))
    return charts.players(study.by_players(), width=width)


def board(
    study: Study,
    width: int,
    by: str | None = None,
    after_turns: int | None = None,
    after_rolls: int | None = None,
) -> Spec:
    """A game with no mean counts by place is shown a few turns in."""
    asked = {
        key: n for key, n in (("after_turns", after_turns), ("after_rolls", after_rolls)) if n is not None
    }
    if asked and by:
        raise BoardOddsError(
            phrase("{by} is for the whole game, and not for one moment"), "Give one or the other."
        )
    cases = study.solos(**asked)
    if not (asked or by or all(case.odds.places for case in cases)):
        cases = study.solos(after_turns=_EARLY_TURNS)
    return charts.board(cases, width=width, by=by or "rest")


def landings(study: Study, width: int, arrange: str = "auto", top: int | None = None) -> Spec:
    top = None if top is None else limits.whole_number("top", top, 1)
    return charts.landings(study.solos(), width=width, arrange=arrange, top=top)


def holds(study: Study, width: int) -> Spec:
    return charts.holds(study.solos(), width=width)


def counters(
    study: Study, width: int, counter: str | None = None, reach: Mapping[str, int] | None = None
) -> Spec:
    """A reward's distribution is known only by simulation, so one is run for it."""
    cases: list[Case] = []
    asked: dict[str, Any] = {"reach": reach} if reach else {}
    for setup in study.rule_sets:
        wanted = [c for c in setup.game.rules.counters if counter in (None, c.name)]
        rewards = not setup.game.endless and any(c.is_reward for c in wanted)
        cases.append(study.case(setup.seated(1), rewards=rewards, **asked))
    return charts.counters(cases, width=width, counter=counter)


def transitions(study: Study, width: int, per: str = "roll") -> Spec:
    """The place is the first seat's."""
    origin = study.rule_sets[0].start[0]
    return charts.transitions(study.flows(study.rule_sets, per=per, start=origin), origin, width=width)


def matrix(study: Study, width: int, per: str = "roll") -> Spec:
    return charts.matrix(study.flows(study.rule_sets, per=per), width=width)


def graph(
    study: Study,
    width: int,
    per: str = "roll",
    focus: Place | None = None,
    labels: str = "show",
    cycle: bool = False,
    time_limit: float = 30,
) -> Spec:
    places = [] if focus is None else [s.game.places[s.game.place_number(focus)] for s in study.rule_sets]
    flows = study.flows(study.rule_sets, per=per, cycle=cycle, time_limit=time_limit)
    return charts.graph(flows, width=width, focus=places[0] if places else None, labels=labels)


def impact(study: Study, width: int, existing_only: bool = False) -> Spec:
    return charts.impact(
        impacts(study, study.rule_sets, existing_only), width=width, rules=shared_rules(study.rule_sets)
    )


def income(study: Study, width: int) -> Spec:
    return charts.income(incomes(study, study.rule_sets), width=width, rules=shared_rules(study.rule_sets))


def tournament(study: Study, width: int, part: str | None = None) -> Spec:
    return charts.tournament(tournaments(study), width=width, part=part, rules=shared_rules(study.played))


def tournaments(study: Study) -> dict[str, Tournament]:
    if not (played := study.played):
        raise BoardOddsError(
            "none of these runs is a tournament", phrase("Store one with {tournament()} and {db}.")
        )
    labels = [match.label for match in played]
    if len(set(labels)) < len(labels):
        labels = [f"Run {match.result.run_id}: {match.label}" for match in played]
    return dict(zip(distinct(labels, 70), (match.result for match in played), strict=True))


def shared_rules(setups: Iterable[Setup | PlayedTournament]) -> str:
    """The game and the house rules that they share."""
    return subject([Case(game=s.game, variants=s.variants, settings=s.settings) for s in setups], seats=False)


def impacts(study: Study, setups: Iterable[Setup], existing_only: bool) -> dict[str, Impact]:
    return _by_label(setups, impacting.impact, existing_only=existing_only)


def incomes(study: Study, setups: Iterable[Setup]) -> dict[str, Income]:
    return _by_label(setups, money.income)


def _by_label(setups: Iterable[Setup], answer: Callable[[Game, Options], R], **asked: Any) -> dict[str, R]:
    setups = list(setups)
    return dict(
        zip(
            distinct((s.label for s in setups), 52),
            (answer(s.game, s.asking(position=None, progress=None, **asked)) for s in setups),
            strict=True,
        )
    )


_FUNCTIONS: tuple[Callable[..., Spec], ...] = (
    length,
    finished,
    remaining,
    compare,
    players,
    board,
    landings,
    holds,
    counters,
    transitions,
    matrix,
    graph,
    impact,
    income,
    tournament,
)
KINDS = {function.__name__: function for function in _FUNCTIONS}
CHART_OPTIONS = frozenset(
    name for function in _FUNCTIONS for name in list(inspect.signature(function).parameters)[2:]
)


def check(kind: str, options: Iterable[str]) -> None:
    """Refuse an unknown kind, and an option that it would ignore."""
    if kind not in KINDS:
        raise BoardOddsError(f"there is no chart {quote(kind)}", suggest(kind, KINDS))
    for option in options:
        takers = [
            name for name, function in KINDS.items() if option in inspect.signature(function).parameters
        ]
        takers += ["tournament"] * (option in OF_MONEY)
        if kind not in takers:
            raise BoardOddsError(
                phrase("{option} does nothing for the chart {kind}", option=Option(option), kind=kind),
                f"It is for: {listing(takers)}.",
            )


def kinds_for(game: Game) -> list[str]:
    """The kinds of chart that suit a game, judged by its rules alone."""
    rules, race = game.rules, not game.endless
    whole = len(game.places) <= limits.MATRIX_PLACES
    suits = {
        **dict.fromkeys(("length", "finished", "remaining", "players"), race),
        "board": True,
        "landings": True,
        "holds": rules.holds or rules.decks,
        "counters": race and rules.counters,
        "transitions": True,
        "matrix": whole,
        "graph": whole,
        "impact": rules.jumps,
        "income": game.file.economy is not None,
    }
    return [kind for kind, suited in suits.items() if suited]


def of_result(kind: str, result: Result, width: int, **options: Any) -> Spec:
    """A chart of figures that are already at hand."""
    draw = getattr(charts, kind)
    if isinstance(result, Odds | Comparison) and kind in (
        "length",
        "finished",
        "remaining",
        "compare",
        "landings",
        "holds",
        "counters",
    ):
        arguments: list[Any] = [cases_of(result)]
    elif isinstance(result, Transitions) and kind == ("matrix" if len(result.origins) > 1 else "transitions"):
        arguments = [[charts.StepCase.of(result)], *result.origins[: kind == "transitions"]]
    elif isinstance(result, Impact | Income | Tournament) and kind == type(result).__name__.lower():
        arguments = [{"": result}]
    else:
        raise BoardOddsError(
            f"the chart {kind} cannot be drawn from a {type(result).__name__}", "Give the game."
        )
    if unused := [name for name in options if name not in inspect.signature(draw).parameters]:
        raise BoardOddsError(f"a result is drawn as it is, without {listing(unused)}", "Give the game.")
    return draw(*arguments, width=width, **options)
