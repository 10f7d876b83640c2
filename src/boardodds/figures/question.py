"""What is asked of `solve` or `simulate`, checked once for both, and the assumptions behind the answer."""

from __future__ import annotations

from dataclasses import dataclass, replace
from numbers import Real

from boardodds import limits
from boardodds.errors import BoardOddsError, listing, quote, suggest
from boardodds.figures.assumptions import ending_assumed, policies_assumed
from boardodds.figures.policy_files import with_policies
from boardodds.figures.seating import seating, start_text
from boardodds.game.house_rules import setting_words, variant_words
from boardodds.game.model import Game
from boardodds.graph.graph import Graph
from boardodds.graph.token import meeting_graph, token_graph
from boardodds.options import GAP, Options
from boardodds.phrases import assumed, phrase
from boardodds.rules.compiler import compile_program
from boardodds.rules.program import Program, Seat

_OVERSHOOT = {
    "win": "a move past the end wins",
    "stay": "a move past the end is wasted",
    "bounce": "a move past the end bounces back",
    "restart": "a move past the end starts again",
}
_MEET = {
    "bump": "landing on a rival sends it to the start",
    "swap": "landing on a rival swaps places with it",
    "block": "a roll that lands on a rival is undone",
}
_DEALING = {
    "replace": "each draw from {} is independent",
    "reshuffle": "{} is dealt out, and shuffled again when empty",
    "cycle": "{} is shuffled once, and a used card goes underneath",
}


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
        return self.game.rules.has_choices and not {"best", "best-alone"}.isdisjoint(self.policies)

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
        game, rules = self.game, self.game.rules
        origin, said = game.origin, list[str]()
        if rules.overshoot:
            said.append(assumed("overshoot", _OVERSHOOT[rules.overshoot]))
        if variants := origin.variants:
            words = [variant_words(game, name) for name in variants]
            said.append(assumed("house rules", f"house rules: {listing(variants, 50)}", words))
        if keys := [key for key, _ in origin.settings]:
            words = [setting_words(key, value) for key, value in dict(origin.settings).items()]
            said.append(assumed("changes", f"changed from the file: {listing(keys, 50)}", words))
        if game.endless:
            averages = "figures are long-run averages for one token, per roll unless they say otherwise"
            said.append(assumed("long run", averages))
        if self.players > 1 and (self.seats_meet or not game.endless):
            meeting = _MEET.get(rules.meet, "tokens share squares")
            if rules.meet_at:
                meeting += ", except where `meet_at` says otherwise"
            said.append(assumed("seating", f"seats play in order, and {meeting}"))
        said += [*policies_assumed(game, self.policies), *ending_assumed(game, self.players)]
        if any(set(seat.places) != {rules.start} or seat.counters for seat in self.seats):
            begins = (
                f"play begins a new turn from {listing(self.start, 16)}, with {self._counters_in_words()}"
            )
            said.append(assumed("start", begins, self.start))
        if self.merge_holds and rules.holds:
            said.append(assumed("holds", "each hold is counted with its square"))
        if not exact:
            said += [assumed("dealing", _DEALING[d.mode].format(f"the deck {d.id}")) for d in rules.decks]
        elif any(deck.mode != "replace" for deck in rules.decks):
            differs = "cards are drawn independently; a simulation deals them, and may differ"
            said.append(assumed("not dealt", differs))
        elif rules.decks:
            said.append(assumed("dealing", "cards are drawn independently"))
        return said

    def _counters_in_words(self) -> str:
        counters, given = self.game.rules.counters, []
        for n, (number, _) in enumerate(self.seats[0].counters):
            values = [f"{seat.counters[n][1]:,}" for seat in self.seats]
            given.append(
                f"{counters[number].name} at {' / '.join(values if len(set(values)) > 1 else values[:1])}"
            )
        if len(given) < len(counters) or not given:
            given.append("other counters at their start" if given else "counters at their start")
        return listing(given, 50)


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
