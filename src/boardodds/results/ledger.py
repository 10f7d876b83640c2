"""One game with money, told roll by roll and payment by payment."""

from __future__ import annotations

from dataclasses import dataclass, field

from boardodds.results.base import keyed, to_plain
from boardodds.results.table import Table
from boardodds.results.transcript import Transcript


@dataclass(frozen=True, kw_only=True, slots=True)
class Entry:
    """Money, a deed or a card changing hands. A party is a seat's number, "bank", "pot" or None."""

    round: int  # 0 before the first throw
    seat: int | None  # whose turn it is
    step: int  # how many of the transcript's steps have begun
    event: str
    giver: int | str | None = keyed("from")
    taker: int | str | None = keyed("to")
    amount: int  # the money that moves
    square: int | None
    card: str | None  # as deck.card
    text: str
    cash: tuple[int, ...]  # every seat's, afterwards


@dataclass(frozen=True, kw_only=True)
class Standing:
    """A player when play stops."""

    name: str
    strategy: str
    cash: int
    worth: int  # cash, and deeds and buildings at cost, less mortgages
    deeds: int
    houses: int
    hotels: int
    out_round: int | None  # when it went bankrupt


@dataclass(frozen=True, kw_only=True)
class Ledger(Transcript):
    assumptions: tuple[str, ...] = field(repr=False)
    entries: tuple[Entry, ...] = field(repr=False)
    standings: tuple[Standing, ...]

    def lines(self) -> list[str]:
        """With each roll, the money that it moved."""
        return super().lines()

    def tables(self) -> dict[str, Table]:
        entries, standings = Table.of(to_plain(self.entries)), Table.of(to_plain(self.standings))
        return {"entries": entries, **super().tables(), "standings": standings}
