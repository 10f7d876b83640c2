"""Mistakes in an economy, a strategy, a position, a trade or the options: where, why and what to do."""

import pytest
from helpers import refusal
from money.scripting import monopoly

import boardodds as bo

POSITION = """players:
  - {name: Ann, cash: 100, deeds: [1, 3, 5], houses: {brown: 1}}
  - {name: Bob, cash: 0, deeds: [39], pardons: [chest]}
  - {name: Cy, deeds: [37], mortgaged: [37]}
"""


def refused(cli, line):
    ran = cli(line)
    assert (ran.status, ran.out, ran.err.count("\n")) == (2, "", 1)
    return ran.err


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("reserv: {cash: 1}", "Did you mean `reserve`?"),
        ("reserve: 200", "Give a mapping"),
        ("reserve: {cash: -1}", "reserve.cash"),
        ("bid: {up_to: .nan}", "bid.up_to"),
        ("buy: {only: [ornage]}", "Did you mean `orange`?"),
        ("value: {groups: {purple: 2}}", "there is no group `purple`"),
        ("build: {up_to: hotels}", "or `hotel`"),
        ("jail: {stay: allways}", "Did you mean `always`?"),
        ("trade:", "there is no value"),
        ("format: 2", "needs a newer release"),
    ],
)
def test_a_mistake_in_a_strategy(cli, tmp_path, text, words):
    (tmp_path / "mine.yaml").write_text(f"name: mine\n{text}\n")
    error = refused(cli, "tournament monopoly --strategies shark,mine.yaml")
    assert "mine.yaml, line 2" in error
    assert words in error


@pytest.mark.parametrize(
    ("player", "words"),
    [
        ("{name: Ann}", "two players are named `Ann`"),
        ("{cash: -5}", "players.3.cash"),
        ("{place: 40}", "players.3.place"),
        ("{deeds: [Broadwalk]}", "Boardwalk"),
        ("{deeds: [39]}", "listed twice"),
        ("{deeds: [4]}", "has no deed"),
        ("{mortgaged: [5]}", "does not hold"),
        ("{deeds: [6, 8], houses: {6: 1}}", "need the whole of `light-blue`"),
        ("{deeds: [6, 8, 9], houses: {6: 2}}", "built unevenly"),
        ("{deeds: [6, 8, 9], houses: {6: 1}, mortgaged: [9]}", "both houses and a mortgage"),
        ("{deeds: [6, 8, 9], houses: {light-blue: 6}}", "0 to 4 houses"),
        ("{deeds: [12, 28], houses: {utility: 1}}", "nothing is built on a utility"),
        ("{tries: 1}", "only a player in a hold"),
        ("{place: jail, tries: 3}", "0 to 2"),
        ("{pardons: [chest]}", "no pardon left"),
        ("{pardons: [chanse]}", "Did you mean `chance`?"),
    ],
)
def test_a_mistake_in_a_position(cli, tmp_path, player, words):
    (tmp_path / "now.yaml").write_text(f"{POSITION}  - {player}\n")
    error = refused(cli, "tournament monopoly --position now.yaml")
    assert "now.yaml, line 5" in error
    assert words in error


@pytest.mark.parametrize(
    ("transfer", "words"),
    [
        ("{from: Anne, to: Bob, cash: 1}", "there is no player `Anne`"),
        ("{from: Ann, to: 1, cash: 1}", "trade with itself"),
        ("{from: Ann, to: Bob}", "nothing changes hands"),
        ("{from: Ann, to: Bob, cash: 101}", "`Ann` is 1 short"),
        ("{from: Cy, to: Bob, deeds: [37]}", "`Bob` is 18 short"),
        ("{from: Ann, to: Bob, deeds: [39]}", "does not hold"),
        ("{from: Ann, to: Bob, deeds: [1]}", "its group has buildings"),
        ("{from: Ann, to: Bob, pardons: [chest]}", "has no pardon"),
    ],
)
def test_a_mistake_in_a_trade(cli, tmp_path, transfer, words):
    (tmp_path / "now.yaml").write_text(POSITION)
    (tmp_path / "deal.yaml").write_text(f"transfers: [{transfer}]\n")
    error = refused(cli, "tournament monopoly --position now.yaml --trade deal.yaml")
    assert "deal.yaml, line 1" in error
    assert words in error


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("tournament chutes", "this game has no money"),
        ("tournament monopoly --strategies shrak,shark", "Did you mean `shark`?"),
        ("tournament monopoly --strategies shark,", "1 to 8 names"),
        ("tournament monopoly --players 1", "at least 2"),
        ("tournament monopoly --players 9", "limit of 8"),
        ("tournament monopoly --strategies shark,cautious --players 3", "do not share 3 seats"),
        ("tournament monopoly --games 0", "--games"),
        ("tournament monopoly --max-rounds 0", "--max-rounds"),
        ("tournament monopoly --trade now.yaml", "needs a position"),
        ("tournament monopoly --position now.yaml --players 2", "the position has 3"),
        ("tournament monopoly --position now.yaml --set economy.houses=1", "1 more houses"),
        ("tournament monopoly --position nowhere.yaml", "nowhere.yaml"),
        ("tournament monopoly --set economy.jail.release=6", "economy.jail.release"),
        ("play monopoly --strategies shark --from 5", "--position"),
        ("play monopoly --max-rounds 5", "--strategies"),
        ("strategies sharks", "Did you mean `shark`?"),
    ],
)
def test_a_mistake_in_the_options(cli, tmp_path, line, words):
    (tmp_path / "now.yaml").write_text(POSITION)
    assert words in refused(cli, line)


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("economy.deeds.1.group=brwn", "Did you mean `brown`?"),
        ("economy.deeds.1.rents=[2, 10]", "others have 6"),
        ("economy.deeds.5.rents=[2, 10]", "its group's"),
        ("economy.deeds.40={group: station, price: 1}", "economy.deeds.40"),
        ("economy.groups.station.rents=[25]", "4 deeds, but 1 rent."),
        ("economy.groups.station.house=50", "nothing is built on a station"),
        ("economy.groups.brown={}", "needs the cost of a house"),
        ("economy.cards.chance.lone={cash: 1}", "Did you mean `loan`?"),
        ("economy.jail.hold=gaol", "there is no hold"),
        ("meet=bump", "tokens share squares"),
    ],
)
def test_a_mistake_in_the_economy(setting, words):
    assert words in refusal(lambda: bo.income(monopoly(setting)))


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("economy.deeds.3.rents=[4, 20, 60, 18, 320, 450]", "falls from 60 to 18"),
        ("economy.deeds.39.price=4000", "far from the rest of `dark-blue`"),
        ("economy.groups.station.rents=[25, 50, 10, 200]", "falls as more of its deeds are held"),
        ("economy.taxes.30=10", "no roll rests on 30"),
        ("economy.cash=15", "buys no deed"),
    ],
)
def test_check_warns_of_a_likely_typo(setting, words):
    assert bo.check(monopoly()).warnings == ()
    assert any(words in warning for warning in bo.check(monopoly(setting)).warnings)


def test_a_jail_that_is_left_by_throwing_allows_its_own_tries(cli, tmp_path):
    (tmp_path / "now.yaml").write_text(f"{POSITION}  - {{place: jail, tries: 3}}\n")
    assert "0 to 2" in refused(cli, "income monopoly --with long-jail --position now.yaml")
