"""Policies, the figures of games with choices, and playing a seat yourself."""

from playwright.sync_api import expect

import boardodds as bo
from boardodds.game.loading import shipped_text


def test_a_solo_game_has_best_play_and_a_goal(app):
    app.choose("Game", "lanes")
    app.shows(bo.solve("lanes").length.rounds.mean)
    app.choose("Seat 1", "random")
    app.shows(bo.solve("lanes", policy="random").length.rounds.mean)
    expect(app["#simulated"]).to_be_hidden()
    app.tab("Choices")
    expect(app["#skill-tables"]).to_contain_text("Skill against luck")
    expect(app["#skill-chart svg"].first).to_be_visible()

    coins = "size: 2\novershoot: win\ndice: d2\ncounters: {coins: {max: 9}}\non_land: {1: {add: {coins: 3}}}"
    app.open("coins.yaml", coins)
    app.tab("Charts")
    expect(app["#tab-skill"]).to_be_hidden()
    app["#goal-value"].fill("3")
    app["#goal-value"].press("Enter")
    expect(app["#goal-result [data-key^='ever']"]).to_have_attribute("data-value", "0.5")
    app["#goal-value"].fill("4")
    expect(app["#goal .outdated"]).to_contain_text("you have changed the goal")


def test_best_play_gives_way_where_it_cannot_be_had(app):
    app.choose("Game", "lanes")
    expect(app["#policies"]).to_be_visible()
    app.choose("Players", "3")
    expect(app["#no-best"]).to_contain_text("“Daredevil” plays in its place")
    app.shows(bo.solve("lanes", players=3, policy="daredevil").seats[0], "first")
    expect(app["#odds-tables"].get_by_role("table", name="Each seat’s chance")).to_contain_text("Seat 3 wins")
    app.choose("Seat 3", "random")
    expect(app["#no-best"]).to_be_hidden()
    app.choose("Players", "2")  # the third seat's policy leaves with it
    app.shows(bo.solve("lanes", players=2, policy="daredevil").seats[0], "first")


def test_a_seat_is_played_by_finger_and_keyboard_with_advice(phone):
    text = shipped_text("ur").replace("count: 7", "count: 2")
    game = bo.loads(text)
    assert game.rules.pieces.count == 2
    phone.open("ur.yaml", text)
    expect(phone["#tab-skill"]).to_be_visible()
    phone.tab("Play")
    phone.choose("Who chooses", "1")
    picks = []
    for by_finger in (True, False):
        told = bo.play(game, seed=1, humans=[1], picks=picks or None)
        expect(phone["#play-slider"]).to_have_attribute("max", str(len(told.steps)))
        phone["#play-slider"].fill(str(len(told.steps)))
        options = phone["#play-options button"]
        expect(options).to_have_text([f"Move {o.option} → {o.to}" for o in told.waiting.options])
        expect(phone[".token"]).to_have_count(4)
        if by_finger:
            phone.button("Advise me").tap()
            expect(phone["#play-advice"]).to_contain_text("Chance of winning")
            expect(phone["#play-options .advised"].first).to_be_visible()
            options.last.tap()
        else:
            expect(phone["#play-advice"]).to_be_empty()
            options.last.press("Enter")
        picks.append(told.waiting.options[-1].option)
    phone.button("Take back my last choice").tap()
    expect(phone["#play-slider"]).to_have_attribute("max", str(len(told.steps)))
    expect(options).to_have_text([f"Move {o.option} → {o.to}" for o in told.waiting.options])
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
