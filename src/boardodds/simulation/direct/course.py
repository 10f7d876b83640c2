"""The course of the games that direct play has played: counters, milestones, choices and drama."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import replace

import numpy as np

from boardodds import limits
from boardodds.figures import course as figures
from boardodds.figures.course import Mean
from boardodds.figures.spread import by_round, spread
from boardodds.graph.graph import Floats
from boardodds.results.course import ByRound, Course, Drama, MilestoneOdds, OptionUse, SeatCounter
from boardodds.rules.events import Source
from boardodds.rules.machine.rules import FROM_TAKING_BACK
from boardodds.rules.program import Program
from boardodds.simulation.batches import Split
from boardodds.simulation.dealer import Array
from boardodds.simulation.direct import census as key
from boardodds.simulation.direct.census import Groups, ratio
from boardodds.simulation.direct.kernels import Games
from boardodds.simulation.direct.player import DirectPlayer, Watched
from boardodds.simulation.endings import has_seat
from boardodds.simulation.histogram import Histogram
from boardodds.simulation.kernels import NO_WINNER, WON

_ROUND_VALUES = 4_000_000  # that are kept, of all counters after each round


def games_by_round(player: DirectPlayer) -> int:
    """How many of a run's first games have their counters noted round by round."""
    values = len(player.marks) * len(player.columns)
    return min(max(_ROUND_VALUES // values, 1), limits.BY_ROUND_GAMES) if values else 0


class CourseTotals:
    """What the batches so far add up to. Its size does not depend on their number."""

    def __init__(self, player: DirectPlayer) -> None:
        self.player, self.game, self.players = player, player.game, player.question.players
        self.at_end, self.margin = [Histogram() for _ in player.columns], Histogram()

        # Of the games that were watched.
        self.groups, self.won, self.most_rounds = Groups(), 0, 0
        self.going, self.leader_wins = np.zeros((2, len(player.marks)))
        self.lead_changes, self.longest_turn = Histogram(), Histogram()
        self.by_round: list[Array] = []
        self.has_standings = True

    def add(self, games: Games, watched: Watched | None) -> None:
        won = games.outcome == WON
        ended = won | (games.outcome == NO_WINNER)
        for histogram, values in zip(self.at_end, games.final[ended].T, strict=True):
            histogram.add(values)
        if self.players > 1:
            self.margin.add(_margins(games.standings[won], games.winners[won], games.out[won]))
        if watched is None:
            return
        self.groups = self.groups.plus(watched.counts, len(won))
        self.has_standings &= watched.has_standings
        self.won += int(won.sum())
        self.going, self.leader_wins = self.going + watched.going, self.leader_wins + watched.leader_wins
        self.lead_changes.add(watched.lead_changes[ended])
        self.longest_turn.add(watched.longest_turn[ended])
        if len(watched.by_round):
            self.by_round.append(watched.by_round)
            self.most_rounds = max(self.most_rounds, int(games.rounds[: len(watched.by_round)].max()))

    def course(self) -> Course:
        sizes = np.array(self.groups.sizes, float)
        return replace(
            _flows(self.player.program, self.groups, sizes, self.players),
            course_games=self.groups.games,
            seat_counters=self.seat_counters(),
            milestones=self.milestones(),
            choices=_choices(self.player.program, self.groups, [sizes] * self.players),
            drama=self.drama(),
        )

    def seat_counters(self) -> tuple[SeatCounter, ...] | None:
        if not self.player.columns:
            return None
        values = np.concatenate(self.by_round)
        return tuple(
            SeatCounter(
                counter=self.game.rules.counters[counter].name,
                seat=None if seat is None else seat + 1,
                at_end=self.at_end[column].spread(),
                by_round=self.round_by_round(values[:, :, column]),
            )
            for column, (counter, seat) in enumerate(self.player.columns)
        )

    def round_by_round(self, values: Array) -> ByRound:
        """From games × marks, as far as the first mark by which all are over."""
        marks, ones = self.player.marks, np.ones(len(values))
        rounds = marks[: np.searchsorted(marks, self.most_rounds) + 1].tolist()
        return by_round(rounds, [(values[:, mark], ones) for mark in range(len(rounds))], len(values))

    def milestones(self) -> tuple[MilestoneOdds, ...] | None:
        entries, numbers, rounds = self.groups.entries(key.WAS_PAID)
        paid, shares, spreads = self.groups.grand_totals[entries], [], []
        for number in range(len(self.game.rules.milestones)):
            times = paid[numbers == number]
            shares.append(times.sum() / (self.groups.games * self.players))
            spreads.append(spread(rounds[numbers == number], times, int(times.sum())))
        return figures.milestones(self.game, shares, spreads, self.groups.games)

    def drama(self) -> Drama:
        drama = Drama(by=figures.measure_of_lead(self.game), longest_turn=self.longest_turn.spread())
        if not self.has_standings:
            return replace(drama, margin=self.margin.spread())
        return replace(
            drama,
            leader=figures.leaders(self.player.marks, self.going, self.leader_wins, self.won, simulated=True),
            lead_changes=self.lead_changes.spread(),
            margin=self.margin.spread(),
        )


def course_per_roll(program: Program, groups: Groups) -> Course:
    """Of an endless game."""
    thrown, nothing = groups.by_group(key.THREW), np.zeros(len(groups.sizes))
    rolls = [thrown.get((seat, 0), nothing) for seat in range(program.players)]
    return replace(_flows(program, groups, sum(rolls, nothing), 1), choices=_choices(program, groups, rolls))


def _margins(standings: Array, winners: Array, out: Array) -> Array:
    """Of won games, but for those in which every other seat is out."""
    seats, least = standings.shape[1], np.iinfo(np.int64).min
    wins, is_out = has_seat(winners, seats), has_seat(out, seats)
    is_rival, is_shared = ~wins & ~is_out, wins.sum(axis=1) > 1
    top, next_best = (np.where(who, standings, least).max(axis=1) for who in (wins, is_rival))
    margins = np.where(is_shared, 0, top - np.minimum(next_best, top))
    return np.asarray(margins[is_shared | is_rival.any(axis=1)])


def _flows(program: Program, groups: Groups, basis: Floats, players: int) -> Course:
    """`basis` is each group's games, or its rolls."""
    gains, losses, nothing = groups.by_group(key.GAINED), groups.by_group(key.LOST), np.zeros(len(basis))
    by_source: dict[tuple[int, Source], Floats] = defaultdict(lambda: np.zeros((2, len(basis))))
    won_and_spent = np.zeros((len(program.game.rules.counters), 2, len(basis)))
    for counter, source in gains | losses:
        both = np.array([gains.get((counter, source), nothing), losses.get((counter, source), nothing)])
        by_source[counter, program.source(source)] += both
        won_and_spent[counter] += -both[::-1] if source == FROM_TAKING_BACK else both
    changes = {key: (ratio(gained, basis), ratio(lost, basis)) for key, (gained, lost) in by_source.items()}
    flows = figures.flows(program.game, players, changes)
    errors = {counter: ratio(won, spent).error or 0.0 for counter, (won, spent) in enumerate(won_and_spent)}
    return Course(flows=flows, payback=figures.payback(program.game, flows, errors))


def _choices(program: Program, groups: Groups, bases: list[Floats]) -> tuple[OptionUse, ...] | None:
    """`bases` has, for each seat, each group's games or that seat's rolls."""
    opened, taken, nothing = groups.by_group(key.HAD_OPEN), groups.by_group(key.CHOSE), 0 * bases[0]
    uses: dict[tuple[int, int, int], tuple[Mean, Mean, float | None]] = {}
    for number, choice in enumerate(program.game.rules.choices):
        for option in range(len(choice.options)):
            for seat, basis in enumerate(bases):
                entry = number * program.players + seat, option
                was_open, was_taken = opened.get(entry, nothing), taken.get(entry, nothing)
                error = ratio(was_taken, was_open).error
                uses[seat, number, option] = ratio(was_open, basis), ratio(was_taken, basis), error
    return figures.option_uses(program.game, program.players, uses)


def course_of_first_games(player: DirectPlayer, seed: int, turns: Array) -> Course:
    """For a run that the walkers played. `turns` says how far they played each of these games."""
    totals, by_round = CourseTotals(player), games_by_round(player)
    for games in Split(len(turns), len(turns)):
        lasted = turns[games.start : games.stop]
        totals.add(*player.watch(seed, games, lasted, by_round=max(by_round - games.start, 0)))
    return totals.course()
