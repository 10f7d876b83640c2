"""Games that are not plain races: hand-worked cases, and figures from independent solvers."""

import pytest
from helpers import exactly, line, loop, refusal

import boardodds as bo

COIN = "dice: [0, 1]\n"
SHORT_EVENT = [
    "counters.dice.start=12",
    "on_land.mine=null",
    "on_land.20=null",
    "milestones.points={4: {add: {dice: 3}}, 10: {add: {dice: 5}}}",
]
SHORT_LUDO = [
    "size=11",
    "dice=d3",
    "pieces.count=2",
    "pieces.common={first: 1, last: 7, ring: 8, sides: 4}",
    "again={when: roll == 3, limit: 3}",
    "on_roll={if: square > 0, then: {move: roll}, else: {if: roll == 3, then: {move: 1}}}",
]


@pytest.mark.parametrize(
    ("name", "settings", "policy", "first_seat", "turns", "rounds"),
    [
        ("pig", [], "hold-at-limit", 1, 12.6367694905, 12.6367694905),  # Neller and Presser: 12.637
        (
            "pig",
            ["size=20", "params.limit=8"],
            "hold-at-limit,random",
            0.7303888392,
            5.7101039616,
            3.2202464004,
        ),
        ("orchard", [], "fullest", 0.6313573066, 22.0757633738, 22.0757633738),
        ("orchard", [], "random", 0.5966320157, 22.9700508283, 22.9700508283),
        ("lanes", [], "daredevil", 1, 19.0925925926, 19.0925925926),
        ("lanes", ["ends=round"], "daredevil,random,first", 0.6062807135, 42.8722047084, 14.2907349028),
        ("party", ["rounds=2"], "shopper,random", 0.7603270629, 4, 2),
        ("event", SHORT_EVENT, "sniper", 1, 7.8079028399, 7.8079028399),
        ("ur", ["pieces.count=1"], "first,first", 0.5300498395, 14.2358734964, 7.3829616679),
        ("ur", ["pieces.count=2"], "greedy,random", 0.6458844455, 28.6874148899, 14.6666496677),
        ("ludo", ["pieces.count=1"], "first,first", 0.5182835464, 37.6281519854, 19.0732177659),
        ("ludo", SHORT_LUDO, "hunter,runner", 0.5872173292, 22.1573819823, 11.3722996557),
    ],
)
def test_an_independent_solver_agrees(name, settings, policy, first_seat, turns, rounds):
    odds = bo.solve(bo.load(name, (), settings), players=len(policy.split(",")), policy=policy)
    found = (odds.seats[0], odds.length.turns.mean, odds.length.rounds.mean)
    assert found == pytest.approx((first_seat, turns, rounds), abs=1e-9)
    scores = {"party": [7.1678597965, 12.4289813862], "event": [6.9634420478]}.get(name, [])
    assert [score.mean for score in odds.scores or ()] == pytest.approx(scores, abs=1e-9)


@pytest.fixture(params=["", "meet: bump\n"], ids=["apart", "at one table"])
def toss(request):
    """The first head finishes. No one can be bumped, but with `meet` the whole table is solved."""
    return lambda text, size=1, dice=COIN: line(dice + request.param + text, size=size)


def test_those_who_finish_in_one_round_share_the_win(toss):
    odds = bo.solve(toss("ends: round"), players=2)
    assert odds.seats == exactly((1 / 2, 1 / 2))
    assert odds.length.rounds.mean == exactly(4 / 3)
    assert odds.length.turns.pmf[:5] == exactly((0, 0, 3 / 4, 0, 3 / 16))
    assert (odds.finish, odds.ended, odds.length.rolls.mean) == exactly((1, 1, 8 / 3))


def test_when_all_play_on_the_first_still_wins_and_skipped_turns_do_not_count(toss):
    odds = bo.solve(toss("ends: all"), players=2)
    assert odds.seats == exactly((2 / 3, 1 / 3))
    assert (odds.length.rounds.mean, odds.length.turns.mean) == exactly((8 / 3, 4))
    assert (odds.length.rounds.min, odds.length.turns.min) == (1, 2)


