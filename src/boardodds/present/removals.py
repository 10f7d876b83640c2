"""`impact`: what a game would be without each square's effects, and without each card."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

from boardodds.present.blocks import MOST_ROWS, Block, Grid, View
from boardodds.present.wording import named, number, place_label, points, signed
from boardodds.results.impact import Impact, JumpImpact, Removal, SquareImpact

FINISHING = "Finishing it adds"
FINISHING_NOTE = (
    "Finishing is the chance that a game ends. Turns count only those, so a trap can seem to save turns."
)
_MOST_REWARDS = 3


def tables(impact: Impact, view: View) -> Iterator[Block]:
    per = "per roll" if impact.finish is None else "in a game"
    if squares := impact.squares:
        arrivals = ["" if s.arrivals is None else number(s.arrivals, digits=3) for s in squares]
        columns = {"Square": list(map(square_label, squares)), f"Arrivals {per}": arrivals}
        yield _table("Squares with effects", columns, squares, per, view)
    if cards := impact.cards:
        columns = {"Card": [f"{card.deck}: {card.name}" for card in cards]}
        columns[f"Draws {per}"] = [number(card.draws, digits=3) for card in cards]
        yield _table("Cards, each with all its copies", columns, cards, per, view)


def square_label(square: SquareImpact) -> str:
    label = place_label(str(square.square), square.name)
    return f"Passing {label}" if square.when == "pass" else label


def turns_and_finishing(parts: Sequence[Removal | JumpImpact]) -> dict[str, list[str]]:
    """The columns of what each part does to the game's length, as far as that was solved."""
    columns = {}
    if any(part.finish_without is not None for part in parts):
        columns["Turns without it"] = [_turns(part.mean_without, part.finish_without) for part in parts]
        columns["Turns it adds"] = [signed(part.effect) for part in parts]
    if any(known(part.finish_effect) for part in parts):
        columns[FINISHING] = [finishing(part.finish_effect) for part in parts]
    return columns


def finishing(change: float | None) -> str:
    return "" if change is None or math.isnan(change) else f"{points(change)} points"


def _turns(mean: float | None, finish: float | None) -> str:
    if finish is None:
        return "too large"
    if math.isnan(finish):
        return "not a legal game"
    return number(mean) if finish else "none finish"


def bars(parts: Sequence[Removal | JumpImpact]) -> list[float]:
    return [known(part.effect) for part in parts]


def _table(title: str, columns: dict[str, list[str]], parts: Sequence[Removal], per: str, view: View) -> Grid:
    columns = columns | turns_and_finishing(parts)
    notes = [FINISHING_NOTE] if FINISHING in columns else []
    effects = [part.rewards_effect or {} for part in parts]
    if rewards := list(dict.fromkeys(name for effect in effects for name in effect))[:_MOST_REWARDS]:
        columns |= {
            f"Adds to {named(name)}": [signed(effect.get(name)) for effect in effects] for name in rewards
        }
        notes.append(f"What it adds to a counter is the mean {per}.")
    most = MOST_ROWS if view.full else len(parts)
    shares = bars(parts[:most]) if any(bars(parts)) else ()
    return Grid.by_column(title, columns, " ".join(notes), most=most, shares=shares)


def known(change: float | None) -> float:
    """A change that is unknown counts as none."""
    return change if change and math.isfinite(change) else 0.0
