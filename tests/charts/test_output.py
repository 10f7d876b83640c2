"""Formats, refusals, odd games and hostile names."""

import json
import pickle
import struct
from xml.etree import ElementTree

import pytest
from charts.reading import COIN, drawn, spec, words
from helpers import refusal
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import boards, mixed_games, unless_it_breaks_a_rule

import boardodds as bo
from boardodds.reports.kinds import KINDS

WALL = {"size": 6, "overshoot": "win", "dice": "d2", "jumps": {3: 1, 4: 2}}
MARKUP = "</script><b id='x'>"
NAMES = [MARKUP, "\"]+warn(1)+'\\", "constructor", "__proto__", "a.b[0] {{7*7}}", "\x1b[31m\x00", "W" * 500]
HOSTILE = {
    "name": MARKUP,
    "about": MARKUP,
    "size": 8,
    "overshoot": "win",
    "dice": "d2",
    "names": dict(enumerate(NAMES)),
    "tags": {MARKUP: [1]},
    "jumps": {5: 7},
    "counters": {"constructor": {"max": 3}},
    "holds": {"cell": {"name": MARKUP, "at": 3, "release": "always"}},
    "on_land": {2: {"draw": "deck"}, 4: {"add": {"constructor": 1}}},
    "decks": {"deck": {"cards": {n: {"name": name, "do": {"hold": "cell"}} for n, name in enumerate(NAMES)}}},
    "variants": {MARKUP: {"overshoot": "stay"}, "constructor": {"overshoot": "bounce"}},
}


def kinds_for(game):
    return [name for name, kind in KINDS.items() if kind.suits(game)]


def test_a_chart_is_written_in_each_format(cli, tmp_path):
    for ending in ("png", "svg", "pdf", "html", "json"):
        assert cli(f"chart length cherry --width 400 --scale 3 -o c.{ending}").status == 0
    png, pdf, html = ((tmp_path / f"c.{ending}").read_bytes() for ending in ("png", "pdf", "html"))
    svg, chart = (
        ElementTree.parse(tmp_path / "c.svg").getroot(),
        cli("chart length cherry --width 400 --json").json,
    )
    assert png.startswith(b"\x89PNG")
    assert struct.unpack(">I", png[16:20])[0] == pytest.approx(3 * float(svg.get("width")), abs=3)
    assert pdf.startswith(b"%PDF")
    assert chart["title"]["text"][0] in words(svg)
    assert f"<title>{chart['description']}</title>".encode() in html
    assert b"default-src 'none'" in html
    assert json.loads((tmp_path / "c.json").read_text()) == chart


@pytest.mark.parametrize(("kind", "game"), [("length", "cherry"), ("players", "cherry"), ("holds", "cherry")])
def test_python_gets_a_valid_altair_chart_that_it_can_change(kind, game):
    changed = bo.chart(kind, game).properties(background="black").to_dict(validate=True)
    assert changed["background"] == "black"
    assert changed["datasets"] == spec(kind, game)["datasets"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("length monopoly", "endless"),
        ("players monopoly", "endless"),
        ("finished wall.json", "no game here finishes"),
        ("impact wall.json", "no game here finishes"),
        ("landings goose", "may never finish"),
        ("holds chutes", "no hold"),
        ("counters chutes", "no counter"),
        ("impact chutes --set jumps=null --existing-only", "no jumps"),
        ("income chutes", "economy"),
        ("tournament chutes", "economy"),
        ("lenght chutes", "length"),
        ("length chutes --focus 3", "It is for: graph"),
        ("board monopoly --strategies shark", "It is for: tournament"),
        ("tournament monopoly --rolls 10", "--rolls does nothing"),
        ("board monopoly --by hit", "cannot be ranked"),
        ("board chutes --by rest --after-turns 2", "one or the other"),
        ("graph cherry --focus 99", "99"),
        ("length cherry --arrange pile", "not an arrangement"),
        ("length cherry --width 10", "--width"),
        ("length cherry --vary size=1..40", "room for 36"),
        ("length", "nothing to draw"),
        ("length --db none.duckdb", "none.duckdb"),
        ("length --db none.duckdb --players 2", "as they were made"),
        ("length cherry --db new.duckdb", "needs a simulation"),
    ],
)
def test_what_does_not_fit_is_refused_and_writes_nothing(cli, tmp_path, line, message):
    (tmp_path / "wall.json").write_text(json.dumps(WALL))
    ran = cli(f"chart {line} -o c.svg")
    assert (ran.status, ran.out) == (2, "")
    assert message in ran.err
    assert [path.name for path in tmp_path.iterdir()] == ["wall.json"]


def test_python_s_mistakes_are_refused_too():
    assert "names no format" in refusal(bo.chart, "length", COIN, output="chart.gif")
    assert "players" in refusal(bo.chart, "length", COIN, player=2)
    assert "cannot be drawn from" in refusal(bo.chart, "income", bo.solve(COIN))
    assert "drawn as it is" in refusal(bo.chart, "length", bo.solve(COIN), players=2)


@pytest.mark.parametrize("kind", [*kinds_for(bo.load(HOSTILE)), "compare"])
def test_hostile_names_stay_text_and_within_the_picture(kind):
    svg = drawn(spec(kind, HOSTILE, vary={"with": list(HOSTILE["variants"])}))
    assert any(MARKUP in said for said in words(svg))
    assert not any("\x1b" in said for said in words(svg))
    assert not [element for element in svg.iter() if element.get("id") == "x"]
    assert float(svg.get("width")) < 790


def test_each_hostile_name_keeps_its_own_bar():
    said = words(drawn(spec("landings", HOSTILE)))
    assert {f"{square} {name}" for square, name in enumerate(NAMES[:5])} <= set(said)


@pytest.mark.parametrize("kind", ["length", "remaining", "players", "board", "landings", "matrix", "graph"])
def test_a_board_of_one_square_is_drawn(kind):
    chart = spec(kind, {"size": 1, "overshoot": "win"}, width=280)
    said = words(drawn(chart))
    assert chart["title"]["text"][0] in said
    assert not {"NaN", "−1", "120%"} & set(said)


@settings(max_examples=25)
@given(boards() | mixed_games() | mixed_games("loop"), st.sampled_from([None, 1, 100]))
def test_any_game_is_drawn_or_refused(source, trials):
    unless_it_breaks_a_rule(bo.solve, source)
    game = bo.load(source)
    run = {"rolls" if game.endless else "games": trials, "seed": 1, "max_turns": 200}
    for kind in sorted(set(KINDS) - {"players", "tournament"}):
        try:
            chart = spec(kind, game, **run)
        except bo.BoardOddsError:
            assert kind not in ("board", "transitions", "matrix", "graph")
        else:
            assert "unknown" not in json.loads(json.dumps(chart, allow_nan=False))["description"]


@pytest.mark.parametrize(
    ("ask", "shown"),
    [
        (bo.load, "<img"),
        (bo.solve, "turns on average"),
        (lambda game: bo.compare(game, {"with": [MARKUP, "none"]}), "The quickest game"),
        (bo.transitions, "<img"),
        (bo.impact, "The ladder from 5 to 7"),
        (lambda game: bo.play(game, seed=1), "<pre>"),
        (lambda game: bo.games(), "<table>"),
        (lambda game: bo.report(game, sections="findings"), "<iframe"),
    ],
)
def test_games_and_results_show_themselves_in_a_notebook(ask, shown):
    html = pickle.loads(pickle.dumps(ask(HOSTILE)))._repr_html_()
    assert shown in html
    assert "<b id" not in html
    assert "<script" not in html
