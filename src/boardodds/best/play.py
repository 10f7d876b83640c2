"""The solved seats of a table: what they would pick, and what each option is worth to them."""

from __future__ import annotations

import numpy as np

from boardodds.best import shelf
from boardodds.best.lenses import alone_at
from boardodds.best.refusals import check_that_best_is_defined, too_large, too_large_to_follow
from boardodds.best.solution import Options, Solution, TooManyStates, Worth, within
from boardodds.figures.question import Question
from boardodds.graph.compiled_explorer import CompiledExplorer
from boardodds.graph.explore import check_that_play_goes_on
from boardodds.graph.graph import Graph
from boardodds.graph.keys import Keys, empty_keys, longest_key
from boardodds.graph.picks import ALONE_BOOK, BEST_BOOK, NO_BOOK, Book, Chooser, Picker, no_book
from boardodds.results.best_value import BestValue
from boardodds.rules.compiled import FIELDS, Machine, machine_for
from boardodds.rules.compiler import compile_program
from boardodds.rules.machine.table import Table
from boardodds.rules.memory import Memory
from boardodds.rules.program import Program

_BOOKS = {"best": BEST_BOOK, "best-alone": ALONE_BOOK}


def best_play(question: Question) -> BestPlay:
    """Solved, or taken from the cache. Each thread needs its own, and a second one is quickly had."""
    check_that_best_is_defined(question)
    with question.game.locating():
        return BestPlay(question)


class Solver:
    """One policy's solution, as a live table finds its way in it."""

    def __init__(
        self, question: Question, table: Program, policy: str, rivals: Chooser | None = None
    ) -> None:
        self.question, self.policy, self.rivals = question, policy, rivals
        is_alone = policy == "best-alone"
        self.program = compile_program(question.game, ["best"]) if is_alone else table
        self.solution = self._blank()
        memory = self.solution.memory
        self.lens: Keys = alone_at(table, memory) if is_alone else empty_keys(memory.by_wait)
        self._is_shared = False

        seats = zip(question.seats, question.policies, strict=True)
        beginnings = [[seat] for seat, its in seats if its == policy] if is_alone else [question.seats]
        self.start = self._begin([machine_for(self.program, seats) for seats in beginnings])

    def _blank(self) -> Solution:
        return Solution(self.program, self.question.gap, self.rivals)

    def _begin(self, machines: list[Machine]) -> int:
        """Solve from these tables, with what the shelf has if that keeps within the limit."""
        place, lens = shelf.place_of(self.solution), empty_keys(self.solution.memory.by_wait)
        arrays = shelf.fetch(place)
        kept = len(arrays["picks"]) if arrays else 0
        if arrays and kept <= self.question.max_states:
            self.solution.adopt(arrays)
            self._is_shared = True
        try:
            starts = [self._node(machine, lens) for machine in machines]
        except TooManyStates as error:
            if not 0 < kept <= self.question.max_states:
                raise too_large(self.question, self.policy, *error.args) from None
            starts = [self.node(machine, lens) for machine in machines]
        if self.solution.nodes > kept:
            shelf.keep(place, self.solution.arrays())
            self._is_shared = True
        return starts[0]

    def node(self, machine: Machine, lens: Keys | None = None) -> int:
        """The node of a table as it stands. If it is new, it is solved now."""
        try:
            return self._node(machine, lens or self.lens)
        except TooManyStates as error:
            raise too_large(self.question, self.policy, *error.args) from None

    def _node(self, machine: Machine, lens: Keys) -> int:
        if (node := self.solution.find(machine, lens)) is not None:
            return node
        if self._is_shared:
            self.solution.adopt({name: array.copy() for name, array in self.solution.arrays().items()})
            self._is_shared = False
        try:
            return self.solution.extend(machine, lens, self.question.max_states)
        except BaseException:
            self.solution = self._blank()  # the other is half done
            raise

    @property
    def book(self) -> Book:
        return self.solution.book(self.lens)


class Solvers:
    """A `Chooser` for the seats whose policies these solve."""

    def __init__(self, policies: tuple[str, ...], solvers: dict[str, Solver]) -> None:
        self.policies, self.solvers = policies, solvers
        self._book_of = np.array([_BOOKS[p] if p in solvers else NO_BOOK for p in policies], np.int64)
        self._scratch = np.zeros(max((longest_key(s.lens) for s in solvers.values()), default=0), np.uint8)

    @property
    def picker(self) -> Picker:
        best, alone = (self.solvers[name].book if name in self.solvers else no_book() for name in _BOOKS)
        return Picker(self._book_of, best, alone, self._scratch)

    def learn(self, machine: Machine) -> None:
        self.solvers[self.policies[machine.table[0]["mover"]]].node(machine)


class BestPlay(Solvers):
    def __init__(self, question: Question) -> None:
        self.question, self.program, solvers = question, question.program(), {}
        if "best-alone" in question.policies:
            solvers["best-alone"] = Solver(question, self.program, "best-alone")
        if "best" in question.policies:
            solvers["best"] = Solver(
                question, self.program, "best", Solvers(question.policies, dict(solvers))
            )
        super().__init__(question.policies, solvers)
        self._machine = machine_for(self.program, question.seats)

        self.leading = solvers.get("best") or solvers["best-alone"]
        solution, start = self.leading.solution, self.leading.start
        self.gap, (value, unit) = solution.gap_at(start), solution.worth(start)
        self.summary = BestValue(
            policy=self.leading.policy,
            seat=question.policies.index(self.leading.policy) + 1,
            aim=solution.aim.value,
            value=value,
            unit=unit,
            gap=self.gap,
        )

    @property
    def assumption(self) -> str:
        if self.gap < 1e-15:
            return "best play is solved to the last digit"
        return f"best play is solved between bounds that are {self.gap:.1e} apart"

    def graph(self, memory: Memory) -> Graph:
        """What play can reach from the question's start. The solved seats choose within its edges."""
        with self.question.game.locating():
            try:
                with within(self.question.max_states, "Following best play") as spend:
                    graph = CompiledExplorer(memory, (), self).graph([self.question.seats], spend)
            except TooManyStates as error:
                raise too_large_to_follow(*error.args) from None
            check_that_play_goes_on(graph)
        return graph

    # For a table that waits at a choice, with a mover whose policy is solved.

    def pick(self, table: Table) -> int:
        """A position among the open options."""
        solution, node = self._locate(table)
        return int(solution.known.picks[node])

    def values(self, table: Table) -> list[Worth]:
        """Of the open options, in their order."""
        solution, node = self._locate(table)
        return [Worth(value, solution.unit(node)) for value in _options(solution, node).value.tolist()]

    def ranking(self, table: Table) -> list[int]:
        """Positions among the open options, the best first."""
        solution, node = self._locate(table)
        options, picked = _options(solution, node), solution.known.picks[node]
        merit = options.lower + options.upper
        return sorted(range(len(merit)), key=lambda position: (position != picked, -merit[position]))

    def _locate(self, table: Table) -> tuple[Solution, int]:
        fields = FIELDS[: FIELDS.index("cells")]
        self._machine.words[: len(fields)] = [vars(table)[name] for name in fields]
        self._machine.cells[:] = table.cells
        solver = self.solvers[self.policies[table.mover]]
        with self.question.game.locating():
            node = solver.node(self._machine)
        return solver.solution, node


def _options(solution: Solution, node: int) -> Options:
    edges = np.arange(*solution.explorer.edges.first[node : node + 2])
    return solution.options(np.full(len(edges), node), edges)
