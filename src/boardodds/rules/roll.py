"""The rules: what one roll does to one token. Nothing else in the package knows them.

A roll runs until the token rests or a card must be drawn. It then hands back the next point of chance.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from typing import NamedTuple

from boardodds import limits
from boardodds.errors import GameError, LimitError, listing
from boardodds.game.dice import Throw
from boardodds.game.expressions import THROW_NAMES
from boardodds.game.parts import CARRYING, Card, Effect, Effects, Rulebook
from boardodds.rules import token as event
from boardodds.rules.token import Token, Turn, Way

_NO_THROW = Throw()
_WATCH_FOR_LOOPS_AFTER = 50  # arrivals


class Draw(NamedTuple):
    """A roll that waits for a card. The fields after `todo` are those of `Roll`."""

    deck: int
    todo: Effects
    throw: Throw
    square: int
    counters: tuple[int, ...]
    miss: int
    last_move: int
    turn_start: int
    streak: int
    extra: bool
    last: bool
    waits: bool
    owed: bool
    moved: str
    lands: bool
    wasted: bool
    anchor: int
    arrived: bool


class Roll:
    """Plays one roll at a time. Expressions read their names from it."""

    throw: Throw
    square: int
    counters: tuple[int, ...]
    miss: int
    last_move: int
    turn_start: int
    streak: int
    extra: bool  # another roll is earned
    last: bool  # the turn ends, whatever is earned
    waits: bool  # squares do not act on this throw
    owed: bool  # the previous throw waited
    moved: str  # the verb of the list's last move, if it has one
    lands: bool  # whether the square that it led to acts
    wasted: bool
    anchor: int  # the latest arrival, or where the roll began
    arrived: bool
    hold: int | None

    def __init__(self, rules: Rulebook, record: Callable[[tuple[int, int]], None]) -> None:
        self.rules = rules
        self.record = record
        self.ways: dict[Way, int] = {}
        self.end = None if rules.loop else rules.size
        self.passable = sorted(rules.on_pass)
        self.jumps = {foot: (Effect("jump", target=end),) for foot, end in rules.jumps.items()}
        self.steps = 0

    def play(self, token: Token, throw: Throw) -> tuple[Token | Draw, bool]:
        """What follows from a throw, and whether the turn is over."""
        rules, again = self.rules, self.rules.again
        place, self.counters, self.miss, tries, turn, _ = token
        hold = rules.holds[place - rules.squares] if place >= rules.squares else None
        self.square = hold.at if hold else place
        self.streak, self.owed, self.turn_start = turn or (0, False, self.square)
        self.throw, self.anchor, self.hold = throw, place, None
        self.last_move = self.steps = 0
        self.extra = self.last = self.waits = self.wasted = self.arrived = self.lands = False
        self.moved = ""

        may_earn = True
        if hold:
            if callable(hold.release):
                released = hold.release(self)
                if not released and tries + 1 != hold.tries:
                    self.record((event.FAILED_TRY, place))
                    self.hold = place
                    return self.rest(tries + 1 if hold.tries else 0)
                may_earn = released and hold.again
            self.record((event.LEAVE, place))

        if not (again and may_earn and again.when(self)):
            self.streak = 0
        elif self.streak + 1 == again.limit:
            self.record((event.LIMIT, self.streak + 1))
            self.streak, self.last = 0, True
            return self.run(again.then)
        else:
            self.streak += again.limit is not None
            self.extra, self.waits = True, again.wait
        return self.run(rules.on_roll)

    def draw(self, waiting: Draw, card: Card) -> tuple[Token | Draw, bool]:
        """What follows from a card. Its effects run in place, as part of the list."""
        for name in Draw._fields[2:]:
            setattr(self, name, getattr(waiting, name))
        self.hold, self.steps = None, 0
        return self.run(card.do + waiting.todo)

    def run(self, todo: Effects) -> tuple[Token | Draw, bool]:
        """Run a list. If it moved the token, the token arrives and that square's list runs."""
        seen: dict[object, int] = {}
        while True:
            if waiting := self.apply(todo):
                return waiting, False
            todo = ()
            if self.hold is not None:
                self.arrive(self.hold)
                return self.rest()
            if self.moved:
                self.arrive(self.square)
                todo = self.square_list() if self.lands and not self.waits else ()
                self.moved, self.lands, self.owed = "", False, False
            elif self.owed and self.wasted and (self.last or not self.extra):
                self.owed, todo = False, self.square_list()
            if not todo:
                return self.rest()
            self.step()
            if self.steps > _WATCH_FOR_LOOPS_AFTER:
                self.watch_for_loop(seen, todo)

    def apply(self, todo: Effects) -> Draw | None:
        while todo:
            effect, todo = todo[0], todo[1:]
            if effect.verb == "if":
                todo = (effect.then if effect.value(self) else effect.otherwise) + todo
            elif effect.verb in CARRYING and (self.hold is not None or self.square == self.end):
                continue
            elif effect.verb == "draw":
                return self.wait_for_card(effect.target, todo)
            else:
                _VERBS[effect.verb](self, effect)
        return None

    def arrive(self, place: int) -> None:
        if self.arrived:
            self.record((event.TRANSIT, self.anchor))
        self.record((event.ARRIVE, place))
        self.anchor, self.arrived = place, True

    def square_list(self) -> Effects:
        own = self.rules.on_land.get(self.square, ())
        if self.moved == "jump" and not self.rules.chain_jumps:
            return own
        return own + self.jumps.get(self.square, ())

    def rest(self, tries: int = 0) -> tuple[Token, bool]:
        rules = self.rules
        place = self.square if self.hold is None else self.hold
        if not self.arrived:
            self.record((event.ARRIVE, place))
        if place == self.end or (rules.finish is not None and rules.finish(self)):
            return Token(place, self.counters, finished=True), True
        if self.last or self.hold is not None or not self.extra:
            return Token(place, self.counters, self.miss, tries), True
        turn = Turn(self.streak, self.waits, self.turn_start if "turn_start" in rules.reads else place)
        like_a_first_roll = turn == (0, False, place) and not self.miss
        return Token(place, self.counters, self.miss, 0, None if like_a_first_roll else turn), False

    def wait_for_card(self, deck: int, todo: Effects) -> Draw:
        """Forget what nothing will read, so that many rolls share one draw."""
        later = self.rules.reads_after_draw
        if later.isdisjoint(THROW_NAMES):
            self.throw = _NO_THROW
        if "last_move" not in later:
            self.last_move = 0
        if "turn_start" not in self.rules.reads:
            self.turn_start = 0
        return Draw(deck, todo, *(getattr(self, name) for name in Draw._fields[2:]))

    # The verbs.

    def move(self, effect: Effect) -> None:
        self.last_move = length = effect.value(self)
        if length:
            self.walk(length, effect)

    def advance_to(self, effect: Effect) -> None:
        self.walk((effect.value(self) - self.square - 1) % self.rules.size + 1, effect)

    def next(self, effect: Effect) -> None:
        squares, size = effect.squares, self.rules.size
        nth = bisect_right(squares, self.square) + effect.value(self) - 1
        if self.rules.loop:
            laps, nth = divmod(nth, len(squares))
            self.walk(laps * size + squares[nth] - self.square, effect)
        else:
            self.walk((squares[nth] if nth < len(squares) else size) - self.square, effect)

    def goto(self, effect: Effect) -> None:
        self.put(effect.value(self), effect)

    def jump(self, effect: Effect) -> None:
        self.record((event.JUMP, self.square))
        self.put(effect.target, effect)

    def enter_hold(self, effect: Effect) -> None:
        match effect.path:
            case ("on_land", *_):
                self.enter(Way(effect.target, "square", (str(self.anchor),)))
            case ("decks", deck, _, card, *_):
                self.enter(Way(effect.target, "card", (str(deck), str(card))))
            case path:
                self.enter(Way(effect.target, "again" if path[0] == "again" else "roll", ()))

    def miss_turns(self, effect: Effect) -> None:
        if (turns := effect.value(self)) > self.miss:
            self.miss = turns
            self.record((event.MISS, turns))

    def roll_again(self, effect: Effect) -> None:
        self.extra = self.extra or effect.value(self)

    def change_counters(self, effect: Effect) -> None:
        counters = list(self.counters)
        for number, value in [(number, value(self)) for number, value in effect.changes]:
            counter, old = self.rules.counters[number], counters[number]
            if not counter.is_reward:
                wanted = old + value if effect.verb == "add" else value
                counters[number] = min(max(wanted, counter.min), counter.max)
                if counters[number] != wanted:
                    self.record((event.CLIPPED, 2 * number + (wanted > counter.max)))
                value = min(max(counters[number] - old, -limits.INT64), limits.INT64)
            if value:
                self.record((event.COUNTER + number, value))
        self.counters = tuple(counters)

    # Moving.

    def walk(self, length: int, effect: Effect) -> None:
        rules, reach = self.rules, self.square + length
        overshoot = rules.overshoot if reach > rules.size else None
        if overshoot == "stay":
            self.record((event.WASTED, length))
            self.wasted = self.owed
            return
        if self.passable:
            self.pass_squares(rules.size if overshoot else reach)
        if overshoot == "bounce":
            self.record((event.BOUNCE, reach - rules.size))
            reach, self.last_move = 2 * rules.size - reach, -length
        elif overshoot == "restart":
            self.record((event.RESTART, length))
            if (reach := rules.start) >= rules.squares:
                self.enter(Way(reach, "overshoot", ()))
                return
        self.put(reach, effect)

    def put(self, square: int, effect: Effect) -> None:
        size = self.rules.size
        self.square = square % size if self.end is None else min(max(square, 0), size)
        self.moved, self.wasted = effect.verb, False
        self.lands = effect.land is None or effect.land(self)

    def enter(self, way: Way) -> None:
        self.record((event.HOLD, self.ways.setdefault(way, len(self.ways))))
        self.hold, self.square = way.hold, self.rules.holds[way.hold - self.rules.squares].at

    def pass_squares(self, reach: int) -> None:
        for self.square in self.passed(self.square, reach):  # noqa: B020
            self.step()
            self.apply(self.rules.on_pass[self.square])

    def passed(self, start: int, reach: int) -> Iterator[int]:
        """The squares with `on_pass` effects after `start`, up to and including `reach`."""
        nth = bisect_right(self.passable, start)
        while True:
            laps, index = divmod(nth, len(self.passable))
            if laps * self.rules.squares + self.passable[index] > reach:
                return
            yield self.passable[index]
            nth += 1

    # Rolls that would not end.

    def step(self) -> None:
        self.steps += 1
        if self.steps > limits.STEPS_IN_ROLL:
            cause = (
                f"one roll sets off over {limits.STEPS_IN_ROLL:,} squares, square {self.square} among them"
            )
            raise LimitError(cause, "Shorten its moves, or let the token rest sooner.")

    def watch_for_loop(self, seen: dict[object, int], todo: Effects) -> None:
        state = (self.square, self.counters, self.last_move, todo)
        if state in seen:
            ring = list(seen.values())[list(seen).index(state) :]
            raise never_rests(self.rules, ring)
        seen[state] = self.square


def never_rests(rules: Rulebook, squares: list[int]) -> GameError:
    first = min(squares)
    return GameError(
        f"a roll can never come to rest: it goes round squares {listing(sorted(set(squares)))} for ever",
        "Change one of their moves, or give it `land: false`.",
        path=("jumps" if first in rules.jumps else "on_land", first),
    )


_VERBS: dict[str, Callable[[Roll, Effect], None]] = {
    "move": Roll.move,
    "advance_to": Roll.advance_to,
    "next": Roll.next,
    "goto": Roll.goto,
    "jump": Roll.jump,
    "hold": Roll.enter_hold,
    "miss_turns": Roll.miss_turns,
    "roll_again": Roll.roll_again,
    "add": Roll.change_counters,
    "set": Roll.change_counters,
}