def test_a_game_that_all_lose_ends_with_no_winner(toss):
    odds = bo.solve(toss("lose: square == 0"), players=3)
    assert odds.seats == exactly((1 / 2, 1 / 4, 1 / 8))
    assert (odds.finish, odds.ended) == exactly((7 / 8, 1))
    assert odds.length.turns.pmf == exactly((0, 4 / 7, 2 / 7, 1 / 7))
    assert "lengths are those of the games that are won" in odds.assumptions


def test_the_last_round_ends_a_game_that_no_one_has_won(toss):
    odds = bo.solve(toss("rounds: 2"), players=2, unusual=2)
    assert odds.seats == exactly((1 / 2 + 1 / 8, 1 / 4 + 1 / 16))
    assert (odds.ended, odds.unusual.exactly) == exactly((1, 1 / 5))


def test_scores_are_those_when_the_first_finishes(toss):
    odds = bo.solve(toss("rounds: 1\nscore: 5 * square"), players=2)
    assert odds.seats == exactly((1 / 2 + 1 / 8, 1 / 4 + 1 / 8))
    assert [score.mean for score in odds.scores] == exactly([5 / 2, 5 / 4])
    assert odds.scores[1].sd == exactly(5 * 3**0.5 / 4)
    assert (odds.drama.margin.values, odds.drama.margin.pmf) == ((0, 5), exactly((1 / 4, 3 / 4)))


def test_a_game_may_never_end():
    trap = "dice: d2\nholds: {pit: {at: 1, release: roll > 2}}\non_land: {1: {hold: pit}}\n"
    both = bo.solve(line(trap + "ends: all", size=2), players=2)
    assert (both.finish, both.ended, *both.seats) == exactly((1 / 4, 1 / 4, 1 / 4, 0))
    either = bo.solve(line(trap + "ends: round", size=2), players=2)
    assert (either.ended, *either.seats) == exactly((3 / 4, 3 / 8, 3 / 8))


def test_a_game_that_cannot_be_won_has_no_length():
    odds = bo.solve(loop("rounds: 2"), players=2)
    assert (odds.finish, odds.ended, odds.seats, odds.length) == (0, 1, (0, 0), None)


def test_seats_that_play_apart_need_only_their_own_states():
    odds = bo.solve("lanes", players=16, policy="daredevil", max_states=100)
    assert sum(odds.seats) == exactly(1)
    assert list(odds.seats) == sorted(odds.seats, reverse=True)
    level = bo.solve(bo.load("lanes", (), ["ends=round"]), players=16, policy="daredevil", max_states=100)
    assert level.seats == exactly([1 / 16] * 16)


def test_a_table_that_is_too_large_points_to_a_simulation():
    assert "simulate" in refusal(bo.solve, "party", max_states=1000)


def test_the_options_of_a_solo_game_that_can_be_lost():
    game = line(
        "dice: d3\nlose: square == 1\ncounters: {n: {max: 5}}\non_roll: [{move: roll}, {add: {n: 1}}]", size=3
    )
    odds = bo.solve(game, fractions=True, likeliest=True, reach={"n": 2}, after_turns=5, hit=2)
    assert (odds.finish, odds.length.turns.mean_fraction) == (exactly(2 / 3), "3/2")
    assert (odds.length.rolls.mean, odds.length.rolls.mean_fraction) == (exactly(3 / 2), "3/2")
    assert [step.end for step in odds.shortest] == ["3"]
    assert (odds.likeliest.probability, odds.reach[0].at_end) == exactly((1 / 3, 1 / 3))
    assert list(odds.after.places.values()) == exactly([0, 1 / 3, 0, 2 / 3])
    assert (odds.hits[0].chance, odds.hits[0].of_finished) == exactly((1 / 3, 1 / 2))
    assert odds.places["1"].rest == exactly(1 / 3)
    assert bo.solve(game, start=2, counters={"n": 4}).seat_counters[0].at_end.values == (5,)


def test_a_hit_is_counted_for_each_seat_until_the_game_is_over():
    (hit,) = bo.solve(line("dice: d2\nrounds: 1", size=2), players=2, hit=1).hits
    assert (hit.chance, *hit.seats, hit.of_finished) == exactly((1 / 2, 1 / 2, 1 / 4, 1 / 3))


