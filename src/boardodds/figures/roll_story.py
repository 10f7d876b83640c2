"""A roll in words, from the machine's events. Whatever tells a game tells it through this."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from boardodds.errors import counted
from boardodds.game.model import Game
from boardodds.game.parts import MOVES, Effects, carries, every_effect
from boardodds.results.transcript import Pick, Step
from boardodds.rules import events as event
from boardodds.rules.machine.rules import FROM_TAKING_BACK


class Glossary:
    """What a game's numbers are called. `unsaid` names counters whose changes are not told."""

    def __init__(self, game: Game, unsaid: Collection[str] = ()) -> None:
        self.game, self.rules, self.unsaid = game, game.rules, unsaid
        self.throws = [list(dice.throws) for dice in game.rules.dice_sets]
        uses = {use for effects in game.rules.effect_lists() for use in _uses_of_choices(effects, False)}
        self.made_after_a_move = {choice for choice, _ in uses if (choice, False) not in uses}

    def place(self, place: int) -> str:
        number, name = self.game.places[place], self.game.place_names[place]
        return name if name == number or place >= self.rules.squares else f"{number} ({name})"

    def option(self, choice: int, label: int) -> str:
        """The id of an option, from the value of its OPEN or CHOSE event."""
        options = self.rules.choices[choice].options
        return options[label].id if options else str(label)


def _uses_of_choices(effects: Effects, has_moved: bool) -> Iterable[tuple[int, bool]]:
    """Each choice in a list, and whether the list may have moved the token by then."""
    for effect in effects:
        if effect.verb == "choose":
            yield effect.target, has_moved
        yield from _uses_of_choices(effect.then, has_moved)
        yield from _uses_of_choices(effect.otherwise, has_moved)
        has_moved = has_moved or any(part.verb in MOVES for part in every_effect((effect,)))


