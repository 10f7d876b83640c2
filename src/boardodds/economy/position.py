"""A game in progress: its file, and the checks that it is legal."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from boardodds.economy.kernel.codes import SEATS
from boardodds.economy.sheets import FORMAT, Sheet, Source
from boardodds.errors import GameError, KeyPath, LimitError, listing, quote, suggest
from boardodds.game.economy import Deed, Economy, blaming, square_of
from boardodds.game.economy_schema import Money
from boardodds.game.shapes import Section, Square, Text, loosely

Buildings = Annotated[int | str, *loosely(int, str, want="a number of houses, or `hotel`")]


class _PlayerSheet(Section):
    name: Text | None = None
    cash: Money | None = None
    place: Square | None = None
    tries: Annotated[int, Field(ge=0)] = 0
    deeds: list[Square] = Field([])
    houses: dict[str, Buildings] = Field({})
    mortgaged: list[Square] = Field([])
    pardons: list[Text] = Field([])


class _PositionSheet(Section):
    format: Annotated[int, Field(ge=1)] = FORMAT
    about: Text | None = None
    players: list[_PlayerSheet]
    pot: Money | None = None


@dataclass(frozen=True)
class Player:
    name: str
    cash: int
    place: int
    tries: int = 0
    pardons: tuple[tuple[int, int], ...] = ()  # each one's deck and card


@dataclass(frozen=True)
class Position:
    """The mover comes first. Deeds go by their numbers."""

    players: tuple[Player, ...]
    pot: int
    owners: Mapping[int, int] = field(default_factory=dict)
    levels: Mapping[int, int] = field(default_factory=dict)
    mortgaged: frozenset[int] = frozenset()
    interest_paid: frozenset[int] = frozenset()  # the mortgaged deeds that have just changed hands

    def seat(self, who: int | str) -> int:
        names = [player.name for player in self.players]
        for labels in (names, [str(n + 1) for n in range(len(names))]):
            if str(who) in labels:
                return labels.index(str(who))
        raise GameError(f"there is no player {quote(who)}", suggest(who, names))

    def stock(self, economy: Economy) -> tuple[int, int]:
        """The houses and the hotels that the bank has left."""
        hotels = sum(level == economy.hotel for level in self.levels.values())
        houses = sum(self.levels.values()) - hotels * economy.hotel
        return economy.terms.houses - houses, economy.terms.hotels - hotels


def opening(economy: Economy, players: int) -> Position:
    cash, start, pot = economy.terms.cash, economy.game.rules.start, economy.terms.pot
    return Position(
        tuple(Player(f"Seat {n + 1}", cash, start) for n in range(players)), pot.seed if pot else 0
    )


def read_position(economy: Economy, source: Source) -> tuple[Position, Sheet]:
    sheet = Sheet.read(source, "position")
    written = sheet.checked(_PositionSheet, "position", "players: [{cash: 900, deeds: [1, 3]}, {cash: 400}]")
    with sheet.locating():
        return _PositionReader(economy).position(written), sheet


def deed_of(economy: Economy, value: int | str, path: KeyPath) -> Deed:
    if (square := square_of(economy.game, value, path)) not in economy.deed_on:
        raise GameError(
            f"{quote(value)} has no deed", f"Choose from: {listing(economy.deed_on, 40)}.", path=path
        )
    return economy.deed_on[square]


def deck_of(economy: Economy, name: str, path: KeyPath) -> int:
    decks = [deck.id for deck in economy.game.rules.decks]
    if name not in decks:
        raise GameError(f"there is no deck {quote(name)}", suggest(name, decks), path=path)
    return decks.index(name)


class _PositionReader:
    def __init__(self, economy: Economy) -> None:
        self.economy, self.game = economy, economy.game
        self.owners: dict[int, int] = {}
        self.levels: dict[int, int] = {}
        self.mortgaged: set[int] = set()
        self.kept: Counter[tuple[int, int]] = Counter()

    def position(self, written: _PositionSheet) -> Position:
        if not 2 <= len(written.players) <= SEATS:
            kind = LimitError if len(written.players) > SEATS else GameError
            raise kind(f"a position has 2 to {SEATS} players", "List each, mover first.", path=("players",))
        if written.pot and self.economy.pot is None:
            raise GameError("this game has no pot", "Remove `pot`, or add `economy.pot`.", path=("pot",))
        usual = opening(self.economy, len(written.players))
        players: list[Player] = []
        for seat, sheet in enumerate(written.players):
            player = self.player(sheet, seat, usual.players[seat])
            if player.name in (other.name for other in players):
                cause = f"two players are named {quote(player.name)}"
                raise GameError(cause, "Rename one.", path=("players", seat, "name"))
            players.append(player)
        pot = usual.pot if written.pot is None else written.pot
        position = Position(tuple(players), pot, self.owners, self.levels, frozenset(self.mortgaged))
        for kind_name, left in zip(("houses", "hotels"), position.stock(self.economy), strict=True):
            if left < 0:
                cause = f"the board has {-left} more {kind_name} than the bank ever had"
                raise GameError(cause, f"Remove some, or raise `economy.{kind_name}`.", path=("players",))
        return position

    def player(self, sheet: _PlayerSheet, seat: int, usual: Player) -> Player:
        path = ("players", seat)
        for n, value in enumerate(sheet.deeds):
            deed = deed_of(self.economy, value, (*path, "deeds", n))
            if deed.number in self.owners:
                raise GameError(f"{quote(deed.name)} is listed twice", "Keep one.", path=(*path, "deeds", n))
            self.owners[deed.number] = seat
        for n, value in enumerate(sheet.mortgaged):
            self.mortgaged.add(self.own_deed(value, seat, (*path, "mortgaged", n)).number)
        self.build(sheet.houses, seat, (*path, "houses"))
        with blaming((*path, "place")):
            place = usual.place if sheet.place is None else self.game.place_number(sheet.place)
        self.check_tries(sheet.tries, place, (*path, "tries"))
        cash = usual.cash if sheet.cash is None else sheet.cash
        pardons = tuple(self.pardons(sheet.pardons, (*path, "pardons")))
        return Player(sheet.name or usual.name, cash, place, sheet.tries, pardons)

    def own_deed(self, value: int | str, seat: int, path: KeyPath) -> Deed:
        deed = deed_of(self.economy, value, path)
        if self.owners.get(deed.number) != seat:
            raise GameError(f"this player does not hold {quote(deed.name)}", "Add it to `deeds`.", path=path)
        return deed

    def build(self, houses: Mapping[str, int | str], seat: int, path: KeyPath) -> None:
        """A key is a square, or a group for each of its streets."""
        economy, groups = self.economy, {group.name: group for group in self.economy.groups}
        built = {}
        for key, count in houses.items():
            level = economy.hotel if count == "hotel" else count
            if not (isinstance(level, int) and 0 <= level <= economy.hotel):
                remedy = f"Give 0 to {economy.hotel - 1} houses, or `hotel`."
                raise GameError(f"{quote(count)} is not allowed here", remedy, path=(*path, key))
            if (spelt := key.lower().replace(" ", "-")) != key and key not in groups and spelt in groups:
                raise GameError(f"there is no group {quote(key)}", suggest(key, groups), path=(*path, key))
            squares: list[Any] = [deed.square for deed in groups[key].deeds] if key in groups else [key]
            for deed in (self.own_deed(square, seat, (*path, key)) for square in squares):
                self.levels[deed.number] = level
                if level:
                    built[deed.group] = (*path, key)
        for number, where in built.items():
            self.check_buildings(number, seat, where)

    def check_buildings(self, number: int, seat: int, path: KeyPath) -> None:
        group = self.economy.groups[number]
        name, levels = quote(group.name), [self.levels.get(deed.number, 0) for deed in group.deeds]
        if group.kind != "street":
            raise GameError(f"nothing is built on a {group.kind}", "Remove these houses.", path=path)
        if any(self.owners.get(deed.number) != seat for deed in group.deeds):
            raise GameError(f"houses need the whole of {name}", "Add its other deeds.", path=path)
        if any(deed.number in self.mortgaged for deed in group.deeds):
            raise GameError(f"{name} has both houses and a mortgage", "Remove one or the other.", path=path)
        if max(levels) - min(levels) > 1:
            cause = f"{name} is built unevenly ({listing(levels)})"
            raise GameError(cause, "Keep its streets within one house of each other.", path=path)

    def check_tries(self, tries: int, place: int, path: KeyPath) -> None:
        if not tries:
            return
        rules, jail = self.game.rules, self.economy.terms.jail
        if place < rules.squares:
            raise GameError("only a player in a hold has tries", "Set `place` to the hold.", path=path)
        hold = rules.holds[place - rules.squares]
        most = 1 if isinstance(hold.release, str) else hold.tries
        if jail and place == self.economy.jail and hold.release == "always" and jail.release is not None:
            most = jail.tries
        if most is not None and tries >= most:
            raise GameError(
                f"try {most} always leaves", f"Give the failed tries: 0 to {most - 1}.", path=path
            )

    def pardons(self, names: list[str], path: KeyPath) -> Iterator[tuple[int, int]]:
        for n, name in enumerate(names):
            deck = deck_of(self.economy, name, (*path, n))
            for number, card in enumerate(self.game.rules.decks[deck].cards):
                if self.economy.card(deck, number).pardon and self.kept[deck, number] < card.count:
                    self.kept[deck, number] += 1
                    yield deck, number
                    break
            else:
                raise GameError(f"{quote(name)} has no pardon left", "Remove this one.", path=(*path, n))
