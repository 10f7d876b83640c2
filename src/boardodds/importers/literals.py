"""The literal values in JSON, YAML or pasted code, each with its line. Nothing is run.

One small parser serves JSON, Python and JavaScript, since none of their own parsers both takes the others'
spelling and keeps the lines and the repeated keys that a refusal needs.
"""

from __future__ import annotations

import json
import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ruamel.yaml import YAML, nodes
from ruamel.yaml.error import YAMLError

from boardodds import limits
from boardodds.errors import GameError, LimitError, quote
from boardodds.game import document
from boardodds.importers import words

_TOKEN = re.compile(
    r"""(?P<skip>\s+|\#.*|//.*|/\*[\s\S]*?(?:\*/|\Z)|\"{3}[\s\S]*?(?:\"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z))
    |(?P<text>"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')
    |(?P<number>-?\d[\w.]*(?:(?<=[eE])\+\d+)?)|(?P<name>[^\W\d]\w*)|(?P<mark>=>|->|[=!<>]=|\\?.)""",
    re.VERBOSE,
)
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_WORDS = {"null", "None", "undefined", "nil", "NaN", "true", "false", "True", "False"}
_WRAPPERS = {"Map", "dict", "OrderedDict", "freeze", "array", "list", "tuple"}
_ADDERS = {"put", "set", "add", "append", "push", "update", "extend"}


@dataclass
class Value:
    """A scalar as its text, a list or a mapping."""

    line: int
    text: str = ""
    items: list[Value] | None = None
    entries: list[tuple[Value, Value]] | None = None

    @property
    def is_scalar(self) -> bool:
        return self.items is None and self.entries is None


@dataclass
class Program:
    values: list[tuple[Value, Value]] = field(default_factory=list)  # each with its name, which may be empty
    faults: list[tuple[str, GameError]] = field(default_factory=list)  # values that are not literals


class _Token(NamedTuple):
    kind: str
    text: str
    line: int


def yaml_program(text: str) -> Program:
    document.parse(text, "")  # for its limits and its messages

    def value(node: Any) -> Value:
        line = node.start_mark.line + 1
        if isinstance(node, nodes.MappingNode):
            return Value(line, entries=[(value(key), value(item)) for key, item in node.value])
        if isinstance(node, nodes.SequenceNode):
            return Value(line, items=[value(item) for item in node.value])
        return Value(line, node.value)

    try:
        root = YAML(typ="safe", pure=True).compose(text)
    except YAMLError:
        raise GameError("this is not valid YAML", "Check its indents.", line=1) from None
    return Program([(Value(1), value(root))] if root else [])


