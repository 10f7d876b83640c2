"""The checked parts of a game, from which the rules' program is compiled."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from boardodds.errors import KeyPath
from boardodds.game.dice import Dice, Die, Throw
from boardodds.game.expressions import Expression

MOVES = ("move", "advance_to", "goto", "next")
CARRYING = frozenset({*MOVES, "hold", "draw", "choose"})  # the verbs that may carry the token off
SOLVED_POLICIES = ("best", "best-alone")
BUILT_IN_POLICIES = ("first", "random", *SOLVED_POLICIES)


@dataclass(frozen=True, eq=False, slots=True)
class Effect:
    verb: str
    path: KeyPath  # where it stands in the file
    value: Expression | None = None  # N, SQUARE or CONDITION
    land: Expression | None = None
    target: int = 0  # a hold's place; the number of a deck, a choice or a set of dice; or true-or-false
    squares: tuple[int, ...] = ()  # those with the tag of `next`
    changes: tuple[tuple[int, Expression], ...] = ()  # by counter number
    then: Effects = ()
    otherwise: Effects = ()
    on_rivals: Effects = ()

    @property
    def expressions(self) -> list[Expression]:
        found = [self.value, self.land, *(amount for _, amount in self.changes)]
        return [expression for expression in found if expression]


Effects = tuple[Effect, ...]


def every_effect(effects: Effects, rivals_too: bool = False) -> Iterator[Effect]:
    """The effects, with those in every branch."""
    for effect in effects:
        yield effect
        yield from every_effect(effect.then + effect.otherwise, rivals_too)
        if rivals_too:
            yield from every_effect(effect.on_rivals)


def carries(effects: Effects) -> bool:
    return any(effect.verb in CARRYING for effect in every_effect(effects))


@dataclass(frozen=True)
class Again:
    when: Expression
    limit: int | None
    then: Effects
    wait: bool


@dataclass(frozen=True)
class Hold:
    id: str
    name: str
    at: int
    release: Literal["always", "rescue"] | Expression
    tries: int | None
    again: bool


@dataclass(frozen=True)
class Card:
    id: str
    name: str
    count: int
    do: Effects


@dataclass(frozen=True)
class Deck:
    id: str
    mode: str
    cards: tuple[Card, ...]


@dataclass(frozen=True)
class Option:
    id: str
    name: str
    when: Expression | None = None
    do: Effects = ()


@dataclass(frozen=True)
class Choice:
    """One that the file declares, a fork (whose options are squares), or `piece` (which lists none)."""

    id: str
    options: tuple[Option, ...]
    fork: int | None = None  # its square
    is_used: bool = True


@dataclass(frozen=True)
class Policy:
    """By choice's number: a score for each option (None is 0; `piece` has one for all), or "random"."""

    id: str
    scores: Mapping[int, tuple[Expression | None, ...] | Literal["random"]]

    def expressions(self, choice: int | None = None) -> list[Expression]:
        chosen = self.scores.values() if choice is None else [self.scores.get(choice, ())]
        return [score for scores in chosen if scores != "random" for score in scores if score]


@dataclass(frozen=True)
class Counter:
    name: str
    start: int
    min: int
    max: int
    is_reward: bool
    shared: bool
    by_square: bool


@dataclass(frozen=True)
class Milestone:
    counter: int
    value: int
    do: Effects


@dataclass(frozen=True)
class Pieces:
    count: int
    first: int  # rivals meet from this square to `last`
    last: int
    ring: int | None
    sides: int | None
    stack: bool
    walls: int | None

    def cell(self, square: int, seat: int, players: int) -> int:
        """The cell of a common square of a seat, counted from 0."""
        if self.ring is None or self.sides is None:
            return square
        return (square + seat * (self.sides // players) * (self.ring // self.sides)) % self.ring


@dataclass(frozen=True)
class Rulebook:
    """Everything that decides play. Places are numbered: the squares, then the holds."""

    loop: bool
    size: int
    squares: int
    start: int
    overshoot: str | None
    dice_sets: tuple[Dice, ...]  # the usual dice, then those that `before_roll` may pick
    names: Mapping[int, str]
    tags: Mapping[str, tuple[int, ...]]
    jumps: Mapping[int, int]
    chain_jumps: bool
    links: Mapping[int, tuple[int, ...]]
    stops: tuple[int, ...]
    before_roll: Effects
    on_roll: Effects
    on_land: Mapping[int, Effects]  # without the square's jump
    on_pass: Mapping[int, Effects]
    on_meet: Effects
    again: Again | None
    holds: tuple[Hold, ...]
    decks: tuple[Deck, ...]
    choices: tuple[Choice, ...]  # those declared, then the forks, then `piece`
    policies: Mapping[str, Policy]
    policy: str  # the default
    counters: tuple[Counter, ...]
    milestones: tuple[Milestone, ...]  # in the order that they pay
    finish: Expression | None
    lose: Expression | None
    score: Expression | None
    ends: str
    rounds: int | None
    meet: str
    meet_at: Mapping[int, str]
    pieces: Pieces | None
    usual_seats: int
    most_seats: int
    expressions: tuple[Expression, ...]  # all but the policies'
    deepest_draw: int  # how many cards and options can be under way at once

    @property
    def dice(self) -> tuple[Die, ...]:
        return self.dice_sets[0].dice

    @property
    def throws(self) -> Mapping[Throw, int]:
        return self.dice_sets[0].throws

    @property
    def endless(self) -> bool:
        return self.loop and not (self.finish or self.lose or self.rounds)

    @property
    def has_choices(self) -> bool:
        return any(choice.is_used for choice in self.choices)

    @property
    def has_options(self) -> bool:
        """Whether any choice is of something other than a piece."""
        return any(choice.is_used and choice.options for choice in self.choices)

    @property
    def has_endings(self) -> bool:
        """Whether anything but the first finish ends or decides the game."""
        return bool(self.score or self.lose or self.rounds or self.ends != "first")

    @property
    def is_more_than_a_race(self) -> bool:
        return self.has_endings or self.has_choices or bool(self.milestones) or self.sees_the_table

    @property
    def tokens_meet(self) -> bool:
        """Whether tokens bump, swap, block, wall in or rescue each other."""
        rescues = any(hold.release == "rescue" for hold in self.holds)
        walls = self.pieces is not None and self.pieces.walls is not None
        return rescues or walls or {self.meet, *self.meet_at.values()} != {"share"}

    @property
    def sees_the_table(self) -> bool:
        """Whether any rule, meeting aside, reads or changes more than the mover's own token and counters."""
        return (
            any(counter.shared for counter in self.counters)
            or any(effect.verb in ("rivals", "top_rival") for effect in self.effects())
            or any(expression.sees_the_table for expression in self.expressions)
        )

    def effect_lists(self) -> Iterator[Effects]:
        """Every list of effects, each once."""
        yield from (self.before_roll, self.on_roll, self.on_meet, self.again.then if self.again else ())
        yield from dict.fromkeys([*self.on_land.values(), *self.on_pass.values()])
        yield from (card.do for deck in self.decks for card in deck.cards)
        yield from (option.do for choice in self.choices for option in choice.options)
        yield from (milestone.do for milestone in self.milestones)

    def effects(self) -> Iterator[Effect]:
        for effects in self.effect_lists():
            yield from every_effect(effects, rivals_too=True)
