"""`impact` in the terminal: a row for each jump, then the largest surprises."""

from __future__ import annotations

import math

from boardodds.render.terminal.parts import Screen, assumptions, grid, line, title
from boardodds.render.wording import number, percent
from boardodds.results.impact import Impact, JumpImpact, Surprise

_HEADINGS = {"ladder": "Ladders that would lengthen the game", "chute": "Chutes that would shorten it"}


def impact_screen(impact: Impact, top: int = 5) -> Screen:
    screen: Screen = [title(f"{impact.game}: {_headline(impact)}"), line()]
    if not impact.jumps:
        screen.append(line("The game has no jumps."))
    elif impact.finish is None:
        rows = [(jump.start, jump.end, number(jump.uses)) for jump in impact.jumps]
        screen.append(grid(["from", "to", "uses per roll"], rows, left=0))
    else:
        screen += _jumps(impact)
    screen += _surprises(impact, top)
    for note in impact.notes:
        screen += [line(), line(f"Note: {note}.")]
    return screen + assumptions(impact.assumptions)


def _headline(impact: Impact) -> str:
    if impact.finish is None:
        return "how often each jump is used"
    if not impact.finish:
        return "no game can finish"
    share = "" if impact.finish == 1 else f", in the {percent(impact.finish)} of games that finish"
    return f"{number(impact.mean)} turns on average{share}"


def _jumps(impact: Impact) -> Screen:
    header = ["", "from", "to", "games using it", "uses a game", "mean without it", "turns it adds"]
    rows = [
        [j.kind, j.start, j.end, percent(j.hit), number(j.uses, digits=3), _without(j), _signed(j.effect)]
        for j in impact.jumps
    ]
    return [grid(header, rows)]


def _without(jump: JumpImpact) -> str:
    if jump.finish_without is None or math.isnan(jump.finish_without):
        return "not a legal game"
    return _mean(jump.mean_without, jump.finish_without)


def _surprises(impact: Impact, top: int) -> Screen:
    if impact.surprises is None or not impact.finish:
        return []
    if not impact.surprises:
        return [line(), line("No added ladder would lengthen the game, and no added chute shorten it.")]
    screen: Screen = []
    for kind, heading in _HEADINGS.items():
        largest: dict[int, Surprise] = {}
        for surprise in impact.surprises:
            if surprise.kind == kind:
                largest.setdefault(surprise.start, surprise)
        rows = [[s.start, s.end, _mean(s.mean, s.finish), _signed(s.change)] for s in largest.values()]
        if rows[:top]:
            screen += [line(), title(heading), grid(["from", "to", "mean", "change"], rows[:top], left=0)]
    count = f"{impact.surprise_count:,} added jumps would surprise; above is the largest from each square."
    return [*screen, line(), line(f"{count} `--table surprises` lists more.", "dim")]


def _mean(mean: float | None, finish: float) -> str:
    if not finish:
        return "none finish"
    return number(mean) + ("" if finish > 1 - 1e-12 else f" ({percent(finish)} finish)")


def _signed(change: float | None) -> str:
    return "+" * ((change or 0) > 0) + number(change, digits=3)