def code_program(text: str) -> Program:
    return _Parser(text).program()


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens, self.at, line = [], 0, 1
        for found in _TOKEN.finditer(text):
            if found.lastgroup != "skip":
                self.tokens.append(_Token(str(found.lastgroup), found[0], line))
            line += found[0].count("\n")
        self.end = _Token("end", "", self.tokens[-1].line if self.tokens else 1)

    def peek(self, ahead: int = 0) -> _Token:
        return self.tokens[self.at + ahead] if 0 <= self.at + ahead < len(self.tokens) else self.end

    def take(self, *texts: str) -> bool:
        self.at += (found := self.peek().text in texts)
        return found

    def program(self) -> Program:
        program, name = Program(), Value(1)
        while (token := self.peek()) is not self.end:
            before, after = self.peek(-1), self.peek(1)
            if token.kind in ("name", "text") and (label := self.label()):
                name = label
                if self.peek().kind in ("number", "text") and self.peek(1).text not in ("=", ":"):
                    self.scalar_statement(program, name)
                elif self.peek().text in _CLOSERS or self.begins_call():
                    self.statement(program, name)
            elif token.kind == "name" and words.names_jumps(token.text) and self.addition(program):
                continue
            elif token.text in _CLOSERS and self.stands_alone(before, token):
                self.statement(program, name if before.text in (",", "]", ")") else Value(token.line))
            elif token.kind == "number" and after.text in (":", "->", "=>") and self.peek(2).kind == "number":
                remedy = "Check the brackets round it."
                raise GameError(
                    f"the jump from {token.text} stands outside any list", remedy, line=token.line
                )
            else:
                self.at += 1
        return program

    def stands_alone(self, before: _Token, token: _Token) -> bool:
        """Whether a bracket opens a value, and not a call, an index or a block."""
        if before.line < token.line or before is self.end:
            return token.text != "{" or before.text != ")"
        return before.text in ("return", "default") or (before.text == "," and self.peek(-2).text in "])}")

    def label(self) -> Value | None:
        """Step over `name =`, `name: Type =`, `name:` or a heading alone on its line."""
        token, after = self.peek(), self.peek(1)
        if after.text == ":":
            ahead = 2
            while ahead < 30 and self.peek(ahead).line == token.line and self.peek(ahead).kind != "number":
                if self.peek(ahead).text == "=":
                    self.at += ahead - 1
                    break
                ahead += 1
        elif after.line > token.line and words.kinds_in(token.text) and after.text in _CLOSERS:
            self.at -= 1
        elif after.text != "=":
            return None
        self.at += 2
        return self.scalar(token)

    def scalar_statement(self, program: Program, name: Value) -> None:
        token, after = self.peek(), self.peek(1)
        if after.line > token.line or after.text in (";", ",", ""):
            program.values.append((name, self.scalar(token)))
            self.at += 1
        elif words.kinds_in(name.text) and token.kind == "number":
            program.faults.append((name.text, self.fault(after)))

    def statement(self, program: Program, name: Value) -> None:
        begun = self.at
        try:
            value = self.value(0)
            if self.peek().text == "*" and value.items and len(value.items) == 1:
                return  # [0] * 101, to be filled in later
            if self.peek().text in ("*", "+", "|"):
                raise self.fault(self.peek())
            program.values.append((name, value))
        except GameError as error:
            self.at, depth, numbers = begun, 0, 0
            while self.peek() is not self.end:
                token = self.peek()
                depth += (token.text in _CLOSERS) - (token.text in _CLOSERS.values())
                numbers += token.kind == "number" or words.whole(token.text[1:-1]) is not None
                self.at += 1
                if depth <= 0 and token.text in _CLOSERS.values():
                    break
            if numbers > 1 or (numbers and words.kinds_in(name.text)):
                program.faults.append((name.text, error))

    def addition(self, program: Program) -> bool:
        """Read `snakes[27] = 1` or `snakes.put(27, 1)`."""
        name, following = self.scalar(self.peek()), [self.peek(n) for n in range(1, 7)]
        shape = [token.kind if token.kind == "number" else token.text for token in following]
        if shape[:4] == ["[", "number", "]", "="]:
            if shape[4] != "number" or shape[5] in ("+", "*", "-", "/", "number"):
                raise self.fault(following[4 + (shape[4] == "number")])
            pair = [self.scalar(following[1]), self.scalar(following[4])]
            program.values.append((name, Value(name.line, items=pair)))
            self.at += 6
            return True
        if shape[0] == "." and shape[1] in _ADDERS and shape[2] == "(":
            self.at += 3
            self.statement(program, name)
            return True
        return False

    def begins_call(self) -> bool:
        ahead = int(self.peek().text == "new")
        while self.peek(ahead).kind == "name" and self.peek(ahead + 1).text == "." and ahead < 10:
            ahead += 2
        callee = self.peek(ahead).text
        return self.peek(ahead + 1).text == "(" and (callee in _WRAPPERS or words.names_jumps(callee))

    def value(self, depth: int) -> Value:
        token = self.peek()
        if depth > limits.NESTING:
            raise LimitError(f"nesting is over {limits.NESTING} deep", "Flatten it.", line=token.line)
        if token.kind == "name" and self.begins_call():
            while self.peek().text != "(":
                self.at += 1
            callee, arguments = self.scalar(self.peek(-1)), self.value(depth + 1)
            if words.kind_of(callee.text) and arguments.items:
                arguments.items.insert(0, callee)
            elif words.kind_of(callee.text) and arguments.entries:
                arguments.entries.append((Value(token.line, "type"), callee))
            return arguments
        self.at += 1
        if token.text in _CLOSERS:
            return self.container(token, depth)
        if token.kind in ("number", "text") or token.text in _WORDS:
            return self.scalar(token)
        raise self.fault(token)

    def container(self, opener: _Token, depth: int) -> Value:
        items, entries = [], []
        while not self.take(_CLOSERS[opener.text]):
            if self.peek() is self.end:
                raise GameError(f"the {quote(opener.text)} is never closed", "Close it.", line=opener.line)
            if self.peek().kind in ("name", "number", "text") and self.peek(1).text in (":", "=", "=>", "->"):
                key = self.scalar(self.peek())
                self.at += 2
                entries.append((key, self.value(depth + 1)))
            else:
                items.append(self.value(depth + 1))
            if items and entries:
                raise self.fault(self.peek(-1))
            if not (self.take(",", ";") or self.peek().text in (_CLOSERS[opener.text], "")):
                raise self.fault(self.peek())
        if opener.text == "(" and len(items) == 1 and not items[0].is_scalar:
            return items[0]
        return Value(opener.line, entries=entries) if entries else Value(opener.line, items=items)

    def scalar(self, token: _Token) -> Value:
        text = token.text[1:-1] if token.kind == "text" else token.text
        with suppress(ValueError):
            text = document.plain(json.loads(f'"{text}"')) if "\\" in text else text
        if token.kind == "number" and re.fullmatch(r"\d+\.0+", text):
            text = text.partition(".")[0]  # in code, 1.000 is one
        return Value(token.line, " ".join(text.split()))

    def fault(self, token: _Token) -> GameError:
        what = quote(token.text) if token.text else "the end of the file"
        remedy = "Code is read, never run: write plain numbers, with a comma after each entry."
        return GameError(f"{what} is not expected in a list of jumps", remedy, line=token.line)
