"""The answer of `policy`: best play as people would learn it, and what it says of the game's design."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from boardodds.results.base import Lazy, Result, keyed, no_such_table
from boardodds.results.best_value import BestValue
from boardodds.results.rows import flat
from boardodds.results.table import Table

WINNING, FINISHING, SCORE, TURNS = "chance of winning", "chance of finishing", "mean score", "mean turns"
NEVER_BEST, NEVER_BETTER, ALWAYS_BEST = "never best", "never better than another", "always best"
SOMETIMES_BEST, NEVER_OFFERED = "sometimes best", "never offered beside another"


@dataclass(frozen=True, kw_only=True)
class OptionRecord:
    """Counts are of the states that any play can reach, with two or more options open."""

    option: str
    name: str
    verdict: str
    open: int
    best: int  # alone, or equally
    share: float  # of the times that best play meets the choice


@dataclass(frozen=True, kw_only=True)
class SquareRule:
    """The option that best play takes most on a place. For `piece`, it is to move the piece that is there."""

    place: str
    option: str
    share: float  # of the times that best play meets it; where it never does, of the states
    always: bool  # it is picked in every state
    per_game: float


@dataclass(frozen=True, kw_only=True)
class Threshold:
    """As `along` grows, `below` is best until `option` takes over."""

    along: str
    option: str
    below: str
    by: tuple[str, ...]  # up to two other things that it depends on
    rows: tuple[tuple[int | None, ...], ...] = field(repr=False)  # those, then the least `along`, or None
    exceptions: int  # the states beyond a threshold in which `below` is the better again


@dataclass(frozen=True, kw_only=True)
class Decision:
    situation: Mapping[str, int | str]
    best: str
    next_best: str
    loss: float  # by taking that, in `unit`; infinite if finishing is then no longer certain
    unit: str
    per_game: float


@dataclass(frozen=True, kw_only=True)
class ChoiceGuide:
    choice: str
    kind: str  # options, fork or piece
    states: int
    per_game: float  # how often a player meets it in best play, with two or more options open
    depends_on: tuple[str, ...]  # what differs between its states
    options: tuple[OptionRecord, ...]
    squares: tuple[SquareRule, ...] = field(repr=False)
    threshold: Threshold | None = None
    weightiest: tuple[Decision, ...] = field(repr=False)  # by `loss` times `per_game`

    @property
    def turns_on_the_square(self) -> bool:
        """Whether the square alone gives the option in most of the decisions that best play meets."""
        return sum(rule.share * rule.per_game for rule in self.squares) >= 0.6 * self.per_game

    def name_of(self, option: str) -> str:
        return next((record.name for record in self.options if record.option == option), option)


@dataclass(frozen=True, kw_only=True)
class Rival:
    """What one `best` seat wins when all the others play `policy`. In a solo game, what `policy` gets."""

    policy: str
    value: float  # the mean over the seats
    unit: str
    seats: tuple[float, ...]


@dataclass(frozen=True, kw_only=True)
class ChoiceWorth:
    """What a player gets who makes one choice at random, and the others as well as can then be."""

    choice: str
    value: float
    unit: str
    worth: float | None  # how much better best play does; None where that has another unit


@dataclass(frozen=True, kw_only=True)
class Verdict:
    against: tuple[Rival, ...]
    worth: tuple[ChoiceWorth, ...]
    notes: tuple[str, ...]  # what was too large to solve


@dataclass(frozen=True, kw_only=True)
class BestPolicy(Result):
    game: str
    players: int
    start: tuple[str, ...] = keyed("from")
    policies: tuple[str, ...]
    best: BestValue
    states: int
    choices: tuple[ChoiceGuide, ...] = field(repr=False)
    assumptions: tuple[str, ...] = field(repr=False)
    _verdict: Lazy[Verdict] = keyed("", repr=False)
    _decisions: Lazy[Table] = keyed(None, repr=False, compare=False)

    @property
    def verdict(self) -> Verdict:
        """It takes more solving, which is done on first use."""
        return self._verdict.value

    def tables(self) -> dict[str, Table]:
        return {name: make() for name, make in self._makers().items()}

    def table(self, name: str | None = None) -> Table:
        makers = self._makers()
        if name is not None and name not in makers:
            raise no_such_table(name, makers)
        return makers[name or "decisions"]()

    def _makers(self) -> dict[str, Callable[[], Table]]:
        return {
            "decisions": lambda: self._decisions.value,
            "squares": lambda: Table.of(
                {"choice": c.choice} | flat(r) for c in self.choices for r in c.squares
            ),
            "thresholds": self._thresholds,
            "options": lambda: Table.of(
                {"choice": c.choice} | flat(r) for c in self.choices for r in c.options
            ),
            "against": lambda: Table.of(
                {"policy": rival.policy, "value": rival.value, "unit": rival.unit}
                | {f"seat_{seat}": value for seat, value in enumerate(rival.seats, 1)}
                for rival in self.verdict.against
            ),
            "worth": lambda: Table.of(map(flat, self.verdict.worth)),
        }

    def _thresholds(self) -> Table:
        return Table.of(
            {"choice": guide.choice, "option": rule.option}
            | dict(zip((*rule.by, f"least {rule.along}"), row, strict=True))
            for guide in self.choices
            if (rule := guide.threshold)
            for row in rule.rows
        )
