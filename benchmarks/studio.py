"""From a move of a ladder's end to new figures and charts on the page, in real Chromium."""

import os
import re
import shutil
import signal
import statistics
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.yardstick import timed

ENDS = [83, 82, 81, 79, 77, 76, 74, 72, 70, 69, 68, 66, 65, 63, 61, 59, 58, 57, 55, 54]
STOPWATCH = Path(__file__).with_name("studio_stopwatch.js").read_text()


@contextmanager
def studio():
    line = [sys.executable, "-m", "boardodds", "serve", "--port", "0", "--no-browser"]
    path = shutil.which(os.environ.get("BOARDODDS_CHROMIUM", "chromium"))
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server, sync_playwright() as playwright:
        try:
            page = playwright.chromium.launch(executable_path=path).new_page()
            page.set_viewport_size({"width": 1440, "height": 1200})
            page.goto(re.search(r"http://\S+/", server.stdout.readline())[0])
            expect(page.locator("#other-chart svg")).to_be_visible(timeout=60_000)
            page.wait_for_timeout(3000)  # for spare workers to start
            yield page
        finally:
            server.send_signal(signal.SIGINT)


def drag(page):
    """The milliseconds that each step of a drag takes to reach each part of the page."""
    page.hover(".handle[data-from='28'][data-end=to]")
    page.mouse.down()
    for end in ENDS:
        box = page.locator(f".cell[data-place='{end}']").bounding_box()
        stopwatch = page.evaluate_handle(STOPWATCH, ["figures", "lead-chart", "other-chart"])
        page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        yield stopwatch.evaluate("(watch) => watch.times")


def figures():
    with studio() as page:
        times = zip(*drag(page), strict=True)
    for part, taken in zip(("the figures", "the main chart", "the second chart"), times, strict=True):
        yield timed(f"100 squares: from a drag to {part}, median", statistics.median(taken) / 1000, 0.15)
    yield timed(f"100 squares: the slowest of {len(ENDS)} moves, to the second chart", max(taken) / 1000)
