"""A program as text, for tests and for debugging: `print(disassemble(compile_program(game)))`."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.rules.effect_compiler import VERBS
from boardodds.rules.machine import formulas as op
from boardodds.rules.machine import rules as verb
from boardodds.rules.machine.formulas import KINDS
from boardodds.rules.machine.rules import NONE
from boardodds.rules.program import Program

_VERBS = {code: name for name, code in VERBS.items()}
_THROW = ("roll", "doubles", "min(faces)", "max(faces)")
_NAMES = {
    op.SQUARE: "square",
    op.LAST_MOVE: "last_move",
    op.TURN_START: "turn_start",
    op.SEAT: "seat",
    op.ROUND: "round",
    op.PROGRESS: "progress",
    op.TARGET: "target",
    op.CAPTURES: "captures",
}
_STEPS = {
    op.COPY: "r{into} = {left}",
    op.PLUS: "r{into} = {left} + {right}",
    op.MINUS: "r{into} = {left} - {right}",
    op.TIMES: "r{into} = {left} * {right}",
    op.DIVIDED: "r{into} = {left} // {right}",
    op.MODULO: "r{into} = {left} % {right}",
    op.EQUAL: "r{into} = {left} == {right}",
    op.UNEQUAL: "r{into} = {left} != {right}",
    op.LESS: "r{into} = {left} < {right}",
    op.AT_MOST: "r{into} = {left} <= {right}",
    op.LOWER: "r{into} = min({left}, {right})",
    op.HIGHER: "r{into} = max({left}, {right})",
    op.ITEM: "r{into} = item {left} of list {right}",
    op.AMONG: "r{into} = {left} in list {right}",
    op.FACE: "r{into} = faces[{left}]",
    op.SKIP_IF: "if {left}, skip to s{into}",
    op.SKIP_UNLESS: "unless {left}, skip to s{into}",
    op.AS_RIVAL: "read rival {left}, or skip to s{into}",
    op.AS_SELF: "read oneself",
}


def disassemble(program: Program) -> str:
    """The lists and conditions, then the effects (e), then each formula (f) with its steps (s)."""
    return "\n".join([*_entries(program), *_effects(program), *_formulas(program)])


def _entries(program: Program) -> Iterator[str]:
    rules, book = program.rules, program.game.rules
    lists = {"before_roll": rules.before_roll, "on_roll": rules.on_roll}
    lists |= {"again.then": rules.again_then, "on_meet": rules.on_meet}
    lists |= {f"on_land {square}": first for square, first in enumerate(rules.on_land)}
    lists |= {f"on_pass {square}": first for square, first in enumerate(rules.on_pass)}
    cards = [f"card {deck.id}.{card.id}" for deck in book.decks for card in deck.cards]
    lists |= dict(zip(cards, rules.card, strict=True))
    options = [f"option {c.id}.{option.id}" for c in book.choices if c.fork is None for option in c.options]
    lists |= dict(zip(options, rules.option_do, strict=False))
    milestones = [f"milestone {book.counters[m.counter].name} {m.value}" for m in book.milestones]
    lists |= dict(zip(milestones, rules.milestone_do, strict=True))
    yield from (f"{name}: e{first}" for name, first in lists.items() if first != NONE)
    terms = {"again.when": rules.again_when, "finish": rules.finish, "lose": rules.lose, "score": rules.score}
    yield from (f"{name}: {_term(program, term)}" for name, term in terms.items() if term != NONE)


def _effects(program: Program) -> Iterator[str]:
    rules, counters = program.rules, program.game.rules.counters
    for effect, does in enumerate(rules.verb):
        words, target = [_VERBS[does]], rules.target[effect]
        if rules.amount[effect] != NONE:
            words.append(_term(program, rules.amount[effect]))
        if does in (verb.IF, verb.RIVALS, verb.TOP_RIVAL):
            words.append(f"do {_list(target)}")
        elif does in (verb.ADD, verb.SET):
            for change in range(target, rules.until[effect]):
                words.append(f"{counters[rules.changed[change]].name}:{_term(program, rules.change[change])}")
        elif does in (verb.DICE, verb.HOLD, verb.DRAW, verb.CHOOSE):
            words.append(f"#{target}")
        if rules.land[effect] != NONE:
            words.append(f"land:{_term(program, rules.land[effect])}")
        yield f"e{effect}: {' '.join(words)} → {_list(rules.next[effect])}"


def _formulas(program: Program) -> Iterator[str]:
    rules = program.rules
    for formula, first in enumerate(rules.first_step[:-1]):
        yield f"f{formula}: {program.expression_of_step[first].text}"
        for step in range(first, rules.first_step[formula + 1]):
            left, right = _term(program, rules.left[step]), _term(program, rules.right[step])
            yield f"  s{step}: " + _STEPS[rules.operation[step]].format(
                left=left, right=right, into=rules.into[step]
            )


def _list(first: int) -> str:
    return "end" if first == NONE else f"e{first}"


def _term(program: Program, term: int) -> str:
    rules, (index, kind) = program.rules, divmod(term, KINDS)
    if kind == op.NUMBER:
        return str(index)
    if kind == op.LARGE_NUMBER:
        return str(rules.numbers[index])
    if kind == op.ONE_STEP:
        return f"f{rules.first_step.index(index)}"
    if kind == op.OF_THROW:
        return _THROW[index]
    if kind in (op.OWN_COUNTER, op.COUNTER):
        return program.game.rules.counters[rules.counter_of[index] if kind == op.OWN_COUNTER else index].name
    if kind in (op.RESULT, op.FORMULA):
        return f"r{index}" if kind == op.RESULT else f"f{index}"
    return _NAMES[kind]
