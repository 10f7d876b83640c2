"""A game's `economy`, checked against its board. Only questions about money read it."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property

from boardodds import limits
from boardodds.errors import BoardOddsError, GameError, KeyPath, LimitError, closest, counted, quote, suggest
from boardodds.game import economy_schema as schema
from boardodds.game.model import Game
from boardodds.phrases import phrase

DEEDS, GROUPS, GROUP_DEEDS, LEVELS = limits.DEEDS, limits.GROUPS, limits.GROUP_DEEDS, limits.RENT_LEVELS
LARGEST_THROW = limits.RENT_THROW
_NO_MONEY = schema.CardMoney.model_construct()


@dataclass(frozen=True)
class Deed:
    number: int
    square: int
    name: str
    group: int
    price: int
    mortgage: int
    interest: int
    rents: tuple[int, ...]  # a street's by buildings; any other's by the deeds held, from one


@dataclass(frozen=True)
class Group:
    number: int
    name: str
    kind: str
    house: int
    deeds: tuple[Deed, ...]


@dataclass(frozen=True)
class Economy:
    game: Game
    terms: schema.Economy
    groups: tuple[Group, ...]
    go: int
    pot: int | None  # the square
    jail: int | None  # the place
    taxes: Mapping[int, int]

    @cached_property
    def deeds(self) -> tuple[Deed, ...]:
        """Numbered group by group, so that a group's deeds are consecutive."""
        return tuple(deed for group in self.groups for deed in group.deeds)

    @cached_property
    def deed_on(self) -> dict[int, Deed]:
        return {deed.square: deed for deed in sorted(self.deeds, key=lambda deed: deed.square)}

    @cached_property
    def hotel(self) -> int:
        """The level of building that is a hotel. Those below it are houses."""
        return next((len(g.deeds[0].rents) - 1 for g in self.groups if g.kind == "street"), 1)

    def level_name(self, level: int) -> str:
        return "hotel" if level == self.hotel else counted(level, "house")

    def card(self, deck: int, card: int) -> schema.CardMoney:
        pile = self.game.rules.decks[deck]
        return self.terms.cards.get(pile.id, {}).get(pile.cards[card].id, _NO_MONEY)

    def resale(self, group: Group) -> int:
        return group.house * self.terms.resale_percent // 100


def economy_of(game: Game) -> Economy:
    with game.locating():
        if (terms := game.file.economy) is None:
            remedy = phrase("Add an `economy` section; {show(monopoly)} has one to copy.")
            raise GameError("this game has no money", remedy)
        _check_movement(game)
        _check_cards(game, terms)
        groups = tuple(_groups(game, terms))
        _check_streets(game, terms, groups)
        return Economy(
            game=game,
            terms=terms,
            groups=groups,
            go=square_of(game, terms.go, ("economy", "go")),
            pot=square_of(game, terms.pot.square, ("economy", "pot", "square")) if terms.pot else None,
            jail=_jail(game, terms.jail) if terms.jail else None,
            taxes={square: terms.taxes[key] for square, key in _squares(game, terms.taxes, "taxes").items()},
        )


@contextmanager
def blaming(path: KeyPath) -> Iterator[None]:
    """Lay any error at this key."""
    try:
        yield
    except BoardOddsError as error:
        raise GameError(error.cause, error.remedy, path=path) from None


def square_of(game: Game, value: int | str, path: KeyPath) -> int:
    with blaming(path):
        if (place := game.place_number(value)) >= game.rules.squares:
            raise GameError(f"{quote(value)} is a hold", "Give a square.")
    return place


def _squares(game: Game, keys: Iterable[str], section: str) -> dict[int, str]:
    """Each key's square, in board order."""
    found: dict[int, str] = {}
    for key in keys:
        path = ("economy", section, key)
        if found.setdefault(square := square_of(game, key, path), key) != key:
            raise GameError(f"square {square} is listed twice", "Keep one.", path=path)
    return dict(sorted(found.items()))


def _check_movement(game: Game) -> None:
    rules = game.rules
    if not game.endless:
        key = "track" if not rules.loop else "finish" if rules.finish else "lose" if rules.lose else "rounds"
        cause = "a game with money goes round a loop until one player is left"
        raise GameError(cause, "Use `track: loop`, with no `finish`, `lose` or `rounds`.", path=(key,))
    if game.rules.meet != "share":
        raise GameError("in a game with money, tokens share squares", "Remove `meet`.", path=("meet",))
    unplayable = {
        "meet_at": set(rules.meet_at.values()) - {"share"},
        "before_roll": rules.before_roll,
        "links": any(choice.fork is not None for choice in rules.choices),
        "choices": rules.has_choices,
        "score": rules.score,
    }
    remedy = phrase("Remove it. Without the money, {solve()} and {simulate()} can play this game.")
    for key, is_used in unplayable.items():
        if is_used:
            what = "a fork" if key == "links" else f"`{key}`"
            raise GameError(f"a game with money cannot have {what}", remedy, path=(key,))
    if rules.sees_the_table:
        cause = "a game with money cannot have a rule that sees a rival, a seat or a shared counter"
        raise GameError(cause, remedy, path=("economy",))


