"""The reports of the six-rule study and of Monopoly, opened from a file with the network cut."""

import shlex
from pathlib import Path

import pytest
from browser.conftest import PHONE
from playwright.sync_api import expect

STUDY = "chutes --with licari --vary overshoot=win,stay,bounce --vary with=reroll-wait,none --games 10000"
MEASURE = Path(__file__).with_name("measure_charts.js").read_text()


def opened(visit, path, **options):
    page = visit(path.as_uri(), offline=True, **options)
    expect(page.locator("body[data-ready]")).to_be_attached()
    figures = page.locator("figure").count()
    assert figures >= 5
    expect(page.locator("figure:has(.chart svg)")).to_have_count(figures)
    return page


@pytest.mark.parametrize(
    ("arguments", "finding"), [(STUDY, "Passing the end wins, no re-roll"), ("monopoly", "Illinois Avenue")]
)
def test_a_report_draws_every_chart_for_a_desk_and_a_phone(
    chromium, visit, cli, tmp_path, arguments, finding
):
    assert cli(f"report {arguments} --seed 1 -o report.html").status == 0
    assert (tmp_path / "report.html").stat().st_size < 4_000_000
    page = opened(visit, tmp_path / "report.html")
    expect(page.locator("body")).to_contain_text(finding)
    figure = page.locator("figure:has(select)").first
    before = figure.locator(".chart svg").text_content()
    figure.locator("select").first.select_option(index=2)
    expect(figure.locator(".chart svg")).not_to_have_text(before)
    expect(page.locator("figure[data-size=narrow]")).to_have_count(0)

    phone = opened(visit, tmp_path / "report.html", **PHONE)
    charts = phone.locator("figure").evaluate_all(MEASURE)
    assert [chart for chart in charts if chart[1] < 10.999 or chart[2] > 0.5] == []
    phone.locator("#transitions .mark-rect.role-mark path").first.tap()
    expect(phone.locator("#vg-tooltip-element")).to_be_visible()
    expect(phone.locator("#vg-tooltip-element")).to_contain_text("Chance of being the next place")
    phone.locator("#transitions h2").tap()
    expect(phone.locator("#vg-tooltip-element")).to_be_hidden()


def test_the_studio_s_report_saves_its_game_and_its_command_makes_it_again(
    app, visit, cli, tmp_path_factory, tmp_path
):
    app.open("my game.yaml", "name: Three steps\nsize: 9\novershoot: win\ndice: [3]")
    app.shows(3)
    name, data = app.download("report")
    assert name == "my game-report.html"
    (report := tmp_path_factory.mktemp("downloads") / name).write_bytes(data)
    page = opened(visit, report)
    expect(page.locator("h1")).to_contain_text("Three steps")
    with page.expect_download() as download:
        page.get_by_role("button", name="Save my game.yaml").click()
    assert not list(tmp_path.iterdir())
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert cli(shlex.split(page.locator("pre.command").text_content())[1:]).status == 0
    same = (tmp_path / "report.html").read_bytes() == data
    assert same
