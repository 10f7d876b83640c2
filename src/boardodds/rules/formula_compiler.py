"""From expression trees to the terms and steps that `machine.formulas` works out."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.game.expressions import Expression, Node
from boardodds.limits import INT64
from boardodds.rules.machine import formulas as op
from boardodds.rules.machine import rules as row
from boardodds.rules.machine.formulas import KINDS
from boardodds.rules.machine.rules import NONE, Rules

_NAMES = {
    "roll": row.SUM * KINDS + op.OF_THROW,
    "doubles": row.DOUBLES * KINDS + op.OF_THROW,
    "min(faces)": row.LOWEST * KINDS + op.OF_THROW,
    "max(faces)": row.HIGHEST * KINDS + op.OF_THROW,
    "square": op.SQUARE,
    "last_move": op.LAST_MOVE,
    "turn_start": op.TURN_START,
    "seat": op.SEAT,
    "round": op.ROUND,
    "progress": op.PROGRESS,
    "target": op.TARGET,
    "captures": op.CAPTURES,
}
_OPERATIONS = {
    "+": op.PLUS,
    "-": op.MINUS,
    "*": op.TIMES,
    "//": op.DIVIDED,
    "%": op.MODULO,
    "==": op.EQUAL,
    "!=": op.UNEQUAL,
    "<": op.LESS,
    "<=": op.AT_MOST,
    "min": op.LOWER,
    "max": op.HIGHER,
    "min_rival": op.LOWER,
    "max_rival": op.HIGHER,
}
_MIRRORED = {">": op.LESS, ">=": op.AT_MOST}
_DENSE_SPAN = 1024  # a list within this span is looked up, and a wider one searched


class FormulaCompiler:
    """Each tree's value goes to a numbered result. The results above that one are free for its parts."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        rules.numbers, rules.first_step = [], [0]
        rules.operation, rules.left, rules.right, rules.into = [], [], [], []
        self.expression_of_step: list[Expression] = []
        self.results = 1
        self._lists: dict[tuple[int, ...], int] = {}

    def term(self, expression: Expression | None) -> int:
        if expression is None:
            return NONE
        if (term := self._leaf(expression.tree)) is not None:
            return term
        rules = self.rules
        self._compute(expression.tree, 0)
        self.expression_of_step += [expression] * (len(rules.operation) - rules.first_step[-1])
        rules.first_step.append(len(rules.operation))
        if rules.first_step[-1] - rules.first_step[-2] == 1:
            return rules.first_step[-2] * KINDS + op.ONE_STEP
        return (len(rules.first_step) - 2) * KINDS + op.FORMULA

    def constant(self, value: int) -> int:
        if abs(value) < INT64 // KINDS:
            return value * KINDS + op.NUMBER
        return self.stored((value,)) * KINDS + op.LARGE_NUMBER

    def stored(self, numbers: tuple[int, ...]) -> int:
        """Where these stand in `rules.numbers`."""
        if numbers not in self._lists:
            self._lists[numbers] = len(self.rules.numbers)
            self.rules.numbers += numbers
        return self._lists[numbers]

    def _leaf(self, node: Node) -> int | None:
        rules = self.rules
        if node.kind == "number":
            return self.constant(node.value)
        if node.kind == "players":
            return self.constant(rules.players)
        if node.kind != "counter":
            return _NAMES.get(node.kind)
        if rules.seat_stride[node.value] and not rules.square_stride[node.value]:
            return rules.counter_cell[node.value] * KINDS + op.OWN_COUNTER
        return node.value * KINDS + op.COUNTER

    def _operand(self, node: Node, spare: int) -> int:
        if (term := self._leaf(node)) is not None:
            return term
        self._compute(node, spare)
        return _result(spare)

    def _step(self, operation: int, left: int, right: int, into: int) -> None:
        rules = self.rules
        rules.operation.append(operation)
        rules.left.append(left)
        rules.right.append(right)
        rules.into.append(into)
        self.results = max(self.results, into + 1)

    def _skip(self, operation: int, term: int) -> int:
        """A step that skips ahead, to wherever it is later made to `_land`."""
        self._step(operation, term, term, 0)
        return len(self.rules.operation) - 1

    def _land(self, skips: Sequence[int]) -> None:
        for skip in skips:
            self.rules.into[skip] = len(self.rules.operation)

    def _compute(self, node: Node, into: int) -> None:
        zero, operands = self.constant(0), node.operands
        if (term := self._leaf(node)) is not None:
            self._step(op.COPY, term, zero, into)
            return
        match node.kind:
            case "not":
                self._step(op.EQUAL, self._operand(operands[0], into), zero, into)
            case "abs":
                value = self._operand(operands[0], into)
                self._step(op.MINUS, zero, value, into + 1)
                self._step(op.HIGHER, value, _result(into + 1), into)
            case "faces":
                self._step(op.FACE, self._operand(operands[0], into), zero, into)
            case "item":
                listed = self.constant(self.stored((0, len(node.items) - 1, *node.items)))
                self._step(op.ITEM, self._operand(operands[0], into), listed, into)
            case "at":
                self._among_numbers(op.SQUARE, node.items, into)
            case "and" | "or":
                self._until_settled(operands, op.SKIP_UNLESS if node.kind == "and" else op.SKIP_IF, into)
            case "if":
                self._either(operands[0], operands[1], operands[2], into)
            case "compare":
                self._compare(node, into)
            case "max_rival" | "min_rival":
                self._over_rivals(node, into)
            case _:
                so_far = self._operand(operands[0], into)
                if len(operands) == 1:
                    self._step(op.COPY, so_far, zero, into)
                for operand in operands[1:]:
                    self._step(_OPERATIONS[node.kind], so_far, self._operand(operand, into + 1), into)
                    so_far = _result(into)

    def _until_settled(self, tests: Sequence[Node], skip: int, into: int) -> None:
        skips = []
        for test in tests[:-1]:
            self._compute(test, into)
            skips.append(self._skip(skip, _result(into)))
        self._compute(tests[-1], into)
        self._land(skips)

    def _either(self, test: Node, yes: Node, no: Node, into: int) -> None:
        to_no = self._skip(op.SKIP_UNLESS, self._operand(test, into))
        self._compute(yes, into)
        to_end = self._skip(op.SKIP_UNLESS, self.constant(0))
        self._land([to_no])
        self._compute(no, into)
        self._land([to_end])

    def _compare(self, node: Node, into: int) -> None:
        left, skips = self._operand(node.operands[0], into + 1), []
        for n, (comparison, operand) in enumerate(zip(node.comparisons, node.operands[1:], strict=True)):
            if n:
                skips.append(self._skip(op.SKIP_UNLESS, _result(into)))
            if operand.kind == "list":
                self._among(left, operand.operands, into, spare=into + n + 2)
                if comparison == "not in":
                    self._step(op.EQUAL, _result(into), self.constant(0), into)
                break
            right = self._operand(operand, into + n + 2)
            if comparison in _MIRRORED:
                self._step(_MIRRORED[comparison], right, left, into)
            else:
                self._step(_OPERATIONS[comparison], left, right, into)
            left = right
        self._land(skips)

    def _among(self, value: int, items: Sequence[Node], into: int, spare: int) -> None:
        if all(item.kind == "number" for item in items):
            self._among_numbers(value, sorted({item.value for item in items}), into)
            return
        skips = []
        for item in items:
            self._step(op.EQUAL, value, self._operand(item, spare), into)
            skips.append(self._skip(op.SKIP_IF, _result(into)))
        self._land(skips)

    def _among_numbers(self, value: int, numbers: Sequence[int], into: int) -> None:
        if numbers and numbers[-1] - numbers[0] < _DENSE_SPAN and max(map(abs, numbers)) < INT64:
            lowest, highest, members = numbers[0] - 1, numbers[-1] + 1, set(numbers)
            answers = (int(number in members) for number in range(lowest, highest + 1))
            self._step(op.ITEM, value, self.constant(self.stored((lowest, highest, *answers))), into)
        else:
            self._step(op.AMONG, value, self.constant(self.stored((len(numbers), *numbers))), into)

    def _over_rivals(self, node: Node, into: int) -> None:
        """With no rival playing, it is the mover's own."""
        zero, found, (reading,) = self.constant(0), into + 1, node.operands
        self._step(op.COPY, self.constant(-INT64 if node.kind == "max_rival" else INT64), zero, into)
        self._step(op.COPY, zero, zero, found)
        for seats_on in range(1, self.rules.players):
            absent = self._skip(op.AS_RIVAL, self.constant(seats_on))
            self._step(_OPERATIONS[node.kind], _result(into), self._operand(reading, into + 2), into)
            self._step(op.COPY, self.constant(1), zero, found)
            self._step(op.AS_SELF, zero, zero, 0)
            self._land([absent])
        done = self._skip(op.SKIP_IF, _result(found))
        self._compute(reading, into)
        self._land([done])


def _result(number: int) -> int:
    return number * KINDS + op.RESULT
