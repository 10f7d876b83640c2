"""`compare`: the odds of every combination of some settings."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from boardodds import limits
from boardodds.analysis.combinations import axes, combinations
from boardodds.analysis.odds import simulate_each
from boardodds.errors import BoardOddsError, LimitError
from boardodds.exact import solver
from boardodds.figures.question import Question, ask
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.comparison import Comparison, Row, settings_label
from boardodds.results.odds import Odds
from boardodds.simulation.chunks import ChunkRunner, Portable, Stop, choose_seed


def compare(game: Game, options: Options) -> Comparison:
    varied, runner = axes(options.vary or ()), ChunkRunner(options.workers, options.scheduler)
    if options.simulates:
        options = replace(options, seed=choose_seed(options.seed))
    elif options.db is not None or options.seed is not None:
        remedy = phrase("Add {games:N}, or {rolls:N} if it is endless.")
        raise BoardOddsError(phrase("{db} and {seed} need a simulation"), remedy)
    cases = list(combinations(game, varied, options))
    questions = tuple(ask(case.game, case.options) for case in cases)
    if options.simulates:
        from boardodds.simulation.run import plan_run

        for case in cases:  # before any is solved
            plan_run(case.game, case.options)
    solving = _Solving(
        tuple(map(_beside_a_run, questions)) if options.simulates else questions, options.simulates
    )
    if options.scheduler is None:  # threads would not help, and could not be interrupted
        exact = [solving.run(number) for number in range(solving.chunks)]
    else:
        with runner.running(solving) as results:
            exact = list(results)
    simulated: Sequence[Odds | None] = [None] * len(cases)
    if options.simulates:
        labels = (": ".join(filter(None, (options.label, settings_label(c.settings)))) for c in cases)
        each = (replace(c.options, label=label or game.name) for c, label in zip(cases, labels, strict=True))
        simulated = simulate_each(list(zip(questions, each, strict=True)))
    rows = tuple(
        Row(
            settings=FrozenDict(case.settings),
            exact=odds,
            simulated=estimate,
            note=note,
            words=FrozenDict(case.words),
        )
        for case, (odds, note), estimate in zip(cases, exact, simulated, strict=True)
    )
    return Comparison(game=game.name, varied=tuple(varied), rows=rows)


def _beside_a_run(question: Question) -> Question:
    """Where a simulation will answer, the exact figures leave it rewards to reach, and large tables."""
    counters = question.game.rules.counters
    reach = tuple((number, value) for number, value in question.reach if not counters[number].is_reward)
    if question.is_plain_race or question.max_states != limits.STATES:
        return replace(question, reach=reach)
    return replace(question, reach=reach, max_states=limits.UNASKED_STATES)


@dataclass(frozen=True)
class _Solving(Portable):
    questions: tuple[Question, ...]
    may_fail: bool  # a simulation stands in for an answer that is past the limits

    @property
    def chunks(self) -> int:
        return len(self.questions)

    def run(self, chunk: int, stop: Stop | None = None) -> tuple[Odds | None, str | None]:
        try:
            return solver.solve(self.questions[chunk]), None
        except LimitError as error:
            if not self.may_fail:
                error.remedy = phrase("Add {games:10000} to simulate instead. ") + (error.remedy or "")
                raise
            return None, f"no exact answer: {error.cause}"
