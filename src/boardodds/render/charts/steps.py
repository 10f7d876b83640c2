"""Where a token goes next: `transitions` for one place, and `matrix` for all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from boardodds.errors import counted
from boardodds.game.model import Game
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.cases import Case, exactly, place_name, rules_behind, share, subject, tied
from boardodds.render.charts.specs import (
    Spec,
    amount,
    axis,
    block_sums,
    distinct,
    mark,
    panel,
    share_of,
    text,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.style import FAINT, HEAT, PAPER, WIDTH
from boardodds.render.geometry import round_step
from boardodds.render.wording import number, place_label
from boardodds.results.transitions import Transitions

_MOST_BARS, _MOST_SIDE, _MOST_CELLS = 24, 150, 9000
_STEPS = {
    "hop": "A step is any arrival, transits included.",
    "roll": "A step is one roll, to where it rests.",
    "turn": "A step is one turn, to where it ends.",
}


@dataclass(frozen=True, kw_only=True)
class StepCase:
    """One set of rules, with its exact transitions, its observed ones or both."""

    label: str = ""
    game: Game | None = None
    variants: tuple[str, ...] = ()  # as in a `Case`
    settings: Mapping[str, Any] = field(default_factory=dict)
    exact: Transitions | None = None
    observed: Transitions | None = None

    @classmethod
    def of(cls, steps: Transitions) -> StepCase:
        return cls(exact=steps) if steps.method == "exact" else cls(observed=steps)

    @property
    def steps(self) -> Transitions:
        steps = self.exact or self.observed
        assert steps
        return steps


def flow_notes(flows: Sequence[StepCase], marks: str = "") -> list[str]:
    """`marks` says how observed figures are told from exact ones."""
    games = [
        Case(game=flow.game, variants=flow.variants, settings=flow.settings) for flow in flows if flow.game
    ]
    notes = [
        subject(games, seats=False) if games else rules_behind(flow.steps for flow in flows),
        f"Rules: {text(flows[0].label, 70)}." * (len(flows) == 1 and bool(flows[0].settings)),
        _STEPS[flows[0].steps.per],
    ]
    if run := flows[0].observed:
        how = f"observed in {counted(run.rolls or 0, 'simulated roll')} (seed {run.seed})."
        return [*notes, f"{marks or 'Figures are'} {how}" if flows[0].exact else f"Figures are {how}"]
    return [*notes, exactly(flows[0].steps.assumptions)]


def views_of(flows: Sequence[StepCase]) -> list[tuple[str, StepCase, Transitions]]:
    """A title for each matrix that there is."""
    return [
        (
            text(
                ", ".join(filter(None, (flow.label * (len(flows) > 1), steps.method * (len(both) > 1)))), 70
            ),
            flow,
            steps,
        )
        for flow in flows
        for both in [[steps for steps in (flow.exact, flow.observed) if steps]]
        for steps in both
    ]


def name_of(steps: Transitions, place: str) -> str:
    return place_name(place, steps.names[steps.places.index(place)], steps.names)


def leaving(steps: Transitions, origin: str) -> str:
    """The finding about one place."""
    if not (row := steps.row(origin)):
        return f"No {steps.per} was seen to begin on {name_of(steps, origin)}"
    best = max(row.values())
    leaders = [place for place, chance in row.items() if chance > best - 1e-12]
    opening = f"From {name_of(steps, origin)}, "
    if len(leaders) > 2:
        return opening + f"the likeliest next place is any of {len(leaders):,}: {share(best)} each"
    names = " or ".join(name_of(steps, place) for place in leaders)
    return opening + f"the likeliest next place is {names}: {share(best)}" + " each" * (len(leaders) > 1)


def transitions(flows: Sequence[StepCase], origin: str, *, width: float = WIDTH) -> Spec:
    """The chance of each place that can follow `origin`, in the order that a token meets them."""
    rows = [steps.row(origin) for _, _, steps in views_of(flows)]
    chances = {place: max(row.get(place, 0) for row in rows) for row in rows for place in row} or {
        origin: 0.0
    }
    names = {p: name for flow in flows for p, name in zip(flow.steps.places, flow.steps.names, strict=True)}
    order = {place: n for n, place in enumerate(names)}
    ahead = order[origin] if flows[0].game and flows[0].game.rules.loop and origin.isdigit() else -1
    likeliest = sorted(chances, key=lambda place: -chances[place])[:_MOST_BARS]
    places = sorted(likeliest, key=lambda place: (not place.isdigit(), order[place] <= ahead, order[place]))
    series = []
    for flow, label in zip(flows, distinct((flow.label for flow in flows), 52), strict=True):
        exact, seen, estimates = flow.exact and flow.exact.row(origin), flow.observed, None
        if seen and seen.matrix_se:
            errors = dict(zip(seen.places, seen.matrix_se[seen.origins.index(origin)], strict=True))
            estimates = [(seen.row(origin).get(place, 0.0), errors.get(place)) for place in places]
        series.append(
            Series(
                label, [round(exact.get(place, 0.0), 14) for place in places] if exact else None, estimates
            )
        )
    alike = len(flows) > 1 and all(s.exact == series[0].exact and not s.estimates for s in series)
    series = series[:1] if alike else series
    labels = distinct(
        f"Square {p}" if names[p] == p and p.isdigit() else place_label(p, names[p]) for p in places
    )
    notes = flow_notes(flows, "Bars are exact; dots, with 95% intervals, were")
    notes.append(
        f"The likeliest {len(places)} of {len(chances):,} places are drawn." * (len(chances) > len(places))
    )
    notes.append(
        "Play never leaves from here, so this is a new token’s chance." * (origin in flows[0].steps.unreached)
    )
    notes.append(f"The chances are the same under all {len(flows)} sets of rules." * alike)
    finding = leaving(flows[0].steps, origin) + f" ({text(flows[0].label, 52)})" * (len(series) > 1)
    return titled(bars(labels, series, "Chance of being the next place", width), finding, notes, width)


def commonest(steps: Transitions) -> str:
    """The finding about all places."""
    flows = np.array(steps.matrix) * np.array(steps.frequency)[:, None]
    if not flows.any():
        return "No step was seen"
    return f"The commonest step is {_leading(steps, flows)} of all {steps.per}s"


def _leading(steps: Transitions, chances: np.ndarray) -> str:
    """The step with the highest of `chances`, and that chance."""
    rounded = chances.round(12)
    row, column = np.unravel_index(np.argmax(rounded), chances.shape)
    origin, place = steps.origins[row], steps.places[column]
    route = f"from {name_of(steps, origin)} to {'itself' if origin == place else name_of(steps, place)}"
    return f"{route}{tied(int((rounded == rounded.max()).sum()) - 1)}: {share(float(chances[row, column]))}"


def matrix(flows: Sequence[StepCase], *, width: float = WIDTH) -> Spec:
    """A heat map with a row for each origin. A large board's places are grouped."""
    views = views_of(flows)
    columns = 1 if len(views) == 1 or width < 520 else 2
    plot = min(share_of(width, columns), 620, 120 + 36 * len(flows[0].steps.places))
    blocks = [_blocks(steps, _MOST_CELLS // len(views)) for _, _, steps in views]
    top = float(f"{max(block.max() for block, _ in blocks) or 1:.3g}")
    legend = {"title": "Chance of the next place", "format": ".2~p", "values": [0, top / 4, top]}
    scale = {"type": "sqrt", "domain": [0, top], "range": list(HEAT[1:]), "clamp": True}
    color = amount("chance") | {"scale": scale, "legend": legend | {"gradientLength": 240}}
    panels = [
        _heat_map(steps, *block, color, plot, title)
        for (title, _, steps), block in zip(views, blocks, strict=True)
    ]
    notes = flow_notes(flows, "The simulated map was")
    if (span := max(span for _, span in blocks)) > 1:
        notes.append(f"Each cell stands for {span} by {span} places.")
    finding = _surest(flows[0].steps) + f" ({text(flows[0].label, 52)})" * (len(flows) > 1)
    return titled(tiled(panels, columns, shared=True), finding, notes, width)


def _surest(steps: Transitions) -> str:
    used = ~np.isin(steps.origins, steps.unreached)
    if not (chances := np.array(steps.matrix) * used[:, None]).any():
        return "No step was seen"
    ways = number(np.count_nonzero(chances) / int(used.sum()), digits=2)
    return (
        f"A {steps.per} can lead to {ways} places on average; the surest step is {_leading(steps, chances)}"
    )


def _blocks(steps: Transitions, most: int) -> tuple[np.ndarray, int]:
    """The matrix without the rows that play never uses, in blocks if it is large; and their side."""
    used = ~np.isin(steps.origins, steps.unreached)
    weights = np.where(used, np.maximum(steps.frequency, 1e-15), 0)
    flows, span = np.array(steps.matrix) * weights[:, None], round_step(len(steps.places) / _MOST_SIDE)
    while True:
        blocks = block_sums(flows, span)
        if np.count_nonzero(blocks) <= most:
            return blocks / np.maximum(blocks.sum(axis=1, keepdims=True), 1e-300), span
        span = round_step(span + 1)


def _heat_map(
    steps: Transitions, blocks: np.ndarray, span: int, color: Spec, plot: float, title: str
) -> Spec:
    size = len(steps.places)

    def label(block: int) -> str:
        first, last = block * span, min(block * span + span, size) - 1
        alone = place_label(steps.places[first], steps.names[first])
        return text(alone if first == last else f"{steps.places[first]}–{steps.places[last]}")

    names = [{"key": block, "name": label(block)} for block in range(len(blocks))]
    rows = [
        {"a": int(a), "b": int(b), "chance": float(f"{blocks[a, b]:.4g}")} for a, b in np.argwhere(blocks)
    ]
    corners = {"x": ("b", 0), "x2": ("b", 1), "y": ("a", 0), "y2": ("a", 1)}
    transform = [
        {"calculate": f"(datum.{f} + {side}) * {span} - 0.5", "as": key} for key, (f, side) in corners.items()
    ]
    table = {"data": {"values": names}, "key": "key", "fields": ["name"]}
    lookups = [
        {"lookup": field, "from": table, "as": [name]} for field, name in (("a", "origin"), ("b", "next"))
    ]
    domain, holds = (-0.5, len(blocks) * span - 0.5), ", then holds" * (not steps.places[-1].isdigit())
    x = axis("x", f"To square{holds}", ",d", domain, grid=True, tickCount=8)
    y = axis("y", f"From square{holds}", ",d", domain, grid=True, tickCount=8)
    y["scale"]["reverse"] = True
    tooltip = tips(origin="From", next="To", chance=("Chance", ".2%"))
    apart = {"stroke": PAPER, "strokeWidth": min(plot / len(blocks) / 14, 2)}
    cells = mark("rect", rows, apart, x=x, x2="x2", y=y, y2="y2", color=color, tooltip=tooltip)
    return panel([cells | {"transform": transform + lookups}], plot, plot, title) | {
        "view": {"stroke": FAINT}
    }
