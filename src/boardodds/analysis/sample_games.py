"""A few seeded games for `check`, played in plain Python so that nothing has to be compiled."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from boardodds import limits
from boardodds.game.model import Game
from boardodds.rules import events as event
from boardodds.rules.compiler import compile_program
from boardodds.rules.machine.roll import advance
from boardodds.rules.machine.table import OVER, Table
from boardodds.rules.program import Program
from boardodds.rules.stepper import make_room
from boardodds.simulation.dealer import Dealer, begin_game, dealer_for, next_outcome

_SEED = 1


@dataclass
class SampleGame:
    steps: int = 0
    rolls: int = 0
    ended: bool = False
    winners: tuple[int, ...] = ()  # seats, from 0
    happenings: Counter[tuple[int, int, int]] = field(default_factory=Counter)  # kind, value and source


@dataclass(frozen=True)
class Sample:
    program: Program
    games: list[SampleGame]

    def happenings(self) -> Iterator[tuple[tuple[int, int, int], int]]:
        for game in self.games:
            yield from game.happenings.items()


def sample_games(
    game: Game, policy: str, players: int, is_enough: Callable[[list[SampleGame]], bool] | None = None
) -> Sample:
    """As many as fit in a fixed number of steps. One that would take over half of them is cut off."""
    with game.locating():
        program = compile_program(game, [policy] * players)
        table, dealer = program.empty_table(), dealer_for(game.rules)
        budget = steps_left = limits.CHECK_STEPS // program.rules.pieces
        games: list[SampleGame] = []
        while steps_left > 0 and len(games) < limits.CHECK_GAMES and not (is_enough and is_enough(games)):
            begin_game(dealer, _SEED, len(games))
            played = _play(program, table, dealer, budget // 2)
            if table.fault:
                make_room(program, table)
                continue
            games.append(played)
            steps_left -= played.steps
    return Sample(program, games)


def _play(program: Program, table: Table, dealer: Dealer, most_steps: int) -> SampleGame:
    rules, played = program.rules, SampleGame()
    program.set_up(table, program.usual_seats())
    while table.awaits != OVER and not table.fault and played.steps < most_steps:
        advance(rules, table, next_outcome(dealer, table))
        played.steps += 1
        played.rolls += table.rested
        for at in range(0, table.recorded, event.WIDTH):
            kind, value, _, source = table.events[at : at + event.WIDTH]
            played.happenings[kind, value, source] += 1
    played.ended = table.awaits == OVER
    played.winners = tuple(seat for seat in range(rules.players) if table.cells[rules.winners + seat])
    return played
