"""`import` and `tune`."""

from __future__ import annotations

from collections.abc import Iterator

from boardodds.errors import counted
from boardodds.phrases import phrase
from boardodds.present.blocks import Block, Grid, Sentence, Title, View, closing, notes
from boardodds.present.wording import capital, jump_label, length_unit, number, percent, share_of_games
from boardodds.results.boards import ImportedBoard, Tuning
from boardodds.results.impact import Jump


def imported(board: ImportedBoard, view: View) -> Iterator[Block]:
    yield Title(f"{board.game.name}: {counted(board.size, 'square')}")
    yield from map(Sentence, jumps_read(board))
    yield from (Sentence("Assumed: " + sentence + ".", "warning") for sentence in board.assumptions)
    yield from notes(board.notes)


def jumps_read(board: ImportedBoard) -> Iterator[str]:
    """Every jump, so that a reader can compare them with the board."""
    for kind in ("ladder", "chute"):
        jumps = [_label(jump) for jump in board.jumps if jump.kind == kind]
        count = counted(len(jumps), kind)
        yield f"{count}: {', '.join(jumps)}" if jumps else count


def tuning(tuned: Tuning, view: View) -> Iterator[Block]:
    yield Title(f"{tuned.name}: {verdict(tuned)}")
    yield from tuning_tables(tuned)
    yield Sentence(f"Seed {tuned.seed}; {counted(tuned.boards_tried, 'board')} tried.", "aside")
    if not tuned.met:
        yield Sentence(
            phrase("Allow more changes, lock fewer jumps, raise {effort} or ease the target."), "warning"
        )
    yield from notes(tuned.notes)
    yield from closing(tuned.assumptions)


def verdict(tuned: Tuning) -> str:
    moved = counted(len(tuned.changes), "jump")
    if tuned.met:
        return f"Moving {moved} meets the target." if tuned.changes else "The board already meets the target."
    nearest = f"The nearest board moves {moved}." if tuned.changes else "None is nearer than this board."
    return f"The target is not met, after {counted(tuned.boards_tried, 'board')} tried. {nearest}"


def tuning_tables(tuned: Tuning) -> Iterator[Block]:
    if tuned.changes:
        moves = [
            (capital(move.before.kind), _label(move.before), _label(move.after)) for move in tuned.changes
        ]
        yield Grid("", ("Move", "Was", "Now"), moves)
    heading = f"Exact, in {length_unit(tuned.players)}s, {counted(tuned.players, 'player')}"
    yield Grid("", (heading, "Before", "After", "Target"), list(_before_and_after(tuned)))


def _before_and_after(tuned: Tuning) -> Iterator[list[str]]:
    goal, both = tuned.target, (tuned.before, tuned.after)
    wanted = "" if goal.mean is None else f"{goal.mean:g} ± {goal.tolerance:g}"
    yield ["Average game", *(number(side.mean, digits=5) for side in both), wanted]
    yield ["Standard deviation", *(number(side.sd) for side in both), ""]
    yield ["Shortest game", *(number(side.min) for side in both), ""]
    for quantile in sorted({"0.5", "0.95", *goal.quantiles}, key=float):
        bound = f"at most {goal.quantiles[quantile]:,}" if quantile in goal.quantiles else ""
        yield [
            f"{share_of_games(quantile)} end within",
            *(number((side.quantiles or {}).get(quantile)) for side in both),
            bound,
        ]
    if any(side.finish < 1 for side in both):
        yield ["Games that finish", *(percent(side.finish) for side in both), ""]
    if tuned.players > 1:
        yield ["Seat 1 wins", *(percent(side.seats[0]) for side in both), ""]


def _label(jump: Jump) -> str:
    return jump_label(jump.start, jump.end)
