"""A contest set up for the kernel: the board, the strategies and the opening, written into one record."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

import numpy as np

from boardodds import limits
from boardodds.economy.contest import Contest
from boardodds.economy.earnings import Earnings, earnings_of
from boardodds.economy.kernel import codes
from boardodds.economy.kernel.codes import BANK, NOBODY, POT
from boardodds.economy.kernel.games import STANDING, Games, play_games
from boardodds.economy.kernel.state import MONEY_STATE, NEVER
from boardodds.economy.position import Position
from boardodds.economy.route import money_graph, node_after_tries, route_of
from boardodds.economy.strategy import Strategy, chooses
from boardodds.errors import LimitError
from boardodds.game.economy import Economy
from boardodds.graph.graph import Graph
from boardodds.simulation.chunks import GO_ON, Stop
from boardodds.simulation.tables import Array

_NO_MARKS = np.zeros(0, np.int64)


@dataclass(frozen=True)
class Recording:
    """What to note of some games, beyond who won and when."""

    marks: Array | None = None
    standings: bool = False
    ledger: int = 0  # a guess at its entries, if one is wanted
    script: Array | None = None
    max_turns: int = limits.INT64


@dataclass(frozen=True)
class Batch:
    numbers: range
    played: Games
    traded: Games | None  # the same games, with the trade made first
    no_deal: Games | None  # and with no such deal ever made, if the strategies could make one


class MoneySimulator:
    def __init__(self, contest: Contest, position: Position) -> None:
        self.contest, economy = contest, contest.economy
        self.graph = money_graph(economy, position, contest.max_states)
        self.route = route_of(economy, self.graph)
        self.cards = list(physical_cards(economy))
        self.states = np.zeros(1, MONEY_STATE)
        state = self.states.view(np.recarray)[0]
        with economy.game.locating():
            earnings = earnings_of(economy, self.graph)
            _write_cards(state, economy, self.cards)
        _write_terms(state, economy)
        _write_deeds(state, earnings)
        for entrant, strategy in enumerate(contest.strategies):
            _write_strategy(state, entrant, strategy, earnings)
        _write_opening(state, economy, position, self.graph, self.cards)
        state.side[: contest.players] = [contest.sides.index(label) for label in contest.labels]
        state.rotates = contest.rotates

    def after_move(self, position: Position, in_jail: int) -> MoneySimulator:
        """The same games, from the position that one move of the mover's has led to."""
        simulator, state = self._copy()
        _write_opening(state, self.contest.economy, position, self.graph, self.cards)
        state.has_moved, state.in_jail = True, in_jail
        return simulator

    def without_deal(self, traded: Position) -> MoneySimulator:
        """The same games, in which two players never trade a group that this trade passes between them."""
        simulator, state = self._copy()
        for deed, giver in self.contest.position.owners.items():
            if (taker := traded.owners[deed]) != giver:
                state.barred[[giver, taker], [taker, giver]] |= 1 << self.contest.economy.deeds[deed].group
        return simulator

    def _copy(self) -> tuple[MoneySimulator, Any]:
        simulator = copy(self)
        simulator.states = self.states.copy()
        return simulator, simulator.states.view(np.recarray)[0]

    def play(self, seed: int, numbers: range, recording: Recording, stop: Stop = GO_ON) -> Games:
        """Play some numbered games. A ledger that proves too short is written again."""
        room = recording.ledger
        while True:
            games, states = self._blank(seed, numbers, recording, room), self.states.copy()
            states["telling"] = recording.ledger > 0
            script = self.route.script if recording.script is None else recording.script.astype(np.int64)
            play_games(states, self.route._replace(script=script), games, stop)
            if (told := int(states["told"][0])) <= room:
                return games._replace(ledger=games.ledger[:told])
            room = told

    def _blank(self, seed: int, numbers: range, recording: Recording, room: int) -> Games:
        contest, count = self.contest, len(numbers)
        marks = _NO_MARKS if recording.marks is None else recording.marks
        rounds, turns, rolls = np.zeros((3, count), np.int64)
        return Games(
            seed=seed,
            first=numbers.start,
            max_rounds=contest.max_rounds,
            max_turns=recording.max_turns,
            outcome=np.zeros(count, np.uint8),
            winner=np.zeros(count, np.int8),
            rounds=rounds,
            turns=turns,
            rolls=rolls,
            holders=np.zeros((count, len(contest.economy.groups)), np.int8),
            standings=np.zeros((count * recording.standings, contest.players, len(STANDING)), np.int64),
            marks=marks,
            going=np.zeros(len(marks), np.int64),
            fortunes=np.zeros((len(marks), len(contest.sides), 4)),
            ledger=np.empty((room, 5), np.int64),
        )


def physical_cards(economy: Economy) -> Iterator[tuple[int, int]]:
    """Each card's deck, and its number among that deck's kinds."""
    for deck, pile in enumerate(economy.game.rules.decks):
        for number, card in enumerate(pile.cards):
            yield from [(deck, number)] * card.count


