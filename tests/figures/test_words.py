"""What the terminal says of scored, co-operative and fixed-length games."""

import json
import re

import pytest
from figures.small_games import PIT, REFUNDS, SHOP, TOSSES

import boardodds as bo
from boardodds.present import present
from boardodds.present.blocks import Tiles


@pytest.fixture
def says(cli, tmp_path):
    def run(command, game, options=""):
        (tmp_path / "game.json").write_text(json.dumps(game))
        ran = cli(f"{command} game.json {options}")
        return re.sub(r"\s+", " ", ran.out + ran.err)

    return run


def tiles(odds):
    (found,) = [block for block in present(odds) if isinstance(block, Tiles)]
    return [figure.label for figure in found.figures]


def test_the_headlines_suit_the_game():
    assert tiles(bo.solve(SHOP, players=1)) == ["Average score", "Median score"]
    assert tiles(bo.solve(SHOP))[:2] == ["Seat 1’s average score", "Seat 1 wins"]
    assert tiles(bo.solve(PIT))[0] == "Won"


def test_a_lost_game_is_not_called_unfinished(says):
    said = says("solve", PIT)
    assert "Won 50.00% of games Lost 50.00% of games" in said
    assert "the game is lost when square == 1" in said
    assert "inish" not in said


def test_the_assumptions_name_the_policies_and_the_ending(says):
    said = says("solve", SHOP, "--policy keen,random")
    assert "Every game lasts 2 rounds" in said
    assert "in order: keen, random (random picks evenly among the open options)" in said
    assert "the score is stars; the highest wins, and equals share the win" in said


def test_solve_says_what_it_leaves_to_simulate(says):
    assert "`boardodds simulate` also gives: counters round by round" in says("solve", TOSSES)
    assert "also gives" not in says("solve", SHOP)


def test_winning_back_all_that_is_spent_is_warned_of(says):
    run = "--games 300 --seed 1 --max-turns 300"
    assert "never run out" not in says("simulate", REFUNDS, run)
    said = says("simulate", REFUNDS, f"{run} --set params.refund=6")
    assert re.search(r"Warning: players win 1\.[45]\d* ± [\d.]+ energy for each one spent", said)


def test_sources_are_grouped_by_tag_and_still_add_up():
    from boardodds.present.resources import by_counter, fewer

    coins = by_counter(bo.simulate("party", games=200, seed=1))["coins"]
    rows = fewer(coins, 5)
    assert (rows[0].label, rows[-1].label, len(rows)) == ("landing on blue squares", "all other sources", 5)
    assert sum(row.gained - row.lost for row in rows) == pytest.approx(sum(f.gained - f.lost for f in coins))


def test_varying_the_policy(says):
    rows = bo.compare(SHOP, "policy=keen+thrifty,[keen,random],thrifty").rows
    assert [row.title for row in rows] == ["Keen against thrifty", "Keen against random", "Playing thrifty"]
    assert [row.exact.seats[0] for row in rows] == pytest.approx([1, 0.75, 0.5])
    assert re.search(
        r"Seat 1 wins.* Keen against random 75.00%",
        says("compare", SHOP, "--vary policy=keen+random,keen"),
    )
    assert "--policy is both given and varied" in says(
        "compare", SHOP, "--vary policy=keen,first --policy keen"
    )
    assert "no choices" in says("compare", PIT, "--vary policy=first,random")


def test_varying_a_parameter(says):
    rows = bo.compare(SHOP, "params.price=1..2", players=1).rows
    assert [(row.title, row.exact.scores[0].mean) for row in rows] == [("Price 1", 1), ("Price 2", 0)]
    assert "Every row is the same" in says("compare", SHOP, "--vary params.price=1..2 --policy thrifty")


def test_compare_takes_reach_and_simulates_what_is_too_large(says):
    said = says("compare", TOSSES, "--players 1 --vary rounds=1,2 --reach gold=1 --games 500 --seed 1")
    assert re.search(r"2 rounds 1.0000 .* 7\d\.\d% \(", said)  # 3 games in 4 end with gold
    assert "Players who reach each milestone" in said
    assert "Add --games 10000" in says("compare", TOSSES, "--vary rounds=5,6 --max-states 20")
    rows = bo.compare(TOSSES, "rounds=5,6", max_states=20, games=100, seed=1).rows
    assert [(row.exact, row.simulated.games) for row in rows] == [(None, 100)] * 2


def test_a_plain_race_s_drama_is_a_table_too(cli):
    ran = cli("simulate cherry --players 2 --games 200 --seed 1 --table drama")
    assert ran.out.splitlines()[1].startswith("lead_changes,")
