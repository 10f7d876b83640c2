import os
import shutil

import pytest
from browser.driving import StudioPage
from playwright.sync_api import expect, sync_playwright
from studio.serving import served

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
PATIENCE = 90_000  # milliseconds; the first simulation compiles its kernel
DESKTOP = {"viewport": {"width": 1440, "height": 1000}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def program(browser, names):
    setting = f"BOARDODDS_{browser.upper()}"
    named = os.environ.get(setting)
    path = next(filter(None, map(shutil.which, [named] if named else names)), None)
    if not path:
        why = f"{setting} is {named}, which is no program" if named else f"no {browser} is on the PATH"
        stop = pytest.fail if os.environ.get("BOARDODDS_REQUIRE_BROWSER") == "1" else pytest.skip
        stop(f"{why}; install {browser}, or set {setting} to its path")
    return path


@pytest.fixture(scope="session")
def chromium():
    path = program("Chromium", NAMES)
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path)
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def address(chromium):
    with served("--no-browser") as (_, url):
        yield url


@pytest.fixture
def visit(chromium):
    """Opens an address. The test fails if the page asks for anything outside it, or logs an error."""
    contexts, faults = [], []

    def opened(url, **options):
        contexts.append(context := chromium.new_context(**DESKTOP | options))
        context.set_default_timeout(PATIENCE)
        page = context.new_page()

        def logged(message):
            refusal = "/api/" in message.location["url"] and "status of 400" in message.text
            if message.type == "error" and not refusal:  # Chromium logs each refusal; the page shows it
                faults.append(message.text)

        def requested(request):
            if not request.url.startswith((url, "data:", "blob:")):
                faults.append(f"asked for {request.url}")

        context.on("console", logged)
        context.on("weberror", lambda thrown: faults.append(thrown.error.stack))
        context.on("request", requested)
        page.goto(url)
        return page

    yield opened
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def app(visit, address):
    return StudioPage(visit(address))


@pytest.fixture
def phone(visit, address):
    return StudioPage(visit(address, **PHONE))
