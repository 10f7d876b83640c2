"""`play`: one game from the kernel, told roll by roll."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from boardodds.errors import BoardOddsError, listing, quote
from boardodds.figures.narration import Narrator
from boardodds.figures.question import Question
from boardodds.game.parts import Rulebook
from boardodds.graph.graph import Graph
from boardodds.phrases import phrase
from boardodds.results.base import FrozenDict
from boardodds.results.transcript import Step, Transcript
from boardodds.rules import events as event
from boardodds.simulation.kernels import WON
from boardodds.simulation.simulator import Simulator
from boardodds.simulation.tables import Array

Throws = str | Iterable[str | int | Sequence[int]]
_FACES = re.compile(r"-?\d{1,16}(\+-?\d{1,16})*")


def replay(question: Question, seed: int, number: int, max_turns: int, throws: Throws | None) -> Transcript:
    """Game `number` (from 1) of the run with this seed. Given `throws` take the place of random ones."""
    simulator = Simulator(question)
    faces = [] if throws is None else parse_throws(throws, question.game.rules)
    options = {"throws": throw_numbers(faces, question.game.rules), "max_rolls": len(faces)} if faces else {}
    played, log = simulator.steps(seed, range(number - 1, number), max_turns, **options)
    steps = tuple(_told(simulator.graph, log, iter(faces)))
    turns, won = int(played.turns[0]), played.outcome[0] == WON
    return Transcript(
        game=question.game.name,
        players=question.players,
        start=question.start,
        seed=seed,
        number=number,
        outcome=("finished", "stuck", "cut off", "out of throws")[played.outcome[0]],
        winner=(turns - 1) % question.players + 1 if won else None,
        rounds=steps[-1].round if steps else 0,
        turns=turns,
        rolls=int(played.rolls[0]),
        steps=steps,
    )


def parse_throws(throws: Throws, rules: Rulebook) -> list[tuple[int, ...]]:
    """Each throw's faces, from "3+4,6+6" or from a list."""
    if not rules.dice:
        raise BoardOddsError("this game throws no dice", phrase("Use {seed}, not {throws}."))
    sides = [[face for face, _ in die] for die in rules.dice]
    example = "+".join(str(die[-1]) for die in sides)
    parsed = []
    for throw in throws.split(",") if isinstance(throws, str) else throws:
        text = "+".join(map(str, throw)) if isinstance(throw, list | tuple) else str(throw).replace(" ", "")
        faces = tuple(map(int, text.split("+"))) if _FACES.fullmatch(text) else ()
        if len(faces) != len(sides):
            remedy = f"Give one face for each die, as in {example},{example}."
            raise BoardOddsError(f"{quote(text)} is not a throw of this game's dice", remedy)
        for face, die in zip(faces, sides, strict=True):
            if face not in die:
                raise BoardOddsError(f"the throw {quote(text)} has a {face}", f"That die has {listing(die)}.")
        parsed.append(faces)
    if not parsed:
        raise BoardOddsError("the list of throws is empty", "Give at least one, or leave it out.")
    return parsed


def throw_numbers(faces: Sequence[Sequence[int]], rules: Rulebook) -> Array:
    """Each throw's position among a node's edges."""
    return np.array([rules.dice_sets[0].number_of(throw) for throw in faces], np.int32)


def _told(graph: Graph, log: Array, faces: Iterator[tuple[int, ...]]) -> Iterator[Step]:
    narrator, ids, counters = Narrator(graph), graph.game.places, graph.game.rules.counters
    nodes, turn, edges = list(graph.starts), 0, []
    values = [[counter.start for counter in counters] for _ in nodes]
    for edge, *after in log.tolist():
        edges.append(edge)
        if not (graph.rests[edge] or graph.turn_over[edge]):
            continue
        round, seat = divmod(turn, len(nodes))
        thrown = "+".join(map(str, next(faces, ()))) if graph.is_throw[edges[0]] else ""
        step = narrator.step(edges, round + 1, seat + 1, thrown)
        text, end = step.text, ids[graph.place[after[seat]]]
        if blocked := end != step.end:
            text = f"{text.removesuffix(', rolls again')}, is blocked by a rival, and stays on {end}"
        else:
            for kind, change, _, _ in (happening for edge in edges for happening in graph.story(edge)):
                if kind >= event.COUNTER:
                    values[seat][kind - event.COUNTER] += change
        for rival, (was, now) in enumerate(zip(nodes, after, strict=True)):
            if rival != seat and graph.place[was] != graph.place[now]:
                verb = "is freed, on" if graph.awaits_rescue[was] else "is sent to"
                text += f"; seat {rival + 1} {verb} {narrator.place(graph.place[now])}"
        yield replace(
            step,
            text=text,
            end=end,
            places=tuple(ids[graph.place[node]] for node in after),
            counters=FrozenDict(zip((c.name for c in counters), values[seat], strict=True)) or None,
        )
        nodes, turn, edges = after, turn + int(blocked or graph.turn_over[edge]), []
