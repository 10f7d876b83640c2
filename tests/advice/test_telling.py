"""`play` in games with choices, rivals, scores and pieces."""

import pytest
from helpers import line, loop, refusal

import boardodds as bo

GO_ON = line(
    """
on_roll: {if: roll == 1, then: {goto: turn_start}, else: [{move: roll}, {choose: go-on}]}
choices: {go-on: {options: {roll: {do: {roll_again: true}}, hold: {name: Bank}}}}
policies: {timid: {go-on: {hold: 1}}}
policy: timid
""",
    size=30,
)
DICE = line(
    """
counters: {coins: {start: 1, max: 1}}
before_roll: {choose: die}
choices: {die: {options: {plain: {}, turbo: {when: coins > 0, do: [{add: {coins: -1}}, {dice: 2d6}]}}}}
policy: first
""",
    size=40,
)
PIECES = "pieces: {count: 2, stack: false}\nmeet: bump\npolicy: first\n"


def told(game, **options):
    return [step.text for step in bo.play(game, **options).steps]


def test_picks_come_first_and_then_the_policy():
    assert told(GO_ON, throws="4,5,1", picks="roll") == [
        "throws 4, moves to 4, chooses “roll”, rolls again",
        "throws 5, moves to 9, chooses “Bank”",
        "throws 1, stays on 9",
    ]


def test_a_pick_may_be_a_name_and_one_left_over_is_reported():
    game = bo.play(GO_ON, throws="4", picks=["bank", "roll"])
    assert (game.steps[0].picks[0].option, game.unused_picks) == ("hold", ("roll",))
    assert game.lines()[-1].endswith("Picks not used: roll.")


def test_a_wrong_pick_says_what_was_open():
    assert "pick 2, `fold`, is not open" in (said := refusal(bo.play, GO_ON, throws="4,4", picks="roll,fold"))
    assert "roll, hold" in said
    assert "no one makes a choice" in refusal(bo.play, "chutes", picks="a")


def test_throws_follow_the_dice_chosen_and_one_open_option_takes_no_pick():
    game = bo.play(DICE, throws="3+4,2", picks="turbo,turbo")
    assert [step.text for step in game.steps] == [
        "chooses “turbo”, coins -1, throws 3+4, moves to 7",
        "can only choose “plain”, throws 2, moves to 9",
    ]
    assert game.unused_picks == ("turbo",)
    assert "not a throw of the dice of throw 1" in refusal(bo.play, DICE, throws="3+4", picks="plain")


def test_forks_and_stops():
    game = line("links: {2: [3, 10]}\nstops: [11]\npolicy: first")
    assert told(game, throws="6", picks=[10]) == [
        "throws 6, takes the way to 10 at the fork on 2, moves to 11, where it must stop with 2 steps to go"
    ]


def test_rivals_milestones_and_what_a_meeting_pays():
    game = line("""
counters: {coins: {start: 2}, gems: {}}
on_land: {3: [{add: {coins: 3}}, {rivals: [{add: {coins: -1}}, {move: 2}, {miss_turns: 1}]}]}
milestones: {coins: {5: {add: {gems: 1}}}}
meet: bump
on_meet: {add: {gems: 10}}
""")
    step = bo.play(game, start="0,1", throws="3").steps[0]
    assert step.text == (
        "throws 3, moves to 3, coins +3, seat 2's coins -1, moves seat 2 to 3, seat 2 must miss 1 turn, "
        "reaches the milestone of 5 coins, gems +1; seat 2 is sent to 0; for that, gems +10"
    )
    assert step.seat_counters == ({"coins": 5, "gems": 11}, {"coins": 1, "gems": 0})


