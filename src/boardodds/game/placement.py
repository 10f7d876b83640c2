"""Where each effect and name may stand. A card or an option is checked against each list that leads to it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from boardodds.errors import GameError, listing, quote
from boardodds.game.expressions import THROW_NAMES, Expression
from boardodds.game.parts import CARRYING, MOVES, Effect, Effects, Rulebook, every_effect

EARLY = ("dice", "leave")
FOR_THE_MOVER = ("add", "set", "if", "miss_turns", "roll_again")
FOR_A_RIVAL = ("add", "set", "if", "miss_turns", "move", "goto")
_OF_ONE_ROLL = THROW_NAMES | {"last_move", "turn_start"}


@dataclass(frozen=True)
class Reach:
    """All that some effects can set off before the token lands anywhere."""

    effects: list[Effect]  # without those for rivals
    expressions: list[Expression]  # with those for rivals, and the options' conditions
    choices: set[int]


def reach_of(rules: Rulebook, lists: Iterable[Effects]) -> Reach:
    waiting, seen = list(lists), set[tuple[str, int]]()
    reach = Reach([], [], set())
    for effects in waiting:  # the list grows as it is read
        for effect in every_effect(effects):
            reach.effects.append(effect)
            for part in (effect, *every_effect(effect.on_rivals)):
                reach.expressions.extend(part.expressions)
            if effect.verb not in ("draw", "choose") or (effect.verb, effect.target) in seen:
                continue
            seen.add((effect.verb, effect.target))
            if effect.verb == "draw":
                waiting.extend(card.do for card in rules.decks[effect.target].cards)
            else:
                options = rules.choices[effect.target].options
                waiting.extend(option.do for option in options)
                reach.expressions.extend(option.when for option in options if option.when)
                reach.choices.add(effect.target)
    return reach


def check_placement(rules: Rulebook) -> None:
    _check_before_roll(rules)
    _check_only(rules.on_meet, FOR_THE_MOVER, "`on_meet`")
    for milestone in rules.milestones:
        _check_only(milestone.do, FOR_THE_MOVER, "a milestone")
    for effect in rules.effects():
        _check_only(effect.on_rivals, FOR_A_RIVAL, f"`{effect.verb}`")
        for move in every_effect(effect.on_rivals):
            if move.land:
                raise _misplaced(move, "a rival's square never acts", "Remove `land`.")
    if rules.score and (names := rules.score.names & _OF_ONE_ROLL):
        cause = f"reads {quote(min(names))}, but a score belongs to no one roll"
        raise rules.score.fault(cause, "Keep what it needs in a counter.")
    if rules.pieces:
        _check_pieces(rules)


def _check_before_roll(rules: Rulebook) -> None:
    early = reach_of(rules, [rules.before_roll])
    for effect in early.effects:
        if effect.verb in CARRYING and effect.verb != "choose":
            cause = f"`{effect.verb}` cannot run before the roll"
            raise _misplaced(effect, cause, "`before_roll` may not move, hold or draw; do that in `on_roll`.")
    for expression in [*early.expressions, *_scores(rules, early.choices)]:
        if names := expression.names & THROW_NAMES:
            cause = f"reads {quote(min(names))} before the dice are thrown"
            raise expression.fault(cause, "Read the throw in `on_roll`, or in a choice that follows it.")
    options = {option.do for choice in rules.choices for option in choice.options}
    later = [effects for effects in rules.effect_lists() if effects not in options]
    for effect in reach_of(rules, [effects for effects in later if effects is not rules.before_roll]).effects:
        if effect.verb in EARLY:
            cause = f"`{effect.verb}` would run after the throw"
            raise _misplaced(effect, cause, "Use it only in `before_roll`, or in a choice made there alone.")


def _check_only(effects: Effects, verbs: tuple[str, ...], where: str) -> None:
    for effect in every_effect(effects):
        if effect.verb not in verbs:
            raise _misplaced(effect, f"{where} cannot use `{effect.verb}`", f"Use one of: {listing(verbs)}.")


def _check_pieces(rules: Rulebook) -> None:
    for effect in every_effect(rules.on_roll):
        if effect.verb in ("draw", "choose"):
            cause = f"with `pieces`, `on_roll` cannot `{effect.verb}`: each piece's move must be known first"
            raise _misplaced(effect, cause, "Do it in `on_land`.")
    for effect in rules.effects():
        for move in every_effect(effect.on_rivals):
            if move.verb in MOVES:
                raise _misplaced(move, "with `pieces`, a rival cannot be moved", "Use `meet: bump`.")
    for expression in [*rules.expressions, *_scores(rules, range(len(rules.choices)))]:
        if "turn_start" in expression.names:
            raise expression.fault("reads `turn_start`, which several pieces do not have", "Use a counter.")
        if "square" in (expression.names_of_rivals or ()):
            raise expression.fault("reads a rival's square, but it has several", "Use `progress`.")
    for milestone in rules.milestones:
        if (counter := rules.counters[milestone.counter]).by_square:
            cause = f"{quote(counter.name)} is kept by square, but a milestone belongs to no one piece"
            raise GameError(cause, "Use a counter without `by_square`.", path=("milestones", counter.name))
    lists = [rules.before_roll, *(milestone.do for milestone in rules.milestones)]
    lists += [effect.on_rivals for effect in rules.effects()]
    if rules.again:
        lists.append(rules.again.then)
    no_piece = reach_of(rules, lists)
    for effect in no_piece.effects:
        if effect.verb in MOVES or any(rules.counters[n].by_square for n, _ in effect.changes):
            cause = f"this `{effect.verb}` needs a piece, and none is chosen here"
            raise _misplaced(effect, cause, "Put it in `on_roll` or `on_land`.")
    of_the_seat = [rules.finish, rules.lose, rules.score, rules.again.when if rules.again else None]
    for expression in [*no_piece.expressions, *_scores(rules, no_piece.choices), *filter(None, of_the_seat)]:
        if "square" in expression.names:
            raise expression.fault("reads the square where no piece is chosen", "Use `progress`.")


def _scores(rules: Rulebook, choices: Iterable[int]) -> Iterator[Expression]:
    for choice in choices:
        for policy in rules.policies.values():
            yield from policy.expressions(choice)


def _misplaced(effect: Effect, cause: str, remedy: str) -> GameError:
    return GameError(cause, remedy, path=(*effect.path, effect.verb))
