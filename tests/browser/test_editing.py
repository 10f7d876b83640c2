"""Changing a game in a real browser, and seeing the right odds."""

import re

import pytest
from browser.driving import mean_of
from playwright.sync_api import expect
from studio.serving import CHUTES

import boardodds as bo


def test_dragging_either_end_gives_the_right_new_mean_and_undoes_in_one_step(app):
    expect(app["[data-key=mean] strong"]).to_have_text("39.23")
    app.drag(28, "to", 55, steps=6)
    app.shows(mean := mean_of(j28=55))
    expect(app["[data-key=mean] strong"]).to_have_text(f"{mean:.2f}")
    expect(app["#lead-chart"]).to_have_attribute("data-finding", re.compile(f"lasts {mean:.2f} turns"))
    assert app.text() == CHUTES.replace("28: 84", "28: 55")
    app.drag(87, "from", 88)
    app.shows(mean_of(j28=55, j87=None, j88=24))
    app.button("Undo").click()
    app.shows(mean)
    app.page.keyboard.press("Control+z")
    app.shows(mean_of())
    expect(app.button("Undo")).to_be_disabled()
    app.button("Redo").click()
    app.shows(mean)


def test_figures_follow_during_a_drag_and_escape_takes_it_back(app):
    app.hold(4, "to", 77)
    app.shows(mean_of(j4=77))
    app.page.keyboard.press("Escape")
    app.page.mouse.up()
    app.shows(mean_of())
    app.drag(4, "from", 9)  # taken
    app.drag(4, "from", 100)
    assert app.text() == CHUTES


def test_adding_and_deleting(app):
    app.button("+ Chute or ladder").click()
    for square in 79, 81:
        app.page.mouse.click(*app.middle(app.square(square)))
    app.shows(mean_of(j79=81))
    app.handle(87, "from").click()
    app.button("Delete").click()
    app.shows(mean_of(j79=81, j87=None))
    app.button("+ Chute or ladder").click()
    app["#jump-from"].fill("4")
    app["#jump-to"].fill("50")
    app.button("Add").click()
    expect(app["#toast"]).to_contain_text("A ladder already starts on 4.")


def test_the_keyboard_alone_moves_and_deletes_a_ladder_and_changes_tabs(app):
    keyboard = app.page.keyboard
    for _ in range(8):  # past the top bar, the pin, the squares and the start of the ladder on 1
        keyboard.press("Tab")
    expect(app.handle(1, "to")).to_be_focused()
    keyboard.press("ArrowUp")
    keyboard.press("ArrowLeft")
    app.shows(mean_of(j1=42))
    keyboard.press("Delete")
    app.shows(mean_of(j1=None))
    app["#tab-charts"].focus()
    keyboard.press("End")
    expect(app["#text"]).to_be_visible()


def test_the_controls_change_the_rules_and_the_file(app):
    app.choose("Players", "3")
    app.choose("A roll past the last square", "bounce")
    app.choose("Dice", "d8")
    app.tick("Licari").check()
    app.shows(mean_of("licari", players=3, overshoot="bounce", dice="d8"))
    assert "overshoot: bounce\ndice: d8\n" in app.text()
    app.choose("Dice", "other")
    app["#own-dice"].fill("[1, 1, 5]")
    app["#own-dice"].press("Enter")
    app.shows(mean := mean_of("licari", players=3, overshoot="bounce", dice=[1, 1, 5]))
    name, data = app.download("game")
    assert name == "chutes.yaml"
    assert bo.solve(bo.loads(data.decode()), players=3).length.rounds.mean == pytest.approx(mean)
    app.tick("Permissive").check()
    app.tick("Strict").check()
    expect(app.tick("Permissive")).not_to_be_checked()
    expect(app["#overshoot"]).to_have_value("stay")


def test_a_house_rule_enters_the_board_only_when_it_is_altered_and_says_so(app):
    (rule := app.tick("Chute 48")).check()
    expect(app.handle(48, "from")).to_be_visible()
    app.drag(28, "to", 55)
    app.shows(mean_of("chute-48", j28=55))
    assert app.text() == CHUTES.replace("28: 84", "28: 55")
    app.drag(48, "to", 25)
    expect(app["#toast"]).to_contain_text("the house rule chute-48, so that rule is now part of the game")
    expect(rule).not_to_be_checked()
    app.button("Undo that").click()
    expect(rule).to_be_checked()
    assert app.text() == CHUTES.replace("28: 84", "28: 55")


def test_a_blank_board_is_resized_and_given_a_ladder(app):
    app.choose("Game", "A blank board")
    expect(app["#squares"]).to_have_value("30")
    app["#squares"].fill("7")
    app["#squares"].press("Enter")
    app.shows((7 / 6) ** 6)  # with one die, each square further off adds a sixth
    app.button("+ Chute or ladder").click()
    for square in 1, 7:
        app.page.mouse.click(*app.middle(app.square(square)))
    app.shows(1, "shortest")
    app["#squares"].fill("5")
    app["#squares"].press("Enter")
    expect(app["#toast"]).to_contain_text("That change was not made")
    expect(app["#squares"]).to_have_value("7")
    app["#squares"].fill("9")
    app["#squares"].press("Enter")
    expect(app["#toast"]).to_be_hidden(timeout=4000)  # it would stay for 8 seconds


