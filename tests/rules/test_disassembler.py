from helpers import line
from random_games import random_game

import boardodds as bo
from boardodds.rules.compiler import compile_program
from boardodds.rules.disassembler import disassemble

GAME = """
counters: {n: {}}
on_roll: {if: roll > 1 and n < 3, then: {move: roll}, else: {choose: c}}
choices: {c: {options: {pay: {when: n > 0, do: {rivals: {add: {n: 2}}}}}}}
score: n
"""


def test_a_program_reads_as_its_rules():
    assert disassemble(compile_program(line(GAME))).splitlines() == [
        "on_roll: e3",
        "option c.pay: e5",
        "score: n",
        "e0: jump → end",
        "e1: move roll → end",
        "e2: choose #0 → end",
        "e3: if f0 do e1 → e2",
        "e4: add n:2 → end",
        "e5: rivals do e4 → end",
        "f0: roll > 1 and n < 3",
        "  s0: r0 = 1 < roll",
        "  s1: unless r0, skip to s3",
        "  s2: r0 = n < 3",
        "f1: n > 0",
        "  s3: r0 = 0 < n",
    ]


def test_every_effect_and_step_of_any_game_has_a_line():
    for game in [*(shipped.name for shipped in bo.games().games), *map(random_game, range(20))]:
        game = bo.load(game)
        program = compile_program(game, [game.rules.policy] * 2)
        labels = [text.split(":")[0].strip() for text in disassemble(program).splitlines()]
        assert {f"e{effect}" for effect in range(len(program.rules.verb))} <= set(labels)
        assert {f"s{step}" for step in range(len(program.rules.operation))} <= set(labels)
