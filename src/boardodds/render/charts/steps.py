"""Where a token goes next: `transitions` for one place, and `matrix` for all."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from boardodds.errors import counted
from boardodds.game.model import Game
from boardodds.present.cautions import UNSETTLED
from boardodds.present.transitions import name_of, never_left
from boardodds.present.wording import number, place_label, share
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import exactly, of_first, rules_behind, tied, view_title
from boardodds.render.charts.cases import LONGEST_LABEL, mostly_named
from boardodds.render.charts.lettering import distinct, label_room
from boardodds.render.charts.specs import (
    Spec,
    block_sums,
    category,
    mark,
    pairs_in,
    panel,
    shading,
    share_of,
    tiled,
    tips,
    titled,
)
from boardodds.render.charts.style import FAINT, HEAT, PAPER, WIDTH
from boardodds.render.geometry import round_step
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


def step_notes(cases: Sequence[StepCase], marks: str = "") -> list[str]:
    """`marks` says how observed figures are told from exact ones."""
    notes = [rules_behind(case.steps for case in cases), _STEPS[cases[0].steps.per]]
    if run := cases[0].observed:
        how = f"observed in {counted(run.rolls or 0, 'simulated roll')} (seed {run.seed})."
        if any(case.observed and case.observed.settled is False for case in cases):
            how += f" Warning: {UNSETTLED}."
        return [*notes, f"{marks or 'Figures are'} {how}" if cases[0].exact else f"Figures are {how}"]
    return [*notes, exactly(cases[0].steps.assumptions)]


def views_of(cases: Sequence[StepCase]) -> list[tuple[str, StepCase, Transitions]]:
    """A title for each matrix that there is."""
    views = []
    for case in cases:
        found = [steps for steps in (case.exact, case.observed) if steps]
        for steps in found:
            title = view_title(case.label, steps.method, labelled=len(cases) > 1, both=len(found) > 1)
            views.append((title, case, steps))
    return views


def leaving(steps: Transitions, origin: str) -> str:
    """The finding about one place."""
    if why := never_left(steps, origin):
        return why
    row = steps.row(origin)
    best = max(row.values())
    leaders = [place for place, chance in row.items() if chance > best - 1e-12]
    opening = f"From {name_of(steps, origin)}, "
    if len(leaders) > 2:
        return opening + f"the likeliest next place is any of {len(leaders):,}: {share(best)} each"
    names = " or ".join(name_of(steps, place) for place in leaders)
    finding = opening + f"the likeliest next place is {names}: {share(best)}"
    return f"{finding} each" if len(leaders) > 1 else finding


def _onward(steps: Transitions, origin: str) -> Mapping[str, float]:
    """Where a token goes from a place: at once, if none rests there, and else with its next step."""
    return (steps.sent_on or {}).get(origin) or steps.row(origin)


def transitions(cases: Sequence[StepCase], origin: str, *, width: float = WIDTH) -> Spec:
    """The chance of each place that can follow `origin`, in the order that a token meets them."""
    rows = [_onward(steps, origin) for _, _, steps in views_of(cases)]
    chances = {place: max(row.get(place, 0) for row in rows) for row in rows for place in row}
    chances = chances or {origin: 0.0}
    names = {p: name for case in cases for p, name in zip(case.steps.places, case.steps.names, strict=True)}
    order = {place: n for n, place in enumerate(names)}
    ahead = order[origin] if cases[0].game and cases[0].game.rules.loop and origin.isdigit() else -1
    likeliest = sorted(chances, key=lambda place: -chances[place])[:_MOST_BARS]
    places = sorted(likeliest, key=lambda place: (not place.isdigit(), order[place] <= ahead, order[place]))
    series = []
    for case, label in zip(cases, distinct((case.label for case in cases), LONGEST_LABEL), strict=True):
        exact, seen, estimates = case.exact and _onward(case.exact, origin), case.observed, None
        trials = 0
        if origin in (case.steps.sent_on or {}):
            exact = _onward(case.steps, origin)
        elif seen and seen.matrix_se and seen.observed:
            trials = seen.observed[seen.origins.index(origin)]
            errors = dict(zip(seen.places, seen.matrix_se[seen.origins.index(origin)], strict=True))
            estimates = [(seen.row(origin).get(place, 0.0), errors.get(place)) for place in places]
        values = [round(exact.get(place, 0.0), 14) for place in places] if exact else None
        series.append(Series(label, values, estimates, trials))
    alike = len(cases) > 1 and all(s.exact == series[0].exact and not s.estimates for s in series)
    series = series[:1] if alike else series
    labels = distinct(
        f"Square {p}" if names[p] == p and p.isdigit() else place_label(p, names[p]) for p in places
    )
    notes = step_notes(cases, "Bars are exact; dots, with 95% intervals, were")
    if len(chances) > len(places):
        notes.append(f"The likeliest {len(places)} of {len(chances):,} places are drawn.")
    if origin in (cases[0].steps.sent_on or {}):
        notes = [
            rules_behind(case.steps for case in cases),
            "The bars show where it sends a token.",
            exactly(cases[0].steps.assumptions),
        ]
    elif origin in cases[0].steps.unreached:
        notes.append("Play never leaves from here, so this is a new token’s chance.")
    if alike:
        notes.append(f"The chances are the same under all {len(cases)} sets of rules.")
    finding = of_first(leaving(cases[0].steps, origin), [one.label for one in series])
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


def matrix(cases: Sequence[StepCase], *, width: float = WIDTH) -> Spec:
    """A heat map with a row for each origin. A large board's places are grouped."""
    views = views_of(cases)
    columns = pairs_in(width, len(views))
    size = share_of(width, columns, 0)
    blocks = [_blocks(steps, _MOST_CELLS // len(views)) for _, _, steps in views]
    top = float(f"{max(block.max() for block, _ in blocks) or 1:.3g}")
    title, marks = "Chance of the next place", [0, top / 4, top]
    color = shading("chance", title, ".2~p", marks, size / 2, colors=HEAT[1:], type="sqrt", domain=[0, top])
    panels = [
        _heat_map(steps, *block, color, size, title)
        for (title, _, steps), block in zip(views, blocks, strict=True)
    ]
    notes = step_notes(cases, "The simulated map was")
    if (span := max(span for _, span in blocks)) > 1:
        notes.append(f"Each cell stands for {span} by {span} places.")
    finding = of_first(_surest(cases[0].steps), [case.label for case in cases])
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
    flows = np.array(steps.matrix) * weights[:, None]
    span = round_step(len(steps.places) / _MOST_SIDE)
    while True:
        blocks = block_sums(flows, span)
        if np.count_nonzero(blocks) <= most:
            return blocks / np.maximum(blocks.sum(axis=1, keepdims=True), 1e-300), span
        span = round_step(span + 1)


def _heat_map(
    steps: Transitions, blocks: np.ndarray, span: int, color: Spec, width: float, title: str
) -> Spec:
    """A small board with names has every row named. Any other has some squares, and its holds."""
    alone = [place_label(place, name) for place, name in zip(steps.places, steps.names, strict=True)]
    runs = [steps.places[first : first + span] for first in range(0, len(alone), span)]
    names = distinct((alone[n * span] if len(r) == 1 else f"{r[0]}–{r[-1]}" for n, r in enumerate(runs)), 28)
    named = span == 1 and mostly_named(steps.places, steps.names)
    room = label_room(names, 0.8 * width) + 20
    plot = min(width - room, 620, 120 + 36 * len(names))
    height = max(plot, 13 * len(names)) if named else plot
    holds = [n for n, run in enumerate(runs) if not run[0].isdigit()]

    def side(field: str, title: str, size: float, **options: Any) -> Spec:
        apart = 12 * len(names) / size  # the cells that one label covers
        step = round_step(apart if named else max(2 * apart, len(names) / 12))
        shown = holds[:: max(round(apart), 1)]
        shown += [n for n in range(0, len(names), step) if all(abs(n - hold) >= apart for hold in holds)]
        values = [names[n] for n in sorted(set(shown))]
        return category(field, names, title=title, values=values, labelLimit=room - 24, grid=True, **options)

    rows = [
        {"a": int(a), "b": int(b), "chance": float(f"{blocks[a, b]:.4g}")} for a, b in np.argwhere(blocks)
    ]
    table: Spec = {"data": {"values": [{"key": n, "name": name} for n, name in enumerate(names)]}}
    table |= {"key": "key", "fields": ["name"]}
    lookups = [{"lookup": key, "from": table, "as": [name]} for key, name in (("a", "origin"), ("b", "next"))]
    x = side("next", "To", plot, labelAngle=0 if all(map(str.isdigit, names)) else -90)
    tooltip = tips(origin="From", next="To", chance=("Chance", ".2%"))
    look = {"stroke": PAPER, "strokeWidth": min(plot / len(blocks) / 14, 2)}
    cells = mark("rect", rows, look, x=x, y=side("origin", "From", height), color=color, tooltip=tooltip)
    return panel([cells | {"transform": lookups}], plot, height, title) | {"view": {"stroke": FAINT}}
