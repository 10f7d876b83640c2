"""The walkers, which play on one token's graph. For one seed and game number, each plays the very same game.

They poll `stop[0]` now and then, and give up if it is set.
"""

from __future__ import annotations

from typing import Any, NamedTuple

from numpy import int64

from boardodds.compiling.jit import helper, inlined, kernel
from boardodds.simulation.chance import STEP, below, follow, gather_cards, pick, scramble, stream, throw
from boardodds.simulation.dealer import Decks
from boardodds.simulation.tables import (
    BLOCK,
    BUMP,
    IDLES,
    NO_THROW_NEXT,
    RESTS,
    SHARE,
    THROWN,
    TURN_OVER,
    WINS,
    Array,
    Paths,
    Rivals,
)

WON, STUCK, CUT_OFF, PAUSED, NO_WINNER = range(5)
_POLL = 0xFFFF
STALLED_STEPS = 1_000_000  # a dealt deck can fall in an order that never ends a turn


class Games(NamedTuple):
    """Which games to play, and for each of them what came of it."""

    seed: int
    first: int
    max_turns: int
    max_rolls: int
    starts: Array  # by seat
    nodes: Array  # by seat: scratch
    turns: Array
    rolls: Array
    outcome: Array
    uses: Array  # by edge, over all the games


class Extras(NamedTuple):
    """What else to note. An empty array asks for nothing."""

    gain: Array  # edges × counters
    final: Array  # games × counters, added to
    peak: Array
    hit_games: int  # count hits in this many of the games
    first_arrival: Array  # an edge arrives on arrival[first_arrival[edge]:first_arrival[edge + 1]]
    arrival: Array
    last_hit: Array  # by place: the last game that came here
    hits: Array
    last_place: Array  # by game: the first seat's
    turn_places: Array  # for each turn, the mover's place when it is over
    steps: Array  # the edge of each step


@kernel
def race_alone(paths: Paths, games: Games, stop: Array) -> None:
    """Solo games with no dealt deck."""
    for game in range(len(games.turns)):
        counter, fan = stream(games.seed, games.first + game), paths.fan[games.starts[0]]
        flags: Any = NO_THROW_NEXT
        turns = rolls = 0
        while not (flags & (WINS | IDLES) and flags & TURN_OVER) and turns != games.max_turns and not stop[0]:
            counter += STEP
            edge = pick(paths, fan, scramble(counter))
            rolls += (paths.flags[edge] & THROWN) >> 1
            last = rolls + min(games.max_turns - turns - 1, _POLL)  # a throw ends one turn at most
            while True:  # one throw after another
                games.uses[edge] += 1
                flags, fan = int64(paths.flags[edge]), paths.onward[edge]
                turns += flags & TURN_OVER
                if flags >= WINS or rolls == last:
                    break
                counter += STEP
                edge = throw(paths, fan, scramble(counter))
                rolls += 1
        games.turns[game], games.rolls[game] = turns, rolls
        games.outcome[game] = WON if flags & WINS else STUCK if flags & IDLES else CUT_OFF


@kernel
def race_apart(paths: Paths, rivals: Rivals, games: Games, stop: Array) -> None:
    """Games with no dealt deck, for seats that never meet."""
    nodes, seats = games.nodes, len(games.nodes)
    for game in range(len(games.turns)):
        counter = stream(games.seed, games.first + game)
        for seat in range(seats):
            nodes[seat] = games.starts[seat]
        seat = turns = rolls = 0
        while not stop[0]:
            counter += STEP
            node = nodes[seat]
            if paths.throws[node]:
                edge = throw(paths, paths.fan[node], scramble(counter))
                rolls += 1
            else:
                edge = pick(paths, paths.fan[node], scramble(counter))
            games.uses[edge] += 1
            flags, nodes[seat] = paths.flags[edge], paths.target[edge]
            if flags & TURN_OVER:
                turns += 1
                if _is_over(rivals, games, flags, turns):
                    games.outcome[game] = _outcome(rivals, nodes, flags)
                    break
                seat = seat + 1 if seat + 1 < seats else 0
        games.turns[game], games.rolls[game] = turns, rolls


@kernel
def race(paths: Paths, decks: Decks, rivals: Rivals, games: Games, extras: Extras, stop: Array) -> None:
    """Any game with an end, for any number of seats."""
    nodes, seats = games.nodes, len(games.nodes)
    meeting = rivals.meet != SHARE or rivals.rescues
    noting = len(extras.final) + extras.hit_games > 0
    step = logged_turns = 0
    for game in range(len(games.turns)):
        counter = stream(games.seed, games.first + game)
        gather_cards(decks)
        for seat in range(seats):
            nodes[seat] = games.starts[seat]
        seat = turns = rolls = 0
        node = began = nodes[0]
        turn_began, outcome = step, PAUSED
        while True:
            counter += STEP
            if paths.throws[node]:
                edge = throw(paths, paths.fan[node], scramble(counter))
            else:
                edge = follow(paths, decks, node, scramble(counter))
            flags = paths.flags[edge]
            if flags & THROWN:
                if rolls == games.max_rolls:
                    break
                began = node
                rolls += 1
            games.uses[edge] += 1
            node = nodes[seat] = paths.target[edge]
            if noting:
                _note(extras, game, edge, flags)
            if meeting and flags & (RESTS | WINS) == RESTS and _meet(paths, rivals, nodes, seat, began):
                node = nodes[seat] = rivals.undone[began]
                flags = TURN_OVER | IDLES
            if step < len(extras.steps):
                extras.steps[step] = edge
            step += 1
            if step & _POLL == 0 and stop[0]:
                return
            if flags & TURN_OVER:
                turns += 1
                turn_began = step
                if len(extras.turn_places):
                    extras.turn_places[logged_turns] = paths.place[node]
                    logged_turns += 1
                if _is_over(rivals, games, flags, turns):
                    outcome = _outcome(rivals, nodes, flags)
                    break
                seat = seat + 1 if seat + 1 < seats else 0
                node = nodes[seat]
            elif step - turn_began > STALLED_STEPS and len(decks.pile):
                outcome = CUT_OFF
                break
        games.turns[game], games.rolls[game], games.outcome[game] = turns, rolls, outcome
        if len(extras.last_place):
            extras.last_place[game] = paths.place[nodes[0]]


