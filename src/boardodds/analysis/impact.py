"""`impact`: what each jump, square and card does to a solo game, and what each new jump would do."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import accumulate

import numpy as np

from boardodds import limits
from boardodds.analysis.open_board import OpenBoard, breaks_the_rules, may_hold_a_jump, open_board
from boardodds.analysis.removals import NOISE, difference, with_jumps_removed, with_removals
from boardodds.analysis.rewiring import Outcomes, Rewiring, feet_in_play
from boardodds.errors import LimitError
from boardodds.exact.hitting import chance_of_taking
from boardodds.exact.long_run import uses_per_roll
from boardodds.exact.race import Race
from boardodds.exact.table.graphs import solo_graph
from boardodds.figures.question import Question, ask
from boardodds.game.model import Game
from boardodds.graph.graph import Floats, Graph, reachable
from boardodds.options import Options
from boardodds.phrases import phrase
from boardodds.results.impact import Additions, Impact, JumpImpact, Surprise, kind_of
from boardodds.rules import events as event
from boardodds.simulation.chunks import Progress, Watcher

_MOST_BAGGAGE = 100  # past this rank, a fresh solve is cheaper than an update


def impact(game: Game, options: Options) -> Impact:
    with game.locating():
        question = ask(game, options.for_the_board())
        graph = solo_graph(question)
        jumps = _of_jumps(question, graph, options.existing_only, options.progress)
        return with_removals(jumps, question, graph, options.progress)


def _of_jumps(question: Question, graph: Graph, existing_only: bool, progress: Watcher | None) -> Impact:
    game = question.game
    result = Impact(game=game.name, assumptions=tuple(question.assumptions(exact=True)), jumps=())
    if game.endless:
        note = "this game is endless, so it has no length for a jump, square or card to change"
        return replace(result, jumps=_endless_uses(graph), notes=(note,))
    if not question.is_plain_race:
        return _beyond_a_race(with_jumps_removed(result, question, graph), question, existing_only)
    free = [square for square in may_hold_a_jump(game.rules) if square not in game.rules.jumps]
    study = None if existing_only else _study_for_map(question, free, result, progress)
    mapped = study is not None and study.can_map(free)
    study = study or _Study(game, open_board(game, question.max_states, anywhere=False), result, progress)
    study.total += len(free) * mapped
    study.existing_jumps()
    if mapped:
        study.added_jumps(free)
    elif not existing_only:
        note = phrase(
            "the game is too large to map every new jump; try one with {solve()} and {settings:jumps.FROM=TO}"
        )
        return replace(study.result, notes=(note,))
    return study.result


def _beyond_a_race(result: Impact, question: Question, existing_only: bool) -> Impact:
    said, notes = ["one token plays alone"], list(result.notes)
    if result.finish != 1:
        said.append("lengths and uses are those of the games that are won")
    if question.needs_best_play:
        said.append("best play is found afresh for each changed game")
    if question.game.rules.score:
        notes.append(phrase("for what a change does to the score, use {compare()} with {vary}"))
    if not existing_only:
        notes.append(
            phrase(
                "new jumps are mapped only in a plain race; "
                "try one with {solve()} and {settings:jumps.FROM=TO}"
            )
        )
    return replace(result, assumptions=(*result.assumptions, *said), notes=tuple(notes))


def _endless_uses(graph: Graph) -> tuple[JumpImpact, ...]:
    rates = uses_per_roll(graph)
    edges, squares = graph.events(event.JUMP)
    uses = np.bincount(squares, rates[edges], graph.game.rules.squares)
    return tuple(
        JumpImpact(start=foot, end=end, kind=kind_of(foot, end), uses=float(uses[foot]))
        for foot, end in graph.game.rules.jumps.items()
    )


def _study_for_map(
    question: Question, free: Sequence[int], result: Impact, progress: Watcher | None
) -> _Study | None:
    game = question.game
    if game.rules.size <= limits.MAP_SQUARES:
        with suppress(LimitError):
            board = open_board(game, min(question.max_states, limits.OPEN_STATES))
            chain = board.chain(game.rules.jumps)
            cubes = accumulate(len(feet_in_play(board, chain, square)[1]) ** 3 for square in free)
            if all(total * game.rules.squares < limits.MAP_PRODUCTS for total in cubes):  # before any solve
                return _Study(game, board, result, progress)
    return None


class _Study:
    def __init__(self, game: Game, board: OpenBoard, result: Impact, progress: Watcher | None) -> None:
        self.rules, self.board, self.progress = game.rules, board, progress
        self.done, self.total = 0, len(game.rules.jumps)
        self.rewiring = Rewiring(board, game.rules.jumps)
        self.finish = float(self.rewiring.finish[board.start])
        self.mean = float(self.rewiring.turns[board.start]) / self.finish if self.finish else math.nan
        said = ["one token plays alone"]
        if self.rewiring.race.may_be_trapped[board.start]:
            said.append("some games never finish; lengths and uses are those of the games that do")
        self.result = replace(
            result, finish=self.finish, mean=self.mean, assumptions=(*result.assumptions, *said)
        )

    def can_map(self, free: Sequence[int]) -> bool:
        products = accumulate(self.rewiring.work(square, self.rules.squares) for square in free)
        return all(total < limits.MAP_PRODUCTS for total in products)

    def watched(self, squares: Sequence[int]) -> Iterator[int]:
        for square in squares:
            yield square
            self.done += 1
            if self.progress:
                self.progress(Progress(self.done, self.total, "squares", lambda: self.result))

    def existing_jumps(self) -> None:
        rewiring, jumps = self.rewiring, []
        uses = np.full_like(rewiring.finish, np.nan)
        if self.finish:
            uses = rewiring.race.visits(self.board.start) * rewiring.finish / self.finish
        for foot in self.watched(list(self.rules.jumps)):
            end, feet = self.rules.jumps[foot], rewiring.feet_in_play(foot)[1]
            updates = len(feet) <= _MOST_BAGGAGE and rewiring.factors is not None
            without = rewiring.outcomes(foot, None) if updates else self.solved_without(foot)
            jumps.append(
                JumpImpact(
                    start=foot,
                    end=end,
                    kind=kind_of(foot, end),
                    uses=float(uses[feet].sum()) if self.finish else math.nan,
                    hit=min(without.reached, 1.0),
                    mean_without=float(without.mean[0]),
                    effect=float(self.denoised(self.mean - without.mean)[0]),
                    finish_without=float(without.finish[0]),
                    finish_effect=difference(self.finish, float(without.finish[0])),
                )
            )
        self.result = replace(self.result, jumps=tuple(jumps))

    def solved_without(self, foot: int) -> Outcomes:
        board, chain, hope = self.board, self.rewiring.chain, self.rewiring.finish
        reached = finish = mean = math.nan
        if self.finish:  # Doob's h-transform: the chain as seen in the games that finish
            chance = chain.chance * hope[chain.target] / np.maximum(hope[chain.source], 1e-300)
            kept = chance > 0
            edges = {"source": chain.source[kept], "target": chain.target[kept], "chance": chance[kept]}
            finishing = replace(chain, turn_over=chain.turn_over[kept], **edges)
            reached = chance_of_taking(
                finishing, board.start, np.isin(finishing.source, board.feet_on(foot)[1])
            )
        chain = board.chain({a: b for a, b in self.rules.jumps.items() if a != foot})
        played = reachable(chain.source, chain.target, np.arange(len(hope)) == board.start)
        if not breaks_the_rules(chain, np.zeros(0, int))[played].any():
            race, finish = Race(chain), 0.0
            if (state := race.state[board.start]) >= 0:
                finish, mean = race.finish[state], race.turns[state] / race.finish[state]
        return Outcomes(np.array([finish]), np.array([mean]), reached)

    def added_jumps(self, free: Sequence[int]) -> None:
        squares = np.arange(self.rules.squares)
        finish, mean = np.full((2, len(squares), len(squares)), np.nan)
        for foot in self.watched(free):
            if len(ends := np.delete(squares, foot)):
                outcomes = self.rewiring.outcomes(foot, ends)
                finish[foot, ends], mean[foot, ends] = outcomes.finish, outcomes.mean
        change = self.denoised(mean - self.mean)
        differs = (np.abs(finish - self.finish) > 1e-12).any()
        added = Additions(change=_rows(change), finish=_rows(finish) if differs else None)
        self.result = replace(self.result, added=added)
        if not self.rules.loop:  # on a loop, no jump is up or down
            finish_change = np.where(
                np.abs(finish - self.finish) < NOISE * self.finish, 0.0, finish - self.finish
            )
            backwards = change * (squares - squares[:, None]) > 0
            # The mean is that of the games that finish, so it also moves when a jump changes which those are.
            traps, saves_long_games = finish_change < 0, (finish_change > 0) & (change > 0)
            feet, ends = np.nonzero(backwards & ~traps & ~saves_long_games)
            order = np.argsort(-np.abs(change[feet, ends]).round(9), kind="stable")[: limits.SURPRISES]
            surprises = tuple(
                Surprise(
                    start=a,
                    end=b,
                    kind=kind_of(a, b),
                    mean=float(mean[a, b]),
                    change=float(change[a, b]),
                    finish=float(finish[a, b]),
                    finish_change=float(finish_change[a, b]),
                )
                for a, b in zip(feet[order].tolist(), ends[order].tolist(), strict=True)
            )
            self.result = replace(
                self.result,
                surprises=surprises,
                surprise_count=len(feet),
                left_out=int(backwards.sum()) - len(feet) or None,
            )

    def denoised(self, change: Floats) -> Floats:
        return np.where(np.abs(change) < NOISE * self.mean, 0.0, change)


def _rows(matrix: Floats) -> tuple[tuple[float | None, ...], ...]:
    return tuple(tuple(cell if cell == cell else None for cell in row) for row in matrix.tolist())
