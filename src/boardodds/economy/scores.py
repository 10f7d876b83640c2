"""A tournament's running totals, and the figures that they come to."""

from __future__ import annotations

from typing import Any

import numpy as np

from boardodds.economy.contest import Contest
from boardodds.economy.kernel.codes import NOBODY
from boardodds.economy.simulator import Batch
from boardodds.figures.length import describe_counts, listed
from boardodds.figures.paired import change_interval
from boardodds.results.base import FrozenDict
from boardodds.results.odds import Lengths, Rolls
from boardodds.results.sampling import estimated_share, mean_and_error, share_error, share_intervals
from boardodds.results.tournament import (
    Fortune,
    Fortunes,
    GroupOdds,
    NoDeal,
    StrategyOdds,
    Tournament,
    TradeOdds,
)
from boardodds.simulation.tables import Array


class Scores:
    def __init__(self, contest: Contest, seed: int, marks: Array) -> None:
        self.contest, self.seed, self.marks = contest, seed, marks
        groups, players = contest.economy.groups, contest.players
        self.streets = np.array([group.kind == "street" for group in groups])
        self.games = self.all_turns = self.undeveloped = self.most_rolls = 0
        self.by_seat, self.by_entrant = np.zeros((2, players), np.int64)
        self.against_own, self.against_none = _Swing(players), _Swing(players)
        self.held, self.winner_held = np.zeros((2, len(groups)), np.int64)
        self.rounds = np.zeros(contest.max_rounds + 1, np.int64)  # the finished games, by length
        self.turns = np.zeros(contest.max_rounds * players + 1, np.int64)
        self.rolls = np.zeros(2)  # their sum, and the sum of their squares
        self.going = np.zeros(len(marks), np.int64)
        self.fortunes = np.zeros((len(marks), len(contest.sides), 4))

    def add(self, batch: Batch) -> None:
        played = batch.played
        won = played.winner != NOBODY
        winner, holders, rolls = played.winner[won], played.holders[won], played.rolls[won].astype(float)
        self.games += len(won)
        self.all_turns += int(played.turns.sum())
        self.undeveloped += int((played.holders[~won][:, self.streets] == NOBODY).all(axis=1).sum())
        np.add.at(self.by_seat, winner, 1)
        np.add.at(self.by_entrant, self.contest.entrant(winner, np.array(batch.numbers)[won]), 1)
        np.add.at(self.rounds, played.rounds[won], 1)
        np.add.at(self.turns, played.turns[won], 1)
        self.rolls += rolls.sum(), (rolls * rolls).sum()
        self.most_rolls = max(self.most_rolls, int(rolls.max(initial=0)))
        self.held += (holders != NOBODY).sum(axis=0)
        self.winner_held += (holders == winner[:, None]).sum(axis=0)
        self.going += played.going
        self.fortunes += played.fortunes
        if batch.traded:
            self.against_own.add(batch.traded.winner, played.winner)
            self.against_none.add(batch.traded.winner, (batch.no_deal or played).winner)

    def result(self) -> Tournament:
        contest, finished = self.contest, int(self.by_seat.sum())
        return Tournament(
            game=contest.economy.game.name,
            players=contest.players,
            names=tuple(player.name for player in contest.position.players),
            seating=tuple(strategy.name for strategy in contest.strategies),
            rotates=contest.rotates,
            assumptions=tuple(contest.assumptions()),
            seed=self.seed,
            games=self.games,
            max_rounds=contest.max_rounds,
            unfinished=self.games - finished,
            undeveloped=self.undeveloped,
            **estimated_share("finish", finished / self.games, self.games),
            **self._seats(self.by_seat),
            strategies=FrozenDict(self._strategies()),
            turns=self.all_turns,
            length=self._lengths(finished) if finished else None,
            groups=FrozenDict(self._groups(finished)) if finished else None,
            fortunes=self._fortunes(),
            trade=self._trade(contest.traded.transfers) if contest.traded else None,
        )

    def _seats(self, wins: Array) -> dict[str, Any]:
        return {
            "seats": listed(wins / self.games),
            "seats_se": listed(share_error(wins / self.games, self.games)),
            "seats_interval": share_intervals(wins / self.games, self.games),
        }

    def _strategies(self) -> dict[str, StrategyOdds]:
        names, found = [strategy.name for strategy in self.contest.strategies], {}
        for name in dict.fromkeys(names):
            wins = int(self.by_entrant[[other == name for other in names]].sum())
            found[name] = StrategyOdds(
                players=names.count(name),
                wins=wins,
                **estimated_share("chance", wins / self.games, self.games),
            )
        return found

    def _lengths(self, finished: int) -> Lengths:
        mean, error = map(float, mean_and_error(self.rolls[0], self.rolls[1], finished))
        rolls = Rolls(mean=mean, mean_se=error, max=self.most_rolls)
        return Lengths(describe_counts(self.rounds), describe_counts(self.turns), rolls)

    def _groups(self, finished: int) -> dict[str, GroupOdds]:
        counts = zip(self.contest.economy.groups, self.held.tolist(), self.winner_held.tolist(), strict=True)
        return {
            group.name: GroupOdds(
                kind=group.kind,
                **_share("held", held, finished),
                **_share("winner_held", won, finished),
                **_share("holder_wins", won, held),
            )
            for group, held, won in counts
        }

    def _fortunes(self) -> Fortunes:
        seen, sides = self.going > 0, {}
        going, sums = self.going[seen], self.fortunes[seen]
        for n, side in enumerate(self.contest.sides):
            figures = (
                *mean_and_error(sums[:, n, 0], sums[:, n, 1], going),
                *mean_and_error(sums[:, n, 2], sums[:, n, 3], going),
            )
            cash, cash_se, worth, worth_se = (listed(f / self.contest.labels.count(side)) for f in figures)
            sides[side] = Fortune(cash=cash, cash_se=cash_se, worth=worth, worth_se=worth_se)
        return Fortunes(
            rounds=listed(self.marks[seen]),
            playing=listed(going / self.games),
            playing_se=listed(share_error(going / self.games, self.games)),
            sides=FrozenDict(sides),
        )

    def _trade(self, transfers: tuple[str, ...]) -> TradeOdds:
        traded = self.by_seat + self.against_own.net
        no_deal = traded - self.against_none.net
        return TradeOdds(
            transfers=transfers,
            may_deal_anyway=self.contest.may_deal_anyway,
            unfinished=self.games - int(traded.sum()),
            **self._seats(traded),
            **self.against_own.change(self.games),
            no_deal=NoDeal(
                unfinished=self.games - int(no_deal.sum()),
                **self._seats(no_deal),
                **self.against_none.change(self.games),
            ),
        )


class _Swing:
    """The games that each seat wins only with a trade, and only without it."""

    def __init__(self, players: int) -> None:
        self.gained, self.lost = np.zeros((2, players), np.int64)

    def add(self, winner_with: Array, winner_without: Array) -> None:
        differs = winner_with != winner_without
        np.add.at(self.gained, winner_with[differs & (winner_with != NOBODY)], 1)
        np.add.at(self.lost, winner_without[differs & (winner_without != NOBODY)], 1)

    @property
    def net(self) -> Array:
        return self.gained - self.lost

    def change(self, games: int) -> dict[str, Any]:
        differing = self.gained + self.lost
        change, error = mean_and_error(self.net, differing, games)
        sums = zip(self.net.tolist(), differing.tolist(), strict=True)
        return {
            "change": listed(change),
            "change_se": tuple(error.tolist()),
            "change_interval": tuple(change_interval(net, squares, games) for net, squares in sums),
        }


def _share(name: str, count: int, trials: int) -> dict[str, Any]:
    if not trials:
        return {name: None, f"{name}_se": None}
    return {name: count / trials, f"{name}_se": float(share_error(count / trials, trials))}
