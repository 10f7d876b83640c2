"""Direct play, on games that can be worked by hand."""

import pickle

import pytest
from helpers import exactly, line, loop, refusal

import boardodds as bo
from boardodds.figures.question import ask
from boardodds.options import Options
from boardodds.rules.machine.roll import advance
from boardodds.simulation.dealer import begin_game, dealer_for, next_outcome
from boardodds.simulation.direct.player import DirectPlayer, Midway
from boardodds.simulation.kernels import NO_WINNER, WON

# Each roll costs a die and wins a point. The third point pays two dice, so every game has six rolls.
EVENT = """
dice: [1]
counters: {dice: {start: 4}, points: {}}
on_roll: [{add: {dice: -1, points: 1}}, {move: roll}]
milestones: {points: {3: {add: {dice: 2}}, 7: {add: {dice: 1}}}}
finish: dice == 0
score: points
"""
GAMBLE = """
dice: d2
on_roll: {choose: bet}
choices: {bet: {options: {safe: {do: {move: 1}}, bold: {do: {move: 5 * (roll - 1)}}}}}
"""


def near(estimate, error, exact):
    return error > 0 and abs(estimate - exact) < 4 * error


def test_counters_milestones_and_payback():
    odds = bo.simulate(loop(EVENT), games=100, seed=1, reach={"dice": 4, "points": 7})
    assert (odds.ended, odds.length.turns.mean, odds.scores[0].mean, odds.scores[0].sd) == (1, 6, 6, 0)
    assert [(reach.at_end, reach.ever) for reach in odds.reach] == [(0, 1), (0, 0)]
    dice = odds.seat_counters[0].by_round
    assert (dice.rounds, dice.mean) == (tuple(range(7)), (4, 3, 2, 3, 2, 1, 0))
    assert [(f.counter, f.source, f.gained, f.lost) for f in odds.flows] == [
        ("dice", "roll", 0, 6),
        ("dice", "milestone", 2, 0),
        ("points", "roll", 6, 0),
    ]
    assert (odds.payback[0].ratio, odds.payback[0].ratio_se) == exactly((1 / 3, 0))
    assert [(m.share, m.round and m.round.mean) for m in odds.milestones] == [(1, 3), (0, None)]
    assert [place.rest for place in odds.places.values()] == [0, 1, 1, 1, 1, 1, 1, 0, 0, 0]


def test_counters_may_begin_elsewhere():
    game = line("dice: [1]\ncounters: {coins: {}, seen: {by_square: true, start: 1}}\n", size=3)
    odds = bo.simulate(game, games=10, seed=1, counters={"coins": 5})
    assert (odds.rewards["coins"], odds.counters["coins"].mean, odds.counters["seen"].mean) == (5, 5, 4)


def test_a_milestone_that_a_block_takes_back_is_not_counted():
    text = """
dice: [1]
meet: block
rounds: 3
counters: {coins: {}}
on_roll: {if: seat == 1, then: [{add: {coins: 1}}, {move: 1}]}
milestones: {coins: {1: {add: {coins: 5}}}}
"""
    assert bo.simulate(line(text), start="0,1", games=5, seed=1).milestones[0].share == 0
    assert bo.simulate(line(text), start="0,2", games=5, seed=1).milestones[0].share == 0.5


def test_equal_scores_share_the_win():
    odds = bo.simulate(loop("dice: d2\nrounds: 1\nscore: square"), players=2, games=4000, seed=1)
    assert (odds.finish, sum(odds.seats)) == exactly((1, 1))
    assert near(odds.seats[0], odds.seats_se[0], 0.5)
    assert odds.seats_se[0] == pytest.approx((1 / 8 / 4000) ** 0.5, rel=0.05)  # half the games are ties
    assert near(odds.drama.margin.mean, odds.drama.margin.mean_se, 0.5)


def test_a_game_that_no_one_wins_has_ended_all_the_same():
    odds = bo.simulate(line("dice: d2\nlose: square == 1", size=2), games=4000, seed=1)
    assert (odds.ended, odds.unfinished, odds.length.turns.max) == (1, 0, 1)
    assert near(odds.finish, odds.finish_se, 0.5)


def test_a_trap_is_noticed_long_before_the_turn_limit():
    game = line("dice: [2, 4]\njumps: {2: 3}", size=6, overshoot="stay")
    odds = bo.simulate(game, players=2, games=2000, seed=1, max_states=1)
    assert odds.stuck == odds.unfinished == bo.simulate(game, players=2, games=2000, seed=1).stuck > 400


