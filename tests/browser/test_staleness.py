"""An answer is never passed off as that of other inputs, and a control does what it says."""

import re

from browser.test_keeping import TINY, mean_with
from design.samples import workbook
from playwright.sync_api import expect

import boardodds as bo

COINS = TINY + "counters: {coins: {}}\non_land: {5: {add: {coins: 1}}}\n"


def hold_back(app, route):
    """The next request to a route is left unanswered, in the list that this gives."""
    held = []
    app.page.route(f"**/api/{route}", lambda request: held.append(request), times=1)
    return held


def test_charts_and_pins_keep_to_their_game_seed_and_players(app):
    app.open("coins.yaml", COINS)
    app.shows(mean_with({2: 7}))
    app.choose("Also show", "counters")
    chart, save = app["#other-chart"], app["#other-chart"].get_by_role("button", name="SVG")
    expect(chart).to_contain_text("seed 1")
    held = hold_back(app, "chart")
    with app.page.expect_request("**/api/chart"):
        app["#seed"].fill("5")
    expect(save).to_be_disabled()
    expect(app["fieldset:has(> #other-chart)"]).to_have_css("opacity", "0.4")
    held[0].continue_()
    expect(chart).to_contain_text("seed 5")
    expect(save).to_be_enabled()
    assert app["#assumptions"].bounding_box()["y"] < chart.bounding_box()["y"]  # "These odds are exact"

    app.button("Pin to compare").click()
    app.choose("Players", "3")
    expect(app["[data-key=mean] .change"]).to_have_text(f"pinned: {mean_with({2: 7}):.3f} turns")
    app.choose("Also show", "drama")
    expect(chart).to_have_attribute("data-finding", re.compile("lead"))
    app.choose("Also show", "counters")
    expect(chart).not_to_have_attribute("data-finding", re.compile("lead"))
    hold_back(app, "chart")
    app.open("other.yaml", COINS.replace("2: 7", "2: 9"))
    app.shows(mean_with({2: 9}, players=3))
    expect(chart).to_be_empty()

    app.button("Unpin").click()
    app.open("pair.yaml", TINY + "seats: {usual: 2, max: 2}")
    app.shows(mean_with({2: 7}, players=2))
    expect(app["#players option"]).to_have_text(["1", "2"])


def test_a_search_is_kept_with_its_locks_and_cannot_be_used_once_they_change(app):
    app.open("tiny.yaml", TINY.replace("2: 7", "2: 7, 9: 3"))
    app.shows(mean_with({2: 7, 9: 3}))
    hold_back(app, "impact")
    app.tab("Improve")
    app["#impact-task"].get_by_role("button", name="Cancel").click()
    app.page.keyboard.press("Enter")  # Start again
    expect(app["#impact-table tbody tr"]).to_have_count(2)

    app["#tune-mean"].fill("5")
    app.page.get_by_text("Keep some where they are").click()
    ladder, chute = app.tick(re.compile(r"2\s→\s7")), app.tick(re.compile(r"9\s→\s3"))
    ladder.check()
    app.button("Find a board").click()
    expect(use := app.button("Use this board")).to_be_enabled()
    app.page.reload()
    expect(ladder).to_be_checked()
    expect(app["#tune-mean"]).to_have_value("5")
    chute.check()
    expect(use).to_be_disabled()
    expect(app["#improve .outdated:visible"]).to_contain_text("you have changed the locks")
    chute.uncheck()
    expect(use).to_be_enabled()

    app.open("twin.yaml", TINY)
    expect(chute).to_have_count(0)
    expect(ladder).not_to_be_checked()
    expect(use).to_have_count(0)


def test_lists_and_workbooks_are_opened_and_jumps_are_typed(app):
    book = workbook({"Old": [["from", "to"], [3, 9]], "New": [["from", "to"], [4, 8]]})
    app["#open-file"].set_input_files({"name": "two.xlsx", "mimeType": "application/zip", "buffer": book})
    expect(app["#import-error"]).to_contain_text("Choose one with “Sheet”")
    app.page.keyboard.type("New\n")
    expect(app["#title"]).to_have_text("two")
    app.open("list.txt", "2 -> 7\n")
    expect(app["#title"]).to_have_text("list")

    app.handle(2, "to").press("Enter")
    app.page.keyboard.type("4\n")
    expect(app.handle(2, "to")).to_have_attribute("aria-label", re.compile("from 2 to 4$"))
    app.add_jump(0, 5)
    expect(app["#jump-fields"]).to_be_hidden()
    expect(app.button("+ Chute or ladder")).to_be_focused()
    expect(app["#warnings"]).to_contain_text("start")
    assert bo.loads(app.text()).rules.jumps == {2: 4, 0: 5}


def test_on_a_phone_a_scroll_adds_no_jump_and_the_story_is_on_the_screen(phone):
    phone.button("+ Chute or ladder").tap()
    touch = phone.page.context.new_cdp_session(phone.page)
    for square in 3, 25:
        x, y = phone.middle(phone.square(square))
        for kind, points in ("Start", [y]), ("Move", [y + 30]), ("Move", [y + 5]), ("End", []):
            fingers = [{"x": x, "y": at} for at in points]
            touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    expect(phone["#hint"]).to_have_text("Pick the square where it starts.")
    for square in 3, 25:
        phone.page.touchscreen.tap(*phone.middle(phone.square(square)))
    expect(phone.own_games()).to_have_count(1)
    assert bo.loads(phone.text()).rules.jumps == {**bo.load("chutes").rules.jumps, 3: 25}

    phone["#tab-play"].tap()
    phone.button("Roll").tap()
    for part in "#board", "#play-next", "#play-now":
        expect(phone[part]).to_be_in_viewport(ratio=0.99)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
