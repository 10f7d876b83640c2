"""The small integer language of game files, read into trees. Python's parser reads it; nothing is run."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from boardodds import limits
from boardodds.errors import GameError, KeyPath, LimitError, quote, suggest

THROW_NAMES = frozenset({"roll", "doubles", "faces", "min(faces)", "max(faces)"})
RESERVED = ("roll", "faces", "doubles", "square", "at", "last_move", "turn_start")
# A counter or a parameter may take any of these names that is not reserved, and then hides it.
_NAMES = ("roll", "doubles", "square", "last_move", "turn_start", "seat", "players", "round", "progress")
_NAMES_FOR_A_PIECE = ("target", "captures")
_CONDITIONS = ("doubles", "captures")
_OPERATORS: dict[type, str] = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.FloorDiv: "//", ast.Mod: "%"}
_COMPARISONS: dict[type, str] = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
}
_LANGUAGE = "Use + - * // %, comparisons, in [..], and, or, not, x if c else y, min, max, abs and at('tag')."
_CALLS = "The calls are min(a, b), max(a, b), abs(a), at('tag'), max_rival(a) and min_rival(a)."


@dataclass(frozen=True, slots=True)
class Node:
    """An operator or function with its operands, or a leaf: "number", "counter" or a name such as "roll"."""

    kind: str
    operands: tuple[Node, ...] = ()
    value: int = 0  # a number, or a counter's number
    items: tuple[int, ...] = ()  # of "at", the tag's squares; of "item", the parameter's list
    comparisons: tuple[str, ...] = ()  # of "compare": one between each two operands
    is_condition: bool = False


@dataclass(frozen=True, eq=False, slots=True)
class Expression:
    tree: Node
    text: str
    path: KeyPath
    names: frozenset[str]  # the built-in names that it reads; `at` reads `square`
    counters: frozenset[int]
    params: frozenset[str]
    dice: frozenset[int | None]  # the n of each faces[n]; None where n is computed
    names_of_rivals: frozenset[str] | None  # those read within max_rival and min_rival, if it has either

    @property
    def sees_the_table(self) -> bool:
        return self.names_of_rivals is not None or not self.names.isdisjoint(("seat", "players"))

    def fault(self, cause: str, remedy: str) -> GameError:
        return _fault(self.text, self.path, cause, remedy)


@dataclass(frozen=True)
class Vocabulary:
    """What a game's expressions may name."""

    counters: Sequence[str]
    counters_by_square: frozenset[str]
    params: Mapping[str, int | list[int]]
    tags: Mapping[str, tuple[int, ...]]

    def number(self, source: int | str, path: KeyPath) -> Expression:
        expression = self.anything(source, path)
        if expression.tree.is_condition:
            remedy = "Write `1 if CONDITION else 0` to make it one."
            raise expression.fault("is true-or-false, not a number", remedy)
        return expression

    def condition(self, source: bool | str, path: KeyPath) -> Expression:
        parser = _Parser(source, self, path, _NAMES)
        return parser.expression(parser.condition(parser.syntax()))

    def anything(self, source: int | str, path: KeyPath, for_a_piece: bool = False) -> Expression:
        """A number, or a condition that counts 1 if true."""
        parser = _Parser(source, self, path, _NAMES + _NAMES_FOR_A_PIECE if for_a_piece else _NAMES)
        return parser.expression(parser.read(parser.syntax()))


def _fault(text: str, path: KeyPath, cause: str, remedy: str) -> GameError:
    return GameError(f"{quote(text)} {cause}", remedy, path=path)


