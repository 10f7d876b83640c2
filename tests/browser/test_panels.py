"""Importing, improving and playing for money, in a real browser."""

import re

import pytest
from browser.driving import mean_of
from playwright.sync_api import expect

import boardodds as bo


def test_a_pasted_board_is_imported_and_tuned(app):
    app.button("Import…").click()
    app["#import-text"].fill("kind,from,to\nladder,3,22\nsnake,1,27")
    app.button("Import").click()
    expect(app["#import-error"]).to_contain_text("Line 3")
    app["#import-text"].fill("kind,from,to\nladder,3,22\nsnake,27,1\nsnake,17,4")
    app.button("Import").click()
    expect(app["#toast"]).to_contain_text("assumed that the size is 30")
    expect(app["#toast"]).to_contain_text("1 ladder: 3→22. 2 chutes: 17→4, 27→1.")
    board = {"size": 30, "overshoot": "stay", "jumps": {3: 22, 27: 1, 17: 4}}
    app.shows(mean := bo.solve(board).length.rounds.mean)
    app.tab("Improve")
    app["#tune-mean"].fill("14")
    app.page.get_by_text("Keep some where they are").click()
    app.tick(re.compile(r"3\s→\s22")).check()
    app.button("Find a board").click()
    app.button("Use this board").click()
    tuned = bo.loads(app.text())
    app.shows(after := bo.solve(tuned).length.rounds.mean)
    assert (after, tuned.rules.jumps[3]) == (pytest.approx(14, abs=0.05), 22)
    app.button("Undo").click()
    app.shows(mean)


def test_a_spreadsheet_that_is_opened_is_imported(app):
    app.open("mine.csv", "from,to\n1,20")
    app.shows(1, "shortest")
    expect(app["#game"]).to_contain_text("mine.yaml")
    (assumed,) = [line for line in app.text().splitlines() if re.search("#.*size", line)]
    app["#squares"].fill("25")
    app["#squares"].press("Enter")
    expect(app[".cell"]).to_have_count(26)
    assert assumed.partition("#")[2] not in app.text()


def test_a_surprise_is_added_from_the_impact_panel(app):
    app.tab("Improve")
    expect(app["#impact-table tbody tr"]).to_have_count(19)
    expect(app["#impact-table tbody tr"].first).to_contain_text(f"{mean_of(j1=None):.2f}")
    expect(app["#impact-chart svg"]).to_be_visible()
    app.page.get_by_role("button", name=re.compile(r"Add Ladder 79\s→\s81")).click()
    app.shows(mean_of(j79=81))
    expect(app["#impact-table tbody tr"]).to_have_count(20)


def test_money_on_a_phone_a_tournament_a_trade_and_one_game(phone):
    phone.choose("Game", "monopoly")
    phone.tab("Money")
    expect(phone["#income-table tbody tr"].first).to_contain_text("Orange")
    phone.button("Remove one").click()
    phone.choose("Player 3", "friedman")
    phone["#tournament-size"].select_option("100")
    phone.button("Play them").click()
    result = bo.tournament("monopoly", names := "shark,balanced,friedman", games=100, seed=1)
    wins = result.strategies["shark"].wins
    expect(phone["#tournament-result tbody tr:has-text('Shark')"]).to_contain_text(f"{wins}.0 ±")
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360

    game = bo.play("monopoly", strategies=names, seed=1)
    winner = game.standings[game.winner - 1]
    phone.tab("Play")
    phone["#play-slider"].fill(str(len(game.steps)))
    expect(phone["#play-cash li"].nth(game.winner - 1)).to_contain_text(f"{winner.cash:,}")
    expect(phone[f".deed.seat-{game.winner - 1}"]).to_have_count(winner.deeds)
    expect(phone[".token:visible"]).to_have_count(1)

    phone.tab("Money")
    phone["#tournament-from > summary"].click()
    phone.button("Fill in an example").click()
    phone.button("Play them").click()
    expect(phone["#tournament-result"]).to_contain_text("Ada gives Kentucky Avenue to Ben")
    phone["#tournament-part"].select_option("trade")
    expect(phone["#tournament-chart"]).to_have_attribute("data-finding", re.compile("trade"))
    name, page = phone.downloaded(phone.button("Download report"))
    assert (name, b"Ada gives Kentucky Avenue to Ben" in page) == ("monopoly-tournament-report.html", True)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 360
