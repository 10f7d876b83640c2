"""Who sits where: each seat's places, counters and policy, from the options that give them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from boardodds import limits
from boardodds.errors import BoardOddsError, counted, quote
from boardodds.figures.policy_files import Policies as Policies
from boardodds.figures.policy_files import policy_names
from boardodds.game.document import as_integer
from boardodds.game.effects import number_of
from boardodds.game.model import Game, Place
from boardodds.options import PlayOptions
from boardodds.phrases import Option, phrase
from boardodds.rules.program import Seat

Start = Place | Iterable[Place | Iterable[Place]] | None
Counters = Mapping[str, int | Iterable[int]] | Iterable[str] | str | None
T = TypeVar("T")
P = TypeVar("P", bound=PlayOptions)


def seating(game: Game, options: PlayOptions) -> tuple[tuple[Seat, ...], tuple[str, ...]]:
    """Each seat, and each one's policy. One place, value or policy stands for every seat."""
    places, policies = _places(game, options.start), _policies(game, options.policy)
    counters = _counters(game, options.counters)
    listed = max(len(places), len(policies), *map(len, counters.values()), 1)
    usual = listed if listed > 1 else game.rules.usual_seats
    players = limits.whole_number(
        "players", usual if options.players is None else options.players, 1, limits.PLAYERS
    )
    if players > (most := game.rules.most_seats):
        key = "seats" if most == game.file.seats.max else "pieces.common.sides"
        raise BoardOddsError(
            f"this game seats at most {counted(most, 'player')}, not {players}",
            phrase("Lower {players}, or change the game's `{key}`.", key=key),
        )
    places = _for_each_seat(places, players, "start", "places")
    counters = {n: _for_each_seat(values, players, "counters", "values") for n, values in counters.items()}
    seats = (
        Seat(own, tuple((n, values[seat]) for n, values in counters.items()))
        for seat, own in enumerate(places)
    )
    return tuple(seats), tuple(_for_each_seat(policies, players, "policy", "policies"))


def reseated(game: Game, options: P, players: int) -> P:
    """The same options for another number of players: the first seats, or so many like the first."""
    seats, policies = seating(game, options)
    kept = range(players) if players <= len(seats) else [0] * players
    counters = {
        game.rules.counters[number].name: [seats[seat].counters[n][1] for seat in kept]
        for n, (number, _) in enumerate(seats[0].counters)
    }
    return replace(
        options,
        players=players,
        start=[start_text(game, seats[seat]) for seat in kept],
        counters=counters or None,
        policy=[policies[seat] for seat in kept] if game.rules.has_choices else None,
    )


def start_text(game: Game, seat: Seat) -> str:
    return "+".join(game.places[place] for place in seat.places)


def _for_each_seat(given: list[T], players: int, option: str, things: str) -> list[T]:
    if len(given) not in (1, players):
        cause = phrase(
            "{option} has {given} for {seats}",
            option=Option(option),
            given=f"{len(given)} {things}",
            seats=counted(players, "seat"),
        )
        raise BoardOddsError(cause, "Give one for each seat.")
    return given if len(given) == players else given * players


def _places(game: Game, start: Any) -> list[tuple[int, ...]]:
    rules = game.rules
    if start is None:
        return [(rules.start,) * (rules.pieces.count if rules.pieces else 1)]
    seats: list[tuple[int, ...]]
    if rules.pieces is None:
        seats = [(place,) for place in game.place_numbers(start)]
    elif isinstance(start, str):
        seats = [_pieces(game, seat) for seat in start.split(",")]
    else:
        seats = [_pieces(game, seat) for seat in (start if isinstance(start, Iterable) else [start])]
    if not rules.loop and any(set(places) == {rules.size} for places in seats):
        cause = "a token on the last square has already won"
        raise BoardOddsError(cause, phrase("Give {start} an earlier square."))
    return seats


def _pieces(game: Game, given: Any) -> tuple[int, ...]:
    rules, listed = game.rules, given.split("+") if isinstance(given, str) else given
    assert rules.pieces
    count, squares = rules.pieces.count, game.place_numbers(listed)
    if squares == [rules.start]:
        squares *= count
    if len(squares) != count:
        example = "+".join([str(rules.start)] * count)
        cause = f"{quote(given)} places {counted(len(squares), 'piece')}, but a seat has {count}"
        raise BoardOddsError(cause, f"Join a square for each with +, as in {example}.")
    on_the_way = [square for square in squares if square not in (rules.start, rules.size)]
    if not rules.pieces.stack and len(set(on_the_way)) < len(on_the_way):
        raise BoardOddsError(
            f"{quote(given)} has two pieces on one square", "Pieces do not stack in this game."
        )
    return tuple(squares)


def _policies(game: Game, given: Policies) -> list[str]:
    rules = game.rules
    if not rules.has_choices:
        return ["first"]
    if given is None:
        return [rules.policy]
    return policy_names(game, given)


def _counters(game: Game, given: Counters) -> dict[int, list[int]]:
    found = {}
    for name, values in _counter_pairs(given):
        counter = game.rules.counters[number := number_of(name, game.file.counters, "counter", ())]
        found[number] = [limits.whole_number("counters", value, -limits.INT64) for value in values]
        if counter.shared and len(set(found[number])) > 1:
            raise BoardOddsError(f"{quote(name)} is shared by the table", "Give it one value.")
        for value in found[number]:
            if not counter.min <= value <= counter.max:
                bound = f"at least {counter.min:,}" if value < counter.min else f"at most {counter.max:,}"
                raise BoardOddsError(f"{quote(name)} cannot begin at {value:,}", f"It is {bound}.")
    return found


def _counter_pairs(given: Counters) -> Iterable[tuple[str, Sequence[Any]]]:
    if isinstance(given, Mapping):
        for name, value in given.items():
            yield name, list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        return
    if given is None:
        return
    is_listed = isinstance(given, Iterable) and not isinstance(given, str)
    for text in map(str, given if is_listed else [given]):
        name, _, listed = text.rpartition("=")
        values = [as_integer(value.strip()) for value in listed.split(",")]
        if not name or None in values:
            remedy = "Write NAME=N, or a value for each seat, as in coins=5,8."
            raise BoardOddsError(phrase("{counters} has {given}", given=quote(text)), remedy)
        yield name.strip(), values
