import pytest
from helpers import exactly, refusal
from money.scripting import BUILDER, IDLE, VILLAGE, monopoly

import boardodds as bo

STEPPING = bo.loads(VILLAGE, settings={"dice": [1]})


def advised(game, *players, strategies=BUILDER, **options):
    options = {"games": 20, "seed": 1, "max_rounds": 1} | options
    advice = bo.advise(game, position={"players": players}, strategies=strategies, **options)
    return advice, {option.option: option for option in advice.options}


def test_the_one_house_that_bankrupts_the_rival_leads():
    # The rival has 10, and steps on square 1. Its rent is 6, or 15 with a house.
    advice, options = advised(STEPPING, {"place": 2, "deeds": [1, 2, 4], "mortgaged": [4]}, {"cash": 10})
    assert {key: (option.cost, option.change) for key, option in options.items()} == {
        "build 1": (20, 1),
        "nothing": (0, 0),
        "build 2": (20, 0),
        "lift 4": (33, 0),
    }
    assert (advice.options[0].option, advice.too_close, options["nothing"].unfinished) == (
        "build 1",
        False,
        20,
    )
    assert "Best for Seat 1: “Build on" in advice._repr_html_()


def test_only_legal_steps_that_the_mover_can_afford_are_ranked():
    mover = {"cash": 25, "deeds": [1, 2, 7, 8], "houses": {1: 1}}
    advice, options = advised(STEPPING, mover, {})
    assert set(options) == {"nothing", "build 2"}
    assert any("for lack of cash" in said for said in advice.assumptions)


@pytest.mark.parametrize("stay", ["never", "always"])
def test_paying_or_staying_in_jail_overrules_the_strategy(stay):
    jail = {"hold": "jail", "fine": 10, "release": "roll == 2", "tries": 3}
    game = STEPPING.patched(
        settings={"holds": {"jail": {"at": 3, "release": "always"}}, "economy.jail": jail}
    )
    mover, rival = {"place": "jail", "cash": 15}, {"deeds": [4], "place": 4}
    _, options = advised(game, mover, rival, strategies=IDLE | {"jail": {"stay": stay}})
    # Whoever pays the fine cannot pay the rent on the next square.
    assert (options["pay"].unfinished, options["stay"].unfinished) == (0, 20)
    assert options["nothing"].unfinished == (20 if stay == "always" else 0)


def test_a_trade_is_weighed_first_against_no_such_deal():
    position = {"players": [{"deeds": [16, 18, 37]}, {"deeds": [19, 39]}]}
    trade = {"transfers": [{"from": 2, "to": 1, "deeds": [19]}, {"from": 1, "to": 2, "cash": 300}]}
    asked = {"position": position, "trade": trade, "games": 300, "seed": 1, "max_rounds": 100}
    result = bo.tournament(monopoly(), "balanced", **asked)
    odds, none = result.trade, result.trade.no_deal
    assert none.change == exactly([a - b for a, b in zip(odds.seats, none.seats, strict=True)])
    assert none.seats != result.seats
    shown = result._repr_html_()
    assert shown.index("against no such deal") < shown.index("would agree by themselves")
    assert bo.advise(monopoly(), strategies="balanced", **asked).trade == odds
    aloof = bo.tournament(monopoly(), "friedman", **asked).trade
    assert aloof.no_deal.change == aloof.change


def test_no_such_deal_is_the_game_of_players_who_skip_that_group():
    position = {"players": [{"deeds": [16, 18]}, {"deeds": [19]}]}
    dealer = {"trade": {"offer": "any", "accept": "any"}, "value": {"horizon": 100}}
    skipper = dealer | {"trade": dealer["trade"] | {"skip": ["orange"]}}
    asked = {"position": position, "games": 200, "seed": 1, "max_rounds": 100}
    result = bo.tournament(
        monopoly(), dealer, trade={"transfers": [{"from": 2, "to": 1, "deeds": [19]}]}, **asked
    )
    assert result.trade.no_deal.seats == bo.tournament(monopoly(), skipper, **asked).seats != result.seats


def test_options_of_a_game_without_money_are_refused():
    assert "without money" in refusal(advised, STEPPING, {}, {}, throws="1")


def test_net_cash_a_roll():
    # Each square is rested on once in 12 rolls, and a roll passes Go 2.5 times in 12.
    position = {"players": [{"deeds": [1, 2]}, {"deeds": [4, 7], "mortgaged": [7]}, {}]}
    flows = bo.income(bo.loads(VILLAGE), position=position).cash_flow
    assert [12 * flow.net for flow in flows] == exactly([25 + 2 * 14 - 10, 25 + 2 * 10 - 14, 25 - 24])
    potted = bo.loads(VILLAGE, settings={"economy.pot": {"square": 9, "seed": 7}})
    assert 12 * bo.income(potted, position=position).cash_flow[0].pot == exactly(25 + 7)
