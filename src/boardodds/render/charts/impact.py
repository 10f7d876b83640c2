"""`impact`: what each jump, square and card does to a solo game's length, and what a new jump would do."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from boardodds.errors import BoardOddsError, counted
from boardodds.phrases import phrase
from boardodds.present import removals
from boardodds.present.wording import capital, number, place_name, points, share, signed
from boardodds.render.charts.bars import Series, bars
from boardodds.render.charts.captions import ALONE, exactly, of_first, rules_behind
from boardodds.render.charts.cases import LONGEST_LABEL
from boardodds.render.charts.lettering import distinct, label_room, text
from boardodds.render.charts.specs import (
    Spec,
    axis,
    block_sums,
    brief,
    colored,
    grouped,
    mark,
    pairs_in,
    panel,
    rows_named,
    shading,
    share_of,
    stacked,
    tiled,
    tips,
    titled,
    words,
)
from boardodds.render.charts.style import BLUE, DIVERGING, FAINT, INK, MUTED, ORANGE, RED, SKY, WIDTH
from boardodds.render.geometry import round_step
from boardodds.results.impact import Impact, JumpImpact, Removal

_MOST_JUMPS, _MOST_SURPRISES, _MOST_SIDE = 40, 1000, 140
NO_IMPACT = "this game has no jumps, squares with effects or cards to draw"
_COLORS = {"ladder": BLUE, "chute": RED, "square": ORANGE, "card": SKY, "traps tokens": MUTED}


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
    columns = pairs_in(width, len(pairs))
    plot = share_of(width, columns, 70)
    own = [_effects(result, plot, label) for label, result in pairs if jumps and result.has_parts]
    mapped = [(label, result) for label, result in pairs if added and result.added]
    parts = [tiled(own, columns, shared=True)] if own else []
    first = pairs[0][1]
    notes = [rules_behind(results.values()), ALONE, exactly(first.assumptions)]
    if first.finish and first.finish < 1:
        notes.append(
            f"Only games that finish count ({share(first.finish)} do), and a jump can change which do."
        )
    if own and any(part.finishing for _, result in pairs for part in _parts(result)):
        notes.append("In brackets: the percentage points that it adds to the chance of finishing.")
    if mapped:
        parts.append(_maps(mapped, plot, columns))
        notes.append(
            "On the map, ladders lie above the diagonal and chutes below it; in white, no jump can be added."
        )
        if any(_traps(result).any() for _, result in mapped):
            notes.append("Jumps that would seem to shorten the game only by trapping tokens are white too.")
        if any(result.surprises for _, result in mapped):
            notes.append("Dots are surprises: ladders that lengthen the game, and chutes that shorten it.")
    if not parts:
        raise BoardOddsError(NO_IMPACT, phrase("Try {chart(board)}."))
    if any(len(_parts(result)) > _MOST_JUMPS for result in results.values()) and own:
        notes.append(f"The {_MOST_JUMPS} that matter most are drawn.")
    finding = _own_finding(first) if jumps and first.has_parts else _added_finding(first)
    if first.finish and first.finish < 1:
        finding = f"among games that finish, {finding}"
    return titled(stacked(parts), of_first(capital(finding), labels), notes, width)


@dataclass(frozen=True)
class _Part:
    """A jump, a square's effects or a card."""

    label: str
    name: str  # in a sentence
    kind: str
    uses: float
    figures: JumpImpact | Removal

    @property
    def effect(self) -> float:
        return removals.known(self.figures.effect)

    @property
    def finishing(self) -> float:
        return removals.known(self.figures.finish_effect)

    @property
    def traps(self) -> bool:
        """It seems to save turns, but fewer games finish."""
        return self.effect < 0 and self.finishing < 0

    @property
    def shade(self) -> str:
        return "traps tokens" if self.traps else self.kind

    @property
    def told(self) -> str:
        if self.figures.finish_without == 0:
            return "needed to finish"
        finishing = f" ({points(self.finishing, digits=2)})" if self.finishing else ""
        return _signed(self.effect) + finishing


def _parts(result: Impact) -> list[_Part]:
    parts = [
        _Part(f"{j.start} → {j.end}", f"the {j.kind} from {j.start} to {j.end}", j.kind, j.uses, j)
        for j in result.jumps
    ]
    squares = result.squares or ()
    names = list({square.square: square.name for square in squares}.values())
    for square in squares:
        name = place_name(str(square.square), square.name, names)
        label = removals.square_label(square)
        if square.when == "pass":
            name = f"passing {name}"
        label = f"Square {label}" if label.isdigit() else label
        parts.append(_Part(label, name, "square", square.arrivals or 0, square))
    for card in result.cards or ():
        parts.append(
            _Part(f"{card.deck}: {card.name}", f"the card “{text(card.name)}”", "card", card.draws, card)
        )
    return parts


