"""What the mover of a position could do now, and playing each of those out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from boardodds.economy.contest import Contest
from boardodds.economy.income import income
from boardodds.economy.kernel.codes import AS_USUAL, LEAVES, STAYS
from boardodds.economy.position import Position
from boardodds.economy.simulator import MoneySimulator, Recording
from boardodds.figures.question import Question
from boardodds.game.economy import Economy
from boardodds.results.transcript import Offer
from boardodds.simulation.batches import Split
from boardodds.simulation.chunks import Portable, Stop
from boardodds.simulation.tables import Array

_GAMES_IN_A_CHUNK = 1024


@dataclass(frozen=True)
class Move:
    offer: Offer
    cost: int
    position: Position  # once it is made
    in_jail: int = AS_USUAL


def open_moves(economy: Economy, question: Question, position: Position) -> tuple[list[Move], list[str]]:
    """Doing nothing, and then the rest; and the names of the steps that the mover cannot afford."""
    moves, too_dear = [Move(Offer(option="nothing", name="Do nothing"), 0, position)], []
    mover, *rivals = position.players
    for buy in income(economy, question, len(rivals), position).ranking:
        if buy.square is None or (deed := economy.deed_on[buy.square].number) not in position.owners:
            continue
        paid = replace(position, players=(replace(mover, cash=mover.cash - int(buy.cost)), *rivals))
        if deed in position.mortgaged:
            offer = Offer(option=f"lift {buy.square}", name=f"Lift the mortgage on {buy.name}")
            after = replace(paid, mortgaged=position.mortgaged - {deed})
        else:
            offer = Offer(option=f"build {buy.square}", name=f"Build on {buy.name} ({buy.step})")
            after = replace(paid, levels={**position.levels, deed: position.levels.get(deed, 0) + 1})
        if buy.affordable:
            moves.append(Move(offer, int(buy.cost), after))
        else:
            too_dear.append(offer.name)
    return [*moves, *_ways_in_jail(economy, position)], too_dear


def _ways_in_jail(economy: Economy, position: Position) -> Iterator[Move]:
    """Only where the mover may either leave at once or try a throw."""
    mover, jail, rules = position.players[0], economy.terms.jail, economy.game.rules
    if jail is None or mover.place != economy.jail or not (mover.pardons or mover.cash >= jail.fine):
        return
    release = rules.holds[mover.place - rules.squares].release
    if release == "rescue" or (release == "always" and jail.release is None):
        return
    if mover.pardons:
        yield Move(Offer(option="pay", name="Use a pardon to leave jail"), 0, position, LEAVES)
    else:
        yield Move(Offer(option="pay", name="Pay to leave jail"), jail.fine, position, LEAVES)
    yield Move(Offer(option="stay", name="Stay in jail, and try a throw"), 0, position, STAYS)


@dataclass(frozen=True)
class MovesJob(Portable):
    contest: Contest
    moves: list[Move]
    seed: int
    games: int

    @cached_property
    def simulators(self) -> list[MoneySimulator]:
        simulator = MoneySimulator(self.contest, self.contest.position)
        return [simulator.after_move(move.position, move.in_jail) for move in self.moves]

    @property
    def chunks(self) -> int:
        return len(Split(self.games, _GAMES_IN_A_CHUNK))

    def run(self, chunk: int, stop: Stop) -> Array:
        """Moves × games: the winner."""
        numbers = Split(self.games, _GAMES_IN_A_CHUNK)[chunk]
        return np.array([one.play(self.seed, numbers, Recording(), stop).winner for one in self.simulators])
