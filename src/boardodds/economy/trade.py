"""A trade proposed in a position: its file, and the position once it is made."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import Field

from boardodds.economy.position import Position, deck_of, deed_of
from boardodds.economy.sheets import FORMAT, Sheet, Source
from boardodds.errors import GameError, KeyPath, quote
from boardodds.game.economy import Economy, blaming
from boardodds.game.economy_schema import Money
from boardodds.game.shapes import Section, Square, Text, loosely

Who = Annotated[int | str, *loosely(int, str, want="a player's name, or a seat's number from 1")]


class _Transfer(Section):
    giver: Who = Field(alias="from")
    taker: Who = Field(alias="to")
    cash: Money = 0
    deeds: list[Square] = Field([])
    pardons: list[Text] = Field([])


class _TradeSheet(Section):
    format: Annotated[int, Field(ge=1)] = FORMAT
    about: Text | None = None
    transfers: list[_Transfer]


@dataclass(frozen=True)
class Traded:
    position: Position  # once the trade is made
    transfers: tuple[str, ...]  # in words


def after_trade(economy: Economy, position: Position, source: Source) -> tuple[Traded, Sheet]:
    """The position once every transfer is made, and the interest on mortgaged deeds is paid."""
    sheet = Sheet.read(source, "trade")
    written = _written_trade(sheet)
    with sheet.locating():
        if not any(t.cash or t.deeds or t.pardons for t in written.transfers):
            raise GameError(
                "nothing changes hands", "List `deeds`, `cash` or `pardons`.", path=("transfers",)
            )
        for n, transfer in enumerate(written.transfers):
            position = _transferred(economy, position, transfer, ("transfers", n))
        for player in position.players:
            if player.cash < 0:
                cause = f"{quote(player.name)} is {-player.cash:,} short, counting any interest on mortgages"
                raise GameError(cause, "Lower the cash that this player gives.", path=("transfers",))
    return Traded(position, tuple(_in_words(economy, position, t) for t in written.transfers)), sheet


def proposed(economy: Economy, position: Position, source: Source) -> list[dict[str, Any]]:
    """A trade's transfers, by seats (from 1) and squares, whether or not they can be made."""
    return [
        {
            "from": position.seat(transfer.giver) + 1,
            "to": position.seat(transfer.taker) + 1,
            "cash": transfer.cash,
            "deeds": [deed_of(economy, value, ()).square for value in transfer.deeds],
            "pardons": transfer.pardons,
        }
        for transfer in _written_trade(Sheet.read(source, "trade")).transfers
    ]


def _written_trade(sheet: Sheet) -> _TradeSheet:
    return sheet.checked(_TradeSheet, "trade", "transfers: [{from: 1, to: 2, deeds: [39]}]")


def _in_words(economy: Economy, position: Position, transfer: _Transfer) -> str:
    giver, taker = (position.players[position.seat(who)].name for who in (transfer.giver, transfer.taker))
    things = [deed_of(economy, value, ()).name for value in transfer.deeds]
    things += [f"a pardon from {deck}" for deck in transfer.pardons]
    if transfer.cash > 0:
        things.append(f"{transfer.cash:,} in cash")
    return f"{giver} gives {', '.join(things) or 'nothing'} to {taker}"


def _transferred(economy: Economy, position: Position, transfer: _Transfer, path: KeyPath) -> Position:
    with blaming((*path, "from")):
        giver = position.seat(transfer.giver)
    with blaming((*path, "to")):
        if (taker := position.seat(transfer.taker)) == giver:
            raise GameError("a player cannot trade with itself", "Name another.")
    players, owners, interest = list(position.players), dict(position.owners), 0
    name = quote(players[giver].name)
    for n, value in enumerate(transfer.deeds):
        deed = deed_of(economy, value, here := (*path, "deeds", n))
        if owners.get(deed.number) != giver:
            raise GameError(f"{name} does not hold {quote(deed.name)}", "Check the position.", path=here)
        if any(position.levels.get(other.number) for other in economy.groups[deed.group].deeds):
            cause = f"{quote(deed.name)} cannot be traded while its group has buildings"
            raise GameError(cause, "Sell them in the position first.", path=here)
        owners[deed.number] = taker
        if deed.number in position.mortgaged:
            interest += deed.interest
    kept, given = list(players[giver].pardons), list(players[taker].pardons)
    for n, deck_name in enumerate(transfer.pardons):
        deck = deck_of(economy, deck_name, here := (*path, "pardons", n))
        if (card := next((card for card in kept if card[0] == deck), None)) is None:
            raise GameError(f"{name} has no pardon from {quote(deck_name)}", "Check the position.", path=here)
        kept.remove(card)
        given.append(card)
    for seat, change, cards in ((giver, -transfer.cash, kept), (taker, transfer.cash - interest, given)):
        players[seat] = replace(players[seat], cash=players[seat].cash + change, pardons=tuple(cards))
    paid = position.interest_paid | {n for n in position.mortgaged if owners[n] != position.owners[n]}
    return replace(position, players=tuple(players), owners=owners, interest_paid=paid)
