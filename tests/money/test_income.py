"""Exact income, against cases worked by hand."""

import pytest
from helpers import exactly
from money.scripting import VILLAGE, monopoly

import boardodds as bo


def test_on_a_plain_loop_each_square_has_an_equal_share_of_the_rolls():
    earned = bo.income(bo.loads(VILLAGE), opponents=3)
    lane, ferry = earned.properties["2"], earned.properties["4"]
    assert lane.income == exactly([rent / 12 for rent in (4, 8, 20, 50, 110)])
    assert lane.payback[2:] == exactly([20 * 12 / gain for gain in (20 - 8, 30, 60)])
    assert lane.payback_rounds == exactly([rolls / 3 for rolls in lane.payback])
    assert ferry.income == exactly([10 / 12, 30 / 12])
    assert earned.groups["green"].invested[-1] == 170 + 6 * 40


def test_the_chance_cards_special_rents_are_counted():
    plain = monopoly("economy.cards.chance.station=null")
    cards = bo.solve(plain).board.cards
    sent = sum(card.draws for card in cards if (card.card, card.square) == ("station", 7))
    extra = bo.income(monopoly()).properties["15"].income[0] - bo.income(plain).properties["15"].income[0]
    assert extra == pytest.approx(25 * sent) != 0


def test_a_position_ranks_only_what_its_player_may_buy():
    players = [{"deeds": [1, 2, 4], "houses": {2: 1}, "mortgaged": [4], "cash": 25}, {"deeds": [7, 8]}]
    ranking = bo.income(bo.loads(VILLAGE), position={"players": players}).ranking
    assert [(buy.square, buy.step, buy.cost, buy.affordable) for buy in ranking] == [
        (10, "deed", 60, False),
        (1, "1 house", 20, True),
        (4, "lift mortgage", 33, False),
    ]


COLLINS = {  # Truman Collins's income from an opponent's roll: alone, whole group, 1 to 4 houses, hotel
    "1": [0.0426, 0.0853, 0.2131, 0.6394, 1.9182, 3.4102, 5.3284],
    "19": [0.4936, 0.9873, 2.4681, 6.7874, 18.511, 24.6814, 30.8517],
    "24": [0.6372, 1.2743, 3.1858, 9.5573, 23.8932, 29.4683, 35.0434],
    "39": [1.313, 2.626, 5.2519, 15.7558, 36.7635, 44.6414, 52.5193],
}


def test_collins_income_and_payback():
    earned = bo.income("monopoly").properties
    for square, incomes in COLLINS.items():
        assert earned[square].income == pytest.approx(incomes, abs=0.001)
    assert earned["25"].income[::3] == pytest.approx([0.8538, 6.8304], abs=0.001)
    assert earned["19"].payback[:5:2] == pytest.approx([405.2, 67.5, 8.53], abs=0.05)


@pytest.mark.parametrize(("variants", "how"), [((), "at once"), (("long-jail",), "by throwing")])
def test_the_assumptions_say_how_opponents_leave_jail(variants, how):
    assert f"opponents leave jail {how}" in bo.income(bo.load("monopoly", variants)).assumptions
