"""JSON, YAML or a program in any common language, as a tree of named values. Nothing is run."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Any

from pygments import lexers
from pygments.token import Comment, String
from ruamel.yaml import nodes

from boardodds import limits
from boardodds.errors import GameError, LimitError, quote
from boardodds.game import document
from boardodds.importers import words
from boardodds.importers.draft import Cell

_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_SUFFIX = re.compile(r"(?<=\d)(\.0+|[LlUu]+|_?[iu](8|16|32|64|size))$")  # in code, 1.000 is one
# Lexers differ on where a sign, a suffix or an arrow ends, so what lies between strings is cut alike.
_PIECE = re.compile(
    r"""(?<=\w)<[\w ,:<>\[\]?]*>  # a type's parameters, which are dropped
    | (?P<number>(?:(?<![\w)\]])[-+])?\d[\w.]*(?:(?<=[eE])\+\d+)?) | (?P<name>[^\W\d]\w*)
    | (?P<mark>=>|->|<-|::|//|--|\.\.\.|[-+*/:=!<>]=|\S)""",
    re.VERBOSE,
)


@dataclass
class Value(Cell):
    form: str = "text"  # text, number, name, mark, an opening bracket, or code that is no literal
    end: int = -1
    parts: list["Value"] = field(default_factory=list)
    key: "Value | None" = None
    callee: str = ""  # what stands before its bracket
    numbers: list[Cell] = field(default_factory=list)  # all in its statement, whether in `parts` or not

    @property
    def name(self) -> str:
        return self.key.text if self.key else self.callee

    @property
    def is_scalar(self) -> bool:
        return self.form in ("text", "number", "name")


def parse_yaml(text: str) -> list[Value]:
    def value(node: Any) -> Value:
        made = Value("[…]", node.start_mark.line + 1, node.start_mark.index, "[")
        if isinstance(node, nodes.ScalarNode):
            return _scalar(replace(made, text=node.value, form="text"))
        if isinstance(node, nodes.MappingNode):
            made.parts = [replace(value(item), key=value(key)) for key, item in node.value]
        else:
            made.parts = [value(item) for item in node.value]
        made.numbers = [n for part in made.parts for n in (*(part.key or part).numbers, *part.numbers)]
        return made

    return [value(root)] if (root := document.nodes(text)) else []


def parse_code(text: str, name: str) -> list[Value]:
    """The lexer is the one that fits best, since pasted code has no telling name."""
    text = text if '"' in text else re.sub("[“”]", '"', text)
    text = re.sub(r"(?m)^#define +(\w+) ", r"\1 = ", text) + "\n"
    languages = [lexers.find_lexer_class_by_name(one) for one in ("javascript", "python", "octave", "lua")]
    named = languages[2] if name.endswith(".m") else lexers.find_lexer_class_for_filename(name)
    if named and not name.lower().endswith((".txt", ".md", ".csv", ".json", ".pl")):
        languages.insert(0, named)
    language = min(languages, key=lambda language: _misfits(list(_tokens(text[:20_000], language()))))
    return _bracket(text, _tokens(text, language()), Value("", 1, 0), 0).parts


def _tokens(text: str, lexer: Any) -> Iterator[Value]:
    start, line = 0, 1
    lexed = lexer.get_tokens_unprocessed(text)
    for (is_remark, is_text), run in groupby(lexed, lambda token: (token[1] in Comment, token[1] in String)):
        piece = "".join(token[2] for token in run)
        if is_text:
            inner = piece.strip("\"'`")
            with suppress(ValueError):
                inner = document.plain(json.loads(f'"{inner}"'))
            yield _scalar(Value(inner.strip(), line, start, "text", start + len(piece)))
        for n, row in enumerate(piece.split("\n")):
            line += n > 0
            for found in () if is_remark or is_text else _PIECE.finditer(words.tidy(row)):
                if form := found.lastgroup:
                    typed = _SUFFIX.sub("", found[0]) if form == "number" else found[0]
                    yield _scalar(Value(typed, line, start + found.start(), form, start + found.end()))
            start += len(row) + 1
        start -= 1


def _scalar(value: Value) -> Value:
    if value.form != "name" and words.has_digit(value.text):
        value.numbers = [Cell(value.text, value.line, value.start)]
    return value


def _misfits(tokens: list[Value]) -> int:
    """Signs that a lexer has missed the language's remarks or strings."""
    marks = [token.text for token in tokens if token.form == "mark"]
    leading = [next(row).text for _, row in groupby(tokens, lambda token: token.line)]
    unclosed = sum(abs(marks.count(opener) - marks.count(closer)) for opener, closer in _CLOSERS.items())
    return unclosed + sum(map(marks.count, "#\"'")) + sum(map(leading.count, ("//", "--", "/", "%")))