def test_switching_monopoly_s_jail_rule_and_names(app):
    app.choose("Game", "monopoly")
    app.shows(bo.solve("monopoly").places["jail"].rest, "rest jail")
    expect(app["#odds-tables tbody tr"].nth(1)).to_contain_text("Illinois Avenue")
    expect(app["#choices"]).to_contain_text("In a game with money, each strategy decides when to leave")
    expect(app["#overshoot:visible, #squares:visible, #tab-improve:visible"]).to_have_count(0)
    app.button("Pin to compare").click()
    app.choose("Leaving jail", "long-jail")
    app.shows(jailed := bo.solve(bo.load("monopoly", ["long-jail"])).places["jail"].rest, "rest jail")
    expect(app["[data-key='rest jail'] strong"]).to_have_text(f"{100 * jailed:.3f}%")
    expect(app["[data-key='rest 24']"]).to_contain_text("Illinois Avenue")
    expect(app["#lead-chart svg"]).to_contain_text("Pinned")
    app.choose("Names", "uk")
    expect(app["[data-key='rest 24']"]).to_contain_text("Trafalgar Square")
    expect(app["#labels"]).to_contain_text("Mayfair")
    app.button("+ Chute or ladder").click()
    for square in 30, 1:
        app.page.mouse.click(*app.middle(app.square(square)))
    expect(app["#toast"]).to_contain_text("That change was not made")
    expect(app[".jump"]).to_have_count(0)


def test_a_fault_in_the_file_shows_at_its_line_and_keeps_the_last_result_through_a_reload(app):
    app.tab("File")
    app["#text"].fill(text := CHUTES.replace("28: 84", "28: 30"))
    app.shows(mean := mean_of(j28=30))
    expect(app.handle(28, "to")).to_have_attribute("aria-label", "The end of the ladder from 28 to 30")
    app["#text"].fill(broken := text.replace("overshoot: stay\n", "overshoot: stya\n"))
    for _ in range(2):
        expect(app["#text-error"]).to_have_text(re.compile("Line 4: overshoot.*Did you mean stay"))
        expect(app["#lines .bad"]).to_have_text("overshoot: stya")
        app.shows(mean)
        assert app.text() == broken
        app.page.reload()
    app.button("Undo").click()
    expect(app["#text-error"]).to_be_hidden()


def test_a_slow_reply_never_replaces_a_newer_one(app):
    held = []
    app.page.route("**/api/odds", lambda route: held.append(route), times=1)
    with app.page.expect_request("**/api/odds"):
        app.choose("Players", "2")
    app.choose("Players", "4")
    app.shows(mean := mean_of(players=4))
    held[0].fulfill(response=held[0].fetch())
    app.page.wait_for_timeout(300)
    assert float(app["[data-key=mean]"].get_attribute("data-value")) == pytest.approx(mean)


def test_a_pinned_version_is_compared_and_survives_a_reload(app):
    app.button("Pin to compare").click()
    app.drag(28, "to", 55)
    app.shows(mean := mean_of(j28=55))
    app.page.reload()
    expect(app["[data-key=mean] .change"]).to_have_text(f"+{mean - mean_of():.2f} from 39.23")
    expect(app["#lead-chart svg"]).to_contain_text("Pinned")
    app.button("Go back to it").click()
    app.shows(mean_of())


def test_names_stay_text(app):
    markup = "<img src=x onerror=console.error(1)>"
    app.open(
        f"{markup}.yaml",
        f"name: '{markup}'\nabout: '{markup}'\ntrack: loop\nsize: 12\n"
        f"names: {{1: '{markup}', 2: '</text><b>'}}\nvariants: {{'{markup}': {{dice: d4}}}}",
    )
    expect(app["#title"]).to_have_text(markup)
    expect(app["#lead-chart svg"]).to_contain_text("<img")
    expect(app["#house-rules"]).to_contain_text(markup)
    app.tab("Play")
    app.button("Roll").click()
    expect(app["#play-now"]).to_contain_text("Round 1")
    expect(app["main img, #labels b"]).to_have_count(0)


def test_a_phone_fits_every_tab_and_drags_by_touch(phone):
    phone["#board"].scroll_into_view_if_needed()
    touch = phone.page.context.new_cdp_session(phone.page)
    for kind, target in ("touchStart", phone.handle(28, "to")), ("touchMove", phone.square(55)):
        x, y = phone.middle(target)
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    phone.shows(mean_of(j28=55))
    drawn = {"Charts": "#other-chart svg", "Play": "#play-slider", "File": "#text"}
    for tab, part in drawn.items():
        phone.tab(tab)
        expect(phone[part]).to_be_visible()
        assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
