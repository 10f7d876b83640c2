"""The loops that play the machine. For one seed and game number they play the same game as the walkers."""

from __future__ import annotations

from typing import Any, NamedTuple

from numpy import int64

from boardodds.compiling.jit import helper, inlined, kernel
from boardodds.graph.picks import BY_CHANCE, UNSEEN, Picker, pick
from boardodds.rules import events as event
from boardodds.rules.compiled import Machine, advance
from boardodds.rules.machine.rules import NONE
from boardodds.rules.machine.table import FINISHED_FIRST, FIRST_CHOICE, MISSED_TURN, OUT, OVER, THROW
from boardodds.simulation.chance import begin_game, below, next_bits, next_outcome
from boardodds.simulation.dealer import Array, Dealer, Decks
from boardodds.simulation.direct.traps import Search, is_trapped
from boardodds.simulation.direct.watching import (
    Layout,
    Watch,
    column_total,
    watch_beginning,
    watch_ending,
    watch_outcome,
    watch_round,
    watch_step,
)
from boardodds.simulation.kernels import CUT_OFF, NO_WINNER, PAUSED, STALLED_STEPS, STUCK, WON

# Why a kernel returns.
DONE, FAULT, CENSUS_FULL, UNSOLVED, STALLED = range(5)

_GOING = -1
# A search for a trap may cost a small part of what the game has so far.
_FIRST_LOOK, _LOOK_AGAIN, _STEPS_PER_STATE, _LAST_LOOK_STATES = 256, 4, 64, 16


class Opening(NamedTuple):
    """How every game begins."""

    seed: int
    first: int  # the first game's number
    words: Array  # the table's
    decks: Decks
    outcome: int  # of its first wait; NONE leaves that to the dealer and the policies


class Games(NamedTuple):
    """How far to play, and for each game what came of it."""

    max_turns: Array
    max_rolls: int
    plays_on: bool  # in a trap too, for as long as the token can roll
    turns: Array
    rolls: Array
    rounds: Array  # begun
    outcome: Array
    winners: Array  # a bit for each seat, as in the next
    out: Array
    standings: Array  # games × seats, where the game is over
    final: Array  # games × the layout's columns
    followed: Array  # the columns whose `peak` is wanted
    peak: Array  # games × those
    last_places: Array  # games × the first seat's pieces
    clips: Array  # over all the games: by the event's value, the times in all and those short of a win
    turn_log: Array  # for the first turns: the seat, the round, whether it finished, and where its pieces are


@kernel
def play_games(
    machine: Machine,
    layout: Layout,
    dealer: Dealer,
    opening: Opening,
    games: Games,
    search: Search,
    progress: Array,
    stop: Array,
    watch: Watch,
    picker: Picker,
) -> int:
    table, now = machine.table[0], progress[0]
    while now.game < len(games.turns):
        game, ending = now.game, _GOING
        if not now.steps:
            _begin(machine, layout, dealer, opening, watch, now)
            _note_peaks(machine, layout, games, game)
        while ending == _GOING and table.awaits != OVER:
            if stop[0]:
                return DONE
            if watch.census.spare[0] < 0:
                return CENSUS_FULL
            picked = BY_CHANCE
            if not now.steps and opening.outcome != NONE:
                picked = opening.outcome
            elif table.awaits >= FIRST_CHOICE:
                picked = pick(picker, machine)
                if picked == UNSEEN:
                    return UNSOLVED
            if table.awaits == THROW:
                if games.rolls[game] == games.max_rolls:
                    ending = PAUSED
                    break
                games.rolls[game] += 1
            outcome, mover, round = next_outcome(dealer, table), table.mover, table.round
            if picked != BY_CHANCE:
                outcome = picked
            if watch.is_on:
                watch_outcome(machine, layout, watch, now, outcome)
            advance(machine, outcome)
            if table.fault:
                return FAULT
            now.steps += 1
            if table.recorded:
                _note_clips(machine, layout, games.clips)
            if watch.is_on:
                watch_step(machine, layout, watch, now, mover, round)
                if table.round_over:
                    watch_round(machine, layout, watch, now, round)
            if len(games.followed) and table.rested:
                _note_peaks(machine, layout, games, game)
            if table.turn_over:
                games.turns[game] += 1
                now.turn_began = now.steps
                if now.turns_logged < len(games.turn_log):
                    _log_turn(machine, layout, games.turn_log, now, mover, round)
                if games.turns[game] == games.max_turns[game]:
                    ending = CUT_OFF
            elif now.steps - now.turn_began > STALLED_STEPS:
                ending = CUT_OFF
            if (now.steps == now.next_look or ending == CUT_OFF) and table.awaits != OVER:
                ending = STUCK if _is_stuck(machine, layout, games, search, now) else ending
        _end(machine, layout, games, watch, now, ending)
    return DONE


@helper
def _begin(
    machine: Machine, layout: Layout, dealer: Dealer, opening: Opening, watch: Watch, now: Any
) -> None:
    for word in range(len(opening.words)):
        machine.words[word] = opening.words[word]
    begin_game(dealer, opening.seed, opening.first + now.game)
    for slot in range(len(dealer.decks.pile)):
        dealer.decks.pile[slot] = opening.decks.pile[slot]
    for deck in range(len(dealer.decks.dealt)):
        dealer.decks.dealt[deck] = opening.decks.dealt[deck]
        dealer.decks.shuffled[deck] = opening.decks.shuffled[deck]
    now.turn_began, now.next_look = 0, _FIRST_LOOK
    if watch.is_on:
        watch_beginning(machine, layout, watch, now)


