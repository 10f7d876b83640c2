import pytest
from helpers import line, refusal

import boardodds as bo

# A walk takes 3 turns. A leap finishes half the time, so leaping for ever takes 2.
PACE = """
before_roll: {choose: pace}
choices: {pace: {options: {walk: {do: {dice: [1]}}, leap: {do: {dice: [0, 3]}}}}}
"""
GAME = line(PACE, size=3)


def values(advice):
    return [(option.option, pytest.approx(option.value, abs=1e-7)) for option in advice.options]


def test_alone_it_counts_the_turns_still_to_play():
    advice = bo.advise(GAME)
    assert (advice.method, advice.unit, values(advice)) == ("exact", "mean turns", [("leap", 2), ("walk", 3)])
    assert (advice.options[1].behind, advice.too_close) == (pytest.approx(1), False)


def test_with_a_rival_it_gives_the_movers_chance():
    advice = bo.advise(GAME, start="1,0", picks="walk", throws="1")  # seat 1 will finish next turn
    assert (advice.seat, advice.unit) == (2, "chance of winning")
    assert values(advice) == [("leap", 0.5), ("walk", 0)]


def test_equal_options_are_said_to_be(cli):
    assert bo.advise(GAME, start=1).too_close
    assert "equally good" in bo.advise(GAME, start=1)._repr_html_()


def test_played_out_later_choices_follow_the_policy():
    advice = bo.advise(GAME, policy="first", games=4000, seed=1)
    leap, walk = advice.options
    assert (advice.method, advice.unit, walk.value, walk.value_se) == ("simulated", "mean turns", 3, 0)
    assert leap.value_interval[0] < (1 + 4) / 2 < leap.value_interval[1]
    assert walk.behind_interval[0] < 0.5 < walk.behind_interval[1]
    assert advice == bo.advise(GAME, policy="first", games=4000, seed=1, workers=1)


def test_it_plays_out_what_it_cannot_solve():
    advice = bo.advise(GAME, start="0,2", policy="first", max_states=2, seed=1)
    assert (advice.method, advice.games) == ("simulated", 10_000)
    assert [option.value for option in advice.options] == pytest.approx([0.5, 0], abs=0.02)
    assert "`first` or `random`" in refusal(bo.advise, GAME, players=3)


def test_too_close_is_judged_on_the_paired_difference():
    rules = """
counters: {n: {}}
rounds: 1
score: 100 * square + n
before_roll: {choose: gift}
choices: {gift: {options: {none: {}, one: {do: {add: {n: 1}}}, same: {do: {add: {n: 1}}}}}}
"""
    advice = bo.advise(line(rules), policy="first", games=50, seed=1)
    one, same, none = advice.options
    assert (advice.unit, none.value_interval[1] > one.value) == ("mean score", True)
    assert (same.too_close, none.too_close, none.behind) == (True, False, pytest.approx(1))
    assert "Too close to call" in advice._repr_html_()


def test_progress_can_stop_it():
    def stop(step):
        assert (step.so_far().games, step.total) == (step.done, 10**7)
        raise bo.Cancelled

    with pytest.raises(bo.Cancelled):
        bo.advise(GAME, policy="first", games=10**7, progress=stop)


@pytest.mark.parametrize(
    ("game", "options", "words"),
    [
        (GAME, {"picks": "walk"}, "a throw comes before the next choice"),
        (GAME, {"throws": "1"}, "must choose (walk or leap) before throw 1"),
        (GAME, {"picks": "leap", "throws": "3"}, "no choice is left"),
        ("chutes", {}, "no one makes a choice"),
        ("monopoly", {}, "needs a position"),
    ],
)
def test_it_says_why_there_is_no_choice_to_rank(game, options, words):
    assert words in refusal(bo.advise, game, **options)


def test_the_command(cli, tmp_path):
    (tmp_path / "game.yaml").write_text(GAME.to_yaml())
    assert "Best for seat 1: “leap”, ahead of “walk” by 1.000 in mean turns" in cli("advise game.yaml").out
    assert [option["option"] for option in cli("advise game.yaml --json").json["options"]] == ["leap", "walk"]


@pytest.mark.parametrize(
    ("throws", "ranked"),
    [
        ([6, 6, 6, 4], [("hold", 0.6023047021), ("roll", 0.601274253)]),
        ([6, 6, 6, 3, 6], [("roll", 0.6555819941), ("hold", 0.6553649556)]),
    ],
)
def test_in_pig_at_41_to_49_hold_on_22_but_roll_on_27(throws, ranked):
    """The blog Possibly Wrong (2014) pointed this out."""
    picks = ["roll"] * (len(throws) - 1)
    assert values(bo.advise("pig", start="41,49", throws=throws, picks=picks)) == ranked


def test_a_piece_is_named_by_its_square():
    ur = bo.load("ur", settings={"pieces.count": 2})
    advice = bo.advise(ur, policy="best", start="3+9,6+13", throws="1+1+1+0")
    assert values(advice) == [("3", 0.4790365994), ("9", 0.3488429547)]
