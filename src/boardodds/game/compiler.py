"""From a well-shaped game file to its `Rulebook`, with every check that needs the whole game."""

from __future__ import annotations

import graphlib
import keyword
from collections.abc import Iterator, Sequence
from dataclasses import replace
from types import MappingProxyType
from typing import Any, Literal

from boardodds import limits
from boardodds.errors import GameError, LimitError, quote
from boardodds.game import schema
from boardodds.game.board import Board
from boardodds.game.choices import read_choices, read_policies
from boardodds.game.dice import Dice, throws
from boardodds.game.document import as_integer
from boardodds.game.effects import EffectReader, number_of
from boardodds.game.expressions import RESERVED, Expression
from boardodds.game.layout import read_layout
from boardodds.game.parts import (
    Again,
    Card,
    Choice,
    Counter,
    Deck,
    Effects,
    Hold,
    Milestone,
    Pieces,
    Rulebook,
    carries,
    every_effect,
)
from boardodds.game.placement import check_placement, reach_of

_MAY_READ_REWARDS = ("score", "milestones")  # as policies may


def compile_rules(file: schema.GameFile) -> Rulebook:
    board = Board(file)
    _check_keys(board)
    reader = EffectReader(board)
    on_land, on_pass = (
        _by_square(reader, file.on_land, "on_land"),
        _by_square(reader, file.on_pass, "on_pass"),
    )
    decks, links = tuple(_decks(reader)), board.links()
    choices = tuple(read_choices(reader, links))
    policies = read_policies(reader, choices)
    start, pieces = board.start(), _pieces(board)
    usual_seats, most_seats = _seats(file, pieces)
    rules = Rulebook(
        loop=board.loop,
        size=file.size,
        squares=board.squares,
        start=start,
        overshoot=None if board.loop else file.overshoot,
        names=MappingProxyType(board.names),
        tags=MappingProxyType(board.tags),
        jumps=MappingProxyType(board.jumps(on_land)),
        chain_jumps=file.chain_jumps,
        links=MappingProxyType(links),
        stops=board.stops(),
        before_roll=reader.effects(file.before_roll, ("before_roll",)),
        on_roll=reader.effects(file.on_roll, ("on_roll",)),
        on_land=MappingProxyType(on_land),
        on_pass=MappingProxyType(on_pass),
        on_meet=reader.effects(file.on_meet, ("on_meet",)),
        again=_again(reader),
        holds=tuple(_hold(reader, name, hold) for name, hold in file.holds.items()),
        decks=decks,
        choices=choices,
        policies=MappingProxyType(policies),
        policy=file.policy,
        milestones=tuple(_milestones(reader)),
        finish=None if file.finish is None else reader.condition(file.finish, ("finish",)),
        lose=None if file.lose is None else reader.condition(file.lose, ("lose",)),
        score=None if file.score is None else reader.number(file.score, ("score",)),
        ends=file.ends,
        rounds=file.rounds,
        meet=file.meet,
        meet_at=MappingProxyType(board.meet_at()),
        pieces=pieces,
        usual_seats=usual_seats,
        most_seats=most_seats,
        deepest_draw=_deepest_draw(decks, choices),
        expressions=tuple(reader.expressions),
        dice_sets=(),
        counters=(),
    )
    # These depend on how all the rest uses them.
    rules = replace(
        rules,
        dice_sets=tuple(_dice_sets(reader, rules)),
        counters=tuple(_counters(file, rules)),
        choices=tuple(_marked_if_unused(rules)),
    )
    check_placement(rules)
    return rules


def _check_keys(board: Board) -> None:
    file = board.file
    if not board.loop and file.overshoot is None:
        remedy = "Add `overshoot: win` (or stay, bounce, restart) to say what a move past the end does."
        raise GameError("this key is required on a line", remedy, path=("overshoot",))
    for section, names in (("tags", file.tags), ("holds", file.holds)):
        for name in names:
            if as_integer(name) is not None:
                raise GameError("this name looks like a square", "Use a word.", path=(section, name))
    for section, numbers in (("counters", file.counters), ("params", file.params)):
        for name in numbers:
            if name in RESERVED:
                raise GameError("expressions already use this name", "Rename it.", path=(section, name))
    for name in file.params:
        if name in file.counters:
            raise GameError("a counter has this name too", "Rename one of them.", path=("params", name))
        if not name.isidentifier() or keyword.iskeyword(name):
            remedy = "Use letters, digits and _, as in `top_prize`, and no word such as `if` or `in`."
            raise GameError("no expression could read this name", remedy, path=("params", name))
    read_layout(board)


