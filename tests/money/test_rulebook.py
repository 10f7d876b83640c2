"""One scripted game for each rule. The amounts are worked by hand from the shipped board."""

import pytest
from money.scripting import BUILDER, IDLE, SPENDER, cash, entries, monopoly, script, stacked

import boardodds as bo


def bidder(share, **more):
    """It declines every deed, and then bids up to a share of the price."""
    return {"buy": {"only": []}, "bid": {"up_to": share}, "value": {"horizon": 0}} | more


# Buying and auctions.


def test_a_deed_is_bought_at_its_price():
    told = script("1+2", strategies=SPENDER)
    assert (entries(told), cash(told)) == (["buy 1>bank 60 @3"], [1440, 1500])


def test_a_declined_deed_goes_to_the_highest_bidder_for_one_more_than_the_next():
    told = script("2+3", {}, {}, {}, strategies=[bidder(0.5), bidder(0.9), bidder(0.25)])
    assert entries(told) == ["decline 1> @5", "auction 2>bank 101 @5"]


def test_the_player_who_declined_may_bid_and_wins_a_tie():
    assert entries(script("2+3", strategies=bidder(0.5)), "auction") == ["auction 1>bank 100 @5"]


def test_no_one_bids_more_than_it_has():
    told = script("2+3", {"cash": 30}, {"cash": 45}, strategies=bidder(2))
    assert entries(told, "auction") == ["auction 2>bank 31 @5"]


def test_a_deed_with_no_bid_stays_with_the_bank():
    assert entries(script("2+3")) == ["decline 1> @5", "unsold > @5"]


# Rent.


@pytest.mark.parametrize(
    ("owner", "rent"),
    [
        ({"deeds": [3]}, 4),
        ({"deeds": [1, 3]}, 8),
        ({"deeds": [1, 3], "mortgaged": [1]}, 8),
        ({"deeds": [1, 3], "houses": {1: 1}}, 8),
        ({"deeds": [1, 3], "houses": {3: 1}}, 20),
        ({"deeds": [1, 3], "houses": {"brown": 4}}, 320),
        ({"deeds": [1, 3], "houses": {"brown": "hotel"}}, 450),
        ({"deeds": [3], "place": "jail"}, 4),
        ({"deeds": [3], "mortgaged": [3]}, 0),
    ],
)
def test_a_streets_rent(owner, rent):
    assert cash(script("1+2", {}, owner)) == [1500 - rent, 1500 + rent]


@pytest.mark.parametrize(("held", "rent"), [(1, 25), (2, 50), (3, 100), (4, 200)])
def test_a_stations_rent_goes_by_the_number_held(held, rent):
    assert entries(script("2+3", {}, {"deeds": [5, 15, 25, 35][:held]})) == [f"rent 1>2 {rent} @5"]


@pytest.mark.parametrize(("deeds", "rent"), [([12], 28), ([12, 28], 70)])
def test_a_utilitys_rent_goes_by_the_throw(deeds, rent):
    assert entries(script("3+4", {"place": 5}, {"deeds": deeds})) == [f"rent 1>2 {rent} @12"]


def test_an_owner_pays_no_rent():
    assert entries(script("1+2", {"deeds": [3]})) == []


# Salary and taxes.


def test_the_salary_comes_before_the_square_is_paid_for():
    told = script("2+4", {"place": 38, "cash": 0})
    assert entries(told) == ["salary bank>1 200", "tax 1>bank 200 @4"]


def test_landing_on_go_pays_one_salary_and_leaving_it_none():
    assert entries(script("4+6,4+6,4+6", {"place": 30})) == ["salary bank>1 200"]


def test_going_to_jail_pays_no_salary():
    told = script("4+6", {"place": 20})
    assert (entries(told), told.steps[0].end) == ([], "jail")


# Cards.


@pytest.mark.parametrize(
    ("card", "change"),
    [
        *[("bank-error", 200), ("doctor", -50), ("stock", 50), ("holiday", 100), ("refund", 20)],
        *[("insurance", 100), ("hospital", -100), ("school", -50), ("consultancy", 25), ("prize", 10)],
        *[("inheritance", 100), ("go", 200), ("jail", 0), ("repairs", -(4 * 40 + 115))],
    ],
)
def test_each_chest_card(card, change):
    mover = {"place": 10, "deeds": [1, 3], "houses": {1: 4, 3: "hotel"}}
    assert cash(script("3+4", mover, game=stacked("chest", card))) == [1500 + change, 1500]


