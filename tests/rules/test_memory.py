"""A state remembers enough, and no more than play leaves in it. Both explorers find the same states."""

from random import Random

import numpy as np
import pytest
from helpers import line
from random_games import random_game

import boardodds as bo
from boardodds.graph.compiled_explorer import CompiledExplorer
from boardodds.graph.explorer import Explorer
from boardodds.rules import events as event
from boardodds.rules.compiler import compile_program
from boardodds.rules.machine.roll import advance
from boardodds.rules.machine.table import OVER
from boardodds.rules.memory import Memory, seats_are_alike
from boardodds.rules.program import EVERY_EVENT
from boardodds.rules.stepper import Stepper

ALL_BUT_COUNTERS = range(event.COUNTER)
CARD_AT_THE_LIMIT = line(
    """
seats: {usual: 2}
dice: d2
pieces: {count: 2, stack: false}
again: {when: roll == 2, limit: 2, then: {draw: d}}
decks: {d: {cards: {fine: {do: {miss_turns: 1}}, blank: {}}}}
""",
    size=8,
)


def told(table):
    return table.rested, table.turn_over, table.round_over, table.awaits, table.events[: table.recorded]


def check_walk(game, policy, noted, seed):
    """One table is played on unbroken. The other is wiped at each wait, and set again from its state."""
    memory = Memory(compile_program(game, [policy] * game.rules.usual_seats), noted)
    unbroken, remembered, chance = Stepper(memory), Stepper(memory), Random(seed)
    state = None
    for _ in range(150):
        if state is None or unbroken.table.awaits == OVER:
            state = unbroken.start(memory.program.usual_seats())
        outcomes = remembered.load(state)
        assert outcomes == memory.program.outcomes(unbroken.table)
        outcome = chance.randrange(outcomes)
        state = remembered.follow(outcome)
        advance(memory.rules, unbroken.table, outcome)
        assert told(remembered.table) == told(unbroken.table)
        if noted != EVERY_EVENT:  # or else a state holds rewards as gained since the last wait for a throw
            assert state == unbroken.state()


@pytest.mark.parametrize("noted", [(), ALL_BUT_COUNTERS, EVERY_EVENT], ids=["none", "most", "all"])
@pytest.mark.parametrize("policy", ["random", "keen"])
def test_a_walk_through_states_is_unbroken_play(policy, noted):
    for seed in range(60):
        check_walk(bo.load(random_game(seed)), policy, noted, seed)


@pytest.mark.parametrize(
    "name", ["event", "goose", "lanes", "ludo", "monopoly", "orchard", "party", "pig", "ur"]
)
def test_so_is_one_through_a_shipped_game(name):
    for noted in ((), EVERY_EVENT):
        check_walk(bo.load(name), "random", noted, 1)


def test_a_card_drawn_with_no_piece_chosen_remembers_no_earlier_roll():
    check_walk(CARD_AT_THE_LIMIT, "random", (), 1)


@pytest.mark.parametrize("seed", range(18))
def test_the_python_and_compiled_explorers_give_the_same_graph(seed):
    game = bo.load(random_game(seed))
    program = compile_program(game, ["moody"] * game.rules.usual_seats)
    turned = seed % 2 == 1 and seats_are_alike(program)
    memory, seats = Memory(program, () if turned else EVERY_EVENT, turned), program.usual_seats()
    explorer = Explorer(memory)
    start = explorer.node(explorer.stepper.start(seats))
    while not explorer.is_done:
        explorer.expand_next()
    plain, compiled = explorer.graph([start]), CompiledExplorer(memory, ()).graph([seats], lambda *_: None)
    for name in ("first", "target", "marks", "first_event", "happenings", "kind", "which", "owner"):
        np.testing.assert_array_equal(getattr(plain, name), getattr(compiled, name), name)
    cells = range(program.cells)
    np.testing.assert_array_equal(plain.states.cells(cells), compiled.states.cells(cells))