@pytest.mark.parametrize(
    ("counter", "stuck", "said"),
    [("0", 3, "3 games could never finish"), ("1", 0, "3 games were cut off in a turn that would not end")],
)
def test_a_turn_that_never_ends_is_counted(counter, stuck, said):
    text = f"counters: {{n: {{}}}}\nlose: n < 0\non_roll: [{{add: {{n: {counter}}}}}, {{roll_again: true}}]"
    odds = bo.simulate(line(text), games=3, seed=1, max_turns=10)
    assert (odds.finish, odds.unfinished, odds.stuck) == (0, 3, stuck)
    assert any(said in assumption for assumption in odds.assumptions)


def test_an_event_that_pays_for_itself_is_cut_off_and_shows_why():
    game = loop(EVENT + "on_land: {1: {add: {dice: 20}}}")
    odds = bo.simulate(game, games=10, seed=1, max_turns=1000)
    assert (odds.ended, odds.unfinished, odds.stuck, odds.scores) == (0, 10, 0, None)
    assert odds.payback[0].ratio == exactly(2.003)


def test_a_fault_in_play_names_its_line():
    game = line("dice: [1]\nrounds: 9\ncounters: {n: {}}\non_land: {2: {add: {n: 1 // (square - 2)}}}")
    assert "line 6: on_land.2.add.n: `1 // (square - 2)` divides" in refusal(bo.simulate, game, games=10)


def test_a_score_that_makes_sense_only_at_the_end_leaves_the_lead_unknown():
    odds = bo.simulate(line("dice: [1]\nrounds: 2\nscore: seat // (square - 1)"), players=2, games=10, seed=1)
    assert (odds.seats, odds.drama.margin.mean) == ((0, 1), 1)
    assert (odds.drama.leader, odds.drama.lead_changes) == (None, None)


def test_a_run_of_very_long_games_says_so_at_once(caplog):
    def enough(step):
        raise KeyboardInterrupt

    game = loop("dice: [1]\nrounds: 60000")
    with pytest.raises(KeyboardInterrupt):
        bo.simulate(game, games=10**6, seed=1, progress=enough)
    assert "Some games last 50,000 turns or rolls" in caplog.text


@pytest.mark.parametrize("game", ["party", "lanes"])
def test_a_seed_gives_one_result_on_any_workers(game):
    alone, many = (bo.simulate(game, games=25_000, seed=3, workers=workers) for workers in (1, 3))
    assert alone.to_dict() == many.to_dict() == pickle.loads(pickle.dumps(many)).to_dict()
    assert (alone.games, alone.course.course_games) == (25_000, 20_000)


def test_progress_can_stop_a_run_that_would_take_days():
    def enough(step):
        assert step.so_far().games == step.done < step.total
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bo.simulate("party", games=10**12, seed=1, progress=enough)


def test_sixteen_seats_of_eight_pieces():
    game = line("dice: [4]\npieces: {count: 8}\npolicy: random", size=4)
    odds = bo.simulate(game, players=16, games=20, seed=1)
    assert (odds.seats, odds.length.turns.mean, odds.length.rounds.mean) == ((1, *[0] * 15), 7 * 16 + 1, 8)


def test_whereabouts_are_those_of_any_one_piece():
    game = line("dice: [3]\npieces: {count: 4}\npolicy: first", size=6)
    places = bo.simulate(game, after_turns=3, games=10, seed=1).after.places
    assert list(places.values()) == [0.5, 0, 0, 0.25, 0, 0, 0.25]


def test_a_roll_with_thousands_of_events():
    text = "dice: [5000]\nrounds: 2\ncounters: {n: {}}\ntags: {all: %s}\non_pass: {all: {add: {n: 1}}}"
    odds = bo.simulate(loop(text % list(range(5000)), size=5000), games=2, seed=1)
    assert (len(odds.flows), {flow.gained for flow in odds.flows}) == (5000, {2})


def test_a_plain_race_has_its_course_from_its_first_games():
    walked = bo.simulate("cherry", players=3, games=30_000, seed=1)
    played = bo.simulate("cherry", players=3, games=walked.course.course_games, seed=1, max_states=1)
    assert walked.course.course_games < 30_000
    assert (walked.drama, walked.seat_counters) == (played.drama, played.seat_counters)
    assert walked.drama.lead_changes.mean > 0


@pytest.mark.parametrize("policy", ["best", "best-alone"])
def test_best_play_is_played(policy):
    # It sees the throw, so it leaps on a 2 and creeps on a 1: 1 + 1/2 + 1/4 + 1/8 + 1/16 turns.
    odds = bo.simulate(line(GAMBLE, size=5), policy=policy, games=4000, seed=1)
    assert near(odds.length.turns.mean, odds.length.turns.mean_se, 31 / 16)


