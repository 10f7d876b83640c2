"""The odds behind charts and reports, solved and simulated when a picture first needs them."""

from __future__ import annotations

import logging
import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from boardodds import limits
from boardodds.analysis.combinations import Vary, axes, combinations
from boardodds.api import stored
from boardodds.api.movement import transitions
from boardodds.api.odds import compare, simulate, solve
from boardodds.errors import BoardOddsError, LimitError, StoreError, listing, quote, suggest
from boardodds.figures.question import Start, seating, state_limit
from boardodds.files import PathLike
from boardodds.game.loading import GameSource, load, loads
from boardodds.game.model import Game
from boardodds.phrases import Option, phrase
from boardodds.render.charts import Case, StepCase
from boardodds.render.charts.cases import cases_of
from boardodds.reports.tournaments import OPTIONS, PlayedTournament, TournamentRequest
from boardodds.results.comparison import settings_label
from boardodds.results.odds import Odds
from boardodds.results.stored import Run
from boardodds.simulation.chunks import Watcher, choose_seed

MOST_CASES = 36
_USUAL_SEED = 1  # of a simulation that was not asked for, so that the picture is the same each time
_USUAL_PLAYERS = 4
_CHEAP_STATES = 60_000  # of a joint chain that was not asked for


@dataclass(frozen=True, kw_only=True, eq=False)
class Setup:
    """One set of rules, with each seat's starting place."""

    label: str
    settings: Mapping[str, Any]
    game: Game
    start: tuple[str, ...]
    merge_holds: bool
    stored: Odds | None = None
    variants: tuple[str, ...] = ()  # those already in a stored game's file

    def seated(self, players: int) -> Setup:
        if players == len(self.start):
            return self
        start = self.start[:players] if players < len(self.start) else self.start[:1] * players
        return replace(self, start=start, stored=None)


