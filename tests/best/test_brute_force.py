"""Best play against every fixed policy, each solved as a plain chain with NumPy."""

import math
import random
from itertools import product

import numpy as np
import pytest

import boardodds as bo
from boardodds.best.arena import CHOOSES, Arena
from boardodds.best.play import best_play
from boardodds.best.values import best_values
from boardodds.figures.question import ask
from boardodds.graph import graph as kinds
from boardodds.graph.explore import explore
from boardodds.options import Options
from boardodds.rules.memory import Memory

EFFECTS = [
    [],
    [],
    {"move": 1},
    {"move": -1},
    {"goto": 0},
    {"move": "roll"},
    {"miss_turns": 1},
    {"draw": "luck"},
]


def totals(steps, rewards):
    """The mean sum of the rewards, where a set of states that is never left has none."""
    reach = np.linalg.matrix_power((steps > 0) + np.eye(len(steps)), len(steps)) > 0
    live = reach[:, rewards != 0].any(axis=1)
    found = np.zeros(len(steps))
    found[live] = np.linalg.solve(np.eye(live.sum()) - steps[np.ix_(live, live)], rewards[live])
    return found


def random_arena(chance):
    """Mostly choices, so that play can often circle; the last three nodes are ends."""
    first, odds, target = [0], [], []
    for _ in range(5):
        target += [chance.randrange(16 if chance.random() < 0.6 else 10) for _ in range(2)]
        first.append(len(target))
        odds.append(CHOOSES if chance.random() < 0.7 else 0)
    arena = Arena(
        np.array(first + first[-1:] * 3),
        np.array(odds + [0] * 3, np.int32),
        np.array([0.3, 0.7]),
        np.array(target, np.int32),
        np.zeros(10, np.uint8),
    )
    return arena, np.array([0.0] * 5 + [chance.choice([-1, -0.5, 0, 0.25, 1]) for _ in range(3)])


def played(arena, payoffs, own, other):
    """The value of each node to its chooser, who picks `own` while the opponent picks `other`."""
    steps = np.zeros((16, 16))
    for node, side in product(range(5), (0, 1)):
        chances = arena.chances if arena.odds[node] != CHOOSES else np.eye(2)[(own, other)[side][node]]
        for edge, chance in enumerate(chances, 2 * node):
            steps[2 * node + side, arena.target[edge] ^ side] += chance
    return totals(steps, np.c_[payoffs, -payoffs].ravel())[::2]


def test_two_perfect_players_where_either_could_stall():
    circling = 0
    for seed in range(120):
        arena, payoffs = random_arena(random.Random(seed))
        found = best_values(arena, np.c_[payoffs, -payoffs], 1e-9)
        every = list(product(*[(0, 1) if odds == CHOOSES else (0,) for odds in arena.odds[:5]]))
        assured = np.min([played(arena, payoffs, found.picks, reply) for reply in every], axis=0)
        most = np.max([played(arena, payoffs, own, found.picks) for own in every], axis=0)
        for value in (assured, most):
            assert found.bounds[:, 0] == pytest.approx(value, abs=2e-9), seed
            assert -found.bounds[:, 1] == pytest.approx(value, abs=2e-9), seed
            assert (found.bounds[:, 0] <= value + 1e-12).all(), seed
            assert (-found.bounds[:, 1] >= value - 1e-12).all(), seed
        circling += found.circles
    assert circling > 30


def random_game(seed, size):
    chance = random.Random(seed)
    ending = chance.choice([{}, {"lose": "square == 1"}, {"score": "square - 2", "lose": "square == 1"}])
    options = {name: {"do": chance.choice(EFFECTS)} for name in "ab"}
    return bo.load(
        {
            "size": size,
            "overshoot": chance.choice(["win", "stay", "bounce"]),
            "dice": [chance.choice([[1], [1, 2], [0, 2, 2]])],
            "meet": chance.choice(["share", "bump"]),
            "on_roll": {"choose": "way"},
            "choices": {"way": {"options": options | {"c": {"when": "square != 1", "do": {"move": 2}}}}},
            "decks": {
                "luck": {"cards": {"on": {"count": 2, "do": {"move": 1}}, "back": {"do": {"goto": 0}}}}
            },
            "policies": {"mixed": {"way": {"a": "square % 2", "c": "square > 1"}}},
        }
        | ending
    )


def merit_of_each_fixed_policy(question):
    """For the first seat. None if there are too many."""
    graph = explore(Memory(question.program(), ()), [question.seats])
    choices = np.flatnonzero((graph.kind == kinds.CHOICE) & (graph.owner == 0))
    counts, over = np.diff(graph.first)[choices].tolist(), np.flatnonzero(graph.is_over)
    if math.prod(counts) > 250:
        return None
    wins, scores, merits = np.zeros(graph.nodes), np.zeros(graph.nodes), []
    wins[over] = graph.winners(over)[:, 0] / np.maximum(graph.winners(over).sum(axis=1), 1)
    scores[over] = graph.standings(over)[:, 0]
    for picks in product(*map(range, counts)):
        chance = np.where(np.isin(graph.source, choices), 0, graph.chance)
        chance[graph.first[choices] + np.array(picks, int)] = 1
        steps = np.zeros((graph.nodes, graph.nodes))
        np.add.at(steps, (graph.source, graph.target), chance)
        if question.players == 1 and question.game.rules.score:
            merits.append((totals(steps, scores)[0], "mean score"))
            continue
        won = totals(steps, wins)
        if question.players == 1 and won[0] > 1 - 1e-9:
            turns = np.bincount(graph.source, chance * graph.turn_over, graph.nodes) * (won > 1 - 1e-9)
            merits.append((totals(steps, turns)[0], "mean turns"))
        else:
            merits.append((won[0], "chance of finishing" if question.players == 1 else "chance of winning"))
    return merits


@pytest.mark.parametrize(("policy", "size"), [("best", 4), ("best,mixed", 2), ("best,random", 2)])
def test_best_is_the_best_of_all_fixed_policies(policy, size):
    units = []
    for seed in range(60):
        question = ask(random_game(seed, size), Options(policy=policy))
        if (merits := merit_of_each_fixed_policy(question)) is None:
            continue
        value, unit = max(merits, key=lambda m: (True, -m[0]) if m[1] == "mean turns" else (False, m[0]))
        found = best_play(question).summary
        assert (found.value, found.unit) == (pytest.approx(value, abs=1e-8), unit), seed
        assert found.gap <= 1e-9
        units.append(unit)
    assert len(units) >= 20
    assert len(set(units)) >= (2 if policy == "best" else 1)


@pytest.mark.parametrize("seed", range(5))
def test_no_written_policy_beats_best_and_playing_it_gives_its_value(seed):
    game = random_game(seed, 7)
    for rival in ("mixed", "best", "best-alone"):
        odds = bo.solve(game, policy=["best", rival])
        assert odds.seats[0] == pytest.approx(odds.best.value, abs=1e-7)
        run = bo.simulate(game, policy=["best", rival], games=4000, seed=seed, max_turns=200)
        assert run.seats[0] == pytest.approx(odds.best.value, abs=4 * math.sqrt(0.25 / 4000))
    most = bo.solve(game, policy="best,mixed").best.value
    for written in ("first", "random", "mixed", "best-alone"):
        assert bo.solve(game, policy=[written, "mixed"]).seats[0] <= most + 1e-9
