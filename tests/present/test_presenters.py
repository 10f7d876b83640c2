"""Each thing is worded once, and shows in every front end."""

import html
import json
import re

import pytest

import boardodds as bo
from boardodds.present import PRESENTERS, odds, present, wording
from boardodds.present.blocks import Figure, Grid
from boardodds.present.tournament import verdict
from boardodds.render import terminal
from boardodds.render.outputs import Picture, Report
from boardodds.web.jobs import JOBS

COIN = {"name": "Coin", "size": 3, "overshoot": "win", "dice": "d2"}
POSITION = {"players": [{"name": "Ada", "deeds": [16, 18]}, {"name": "Ben", "deeds": [19]}]}


def job(name, **body):
    """A studio job in this process, where a test's patches hold."""
    request, answer = JOBS[name]
    return answer.run(request.model_validate(body), lambda news: None)


def grids(result):
    return [block for block in present(result) if isinstance(block, Grid)]


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (wording.number(1234.5678), "1,235"),
        (wording.number(0.5, 0.0123), "0.500 ± 0.012"),
        (wording.number(float("nan")), "unknown"),
        (wording.percent(0.99999), "over 99.99%"),
        (wording.share(0.9996), "99.96%"),
        (wording.signed(-1.1449), "−1.14"),
        (wording.signed(0.0), "0"),
        (wording.points(0.0312, 0.004), "+3.12 ± 0.40"),
        (wording.points_interval((-0.001, 0.02)), "−0.10 to +2.00"),
        (wording.tiny_chance(-400.5), "3.162 × 10⁻⁴⁰¹"),
        (wording.tiny_chance(-31.000001), "1.000 × 10⁻³¹"),
        ([wording.ordinal(n) for n in (1, 2, 3, 4, 12, 21)], ["1st", "2nd", "3rd", "4th", "12th", "21st"]),
        ((wording.length_unit(1, 1), wording.length_unit(1, 2)), ("turn", "round")),
    ],
)
def test_numbers_are_written_for_people(written, expected):
    assert written == expected


def test_a_printout_says_what_it_holds():
    printout = bo.Printout(title="Goose", paper="a4", pages=3, cards=1, pdf=b"")
    assert "3 pages of A4 paper, with 1 card." in printout._repr_html_()


def test_every_public_result_has_a_presenter():
    public = [getattr(bo, name) for name in bo.__all__]
    results = {kind for kind in public if isinstance(kind, type) and issubclass(kind, bo.Result)}
    assert {kind for kind in results if kind.__name__ not in PRESENTERS} <= {bo.Result, Picture, Report}


def test_a_new_figure_and_a_new_section_show_everywhere(cli, tmp_path, monkeypatch):
    def figures(result, view):
        yield Figure("drama", "Lead changes", 12.345, "a game", headline=True)

    def section(result, view):
        yield Grid("Comebacks", ["Behind by", "Wins"], [["5", "67.89%"]])

    monkeypatch.setattr(odds, "FIGURES", [*odds.FIGURES, figures])
    monkeypatch.setattr(odds, "SECTIONS", [*odds.SECTIONS, section])
    (tmp_path / "coin.json").write_text(text := json.dumps(COIN))
    solved = job("solve", text=text)
    assert solved["figures"][-1]["key"] == "drama"
    for shown in (
        cli("solve coin.json").out,
        cli("simulate coin.json --games 10 --seed 1").out,
        bo.solve(COIN)._repr_html_(),
        bo.report(COIN, sections="tables").html,
        json.dumps(solved["more"]),
        json.dumps(job("simulate", text=text, size=100)),
    ):
        assert all(words in shown for words in ("Lead changes", "12.35", "Comebacks", "67.89%"))
    assert "Lead changes" in bo.report(COIN, sections="findings").html
    assert cli("compare coin.json --vary dice=d2,d3").out.count("12.35") == 2


def test_a_trade_has_one_verdict_everywhere(cli, tmp_path):
    assert list(map(verdict, [(0.01, 0.2), (-0.2, -0.01), (-0.1, 0.1)])) == [
        "gains",
        "loses",
        "too close to call",
    ]
    sheets = {"position": POSITION, "trade": {"transfers": [{"from": "Ben", "to": "Ada", "cash": 1}]}}
    texts = {name: json.dumps(sheet) for name, sheet in sheets.items()}
    for name, text in texts.items():
        (tmp_path / f"{name}.json").write_text(text)
    run = {"strategies": ["balanced"] * 2, "seed": 1, "max_rounds": 5}
    reply = job("tournament", text=bo.show("monopoly").yaml, size=20, **run, **texts)
    assert reply["tables"][1]["header"] == ["Player", "Wins", "Change, in points", "Verdict"]
    for shown in (
        cli("tournament monopoly --position position.json --trade trade.json --games 20 --max-rounds 5").out,
        bo.tournament("monopoly", games=20, **run, **sheets)._repr_html_(),
        bo.report("monopoly", games=20, sections="tournament", **run, **sheets).html,
        json.dumps(reply["blocks"]),
    ):
        assert shown.count("too close to call") == 2
        assert "Ben gives 1 in cash to Ada" in html.unescape(shown)


def test_a_step_says_which_house_it_buys():
    assert grids(bo.income("monopoly"))[-1].rows[0][:3] == ["orange", "3rd house on each street", "300"]
    owner = {"name": "Ada", "deeds": [16, 18, 19], "houses": {16: 2, 18: 2, 19: 2}}
    _, ranking = grids(bo.income("monopoly", position={"players": [owner, {"name": "Ben"}]}))
    assert ranking.rows[0][:3] == ["New York Avenue", "3rd house", "100"]


def test_no_amount_runs_into_a_seat_s_number():
    story = "\n".join(bo.play("monopoly", strategies="shark,balanced,reckless", seed=1).lines())
    assert re.search(r"Seat \d pays \d+ in rent to Seat \d for", story)
    assert not re.search(r"Seat \d \d", story)


@pytest.mark.parametrize(
    "line",
    [
        "solve chutes --set jumps.1=100 --set dice=d1 --unusual 1 --after-turns 1 --top 1 --fractions",
        "solve chutes --set jumps.1=100 --players 2 --unusual 1",
        "simulate chutes --games 1 --max-turns 1 --seed 1",
        "simulate monopoly --rolls 1 --seed 1",
        "compare cherry --vary players=1 --games 1 --seed 1",
        "transitions cherry --rolls 1 --seed 1",
        "play chutes --max-turns 1 --seed 1",
        "tournament monopoly --games 1 --max-rounds 1 --seed 1",
        "check monopoly --set economy.houses=1",
    ],
)
def test_one_of_anything_is_singular(cli, line):
    ran = cli(line)
    assert ran.status == 0, ran.err
    nouns = "rounds|turns|rolls|games|players|places|sets|houses|deeds|squares|jumps"
    assert not re.findall(rf"(?<![\d.,–])(?<!to )\b1 +(?:{nouns})\b.*|\b1 \w+ were", ran.out + ran.err)


def test_a_crowded_table_wraps_its_headings_and_keeps_its_figures_whole(monkeypatch, capsys):
    monkeypatch.setattr(terminal, "_PIPED_WIDTH", 80)
    header = ["Rules", *["Half end within (turns)"] * 4]
    terminal.draw(
        [Grid("", header, [["Passing the end wins, and a six rolls again", *["29.57 ± 0.60"] * 4]])]
    )
    lines = capsys.readouterr().out.splitlines()
    assert any(line.startswith("Passing the end") and line.count("29.57 ± 0.60") == 4 for line in lines)
    assert max(map(len, lines)) <= 80
