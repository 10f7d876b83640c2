"""What effects and squares do, in plain words: in full, and as a mark that fits on a square."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

from boardodds.errors import counted
from boardodds.game.dice import Die
from boardodds.game.expressions import Expression, Node
from boardodds.game.parts import Choice, Effect, Effects, Rulebook
from boardodds.present.expressions import counter_name, expression_words, negated, owned, tag_of
from boardodds.present.wording import capital, joined, ordinal

_MEETINGS = {
    "share": "you share the square",
    "bump": "the rival goes back to the start",
    "swap": "the rival goes to the square that you came from",
    "block": "your roll is taken back and your turn ends",
}


def effect_words(rules: Rulebook, effects: Effects, short: bool = False) -> str:
    """Sentences addressed to the mover, or if `short` a few words. Empty where nothing happens."""
    if short:
        return ", ".join(filter(None, (_mark(rules, effect) for effect in effects)))
    return " ".join(f"{capital(clause)}." for clause in _Telling(rules).clauses(effects))


def square_words(rules: Rulebook, square: int) -> list[str]:
    """All that is special about a square, in sentences."""
    said = []
    if square in rules.stops:
        said.append("Stop here, even with steps left.")
    if passing := _Telling(rules).clauses(rules.on_pass.get(square, ())):
        said.append(f"When you pass or reach it: {'; '.join(passing)}.")
    if landing := effect_words(rules, rules.on_land.get(square, ())):
        said.append(landing)
    if (end := rules.jumps.get(square)) is not None:
        said.append(f"{'Climb' if end > square else 'Slide back'} to {square_name(rules, end)}.")
    if ways := [square_name(rules, way) for way in rules.links.get(square, ())]:
        way_on = "A fork: go on to" if len(ways) > 1 else "The next step is to"
        said.append(f"{way_on} {joined(ways, 'or')}.")
    if (meeting := rules.meet_at.get(square, rules.meet)) != rules.meet:
        here = meeting_words(rules, meeting, " here")
        said.append(f"Safe: {here}." if is_safe(rules, square) else f"{capital(here)}.")
    return said


def square_mark(rules: Rulebook, square: int) -> str:
    """A few words to write on a square. Jumps, links, stops and safety are drawn instead."""
    passing = effect_words(rules, rules.on_pass.get(square, ()), short=True)
    landing = effect_words(rules, rules.on_land.get(square, ()), short=True)
    return ", ".join(filter(None, [passing and f"pass: {passing}", landing]))


def square_marks(rules: Rulebook) -> dict[str, str]:
    """By square, for those that have one."""
    marks = {str(square): square_mark(rules, square) for square in sorted({*rules.on_land, *rules.on_pass})}
    return {square: mark for square, mark in marks.items() if mark}


def square_sentences(rules: Rulebook) -> dict[str, str]:
    """By square, for those that do anything."""
    special = {*rules.on_land, *rules.on_pass, *rules.jumps, *rules.links, *rules.stops, *rules.meet_at}
    said = {str(square): " ".join(square_words(rules, square)) for square in sorted(special)}
    return {square: words for square, words in said.items() if words}


def meeting_words(rules: Rulebook, meeting: str, where: str = "") -> str:
    if rules.pieces and meeting == "block":
        return f"no piece may land on a rival{where}"
    return f"if you land on a rival{where}, {_MEETINGS[meeting]}"


def is_safe(rules: Rulebook, square: int) -> bool:
    """Whether a token here escapes the bumping or swapping of other squares."""
    return rules.meet in ("bump", "swap") and rules.meet_at.get(square) in ("share", "block")


def square_name(rules: Rulebook, square: int) -> str:
    return f"{rules.names[square]} ({square})" if square in rules.names else f"square {square}"


def choice_words(rules: Rulebook, choice: Choice) -> list[str]:
    """A line for each option."""
    lines = []
    for option in choice.options:
        when = f" (only if {expression_words(rules, option.when.tree)})" if option.when else ""
        lines.append(
            f"{capital(option.name)}{when}: {effect_words(rules, option.do) or 'Nothing more happens.'}"
        )
    return lines


def dice_words(dice: Sequence[Die]) -> str:
    kinds = []
    for die, alike in groupby(dice):
        number = len(list(alike))
        noun = "a die" if number == 1 else f"{number} dice"
        faces, total = [face for face, _ in die], sum(weight for _, weight in die)
        if faces == list(range(1, total + 1)) and total > 3:
            kinds.append(f"{noun} with {total} sides")
        elif total == len(faces) and total in (2, 3):
            kinds.append(f"{noun} showing {joined([str(face) for face in faces], 'or')} with equal chances")
        elif total <= max(12, len(faces)):
            kinds.append(f"{noun} marked {', '.join(str(face) for face, times in die for _ in range(times))}")
        else:
            chances = [f"{face} (chance {Fraction(weight, total)})" for face, weight in die]
            kinds.append(f"{noun} showing {joined(chances, 'or')}")
    return joined(kinds) or "no dice"


class _Telling:
    """Effects as orders to the mover, or to a rival."""

    def __init__(self, rules: Rulebook, to_a_rival: bool = False) -> None:
        self.rules, self.to_a_rival = rules, to_a_rival
        self.your = "their" if to_a_rival else "your"

    def clauses(self, effects: Effects) -> list[str]:
        return [clause for effect in effects if (clause := self.clause(effect))]

    def branch(self, effects: Effects) -> str:
        """An `if` among other effects is put in brackets, to show where it ends."""
        clauses = [(effect.verb, self.clause(effect)) for effect in effects]
        told = [f"({clause})" if verb == "if" else clause for verb, clause in clauses if clause]
        return ", then ".join(told) or "do nothing"

    def words(self, node: Node) -> str:
        return expression_words(self.rules, node, self.to_a_rival)

    def clause(self, effect: Effect) -> str:
        rules, value = self.rules, _tree(effect.value)
        match effect.verb:
            case "move" | "goto" | "advance_to" | "next":
                return self.movement(effect, value) + self.landing(effect.land)
            case "hold":
                return f"go to “{rules.holds[effect.target - rules.squares].name}”, and be held there"
            case "draw":
                return f"draw a card from the “{rules.decks[effect.target].id}” deck"
            case "choose":
                options = [f"“{option.name}”" for option in rules.choices[effect.target].options]
                return f"choose {joined(options, 'or')}"
            case "miss_turns" if value.kind == "number":
                return f"miss {counted(value.value, 'turn')}" if value.value > 0 else ""
            case "miss_turns":
                return f"miss as many turns as {self.words(value)}"
            case "roll_again":
                return "roll again" if effect.target else ""
            case "leave":
                return "leave any hold that you are in" if effect.target else ""
            case "dice":
                return f"throw {dice_words(rules.dice_sets[effect.target].dice)} for this roll"
            case "add":
                return joined(list(self.additions(effect)))
            case "set":
                return joined(
                    [f"set {owned(rules, n, self.your)} to {self.words(to.tree)}" for n, to in effect.changes]
                )
            case "rivals" | "top_rival":
                who = "each rival" if effect.verb == "rivals" else "the leading rival"
                return f"{who} must {_Telling(rules, to_a_rival=True).branch(effect.on_rivals)}"
        said = f"if {self.words(value)}, {self.branch(effect.then)}"
        if len(effect.otherwise) == 1:
            return f"{said}; otherwise, {self.clause(effect.otherwise[0]) or 'do nothing'}"
        return f"{said}; otherwise, {self.branch(effect.otherwise)}" if effect.otherwise else said

    def movement(self, effect: Effect, value: Node) -> str:
        if effect.verb == "move":
            way, far = ("back", back) if (back := negated(value)) else ("forward", value)
            if far.kind == "last_move" and not back:
                return "move as far again, the same way"
            if far.kind == "number":
                return f"move {way} {counted(far.value, 'square')}"
            return f"move {way} by {self.words(far)}"
        if effect.verb == "next":
            tag = tag_of(self.rules, effect.squares)
            if value.kind != "number":
                return f"move forward by as many {tag} squares as {self.words(value)}"
            return f"move forward to the {'next' if value.value == 1 else ordinal(value.value)} {tag} square"
        if value.kind == "number":
            where = square_name(self.rules, value.value)
        elif value.kind == "turn_start":
            where = self.words(value)
        elif value.kind == "if":
            where = f"square ({self.words(value)})"
        else:
            where = f"the square numbered {self.words(value)}"
        return f"go straight to {where}" if effect.verb == "goto" else f"move forward to {where}"

    def landing(self, land: Expression | None) -> str:
        if land is None or (land.tree.kind == "number" and land.tree.value):
            return ""
        if land.tree.kind == "number":
            return " (that square does not act)"
        return f" (that square acts only if {self.words(land.tree)})"

    def additions(self, effect: Effect) -> Iterator[str]:
        for number, amount in effect.changes:
            counter, lost = self.rules.counters[number], negated(amount.tree)
            size, name = lost or amount.tree, counter_name(self.rules, number)
            if counter.shared or counter.by_square or size == Node("number", value=1):
                whose = owned(self.rules, number, self.your)
                yield (
                    f"take {self.words(size)} from {whose}" if lost else f"add {self.words(size)} to {whose}"
                )
            elif size.kind == "number":
                yield f"{'lose' if lost else 'gain'} {size.value:,} {name}"
            else:
                yield f"{'lose' if lost else 'gain'} {name} equal to {self.words(size)}"


def _tree(expression: Expression | None) -> Node:
    return expression.tree if expression else Node("number")


def _mark(rules: Rulebook, effect: Effect) -> str:
    value = _tree(effect.value)
    number = value.value if value.kind == "number" else None
    match effect.verb:
        case "move" if number is not None:
            return f"back {-number}" if number < 0 else f"on {number}"
        case "move":
            if value.kind == "last_move":
                return "move again"
            return "move back" if negated(value) else "move"
        case "goto" | "advance_to":
            return "jump" if number is None else f"to {number}"
        case "next":
            return f"next {tag_of(rules, effect.squares)}"
        case "hold":
            return rules.holds[effect.target - rules.squares].id
        case "draw":
            return rules.decks[effect.target].id
        case "choose":
            return "choose"
        case "miss_turns" if number is not None:
            return f"miss {counted(number, 'turn')}" if number > 0 else ""
        case "miss_turns":
            return "miss turns"
        case "roll_again":
            return "roll again" if effect.target else ""
        case "leave":
            return "leave" if effect.target else ""
        case "dice":
            return "other dice"
        case "add":
            return ", ".join(_change(counter_name(rules, n), amount.tree) for n, amount in effect.changes)
        case "set":
            return ", ".join(_setting(rules, n, to.tree) for n, to in effect.changes)
        case "rivals" | "top_rival":
            who = "rivals" if effect.verb == "rivals" else "leader"
            return f"{who} {effect_words(rules, effect.on_rivals, short=True)}"
    branches = [effect_words(rules, branch, short=True) for branch in (effect.then, effect.otherwise)]
    if all(branches):
        return " or ".join(branches)
    return f"maybe {''.join(branches).removeprefix('maybe ')}" if any(branches) else ""


def _change(name: str, amount: Node) -> str:
    if amount.kind == "number":
        return f"{amount.value:+} {name}"
    return f"{'-' if negated(amount) else '+'}{name}"


def _setting(rules: Rulebook, number: int, to: Node) -> str:
    name = counter_name(rules, number)
    if to.kind in ("+", "-") and to.operands[0] == Node("counter", value=number):
        return f"{to.kind}{name}"
    return f"{name} to {to.value}" if to.kind == "number" else f"new {name}"