def _by_square(reader: EffectReader, section: dict[str, Any], name: str) -> dict[int, Effects]:
    """Each square's list: its own effects, then its tags' in the section's order."""
    board, lists = reader.board, dict[int, Effects]()
    for key in board.squares_before_tags(section):
        path = (name, key)
        effects, squares = reader.effects(section[key], path), board.squares_of(key, path)
        if name == "on_pass" and carries(effects):
            cause = "an effect here moves, holds, draws or chooses"
            raise GameError(cause, "Put it in `on_land`.", path=path)
        if name == "on_land" and squares and board.is_end(squares[-1]):
            raise GameError("the last square has effects", "Leave it out: the game ends there.", path=path)
        for square in squares:
            lists[square] = lists.get(square, ()) + effects
    return lists


def _again(reader: EffectReader) -> Again | None:
    if (again := reader.file.again) is None:
        return None
    when = reader.condition(again.when, ("again", "when"))
    return Again(when, again.limit, reader.effects(again.then, ("again", "then")), again.squares == "wait")


def _hold(reader: EffectReader, name: str, hold: schema.Hold) -> Hold:
    path = ("holds", name)
    at = reader.board.square(hold.at, (*path, "at"))
    if reader.board.is_end(at):
        raise GameError("the hold is at the last square", "Put it before the end.", path=(*path, "at"))
    release: Literal["always", "rescue"] | Expression
    if hold.release in ("always", "rescue"):
        release = "always" if hold.release == "always" else "rescue"
    else:
        release = reader.condition(hold.release, (*path, "release"))
    return Hold(name, hold.name or name, at, release, hold.tries, hold.again)


def _decks(reader: EffectReader) -> Iterator[Deck]:
    for name, deck in reader.file.decks.items():
        path = ("decks", name, "cards")
        cards = [
            Card(key, card.name or key, card.count, reader.effects(card.do, (*path, key, "do")))
            for key, card in deck.cards.items()
        ]
        if not (total := sum(card.count for card in cards)):
            raise GameError("the deck has no cards", "Add one, or remove the deck.", path=path)
        if total > limits.CARDS:
            raise LimitError(f"the deck has over {limits.CARDS:,} cards", "Lower the counts.", path=path)
        yield Deck(name, deck.mode, tuple(card for card in cards if card.count))


def _deepest_draw(decks: Sequence[Deck], choices: Sequence[Choice]) -> int:
    """The longest run of cards and options that lead to each other. None may lead back to its own."""
    lists = {("decks", deck.id): [card.do for card in deck.cards] for deck in decks}
    lists |= {("choices", choice.id): [option.do for option in choice.options] for choice in choices}
    leads_to: dict[tuple[str, str], set[tuple[str, str]]] = {}
    for owner, its_lists in lists.items():
        effects = [effect for effects in its_lists for effect in every_effect(effects)]
        leads_to[owner] = {("decks", decks[e.target].id) for e in effects if e.verb == "draw"}
        leads_to[owner] |= {("choices", choices[e.target].id) for e in effects if e.verb == "choose"}
    depths: dict[tuple[str, str], int] = {}
    try:
        for owner in graphlib.TopologicalSorter(leads_to).static_order():
            depths[owner] = 1 + max((depths[other] for other in leads_to[owner]), default=0)
    except graphlib.CycleError as error:
        ring = error.args[1]
        way = " → ".join(name for _, name in reversed(ring))
        if ring[0][0] == "decks":
            cause, remedy = f"a card draws from its own deck ({way})", "Remove one of these draws."
        else:
            cause, remedy = f"an option leads to its own choice ({way})", "Use `roll_again`, or a square."
        raise GameError(cause, remedy, path=ring[0]) from None
    return max(depths.values(), default=0)


def _milestones(reader: EffectReader) -> Iterator[Milestone]:
    for name, prizes in reader.file.milestones.items():
        counter = number_of(name, reader.file.counters, "counter", ("milestones", name))
        by_value: dict[int, Effects] = {}
        for key, effects in prizes.items():
            path = ("milestones", name, key)
            if (value := as_integer(key)) is None or abs(value) > limits.INT64:
                remedy = "Give the counter's value, as in {100: {add: {gems: 1}}}."
                raise GameError(f"{quote(key)} is not a whole number within 64 bits", remedy, path=path)
            if value in by_value:
                raise GameError(
                    f"there are two milestones at {value}", "List their effects in one.", path=path
                )
            by_value[value] = reader.effects(effects, path)
        yield from (Milestone(counter, value, by_value[value]) for value in sorted(by_value))