def test_best_alone_plays_on_where_only_a_rival_could_have_put_it():
    text = (
        GAMBLE.replace("move: 1}", "move: 2}").replace("5 * (roll - 1)", "4")
        + "on_land: {4: {rivals: {move: 1}}}"
    )
    one, other = (
        bo.simulate(line(text, size=12), policy="random,best-alone", games=500, seed=1, workers=workers)
        for workers in (1, 2)
    )
    assert one == other
    assert one.length.rounds.max == 3  # three bold moves, from wherever it is pushed


def test_games_are_played_on_from_the_middle_of_a_roll():
    text = GAMBLE + "lose: square == 1\nrounds: 1"
    question = ask(line(text, size=5), Options(policy="random"))
    player = DirectPlayer(question)
    table = player.program.empty_table()
    player.program.set_up(table, question.seats)
    advance(player.program.rules, table, 1)  # a 2 is thrown
    safe, bold = (player.play(1, range(9), 100, midway=Midway(table, option)) for option in (0, 1))
    assert (set(safe.outcome), set(bold.outcome), set(bold.rolls)) == ({NO_WINNER}, {WON}, {0})
    assert set(player.play(1, range(50), 100, midway=Midway(table)).outcome) == {NO_WINNER, WON}


def test_and_with_the_cards_that_are_left():
    text = (
        "on_roll: {draw: d}\ndecks: {d: {mode: reshuffle, cards: {a: {do: {move: 1}}, b: {do: {move: 2}}}}}"
    )
    question = ask(line(text, size=3), Options())
    player, dealer = DirectPlayer(question), dealer_for(question.game.rules)
    table = player.program.empty_table()
    player.program.set_up(table, question.seats)
    begin_game(dealer, 1, 0)
    while not table.turn_over:
        advance(player.program.rules, table, next_outcome(dealer, table))
    assert set(player.play(1, range(50), 100, midway=Midway(table, decks=dealer.decks)).turns) == {1}


SHOP = """
dice: d2
counters: {coins: {}}
before_roll: {choose: shop}
choices: {shop: {options: {save: {}, earn: {do: {add: {coins: 4}}}}}}
"""


def test_an_endless_game_with_choices():
    odds = bo.simulate(loop(SHOP, size=3), policy="first,random", rolls=100_000, seed=1)
    assert (odds.settled, odds.rolls, odds.rolls_per_turn) == (True, 100_000, 1)
    assert near(odds.places["1"].rest, odds.places["1"].rest_se, 1 / 3)
    assert near(odds.rewards["coins"], odds.board.rewards_se["coins"], 1)
    assert odds.flows[0].gained == odds.rewards["coins"]
    first, second = (use for use in odds.choices if use.option == "earn")
    assert (first.open, first.taken) == (1, 0)
    assert near(second.taken, second.taken_se, 0.5)


def test_tokens_meet_in_an_endless_game():
    # Whoever leaves the start bumps the other back to it, so no one gets beyond the first square.
    odds = bo.simulate(loop("dice: [1]\nmeet: bump", size=3), players=2, rolls=1000, seed=1)
    assert [place.rest for place in odds.places.values()] == [0, 1, 0]
    assert any("sends it to the start" in said for said in odds.assumptions)


FUSE = """
dice: [1]
counters: {{fuse: {{start: {}, min: 0}}, gold: {{}}}}
on_roll: {{add: {{fuse: -1, gold: 0 if fuse > 0 else 1}}}}
"""


def test_an_endless_game_is_counted_once_it_has_settled():
    odds = bo.simulate(loop(FUSE.format(1500)), rolls=1000, seed=1)
    assert (odds.settled, odds.rewards["gold"]) == (True, 1)


def test_or_says_that_it_has_not(monkeypatch):
    monkeypatch.setattr("boardodds.limits.DIRECT_SETTLING_ROLLS", 512)
    assert bo.simulate(loop(FUSE.format(10**9)), rolls=1000, seed=1).settled is False


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("holds: {well: {at: 1, release: rescue}}\non_land: {1: {hold: well}}", "no roll came to rest"),
        ("on_roll: {roll_again: true}", "no turn ended"),
    ],
)
def test_an_endless_game_that_stands_still_is_refused(text, said):
    assert said in refusal(bo.simulate, loop(SHOP + text), policy="first", rolls=20_000, seed=1)
