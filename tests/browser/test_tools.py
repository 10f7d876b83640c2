"""The tabs: charts, simulation, play, design and money."""

import re

import pytest
from browser.driving import mean_of
from playwright.sync_api import expect
from studio.serving import UNSOLVED_FOR_LONG

import boardodds as bo


def test_a_chart_is_picked_and_saved(app):
    app.choose("Also show", "transitions")
    app.choose("Place", "97")
    expect(app["#other-chart"]).to_have_attribute("data-finding", re.compile("97"))
    name, data = app.downloaded(app["#other-chart"].get_by_role("button", name="PNG"))
    assert (name, data[:4]) == ("chutes-transitions.png", b"\x89PNG")
    name, data = app.downloaded(app["#lead-chart"].get_by_role("button", name="SVG"))
    assert (name, b"39.23" in data) == ("chutes-length.svg", True)


def test_a_simulation_is_cancelled_and_another_runs_to_the_library_s_result(app):
    app.tab("Simulate")
    app["#size"].select_option("1000000000")
    app.button("Run").click()
    expect(app["#simulate-chart svg"]).to_be_visible()
    expect(app["#simulate-task progress"]).to_have_attribute("value", re.compile(r"0\.\d"))
    app["#simulate-task"].get_by_role("button", name="Cancel").click()
    expect(app["#simulate-task"]).to_contain_text(re.compile(r"Cancelled\. [\d,]+ of 1,000,000,000 games"))
    app["#size"].select_option("1000")
    app["#seed"].fill("12")
    app.button("Run").click()
    expect(app["#simulate-task"]).to_contain_text("1,000 games played with seed 12.")
    mean = bo.simulate("chutes", games=1000, seed=12).length.rounds.mean
    expect(app["#simulate-table tbody tr"].first).to_contain_text(re.compile(f"{mean:.2f} ± .*39.2251"))


def test_a_game_too_large_to_solve_is_simulated_and_marked(app):
    app.tick("Bump").check()
    app.choose("Players", "5")
    expect(app["#simulated"]).to_contain_text("simulated: 10,000 games with seed 1")
    app["#seed"].fill("2")
    expect(app["#assumptions"]).to_contain_text("simulated: 10,000 games with seed 2")
    app["#seed"].fill("1")
    app.tab("Simulate")
    app.button("Run").click()
    expect(app["#simulate-task"]).to_contain_text("10,000 games played with seed 1. There is no exact answer")


def test_slow_odds_show_their_progress_and_are_cancelled(app):
    app.open("long.yaml", UNSOLVED_FOR_LONG)
    expect(app["#solving"]).to_contain_text(re.compile(r"[\d,]+ states"))
    app["#solving"].get_by_role("button", name="Cancel").press("Enter")
    expect(app["#trouble"]).to_contain_text("You cancelled the odds")
    expect(app["#solving"]).to_be_hidden()
    app["#squares"].fill("1")
    app["#squares"].press("Enter")
    app.shows(1)
    expect(app["#trouble"]).to_be_hidden()


def test_the_story_says_why_a_token_moved_twice_or_stayed(app):
    app.open("why.yaml", "size: 7\novershoot: stay\ndice: d3\non_land: {2: {move: 3}}")
    expect(app[".cell"]).to_have_count(8)
    app["#seed"].fill("3")
    app.tab("Play")
    for why in "The rule of square 2 moves it again", "would pass the end, stays on 5":
        app.button("Roll").click()
        expect(app["#play-now"]).to_contain_text(why)


def test_a_studio_that_does_not_answer_says_so_and_is_tried_again(app):
    app.page.route("**/api/odds", lambda route: route.fulfill(body="{"), times=1)  # a reply cut short
    app.choose("Players", "2")
    expect(app["#trouble"]).to_contain_text("The studio does not answer")
    app.button("Try again").click()
    app.shows(mean_of(players=2))


def test_tokens_follow_a_game_step_by_step(app):
    game = bo.play("chutes", players=2, seed=1)
    app.choose("Players", "2")
    app.shows(mean_of(players=2))
    app.tab("Play")
    expect(app[".token"]).to_have_count(2)

    def stands(step):
        for token, place in zip(app[".token"].all(), game.steps[step - 1].places, strict=True):
            expect(token).to_have_attribute("data-place", place)

    for step in 1, 2, 3:
        app.button("Roll").click()
        stands(step)
    app.button("Back").click()
    stands(2)
    app["#play-slider"].fill(str(len(game.steps) - 1))
    app.button("Play on").click()
    stands(len(game.steps))
    expect(app["#play-now"]).to_contain_text(f"Seat {game.winner} wins after {game.rounds} rounds")
    winner, square = app[".token circle"].nth(game.winner - 1), app.middle(app.square(100))
    app.page.evaluate("Promise.allSettled(document.getAnimations().map((moving) => moving.finished))")
    assert app.middle(winner) == pytest.approx(square, abs=1)