def _check_cards(game: Game, terms: schema.Economy) -> None:
    decks = game.file.decks
    for deck, cards in terms.cards.items():
        path = ("economy", "cards", deck)
        if deck not in decks:
            raise GameError(f"there is no deck {quote(deck)}", _or_remove(deck, decks), path=path)
        for name, card in cards.items():
            if name not in decks[deck].cards:
                cause = f"the deck {quote(deck)} has no card {quote(name)}"
                raise GameError(cause, _or_remove(name, decks[deck].cards), path=(*path, name))
            if card.rent_throw and card.rent_times > 1:
                cause = "`rent_throw` and `rent_times` both set the rent"
                raise GameError(cause, "Keep one.", path=(*path, name))
        if all(cards.get(name, _NO_MONEY).pardon for name, card in decks[deck].cards.items() if card.count):
            raise GameError("every card of the deck can be kept", "Add one that goes back.", path=path)
    throws = any(card.rent_throw for cards in terms.cards.values() for card in cards.values())
    throws = throws or any(group.kind == "utility" for group in terms.groups.values())
    if throws and not all(0 <= throw.roll <= LARGEST_THROW for throw in game.rules.throws):
        cause = f"a rent depends on the throw, which can fall outside 0 to {LARGEST_THROW:,}"
        raise GameError(cause, "Change the dice, or remove the rents that use them.", path=("dice",))


def _or_remove(name: str, choices: Collection[str]) -> str:
    remedy = suggest(name, choices)
    return remedy if closest(name, choices) else f"Remove this entry too, or correct it. {remedy}"


def _jail(game: Game, jail: schema.Jail) -> int:
    holds = list(game.file.holds)
    if jail.hold not in holds:
        cause = f"there is no hold {quote(jail.hold)}"
        raise GameError(cause, _or_remove(jail.hold, holds), path=("economy", "jail", "hold"))
    return game.rules.squares + holds.index(jail.hold)


def _groups(game: Game, terms: schema.Economy) -> Iterator[Group]:
    for section, count, most in (("deeds", len(terms.deeds), DEEDS), ("groups", len(terms.groups), GROUPS)):
        if count > most:
            raise LimitError(f"there are over {most} {section}", "Use fewer.", path=("economy", section))
    if not terms.deeds:
        raise GameError("there are no deeds", "Add at least one.", path=("economy", "deeds"))
    members: dict[str, dict[int, str]] = {name: {} for name in terms.groups}
    for square, key in _squares(game, terms.deeds, "deeds").items():
        if (name := terms.deeds[key].group) not in members:
            path = ("economy", "deeds", key, "group")
            raise GameError(f"there is no group {quote(name)}", suggest(name, members), path=path)
        members[name][square] = key
    first = 0
    for number, (name, keys) in enumerate(members.items()):
        group = terms.groups[name]
        _check_group(group, len(keys), ("economy", "groups", name))
        deeds = tuple(
            _deed(game, terms, key, first + n, square, number) for n, (square, key) in enumerate(keys.items())
        )
        yield Group(number, name, group.kind, group.house or 0, deeds)
        first += len(deeds)


def _check_group(group: schema.Group, size: int, path: KeyPath) -> None:
    if not size:
        raise GameError("no deed is in this group", "Give it one, or remove it.", path=path)
    if size > GROUP_DEEDS:
        raise LimitError(f"the group has over {GROUP_DEEDS} deeds", "Split it.", path=path)
    if group.kind == "street":
        if group.rents is not None:
            remedy = "Put them on its deeds, or add `kind: station` or `kind: utility`."
            raise GameError("a group of streets has no rents of its own", remedy, path=(*path, "rents"))
        if group.house is None:
            raise GameError("a group of streets needs the cost of a house", "Add `house: 50`.", path=path)
    elif group.house is not None:
        raise GameError(f"nothing is built on a {group.kind}", "Remove `house`.", path=(*path, "house"))
    elif len(group.rents or ()) < size:
        cause = f"the group has {counted(size, 'deed')}, but {counted(len(group.rents or ()), 'rent')}"
        raise GameError(cause, "Give `rents` for one deed held, for two, and so on.", path=(*path, "rents"))


def _deed(game: Game, terms: schema.Economy, key: str, number: int, square: int, group: int) -> Deed:
    deed, path = terms.deeds[key], ("economy", "deeds", key)
    shared = terms.groups[deed.group].rents
    if shared is not None and deed.rents is not None:
        raise GameError("this deed's rents are its group's", "Remove `rents` here.", path=(*path, "rents"))
    if shared is None and not 2 <= len(deed.rents or ()) <= LEVELS:
        remedy = "List them bare, with each house, then with a hotel, as in [2, 10, 30, 90, 160, 250]."
        raise GameError(f"a street needs 2 to {LEVELS} rents", remedy, path=(*path, "rents"))
    loan = deed.price * terms.mortgage_percent // 100 if deed.mortgage is None else deed.mortgage
    interest = -(-loan * terms.interest_percent // 100)
    rents = tuple(shared or deed.rents or ())
    return Deed(number, square, game.place_names[square], group, deed.price, loan, interest, rents)


def _check_streets(game: Game, terms: schema.Economy, groups: tuple[Group, ...]) -> None:
    """Every street has as many rents as most do."""
    streets = [deed for group in groups if group.kind == "street" for deed in group.deeds]
    lengths = [len(deed.rents) for deed in streets]
    usual = max(lengths, key=lengths.count, default=0)
    for deed in streets:
        if len(deed.rents) != usual:
            path = ("economy", "deeds", _squares(game, terms.deeds, "deeds")[deed.square], "rents")
            cause = f"this street has {len(deed.rents)} rents, and others have {usual}"
            raise GameError(cause, "Give every street the same number.", path=path)
