"""The slip behind a YAML parser's complaint, which often comes lines after it."""

from __future__ import annotations

import re
from typing import Any

from boardodds.errors import GameError, quote

QUOTING = (
    "Inside {…}, put a space after each colon, and quote text that holds a comma or a bracket, "
    'as in {3: 22} and {move: "max(1, roll)"}.'
)
_PASTED = {
    "```": "Remove the lines with ``` that were pasted round the game.",
    ":\xa0": "A no-break space follows a colon here or just above; type an ordinary space.",
    r"(?m)(^|[,{\[])\s*// ": "If `//` begins a comment here or just above, write `#` instead.",
}
_CLOSERS = {"{": "}", "[": "]"}
_TEXT_OR_COMMENT = re.compile(r"""(?<!\w)"[^"\n]*"|(?<!\w)'[^'\n]*'|(?<!\S)#.*""")


def explain(failure: Exception, text: str, scalar: Any, brackets: list[Any]) -> GameError:
    """`scalar` is the parser's last scalar event, and `brackets` the marks of those that are still open."""
    lines = text.split("\n")
    mark, begun = getattr(failure, "problem_mark", None), getattr(failure, "context_mark", None)
    context = getattr(failure, "context", None) or ""
    problem = str(getattr(failure, "problem", None) or getattr(failure, "reason", None) or failure)
    at = min(mark.line if mark else text.count("\n", 0, getattr(failure, "position", 0)), len(lines) - 1)
    invalid = f"this is not valid YAML ({problem})"
    ran_on = scalar is not None and scalar.start_mark.line < scalar.end_mark.line == at

    nearby = "\n".join(lines[max(at - 1, 0) : at + 1])
    for sign, remedy in _PASTED.items():
        if re.search(sign, nearby):
            return GameError(invalid, remedy, line=at + 1)
    if ran_on and scalar.style in ("'", '"'):
        return _open_quote(scalar.start_mark.line)
    if begun and "quoted scalar" in context and "unexpected" in problem:
        return _open_quote(begun.line)
    for bracket in reversed(brackets):
        if opener := _unclosed(lines, bracket):
            remedy = f"Add the {quote(_CLOSERS[opener])} where the entry ends."
            return GameError(f"the {quote(opener)} is never closed", remedy, line=bracket.line + 1)
    if brackets or "flow" in context:
        return GameError(invalid, f"Check the commas and the brackets. {QUOTING}", line=at + 1)
    if re.match(r" *\t", lines[at]):
        return GameError("the line is indented with a tab", "Indent with spaces, not tabs.", line=at + 1)
    if begun and "simple key" in context:
        return _not_an_entry(lines, begun.line)
    if scalar is not None and not scalar.style:
        before = lines[scalar.start_mark.line][: scalar.start_mark.column] if scalar.value else ":"
        if not before.strip(" -") and (ran_on or "document start" in problem):
            return _not_an_entry(lines, scalar.start_mark.line)
        if ran_on:
            return GameError("the line is indented too far", "Line it up with the key above.", line=at + 1)
    return GameError(invalid, "Line up the keys of a block, and quote text that holds a colon.", line=at + 1)


def _open_quote(line: int) -> GameError:
    return GameError("the quotation mark is never closed", "Close it where the text ends.", line=line + 1)


def _unclosed(lines: list[str], bracket: Any) -> str | None:
    """The bracket, unless it closes before the next key that is no deeper than its own line."""
    first, *below = lines[bracket.line :] or [""]
    entry, depth = [first[bracket.column :]], len(first) - len(first.lstrip())
    for line in below:
        if first.strip()[:1] not in _CLOSERS and re.match(rf" {{0,{depth}}}[A-Za-z_]+:", line):
            break
        entry.append(line)
    bare, opener = _TEXT_OR_COMMENT.sub("", "\n".join(entry)), entry[0][:1]
    return opener if opener in _CLOSERS and bare.count(opener) > bare.count(_CLOSERS[opener]) else None


def _not_an_entry(lines: list[str], line: int) -> GameError:
    typed = re.sub(r"\s#.*", "", lines[min(line, len(lines) - 1)]).strip(" -")
    if typed[:1] in ("'", '"') and typed.count(typed[0]) == 1:
        return _open_quote(line)
    if found := re.match(r"([^\s:]+) *:(\S.*)", typed):
        cause = f"{quote(typed)} has no space after its colon"
    else:
        cause, found = f"{quote(typed)} has no colon", re.match(r"([^\s=]+)[\s=]+(.+)", typed)
    remedy = f"Write {quote(f'{found[1]}: {found[2]}')}." if found else "Write it as `key: value`."
    return GameError(cause, remedy, line=line + 1)
