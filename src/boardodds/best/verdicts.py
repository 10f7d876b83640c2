"""What best play says of a design: how far skill beats luck, and what each choice is worth."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean

from boardodds import limits
from boardodds.best.aims import Aim, Batch, middle
from boardodds.best.play import Solver, best_play
from boardodds.best.solution import Solution, Worth
from boardodds.errors import BoardOddsError, listing
from boardodds.figures.question import Question
from boardodds.phrases import phrase
from boardodds.results.policy import FINISHING, TURNS, WINNING, ChoiceWorth, Rival, Verdict
from boardodds.rules.compiled import machine_for
from boardodds.rules.memory import seats_are_alike


def verdict(question: Question, solution: Solution, start: int, choices: Sequence[int]) -> Verdict:
    against, notes = [], list[str]()
    for policy in ["random", *question.game.rules.policies]:
        try:
            against.append(_rival(question, policy))
        except BoardOddsError as error:
            notes.append(phrase("{name} is left out, as {cause}", name=policy, cause=error.cause))
    if spared := choices[limits.WEIGHED_CHOICES :]:
        names = listing(question.game.rules.choices[choice].id for choice in spared)
        notes.append(f"only the {limits.WEIGHED_CHOICES} commonest choices are weighed, and not {names}")
    worth = [_worth_of(solution, start, choice) for choice in sorted(choices[: limits.WEIGHED_CHOICES])]
    return Verdict(against=tuple(against), worth=tuple(worth), notes=tuple(notes))


def _rival(question: Question, policy: str) -> Rival:
    if question.players == 1:
        alone = replace(question, policies=(policy,))
        solver = Solver(alone, alone.program(), policy)  # with nothing to choose, its value is the policy's
        value, unit = solver.solution.worth(solver.start)
        return Rival(policy=policy, value=value, unit=unit, seats=(value,))
    chances = _from_each_seat(question, policy)
    return Rival(policy=policy, value=fmean(chances), unit=WINNING, seats=tuple(chances))


def _from_each_seat(question: Question, policy: str) -> list[float]:
    seats = range(question.players)
    is_even = seats_are_alike(replace(question, policies=("best",) * len(seats)).program())
    if is_even and question.policies == ("best", "best"):  # its states stood for both seats, and these cannot
        question = replace(question, max_states=min(2 * question.max_states, limits.RAISED_STATES))
    seatings = [
        replace(question, policies=tuple("best" if other == seat else policy for other in seats))
        for seat in seats
    ]
    if not is_even or len(set(question.seats)) > 1:
        return [best_play(seating).summary.value for seating in seatings]

    solver, chances = best_play(seatings[0]).leading, []
    for seat in seats:  # to sit later is to let a rival begin
        machine = machine_for(solver.program, question.seats)
        machine.table[0]["mover"] = -seat % len(seats)
        node = solver.node(machine)
        chances.append(solver.solution.worth(node).value)
    return chances


def _worth_of(solution: Solution, start: int, choice: int) -> ChoiceWorth:
    batch = Batch(solution.explorer, 0, solution.known)
    batch.leave_to_chance(choice)
    found, best = batch.solved(solution.gap), solution.worth(start)
    if solution.aim is Aim.DUEL:  # from each seat
        starts = [start, solution.nodes + start]
        first, second = middle(found.bounds[starts])
        careless = Worth(float(found.decided[starts].sum() + first - second) / 4, WINNING)
        best = Worth(float(solution.known.decided[start]) / 2, WINNING)
    elif found.sure[start]:
        careless = Worth(-float(middle(found.bounds[start])), TURNS)
    else:
        careless = Worth(float(middle(found.bounds[start])), FINISHING if best.unit == TURNS else best.unit)

    worth = abs(best.value - careless.value)
    return ChoiceWorth(
        choice=solution.program.game.rules.choices[choice].id,
        value=careless.value,
        unit=careless.unit,
        worth=None if careless.unit != best.unit else worth if worth > solution.gap else 0.0,
    )