def _pieces(board: Board) -> Pieces | None:
    file = board.file
    if (pieces := file.pieces) is None:
        return None
    if board.loop:
        remedy = "Use a line, with `pieces.common.ring` for the part that goes round."
        raise GameError("several pieces need a line", remedy, path=("track",))
    for key, used in (("holds", file.holds), ("links", file.links)):
        if used:
            raise GameError(f"`{key}` cannot be used with `pieces`", "Remove one of them.", path=(key,))
    for path, rule in [(("meet",), file.meet), *((("meet_at", k), r) for k, r in file.meet_at.items())]:
        if rule == "swap":
            raise GameError("pieces cannot swap", "Use `bump`, `block` or `share`.", path=path)
    common, path = pieces.common, ("pieces", "common")
    first = board.square(common.first, (*path, "first"))
    last = file.size if common.last is None else board.square(common.last, (*path, "last"))
    if first > last:
        raise GameError(f"`first` is {first}, after `last`", "Give the lower square first.", path=path)
    if (common.ring is None) != (common.sides is None):
        raise GameError("`ring` and `sides` go together", "Give both, as in {ring: 52, sides: 4}.", path=path)
    if common.ring and common.sides and common.ring % common.sides:
        cause = f"a ring of {common.ring} cells has no {common.sides} equal sides"
        raise GameError(cause, "Make `ring` a multiple of `sides`.", path=(*path, "ring"))
    return Pieces(pieces.count, first, last, common.ring, common.sides, pieces.stack, pieces.walls)


def _seats(file: schema.GameFile, pieces: Pieces | None) -> tuple[int, int]:
    usual, most = file.seats.usual, file.seats.max
    if usual > most:
        raise GameError(f"`usual` is {usual}, but `max` is {most}", "Lower it.", path=("seats", "usual"))
    sides = pieces.sides if pieces and pieces.sides else most
    if usual > sides:
        cause = f"{usual} players do not fit on {sides} sides"
        raise GameError(cause, "Seat fewer, or raise `pieces.common.sides`.", path=("seats", "usual"))
    return usual, min(most, sides)


def _dice_sets(reader: EffectReader, rules: Rulebook) -> Iterator[Dice]:
    expressions = [*rules.expressions, *(e for p in rules.policies.values() for e in p.expressions())]
    most_dice = max(len(dice) for dice in reader.dice)
    for expression in expressions:
        if not most_dice and expression.names & {"min(faces)", "max(faces)"}:
            raise expression.fault("reads faces, but no dice are thrown", "Set `dice`.")
        for die in expression.dice:
            if die is not None and die >= most_dice:
                raise no_such_die(expression, die, most_dice)
    reads = {name for expression in expressions for name in expression.names}
    singled_out = {die for expression in expressions for die in expression.dice}
    reads |= {f"faces[{n}]" for n in range(most_dice) if singled_out & {n, None}}
    for dice, path in reader.dice.items():
        yield Dice(dice, frozenset(reads), MappingProxyType(throws(dice, reads, path)))


def no_such_die(expression: Expression, die: int, dice: int) -> GameError:
    return expression.fault(f"reads die {die}, but the throw has only {dice}", "Dice are counted from 0.")


def _counters(file: schema.GameFile, rules: Rulebook) -> Iterator[Counter]:
    binding = [expression for expression in rules.expressions if expression.path[0] not in _MAY_READ_REWARDS]
    of_the_state = {number for expression in binding for number in expression.counters}
    of_the_state |= {n for effect in rules.effects() if effect.verb == "set" for n, _ in effect.changes}
    for number, (name, counter) in enumerate(file.counters.items()):
        is_reward = number not in of_the_state and counter.min is None and counter.max is None
        least = -limits.INT64 if is_reward else counter.min or 0
        most = limits.INT64 if counter.max is None else counter.max
        if not least <= counter.start <= most:
            bounds = f"below {least}" if counter.max is None else f"outside {least} to {most}"
            cause = f"`start` is {counter.start}, {bounds}"
            raise GameError(cause, "Start between `min` and `max`.", path=("counters", name))
        yield Counter(name, counter.start, least, most, is_reward, counter.shared, counter.by_square)


def _marked_if_unused(rules: Rulebook) -> Iterator[Choice]:
    lists = [rules.before_roll, rules.on_roll, rules.again.then if rules.again else ()]
    used = reach_of(rules, [*lists, *dict.fromkeys(rules.on_land.values())]).choices if rules.choices else ()
    for number, choice in enumerate(rules.choices):
        is_declared = choice.fork is None and bool(choice.options)
        yield replace(choice, is_used=number in used or not is_declared)