def test_pieces_captures_and_no_legal_move():
    game = bo.play(line(PIECES, size=6, overshoot="stay"), start="1+4,3+5", throws="2,3,5", picks="1")
    assert [step.text for step in game.steps] == [
        "throws 2, moves a piece from 1 to 3, captures a piece of seat 2",
        "throws 3, can only move a piece from 0 to 3, captures a piece of seat 1",
        "throws 5, can only move a piece from 0 to 5, captures a piece of seat 2",
    ]
    assert (game.steps[0].pieces, game.steps[0].places) == ((("3", "4"), ("0", "5")), ("3+4", "0+5"))
    assert told(line(PIECES, size=6, overshoot="stay"), start="3+4", throws="6") == [
        "throws 6, has no legal move"
    ]


def test_going_out_scores_and_a_shared_win():
    game = bo.play(loop("rounds: 1\nscore: square\nlose: square == 6"), players=3, throws="4,6,4")
    assert (game.winner, game.winners, game.steps[-1].out) == (None, (1, 3), (2,))
    assert game.steps[1].text == "throws 6, moves to 6, is out"
    assert game.lines()[-1] == (
        "Seats 1 and 3 share the win after 1 round (3 turns, 3 rolls). Scores, by seat: 4 / 6 (out) / 4."
    )
    assert bo.play(loop("lose: square == 6"), throws="6").outcome == "no winner"


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        ("on_land: {3: {move: roll}}", "the rule of square 3 moves it again"),
        ("on_roll: {if: roll == 6, then: {move: 1}}", "the rule for this throw leaves it where it was"),
        (
            "jumps: {3: 9}\nagain: {when: roll == 3, squares: wait}",
            "no square acts on a throw that earns another",
        ),
        ("jumps: {3: 9}", None),
    ],
)
def test_why_a_token_moved_twice_or_stayed(rules, why):
    assert bo.play(line(rules), throws="3").steps[0].why == why


def test_a_person_plays_a_seat_without_any_state():
    picks, before = [], ()
    while (game := bo.play(GO_ON, policy="random", players=2, humans=2, picks=picks, seed=4)).waiting:
        assert (game.outcome, game.waiting.seat, game.steps[: len(before)]) == ("waiting", 2, before)
        assert [offer.option for offer in game.waiting.options] == ["roll", "hold"]
        assert game.waiting.so_far.text.endswith(f"moves to {game.waiting.so_far.places[1]}")
        picks, before = [*picks, "hold"], game.steps
    assert game.outcome == "finished"
    assert [pick.option for step in game.steps if step.seat == 2 for pick in step.picks or ()] == picks != []


@pytest.mark.parametrize("policy", ["timid", "random,timid", "best,random"])
def test_game_n_of_a_run_is_retold(policy):
    games = [bo.play(GO_ON, players=2, policy=policy, seed=5, number=n) for n in range(1, 13)]
    odds = bo.simulate(GO_ON, players=2, policy=policy, seed=5, games=12)
    assert odds.length.turns.mean == pytest.approx(sum(game.turns for game in games) / 12)
    assert odds.length.rolls.mean == pytest.approx(sum(game.rolls for game in games) / 12)
    assert odds.seats[0] == pytest.approx(sum(game.winner == 1 for game in games) / 12)


def test_a_game_that_cannot_end_is_stuck_where_a_simulation_gives_it_up():
    trap = line("dice: d2\njumps: {1: 5, 3: 2, 4: 2}", size=6)
    assert (bo.play(trap, throws="2,1").outcome, bo.play(trap, throws="2,1").turns) == ("stuck", 1)
    games = [bo.play(trap, players=2, seed=1, number=n).outcome for n in range(1, 21)]
    assert games.count("stuck") == bo.simulate(trap, players=2, seed=1, games=20).stuck > 0
    assert bo.play(trap.patched(settings={"score": "square"}), start=2, seed=1).outcome == "stuck"


def test_a_turn_that_can_never_end_is_refused():
    assert "a turn can never end" in refusal(
        bo.play, loop("on_roll: [{move: 1}, {roll_again: true}]"), seed=1
    )
