"""`impact`: what each jump does to a solo game's length, and what each new one would do."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence

import numpy as np

from boardodds.errors import BoardOddsError, counted
from boardodds.phrases import phrase
from boardodds.present.wording import number
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.cases import LONGEST_LABEL, capital, of_first, rules_behind, share
from boardodds.render.charts.specs import (
    Spec,
    axis,
    block_sums,
    brief,
    category,
    colored,
    distinct,
    grouped,
    mark,
    pairs_in,
    panel,
    shading,
    share_of,
    stacked,
    tiled,
    tips,
    titled,
    words,
)
from boardodds.render.charts.style import BLUE, DIVERGING, FAINT, INK, MUTED, RED, WIDTH
from boardodds.render.geometry import round_step
from boardodds.results.impact import Impact, JumpImpact

_MOST_JUMPS, _MOST_SURPRISES, _MOST_SIDE = 40, 1000, 140


def impact(
    results: Mapping[str, Impact],
    *,
    width: float = WIDTH,
    jumps: bool = True,
    added: bool = True,
) -> Spec:
    """`results` are by label. `jumps` draws the board's own, and `added` the map of new ones."""
    if all(result.finish == 0 for result in results.values()):
        raise BoardOddsError(
            "no game here finishes, so no jump changes its length", phrase("Try {chart(board)}.")
        )
    labels = distinct(results, LONGEST_LABEL) if len(results) > 1 else [""]
    pairs = list(zip(labels, results.values(), strict=True))
    columns = min(pairs_in(width), len(pairs))
    plot = share_of(width, columns, 70)
    own = [_effects(result, plot, label) for label, result in pairs if jumps and result.jumps]
    mapped = [(label, result) for label, result in pairs if added and result.added]
    parts = [tiled(own, columns, shared=True)] if own else []
    first = pairs[0][1]
    notes = [rules_behind(results.values()), "One token alone. Exact."]
    if first.finish and first.finish < 1:
        notes.append(
            f"Only games that finish count ({share(first.finish)} do), and a jump can change which do."
        )
    if mapped:
        parts.append(_maps(mapped, plot, columns))
        notes.append(
            "On the map, ladders lie above the diagonal and chutes below it; in white, no jump can be added."
        )
        if any(result.surprises for _, result in mapped):
            notes.append("Dots are surprises: ladders that lengthen the game, and chutes that shorten it.")
    if not parts:
        raise BoardOddsError("this game has no jumps to draw", phrase("Try {chart(board)}."))
    if any(len(result.jumps) > _MOST_JUMPS for result in results.values()) and own:
        notes.append(f"The {_MOST_JUMPS} jumps that matter most are drawn.")
    finding = _own_finding(first) if jumps and first.jumps else _added_finding(first)
    if first.finish and first.finish < 1:
        finding = f"Among games that finish, {finding[0].lower()}{finding[1:]}"
    return titled(stacked(parts), of_first(finding, labels), notes, width)


def _effect(jump: JumpImpact) -> float:
    """0 where it is unknown."""
    return jump.effect if jump.effect and math.isfinite(jump.effect) else 0.0


def _route(jump: JumpImpact) -> str:
    return f"{jump.start} → {jump.end}"


def _effects(result: Impact, plot: float, title: str) -> Spec:
    weighty = sorted(result.jumps, key=lambda jump: (-abs(_effect(jump)), -jump.uses))[:_MOST_JUMPS]
    if not any(_effect(jump) for jump in weighty):
        uses = Series("uses", [jump.uses for jump in weighty])
        measure = "Uses per roll" if result.finish is None else "Uses in a game"
        return bars(
            list(map(_route, weighty)), [uses], measure, plot + 70, shares=result.finish is None, title=title
        )
    jumps = sorted(weighty, key=_effect)
    rows = [
        {"jump": _route(jump), "kind": jump.kind, "effect": brief(_effect(jump)), "uses": brief(jump.uses)}
        | {"without": number(jump.mean_without), "end": brief(max(_effect(jump), 0))}
        | {"text": "needed to finish" if jump.finish_without == 0 else _signed(_effect(jump))}
        for jump in jumps
    ]
    effects = [0, *map(_effect, jumps)]
    spare = (max(effects) - min(effects) or 1) * 50 / plot
    x = axis(
        "effect",
        "Turns that the jump adds to the mean game",
        ",~r",
        (min(effects) - spare / 5, max(effects) + spare),
    )
    y = category("jump", list(map(_route, jumps)))
    tooltip = tips(
        jump="Jump", text="Turns added", without="Mean without it", uses=("Uses in a game", ",.3~r")
    )
    color = colored(["ladder", "chute"], plot, (BLUE, RED), "kind")
    layers = [
        mark("bar", rows, {"cornerRadiusEnd": 2}, x=x, y=y, color=color, tooltip=tooltip),
        mark(
            "text",
            rows,
            {"align": "left", "dx": 5, "color": MUTED},
            x="end",
            y=y,
            text=words("text"),
        ),
    ]
    return panel(layers, plot, 18 * len(rows), title)