def test_several_pieces_are_on_no_one_place():
    game = line("pieces: {count: 2}", size=3)
    assert "hit" in refusal(bo.solve, game, policy="first", after_turns=1)
    assert bo.solve(game, policy="first").places is None


def test_an_endless_game_with_choices():
    choice = "choices: {pace: {options: {walk: {do: {move: 1}}, rest: {do: {add: {naps: 1}}}}}}"
    game = loop(f"dice: none\ncounters: {{naps: {{}}}}\non_roll: {{choose: pace}}\n{choice}", size=4)
    odds = bo.solve(game, policy="random")
    assert (odds.places["2"].rest, odds.rewards["naps"], odds.flows[0].gained) == exactly(
        (1 / 4, 1 / 2, 1 / 2)
    )
    assert [use.share for use in odds.choices] == exactly([1 / 2, 1 / 2])
    assert "affect each other" in refusal(bo.solve, game, policy="random,first")


def test_counters_and_milestones_round_by_round():
    rules = "counters: {heads: {}, gems: {}}\non_roll: {add: {heads: roll}}\nrounds: 3\nscore: heads\n"
    odds = bo.solve(loop(COIN + rules + "milestones: {heads: {2: {add: {gems: 10}}}}"), players=2)
    heads, _, gems, _ = odds.seat_counters
    assert heads.at_end.pmf == exactly((1 / 8, 3 / 8, 3 / 8, 1 / 8))
    assert (heads.by_round.mean, heads.by_round.high) == (exactly((0, 0.5, 1, 1.5)), (0, 1, 2, 3))
    assert (gems.at_end.mean, gems.by_round.mean) == (exactly(5), exactly((0, 0, 2.5, 5)))
    (goal,) = odds.milestones
    assert (goal.share, goal.round.values, goal.round.pmf) == (exactly(1 / 2), (2, 3), exactly((0.5, 0.5)))
    assert [(flow.source, flow.gained) for flow in odds.flows] == [
        ("roll", exactly(1.5)),
        ("milestone", exactly(5)),
    ]
    # With two rounds to go, a lead of 1 is kept 11 times in 16, lost once, and drawn 4 times.
    assert odds.drama.leader[0].wins == exactly(1 / 2 * 1 / 2 + 1 / 2 * (11 / 16 + 4 / 16 / 2))
    assert odds.drama.lead_changes.mean == exactly(1 / 2 * 1 / 16)


def test_dice_won_for_each_die_spent():
    rules = "counters: {dice: {start: 1, max: 60}}\nfinish: dice == 0\n"
    rules += "on_roll: [{add: {dice: -1}}, {move: roll}]\n"
    (back,) = bo.solve(loop(rules + "dice: d4\non_land: {0: {add: {dice: 1}}}", size=4)).payback
    assert (back.spent, back.ratio) == exactly((4 / 3, 1 / 4))


def test_the_longest_turn():
    longest = bo.solve(line(COIN + "again: {when: roll == 0}", size=2)).drama.longest_turn
    assert longest.pmf[:2] == exactly((1 / 4, 9 / 16 - 1 / 4))
    assert longest.mean == pytest.approx(8 / 3, abs=1e-9)


def test_a_reward_begins_where_it_is_put():
    odds = bo.solve(
        line(COIN + "counters: {gems: {start: 2}}\non_land: {1: {add: {gems: 1}}}", size=2),
        counters={"gems": 10},
    )
    assert (odds.rewards["gems"], odds.seat_counters[0].at_end.mean) == exactly((11, 11))


def test_no_one_wins_by_score_if_all_must_go_out():
    odds = bo.solve(loop(COIN + "lose: square == 1\nscore: square"), players=2)
    assert (odds.finish, odds.ended, odds.length, odds.scores[0].mean) == (0, 1, None, 1)


def test_a_very_long_game_keeps_its_digits():
    game = line("dice: {0: 999999999999, 1: 1}\nends: round", size=1)
    assert bo.solve(game).length.turns.mean == exactly(1e12)
    assert bo.solve(game, players=2).length.rounds.mean == exactly(1 / (2e-12 - 1e-24))