@pytest.mark.parametrize(
    ("card", "place", "change"),
    [
        *[("dividend", "36", 50), ("fine", "36", -15), ("loan", "36", 150), ("jail", "jail", 0)],
        *[("go", "0", 200), ("to-5", "5", 200), ("to-11", "11", 200), ("to-24", "24", 200)],
        *[("to-39", "39", 0), ("repairs", "36", -(4 * 25 + 100))],
    ],
)
def test_each_chance_card(card, place, change):
    mover = {"place": 31, "deeds": [1, 3], "houses": {1: 4, 3: "hotel"}}
    told = script("2+3", mover, game=stacked("chance", card))
    assert (told.steps[0].end, cash(told)) == (place, [1500 + change, 1500])


def test_cards_that_pay_or_charge_each_player():
    assert cash(script("3+4", {}, {}, {}, game=stacked("chance", "pay-all"))) == [1400, 1550, 1550]
    assert cash(script("3+4", {"place": 10}, {}, {}, game=stacked("chest", "birthday"))) == [1520, 1490, 1490]


def test_three_back_pays_for_the_square_behind():
    assert entries(script("3+4", game=stacked("chance", "back-three"))) == ["tax 1>bank 200 @4"]


def test_the_station_card_doubles_the_rent_but_not_the_price():
    game = stacked("chance", "station")
    assert entries(script("3+4", {}, {"deeds": [5, 15]}, game=game)) == ["rent 1>2 100 @15"]
    assert entries(script("3+4", game=game, strategies=SPENDER)) == ["buy 1>bank 200 @15"]


def test_the_utility_card_charges_ten_times_a_new_throw():
    told = script("3+4,5+6", {}, {"deeds": [12]}, game=stacked("chance", "utility"))
    assert (entries(told), told.rolls) == (["rent 1>2 110 @12"], 1)
    assert "a new throw of 11" in told.entries[0].text


@pytest.mark.parametrize("mode", ["cycle", "reshuffle", "replace"])
def test_a_kept_card_leaves_its_deck(mode):
    game = stacked("chance", "pardon", "fine").patched(settings={"decks.chance.mode": mode})
    drawn = [entry.card for entry in script(",".join(["3+4"] * 8), *[{}] * 8, game=game).entries]
    assert sorted(drawn) == ["chance.fine"] * 7 + ["chance.pardon"]


def test_a_used_pardon_goes_underneath_its_deck():
    jailed, game = {"place": "jail", "pardons": ["chance"]}, stacked("chance", "pardon", "fine")
    told = script("3+4,3+4,4+6,3+4,3+4", {}, {}, jailed, {}, {}, game=game)
    assert entries(told) == [
        *["card 1>bank 15", "card 2>bank 15"],
        "use card 3>",
        "card 4>bank 15",
        "keep card >5",
    ]


# Jail.

STAYS = IDLE | {"jail": {"stay": "always"}}


def test_a_player_who_pays_the_fine_has_an_ordinary_turn():
    told = script("5+5,1+2", {"place": "jail", "deeds": [23]})
    assert (entries(told), [(s.seat, s.end) for s in told.steps]) == (
        ["fine 1>bank 50"],
        [(1, "20"), (1, "23")],
    )


def test_a_pardon_is_used_before_cash():
    assert entries(script("4+6", {"place": "jail", "pardons": ["chest"]})) == ["use card 1>"]


def test_doubles_free_a_player_for_nothing_and_earn_no_roll():
    told = script("5+5,4+6", {"place": "jail"}, strategies=STAYS)
    assert (entries(told), [(s.seat, s.end) for s in told.steps]) == ([], [(1, "20"), (2, "10")])


def test_the_third_failed_try_pays_and_moves():
    told = script("4+6,4+6,4+6,4+6,4+6", {"place": "jail"}, strategies=STAYS)
    assert [step.end for step in told.steps if step.seat == 1] == ["jail", "jail", "20"]
    assert [(entry.event, entry.round, entry.amount) for entry in told.entries] == [("fine", 3, 50)]


def test_doubles_on_the_third_try_pay_nothing():
    assert entries(script("5+5", {"place": "jail", "tries": 2}, strategies=STAYS)) == []


def test_a_player_without_the_fine_has_to_throw():
    assert script("4+6", {"place": "jail", "cash": 49}).steps[0].end == "jail"