def _signed(change: float) -> str:
    return ("+" if change > 0 else "−") + number(abs(change), digits=3) if abs(change) > 5e-5 else "0"


def _maps(results: Sequence[tuple[str, Impact]], plot: float, columns: int) -> Spec:
    side = _MOST_SIDE if len(results) == 1 else _MOST_SIDE / len(results) ** 0.5
    blocks = [_blocks(result, side) for _, result in results]
    sizes = np.abs(np.concatenate([block[np.isfinite(block)] for block, _ in blocks] + [np.zeros(1)]))
    top = float(f"{np.quantile(sizes, 0.96):.2g}") or 1.0
    title, stops = "Turns added to the mean game", [-top, -top / 3, 0, top / 3, top]
    color = shading(
        "change", title, ",.2~r", [-top, 0, top], plot, colors=DIVERGING, beyond=(True, True), domain=stops
    )
    panels = [
        _map(result, *block, color, plot, label or "If one more jump were added")
        for (label, result), block in zip(results, blocks, strict=True)
    ]
    return tiled(panels, columns, shared=True)


def _blocks(result: Impact, side: float) -> tuple[np.ndarray, int]:
    """The changes, averaged over blocks on a large board; and a block's side."""
    assert result.added
    changes = np.array(result.added.change, float)
    span = round_step(len(changes) / side)
    known = np.isfinite(changes)
    sums, counts = block_sums(np.where(known, changes, 0), span), block_sums(known * 1.0, span)
    return sums / np.where(counts > 0, counts, np.nan), span


def _map(result: Impact, blocks: np.ndarray, span: int, color: Spec, plot: float, title: str) -> Spec:
    ends = list(range(0, len(blocks) * span, span))
    rows = [
        {"foot": foot, "end": ends, "change": [float(f"{c:.3g}") if c == c else None for c in changes]}
        for foot, changes in zip(ends, blocks.tolist(), strict=True)
    ]
    corners = {"x": ("foot", 0), "x2": ("foot", span), "y": ("end", 0), "y2": ("end", span)}
    transform: list[Spec] = [{"flatten": ["end", "change"]}, {"filter": "isValid(datum.change)"}]
    transform += [{"calculate": f"datum.{f} + {side} - 0.5", "as": key} for key, (f, side) in corners.items()]
    domain = (-0.5, len(blocks) * span - 0.5)
    x, y = (
        axis(field, grouped(f"{way} square", span), ",d", domain, tickCount=int(plot / 60))
        for field, way in (("x", "From"), ("y", "To"))
    )
    tooltip = tips(foot=("From", ",d"), end=("To", ",d"), change=("Turns added", "+,.3~r"))
    seamless = {"x2Offset": 0.4, "y2Offset": -0.4}
    layers = [
        mark("rect", rows, seamless, x=x, x2="x2", y=y, y2="y2", color=color, tooltip=tooltip)
        | {"transform": transform}
    ]
    if surprises := (result.surprises or ())[:_MOST_SURPRISES]:
        dots = [{"foot": s.start, "end": s.end, "change": brief(s.change)} for s in surprises]
        look = {"color": INK, "opacity": 0.8, "size": min(max((0.5 * plot / len(blocks) / span) ** 2, 2), 60)}
        layers.append(mark("circle", dots, look, x="foot", y="end", tooltip=tooltip))
    return panel(layers, plot, plot, title) | {"view": {"stroke": FAINT}}


def _own_finding(result: Impact) -> str:
    known = sorted(filter(_effect, result.jumps), key=_effect)
    if not known:
        jump = max(result.jumps, key=lambda jump: jump.uses)
        return f"The {jump.kind} from {jump.start} to {jump.end} is used most"
    extremes = [j for j, sign in ((known[0], -1), (known[-1], 1)) if sign * (j.effect or 0) > 0]
    told = [
        f"the {jump.kind} from {jump.start} to {jump.end} {'adds' if effect > 0 else 'saves'} "
        + number(abs(effect), digits=3)
        for jump in extremes
        if (effect := jump.effect)
    ]
    return capital(", and ".join([told[0] + " turns", *told[1:]]))


def _added_finding(result: Impact) -> str:
    if not result.surprises:
        return "No new ladder would lengthen the game, and no new chute would shorten it"
    jump, count = result.surprises[0], result.surprise_count or len(result.surprises)
    verb, change = "lengthen" if jump.change > 0 else "shorten", number(abs(jump.change), digits=3)
    effect = f"A {jump.kind} from {jump.start} to {jump.end} would {verb} the game by {change} turns"
    return f"{effect}: the largest of {counted(count, 'surprise')}"
