"""`tune`: move jumps until the game's length meets a target."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from numbers import Real
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.analysis.moves import Mover, Plan
from boardodds.analysis.open_board import open_board
from boardodds.analysis.search import MORE_TRAPPED, Search, Target
from boardodds.analysis.trials import Trials, smooth_quantiles
from boardodds.errors import BoardOddsError, GameError, LimitError, listing, quote
from boardodds.exact import solver
from boardodds.figures.question import Question, ask
from boardodds.game.editing import with_jumps, written_out
from boardodds.game.loading import loads
from boardodds.game.model import Game, Place
from boardodds.graph.graph import Floats
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.boards import Change, Figures, Goal, Tuning
from boardodds.results.impact import Jump, kind_of
from boardodds.results.odds import Odds
from boardodds.simulation.chunks import Progress, choose_seed

_BUDGET = 6e9  # products, for each unit of effort
_FEWEST_TRIALS = 30
_SOLVED_STATES = 1_000_000  # roughly, over all the exact solves


def tune(game: Game, options: Options) -> Tuning:
    target = target_of(options.mean, options.quantile, options.tolerance)
    most = limits.whole_number("max_changes", options.max_changes, 1, usual=limits.SQUARES)
    effort = limits.whole_number("effort", options.effort, 1, limits.EFFORT)
    if not (question := ask(game, options)).is_plain_race:
        raise BoardOddsError(
            "only a plain race can be tuned: one with no choice, special ending or rule about rivals",
            phrase("Try values of a jump or a parameter with {compare()} and {vary:jumps.16=2..10}."),
        )
    locked = locked_squares(game, options.lock)
    with game.locating():
        tuner = Tuner(question, target, locked, choose_seed(options.seed))
        return tuner.tune(most, effort, options.progress)


def target_of(mean: float | None, quantile: Mapping[Any, int] | None, tolerance: float) -> Target:
    if mean is None and not quantile:
        raise BoardOddsError("there is no target", phrase("Give {mean:25}, or {quantile:0.95=45}, or both."))
    if mean is not None and not _is_between(mean, 1, limits.LIST_ENTRIES):
        raise BoardOddsError(
            phrase("{mean} is {given}", given=quote(mean)), "Give a number of rounds from 1 to 100,000."
        )
    if not _is_between(tolerance, 1e-6, limits.LIST_ENTRIES):
        raise BoardOddsError(
            phrase("{tolerance} is {given}", given=quote(tolerance)), "Give a number of rounds, such as 0.05."
        )
    bounds = {}
    for key, bound in (quantile or {}).items():
        try:
            level = float(key)
        except (TypeError, ValueError):
            level = 0
        if not 1e-6 <= level <= 1 - 1e-6:
            remedy = phrase("Give one between 0 and 1, as in {quantile:0.95=45}.")
            raise BoardOddsError(f"{quote(key)} is not a share of games", remedy)
        bounds[level] = limits.whole_number("quantile", bound, 1, limits.LIST_ENTRIES - 1)
    return Target(None if mean is None else float(mean), float(tolerance), dict(sorted(bounds.items())))


def _is_between(value: Any, least: float, most: float) -> bool:
    return isinstance(value, Real) and not isinstance(value, bool) and least <= float(value) <= most


def locked_squares(game: Game, lock: Place | Iterable[Place]) -> set[int]:
    jumps, locked = game.rules.jumps, set()
    if game.endless:
        raise BoardOddsError("this game is endless, so it has no length to tune", "Give it a `finish`.")
    for entry in lock if isinstance(lock, Iterable) and not isinstance(lock, str) else [lock]:
        for name in entry.split(",") if isinstance(entry, str) and entry not in game.place_names else [entry]:
            if name in ("ladders", "chutes", "snakes"):
                locked |= {foot for foot, end in jumps.items() if (end > foot) == (name == "ladders")}
            elif (square := game.place_number(name)) in jumps:
                locked.add(square)
            else:
                remedy = (
                    f"Lock a jump by its first square: {listing(jumps, 30)}." if jumps else "It has none."
                )
                raise BoardOddsError(f"no jump starts on {quote(name)}", remedy)
    if len(locked) == len(jumps):
        cause, remedy = ("every jump is locked", "Unlock one.") if jumps else ("the game has no jumps", "")
        raise BoardOddsError(cause, remedy or phrase("Add some under `jumps`; {tune()} moves them."))
    return locked


@dataclass(frozen=True)
class _Solved:
    """A plan, written into the game file, read back and solved."""

    plan: Plan
    game: Game
    odds: Odds
    figures: Floats  # as the search has them
    miss: float


class Tuner:
    def __init__(self, question: Question, target: Target, locked: set[int], seed: int) -> None:
        self.question, self.target, self.seed = question, target, seed
        self.mover = Mover(question.game.rules, locked, seed)
        self.text = written_out(question.game)
        odds = solver.solve(question)  # first, so that an error points into the file as it was given
        self.before = self.best = self.judged((), loads(self.text, name=question.game.origin.name), odds)
        self.tried = 1

    def tune(self, max_changes: int, effort: int, progress: Callable[[Progress], None] | None) -> Tuning:
        if self.before.miss == 0:
            return self.result()
        search = self.search(effort)
        search.correct((), self.before.figures)
        states = search.trials.width ** (self.question.players if self.question.seats_meet else 1)
        most_solves = effort * min(max(_SOLVED_STATES // states, 8), 50)
        for plan in search.run(max_changes):
            self.tried = len(search.figures)
            if plan is not None:
                solved = self.check(plan)
                if self.best.miss == 0 or len(search.solved) >= most_solves:
                    break
                search.correct(plan, solved.figures if solved else None)
            if progress:
                done = min(int(100 * search.spent), 100)
                progress(Progress(done, 100, "percent of the search", lambda: self.so_far(search)))
        return self.result()

    def so_far(self, search: Search) -> Tuning:
        kept = self.best  # a look at the progress must not change the answer
        self.check(search.best() or ())
        result, self.best = self.result(), kept
        return result

    def search(self, effort: int) -> Search:
        game, target, budget = self.question.game, self.target, _BUDGET * effort
        remedy = phrase("Try changes one by one with {solve()} and {settings:jumps.FROM=TO}")
        try:
            board = open_board(game, min(self.question.max_states, limits.OPEN_STATES))
        except LimitError:
            cause = "the game has too many states to try its jumps on every square"
            raise LimitError(cause, remedy + ".") from None
        longest = max([target.mean or 0, *target.bounds.values()])
        present = self.before.figures[0] if self.before.odds.length else 0
        horizon = int(min(max(100, 8 * longest, 2 * present), 100 * longest + 100))
        if min(present, horizon) * len(board.bare.source) * _FEWEST_TRIALS > budget:
            raise LimitError(
                "the game is too long to tune", phrase("{remedy}, or raise {effort}.", remedy=remedy)
            )
        return Search(
            Trials(board, self.question.players, list(target.bounds), horizon), self.mover, target, budget
        )

    def check(self, plan: Plan) -> _Solved | None:
        """Solve a plan and keep it if it is the best. None if its game is illegal, or traps more tokens."""
        name, moved = self.question.game.origin.name, {old: foot for old, foot, _ in plan}
        try:
            game = loads(with_jumps(self.text, self.mover.jumps(plan), moved=moved, name=name), name=name)
            solved = self.judged(plan, game, solver.solve(replace(self.question, game=game)))
        except (GameError, LimitError):
            return None
        if 1 - (solved.odds.finish or 0) > MORE_TRAPPED * (1 - (self.before.odds.finish or 0)):
            return None
        if solved.miss < self.best.miss:
            self.best = solved
        return solved

    def judged(self, plan: Plan, game: Game, odds: Odds) -> _Solved:
        levels = list(self.target.bounds)
        figures = np.full(1 + len(levels), np.inf)
        if odds.length:
            rounds = odds.length.rounds
            figures = np.r_[rounds.mean, smooth_quantiles(np.array([rounds.survival]), levels)[0]]
        return _Solved(plan, game, odds, figures, float(self.target.miss(figures[None])[0]))

    def result(self) -> Tuning:
        best, target, original = self.best, self.target, self.mover.original
        changes = tuple(
            Change(before=_jump(old, original[old]), after=_jump(foot, end)) for old, foot, end in best.plan
        )
        bounds = FrozenDict({str(level): bound for level, bound in target.bounds.items()})
        return Tuning(
            text=best.game.origin.text or "",
            game=best.game,
            name=self.question.game.name,
            met=best.miss == 0,
            players=self.question.players,
            target=Goal(mean=target.mean, tolerance=target.tolerance, quantiles=bounds),
            changes=changes,
            before=self.figures(self.before),
            after=self.figures(best),
            seed=self.seed,
            boards_tried=self.tried,
            assumptions=(*self.before.odds.assumptions, *self.trapped(best)),
            notes=tuple(self.notes(best)),
        )

    def trapped(self, best: _Solved) -> list[str]:
        return [said for said in best.odds.assumptions if said not in self.before.odds.assumptions]

    def figures(self, solved: _Solved) -> Figures:
        odds = solved.odds
        if not odds.length:
            return Figures(finish=0.0, seats=odds.seats or ())
        rounds = odds.length.rounds
        asked = zip(self.target.bounds, np.ceil(solved.figures[1:]).tolist(), strict=True)
        quantiles = {str(level): int(n) if n < limits.LIST_ENTRIES else None for level, n in asked}
        return Figures(
            finish=odds.finish or 0.0,
            seats=odds.seats or (),
            mean=rounds.mean,
            sd=rounds.sd,
            min=rounds.min,
            quantiles=FrozenDict(sorted((quantiles | dict(rounds.quantiles)).items())),
        )

    def notes(self, best: _Solved) -> Iterator[str]:
        squares = {str(square) for old, foot, _ in best.plan for square in (old, foot)}
        for name, patch in best.game.file.variants.items():
            if isinstance(jumps := patch.get("jumps"), dict) and (shared := sorted(squares & jumps.keys())):
                yield f"the variant {quote(name)} names square {listing(shared)}, whose jump has changed"
        names = best.game.rules.names
        for old, foot, _ in best.plan:
            if foot != old and old in names:
                yield f"square {old} keeps its name {quote(names[old])}, though its jump has moved"


def _jump(foot: int, end: int) -> Jump:
    return Jump(start=foot, end=end, kind=kind_of(foot, end))
