"""Jumps in a line that has no columns: `3 -> 22`, `Snakes: 27-1, 21-9`, `a ladder from 5 to 8`."""

import re

from boardodds.errors import GameError, quote
from boardodds.importers import words
from boardodds.importers.cells import Row
from boardodds.importers.draft import Cell, Draft

_NUMBER = re.compile(r"(\d+(?:\.\d+)?)")
_NUMBERING = re.compile(r"^([^\d]*)\d+(?:[.):]|\):) ")
_COUNT = re.compile(r"(?:^(?=\d+ \w+s\b)|\b(?:has|have|and|are|is|with) |\),? )(\d{1,3}) (?=([A-Za-z]+))")
_ARROW = re.compile(words.ARROW)
_BACK_ARROW = re.compile(r"<|[←⇐⟵⬅]")
_BOTH_WAYS = re.compile(r"<[-=]*>|[↔⇔]")
_SIGN = re.compile(r"(?:[,;:>→=(\w] ?(?<=[\W])-|\+)$")
_DISTANCES = {"up", "down", "back", "forward", "move", "moves", "climb", "climbs", "jump", "jumps"}
_ENDS = ("from", "to", "top", "bottom")


def read_jumps(draft: Draft, row: Row, kind: str | None, first: str | None, sure: bool) -> bool:
    """Take all the row's numbers as jumps, or none if it reads like a title.

    `kind`, and the role of the `first` number, come from a heading above. `sure` says that it is no title.
    """
    counts = [found for found in _COUNT.finditer(row.text) if words.kind_of(found[2])]  # "has 2 snakes"
    text, line, typed = row.text, row.line, quote(row.typed)
    for found in reversed(counts):
        text = text[: found.start(1)] + text[found.end() :]
    if (short := re.match(r"([A-Za-z]) +(?=\d)", text)) and (named := words.type_of(short[1])):
        text = f"{named} {text[short.end() :]}"
    if (count := len(_NUMBER.findall(text))) > 2 and count % 2:
        text = _NUMBERING.sub(r"\1 ", text, count=1)
    pieces = _NUMBER.split(text)
    gaps, numbers = pieces[::2], pieces[1::2]
    inside, between = gaps[1::2], gaps[2:-1:2]
    if not (numbers and (sure or _tells_of_jumps(text, gaps))):
        return False
    if len(numbers) % 2 or not _paired(inside, between):
        cause = f"{typed} is not a pair of squares"
        if len(numbers) > 2:
            cause = f"it is not clear which numbers of {typed} belong together"
        remedy = "Write a jump as `3 -> 22`, head the columns `from` and `to`, or begin a remark with #."
        raise GameError(cause, remedy, line=line)
    if counts and 2 * (promised := sum(int(found[1]) for found in counts)) != len(numbers):
        cause = f"{typed} speaks of {promised} jumps, but gives {len(numbers) // 2}"
        raise GameError(cause, "Correct the count.", line=line)
    for n in range(0, len(numbers), 2):
        before, gap = gaps[n], gaps[n + 1]
        if _BOTH_WAYS.search(gap):
            raise GameError("the arrow points both ways", "Write `3 -> 22`.", line=line)
        if (before == "-" and n == 0) or _SIGN.search("0" + gap) or before.endswith(("(-", ", -")):
            cause = f"a square in {typed} has a sign"
            raise GameError(cause, "Give the two squares, or head a column of distances `by`.", line=line)
        said = set(words.words_of(gap))
        if said & _DISTANCES and not ("to" in said or "at" in said or _ARROW.search(gap)):
            cause = f"{quote(numbers[n + 1])} may be a square or a distance"
            raise GameError(cause, "Write the jump as `3 -> 22`.", line=line)
        kind = words.kind_of(before) or kind
        own = kind if between else words.kind_of(text) or kind
        role = _first_role(before, gap) or first
        own = own or (words.implied_kind(before + gap) if role in ("top", "bottom") else None)
        one, other = (draft.square(Cell(number, line)) for number in numbers[n : n + 2])
        draft.jump(one, other, role, own, line)
    draft.use(row.cells)
    return True


def might_be_a_jump(text: str) -> bool:
    """Whether a line that reads like a title has two numbers side by side, and no date."""
    is_dated = re.search(r"\b(19|20)\d\d\b|\d[-/.]\d+[-/.]\d", text)
    return not is_dated and re.search(r"(^\d+ ?[-:, ] ?\d+\b|\b\d+ ?[, ] ?\d+$)", text) is not None


def _tells_of_jumps(text: str, gaps: list[str]) -> bool:
    if re.fullmatch(r"\d{1,4}([-/.])\d\d?\1\d{2,4}([ T][\d:]+)?", text):
        return False  # a date
    if len(gaps) == 2:
        return words.all_known(text) and not words.is_plural(text)
    if words.all_known(text) and len(words.kinds_in(gaps[0])) < 2:
        return True
    inner = gaps[1:-1]
    joined = any(words.all_known(gap) or "to" in words.words_of(gap) for gap in inner)
    named = words.kinds_in(text) if len(inner) > 1 else words.kind_of(text)
    return any(map(_ARROW.search, inner)) or bool(named and joined)


def _paired(inside: list[str], between: list[str]) -> bool:
    """What joins two squares must differ from what parts two jumps."""
    joins, parts = ({gap.replace(" ", "") for gap in gaps} for gaps in (inside, between))
    if any(_ARROW.search(gap) for gap in parts) or any(re.search(r"[/*×%]", gap) for gap in joins):
        return False
    if not all(words.all_known(gap) or {"to"} & set(words.words_of(gap)) for gap in inside):
        return all(map(_ARROW.search, inside))
    return not joins & parts or (joins == parts == {""} and len(max(inside)) < len(min(between)))


def _first_role(before: str, gap: str) -> str | None:
    if _BACK_ARROW.search(gap):
        return "to"
    if _ARROW.search(gap):
        return "from"
    own, other = ([role for role in words.roles_in(text) if role in _ENDS] for text in (before, gap))
    if own and other:
        return own[-1]
    return {"from": "to", "to": "from"}.get(other[-1]) if other else None
