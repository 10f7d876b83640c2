"""For a seed and a game number, the walkers, direct play, a graph and plain Python all play the same game."""

import subprocess
import sys
from collections import Counter
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import exactly
from hypothesis import given, settings
from hypothesis import strategies as st
from random_games import random_game
from strategies import mixed_games, unless_it_breaks_a_rule

import boardodds as bo
from boardodds.figures.question import ask
from boardodds.graph.explore import explore
from boardodds.options import Options
from boardodds.rules import events as event
from boardodds.rules.machine.roll import advance
from boardodds.rules.machine.table import OUT, OVER, THROW
from boardodds.rules.memory import Memory
from boardodds.simulation.dealer import begin_game, dealer_for, next_outcome
from boardodds.simulation.direct.census import Groups
from boardodds.simulation.direct.places import board_of
from boardodds.simulation.direct.player import DirectPlayer
from boardodds.simulation.kernels import STUCK, WON
from boardodds.simulation.simulator import Simulator

SEED, TURNS = 7, 60


def asked(game, **options):
    return ask(bo.load(game), Options(**options))


def check_against_the_walkers(question, walkers, games, max_turns):
    walked, played = (p.play(SEED, range(games), max_turns) for p in (walkers, DirectPlayer(question)))
    assert (played.outcome == WON).tolist() == (walked.outcome == WON).tolist()
    same = (walked.outcome != STUCK) & (played.outcome != STUCK)  # each notices that in its own time
    assert played.turns[same].tolist() == walked.turns[same].tolist()
    assert played.rolls[same].tolist() == walked.rolls[same].tolist()

    places = np.zeros(walked.turns.sum(), np.int32)
    walkers.play(SEED, range(games), max_turns, turn_places=places)
    places = places[np.repeat(same, walked.turns)]
    log = DirectPlayer(question).play(SEED, range(games), max_turns, logged_turns=played.turns.sum()).turn_log
    assert log[np.repeat(same, played.turns), 3].tolist() == places.tolist()


@pytest.mark.parametrize("players", [1, 4])
@pytest.mark.parametrize("game", ["chutes+bump", "chutes+reroll-wait", "goose", "candyland", "dice-event"])
def test_direct_play_plays_the_walkers_games(game, players):
    name, *variants = game.split("+")
    question = ask(bo.load(name, variants), Options(players=players))
    check_against_the_walkers(question, Simulator(question), 200, 2000)


@settings(max_examples=100)
@given(mixed_games(), st.sampled_from([1, 2, 3]), st.sampled_from(["replace", "reshuffle", "cycle"]))
def test_and_those_of_random_games_in_which_tokens_meet(game, players, mode):
    game["decks"]["deck"]["mode"] = mode
    question = asked(game, players=players)
    check_against_the_walkers(question, unless_it_breaks_a_rule(Simulator, question), 30, TURNS)


def figures_of(rows):
    """Without the errors, which depend on how the games fall into batches."""
    rows = rows.values() if isinstance(rows, dict) else rows
    return [{k: v for k, v in row.items() if not k.endswith(("_se", "_interval"))} for row in rows]


@pytest.mark.parametrize("game", ["chutes", "candyland", "dice-event", "cherry"])
def test_a_graph_that_is_too_large_changes_no_figure(game):
    options = {"games": 500, "seed": SEED, "unusual": 30, "after_rolls": 4}
    if game == "dice-event":
        options["reach"] = {counter.name: 12 for counter in bo.load(game).rules.counters}
    walked, played = (bo.simulate(game, max_states=most, **options).to_dict() for most in (10**6, 1))
    for key in ("finish", "seats", "length", "unusual", "reach", "after", "counters", "rewards", "hit_games"):
        assert played.get(key) == walked.get(key), key
    for key in ("places", "tags", "jumps", "clipped"):
        assert figures_of(played.get(key, ())) == figures_of(walked.get(key, ())), key
    assert figures_of(played.get("cards", ())) == [
        c for c in figures_of(walked.get("cards", ())) if c["draws"]
    ]


def test_an_endless_game_has_the_same_streams():
    question = asked("monopoly")
    walkers, player = Simulator(question), DirectPlayer(question)
    walked = walkers.tally.board(walkers.tally.sums(walkers.play_streams(SEED, 3, [9000, 7000], 100), 1))
    _, counts = player.play_streams(SEED, 3, [9000, 7000], 100, watched=True)
    played = board_of(player.program, Groups().plus(counts, 1), merge_holds=False)
    for basis in ("rest", "transit", "turn_end"):
        ours, theirs = ([getattr(p, basis) for p in board.places.values()] for board in (played, walked))
        assert ours == theirs
    assert [(h.label, h.entries) for h in played.holds] == [(h.label, h.entries) for h in walked.holds]
    assert (played.rolls_per_turn, played.rewards) == (walked.rolls_per_turn, walked.rewards)


