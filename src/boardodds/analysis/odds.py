"""`solve` and `simulate`: from the options to the odds, ranked and stored as asked."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.analysis.storing import heading, writing
from boardodds.exact import solver
from boardodds.figures.question import Question, ask
from boardodds.game.model import Game
from boardodds.options import OF_PLAY, Options
from boardodds.results.base import changed
from boardodds.results.odds import Odds, Ranking

if TYPE_CHECKING:
    from boardodds.simulation.chunks import Progress
    from boardodds.simulation.run import RunPlan


def solve(game: Game, options: Options) -> Odds:
    question = ask(game, options)
    odds = solver.solve(question, options.fractions, options.hit, in_depth=True)
    return _ranked(_with_best(odds, question), options)


def solve_what_can_be(game: Game, options: Options) -> Odds:
    """Without the chance that a reward reaches a value, which only a simulation gives."""
    rewards = {counter.name for counter in game.rules.counters if counter.is_reward}
    reach = {name: value for name, value in (options.reach or {}).items() if name not in rewards}
    return solve(game, replace(options, reach=reach))


def simulate(game: Game, options: Options) -> Odds:
    question = ask(game, options, one_token=False)
    (odds,) = simulate_each([(question, replace(options, label=options.label or game.name))])
    return _ranked(odds, options)


def simulate_each(runs: Sequence[tuple[Question, Options]]) -> list[Odds]:
    """The runs share the first one's workers, progress and database, which gets all of them or none."""
    from boardodds.simulation import run
    from boardodds.simulation.chunks import ChunkRunner

    plans, shared = [run.plan_run(question.game, options) for question, options in runs], runs[0][1]
    runner = ChunkRunner(shared.workers, shared.scheduler)
    results, total, done = [], sum(plan.size for plan in plans), 0

    def overall(step: Progress) -> None:
        if shared.progress:
            shared.progress(replace(step, done=done + step.done, total=total))

    with writing(shared.db) as writer:
        for (question, options), plan in zip(runs, plans, strict=True):
            odds = run.simulate(question, plan, runner, overall, writer.record if writer else None)
            odds = _with_best(odds, question)
            results.append(odds)
            done += plan.size
            if writer:
                writer.end_run(
                    heading(question.game, options.label or "", **_columns(question, options, plan, odds))
                )
        if writer:
            return [
                replace(odds, run_id=run_id) for odds, run_id in zip(results, writer.commit(), strict=True)
            ]
    return results


def _columns(question: Question, options: Options, plan: RunPlan, odds: Odds) -> dict[str, Any]:
    kind, unit = ("endless", "rolls") if question.game.endless else ("race", "games")
    settled = {"players": odds.players, "start": odds.start, unit: plan.size, "seed": plan.seed}
    settled |= {"max_turns": plan.max_turns, "merge_holds": question.merge_holds}
    if options.policy is not None:  # one from a file is in the stored game, under this name
        settled["policy"] = question.policies
    return {
        "kind": kind,
        "seed": plan.seed,
        "players": odds.players,
        "options": options.given(OF_PLAY) | settled,
        unit: plan.size,
        f"logged_{unit}": plan.logged,
        "unfinished": odds.unfinished,
        "result": odds.to_json(),
    }


def _with_best(odds: Odds, question: Question) -> Odds:
    if not question.needs_best_play:
        return odds
    from boardodds.best.play import best_play

    play = best_play(question)
    return replace(odds, best=play.summary, assumptions=(*odds.assumptions, play.assumption))


def _ranked(odds: Odds, options: Options) -> Odds:
    if options.top is None and options.by == "rest":
        return odds
    count = 10 if options.top is None else limits.whole_number("top", options.top, 1)
    return changed(odds, top=Ranking(by=options.by, places=tuple(odds.ranked(count, options.by))))
