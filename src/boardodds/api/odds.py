"""Exact and simulated odds, alone or compared."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.analysis.combinations import Vary, axes, combinations
from boardodds.api.stored import heading, writing
from boardodds.errors import BoardOddsError, LimitError
from boardodds.exact import solver
from boardodds.figures.question import Question, Start, ask
from boardodds.files import PathLike
from boardodds.game.loading import GameSource, load
from boardodds.game.model import Place
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.comparison import Comparison, Row, settings_label
from boardodds.results.odds import Odds, Ranking
from boardodds.simulation.chunks import ChunkRunner, Portable, Progress, Stop, Watcher, choose_seed

if TYPE_CHECKING:
    from boardodds.simulation.run import Plan


def solve(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    fractions: bool = False,
    hit: Iterable[Place] | Place = (),
    unusual: int | None = None,
    after_turns: int | None = None,
    after_rolls: int | None = None,
    reach: Mapping[str, int] | None = None,
    merge_holds: bool = False,
    top: int | None = None,
    by: str = "rest",
    max_states: int = limits.STATES,
) -> Odds:
    """The exact odds of a game.

    `start` is each seat's place, mover first. `hit` names places whose chance of ever being reached is
    wanted on a board too large to give them all. `unusual` ranks a game of that many rounds. `reach` is
    {counter: value}. `top` ranks that many places `by` one of their figures.
    """
    game = load(game)
    question = ask(
        game,
        players,
        start,
        merge_holds=merge_holds,
        after_turns=after_turns,
        after_rolls=after_rolls,
        unusual=unusual,
        reach=reach,
        max_states=max_states,
    )
    return _ranked(solver.solve(question, fractions, game.place_numbers(hit)), top, by)


def simulate(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    games: int | None = None,
    rolls: int | None = None,
    seed: int | None = None,
    max_turns: int = limits.MAX_TURNS,
    unusual: int | None = None,
    after_turns: int | None = None,
    after_rolls: int | None = None,
    reach: Mapping[str, int] | None = None,
    merge_holds: bool = False,
    top: int | None = None,
    by: str = "rest",
    db: PathLike | None = None,
    label: str | None = None,
    log: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Watcher | None = None,
    max_states: int = limits.STATES,
) -> Odds:
    """The figures of `solve`, estimated from `games` games, or from `rolls` rolls of an endless game.

    One seed gives one result, on any number of `workers` or on a Dask `scheduler` (an address or a
    client). `db` appends the run to a DuckDB file, with the turns of its first `log` games or rolls.
    """
    from boardodds.simulation.run import plan

    game = load(game)
    question = ask(
        game,
        players,
        start,
        merge_holds=merge_holds,
        after_turns=after_turns,
        after_rolls=after_rolls,
        unusual=unusual,
        reach=reach,
        max_states=max_states,
    )
    runs = [(question, plan(game, games, rolls, seed, max_turns, log), label or game.name)]
    return _ranked(_simulated(runs, ChunkRunner(workers, scheduler), progress, db)[0], top, by)


def compare(
    game: GameSource,
    vary: Vary = (),
    *,
    players: int | None = None,
    start: Start = None,
    games: int | None = None,
    rolls: int | None = None,
    seed: int | None = None,
    max_turns: int = limits.MAX_TURNS,
    merge_holds: bool = False,
    db: PathLike | None = None,
    label: str | None = None,
    log: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Watcher | None = None,
    max_states: int = limits.STATES,
) -> Comparison:
    """Exact odds for every combination of `vary`, and simulated ones too with `games` or `rolls`.

    `vary` is {key: values}, or texts such as "overshoot=win,stay". A key is a dotted path into the game
    file, or `with` (variants, where "none" is none), or `players`. Every row uses the same seed.
    """
    game, varied, runner = load(game), axes(vary), ChunkRunner(workers, scheduler)
    cases = list(combinations(game, varied, players))
    questions = [ask(c.game, c.players, start, merge_holds=merge_holds, max_states=max_states) for c in cases]
    runs = []
    if games is not None or rolls is not None:
        from boardodds.simulation.run import plan

        seed = choose_seed(seed)
        for case, question in zip(cases, questions, strict=True):
            name = ": ".join(filter(None, (label, settings_label(case.settings)))) or game.name
            runs.append((question, plan(case.game, games, rolls, seed, max_turns, log), name))
    elif db is not None or seed is not None:
        raise BoardOddsError(
            phrase("{db} and {seed} need a simulation"),
            phrase("Add {games:N}, or {rolls:N} if it is endless."),
        )
    solving = _Solving(tuple(questions), may_fail=bool(runs))
    if scheduler is None:  # threads would not help, and could not be interrupted
        exact = [solving.run(number) for number in range(solving.chunks)]
    else:
        with runner.running(solving) as results:
            exact = list(results)
    simulated = _simulated(runs, runner, progress, db) if runs else [None] * len(cases)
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
                raise
            return None, f"no exact answer: {error.cause}"


def _simulated(
    runs: list[tuple[Question, Plan, str]], runner: ChunkRunner, progress: Watcher | None, db: PathLike | None
) -> list[Any]:
    from boardodds.simulation import run

    results, total, done = [], sum(plan.size for _, plan, _ in runs), 0

    def overall(step: Progress) -> None:
        if progress:
            progress(replace(step, done=done + step.done, total=total))

    with writing(db) as writer:
        for question, plan, label in runs:
            results.append(
                odds := run.simulate(question, plan, runner, overall, writer.record if writer else None)
            )
            done += plan.size
            if writer:
                writer.end_run(heading(question.game, label, **_run_columns(question, plan, odds)))
        if writer:
            results = [
                replace(odds, run_id=run_id) for odds, run_id in zip(results, writer.commit(), strict=True)
            ]
    return results


def _run_columns(question: Question, plan: Plan, odds: Odds) -> dict[str, Any]:
    kind, unit = ("endless", "rolls") if question.game.endless else ("race", "games")
    options = {"players": odds.players, "start": odds.start, unit: plan.size, "seed": plan.seed}
    options |= {"max_turns": plan.max_turns, "merge_holds": question.merge_holds}
    return {
        "kind": kind,
        "seed": plan.seed,
        "players": odds.players,
        "options": options,
        unit: plan.size,
        f"logged_{unit}": plan.logged,
        "unfinished": odds.unfinished,
        "result": odds.to_json(),
    }


def _ranked(odds: Odds, top: int | None, by: str) -> Odds:
    if top is None and by == "rest":
        return odds
    count = 10 if top is None else limits.whole_number("top", top, 1)
    return replace(odds, top=Ranking(by=by, places=tuple(odds.ranked(count, by))))
