"""A short visit in Firefox. Every other test of the page is in Chromium."""

from browser.conftest import program
from browser.driving import mean_of
from browser.marionette import firefox

ENTER = "\ue007"


def test_firefox_drags_designs_plays_and_keeps_the_work(address, tmp_path):
    with firefox(program("Firefox", ["firefox-esr", "firefox"]), tmp_path) as page:
        page.send("Navigate", url=address)
        page.sees("[data-key=mean]", "39.23")
        page.drag(".handle[data-from='28'][data-end=to]", ".cell[data-place='55']")
        page.sees("#lead-chart svg", f"{mean_of(j28=55):.2f}")
        page.sees("#other-chart svg", "Half of all games")

        page.click(".cell[data-place='3']")
        page.click("#square-form .chip", "Miss a turn")
        page.sees("#square-words", "Miss 1 turn.")
        page.type("#square-form .field input", f"Bog{ENTER}")
        page.sees("#labels", "Bog")

        page.send("Refresh")
        page.sees("[data-key=mean]", f"{mean_of(j28=55, on_land={3: {'miss_turns': 1}}):.2f}")
        page.click("#tab-play")
        page.click("#play-next:enabled")
        page.sees("#play-now", "Round 1")
        page.click("#tab-simulate")
        page.click("#simulate-form button")
        page.sees("#simulate-task", "10,000 games played with seed 1")
