"""The shape of a game file's `economy` section. What needs the whole game is checked in `economy`."""

from __future__ import annotations

from typing import Annotated, Literal

from pydantic import Field

from boardodds import limits
from boardodds.game.shapes import Flag, Section, Square, Text, loosely

MOST_MONEY = limits.MONEY
Money = Annotated[int, Field(ge=0, le=MOST_MONEY)]
Price = Annotated[int, Field(ge=1, le=MOST_MONEY)]
Payment = Annotated[int, Field(ge=-MOST_MONEY, le=MOST_MONEY)]
Percent = Annotated[int, Field(ge=0, le=100)]
Times = Annotated[int, Field(ge=1, le=limits.MULTIPLE)]
Stock = Annotated[int, Field(ge=0, le=limits.BUILDINGS)]
Release = Annotated[bool | str, *loosely(bool, str, want="a condition, such as `doubles`")]


class Group(Section):
    """Deeds that earn more together."""

    kind: Literal["street", "station", "utility"] = "street"
    house: Price | None = Field(None, description="Streets: the cost of a house, or of a hotel.")
    rents: list[Money] | None = Field(
        None, description="Stations: the rent with one held, two, and so on. Utilities: times the throw."
    )


class Deed(Section):
    """A square that can be owned."""

    group: Text
    price: Price
    rents: list[Money] | None = Field(None, description="Streets: bare, with each house, with a hotel.")
    mortgage: Money | None = Field(None, description="What the bank lends, if not the usual share.")


class Repairs(Section):
    house: Money = 0
    hotel: Money = 0


class CardMoney(Section):
    """What a card does besides moving the token."""

    cash: Payment = Field(0, description="From the bank, or to it if negative.")
    each_player: Payment = Field(0, description="From each other player, or to each if negative.")
    repairs: Repairs | None = Field(None, description="A charge for each house and each hotel.")
    pardon: Flag = Field(False, description="The card is kept, and gets its holder out of jail.")
    rent_times: Times = Field(1, description="The rent where the card leads is multiplied by this.")
    rent_throw: Money = Field(0, description="The rent where the card leads is this times a new throw.")


class Jail(Section):
    """The hold that a player may pay to leave."""

    hold: Text = "jail"
    fine: Money = 50
    release: Release | None = Field(
        None, description="The throw that frees a player, where the hold's own `release` is `always`."
    )
    tries: Annotated[int, Field(ge=1, le=limits.JAIL_TRIES)] | None = Field(
        None, description="With `release`: this try pays the fine if it fails, and leaves."
    )
    collects_rent: Flag = Field(True, description="Whether a player in jail collects rent.")


class Pot(Section):
    """A pot that takes in taxes and fines."""

    square: Square = Field(description="Resting here wins the pot.")
    seed: Money = Field(0, description="What the bank puts in each new pot.")


class Economy(Section):
    """Deeds and money, for `income` and `tournament`."""

    cash: Money = Field(1500, description="What each player starts with.")
    go: Square = Field(0, description="The square that pays a salary.")
    salary: Money = 200
    salaries_on_landing: Times = Field(1, description="The salaries paid for resting exactly on `go`.")
    houses: Stock = Field(32, description="The bank's stock.")
    hotels: Stock = Field(12, description="The bank's stock.")
    whole_group: Times = Field(2, description="A bare street's rent is multiplied by this in a whole group.")
    mortgage_percent: Percent = Field(50, description="The share of a deed's price that the bank lends.")
    interest_percent: Percent = Field(10, description="The interest on a mortgage.")
    resale_percent: Percent = Field(50, description="The share of a building's cost that the bank repays.")
    auctions: Flag = Field(True, description="Whether a deed that is not bought goes to auction.")
    jail: Jail | None = None
    pot: Pot | None = None
    taxes: dict[str, Payment] = Field({}, description="{square: amount}")
    groups: dict[str, Group] = Field(description="{name: group}")
    deeds: dict[str, Deed] = Field(description="{square: deed}")
    cards: dict[str, dict[str, CardMoney]] = Field({}, description="{deck: {card: what it pays}}")
