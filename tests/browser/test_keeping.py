"""No work is lost: to another game, another tab, a reload or a new release."""

import json
import re
from pathlib import Path

from browser.driving import StudioPage
from playwright.sync_api import expect

import boardodds as bo

PROMISES = Path(__file__).parents[1] / "promises"
TINY = "name: Tiny\nsize: 12\novershoot: win\njumps: {2: 7}\n"


def mean_with(jumps, players=1):
    return bo.solve({"size": 12, "overshoot": "win", "jumps": jumps}, players=players).length.rounds.mean


def test_games_are_listed_named_copied_and_deleted_and_a_faulty_one_borrows_no_board(app):
    app.choose("Game", "A blank board")
    expect(app["#squares"]).to_have_value("30")
    app.add_jump(3, 9)
    expect(app.own_games()).to_have_text(["My game"])

    app.open("bad.yaml", "size: 9\novershoot: wni\n")
    expect(app["#trouble"]).to_contain_text("Line 2")
    expect(app["#title"]).to_have_text("bad.yaml")
    expect(app["#board:visible, #figures > div, #lead-chart svg"]).to_have_count(0)
    app.choose("Game", "My game")
    expect(app.handle(3, "to")).to_be_visible()

    app.button("My games").click()
    rows = app["#games-list li"]
    rows.last.get_by_role("button", name="Copy").click()
    app.page.keyboard.type("Zoo <b>run</b>\n")  # the copy's name is ready to be typed over
    rows.first.get_by_role("button", name="Delete").click()
    expect(app.own_games()).to_have_text(["My game", "Zoo <b>run</b>"])
    app.page.keyboard.press("Enter")  # Bring it back
    expect(app.own_games()).to_have_count(3)
    rows.last.get_by_role("button", name="Open").click()
    name, data = app.download("game")
    assert (name, bo.loads(data.decode()).rules.jumps) == ("zoo-b-run-b.yaml", {3: 9})


def test_neither_of_two_tabs_destroys_the_other_s_work(app):
    app.open("tiny.yaml", TINY)
    app.shows(mean_with({2: 7}))
    app.tab("File")
    page = app.page.context.new_page()
    page.add_init_script(
        "addEventListener('storage', (news) => window.deaf && news.stopImmediatePropagation())"
    )
    page.goto(app.page.url)
    other = StudioPage(page)

    other.add_jump(3, 9)
    other.shows(both := mean_with({2: 7, 3: 9}))
    app.tab("Simulate")
    app.shows(both)  # the older tab follows

    page.evaluate("window.deaf = true")  # as a tab that is asleep
    app.add_jump(4, 10)
    app.shows(first := mean_with({2: 7, 3: 9, 4: 10}))
    other.add_jump(11, 1)
    expect(other["#toast"]).to_contain_text("Both are kept")
    page.close()
    app.page.reload()
    app.shows(first)
    app.choose("Game", "tiny.yaml (other tab)")
    app.shows(mean_with({2: 7, 3: 9, 11: 1}))


def test_the_first_release_s_work_is_listed_and_its_tournament_is_kept_pinned_and_outdated(visit, address):
    stored = json.loads((PROMISES / "studio-1" / "local-storage.json").read_text(encoding="utf-8"))
    items = [{"name": key, "value": json.dumps(value)} for key, value in stored.items()]
    app = StudioPage(
        visit(address, storage_state={"origins": [{"origin": address[:-1], "localStorage": items}]})
    )
    old = stored["boardodds.studio.1"]
    expect(app.own_games()).to_have_text(["garden.yaml", "my-game.yaml", "town.yaml"])
    app.shows(bo.solve(bo.loads(old["work"]["text"], ["rough"]), players=2).length.rounds.mean)
    assert (app.text(), app["#seed"].input_value()) == (old["work"]["text"], "7")
    expect(app["#pinned-name"]).to_contain_text("Garden")
    app.button("Undo").click()
    expect(app["#players"]).to_have_value("1")
    app.choose("Game", "my-game.yaml")
    expect(app["#squares"]).to_have_value("12")

    app.choose("Game", "town.yaml")
    app.tab("Money")
    for sheet in "strategy", "position", "trade":
        expect(app[f"#{sheet}"]).to_have_value(old[sheet])
    app.button("Fill in an example").click()
    expect(app["#position"]).to_have_value(re.compile("Ada"))
    app.button("Undo that").click()
    expect(app["#position"]).to_have_value(old["position"])

    app["#tournament-size"].select_option("100")
    app.button("Play them").click()
    app.button("Pin this tournament").click()
    app.page.reload()
    expect(app.own_games()).to_have_count(3)
    expect(app["#tournament-result"]).to_contain_text("Hat gives")
    expect(app.button("Download report")).to_be_enabled()
    app["#trade"].fill(old["trade"].replace("150", "100"))
    app["#seed"].fill("8")
    expect(app["#money .outdated:visible"]).to_contain_text("you have changed the seed and the trade")
    expect(app.button("Download report")).to_be_disabled()
    app.button("Run again").click()
    expect(app["#tournament-change tr:has-text('Hat wins')"]).to_contain_text(re.compile(r"± [\d.]+ points"))

    app.button("Add a player").click()  # there is one count of players
    expect(app["#players"]).to_have_value("3")
    expect(app["#players"]).to_be_disabled()  # while the position sets it
    app["#tournament-from > summary"].click()
    app.choose("Players", "4")
    expect(app["#tournament-seats select"]).to_have_count(4)


def test_the_second_release_s_work_opens_whole(visit, address):
    stored = json.loads((PROMISES / "studio-2" / "local-storage.json").read_text(encoding="utf-8"))
    items = [{"name": key, "value": json.dumps(value)} for key, value in stored.items()]
    app = StudioPage(
        visit(address, storage_state={"origins": [{"origin": address[:-1], "localStorage": items}]})
    )
    games = {game["title"]: game for key, game in stored.items() if key.startswith("boardodds.2.game.")}
    expect(app.own_games()).to_have_text(["Lighthouse Run", "town.yaml"])
    for sheet in "position", "trade":
        expect(app[f"#{sheet}"]).to_have_value(games["town.yaml"][sheet])
    expect(app["#tournament-result"]).to_contain_text("Hat gives")
    expect(app.button("Download report")).to_be_enabled()

    app.choose("Game", "Lighthouse Run")
    text = games["Lighthouse Run"]["work"]["text"]
    app.shows(bo.solve(bo.loads(text), players=3, policy="first,random,random").length.rounds.mean)
    assert (app.text(), app["#seed"].input_value()) == (text, "7")
    app.button("Undo").click()
    expect(app["#policy-seats select"].first).to_have_value("random")
