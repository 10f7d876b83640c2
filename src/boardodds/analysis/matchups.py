"""`matchups`: each policy against each other from every seat, exact where that is cheap."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import permutations
from statistics import fmean

from boardodds import limits
from boardodds.analysis.odds import simulate, solve
from boardodds.errors import BoardOddsError, LimitError
from boardodds.figures.policy_files import policy_names
from boardodds.figures.question import ask
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import about, phrase
from boardodds.present.wording import in_common
from boardodds.results.matchups import Matchup, Matchups, PolicyRank
from boardodds.results.odds import Odds
from boardodds.results.sampling import Z_95, Interval, share_interval
from boardodds.simulation.chunks import choose_seed

Estimate = tuple[float | None, float | None]  # a figure and its standard error


def matchups(game: Game, options: Options) -> Matchups:
    contest = _Contest(game, options)
    policies = entrants(game, options, contest.players)
    for policy in policies:  # before any is played
        ask(game, replace(contest.options, policy=[policy]))
    pairs: Sequence[tuple[str, str | None]] = [(policy, None) for policy in policies]
    if contest.players > 1:  # `best` can be only one seat of three or more
        pairs = [pair for pair in permutations(policies, 2) if contest.players == 2 or pair[1] != "best"]
    played = tuple(contest.matchup(*pair) for pair in pairs)
    return Matchups(
        game=game.name,
        players=contest.players,
        measure=contest.measure,
        ranking=_ranking(played, contest.measure),
        matchups=played,
        seed=contest.seed if contest.simulations else None,
        assumptions=contest.assumptions(),
    )


def measure_of(game: Game, players: int) -> str:
    rules = game.rules
    if players > 1:
        return "wins"
    if rules.score:
        return "score"
    return "finish" if rules.lose or rules.rounds else "turns"


def entrants(game: Game, options: Options, players: int) -> list[str]:
    """Without `policy`, those of the file (or else `first`), `random`, and a solo game's default."""
    if not game.rules.has_choices:
        remedy = phrase("{solve()} gives each seat's chance, and {tournament()} plays with money.")
        raise BoardOddsError("this game has no choices, so it has no policies to match", remedy)
    if (given := options.policy) is None:
        usual = [game.rules.policy] if players == 1 else []
        return list(dict.fromkeys([*usual, *(game.rules.policies or ["first"]), "random"]))
    policies = list(dict.fromkeys(policy_names(game, given)))
    if len(policies) < 2:
        raise BoardOddsError(
            "a matchup needs two policies", phrase("Give several, as in {policy:first,random}.")
        )
    if len(policies) > limits.MATCHED_POLICIES:
        raise LimitError(f"there are over {limits.MATCHED_POLICIES} policies to match", "Give fewer.")
    return policies


class _Contest:
    """It answers each seating once."""

    def __init__(self, game: Game, options: Options) -> None:
        if game.endless:
            remedy = phrase("Give it a `finish` or `rounds`, or try {compare()} with {vary:policy=a,b}.")
            raise BoardOddsError("this game is endless, so no policy wins", remedy)
        self.game, self.players = game, ask(game, replace(options, policy="first")).players
        self.options = replace(options, players=self.players)
        self.measure = measure_of(game, self.players)
        games = limits.whole_number("games", options.games, 1, usual=limits.UNASKED_GAMES)
        self.games_a_seating, self.seed = math.ceil(games / self.players), choose_seed(options.seed)
        self.answers: dict[tuple[str, ...], Odds] = {}
        self.simulations = 0

    def matchup(self, policy: str, against: str | None) -> Matchup:
        seats = range(self.players)
        answers = [
            self._odds(tuple(policy if other == seat else against or policy for other in seats))
            for seat in seats
        ]
        each = [self._value(odds, seat) for seat, odds in enumerate(answers)]
        value, error = _mean(each)
        games = sum(odds.games or 0 for odds in answers)
        interval: Interval | None = None
        if games and value is not None and error is not None:
            interval = (value - Z_95 * error, value + Z_95 * error)
            if self.measure in ("wins", "finish"):
                interval = share_interval(value, self.games_a_seating * self.players)
        return Matchup(
            policy=answers[0].policies[0] if answers[0].policies else policy,
            against=answers[0].policies[1] if against and answers[0].policies else against,
            method="simulated" if games else "exact",
            value=value,
            value_se=error,
            value_interval=interval,
            finish=fmean(odds.finish or 0 for odds in answers),
            seats=tuple(value for value, _ in each),
            games=games or None,
        )

    def _odds(self, policies: tuple[str, ...]) -> Odds:
        if policies not in self.answers:
            self.answers[policies] = self._answer(replace(self.options, policy=policies))
        return self.answers[policies]

    def _answer(self, options: Options) -> Odds:
        """Once one seating has proved too large to solve cheaply, the rest are not tried."""
        if not self.simulations:
            most = limits.UNASKED_STATES if options.max_states == limits.STATES else options.max_states
            try:
                return solve(self.game, replace(options, max_states=most))
            except LimitError:
                pass
        seed = self.seed + self.simulations  # so that the errors of the seatings are independent
        self.simulations += 1
        return simulate(self.game, replace(options, games=self.games_a_seating, seed=seed))

    def _value(self, odds: Odds, seat: int) -> Estimate:
        if self.measure == "wins":
            return (
                (odds.seats[seat], odds.seats_se[seat] if odds.seats_se else None)
                if odds.seats
                else (0.0, None)
            )
        if self.measure == "finish":
            return odds.finish, odds.finish_se
        if self.measure == "score":
            return (odds.scores[0].mean, odds.scores[0].mean_se) if odds.scores else (None, None)
        return (odds.length.turns.mean, odds.length.turns.mean_se) if odds.length else (None, None)

    def assumptions(self) -> tuple[str, ...]:
        """Those of every seating, but for its policies."""
        common = in_common([odds.assumptions for odds in self.answers.values()])
        shared = [said for said in common if said not in about(common, "policies")]
        if self.players > 1:
            shared.append("a policy plays from each seat in turn, and all its rivals play the other policy")
        if cut := sum(odds.cut_off for odds in self.answers.values()):
            shared.append(f"{cut:,} of the simulated games hit the turn limit, and no one wins those")
        return tuple(shared)


def _mean(estimates: Sequence[Estimate]) -> Estimate:
    """Of independent figures."""
    values = [value for value, _ in estimates if value is not None]
    errors = [error for _, error in estimates if error is not None]
    if len(values) < len(estimates):
        return None, None
    return fmean(values), math.hypot(*errors) / len(estimates) if errors else None


def _ranking(played: Sequence[Matchup], measure: str) -> tuple[PolicyRank, ...]:
    """A policy that is quick only in the games that it finishes does not lead."""
    ranks, finish = [], {one.policy: round(one.finish, 9) for one in played}
    for policy in finish:
        value, error = _mean([(one.value, one.value_se) for one in played if one.policy == policy])
        ranks.append(PolicyRank(policy=policy, value=value, value_se=error))
    if measure == "turns":
        return tuple(sorted(ranks, key=lambda rank: (-finish[rank.policy], rank.value or math.inf)))
    return tuple(sorted(ranks, key=lambda rank: math.inf if rank.value is None else -rank.value))