def test_a_player_may_pay_before_the_third_try():
    told = script("5+5,1+2", {"place": "jail", "tries": 2, "deeds": [23]})
    assert entries(told) == entries(script("5+5,1+2", {"place": "jail", "deeds": [23]}))
    assert [(step.seat, step.end) for step in told.steps] == [(1, "20"), (1, "23")]  # doubles roll again


def test_three_doubles_lead_to_jail_and_the_third_square_is_not_paid():
    told = script("5+5,5+5,3+3", {}, {"deeds": [26]})
    assert (entries(told), told.steps[-1].end) == ([], "jail")


# Building.


def test_building_is_even_and_a_hotel_follows_four_houses():
    told = script("4+6", {"deeds": [1, 3]}, strategies=BUILDER)
    assert entries(told) == ["build 1>bank 50 @3", "build 1>bank 50 @1"] * 5
    assert (told.standings[0].houses, told.standings[0].hotels) == (0, 2)


@pytest.mark.parametrize("deeds", [[6, 8], [5, 15, 25, 35], [12, 28]])
def test_nothing_is_built_on_part_of_a_group_a_station_or_a_utility(deeds):
    assert entries(script("4+6", {"deeds": deeds}, strategies=BUILDER)) == []


def test_a_groups_mortgages_are_lifted_before_it_is_built_on():
    owner = {"deeds": [37, 39], "mortgaged": [39]}
    assert entries(script("4+6", owner | {"cash": 219}, strategies=BUILDER)) == []
    told = script("4+6", owner | {"cash": 420}, strategies=BUILDER)
    assert entries(told) == ["lift 1>bank 220 @39", "build 1>bank 200 @39"]


def test_the_bank_runs_out_of_houses():
    hoarder = {
        "deeds": [6, 8, 9, 11, 13, 14, 16, 18, 19],
        "houses": {"light-blue": 4, "pink": 4, "orange": 2},
    }
    told = script("4+6", {"deeds": [1, 3]}, hoarder, strategies=[BUILDER, IDLE])
    assert [standing.houses for standing in told.standings] == [2, 30]


def test_the_bank_runs_out_of_hotels():
    groups = ["light-blue", "pink", "orange", "dark-blue"]
    hoarder = {"deeds": [6, 8, 9, 11, 13, 14, 16, 18, 19, 37, 39], "houses": dict.fromkeys(groups, "hotel")}
    told = script("4+6", {"deeds": [1, 3]}, hoarder, strategies=[BUILDER, IDLE])
    assert [(standing.houses, standing.hotels) for standing in told.standings] == [(4, 1), (0, 11)]


# Debts.


def test_a_debtor_mortgages_loose_deeds_before_a_whole_group():
    told = script("1+3", {"cash": 80, "deeds": [1, 3, 5]})
    assert entries(told) == ["mortgage bank>1 100 @5", "mortgage bank>1 30 @1", "tax 1>bank 200 @4"]


def test_buildings_are_sold_evenly_at_half_price_before_their_streets_are_mortgaged():
    told = script("1+3", {"cash": 100, "deeds": [1, 3], "houses": {1: 1, 3: 2}})
    sales = ["sell bank>1 25 @3", "sell bank>1 25 @1", "sell bank>1 25 @3"]
    assert entries(told) == [*sales, "mortgage bank>1 30 @1", "tax 1>bank 200 @4"]


@pytest.mark.parametrize(("stock", "left", "raised"), [(4, (4, 1), 25), (3, (3, 0), 175), (0, (0, 0), 250)])
def test_a_hotel_breaks_into_no_more_houses_than_the_bank_has(stock, left, raised):
    owner = {"cash": 175, "deeds": [1, 3], "houses": {"brown": "hotel"}}
    debtor = script("1+3", owner, game=monopoly(f"economy.houses={stock}")).standings[0]
    assert ((debtor.houses, debtor.hotels), debtor.cash) == (left, 175 + raised - 200)


def test_lifting_a_mortgage_costs_a_tenth_more_rounded_up():
    told = script("4+6", {"deeds": [12], "mortgaged": [12]}, strategies=SPENDER)
    assert entries(told) == ["lift 1>bank 83 @12"]


# Bankruptcy.

LANDLORD = {"deeds": [37, 39], "houses": {"dark-blue": "hotel"}}


def test_a_player_who_can_just_raise_the_debt_plays_on():
    assert script("1+3", {"cash": 100, "deeds": [5]}).winner is None
    assert script("1+3", {"cash": 99, "deeds": [5]}).winner == 2


