import json
import shlex
from html.parser import HTMLParser

import pytest
from charts.reading import COIN, spec
from charts.test_output import HOSTILE, MARKUP, WALL
from helpers import refusal

import boardodds as bo


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def count(self, name):
        return sum(tag == name for tag, _ in self.tags)

    def figures(self):
        """Each figure's charts, unpacked as the page's script does it."""
        packed = json.loads(next(text for text in self.texts if text.startswith('{"figures"')))

        def unpack(value):
            match value:
                case {"$": piece}:
                    return unpack(packed["pieces"][piece])
                case {"$keys": keys, "rows": rows}:
                    return [dict(zip(keys, row, strict=True)) for row in rows]
                case dict():
                    return {key: unpack(part) for key, part in value.items()}
                case list():
                    return list(map(unpack, value))
            return value

        return [[wide for wide, narrow in figure] for figure in unpack(packed["figures"])]


def test_it_opens_with_the_findings():
    assert bo.report(COIN, players=2, sections="findings").findings == (
        "A game of 2 players lasts 2.062 rounds on average, or 3.312 turns in all.",
        "Half of games are over within 2 rounds, and 95% within 3.",
        "The shortest possible game is 2 rounds.",
        "The first seat wins 81.2% of games, and the last 18.8%.",
    )


def test_findings_say_which_games_and_tokens_they_count():
    trap = COIN | {"holds": {"pit": {"at": 1, "release": "rescue"}}, "on_land": {1: {"hold": "pit"}}}
    rare = bo.report(trap | {"dice": {1: 38, 2: 1, 3: 1}}, sections="findings").findings
    assert "The shortest possible game is 1 turn, which happens about once in 40 games." in rare
    assert bo.report(COIN, players=2, sections="board").findings[-1].endswith("(for one token alone).")
    assert bo.report("goose", sections="impact").findings[-1].startswith("Among games that finish, a chute")


def test_the_six_rule_study_is_reported_from_its_database(tmp_path):
    vary, db = ["overshoot=win,stay,bounce", "with=reroll-wait,none"], tmp_path / "study.duckdb"
    rows = bo.compare(bo.load("chutes", variants=["licari"]), vary, games=300, seed=1, db=db, log=0).rows
    means = [row.exact.length.rounds.mean for row in rows]
    saved = sorted(plain - reroll for reroll, plain in zip(means[::2], means[1::2], strict=True))
    report = bo.report(db=db)
    assert (
        report.findings[0] == f"The quickest game is “{rows[0].title}”, at {means[0]:.2f} turns on average."
    )
    reroll = "Going from “no re-roll” to “roll again on a 6 before any ladder or chute”"
    assert f"{reroll} saves from {saved[0]:.2f} to {saved[-1]:.2f} turns." in report.findings
    assert {"compare", "length", "remaining", "players", "board", "impact"} <= set(report.sections)
    assert not report.notes
    assert len(report.html.encode()) < 4_000_000


def test_monopoly_s_report_has_what_fits_it_and_fetches_nothing():
    report = bo.report("monopoly")
    page = Page(report.html)
    assert (
        " ".join(report.sections)
        == "findings board landings holds transitions matrix graph income tables rules"
    )
    assert len(report.html.encode()) < 4_000_000
    assert any(
        said.startswith("Fully built, orange repays all that it cost soonest") for said in report.findings
    )
    assert any(said.startswith("Fully built, green earns most") for said in report.findings)
    links = [value for _, given in page.tags for key, value in given.items() if key in ("src", "href")]
    assert set(links) == {"data:,", *(f"#{name}" for name in report.sections[1:])}
    figures = page.figures()
    assert len(figures) == page.count("figure")
    assert len(figures[3]) == 40  # every place that a roll can begin on
    assert figures[3][-1]["description"] == spec("transitions", "monopoly", start="jail")["description"]


def test_a_page_holds_the_same_chart_as_the_chart_command():
    ((held,),) = Page(bo.report(COIN, sections="length").html).figures()
    assert held == json.loads(json.dumps(spec("length", COIN, width=712)))


@pytest.mark.parametrize(
    "line",
    [
        "chutes --with licari --set jumps.3=50 --vary dice=d4,d6 --games 200 --sections findings,rules",
        "cherry --vary 'name=a b,\"1\"' --from 2,3 --sections length,rules",
        "monopoly --rolls 500 --merge-holds --sections tables,rules",
        "monopoly --strategies shark,friedman --games 20 --vary players=2,4 --sections tournament,rules",
    ],
)
def test_its_command_makes_the_same_page(cli, tmp_path, line):
    command = cli(f"report {line} --json -o first.html").json["command"]
    assert cli(shlex.split(command)[1:]).status == 0
    same = (tmp_path / "report.html").read_bytes() == (tmp_path / "first.html").read_bytes()
    assert same


def test_sections_are_chosen_and_ordered():
    report = bo.report(COIN, sections=["tables", "board,finished"])
    assert [given["id"] for tag, given in Page(report.html).tags if tag == "section"] == list(report.sections)
    assert report.sections == ("tables", "board", "finished")
    assert "board" in refusal(bo.report, COIN, sections="bored")
    assert "endless" in refusal(bo.report, "monopoly", sections="length")


def test_a_game_that_cannot_finish_is_reported():
    report = bo.report(WALL)
    assert report.findings[0] == "No game can ever finish."
    assert "board" in report.sections
    assert not {"length", "players", "impact"} & set(report.sections)


def test_a_large_board_s_report_says_what_it_leaves_out():
    report = bo.report({"size": 600, "overshoot": "win", "dice": "d20"})
    assert "matrix" not in report.sections
    assert any(
        "transitions, matrix, graph" in note and "are left out" in note and note in report.html
        for note in report.notes
    )


def test_a_report_over_the_limit_gives_up_choices(monkeypatch):
    whole = bo.report("cherry", sections="length,graph")
    monkeypatch.setattr("boardodds.limits.REPORT_BYTES", len(whole.html.encode()))
    light = bo.report("cherry", sections="length,graph")
    assert len(light.html) < len(whole.html)
    assert [[len(choices) for choices in Page(r.html).figures()] for r in (whole, light)] == [[1, 11], [1, 5]]
    assert "graph" in light.notes[0]


def test_hostile_names_add_nothing_to_the_page():
    page = Page(bo.report(HOSTILE, vary={"with": [MARKUP, "constructor"]}, games=50, seed=1).html)
    assert (page.count("script"), page.count("b")) == (4, 0)  # the charts, the files, Vega and ours
    assert page.texts.count(MARKUP) >= 3  # the title, the heading and the line about the game
    assert not any("\x1b" in text or "\x00" in text for text in page.texts if len(text) < 500_000)
