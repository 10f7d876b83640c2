"""The graphs that a question needs: the whole table's, or one token's for each policy."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from boardodds import limits
from boardodds.exact.one_token import OneToken
from boardodds.exact.table.turns import Turns, takes_turns_in_order
from boardodds.figures.question import Question
from boardodds.graph.explore import explore
from boardodds.graph.graph import Graph
from boardodds.rules.memory import Memory, seats_are_alike
from boardodds.rules.program import EVERY_EVENT


class Graphs:
    """Each is explored when it is first wanted. Events take far more room than edges, so one has none."""

    def __init__(self, question: Question, token: OneToken | None = None) -> None:
        """`token` is for a solo game whose graph is at hand."""
        self.question, self.program, self._token = question, question.program(), token

    @cached_property
    def folded(self) -> bool:
        """Whether `bare` is seen from the mover's side."""
        program = self.program
        return program.players > 1 and seats_are_alike(program) and takes_turns_in_order(program)

    @cached_property
    def bare(self) -> Graph:
        return self._token.graph if self._token else self._explored(Memory(self.program, (), self.folded))

    @cached_property
    def turns(self) -> Turns:
        return Turns.of(self.bare, self.folded)

    @cached_property
    def in_full(self) -> Graph:
        """With every event, and each seat in its own place."""
        if not self.question.is_plain_race:
            _ = self.bare  # a game that is too large is refused before its events fill the memory
        return self._token.graph if self._token else self._explored(Memory(self.program, EVERY_EVENT))

    @cached_property
    def token(self) -> OneToken:
        return self._token or OneToken(self.question, self.in_full)

    @property
    def is_small(self) -> bool:
        """Whether `in_full` is worth having for figures that no one asked for by name."""
        copies = self.program.players if self.folded else 1
        return self.bare.edges * copies <= limits.DETAILED_EDGES

    def _explored(self, memory: Memory) -> Graph:
        question = self.question
        if question.needs_best_play:
            from boardodds.best.play import best_play

            return best_play(question).graph(memory)
        return explore(memory, [question.seats], max_states=question.max_states)


def solo_graph(question: Question) -> Graph:
    """Of a question with one seat: every event is noted, and its policy makes the choices."""
    return Graphs(question).in_full


def seats_play_apart(question: Question) -> bool:
    """Whether each seat plays just as it would alone, until the game ends."""
    rules = question.game.rules
    if rules.tokens_meet or (question.needs_best_play and "best" in question.policies):
        return False
    in_use = [rules.policies[name] for name in question.policies if name in rules.policies]
    looks_round = any(score.sees_the_table for policy in in_use for score in policy.expressions())
    return not (rules.sees_the_table or looks_round)


def graphs_apart(question: Question) -> Sequence[Graphs]:
    """For each seat, alone. Seats with the same start and policy share them."""
    seated = list(zip(question.seats, question.policies, strict=True))
    graphs = {
        (seat, policy): Graphs(replace(question, seats=(seat,), policies=(policy,)))
        for seat, policy in dict.fromkeys(seated)
    }
    return [graphs[key] for key in seated]