def _write_terms(state: Any, economy: Economy) -> None:
    terms = economy.terms
    state.deeds, state.groups, state.hotel = len(economy.deeds), len(economy.groups), economy.hotel
    state.span = -(-state.deeds // 8) * 8
    state.whole_group, state.auctions = terms.whole_group, terms.auctions
    state.fees_to, state.pot_seed = (POT, terms.pot.seed) if terms.pot else (BANK, 0)
    state.jail = NOBODY if economy.jail is None else economy.jail
    state.fine, state.jailed_collect = (
        (terms.jail.fine, terms.jail.collects_rent) if terms.jail else (0, True)
    )


def _write_deeds(state: Any, earnings: Earnings) -> None:
    economy = earnings.economy
    for n, deed in enumerate(economy.deeds):
        state.price[n], state.loan[n], state.interest[n] = deed.price, deed.mortgage, deed.interest
        state.resale[n] = economy.resale(economy.groups[deed.group])
        rents = deed.rents[: state.rents.shape[1]]
        state.group[n], state.rents[n, : len(rents)] = deed.group, rents
    yields = [_rounded(earnings.of(deed, 1) / max(deed.mortgage, 1)) for deed in economy.deeds]
    state.by_yield[: len(yields)] = np.argsort(yields, kind="stable")
    state.yield_rank[: len(yields)] = np.argsort(state.by_yield[: len(yields)])
    top_throw = max(throw.roll for throw in economy.game.rules.throws)
    for n, group in enumerate(economy.groups):
        state.first[n], state.members[n] = group.deeds[0].number, len(group.deeds)
        state.kind[n] = codes.KINDS.index(group.kind)
        state.house[n], state.most_pips[n] = group.house, top_throw if group.kind == "utility" else 1
        if group.kind == "street":
            incomes = [
                earnings.of_group(group, len(group.deeds), level) for level in range(economy.hotel + 1)
            ]
            losses = np.diff(incomes) / len(group.deeds) / group.house
            state.loss[n, 1 : len(incomes)] = [_rounded(loss) for loss in losses]


def _rounded(figure: float) -> float:
    """So that machines whose solvers differ in the last digits still make the same choices."""
    return float(f"{figure:.8e}")


def _write_cards(state: Any, economy: Economy, cards: list[tuple[int, int]]) -> None:
    decks, money = economy.game.rules.decks, [economy.card(*card) for card in cards]
    counts = {
        "decks": (len(decks), codes.DECKS),
        "cards": (len(cards), codes.CARDS),
        "pardons": (sum(card.pardon for card in money), codes.PARDONS),
    }
    for things, (count, most) in counts.items():
        if count > most:
            raise LimitError(
                f"a game with money has at most {most:,} {things}", "Use fewer.", path=("decks",)
            )
    state.decks = len(decks)
    for n, deck in enumerate(decks):
        state.deck_mode[n] = ("replace", "reshuffle", "cycle").index(deck.mode)
        state.deck_first[n], state.deck_size[n] = cards.index((n, 0)), sum(card.count for card in deck.cards)
    for n, card in enumerate(money):
        state.card_deck[n], state.card_number[n] = cards[n]
        state.card_cash[n], state.card_each[n], state.card_pardon[n] = (
            card.cash,
            card.each_player,
            card.pardon,
        )
        state.card_times[n], state.card_throw[n] = card.rent_times, card.rent_throw
        if card.repairs:
            state.card_house[n], state.card_hotel[n] = card.repairs.house, card.repairs.hotel


def _write_strategy(state: Any, n: int, strategy: Strategy, earnings: Earnings) -> None:
    file, economy = strategy.file, earnings.economy
    state.reserve_cash[n], state.reserve_rent[n] = file.reserve.cash, file.reserve.rent
    state.rivals[n], state.bid_share[n], state.margin[n] = (
        file.value.rivals,
        file.bid.up_to,
        file.trade.margin,
    )
    state.jail_from[n] = {"never": NEVER, "late": file.jail.rent, "always": 0}[file.jail.stay]
    state.offers[n], state.accepts[n] = map(codes.DEALS.index, (file.trade.offer, file.trade.accept))
    choices = {codes.BUYING: file.buy, codes.BIDDING: file.bid, codes.BUILDING: file.build}
    for purpose, spending in choices.items():
        state.borrows[n, purpose] = spending.mortgage
    for purpose, choice in {**choices, codes.TRADING: file.trade}.items():
        state.keeps_reserve[n, purpose] = choice.keep_reserve
        state.wants[n, purpose] = sum(chooses(choice, group) << group.number for group in economy.groups)
    for group in economy.groups:
        premiums, ranks = strategy.premiums(earnings, group), strategy.build_ranks(earnings, group)
        state.ceiling[n, group.number] = strategy.ceiling(economy, group)
        state.premium[n, group.number, : len(premiums)] = premiums
        state.build_rank[n, group.number, : len(ranks)] = [_rounded(rank) for rank in ranks]


def _write_opening(
    state: Any, economy: Economy, position: Position, graph: Graph, cards: list[tuple[int, int]]
) -> None:
    state.seats, state.opening_cash[POT] = len(position.players), position.pot
    state.opening_houses, state.opening_hotels = position.stock(economy)
    state.opening_keeper[:] = NOBODY
    for seat, player in enumerate(position.players):
        state.opening_cash[seat] = player.cash
        state.opening_node[seat] = node_after_tries(graph, graph.starts[1 + seat], player.tries)
        for pardon in player.pardons:
            free = (n for n, card in enumerate(cards) if card == pardon and state.opening_keeper[n] == NOBODY)
            state.opening_keeper[next(free)] = seat
    for n in range(len(economy.deeds)):
        state.opening_owner[n], state.opening_level[n] = (
            position.owners.get(n, BANK),
            position.levels.get(n, 0),
        )
        state.opening_mortgaged[n] = n in position.mortgaged
        state.opening_interest_paid[n] = n in position.interest_paid