@helper
def _is_stuck(machine: Machine, layout: Layout, games: Games, search: Search, now: Any) -> bool:
    states = now.steps // _STEPS_PER_STATE
    if now.steps == now.next_look:
        now.next_look *= _LOOK_AGAIN
    else:
        states = max(states, _LAST_LOOK_STATES)
    if games.plays_on:
        return machine.table[0].awaits == MISSED_TURN and not machine.cells[layout.misses]
    return is_trapped(search, machine, states)


@helper
def _end(machine: Machine, layout: Layout, games: Games, watch: Watch, now: Any, ending: int) -> None:
    game, winners = now.game, _winners(machine, layout)
    if machine.table[0].awaits == OVER:
        ending = WON if winners else NO_WINNER
    games.outcome[game], games.winners[game], games.rounds[game] = ending, winners, machine.table[0].round
    for seat in range(layout.players):
        games.standings[game, seat] = machine.cells[layout.standings + seat]
        if machine.cells[layout.status + seat] == OUT:
            games.out[game] |= 1 << seat
    for column in range(len(layout.columns)):
        games.final[game, column] = column_total(machine, layout, column)
    for piece in range(layout.pieces):
        games.last_places[game, piece] = machine.cells[piece]
    if watch.is_on:
        watch_ending(watch, now, winners, games.final[game])
    now.game, now.steps = game + 1, 0


@inlined
def _winners(machine: Machine, layout: Layout) -> int:
    winners = 0
    if machine.table[0].awaits == OVER:
        for seat in range(layout.players):
            winners |= machine.cells[layout.winners + seat] << seat
    return winners


@inlined
def _note_clips(machine: Machine, layout: Layout, clips: Array) -> None:
    for at in range(0, machine.table[0].recorded, event.WIDTH):
        if machine.events[at] == event.CLIPPED:
            clips[machine.events[at + 1], 0] += 1
            seat = machine.events[at + 2]
            if machine.cells[layout.status + seat] < FINISHED_FIRST:
                clips[machine.events[at + 1], 1] += 1


@inlined
def _note_peaks(machine: Machine, layout: Layout, games: Games, game: int) -> None:
    for n in range(len(games.followed)):
        games.peak[game, n] = max(games.peak[game, n], column_total(machine, layout, games.followed[n]))


@inlined
def _log_turn(machine: Machine, layout: Layout, log: Array, now: Any, seat: int, round: int) -> None:
    row = log[now.turns_logged]
    row[0], row[1], row[2] = seat, round, int64(machine.cells[layout.status + seat] >= FINISHED_FIRST)
    for piece in range(layout.pieces):
        row[3 + piece] = machine.cells[seat * layout.pieces + piece]
    now.turns_logged += 1


class Streams(NamedTuple):
    """Which streams of an endless game to play, and what came of them."""

    burn_in: int  # each makes from this to twice this many rolls uncounted,
    rolls: Array  # and then so many that count
    clips: Array  # as in `Games`, as is the next
    turn_log: Array
    every: int  # so many rolls have one row in the next
    roll_log: (
        Array  # the seat, the round, the set of dice, the throw, the place and then the layout's columns
    )


@kernel
def play_streams(
    machine: Machine,
    layout: Layout,
    dealer: Dealer,
    opening: Opening,
    streams: Streams,
    progress: Array,
    stop: Array,
    watch: Watch,
) -> int:
    table, now = machine.table[0], progress[0]
    while now.game < len(streams.rolls):
        counted = streams.rolls[now.game]
        if not now.steps:
            _begin(machine, layout, dealer, opening, watch, now)
            to_burn = streams.burn_in + int64(
                below(next_bits(dealer), streams.burn_in)
            )  # for periodic boards
            now.to_go = to_burn + counted
        while now.to_go:
            if stop[0]:
                return DONE
            if watch.census.spare[0] < 0:
                return CENSUS_FULL
            counts = now.to_go <= counted
            outcome, mover, round = next_outcome(dealer, table), table.mover, table.round
            if counts and table.awaits == THROW and now.rolls_logged < len(streams.roll_log):
                streams.roll_log[now.rolls_logged, 2] = table.which
                streams.roll_log[now.rolls_logged, 3] = outcome
            if counts and watch.is_on:
                watch_outcome(machine, layout, watch, now, outcome)
            advance(machine, outcome)
            now.steps += 1
            if table.fault:
                return FAULT
            if counts:
                _note_stream_step(machine, layout, streams, watch, now, mover, round)
            else:
                now.first_round = table.round
            if table.rested:
                now.to_go -= 1
                now.turn_began = now.steps
            elif now.steps - now.turn_began > STALLED_STEPS:
                return STALLED
        now.game, now.steps = now.game + 1, 0
    return DONE


@inlined
def _note_stream_step(
    machine: Machine, layout: Layout, streams: Streams, watch: Watch, now: Any, mover: int, round: int
) -> None:
    table, round = machine.table[0], round - now.first_round + 1
    _note_clips(machine, layout, streams.clips)
    if watch.is_on:
        watch_step(machine, layout, watch, now, mover, round)
    if table.turn_over and now.turns_logged < len(streams.turn_log):
        _log_turn(machine, layout, streams.turn_log, now, mover, round)
    if table.rested and now.rolls_logged < len(streams.roll_log) and now.to_go % streams.every == 0:
        row = streams.roll_log[now.rolls_logged]
        row[0], row[1], row[4] = mover, round, machine.cells[mover]
        for column in range(len(layout.columns)):
            row[5 + column] = column_total(machine, layout, column)
        now.rolls_logged += 1
