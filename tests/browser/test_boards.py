"""The studio's board, for games with forks, pieces and holds."""

import io

import pypdf
from playwright.sync_api import expect

LINE = "size: 9\novershoot: stay\n"
STAND = "async (places) => (await import('/static/board-tokens.js')).standTokens(places)"


def stands_on(app, token, cell):
    """Waits for the token to come to rest."""
    app.page.wait_for_function(
        "() => !document.getAnimations().some((a) => a.transitionProperty == 'transform')"
    )
    (x, y), box = app.middle(token), cell.bounding_box()
    return box["x"] < x < box["x"] + box["width"] and box["y"] < y < box["y"] + box["height"]


def test_forks_stops_and_effects_are_drawn_and_told(phone):
    phone.open(
        "fork.yaml", LINE + "links: {2: [3, 6], 5: 8}\nstops: [2]\non_land: {4: {move: -1}}\npolicy: first"
    )
    expect(phone["#board .road.fork"]).to_have_count(2)
    expect(phone["#board .road[data-from='5']"]).to_have_attribute("data-to", "8")
    expect(phone["#board .sign.stop"]).to_have_count(1)
    expect(phone["#labels .does"]).to_have_text("back 1")
    phone.square(2).tap()
    expect(phone["#readout"]).to_contain_text("A fork: go on to square 3 or square 6.")


def test_each_piece_stands_on_its_own_seats_route(app):
    app.open("pair.yaml", LINE + "pieces: {count: 2, common: {first: 3, last: 6}}\npolicy: first")
    expect(app.square(1)).to_have_count(2)
    expect(app[".cell.seat-0[data-place='1']"]).to_have_attribute("data-side", "0")
    app.page.evaluate("document.body.dataset.tab = 'play'")
    app.page.evaluate(STAND, ["1+4", "0+1"])
    expect(app[".token"]).to_have_count(4)
    for seat in (1, 2):
        own = app[f".cell[data-place='1'][data-side='{seat - 1}'] .face"]
        assert stands_on(app, app[f".token[data-seat='{seat}'][data-place='1']"], own)


def test_a_jailed_token_is_drawn_at_its_prison(app):
    holds = "holds: {prison: {at: 1, release: roll == 2}}\non_land: {1: {hold: prison}}\n"
    app.open("jail.yaml", f"name: Jail\n{LINE}dice: [1]\n{holds}")
    expect(app["#title"]).to_have_text("Jail")
    app.tab("Play")
    expect(app["#play-position"]).to_be_visible()
    app["#play-next"].click()
    expect(app[".token"]).to_have_attribute("data-place", "prison")
    assert stands_on(app, app[".token"], app.square(1))


def test_the_game_downloads_as_a_pdf(app):
    name, pdf = app.download("letter")
    rules = pypdf.PdfReader(io.BytesIO(pdf)).pages[1]
    assert name.endswith(".pdf")
    assert (rules.mediabox.width, rules.mediabox.height) == (612, 792)
    assert "Climb to square 38" in rules.extract_text()
