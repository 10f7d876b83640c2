"""`import` and `tune` in the terminal."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.render.terminal.parts import Screen, assumptions, grid, line, title
from boardodds.render.wording import number, percent
from boardodds.results.boards import ImportedBoard, Tuning
from boardodds.results.impact import Jump


def imported_screen(board: ImportedBoard) -> Screen:
    screen: Screen = [title(f"{board.game.name}: {counted(board.size, 'square')}")]
    for kind in ("ladder", "chute"):
        jumps = [_arrow(jump) for jump in board.jumps if jump.kind == kind]
        shown = ", ".join(jumps[:30]) + ", …" * (len(jumps) > 30)
        screen.append(line(counted(len(jumps), kind) + f": {shown}" * bool(jumps)))
    said = [line(f"Assumed: {sentence}.", "yellow") for sentence in board.assumptions]
    said += [line(f"Note: {note}.", "yellow") for note in board.notes]
    return [*screen, line(), *said] if said else screen


def tuning_screen(tuning: Tuning) -> Screen:
    screen: Screen = [line(f"{tuning.name}: {tuning.verdict}", "bold" if tuning.met else "bold red")]
    if tuning.changes:
        moves = [(c.before.kind, _arrow(c.before), _arrow(c.after)) for c in tuning.changes]
        screen += [line(), grid(["", "was", "now"], moves)]
    unit = "turns" if tuning.players == 1 else f"rounds, {tuning.players} players"
    screen += [line(), grid([f"exact, in {unit}", "before", "after", "target"], _figures(tuning))]
    screen += [line(), line(f"Seed {tuning.seed}; {counted(tuning.boards_tried, 'board')} tried.", "dim")]
    if not tuning.met:
        screen.append(line("Allow more changes, lock fewer jumps, raise --effort or ease the target."))
    screen += [line(f"Note: {note}.") for note in tuning.notes]
    return screen + assumptions(tuning.assumptions)


def _arrow(jump: Jump) -> str:
    return f"{jump.start}→{jump.end}"


def _figures(tuning: Tuning) -> Iterator[list[str]]:
    goal, both = tuning.target, (tuning.before, tuning.after)
    wanted = "" if goal.mean is None else f"{goal.mean:g} ± {goal.tolerance:g}"
    yield ["mean", *(number(side.mean, digits=5) for side in both), wanted]
    yield ["standard deviation", *(number(side.sd) for side in both), ""]
    yield ["shortest game", *(number(side.min) for side in both), ""]
    for level in sorted({"0.5", "0.95", *goal.quantiles}, key=float):
        bound = f"at most {goal.quantiles[level]:,}" if level in goal.quantiles else ""
        lengths = (number((side.quantiles or {}).get(level)) for side in both)
        yield [f"{100 * float(level):g}% end within", *lengths, bound]
    if any(side.finish < 1 for side in both):
        yield ["games that finish", *(percent(side.finish) for side in both), ""]
    if tuning.players > 1:
        yield ["first seat wins", *(percent(side.seats[0]) for side in both), ""]