@dataclass(kw_only=True)
class Study:
    """The options of `compare`. With `db` and no game, the sets of rules are the stored `runs`.

    With a `request`, tournaments are played too.
    """

    game: Game | None
    vary: Vary = ()
    players: int | None = None
    start: Start = None
    games: int | None = None
    rolls: int | None = None
    seed: int | None = None
    max_turns: int = limits.MAX_TURNS
    merge_holds: bool = False
    db: PathLike | None = None
    runs: Iterable[int] = ()
    label: str | None = None
    log: int | None = None
    workers: int | None = None
    scheduler: Any = None
    progress: Watcher | None = None
    max_states: int = limits.STATES
    request: TournamentRequest | None = None
    _known: dict[Any, Case] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, game: GameSource | None, options: Mapping[str, Any], plays: bool = False) -> Study:
        """It `plays` tournaments if asked, or given their options. `games` and `players` are then theirs."""
        given = {name: value for name, value in options.items() if value is not None}
        if unknown := [name for name in given if name not in _OPTIONS]:
            raise BoardOddsError(f"there is no option {quote(unknown[0])}", suggest(unknown[0], _OPTIONS))
        own = {name: given.pop(name) for name in OPTIONS if name in given}
        if game is None:
            return cls(game=None, request=TournamentRequest(**own) if own else None, **given)
        if own or plays:
            own |= {name: given.pop(name) for name in ("games", "players") if name in given}
            if isinstance(own.get("strategies"), Iterator):
                own["strategies"] = list(own["strategies"])
            varied = axes(given.get("vary", ()))
            given["vary"] = {key: values for key, values in varied.items() if key != "players"}
            given["request"] = TournamentRequest(**own, varied=varied)
        return cls(game=load(game), **given)

    def __post_init__(self) -> None:
        self.varied, self.max_states = axes(self.vary or ()), state_limit(self.max_states)
        self.runs = [
            limits.whole_number("runs", run, 1)
            for run in (self.runs if isinstance(self.runs, Iterable) else [self.runs])
        ]
        self.simulates = self.games is not None or self.rolls is not None
        if self.game is None:
            self._check_stored()
        elif self.runs:
            raise BoardOddsError(phrase("{runs} picks among stored runs"), phrase("Give {db}, and no game."))
        elif self.db is not None and not (self.simulates or self.request):
            remedy = phrase(
                "Leave out the game to draw the stored runs, or add {games} or {rolls} to store new ones."
            )
            raise BoardOddsError(phrase("{db} with a game needs a simulation"), remedy)
        if self.simulates or self.seed is not None:
            self.seed = choose_seed(self.seed)

    def _check_stored(self) -> None:
        if self.db is None:
            raise BoardOddsError(
                "there is nothing to draw", phrase("Give a game, or {db:FILE} for its stored runs.")
            )
        given: dict[str, object] = {
            "vary": self.varied or None,
            "players": self.players,
            "start": self.start,
            "games": self.games,
        }
        given |= {"rolls": self.rolls, "seed": self.seed, "merge_holds": self.merge_holds or None}
        given |= {name: vars(self.request)[name] for name in OPTIONS} if self.request else {}
        if unused := [Option(name) for name, value in given.items() if value is not None]:
            raise BoardOddsError(
                phrase("stored runs are drawn as they were made, without {option}", option=unused[0]),
                "Give a game.",
            )

    @cached_property
    def stored(self) -> list[Run]:
        """The runs that are drawn: those picked, or else the latest."""
        if self.game is not None or self.db is None:
            return []
        found = {run.run_id: run for run in stored.runs(self.db).runs}
        if missing := [run for run in self.runs if run not in found]:
            raise StoreError(
                f"there is no such run as {quote(missing[0])}",
                f"Choose from: {listing(found)}.",
                file=str(self.db),
            )
        if not found:
            raise StoreError(
                "no run is stored here", phrase("Store one with {simulate()} and {db}."), file=str(self.db)
            )
        if not self.runs and len(found) > MOST_CASES:
            logging.getLogger("boardodds").info(
                phrase("Drawing the latest {most} runs; {runs} picks others.", most=MOST_CASES)
            )
        return [found[run] for run in dict.fromkeys(self.runs)] or list(found.values())[-MOST_CASES:]

    @cached_property
    def setups(self) -> list[Setup]:
        if self.game is None:
            races = [run for run in self.stored if run.kind != "tournament"]
            return list(map(_stored_setup, races)) or self._played_on()
        setups: list[Setup] = []
        for case in combinations(self.game, self.varied, self.players):
            if len(setups) == MOST_CASES:
                raise LimitError(f"a picture has room for {MOST_CASES} combinations", "Vary fewer values.")
            start = tuple(case.game.places[place] for place in seating(case.game, case.players, self.start))
            label = settings_label(case.settings)
            setups.append(
                Setup(
                    label=label,
                    settings=case.settings,
                    game=case.game,
                    start=start,
                    merge_holds=self.merge_holds,
                )
            )
        return setups

    def _played_on(self) -> list[Setup]:
        """The games of the stored tournaments, each once."""
        firsts = {match.game: match for match in self.played[::-1]}
        return [
            Setup(
                label=m.label,
                settings={},
                game=m.game,
                start=(m.game.places[m.game.rules.start],),
                merge_holds=False,
                variants=m.variants,
            )
            for m in self.played
            if firsts[m.game] is m
        ]

    @cached_property
    def played(self) -> list[PlayedTournament]:
        if self.game is None or self.request is None:
            return [PlayedTournament.stored(run) for run in self.stored if run.kind == "tournament"]
        if math.prod(map(len, self.request.varied.values())) > MOST_CASES:
            raise LimitError(f"a picture has room for {MOST_CASES} combinations", "Vary fewer values.")
        running = {name: getattr(self, name) for name in ("db", "log", "workers", "scheduler", "progress")}
        return self.request.play(
            self.game, self.label, self.max_states, seed=self._simulation()["seed"], **running
        )

    @cached_property
    def rule_sets(self) -> list[Setup]:
        """The setups that differ in more than their number of players."""
        kept: list[Setup] = []
        for setup in self.setups:
            if "players" in setup.settings:
                settings = {key: value for key, value in setup.settings.items() if key != "players"}
                setup = replace(setup, settings=settings, label=settings_label(settings))
            if not any(_same_rules(setup, other) and len(setup.start) != len(other.start) for other in kept):
                kept.append(setup)
        return kept

    def store(self) -> None:
        """Append the simulations to `db`, if that was asked for."""
        if self.game is None or self.db is None or not self.simulates:
            return
        options = {
            name: getattr(self, name) for name in ("players", "start", "merge_holds", "db", "label", "log")
        }
        rows = cases_of(
            compare(self.game, self.varied, **options, **self._simulation(), max_states=self.max_states)
        )
        self._known |= {self._key(setup, {}): case for setup, case in zip(self.setups, rows, strict=True)}

    def cases(self) -> list[Case]:
        return [self.case(setup) for setup in self.setups]

    def solos(self, **asked: Any) -> list[Case]:
        """Each set of rules, with one token alone on the board."""
        return [self.case(self._seated(setup, 1), **asked) for setup in self.rule_sets]

    def by_players(self) -> list[list[Case]]:
        """Each set of rules, for each number of players that was varied, or else from 1 up."""
        seats = sorted({len(setup.start) for setup in self.setups})
        if "players" not in self.varied:
            seats = list(range(1, (seats[-1] if seats[-1] > 1 else _USUAL_PLAYERS) + 1))
        return [[self.case(self._seated(setup, n), cheaply=n > 2) for n in seats] for setup in self.rule_sets]

    def _seated(self, setup: Setup, players: int) -> Setup:
        """With its stored run for that many players, if there is one."""
        if len(setup.start) == players:
            return setup
        runs = (s.stored for s in self.setups if len(s.start) == players and _same_rules(s, setup))
        return replace(setup.seated(players), stored=next(runs, None))

    def case(
        self, setup: Setup, *, cheaply: bool = False, rewards: bool = False, still: bool = False, **asked: Any
    ) -> Case:
        """A simulation stands in for what has no exact answer: a large game, or its `rewards`.

        `asked` are further questions for `solve`. `still` leaves out the simulation that was asked for.
        """
        key, run = self._key(setup, asked), setup.stored if not asked else None
        case = self._known.get(key) or Case(
            exact=self._exact(setup, cheaply or run is not None, asked), simulated=run
        )
        if not case.simulated and ((self.simulates and not still) or rewards or not case.exact):
            run = simulate(
                setup.game,
                start=setup.start,
                merge_holds=setup.merge_holds,
                max_states=self.max_states,
                **self._simulation(),
                **asked,
            )
            case = replace(case, simulated=run)
        self._known[key] = case
        if setup.stored and not asked:  # another run may share these rules
            case = replace(case, simulated=setup.stored)
        return replace(
            case, label=setup.label, game=setup.game, settings=setup.settings, variants=setup.variants
        )

    def _key(self, setup: Setup, asked: Mapping[str, Any]) -> Any:
        return setup.game, setup.start, setup.merge_holds, repr(asked)

    def _exact(self, setup: Setup, cheaply: bool, asked: Mapping[str, Any]) -> Odds | None:
        states = min(self.max_states, _CHEAP_STATES) if cheaply else self.max_states
        summed = {counter.name for counter in setup.game.rules.counters if counter.is_reward}
        reach = {name: value for name, value in asked.get("reach", {}).items() if name not in summed}
        with suppress(LimitError):
            return solve(
                setup.game,
                start=setup.start,
                merge_holds=setup.merge_holds,
                max_states=states,
                **{**asked, "reach": reach},
            )
        return None

    def _simulation(self) -> dict[str, Any]:
        names = ("games", "rolls", "max_turns", "workers", "scheduler", "progress")
        return {name: getattr(self, name) for name in names} | {
            "seed": _USUAL_SEED if self.seed is None else self.seed
        }

    @property
    def seeds(self) -> list[int]:
        """Those of the simulations drawn so far."""
        runs = [case.simulated for case in self._known.values()] + [setup.stored for setup in self.setups]
        seeds = {run.seed for run in runs if run and run.seed is not None}
        return sorted(seeds | {match.result.seed for match in self.played})

    def flows(self, setups: Sequence[Setup], observe: bool = True, **asked: Any) -> list[StepCase]:
        """Their exact transitions, and those observed in about as many rolls as the simulation has."""
        flows = []
        for setup in setups:
            exact, observed = transitions(setup.game, max_states=self.max_states, **asked), None
            if observe and (rolls := self._rolls(setup)):
                seed = setup.stored.seed if setup.stored else self.seed
                observed = transitions(
                    setup.game, rolls=rolls, seed=seed, max_states=self.max_states, **asked
                )
            flows.append(
                StepCase(
                    label=setup.label,
                    game=setup.game,
                    variants=setup.variants,
                    settings=setup.settings,
                    exact=exact,
                    observed=observed,
                )
            )
        return flows

    def _rolls(self, setup: Setup) -> int | None:
        games, rolls = (setup.stored.games, setup.stored.rolls) if setup.stored else (self.games, self.rolls)
        if games is None:
            return rolls
        length = self.case(self._seated(setup, 1)).odds.length
        return round(games * ((length.rolls or length.turns).mean if length else 1))


_OPTIONS = [*(f.name for f in fields(Study) if f.init and f.name not in ("game", "request")), *OPTIONS]


def _same_rules(a: Setup, b: Setup) -> bool:
    return a.game == b.game and a.start[0] == b.start[0]


def _stored_setup(run: Run) -> Setup:
    odds = replace(run.odds(), after=None, reach=None)
    pairs = [part.partition("=") for part in run.label.split(", ")]  # as `compare` labels its runs
    return Setup(
        label=run.label,
        settings={key: value for key, equals, value in pairs if equals},
        game=loads(run.game_file, name=run.game_name),
        start=odds.start,
        merge_holds=bool(run.options.get("merge_holds")),
        stored=odds,
        variants=run.variants,
    )