def in_python(question, number):
    """One game, with all that happened in it."""
    program, dealer = question.program(), dealer_for(question.game.rules)
    table, rules = program.empty_table(), program.rules
    table.keeps_score, table.room, table.events = True, 4096, [0] * 4096
    program.set_up(table, question.seats)
    begin_game(dealer, SEED, number)
    game = SimpleNamespace(turns=[0], events=[], standings=[], outcomes=[], table=table)

    def by_seat(first):
        return table.cells[first : first + rules.players]

    while table.awaits != OVER and len(game.turns) <= TURNS:
        game.turns[-1] += table.awaits == THROW
        game.outcomes.append(next_outcome(dealer, table))
        advance(rules, table, game.outcomes[-1])
        game.events += [table.events[at : at + event.WIDTH] for at in range(0, table.recorded, event.WIDTH)]
        if table.turn_over:
            game.turns.append(0)
        if table.round_over:
            pairs = enumerate(zip(by_seat(rules.standings), by_seat(rules.status), strict=True))
            game.standings.append({seat: standing for seat, (standing, status) in pairs if status != OUT})
    game.turns.pop()
    game.ended = table.awaits == OVER
    game.winners = [seat for seat, wins in enumerate(by_seat(rules.winners)) if wins]
    return game


def random_question(seed):
    return asked(random_game(seed), policy=["keen", "moody", "random"][seed // 3 % 3])


@pytest.mark.parametrize("seed", range(45))
def test_the_machine_plays_the_same_compiled_as_in_python_and_as_its_graph(seed):
    question = random_question(seed)
    player = DirectPlayer(question)
    played, graph = player.play(SEED, range(12), TURNS), explore(Memory(player.program, ()), [question.seats])
    for number in range(12):
        game, node, turns = in_python(question, number), graph.starts[0], 0
        assert played.winners[number] == sum(1 << seat for seat in game.winners)
        if played.outcome[number] != STUCK:
            assert (played.turns[number], played.rolls[number]) == (len(game.turns), sum(game.turns))
            cells = [player.program.cells_of(counter, seat or 0) for counter, seat in player.columns]
            assert played.final[number].tolist() == [sum(game.table.cells[c] for c in own) for own in cells]
        for outcome in game.outcomes:
            edge = graph.first[node] + outcome
            assert edge < graph.first[node + 1]
            node, turns = graph.target[edge], turns + graph.turn_over[edge]
        assert (turns, graph.is_over[node]) == (len(game.turns), game.ended)
        if game.ended:
            assert graph.standings(np.array([node]))[0].tolist() == played.standings[number].tolist()
        if played.outcome[number] == STUCK:
            assert not graph.is_over[graph.reached_from(node)].any()


def leaders_of(standings):
    return [seat for seat, standing in standings.items() if standing == max(standings.values())]


def lead_changes(game):
    sole = [leaders[0] for leaders in map(leaders_of, game.standings) if len(leaders) == 1]
    return np.count_nonzero(np.diff(sole))


def margin(game):
    others = [standing for seat, standing in game.standings[-1].items() if seat not in game.winners]
    if len(game.winners) > 1:
        return 0
    return max(game.standings[-1][game.winners[0]] - max(others), 0) if others else None


def check_mean(spread, values):
    values = [value for value in values if value is not None]
    assert (spread and spread.mean) == (exactly(np.mean(values)) if values else None)


@pytest.mark.parametrize("seed", range(45))
def test_the_course_is_that_of_the_games_as_python_tells_them(seed):
    question, count = random_question(seed), 20
    game, players, program = question.game, question.players, question.program()
    odds = bo.simulate(game, policy=question.policies, games=count, seed=SEED, max_turns=TURNS, workers=1)
    games = [in_python(question, number) for number in range(count)]
    ended, won = [g for g in games if g.ended], [g for g in games if g.winners]
    shares = [sum(1 / len(g.winners) for g in won if seat in g.winners) / count for seat in range(players)]
    assert (odds.seats, odds.unfinished) == (exactly(shares), count - len(ended))
    check_mean(odds.length and odds.length.rounds, [g.table.round for g in won])
    check_mean(odds.drama.longest_turn, [max(g.turns) for g in ended])
    if players > 1:
        check_mean(odds.drama.lead_changes, map(lead_changes, ended))
        check_mean(odds.drama.margin, map(margin, won))
    for leader in odds.drama.leader or ():
        going = [(leaders_of(g.standings[leader.round - 1]), g) for g in won if g.table.round > leader.round]
        wins = [len({*seats} & {*g.winners}) / len(seats) / len(g.winners) for seats, g in going]
        assert (leader.going, leader.wins) == exactly((len(going) / len(won), np.mean(wins)))
    if odds.stuck:  # those games were not played to the limit
        return

    events, net = [happening for g in games for happening in g.events], Counter()
    for kind, change, _, source in events:
        if kind >= event.COUNTER:
            counter = game.rules.counters[kind - event.COUNTER]
            net[counter.name, *program.source(source)] += change / count / (1 if counter.shared else players)
    flows = {(flow.counter, flow.source, flow.detail): flow.gained - flow.lost for flow in odds.flows or ()}
    assert flows == pytest.approx(dict(net))
    taken = Counter((source, value, seat) for kind, value, seat, source in events if kind == event.CHOSE)
    assert [use.taken for use in odds.choices or ()] == [
        taken[number, option, seat] / count
        for number, choice in enumerate(game.rules.choices)
        for option in range(len(choice.options))
        for seat in range(players)
    ]


def test_the_dealer_needs_no_numba():
    script = "import sys, boardodds.simulation.dealer; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