class _Parser:
    def __init__(self, source: int | str, words: Vocabulary, path: KeyPath, known: Sequence[str]) -> None:
        self.text = str(source).strip().replace("\n", " ")
        self.words, self.path, self.known = words, path, known
        self.depth = 0
        self.names: set[str] = set()
        self.counters: set[int] = set()
        self.params: set[str] = set()
        self.dice: set[int | None] = set()
        self.names_of_rivals: frozenset[str] | None = None
        self.reading_a_rival = False

    def expression(self, tree: Node) -> Expression:
        names, counters = frozenset(self.names), frozenset(self.counters)
        params, dice = frozenset(self.params), frozenset(self.dice)
        return Expression(tree, self.text, self.path, names, counters, params, dice, self.names_of_rivals)

    def fail(self, cause: str, remedy: str = _LANGUAGE) -> NoReturn:
        raise _fault(self.text, self.path, cause, remedy) from None

    def syntax(self) -> ast.expr:
        if len(self.text) > limits.EXPRESSION_CHARACTERS:
            cause = f"the expression is over {limits.EXPRESSION_CHARACTERS:,} characters long"
            raise LimitError(cause, "Shorten it; a tag can stand for many squares.", path=self.path)
        try:
            with warnings.catch_warnings(action="ignore"):
                return ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            self.fail("is not an expression", "Compare with ==, and check brackets and quotes. " + _LANGUAGE)

    def condition(self, syntax: ast.expr) -> Node:
        node = self.read(syntax)
        if not node.is_condition:
            self.fail(
                f"uses {quote(ast.unparse(syntax))} where true-or-false is needed",
                "Write a comparison, such as `roll == 6` or `roll in [1, 6]`.",
            )
        return node

    def read(self, syntax: ast.expr) -> Node:
        self.depth += 1
        if self.depth > limits.NESTING:
            self.fail(f"is nested over {limits.NESTING} deep", "Simplify it.")
        node = self.node(syntax)
        self.depth -= 1
        return node

    def node(self, syntax: ast.expr) -> Node:
        match syntax:
            case ast.Constant(value=int(value)):
                if abs(value) > limits.INT64:
                    self.fail("gives a value past 64 bits", "Use smaller numbers.")
                return Node("number", value=int(value), is_condition=isinstance(value, bool))
            case ast.Name(id=name):
                return self.name(name)
            case ast.UnaryOp(op=ast.Not(), operand=operand):
                return Node("not", (self.condition(operand),), is_condition=True)
            case ast.UnaryOp(op=ast.USub(), operand=operand):
                number = self.read(operand)
                if number.kind == "number":
                    return Node("number", value=-number.value)
                return Node("-", (Node("number"), number))
            case ast.UnaryOp(op=ast.UAdd(), operand=operand):
                return Node("+", (Node("number"), self.read(operand)))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return Node(_OPERATORS[type(op)], (self.read(left), self.read(right)))
            case ast.BinOp(op=ast.Div()):
                self.fail("uses /", "Use // to divide and round down.")
            case ast.BinOp(op=ast.Pow()):
                remedy = "Multiply instead, as in `roll * roll`."
                self.fail("uses `**`, which expressions do not have", remedy)
            case ast.BoolOp(op=op, values=values):
                tests = tuple(self.condition(value) for value in values)
                return Node("and" if isinstance(op, ast.And) else "or", tests, is_condition=True)
            case ast.Compare() if all(type(op) in _COMPARISONS for op in syntax.ops):
                return self.comparison(syntax)
            case ast.IfExp(test=when, body=body, orelse=orelse):
                test, yes, no = self.condition(when), self.read(body), self.read(orelse)
                return Node("if", (test, yes, no), is_condition=yes.is_condition and no.is_condition)
            case ast.Subscript(value=ast.Name(id="faces"), slice=index):
                return self.face(index)
            case ast.Subscript(value=ast.Name(id=name), slice=index) if name in self.words.params:
                return self.item(name, index)
            case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]):
                return self.call(name, arguments)
        self.fail(f"uses {quote(ast.unparse(syntax))}, which expressions do not have")

    def name(self, name: str) -> Node:
        words = self.words
        if name in words.counters:
            self.counters.add(number := words.counters.index(name))
            if name in words.counters_by_square:
                self.names.add("square")
            return Node("counter", value=number)
        if name in words.params:
            if isinstance(value := words.params[name], list):
                self.fail(f"uses the list {quote(name)} as a number", f"Pick one, as in {name}[0].")
            self.params.add(name)
            return Node("number", value=value)
        if name in self.known:
            self.names.add(name)
            return Node(name, is_condition=name in _CONDITIONS)
        if name.lower() in ("true", "false", "yes", "no"):
            return Node("number", value=int(name.lower() in ("true", "yes")), is_condition=True)
        if name == "faces":
            self.fail("uses `faces` alone", "Write faces[0], min(faces) or max(faces).")
        if name in _NAMES_FOR_A_PIECE:
            self.fail(f"reads {quote(name)}, which only a policy's `piece` can", "Use another name.")
        known = [*self.known, *words.counters, *words.params]
        self.fail(f"names the unknown {quote(name)}", suggest(name, known))

    def comparison(self, syntax: ast.Compare) -> Node:
        operands = [self.read(syntax.left)]
        for op, right in zip(syntax.ops, syntax.comparators, strict=True):
            if not isinstance(op, ast.In | ast.NotIn):
                operands.append(self.read(right))
            elif right is syntax.comparators[-1]:
                operands.append(Node("list", self.items(right)))
            else:
                self.fail("compares a list", "End the comparison with `in [..]`.")
        comparisons = tuple(_COMPARISONS[type(op)] for op in syntax.ops)
        return Node("compare", tuple(operands), comparisons=comparisons, is_condition=True)

    def items(self, syntax: ast.expr) -> tuple[Node, ...]:
        if isinstance(syntax, ast.Name) and isinstance(listed := self.words.params.get(syntax.id), list):
            self.params.add(syntax.id)
            return tuple(Node("number", value=value) for value in listed)
        if not isinstance(syntax, ast.List | ast.Tuple):
            self.fail("needs a list after `in`", "Write it as in `roll in [1, 6]`.")
        return tuple(self.read(item) for item in syntax.elts)

    def face(self, syntax: ast.expr) -> Node:
        index = self.read(syntax)
        self.names.add("faces")
        self.dice.add(index.value if isinstance(syntax, ast.Constant) else None)
        return Node("faces", (index,))

    def item(self, name: str, index: ast.expr) -> Node:
        if not isinstance(listed := self.words.params[name], list):
            self.fail(f"picks from {quote(name)}, which is one number", "Leave out the brackets.")
        self.params.add(name)
        return Node("item", (self.read(index),), items=tuple(listed))

    def call(self, name: str, arguments: list[ast.expr]) -> Node:
        match name, arguments:
            case "at", [ast.Constant(value=str(tag))]:
                if tag not in self.words.tags:
                    self.fail(f"names the unknown tag {quote(tag)}", suggest(tag, self.words.tags))
                self.names.add("square")
                return Node("at", items=self.words.tags[tag], is_condition=True)
            case "abs", [argument]:
                return Node("abs", (self.read(argument),))
            case "min" | "max", [ast.Name(id="faces")]:
                self.names.add(f"{name}(faces)")
                return Node(f"{name}(faces)")
            case "min" | "max", [_, _, *_]:
                return Node(name, self.items(ast.List(arguments)))
            case "min" | "max", [ast.List(elts=[_, *_]) as listed]:
                return Node(name, self.items(listed))
            case "max_rival" | "min_rival", [argument]:
                return Node(name, (self.of_rivals(argument),))
        self.fail(f"calls {quote(name)} wrongly", _CALLS)

    def of_rivals(self, syntax: ast.expr) -> Node:
        if self.reading_a_rival:
            self.fail("has one max_rival or min_rival within another", "Take the inner one out.")
        outer, self.names, self.reading_a_rival = self.names, set(), True
        node = self.read(syntax)
        self.names_of_rivals = (self.names_of_rivals or frozenset()) | self.names
        self.names, self.reading_a_rival = outer | self.names, False
        return node
