"""Whole games, from the opening position to one winner or the round limit."""

from __future__ import annotations

from typing import NamedTuple

from numpy import uint64

from boardodds.economy.kernel.books import flush, note
from boardodds.economy.kernel.codes import ACCOUNTS, BANK, CUT_OFF, FINISHED, GAME, NOBODY, PLAYING, SEATS
from boardodds.economy.kernel.developing import develop_after_transfer
from boardodds.economy.kernel.holdings import hand_over, mark_mortgage
from boardodds.economy.kernel.match import NEVER, Match
from boardodds.economy.kernel.piles import gather
from boardodds.economy.kernel.turns import Route, shake, take_turn
from boardodds.simulation.chance import STEP, scramble, stream
from boardodds.simulation.jit import helper, inlined, kernel, spliced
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
def play_games(matches: Array, route: Route, games: Games, stop: Array) -> None:
    match = matches[0]
    for game in range(len(games.outcome)):
        _set_up(match, route, games.seed, games.first + game)
        games.outcome[game] = _play(match, route, games, stop)
        if stop[0]:
            return
        flush(match, games.ledger)
        games.rounds[game], games.turns[game], games.rolls[game] = match.round, match.turns, match.rolls
        games.winner[game] = _winner(match)
        over = match.players_left == 1
        for group in range(match.groups):
            games.holders[game, group] = match.first_holder[group] if over else match.holder[group]
        if len(games.standings):
            _write_standings(match, games.standings[game])


@spliced
def _play(match: Match, route: Route, games: Games, stop: Array) -> int:
    mark = 0
    while not stop[0]:
        if mark < len(games.marks) and games.marks[mark] == match.round:
            games.going[mark] += 1
            _measure_fortunes(match, games.fortunes[mark])
            mark += 1
        if match.round == games.max_rounds or match.turns == games.max_turns:
            break
        if not match.round:
            for seat in range(match.seats):  # the rules let a player build before anyone's throw
                develop_after_transfer(match, seat)
        match.round += 1
        for seat in range(match.seats):
            if match.solvent[seat]:
                if match.turns == games.max_turns:
                    return CUT_OFF
                status = take_turn(match, route, seat, games.ledger)
                if match.telling:
                    flush(match, games.ledger)
                if match.players_left == 1:
                    return FINISHED
                if status != PLAYING:
                    return status
    return CUT_OFF


@helper
def _set_up(match: Match, route: Route, seed: int, game: int) -> None:
    note(match, GAME, NOBODY, NOBODY, 0, 0)
    _seat_players(match, route.nodes, game)
    _clear_board(match)
    for deed in range(match.deeds):
        if match.opening_owner[deed] != BANK:
            _deal_deed(match, deed)
    key = stream(seed, game)
    for dice in range(SEATS + 1):
        match.dice_counter[dice] = scramble(key + uint64(dice) * STEP)
        shake(match, route, dice)
    for deck in range(match.decks):
        match.deck_counter[deck] = scramble(key + uint64(SEATS + 1 + deck) * STEP)
        gather(match, deck)


@inlined
def _seat_players(match: Match, nodes: Array, game: int) -> None:
    for account in range(ACCOUNTS):
        match.cash[account] = match.opening_cash[account]
    for seat in range(match.seats):
        match.entrant[seat] = (seat + game * match.rotates) % match.seats
        match.node[seat] = match.opening_node[seat]
        match.jailed[seat] = nodes[match.node[seat]].place == match.jail
        match.solvent[seat], match.creditor[seat] = 1, NOBODY
        match.build_at[seat] = match.lift_at[seat] = NEVER
        match.out_round[seat] = match.pardons[seat] = match.offer_at[seat] = 0
        match.stakes[seat] = match.unbuilt[seat] = match.loose[seat] = match.assets[seat] = 0
    match.players_left = match.seats
    match.estates = match.round = match.turns = match.rolls = match.scripted = 0


@inlined
def _clear_board(match: Match) -> None:
    for deed in range(match.span):
        match.owner[deed] = BANK
        match.level[deed] = match.mortgaged[deed] = match.interest_paid[deed] = 0
        match.rent[deed] = match.risk[deed] = match.loose_loan[deed] = 0
    for group in range(match.groups):
        match.holder[group] = match.first_holder[group] = NOBODY
        match.built[group] = match.pledged[group] = 0
        match.held[BANK, group] = match.members[group]
        for seat in range(match.seats):
            match.held[seat, group] = 0
    match.houses, match.hotels = match.opening_houses, match.opening_hotels
    match.sold_out = match.encumbered = 0


@spliced
def _deal_deed(match: Match, deed: int) -> None:
    match.level[deed] = match.opening_level[deed]
    match.built[match.group[deed]] += match.level[deed]
    match.assets[match.opening_owner[deed]] += match.level[deed] * match.house[match.group[deed]]
    hand_over(match, deed, match.opening_owner[deed])
    mark_mortgage(match, deed, match.opening_mortgaged[deed])
    match.interest_paid[deed] = match.opening_interest_paid[deed]


@inlined
def _winner(match: Match) -> int:
    for seat in range(match.seats):
        if match.solvent[seat] and match.players_left == 1:
            return seat
    return NOBODY


@helper
def _measure_fortunes(match: Match, fortunes: Array) -> None:
    """Add up each side's players first, as their fortunes in one game are not independent."""
    for side in range(SEATS):
        match.side_cash[side] = match.side_assets[side] = 0
    for seat in range(match.seats):
        side = match.side[match.entrant[seat]]
        match.side_cash[side] += match.cash[seat]
        match.side_assets[side] += match.assets[seat]
    for side in range(len(fortunes)):
        cash = float(match.side_cash[side])
        worth = cash + match.side_assets[side]
        fortunes[side, 0] += cash
        fortunes[side, 1] += cash * cash
        fortunes[side, 2] += worth
        fortunes[side, 3] += worth * worth


@helper
def _write_standings(match: Match, standings: Array) -> None:
    for seat in range(match.seats):
        standings[seat, 0], standings[seat, 1] = match.cash[seat], match.cash[seat] + match.assets[seat]
        standings[seat, 5] = match.out_round[seat]
    for deed in range(match.deeds):
        owner, level = match.owner[deed], match.level[deed]
        if owner != BANK:
            standings[owner, 2] += 1
            standings[owner, 3] += level * (level != match.hotel)
            standings[owner, 4] += level == match.hotel
