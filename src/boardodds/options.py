"""Every option of every question, described once. The front ends fill one `Options`, and hand it inwards."""

# ruff: noqa: RUF009 (`_option` makes a field)
from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import TYPE_CHECKING, Any

from boardodds import limits

if TYPE_CHECKING:
    from boardodds.analysis.combinations import Vary
    from boardodds.economy.contest import Entrants
    from boardodds.economy.sheets import Source
    from boardodds.figures.seating import Counters, Policies, Start
    from boardodds.files import PathLike
    from boardodds.game.model import Place
    from boardodds.simulation.chunks import Progress
    from boardodds.simulation.script import Picks, Throws

GAP = 1e-9


def _option(form: Any, help: str, default: Any = None) -> Any:
    """`form` is how it is typed: int, float, str, bool, a list (it may repeat), or dict (as NAME=N)."""
    return field(default=default, metadata={"form": form, "help": help})


@dataclass(frozen=True, kw_only=True, eq=False)
class PlayOptions:
    """Who plays, and from where. Charts, reports and the studio take these, and stored runs keep them."""

    players: int | None = _option(int, f"The number of seats, 1 to {limits.PLAYERS}.")
    start: Start = _option(str, "Each seat's place, mover first: 65,81. Pieces are joined by +.")
    counters: Counters = _option(list[str], "COUNTER=N to begin with, or each seat's: coins=5,8. May repeat.")
    policy: Policies = _option(str, "How each seat chooses: best,mine.yaml. One serves for all.")


@dataclass(frozen=True, kw_only=True, eq=False)
class Options(PlayOptions):
    """Values are as the user gave them. Whatever reads one checks it."""

    merge_holds: bool = _option(bool, "Count each hold with its square.", False)
    max_states: int = _option(int, "Raise or lower the limit on states.", limits.STATES)
    gap: float = _option(float, "How far apart the bounds on the value of best play may be.", GAP)

    unusual: int | None = _option(int, "How unusual is a game of this many rounds?")
    after_turns: int | None = _option(int, "Where is a token after this many turns?")
    after_rolls: int | None = _option(int, "Where is a token after this many rolls?")
    reach: Mapping[str, int] | None = _option(dict, "COUNTER=N: the chance of reaching N. May repeat.")
    top: int | None = _option(int, "List this many leading places.")
    by: str = _option(str, "Rank by rest, transit, arrival_share, turn_end or hit.", "rest")
    fractions: bool = _option(bool, "Also give the mean as an exact fraction.", False)
    likeliest: bool = _option(bool, "Also give the likeliest single game, and its chance.", False)
    mean_only: bool = _option(bool, "Of a solo race's length, give only the mean and spread.", False)
    hit: Iterable[Place] | Place = _option(str, "Places or tags: the chance of ever arriving.", ())

    vary: Vary | None = _option(
        list[str],
        "KEY=A,B,… or KEY=2..6: a game-file key, `with`, `players`, `from` or `policy`. May repeat.",
    )
    games: int | None = _option(int, "How many games to simulate.")
    rolls: int | None = _option(int, "How many rolls to simulate, for an endless game.")
    seed: int | None = _option(int, "The seed. Without one, a seed is made up and shown.")
    max_turns: int | None = _option(int, "Cut a game off after this many turns, over all seats.")
    number: int = _option(int, "Which game of the seeded run to replay, from 1.", 1)
    throws: Throws | None = _option(str, "The throws to make: 3+4,6+6.")
    picks: Picks | None = _option(str, "The options to take, in order: roll,hold. Then the policies choose.")
    humans: Iterable[int] | int | None = _option(
        list[int], "Seats that only picks choose for: 1,3. Play stops where one has to choose."
    )

    strategies: Entrants | None = _option(
        str, "Shipped strategies or files, by seat: shark,cautious,my.yaml."
    )
    position: Source | None = _option(str, "A file that describes a game in progress.")
    trade: Source | None = _option(str, "A file that describes a trade in that position.")
    max_rounds: int | None = _option(int, "Cut a game with money off after this many rounds.")
    opponents: int | None = _option(int, "The opponents who pay, for figures by round.")
    player: int | str | None = _option(str, "Whose next buys to rank; by default the mover's.")

    per: str = _option(str, "hop (any arrival), roll or turn.", "roll")
    cycle: bool = _option(bool, "Find the most likely cycle through every place.", False)
    time_limit: float = _option(float, "The seconds that the search for that cycle may take.", 30)

    existing_only: bool = _option(bool, "Leave out the jumps that could be added.", False)
    mean: float | None = _option(float, "The mean length wanted, in rounds.")
    quantile: Mapping[Any, int] | None = _option(
        dict, "0.95=45 asks that 95% of games end within 45 rounds. May repeat."
    )
    tolerance: float = _option(float, "How far the mean may be from the one wanted.", 0.05)
    max_changes: int | None = _option(int, "Move at most this many jumps.")
    lock: Iterable[Place] | Place = _option(
        list[str], "Jumps to leave alone: first squares, names, ladders or chutes.", ()
    )
    effort: int = _option(int, "Search this many times as long before giving up.", 1)

    db: PathLike | None = _option(str, "Append the run to this DuckDB file.")
    runs: Iterable[int] | int | None = _option(list[int], "Which stored runs: 1,3. May repeat.")
    label: str | None = _option(str, "The stored run's label.")
    log: int | None = _option(int, "Store the turns of this many games, or rolls.")
    ledgers: int | None = _option(int, "Store the ledgers of this many games.")
    workers: int | None = _option(int, "Threads to use; by default one for each core.")
    scheduler: Any = _option(str, "The address of a Dask scheduler to run on.")
    progress: Callable[[Progress], None] | None = None

    @classmethod
    def of(cls, arguments: Mapping[str, Any]) -> Options:
        """The options among a function's arguments. None stands for the default."""
        return cls(**{name: arguments[name] for name in FIELDS if arguments.get(name) is not None})

    def given(self, names: Iterable[str]) -> dict[str, Any]:
        """Those of these options that differ from their defaults."""
        values = {name: vars(self)[name] for name in names if vars(self)[name] is not None}
        return {
            n: value for n, value in values.items() if FIELDS[n].default is None or value != FIELDS[n].default
        }

    @property
    def simulates(self) -> bool:
        return self.games is not None or self.rolls is not None

    def for_the_board(self) -> Options:
        """For a question about the board itself, which one token answers from the usual start."""
        return replace(self, players=1, start=None, counters=None, merge_holds=False)


FIELDS = {option.name: option for option in fields(Options)}
OF_PLAY = tuple(option.name for option in fields(PlayOptions))
OF_MONEY = ("strategies", "position", "trade", "max_rounds")
# Charts and reports take the next two. The first decide their figures, and the second only how those are got.
DECIDING = ("vary", *OF_PLAY, "merge_holds", "games", "rolls", "seed", "max_turns", *OF_MONEY, "max_states")
RUNNING = ("db", "runs", "label", "log", "workers", "scheduler", "progress")
