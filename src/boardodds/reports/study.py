"""The odds behind charts and reports, solved and simulated when a picture first needs them."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from boardodds import limits
from boardodds.analysis import odds as solving
from boardodds.analysis.combinations import axes
from boardodds.analysis.comparing import compare
from boardodds.analysis.impact import impact
from boardodds.analysis.matchups import matchups
from boardodds.analysis.money import income
from boardodds.analysis.transitions import transitions
from boardodds.errors import BoardOddsError, LimitError, quote, suggest
from boardodds.figures.question import ask, state_limit
from boardodds.figures.seating import reseated, seating
from boardodds.game.loading import GameSource, load
from boardodds.game.model import Game
from boardodds.options import DECIDING, OF_MONEY, OF_PLAY, RUNNING, Options
from boardodds.phrases import Option, phrase
from boardodds.present.gaps import lacks
from boardodds.render.charts import Case, StepCase
from boardodds.render.charts.cases import by_label, cases_of
from boardodds.reports.setups import (
    Setup,
    check_room,
    played_setups,
    rule_sets_of,
    same_rules,
    stored_setup,
    varied_setups,
)
from boardodds.reports.stored import picked_runs, told_apart
from boardodds.reports.tournaments import PlayedTournament, play_each
from boardodds.results.impact import Impact
from boardodds.results.income import Income
from boardodds.results.matchups import Matchups
from boardodds.results.odds import Odds
from boardodds.results.stored import Run
from boardodds.results.tournament import Tournament
from boardodds.results.transitions import Transitions
from boardodds.simulation.chunks import choose_seed

_USUAL_SEED = 1  # of a simulation that was not asked for, so that the picture is the same each time
_USUAL_PLAYERS = 4
_LIMITING = ("max_states", "max_turns")  # of what is worked out afresh for stored runs


@dataclass(kw_only=True)
class Study:
    """With `db` and no game, the sets of rules are the stored `runs`.

    With a `request`, tournaments are played too.
    """

    game: Game | None
    options: Options
    request: Options | None = None
    _known: dict[Any, Case] = field(default_factory=dict, init=False)
    _matched: dict[Any, Matchups] = field(default_factory=dict, init=False)
    _too_large: dict[Game, LimitError] = field(default_factory=dict, init=False)
    _steps: dict[Any, StepCase] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, game: GameSource | None, given: Mapping[str, Any], plays: bool = False) -> Study:
        """It `plays` tournaments if asked, or given their options. `games` and `players` are then theirs."""
        known = (*DECIDING, *RUNNING)
        if unknown := [name for name, value in given.items() if name not in known and value is not None]:
            raise BoardOddsError(f"there is no option {quote(unknown[0])}", suggest(unknown[0], known))
        options = _settled(Options.of(given))
        if game is None:
            return cls(game=None, options=options)
        if not (plays or options.given(OF_MONEY)):
            return cls(game=load(game), options=options)
        varied = axes(options.vary or ())
        request = replace(options, vary={key: values for key, values in varied.items() if key != "from"})
        varied.pop("players", None)
        return cls(
            game=load(game), options=replace(options, vary=varied, games=None, players=None), request=request
        )

    def __post_init__(self) -> None:
        options = self.options
        self.varied = axes(options.vary or ())
        runs = options.runs if isinstance(options.runs, Iterable) else [options.runs]
        self.runs = [limits.whole_number("runs", run, 1) for run in runs if run is not None]
        if self.game is None:
            self._check_stored()
        elif self.runs:
            raise BoardOddsError(phrase("{runs} picks among stored runs"), phrase("Give {db}, and no game."))
        elif options.db is not None and not (options.simulates or self.request):
            remedy = phrase(
                "Leave out the game to draw the stored runs, or add {games} or {rolls} to store new ones."
            )
            raise BoardOddsError(phrase("{db} with a game needs a simulation"), remedy)
        if options.simulates or options.seed is not None:
            self.options = replace(options, seed=choose_seed(options.seed))
        self.seed = _USUAL_SEED if self.options.seed is None else self.options.seed

    def _check_stored(self) -> None:
        if self.options.db is None:
            raise BoardOddsError(
                "there is nothing to draw", phrase("Give a game, or {db:FILE} for its stored runs.")
            )
        if unused := [Option(name) for name in self.options.given(DECIDING) if name not in _LIMITING]:
            cause = phrase("stored runs are drawn as they were made, without {option}", option=unused[0])
            raise BoardOddsError(cause, "Give a game.")

    @cached_property
    def stored(self) -> list[Run]:
        if self.game is not None or self.options.db is None:
            return []
        return picked_runs(self.options.db, self.runs, limits.PICTURED_CASES)

    @cached_property
    def setups(self) -> list[Setup]:
        if self.game is not None:
            return varied_setups(self.game, self.varied, self.options)
        if races := told_apart([run for run in self.stored if run.kind != "tournament"]):
            return [stored_setup(rules, self.options) for rules in races]
        return played_setups(self.played, self.options)

    @cached_property
    def played(self) -> list[PlayedTournament]:
        if self.game is None or self.request is None:
            stored = told_apart([run for run in self.stored if run.kind == "tournament"])
            return [
                PlayedTournament(label=s.label, game=s.game, result=s.run.tournament(), options=s.run.options)
                for s in stored
            ]
        check_room(math.prod(map(len, axes(self.request.vary or ()).values())))
        return play_each(self.game, replace(self.request, seed=self.seed))

    @cached_property
    def rule_sets(self) -> list[Setup]:
        return rule_sets_of(self.setups)

    def store(self) -> None:
        """Append the simulations to `db`, if that was asked for."""
        if self.game is None or self.options.db is None or not self.options.simulates:
            return
        rows = cases_of(compare(self.game, self.options))
        self._known |= {self._key(setup, {}): case for setup, case in zip(self.setups, rows, strict=True)}

    def cases(self) -> list[Case]:
        return [self.case(setup) for setup in self.setups]

    def solos(self, **asked: Any) -> list[Case]:
        """Each set of rules, with one token alone on the board."""
        return [self.solo(setup, **asked) for setup in self.rule_sets]

    def solo(self, setup: Setup, **asked: Any) -> Case:
        """Only a simulation says where several pieces go."""
        alone = self._seated(setup, 1)
        if setup.game.rules.pieces:
            return replace(self.case(alone, exactly=False, **asked), exact=None)
        return self.case(alone, **asked)

    def by_players(self) -> list[list[Case]]:
        """Each set of rules, for each number of players that was varied, or else from 1 up."""
        if all(setup.game.endless for setup in self.setups):
            raise BoardOddsError("this game is endless, so it has no winner", phrase("Try {chart(board)}."))
        seats = sorted({len(setup.start) for setup in self.setups})
        if "players" not in self.varied:
            seats = list(range(1, (seats[-1] if seats[-1] > 1 else _USUAL_PLAYERS) + 1))
        return [list(self._at_each_table(setup, seats)) for setup in self.rule_sets]

    def _at_each_table(self, setup: Setup, seats: Sequence[int]) -> Iterator[Case]:
        """But for those that the game cannot seat, or at which best play is not to be had."""
        for players in seats:
            if players > setup.game.rules.most_seats:
                continue
            seated = self._seated(setup, players)
            try:
                yield self.case(seated, cheaply=players > 2)
            except BoardOddsError:
                if not (seated.is_reseated and ask(seated.game, seated.asking()).needs_best_play):
                    raise

    def showing(self, topic: str) -> list[Case]:
        """Each case with the results that have the figures of a chart; simulated, if no other has."""
        cases = []
        for setup in self.setups:
            case = self.case(setup)
            if all(lacks(topic, setup.game, odds) for odds in case.results):
                case = self.case(setup, simulating=True)
            if case.exact and case.simulated and lacks(topic, setup.game, case.exact):
                case = replace(case, exact=None)
            cases.append(case)
        return cases

    def matchups(self, setup: Setup) -> Matchups:
        """Of the policies that were given, if those are several; or else of the game's own."""
        given = list(dict.fromkeys(seating(setup.game, setup.asking())[1]))
        if "policy" in self.varied:
            seated = (seating(other.game, other.asking())[1] for other in self.setups)
            given = list(dict.fromkeys(policy for policies in seated for policy in policies))
        options = setup.asking(policy=given if len(given) > 1 else None, seed=self.seed, label=None)
        options = replace(options, games=options.games or limits.PICTURED_MATCHUP_GAMES)
        if (key := (setup.game, repr(options.given(OF_PLAY)))) not in self._matched:
            self._matched[key] = matchups(setup.game, options)
        return self._matched[key]

    def _seated(self, setup: Setup, players: int) -> Setup:
        """With its stored run for that many players, if there is one."""
        if len(setup.start) == players:
            return setup
        runs = (s.stored for s in self.setups if len(s.start) == players and same_rules(s, setup))
        return replace(setup.seated(players), stored=next(runs, None))

    def case(
        self,
        setup: Setup,
        *,
        cheaply: bool = False,
        simulating: bool = False,
        exactly: bool = True,
        still: bool = False,
        **asked: Any,
    ) -> Case:
        """A simulation stands in for what has no exact answer: a large game, or whatever needs `simulating`.

        `asked` are further questions for `solve`. `still` leaves out the simulation that was asked for.
        """
        key, run = self._key(setup, asked), setup.stored if not asked else None
        case = self._known.get(key) or Case(
            exact=self._exact(setup, cheaply or run is not None, asked) if exactly else None, simulated=run
        )
        simulating = simulating or not exactly
        if not case.simulated and ((self.options.simulates and not still) or simulating or not case.exact):
            case = replace(case, simulated=self._simulate(setup, asked))
        self._known[key] = case
        if setup.stored and not asked:  # another run may share these rules
            case = replace(case, simulated=setup.stored)
        return replace(case, label=setup.label, game=setup.game, settings=setup.settings, words=setup.words)

    def _simulate(self, setup: Setup, asked: Mapping[str, Any]) -> Odds:
        options = setup.asking(seed=self.seed, **asked)
        if setup.game.rules.is_more_than_a_race and not (options.simulates or setup.game.endless):
            options = replace(options, games=limits.UNASKED_GAMES)
        if setup.is_reseated:  # which bounds the search for best play
            options = replace(options, max_states=setup.most_states)
        return solving.simulate(setup.game, options)

    def _key(self, setup: Setup, asked: Mapping[str, Any]) -> Any:
        played = setup.asking().given((*OF_PLAY, "merge_holds"))
        return setup.game, repr(played), repr(asked)

    def _exact(self, setup: Setup, cheaply: bool, asked: Mapping[str, Any]) -> Odds | None:
        most = setup.most_states
        options = setup.asking(max_states=min(most, limits.PICTURED_STATES) if cheaply else most, **asked)
        with suppress(LimitError):
            return solving.solve_what_can_be(setup.game, options)
        return None

    @property
    def seeds(self) -> list[int]:
        """Those of the simulations drawn so far."""
        runs = [case.simulated for case in self._known.values()] + [setup.stored for setup in self.setups]
        seeds = {run.seed for run in runs if run and run.seed is not None}
        seeds |= {result.seed for result in self._matched.values() if result.seed is not None}
        return sorted(seeds | {match.result.seed for match in self.played})

    def tournaments(self) -> dict[str, Tournament]:
        if not self.played:
            remedy = phrase("Store one with {tournament()} and {db}.")
            raise BoardOddsError("none of these runs is a tournament", remedy)
        return by_label((played.label, played.result) for played in self.played)

    def impacts(self, setups: Sequence[Setup], existing_only: bool) -> dict[str, Impact]:
        found = []
        for setup in setups:
            options = setup.asking(existing_only=existing_only, progress=None, max_states=setup.most_states)
            found.append((setup.label, impact(setup.game, options)))
        return by_label(found)

    def incomes(self, setups: Sequence[Setup]) -> dict[str, Income]:
        return by_label((s.label, income(s.game, s.asking(position=None))) for s in setups)

    def steps(self, setups: Sequence[Setup], observe: bool = True, **asked: Any) -> list[StepCase]:
        """Their exact transitions, and those observed in about as many rolls as the simulation has."""
        return [self._steps_of(setup, observe, asked) for setup in setups]

    def _steps_of(self, setup: Setup, observe: bool, asked: Mapping[str, Any]) -> StepCase:
        if (key := (setup, observe, repr(asked))) in self._steps:
            return self._steps[key]
        alone = reseated(setup.game, setup.options, 1).for_the_board()
        options = replace(alone, rolls=None, seed=None, **asked)
        options = replace(options, max_states=setup.most_states, policy=setup.seated(1).options.policy)
        exact, observed = self._transitions(setup.game, options), None
        if observe and not setup.game.rules.is_more_than_a_race and (rolls := self._rolls(setup)):
            seed = setup.stored.seed if setup.stored else self.seed
            observed = transitions(setup.game, replace(options, rolls=rolls, seed=seed))
        self._steps[key] = StepCase(label=setup.label, game=setup.game, exact=exact, observed=observed)
        return self._steps[key]

    def _transitions(self, game: Game, options: Options) -> Transitions:
        """Several sections ask, so a game that is too large is found to be so once."""
        if game in self._too_large:
            raise self._too_large[game]
        try:
            return transitions(game, options)
        except LimitError as error:
            if game.rules.is_more_than_a_race:
                self._too_large[game] = error
            raise

    def _rolls(self, setup: Setup) -> int | None:
        run = setup.stored or self.options
        games, rolls = run.games, run.rolls
        if games is None:
            return rolls
        length = self.case(self._seated(setup, 1)).odds.length
        return round(games * ((length.rolls or length.turns).mean if length else 1))


def _settled(options: Options) -> Options:
    """Checked, and with nothing left that could be read only once."""
    if isinstance(options.strategies, Iterator):
        options = replace(options, strategies=list(options.strategies))
    return replace(options, vary=axes(options.vary or ()) or None, max_states=state_limit(options.max_states))
