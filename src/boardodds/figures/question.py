"""What is asked of `solve` or `simulate`, checked once for both."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from numbers import Real

from boardodds import limits
from boardodds.errors import BoardOddsError, quote, suggest
from boardodds.figures.assumptions import (
    dealing_assumed,
    ending_assumed,
    meeting_assumed,
    policies_assumed,
    rules_assumed,
    start_assumed,
)
from boardodds.figures.policy_files import with_policies
from boardodds.figures.seating import seating, start_text
from boardodds.game.model import Game
from boardodds.game.parts import SOLVED_POLICIES
from boardodds.graph.graph import Graph
from boardodds.graph.token import meeting_graph, token_graph
from boardodds.options import GAP, Options
from boardodds.phrases import assumed, phrase
from boardodds.rules.compiler import compile_program
from boardodds.rules.program import Program, Seat


@dataclass(frozen=True)
class Question:
    game: Game
    seats: tuple[Seat, ...]  # mover first
    policies: tuple[str, ...] = ("first",)  # by seat
    merge_holds: bool = False
    after: tuple[int, str] | None = None  # how many, and "turns" or "rolls"
    unusual: int | None = None
    reach: tuple[tuple[int, int], ...] = ()  # a counter's number, and a value
    max_states: int = limits.STATES
    likeliest: bool = False
    gap: float = GAP  # how far apart the bounds on best play may be
    mean_only: bool = False

    @property
    def players(self) -> int:
        return len(self.seats)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's, or that of its first piece."""
        return tuple(seat.places[0] for seat in self.seats)

    @property
    def is_plain_race(self) -> bool:
        """Whether one token's graph serves every seat: no one chooses, no rule sees the table but `meet`
        and rescue, and the first to finish wins.
        """
        rules = self.game.rules
        if rules.has_endings or rules.has_choices or rules.before_roll:
            return False
        return self.players == 1 or not (rules.sees_the_table or rules.meet_at or rules.on_meet)

    @property
    def follows_one_token(self) -> bool:
        """Whether, in an endless game, one token alone stands for every seat."""
        return self.is_plain_race and not self.seats_meet and len(set(self.seats)) == 1

    @property
    def needs_best_play(self) -> bool:
        return self.game.rules.has_choices and any(name in SOLVED_POLICIES for name in self.policies)

    def alone(self) -> Question:
        """The first seat, with no rivals."""
        return replace(self, seats=self.seats[:1], policies=self.policies[:1])

    def program(self) -> Program:
        with self.game.locating():
            return compile_program(self.game, self.policies)

    @property
    def seats_meet(self) -> bool:
        return self.players > 1 and self.game.rules.tokens_meet

    @property
    def start(self) -> tuple[str, ...]:
        return tuple(start_text(self.game, seat) for seat in self.seats)

    def graph(self) -> Graph:
        """One token's, from where each seat begins."""
        if self.seats_meet:
            return meeting_graph(self.game, self.seats, max_states=self.max_states)
        return token_graph(self.game, self.seats, policy=self.policies[0], max_states=self.max_states)

    def assumptions(self, exact: bool) -> list[str]:
        game = self.game
        said = list(rules_assumed(game))
        if self.players > 1 and (self.seats_meet or not game.endless):
            said.append(meeting_assumed(game))
        said += policies_assumed(game, self.policies)
        said += ending_assumed(game, self.players)
        said += start_assumed(game, self.seats)
        if self.merge_holds and game.rules.holds:
            said.append(assumed("holds", "each hold is counted with its square"))
        return [*said, *dealing_assumed(game, exact)]


def ask(game: Game, options: Options, one_token: bool = True) -> Question:
    """`one_token` says that in an endless game the figures will be one token's."""
    seats, given = seating(game, options)
    game, policies = with_policies(game, given), tuple(map(str, given))
    after_turns, after_rolls = options.after_turns, options.after_rolls
    unusual, reach = options.unusual, options.reach
    if after_turns is not None and after_rolls is not None:
        raise BoardOddsError(phrase("{after_turns} and {after_rolls} are both given"), "Give one of them.")
    unit, count = ("turns", after_turns) if after_rolls is None else ("rolls", after_rolls)
    if game.endless and (unusual is not None or reach or options.likeliest):
        raise BoardOddsError("this game is endless, so it has no length and no end", "Give it a `finish`.")
    if reach and len(seats) > 1:
        raise BoardOddsError(phrase("{reach} follows one token"), phrase("Leave out {players}."))
    if options.likeliest and len(seats) > 1:
        raise BoardOddsError(phrase("{likeliest} follows one token"), phrase("Leave out {players}."))
    if reach and not isinstance(reach, Mapping):
        cause = phrase("{reach} is {given}", given=quote(reach))
        raise BoardOddsError(cause, 'Give a value for each counter, as in {"coins": 10}.')
    counters = [counter.name for counter in game.rules.counters]
    for name in reach or {}:
        if name not in counters:
            raise BoardOddsError(f"there is no counter {quote(name)}", suggest(name, counters))
    question = Question(
        game,
        seats,
        policies,
        options.merge_holds,
        None if count is None else (limits.whole_number(f"after_{unit}", count, 0, limits.MAX_TURNS), unit),
        None if unusual is None else limits.whole_number("unusual", unusual, 1),
        tuple(
            (counters.index(n), limits.whole_number("reach", v, -limits.INT64))
            for n, v in (reach or {}).items()
        ),
        state_limit(options.max_states),
        options.likeliest,
        _gap(options.gap),
        options.mean_only,
    )
    if one_token and game.endless and game.rules.meet != "share" and len(seats) > 1:
        cause = "an endless game follows one token, so its tokens cannot meet"
        raise BoardOddsError(
            cause, phrase("Use {simulate()}, leave out {players}, or give the game a `finish`.")
        )
    if one_token and game.endless and len(set(seats)) > 1:
        raise BoardOddsError(
            "an endless game follows one token", phrase("Give {start} one place, or use {simulate()}.")
        )
    return question


def _gap(gap: object) -> float:
    if isinstance(gap, bool) or not isinstance(gap, Real) or not 0 < float(gap) <= 0.1:
        raise BoardOddsError(
            phrase("{gap} is {given}", given=quote(gap)), "Give a number above 0 and up to 0.1, such as 1e-6."
        )
    return float(gap)


def state_limit(max_states: int) -> int:
    return limits.whole_number("max_states", max_states, 1, limits.RAISED_STATES)
