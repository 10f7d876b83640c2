"""The routes for games with choices, and for a position at the table."""

import pytest
from studio.serving import MONOPOLY, figures

import boardodds as bo
from boardodds.game.loading import shipped_text

LANES, PARTY = shipped_text("lanes"), shipped_text("party")


def test_odds_are_simulated_only_where_they_cannot_be_solved(studio):
    assert studio.ask("odds", text=LANES)["method"] == "These odds are exact."
    reply = studio.ask("odds", text=PARTY, players=4, seed=7)
    assert "simulated: 10,000 games with seed 7" in reply["method"]
    assert reply["kind"] == "scores"  # every game has ten rounds
    assert figures(reply)["first"] == bo.simulate("party", games=10_000, seed=7).seats[0]


def test_the_goal_of_a_counter_with_no_bound_is_simulated(studio):
    text = "size: 2\novershoot: win\ndice: d2\ncounters: {coins: {}}\non_land: {1: {add: {coins: 3}}}"
    tiles, method = studio.ask("goal", text=text, counter="coins", value=3)["blocks"]
    assert figures(tiles)["ever coins at 3 or more"] == pytest.approx(0.5, abs=0.02)
    assert "simulated: 10,000 games with seed 1" in method["text"]


def test_advice_is_on_the_choice_at_which_play_waits(studio):
    game = {"text": LANES, "humans": [1], "seed": 3, "number": 2}
    waiting = studio.ask("play", **game)["waiting"]
    ranking = studio.ask("advice", **game)["blocks"][1]
    assert sorted(row[0].split()[0] for row in ranking["rows"]) == sorted(
        offer["option"] for offer in waiting["options"]
    )
    assert ranking["title"].endswith(waiting["choice"])


@pytest.mark.parametrize("route", ["odds", "advice", "play"])
def test_a_policy_is_never_a_path(studio, folder, route):
    (folder / "mine.yaml").write_text("{}")
    assert "there is no policy" in studio.refusal(route, text=LANES, policy="mine.yaml")["cause"]
    (folder / "mine.yaml").unlink()


def test_a_position_is_never_a_path_and_a_faulty_trade_is_still_read(studio, folder):
    position = "players: [{deeds: [Boardwalk]}, {cash: 5}]"
    (folder / "table.yaml").write_text(position)
    for route in ("position", "income"):
        assert (
            studio.refusal(route, text=MONOPOLY, position="table.yaml")["cause"] == "this is not a position"
        )
    (folder / "table.yaml").unlink()
    table = studio.ask(
        "position", text=MONOPOLY, position=position, trade="transfers: [{from: 2, to: 1, cash: 9}]"
    )
    assert table["held"] == {"39": {"seat": 1, "level": 0, "mortgaged": False}}
    assert table["transfers"] == [{"from": 2, "to": 1, "cash": 9, "deeds": [], "pardons": []}]
    assert "is 4 short" in table["trade_fault"]
