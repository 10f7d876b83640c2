"""`policy`: its tables, its verdict and its chart."""

import csv
import json
from pathlib import Path

import pytest
from helpers import refusal

import boardodds as bo

# Two turns at best, with a stride each; the hat changes nothing.
STROLL = """
size: 4
overshoot: win
dice: [[1]]
before_roll: {choose: hat}
on_roll: {choose: pace}
choices:
  hat: {options: {red: {}, blue: {}}}
  pace: {options: {step: {when: square < 3, do: {move: 0}}, stride: {do: {move: 2}}}}
policies:
  dawdle: {pace: {step: 1}}
"""


def test_a_verdict_worked_by_hand(cli):
    found = bo.policy(bo.loads(STROLL))
    hat, pace = found.choices
    assert (found.best.value, pace.per_game) == pytest.approx((2, 2))
    assert [record.verdict for record in pace.options] == ["never best", "always best"]
    assert [(rule.place, rule.option, rule.always) for rule in pace.squares] == [
        ("0", "stride", True),
        ("2", "stride", True),
    ]
    assert {record.verdict for record in hat.options} == {"never better than another"}
    assert [worth.worth for worth in found.verdict.worth] == pytest.approx([0, 2])
    assert [(rival.value, rival.unit) for rival in found.verdict.against] == [
        (pytest.approx(4), "mean turns"),
        (0, "chance of finishing"),
    ]
    Path("stroll.yaml").write_text(STROLL)
    screen = " ".join(cli("policy stroll.yaml").out.split())
    assert "“hat” changes nothing" in screen
    assert "“step” is never best" in screen


@pytest.mark.parametrize("start", ["0,0", "0,5"])
def test_skill_against_luck_is_the_mean_over_the_seats(start):
    for rival in bo.policy("lanes", start=start).verdict.against:
        first = bo.solve("lanes", start=start, policy=["best", rival.policy]).seats[0]
        second = bo.solve("lanes", start=start, policy=[rival.policy, "best"]).seats[1]
        assert rival.seats == pytest.approx((first, second), abs=1e-7)
        assert rival.value == pytest.approx((first + second) / 2, abs=1e-7)


def test_a_games_only_choice_is_worth_all_that_best_wins_from_random():
    verdict = bo.policy(bo.load("pig", settings=["size=40"])).verdict
    assert verdict.worth[0].worth == pytest.approx(verdict.against[0].value - 0.5, abs=1e-7)


def test_decisions_are_met_as_often_as_solve_says():
    (guide,) = bo.policy("pig", players=1).choices
    uses = {use.option: use.taken for use in bo.solve("pig", players=1, policy="best").course.choices}
    assert guide.per_game == pytest.approx(sum(uses.values()), rel=1e-6)
    assert guide.per_game * guide.options[1].share == pytest.approx(uses["hold"], rel=1e-6)


def test_pigs_threshold_is_by_both_scores_and_agrees_with_each_decision(cli):
    assert cli("policy pig --set size=50 -o pig.csv").status == 0
    with Path("pig.csv").open() as file:
        holds = [row for row in csv.DictReader(file) if row["best"] == "hold"]
    least = {}
    for row in holds:
        scores = int(row["square at the turn's start"]), int(row["rival's square"])
        least.setdefault(scores, int(row["squares gained this turn"]))
    rule = bo.policy(bo.load("pig", settings=["size=50"])).choices[0].threshold
    assert (rule.option, rule.by) == ("hold", ("square at the turn's start", "rival's square"))
    assert least
    assert {row[:2]: row[2] for row in rule.rows if row[2] is not None} == least


def test_pieces_are_listed_as_they_are_typed():
    rows = bo.policy(bo.load("ur", settings=["pieces.count=2"])).table().records()
    (row,) = (r for r in rows if (r["pieces"], r["rival's pieces"], r["roll"]) == ("3+9", "6+13", 3))
    assert (row["best"], row["next_best"]) == ("3", "9")
    assert (row["value"], row["next_value"]) == pytest.approx((0.4790365994, 0.3488429547))


def test_it_needs_a_choice_and_a_best_seat():
    assert "no choices" in refusal(bo.policy, "chutes")
    assert "no seat plays `best`" in refusal(bo.policy, "lanes", policy="random")
    assert "`players=1`" in refusal(bo.policy, "lanes", players=2, max_states=500)


@pytest.mark.parametrize(
    ("arguments", "drawn"),
    [
        ("lanes", "on each square"),
        ("pig --set size=50", "Rival's square"),
        ("pig --players 1", "Squares gained this turn"),
        ("ur --set pieces.count=2", "Moved, when it could be"),
        ("orchard", "Share of decisions"),
    ],
)
def test_the_chart_suits_the_choice(cli, arguments, drawn):
    assert drawn in json.dumps(cli(f"chart policy {arguments} --json").json)
