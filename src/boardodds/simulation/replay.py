"""`play`: one game on the machine, in plain Python, told roll by roll."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from boardodds import limits
from boardodds.errors import counted
from boardodds.figures.question import Question
from boardodds.figures.roll_story import Glossary, RollStory
from boardodds.game.parts import SOLVED_POLICIES
from boardodds.results.base import FrozenDict
from boardodds.results.transcript import Decision, Offer, Step, Transcript
from boardodds.rules import events as event
from boardodds.rules.machine.choosing import UNDECIDED, preferred
from boardodds.rules.machine.roll import advance
from boardodds.rules.machine.rules import NONE
from boardodds.rules.machine.standing import standing_of
from boardodds.rules.machine.table import (
    DRAW,
    FIRST_CHOICE,
    FORK,
    MISSED_TURN,
    OPTION,
    OUT,
    OVER,
    PIECE,
    READY,
    THROW,
)
from boardodds.rules.machine.turns import awaits_rescue
from boardodds.rules.stepper import make_room
from boardodds.simulation.dead_ends import DeadEnds
from boardodds.simulation.dealer import begin_game, dealer_for, next_outcome
from boardodds.simulation.script import Faces, Script

if TYPE_CHECKING:
    from boardodds.best.play import BestPlay

_FIRST_LOOK, _LOOK_AGAIN = 1024, 4  # for a dead end, in turns


class Replay:
    """Game `number` (from 1) of the run with this seed, but for what the script says.

    With no `humans` (seats from 0), the script's picks make every seat's choices, and then the policies do.
    With some, the picks are theirs alone, and play stops at the first choice of theirs that has none.
    """

    def __init__(
        self, question: Question, seed: int, number: int, script: Script, humans: Collection[int] = ()
    ) -> None:
        self.question, self.game, self.seed, self.number = question, question.game, seed, number
        self.script, self.humans = script, humans
        self.program = program = question.program()
        self.rules, self.glossary = program.rules, Glossary(self.game)
        self.dealer, self.table = (
            dealer_for(self.game.rules),
            program.empty_table(asked=range(program.players)),
        )
        begin_game(self.dealer, seed, number - 1)
        with self.game.locating():
            program.set_up(self.table, question.seats)
        self.dead_ends = DeadEnds(question, program, range(program.players) if script.picks else humans)
        self.story = self._new_story()
        self.steps: list[Step] = []
        self.cards_drawn = 0
        self.turn_ends = [0]  # how many steps had been told, after each turn

    @property
    def turns(self) -> int:
        return len(self.turn_ends) - 1

    def tell(self, max_turns: int) -> Transcript:
        with self.game.locating():
            outcome = self._play(max_turns)
            may_be_stuck = outcome in ("cut off", "out of throws", "stuck")
            if may_be_stuck and (turns := self.dead_ends.stuck_after()) is not None:
                outcome, self.turn_ends = "stuck", self.turn_ends[: turns + 1]
                del self.steps[self.turn_ends[-1] :]
            return self._transcript(outcome)

    def _play(self, max_turns: int) -> str:
        table, next_look, waits = self.table, _FIRST_LOOK, 0
        while table.awaits != OVER:
            if self.turns == max_turns:
                return "cut off"
            if waits > limits.TOLD_WAITS:
                _ = self.dead_ends.graph  # exploring it refuses a turn that can never end
                return "cut off"
            if self._is_out_of_throws():
                return "out of throws"
            if table.awaits >= FIRST_CHOICE and table.mover in self.humans and not self.script.picks:
                return "waiting"
            self._take(self._choose() if table.awaits >= FIRST_CHOICE else self._deal())
            waits = 0 if table.turn_over else waits + 1
            if table.turn_over and table.awaits != OVER and self._all_await_rescue():
                return "stuck"
            if self.turns == next_look and table.awaits != OVER:
                next_look *= _LOOK_AGAIN
                if self.dead_ends.stuck_after() is not None:
                    return "stuck"
        return "finished" if self._winners() else "no winner"

    def _is_out_of_throws(self) -> bool:
        table = self.table
        if self.script.throws or not self.script.has_throws:
            return False
        if table.awaits == READY:
            return table.mover not in self.humans
        return table.awaits == THROW and bool(self.game.rules.dice_sets[table.which].dice)

    def _all_await_rescue(self) -> bool:
        rules, cells = self.rules, self.table.cells
        playing = (seat for seat in range(rules.players) if not cells[rules.status + seat])
        return rules.rounds == NONE and all(awaits_rescue(rules, cells[seat]) for seat in playing)

    # Ending each wait. The dealer takes the steps that it takes in a simulation, whatever the script says.

    def _deal(self) -> int:
        table = self.table
        outcome = next_outcome(self.dealer, table)
        if table.awaits == MISSED_TURN:
            self.story.misses(awaits_rescue(self.rules, table.cells[table.token]))
        elif table.awaits == DRAW:
            self.story.draws(table.which, outcome)
            self.cards_drawn += 1
        elif table.awaits == THROW:
            dice = self.game.rules.dice_sets[table.which]
            faces: Faces = ()
            if self.script.has_throws and dice.dice:
                faces = self.script.next_throw(dice)
                outcome = dice.number_of(faces)
            self.story.throws(table.which, outcome, faces)
        return outcome

    def _choose(self) -> int:
        table, outcome = self.table, preferred(self.rules, self.table)
        if outcome == UNDECIDED:
            outcome = next_outcome(self.dealer, table)
        if self.script.picks and (table.mover in self.humans or not self.humans):
            return self.script.next_pick(self.decision())
        if self.question.policies[table.mover] in SOLVED_POLICIES:
            return self._best.pick(table)
        return outcome

    @cached_property
    def _best(self) -> BestPlay:
        from boardodds.best.play import best_play

        return best_play(self.question)

    def _take(self, outcome: int) -> None:
        table, mover = self.table, self.table.mover
        before = vars(table) | {"cells": table.cells.copy()}
        del before["events"], before["room"]
        advance(self.rules, table, outcome)
        while table.fault:
            make_room(self.program, table)
            vars(table).update(before, cells=before["cells"].copy())
            advance(self.rules, table, outcome)
        events = [table.events[at : at + event.WIDTH] for at in range(0, table.recorded, event.WIDTH)]
        self.story.sees(events)
        self.dead_ends.follow(table, mover, outcome, events)
        if table.rested or table.turn_over:
            square = table.square
            if table.owed and (square in self.game.rules.jumps or square in self.game.rules.on_land):
                self.story.reasons.append("no square acts on a throw that earns another")
            self.steps.append(self._step(rolls_again=not table.turn_over))
            self.story = self._new_story()
        if table.turn_over:
            self.turn_ends.append(len(self.steps))

    # Telling.

    def _new_story(self) -> RollStory:
        table = self.table
        place = None if self.rules.has_pieces else table.cells[table.mover]
        return RollStory(self.glossary, table.round, table.mover, place)

    def _step(self, rolls_again: bool) -> Step:
        """The roll that is being told, with the table as it stands."""
        rules, table, seats, ids = self.rules, self.table, range(self.rules.players), self.game.places
        pieces = tuple(
            tuple(
                ids[place] for place in sorted(table.cells[seat * rules.pieces : (seat + 1) * rules.pieces])
            )
            for seat in seats
        )
        places = tuple("+".join(own) for own in pieces)
        counters = tuple(map(self._counters, seats)) if self.game.rules.counters else None
        by_square = tuple(map(self._by_square, seats)) if any(rules.square_stride) else None
        return replace(
            self.story.step(rolls_again, places[self.story.seat]),
            places=places,
            pieces=pieces if rules.has_pieces else None,
            counters=counters[self.story.seat] if counters else None,
            seat_counters=counters,
            by_square=by_square,
            out=tuple(seat + 1 for seat in seats if table.cells[rules.status + seat] == OUT) or None,
        )

    def _counters(self, seat: int) -> FrozenDict[str, int]:
        return FrozenDict(
            (counter.name, sum(self.table.cells[cell] for cell in self.program.cells_of(number, seat)))
            for number, counter in enumerate(self.game.rules.counters)
        )

    def _by_square(self, seat: int) -> FrozenDict[str, FrozenDict[str, int]]:
        found = {}
        for number, counter in enumerate(self.game.rules.counters):
            if counter.by_square:
                values = enumerate(self.table.cells[cell] for cell in self.program.cells_of(number, seat))
                found[counter.name] = FrozenDict((str(at), n) for at, n in values if n != counter.start)
        return FrozenDict(found)

    def decision(self) -> Decision:
        """The choice at which the table waits."""
        table, rules, place = self.table, self.rules, self.glossary.place
        choice, offers = self.game.rules.choices[table.which], []
        for slot, option in enumerate(table.cells[rules.options : rules.options + table.open]):
            if table.awaits == PIECE:
                square, target = table.cells[table.mover * rules.pieces + option], table.targets[slot]
                offers.append(
                    Offer(option=str(square), name=f"{place(square)} to {place(target)}", to=str(target))
                )
            else:
                key, name = choice.options[option].id, choice.options[option].name
                offers.append(Offer(option=key, name=name, to=key if table.awaits == FORK else None))
        return Decision(round=table.round, seat=table.mover + 1, choice=choice.id, options=tuple(offers))

    def _roll_so_far(self) -> Step:
        table = self.table
        if table.awaits == FORK:
            fork, steps = self.glossary.place(table.square), counted(table.steps_left, "step")
            self.story.words.append(f"comes to the fork on {fork} with {steps} to go")
        elif table.awaits == OPTION and table.moved:
            self.story.arrives(table.cells[table.token])
        return self._step(rolls_again=False)

    def _winners(self) -> tuple[int, ...]:
        seats = range(self.rules.players) if self.table.awaits == OVER else ()
        return tuple(seat + 1 for seat in seats if self.table.cells[self.rules.winners + seat])

    def _transcript(self, outcome: str) -> Transcript:
        question, book, winners = self.question, self.game.rules, self._winners()
        scores = None
        if book.score and outcome != "stuck":
            scores = tuple(standing_of(self.rules, self.table, seat) for seat in range(question.players))
        return Transcript(
            game=self.game.name,
            players=question.players,
            start=question.start,
            policies=question.policies if book.has_choices else None,
            humans=tuple(sorted(seat + 1 for seat in self.humans)) or None,
            seed=self.seed,
            number=self.number,
            outcome=outcome,
            winner=winners[0] if len(winners) == 1 else None,
            winners=winners if len(winners) > 1 else None,
            scores=scores,
            rounds=self.steps[-1].round if self.steps else 0,
            turns=self.turns,
            rolls=sum(step.roll is not None for step in self.steps),
            unused_picks=tuple(self.script.picks) or None,
            waiting=replace(self.decision(), so_far=self._roll_so_far()) if outcome == "waiting" else None,
            steps=tuple(self.steps),
        )
