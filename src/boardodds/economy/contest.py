"""What is asked of `tournament` or of `play` with money, checked once for both."""

from __future__ import annotations

import itertools
import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from boardodds import limits
from boardodds.economy.kernel.codes import SEATS
from boardodds.economy.position import Position, opening, read_position
from boardodds.economy.sheets import Source
from boardodds.economy.strategy import Strategy, load_strategy
from boardodds.economy.trade import Traded, after_trade
from boardodds.errors import BoardOddsError, counted
from boardodds.figures.question import ask, state_limit
from boardodds.game.economy import Economy, economy_of
from boardodds.game.model import Game
from boardodds.options import Options
from boardodds.phrases import about, phrase

Entrants = Source | Iterable[Source]
USUAL_STRATEGY, USUAL_PLAYERS = "balanced", 4


@dataclass(frozen=True)
class Contest:
    economy: Economy
    strategies: tuple[Strategy, ...]  # by seat, in the first game
    position: Position
    traded: Traded | None
    rotates: bool
    max_rounds: int
    max_states: int
    options: Mapping[str, Any]  # the arguments that ask it again, with no file to read

    @property
    def players(self) -> int:
        return len(self.strategies)

    @property
    def labels(self) -> list[str]:
        """What each entrant goes by: its strategy where seats rotate, or else its player."""
        return [entrant.name for entrant in (self.strategies if self.rotates else self.position.players)]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(self.labels))

    def entrant(self, seat: Any, game: Any) -> Any:
        """Who has a seat in a game. Both count from 0, and may be arrays."""
        return (seat + game * self.rotates) % self.players

    def assumptions(self) -> list[str]:
        game = self.economy.game
        moving = ask(game, Options(players=1)).assumptions(exact=False)
        said = [sentence for sentence in moving if not about([sentence], "long run")]
        if not self.economy.terms.auctions:
            said.append("a deed that is not bought stays with the bank")
        seating = "strategies move one seat along in each game" if self.rotates else "seats do not rotate"
        said += [seating, "players trade and build at the end of their own turns"]
        if self.may_deal_anyway:
            said.append("without the trade, these strategies may still strike a like deal")
        return said

    @property
    def may_deal_anyway(self) -> bool:
        """Whether a trade is weighed against games in which the players can still make it."""
        deals = [strategy.file.trade for strategy in self.strategies]
        pairs = itertools.permutations(deals, 2)
        return self.traded is not None and any(a.offer != "none" and b.accept != "none" for a, b in pairs)


def contest_of(game: Game, asked: Options) -> Contest:
    players, position, trade = asked.players, asked.position, asked.trade
    economy, entered = economy_of(game), _named_apart(list(map(load_strategy, _listed(asked.strategies))))
    for strategy in entered:
        strategy.check(economy)
    if players is not None:
        players = limits.whole_number("players", players, 2, SEATS)
    options: dict[str, Any] = {}
    traded = None
    if position is None:
        if trade is not None:
            raise BoardOddsError(
                "a trade needs a position", phrase("Say what each player holds in {position:FILE}.")
            )
        rules = game.rules
        usual = min(rules.usual_seats if rules.usual_seats > 1 else USUAL_PLAYERS, rules.most_seats, SEATS)
        start = opening(economy, players or (len(entered) if len(entered) > 1 else max(usual, 2)))
    else:
        start, sheet = read_position(economy, position)
        options["position"] = sheet.data
        if players not in (None, len(start.players)):
            cause = phrase(
                "{players} is {given}, but the position has {seats}", given=players, seats=len(start.players)
            )
            raise BoardOddsError(cause, phrase("Leave out {players}."))
        if trade is not None:
            traded, sheet = after_trade(economy, start, trade)
            options["trade"] = sheet.data
    seats = len(start.players)
    if seats > (most := game.rules.most_seats):
        cause = f"this game seats at most {counted(most, 'player')}, not {seats}"
        raise BoardOddsError(cause, "Seat fewer, or change the game's `seats`.")
    if seats % len(entered):
        cause = f"{len(entered)} strategies do not share {seats} seats evenly"
        raise BoardOddsError(cause, "Give one strategy for each seat, or one for all.")
    seated = tuple(entered * (seats // len(entered)))
    max_rounds = limits.whole_number(
        "max_rounds", asked.max_rounds, 1, limits.RAISED_ROUNDS, usual=limits.MAX_ROUNDS
    )
    options |= {"strategies": [s.sheet.data | {"name": s.name} for s in seated], "max_rounds": max_rounds}
    return Contest(
        economy, seated, start, traded, position is None, max_rounds, state_limit(asked.max_states), options
    )


def _listed(strategies: Entrants | None) -> list[Source]:
    if strategies is None:
        return [USUAL_STRATEGY]
    if isinstance(strategies, str):
        strategies = [name.strip() for name in strategies.split(",")]
    elif isinstance(strategies, Mapping | os.PathLike) or not isinstance(strategies, Iterable):
        return [strategies]
    listed = list(strategies)
    if not 1 <= len(listed) <= SEATS or "" in listed:
        raise BoardOddsError(
            phrase("{strategies} needs 1 to {most} names", most=SEATS), "List them, as in shark,cautious."
        )
    return listed


def _named_apart(strategies: list[Strategy]) -> list[Strategy]:
    """Strategies that share a name but differ get numbers, so that their results are not pooled."""
    files: dict[str, Any] = {}
    named = []
    for strategy in strategies:
        name, number = strategy.name, 1
        while files.setdefault(name, strategy.file) != strategy.file:
            number += 1
            name = f"{strategy.name} {number}"
        named.append(replace(strategy, name=name))
    return named
