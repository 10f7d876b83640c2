"""Each figure of a game's course, against values worked out by hand."""

import math

import pytest
from figures.small_games import PIT, REFUNDS, SHOP, TOSSES

import boardodds as bo
from boardodds.figures.spread import spread


def near(expected, error):
    return pytest.approx(expected, abs=4 * (error or 0) + 1e-9)


def simulated(game, **options):
    return bo.simulate(game, games=20_000, seed=1, **options)


both_ways = pytest.mark.parametrize("answer", [bo.solve, simulated], ids=["exact", "simulated"])


def test_a_spread_from_chances_and_from_counts():
    exact = spread([10, 0, 10, 4], [0.25, 0.25, 0.25, 0.25])
    assert (exact.mean, exact.min, exact.max, exact.values, exact.pmf) == (
        6,
        0,
        10,
        (0, 4, 10),
        (0.25, 0.25, 0.5),
    )
    assert exact.sd == pytest.approx(math.sqrt(18))
    assert [exact.quantiles[share] for share in (0.25, 0.5, 0.75)] == [0, 4, 10]
    counted = spread([0, 4, 10], [1, 1, 2], games=4)
    assert counted.mean_se == pytest.approx(math.sqrt(24 / 4))
    assert spread([1], [0]) is None


@both_ways
def test_scores_and_counters_at_the_end(answer):
    odds = answer(TOSSES)
    assert odds.ended == odds.finish == pytest.approx(1)
    for score in odds.scores:
        assert score.mean == near(1, score.mean_se)
        assert score.sd == pytest.approx(math.sqrt(0.5), abs=0.01)
        assert [score.quantiles[share] for share in (0.025, 0.5, 0.9)] == [0, 1, 2]
    gems = [own for own in odds.seat_counters if own.counter == "gems"]
    assert [own.seat for own in gems] == [1, 2]
    assert gems[1].at_end.mean == near(4 / 4, gems[1].at_end.mean_se)


@both_ways
def test_a_counter_round_by_round(answer):
    path = answer(TOSSES).seat_counters[0].by_round
    assert (path.rounds, path.low, path.high) == ((0, 1, 2), (0, 0, 0), (0, 1, 2))
    assert list(path.mean) == [
        near(mean, error) for mean, error in zip((0, 0.5, 1), path.mean_se or [0] * 3, strict=True)
    ]


@both_ways
def test_where_a_counter_comes_from_and_goes(answer):
    odds = answer(REFUNDS)  # 2 energy last 8/3 rolls, of which a quarter are refunded
    flows = {flow.label: flow for flow in odds.flows if flow.counter == "energy"}
    spent, won = flows["each roll"], flows["the luck card refund"]
    assert (spent.gained, spent.lost) == (0, near(8 / 3, spent.lost_se))
    assert (won.gained, won.lost) == (near(2 / 3, won.gained_se), 0)
    (back,) = odds.payback
    assert (back.counter, back.ratio) == ("energy", near(1 / 4, back.ratio_se))


@both_ways
def test_flows_and_milestones_are_a_player_s(answer):
    odds = answer(TOSSES)
    (gems,) = [flow for flow in odds.flows if flow.counter == "gems"]
    assert (gems.source, gems.detail, gems.gained) == ("milestone", ("gold", "2"), near(1, gems.gained_se))
    (goal,) = odds.milestones
    assert goal.share == near(1 / 4, goal.share_se)


@both_ways
def test_when_milestones_are_reached(answer):
    first, second, never = answer(REFUNDS).milestones
    assert (first.share, second.share, never.share, never.round) == (near(1, 0), near(1, 0), 0, None)
    assert first.round.mean == near(4 / 3, first.round.mean_se)
    assert second.round.mean == near(8 / 3, second.round.mean_se)


def test_what_is_spent_is_found_from_the_rules():
    assert simulated(SHOP).payback is None  # gold is spent, but the game's end does not hang on it
    fruit = bo.simulate("orchard", policy="fullest", games=50, seed=1)
    assert fruit.payback is None  # the end hangs on the fruit, but rolling does not cost any
    assert [back.counter for back in bo.simulate("event", games=20, seed=1).payback] == ["dice"]


@both_ways
def test_how_often_each_option_is_open_and_taken(answer):
    uses = {(use.seat, use.option): use for use in answer(SHOP, policy="random,thrifty").choices}
    work, buy = uses[1, "work"], uses[1, "buy"]
    assert (work.open, work.taken, work.share) == (
        near(2, 0),
        near(1.5, work.taken_se),
        near(0.75, work.share_se),
    )
    assert (buy.open, buy.taken) == (near(1, 0), near(0.5, buy.taken_se))
    assert (uses[2, "buy"].open, uses[2, "buy"].share) == (near(1, 0), 0)


@both_ways
def test_the_leader_and_the_margin(answer):
    drama = answer(TOSSES).drama
    (leader,) = drama.leader
    # Half the games are level, and a lead of 1 is halved when it is caught, 1 time in 4.
    assert (leader.round, leader.going, leader.wins) == (1, near(1, 0), near(1 / 4 + 7 / 16, leader.wins_se))
    assert drama.margin.mean == near(8 / 16 + 2 * 2 / 16, drama.margin.mean_se)
    assert drama.lead_changes.mean == 0  # drawing level changes nothing


@both_ways
def test_lead_changes(answer):
    changes = answer(TOSSES | {"rounds": 3}).drama.lead_changes
    assert changes.mean == near(1 / 2 * 1 / 4 * 1 / 4, changes.mean_se)  # ahead, caught, then passed


@both_ways
def test_the_longest_turn(answer):
    heads = {"track": "loop", "size": 2, "dice": [0, 1], "again": {"when": "roll == 1"}, "rounds": 1}
    turn = answer(heads | {"score": "square"}, players=2).drama.longest_turn
    assert turn.mean == near(8 / 3, turn.mean_se)  # the longer of two runs of heads


@both_ways
def test_a_lost_game_has_ended(answer):
    odds = answer(PIT)
    assert (odds.ended, odds.lost) == (pytest.approx(1), near(0.5, odds.finish_se))


def test_every_figure_has_a_table():
    tables = simulated(TOSSES).tables()
    assert {"scores", "seat_counters", "by_round", "flows", "milestones", "drama", "leader"} <= set(tables)
    assert tables["milestones"].records()[0]["round_mean"] == 2
    assert tables["by_round"].records()[0] == {
        "counter": "gold",
        "seat": 1,
        "round": 0,
        "mean": 0,
        "mean_se": 0,
        "low": 0,
        "high": 0,
    }
    assert simulated(SHOP).table("choices").records()[1]["taken"] == 1
    assert simulated(REFUNDS).summary()["payback_energy"] == pytest.approx(0.25, abs=0.01)


PURSE = {
    "size": 2,
    "dice": [1],
    "overshoot": "win",
    "counters": {"gold": {"start": 1}},
    "on_land": {1: {"add": {"gold": 2}}},
}


@pytest.mark.parametrize(("counters", "gold"), [(None, 3), ({"gold": 10}, 12)])
def test_a_reward_begins_where_the_question_says(counters, gold):
    assert bo.solve(PURSE, counters=counters).rewards == {"gold": gold}
    assert bo.simulate(PURSE, counters=counters, games=10, seed=1).rewards == {"gold": gold}


@pytest.mark.parametrize("option", ["reach", "counters"])
def test_a_value_without_its_counter_is_refused(option):
    with pytest.raises(bo.BoardOddsError, match=f"`{option}=` .* `5`.*coins"):
        bo.solve(PURSE, **{option: 5})
