"""One record for a kind of chart is enough; and what the charts say of runs, places and decks."""

from functools import partial

from charts.reading import COIN, drawn, spec, subtitle, tables, title, words

import boardodds as bo
from boardodds.render import charts
from boardodds.reports import kinds
from boardodds.web import gallery


def test_a_new_kind_shows_on_the_command_line_in_the_report_and_in_the_studio(cli, request):
    @kinds.kind("Once more", "The same again.", menu="Length, again")
    def again(study):
        return partial(charts.length, study.cases())

    request.addfinalizer(lambda: kinds.KINDS.pop("again"))
    assert cli("chart again cherry --json").json["description"] == title("length", "cherry")
    assert "<h2>Once more</h2>" in bo.report(COIN).html
    case = charts.Case(label="", game=bo.load(COIN), exact=bo.solve(COIN))
    assert gallery.offered(case, case.odds)["again"] == "Length, again"


def test_a_simulated_chart_gives_the_run_s_own_mean_and_longest_game():
    run = bo.simulate(COIN, games=400, seed=1)
    rounds = run.length.rounds
    figures = f"mean {rounds.mean:.3f} ± {rounds.mean_se:.3f}, longest game 3"
    for kind in ("length", "finished", "remaining"):
        assert figures in subtitle(spec(kind, COIN, games=400, seed=1))
    assert f"simulated {figures}" in " ".join(words(drawn(spec("compare", COIN, games=400, seed=1))))


def test_a_comparison_names_the_shortest_version_or_says_that_none_is():
    assert title("length", COIN, vary=["size=1..3"]) == (
        "“1 square” is shortest, at 1.000 turns on average: 1.25 turns shorter than the longest"
    )
    assert title("length", COIN, vary=["name=a,b"]).endswith("no version is clearly shorter")


def test_the_matrix_names_its_places():
    said = words(drawn(spec("matrix", "monopoly")))
    assert said.count("In Jail") == said.count("24 Illinois Avenue") == 2
    assert "40" not in said


def test_the_decks_share_a_scale_and_a_legend():
    chart = spec("holds", "monopoly")
    chance, chest = (panel["layer"][0]["encoding"]["color"] for panel in chart["vconcat"][-1]["concat"])
    assert chance == chest
    assert round(chance["scale"]["domain"][-1], 4) == round(
        max(row["value"] for rows in tables(chart, "row", "value") for row in rows), 4
    )
    assert words(drawn(chart)).count("Draws in 1,000 rolls") == 1


def test_a_tiny_chance_has_a_raised_power():
    assert title("graph", {"track": "loop", "size": 12, "dice": "d10"}, cycle=True).endswith(" × 10⁻¹²")
