"""Functions that give the odds of a game, or tell one."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from boardodds import limits
from boardodds.files import PathLike
from boardodds.game.loading import GameSource, load
from boardodds.game.model import Place
from boardodds.options import GAP, Options

if TYPE_CHECKING:
    from boardodds.analysis.combinations import Vary
    from boardodds.economy.contest import Entrants
    from boardodds.economy.sheets import Source
    from boardodds.figures.seating import Counters, Policies, Start
    from boardodds.results.comparison import Comparison
    from boardodds.results.matchups import Matchups
    from boardodds.results.odds import Odds
    from boardodds.results.policy import BestPolicy
    from boardodds.results.transcript import Transcript
    from boardodds.results.transitions import Transitions
    from boardodds.simulation.chunks import Watcher
    from boardodds.simulation.script import Picks, Throws


def solve(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    policy: Policies = None,
    fractions: bool = False,
    likeliest: bool = False,
    mean_only: bool = False,
    hit: Iterable[Place] | Place = (),
    unusual: int | None = None,
    after_turns: int | None = None,
    after_rolls: int | None = None,
    reach: Mapping[str, int] | None = None,
    merge_holds: bool = False,
    top: int | None = None,
    by: str = "rest",
    max_states: int = limits.STATES,
    gap: float = GAP,
) -> Odds:
    """The exact odds of a game.

    `start` is each seat's place, mover first. `hit` names places, or tags for any of their squares, whose
    chance of ever being reached is wanted. `unusual` ranks a game of that many rounds. `reach` is
    {counter: value}. `top` ranks that many places `by` one of their figures.
    `likeliest` adds the single solo game that has the greatest chance. `gap` is how far apart the bounds
    on the value of best play may be.

    The distribution of a solo race's length is computed on first use. `mean_only` leaves it out.
    """
    from boardodds.analysis.odds import solve

    return solve(load(game), Options.of(locals()))


def simulate(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    policy: Policies = None,
    games: int | None = None,
    rolls: int | None = None,
    seed: int | None = None,
    max_turns: int = limits.MAX_TURNS,
    unusual: int | None = None,
    after_turns: int | None = None,
    after_rolls: int | None = None,
    reach: Mapping[str, int] | None = None,
    merge_holds: bool = False,
    top: int | None = None,
    by: str = "rest",
    db: PathLike | None = None,
    label: str | None = None,
    log: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Watcher | None = None,
    max_states: int = limits.STATES,
    gap: float = GAP,
) -> Odds:
    """The figures of `solve`, estimated from `games` games, or from `rolls` rolls of an endless game.

    One seed gives one result, on any number of `workers` or on a Dask `scheduler` (an address or a
    client). `db` appends the run to a DuckDB file, with the turns of its first `log` games or rolls.
    """
    from boardodds.analysis.odds import simulate

    return simulate(load(game), Options.of(locals()))


def compare(
    game: GameSource,
    vary: Vary = (),
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    policy: Policies = None,
    games: int | None = None,
    rolls: int | None = None,
    seed: int | None = None,
    max_turns: int = limits.MAX_TURNS,
    reach: Mapping[str, int] | None = None,
    merge_holds: bool = False,
    db: PathLike | None = None,
    label: str | None = None,
    log: int | None = None,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Watcher | None = None,
    max_states: int = limits.STATES,
    gap: float = GAP,
) -> Comparison:
    """Exact odds for every combination of `vary`, and simulated ones too with `games` or `rolls`.

    `vary` is {key: values}, or texts such as "overshoot=win,stay". A key is a dotted path into the game
    file, or `with` (variants, where "none" is none), `players`, `from` or `policy`.
    Every row uses the same seed.
    """
    from boardodds.analysis.comparing import compare

    return compare(load(game), Options.of(locals()))


def matchups(
    game: GameSource,
    policy: Policies = None,
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    games: int | None = None,
    seed: int | None = None,
    max_turns: int = limits.MAX_TURNS,
    workers: int | None = None,
    scheduler: Any = None,
    progress: Watcher | None = None,
    max_states: int = limits.STATES,
) -> Matchups:
    """How each `policy` fares against each other one, from every seat; in a solo game, how each does alone.

    By default they are the game's own and "random". A matchup is exact where that is cheap, and is otherwise
    `games` simulated games.
    """
    from boardodds.analysis.matchups import matchups

    return matchups(load(game), Options.of(locals()))


def policy(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    policy: Policies = None,
    max_states: int = limits.STATES,
    gap: float = GAP,
) -> BestPolicy:
    """Best play, laid out to be learnt; and its verdict on skill against luck, and on each choice.

    `policy` seats `best` among rivals, as in "best,random". Without it, one or two seats all play best.
    """
    from boardodds.analysis.policy import policy as solve_policy

    return solve_policy(load(game), Options.of(locals()))


def play(
    game: GameSource,
    *,
    players: int | None = None,
    start: Start = None,
    counters: Counters = None,
    policy: Policies = None,
    seed: int | None = None,
    number: int = 1,
    throws: Throws | None = None,
    picks: Picks | None = None,
    humans: Iterable[int] | int | None = None,
    max_turns: int | None = None,
    strategies: Entrants | None = None,
    position: Source | None = None,
    trade: Source | None = None,
    max_rounds: int | None = None,
    max_states: int = limits.STATES,
) -> Transcript:
    """One game, roll by roll: game `number` of the run that `simulate` makes with this seed.

    `throws`, such as "3+4,6+6", take the place of the dice; cards still follow the seed. An endless game
    stops after 20 rounds, and any other after 10,000 turns, unless `max_turns` says otherwise.

    `picks`, such as "roll,hold", make the choices in order, and then the policies take over. With `humans`
    (seats, from 1) the picks are theirs alone, and the result is `waiting` at their first choice with none.

    With `strategies` or a `position` the game is played with money, as game `number` of that `tournament`,
    and the result is a `Ledger`.
    """
    from boardodds.analysis.playing import play

    return play(load(game), Options.of(locals()))


def transitions(
    game: GameSource,
    *,
    per: str = "roll",
    start: Place | None = None,
    policy: str | None = None,
    cycle: bool = False,
    time_limit: float = 30,
    rolls: int | None = None,
    seed: int | None = None,
    max_states: int = limits.STATES,
) -> Transitions:
    """The chance of each next place, `per` hop, roll or turn; with `start`, only that place's row.

    With `rolls`, the matrix is the one observed in a simulation. `cycle` finds the most likely cycle
    through every place that the token can reach, within `time_limit` seconds.
    """
    from boardodds.analysis.transitions import transitions

    return transitions(load(game), Options.of(locals()))
