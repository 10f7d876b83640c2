import pytest
from charts.reading import GIFT, POSITION, column, drawn, spec, subtitle, tables, title, words
from helpers import refusal

import boardodds as bo

DUEL = {"strategies": "friedman,shark", "games": 400, "seed": 5}


@pytest.fixture(scope="module")
def duel():
    return bo.tournament("monopoly", **DUEL)


@pytest.fixture(scope="module")
def traded():
    return bo.tournament("monopoly", position=POSITION, trade=GIFT, games=400, seed=5)


def test_wins_have_their_intervals_and_the_cut_off_games_their_own_bar(duel):
    chart = spec("tournament", duel, part="wins")
    strategies, seats = tables(chart, "label", "low")
    assert column(strategies, "label", "value") == pytest.approx(
        {name: odds.wins / 400 for name, odds in duel.strategies.items()}
        | {"No one (cut off)": duel.unfinished / 400}
    )
    assert (strategies[0]["low"], strategies[0]["high"]) == pytest.approx(
        duel.strategies["shark"].chance_interval, 1e-5
    )
    assert [row["value"] for row in seats[:2]] == pytest.approx(duel.seats)
    assert chart["description"].startswith(
        f"The strategy shark wins {100 * duel.strategies['shark'].chance:.1f} ±"
    )
    assert "ahead of friedman" in chart["description"]


def test_a_lead_within_chance_is_not_called():
    twins = [{"name": "a"}, {"name": "b"}]
    assert "too close to call" in title("tournament", "monopoly", strategies=twins, games=200)


def test_length_groups_and_cash_are_the_result_s(duel):
    (bars,) = tables(spec("tournament", duel, part="length"), "from", "y")
    rounds = duel.length.rounds
    assert sum(row["y"] for row in bars[:10]) == pytest.approx(1 - rounds.survival[int(bars[9]["to"])], 1e-5)
    held, won = (
        column(rows, "label", "value") for rows in tables(spec("tournament", duel, part="groups"), "label")
    )
    assert held == pytest.approx({name: group.winner_held for name, group in duel.groups.items()}, 1e-5)
    assert won == pytest.approx({name: group.holder_wins for name, group in duel.groups.items()}, 1e-5)
    cash, worth = tables(spec("tournament", duel, part="cash"), "going")
    for rows, figures in (
        (cash, duel.fortunes.sides["shark"].cash),
        (worth, duel.fortunes.sides["shark"].worth),
    ):
        means = [row["y"] for row in rows if row["series"] == "shark"]
        assert means == pytest.approx(figures[: len(means)], 1e-5)
    assert rounds.quantiles["0.75"] < cash[-1]["x"] <= rounds.quantiles["0.95"]


def test_a_trade_leads_the_chart(traded):
    chart = spec("tournament", traded)
    assert chart["description"].startswith("The trade helps Ann most")
    change = tables(spec("tournament", traded, part="trade"), "label", "low")[0]
    assert [row["value"] for row in change] == pytest.approx(
        [100 * points for points in traded.trade.no_deal.change]
    )
    assert {"Wins by player", "What the trade changes", "Length", "Cash"} <= set(words(drawn(chart)))


def test_a_tournament_in_which_nothing_finishes_is_still_drawn():
    result = bo.tournament("monopoly", games=20, max_rounds=2, seed=1)
    assert "No game has a winner within 2 rounds" in words(drawn(spec("tournament", result)))
    assert "no game of the tournament finished" in refusal(bo.chart, "tournament", result, part="groups")
    assert "no trade" in refusal(bo.chart, "tournament", result, part="trade")
    assert "cash" in refusal(bo.chart, "tournament", result, part="cosh")


def test_a_played_a_stored_and_a_given_tournament_are_drawn_alike(duel, tmp_path):
    db = tmp_path / "money.duckdb"
    assert (
        spec("tournament", "monopoly", db=db, log=0, **DUEL)
        == spec("tournament", duel)
        == spec("tournament", db=db)
    )


def test_varied_rules_get_a_panel_each():
    chart = spec("tournament", bo.load("monopoly", variants=["uk"]), vary=["players=2,4"], games=20)
    assert [panel["title"]["text"] for panel in chart["concat"]] == [["2 players"], ["4 players"]]
    assert [len(rows) for rows in tables(chart, "label")] == [3, 5]
    assert subtitle(chart).startswith(
        "Monopoly, London board (the London names, from Old Kent Road to Mayfair)."
    )
    assert "20 simulated games of 2 to 4 players (seed 1)" in subtitle(chart)


def test_a_database_of_both_kinds_of_run_is_reported(tmp_path):
    db = tmp_path / "mixed.duckdb"
    bo.simulate("cherry", games=50, seed=1, db=db)
    bo.tournament("monopoly", position=POSITION, trade=GIFT, games=400, seed=5, db=db, log=0)
    report = bo.report(db=db)
    assert report.sections[:3] == ("findings", "tournament", "length")
    assert any(finding.startswith("The trade helps Ann") for finding in report.findings)
    assert "<summary>The position: position.yaml</summary>" in report.html
    assert "Seeds 1, 5." in report.html
    assert "none of these runs is a tournament" in refusal(bo.chart, "tournament", db=db, runs=[1])


def test_a_report_does_not_pass_over_a_mistaken_strategy():
    assert "shark" in refusal(bo.report, "monopoly", strategies="shrak")


def test_players_names_stay_text():
    names = ["<b id='x'>", "constructor", "\"]+warn(1)+'"]
    result = bo.tournament("monopoly", position={"players": [{"name": n} for n in names]}, games=20, seed=1)
    assert set(names) <= set(words(drawn(spec("tournament", result))))
    assert "<b id" not in result._repr_html_()
