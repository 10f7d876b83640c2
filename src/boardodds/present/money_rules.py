"""The terms of a game's `economy` section, in words."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.game.economy import Economy, Group, economy_of
from boardodds.game.model import Game
from boardodds.present.effects import square_name
from boardodds.present.expressions import expression_words
from boardodds.present.wording import capital, joined


def money_sections(game: Game) -> list[tuple[str, list[str]]]:
    if game.file.economy is None:
        return []
    economy = economy_of(game)
    return [
        ("Money", list(_terms(economy))),
        *((f"Deeds: {g.name}", list(_deeds(g))) for g in economy.groups),
    ]


def card_money(game: Game, deck: str, card: str) -> str:
    cards = game.file.economy.cards if game.file.economy else {}
    if (money := cards.get(deck, {}).get(card)) is None:
        return ""
    said = []
    if money.cash:
        said.append(_payment(money.cash, "the bank"))
    if money.each_player:
        said.append(_payment(money.each_player, "each other player"))
    if money.repairs:
        said.append(f"Pay {money.repairs.house:,} for each house and {money.repairs.hotel:,} for each hotel.")
    if money.pardon:
        said.append("Keep this card until you use it to leave jail.")
    if money.rent_throw:
        said.append(f"The rent there is {money.rent_throw:,} times a new throw.")
    if money.rent_times > 1:
        said.append(f"The rent there is multiplied by {money.rent_times}.")
    return " ".join(said)


def _payment(amount: int, other: str) -> str:
    return f"Take {amount:,} from {other}." if amount > 0 else f"Pay {-amount:,} to {other}."


def _terms(economy: Economy) -> Iterator[str]:
    terms, rules = economy.terms, economy.game.rules
    go = square_name(rules, economy.go)
    yield f"Each player starts with {terms.cash:,}, and takes {terms.salary:,} on passing or reaching {go}."
    if terms.salaries_on_landing > 1:
        yield f"Resting there pays {terms.salaries_on_landing} salaries in all."
    unsold = "it goes to auction" if terms.auctions else "it stays with the bank"
    yield f"On a deed that no one owns, you may buy it, or else {unsold}. On a rival’s, pay the rent."
    yield (
        f"With a whole group, a bare street’s rent is multiplied by {terms.whole_group}, and you may build "
        f"on it evenly. The bank has {terms.houses} houses and {terms.hotels} hotels, and buys them back at "
        f"{terms.resale_percent}% of their cost."
    )
    yield f"A mortgaged deed earns no rent until it is repaid, with {terms.interest_percent}% interest."
    for square, tax in economy.taxes.items():
        yield f"{capital(square_name(rules, square))}: {_payment(-tax, 'the bank')}"
    if terms.pot and economy.pot is not None:
        where = square_name(rules, economy.pot)
        yield f"Taxes and fines fill a pot that starts at {terms.pot.seed:,}. Resting on {where} wins it."
    if terms.jail:
        yield from _jail(economy)
    yield "A player who cannot pay is bankrupt, and out. The last one left wins."


def _jail(economy: Economy) -> Iterator[str]:
    jail = economy.terms.jail
    assert jail
    rules = economy.game.rules
    hold = next(hold for hold in rules.holds if hold.id == jail.hold)
    yield f"“{hold.name}” is the jail, and play goes on from {square_name(rules, hold.at)}."
    yield f"To leave it before you throw, pay {jail.fine:,} or use a pardon."
    release, tries = hold.release, hold.tries
    if release == "always" and jail.release is not None:
        rules = economy.game.patched(settings={f"holds.{jail.hold}.release": jail.release}).rules
        release = next(hold.release for hold in rules.holds if hold.id == jail.hold)
        tries = jail.tries
    if not isinstance(release, str):
        last = f" If try {tries} fails, pay and leave." if tries else ""
        yield f"Or stay, and leave for nothing if {expression_words(rules, release.tree)}.{last}"
    if not jail.collects_rent:
        yield "A player in jail collects no rent."


def _deeds(group: Group) -> Iterator[str]:
    if group.kind == "street":
        yield f"A building costs {group.house:,}. Rents are: bare, with each house, and with a hotel."
    elif group.kind == "station":
        yield "Rents are for one of these held, two, and so on."
    else:
        yield "Rents are times the throw, for one of these held, two, and so on."
    for deed in group.deeds:
        rents = joined([f"{rent:,}" for rent in deed.rents])
        yield f"{deed.name} ({deed.square}): price {deed.price:,}; mortgage {deed.mortgage:,}; rents {rents}."