@inlined
def _note(extras: Extras, game: int, edge: Any, flags: Any) -> None:
    for counter in range(extras.gain.shape[1]):
        extras.final[game, counter] += extras.gain[edge, counter]
        if flags & RESTS:
            extras.peak[game, counter] = max(extras.peak[game, counter], extras.final[game, counter])
    if game < extras.hit_games:
        for index in range(extras.first_arrival[edge], extras.first_arrival[int64(edge) + 1]):
            place = extras.arrival[index]
            extras.hits[place] += extras.last_hit[place] != game
            extras.last_hit[place] = game


@inlined
def _meet(paths: Paths, rivals: Rivals, nodes: Array, mover: int, began: Any) -> bool:
    """Bump, swap or rescue the rivals where the mover rests. True if one of them blocks it."""
    place, left = paths.place[nodes[mover]], paths.place[began]
    if place == left:
        return False
    for seat in range(len(nodes)):
        rival = nodes[seat]
        if seat == mover or paths.place[rival] != place:
            continue
        if place >= rivals.squares:
            if rivals.awaits_rescue[rival]:
                nodes[seat] = rivals.freed[rival]
        elif rivals.meet == BLOCK:
            return True
        elif rivals.meet != SHARE:
            column = rivals.column[rivals.start if rivals.meet == BUMP else left]
            nodes[seat] = rivals.relocated[rivals.keeps[rival], column]
    return False


@inlined
def _is_over(rivals: Rivals, games: Games, flags: Any, turns: int) -> bool:
    """Whether the game ends with the turn that has just ended."""
    if turns == games.max_turns:
        return True
    return flags & (WINS | IDLES) != 0 and (flags & WINS != 0 or _all_stuck(rivals, games.nodes))


@inlined
def _outcome(rivals: Rivals, nodes: Array, flags: Any) -> int:
    return WON if flags & WINS else STUCK if _all_stuck(rivals, nodes) else CUT_OFF


@helper
def _all_stuck(rivals: Rivals, nodes: Array) -> bool:
    """Whether no one can finish. Idle tokens may still bump or swap each other out of a trap."""
    hopeful = on_track = 0
    for seat in range(len(nodes)):
        node = nodes[seat]
        if not (rivals.idle[node] or rivals.hopeless[node]):
            return False
        hopeful += not rivals.hopeless[node]
        on_track += not rivals.awaits_rescue[node]
    for seat in range(len(nodes)):
        node = nodes[seat]
        if hopeful and not rivals.idle[node]:
            return False
    return not hopeful or on_track < 2 or rivals.meet in (SHARE, BLOCK)


class Streams(NamedTuple):
    """Which streams of an endless game to play, and what came of them."""

    seed: int
    first: int
    starts: Array  # the streams begin on these nodes, in turn
    burn_in: int  # each makes from this to twice this many rolls uncounted,
    rolls: Array  # and then so many that count
    uses: Array  # by edge, added to
    log: Array  # one stream's first edges


@kernel
def play_streams(paths: Paths, decks: Decks, streams: Streams, stop: Array) -> bool:
    """False if a dealt deck kept a roll from ever resting."""
    for number in range(len(streams.rolls)):  # noqa: SIM110 (Numba has no generators)
        if not (stop[0] or _one_stream(paths, decks, streams, number)):
            return False
    return True


@inlined
def _one_stream(paths: Paths, decks: Decks, streams: Streams, number: int) -> bool:
    seed, first, starts, burn_in, sizes, uses, log = streams
    counter, rolls = stream(seed, first + number) + STEP, sizes[number]
    to_burn = burn_in + int64(below(scramble(counter), burn_in))  # at random, for periodic boards
    gather_cards(decks)
    counter += STEP
    edge = follow(paths, decks, starts[(first + number) % len(starts)], scramble(counter))
    step, drawn, to_go = 0, 0, to_burn + rolls
    while to_go:
        if to_go <= rolls:
            uses[edge] += 1
            if step < len(log):
                log[step] = edge
                step += 1
        flags = paths.flags[edge]
        to_go -= (flags & RESTS) >> 2
        counter += STEP
        if flags & NO_THROW_NEXT:
            edge = follow(paths, decks, paths.target[edge], scramble(counter))
            drawn = 0 if flags & (THROWN | TURN_OVER) else drawn + 1
            if drawn > STALLED_STEPS and len(decks.pile):
                return False
        else:
            edge = throw(paths, paths.onward[edge], scramble(counter))
    return True
