"""How often one token's counters are held at their bounds, exactly."""

from __future__ import annotations

from boardodds.exact.hitting import chance_of_taking
from boardodds.exact.long_run import uses_per_roll
from boardodds.exact.race import Race
from boardodds.figures.clipping import Clips
from boardodds.graph.graph import Graph
from boardodds.results.clipping import Clipping


def clipped_in_a_race(graph: Graph, race: Race, basis: str = "per game") -> tuple[Clipping, ...]:
    clips, start = Clips(graph), graph.starts[0]
    times: list[float | None] = [None] * len(clips)
    if len(clips) and not race.may_be_trapped[start]:
        times = (clips.matrix @ (race.visits(start)[graph.source] * graph.chance)).tolist()
    chances = [chance_of_taking(race.chain, start, clips.edges(row)) for row in range(len(clips))]
    return tuple(
        clips.clipping(row, basis, times[row], chance=chance) for row, chance in enumerate(chances) if chance
    )


def clipped_in_the_long_run(graph: Graph) -> tuple[Clipping, ...]:
    if not len(clips := Clips(graph)):
        return ()
    rates = clips.matrix @ uses_per_roll(graph)
    return tuple(clips.clipping(row, "per roll", rate) for row, rate in enumerate(rates.tolist()) if rate)