def _effects(result: Impact, plot: float, title: str) -> Spec:
    weighty = sorted(_parts(result), key=lambda part: (-abs(part.effect), -part.uses))[:_MOST_JUMPS]
    if not any(part.effect for part in weighty):
        labels = distinct(part.label for part in weighty)
        uses = Series("uses", [part.uses for part in weighty])
        measure = "Uses per roll" if result.finish is None else "Uses in a game"
        return bars(labels, [uses], measure, plot + 70, shares=result.finish is None, title=title)
    parts = sorted(weighty, key=lambda part: part.effect)
    labels = distinct(part.label for part in parts)
    rows = [
        {"jump": label, "kind": part.shade, "effect": brief(part.effect), "uses": brief(part.uses)}
        | {"without": number(part.figures.mean_without), "end": brief(max(part.effect, 0)), "text": part.told}
        for label, part in zip(labels, parts, strict=True)
    ]
    room = max(label_room(labels, plot + 70), 70)
    plot += 70 - room
    effects = [0, *(part.effect for part in parts)]
    words_room = min(6.5 * max(len(part.told) for part in parts) + 8, 0.6 * plot)
    spare = (max(effects) - min(effects)) * words_room / (plot - words_room)
    domain = (min(effects) - spare / 10, max(effects) + spare)
    x = axis("effect", "Turns that it adds to the mean game", ",~r", domain, tickCount=max(int(plot / 70), 3))
    y, least = rows_named("jump", labels, room)
    tooltip = tips(jump="Of", text="Turns added", without="Mean without it", uses=("Uses in a game", ",.3~r"))
    kinds = [kind for kind in _COLORS if any(part.shade == kind for part in parts)]
    color = colored(kinds, plot, [_COLORS[kind] for kind in kinds], "kind")
    layers = [
        mark("bar", rows, {"cornerRadiusEnd": 2}, x=x, y=y, color=color, tooltip=tooltip),
        mark("text", rows, {"align": "left", "dx": 5, "color": MUTED}, x="end", y=y, text=words("text")),
    ]
    return panel(layers, plot, max(18, least) * len(rows), title)


def _signed(change: float) -> str:
    return signed(change) if abs(change) > 5e-5 else "0"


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


def _traps(result: Impact) -> np.ndarray:
    """The new jumps that lower both the mean and the chance of finishing."""
    assert result.added
    if not (result.added.finish and result.finish):
        return np.zeros((1, 1), bool)
    fewer_finish = np.array(result.added.finish, float) < result.finish * (1 - 1e-9)
    return np.asarray(fewer_finish & (np.array(result.added.change, float) < 0))


def _blocks(result: Impact, side: float) -> tuple[np.ndarray, int]:
    """The changes, averaged over blocks on a large board; and a block's side."""
    assert result.added
    changes = np.where(_traps(result), np.nan, np.array(result.added.change, float))
    span = round_step(len(changes) / side)
    known = np.isfinite(changes)
    sums, counts = block_sums(np.where(known, changes, 0), span), block_sums(known * 1.0, span)
    return sums / np.where(counts > 0, counts, np.nan), span


def _map(result: Impact, blocks: np.ndarray, span: int, color: Spec, plot: float, title: str) -> Spec:
    ends = list(range(0, len(blocks) * span, span))
    rows = [
        {
            "foot": foot,
            "end": ends,
            "change": [float(f"{c:.3g}") if math.isfinite(c) else None for c in changes],
        }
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
    parts = _parts(result)
    telling = [part for part in parts if part.effect and not part.traps]
    if not (known := sorted(telling, key=lambda part: part.effect)):
        return f"{max(parts, key=lambda part: part.uses).name} is used most"
    extremes = [part for part, sign in ((known[0], -1), (known[-1], 1)) if sign * part.effect > 0]
    told = [
        f"{part.name} {'adds' if part.effect > 0 else 'saves'} {number(abs(part.effect), digits=3)}"
        for part in extremes
    ]
    return ", and ".join([told[0] + " turns", *told[1:]])


def _added_finding(result: Impact) -> str:
    if not result.surprises:
        finding = "no new ladder would lengthen the game, and no new chute would shorten it"
        return f"{finding}, except by changing which games finish" if result.left_out else finding
    jump, count = result.surprises[0], result.surprise_count or len(result.surprises)
    verb = "lengthen" if jump.change > 0 else "shorten"
    change = number(abs(jump.change), digits=3)
    effect = f"a {jump.kind} from {jump.start} to {jump.end} would {verb} the game by {change} turns"
    return f"{effect}: the largest of {counted(count, 'surprise')}"
