"""From lists of effects to the machine's numbered effects, each of which names the one that follows it."""

from __future__ import annotations

from boardodds.game.parts import Effect, Effects
from boardodds.rules.events import Source
from boardodds.rules.formula_compiler import FormulaCompiler
from boardodds.rules.machine import rules as verb
from boardodds.rules.machine.rules import NONE, Rules

VERBS = {
    "if": verb.IF,
    "add": verb.ADD,
    "set": verb.SET,
    "miss_turns": verb.MISS_TURNS,
    "roll_again": verb.ROLL_AGAIN,
    "dice": verb.DICE,
    "leave": verb.LEAVE,
    "rivals": verb.RIVALS,
    "top_rival": verb.TOP_RIVAL,
    "move": verb.MOVE,
    "advance_to": verb.ADVANCE_TO,
    "next": verb.NEXT,
    "goto": verb.GOTO,
    "jump": verb.JUMP,
    "hold": verb.HOLD,
    "draw": verb.DRAW,
    "choose": verb.CHOOSE,
}
_SOURCES = {"on_roll": "roll", "before_roll": "before_roll", "again": "again", "on_meet": "meeting"}
_LANDING, _PASSING = -2, -3  # until the other sources are counted


class EffectCompiler:
    def __init__(self, rules: Rules, formulas: FormulaCompiler) -> None:
        self.rules, self.formulas = rules, formulas
        rules.verb, rules.next, rules.amount, rules.land = [], [], [], []
        rules.target, rules.until, rules.source, rules.changed, rules.change = [], [], [], [], []
        self.effects: list[Effect] = []
        self.sources = {Source("overshoot"): verb.FROM_OVERSHOOT, Source("taken back"): verb.FROM_TAKING_BACK}
        self._numbers: dict[tuple[Effect, int], int] = {}
        self.jump = self._add(Effect("jump", ("jumps",)), NONE)

    def listed(self, effects: Effects, then: int = NONE) -> int:
        """The first effect of a list that is followed by `then`. Lists that end alike share their end."""
        for effect in reversed(effects):
            if effect.verb in ("roll_again", "leave") and not effect.target:
                continue
            if (effect, then) not in self._numbers:
                self._numbers[effect, then] = self._add(effect, then)
            then = self._numbers[effect, then]
        return then

    def number_the_squares(self) -> None:
        """Once every list is compiled: the other sources are followed by each landing, then each passing."""
        rules = self.rules
        first = rules.first_square_source = len(self.sources)
        numbers = {_LANDING: first, _PASSING: first + rules.squares}
        rules.source = [numbers.get(source, source) for source in rules.source]

    def _add(self, effect: Effect, then: int) -> int:
        rules, target, until = self.rules, effect.target, 0
        if effect.verb == "if":
            target, then = self.listed(effect.then, then), self.listed(effect.otherwise, then)
        elif effect.verb in ("rivals", "top_rival"):
            target = self.listed(effect.on_rivals)
        elif effect.verb == "next":
            target = self.formulas.stored(effect.squares)
            until = target + len(effect.squares)
        elif effect.verb in ("add", "set"):
            target, until = len(rules.changed), len(rules.changed) + len(effect.changes)
            rules.changed += [counter for counter, _ in effect.changes]
            rules.change += [self.formulas.term(amount) for _, amount in effect.changes]
        self.effects.append(effect)
        rules.verb.append(VERBS[effect.verb])
        rules.next.append(then)
        rules.amount.append(self.formulas.term(effect.value))
        rules.land.append(self.formulas.term(effect.land))
        rules.target.append(target)
        rules.until.append(until)
        rules.source.append(self._source(effect))
        return len(self.effects) - 1

    def _source(self, effect: Effect) -> int:
        match [str(step) for step in effect.path]:
            case ["on_land" | "jumps", *_]:
                return _LANDING
            case ["on_pass", *_]:
                return _PASSING
            case ["decks", deck, _, card, *_]:
                source = Source("card", (deck, card))
            case ["choices", choice, _, option, *_]:
                source = Source("option", (choice, option))
            case ["milestones", counter, value, *_]:
                source = Source("milestone", (counter, value))
            case path:
                source = Source(_SOURCES[path[0]])
        return self.sources.setdefault(source, len(self.sources))
