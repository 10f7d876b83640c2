"""`transitions`, `impact`, `tune` and the money game, where a game has more than a plain race's keys."""

import pytest
from helpers import exactly, line, refusal

import boardodds as bo

PACE = """
dice: none
on_roll: {choose: pace}
choices: {pace: {options: {walk: {do: {move: 1}}, run: {do: {move: 2}}}}}
seats: {usual: 2}
"""


@pytest.mark.parametrize(
    ("policy", "row"), [("first", (0, 1, 0)), ("random", (0, 0.5, 0.5)), ("best", (0, 0, 1))]
)
def test_transitions_follow_the_policy(policy, row):
    for per in ("hop", "roll", "turn"):
        steps = bo.transitions(line(PACE, size=4), per=per, policy=policy)
        assert steps.matrix[0][:3] == exactly(row)
        assert "one token plays alone" in steps.assumptions


def test_an_unreached_row_follows_the_policy_too():
    steps = bo.transitions(line(PACE, size=4))
    assert "1" in steps.unreached
    assert steps.matrix[3] == (0, 0, 0, 0, 1)


def test_a_roll_begins_in_the_hold_that_before_roll_leaves():
    rules = "dice: [1]\nholds: {cell: {at: 1, release: roll > 1}}\non_land: {1: {hold: cell}}\n"
    steps = bo.transitions(line(rules + "before_roll: {leave: true}", size=3))
    assert "cell" not in steps.unreached
    assert steps.matrix[-1] == (0, 0, 1, 0, 0)


def test_no_turn_begins_where_the_game_is_lost():
    steps = bo.transitions(line("dice: d2\nlose: square == 1", size=3), per="turn")
    assert steps.frequency == exactly((2 / 3, 0, 1 / 3, 0))


def test_what_transitions_cannot_serve():
    assert "simulate" in refusal(bo.transitions, "ur")
    assert "exact" in refusal(bo.transitions, line(PACE), rolls=100)


@pytest.mark.parametrize(
    ("rules", "policy"),
    [
        ("links: {2: 5, 4: 9}\nstops: [6]", None),
        ("counters: {n: {max: 2}}\non_land: {4: {add: {n: 1}}}\nmilestones: {n: {2: {miss_turns: 2}}}", None),
        (
            "counters: {pot: {shared: true, max: 1}}\non_land: {4: {miss_turns: pot}, 5: {add: {pot: 1}}}",
            None,
        ),
        ("seats: {usual: 3}\nmeet: bump\nmeet_at: {4: block}", None),
        ("lose: square == 5\non_land: {4: {miss_turns: 1}}", None),
        ("rounds: 6", None),
        ("links: {2: [3, 6]}\non_land: {4: {miss_turns: 1}}", "random"),
        ("links: {2: [3, 6]}", "best"),
        ("pieces: {count: 2}", "first"),
    ],
)
def test_impact_is_what_solving_again_finds(rules, policy):
    game = line("dice: d3\njumps: {3: 7, 8: 1}\n" + rules, size=10, overshoot="bounce")

    def solved(**changes):
        odds = bo.solve(game.patched(settings=changes), players=1, policy=policy)
        return pytest.approx((odds.finish, odds.length.turns.mean))

    impact = bo.impact(game, policy=policy)
    assert (impact.finish, impact.mean) == solved()
    for jump in impact.jumps:
        assert (jump.finish_without, jump.mean_without) == solved(**{f"jumps.{jump.start}": None})
    for square in impact.squares or ():
        assert (square.finish_without, square.mean_without) == solved(**{f"on_land.{square.square}": None})
    if impact.added:
        for foot, end in [(2, 9), (5, 2), (4, 6), (9, 4)]:
            assert (1, impact.mean + impact.added.change[foot][end]) == solved(**{f"jumps.{foot}": end})
    else:
        assert any("plain race" in note for note in impact.notes)


def test_tune_takes_a_plain_race_at_its_usual_table():
    game = line("dice: d3\njumps: {3: 7, 8: 1}\nlinks: {4: 6}\nstops: [7]\nseats: {usual: 2}", size=12)
    tuned = bo.tune(game, mean=6, tolerance=0.3, seed=1)
    assert bo.solve(tuned.game, players=2).length.rounds.mean == pytest.approx(6, abs=0.3)
    assert "compare" in refusal(bo.tune, game.patched(settings={"rounds": 9}), mean=6)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"links": {3: [4, 11]}, "decks": None, "on_land": None, "economy.cards": None}, "a fork"),
        ({"rounds": 5}, "round a loop"),
        ({"lose": "square == 3"}, "round a loop"),
        ({"meet_at": {3: "bump"}}, "meet_at"),
        ({"before_roll": {"dice": "d6"}}, "before_roll"),
        ({"counters.pot": {"shared": True}}, "shared counter"),
        ({"on_land.3": {"rivals": {"miss_turns": 1}}}, "sees a rival"),
    ],
)
def test_the_money_game_refuses_rules_that_it_would_ignore(settings, words):
    game = bo.load("monopoly").patched(settings=settings)
    assert words in refusal(bo.income, game)
    assert words in refusal(bo.tournament, game, games=1)


def test_the_money_game_minds_the_seats():
    game = bo.load("monopoly").patched(settings={"seats": {"usual": 3, "max": 3}})
    assert "at most 3" in refusal(bo.tournament, game, players=4)
    assert bo.income(game).properties == bo.income("monopoly").properties
