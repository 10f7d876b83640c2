"""Whole games, from the opening position to one winner or the round limit."""

from __future__ import annotations

from typing import NamedTuple

from numpy import uint64

from boardodds.compiling.jit import helper, inlined, kernel, spliced
from boardodds.economy.kernel.books import flush, note
from boardodds.economy.kernel.codes import ACCOUNTS, BANK, CUT_OFF, FINISHED, GAME, NOBODY, PLAYING, SEATS
from boardodds.economy.kernel.developing import develop_after_transfer
from boardodds.economy.kernel.holdings import hand_over, mark_mortgage
from boardodds.economy.kernel.piles import gather
from boardodds.economy.kernel.state import NEVER, MoneyState
from boardodds.economy.kernel.turns import Route, shake, take_turn
from boardodds.simulation.chance import STEP, scramble, stream
from boardodds.simulation.tables import Array

STANDING = ("cash", "worth", "deeds", "houses", "hotels", "out_round")


class Games(NamedTuple):
    """Which games to play, and what came of them. An empty array asks for nothing."""

    seed: int
    first: int
    max_rounds: int
    max_turns: int
    outcome: Array  # by game, as are the next six
    winner: Array
    rounds: Array
    turns: Array
    rolls: Array
    holders: Array  # games × groups: who held each whole at the first bankruptcy, or when play was cut off
    standings: Array  # games × seats × STANDING
    marks: Array  # the rounds after which fortunes are measured
    going: Array  # by mark: the games still in play
    fortunes: Array  # marks × sides × (cash, its square, worth, its square), summed over games
    ledger: Array


@kernel
def play_games(states: Array, route: Route, games: Games, stop: Array) -> None:
    state = states[0]
    for game in range(len(games.outcome)):
        _set_up(state, route, games.seed, games.first + game)
        games.outcome[game] = _play(state, route, games, stop)
        if stop[0]:
            return
        flush(state, games.ledger)
        games.rounds[game], games.turns[game], games.rolls[game] = state.round, state.turns, state.rolls
        games.winner[game] = _winner(state)
        over = state.players_left == 1
        for group in range(state.groups):
            games.holders[game, group] = state.first_holder[group] if over else state.holder[group]
        if len(games.standings):
            _write_standings(state, games.standings[game])


@spliced
def _play(state: MoneyState, route: Route, games: Games, stop: Array) -> int:
    mark = 0
    while not stop[0]:
        if mark < len(games.marks) and games.marks[mark] == state.round:
            games.going[mark] += 1
            _measure_fortunes(state, games.fortunes[mark])
            mark += 1
        if state.round == games.max_rounds or state.turns == games.max_turns:
            break
        if not state.round:
            for seat in range(state.has_moved, state.seats):  # anyone may build before the first throw
                develop_after_transfer(state, seat)
        state.round += 1
        for seat in range(state.seats):
            if state.solvent[seat]:
                if state.turns == games.max_turns:
                    return CUT_OFF
                status = take_turn(state, route, seat, games.ledger)
                if state.telling:
                    flush(state, games.ledger)
                if state.players_left == 1:
                    return FINISHED
                if status != PLAYING:
                    return status
    return CUT_OFF


@helper
def _set_up(state: MoneyState, route: Route, seed: int, game: int) -> None:
    note(state, GAME, NOBODY, NOBODY, 0, 0)
    _seat_players(state, route.nodes, game)
    _clear_board(state)
    for deed in range(state.deeds):
        if state.opening_owner[deed] != BANK:
            _deal_deed(state, deed)
    key = stream(seed, game)
    for dice in range(SEATS + 1):
        state.dice_counter[dice] = scramble(key + uint64(dice) * STEP)
        shake(state, route, dice)
    for deck in range(state.decks):
        state.deck_counter[deck] = scramble(key + uint64(SEATS + 1 + deck) * STEP)
        gather(state, deck)


@inlined
def _seat_players(state: MoneyState, nodes: Array, game: int) -> None:
    for account in range(ACCOUNTS):
        state.cash[account] = state.opening_cash[account]
    for seat in range(state.seats):
        state.entrant[seat] = (seat + game * state.rotates) % state.seats
        state.node[seat] = state.opening_node[seat]
        state.jailed[seat] = nodes[state.node[seat]].place == state.jail
        state.solvent[seat], state.creditor[seat] = 1, NOBODY
        state.build_at[seat] = state.lift_at[seat] = NEVER
        state.out_round[seat] = state.pardons[seat] = state.offer_at[seat] = 0
        state.stakes[seat] = state.unbuilt[seat] = state.loose[seat] = state.assets[seat] = 0
    state.players_left = state.seats
    state.estates = state.round = state.turns = state.rolls = state.scripted = 0


@inlined
def _clear_board(state: MoneyState) -> None:
    for deed in range(state.span):
        state.owner[deed] = BANK
        state.level[deed] = state.mortgaged[deed] = state.interest_paid[deed] = 0
        state.rent[deed] = state.risk[deed] = state.loose_loan[deed] = 0
    for group in range(state.groups):
        state.holder[group] = state.first_holder[group] = NOBODY
        state.built[group] = state.pledged[group] = 0
        state.held[BANK, group] = state.members[group]
        for seat in range(state.seats):
            state.held[seat, group] = 0
    state.houses, state.hotels = state.opening_houses, state.opening_hotels
    state.sold_out = state.encumbered = 0


@spliced
def _deal_deed(state: MoneyState, deed: int) -> None:
    state.level[deed] = state.opening_level[deed]
    state.built[state.group[deed]] += state.level[deed]
    state.assets[state.opening_owner[deed]] += state.level[deed] * state.house[state.group[deed]]
    hand_over(state, deed, state.opening_owner[deed])
    mark_mortgage(state, deed, state.opening_mortgaged[deed])
    state.interest_paid[deed] = state.opening_interest_paid[deed]


@inlined
def _winner(state: MoneyState) -> int:
    for seat in range(state.seats):
        if state.solvent[seat] and state.players_left == 1:
            return seat
    return NOBODY


@helper
def _measure_fortunes(state: MoneyState, fortunes: Array) -> None:
    """Add up each side's players first, as their fortunes in one game are not independent."""
    for side in range(SEATS):
        state.side_cash[side] = state.side_assets[side] = 0
    for seat in range(state.seats):
        side = state.side[state.entrant[seat]]
        state.side_cash[side] += state.cash[seat]
        state.side_assets[side] += state.assets[seat]
    for side in range(len(fortunes)):
        cash = float(state.side_cash[side])
        worth = cash + state.side_assets[side]
        fortunes[side, 0] += cash
        fortunes[side, 1] += cash * cash
        fortunes[side, 2] += worth
        fortunes[side, 3] += worth * worth


@helper
def _write_standings(state: MoneyState, standings: Array) -> None:
    for seat in range(state.seats):
        standings[seat, 0], standings[seat, 1] = state.cash[seat], state.cash[seat] + state.assets[seat]
        standings[seat, 5] = state.out_round[seat]
    for deed in range(state.deeds):
        owner, level = state.owner[deed], state.level[deed]
        if owner != BANK:
            standings[owner, 2] += 1
            standings[owner, 3] += level * (level != state.hotel)
            standings[owner, 4] += level == state.hotel