class RollStory:
    """One roll, or one missed turn, as far as it has got. `seat` counts from 0.

    `place` is where the token stands, or None while no piece is chosen.
    """

    def __init__(self, glossary: Glossary, round: int, seat: int, place: int | None) -> None:
        self.glossary, self.game, self.rules = glossary, glossary.game, glossary.rules
        self.round, self.seat, self.start, self.here = round, seat, place, place
        self.roll: int | None = None
        self.words: list[str] = []
        self.meetings: list[str] = []  # these, and what they pay, are told last
        self.spoils: list[str] = []
        self.captured: Counter[int] = Counter()  # by seat
        self.reasons: list[str] = []
        self.via: list[str] = []
        self.picks: list[Pick] = []
        self.ending = ""

        self.open: list[str] = []
        self.has_one_move = False
        self.is_explained = False  # a card, an option or the like accounts for the next arrival
        self.arrivals = self.steps_lost = 0
        self.foot: int | None = None  # of a jump that is being taken
        self.move_at: int | None = None  # where in `words` the next arrival belongs, if not last

    def misses(self, awaits_rescue: bool) -> None:
        self.words.append("waits for rescue" if awaits_rescue else "misses a turn")

    def throws(self, dice: int, number: int, faces: Sequence[int] = ()) -> None:
        throw = self.glossary.throws[dice][number]
        self.roll, self.is_explained = throw.roll, False
        if self.rules.dice_sets[dice].dice:
            doubles = " (doubles)" if throw.doubles else ""
            self.words.append(f"throws {'+'.join(map(str, faces)) or throw.roll}{doubles}")

    def draws(self, deck: int, card: int) -> None:
        cards = self.rules.decks[deck]
        self.words.append(f"draws “{cards.cards[card].name}” from {cards.id}")
        self.is_explained = True

    def sees(self, events: Iterable[Sequence[int]]) -> None:
        for kind, value, seat, source in events:
            if kind in (event.OPEN, event.CHOSE, event.NOTHING_OPEN):
                self._choice(kind, value, source)
            elif kind in (event.BUMPED, event.FREED):
                self._meeting(kind, value, seat)
            elif kind in (event.MISS, event.MOVED, event.MILESTONE) or kind >= event.COUNTER:
                told = self.spoils if self.meetings or self.captured else self.words
                told += self._effect(kind, value, seat, source)
            elif kind == event.ARRIVE:
                self.arrives(value)
            else:
                self._movement(kind, value)

    def arrives(self, place: int) -> None:
        name, foot = self.glossary.place(place), self.foot
        if place < self.rules.squares:
            if foot is not None:
                words = f"{'climbs' if place > foot else 'slides'} to {name}"
            elif self.rules.pieces and not self.arrivals and self.here is not None:
                verb = "can only move" if self.has_one_move else "moves"
                words = f"{verb} a piece from {self.glossary.place(self.here)} to {name}"
            else:
                words = f"moves to {name}"
            if place == self.here:
                words = f"stays on {name}"
            if self.steps_lost:
                words += f", where it must stop with {counted(self.steps_lost, 'step')} to go"
            if self.rules.pieces and place == self.rules.size:
                words += ", which is home"
            self.words.insert(len(self.words) if self.move_at is None else self.move_at, words)
            if foot is None and not self.is_explained:
                self._explain_arrival(place)
        self.here, self.arrivals = place, self.arrivals + 1
        self.foot, self.move_at, self.steps_lost, self.is_explained = None, None, 0, False

    def _explain_arrival(self, place: int) -> None:
        here, roll = self.here, self.roll or 0
        if here is None:
            return
        if self.arrivals:
            does = "keeps it there" if place == here else "moves it again"
            self.reasons.append(f"the rule of square {self.glossary.place(here)} {does}")
        elif roll and place == here:
            self.reasons.append("the rule for this throw leaves it where it was")
        elif roll > 0 and place < here < self.rules.squares and not self.rules.loop:
            self.reasons.append("the rule for this throw sends it back")

    def _movement(self, kind: int, value: int) -> None:
        ids = self.game.places
        match kind:
            case event.TRANSIT:
                self.via.append(ids[value])
            case event.JUMP:
                self.foot = value
            case event.STOPPED:
                self.steps_lost = value
            case event.HOLD:
                self.words.append(f"enters {ids[value]}")
            case event.LEAVE:
                self.words.append(f"leaves {ids[value]}")
            case event.FAILED_TRY:
                self.words.append(f"stays in {ids[value]}")
                self.reasons += self._release(value)
            case event.LAST_TRY:
                self.reasons.append("that was its last try")
            case event.WASTED:
                self.words.append("would pass the end")
                self.is_explained = True
            case event.BOUNCE:
                self.words.append(f"bounces back {value}")
                self.is_explained = True
            case event.RESTART:
                self.words.append("passes the end and starts again")
                self.is_explained = True
            case event.LIMIT:
                self.words.append(f"makes it {value} in a row")
                self.is_explained = True
            case event.BLOCKED:
                self.words.append("is barred" if self.rules.pieces else "is blocked by a rival")
                self.ending, self.here = f"and stays on {ids[value]}", value
            case event.FINISH:
                self.ending = "finishes"
            case event.OUT:
                self.ending = "is out"
                if self.rules.lose:
                    self.reasons.append(f"a player loses when `{self.rules.lose.text}`")

    def _release(self, hold: int) -> list[str]:
        release = self.rules.holds[hold - self.rules.squares].release
        return [] if isinstance(release, str) else [f"leaving needs `{release.text}`"]

    def _choice(self, kind: int, label: int, number: int) -> None:
        choice = self.rules.choices[number]
        if kind == event.NOTHING_OPEN:
            self.words.append(
                f"has no open option for {choice.id}" if choice.options else "has no legal move"
            )
            return
        option = self.glossary.option(number, label)
        if kind == event.OPEN:
            self.open.append(option)
            return
        self.picks.append(Pick(choice=choice.id, option=option, open=tuple(self.open)))
        is_forced, self.open = len(self.open) == 1, []
        if not choice.options:
            self.start = self.here = label
            self.has_one_move = is_forced
        elif choice.fork is not None:
            fork, way = self.glossary.place(choice.fork), self.glossary.place(int(option))
            self.words.append(f"takes the way to {way} at the fork on {fork}")
        else:
            taken = choice.options[label]
            if carries(taken.do):
                self.is_explained = True
            elif number in self.glossary.made_after_a_move and self.move_at is None:
                self.move_at = len(self.words)  # the machine tells an arrival only when its list is done
            self.words.append(f"{'can only choose' if is_forced else 'chooses'} “{taken.name}”")

    def _effect(self, kind: int, value: int, seat: int, source: int) -> list[str]:
        rival = "" if seat == self.seat else f"seat {seat + 1}"
        if kind == event.MISS:
            return [f"{rival} must miss {counted(value, 'turn')}".lstrip()]
        if kind == event.MOVED:
            return [f"moves {rival} to {self.glossary.place(value)}"]
        if kind == event.MILESTONE:
            milestone = self.rules.milestones[value]
            name = self.rules.counters[milestone.counter].name
            return [f"reaches the milestone of {milestone.value:,} {name}"]
        counter = self.rules.counters[kind - event.COUNTER]
        if counter.name in self.glossary.unsaid:
            return []
        whose = f"{rival}'s " if rival and not counter.shared else ""
        return [f"{whose}{counter.name} {value:+}{' (taken back)' if source == FROM_TAKING_BACK else ''}"]

    def _meeting(self, kind: int, place: int, seat: int) -> None:
        if self.rules.pieces:
            self.captured[seat] += 1
        else:
            fate = "is freed, on" if kind == event.FREED else "is sent to"
            self.meetings.append(f"seat {seat + 1} {fate} {self.glossary.place(place)}")

    def text(self, rolls_again: bool = False) -> str:
        words = [*self.words]
        for seat, pieces in self.captured.items():
            words.append(f"captures {'a piece' if pieces == 1 else f'{pieces} pieces'} of seat {seat + 1}")
        if self.ending or rolls_again:
            words.append(self.ending or "rolls again")
        spoils = [f"for that, {', '.join(self.spoils)}"] if self.spoils else []
        return "; ".join([", ".join(words), *self.meetings, *spoils])

    def step(self, rolls_again: bool, standing: str) -> Step:
        """`standing` is the seat's place afterwards, or its pieces' joined by +."""
        start = end = standing
        if self.start is not None:
            start = self.game.places[self.start]
        if self.rules.pieces and self.here is not None:
            end = self.game.places[self.here]
        return Step(
            round=self.round,
            seat=self.seat + 1,
            roll=self.roll,
            start=start,
            via=tuple(self.via),
            end=end,
            text=self.text(rolls_again),
            why="; ".join(dict.fromkeys(self.reasons)) or None,
            picks=tuple(self.picks) or None,
        )
