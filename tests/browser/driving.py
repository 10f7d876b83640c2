"""The studio's page, as a user works it."""

import re
from pathlib import Path

from playwright.sync_api import expect

import boardodds as bo


def mean_of(*variants, players=1, **settings):
    """The exact mean of the classic board; `j4=None` removes the jump on square 4."""
    settings = {f"jumps.{key[1:]}" if key[1:].isdigit() else key: value for key, value in settings.items()}
    return bo.solve(bo.load("chutes", variants, settings), players=players).length.rounds.mean


class StudioPage:
    def __init__(self, page):
        self.page = page
        expect(self["#figures"]).to_have_attribute("aria-busy", "false")

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def tick(self, name):
        return self.page.get_by_role("checkbox", name=name)

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def choose(self, label, value):
        self.page.get_by_role("combobox", name=re.compile(rf"^{label}\b")).select_option(value)

    def handle(self, foot, end):
        return self[f".handle[data-from='{foot}'][data-end='{end}']"]

    def square(self, place):
        return self[f".cell[data-place='{place}'] .face"]

    def middle(self, locator):
        box = locator.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def hold(self, foot, end, over, steps=1):
        self.page.mouse.move(*self.middle(self.handle(foot, end)))
        self.page.mouse.down()
        self.page.mouse.move(*self.middle(self.square(over)), steps=steps)

    def drag(self, foot, end, to, steps=1):
        self.hold(foot, end, to, steps)
        self.page.mouse.up()

    def shows(self, value, key="mean"):
        """Waits until a main figure has this value, and nothing newer is on its way."""
        tile = self[f"#figures[aria-busy=false] [data-key='{key}'][data-value^='{str(value)[:10]}']"]
        expect(tile).to_be_visible()

    def open(self, name, text):
        self["#open-file"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": text.encode()})

    def add_jump(self, foot, end):
        self.button("+ Chute or ladder").click()
        self["#jump-from"].fill(str(foot))
        self["#jump-to"].fill(str(end))
        self["#jump-to"].press("Enter")
        expect(self.handle(foot, "to")).to_be_visible()

    def own_games(self):
        return self["#game optgroup[label='Your games'] option"]

    def downloaded(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()

    def download(self, what):
        self["#downloads summary"].click()
        return self.downloaded(self[f"#download-{what}"])

    def text(self):
        return self["#text"].input_value()
