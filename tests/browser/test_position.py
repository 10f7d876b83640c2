"""Monopoly at the table: a position and a trade, entered on the board."""

from playwright.sync_api import expect

from boardodds.game import document

TYPED = """\
# Friday's game
players:
  - {name: Ada, cash: 700, deeds: [Park Place, Boardwalk], houses: {37: 2, 39: 2}}
  - {name: Ben, place: jail, tries: 1, deeds: [5], mortgaged: [5]}
  - {name: Cy, cash: 40}
"""


def at_the_table(app):
    app.choose("Game", "monopoly")
    app.tab("Money")
    app["#tournament-from > summary"].click()
    expect(app["#position-players li"]).to_have_count(4)


def field(app, seat, name):
    return app[f"#position-players li:nth-child({seat}) [name={name}]"]


def test_a_position_and_a_trade_are_entered_by_mouse_and_keyboard(app):
    at_the_table(app)
    for seats in (3, 2):
        app.button("Remove").last.click()
        expect(app["#players"]).to_have_value(str(seats))
    expect(app["#tournament-seats option:checked"]).to_have_text(["Balanced", "Balanced"])
    field(app, 1, "name").fill("Ada")
    field(app, 1, "cash").fill("820")
    field(app, 1, "cash").press("Enter")
    for square in (1, 3, 6):
        app.square(square).click()
    app.choose("For", "2")
    app.square(39).click()
    app.page.get_by_role("radio", name="Deed").press("ArrowRight")  # House
    app.square(6).click()
    expect(app["#toast"]).to_contain_text("Houses need the whole of")
    app["#position-square"].select_option("1")
    for _ in range(2):
        app.button("Apply").press("Enter")
    app.page.get_by_role("radio", name="Trade").check()
    app[".cell[data-place='0']"].press("ArrowUp")
    app[".cell[data-place='39']"].press("Enter")
    expect(app[".deed.offered"]).to_have_attribute("data-place", "39")
    ada, rival = document.parse(app["#position"].input_value(), "position")["players"]
    assert (ada["cash"], ada["deeds"], rival["deeds"]) == (820, [1, 3, 6], [39])
    assert list(ada["houses"].values()) == [2, 1]
    expect(app["#income-table"]).to_contain_text("Best next buys for Ada")

    app["#tournament-size"].select_option("100")
    app["#trade-rows li:first-child [name=cash]"].fill("500")
    app.button("Advise Ada").click()
    expect(app["#money-advice"]).to_contain_text("Ada gives 500 in cash to Seat 2")
    expect(app["#money-advice"]).to_contain_text("What to do now")
    app.button("Drop this trade").click()
    expect(app["#money .outdated:visible"]).to_contain_text("you have changed the trade")

    app.tab("Play")
    expect(app["#play-cash li"].first).to_contain_text("820")
    expect(app[".deed:visible"]).to_have_count(4)


def test_a_typed_position_is_drawn_and_changed_by_touch(phone):
    at_the_table(phone)
    phone["#position-text summary"].tap()
    phone["#position"].fill(TYPED)
    expect(phone["#players"]).to_have_value("3")
    expect(phone[".deed[data-place='39']"]).to_have_attribute("aria-label", "Square 39: seat 1, 2 houses")
    expect(phone[".token.held"]).to_have_attribute("data-seat", "2")
    phone.page.get_by_role("radio", name="Mortgage").tap()
    phone.square(5).tap()
    expect(phone[".deed.mortgaged"]).to_have_count(0)
    text = phone["#position"].input_value()
    assert text.startswith("# Friday's game\n")
    assert document.parse(text, "position")["players"][1]["tries"] == 1
    phone.button("Undo").tap()
    expect(phone["#position"]).to_have_value(TYPED)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
