"""Charts and reports of games with scores, choices and a table."""

import shlex

import pytest
from charts.reading import column, drawn, spec, subtitle, tables, title
from figures.small_games import PIT, REFUNDS, SHOP, TOSSES

import boardodds as bo
from boardodds.figures.seating import reseated
from boardodds.options import Options
from boardodds.reports import study


@pytest.mark.parametrize(
    ("kind", "game", "options", "finding"),
    [
        (
            "scores",
            SHOP,
            {"policy": "keen,thrifty"},
            "Average scores run from 0 in seat 2 to 1.000 in seat 1",
        ),
        ("counters", SHOP, {"policy": "thrifty"}, "A player ends with 2.000 gold on average"),
        ("rounds", SHOP, {"policy": "thrifty"}, "On average, seat 1’s gold went from 0 to 2.00 in 2 rounds"),
        ("flows", REFUNDS, {}, "Players win 0.250 energy for each one spent"),
        ("milestones", TOSSES, {}, "25.0% of players reach 2 gold"),
        ("drama", TOSSES, {}, "The leader after round 1 wins 6"),
        ("choices", SHOP, {"policy": "thrifty"}, "“day: buy” is open, but never taken"),
        ("matchups", SHOP, {}, "“keen” wins 87.5% of its games, ahead of “random” at 50.0%"),
        (
            "compare",
            SHOP,
            {"vary": "policy=keen+thrifty,keen"},
            "highest with “Keen against thrifty”, at 100%",
        ),
        ("finished", PIT, {}, "Half of all games are won by turn 2, and 50.0% are lost"),
        (
            "players",
            SHOP,
            {"policy": "keen,thrifty"},
            "Of 2 seats, the first wins 100% of games, and the last 0%",
        ),
    ],
)
def test_each_chart_states_its_finding_and_draws(kind, game, options, finding):
    chart = spec(kind, game, width=320, **options)
    assert finding in chart["description"]
    assert float(drawn(chart).get("width")) < 380


def test_what_solve_lacks_is_simulated_and_marked():
    assert "10,000 simulated games (seed 1)" in subtitle(spec("drama", TOSSES))
    assert "Exact." in subtitle(spec("scores", TOSSES))


def test_the_bars_are_the_figures():
    shares, times = tables(spec("choices", SHOP, policy="random"), "label", "value")
    assert column(shares, "label", "value") == {"day: work": 0.75, "day: buy": 0.5}
    assert column(times, "label", "value") == {"day: work": 1.5, "day: buy": 0.5}


def test_a_chart_that_does_not_fit_says_what_it_needs():
    for kind, needs in (("scores", "`score`"), ("milestones", "`milestones`"), ("choices", "`choices`")):
        with pytest.raises(bo.BoardOddsError, match=needs):
            title(kind, PIT)


def test_reseating_cuts_what_each_seat_has():
    options = Options(policy="keen,thrifty,random", counters="gold=1,2,3")
    two = reseated(bo.load(SHOP), options, 2)
    assert (two.players, two.policy, two.counters) == (2, ["keen", "thrifty"], {"gold": [1, 2]})


def test_the_players_chart_keeps_within_the_seats():
    (rows, *_) = tables(spec("players", SHOP, players=1), "players")
    assert [row["players"] for row in rows] == [1, 2, 3]


def test_a_report_has_the_sections_that_suit_and_repeats_itself():
    made = bo.report(SHOP, policy=["keen", "random"], counters={"gold": [0, 1]})
    assert {"scores", "drama", "choices", "matchups", "rounds", "flows"} <= set(made.sections)
    assert not {"length", "finished", "remaining", "milestones"} & set(made.sections)
    assert shlex.split(made.command)[3:-2] == ["--counters", "gold=0,1", "--policy", "keen,random"]
    pieces = bo.report("ur", start=["0+0+0+0+0+1+2", "0"], games=20, seed=1, sections="rules")
    assert "--from 0+0+0+0+0+1+2,0+0+0+0+0+0+0" in pieces.command


def test_a_report_starts_no_large_solve_unasked(monkeypatch):
    limits, solve = [], study.solving.solve_what_can_be
    monkeypatch.setattr(
        study.solving,
        "solve_what_can_be",
        lambda game, asked: limits.append(asked.max_states) or solve(game, asked),
    )
    bo.report(SHOP, sections="players,tables")
    assert set(limits) == {200_000}
    bo.report(SHOP, sections="tables", max_states=3_000_000)
    assert limits[-1] == 3_000_000