def _bracket(text: str, tokens: Iterator[Value], opener: Value, depth: int) -> Value:
    """All up to the closing bracket, as a value with a part for each entry or statement."""
    if depth > limits.NESTING:
        raise LimitError(f"nesting is over {limits.NESTING} deep", "Flatten it.", line=opener.line)
    made, marks = replace(opener, form=opener.text, parts=[], numbers=[], end=len(text)), set()
    entries: list[list[Value]] = [[]]
    for token in tokens:
        mark = token.text if token.form == "mark" else ""
        if mark == _CLOSERS.get(opener.text):
            made.end = token.end
            break
        token = _bracket(text, tokens, token, depth + 1) if mark in _CLOSERS else token
        made.numbers += token.numbers
        if mark == "," and not entries[-1]:  # a gap keeps its place in an array
            entries[-1].append(Value("", token.line, token.start))
        if mark in (",", ";") or (entries[-1] and _ends_statement(text, entries[-1][-1], token)):
            entries.append([])
            marks.add(mark)
        if mark not in (",", ";"):
            entries[-1].append(token)
    else:
        if depth and ";" not in marks:
            raise GameError(f"the {quote(opener.text)} is never closed", "Close it.", line=opener.line)
    made.text, made.parts = text[made.start : made.end], [_entry(text, entry) for entry in entries if entry]
    if made.form == "{" and (";" in marks or ([(p.form, p.text[:1]) for p in made.parts] == [("code", "{")])):
        made.form = "code"
    elif made.form == "[" and "," in marks and ";" in marks and all(p.form == "number" for p in made.parts):
        rows = groupby(made.parts, lambda part: text.rfind(";", made.start, part.start))
        made.parts = [_value(text, list(row)) for _, row in rows]
    return made


def _ends_statement(text: str, last: Value, token: Value) -> bool:
    if "\n" not in text[last.end : token.start] or (token.form == "mark" and token.text in ".+|="):
        return False
    if last.form == "mark":
        return (last.text == ":" and token.form == "name") or last.text in ")]}"
    is_heading = token.form in _CLOSERS and last.form == "name" and words.kinds_in(last.text)
    return not (is_heading or (token.form == "{" and last.form in ("name", "(")))


def _entry(text: str, tokens: list[Value]) -> Value:
    """A value, with the key or the variable that it is given to."""
    signs = [token.text if token.form in ("mark", "name") else "" for token in tokens]
    split = next((signs.index(s, 1) for s in ("=", "<-", ":=", "=>", "->", ":", "to") if s in signs[1:-1]), 0)
    if split == 0:
        return _value(text, tokens)
    target = tokens[: signs.index(":") if ":" in signs[1:split] else split]  # without its type
    value = _value(text, tokens[split + 1 :])
    names = [token for token in target if token.form in ("name", "text")]
    if len(names) == 2 and signs[split] == "<-":  # in R, a dot is part of a name
        names = [_value(text, target)]
    indexes = [token.parts[0] for token in target if token.form in "[(" and token.numbers]
    numbers = [number for token in tokens for number in token.numbers]
    if names and len(indexes) == 1 and value.form not in _CLOSERS:  # board[3] = 22
        value = replace(value, form="index", parts=[replace(value, key=indexes[0])])
    key = names[-1] if names else indexes[0] if len(indexes) == len(target) == 1 else _value(text, target)
    return replace(value, key=key, numbers=numbers)


def _value(text: str, tokens: list[Value]) -> Value:
    tokens = [token for token in tokens if token.text not in words.IDLE_CODE] or tokens
    *before, last = tokens
    if not before:
        return last
    start, numbers = tokens[0].start, [number for token in tokens for number in token.numbers]
    made = Value(text[start : last.end], tokens[0].line, start, "code", last.end, numbers=numbers)
    if all(token.form == "number" for token in tokens):
        return replace(made, form="row", parts=tokens)
    callee = text[start : before[-1].end]
    is_typed = all(token.form in ("name", "[") or token.text in ".::!&@%$" for token in before)
    gathers = last.form in ("{", "[") or (last.form == "(" and words.makes_lists(callee))
    if is_typed and gathers and len(before[0].numbers) < 2:
        inner = last.parts[0] if last.form == "(" and len(last.parts) == 1 else last
        inner = last if inner.is_scalar or inner.key or inner.form == "code" else inner
        return replace(made, form=inner.form, parts=inner.parts, callee=f"{callee} {inner.callee}".strip())
    for token in tokens:  # the blocks and the named arguments of a statement may hold the board
        if token.form in ("{", "code"):
            made.parts.append(replace(token, callee=" ".join(t.text for t in tokens if t.form == "name")))
        elif token.form == "(":
            made.parts += [part for part in token.parts if part.name or part.form in ("{", "code")]
    return made
