"""A roll in words, from the events on its edges."""

from __future__ import annotations

from collections.abc import Sequence

from boardodds.errors import counted
from boardodds.graph.graph import FINISHED, MISSED_TURN, Graph
from boardodds.results.transcript import Step
from boardodds.rules import events as event


class Narrator:
    def __init__(self, graph: Graph) -> None:
        self.graph, self.game, self.rules = graph, graph.game, graph.game.rules
        self.throws = list(self.rules.throws)

    def place(self, place: int) -> str:
        number, name = self.game.places[place], self.game.place_names[place]
        return name if name == number or place >= self.rules.squares else f"{number} ({name})"

    def step(self, edges: Sequence[int], round: int, seat: int, faces: str = "") -> Step:
        """`edges` are those of one roll, or the one edge of a missed turn."""
        graph, ids = self.graph, self.game.places
        first, last = graph.source[edges[0]], graph.target[edges[-1]]
        via: list[str] = []
        if graph.kind[first] == MISSED_TURN:
            roll, words = None, ["waits for rescue" if graph.awaits_rescue[first] else "misses a turn"]
        else:
            throw = self.throws[graph.outcome[edges[0]]]
            roll = throw.roll
            doubles = " (doubles)" if throw.doubles else ""
            words = [f"throws {faces or roll}{doubles}"] if self.rules.dice else []
            for edge in edges:
                words += self.card(edge) + self.events(edge, via)
            if not graph.turn_over[edges[-1]]:
                words.append("rolls again")
            elif graph.kind[last] == FINISHED:
                words.append("finishes")
        start, end = ids[graph.place[first]], ids[graph.place[last]]
        return Step(
            round=round, seat=seat, roll=roll, start=start, via=tuple(via), end=end, text=", ".join(words)
        )

    def card(self, edge: int) -> list[str]:
        if not self.graph.is_draw[edge]:
            return []
        deck = self.rules.decks[self.graph.which[self.graph.source[edge]]]
        return [f"draws “{deck.cards[self.graph.outcome[edge]].name}” from {deck.id}"]

    def events(self, edge: int, via: list[str]) -> list[str]:
        words, foot, here = [], None, int(self.graph.anchor[self.graph.source[edge]])
        for kind, value, _, _ in self.graph.story(edge):
            if kind == event.TRANSIT:
                via.append(self.game.places[value])
            elif kind == event.JUMP:
                foot = value
            elif kind == event.ARRIVE and value < self.rules.squares:
                verb = "moves to" if foot is None else "climbs to" if value > foot else "slides to"
                words.append(f"{'stays on' if value == here else verb} {self.place(value)}")
                foot, here = None, value
            elif kind not in (event.ARRIVE, event.CLIPPED, event.LAST_TRY, event.FINISH):
                words.append(self.happening(kind, value))
        return words

    def happening(self, kind: int, value: int) -> str:
        match kind:
            case event.HOLD:
                return f"enters {self.game.places[value]}"
            case event.LEAVE:
                return f"leaves {self.game.places[value]}"
            case event.FAILED_TRY:
                return f"stays in {self.game.places[value]}"
            case event.WASTED:
                return "would pass the end"
            case event.BOUNCE:
                return f"bounces back {value}"
            case event.RESTART:
                return "passes the end and starts again"
            case event.LIMIT:
                return f"makes it {value} in a row"
            case event.MISS:
                return f"must miss {counted(value, 'turn')}"
        return f"{self.rules.counters[kind - event.COUNTER].name} {value:+}"

    def solo(self, edges: Sequence[int]) -> tuple[Step, ...]:
        """A path through the graph, as the game of one token."""
        steps, begun, round = [], 0, 1
        for n, edge in enumerate(edges):
            if self.graph.rests[edge] or self.graph.turn_over[edge]:
                steps.append(self.step(edges[begun : n + 1], round, 1))
                begun, round = n + 1, round + int(self.graph.turn_over[edge])
        return tuple(steps)
