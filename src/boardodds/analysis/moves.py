"""The ways in which `tune` may move a board's jumps."""

from __future__ import annotations

from collections.abc import Collection
from random import Random

from boardodds.analysis.open_board import may_hold_a_jump
from boardodds.game.parts import Rulebook

Move = tuple[int, int, int]  # a jump's first square in the file, then its new first square and far end
Plan = tuple[Move, ...]  # in order


class Mover:
    def __init__(self, rules: Rulebook, locked: Collection[int], seed: int) -> None:
        self.original, self.chance = rules.jumps, Random(seed)
        self.movable = [foot for foot in rules.jumps if foot not in locked]
        # On a line, nothing is moved behind the start, or to a square 0 that is not drawn.
        start = 0 if rules.loop or rules.start >= rules.squares else rules.start
        self.lowest, self.highest = max(start, int(not rules.loop)), rules.squares - 1
        self.feet = {square for square in may_hold_a_jump(rules) if square >= self.lowest} - {rules.start}

    def jumps(self, plan: Plan) -> dict[int, int]:
        jumps = dict(self.original)
        for old, _, _ in plan:
            del jumps[old]
        return jumps | {foot: end for _, foot, end in plan}

    def distance(self, plan: Plan) -> int:
        return sum(abs(foot - old) + abs(end - self.original[old]) for old, foot, end in plan)

    def is_allowed(self, plan: Plan) -> bool:
        """Ladders stay ladders, chutes stay chutes, and no moved jump meets another's first square."""
        for old, foot, end in plan:
            old_end = self.original[old]
            if (end - foot) * (old_end - old) <= 0 or (foot != old and foot not in self.feet):
                return False
            if end != old_end and not self.lowest <= end <= self.highest:
                return False
        jumps = self.jumps(plan)
        ends = set(jumps.values())
        return len(jumps) == len(self.original) and not any(f in ends or e in jumps for _, f, e in plan)

    def varied(self, plan: Plan, most: int) -> Plan:
        """A plan near this one, of at most `most` moves. It may not be allowed."""
        chance, moves = self.chance, {old: (foot, end) for old, foot, end in plan}
        for _ in range(1 + (chance.random() < 0.25)):
            dice = chance.random()
            if moves and dice < 0.03:
                del moves[chance.choice(list(moves))]
                continue
            old = chance.choice(list(moves) if moves and dice < 0.55 else self.movable)
            if old not in moves and len(moves) >= most:
                del moves[chance.choice(list(moves))]
            moves[old] = self.moved(*moves.get(old, (old, self.original[old])))
        return tuple(sorted((old, *new) for old, new in moves.items() if new != (old, self.original[old])))

    def moved(self, foot: int, end: int) -> tuple[int, int]:
        chance, way = self.chance, 1 if end > foot else -1
        anywhere = chance.randint(self.lowest, max(self.highest, self.lowest))
        match chance.randrange(7):
            case 0:
                return foot + self.step(), end
            case 1 | 2:
                return foot, end + self.step()
            case 3:
                return foot + (step := self.step()), end + step
            case 4:
                return foot, foot + way * abs(self.step())
            case 5:
                return anywhere, anywhere + way * abs(self.step())
        low, high = sorted((anywhere, chance.randint(0, self.highest)))
        return (low, high) if way > 0 else (high, low)

    def step(self) -> int:
        """Short steps and long ones alike: its logarithm is uniform."""
        return self.chance.choice((-1, 1)) * int((self.highest + 1) ** self.chance.random())