def test_a_bankrupts_creditor_takes_everything_and_pays_the_interest():
    debtor = {
        "place": 34,
        "cash": 7,
        "deeds": [1, 3, 5],
        "houses": {3: 1},
        "mortgaged": [5],
        "pardons": ["chest"],
    }
    assert entries(script("2+3", debtor, LANDLORD, {})) == [
        "bankrupt 1>2",
        "sell bank>1 25 @3",
        "estate 1>2 32",
        "pass card 1>2",
        *["deed 1>2 @1", "deed 1>2 @3", "deed 1>2 @5"],
        "interest 2>bank 10",
    ]


def test_an_heir_who_lifts_a_mortgage_at_once_pays_its_interest_once():
    debtor = {"place": 34, "cash": 0, "deeds": [5], "mortgaged": [5]}
    told = script("2+3", debtor, LANDLORD, {}, strategies=[IDLE, SPENDER, IDLE])
    assert entries(told, "interest", "lift") == ["interest 2>bank 10", "lift 2>bank 100 @5"]


def test_the_bank_auctions_a_bankrupts_deeds_free_of_mortgages():
    debtor = {"cash": 5, "deeds": [5], "mortgaged": [5], "pardons": ["chance"]}
    told = script("1+3,4+6,2+3", debtor, {}, {}, strategies=[IDLE, bidder(0.5), IDLE])
    estate = ["bankrupt 1>bank", "estate 1>bank 5", "pass card 1>bank", "deed 1>bank @5"]
    assert entries(told) == [*estate, "auction 2>bank 1 @5", "rent 3>2 25 @5"]


def test_a_bankruptcy_on_a_double_ends_the_turn():
    told = script("2+2,4+6,4+6,4+6", {"cash": 0}, {}, {})
    assert ([step.seat for step in told.steps], told.standings[0].out_round) == ([1, 2, 3, 2], 1)
    assert "again" not in told.steps[0].text


def test_a_bankruptcy_on_a_double_can_end_the_game():
    told = script("2+2,4+6", {"cash": 0})
    assert (told.outcome, told.winner, told.rolls) == ("finished", 2, 1)


def test_a_card_can_ruin_every_rival_at_once():
    told = script("3+4", {"place": 10}, {"cash": 9}, {"cash": 3}, game=stacked("chest", "birthday"))
    assert (told.winner, cash(told)) == (1, [1512, 0, 0])


def test_the_fine_can_ruin_a_player_before_it_moves():
    told = script("4+5", {"place": "jail", "tries": 2, "cash": 49}, {"deeds": [19]})
    assert (told.winner, entries(told)) == (2, ["bankrupt 1>bank", "estate 1>bank 49"])


def test_the_interest_on_an_estate_can_ruin_its_heir_but_not_the_last_player():
    game = monopoly("economy.interest_percent=100")
    debtor, heir = {"cash": 0, "deeds": [39], "mortgaged": [39]}, {"cash": 0, "deeds": [3]}
    assert script("1+2", debtor, heir, {}, game=game).winner == 3
    assert script("1+2", debtor, heir, game=game).winner == 2


# House rules.


def test_no_auctions():
    assert entries(script("2+3", game=monopoly("no-auctions"), strategies=bidder(1))) == ["decline 1> @5"]


def test_the_free_parking_pot_takes_in_taxes_and_fines():
    told = script("1+3,4+6", {}, {"place": "jail"}, game=monopoly("free-parking"))
    assert entries(told) == ["tax 1>pot 200 @4", "fine 2>pot 50", "pot pot>2 250"]


def test_the_bank_can_seed_each_pot():
    told = script("4+6", {"place": 10}, game=monopoly("free-parking", "economy.pot.seed=500"), pot=70)
    assert entries(told) == ["pot pot>1 70", "new pot bank>pot 500"]


def test_a_double_salary_is_for_landing_on_go_and_not_for_passing_it():
    told = script("4+6,5+6", {"place": 30}, {"place": 39}, game=monopoly("double-salary"))
    assert entries(told) == ["salary bank>1 400", "salary bank>2 200"]


def test_no_rent_in_jail():
    game = monopoly("no-rent-in-jail")
    assert entries(script("1+2", {}, {"deeds": [3], "place": "jail"}, game=game)) == []
    assert entries(script("1+2", {}, {"deeds": [3], "place": 10}, game=game)) == ["rent 1>2 4 @3"]


def test_starting_cash():
    assert cash(bo.play(monopoly("economy.cash=700"), strategies=IDLE, players=3, throws="4+6")) == [700] * 3
